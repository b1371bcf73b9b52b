/* The formats follow Canvas's lib/gradebook_exporter.rb, and Moodle's mod/assign/gradingtable.php
 * and grade/export/txt. Canvas's headings are the same in every language; Moodle's are not. */
#include "grade/roster/roster_format.h"

#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "grade/layout/name_keys.h"

#define NO_HEADER                                                                                  \
    "it has no column named \"student\"; put that above the students' names. If it is Moodle's "   \
    "export in another language than English, name its grade column with --column"

enum {
    /* An export has a name, something to tell the student by, and a grade. */
    FEWEST_EXPORT_COLUMNS = 3,
    UNIX_TIME_DIGITS = 10,
};

typedef LIST_OF(size_t) Columns;

static const char *final_number(const char *cell) {
    const char *start = cell + strlen(cell);
    while (start > cell && is_digit(start[-1])) {
        start--;
    }
    return start;
}

/* Reads a number as Canvas's importer does: the last point or comma is the decimal mark, and others
 * group thousands. It leaves `mark` alone where there is none. */
static bool read_number(const char *cell, double *number, char *mark) {
    SCOPED_ARENA(scratch);
    Buffer digits = {.arena = &scratch};
    const char *plain = text_replace(&scratch, text_of(cell), "\u00a0", "");
    if (!is_digit(*plain) || plain[strspn(plain, "0123456789., '")]) {
        return false;
    }
    for (const char *at = plain; *at; at++) {
        if (is_digit(*at)) {
            buffer_add_char(&digits, *at);
        } else if (strchr(".,", *at) && !strpbrk(at + 1, ".,")) {
            buffer_add_char(&digits, '.');
            *mark = *at;
        }
    }
    *number = strtod(buffer_string(&digits), NULL);
    return true;
}

static bool is_number(const char *cell) {
    return read_number(cell, &(double){0}, &(char){0});
}

static bool has(const CsvRow *header, const char *name) {
    return csv_column(header, name) != CSV_NO_COLUMN;
}

static bool has_split_canvas_names(const CsvRow *header) {
    return has(header, "LastName") && has(header, "FirstName") && !has(header, "student");
}

static Columns columns_from(Arena *arena, const CsvRow *header, size_t first) {
    Columns columns = {0};
    for (size_t i = first; i < header->width; i++) {
        LIST_PUSH(arena, &columns, i);
    }
    return columns;
}

typedef enum HeadingFit {
    HEADING_NO_FIT,
    HEADING_START,
    HEADING_TITLE, /* all but the id or the display type in brackets: "HW1" for "HW1 (4411)" */
    HEADING_WHOLE,
} HeadingFit;

static HeadingFit fit_of(const char *heading, const char *wanted) {
    Text start = text_head(text_of(heading), strlen(wanted));
    if (!text_is_any_case(start, wanted)) {
        return HEADING_NO_FIT;
    }
    const char *rest = text_end(start);
    if (!*rest) {
        return HEADING_WHOLE;
    }
    return *rest == ' ' && strrchr(rest, '(') == rest + 1 ? HEADING_TITLE : HEADING_START;
}

/* Returns the columns that fit best, so that "HW1" is not also "HW10". Moodle's "Assignment: " may
 * be left out. */
static Columns columns_named(Arena *arena, const CsvRow *header, const Columns *among,
                             const char *wanted) {
    Columns named = {0};
    HeadingFit best = HEADING_START;
    FOR_EACH(column, among) {
        const char *heading = csv_cell(header, *column);
        const char *colon = strstr(heading, ": ");
        HeadingFit fit = fit_of(heading, wanted);
        if (fit == HEADING_NO_FIT && colon) {
            fit = fit_of(colon + 2, wanted);
        }
        if (fit > best) {
            best = fit;
            named = (Columns){0};
        }
        if (fit == best) {
            LIST_PUSH(arena, &named, *column);
        }
    }
    return named;
}

/* What a format is read from. */
typedef struct RosterTable {
    Arena *arena;
    const CsvTable *table;
    const char *wanted; /* the value of --column, or NULL */
    RosterFormat *format;
    Error *error;
} RosterTable;

static const char *headings_text(const RosterTable *export, const Columns *columns) {
    Strings names = {0};
    FOR_EACH(column, columns) {
        const char *heading = csv_cell(&export->table->header, *column);
        strings_printf(export->arena, &names, "\"%s\"", heading);
    }
    return names.count ? printable_line(export->arena, strings_join(export->arena, &names, ", "))
                       : "none";
}

/* Chooses the column to fill. Without --column, several to choose from are no error: the class is
 * graded, and only upload.csv is left out. */
