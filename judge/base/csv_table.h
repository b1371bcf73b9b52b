/* Reads a CSV table as spreadsheets, course sites and people save it: separated by commas,
 * semicolons, tabs or bars, and perhaps with a title above the header. libcsv splits the rows.
 * Each cell keeps its place in the file, for messages and so that the file can be written again
 * with only some cells changed. */
#pragma once

#include <stdint.h>

#include "base/document.h"

#define CSV_NO_COLUMN SIZE_MAX

typedef struct CsvCell {
    const char *text; /* without quotes, and without blanks at either end */
    Text span;        /* as the file spells it */
} CsvCell;

typedef struct CsvRow {
    LIST_OF(CsvCell) cells;
    size_t width; /* the number of cells up to the last that is not empty */
    Text span;    /* without its line end */
    size_t line;
} CsvRow;

typedef LIST_OF(CsvRow) CsvRows;

typedef struct CsvTable {
    Document document;
    bool has_byte_order_mark;
    char separator;
    CsvRow header;
    CsvRows rows; /* those below the header that are not empty */
} CsvTable;

/* Tells the header from the rows above it. The separator is found by the same rule. */
typedef struct CsvHeaderRule {
    bool (*fits)(const CsvRow *row, const void *context);
    const void *context;
    const char *absence; /* the error's cause if none of the first rows fits */
} CsvHeaderRule;

/* Fails if no header is found, a quote is misplaced, or the file holds a Markdown fence or is a
 * spreadsheet's own format. */
bool csv_table_read(Arena *arena, const char *path, CsvHeaderRule rule, CsvTable *table,
                    Error *error);

/* Fails if the row has more cells than the header. */
bool csv_check_width(const CsvTable *table, const CsvRow *row, Error *error);

/* Returns the first column that has this name in any letter case, or CSV_NO_COLUMN. */
size_t csv_column(const CsvRow *header, const char *name);

/* Returns the text of a cell, or "" if the row has no such column. */
const char *csv_cell(const CsvRow *row, size_t column);
