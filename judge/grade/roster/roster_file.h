/* Reads the students of a class from a teacher's own table, or from a course site's export. */
#pragma once

#include "base/string_list.h"
#include "grade/roster/roster_format.h"

typedef struct RosterRow {
    const char *student;       /* no two rows have the same: namesakes are "NAME (ID)" */
    const char *plain_name;    /* which namesakes share */
    const char *reversed_name; /* where the roster tells first from last name; else NULL */
    const char *site_id;       /* Canvas's user id or Moodle's participant number, or NULL */
    Strings other_ids;         /* a login, an email address, a student number */
    const char *group;         /* in a group assignment on Moodle; else "" */
    bool is_test_student;      /* the one that Canvas makes for a teacher's "Student View" */
    Strings details;           /* one for each of the roster's `columns` */
    const CsvRow *source;
} RosterRow;

typedef struct Roster {
    const char *path; /* NULL where there is no roster */
    CsvTable table;
    RosterFormat format;
    Strings columns;         /* those that describe a student, apart from the name */
    LIST_OF(RosterRow) rows; /* sorted by name */
    Strings notes;           /* on rows that are no student's */
} Roster;

/* `column` is the value of --column, or NULL. Namesakes need an id each, or it is an error. */
bool roster_read(Arena *arena, const char *path, const char *column, Roster *roster, Error *error);

/* Returns the row with exactly this `student`, or NULL. */
const RosterRow *roster_find(const Roster *roster, const char *student);
