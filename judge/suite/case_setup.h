/* The keys "argv", "files", "expected_files" and "exit_code" of a case: what a solver gets besides
 * its input, and how it must end. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Any of the values may be left out. Returns NULL if together they have no effect. */
const CaseSetup *case_setup_read(const JsonFile *file, Text argv, Text files, Text expected_files,
                                 Text exit_code);

/* Adds those that are set as members of a case's object, each after `separator`. */
void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator);
