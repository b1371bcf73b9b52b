#include "grade/roster_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/document.h"
#include "base/file.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "grade/naming.h"

enum {
    /* How far down the header may be. */
    TITLE_ROW_LIMIT = 20
};

static const char separators[] = ",;\t|";

typedef struct Scanner {
    Arena *arena;
    const Document *document;
    const char *at;
    size_t line;
    char separator;
    Error *error;
} Scanner;

typedef struct Row {
    Strings cells; /* without the empty ones at the end */
    Text text;
    size_t line;
} Row;

/* Also without the no-break and zero-width spaces that come with text from a web page. */
static Text trimmed(Text text) {
    static const char *const blanks[] = {"\u00a0", "\u200b", "\u3000", "\ufeff"};
    for (size_t before = SIZE_MAX; text.size < before;) {
        before = text.size;
        text = text_trim(text);
        for (size_t i = 0; i < COUNT_OF(blanks); i++) {
            text = text_skip(text, text_starts_with(text, blanks[i]) ? strlen(blanks[i]) : 0);
            text.size -= text_ends_with(text, blanks[i]) ? strlen(blanks[i]) : 0;
        }
    }
    return text;
}

static bool is_line_end(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static bool scan_quoted(Scanner *scanner, Buffer *cell) {
    const char *quote = scanner->at++;
    for (; *scanner->at != '"' || scanner->at[1] == '"'; scanner->at++) {
        if (!*scanner->at) {
            return error_at(scanner->error, scanner->document, (Text){quote, 1},
                            "this quote is never closed");
        }
        scanner->at += *scanner->at == '"';
        scanner->line += is_line_end(scanner->at);
        if (*scanner->at != '\r' || is_line_end(scanner->at)) {
            buffer_add_char(cell, is_line_end(scanner->at) ? '\n' : *scanner->at);
        }
    }
    scanner->at++;
    return true;
}

static const char *scan_cell(Scanner *scanner) {
    SCOPED_ARENA(scratch);
    Buffer cell = {.arena = &scratch};
    const char *start = scanner->at + strspn(scanner->at, " ");
    /* Exports write ="007" so that Excel keeps the zeros. */
    scanner->at = start + (start[0] == '=' && start[1] == '"');
    if (*scanner->at == '"' && !scan_quoted(scanner, &cell)) {
        return NULL;
    }
    size_t size = strcspn(scanner->at, (char[]){scanner->separator, '\r', '\n', '\0'});
    buffer_add(&cell, (Text){scanner->at, size});
    scanner->at += size;
    return text_copy(scanner->arena, trimmed(buffer_text(&cell)));
}

static bool scan_row(Scanner *scanner, Row *row) {
    const char *start = scanner->at;
    *row = (Row){.line = scanner->line};
    for (bool has_more = true; has_more; scanner->at += has_more) {
        const char *cell = scan_cell(scanner);
        if (!cell) {
            return false;
        }
        LIST_PUSH(scanner->arena, &row->cells, cell);
        has_more = *scanner->at == scanner->separator;
    }
    while (row->cells.count && !*row->cells.items[row->cells.count - 1]) {
        row->cells.count--;
    }
    row->text = text_between(start, scanner->at);
    scanner->at += *scanner->at == '\r';
    scanner->at += *scanner->at == '\n';
    scanner->line++;
    return true;
}

typedef struct Header {
    Row row;
    size_t student; /* its column */
    Scanner rest;
} Header;

static bool find_header_with(Scanner scanner, Header *header) {
    Row row;
    for (int rows = 0; rows < TITLE_ROW_LIMIT && *scanner.at && scan_row(&scanner, &row);) {
        rows += row.cells.count > 0;
        for (size_t i = 0; i < row.cells.count; i++) {
            if (strcasecmp(row.cells.items[i], "student") == 0) {
                *header = (Header){row, i, scanner};
                return true;
            }
        }
    }
    return false;
}

/* The separator is the one that shows a `student` column soonest, and with the most columns. */
static bool find_header(Arena *arena, const Document *document, Header *best, Error *error) {
    *best = (Header){.row.line = SIZE_MAX};
    for (const char *separator = separators; *separator; separator++) {
        Header header;
        if (find_header_with((Scanner){arena, document, document->text.data, 1, *separator, error},
                             &header) &&
            (header.row.line < best->row.line ||
             (header.row.line == best->row.line &&
              header.row.cells.count > best->row.cells.count))) {
            *best = header;
        }
    }
    return best->row.cells.count ||
           error_in_file(error, document->name,
                         "it has no column named \"student\"; put that above the students' names");
}

/* A file of one column has no separator, so "Last, First" is whole there. */
static void drop_needless_separator(Header *header) {
    if (!memchr(header->row.text.data, header->rest.separator, header->row.text.size)) {
        header->rest.separator = '\x1f';
    }
}

static const char *cell_at(const Row *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : "";
}

/* A column with no name is left out. */
static Strings details_of(Arena *arena, const Header *header, const Row *row) {
    Strings details = {0};
    for (size_t i = 0; i < header->row.cells.count; i++) {
        if (i != header->student && *header->row.cells.items[i]) {
            LIST_PUSH(arena, &details, text_printable(arena, text_of(cell_at(row, i))));
        }
    }
    return details;
}

/* The label of a row that a spreadsheet or Canvas's gradebook adds, or NULL. "Sum", "Mean" and
 * "Max" are people's names too. */
static const char *label_of(const Row *row, const char *student) {
    SCOPED_ARENA(scratch);
    const char *label = student;
    for (size_t i = 0; !*label && i < row->cells.count; i++) {
        label = row->cells.items[i];
    }
    bool is_label = name_fits(name_key(&scratch, label),
                              "total|totals|total[0-9]*|totalstudents*|subtotal|grandtotal|average|"
                              "classaverage|median|pointspossible|manualposting|muted");
    return is_label ? label : NULL;
}

static bool add_row(Arena *arena, const Header *header, const Row *row, Roster *roster) {
    const Scanner *scanner = &header->rest;
    const char *student = cell_at(row, header->student);
    const char *label = label_of(row, student);
    if (text_starts_with(text_trim(row->text), "```")) {
        return error_at(scanner->error, scanner->document, row->text,
                        "this is a Markdown fence: keep only the lines between the fences");
    }
    if (label) {
        const char *note =
            string_printf(arena, "%s:%zu: the row \"%s\" was not taken for a student", roster->path,
                          row->line, label);
        LIST_PUSH(arena, &roster->notes, printable_line(arena, note));
        return true;
    }
    if (row->cells.count > header->row.cells.count) {
        return error_at(scanner->error, scanner->document, row->text,
                        "this row has more cells than the header's %zu; put quotes around a cell "
                        "that holds a '%c', or name the column",
                        header->row.cells.count, scanner->separator);
    }
    if (row->cells.count && !*student) {
        return error_at(scanner->error, scanner->document, row->text, "this row has no student");
    }
    if (row->cells.count && strcasecmp(student, "student") != 0) {
        LIST_PUSH(
            arena, &roster->rows,
            (RosterRow){name_normal(arena, student), details_of(arena, header, row), row->line});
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

/* The first bytes of .xlsx and .ods files, and of .xls files. */
static bool is_workbook(Text bytes) {
    return text_starts_with(bytes, "PK\3\4") || text_starts_with(bytes, "\xd0\xcf\x11\xe0");
}

static bool read_text(Arena *arena, const char *path, Document *document, Error *error) {
    Text bytes;
    if (!file_read(arena, path, &bytes, error)) {
        return false;
    }
    if (is_workbook(bytes)) {
        error_in_file(error, path, "it is not text; save the spreadsheet as CSV");
        return false;
    }
    if (!document_decode(arena, path, bytes, document, error)) {
        return false;
    }
    Text *text = &document->text;
    while (text->size && (text_end(*text)[-1] == '\0' || text_end(*text)[-1] == '\x1a')) {
        text->size--;
    }
    *text = text_of(text_copy(arena, *text));
    return true;
}

bool roster_read(Arena *arena, const char *path, Roster *roster, Error *error) {
    Document document;
    Header header;
    if (!read_text(arena, path, &document, error) ||
        !find_header(arena, &document, &header, error)) {
        return false;
    }
    drop_needless_separator(&header);
    *roster = (Roster){.path = path, .columns = details_of(arena, &header, &header.row)};
    while (*header.rest.at) {
        Row row;
        if (!scan_row(&header.rest, &row) || !add_row(arena, &header, &row, roster)) {
            return false;
        }
    }
    return check_no_repeats(roster, error);
}
