/* Joins the claims of one student in one batch into an owner. Two students of one name stay apart
 * if they have different ids or sections. */
#pragma once

#include "grade/layout/batch.h"

/* The owners of a batch, which has this index among them, sorted by name. */
Owners people_of(const Batch *batch, int index);

/* Adds the tag to the name of each owner who has a namesake. */
void people_tell_apart(Arena *arena, Owners *owners);
