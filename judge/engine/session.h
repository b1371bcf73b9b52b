/* One problem, held open for a command that makes its own cases. The command decides what runs,
 * and on which threads:
 *
 *     Session session;
 *     if (session_open(&session, suite, target, options, &failure)) {
 *         Task *task = session_add(&session, file, false);
 *         Stand stand = task_runners(task);                  one per task and thread
 *         Case test = case_make(session.problem, input, NULL);
 *         Trial trial = task_answer_case(arena, &stand, &test);   or task_judge_case, to judge the
 * answer runners_close(&stand);
 *     }
 *     session_close(&session);
 *
 * One thread opens it, adds to it and closes it. It must not be moved. */
#pragma once

#include "engine/task.h"

typedef struct Session {
    Arena arena;
    EngineOptions options;
    TaskContext setting;
    LoadedProblem loaded; /* its `chosen` are the cases from files, of which there may be none */
    LIST_OF(Task *) tasks;

    /* With neither cases nor a signature, it gets one case from its generator, which shows what
     * its inputs are like. */
    const Problem *problem;
} Session;

/* Why a command cannot go on. */
typedef struct CommandFailure {
    ExitCode code;
    const char *message; /* printable; "place: error: cause" where a file is to blame */
} CommandFailure;

/* Loads the problem and builds its tools. The target's solvers play no part. Whether or not it
 * succeeds, the session is to be closed, and the setback lasts until then. */
bool session_open(Session *session, const Suite *suite, const Target *target,
                  const EngineOptions *options, CommandFailure *setback);
void session_close(Session *session);

/* Plans and builds any source file as a solver; see Task for `is_trusted`. If task_failure is not
 * NULL it cannot be run, and `run.verdict` is CE or JE, or else SK for cases that do not fit it. */
Task *session_add(Session *session, const SourceFile *file, bool is_trusted);

/* A stand with the problem's tools and no solver. A task's stand has them too. */
Runners session_runners(Session *session);

/* Once something has run: what to tell the user of containment that was off, or NULL. */
const char *session_warning(Session *session);

/* Runs the generator. With AC, `input` is what it printed: checked JSON, or a program's text.
 * Otherwise the finding is JE, or TLE, MLE or OLE where the size may have been too much for it. */
Finding generator_run(Arena *arena, Runners *stand, uint64_t seed, size_t size, Text *input);

/* Runs the validator: AC for a legal input, WA with its words for an illegal one, or JE. */
Finding validator_run(Arena *arena, Runners *stand, Text input);
