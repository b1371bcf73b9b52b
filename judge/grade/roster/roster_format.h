/* Finds what kind of file a roster is, and what its columns hold. Canvas and Moodle write their
 * exports in fixed formats, which also say which column takes a grade. */
#pragma once

#include "base/csv_table.h"

typedef enum RosterKind {
    ROSTER_PLAIN,
    ROSTER_CANVAS,
    ROSTER_MOODLE_WORKSHEET,
    ROSTER_MOODLE_GRADEBOOK,
} RosterKind;

/* The column of an export that upload.csv fills. */
typedef struct GradeColumn {
    size_t index;
    double maximum;      /* 0 where the export does not give it */
    char decimal_mark;   /* as the export writes numbers */
    const char *absence; /* why no column can be filled, and the remedy; else NULL */
} GradeColumn;

/* A column that the file lacks is CSV_NO_COLUMN. */
typedef struct RosterFormat {
    RosterKind kind;
    bool is_translated; /* Moodle's headings are not English, so only places tell the columns */
    size_t name;
    size_t rest_of_name; /* where first and last names have a column each */
    size_t site_id;
    size_t group;       /* of a group assignment's worksheet */
    size_t details_end; /* the columns from here on hold grades, and do not describe the student */
    GradeColumn grade;
} RosterFormat;

/* `column` is the value of --column, or NULL. It is an error if that does not name exactly one
 * column that can take a grade. */
bool roster_table_read(Arena *arena, const char *path, const char *column, CsvTable *table,
                       RosterFormat *format, Error *error);
