#include "engine/build/library_imports.h"

#include "base/path.h"

typedef struct ImportFollower {
    Arena *arena;
    Source *source;
    const Language *language;
    const Libraries *libraries;
    LIST_OF(const NamedFile *) followed;
} ImportFollower;

/* Returns the library's files that an import from outside it may mean. */
static Strings imported_names(Arena *arena, const Library *library, const Language *language,
                              const char *import) {
    Strings paths = language->library_import_paths
                        ? language->library_import_paths(arena, library, import)
                        : language_import_paths(arena, language, import);
    Strings names = STRINGS_FROM(arena, path, &paths, path_normal(arena, *path));
    LIST_KEEP(name, &names, library_file(library, *name) != NULL);
    return names;
}

bool libraries_have_import(const Libraries *libraries, const Language *language,
                           const char *import) {
    SCOPED_ARENA(scratch);
    return LIST_ANY(library, libraries,
                    imported_names(&scratch, library, language, import).count > 0);
}

static void follow_import(ImportFollower *follower, const char *import);
static void follow_file(ImportFollower *follower, const Library *library, const char *name);

/* Returns whether the import means a file in `folder`, which is in the library. */
static bool follow_beside(ImportFollower *follower, const Library *library, const char *folder,
                          const char *import) {
    Arena *arena = follower->arena;
    Strings paths = language_import_paths(arena, follower->language, import);
    bool is_found = false;
    FOR_EACH(path, &paths) {
        const char *name = path_normal(arena, path_join(arena, folder, *path));
        if (library_file(library, name)) {
            follow_file(follower, library, name);
            is_found = true;
        }
    }
    return is_found;
}

static void keep_file(const ImportFollower *follower, NamedFile file) {
    Source *source = follower->source;
    const char *folder = follower->language->staged_library_folder;
    if (!folder) {
        LIST_PUSH(follower->arena, &source->library_files, file);
        return;
    }
    file.name = path_join(follower->arena, folder, file.name);
    if (!named_file(&source->locals, file.name)) {
        LIST_PUSH(follower->arena, &source->locals, file);
    }
}

static void follow_file(ImportFollower *follower, const Library *library, const char *name) {
    Arena *arena = follower->arena;
    const NamedFile *file = library_file(library, name);
    if (LIST_ANY(earlier, &follower->followed, *earlier == file)) {
        return;
    }
    LIST_PUSH(arena, &follower->followed, file);
    keep_file(follower, *file);
    Outline outline = language_outline(arena, follower->language, file->content);
    strings_add_all(arena, &follower->source->words, &outline.words);
    const char *folder = path_folder(arena, name);
    const char *own_folder = path_join(arena, folder, path_stem(arena, name));
    FOR_EACH(import, &outline.imports) {
        strings_add_once(arena, &follower->source->imports, *import);
        bool is_beside = follow_beside(follower, library, folder, *import);
        if (follower->language->nests_modules) {
            is_beside |= follow_beside(follower, library, own_folder, *import);
        }
        /* A module of a language that nests them is found only beside its parent. */
        if (!is_beside || !follower->language->nests_modules) {
            follow_import(follower, *import);
        }
    }
}

/* The first library that has the import is taken, as on a search path. */
static void follow_import(ImportFollower *follower, const char *import) {
    FOR_EACH(library, follower->libraries) {
        Strings names = imported_names(follower->arena, library, follower->language, import);
        FOR_EACH(name, &names) {
            follow_file(follower, library, *name);
        }
        if (names.count) {
            return;
        }
    }
}

static bool means_a_local(const ImportFollower *follower, const char *import) {
    Strings paths = language_import_paths(follower->arena, follower->language, import);
    return LIST_ANY(path, &paths, named_file(&follower->source->locals, *path));
}

void source_follow_libraries(Arena *arena, Source *source, const Language *language,
                             const Libraries *libraries) {
    ImportFollower follower = {arena, source, language, libraries, .followed = {0}};
    size_t own_imports = libraries->count ? source->imports.count : 0;
    for (size_t i = 0; i < own_imports; i++) {
        const char *import = source->imports.items[i];
        if (!means_a_local(&follower, import)) {
            follow_import(&follower, import);
        }
    }
}
