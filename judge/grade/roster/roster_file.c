#include "grade/roster/roster_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "grade/layout/name_keys.h"

#define DIGITS "0123456789"

/* The keys of the headings of columns that hold an id. */
#define ID_HEADINGS                                                                                \
    "id|*userid|*loginid|studentid|idnumber|username|githubusername|login|email|emailaddress"

enum {
    /* The login of Canvas's test student is a SHA-1 in hexadecimal. */
    TEST_LOGIN_DIGITS = 40
};

/* A column with no name is left out. */
static Strings details_of(Arena *arena, const Roster *roster, const CsvRow *row) {
    const RosterFormat *format = &roster->format;
    Strings details = {0};
    for (size_t i = 0; i < format->details_end; i++) {
        if (i != format->name && i != format->rest_of_name && *csv_cell(&roster->table.header, i)) {
            LIST_PUSH(arena, &details, text_printable(arena, text_of(csv_cell(row, i))));
        }
    }
    return details;
}

/* An email address counts under any heading, since Moodle translates its headings. */
static Strings other_ids_of(Arena *arena, const Roster *roster, const CsvRow *row) {
    SCOPED_ARENA(scratch);
    Strings ids = {0};
    for (size_t i = 0; i < roster->format.details_end; i++) {
        const char *cell = csv_cell(row, i);
        bool is_id =
            name_fits(name_key(&scratch, csv_cell(&roster->table.header, i)), ID_HEADINGS) ||
            (roster->format.is_translated && strchr(cell, '@'));
        if (is_id && *cell && i != roster->format.site_id) {
            LIST_PUSH(arena, &ids, cell);
        }
    }
    return ids;
}

static const char *joined(Arena *arena, const char *a, const char *between, const char *b) {
    return name_normal(arena, string_printf(arena, "%s%s%s", a, *a && *b ? between : "", b));
}

/* In a teacher's own roster, "Min Kim (1004)" gives a name and an id. */
static void take_bracketed_id(Arena *arena, RosterRow *row) {
    Text name = text_of(row->student);
    Text id = text_until(text_past(name, " ("), ")");
    if (id.size && text_end(id) + 1 == text_end(name) && strpbrk(id.data, DIGITS)) {
        row->plain_name = text_copy(arena, text_until(name, " ("));
        LIST_PUSH(arena, &row->other_ids, text_copy(arena, id));
    }
}

static void read_name(Arena *arena, const RosterFormat *format, RosterRow *row) {
    const char *start = csv_cell(row->source, format->name);
    const char *rest = csv_cell(row->source, format->rest_of_name);
    row->student = joined(arena, start, format->kind == ROSTER_CANVAS ? ", " : " ", rest);
    row->plain_name = row->student;
    if (format->kind == ROSTER_PLAIN) {
        take_bracketed_id(arena, row);
    }
    const char *comma = strchr(row->plain_name, ',');
    if (*rest) {
        row->reversed_name = joined(arena, rest, " ", start);
    } else if (comma) {
        const char *last_name = text_copy(arena, text_between(row->plain_name, comma));
        row->reversed_name = joined(arena, comma + 1, " ", last_name);
    }
}

/* Canvas lists its test student last, and names it in the course's language. */
static bool is_test_student(const Roster *roster, const RosterRow *row) {
    const CsvTable *table = &roster->table;
    const char *login = csv_cell(row->source, csv_column(&table->header, "SIS Login ID"));
    bool has_test_login = strspn(login, "0123456789abcdef") == TEST_LOGIN_DIGITS &&
                          row->source == &table->rows.items[table->rows.count - 1];
    return roster->format.kind == ROSTER_CANVAS &&
           !*csv_cell(row->source, csv_column(&table->header, "SIS User ID")) &&
           (has_test_login || strcmp(row->student, "Student, Test") == 0);
}

/* Returns the first digits, as of "Participant 101", or of "101.0" as a spreadsheet may save it. */
static const char *site_id_in(Arena *arena, const char *cell) {
    const char *start = cell + strcspn(cell, DIGITS);
    return *start ? text_copy(arena, (Text){start, strspn(start, DIGITS)}) : NULL;
}

/* A spreadsheet saves a long number as 1.2345E+16, which is nobody's id. */
static bool check_site_id(const Roster *roster, const RosterRow *row, Error *error) {
    const char *cell = csv_cell(row->source, roster->format.site_id);
    return !name_fits(cell, "[0-9]*e+[0-9]*") ||
           error_at(error, &roster->table.document,
                    row->source->cells.items[roster->format.site_id].span,
                    "a spreadsheet has rounded this id; use the export as it was downloaded");
}

static RosterRow row_of(Arena *arena, const Roster *roster, const CsvRow *source) {
    RosterRow row = {
        .site_id = site_id_in(arena, csv_cell(source, roster->format.site_id)),
        .other_ids = other_ids_of(arena, roster, source),
        .group = csv_cell(source, roster->format.group),
        .details = details_of(arena, roster, source),
        .source = source,
    };
    read_name(arena, &roster->format, &row);
    row.is_test_student = is_test_student(roster, &row);
    return row;
}

