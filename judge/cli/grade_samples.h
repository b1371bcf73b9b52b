/* The part of `judge grade` that takes a JSON Lines file of samples in place of a class. */
#pragma once

#include "cli/options.h"
#include "grade/grading.h"

/* The grading is filled in, with its output folder open. */
ExitCode grade_samples(Console *console, const Options *options, Grading *grading);
