#include "language/toolchain.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

/* Whether `folder` is the home folder, lies above it, or is the ~/.local that all programs share.
 */
static bool opens_home(Arena *arena, const char *folder) {
    const char *home = getenv("HOME") ? path_real(arena, getenv("HOME")) : NULL;
    return strcmp(folder, "/") == 0 || strcmp(path_name(folder), ".local") == 0 ||
           (home && path_below(folder, home));
}

const char *tool_prefix(Arena *arena, const char *program) {
    const char *real = path_real(arena, program);
    if (!real) {
        return program;
    }
    const char *folder = path_folder(arena, real);
    const char *prefix = path_folder(arena, folder);
    return strcmp(path_name(folder), "bin") == 0 && !opens_home(arena, prefix) ? prefix : real;
}

Strings probe_lines(Arena *arena, Text output) {
    Strings lines = {0};
    for (Text line; text_split(&output, '\n', &line);) {
        STRINGS_ADD(arena, &lines, text_copy(arena, line));
    }
    return lines;
}

static const char *value_of(const char *line, const char *name) {
    size_t size = strlen(name);
    return strncmp(line, name, size) == 0 && line[size] == ' ' ? line + size + 1 : NULL;
}

const char *tool_fact(const Tool *tool, const char *name) {
    FOR_EACH(line, &tool->features) {
        if (value_of(*line, name)) {
            return value_of(*line, name);
        }
    }
    return NULL;
}

Strings tool_facts(Arena *arena, const Tool *tool, const char *name) {
    Strings values = {0};
    FOR_EACH(line, &tool->features) {
        STRINGS_ADD(arena, &values, value_of(*line, name));
    }
    return values;
}

bool version_at_least(const char *version, int major, int minor) {
    char *rest = NULL;
    long found_major = strtol(version + strcspn(version, "0123456789"), &rest, 10);
    long found_minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    return found_major > major || (found_major == major && found_minor >= minor);
}

const char *data_find(Arena *arena, const char *name) {
    Strings folders = {0};
    if (getenv("JUDGE_DATA")) {
        STRINGS_ADD(arena, &folders, getenv("JUDGE_DATA"));
    } else {
        if (getenv("HOME")) {
            STRINGS_ADD(arena, &folders, path_join(arena, getenv("HOME"), ".local/share/judge"));
        }
        STRINGS_ADD(arena, &folders, "/usr/local/share/judge");
    }
    FOR_EACH(folder, &folders) {
        const char *path = path_real(arena, path_join(arena, *folder, name));
        if (path) {
            return path;
        }
    }
    return NULL;
}
