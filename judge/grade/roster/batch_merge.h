/* Makes one class of the submitters of all batches. Each batch is paired with the roster on its
 * own, and the submitters of one row are one student. Submitters who are on no row are joined by id
 * or by name. */
#pragma once

#include "grade/roster/roster_matching.h"

/* Every row and every submitter is in a pairing, except a test student who sent nothing, and no two
 * pairings have the same `student`. It is an error if a submitter who is on no row could be either
 * of two in the earlier batches. */
bool batches_merge(Arena *arena, const Roster *roster, const SubmittersByBatch *batches,
                   Pairings *pairings, Error *error);
