/* What `judge check` finds. Messages are printable. */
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
    REMARK_NOT_CHECKED,
} RemarkKind;

enum {
    REMARK_KIND_COUNT = REMARK_NOT_CHECKED + 1
};

/* A warning's is EXIT_ALL_WELL. */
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

typedef struct Checkup {
    const char *problem;
    size_t case_count;
    bool has_rules;           /* constraints or a validator, which the cases were held to */
    bool has_unchecked_cases; /* a tool was missing or broken */
    Runs solvers;             /* the reference among them */
    Runs wrong;
    LIST_OF(Remark) remarks;
} Checkup;

/* Adds the remarks that its runs call for. `reference` is that solver's name, or NULL. */
void checkup_review_runs(Arena *arena, Checkup *checkup, const char *reference);

/* The first case that the solver failed through its own fault, or NULL. */
const CaseResult *run_rejection(const Run *run);

ExitCode checkup_exit_code(const Checkup *checkup);

typedef struct Soundness {
    LIST_OF(Checkup) checkups; /* of the problems that loaded */
    LIST_OF(LoadError) errors;
    bool was_interrupted;
} Soundness;

/* The worst that applies. */
ExitCode soundness_exit_code(const Soundness *soundness);

/* As docs/reference/json.md describes it. */
void soundness_write_json(Buffer *buffer, const Soundness *soundness);
