/* Turns a trial into its lasting record, in `keep`. Each text of a failure is made printable, and
 * is cut around the place that matters. */
#pragma once

#include "engine/run/trial.h"

CaseResult trial_record(Arena *keep, const Trial *trial);

/* Returns the input, the answers and the log as a failed case has them, whatever the verdict. */
Failure *trial_record_evidence(Arena *keep, const Trial *trial);

/* Returns what a solver printed. A long log keeps its start and its end. */
const char *trial_record_log(Arena *keep, const Solver *solver, Text log);

/* Returns the record of a case that was not run: SK, with no message. */
CaseResult trial_record_skipped(Arena *keep, const Case *test);

/* Returns where the case is written, as in "testcases/p.json:14". */
const char *trial_record_place(Arena *keep, const Case *test);
