/* Filters results down to what one student may see. Everything that is handed to students is drawn
 * from this view, so no report has to know what is secret.
 *
 * The view starts empty, and each record gets only the fields that student_view.c lists. A field
 * that is added to the results therefore stays with the teacher until it is listed there. */
#pragma once

#include "results/results.h"

/* Returns the view of that student's runs. NULL selects the runs that have no student, as under
 * `judge run`. The view points into the results. */
Results student_view(Arena *arena, const Results *results, const char *student);
