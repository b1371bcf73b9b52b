/* The planner decides how a solver is called: as a program, through one of its functions, or as a
 * design class. It compares what the source declares with what the problem asks for, and reads no
 * file and starts no process.
 *
 *     Planner planner = {arena, problem, language, &outline};
 *     if (!plan_choose(&planner)) report(planner.failure.message);
 */
#pragma once

#include "engine/plan/fit.h"

typedef struct Planner {
    Arena *arena;
    const Problem *problem;
    const Language *language;
    const Outline *outline;
    bool is_strict; /* a function must have the name that the signature gives */

    /* plan_choose fills these in. After a failure, the plan shows only how far planning got. */
    Plan plan;
    PlanFailure failure;
} Planner;

bool plan_choose(Planner *planner);

/* The plan of a solver that is run as a program. */
extern const Plan plan_as_program;

/* Returns the function that was chosen. If none was, it returns those that the author most likely
 * meant to be called. For a design class, it returns the public members. */
FunctionList plan_intended_functions(const Planner *planner);

/* Returns "function isWinner (line 3)", "class LRUCache" or "program". */
const char *plan_describe(Arena *arena, const Plan *plan);
