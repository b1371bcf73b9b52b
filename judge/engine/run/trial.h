/* One case, from its input to its verdict. */
#pragma once

#include "engine/verdict/checker.h"

/* What one worker needs to judge one solver's cases. A tool's runner has no solver where the
 * problem has no such tool. */
typedef struct Runners {
    const Problem *problem;
    Runner solver;
    Runner tools[ROLE_COUNT];
    struct ReferenceAnswers
        *oracle;      /* for the problem's cases that have no answer; NULL if none needs it */
    Runner reference; /* the oracle's solver */
} Runners;

void runners_close(Runners *stand);

/* All that is known of one case as it is judged. */
typedef struct Trial {
    Question question;
    Answers answers;
    Execution execution;
    Text log;
    Finding finding;
    bool is_only_asked;
} Trial;

/* After an interrupt the finding is JE, and means nothing. */
Trial task_judge_case(Arena *arena, Runners *stand, const Case *test);

/* Asks for the answer alone, and neither compares nor checks it: AC means that `answers.actual` has
 * one. An interactive solver has none to give, so the interactor judges it. */
Trial task_answer_case(Arena *arena, Runners *stand, const Case *test);

/* The lasting record of a trial, in `keep`: a failure's texts are cut to size. */
CaseResult trial_record(Arena *keep, const Runners *stand, const Trial *trial);

/* Where the case is written: "testcases/p.json:14". */
const char *trial_record_place(Arena *keep, const Case *test);

/* The record of a case that was not run. */
CaseResult trial_record_skipped(Arena *keep, const Case *test, const char *reason);

/* Runs the solver against the interactor, and fills in the trial. */
void trial_interact(Arena *arena, Runners *stand, Trial *trial);
