/* A suite is a folder with problems/, testcases/ or judge.json. This is the way in for a command:
 * find the suite, select the problems and solvers that the command line names, and load each
 * problem.
 *
 * Selecting reads no cases, so a fault in one problem's files shows only when that problem is
 * loaded. */
#pragma once

#include "suite/pattern.h"
#include "suite/problem.h"

typedef struct Suite {
    const char *root;                    /* absolute; NULL if there is no suite */
    const struct SettingsFile *defaults; /* from judge.json, as the patterns are; may be NULL */
    bool is_kit;                         /* solvers are held to the rules of `grade` */
    PathPatterns solver_patterns;
    PathPatterns excluded_patterns;
    Strings odd_case_names; /* from layout_odd_case_names, listed once for all problems */

    /* In a checkout of an earlier commit, the root of today's suite; else NULL. Libraries that git
     * does not hold are found there. */
    const char *work_tree;
} Suite;

/* Opens the suite at the real path `root`. Its "encoding" applies to the process, unless one is
 * named already. If judge.json has a fault, it fails, and leaves the suite as if there were no such
 * file. */
bool suite_open(Arena *arena, const char *root, Suite *suite, Error *error);

/* Opens the nearest suite at or above the working directory, and forgets any earlier suite's
 * encoding and languages. Only this suite adds languages. If there is none, it succeeds with a NULL
 * `root`. */
bool suite_find(Arena *arena, Suite *suite, Error *error);

/* One problem, and the solvers to judge on it. */
typedef struct Target {
    const char *id;
    SourceFiles solvers;     /* in natural order, or as typed */
    Strings unjudged;        /* a warning for each file that looks like a solver but is not one */
    const char *cases_path;  /* --cases, in place of the suite's own; else NULL */
    const char *settings_id; /* with --cases, the suite's problem whose settings apply, or NULL */
    bool has_cases;          /* whether it has a case file, or tests */
    bool is_loose; /* it is no problem of a suite, and has neither cases nor a problem.json */
} Target;

typedef LIST_OF(Target) Targets;

/* What to judge, as the command line says it. */
typedef struct Selection {
    Strings words;            /* problem ids and solvers' files; none for the whole suite */
    const char *cases_path;   /* --cases, or NULL */
    const Language *language; /* --language, or NULL */
} Selection;

/* Gives the targets in the suite's order, including problems that have no solver or no cases. */
bool suite_select(Arena *arena, const Suite *suite, const Selection *selection, Targets *targets,
                  Error *error);

/* Reads and checks one problem. Safe to call from several threads, each with its own arena. */
bool problem_load(Arena *arena, const Suite *suite, const Target *target,
                  const Overrides *overrides, Problem *problem, Error *error);

/* The next three functions need a suite with a root. This one returns every problem, including one
 * that only a solver's path names. */
Targets suite_targets(Arena *arena, const Suite *suite);

/* Returns one problem with its solvers, without listing any other problem's folder. */
Target suite_target(Arena *arena, const Suite *suite, const char *id);

/* Returns the problem that a path in the suite belongs to, or NULL. If the patterns allow several
 * ids, the longest one that has a folder or cases wins, or else the longest from the first pattern.
 */
const char *suite_problem_of(Arena *arena, const Suite *suite, const char *name);

/* Returns the solvers in problems/ID/wrong/, in natural order. */
SourceFiles suite_wrong_solvers(Arena *arena, const Suite *suite, const char *id);

/* Adds to the target's `unjudged` the files in that folder that look like solvers but are not. */
void suite_note_unjudged_wrong(Arena *arena, const Suite *suite, Target *target);

/* Returns the real paths that no solver may read: the suite, and wherever the targets' cases
 * lie. */
Strings suite_secret_paths(Arena *arena, const Suite *suite, const Targets *targets);
