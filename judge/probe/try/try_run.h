/* Runs one solver on one input that the user typed, and may keep that input as a case.
 *
 * The answer is checked by the first of these that there is: the answer that the user gave, the
 * input of a copy or a round trip, the solver that the user named, a stored case with the same
 * input, the reference, and a checker or an interactor that needs no answer. With none, it is only
 * shown. */
#pragma once

#include "engine/session.h"
#include "results/try_results.h"

typedef struct TryOptions {
    const Suite *suite;
    const Target *target; /* its first solver is tried */
    EngineOptions engine;
    Strings arguments;
    const char *expected;      /* as typed, or NULL */
    const SourceFile *against; /* or NULL */
    bool saves;

    /* Reads standard input. That is a terminal if `is_typed_live`. */
    bool (*read_input)(void *context, Arena *arena, Text *input, Error *error);
    bool is_typed_live;
    void (*on_warning)(void *context, const char *message);
    void *context;
} TryOptions;

/* The result is in `arena`. Its verdict is SK if nothing was tried, and its `error` then says why.
 * It also has an error if the case could not be saved. */
ExitCode try_run(Arena *arena, const TryOptions *options, TryResult *result);
