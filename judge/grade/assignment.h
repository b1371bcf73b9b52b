/* What a problem says about the files that may be handed in for it. */
#pragma once

#include "grade/naming.h"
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

/* If the problem does not load, names alone decide: the engine says what is wrong with it. */
Assignment assignment_load(Arena *arena, const Suite *suite, const char *id);

bool assignment_is_mentioned(const Assignment *assignment, Mention mention);
bool assignment_allows(const Assignment *assignment, const Language *language);

/* Whether it is a program whose `main` the student writes. */
bool assignment_wants_main(const Assignment *assignment, const Language *language);

/* Whether `support` has a file of this name, which replaces the student's. */
bool assignment_supplies(const Assignment *assignment, const char *path);
