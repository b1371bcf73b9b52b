/* A trial is one solver on one case. The functions here run the solver and take its answer. They do
 * not judge that answer: an AC from them means only that the solver ended well and gave one.
 *
 * trial_for_answer shows the order of the steps. task_judge_case adds the verdict to them. */
#pragma once

#include "engine/run/answer.h"
#include "engine/run/runner.h"

typedef struct Trial {
    const Solver *solver;
    BoundCase bound;
    Invocation invocation;
    Execution execution;
    bool ended_well;    /* it did not crash, exceed a limit, or fail to return */
    bool has_answer;    /* `answers.actual` is an answer; a program that crashed may have one too */
    bool failed_shared; /* it failed in a shared process, and was run again in its own */
    bool shows_file;    /* `answers` are the contents of a file that differs */
    CaseAnswers answers;
    Text log;         /* what the solver printed besides its answer; read only if the case fails */
    Text encoded;     /* in a round trip: what the first function returned, once it has */
    Text earlier_log; /* and what it printed */
    Finding finding;
} Trial;

/* Reads the case and binds it to the solver's parameters. If that fails, it sets the finding, and
 * the trial is over. */
bool trial_start(Arena *arena, const Solver *solver, const Problem *problem, const Case *test,
                 Trial *trial);

/* Runs the solver, and takes its answer. */
void trial_execute(Arena *arena, Runner *runner, Trial *trial);

/* If the trial has failed, and the way that it was run may be why, this executes it once more in a
 * process of its own. Returns whether it did. */
bool trial_confirm_failure(Arena *arena, Runner *runner, Trial *trial);

/* Adds the log and the likely causes to a failure, and tells the runner how the case went. */
void trial_conclude(Arena *arena, Runner *runner, Trial *trial);

/* Returns what the solver printed in a trial that passed, and that is the runner's latest. */
Text trial_read_prints(Arena *arena, const Runner *runner, const Trial *trial);

/* Takes all of those steps. */
Trial trial_for_answer(Arena *arena, Runner *runner, const Problem *problem, const Case *test);
