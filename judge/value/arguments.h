/* Matches a case's `input` to the parameters of a signature. The input of a function's case is
 * one set of arguments. The input of a design problem's case is a script of calls on one object.
 * Every input here is JSON that has passed json_check.h, and the arguments are spans of it. */
#pragma once

#include <stdint.h>

#include "value/signature.h"

/* Sets `arguments` to one checked value for each parameter, in the parameters' order.
 *
 * An object's keys go to the parameters of the same names. Where they do not all match and the
 * names are a solver's own (`is_lenient`), they go in the order written. An array is the list of
 * arguments, unless it fits only as the one argument. Any other value can only be the one argument.
 *
 * On failure the error has a cause and no place; `fault` gets the part of `input` to point at. */
bool arguments_bind(Arena *arena, const Signature *signature, bool is_lenient, Text input,
                    Texts *arguments, Text *fault, Error *error);

/* Splits an input when there is no signature to go by. It returns an array's items, an object's
 * values, or else the value itself. */
Texts input_arguments(Arena *arena, Text input);

/* Works like arguments_bind, for an array that can only be the list of arguments. */
bool arguments_bind_list(Arena *arena, const Signature *signature, Text list, Texts *arguments,
                         Text *fault, Error *error);

/* The calls of a design problem's case, after they have been checked. There may be millions, so
 * their arguments stay in the input's text until call_script_take is called. */
typedef struct CallScript {
    LIST_OF(uint32_t) methods; /* each call's index among the signatures; 0 is the constructor */
    Text lists;                /* the inside of the array that holds each call's arguments */
} CallScript;

/* One call in a design problem's case. */
typedef struct Call {
    size_t method;
    Texts arguments;
} Call;

typedef LIST_OF(Call) Calls;

/* Whether `input` has the form [["Name", "method", ...], [[...], [...], ...]]. */
bool input_is_calls(Text input);

/* Reads and checks an input of that form. The first call is the constructor, and no other call
 * is. If several methods have one name, a call takes the one with its number of arguments. An
 * overloaded constructor is recognized by having the same `name` pointer as the first signature.
 * It fails as arguments_bind does. */
bool call_script_read(Arena *arena, const Signatures *methods, Text input, CallScript *script,
                      Text *fault, Error *error);

/* Takes the next call off `rest`, which is a copy of a script that was read with these methods.
 * Returns false after the last call. */
bool call_script_take(Arena *arena, const Signatures *methods, CallScript *rest, Call *call);

/* Reads a script and takes all of its calls. */
bool calls_bind(Arena *arena, const Signatures *methods, Text input, Calls *calls, Text *fault,
                Error *error);
