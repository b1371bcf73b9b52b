/* A problem's own judges: a checker function, a checker program, an interactor. They are built and
 * contained like solvers, as are a generator and a validator, and their own failure is JE. */
#pragma once

#include "engine/run/answer.h"
#include "engine/run/runner.h"

typedef enum Role {
    TOOL_CHECKER,
    TOOL_INTERACTOR,
    TOOL_GENERATOR, /* this and the next are built only by a session */
    TOOL_VALIDATOR,
    ROLE_COUNT,
} Role;

const SourceFile *role_file(const Problem *problem, Role role);

/* Builds the problem's tool. On failure the solver's message names the tool. */
bool role_build(Arena *arena, Solver *tool, BuildEnv *workshop, const Problem *problem, Role role,
                const CaseLimits *solvers);

/* The checker's verdict on the solver's answer. */
Finding checker_judge(Arena *arena, Runner *checker, const Problem *problem,
                      const Question *question, const Answers *answers);

/* Lays the files of a checker or interactor program, and says how to start it. An interactor, whose
 * cases are text, is given no `answers`. */
bool role_lay_files(Arena *arena, Runner *tool, const Problem *problem, const Question *question,
                    const Answers *answers, Invocation *invocation, Error *error);

/* Reads such a program's verdict from how it ended and the files it left. */
Finding role_read_verdict(Arena *arena, const Runner *tool, const Problem *problem,
                          const Case *test, Role role, const Execution *execution);

/* The JE for a tool that did not end well, with the end of its `log`. */
Finding role_failure(Arena *arena, const Runner *tool, Role role, Finding ending, Text log);

/* What a testlib interactor wrote for the checker. */
Text role_read_output(Arena *arena, const Runner *tool);
