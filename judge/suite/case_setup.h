/* The keys "argv", "files" and "exit_code" of a text case: what a program gets besides its input,
 * and how it must end. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Any of the members may be unset. `setup` is left unchanged if together they have no effect. */
bool case_setup_read(const JsonFile *file, JsonMember argv, JsonMember files, JsonMember exit_code,
                     const CaseSetup **setup);

/* Adds "argv" and "files" as members of a case's object, each after `separator`. */
void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator);
