/* Finds what a source file offers to be called, by its declarations alone. The planner needs cases
 * or a signature to choose a function. This serves the commands that have neither yet. */
#pragma once

#include "suite/problem.h"

typedef struct DeclaredCall {
    Signature signature; /* a type that the source does not give is `any` */
    Text code;           /* see declared_code */
} DeclaredCall;

typedef struct DeclaredCalls {
    Text text;
    Outline outline;
    bool is_design;

    /* A design class's constructor and then its methods. Otherwise, each function that may be the
     * solution, which is usually one. */
    LIST_OF(DeclaredCall) calls;
} DeclaredCalls;

/* A file that cannot be read declares nothing. */
DeclaredCalls declared_calls_of(Arena *arena, const SourceFile *file);

/* Returns the signature of the file's one function, or NULL if it has none or several. */
const Signature *declared_function(const DeclaredCalls *declared);

/* Returns the lines of one of the outline's functions, up to the next function. */
Text declared_code(const DeclaredCalls *declared, const Function *function);
