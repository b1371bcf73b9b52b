/* Reads the cases of one JSON file: {"cases": [...]}, an array of cases, or cases in a row. */
#pragma once

#include "suite/problem.h"

/* Adds the file's cases to the problem, whose settings are loaded, and checks each against them.
 * `model` has the file's name, the cases' default group, and as its name the stem of theirs. */
bool case_json_load(Arena *arena, const char *path, const Case *model, Problem *problem,
                    Error *error);
