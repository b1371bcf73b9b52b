/* What a student may see of the results. Everything that is handed to students is drawn from this
 * view, so no report has to know what is secret.
 *
 * The view starts empty, and each record gets only the fields that student_view.c lists. A field
 * that is added to the results therefore stays with the teacher until it is listed there. */
#pragma once

#include "results/results.h"

/* The runs of that student, or for NULL those that are nobody's, as under `judge run`. The view
 * borrows from the results. */
Results student_view(Arena *arena, const Results *results, const char *student);
