/* Makes one class of the owners of all batches. Each batch is paired with the roster on its own,
 * and the owners of one row are one student. Owners who are on no row are joined by id or by name.
 */
#pragma once

#include "grade/roster/roster_matching.h"

/* Every row and every owner is in a pairing, except a test student who sent nothing, and no two
 * pairings have the same `student`. It is an error if an owner who is on no row could be either of
 * two in the earlier batches. */
bool joining_pair(Arena *arena, const Roster *roster, const OwnersByBatch *batches,
                  Pairings *pairings, Error *error);
