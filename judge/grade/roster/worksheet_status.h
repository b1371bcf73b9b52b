/* Reads the Status column of Moodle's grading worksheet, which says who submitted and who was late.
 * The download of submissions says neither. */
#pragma once

#include "grade/roster/roster_file.h"
#include "results/results.h"

/* Whether the roster is Moodle's worksheet, but has no Status column in English. */
bool worksheet_status_is_unreadable(const Roster *roster);

/* Marks late work as late, and marks for review a student who submitted but has no solver. */
void worksheet_status_apply(Arena *arena, const Roster *roster, Results *results);
