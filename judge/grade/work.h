/* One student's files, with their archives opened and what each name says. */
#pragma once

#include "grade/owners.h"
#include "language/language.h"

typedef struct Piece {
    Upload upload;
    const char *plain_path;   /* without resubmission suffixes, and with archives as folders */
    const Language *language; /* NULL for a header */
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
} Piece;

typedef struct Work {
    Arena *arena; /* lasts for this student alone */
    Pile *pile;
    const ProblemKeys *problems;
    LIST_OF(Piece) pieces; /* the sources; shallowest first, and latest first */
    Uploads others;        /* files of no use, refused ones included */
    int64_t source_bytes;
    size_t archives;
} Work;

/* Start `work` with its first three fields. False only for the machine's faults. */
bool work_gather(Work *work, const Uploads *uploads);

/* False, with the upload's refusal set, if it cannot be read. */
bool piece_read(Work *work, Piece *piece);

/* Empty if it cannot be read. A header is read in the language of the file that uses it. */
const Outline *piece_outline(Work *work, Piece *piece, const Language *language);
