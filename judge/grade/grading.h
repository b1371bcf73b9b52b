/* Grades a class: from its submissions to its results, running only what its result cache does
 * not have. */
#pragma once

#include "engine/engine.h"
#include "grade/adjustments.h"
#include "grade/output/output_dir.h"
#include "grade/result_cache.h"
#include "grade/submissions/intake.h"
#include "results/shard.h"

typedef struct Grading {
    Arena *arena;
    const Suite *suite;
    Targets targets;         /* the problems; their own solvers play no part */
    Strings batches;         /* the submissions, and then each --add */
    Strings layouts;         /* each --layout */
    const char *roster;      /* or NULL */
    const char *column;      /* the value of --column, or NULL */
    const Shard *shard;      /* or NULL */
    Adjustments adjustments; /* checked against the class here; the caller applies them */
    const OutputDir *output_dir;
    bool will_publish; /* it replaces the output folder's grade, as a Slurm task does not */
    EngineOptions options;
    Observer observer; /* it hears of a run twice if a part of it is run again alone */

    /* These are filled in as it goes. */
    ResultCache cache;
    Roster class_roster; /* zeroed where there is none */
    bool is_rerunning;   /* it is running the cases that were near the limit, one at a time */
    size_t cases_reused;
    bool has_judge_fault; /* a sample got JE */
    bool leaves_work_out; /* the grade in the output folder has work that this one lacks */
    ExitCode code;        /* the exit code for the error, if there is one */
} Grading;

/* After Ctrl-C it returns true, with results that have no runs. What was judged by then is in the
 * result cache. */
bool grading_run(Grading *grading, Results *results, Error *error);

/* Opens the result cache, and sets the engine's options for other people's code. */
void grading_start_cache(Grading *grading);

/* Fails if the result cache could not save a run, which has stopped the engine. */
bool grading_has_saved_all(Grading *grading, Error *error);

/* Reads the submissions and the roster, and runs nothing. */
bool grading_count_students(Grading *grading, size_t *count, Error *error);

/* Scores play no part in the exit code of a grade. */
ExitCode grading_exit_code(const Results *results);
