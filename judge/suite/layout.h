/* Where things are in a suite, and which file names count.
 *
 * A problem ID has its solvers and problem.json in problems/ID/, and its cases in
 * testcases/ID.json, testcases/ID.jsonl or below testcases/ID/. Either a folder or cases are enough
 * to make a problem. Paths here are relative to the suite's root, unless a function takes that
 * root. */
#pragma once

#include "base/string_list.h"

#define PROBLEMS_FOLDER "problems"
#define CASES_FOLDER "testcases"
/* `judge generate` writes this file in testcases/ID/. */
#define GENERATED_CASES "generated/cases"
#define SUITE_FILE "judge.json"
#define PROBLEM_FILE "problem.json"
/* This folder in problems/ID/ holds the cases while `judge import` moves a problem into place. */
#define IMPORTED_CASES_FOLDER ".cases"

/* Whether a name, or a piece of one, is among `words`, which have spaces between them. Letter case
 * does not count, as on the file systems of macOS and Windows. */
bool layout_name_is_one_of(Text name, const char *words);

typedef enum FileRole {
    ROLE_NONE,
    ROLE_JSON,   /* .json, .jsonl */
    ROLE_INPUT,  /* .in */
    ROLE_ANSWER, /* .ans */
    ROLE_OUTPUT, /* .out: the answer, where there is no .ans */
} FileRole;

/* Returns what a file among the cases is, by its extension in any letter case. */
FileRole layout_role(const char *path);

/* Whether the name is hidden, or was left by an editor, an archiver or a package manager. */
bool layout_ignores(const char *name);

/* Whether a file may lie among the cases unread: it is ignored, a backup or a note. */
bool layout_is_note(const char *name);

/* Whether any step of the path is named hidden, secret or private, in any letter case. */
bool layout_hides_cases(const char *folder);

/* Returns the files in testcases/ that may be misnamed case files, in no order. They have an
 * extension other than ".json", and are not notes. */
Strings layout_odd_case_names(Arena *arena, const char *root);

/* Returns a folder's names in natural order, without the ignored ones. A folder that cannot be
 * listed has none. */
Strings layout_names_in(Arena *arena, const char *folder);

/* Whether a file of this name can be a solver. */
bool layout_is_solver_name(const char *name);

/* Whether it is a source file or a header. Any other file might hold answers. */
bool layout_is_source(const char *path);

/* Returns such files in a folder and below it, relative to it and in natural order. No link is
 * followed. */
Strings layout_sources_below(Arena *arena, const char *folder);

/* Returns the extensions of all languages for a message: ".c, .cpp, ...". */
const char *layout_extensions(Arena *arena);

const char *layout_problem_folder(Arena *arena, const char *id);

/* Returns those of the problem's case files and its folder of cases that exist, without listing any
 * folder. */
Strings layout_case_roots(Arena *arena, const char *root, const char *id);

/* Whether the problem has a folder or cases. It lists no folder. */
bool layout_has_problem(const char *root, const char *id);

/* Returns all such problems, in natural order. */
Strings layout_ids(Arena *arena, const char *root);

/* Returns the problem in whose folder the path lies, or NULL. `rest` gets the path below that
 * folder. */
const char *layout_problem_of(Arena *arena, const char *path, const char **rest);
