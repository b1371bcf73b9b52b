#include "language/c/c_compiler.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"

enum {
    OLDEST_GCC = 8,
    OLDEST_CLANG = 7,
};

/* The rest of the line that has `label`; empty if there is none. */
static Text after_label(Text output, const char *label) {
    return text_trim(text_until(text_past(output, label), "\n"));
}

static int macro_value(Arena *arena, Text output, const char *name) {
    Text value = after_label(output, string_printf(arena, "#define %s ", name));
    return (int)strtol(text_copy(arena, value), NULL, 10);
}

/* The compiler says where it is, which gets past ccache and the links of /etc/alternatives. */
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
    STRINGS_ADD(arena, &tool->facts, string_printf(arena, "dialect %s", dialect));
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
    Strings folders = {0};
    STRINGS_ADD(arena, &folders, "/usr/local/include", "/usr/local/lib");
    Text headers = text_until(text_past(output, "<...> search starts here:\n"), "End of search");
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

bool compiler_is_cpp(const Tool *compiler) {
    return tool_fact(compiler, "c++");
}

Strings compiler_command(Arena *arena, const Job *job) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools->path);
    if (compiler_is_clang(job->tools)) {
        /* clang++ is a link to clang, which would tell them apart by name. */
        STRINGS_ADD(arena, &command,
                    compiler_is_cpp(job->tools) ? "--driver-mode=g++" : "--driver-mode=gcc",
                    "-Qunused-arguments");
    }
    return command;
}

static void add_optimizer_flags(Arena *arena, Strings *flags, const Job *job) {
    if (job->debug) {
        STRINGS_ADD(arena, flags, "-O1", "-g1", "-fsanitize=address,undefined");
    } else {
        STRINGS_ADD(arena, flags, "-O2");
    }
}

static void add_code_flags(Arena *arena, Strings *flags, const Job *job) {
    STRINGS_ADD(arena, flags, "-pipe", "-fno-pie", "-ffunction-sections");
    if (job->debug) {
        STRINGS_ADD(arena, flags, "-fno-sanitize-recover=all", "-fno-omit-frame-pointer",
                    "-fno-optimize-sibling-calls", "-D_GLIBCXX_ASSERTIONS");
    } else {
        /* To clang this is more than a flag for the linker: a precompiled header must have it. */
        STRINGS_ADD(arena, flags, "-static");
    }
}

Strings compiler_main_flags(Arena *arena, const Job *job) {
    Strings flags = {0};
    STRINGS_ADD(arena, &flags, tool_fact(job->tools, "dialect"));
    add_optimizer_flags(arena, &flags, job);
    return flags;
}

/* What one compiler only warns of, all do, so that a verdict does not depend on the machine. */
static void add_lenient_flags(Arena *arena, Strings *flags, const Job *job) {
    bool is_clang = compiler_is_clang(job->tools);
    bool is_strict = tool_fact(job->tools, "strict");
    if (is_strict && is_clang) {
        STRINGS_ADD(arena, flags, "-Wno-error=implicit-function-declaration",
                    "-Wno-error=implicit-int", "-Wno-error=int-conversion",
                    "-Wno-error=incompatible-function-pointer-types");
    } else if (is_strict) {
        STRINGS_ADD(arena, flags, "-fpermissive");
    } else if (compiler_is_cpp(job->tools) && is_clang) {
        STRINGS_ADD(arena, flags, "-Wno-error=c++11-narrowing", "-Wno-error=register");
    }
}

void compiler_add_flags(Arena *arena, Strings *command, const Job *job) {
    Strings main_flags = compiler_main_flags(arena, job);
    strings_add_all(arena, command, &main_flags);
    add_code_flags(arena, command, job);
    add_lenient_flags(arena, command, job);
    STRINGS_ADD(arena, command,
                compiler_is_clang(job->tools) ? "-ferror-limit=5" : "-fmax-errors=5");
    strings_add_all(arena, command, &job->flags);
    if (compiler_warnings_are_errors(job)) {
        /* The optimizer and the glue bring warnings of their own, so a separate check has the say.
         */
        STRINGS_ADD(arena, command, "-w");
    }
}

bool compiler_warnings_are_errors(const Job *job) {
    FOR_EACH(flag, &job->flags) {
        if (text_starts_with(text_of(*flag), "-Werror") ||
            text_ends_with(text_of(*flag), "-pedantic-errors")) {
            return true;
        }
    }
    return false;
}

void compiler_add_check_flags(Arena *arena, Strings *command, const Job *job) {
    if (!strings_contain(&job->flags, "-Werror")) {
        add_lenient_flags(arena, command, job);
    }
    strings_add_all(arena, command, &job->flags);
    /* Some warnings come only as code is generated, so -fsyntax-only would hide them. */
    STRINGS_ADD(arena, command, "-S");
}

/* These add to the file for each source of a command, where -MF would keep only the last. */
Strings compiler_environment(Arena *arena, const Job *job) {
    Strings variables = {0};
    if (compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, &variables, "CC_PRINT_HEADERS=1",
                    "CC_PRINT_HEADERS_FILE=" RECIPE_INPUTS_FILE);
    } else {
        STRINGS_ADD(arena, &variables, "SUNPRO_DEPENDENCIES=" RECIPE_INPUTS_FILE " inputs");
    }
    return variables;
}

void compiler_add_runtime_flags(Arena *arena, Strings *command, const Job *job) {
    add_optimizer_flags(arena, command, job);
    add_code_flags(arena, command, job);
    STRINGS_ADD(arena, command, "-D_GNU_SOURCE",
                job->debug ? "-DJUDGE_DEBUG=1" : "-DJUDGE_DEBUG=0");
}

/* gold links in about half the time. Its static links are only dependable on x86-64, and it
 * fails to prune the C++ library. */
static bool can_use_gold(const Job *job) {
#ifdef __x86_64__
    return path_below("/usr", job->tools->path) && path_is_file("/usr/bin/ld.gold");
#else
    (void)job;
    return false;
#endif
}

void compiler_add_link_flags(Arena *arena, Strings *command, const Job *job, bool must_prune) {
    STRINGS_ADD(arena, command, "-no-pie", "-lm", "-lpthread");
    if (must_prune) {
        STRINGS_ADD(arena, command, "-Wl,--gc-sections");
    }
    if (!compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, command, "-fno-use-linker-plugin");
    }
    if (job->debug) {
        return;
    }
    STRINGS_ADD(arena, command, "-s", "-Wl,--build-id=none");
    if (!must_prune && can_use_gold(job)) {
        STRINGS_ADD(arena, command, "-fuse-ld=gold");
    }
}
