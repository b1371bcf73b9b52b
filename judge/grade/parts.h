/* The files that go with a solver's main file: what it imports, what defines the names that it
 * uses, and in a folder of its own the other sources that do not clash with it. Anything more
 * might be an old copy or a scrap, and keep a right solver from building. */
#pragma once

#include "grade/assignment.h"
#include "grade/work.h"

typedef struct Part {
    Piece *piece;
    const char *name; /* where it goes, relative to the main file */
} Part;

typedef LIST_OF(Part) Parts;

/* `first` has been read, and is the first of the parts. */
Parts parts_gather(Work *work, const Assignment *assignment, Piece *first);
