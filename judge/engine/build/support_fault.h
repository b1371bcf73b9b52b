/* Tells whether a failed build is the fault of the problem's support files or of the solver. A
 * solver can make any failure look like the support's, so the support is blamed only if it also
 * fails without the solver. run/support_exception.h does the same for a failure at run time. */
#pragma once

#include "engine/build/solver.h"

/* Fails the solver with JE if the support is at fault, or with UNSURE if either may be. It returns
 * true, and leaves the solver as it is, if the failure is the solver's own. `output` is the failed
 * build's. */
bool support_fault_check(Arena *arena, Solver *solver, Text output);

/* Loads the reference with the solver's support. Returns false if there is none in its language. */
bool support_fault_load_reference(Arena *arena, const Solver *solver, SolverSources *sources);

/* Returns the support file that the output names first, or NULL. */
const NamedFile *support_fault_named_file(const Solver *solver, Text output);

/* Whether an error says that a name or a file does not exist. */
bool support_fault_is_absence(const Language *language, Text error);

/* If the error names a file that the support imports, and the support has only a file of nearly
 * that name, this returns a sentence that says so. Otherwise it returns NULL. */
const char *support_fault_misnamed_file(Arena *arena, const Solver *solver, Text error);
