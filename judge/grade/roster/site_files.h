/* Makes the two files that go back to a course site, and the remarks that a teacher must read
 * before sending them. */
#pragma once

#include "grade/output/publish.h"
#include "grade/roster/roster_file.h"

/* Adds upload.csv and feedback.zip to the publication, where they can be made. Returns lines for
 * the terminal, which may be none. Where there is no roster, `roster` is zeroed. */
const char *site_files_add(Publication *publication, const Roster *roster, const Results *results);
