/* Tells whether a folder holds one student's work or a class, from the names of what is in it.
 *
 * An entry that a course site named, or whose name is on the roster, is a *named* student. A file
 * or folder that is named after a problem, or a main file, is a *solver*. Any other folder, archive
 * or source may be a student, unless another source imports it. No other name has a meaning. */
#pragma once

#include "grade/layout/batch.h"

enum {
    /* A folder with more projects than this is not taken for one student's without --layout. */
    STUDENT_PROJECT_LIMIT = 3
};

/* The entries with work that lie directly in one folder. */
typedef struct FolderContents {
    Strings site_students;
    size_t known_students; /* on the roster, or in an earlier batch */
    size_t solver_files;
    size_t solver_folders; /* archives too */
    Strings other_folders; /* archives too; these two lists have the students that they would be */
    Strings other_files;
    size_t empty_folders; /* those with no work */
} FolderContents;

FolderContents folder_contents(const Batch *batch, const BatchLevel *level);

size_t folder_named_students(const FolderContents *contents);
size_t folder_possible_students(const FolderContents *contents);
size_t folder_solvers(const FolderContents *contents);

/* Reads the level's sources, and takes those that another imports out of `other_files`. */
void folder_drop_imported(const Batch *batch, const BatchLevel *level, FolderContents *contents);

/* Counts the level's *projects*: its archives, and its folders that have a solver below them. */
size_t folder_projects(const Batch *batch, const BatchLevel *level);

bool entry_is_named_student(const Batch *batch, const FolderEntry *entry);

/* Whether it is a folder or an archive that is named after a problem. */
bool entry_is_problem_folder(const Batch *batch, const FolderEntry *entry);

typedef enum FolderKind {
    FOLDER_STUDENT,
    FOLDER_NESTED_STUDENT, /* one student's work, in an inner folder that may bear their name */
    FOLDER_UNCLEAR,        /* one student's work, or a class */
    FOLDER_CLASS,
} FolderKind;

/* What a folder holds, looking through lone folders and problems' folders. */
typedef struct FolderReading {
    FolderKind kind;
    int depth;        /* of the entries that are, or may be, students */
    bool is_named;    /* a site or the roster names some of them */
    bool has_folders; /* some of them are folders or archives */
    Strings names;    /* of those that nothing names */
} FolderReading;

/* These two return false only for a system error. */
bool folder_read(const Batch *batch, const BatchLevel *level, const FolderEntry *folder,
                 FolderReading *reading);

/* Reads the problems' folders of a level together. `may_be_one_student` says that the folder around
 * them may be a student's. */
bool folder_read_problems(const Batch *batch, const BatchLevel *level, bool may_be_one_student,
                          FolderReading *reading);
