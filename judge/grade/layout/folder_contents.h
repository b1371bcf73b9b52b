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

/* The entries with work that lie directly in one folder. An archive counts as a folder. */
typedef struct FolderContents {
    Strings site_students;
    size_t known_students; /* on the roster, or in an earlier batch */
    bool has_named_student;
    Strings other_folders; /* these two lists have the students that they would be */
    Strings other_files;
    bool has_solver_file;
    bool has_solver_folder;
    bool has_solver;
    bool has_empty_folder; /* one with no work */
} FolderContents;

FolderContents folder_contents(const Batch *batch, const BatchLevel *level);

/* Counts the other folders and the other files. */
size_t folder_possible_students(const FolderContents *contents);

/* Reads the level's sources, and takes those that another imports out of `other_files`. */
void folder_drop_imported(const Batch *batch, const BatchLevel *level, FolderContents *contents);

/* Counts the level's *projects*: its archives, and its folders that have a solver below them. */
size_t folder_projects(const Batch *batch, const BatchLevel *level);

/* Whether a course site, the roster or an earlier batch names the entry's student. */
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

FolderReading folder_read(const Batch *batch, const BatchLevel *level, const FolderEntry *folder);

/* Reads the problems' folders of a level together, and updates `reading` if they hold students.
 * `may_be_one_student` says that the folder around them may be a student's. */
void folder_read_problems(const Batch *batch, const BatchLevel *level, bool may_be_one_student,
                          FolderReading *reading);
