/* One input, put to the solver and to the solver that it is compared with. */
#pragma once

#include "probe/stress/stress_run.h"

/* What one thread needs for that. */
typedef struct Ring {
    const Stress *stress;
    bool judges_alone; /* the problem's tools can judge an answer without an expected one */
    Runners solver;    /* its tools also make and validate the inputs */
    Runners other;
    Runners arbiter;
} Ring;

/* Nothing is started until it is used. */
Ring ring_open(const Stress *stress, bool judges_alone);
void ring_close(Ring *ring);

/* Whether the problem's tools can judge an answer without an expected one. It finds out by trying
 * the checker on the problem's cases, with their answers withheld. */
bool stand_can_judge_alone(Runners *stand);

typedef enum DuelEnd {
    DUEL_PASSED,
    DUEL_FIXED,    /* the answers differ, and the arbiter sides with the solver */
    DUEL_LEFT_OUT, /* the solver was not run */
    DUEL_FAILED,
    DUEL_BROKEN, /* no input can be tried: see `verdict` and `message` */
} DuelEnd;

/* How the other solver did. */
typedef enum Answering {
    ANSWERING_DONE,
    ANSWERING_NOT_ASKED,
    ANSWERING_OVER_A_LIMIT,
    ANSWERING_FAILED,
} Answering;

typedef struct Duel {
    Input input;
    DuelEnd end;
    Answering answering;
    const char *others_failure; /* with the input, for the last two kinds of answering */
    bool is_answer_shared;      /* the last answer came from a process that had run other inputs */
    Verdict verdict;
    const char *message;  /* where it is broken */
    const char *thrown;   /* the kind of exception that the solver failed by, or "" */
    Counterexample found; /* where it failed */

    size_t work;    /* about the milliseconds that it takes, but counted and not measured */
    int64_t cpu_us; /* what it did take */
} Duel;

/* An input that is not legal is left out, and one longer than `most_bytes` is not put to the other
 * solver. All of the result is in `arena`, or in the input's. */
Duel duel_run(Arena *arena, Ring *ring, Input input, size_t most_bytes);

/* Whether both failed with the same verdict and kind of exception. */
bool duels_fail_alike(const Duel *a, const Duel *b);
