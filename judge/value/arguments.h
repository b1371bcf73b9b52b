/* Matches a case's `input` to a signature's parameters. */
#pragma once

#include "value/signature.h"

/* Gives one checked value per parameter, in the parameters' order.
 *
 * An object's keys go to the parameters of the same names. Where they do not all match and the
 * names are a solver's own (`lenient`), they go in the order written. An array is the list of
 * arguments, unless it fits only as the one argument. Any other value can only be the one argument.
 *
 * On failure the error has a cause and no place; `fault` gets the part of `input` to point at. */
bool arguments_bind(Arena *arena, const Signature *signature, bool lenient, Text input,
                    Texts *arguments, Text *fault, Error *error);

/* One call in a design problem's case. */
typedef struct Call {
    size_t method; /* its index among the signatures; 0 is the constructor */
    Texts arguments;
} Call;

typedef LIST_OF(Call) Calls;

/* Whether `input` has the form [["Name", "method", ...], [[...], [...], ...]]. */
bool input_is_calls(Text input);

/* Reads such an input. The first call, and no other, is the constructor. Fails like
 * arguments_bind. */
bool calls_bind(Arena *arena, const Signatures *methods, Text input, Calls *calls, Text *fault,
                Error *error);
