/* The keys of problem.json that adjust cases by their names: "case_overrides" and "case_order". A
 * case that is kept as NAME.in has no other place for settings. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

void case_overrides_read(const JsonFile *file, Text value, Problem *problem);

/* Sorts the loaded cases, and gives each its override. Overrides apply only to the problem's own
 * cases, and one that names no case is an error. */
bool case_overrides_apply(Problem *problem, bool has_own_cases, Error *error);

/* Compares paths byte by byte, except that a folder's contents directly follow its name. */
int compare_lexicographically(const char *a, const char *b);
