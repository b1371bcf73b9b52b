/* JavaScript has no build: a solver's files are only laid out, and the host compiles them. */
#include "language/javascript/node.h"
#include "language/missing_import.h"
#include "language/plan_file.h"
#include "language/site_libraries.h"

static Strings local_candidates(Arena *arena, const char *import) {
    return node_candidates(arena, import, (const char *const[]){".js", NULL});
}

static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    Recipe recipe = {0};
    recipe_add_source(arena, &recipe, job->source, NODE_SOLVER_NAME);
    recipe_add_plan(arena, &recipe, job);
    LIST_PUSH(arena, list, recipe);
    return true;
}

static Launch launch(Arena *arena, const Job *job) {
    return node_launch(arena, job, &job->flags);
}

extern const Starter starter_javascript;

const Language language_javascript = {
    .name = "javascript",
    .extensions = (const char *const[]){".js", ".mjs", ".cjs", NULL},
    .staged_name = NODE_SOLVER_NAME,
    .self_test = "language/javascript/driver/self_test.js",
    .starter = &starter_javascript,
    .tools = {&node_tool},
    .read_outline = outline_javascript,
    .is_dynamic = true,
    .out_of_memory = node_out_of_memory,
    .undefined_name = (const char *const[]){"Cannot find module", NULL},
    .import_line = node_import_line,
    .local_candidates = local_candidates,
    .kit = node_kit,
    .recipes = recipes,
    .launch = launch,
    .explain_missing_library = node_explain_missing_library,
    .missing_import = node_missing_import,
    .advice = node_advice,
};
