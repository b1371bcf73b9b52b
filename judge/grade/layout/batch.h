/* A *batch* is one folder or archive of submissions: the first, or one that --add gives.
 *
 * Reading goes down from its top, through the folders that wrap the class or divide it by section
 * or by problem, to the level at which each entry is one student's. There a layout (layouts.h)
 * attributes each entry to a student. layout_given.c follows --layout to that level, and
 * layout_search.c finds the level when there is no flag. */
#pragma once

#include "grade/layout/folder_entry.h"
#include "grade/layout/submitters.h"

enum {
    MOST_LEVELS = 12
};

/* The entries of one folder or archive. */
typedef struct BatchLevel {
    FolderEntries entries;
    int depth;           /* 0 at the top */
    const char *folder;  /* the folders around it that divide the class, as a path; or "" */
    const char *problem; /* the name of one around it that is a problem's, or NULL */
    const char *section; /* the path of those that are sections, or NULL */
} BatchLevel;

/* An entry, and whose it is. */
typedef struct Attribution {
    BatchLevel level;
    FolderEntry entry;
    const char *student;
    const char *layout; /* the name or the pattern that read it */
    CourseSite site;
    const char *id;         /* or NULL */
    const char *prefix;     /* as Submitter.site_prefix */
    const char *path;       /* the student's own name for the entry; "" for the student's folder */
    const char *name_start; /* "cy", where "cy_add_final.py" gave "cy_final"; else NULL */
    int64_t attempt_number;
    bool is_late;
    bool is_partial; /* it lies in a student's folder, where the rest of a pattern does not fit */
} Attribution;

typedef LIST_OF(Attribution) Attributions;

typedef struct Batch {
    Arena *arena;
    const SubmitterSearch *search;
    const char *source;        /* as typed */
    const char *flag_prefix;   /* "SOURCE=" where there are several batches; else "" */
    Strings known_keys;        /* sorted: the students of the roster and of the earlier batches */
    const char *course_prefix; /* "hw3-", once GitHub Classroom's names have been read */
    BatchLevel top;

    Attributions attributions;
    Strings notes;      /* on files that are no student's */
    Strings stray_work; /* the paths of the sources and archives among those */
    const char *doubt;  /* why its students may have been misread, or NULL */
} Batch;

typedef enum FolderRole {
    ROLE_WRAPPER, /* all of the class is in it, so its name is left out of the paths shown */
    ROLE_DIVIDER, /* a section's folder, or a problem's */
    ROLE_STUDENT, /* it is, or may be, one student's; an archive has a student's limits */
} FolderRole;

/* Lists a folder or an archive of `outer`. An archive that is refused has no entries. It returns
 * false only for a system error. */
bool batch_enter(const Batch *batch, const BatchLevel *outer, const FolderEntry *container,
                 FolderRole role, BatchLevel *inside);

bool batch_knows(const Batch *batch, const char *student);

/* Whether the name is a problem's id and no more. */
bool batch_is_problem(const Batch *batch, const char *name);

/* Says that the entry's files are no student's. */
void batch_note_stray(Batch *batch, const BatchLevel *level, const FolderEntry *entry);

/* The one folder or archive of a level that has no other folder and no other work, or NULL. */
const FolderEntry *level_lone_container(const BatchLevel *level);

/* Goes into the level's lone folder or archive. What lies beside that is no student's. */
bool batch_unwrap(Batch *batch, BatchLevel *level);

/* For messages: "a, b, c and 4 more", and likewise some of the batch's files. */
const char *batch_some_names(Arena *arena, const Strings *names);
const char *batch_some_paths(const Batch *batch);
