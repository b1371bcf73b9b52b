/* A *submission* is one student's work on one problem. Each candidate for its solver is copied to a
 * folder of its own and judged, and the best run counts. */
#pragma once

#include "grade/submissions/unused_files.h"

typedef struct Candidate {
    /* A cleaned copy, in a folder that holds this candidate's files and nothing else. Its `name` is
     * the file's path as it was handed in. The path is NULL if the work is missing. */
    SourceFile solver;
    Strings other_files; /* the names of the files beside it */
    Strings handed_in;   /* the paths of all its files, as they were handed in */
    const char *label;   /* what tells it from the other candidates */
    bool is_late;        /* the course site marks one of its files so */
    bool is_guess;       /* there are several problems, and its name does not say which it is for */

    /* It is set for a reserve, which is judged only if the others fall short of full marks. */
    const char *why_aside;
    bool is_unnamed; /* it is a reserve that names no problem, and is already noted as unused */
    const Run *run;  /* NULL until it is judged */
} Candidate;

typedef struct Submission {
    const char *problem;
    LIST_OF(Candidate) candidates; /* at least one; the reserves come last */
    bool is_cut_short;             /* there were more than CANDIDATE_LIMIT */
    UnusedWork unused;
} Submission;

typedef LIST_OF(Submission) Submissions;

/* The folder that gets the copies. Each candidate has a numbered folder in it. */
typedef struct CopyFolder {
    const char *path;
    size_t count;
} CopyFolder;

/* Returns a submission for each assignment, and notes the files that none of them has. If a copy
 * cannot be written, it records a failure in the work's store. */
Submissions submissions_read(Arena *arena, StudentWork *work, const Assignments *assignments,
                             CopyFolder *copies, Student *student);

/* Whether a reserve could still change the grade, once the other candidates are judged. */
bool submission_needs_reserves(const Submission *submission);

/* Returns the candidate with the best run. The first must have been judged. */
const Candidate *submission_best(const Submission *submission);

/* Returns the best run, with its sources and its reasons for review. */
Run submission_run(Arena *arena, const Submission *submission);

/* Notes the files of the candidates that do not count. */
void submission_add_notes(Arena *arena, const Submission *submission, const Candidate *counted,
                          Student *student);
