/* Grades a JSON Lines file of samples. It holds one chunk of lines at a time, and the results have
 * a tally for each task in place of runs. A shard has all the samples of some of the tasks. */
#pragma once

#include "grade/grading.h"

/* Whether the name ends in .jsonl, or in .jsonl.gz. */
bool samples_are_named(const char *path);

/* Works like grading_run on the grading's one batch. It writes the judged lines to `judged_path`.
 */
bool samples_grade(Grading *grading, const char *judged_path, Results *results, Error *error);
