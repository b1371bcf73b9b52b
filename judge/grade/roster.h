/* Which row of the roster is which owner. Names are compared in ever looser ways, and a way counts
 * only where exactly one row and one owner are alike by it. */
#pragma once

#include "grade/owners.h"
#include "grade/roster_file.h"

typedef struct Pairing {
    const RosterRow *row; /* NULL for an owner who is not on the roster */
    const Owner *owner;   /* NULL for a student who sent nothing */
    bool is_loose;        /* the names differ in more than case and punctuation */
} Pairing;

typedef LIST_OF(Pairing) Pairings;

/* Every row and every owner is in one pairing. */
Pairings roster_pair(Arena *arena, const Roster *roster, const Owners *owners);