static bool choose_column(const RosterTable *export, const Columns *columns) {
    Arena *arena = export->arena;
    const CsvTable *table = export->table;
    Columns named =
        export->wanted ? columns_named(arena, &table->header, columns, export->wanted) : *columns;
    if (named.count == 1) {
        export->format->grade.index = named.items[0];
        return true;
    }
    const char *list = headings_text(export, named.count ? &named : columns);
    if (!export->wanted) {
        export->format->grade.absence =
            named.count ? string_printf(arena, "name the column to fill with --column: %s", list)
                        : "the roster has no assignment's column; export it again with one";
        return true;
    }
    return error_in_file(export->error, table->document.name,
                         named.count ? "--column \"%s\" fits several columns: %s"
                                     : "--column \"%s\" starts no column that takes a grade; those "
                                       "are: %s",
                         printable_line(arena, export->wanted), list);
}

static void read_maximum(const RosterTable *export, const char *cell) {
    GradeColumn *grade = &export->format->grade;
    if (!grade->absence &&
        (!read_number(cell, &grade->maximum, &grade->decimal_mark) || grade->maximum <= 0)) {
        grade->absence = string_printf(
            export->arena,
            "the roster gives no maximum for %s; give the assignment points on the site, and "
            "download the roster again",
            headings_text(export, &(Columns){&grade->index, 1}));
    }
}

static size_t canvas_name_column(const CsvRow *header) {
    return csv_column(header, has_split_canvas_names(header) ? "LastName" : "Student");
}

static const CsvRow *points_possible_row(const CsvTable *table) {
    return LIST_FIND(row, &table->rows,
                     text_is_any_case(text_of(csv_cell(row, canvas_name_column(&table->header))),
                                      "Points Possible"));
}

/* A teacher's own "Student,ID,Section" has neither Canvas's login column nor its row of points. */
static bool is_canvas(const CsvTable *table) {
    const CsvRow *header = &table->header;
    return canvas_name_column(header) != CSV_NO_COLUMN && has(header, "ID") &&
           (has(header, "SIS Login ID") || points_possible_row(table));
}

/* An assignment's heading ends in its id. So may a total's, with a grading period named "2026", but
 * a total has "(read only)" for its points. */
static bool is_canvas_assignment(const char *heading, const char *points) {
    const char *bracket = strrchr(heading, '(');
    return bracket && is_digit(bracket[1]) &&
           strcmp(bracket + 1 + strspn(bracket + 1, "0123456789"), ")") == 0 &&
           (!*points || is_number(points));
}

static bool read_canvas(const RosterTable *export) {
    const CsvRow *header = &export->table->header;
    const CsvRow *points = points_possible_row(export->table);
    const CsvRow no_points = {0};
    RosterFormat *format = export->format;
    points = points ? points : &no_points;
    format->kind = ROSTER_CANVAS;
    format->name = canvas_name_column(header);
    if (has_split_canvas_names(header)) {
        format->rest_of_name = csv_column(header, "FirstName");
    }
    format->site_id = csv_column(header, "ID");
    Columns assignments = {0};
    for (size_t i = format->site_id + 1; i < header->width; i++) {
        if (is_canvas_assignment(csv_cell(header, i), csv_cell(points, i))) {
            LIST_PUSH(export->arena, &assignments, i);
        }
    }
    format->details_end = assignments.count ? assignments.items[0] : header->width;
    if (format->name != 0 || format->site_id != (has_split_canvas_names(header) ? 2 : 1)) {
        format->grade.absence =
            "Canvas needs the name and the ID as the first columns; use its export as it is";
        return true;
    }
    if (!choose_column(export, &assignments)) {
        return false;
    }
    read_maximum(export, csv_cell(points, format->grade.index));
    return true;
}

static const char *first_cell(const CsvTable *table, size_t column) {
    return table->rows.count ? csv_cell(table->rows.items, column) : "";
}

/* Under anonymous marking a worksheet has no names, and a student is "Participant 101". */
static bool read_worksheet(const RosterTable *export) {
    const CsvRow *header = &export->table->header;
    RosterFormat *format = export->format;
    format->kind = ROSTER_MOODLE_WORKSHEET;
    format->site_id = format->name;
    format->name = has(header, "Full name") ? csv_column(header, "Full name") : format->site_id;
    format->group = csv_column(header, "Group");
    format->details_end = csv_column(header, "Grade");
    /* There is one column to fill, whatever --column calls the assignment. */
    format->grade.index = format->details_end;
    read_maximum(export, first_cell(export->table, csv_column(header, "Maximum grade")));
    return true;
}

static void read_gradebook_decimal_mark(const RosterTable *export) {
    RosterFormat *format = export->format;
    FOR_EACH(row, &export->table->rows) {
        for (size_t i = format->details_end; i < row->width; i++) {
            read_number(csv_cell(row, i), &(double){0}, &format->grade.decimal_mark);
        }
    }
}

