#include "process/readable_paths.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"

/* /usr is not listed whole, because courses and containers keep their files in /usr/src. */
static const char *const system_paths[] = {
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/libexec",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    /* Node does not start if this exists and cannot be read. */
    "/etc/ssl/openssl.cnf",
    NULL,
};

/* A toolchain may be installed under one of these. `system_paths` covers what it needs of them. */
static bool is_system_prefix(const char *path) {
    return strcmp(path, "/") == 0 || strcmp(path, "/usr") == 0 || strcmp(path, "/usr/local") == 0;
}

static bool is_covered(const Strings *folders, const char *path) {
    return LIST_ANY(folder, folders, path_below(*folder, path));
}

static void add_readable(Arena *arena, ReadablePaths *readable, const char *path,
                         const Strings *secrets) {
    if (strings_contain(secrets, path) || is_covered(&readable->paths, path)) {
        return;
    }
    if (!LIST_ANY(secret, secrets, path_below(path, *secret))) {
        LIST_PUSH(arena, &readable->paths, path);
        return;
    }
    Strings names = {0};
    Error ignored = {.arena = arena};
    folder_list(arena, path, &names, &ignored);
    FOR_EACH(name, &names) {
        const char *inner = path_join(arena, path, *name);
        const char *real = path_real(arena, inner);
        if (real && strcmp(real, inner) == 0) {
            add_readable(arena, readable, inner, secrets);
        } else if (real) {
            LIST_PUSH(arena, &readable->links, (Symlink){inner, real});
        }
    }
}

ReadablePaths readable_paths_plan(Arena *arena, const Strings *wanted, bool has_system,
                                  const Strings *secrets) {
    Strings paths = {0};
    strings_add_array(arena, &paths, has_system ? system_paths : NULL);
    strings_add_all(arena, &paths, wanted);
    strings_sort(&paths);

    Strings reals = {0};
    LIST_OF(Symlink) links = {0};
    FOR_EACH(path, &paths) {
        const char *real = path_real(arena, *path);
        if (real && !is_system_prefix(real)) {
            LIST_PUSH(arena, &reals, real);
            LIST_PUSH(arena, &links, (Symlink){*path, real});
        }
    }
    /* Sorting puts each folder before its contents. */
    strings_sort(&reals);
    ReadablePaths readable = {0};
    FOR_EACH(real, &reals) {
        add_readable(arena, &readable, *real, secrets);
    }
    FOR_EACH(link, &links) {
        if (strcmp(link->path, link->target) != 0 && !is_covered(&readable.paths, link->path) &&
            !LIST_ANY(made, &readable.links, path_below(made->path, link->path))) {
            LIST_PUSH(arena, &readable.links, *link);
        }
    }
    return readable;
}
