/* Which row of the roster is which owner. Ids are compared first, and then names in ever looser
 * ways. A way counts only where exactly one row and one owner are alike by it. */
#pragma once

#include "grade/layout/submitters.h"
#include "grade/roster/roster_file.h"

typedef struct Pairing {
    const char *student;  /* the row's name, or else the owner's */
    const RosterRow *row; /* NULL for an owner who is not on the roster */
    const Owner *owner;   /* NULL for a student who sent nothing */
    bool is_loose;        /* the names are only alike, so the work may be another's */
    bool is_group;        /* the owner is the row's group, which other rows share */
    bool may_lack_work;   /* some of the student's work may be under another name */
    const char *doubt;    /* why the student's grades need review, or NULL */
} Pairing;

typedef LIST_OF(Pairing) Pairings;

/* Pairs each batch on its own, and returns a list for each. A list has a pairing for every row, in
 * their order, and then one for each owner who is on no row. */
Pairings *roster_pair(Arena *arena, const Roster *roster, const OwnersByBatch *batches);
