/* A plan as JSON, for a driver that finds its entry at run time and so needs no generated code:
 *
 *   {"kind": "function", "class": null, "answer_argument": -1,
 *    "is_strict": false, "nodes": ["ListNode", "TreeNode"], "entries": [
 *     {"name": "total", "owner": "Solution", "is_static": false,
 *      "parameters": [{"name": "nums", "type": "int[]", "declared": "any", "spelling": ""}],
 *      "result": {"name": "", "type": "long", "declared": "long", "spelling": "bigint"}}]}
 *
 * `kind` is "check", "program", "function" or "design". An entry's `name` is the source's own, or
 * the signature's where the source does not show the function. `type` is what travels and
 * `declared` is what the solver wrote, both as type_name spells them; `spelling` is the
 * solver's own. `nodes` are supplied to the solver, and if `is_strict`, nothing else is. */
#pragma once

#include "language/language.h"

#define PLAN_FILE_NAME GLUE_NAME "_plan.json"

/* Adds the plan under PLAN_FILE_NAME. */
void recipe_add_plan(Arena *arena, Recipe *recipe, const Job *job);