/* Returns the label of a row that a spreadsheet or Canvas's gradebook adds, or NULL. "Sum", "Mean"
 * and "Max" are not taken for labels, because they are people's names too. */
static const char *label_of(const RosterRow *row) {
    SCOPED_ARENA(scratch);
    const char *label = row->student;
    for (size_t i = 0; !*label && i < row->source->width; i++) {
        label = csv_cell(row->source, i);
    }
    bool is_label = name_fits(name_key(&scratch, label),
                              "total|totals|total[0-9]*|totalstudents*|subtotal|grandtotal|average|"
                              "classaverage|median|pointspossible|manualposting*|muted");
    return is_label && !row->site_id ? label : NULL;
}

static bool repeats_header(const Roster *roster, const CsvRow *row) {
    size_t name = roster->format.name;
    return strcasecmp(csv_cell(row, name), csv_cell(&roster->table.header, name)) == 0 &&
           (roster->format.kind == ROSTER_PLAIN ||
            text_equal(row->span, roster->table.header.span));
}

/* Canvas's own rows are those between the header and the first student, in any language. */
static bool is_canvas_heading(const Roster *roster, const RosterRow *row) {
    return roster->format.kind == ROSTER_CANVAS && !row->site_id && !roster->rows.count &&
           (!*row->student || label_of(row));
}

static bool add_row(Arena *arena, const CsvRow *source, Roster *roster, Error *error) {
    RosterRow row = row_of(arena, roster, source);
    const char *label = label_of(&row);
    if (is_canvas_heading(roster, &row) || repeats_header(roster, source)) {
        return true;
    }
    if (label) {
        const char *note =
            string_printf(arena, "%s:%zu: the row \"%s\" was not taken for a student", roster->path,
                          source->line, label);
        LIST_PUSH(arena, &roster->notes, printable_line(arena, note));
        return true;
    }
    if (!csv_check_width(&roster->table, source, error) || !check_site_id(roster, &row, error)) {
        return false;
    }
    if (!*row.student) {
        return error_at(error, &roster->table.document, source->span, "this row has no student");
    }
    LIST_PUSH(arena, &roster->rows, row);
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcasecmp(((const RosterRow *)a)->student, ((const RosterRow *)b)->student);
}

static int compare_rows(const void *a, const void *b) {
    size_t a_line = ((const RosterRow *)a)->source->line;
    size_t b_line = ((const RosterRow *)b)->source->line;
    int order = compare_names(a, b);
    return order ? order : (a_line > b_line) - (a_line < b_line);
}

/* Sorts the rows, and adds an id to each name that several have. It fails if two still agree. */
static bool tell_namesakes_apart(Arena *arena, Roster *roster, Error *error) {
    RosterRow *rows = roster->rows.items;
    size_t count = roster->rows.count;
    LIST_SORT(&roster->rows, compare_rows);
    bool is_like_previous = false;
    for (size_t i = 0; i < count; i++) {
        bool is_like_next = i + 1 < count && compare_names(&rows[i], &rows[i + 1]) == 0;
        const char *id = rows[i].other_ids.count ? rows[i].other_ids.items[0] : NULL;
        id = rows[i].site_id ? rows[i].site_id : id;
        if (id && (is_like_previous || is_like_next)) {
            rows[i].student = string_printf(arena, "%s (%s)", rows[i].student, id);
        }
        is_like_previous = is_like_next;
    }
    LIST_SORT(&roster->rows, compare_rows);
    const RosterRow *again =
        LIST_FIND(row, &roster->rows, row > rows && compare_names(row - 1, row) == 0);
    return !again ||
           error_in_file(error, string_printf(arena, "%s:%zu", roster->path, again->source->line),
                         "\"%s\" is also on line %zu; give each student one row, and a name or an "
                         "id of their own",
                         text_printable(arena, text_of(again->student)), again[-1].source->line);
}

bool roster_read(Arena *arena, const char *path, const char *column, Roster *roster, Error *error) {
    *roster = (Roster){.path = path};
    if (!roster_table_read(arena, path, column, &roster->table, &roster->format, error)) {
        return false;
    }
    roster->columns = details_of(arena, roster, &roster->table.header);
    if (!LIST_ALL(row, &roster->table.rows, add_row(arena, row, roster, error))) {
        return false;
    }
    if (!roster->rows.items) {
        return error_in_file(error, path, "it has no students below its header");
    }
    return tell_namesakes_apart(arena, roster, error);
}

const RosterRow *roster_find(const Roster *roster, const char *student) {
    if (!roster->rows.items) {
        return NULL;
    }
    RosterRow wanted = {.student = student};
    const RosterRow *row =
        bsearch(&wanted, roster->rows.items, roster->rows.count, sizeof wanted, compare_names);
    return row && strcmp(row->student, student) == 0 ? row : NULL;
}
