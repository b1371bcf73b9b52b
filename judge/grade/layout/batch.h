/* A *batch* is one folder or archive of submissions: the first, or one that --add gives.
 *
 * Reading goes down from its top, through the folders that wrap the class or divide it by section
 * or by problem, to the level at which each entry is one student's. There a layout (layouts.h)
 * attributes each entry to a student. layout_given.c follows --layout to that level, and
 * layout_search.c finds the level when there is no flag. */
#pragma once

#include "grade/layout/submitters.h"

enum {
    MOST_LEVELS = 12
};

/* A file, or a folder with all that is below it. */
typedef struct FolderEntry {
    const char *name;
    const char *stem; /* the name without a file's ending, such as ".py" or ".tar.gz" */
    Uploads uploads;  /* a part of the list that the entries were made from */
    bool is_folder;
    bool is_archive;   /* it is a file with an archive's name, which may have been refused */
    bool is_container; /* it is a folder, or an archive that has not been refused */
    bool holds_work;   /* it is or holds a source or an archive */
    bool is_ignored;   /* it is hidden, is a tool's folder, or leads out of an archive */
    const char *doubt; /* why it may not be one student's, or NULL */
} FolderEntry;

typedef LIST_OF(FolderEntry) FolderEntries;

/* Groups uploads by the first name in their paths, as a folder's listing shows them. It sorts the
 * uploads in place. */
FolderEntries folder_entries_of(Arena *arena, Uploads uploads);

/* Lists what lies directly in a folder. A file has no entries. */
FolderEntries folder_entries_below(Arena *arena, const FolderEntry *folder);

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
    Error *error;
    int index;                 /* 0, or 1 for the first --add */
    const char *source;        /* as typed */
    const char *flag_prefix;   /* "SOURCE=" where there are several batches; else "" */
    Strings known_keys;        /* sorted: the students of the roster and of the earlier batches */
    const char *course_prefix; /* "hw3-", once GitHub Classroom's names have been read */
    Uploads uploads;
    BatchLevel top; /* the entries that those uploads make */

    Attributions attributions;
    Strings notes;         /* on files that are no student's */
    Strings stray_work;    /* the paths of the sources and archives among those */
    Strings nameless_work; /* those of them that are named after a problem, among students' files */
    const char *doubt;     /* why its students may have been misread, or NULL */
} Batch;

typedef enum FolderRole {
    ROLE_WRAPPER, /* all of the class is in it, so its name is left out of the paths shown */
    ROLE_DIVIDER, /* a section's folder, or a problem's */
    ROLE_STUDENT, /* it is, or may be, one student's; an archive has a student's limits */
} FolderRole;

/* Lists a folder or an archive of `outer`. An archive that is refused has no entries. */
BatchLevel batch_enter(const Batch *batch, const BatchLevel *outer, const FolderEntry *container,
                       FolderRole role);

/* Whether the roster or an earlier batch has this student. */
bool batch_knows(const Batch *batch, const char *student);

/* Whether the name is a problem's id and no more. */
bool batch_is_problem(const Batch *batch, const char *name);

/* Notes that the entry's files are no student's. */
void batch_note_stray(Batch *batch, const BatchLevel *level, const FolderEntry *entry);

/* Returns the level's one folder or archive, or NULL if it has other folders or other work. */
const FolderEntry *level_lone_container(const BatchLevel *level);

/* Goes into the level's lone folder or archive. What lies beside that is no student's. */
BatchLevel batch_unwrap(Batch *batch, const BatchLevel *level);

/* These list some names, or some of the batch's files, for a message: "a, b, c and 4 more". */
const char *batch_some_names(Arena *arena, const Strings *names);
const char *batch_some_paths(const Batch *batch);
