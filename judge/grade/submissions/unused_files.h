/* Explains a student's files that no solver uses. Each gets a note, and a grade is marked for
 * review if one of them may hold the work that the problem lacks. */
#pragma once

#include "grade/submissions/candidate_search.h"
#include "results/results.h"

/* An unused file that may hold a problem's solver. */
typedef struct UnusedWork {
    const char *reason;  /* one line that names the files; NULL if there are none */
    const char *refusal; /* "x.zip was refused: …" if one of them was; else NULL */
    bool is_later;       /* one was handed in after the solver, which it may replace */
} UnusedWork;

/* Call these once the candidates for every problem are found. The strings go in `arena`. */
UnusedWork unused_work_find(Arena *arena, StudentWork *work, const Assignments *assignments,
                            const Assignment *assignment, const CandidateSet *set);
void unused_files_note(Arena *arena, StudentWork *work, const Assignments *assignments,
                       Student *student);
