/* Tells the kinds of problem whose examples are not a call and its result, or a program's input and
 * output. Judged as if they were, right solvers would fail and wrong ones pass. */
#pragma once

#include "import/statement/signature_inference.h"

typedef struct UnsupportedShape {
    const char *name;     /* "a SQL problem"; NULL where the problem is supported */
    const char *evidence; /* the statement's words that show it */
} UnsupportedShape;

UnsupportedShape unsupported_shape(const Study *study);
