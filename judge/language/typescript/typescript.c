/* esbuild takes the types out of each file and checks none of them. What is left runs as
 * JavaScript, with a source map beside it for the lines of a failure. */
#include <string.h>

#include "base/path.h"
#include "language/javascript/node.h"
#include "language/missing_import.h"
#include "language/plan_file.h"
#include "language/site_libraries.h"

#define STAGED_NAME "judge_solver.ts"
#define SETTINGS_NAME GLUE_NAME "_tsconfig.json"

enum {
    NODE,
    ESBUILD,
};

/* Versions of esbuild differ in their defaults. With these, a field's initializer may use a
 * constructor's parameter property, and `left: Node;` does not undo what a base class set. */
static const char settings[] = "{\"compilerOptions\": {\"useDefineForClassFields\": false, "
                               "\"experimentalDecorators\": true}}";

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *version = text_copy(arena, text_trim(output));
    if (!is_digit(version[0]) || !version_at_least(version, 0, 14)) {
        return error_set(error, "%s is not esbuild 0.14 or later", tool->path);
    }
    tool->version = string_printf(arena, "esbuild %s", version);
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path));
    return true;
}

static const ToolSpec esbuild = {
    .variable = "ESBUILD",
    .commands = (const char *const[]){"esbuild", NULL},
    .probe = (const char *const[]){"--version", NULL},
    .remedy = "install it with: apt install esbuild",
    .upgrade = "install a current one with: npm install --global esbuild",
    .examine = examine,
};

static char *with_extension(Arena *arena, const char *path, const char *extension) {
    Text stem = text_between(path, path + strlen(path) - strlen(path_extension(path)));
    return string_printf(arena, "%.*s%s", TEXT_FORMAT(stem), extension);
}

/* TypeScript writes `./util.js` for util.ts. */
static Strings local_candidates(Arena *arena, const char *import) {
    static const char *const extensions[] = {".ts", ".js", NULL};
    bool names_output = strcmp(path_extension(import), ".js") == 0;
    return node_candidates(arena, names_output ? with_extension(arena, import, "") : import,
                           extensions);
}

static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    Recipe recipe = {0};
    recipe_add_source(arena, &recipe, job->source, STAGED_NAME);
    recipe_add_plan(arena, &recipe, job);

    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools[ESBUILD].path, "--outdir=.", "--outbase=.",
                "--sourcemap=external", "--sources-content=false", "--charset=utf8",
                "--log-level=error", "--log-limit=5", "--color=false", "--tsconfig=" SETTINGS_NAME,
                string_printf(arena, "--target=node%s", tool_fact(&job->tools[NODE], "version")));
    strings_add_all(arena, &command, &job->flags);
    FOR_EACH(file, &recipe.files) {
        strings_add_once(arena, &recipe.outputs, file->name);
        if (strcmp(path_extension(file->name), ".ts") == 0) {
            STRINGS_ADD(arena, &command, string_printf(arena, "./%s", file->name));
            strings_add_once(arena, &recipe.outputs, with_extension(arena, file->name, ".js"));
            STRINGS_ADD(arena, &recipe.outputs, with_extension(arena, file->name, ".js.map"));
        }
    }
    recipe_add_file(arena, &recipe, SETTINGS_NAME, text_of(settings));
    recipe_add_step(arena, &recipe, command);
    LIST_PUSH(arena, list, recipe);
    return true;
}

static Launch launch(Arena *arena, const Job *job) {
    return node_launch(arena, job, &(Strings){0});
}

extern const Starter starter_typescript;

const Language language_typescript = {
    .name = "typescript",
    .extensions = (const char *const[]){".ts", NULL},
    .staged_name = STAGED_NAME,
    .self_test = "language/javascript/driver/self_test.ts",
    .starter = &starter_typescript,
    .tools = {[NODE] = &node_tool, [ESBUILD] = &esbuild},
    .read_outline = outline_typescript,
    .is_dynamic = true,
    .undefined_name = (const char *const[]){"Could not resolve", "Cannot find module", NULL},
    .out_of_memory = node_out_of_memory,
    .import_line = node_import_line,
    .local_candidates = local_candidates,
    .kit = node_kit,
    .recipes = recipes,
    .launch = launch,
    .explain_missing_library = node_explain_missing_library,
    .missing_import = node_missing_import,
    .advice = node_advice,
};
