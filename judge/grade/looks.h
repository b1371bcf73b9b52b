/* What the names on one level of the pile look like: students', or those of a student's files. */
#pragma once

#include "grade/item.h"
#include "grade/naming.h"

typedef struct Census {
    Arena *arena;
    Pile *pile;
    const char *source; /* the folder or archive, as typed */
    const ProblemKeys *problems;
    bool has_one_problem;
    Strings roster_keys; /* sorted; they settle what the layout leaves open */
    Strings notes;       /* gets what is said of files that are no student's */
} Census;

typedef struct Level {
    Items items;
    const char *folder;  /* those around it that divide the class, as a path; "" with none */
    const char *problem; /* the name of one around it that is a problem's, or NULL */
    const char *section; /* likewise, a section's */
} Level;

typedef struct Looks {
    size_t enrolled; /* on the roster */
    size_t sure;     /* those, and the students that a course site names */
    size_t bundles;  /* folders and archives of work that may bear a student's name */
    size_t files;    /* solvers that may */
    size_t idle;     /* folders that may, but hold no work */
    size_t own;      /* work that is named as a student would name theirs */
} Looks;

Looks looks_of(const Census *census, const Level *level);

bool census_is_on_roster(const Census *census, const char *name);

/* Whether the name is a problem's id and no more. */
bool census_is_problem(const Census *census, const char *name);

/* Says that the item's files are no student's. */
void census_note_stray(Census *census, const Level *level, const Item *item);

/* Whether a teacher or a tool would use this name, and so it is unlikely to be a student's. */
bool name_is_impersonal(const char *stem);
