/* Exact decimal numbers, of any size, as JSON and programs write them. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* Whether the text is a decimal number: `-3`, `+3`, `007`, `.5`, `3.`, `1e-9`. Not `nan`, `inf` or
 * hexadecimal. The other functions here take only text that is. */
bool number_is_decimal(Text text);

/* Whether it has neither a point nor an exponent. */
bool number_is_written_as_integer(Text number);

/* Exact: `1.0` equals `1`, and `-0` equals `0`. Returns less than, equal to or more than 0. */
int number_compare(Text a, Text b);

/* False if it has a fraction or does not fit. */
bool number_to_integer(Text number, int64_t *integer);

/* The nearest double; infinite if there is none. */
double number_to_double(Text number);
