/* What JavaScript and TypeScript share: Node, the driver, and how a solver is started. */
#pragma once

#include "language/language.h"

/* The file that the host loads from the built folder. */
#define NODE_SOLVER_NAME "judge_solver.js"

/* It is the first of both languages' tools. */
extern const ToolSpec node_tool;

extern const char *const node_out_of_memory[];

/* The files that a relative import may mean: as it is, or with one of `extensions`, which ends with
 * NULL, or a folder's index. */
Strings node_candidates(Arena *arena, const char *import, const char *const *extensions);

Recipe node_kit(Arena *arena, const Job *job);

/* `flags` are for Node itself. */
Launch node_launch(Arena *arena, const Job *job, const Strings *flags);

Strings node_advice(Arena *arena, const Tool *tools);
const char *node_import_line(Arena *arena, const char *name);
