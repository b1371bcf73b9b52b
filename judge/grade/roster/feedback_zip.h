/* Writes feedback.zip: the students' pages, named so that a course site's bulk upload hands each to
 * its student. */
#pragma once

#include "grade/roster/roster_matching.h"
#include "report/gradebook.h"

/* The name of the student's page in the zip, or NULL if the site could not tell whose it is. */
const char *feedback_name(Arena *arena, const Roster *roster, const Pairing *pairing);

/* Packs the page of each student who has a `feedback_name`. If none has, `zip` stays empty. */
bool feedback_zip_make(Arena *arena, const Results *results, const Gradebook *book, Text *zip,
                       Error *error);
