/* An *assignment* is what grading needs to know of a problem in order to tell which of a student's
 * files are for it: its name, its entry point, its languages and its support files. */
#pragma once

#include "grade/submissions/student_work.h"
#include "suite/suite.h"

/* One of the problem's `support` files. */
typedef struct SupportOutline {
    const char *name;
    const Language *language; /* NULL for a header */
    Outline outline;
} SupportOutline;

typedef struct Assignment {
    const char *id;
    const char *key;
    const char *file_key; /* of the problem's "file", or NULL */
    bool is_module;       /* the problem's tests import the solver */
    bool is_alone;        /* all the problems that are being graded have one file */
    bool is_program;      /* the solver is a program, and not a function or a class */
    const char *entry;    /* the function or class that is called, or NULL */
    Strings languages;    /* none for all */
    LIST_OF(SupportOutline) support;
} Assignment;

typedef LIST_OF(Assignment) Assignments;

/* If the problem does not load, names alone decide: the engine says what is wrong with it. */
Assignment assignment_load(Arena *arena, const Suite *suite, const char *id);

bool assignment_is_mentioned(const Assignment *assignment, ProblemMention mention);

/* How plainly a file's path says that it is for a problem. */
typedef enum Relevance {
    RELEVANCE_NONE,
    RELEVANCE_MISPLACED,    /* its name and its folder name different problems */
    RELEVANCE_ONLY_PROBLEM, /* it names no problem, and only this one is being graded */
    RELEVANCE_LIKELY,       /* it has the problem among its words */
    RELEVANCE_SURE,
} Relevance;

Relevance assignment_relevance(const Assignment *assignment, const StudentFile *file);

/* Whether a source has what the problem calls: its function, a program's `main`, or a function
 * that the problem's own `main` uses. */
bool assignment_fits(const Assignment *assignment, StudentWork *work, StudentFile *file);

/* Whether a source neither defines the function nor reads input, and either imports a test
 * framework or is a program with the word "test" in its path. */
bool assignment_is_tested_by(const Assignment *assignment, StudentWork *work, StudentFile *file);

bool assignment_allows(const Assignment *assignment, const Language *language);

/* Whether it is a program whose `main` the student writes. */
bool assignment_wants_main(const Assignment *assignment, const Language *language);

/* Whether `support` has a file of this name, which replaces the student's. */
bool assignment_supplies(const Assignment *assignment, const char *path);
