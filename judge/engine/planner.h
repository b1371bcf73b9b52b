/* Decides how a solver is called, from what its source declares and what the problem asks. Pure. */
#pragma once

#include "engine/fit.h"

/* What the two halves of the planner work from. */
typedef struct Planner {
    Arena *arena;
    const Problem *problem;
    const Language *language;
    const Outline *outline;
    Plan *plan;
    Error *error;
} Planner;

/* Where nothing fits, the error's cause has several lines: why, and what the candidates are. */
bool plan_choose(const Planner *planner);

/* For people: "function isWinner (line 3)", "class LRUCache", "program". */
const char *plan_describe(Arena *arena, const Plan *plan);

/* Whether a problem with no signature calls a class that this solver has. */
bool design_is_implied(const Planner *planner);
bool design_choose(const Planner *planner);

/* Sets the error that shows what was wanted beside what the functions declare. Returns false. */
bool plan_fail_misfit(const Planner *planner, const char *headline, const Demand *demand,
                      const Entries *candidates);
