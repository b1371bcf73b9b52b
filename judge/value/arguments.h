/* Matches a case's `input` to a signature's parameters. */
#pragma once

#include <stdint.h>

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

/* With no signature to go by: an array's items, an object's values, or the value itself. */
Texts input_arguments(Arena *arena, Text input);

/* arguments_bind, for an array that can only be the list of arguments. */
bool arguments_bind_list(Arena *arena, const Signature *signature, Text list, Texts *arguments,
                         Text *fault, Error *error);

/* A design problem's case, checked. The arguments stay in its text, since calls can be many. */
typedef struct Script {
    LIST_OF(uint32_t) methods; /* each call's index among the signatures; 0 is the constructor */
    Text lists;                /* what to take the calls' lists of arguments from */
} Script;

/* One call in a design problem's case. */
typedef struct Call {
    size_t method;
    Texts arguments;
} Call;

typedef LIST_OF(Call) Calls;

/* Whether `input` has the form [["Name", "method", ...], [[...], [...], ...]]. */
bool input_is_calls(Text input);

/* Reads such an input. The first call, and no other, is the constructor. Of several methods with
 * one name, a call takes the one with its number of arguments. Further forms of the constructor
 * share the first's `name` pointer. Fails like arguments_bind. */
bool script_read(Arena *arena, const Signatures *methods, Text input, Script *script, Text *fault,
                 Error *error);

/* Takes the next call off `rest`, a copy of a script that was read with these methods. */
bool script_take(Arena *arena, const Signatures *methods, Script *rest, Call *call);

/* Reads a script, and takes all its calls. */
bool calls_bind(Arena *arena, const Signatures *methods, Text input, Calls *calls, Text *fault,
                Error *error);
