/* The rules by which two decimal numbers count as the same answer. Every number here is text that
 * has passed number_is_decimal. */
#pragma once

#include "compare/compare.h"

/* A number matches if it is within either error. A zeroed Tolerance allows no error. */
typedef struct Tolerance {
    double absolute;
    double relative;
} Tolerance;

/* Returns what the `tolerance` setting allows. */
Tolerance tolerance_of(const Comparison *comparison);

bool tolerance_is_zero(Tolerance tolerance);

/* Returns how far a number may lie from a finite `expected`. A tolerance that is too fine for
 * doubles to measure allows nothing. */
double tolerance_allowed_error(double expected, Tolerance tolerance);

/* Whether the numbers are equal or within the tolerance. A number beyond the range of a double
 * matches only an equal one. */
bool numbers_match(Text expected, Text actual, Tolerance tolerance);

bool numbers_are_written_as_integers(Text expected, Text actual);

/* Whether `actual` is written as an integer and `expected` is whole, so that a difference between
 * them cannot come from rounding a real number. */
bool numbers_are_whole(Text expected, Text actual);

/* Whether the numbers are one double, printed as two languages print it. Unless the signature says
 * that they `are_doubles`, that is never so if `expected` is written as an integer, or if either
 * has more digits than a double needs. */
bool numbers_are_one_double(Text expected, Text actual, bool are_doubles);
