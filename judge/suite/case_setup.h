/* The keys "argv", "files" and "exit_code" of a text case: what a program gets besides its input,
 * and how it must end. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Any of the values may be left out. Returns NULL if together they have no effect. */
const CaseSetup *case_setup_read(const JsonFile *file, Text argv, Text files, Text exit_code);

/* Adds "argv" and "files" as members of a case's object, each after `separator`. */
void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator);
