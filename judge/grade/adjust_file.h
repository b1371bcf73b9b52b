/* Reads the file that --adjust names: a table with the columns student, problem, score and perhaps
 * comment. What a spreadsheet may have garbled is an error, wherever that can be seen. */
#pragma once

#include "base/csv_table.h"

typedef enum ScoreAction {
    SCORE_KEEP,    /* the cell is empty */
    SCORE_SET,     /* 7 */
    SCORE_ADD,     /* +1, or -2 with a negative amount */
    SCORE_PERCENT, /* -20%, with the amount 20 */
} ScoreAction;

typedef struct AdjustRow {
    size_t line;
    CsvCell student;
    CsvCell problem;
    CsvCell score;
    const char *comment; /* printable, or NULL */
    ScoreAction action;
    double amount;
    bool is_spelled_out; /* a word gives the action, so no spreadsheet has changed it */
} AdjustRow;

typedef struct AdjustFile {
    const char *path;
    Document document;
    LIST_OF(AdjustRow) rows;
} AdjustFile;

bool adjust_file_read(Arena *arena, const char *path, AdjustFile *file, Error *error);

/* Reads "10%" or "2,5 %". False unless it is such a share, from 0 to 100. */
bool percent_parse(Text text, double *percent);
