/* When two numbers are the same answer. */
#pragma once

#include "base/text.h"
#include "compare/compare.h"

/* A number may be off by either. Zeroed, it allows no error. */
typedef struct Tolerance {
    double absolute;
    double relative;
} Tolerance;

/* What the `tolerance` setting allows. */
Tolerance tolerance_of(const Comparison *comparison);

bool are_written_as_integers(Text expected, Text actual);

bool tolerance_is_zero(Tolerance tolerance);

/* Whether two decimal numbers are equal, or lie within the tolerance. A
 * number beyond a double's range can only be equal. */
bool numbers_match(Text expected, Text actual, Tolerance tolerance);

/* Whether two decimal numbers differ only in how a language prints one double. Unless they are
 * known to be doubles, an expected integer is none, nor is a number with too many digits. */
bool spell_one_double(Text expected, Text actual, bool are_doubles);

/* Whether the answer is written as an integer and the expected number is whole, so that a
 * difference between them is not the rounding of a real number. */
bool are_whole_numbers(Text expected, Text actual);

/* How far from a finite `expected` a number may lie. A tolerance too fine for doubles to measure
 * allows nothing. */
double allowed_error(double expected, Tolerance tolerance);
