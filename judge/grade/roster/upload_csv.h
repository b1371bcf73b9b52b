/* Writes upload.csv: the course site's own export, with one grade column filled in. */
#pragma once

#include "grade/roster/roster_file.h"
#include "report/gradebook.h"

/* What became of a student's cell. */
typedef enum CellOutcome {
    CELL_FILLED,
    CELL_PROVISIONAL, /* filled: what is marked for review has full marks */
    CELL_NO_WORK,     /* filled with 0 */
    CELL_CAPPED,      /* filled with the maximum, above which Moodle takes nothing */
    CELL_IN_REVIEW,   /* from here on, the cell stays as it was */
    CELL_UNGRADED,
    CELL_EXCUSED,
    CELL_LOCKED,
    CELL_HAS_GRADE,       /* nothing was handed in, and the site has a grade */
    CELL_MAY_HAVE_WORK,   /* nothing was found, but some work is on no row */
    CELL_MAY_BE_IN_GROUP, /* nothing was found, but some work may be a group's */
    CELL_NONE,            /* the student is on no row */
    CELL_OUTCOME_COUNT,
} CellOutcome;

typedef struct UploadCsv {
    Text text; /* UTF-8 */
    char separator;
    double max_score; /* judge's own, before scaling */
    Strings students[CELL_OUTCOME_COUNT];
} UploadCsv;

/* The roster is an export whose grade column has no `absence`. */
UploadCsv upload_csv_make(Arena *arena, const Roster *roster, const Gradebook *book);
