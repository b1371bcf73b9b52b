/* Where a problem's made-up inputs come from: its generator if it has one, else its constraints.
 * Every input that it gives has passed the constraints and the validator. Once open it is only
 * read, so threads may share it, each with a stand of its own (session_runners or task_runners). */
#pragma once

#include "engine/session.h"
#include "inputs/generate/generate.h"

typedef struct InputSource {
    const Problem *problem;
    Signatures signatures; /* the problem's, or worked out; none where that cannot be done */
    bool is_design;
    const Constraints *constraints; /* NULL with no signatures */
    bool is_generated;              /* so a size is the generator's SIZE */
    SizeRange sizes;

    const char *obstacle; /* why it can check inputs but not make them, with the remedy; or NULL */

    /* Printable sentences that the user must see. */
    Strings notes;          /* wherever inputs are made */
    Strings checking_notes; /* those of them that also matter where cases are only checked */
    Strings doubts; /* those by which an input may be illegal; none where a validator passes it */
} InputSource;

/* `solver` lends its types to a problem with no signature, and may be NULL. It fails for
 * constraints that contradict each other. The source lasts as long as the session. */
bool input_source_open(InputSource *source, Session *session, const Task *solver,
                       CommandFailure *setback);

/* The doubts about its inputs at the sizes that timing goes to. */
Strings input_source_timing_doubts(Arena *arena, const InputSource *source);

typedef enum InputEnd {
    INPUT_LEGAL,
    INPUT_ILLEGAL,   /* or none could be made; another seed may do better */
    INPUT_TOO_LARGE, /* the generator went over a limit; a smaller size may do */
    INPUT_BROKEN,    /* the generator or the validator failed: a JE */
} InputEnd;

typedef struct Input {
    InputEnd end;
    Text text; /* checked JSON, or a program's text */
    size_t size;
    bool is_remade;      /* an earlier attempt at it was not legal */
    const char *message; /* unless it is legal; printable */
    Text fault;          /* the part of `text` that breaks a constraint, or empty */
} Input;

/* Input number `index`, from 0, of a hunt. The same arguments give the same input. A long hunt
 * opens with a short one, so that a fault that only takes size shows at once. */
Input input_of_series(Arena *arena, const InputSource *source, Runners *stand, InputSeries hunt,
                      size_t index);

/* An input of about that size, for timing. */
Input input_of_size(Arena *arena, const InputSource *source, Runners *stand, uint64_t seed,
                    size_t size);

/* The same, of one kind. A generator makes its own kind, whichever is asked for. */
Input input_of_kind(Arena *arena, const InputSource *source, Runners *stand, InputKind kind,
                    uint64_t seed, size_t size);

/* Holds a case's input, or any other, to the constraints and then to the validator. */
Input input_check(Arena *arena, const InputSource *source, Runners *stand, Text text);

/* The input in one spelling, however it was written: compact, and with its arguments by name where
 * they have names. A program's text stays as it is. */
Text input_by_name(Arena *arena, const InputSource *source, Text text);

/* As input_check, for one that judge/inputs made. It is respelled as the problem's cases are
 * written, by name or by position, since that is what the validator reads. */
Input input_adopt(Arena *arena, const InputSource *source, Runners *stand, Text made);
