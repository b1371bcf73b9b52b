/* Finds out whether a contained solver could read what it must not, by trying. */
#pragma once

#include "language/language.h"

typedef struct LeakTest {
    Strings secrets;                     /* as the engine is to be given them */
    LIST_OF(const Language *) languages; /* each has its own tools in reach; NULL stands for none */
    Strings files;                       /* real paths of files that are not empty */
    Strings answer_files;                /* real paths of files whose size must be secret too */
} LeakTest;

typedef struct Leak {
    const char *file;         /* the first that could be read, or NULL */
    bool is_size_only;        /* its size could be seen, and no file could be read */
    const Language *language; /* by a solver in this; NULL for any */
    unsigned layers;          /* on in every sandbox that was tried */
} Leak;

/* It fails if the attempt cannot be made, as where no sandbox starts. */
bool leak_find(Arena *arena, const LeakTest *test, Leak *leak, Error *error);
