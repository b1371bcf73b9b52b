/* Runs a problem's checker, and reads the verdict of a checker or an interactor.
 *
 * A checker is either a function check(input, output, expected) or a program. A program follows the
 * testlib or the Kattis convention for its arguments, its exit code and its score, and an
 * interactor follows the same ones. A tool's own failure is JE, and never a wrong answer. */
#pragma once

#include "engine/run/answer.h"
#include "engine/run/runner.h"

Finding checker_judge(Arena *arena, Runner *checker, const BoundCase *bound,
                      const CaseAnswers *answers);

/* Writes the files that such a program reads, and fills in how to start it. For an interactor,
 * `answers` is NULL. */
bool checker_prepare_program(Arena *arena, Runner *tool, const BoundCase *bound,
                             const CaseAnswers *answers, Invocation *invocation, Error *error);

/* Reads the program's verdict from how it ended and from the files that it left. */
Finding checker_read_verdict(Arena *arena, const Runner *tool, const BoundCase *bound,
                             const Execution *execution);

/* Returns what a testlib interactor wrote for the checker. */
Text checker_read_output(Arena *arena, const Runner *tool);

/* Returns the JE for any of the problem's tools that did not end well, with the end of its log. */
Finding checker_tool_failure(Arena *arena, const Runner *tool, Finding termination, Text log);
