/* Plans the calls to a design class, such as an LRU cache, whose cases each construct one object
 * and call its methods. The plan gets the constructor, then each method that the problem calls. */
#pragma once

#include "engine/plan/planner.h"

/* Whether the problem is about a class: its signature says so, or it has no signature and its cases
 * construct a class that the solver has. */
bool design_class_is_wanted(const Planner *planner);

/* Fills in the plan, or the failure. A solver without the class may still be a program. */
void design_class_plan(Planner *planner);
