/* The results of `judge check`, and their JSON form. Each problem gets a list of remarks, and the
 * kind of a remark decides whether it is a fault, a doubt or a warning. Messages are printable. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

typedef enum RemarkKind {
    REMARK_ILLEGAL_CASE,
    REMARK_SOLVER_FAILED,
    REMARK_WRONG_ACCEPTED,
    REMARK_WRONG_NOT_BUILT,
    REMARK_JUDGE_ERROR,
    REMARK_UNSURE,
    REMARK_DUPLICATE_CASE,
    REMARK_MISSED_BOUND,
    REMARK_UNREAD_CONSTRAINT,
    REMARK_TIGHT_TIME_LIMIT,
    REMARK_ILLEGAL_GENERATOR,
    REMARK_ONLY_EXAMPLES,
    REMARK_NOT_CHECKED,
} RemarkKind;

/* Returns EXIT_ALL_WELL for a warning. */
ExitCode remark_exit_code(RemarkKind kind);

/* Whether it is neither a warning nor a doubt. */
bool remark_is_fault(RemarkKind kind);

typedef struct Remark {
    RemarkKind kind;
    const char *place; /* a file, perhaps with a line and a column; or NULL */
    const char *message;
    const char *detail; /* lines to show as they are, or NULL */
} Remark;

typedef LIST_OF(Run) Runs;

typedef struct CheckedProblem {
    const char *problem;
    size_t case_count;
    bool has_rules;           /* the cases were checked against constraints or a validator */
    bool has_unchecked_cases; /* a tool was missing or broken */
    Runs solvers;             /* those that must pass, including the reference */
    Runs wrong;
    LIST_OF(Remark) remarks;
} CheckedProblem;

/* Adds the remarks that its runs call for. `reference` is that solver's name, or NULL. */
void checked_problem_review_runs(Arena *arena, CheckedProblem *checked, const char *reference);

/* The first case that the solver failed through its own fault, or NULL. */
const CaseResult *run_rejection(const Run *run);

ExitCode checked_problem_exit_code(const CheckedProblem *checked);

typedef struct CheckResults {
    LIST_OF(CheckedProblem) problems; /* of the problems that loaded */
    LIST_OF(LoadError) errors;
    bool was_interrupted;
} CheckResults;

/* The worst exit code of any problem or error. */
ExitCode check_results_exit_code(const CheckResults *results);

void check_results_write_json(Buffer *buffer, const CheckResults *results);
