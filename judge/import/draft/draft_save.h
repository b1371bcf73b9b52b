/* Writes a draft into a suite. Other commands see all of the problem or none of it, even if this
 * process is killed, and no existing file is overwritten.
 *
 * The problem is first written to the staging suite, a hidden folder at the suite's root, and is
 * loaded from there as a check. A time limit that needs measuring is measured there too. Only then
 * are its files moved into place. */
#pragma once

#include "import/draft/draft.h"
#include "suite/suite.h"

typedef enum DraftOutcome {
    DRAFT_SAVED,
    DRAFT_PRESENT,   /* the suite has all its files already, unchanged */
    DRAFT_REFUSED,   /* its id is bad or taken, or it would not load */
    DRAFT_UNWRITTEN, /* writing to the disk failed */
} DraftOutcome;

typedef struct SavedProblem {
    Strings paths; /* what was made, relative to the suite */
    size_t case_count;
    bool has_tests; /* in place of cases */
    size_t solver_count;
    Strings notes;    /* the draft's, and those that saving adds */
    bool is_id_taken; /* the draft was refused because another problem has the id */
} SavedProblem;

/* Finds the nearest suite. If there is none, the working directory becomes the root of a new
 * one. */
bool suite_find_or_start(Arena *arena, Suite *suite, Error *error);

/* Saves the draft as the problem `id`. A draft without cases or tests gets an empty case file. The
 * error is set for DRAFT_REFUSED and DRAFT_UNWRITTEN. */
DraftOutcome draft_save(Arena *arena, const Suite *suite, const char *id, const Draft *draft,
                        SavedProblem *saved, Error *error);
