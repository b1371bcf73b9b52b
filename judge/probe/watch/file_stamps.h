/* Finds the files that a run depends on, and stamps them. A stamp changes when one of its files is
 * saved, replaced, added or removed. No case is read for it. */
#pragma once

#include "suite/suite.h"

/* Start one with its first three fields. */
typedef struct Survey {
    Arena *arena;
    const Suite *suite;
    const Overrides *overrides;
    Strings folders; /* where a change to any stamp so far would show; with repeats */
} Survey;

/* Adds the folders in which a new problem, solver or file of cases could appear. */
void survey_suite(Survey *survey);

/* The stamp of a source file and the local headers and modules that it uses. */
const char *survey_source(Survey *survey, const SourceFile *file);

typedef struct ProblemStamps {
    const char *judging;   /* its settings, cases, checker and interactor */
    const char *reference; /* which matters only to cases with no answer */
} ProblemStamps;

ProblemStamps survey_problem(Survey *survey, const Target *target);
