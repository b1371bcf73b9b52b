#include "suite/support.h"

#include <string.h>

#include "base/path.h"
#include "suite/layout.h"

static bool add_file(const JsonFile *file, Text written, SupportFile given, SupportFiles *support) {
    FOR_EACH(earlier, support) {
        if (strcmp(earlier->name, given.name) == 0) {
            return error_at(file->error, file->document, written,
                            "solvers would get two files named %s: remove or rename one",
                            given.name);
        }
    }
    if (support->count == LOCAL_FILE_LIMIT) {
        return error_at(file->error, file->document, written,
                        "a problem may have at most %d support files", LOCAL_FILE_LIMIT);
    }
    LIST_PUSH(file->arena, support, given);
    return true;
}

static bool add_folder(const JsonFile *file, Text written, const char *folder,
                       SupportFiles *support) {
    Arena *arena = file->arena;
    Strings names = layout_sources_below(arena, folder);
    FOR_EACH(name, &names) {
        SupportFile given = {
            .name = path_join(arena, path_name(folder), *name),
            .path = path_join(arena, folder, *name),
        };
        if (!add_file(file, written, given, support)) {
            return false;
        }
    }
    return names.count ||
           error_at(file->error, file->document, written, "this folder has no source files");
}

bool support_add(const JsonFile *file, Text written, const char *path, SupportFiles *support) {
    if (path_is_folder(path)) {
        return add_folder(file, written, path, support);
    }
    if (!layout_is_source(path)) {
        return error_at(file->error, file->document, written,
                        "a support file must be a source file or a header; to give a program "
                        "data, put it in its cases' \"files\"");
    }
    return add_file(file, written, (SupportFile){path_name(path), path}, support);
}
