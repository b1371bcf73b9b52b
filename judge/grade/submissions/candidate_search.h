/* Finds which of a student's files could be their solver for a problem.
 *
 * Paths say which files are for the problem, and the last attempt replaces the earlier ones. Of
 * the rest, a file's code may show that it is a test or a helper. Such a file is set aside as a
 * *reserve*, which is judged only if the others fall short. Every file that remains is a candidate.
 *
 * The file that is named after the problem may be an untouched starter. So a source that names no
 * problem, but fits this one, is a reserve too. It still counts as unused, since it may be the work
 * for another problem. */
#pragma once

#include "grade/submissions/solver_parts.h"

enum {
    /* This is for one student and one problem, and includes the reserves. */
    CANDIDATE_LIMIT = 8
};

/* A main file with its parts. */
typedef struct CandidateFiles {
    SolverParts parts;
    const char *why_aside; /* NULL unless it is a reserve */
    bool is_guess;   /* there are several problems, and its name does not say which it is for */
    bool is_unnamed; /* it is a reserve that names no problem */
} CandidateFiles;

typedef struct CandidateSet {
    LIST_OF(CandidateFiles) candidates; /* none if it is missing; the reserves come last */
    bool is_cut_short; /* past CANDIDATE_LIMIT there were more, and not only reserves */
    bool is_unlikely;  /* it is missing, or is a test or a file with no entry point */
    const StudentFile *blank_attempt; /* a blank file that came after the code, or NULL */
} CandidateSet;

/* Sets `is_used` on the candidates' files, and `why_unused` on those that it passes over. */
CandidateSet candidates_find(StudentWork *work, const Assignment *assignment);
