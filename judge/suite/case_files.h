/* Finds the files that hold a target's cases, without reading them. */
#pragma once

#include "suite/suite.h"

typedef struct CaseFile {
    const char *path;         /* to open */
    const char *name;         /* to show */
    const char *label;        /* its path in the folder of cases, without the extension */
    bool is_json;             /* or else NAME.in */
    bool is_in_hidden_folder; /* one named hidden, secret or private */
    const char *answer_path;  /* for NAME.in; NULL with none */
} CaseFile;

typedef struct CaseFiles {
    LIST_OF(CaseFile) files; /* in the order of their cases */
    Strings places;          /* the real paths that they were reached through, and links' targets */
} CaseFiles;

/* Finding none is no error, but a file among the cases that would not be read is. On failure,
 * `found` holds at least what came before the fault. */
bool case_files_find(Arena *arena, const Suite *suite, const Target *target, CaseFiles *found,
                     Error *error);

/* Also true where the search would fail, so that loading the problem says why. */
bool case_files_exist(const Suite *suite, const Target *target);
