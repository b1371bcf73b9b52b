/* Some sites have a program write its answer to the file that $OUTPUT_PATH names. What it prints is
 * then only a log. */
#pragma once

#include "process/run_outcome.h"

/* If the run left OUTPUT_PATH_FILE with something in it, moves the standard output to the log, and
 * puts the file in its place. False if together they are over the output limit. */
bool answer_file_take(int scratch, const RunLimits *limits);
