/* What a file's code does with its names: whether it reads input, which functions it expects from
 * elsewhere, and how each function treats its parameters. Comments and strings never count. */
#pragma once

#include "source/reader.h"

/* Fills in the outline's `reads_input`, `draws`, `follows_other_links` and `unbound_calls`. */
void usage_read_file(Reader *reader, Span file);

/* The `Use` flags of one of the function's parameters. */
unsigned usage_of_parameter(const Definition *function, const Token *name);

/* Whether the code names a source of random numbers. */
bool usage_draws(Span code);
