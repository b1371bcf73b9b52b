/* Whose each upload is. It finds the level of the pile at which there is one item per student. */
#pragma once

#include "grade/naming.h"
#include "grade/pile.h"

typedef struct Owner {
    const char *name;    /* no two owners have the same */
    const char *site_id; /* the student's own id on the course site, or NULL */
    bool is_late;
    Uploads uploads; /* their paths no longer hold the student's name */
} Owner;

typedef LIST_OF(Owner) Owners;

typedef struct Census {
    Arena *arena;
    Pile *pile;
    const char *source; /* the folder or archive, as typed */
    const ProblemKeys *problems;
    bool has_one_problem;
    Strings roster_keys; /* sorted; they settle what the layout leaves open */
    Strings notes;       /* gets what is said of files that are no student's */
} Census;

bool owners_find(Census *census, Uploads uploads, Owners *owners);

/* Says that the upload is no student's, unless it is only a folder. */
void owners_note_stray(Census *census, const Upload *upload);
