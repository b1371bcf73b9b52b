/* Works on decimal numbers in the text that JSON or a program wrote. They may have any size, and
 * are compared exactly, without passing through a double. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* Whether the text is a decimal number, such as `-3`, `+3`, `007`, `.5`, `3.` or `1e-9`. Neither
 * `nan`, `inf` nor hexadecimal is one. The other functions take only text that passes this test. */
bool number_is_decimal(Text text);

/* Whether it has neither a point nor an exponent. */
bool number_is_written_as_integer(Text number);

/* Compares by value, and returns what strcmp would: `1.0` equals `1`, and `-0` equals `0`. */
int number_compare(Text a, Text b);

/* Returns false if the number has a fraction or does not fit. */
bool number_to_integer(Text number, int64_t *integer);

/* Returns the nearest double, or infinity if the number is too large. */
double number_to_double(Text number);
