/* Whose each upload is. */
#pragma once

#include "grade/looks.h"

typedef struct Owner {
    const char *name;    /* no two owners have the same */
    const char *site_id; /* the student's own id on the course site, or NULL */
    bool is_late;
    Uploads uploads; /* their paths no longer hold the student's name */
} Owner;

typedef LIST_OF(Owner) Owners;

bool owners_find(Census *census, Uploads uploads, Owners *owners);
