/* Gathers one student's files. Their archives are opened, each path is read for the problem that it
 * names and for a version number, and a file is linked to the later version that replaces it. */
#pragma once

#include "grade/layout/submitters.h"
#include "language/language.h"

typedef struct StudentFile {
    Upload upload;
    const char *plain_path;        /* without resubmission suffixes, and with archives as folders */
    const Language *language;      /* NULL for a header, and for what is no source */
    ProblemMention file_mention;   /* the problem that its own name refers to */
    ProblemMention folder_mention; /* likewise, for the nearest folder that refers to one */
    const char *root;              /* that folder's plain path, or NULL */
    bool names_problem;            /* one of the two mentions has a problem */
    bool is_source;                /* by its name, even if it was refused; a header is one */
    int version;                   /* the sum of the suffixes in its path */
    int part_number;    /* the sum of those that may number an exercise, as in "part-2" */
    int v_number;       /* the number of a suffix such as "_v2" in its path, or 0 */
    const char *series; /* the plain path up to that suffix, or NULL */
    bool is_draft;      /* some file of that series is "_v1" */
    const struct StudentFile *newer; /* the version that replaces it, or NULL */

    Text text; /* as UTF-8; set by student_file_read */
    const Language *outline_language;
    Outline outline;

    bool is_used;
    const char *why_unused; /* NULL where there is nothing special to say */
    bool is_copy;           /* of a file that is judged */
    bool is_in_review;      /* it is unused, and may hold the work that a problem lacks */
} StudentFile;

typedef LIST_OF(StudentFile) StudentFiles;

typedef struct StudentWork {
    Arena *arena; /* lasts for this student alone */
    UploadStore *store;
    const ProblemKeys *problems;
    CourseSite site;
    StudentFiles sources; /* the sources; the versions of one file are together, the latest first */
    StudentFiles others;  /* refused files, and those that are no source */
    int64_t source_bytes;
    size_t archives;
} StudentWork;

/* The caller sets the first three fields of `work`. */
void student_work_gather(StudentWork *work, const Submitter *submitter);

/* Works like upload_compare_attempts, but compares only the batches of work from Canvas. Canvas
 * numbers each file of one attempt, so its numbers order only the versions of one file. */
int student_file_compare_attempts(const StudentWork *work, const StudentFile *a,
                                  const StudentFile *b);

/* Compares two files of one plain path. The greater is the later, or has the higher number. */
int student_file_compare_versions(const StudentFile *a, const StudentFile *b);

/* A "_v1" is not later than a name with no number, which may well be the final version. So within
 * one attempt, a series that has a "_v1" neither replaces other files nor is replaced by them. */
bool student_files_are_unordered(const StudentWork *work, const StudentFile *a,
                                 const StudentFile *b);

/* Sets `text`. If the file cannot be read, it sets the upload's refusal and returns false. */
bool student_file_read(StudentWork *work, StudentFile *file);

/* A file that cannot be read is not blank. */
bool student_file_is_blank(StudentWork *work, StudentFile *file);

/* The outline is empty if the file cannot be read. A header is read in the language of the file
 * that uses it. */
const Outline *student_file_outline(StudentWork *work, StudentFile *file, const Language *language);
