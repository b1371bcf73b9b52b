/* What a problem says about the files that may be handed in for it. */
#pragma once

#include "grade/submissions/student_work.h"
#include "suite/suite.h"

/* One of the problem's `support` files. */
typedef struct Given {
    const char *name;
    const Language *language; /* NULL for a header */
    Outline outline;
} Given;

typedef struct Assignment {
    const char *id;
    const char *key;
    bool is_alone;     /* no other problem is being graded */
    bool is_program;   /* and not a function or a class */
    const char *entry; /* the function or class that is called, or NULL */
    Strings languages; /* none for all */
    LIST_OF(Given) given;
} Assignment;

typedef LIST_OF(Assignment) Assignments;

/* If the problem does not load, names alone decide: the engine says what is wrong with it. */
Assignment assignment_load(Arena *arena, const Suite *suite, const char *id);

bool assignment_is_mentioned(const Assignment *assignment, Mention mention);

/* How plainly a file's path says that it is for a problem. */
typedef enum Claim {
    CLAIM_NONE,
    CLAIM_MISPLACED, /* its name and its folder name different problems */
    CLAIM_ALONE,     /* it names no problem, and only this one is being graded */
    CLAIM_LIKELY,    /* it has the problem among its words */
    CLAIM_SURE,
} Claim;

Claim assignment_claim(const Assignment *assignment, const Piece *piece);

/* Whether a source has what the problem calls: its function, a program's `main`, or a function
 * that the problem's own `main` uses. */
bool assignment_fits(const Assignment *assignment, Work *work, Piece *piece);

/* Whether a source neither defines the function nor reads input, and either imports a test
 * framework or is a program with the word "test" in its path. */
bool assignment_is_tested_by(const Assignment *assignment, Work *work, Piece *piece);

bool assignment_allows(const Assignment *assignment, const Language *language);

/* Whether it is a program whose `main` the student writes. */
bool assignment_wants_main(const Assignment *assignment, const Language *language);

/* Whether `support` has a file of this name, which replaces the student's. */
bool assignment_supplies(const Assignment *assignment, const char *path);
