#include "import/importer.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"
#include "value/json.h"
#include "value/json_check.h"

/* The importers are tried in this order. The last one takes any text. */
static const Importer *const importers[] = {
    &task_set_importer,  &kattis_importer,   &case_folder_importer, &cph_importer,
    &companion_importer, &exercism_importer, &statement_importer,
};

const Importer *importer_for(const ImportSource *source) {
    const Importer *const *found = ROW_FIND(importer, importers, (*importer)->recognises(source));
    return found ? *found : NULL;
}

static bool starts_like_object(Text text) {
    text = text_trim(text);
    return text_starts_with(text, "{") && text_starts_with(text_trim(text_skip(text, 1)), "\"");
}

bool import_source_of_text(Arena *arena, const char *name, Text bytes, ImportSource *source,
                           Error *error) {
    Document *document = ARENA_NEW(arena, Document);
    const char *shown = strcmp(name, "-") == 0 ? "standard input" : name;
    if (text_starts_with(bytes, "%PDF-")) {
        return error_in_file(
            error, shown,
            "a PDF cannot be imported: copy its text, and paste it into `judge import -`");
    }
    if (!document_decode(arena, shown, bytes, document, error)) {
        return false;
    }
    *source = (ImportSource){.name = name, .document = document};
    if (!layout_name_is_one_of(text_of(path_extension(name)), ".json .jsonl .prob") &&
        !starts_like_object(document->text)) {
        return true;
    }
    Texts values = {0};
    if (!json_check_document(arena, document, &values, error)) {
        return false;
    }
    bool is_array = values.count == 1 && json_kind(values.items[0]) == JSON_ARRAY;
    source->records = is_array ? json_items(arena, values.items[0]) : values;
    if (task_set_importer.recognises(source)) {
        return true;
    }
    if (values.count != 1 || json_kind(values.items[0]) != JSON_OBJECT) {
        return error_in_file(error, document->name, "it must hold one JSON object to be imported");
    }
    source->object = values.items[0];
    return true;
}

bool import_source_open(Arena *arena, const char *path, const char *name, ImportSource *source,
                        Error *error) {
    if (strcmp(path, "-") == 0) {
        Buffer input = {.arena = arena};
        return fd_read(STDIN_FILENO, &input)
                   ? import_source_of_text(arena, name, buffer_text(&input), source, error)
                   : error_from_errno(error, "cannot read standard input");
    }
    if (path_is_folder(path)) {
        *source = (ImportSource){.name = name, .folder = path};
        return true;
    }
    Text bytes;
    if (!file_read(arena, path, &bytes, error) ||
        !import_source_of_text(arena, name, bytes, source, error)) {
        return false;
    }
    source->path = path;
    return true;
}
