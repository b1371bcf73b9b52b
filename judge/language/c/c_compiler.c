/* Finds gcc or clang, for C or for C++, and reads from its macros what it is. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "language/c/c_build.h"

enum {
    OLDEST_GCC = 8,
    OLDEST_CLANG = 7,
};

/* Returns the rest of the line that has `label`, or nothing if there is none. */
static Text after_label(Text output, const char *label) {
    return text_trim(text_inside(output, label, "\n"));
}

static int macro_value(Arena *arena, Text output, const char *name) {
    Text value = after_label(output, string_printf(arena, "#define %s ", name));
    return (int)strtol(text_copy(arena, value), NULL, 10);
}

/* The compiler says where it really is, which gets past ccache and the links in
 * /etc/alternatives. */
static const char *real_compiler(Arena *arena, Text output, const char *path) {
    const char *gcc = text_copy(arena, after_label(output, "\nCOLLECT_GCC="));
    const char *folder = text_copy(arena, after_label(output, "\nInstalledDir: "));
    const char *stated = *folder ? path_join(arena, folder, path_name(path)) : gcc;
    const char *real = path_real(arena, *stated == '/' && path_is_file(stated) ? stated : path);
    return real ? real : path;
}

static const char *newest_cpp(bool is_clang, int major) {
    if (major >= (is_clang ? 17 : 11)) {
        return "-std=gnu++23";
    }
    return is_clang && major >= 13 ? "-std=gnu++2b" : "-std=gnu++2a";
}

/* The facts are the flag for its `dialect`, whether it is `clang`, whether it compiles `c++`, and
 * whether it is `strict`, which means that it refuses the loose C that older ones only warn of. */
static void add_facts(Arena *arena, Tool *tool, bool is_cpp, bool is_clang, int major) {
    const char *dialect = is_cpp ? newest_cpp(is_clang, major) : "-std=gnu17";
    strings_printf(arena, &tool->facts, "dialect %s", dialect);
    if (is_clang) {
        STRINGS_ADD(arena, &tool->facts, "clang yes");
    }
    if (is_cpp) {
        STRINGS_ADD(arena, &tool->facts, "c++ yes");
    } else if (major >= (is_clang ? 15 : 14)) {
        STRINGS_ADD(arena, &tool->facts, "strict yes");
    }
}

/* `-v` lists the folders of headers, and gcc's those of libraries too. */
static void add_libraries(Arena *arena, Text output, Tool *tool) {
    Strings folders = STRINGS_OF(arena, "/usr/local/include", "/usr/local/lib");
    Text headers = text_inside(output, "<...> search starts here:\n", "End of search");
    for (Text line; text_split(&headers, '\n', &line);) {
        STRINGS_ADD(arena, &folders, text_copy(arena, text_trim(line)));
    }
    Text libraries = after_label(output, "\nLIBRARY_PATH=");
    for (Text folder; text_split(&libraries, ':', &folder);) {
        STRINGS_ADD(arena, &folders, text_copy(arena, folder));
    }
    FOR_EACH(folder, &folders) {
        strings_add_once(arena, &tool->libraries, path_normal(arena, *folder));
    }
}

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    static const char *const gcc[] = {"gcc", "__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"};
    static const char *const clang[] = {"clang", "__clang_major__", "__clang_minor__",
                                        "__clang_patchlevel__"};
    bool is_clang = macro_value(arena, output, "__clang__");
    const char *const *names = is_clang ? clang : gcc;
    int major = macro_value(arena, output, names[1]);
    if (major == 0) {
        return error_set(error, "%s does not work as gcc or clang", tool->path);
    }
    tool->version =
        string_printf(arena, "%s %d.%d.%d", names[0], major, macro_value(arena, output, names[2]),
                      macro_value(arena, output, names[3]));
    int oldest = is_clang ? OLDEST_CLANG : OLDEST_GCC;
    if (major < oldest) {
        return error_set(error, "%s is too old: judge needs %s %d or later", tool->version,
                         names[0], oldest);
    }
    add_facts(arena, tool, macro_value(arena, output, "__cplusplus"), is_clang, major);
    add_libraries(arena, output, tool);
    tool->path = real_compiler(arena, output, tool->path);
    const char *prefix = tool_prefix(arena, tool->path);
    if (strcmp(prefix, "/usr") != 0) {
        STRINGS_ADD(arena, &tool->folders, prefix);
    }
    return true;
}

const ToolSpec c_compiler = {
    .variable = "CC",
    .commands = ARRAY_OF("gcc", "clang", "cc"),
    .probe = ARRAY_OF("-v", "-E", "-dM", "-x", "c", "/dev/null"),
    .remedy = "install it with: apt install gcc",
    .examine = examine,
};

const ToolSpec cpp_compiler = {
    .variable = "CXX",
    .commands = ARRAY_OF("g++", "clang++", "c++"),
    .probe = ARRAY_OF("-v", "-E", "-dM", "-x", "c++", "/dev/null"),
    .remedy = "install it with: apt install g++",
    .examine = examine,
};

bool compiler_is_clang(const Tool *compiler) {
    return tool_fact(compiler, "clang");
}
