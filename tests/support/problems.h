/* Loads problems from the working directory. To keep tables readable, JSON is written with ' for
 * ", and messages are given back the same way. */
#pragma once

#include "suite/suite.h"
#include "support/files.h"

/* NULL writes nothing. */
void put_json(const char *path, const char *json);

/* "place: cause", with ' for ". */
const char *error_line(const Error *error);

/* Loads the first problem that the selection gives. Returns its error_line, or "" if it loads. */
const char *try_to_load(const Selection *selection, const Overrides *overrides, Problem *problem);

/* The problem "p", which must load. */
Problem load_p(void);

/* The error_line of loading "p", or "" if it loads. */
const char *fault_of_p(void);
