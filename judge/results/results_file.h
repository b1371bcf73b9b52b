/* The results as JSON, which docs/reference/json.md describes. */
#pragma once

#include "results/results.h"
#include "value/json_record.h"

/* One line per run, and one per case. */
void results_write_json(Buffer *buffer, const Results *results);

/* The same, straight into a file, as a large class's would double the memory in use. False with
 * errno. */
bool results_stream_json(int fd, const Results *results);

/* Appends the error to a JSON array. */
void load_error_append(cJSON *array, const LoadError *error);
