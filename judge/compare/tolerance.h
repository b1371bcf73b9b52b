/* When two numbers are the same answer. */
#pragma once

#include "base/text.h"

/* Whether two decimal numbers are equal, or lie within an absolute or relative `tolerance`. A
 * number beyond a double's range can only be equal. */
bool numbers_match(Text expected, Text actual, double tolerance);

/* Whether two decimal numbers differ only in how a language prints one double. Unless they are
 * known to be doubles, an expected integer is none, nor is a number with too many digits. */
bool spell_one_double(Text expected, Text actual, bool are_doubles);

/* How far from a finite `expected` a number may lie. A tolerance too fine for doubles to measure
 * allows nothing. */
double allowed_error(double expected, double tolerance);
