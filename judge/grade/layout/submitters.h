/* Finds who handed in each upload, from its path alone. A *submitter* is a student as the paths of
 * one batch name them, before the roster is consulted or the batches are merged. */
#pragma once

#include "grade/layout/name_keys.h"
#include "grade/layout/uploads.h"

typedef enum CourseSite {
    SITE_NONE,
    SITE_CANVAS,
    SITE_MOODLE,
    SITE_BRIGHTSPACE,
    SITE_BLACKBOARD,
} CourseSite;

typedef struct Submitter {
    const char *name;       /* no two of a batch have the same: namesakes are "NAME (ID)" */
    const char *plain_name; /* as the paths spell it, which namesakes share */
    const char *tag;        /* the id or the section that tells namesakes apart; else "" */
    CourseSite site;        /* the course site that named the files */

    /* Canvas's or Brightspace's user id, Blackboard's user name, Moodle's participant number (which
     * holds for one assignment), or a pattern's {id}. NULL with none, as for anonymous work. */
    const char *site_id;

    /* What the site put before the student's own file names, or NULL: "limana_LATE_11" on Canvas,
     * and "Ana Lim_101_assignsubmission_file" on Moodle, whichever kind of work was handed in. */
    const char *site_prefix;

    const char *doubt; /* why the paths may name somebody else, or NULL */

    bool is_late;    /* some upload is; each says so itself */
    Uploads uploads; /* their paths no longer hold the student's name */
} Submitter;

typedef LIST_OF(Submitter) Submitters;

typedef struct BatchSubmitters {
    const char *source; /* as typed */
    Submitters submitters;
} BatchSubmitters;

typedef LIST_OF(BatchSubmitters) SubmittersByBatch;

typedef struct SubmitterSearch {
    UploadStore *store;
    Strings batches; /* folders or archives, as typed: the submissions, and then each --add */
    Strings layouts; /* each --layout: a name or a pattern, perhaps after "BATCH=" */
    const ProblemKeys *problems;
    bool has_one_problem;
    Strings roster_names; /* they settle what the paths leave open */
} SubmitterSearch;

typedef struct FoundSubmitters {
    SubmittersByBatch batches; /* one person may be in several */
    Strings unmatched;         /* work that fits no --layout, or that names no student */
    Strings layouts; /* for each batch, those that read it: "canvas", or "folders, files" */
    Strings notes;   /* on files that are no student's */
} FoundSubmitters;

/* Adds the submitter's tag, if there is one, to their name. */
void submitter_add_tag(Arena *arena, Submitter *submitter);

/* Whether they are two submitters with one plain name. */
bool submitters_are_namesakes(const Submitter *a, const Submitter *b);

/* It fails if no layout fits a batch, or if two would give different students. */
bool submitters_find(Arena *arena, const SubmitterSearch *search, FoundSubmitters *found,
                     Error *error);
