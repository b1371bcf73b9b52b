#include "language/toolchain.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"

/* Returns whether `folder` is the home folder, lies above it, or is the ~/.local that all programs
 * share. */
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

static const char *value_of(const char *line, const char *name) {
    size_t size = strlen(name);
    return strncmp(line, name, size) == 0 && line[size] == ' ' ? line + size + 1 : NULL;
}

const char *tool_fact(const Tool *tool, const char *name) {
    const char **line = LIST_FIND(each, &tool->facts, value_of(*each, name));
    return line ? value_of(*line, name) : NULL;
}

Strings tool_facts(Arena *arena, const Tool *tool, const char *name) {
    return STRINGS_FROM(arena, line, &tool->facts, value_of(*line, name));
}

const char *probe_line(Arena *arena, Text output, const char *label) {
    const char *value = NULL;
    for (Text line; text_split(&output, '\n', &line);) {
        value = text_starts_with(line, label) ? text_copy(arena, text_past(line, label)) : value;
    }
    return value;
}

/* Returns 3008 for "Python 3.8.10". */
static long version_rank(const char *version) {
    char *rest = NULL;
    long major = strtol(version + strcspn(version, "0123456789"), &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    return MIN(major, INT32_MAX) * 1000 + MIN(minor, 999);
}

bool version_at_least(const char *version, const char *oldest) {
    return version_rank(version) >= version_rank(oldest);
}

bool tool_check_version(const Tool *tool, const char *version, Error *error) {
    const ToolSpec *spec = tool->spec;
    return !spec->oldest || version_at_least(version, spec->oldest) ||
           error_set(error, "%s is %s %s, and %s or later is needed", tool->path, spec->title,
                     version, spec->oldest);
}

/* Sets the tool's path and folders from its facts. */
static void add_places(Arena *arena, Tool *tool) {
    if (tool_fact(tool, "program")) {
        tool->path = tool_fact(tool, "program");
    }
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path), tool_fact(tool, "library"));
    strings_add_array(arena, &tool->folders, tool->spec->readable);
    tool->libraries = tool_facts(arena, tool, "site");
    FOR_EACH(site, &tool->libraries) {
        if (path_is_folder(*site)) {
            strings_add_once(arena, &tool->folders, *site);
        }
    }
}

bool tool_read_facts(Arena *arena, Text output, Tool *tool, Error *error) {
    for (Text line; text_split(&output, '\n', &line);) {
        const char *label = line.size && is_digit(line.data[0]) ? "version " : "";
        LIST_PUSH(arena, &tool->facts, string_printf(arena, "%s%.*s", label, TEXT_FORMAT(line)));
    }
    const char *version = tool_fact(tool, "version");
    if (!version) {
        return error_set(error, "%s does not behave like %s", tool->path, tool->spec->title);
    }
    if (!tool_check_version(tool, version, error)) {
        return false;
    }
    tool->version = string_printf(arena, "%s %s", tool->spec->title, version);
    add_places(arena, tool);
    return true;
}

bool tool_examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const ToolSpec *spec = tool->spec;
    if (!spec->probe) {
        tool->version = path_name(tool->path);
        add_places(arena, tool);
        return true;
    }
    return (spec->examine ? spec->examine : tool_read_facts)(arena, output, tool, error);
}

const char *folders_find(Arena *arena, Strings folders, const char *name) {
    const char **folder = LIST_FIND(each, &folders, path_exists(path_join(arena, *each, name)));
    return folder ? path_join(arena, *folder, name) : NULL;
}

const char *data_find(Arena *arena, const char *name) {
    const char *home = getenv("HOME");
    Strings folders = STRINGS_OF(arena, getenv("JUDGE_DATA"));
    if (folders.count == 0) {
        STRINGS_ADD(arena, &folders, home ? path_join(arena, home, ".local/share/judge") : NULL);
        STRINGS_ADD(arena, &folders, "/usr/local/share/judge");
    }
    const char *path = folders_find(arena, folders, name);
    return path ? path_real(arena, path) : NULL;
}
