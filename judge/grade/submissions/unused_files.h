/* What is said of a student's files that no solver uses: a note on each, and a reason for review
 * where one of them may hold the work that a problem lacks. */
#pragma once

#include "grade/submissions/candidate_search.h"
#include "results/results.h"

/* An unused file that may hold a problem's solver. */
typedef struct UnusedWork {
    const char *reason;  /* one line that names the files; NULL if there are none */
    const char *refusal; /* "x.zip was refused: …" if one of them was; else NULL */
    bool is_later;       /* one was handed in after the solver, which it may replace */
} UnusedWork;

/* Call these once every problem's choice is made. The strings go in `arena`. */
UnusedWork unused_work_find(Arena *arena, Work *work, const Assignments *assignments,
                            const Assignment *assignment, const Choice *choice);
void unused_files_note(Arena *arena, Work *work, const Assignments *assignments, Student *student);
