/* Reads what a teacher downloaded, and gives each student's candidate solvers for each problem. */
#pragma once

#include "grade/roster/roster_file.h"
#include "grade/submissions/submission.h"
#include "results/results.h"
#include "suite/suite.h"

typedef struct Enrolment {
    Student student;
    Submissions submissions;      /* one for each problem, in their order */
    const char *doubt;            /* why the work may be another student's, or NULL */
    const char *doubt_if_missing; /* why a missing problem may have been handed in, or NULL */
} Enrolment;

typedef struct ClassWork {
    LIST_OF(Enrolment) enrolments; /* in the natural order of their names */
    Roster roster;                 /* zeroed where there is none */
    Strings layouts;               /* as Results.layouts */
    Strings notes;                 /* about files that are no student's */
} ClassWork;

typedef struct IntakeOptions {
    Strings batches;     /* the submissions, then each --add; they are only read */
    Strings layouts;     /* each --layout */
    const char *roster;  /* a CSV file, or NULL */
    const char *column;  /* the value of --column, or NULL */
    const char *scratch; /* an empty private folder for the copies; the caller removes it */
    Strings problems;    /* the ids to grade */
    const Suite *suite;  /* files for its other problems are not mistaken for these */
} IntakeOptions;

/* What is wrong with one student's files goes in their notes. On failure, `code` says whether the
 * fault is the teacher's or the machine's. */
bool intake_read(Arena *arena, const IntakeOptions *options, ClassWork *class, ExitCode *code,
                 Error *error);
