/* Finds the files that a run depends on, and stamps them. A stamp is a digest of the files' paths
 * and metadata, so it changes when one of them is saved, replaced, added or removed. */
#pragma once

#include "suite/suite.h"

/* To start one, set its first three members. */
typedef struct FileStamper {
    Arena *arena;
    const Suite *suite;
    const Overrides *overrides;
    Strings folders; /* the folders to watch for the stamps so far; may have repeats */
} FileStamper;

/* Adds the folders in which a new problem, solver or file of cases could appear. */
void stamper_add_suite(FileStamper *stamper);

/* The stamp of a source file and the local headers and modules that it uses. */
const char *stamper_stamp_source(FileStamper *stamper, const SourceFile *file);

typedef struct ProblemStamps {
    const char *judging;   /* its settings, cases, checker and interactor */
    const char *reference; /* which matters only to cases with no answer */
} ProblemStamps;

ProblemStamps stamper_stamp_problem(FileStamper *stamper, const Target *target);
