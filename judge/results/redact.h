/* What a student may see of the results. Whatever is handed to students is drawn from this view, so
 * that no report has to know what is secret. Pure.
 *
 * A hidden case keeps its verdict, its credit and its group. Its name becomes "hidden case 1", and
 * its id is empty. It has no `failure`, no message, and no time or memory, since a solver could
 * spell its input out in those. */
#pragma once

#include "results/results.h"

/* The view borrows from the run. */
Run run_redact(Arena *arena, const Run *run);

/* The runs of that student, or for NULL those that are nobody's, as under `judge run`. Of the class
 * it keeps the student's name and own notes. An error keeps nothing that could quote a case. */
Results results_redact(Arena *arena, const Results *results, const char *student);
