#include "language/library.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

const NamedFile *library_file(const Library *library, const char *name) {
    const NamedFiles *files = &library->files;
    return files->count ? bsearch(&(NamedFile){.name = name}, files->items, files->count,
                                  sizeof *files->items, named_file_compare)
                        : NULL;
}

Strings libraries_folders(Arena *arena, const Libraries *libraries) {
    return STRINGS_FROM(arena, library, libraries, library->path);
}

static bool has_extension(const NamedFile *file, const char *extension) {
    return text_is_any_case(text_of(path_extension(file->name)), extension);
}

Strings libraries_top_files(Arena *arena, const Libraries *libraries, const char *extension) {
    Strings paths = {0};
    FOR_EACH(library, libraries) {
        FOR_EACH(file, &library->files) {
            if (!strchr(file->name, '/') && has_extension(file, extension)) {
                LIST_PUSH(arena, &paths, path_join(arena, library->path, file->name));
            }
        }
    }
    return paths;
}

bool libraries_have_extension(const Libraries *libraries, const char *extension) {
    return LIST_ANY(library, libraries,
                    LIST_ANY(file, &library->files, has_extension(file, extension)));
}
