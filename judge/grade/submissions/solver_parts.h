/* The files that go with a solver's main file: what it imports, what defines the names that it
 * uses, and in a folder of its own the other sources that do not clash with it. Anything more
 * might be an old copy or a scrap, and keep a right solver from building. */
#pragma once

#include "grade/submissions/assignment.h"
#include "grade/submissions/student_work.h"

typedef struct Part {
    Piece *piece;
    const char *name; /* where it goes, relative to the main file */
    bool has_rival;   /* another file could take its place */
} Part;

typedef LIST_OF(Part) Parts;

typedef LIST_OF(Parts) PartsList;

/* `first` has been read, and is the first of the parts. Where different files could be one part,
 * there is a set of parts for each way to choose: at least one, and at most `most`. */
PartsList parts_gather(Work *work, const Assignment *assignment, Piece *first, size_t most);

/* Only the parts that it imports or uses, in the first of those ways. */
Parts parts_needed(Work *work, const Assignment *assignment, Piece *first);
