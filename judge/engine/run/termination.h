/* Gives the verdict that follows from how a process ended, before its answer is looked at, and puts
 * a limit, a crash or an exception into plain words. */
#pragma once

#include "engine/run/finding.h"
#include "engine/run/runner.h"

enum {
    LOG_READ_BYTES = 64 * 1024 /* enough for a sanitizer's whole report */
};

/* Returns AC if the process ended well and its driver gave every answer. Otherwise `log` gets what
 * termination_read_log returns, less any crash report that the finding has taken over. */
Finding termination_explain(Arena *arena, const Runner *runner, const Execution *execution,
                            Text *log);

/* The same for a solver, which must exit with the code that its case asks for. A crash never counts
 * as that, whatever code the runtime then exits with. */
Finding termination_of_case(Arena *arena, const Runner *runner, const Execution *execution,
                            const Case *test, Text *log);

/* Runs one of the problem's tools or a self-test, and does termination_explain. If the process
 * cannot be run at all, the finding is a JE that stops the run. */
Finding termination_of_run(Arena *arena, Runner *runner, const Invocation *invocation,
                           Execution *execution, Text *log);

/* Explains an RE or a WA by what the solver asked of the system: a call that containment refused,
 * or a file that it looked for. If the machine's disk was full, the verdict becomes JE. `log` is
 * what the solver printed, apart from its answer. */
void termination_add_notes(Arena *arena, const Runner *runner, const Execution *execution, Text log,
                           Finding *finding);

/* Returns what the last run printed, apart from a program's standard output. */
Text termination_read_log(Arena *arena, const Runner *runner);

/* Returns a finding whose message is the text's first line, and whose detail is the rest. */
Finding termination_split_explanation(Arena *arena, const Solver *solver, Verdict verdict,
                                      Text text);
