/* One folder or archive of submissions, while it is read.
 *
 * Reading goes down from its top, through the folders that wrap the class or divide it by section
 * or by problem, to the level at which each item is a student's. There a layout (layouts.h) makes a
 * claim of each item. layout_given.c goes where --layout says, and layout_search.c finds the way.
 */
#pragma once

#include "grade/layout/folder_entry.h"
#include "grade/layout/submitters.h"

enum {
    MOST_LEVELS = 12
};

/* The items of one folder or archive. */
typedef struct Level {
    Items items;
    int depth;           /* 0 at the top */
    const char *folder;  /* the folders around it that divide the class, as a path; or "" */
    const char *problem; /* the name of one around it that is a problem's, or NULL */
    const char *section; /* the path of those that are sections, or NULL */
} Level;

/* An item, and whose it is. */
typedef struct Claim {
    Level level;
    Item item;
    const char *student;
    const char *layout; /* the name or the pattern that read it */
    Site site;
    const char *id;         /* or NULL */
    const char *prefix;     /* as Owner.site_prefix */
    const char *path;       /* the student's own name for the item; "" for the student's folder */
    const char *name_start; /* "cy", where "cy_add_final.py" gave "cy_final"; else NULL */
    int64_t serial;
    bool is_late;
    bool is_partial; /* it lies in a student's folder, where the rest of a pattern does not fit */
} Claim;

typedef LIST_OF(Claim) Claims;

typedef struct Batch {
    Arena *arena;
    const OwnerSearch *search;
    const char *source;        /* as typed */
    const char *flag_prefix;   /* "SOURCE=" where there are several batches; else "" */
    Strings known_keys;        /* sorted: the students of the roster and of the earlier batches */
    const char *course_prefix; /* "hw3-", once GitHub Classroom's names have been read */
    Level top;

    Claims claims;
    Strings notes;      /* on files that are no student's */
    Strings stray_work; /* the paths of the sources and archives among those */
    const char *doubt;  /* why its students may have been misread, or NULL */
} Batch;

typedef enum Role {
    ROLE_WRAPPER, /* all of the class is in it, so its name is left out of the paths shown */
    ROLE_DIVIDER, /* a section's folder, or a problem's */
    ROLE_STUDENT, /* it is, or may be, one student's; an archive has a student's limits */
} Role;

/* Lists a folder or an archive of `outer`. An archive that is refused has no items. False only for
 * the machine's faults. */
bool batch_enter(const Batch *batch, const Level *outer, const Item *bundle, Role role,
                 Level *inside);

bool batch_knows(const Batch *batch, const char *student);

/* Whether the name is a problem's id and no more. */
bool batch_is_problem(const Batch *batch, const char *name);

/* Says that the item's files are no student's. */
void batch_note_stray(Batch *batch, const Level *level, const Item *item);

/* The one folder or archive of a level that has no other folder and no other work, or NULL. */
const Item *level_lone_bundle(const Level *level);

/* Goes into the level's lone bundle. What lies beside that is no student's. */
bool batch_unwrap(Batch *batch, Level *level);

/* For messages: "a, b, c and 4 more", and likewise some of the batch's files. */
const char *batch_some_names(Arena *arena, const Strings *names);
const char *batch_some_paths(const Batch *batch);
