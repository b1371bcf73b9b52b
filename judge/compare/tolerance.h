/* When two numbers are the same answer. */
#pragma once

#include "base/text.h"

/* Whether two decimal numbers are equal, or lie within an absolute or relative `tolerance`. A
 * number beyond a double's range can only be equal. */
bool numbers_match(Text expected, Text actual, double tolerance);

/* How far from a finite `expected` a number may lie. A tolerance too fine for doubles to measure
 * allows nothing. */
double allowed_error(double expected, double tolerance);
