/* The few lines of Rust that join a solver to the driver. They are included at the end of the
 * solver's file, so they are in its scope and can call what is private. */
#pragma once

#include "language/language.h"

#define RUST_SUPPLIED "supplied_by_judge"

/* Returns the definition of the shape's node, as the sites supply it. */
const char *rust_supplied_node(Arena *arena, const Shape *shape);

/* Returns the glue. It imports the supplied names and, for a function or a design class, makes the
 * calls. */
Text rust_glue(Arena *arena, const Job *job);
