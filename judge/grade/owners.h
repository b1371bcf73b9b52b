/* Whose each upload is. */
#pragma once

#include "grade/looks.h"

typedef enum Site {
    SITE_NONE,
    SITE_CANVAS,
    SITE_MOODLE,
    SITE_BRIGHTSPACE,
    SITE_BLACKBOARD,
} Site;

typedef struct Owner {
    const char *name;       /* no two owners have the same: namesakes are "NAME (ID)" */
    const char *plain_name; /* as the paths spell it, which namesakes share */
    Site site;              /* the course site that named the files */

    /* Canvas's or Brightspace's user id, Blackboard's user name, Moodle's participant number (which
     * holds for one assignment), or a pattern's {id}. NULL with none, as for anonymous work. */
    const char *site_id;

    /* What the site put before the student's own file names, or NULL: "limana_LATE_11" on Canvas,
     * and "Ana Lim_101_assignsubmission_file" on Moodle, whichever kind of work was handed in. */
    const char *site_prefix;

    bool is_late;    /* some upload is; each says so itself */
    Uploads uploads; /* their paths no longer hold the student's name */
} Owner;

typedef LIST_OF(Owner) Owners;

bool owners_find(Census *census, Uploads uploads, Owners *owners);
