/* What a problem says about the files that may be handed in for it. */
#pragma once

#include "grade/naming.h"
#include "suite/suite.h"

typedef struct Assignment {
    const char *id;
    const char *key;
    const char *entry;  /* the function or class that is called; NULL for a program */
    bool is_alone;      /* no other problem is being graded */
    bool wants_program; /* the student writes the `main` */
    bool has_teachers_main;
    Strings teachers_words; /* the identifiers in its `support` files; sorted */
} Assignment;

/* If the problem does not load, names alone decide: the engine says what is wrong with it. */
Assignment assignment_load(Arena *arena, const Suite *suite, const char *id);

bool assignment_is_mentioned(const Assignment *assignment, Mention mention);
bool assignment_allows(const Assignment *assignment, const Language *language);

/* Whether `support` has a file of this name, which replaces the student's. */
bool assignment_supplies(const Assignment *assignment, const char *path);
