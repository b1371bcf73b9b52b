/* Writes, reads and copies results. The file is the JSON that docs/reference/json.md describes,
 * with one line for each run and one for each case. To save a new field of a record in results.h,
 * add a row to that record's table in results_file.c; reading and copying follow from the row. */
#pragma once

#include "base/error.h"
#include "results/results.h"
#include "value/json_record.h"

void results_write_json(Buffer *buffer, const Results *results);

/* Writes the same bytes to a file one run at a time, so that a large class is not held in memory
 * twice. On failure it returns false with errno set. */
bool results_stream_json(int fd, const Results *results);

/* Reads a results file. Unknown keys are skipped, and a newer format is refused. An error points
 * into the file. */
bool results_read(Arena *arena, const char *path, Results *results, Error *error);

/* Appends the error to a JSON array, as the results file has it. */
void load_error_append(cJSON *array, const LoadError *error);

/* Returns a deep copy, for a run that must outlive the arena that it was judged in. */
Run run_copy(Arena *arena, const Run *run);

/* Returns a deep copy. `like` is another solver's failure on the same case, or NULL. Where the
 * case's own texts are equal in both, the copy shares them with `like`. */
Failure *failure_copy(Arena *arena, const Failure *failure, const Failure *like);
