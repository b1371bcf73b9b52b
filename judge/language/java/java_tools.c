#include "language/java/java_tools.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

#define REMEDY "install it with: apt install default-jdk-headless"

enum {
    OLDEST_RELEASE = 11
};

/* Distributions keep these outside the JDK, with the rest of their kind, and link to them. */
static const char *const linked_files[] = {
    "lib/jvm.cfg",
    "lib/tzdb.dat",
    "conf/logging.properties",
    "conf/security/java.security",
};

/* The probe prints each system property as "    NAME = VALUE". */
static const char *property(Arena *arena, Text output, const char *name) {
    const char *label = string_printf(arena, "    %s = ", name);
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(line, label)) {
            return text_copy(arena, text_skip(line, strlen(label)));
        }
    }
    return NULL;
}

static void add_folders(Arena *arena, Tool *tool, const char *home) {
    STRINGS_ADD(arena, &tool->folders, home);
    for (size_t i = 0; i < COUNT_OF(linked_files); i++) {
        const char *real = path_real(arena, path_join(arena, home, linked_files[i]));
        if (real && !path_below(home, real)) {
            strings_add_once(arena, &tool->folders, path_folder(arena, real));
        }
    }
}

static bool examine(Arena *arena, Text output, const char *name, Tool *tool, Error *error) {
    const char *version = property(arena, output, "java.version");
    const char *home = property(arena, output, "java.home");
    if (!version || !home) {
        return error_set(error, "%s does not behave like %s", tool->path, name);
    }
    if (!version_at_least(version, OLDEST_RELEASE, 0)) {
        return error_set(error, "%s is Java %s, and %d or later is needed", tool->path, version,
                         OLDEST_RELEASE);
    }
    const char *program = string_printf(arena, "%s/bin/%s", home, name);
    if (!path_is_file(program)) {
        return error_set(error, "%s belongs to %s, which has no %s", tool->path, home, name);
    }
    tool->path = program;
    tool->version = string_printf(arena, "%s %s", name, version);
    add_folders(arena, tool, home);
    return true;
}

static bool examine_runtime(Arena *arena, Text output, Tool *tool, Error *error) {
    return examine(arena, output, "java", tool, error);
}

static bool examine_compiler(Arena *arena, Text output, Tool *tool, Error *error) {
    return examine(arena, output, "javac", tool, error);
}

const ToolSpec java_runtime = {
    .variable = "JAVA",
    .commands = (const char *const[]){"java", NULL},
    .probe = (const char *const[]){"-XshowSettings:properties", "-version", NULL},
    .remedy = REMEDY,
    .examine = examine_runtime,
};

const ToolSpec java_compiler = {
    .variable = "JAVAC",
    .commands = (const char *const[]){"javac", NULL},
    .probe = (const char *const[]){"-J-XshowSettings:properties", "-J-version", NULL},
    .remedy = REMEDY,
    .examine = examine_compiler,
};

int java_release(const Tool *tool) {
    return (int)strtol(strchr(tool->version, ' '), NULL, 10);
}

const char *java_program(Arena *arena, const Tool *tool, const char *name) {
    return path_join(arena, path_folder(arena, tool->path), name);
}
