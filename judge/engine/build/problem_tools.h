/* Builds the programs that a problem brings with it. They are built and contained like solvers, but
 * get wider limits. */
#pragma once

#include "engine/build/solver.h"

typedef enum ProblemTool {
    TOOL_CHECKER,
    TOOL_INTERACTOR,
    TOOL_TESTS,
    TOOL_GENERATOR,
    TOOL_VALIDATOR,
    PROBLEM_TOOL_COUNT,
} ProblemTool;

/* `limits` are the solvers'. If the problem has no such tool, this leaves `tool` as it is and
 * succeeds. After a failure, the tool's verdict is JE, and its message names it. */
bool problem_tool_build(Arena *arena, Solver *tool, BuildEnv *env, const Problem *problem,
                        ProblemTool kind, const CaseLimits *limits);
