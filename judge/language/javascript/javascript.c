#include "language/javascript/javascript.h"

#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/javascript/javascript_outline.h"

#define DEBIAN_MODULES "/usr/share/nodejs"
#define NODE_UPGRADE "unpack a current Node.js from nodejs.org, and set NODE to its bin/node"

enum {
    KB_PER_MB = 1024,
    LARGEST_STACK_MB = 1024, /* V8 counts the bytes in an int */
    LARGEST_SEMI_SPACE_MB = 16,
    HEAP_MARGIN_MB = 32,
};

/* This flag saves some 3% of a small case's time. V8 drops old flags, so the probe tries it. */
#define FIXED_HASHES "--no-rehash-snapshot"

static const char probe[] =
    "console.log('version ' + process.versions.node);"
    "console.log('program ' + process.execPath);"
    "if ((require('vm').constants || {}).DONT_CONTEXTIFY) console.log('contexts fast');"
    "if (require('child_process').spawnSync(process.execPath, ['" FIXED_HASHES "', '-v']).status"
    " === 0) console.log('hashes fixed');";

const char *const node_out_of_memory[] = {
    "heap out of memory", "process out of memory",
    "Fatal process OOM",  "Fatal JavaScript out of memory",
    "std::bad_alloc",     NULL,
};

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    if (!tool_read_facts(arena, output, tool, error)) {
        return false;
    }
    STRINGS_ADD(arena, &tool->libraries, DEBIAN_MODULES, data_find(arena, "node_modules"));
    return true;
}

const ToolSpec node_tool = {
    .variable = "NODE",
    .commands = ARRAY_OF("node", "nodejs"),
    .title = "Node.js",
    .oldest = "18",
    .version_selectors = NODE_VERSION_SELECTORS,
    .probe = ARRAY_OF("-e", probe),
    .remedy = "install it with: apt install nodejs, or where apt's is older than 18, " NODE_UPGRADE,
    .upgrade = NODE_UPGRADE,
    .examine = examine,
};

Strings node_import_paths(Arena *arena, const char *import, const char *const *extensions) {
    Text name = text_of(import);
    if (!text_starts_with(name, "./") && !text_starts_with(name, "../")) {
        return (Strings){0};
    }
    const char *path = text_starts_with(name, "./") ? import + strlen("./") : import;
    Strings candidates = STRINGS_OF(arena, path);
    for (const char *const *extension = extensions; *extension; extension++) {
        STRINGS_ADD(arena, &candidates, string_printf(arena, "%s%s", path, *extension));
    }
    for (const char *const *extension = extensions; *extension; extension++) {
        const char *index = string_printf(arena, "index%s", *extension);
        STRINGS_ADD(arena, &candidates, path_join(arena, path, index));
    }
    return candidates;
}

const char *node_import_line(Arena *arena, const char *name) {
    return string_printf(arena, "import \"./%s\";", name);
}

Recipe node_prebuilt(Arena *arena, const Job *job) {
    (void)job;
    Recipe recipe = {0};
    recipe_add_driver_folder(arena, &recipe, "javascript/driver", ".js", ".");
    /* Else a package.json somewhere above the cache could make ES modules of the driver. */
    recipe_add_file(arena, &recipe, "package.json", text_of("{\"type\": \"commonjs\"}"));
    return recipe;
}

/* The stack ends short of the limit and the heap beyond it, so that endless recursion is always a
 * RangeError, and endless allocation always passes the limit before V8 starts to thrash. */
static void add_memory_flags(Argv *command, int limit_mb) {
    int stack_mb = MIN(MAX(limit_mb - limit_mb / 8 - 4, 1), LARGEST_STACK_MB);
    argv_printf(command, "--stack-size=%d", stack_mb * KB_PER_MB);
    argv_printf(command, "--max-semi-space-size=%d",
                MIN(MAX(limit_mb / 16, 1), LARGEST_SEMI_SPACE_MB));
    argv_printf(command, "--max-old-space-size=%ld", (long)limit_mb + HEAP_MARGIN_MB);
}

