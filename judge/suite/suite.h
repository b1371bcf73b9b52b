/* Finds a suite, and turns a command's words into the problems and solvers that they mean. Choosing
 * reads no cases, and a fault in a problem's files shows only when it is loaded. */
#pragma once

#include "suite/problem.h"

typedef struct Suite {
    const char *root;                     /* absolute; NULL where there is no suite */
    const struct SuiteSettings *settings; /* judge.json; NULL with none */
    Strings odd_case_names; /* from layout_odd_case_names, listed once for all problems */
} Suite;

/* `root` is a real path. Its "encoding" becomes the named one, unless one is named already. */
bool suite_open(Arena *arena, const char *root, Suite *suite, Error *error);

/* Takes the nearest suite at or above the working directory. Finding none is no error. It
 * forgets the encoding of any suite that was opened before. */
bool suite_find(Arena *arena, Suite *suite, Error *error);

/* One problem, and the solvers to judge on it. */
typedef struct Target {
    const char *id;
    SourceFiles solvers; /* in natural order, or as typed */
    Strings
        unjudged; /* a sentence for each file of its folder that looks like a solver, and is none */
    const char *cases_path;  /* --cases, in place of the suite's own; else NULL */
    const char *settings_id; /* with --cases, the suite's problem whose settings apply, or NULL */
    bool has_cases;          /* whether any case file exists */
} Target;

typedef LIST_OF(Target) Targets;

/* What to judge, as the command line says it. */
typedef struct Selection {
    Strings words;            /* problem ids and solvers' files; none for the whole suite */
    const char *cases_path;   /* --cases, or NULL */
    const Language *language; /* --language, or NULL */
} Selection;

/* The targets in the suite's order. A problem with no solver or with no cases is among them. */
bool suite_select(Arena *arena, const Suite *suite, const Selection *selection, Targets *targets,
                  Error *error);

/* Reads and checks one problem. Safe to call from several threads, each with its own arena. */
bool problem_load(Arena *arena, const Suite *suite, const Target *target,
                  const Overrides *overrides, Problem *problem, Error *error);

/* The solvers in problems/ID/wrong/, in natural order. */
SourceFiles suite_wrong_solvers(Arena *arena, const Suite *suite, const char *id);

/* Adds to the target's `unjudged` the files in that folder that look like solvers, and are none. */
void suite_note_unjudged_wrong(Arena *arena, const Suite *suite, Target *target);

/* The real paths that no solver may read: the suite, and wherever the targets' cases lie. */
Strings suite_secret_paths(Arena *arena, const Suite *suite, const Targets *targets);
