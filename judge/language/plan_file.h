/* Writes a plan as JSON, for a driver that finds its entry at run time and so needs no glue.
 * docs/drivers.md describes the fields. */
#pragma once

#include "language/language.h"

#define PLAN_FILE_NAME GLUE_NAME "_plan.json"

/* Adds the plan under PLAN_FILE_NAME. */
void recipe_add_plan(Arena *arena, Recipe *recipe, const Job *job);
