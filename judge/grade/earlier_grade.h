/* Compares a grade, before anything is judged, with the one that it would replace in the output
 * folder. A command that would lose students' work or a teacher's adjustments by an oversight is
 * refused. */
#pragma once

#include "grade/grading.h"
#include "grade/output/publish.h"

/* Empty if the folder has none that can be read. Such a file is not as judge wrote it, so
 * publishing keeps it. */
Results earlier_grade_read(Arena *arena, const OutputDir *output_dir);

/* `leaves_work_out` is set where the grade may go ahead although some work that the folder has will
 * be gone: it covers fewer problems, or files were taken out of the same submissions. */
bool earlier_grade_check(const Grading *grading, const Class *class, const Results *earlier,
                         bool *leaves_work_out, Error *error);

/* The record of where the submissions were read from, to publish for the next check. */
OutputFile earlier_grade_record(const Grading *grading);
