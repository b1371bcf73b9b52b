/* Writes a draft into a suite: all of it or none, and over nothing.
 *
 * The problem is first written to a hidden suite of its own, and loaded from there. Only then
 * is it moved into place (publish.h). A time limit that needs measuring is measured there. */
#pragma once

#include "import/draft/draft.h"
#include "suite/suite.h"

typedef enum DraftEnd {
    DRAFT_SAVED,
    DRAFT_PRESENT,   /* the suite has all its files already, unchanged */
    DRAFT_REFUSED,   /* its id is bad or taken, or it would not load */
    DRAFT_UNWRITTEN, /* the disk's fault */
} DraftEnd;

typedef struct SavedProblem {
    Strings paths; /* what was made, relative to the suite */
    size_t case_count;
    size_t solver_count;
    Strings notes;    /* the draft's, and those that saving adds */
    bool is_id_taken; /* why it was refused */
} SavedProblem;

/* The nearest suite. With none, the working directory, which the first save makes one. */
bool suite_find_or_start(Arena *arena, Suite *suite, Error *error);

/* A draft with no cases gets an empty file of them. */
DraftEnd draft_save(Arena *arena, const Suite *suite, const char *id, const Draft *draft,
                    SavedProblem *saved, Error *error);