void node_extend_launch(Argv *command, Launch *launch) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    bool is_shared = job->shares && tool_fact(job->tools, "contexts");
    const char *modules = data_find(arena, "node_modules");
    launch->mode = is_shared ? RUN_HOST_SHARED : RUN_HOST_ONCE;
    launch->readable = STRINGS_OF(arena, modules);
    Argv search_path = argv_start(arena, job, "");
    argv_add_if(&search_path, job->libraries.count && job->language->staged_library_folder,
                "{built}/" NODE_STAGED_LIBRARIES);
    argv_add(&search_path, "{libraries}");
    argv_add_all(&search_path, launch->readable);
    argv_add(&search_path, DEBIAN_MODULES);
    strings_printf(arena, &launch->environment, "NODE_PATH=%s",
                   strings_join(arena, &search_path.words, ":"));

    /* Time is counted over all threads, and V8's helpers add more of it than they save. */
    argv_add(command, "--single-threaded --v8-pool-size=1 --experimental-vm-modules --no-warnings");
    argv_add_if(command, tool_fact(job->tools, "hashes"), FIXED_HASHES);
    add_memory_flags(command, job->memory_limit_mb);
    /* Where there is a build, the problem's flags are for that. */
    argv_add_if(command, !job->language->build, "{flags}");
    argv_add(command, is_shared ? "{prebuilt}/host.js shared" : "{prebuilt}/host.js once");
    argv_add(command, "{built}/" NODE_SOLVER_NAME " {built}/" PLAN_FILE_NAME);
}

/* The libraries that contest sites supply. */
static const char site_libraries[] =
    "ac-library-js data-structure-typed immutable lodash mathjs tstl underscore";

const char *node_explain_missing_library(Arena *arena, const Job *job, Text output) {
    Text name = text_until(language_missing_import(arena, job, text_until(output, "\n")), "/");
    if (!text_is_one_of(name, site_libraries) ||
        folders_find(arena, job->tools->libraries, text_copy(arena, name))) {
        return NULL;
    }
    const char *modules = data_find(arena, "node_modules");
    const char *prefix = modules ? path_folder(arena, modules) : "~/.local/share/judge";
    return library_describe_lack(arena, name, "install it with: npm install --prefix %s %.*s",
                                 prefix, TEXT_FORMAT(name));
}

Strings node_advice(Arena *arena, const Tool *tools) {
    Strings lines = {0};
    if (!tool_fact(&tools[0], "contexts")) {
        STRINGS_ADD(arena, &lines,
                    "each case starts a process of its own; with Node.js 20.18 or later, "
                    "functions share one and run some 20 times as fast");
    }
    if (!data_find(arena, "node_modules/lodash") && !path_is_folder(DEBIAN_MODULES "/lodash")) {
        STRINGS_ADD(arena, &lines, "lodash is missing; install it with: apt install node-lodash");
    }
    if (!data_find(arena, "node_modules/@datastructures-js")) {
        STRINGS_ADD(arena, &lines,
                    "@datastructures-js is missing; install it with scripts/setup.sh, which is in "
                    "judge's source folder, and in /usr/share/judge if judge is a Debian package");
    }
    return lines;
}

static Strings import_paths(Arena *arena, const char *import) {
    return node_import_paths(arena, import, ARRAY_OF(".js"));
}

static Strings library_import_paths(Arena *arena, const Library *library, const char *import) {
    (void)library;
    return import[0] == '.' ? (Strings){0}
                            : import_paths(arena, string_printf(arena, "./%s", import));
}

const Language language_javascript = {
    .name = "javascript",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".js", ".mjs", ".cjs"),
    .staged_name = NODE_SOLVER_NAME,
    .tools = {&node_tool},
    .self_test = "function f(x) { return x + 1; }\nmodule.exports = { f };\n",
    .undefined_name = ARRAY_OF("Cannot find module"),
    .read_outline = javascript_read_outline,
    .code_marks = ARRAY_OF("function", "constructor"),
    .code_mark_rank = 7,
    .import_paths = import_paths,
    .library_import_paths = library_import_paths,
    NODE_FIELDS,
};
