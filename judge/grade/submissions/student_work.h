/* One student's files, with their archives opened and what each name says. */
#pragma once

#include "grade/layout/submitters.h"
#include "language/language.h"

typedef struct Piece {
    Upload upload;
    const char *plain_path;   /* without resubmission suffixes, and with archives as folders */
    const Language *language; /* NULL for a header, and for what is no source */
    Mention own;              /* what its name says */
    Mention around;           /* what its nearest folder says that names a problem */
    const char *root;         /* that folder's plain path, or NULL */
    int version;
    const struct Piece *newer; /* the version that replaces it, or NULL */

    Text text; /* as UTF-8; set by piece_read */
    const Language *outline_language;
    Outline outline;

    bool is_used;
    const char *why_unused; /* NULL where there is nothing special to say */
    bool is_copy;           /* of a file that is judged */
    bool is_in_review;      /* it is unused, and may hold the work that a problem lacks */
} Piece;

typedef LIST_OF(Piece) Pieces;

typedef struct Work {
    Arena *arena; /* lasts for this student alone */
    Pile *pile;
    const ProblemKeys *problems;
    Site site;
    Pieces pieces; /* the sources; the versions of one file are together, the latest first */
    Pieces others; /* files of no use, refused ones included */
    int64_t source_bytes;
    size_t archives;
} Work;

/* Start `work` with its first four fields. False only for the machine's faults. */
bool work_gather(Work *work, const Uploads *uploads);

/* Positive if `a` came in a later batch or attempt than `b`, and 0 if nothing says. Canvas numbers
 * each file of one attempt, so there its numbers order only the versions of one file. */
int piece_compare_attempts(const Work *work, const Piece *a, const Piece *b);

/* For two pieces of one plain path. Positive if `a` is the later, or has the higher number. */
int piece_compare_versions(const Piece *a, const Piece *b);

/* False, with the upload's refusal set, if it cannot be read. */
bool piece_read(Work *work, Piece *piece);

/* False if it cannot be read. */
bool piece_is_blank(Work *work, Piece *piece);

/* Empty if it cannot be read. A header is read in the language of the file that uses it. */
const Outline *piece_outline(Work *work, Piece *piece, const Language *language);
