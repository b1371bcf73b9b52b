#include "grade/roster_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/csv_table.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "grade/naming.h"

/* A column with no name is left out. */
static Strings details_of(Arena *arena, const CsvTable *table, const CsvRow *row) {
    Strings details = {0};
    for (size_t i = 0; i < table->header.width; i++) {
        if (i != csv_column(&table->header, "student") && *csv_cell(&table->header, i)) {
            LIST_PUSH(arena, &details, text_printable(arena, text_of(csv_cell(row, i))));
        }
    }
    return details;
}

/* The label of a row that a spreadsheet or Canvas's gradebook adds, or NULL. "Sum", "Mean" and
 * "Max" are people's names too. */
static const char *label_of(const CsvRow *row, const char *student) {
    SCOPED_ARENA(scratch);
    const char *label = student;
    for (size_t i = 0; !*label && i < row->cells.count; i++) {
        label = csv_cell(row, i);
    }
    bool is_label = name_fits(name_key(&scratch, label),
                              "total|totals|total[0-9]*|totalstudents*|subtotal|grandtotal|average|"
                              "classaverage|median|pointspossible|manualposting|muted");
    return is_label ? label : NULL;
}

static bool add_row(Arena *arena, const CsvTable *table, const CsvRow *row, Roster *roster,
                    Error *error) {
    const char *student = csv_cell(row, csv_column(&table->header, "student"));
    const char *label = label_of(row, student);
    if (label) {
        const char *note =
            string_printf(arena, "%s:%zu: the row \"%s\" was not taken for a student", roster->path,
                          row->line, label);
        LIST_PUSH(arena, &roster->notes, printable_line(arena, note));
        return true;
    }
    if (!csv_check_width(table, row, error)) {
        return false;
    }
    if (!*student) {
        return error_at(error, &table->document, row->span, "this row has no student");
    }
    if (strcasecmp(student, "student") != 0) {
        LIST_PUSH(
            arena, &roster->rows,
            (RosterRow){name_normal(arena, student), details_of(arena, table, row), row->line});
    }
    return true;
}

static int compare_rows(const void *a_item, const void *b_item) {
    const RosterRow *a = a_item;
    const RosterRow *b = b_item;
    int order = strcasecmp(a->student, b->student);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static bool check_no_repeats(Roster *roster, Error *error) {
    RosterRow *rows = roster->rows.items;
    if (!rows) {
        return error_in_file(error, roster->path, "it has no students below its header");
    }
    qsort(rows, roster->rows.count, sizeof *rows, compare_rows);
    for (size_t i = 1; i < roster->rows.count; i++) {
        if (strcasecmp(rows[i - 1].student, rows[i].student) == 0) {
            const char *place = string_printf(error->arena, "%s:%zu", roster->path, rows[i].line);
            return error_in_file(error, place,
                                 "\"%s\" is also on line %zu; give each student one row and a name "
                                 "of their own",
                                 text_printable(error->arena, text_of(rows[i].student)),
                                 rows[i - 1].line);
        }
    }
    return true;
}

static bool is_header(const CsvRow *row, const void *context) {
    (void)context;
    return csv_column(row, "student") != CSV_NO_COLUMN;
}

bool roster_read(Arena *arena, const char *path, Roster *roster, Error *error) {
    CsvTable table;
    CsvHeaderRule rule = {is_header, NULL,
                          "it has no column named \"student\"; put that above the students' names"};
    if (!csv_table_read(arena, path, rule, &table, error)) {
        return false;
    }
    *roster = (Roster){.path = path, .columns = details_of(arena, &table, &table.header)};
    FOR_EACH(row, &table.rows) {
        if (!add_row(arena, &table, row, roster, error)) {
            return false;
        }
    }
    return check_no_repeats(roster, error);
}
