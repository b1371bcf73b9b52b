/* Which files of a suite are solvers, and of which problem: those directly in problems/ID/, and
 * those that judge.json's patterns add. */
#pragma once

#include "suite/suite.h"

/* Start one with its first two fields. The suite has a root. */
typedef struct Catalog {
    Arena *arena;
    const Suite *suite;
    bool has_ids;
    Strings ids; /* listed when first needed; see catalog_ids */
} Catalog;

/* The problems that have a folder or cases, in natural order. */
const Strings *catalog_ids(Catalog *catalog);

/* The problem that a path in the suite belongs to, or NULL. Where patterns allow several ids, the
 * longest that has a folder or cases wins, and else the longest of the first pattern. */
const char *catalog_problem_of(Catalog *catalog, const char *name);

/* One problem with its solvers. It lists no other problem's folder. */
Target catalog_target(Catalog *catalog, const char *id);

/* Every problem, also one that only a solver names. */
Targets catalog_targets(Catalog *catalog);
