#include "import/import_sources.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/archive.h"
#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"
#include "value/json.h"
#include "value/json_check.h"

enum {
    SEARCH_DEPTH_LIMIT = 16
};

static const char *const json_extensions[] = {".json", ".prob", NULL};
static const char *const statement_extensions[] = {".md",   ".markdown", ".txt",
                                                   ".html", ".htm",      NULL};

static bool has_extension(const char *path, const char *const *extensions) {
    for (; *extensions; extensions++) {
        if (text_is_any_case(text_of(path_extension(path)), *extensions)) {
            return true;
        }
    }
    return false;
}

static bool starts_like_object(Text text) {
    text = text_trim(text);
    return text_starts_with(text, "{") && text_starts_with(text_trim(text_skip(text, 1)), "\"");
}

bool offer_of_text(Arena *arena, const char *name, Text bytes, Offer *offer, Error *error) {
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
    *offer = (Offer){.name = name, .document = document};
    if (!has_extension(name, json_extensions) && !starts_like_object(document->text)) {
        return true;
    }
    Texts values = {0};
    if (!json_check_document(arena, document, &values, error)) {
        return false;
    }
    if (values.count != 1 || json_kind(values.items[0]) != JSON_OBJECT) {
        return error_in_file(error, document->name, "it must hold one JSON object to be imported");
    }
    offer->object = values.items[0];
    return true;
}

bool offer_open(Arena *arena, const char *path, const char *name, Offer *offer, Error *error) {
    if (strcmp(path, "-") == 0) {
        Buffer input = {.arena = arena};
        return fd_read(STDIN_FILENO, &input)
                   ? offer_of_text(arena, name, buffer_text(&input), offer, error)
                   : error_from_errno(error, "cannot read standard input");
    }
    if (path_is_folder(path)) {
        *offer = (Offer){.name = name, .folder = path};
        return true;
    }
    Text bytes;
    if (!file_read(arena, path, &bytes, error) ||
        !offer_of_text(arena, name, bytes, offer, error)) {
        return false;
    }
    offer->path = path;
    return true;
}

bool is_archive(const char *path) {
    static const char *const marks[] = {"PK\3\4", "\x1f\x8b\x08"};
    if (strcmp(path, "-") == 0 || !path_is_file(path)) {
        return false;
    }
    char start[sizeof "PK\3\4"] = {0};
    SCOPED_FD fd = open(path, O_RDONLY | O_CLOEXEC);
    bool is_read = fd >= 0 && read(fd, start, sizeof start - 1) > 0;
    for (size_t i = 0; is_read && i < COUNT_OF(marks); i++) {
        if (text_starts_with(text_of(start), marks[i])) {
            return true;
        }
    }
    return archive_is_named(path);
}

typedef struct Search {
    Arena *arena;
    Strings sources;
    Strings statements;
    Strings links;
} Search;

/* A damaged file counts where its name says what it is, so that the damage is reported. */
static bool is_tool_file(const char *path) {
    Text extension = text_of(path_extension(path));
    if (archive_is_named(path) || text_is(extension, ".kpp") || text_is(extension, ".prob") ||
        text_is(text_of(path_name(path)), "canonical-data.json")) {
        return true;
    }
    SCOPED_ARENA(scratch);
    Offer offer = {0};
    if (!has_extension(path, json_extensions) ||
        !offer_open(&scratch, path, path, &offer, &(Error){.arena = &scratch})) {
        return false;
    }
    return companion_importer.recognises(&offer) || exercism_importer.recognises(&offer);
}

/* CPH hides both its folder and its files. */
static bool is_passed_over(const char *name) {
    return layout_ignores(name) && strcmp(name, ".cph") != 0 &&
           (strcmp(path_extension(name), ".prob") != 0 || text_starts_with(text_of(name), "._"));
}

static void search_folder(Search *search, const char *folder, int depth) {
    Arena *arena = search->arena;
    Strings names = {0};
    if (importer_for(&(Offer){.name = folder, .folder = folder}) ||
        !folder_list(arena, folder, &names, &(Error){.arena = arena})) {
        LIST_PUSH(arena, &search->sources, folder);
        return;
    }
    FOR_EACH(name, &names) {
        const char *path = path_join(arena, folder, *name);
        if (is_passed_over(*name)) {
            continue;
        }
        if (path_is_link(path)) {
            LIST_PUSH(arena, &search->links, path);
        } else if (path_is_folder(path) && depth < SEARCH_DEPTH_LIMIT) {
            search_folder(search, path, depth + 1);
        } else if (path_is_file(path) && is_tool_file(path)) {
            LIST_PUSH(arena, &search->sources, path);
        } else if (path_is_file(path) && has_extension(path, statement_extensions)) {
            LIST_PUSH(arena, &search->statements, path);
        }
    }
}

/* Exercism's importer reads the Markdown beside its data. */
static Strings files_left_out(Search *search) {
    Arena *arena = search->arena;
    Strings left_out = search->links;
    for (size_t i = 0; search->sources.count && i < search->statements.count; i++) {
        const char *path = search->statements.items[i];
        if (!path_exists(path_join(arena, path_folder(arena, path), "canonical-data.json"))) {
            LIST_PUSH(arena, &left_out, path);
        }
    }
    return left_out;
}

Strings sources_at(Arena *arena, const char *path, Strings *left_out) {
    Search search = {.arena = arena};
    if (strcmp(path, "-") != 0 && path_is_folder(path)) {
        search_folder(&search, path, 0);
    }
    *left_out = files_left_out(&search);
    Strings found = search.sources.count ? search.sources : search.statements;
    if (!found.count) {
        LIST_PUSH(arena, &found, path);
    }
    return found;
}
