/* Decides which files of a suite are solvers, and of which problem. They are the source files
 * directly in problems/ID/, and those that the "solvers" patterns of judge.json match, except for
 * excluded files and a problem's own tools. */
#pragma once

#include "suite/suite.h"

/* A suite with its list of problems, which is read only when it is needed. Start one with its first
 * two fields. The suite must have a root. */
typedef struct Catalog {
    Arena *arena;
    const Suite *suite;
    bool has_ids;
    Strings ids; /* listed when first needed; see catalog_ids */
} Catalog;

/* Returns the problems that have a folder or cases, in natural order. */
const Strings *catalog_ids(Catalog *catalog);

/* Returns the problem that a path in the suite belongs to, or NULL. If the patterns allow several
 * ids, the longest one that has a folder or cases wins, or else the longest from the first
 * pattern. */
const char *catalog_problem_of(Catalog *catalog, const char *name);

/* Returns one problem with its solvers, without listing any other problem's folder. */
Target catalog_target(Catalog *catalog, const char *id);

/* Returns every problem, including one that only a solver's path names. */
Targets catalog_targets(Catalog *catalog);
