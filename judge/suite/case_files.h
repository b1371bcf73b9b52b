/* Finds the files that hold a target's cases, without reading them. They are testcases/ID.json,
 * testcases/ID.jsonl and everything below testcases/ID/, or whatever --cases names. A file there
 * that would not be read is an error, because it may be a case that is silently lost. */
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
    Strings places;          /* the real paths of the searched folders and of links' targets */
} CaseFiles;

/* Finding no files is not an error. On failure, `found` holds at least what came before the
 * fault. */
bool case_files_find(Arena *arena, const Suite *suite, const Target *target, CaseFiles *found,
                     Error *error);

/* Also returns true if the search fails, so that the problem is loaded and the fault reported. */
bool case_files_exist(const Suite *suite, const Target *target);
