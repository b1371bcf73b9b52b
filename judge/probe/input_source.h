/* The source of the inputs that stress, bench and regress try: the problem's generator if it has
 * one, and otherwise its constraints. An input is called legal only after it has passed the
 * constraints and the validator. An open source is only read, so threads may share it. Each thread
 * passes its own Runners, on which the generator and the validator run. */
#pragma once

#include "engine/session.h"
#include "inputs/generate/generate.h"
#include "probe/corpus.h"

typedef struct InputSource {
    const Problem *problem;
    Signatures signatures; /* the problem's own, or inferred; empty if neither is possible */
    bool is_design;
    const Constraints *constraints; /* NULL if there are neither signatures nor a format */
    Texts examples;                 /* the small inputs among the cases */
    bool has_generator;             /* then a size is the generator's SIZE argument */
    SizeRange sizes;
    const char *obstacle; /* why inputs can be checked but not generated, or NULL */

    /* Printable sentences, each with its remedy. The last two lists are subsets of the first. */
    Strings notes;          /* to show wherever inputs are generated */
    Strings checking_notes; /* those that also matter when cases are only checked */
    Strings doubts; /* those by which an input may be illegal; none if there is a validator */
} InputSource;

/* If the problem has no signature, one is inferred from `solver`, which may be NULL. Fails if the
 * constraints contradict each other. The source lasts as long as the session, and must not be
 * moved. */
bool input_source_open(InputSource *source, Session *session, const Task *solver,
                       CommandFailure *failure);

/* If a constraint bounds the answer, an input is legal only once a solver has shown that. Returns a
 * doubt unless `answerer`, which may be NULL, can show it. */
const char *input_source_answer_doubt(Arena *arena, const InputSource *source,
                                      const Task *answerer);

/* Whether the answer is null where a value is due. Code often gives that, or crashes, when an input
 * breaks a promise that it relies on. */
bool input_source_is_no_answer(const InputSource *source, Text answer);

/* The source's doubts, or else one if no constraint shows that very large inputs are legal. */
Strings input_source_timing_doubts(Arena *arena, const InputSource *source);

typedef enum InputStatus {
    INPUT_LEGAL,
    INPUT_ILLEGAL,   /* or none could be generated; another seed may work */
    INPUT_TOO_LARGE, /* the generator exceeded a limit; a smaller size may work */
    INPUT_BROKEN,    /* the generator or the validator failed: a JE */
    INPUT_STATUS_COUNT,
} InputStatus;

typedef struct Input {
    InputStatus status;
    Text text; /* checked JSON, or a program's text */
    size_t size;
    bool is_retried;     /* an earlier attempt at this input was illegal */
    const char *message; /* printable; says what is wrong unless the input is legal */
    Text fault;          /* the part of `text` that breaks a constraint, or empty */
} Input;

enum {
    OPENING_INPUTS = 24
};

/* Generates input number `index`, from 0, of a series. The same arguments give the same input. A
 * long series starts with a short one of OPENING_INPUTS, so that a fault which only needs a large
 * input shows early. */
Input input_of_series(Arena *arena, const InputSource *source, Runners *runners, InputSeries series,
                      size_t index, CorpusView corpus);

/* Generates an input of about that size and kind. A generator ignores the kind. */
Input input_of_kind(Arena *arena, const InputSource *source, Runners *runners, InputKind kind,
                    uint64_t seed, size_t size);

/* Generates one of the LARGEST_KIND_COUNT kinds of largest input. The recipe has a seed and a limit
 * on the size, and this fills in the rest. */
Input input_of_largest(Arena *arena, const InputSource *source, Runners *runners,
                       InputRecipe *recipe, size_t kind);

/* Checks a case's input, or any other, against the constraints and then the validator. */
Input input_check(Arena *arena, const InputSource *source, Runners *runners, Text text);

/* Normalizes an input to compact JSON, with its arguments by name if they have names. A program's
 * text is returned unchanged. */
Text input_by_name(Arena *arena, const InputSource *source, Text text);

/* Like input_check, for an input from inputs/, which is known to obey the constraints. It is
 * rewritten by position if the problem's cases are, since that is the form that the validator
 * reads. */
Input input_adopt(Arena *arena, const InputSource *source, Runners *runners, Text made);
