/* Takes from a ledger what need not run again, and gives it what has run.
 *
 * A run is found by a digest of all that can change its verdicts but the cases, and a case within
 * it by a digest of its own. Names, groups and points are in neither: they are the problem's as it
 * is now. Neither a JE nor an UNSURE is kept, so they are tried again. */
#pragma once

#include "engine/task.h"

/* For a problem that is loaded, and whose tools are built. */
void reuse_prepare(Arena *keep, const EngineOptions *options, LoadedProblem *loaded);

/* For a task whose solver is open. `choice` says how it is to be called, or why it cannot be. It
 * fills in the cases that are known, and returns whether that leaves nothing to build or run. */
bool reuse_recall(Arena *keep, Task *task, const char *choice);

/* A copy of an outcome, under the name and place that the case has now. It shares what it can with
 * other students' records of the case, which keeps a large class in little memory. */
CaseResult reuse_adopt(Arena *keep, const Task *task, size_t index, const CaseResult *saved);

/* For a task whose cases all have a record. False if the ledger could not take it. */
bool reuse_keep(const Task *task);
