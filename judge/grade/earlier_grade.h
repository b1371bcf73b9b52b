/* Compares a grade, before anything is judged, with the one that it would replace in the output
 * folder. A command that would lose students' work or a teacher's adjustments by an oversight is
 * refused. */
#pragma once

#include "grade/grading.h"
#include "grade/output/publish.h"

/* Also resolves the adjustments, and checks that no spreadsheet has changed their signs. It sets
 * `leaves_work_out` where the grade may go ahead although some work that the folder has will be
 * gone: it covers fewer problems, or files were taken out of the same submissions. */
bool earlier_grade_check(Grading *grading, const ClassWork *class, Error *error);

/* Returns the record of where the submissions were read from, to publish for the next check. */
OutputFile earlier_grade_record(const Grading *grading);
