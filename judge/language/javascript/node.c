#include "language/javascript/node.h"

#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/plan_file.h"

#define DEBIAN_MODULES "/usr/share/nodejs"
#define NODE_UPGRADE "unpack a current Node.js from nodejs.org, and set NODE to its bin/node"

enum {
    KB_PER_MB = 1024,
    LARGEST_STACK_MB = 1024, /* V8 counts the bytes in an int */
    LARGEST_SEMI_SPACE_MB = 16,
    HEAP_MARGIN_MB = 32,
};

/* It saves some 3% of a small case's time. V8 drops flags, so it is probed for. */
#define FIXED_HASHES "--no-rehash-snapshot"

static const char probe[] =
    "console.log('version ' + process.versions.node);"
    "console.log('program ' + process.execPath);"
    "if ((require('vm').constants || {}).DONT_CONTEXTIFY) console.log('contexts fast');"
    "if (require('child_process').spawnSync(process.execPath, ['" FIXED_HASHES "', '-v']).status"
    " === 0) console.log('hashes fixed');";

static const char *const driver_files[] = {
    "call.js",   "decode.js", "encode.js", "failure.js", "host.js",
    "loader.js", "nodes.js",  "realm.js",  "units.js",
};

const char *const node_out_of_memory[] = {
    "heap out of memory", "process out of memory",
    "Fatal process OOM",  "Fatal JavaScript out of memory",
    "std::bad_alloc",     NULL,
};

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    tool->features = probe_lines(arena, output);
    const char *version = tool_fact(tool, "version");
    if (!version || !tool_fact(tool, "program")) {
        return error_set(error, "%s does not behave like Node.js", tool->path);
    }
    if (!version_at_least(version, 18, 0)) {
        return error_set(error, "%s is Node.js %s, and 18 or later is needed", tool->path, version);
    }
    tool->version = string_printf(arena, "Node.js %s", version);
    tool->path = tool_fact(tool, "program");
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path));
    STRINGS_ADD(arena, &tool->libraries, DEBIAN_MODULES, data_find(arena, "node_modules"));
    return true;
}

const ToolSpec node_tool = {
    .variable = "NODE",
    .commands = (const char *const[]){"node", "nodejs", NULL},
    .probe = (const char *const[]){"-e", probe, NULL},
    .remedy = "install it with: apt install nodejs, or where apt's is older than 18, " NODE_UPGRADE,
    .upgrade = NODE_UPGRADE,
    .examine = examine,
};

Strings node_candidates(Arena *arena, const char *import, const char *const *extensions) {
    Strings candidates = {0};
    Text name = text_of(import);
    if (!text_starts_with(name, "./") && !text_starts_with(name, "../")) {
        return candidates;
    }
    const char *path = text_starts_with(name, "./") ? import + strlen("./") : import;
    STRINGS_ADD(arena, &candidates, path);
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

Recipe node_kit(Arena *arena, const Job *job) {
    (void)job;
    Recipe recipe = {0};
    for (size_t i = 0; i < COUNT_OF(driver_files); i++) {
        recipe_add_driver(arena, &recipe, path_join(arena, "javascript/driver", driver_files[i]));
    }
    /* Else a package.json somewhere above the cache could make ES modules of the driver. */
    recipe_add_file(arena, &recipe, "package.json", text_of("{\"type\": \"commonjs\"}"));
    return recipe;
}

/* The stack ends short of the limit and the heap beyond it, so that endless recursion is always a
 * RangeError, and endless allocation always passes the limit before V8 starts to thrash. */
static void add_memory_flags(Arena *arena, Strings *command, int limit_mb) {
    int stack_mb = MIN(MAX(limit_mb - limit_mb / 8 - 4, 1), LARGEST_STACK_MB);
    int semi_space_mb = MIN(MAX(limit_mb / 16, 1), LARGEST_SEMI_SPACE_MB);
    STRINGS_ADD(arena, command, string_printf(arena, "--stack-size=%d", stack_mb * KB_PER_MB),
                string_printf(arena, "--max-semi-space-size=%d", semi_space_mb),
                string_printf(arena, "--max-old-space-size=%ld", (long)limit_mb + HEAP_MARGIN_MB));
}

static bool can_share(const Job *job) {
    return plan_has_calls(job->plan) && !job->fresh && tool_fact(&job->tools[0], "contexts");
}

Launch node_launch(Arena *arena, const Job *job, const Strings *flags) {
    bool is_shared = can_share(job);
    Launch launch = {.mode = is_shared ? RUN_HOST_SHARED : RUN_HOST_ONCE, .needs_tools = true};
    STRINGS_ADD(arena, &launch.readable, data_find(arena, "node_modules"));
    Strings libraries = {0};
    strings_add_all(arena, &libraries, &launch.readable);
    STRINGS_ADD(arena, &libraries, DEBIAN_MODULES);
    STRINGS_ADD(arena, &launch.environment,
                string_printf(arena, "NODE_PATH=%s", strings_join(arena, &libraries, ":")));

    /* Time is counted over all threads, and V8's helpers add more of it than they save. */
    STRINGS_ADD(arena, &launch.command, job->tools[0].path, "--single-threaded", "--v8-pool-size=1",
                "--experimental-vm-modules", "--no-warnings");
    STRINGS_ADD(arena, &launch.command, tool_fact(&job->tools[0], "hashes") ? FIXED_HASHES : NULL);
    add_memory_flags(arena, &launch.command, job->memory_limit_mb);
    strings_add_all(arena, &launch.command, flags);
    STRINGS_ADD(arena, &launch.command, path_join(arena, job->kit, "host.js"),
                is_shared ? "shared" : "once", path_join(arena, job->built, NODE_SOLVER_NAME),
                path_join(arena, job->built, PLAN_FILE_NAME));
    return launch;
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
                    "@datastructures-js is missing; install it with judge's "
                    "scripts/setup.sh");
    }
    return lines;
}
