/* A session holds one problem open for a command that makes its own cases, such as `stress`. The
 * command decides what runs, and on which threads:
 *
 *     Session session;
 *     if (session_open(&session, suite, target, options, &failure)) {
 *         Task *task = session_add(&session, file, false);
 *         Runners runners = task_runners(task);                    one per task and thread
 *         Case test = case_make(session.problem, input, NULL);
 *         Trial trial = task_answer_case(arena, &runners, &test);  or task_judge_case
 *         runners_close(&runners);
 *     }
 *     session_close(&session);
 *
 * One thread opens it, adds to it and closes it. It must not be moved. */
#pragma once

#include "engine/task.h"

typedef struct Session {
    Arena arena;
    EngineOptions options;
    TaskContext context;
    LoadedProblem loaded; /* its `chosen` are the cases from files, of which there may be none */
    LIST_OF(Task *) tasks;

    /* A problem with neither cases nor a signature gets one case from its generator, to show what
     * its inputs are like. */
    const Problem *problem;
} Session;

/* Why a command cannot go on. */
typedef struct CommandFailure {
    ExitCode code;
    const char *message; /* printable; "place: error: cause" where a file is to blame */
} CommandFailure;

/* Loads the problem and builds its tools, and ignores the target's solvers. The session must be
 * closed even if this fails, and the failure's message lasts until then. */
bool session_open(Session *session, const Suite *suite, const Target *target,
                  const EngineOptions *options, CommandFailure *failure);
void session_close(Session *session);

/* Adds a made-up case to the problem, so that the solvers which are added later are planned for it
 * too. That moves the stored cases, so none of them may be chosen. */
void session_add_case(Session *session, Case test);

/* Plans and builds any source file as a solver. solver_setup.h explains `is_trusted`. If that
 * fails, task_failure says why, and `run.verdict` is the verdict. */
Task *session_add(Session *session, const SourceFile *file, bool is_trusted);

/* The same, but the caller does task_build, and may do that on another thread. */
Task *session_add_unbuilt(Session *session, const SourceFile *file, bool is_trusted);

/* Returns runners for the problem's tools alone. A task's runners have the tools too. */
Runners session_runners(Session *session);

/* Once something has run, this returns a warning about containment that was off, or NULL. */
const char *session_warning(Session *session);

/* Runs the generator. With AC, `input` is what it printed: checked JSON, or a program's text.
 * Otherwise the finding is JE, or TLE, MLE or OLE where the size may have been too much for it. */
Finding generator_run(Arena *arena, Runners *runners, uint64_t seed, size_t size, Text *input);

/* Runs the validator. It returns AC for a legal input, WA with the validator's words for an illegal
 * one, and JE if the validator itself failed, or raised Python's NotImplementedError. */
Finding validator_run(Arena *arena, Runners *runners, Text input);
