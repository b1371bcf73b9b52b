#include "engine/sources.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"

enum {
    SOURCE_BYTES_LIMIT = 16 << 20,
    LOCAL_FILE_LIMIT = 500,
};

/* Besides the languages' own. Any other file might hold answers. */
static const char *const other_source_extensions[] = {
    ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".cjs", ".mjs",
};

typedef struct Gatherer {
    Arena *arena;
    const Language *language;
    const char *folder; /* the solver's, as a real path */
    Source *source;
    Strings *refused;
    Error *error;
} Gatherer;

static bool read_source(Arena *arena, const char *path, const char *name, Text *text,
                        Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > SOURCE_BYTES_LIMIT) {
        return error_in_file(error, name, "it is larger than %d MB, the most for a source file",
                             SOURCE_BYTES_LIMIT >> 20);
    }
    Document document;
    if (!document_read(arena, path, name, &document, error)) {
        return false;
    }
    *text = document.text;
    return true;
}

bool is_source_file(const char *path) {
    for (size_t i = 0; i < COUNT_OF(other_source_extensions); i++) {
        if (text_is_any_case(text_of(path_extension(path)), other_source_extensions[i])) {
            return true;
        }
    }
    return language_of_file(path) != NULL;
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

static bool has_local(const Source *source, const char *name) {
    FOR_EACH(local, &source->locals) {
        if (strcmp(local->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool gather_imports(Gatherer *gatherer, const Outline *outline, const char *folder);

static bool gather_file(Gatherer *gatherer, const char *name, const char *real) {
    Arena *arena = gatherer->arena;
    Source *source = gatherer->source;
    if (source->locals.count >= LOCAL_FILE_LIMIT) {
        return error_set(gatherer->error, "a solver may use at most %d local files",
                         LOCAL_FILE_LIMIT);
    }
    Text text = {0};
    if (!read_source(arena, real, name, &text, gatherer->error)) {
        return false;
    }
    LIST_PUSH(arena, &source->locals, (NamedFile){name, text});
    Outline outline = gatherer->language->read_outline(arena, text);
    strings_add_all(arena, &source->words, &outline.words);
    strings_add_all(arena, &source->imports, &outline.imports);
    return gather_imports(gatherer, &outline, path_folder(arena, name));
}

static bool gather_candidate(Gatherer *gatherer, const char *import, const char *path) {
    Arena *arena = gatherer->arena;
    const char *real = path_real(arena, path_join(arena, gatherer->folder, path));
    if (!real || !path_is_file(real)) {
        return true;
    }
    const char *name = plain_relative_name(arena, path);
    if (!name || !path_below(gatherer->folder, real) || !is_source_file(real)) {
        strings_add_once(arena, gatherer->refused, import);
        return true;
    }
    bool is_known =
        has_local(gatherer->source, name) || strcmp(name, gatherer->language->staged_name) == 0;
    return is_known || gather_file(gatherer, name, real);
}

/* An import is looked for beside the file that has it, and beside the solver. */
static bool gather_imports(Gatherer *gatherer, const Outline *outline, const char *folder) {
    Arena *arena = gatherer->arena;
    bool is_in_subfolder = strcmp(folder, ".") != 0;
    FOR_EACH(import, &outline->imports) {
        Strings candidates = gatherer->language->local_candidates(arena, *import);
        FOR_EACH(candidate, &candidates) {
            if (!gather_candidate(gatherer, *import, path_join(arena, folder, *candidate)) ||
                (is_in_subfolder && !gather_candidate(gatherer, *import, *candidate))) {
                return false;
            }
        }
    }
    return true;
}

Source source_of_text(Arena *arena, const Language *language, Text text) {
    Source source = {.text = text, .outline = language->read_outline(arena, text)};
    strings_add_all(arena, &source.words, &source.outline.words);
    strings_add_all(arena, &source.imports, &source.outline.imports);
    return source;
}

bool source_load(Arena *arena, const SourceFile *file, Source *source, Strings *refused,
                 Error *error) {
    Text text = {0};
    if (!read_source(arena, file->path, file->name, &text, error)) {
        return false;
    }
    *source = source_of_text(arena, file->language, text);
    const char *folder = path_real(arena, path_folder(arena, file->path));
    Gatherer gatherer = {arena, file->language, folder, source, refused, error};
    return !folder || !file->language->local_candidates ||
           gather_imports(&gatherer, &source->outline, ".");
}
