/* Makes the two files that go back to a course site, and the remarks that a teacher must read
 * before sending them. upload.csv is the site's own export, with one grade column filled in.
 * feedback.zip has the students' pages, named so that the site's bulk upload hands each to its
 * student. */
#pragma once

#include "grade/output/publish.h"
#include "grade/roster/roster_matching.h"

/* Returns the name of the student's page in feedback.zip, or NULL if the site could not tell whose
 * it is. */
const char *feedback_name(Arena *arena, const Roster *roster, const Pairing *pairing);

/* Adds upload.csv and feedback.zip to the publication, where they can be made. Returns lines for
 * the terminal, which may be none. Where there is no roster, `roster` is zeroed. */
const char *site_files_add(Publication *publication, const Roster *roster, const Results *results);
