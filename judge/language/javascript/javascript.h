/* JavaScript has no build. A solver's files are only copied, and the driver compiles them in Node.
 * This header has what TypeScript shares with it. */
#pragma once

#include "language/language.h"

/* The file that the driver loads from the built folder. */
#define NODE_SOLVER_NAME "judge_solver.js"

/* The folder of a build in which a library's TypeScript is compiled. */
#define NODE_STAGED_LIBRARIES "judge_libraries"

#define NODE_VERSION_SELECTORS                                                                     \
    "$NODENV_VERSION $ASDF_NODEJS_VERSION .node-version .nvmrc ~/.nodenv/version "                 \
    "~/.volta/tools/user/platform.json"

/* The fields that are the same in both rows. */
#define NODE_FIELDS                                                                                \
    .line_comment = "//", .run = ARRAY_OF("{tool}"), .out_of_memory = node_out_of_memory,          \
    .missing_import_label = "Cannot find module '", .is_dynamic = true,                            \
    .has_one_number_type = true, .prebuilt = node_prebuilt, .import_line = node_import_line,       \
    .extend_launch = node_extend_launch, .explain_missing_library = node_explain_missing_library,  \
    .advice = node_advice, .node_features = NODES_ALL

/* It must be the first of a row's tools. */
extern const ToolSpec node_tool;

extern const char *const node_out_of_memory[];

/* Returns the files that a relative import may mean: its name as it is, its name with one of
 * `extensions`, or the index of a folder of that name. */
Strings node_import_paths(Arena *arena, const char *import, const char *const *extensions);

Recipe node_prebuilt(Arena *arena, const Job *job);
const char *node_import_line(Arena *arena, const char *name);
void node_extend_launch(Argv *command, Launch *launch);
const char *node_explain_missing_library(Arena *arena, const Job *job, Text output);
Strings node_advice(Arena *arena, const Tool *tools);
