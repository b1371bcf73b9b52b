/* Guesses a signature from the examples' values, the parameters' names and the description. Where
 * that leaves a doubt, it picks the type that a solver in any language can serve. */
#pragma once

#include "import/statement/statement.h"

/* The values that the examples give to one function or method. */
typedef struct CallValues {
    const char *name;         /* of a method */
    LIST_OF(Texts) arguments; /* one list for each parameter */
    Texts results;
} CallValues;

/* The first call decides the number of parameters. Another number of arguments is ignored. */
void call_values_add(Arena *arena, CallValues *calls, const Texts *arguments, Text result);

Type guess_type(const Texts *values);

Type guess_parameter(const Statement *statement, const char *name, const Texts *values);

/* Parameters beyond `names` are called arg1, arg2 and so on. */
Parameters guess_parameters(const Statement *statement, Strings names, const CallValues *calls);

/* Sets the signature from the examples alone, and returns their values. */
CallValues guess_function(Statement *statement);
