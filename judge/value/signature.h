/* A Signature gives a function's name and types in a form that is the same for every language.
 * Users write one as `isWinner(player1: int[], player2: int[]) -> int`. */
#pragma once

#include "value/type.h"

typedef struct Parameter {
    const char *name;
    Type type;
} Parameter;

typedef LIST_OF(Parameter) Parameters;

typedef struct Signature {
    const char *name;
    Parameters parameters;
    Type result; /* TYPE_VOID with no `->` */
} Signature;

/* A function has one signature. A design class has its constructor's, and then its methods'. */
typedef LIST_OF(Signature) Signatures;

/* On failure the error has a cause and no place, and `fault` gets the part of `text` to point
 * at. */
bool signature_parse(Arena *arena, Text text, Signature *signature, Text *fault, Error *error);

/* Returns the signature as users write it. */
char *signature_format(Arena *arena, const Signature *signature);

/* Whether a parameter or the result has the shape, at any depth. */
bool signature_has_shape(const Signature *signature, const Shape *shape);

/* `judge import` gives this name to a signature whose types it guessed from the examples. */
#define GUESSED_NAME "solution"

bool signature_is_guessed(const Signature *signature);

/* Whether two names differ only in a language's spelling: isWinner, is_winner, IsWinner. */
bool names_match(Text a, Text b);
