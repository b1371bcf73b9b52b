/* The "signature" and "answer" keys, which together say what a solver takes and gives. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* A string, or for a design problem an array of them. */
bool signature_key_read(const JsonFile *file, Text value, Problem *problem);

/* The text of --signature: a signature as it is, or a JSON array of them. */
bool signature_flag_read(Arena *arena, const char *text, Problem *problem, Error *error);

/* Checked against the problem's signature, so that one must be read first. */
bool answer_key_read(const JsonFile *file, Text value, Problem *problem);

/* The type of a case's answer, for a problem whose signature is one function. */
Type answer_type(const Problem *problem);
