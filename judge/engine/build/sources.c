#include "engine/build/sources.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "suite/layout.h"

enum {
    SOURCE_BYTES_LIMIT = 16 << 20
};

bool source_read(Arena *arena, const char *path, const char *name, Text *text, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > SOURCE_BYTES_LIMIT) {
        return error_in_file(error, name, "it is larger than %d MB, the most for a source file",
                             SOURCE_BYTES_LIMIT >> 20);
    }
    Document document;
    if (!document_read_source(arena, path, name, &document, error)) {
        return false;
    }
    *text = document.text;
    return true;
}

/* Without "." and "..". NULL if it is absolute, or leads out of where it starts. */
static const char *plain_relative_name(Arena *arena, const char *path) {
    Strings steps = {0};
    Text rest = text_of(path);
    for (Text step; text_split(&rest, '/', &step);) {
        if (text_is(step, "..")) {
            if (steps.count == 0) {
                return NULL;
            }
            steps.count--;
        } else if (step.size && !text_is(step, ".")) {
            LIST_PUSH(arena, &steps, text_copy(arena, step));
        }
    }
    return path[0] == '/' ? NULL : strings_join(arena, &steps, "/");
}

bool gather_file(Gatherer *gatherer, NamedFile file, bool is_support) {
    Arena *arena = gatherer->arena;
    Source *source = gatherer->source;
    if (named_file(&source->locals, file.name)) {
        return true;
    }
    if (source->locals.count >= LOCAL_FILE_LIMIT) {
        return error_set(gatherer->error, "a solver may use at most %d local files",
                         LOCAL_FILE_LIMIT);
    }
    LIST_PUSH(arena, &source->locals, file);
    Outline outline = language_outline(arena, gatherer->language, file.content);
    strings_add_all(arena, &source->words, &outline.words);
    strings_add_all(arena, &source->imports, &outline.imports);
    const char *folder = path_folder(arena, file.name);
    const char *own_folder = path_join(arena, folder, path_stem(arena, file.name));
    return gather_imports(gatherer, &outline, folder, is_support) &&
           (!gatherer->language->nests_modules ||
            gather_imports(gatherer, &outline, own_folder, is_support));
}

static bool gather_own(Gatherer *gatherer, const char *import, const char *path, const char *name) {
    Arena *arena = gatherer->arena;
    const char *real = path_real(arena, path_join(arena, gatherer->folder, path));
    if (!real || !path_is_file(real)) {
        return true;
    }
    if (!name || !path_below(gatherer->folder, real) || !layout_is_source(real)) {
        strings_add_once(arena, gatherer->refused, import);
        return true;
    }
    if (strcmp(name, gatherer->language->staged_name) == 0) {
        return true;
    }
    strings_add_once(arena, &gatherer->imported, name);
    /* A copy of the problem's header gives way to it, wherever the copy lies. */
    const NamedFile *given =
        language_of_file(name) ? NULL : named_file(&gatherer->support, path_name(name));
    NamedFile file = {name, given ? given->content : text_of("")};
    return named_file(&gatherer->source->locals, name) ||
           ((given || source_read(arena, real, name, &file.content, gatherer->error)) &&
            gather_file(gatherer, file, given != NULL));
}

static bool gather_candidate(Gatherer *gatherer, const char *import, const char *path,
                             bool is_support) {
    const char *name = plain_relative_name(gatherer->arena, path);
    const NamedFile *given = name ? named_file(&gatherer->support, name) : NULL;
    if (given) {
        strings_add_once(gatherer->arena, &gatherer->imported, name);
        return gather_file(gatherer, *given, true);
    }
    /* Else the problem's main file could find another solver's work, and pass it for this one's. */
    bool may_be_a_rival = is_support && !gatherer->owns_folder && language_of_file(path);
    return may_be_a_rival || gather_own(gatherer, import, path, name);
}

/* An import is looked for beside the file that has it, and beside the solver. */
bool gather_imports(Gatherer *gatherer, const Outline *outline, const char *folder,
                    bool is_support) {
    Arena *arena = gatherer->arena;
    bool is_in_subfolder = strcmp(folder, ".") != 0;
    FOR_EACH(import, &outline->imports) {
        Strings candidates = language_import_paths(arena, gatherer->language, *import);
        FOR_EACH(candidate, &candidates) {
            const char *beside = path_join(arena, folder, *candidate);
            if (!gather_candidate(gatherer, *import, beside, is_support) ||
                (is_in_subfolder && !gather_candidate(gatherer, *import, *candidate, is_support))) {
                return false;
            }
        }
    }
    return true;
}

Source source_of_text(Arena *arena, const Language *language, Text text) {
    Source source = {.text = text, .outline = language_outline(arena, language, text)};
    strings_add_all(arena, &source.words, &source.outline.words);
    strings_add_all(arena, &source.imports, &source.outline.imports);
    return source;
}

bool source_load(Arena *arena, const SourceFile *file, Source *source, Strings *refused,
                 Error *error) {
    Text text = {0};
    if (!source_read(arena, file->path, file->name, &text, error)) {
        return false;
    }
    *source = source_of_text(arena, file->language, text);
    const char *folder = path_real(arena, path_folder(arena, file->path));
    Gatherer gatherer = {
        .arena = arena,
        .language = file->language,
        .folder = folder,
        .source = source,
        .refused = refused,
        .error = error,
    };
    return !folder || gather_imports(&gatherer, &source->outline, ".", false);
}
