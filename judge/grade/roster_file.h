/* A table as spreadsheets and people save it: with commas, semicolons or tabs, and perhaps a title
 * above the header. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct RosterRow {
    const char *student;
    Strings details; /* one for each column */
    size_t line;
} RosterRow;

typedef struct Roster {
    const char *path;
    Strings columns; /* all but `student` */
    LIST_OF(RosterRow) rows;
    Strings notes; /* on rows that are no student's */
} Roster;

/* Each student has one row, or it is an error. */
bool roster_read(Arena *arena, const char *path, Roster *roster, Error *error);
