/* Reads back what results_file.h writes. */
#pragma once

#include "base/error.h"
#include "results/results.h"

/* Keys that it does not know are passed over, and a later format is refused. An error points into
 * the file. */
bool results_read(Arena *arena, const char *path, Results *results, Error *error);
