/* The state that the steps of one `judge try` share. try_run.c takes the steps in order. A step
 * that returns false has set `error`. */
#pragma once

#include "probe/declared_calls.h"
#include "probe/input_source.h"
#include "probe/try/try_run.h"

typedef struct Attempt {
    Arena *arena;
    const TryOptions *options;
    const SourceFile *file;
    TryResult *result;
    Error *error;
    ExitCode error_code;

    Session session;
    const Problem *problem;
    bool has_kind; /* the problem shows whether its inputs are text */
    DeclaredCalls declared;
    Case test;
    Task *task;
    InputSource source;
    const Case *stored;    /* the problem's case with the same input, or NULL */
    const char *objection; /* why the input is not known to be legal, or NULL */
    const char *remark;    /* whose answer is expected, if it is not the problem's own */
    bool is_reference;
    bool is_judged_alone;
} Attempt;

/* attempt_input.c: reads the arguments or standard input into `test`. */
bool attempt_read_case(Attempt *attempt);

/* Returns the signature that the arguments are for, or NULL for a class or an unknown function. */
const Signature *attempt_signature(const Attempt *attempt);

/* Sets the error for arguments that were given to a program. */
bool attempt_refuse_arguments(const Attempt *attempt);

/* Returns the input in the form that the first case has. The validator and the other cases know the
 * arguments by that form. */
Text attempt_input_as_stored(const Attempt *attempt);

/* attempt_save.c: keeps the input as a case of the problem. */
bool attempt_save(Attempt *attempt);
