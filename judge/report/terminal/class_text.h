/* A graded class for a terminal: a table of students by problems, then what needs the teacher's
 * eye. Quiet, it has no table; verbose, each run comes before it as `judge run` shows one. */
#pragma once

#include "report/terminal/text.h"

void class_text_write(Buffer *buffer, const Results *results, const Terminal *terminal,
                      Verbosity verbosity);
