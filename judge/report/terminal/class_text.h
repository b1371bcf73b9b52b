/* Prints a graded class for a terminal: a table of students by problems, and then the lists that
 * the teacher should read. The quiet form has no table. The verbose form starts with each run, as
 * `judge run` shows it. */
#pragma once

#include "report/terminal/text_report.h"

void class_text_write(TextReport report, Buffer *buffer, const Results *results);
