/* Pairs submitters with the rows of the roster. Ids are compared first, and then names by ever
 * looser rules. A rule pairs only where exactly one row and one submitter match by it. */
#pragma once

#include "grade/layout/submitters.h"
#include "grade/roster/roster_file.h"

typedef struct Pairing {
    const char *student;        /* the row's name, or else the submitter's */
    const RosterRow *row;       /* NULL for a submitter who is not on the roster */
    const Submitter *submitter; /* NULL for a student who sent nothing */
    bool is_loose;              /* the names are only alike, so the work may be another's */
    bool is_group;              /* the submitter is the row's group, which other rows share */
    bool may_lack_work;         /* some of the student's work may be under another name */
    const char *doubt;          /* why the student's grades need review, or NULL */
} Pairing;

typedef LIST_OF(Pairing) Pairings;

/* Pairs each batch on its own, and returns a list for each. A list has a pairing for every row, in
 * their order, and then one for each submitter who is on no row. */
Pairings *roster_pair(Arena *arena, const Roster *roster, const SubmittersByBatch *batches);
