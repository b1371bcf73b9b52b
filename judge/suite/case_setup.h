/* What a text case gives a program besides its input, and how the program must end: the "argv",
 * "files" and "exit_code" keys. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Each member may be unset. `setup` stays NULL if together they change nothing. */
bool case_setup_read(const JsonFile *file, Member argv, Member files, Member exit_code,
                     const CaseSetup **setup);

/* Adds "argv" and "files" as members of a case's object, each after `separator`. */
void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator);
