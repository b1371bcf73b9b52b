/* Decides how a solver is called, from what its source declares and what the problem asks. Pure. */
#pragma once

#include "engine/plan/call_forms.h"
#include "engine/plan/fit.h"

/* What the two halves of the planner work from. */
typedef struct Planner {
    Arena *arena;
    const Problem *problem;
    const Language *language;
    const Outline *outline;
    Plan *plan;
    Error *error;
    bool is_strict; /* a function must have the signature's name */
} Planner;

/* Where nothing fits, the error's cause has several lines: why, and what the candidates are. */
bool plan_choose(const Planner *planner);

/* The function that was chosen; or where none was, those that the solver most likely means to be
 * called. For a design class, its public members. */
Forms plan_meant_functions(const Planner *planner, bool is_planned);

/* For people: "function isWinner (line 3)", "class LRUCache", "program". */
const char *plan_describe(Arena *arena, const Plan *plan);

/* Whether a problem with no signature calls a class that this solver has. */
bool design_is_implied(const Planner *planner);
bool design_choose(const Planner *planner);

/* Adds to the plan the other ways in which the demand's inputs call its entry `index`: with more or
 * fewer arguments, or as an overload. */
void plan_add_forms(const Planner *planner, size_t index, const Requirement *demand);

/* Sets the error that shows what was wanted beside what the functions declare. Returns false. */
bool plan_fail_misfit(const Planner *planner, const char *headline, const Requirement *demand,
                      const Entries *candidates);
