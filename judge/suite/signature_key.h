/* The keys "signature" and "answer", which together say what a solver takes and what it gives
 * back. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Reads a string, or for a design problem an array of strings. */
void signature_key_read(const JsonFile *file, Text value, Problem *problem);

/* Reads the value of --signature, which is a bare signature or a JSON array of them. */
bool signature_flag_read(Arena *arena, const char *text, Problem *problem, Error *error);

/* Checks the value against the problem's signature, so read that first. */
void answer_key_read(const JsonFile *file, Text value, Problem *problem);

/* Returns the type of a case's answer. The problem's signature must be one function. */
Type problem_answer_type(const Problem *problem);
