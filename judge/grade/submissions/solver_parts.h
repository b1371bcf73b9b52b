/* Finds the files that go with a solver's main file: what it imports, what defines the names that
 * it uses, and in a folder of its own the other sources that do not clash with it. Any other file
 * is left out, because an old copy or a draft could keep a right solver from building. */
#pragma once

#include "grade/submissions/assignment.h"

typedef struct SolverPart {
    StudentFile *file;
    const char *name; /* where it goes, relative to the main file */
    bool has_rival;   /* another file could take its place */
} SolverPart;

typedef LIST_OF(SolverPart) SolverParts;

typedef LIST_OF(SolverParts) SolverPartsList;

/* `first` has been read, and is the first of the parts. Where different files could be one part,
 * there is a set of parts for each way to choose: at least one, and at most `most`. */
SolverPartsList solver_parts_gather(StudentWork *work, const Assignment *assignment,
                                    StudentFile *first, size_t most);

/* Returns only the parts that it imports or uses, in the first of those ways. */
SolverParts solver_parts_needed(StudentWork *work, const Assignment *assignment,
                                StudentFile *first);
