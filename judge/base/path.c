#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/string_list.h"

char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return string_copy(arena, name);
    }
    const char *separator = text_ends_with(text_of(folder), "/") ? "" : "/";
    return string_printf(arena, "%s%s%s", folder, separator, name);
}

char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return string_copy(arena, ".");
    }
    return text_copy(arena, text_between(path, slash == path ? slash + 1 : slash));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(Arena *arena, const char *path) {
    return text_copy(arena, text_between(path_name(path), path_extension(path)));
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name + strspn(name, ".") ? dot : name + strlen(name);
}

const char *path_below(const char *folder, const char *path) {
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, size) != 0) {
        return NULL;
    }
    if (path[size] == '/') {
        return path + size + 1;
    }
    return path[size] == '\0' ? path + size : NULL;
}

char *path_normal(Arena *arena, const char *path) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    Text rest = text_of(path);
    for (Text name; text_split(&rest, '/', &name);) {
        bool can_go_up = names.count && strcmp(names.items[names.count - 1], "..") != 0;
        if (text_is(name, "..") && (can_go_up || path[0] == '/')) {
            names.count -= can_go_up;
        } else if (name.size && !text_is(name, ".")) {
            LIST_PUSH(&scratch, &names, text_copy(&scratch, name));
        }
    }
    const char *start = path[0] == '/' ? "/" : "";
    const char *joined = strings_join(&scratch, &names, "/");
    return string_printf(arena, "%s%s", start, *start || *joined ? joined : ".");
}

const char *path_expand_home(Arena *arena, const char *path) {
    const char *home = getenv("HOME");
    const char *below = path_below("~", path);
    return home && below ? string_printf(arena, "%s/%s", home, below) : path;
}

char *path_real(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (!real) {
        return NULL;
    }
    char *copy = string_copy(arena, real);
    free(real);
    return copy;
}

char *path_resolve(Arena *arena, const char *path) {
    char *real = path_real(arena, path);
    const char *folder = path_folder(arena, path);
    if (real || strcmp(folder, path) == 0) {
        return real ? real : string_copy(arena, path);
    }
    return path_normal(arena, path_join(arena, path_resolve(arena, folder), path_name(path)));
}

bool path_is_same(const char *a, const char *b) {
    SCOPED_ARENA(scratch);
    const char *real = path_real(&scratch, a);
    return real && text_is(text_of(path_real(&scratch, b)), real);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool path_is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 &&
           (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG);
}
