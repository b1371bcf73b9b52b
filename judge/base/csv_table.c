#include "base/csv_table.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "base/file.h"

enum {
    /* The header must be among this many rows. */
    TITLE_ROW_LIMIT = 20,
    /* A file of one column is split at this, which no text holds, so "Last, First" stays whole. */
    NO_SEPARATOR = '\x1f',
};

static const char separators[] = ",;\t|";

/* libcsv reports no positions, so it is fed one byte at a time, and `at` is that byte. */
typedef struct CsvSplitter {
    Arena *arena;
    const char *at;
    const char *cell_start;
    size_t line;
    CsvRow row;
    CsvRows rows;
    const char *bad_quote; /* the first that opens a cell and does not close it at its end */
} CsvSplitter;

/* Trims white space, and also the no-break and zero-width spaces that come with text from a web
 * page. */
static Text trimmed(Text text) {
    static const char *const blanks[] = {"\u00a0", "\u200b", "\u3000", "\ufeff"};
    for (size_t before = SIZE_MAX; text.size < before;) {
        before = text.size;
        text = text_trim(text);
        FOR_EACH_ROW(blank, blanks) {
            text = text_skip(text, text_starts_with(text, *blank) ? strlen(*blank) : 0);
            text.size -= text_ends_with(text, *blank) ? strlen(*blank) : 0;
        }
    }
    return text;
}

/* Exports write ="007" so that Excel keeps the zeros. */
static Text without_text_formula(Text text) {
    bool is_formula = text.size > 2 && text_starts_with(text, "=\"") && text_ends_with(text, "\"");
    return is_formula ? (Text){text.data + 2, text.size - 3} : text;
}

static size_t count_quotes(Text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '"';
    }
    return count;
}

/* libcsv's strict mode would refuse `Robert "Bob" Lee`, and its lax mode lets a stray opening quote
 * swallow the rows below. So it is lax, and a cell that opens with a quote is checked here. */
static bool is_badly_quoted(Text span, Text content) {
    return text_starts_with(span, "\"") && count_quotes(span) != 2 + 2 * count_quotes(content);
}

static void end_cell(void *data, size_t size, void *context) {
    CsvSplitter *splitter = context;
    CsvRow *row = &splitter->row;
    Text content = {size ? data : "", size};
    Text span = text_between(splitter->cell_start, splitter->at);
    if (!splitter->bad_quote && is_badly_quoted(text_trim(span), content)) {
        splitter->bad_quote = text_trim(span).data;
    }
    Text text = without_text_formula(trimmed(content));
    LIST_PUSH(splitter->arena, &row->cells,
              (CsvCell){text_replace(splitter->arena, text, "\r\n", "\n"), span});
    row->width = text.size ? row->cells.count : row->width;
    splitter->cell_start = splitter->at + 1;
}

static bool is_line_end(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    CsvSplitter *splitter = context;
    CsvRow *row = &splitter->row;
    if (row->width) {
        row->span = text_between(row->cells.items[0].span.data, splitter->at);
        LIST_PUSH(splitter->arena, &splitter->rows, *row);
    }
    *row = (CsvRow){.line = splitter->line + is_line_end(splitter->at)};
    splitter->cell_start = splitter->at + 1;
}

static CsvSplitter split(Arena *arena, Text text, char separator, size_t row_limit) {
    CsvSplitter splitter = {arena, text.data, text.data, .line = 1, .row.line = 1};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    for (; splitter.at < text_end(text) && splitter.rows.count < row_limit; splitter.at++) {
        if (csv_parse(&parser, splitter.at, 1, end_cell, end_row, &splitter) != 1) {
            arena_out_of_memory();
        }
        splitter.line += is_line_end(splitter.at);
    }
    csv_fini(&parser, end_cell, end_row, &splitter);
    csv_free(&parser);
    return splitter;
}

/* Chooses the separator that gives the earliest header, and among those the widest. Returns the
 * line of that header, or 0. */
static size_t find_header(Text text, CsvHeaderRule rule, char *found) {
    SCOPED_ARENA(scratch);
    CsvRow best = {0};
    for (const char *separator = separators; *separator; separator++) {
        CsvRows rows = split(&scratch, text, *separator, TITLE_ROW_LIMIT).rows;
        FOR_EACH(row, &rows) {
            bool is_better = !best.line || row->line < best.line ||
                             (row->line == best.line && row->width > best.width);
            if (is_better && rule.fits(row, rule.context)) {
                best = *row;
                *found = *separator;
            }
        }
    }
    if (best.cells.count == 1) {
        *found = NO_SEPARATOR;
    }
    return best.line;
}

/* Recognizes .xlsx and .ods files, which are zips, and .xls files. */
static bool is_workbook(Text bytes) {
    return text_starts_with(bytes, "PK\3\4") || text_starts_with(bytes, "\xd0\xcf\x11\xe0");
}

static bool read_text(Arena *arena, const char *path, CsvTable *table, Error *error) {
    Text bytes;
    if (!file_read(arena, path, &bytes, error)) {
        return false;
    }
    if (is_workbook(bytes)) {
        return error_in_file(error, path, "it is not text; save the spreadsheet as CSV");
    }
    if (!document_decode(arena, path, bytes, &table->document, error)) {
        return false;
    }
    table->has_byte_order_mark = encoding_skip_utf8_mark(bytes).size < bytes.size;
    /* Some programs pad a file with NUL, or end it with Ctrl-Z. */
    Text *text = &table->document.text;
    while (text->size && (text_end(*text)[-1] == '\0' || text_end(*text)[-1] == '\x1a')) {
        text->size--;
    }
    *text = text_of(text_copy(arena, *text));
    return true;
}

static bool take_rows(Arena *arena, size_t header_line, CsvTable *table, Error *error) {
    CsvSplitter splitter = split(arena, table->document.text, table->separator, SIZE_MAX);
    if (splitter.bad_quote) {
        return error_at(error, &table->document, (Text){splitter.bad_quote, 1},
                        "this quote is never closed, or not at the end of its cell; a quote inside "
                        "quotes is written twice");
    }
    FOR_EACH(row, &splitter.rows) {
        if (row->line == header_line) {
            table->header = *row;
        } else if (row->line > header_line) {
            if (text_starts_with(text_trim(row->span), "```")) {
                return error_at(error, &table->document, row->span,
                                "this is a Markdown fence: keep only the lines between the fences");
            }
            LIST_PUSH(arena, &table->rows, *row);
        }
    }
    return true;
}

bool csv_table_read(Arena *arena, const char *path, CsvHeaderRule rule, CsvTable *table,
                    Error *error) {
    *table = (CsvTable){0};
    if (!read_text(arena, path, table, error)) {
        return false;
    }
    size_t header_line = find_header(table->document.text, rule, &table->separator);
    if (!header_line) {
        return error_in_file(error, path, "%s", rule.absence);
    }
    return take_rows(arena, header_line, table, error);
}

bool csv_check_width(const CsvTable *table, const CsvRow *row, Error *error) {
    return row->width <= table->header.width ||
           error_at(error, &table->document, row->span,
                    "this row has more cells than the header's %zu; put quotes around a cell that "
                    "holds a '%c', or name the column",
                    table->header.width, table->separator);
}

size_t csv_column(const CsvRow *header, const char *name) {
    for (size_t i = 0; i < header->width; i++) {
        if (strcasecmp(header->cells.items[i].text, name) == 0) {
            return i;
        }
    }
    return CSV_NO_COLUMN;
}

const char *csv_cell(const CsvRow *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column].text : "";
}