/* Moodle imports neither percentages nor letters, nor a total. */
static bool read_gradebook(const RosterTable *export) {
    const CsvRow *header = &export->table->header;
    RosterFormat *format = export->format;
    Columns items = {0};
    for (size_t i = 0; i < header->width; i++) {
        const char *heading = csv_cell(header, i);
        if (format->kind == ROSTER_PLAIN &&
            name_fits(heading, "* (Real)|* (Percentage)|* (Letter)")) {
            format->kind = ROSTER_MOODLE_GRADEBOOK;
            format->details_end = i;
        }
        if (name_fits(heading, "* (Real)") && !name_fits(heading, "* total (Real)")) {
            LIST_PUSH(export->arena, &items, i);
        }
    }
    read_gradebook_decimal_mark(export);
    return format->kind == ROSTER_PLAIN || choose_column(export, &items);
}

/* Whether every row starts with one word and a number, as in "Participant 101". */
static bool starts_with_participants(const CsvTable *table) {
    const char *first = first_cell(table, 0);
    Text word = text_between(first, final_number(first));
    FOR_EACH(row, &table->rows) {
        const char *cell = csv_cell(row, 0);
        if (!*final_number(cell) || !text_equal(word, text_between(cell, final_number(cell)))) {
            return false;
        }
    }
    return word.size > 0;
}

static bool ends_with_export_time(const CsvTable *table) {
    const char *cell = first_cell(table, table->header.width - 1);
    return strlen(cell) == UNIX_TIME_DIGITS && final_number(cell) == cell;
}

/* A worksheet starts with the participant and the name, and its maximum follows its grade. A
 * gradebook starts with the two names, and ends with the time of the export. */
static bool read_translated(const RosterTable *export) {
    const CsvTable *table = export->table;
    RosterFormat *format = export->format;
    Columns all = columns_from(export->arena, &table->header, FEWEST_EXPORT_COLUMNS - 1);
    if (!choose_column(export, &all)) {
        return false;
    }
    const char *maximum = first_cell(table, format->grade.index + 1);
    format->is_translated = true;
    format->details_end = format->grade.index;
    if (starts_with_participants(table) && is_number(maximum)) {
        format->kind = ROSTER_MOODLE_WORKSHEET;
        format->site_id = 0;
        format->name = format->grade.index < FEWEST_EXPORT_COLUMNS ? 0 : 1;
        read_maximum(export, maximum);
        return true;
    }
    format->kind = ROSTER_MOODLE_GRADEBOOK;
    format->name = 0;
    format->rest_of_name = 1;
    read_gradebook_decimal_mark(export);
    return ends_with_export_time(table) ||
           error_in_file(export->error, table->document.name, NO_HEADER);
}

/* A header that is known by two of its headings. */
typedef struct KnownHeader {
    const char *name;
    const char *other;
    bool is_other_rest_of_name;
    bool (*read_more)(const RosterTable *export); /* or NULL */
} KnownHeader;

/* The first that fits counts. Canvas's export has one of the first two. GitHub Classroom's
 * "identifier" is what the teacher calls the student, and its "name" may be empty. */
static const KnownHeader known_headers[] = {
    {"student", .other = "student"},
    {"FirstName", "LastName", .is_other_rest_of_name = true},
    {"identifier", .other = "github_username"},
    {"Identifier", "Grade", false, read_worksheet},
    {"First name", "Surname", true, read_gradebook},
    {"First name", "Last name", true, read_gradebook},
};

static const KnownHeader *known_header(const CsvRow *row) {
    return ROW_FIND(known, known_headers, has(row, known->name) && has(row, known->other));
}

static bool is_header(const CsvRow *row, const void *column) {
    SCOPED_ARENA(scratch);
    Columns all = columns_from(&scratch, row, FEWEST_EXPORT_COLUMNS - 1);
    return known_header(row) || (column && columns_named(&scratch, row, &all, column).count);
}

bool roster_table_read(Arena *arena, const char *path, const char *column, CsvTable *table,
                       RosterFormat *format, Error *error) {
    if (!csv_table_read(arena, path, (CsvHeaderRule){is_header, column, NO_HEADER}, table, error)) {
        return false;
    }
    *format = (RosterFormat){
        .rest_of_name = CSV_NO_COLUMN,
        .site_id = CSV_NO_COLUMN,
        .group = CSV_NO_COLUMN,
        .details_end = table->header.width,
        .grade = {.index = CSV_NO_COLUMN, .decimal_mark = '.'},
    };
    RosterTable export = {arena, table, column, format, error};
    const KnownHeader *known = known_header(&table->header);
    if (!known) {
        return read_translated(&export);
    }
    if (is_canvas(table)) {
        return read_canvas(&export);
    }
    format->name = csv_column(&table->header, known->name);
    if (known->is_other_rest_of_name) {
        format->rest_of_name = csv_column(&table->header, known->other);
    }
    if (known->read_more && !known->read_more(&export)) {
        return false;
    }
    return !column || format->kind != ROSTER_PLAIN ||
           error_in_file(
               error, path,
               "--column needs Canvas's or Moodle's own export as the roster, and this is neither");
}
