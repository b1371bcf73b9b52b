/* Plans a solver together with the meaning of the sites' node classes, and finds out whether the
 * way that it would be run can do what the problem's nodes need. */
#pragma once

#include "engine/plan/planner.h"

/* Does what plan_choose does, once it has settled the outline, which is the planner's. The
 * problem's signature says what `Node` is. With none, the file's own declarations may. */
bool node_needs_plan(Planner *planner, Outline *outline);
