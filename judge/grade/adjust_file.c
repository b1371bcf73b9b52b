#include "grade/adjust_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/string_list.h"
#include "base/unicode.h"

#define DIGITS "0123456789"

typedef struct AdjustColumns {
    size_t student;
    size_t problem;
    size_t score;
    size_t comment;
} AdjustColumns;

typedef struct ScorePrefix {
    const char *text;
    int sign; /* 0 sets the score */
    bool is_word;
} ScorePrefix;

/* A spreadsheet saves +1 as 1, but leaves the words alone. The last row fits any cell. */
static const ScorePrefix prefixes[] = {
    {"+", 1, false},   {"-", -1, false},    {"\u2212", -1, false}, {"\u2013", -1, false},
    {"plus", 1, true}, {"minus", -1, true}, {"set", 0, true},      {"", 0, false},
};

/* Digits with a decimal point or comma. "1,000" has two readings, and is refused. */
static bool decimal_parse(Text text, double *number) {
    SCOPED_ARENA(scratch);
    char *whole = text_copy(&scratch, text_trim(text));
    char *mark = whole + strspn(whole, DIGITS);
    size_t decimals = *mark == '.' || *mark == ',' ? strspn(mark + 1, DIGITS) : 0;
    if (!whole[0] || mark[decimals ? decimals + 1 : 0] ||
        (*mark == ',' && decimals == 3 && whole[0] != '0')) {
        return false;
    }
    if (decimals) {
        *mark = '.';
    }
    *number = strtod(whole, NULL);
    return isfinite(*number);
}

bool percent_parse(Text text, double *percent) {
    SCOPED_ARENA(scratch);
    const char *spaced = text_replace(&scratch, text, "\u00a0", " ");
    text = text_of(text_replace(&scratch, text_of(spaced), "\u202f", " "));
    return text_ends_with(text, "%") && decimal_parse(text_head(text, text.size - 1), percent) &&
           *percent <= 100;
}

/* An apostrophe makes a spreadsheet take what follows as text, and some save it with the cell. */
static const char *without_text_mark(const char *cell) {
    return cell + (cell[0] == '\'');
}

static bool read_score(const Document *document, AdjustRow *row, Error *error) {
    const char *cell = without_text_mark(row->score.text);
    if (!cell[0]) {
        return true;
    }
    const ScorePrefix *prefix = prefixes;
    while (strncasecmp(cell, prefix->text, strlen(prefix->text)) != 0) {
        prefix++;
    }
    Text number = text_of(cell + strlen(prefix->text));
    row->is_spelled_out = prefix->is_word;
    if (decimal_parse(number, &row->amount)) {
        row->action = prefix->sign ? SCORE_ADD : SCORE_SET;
        row->amount *= prefix->sign ? prefix->sign : 1;
        return true;
    }
    if (prefix->sign < 0 && percent_parse(number, &row->amount)) {
        row->action = SCORE_PERCENT;
        return true;
    }
    return error_at(error, document, row->score.span,
                    "\"%s\" is not a score: write 7 or 7.5 to set it, +1 or -2 to change it, -20%% "
                    "to take a share off, or nothing to only comment",
                    row->score.text);
}

/* In `ana,add,7,5` the 5 is more likely the rest of the score than a comment. */
static bool check_decimal_comma(const CsvTable *table, const CsvRow *source, size_t column,
                                Error *error) {
    const char *score = csv_cell(source, column);
    const char *next = csv_cell(source, column + 1);
    size_t digits = strspn(next, DIGITS);
    bool is_split = table->separator == ',' && score[0] && !strpbrk(score, ".,%") && digits &&
                    (!next[digits] || strcmp(next + digits, "%") == 0);
    return !is_split ||
           error_at(error, &table->document, source->cells.items[column].span,
                    "this comma splits the score into two cells; write %s.%s", score, next);
}

static CsvCell cell_at(const CsvRow *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : (CsvCell){"", row->span};
}

static bool read_row(Arena *arena, const CsvTable *table, const AdjustColumns *columns,
                     const CsvRow *source, AdjustRow *row, Error *error) {
    const char *comment = csv_cell(source, columns->comment);
    *row = (AdjustRow){
        .line = source->line,
        .student = cell_at(source, columns->student),
        .problem = cell_at(source, columns->problem),
        .score = cell_at(source, columns->score),
        .comment = comment[0] ? text_printable(arena, text_of(comment)) : NULL,
    };
    bool may_be_split = columns->score + 1 == columns->comment ||
                        columns->score + 1 == table->header.width ||
                        source->width > table->header.width;
    return (!may_be_split || check_decimal_comma(table, source, columns->score, error)) &&
           csv_check_width(table, source, error) && read_score(&table->document, row, error);
}

static AdjustColumns columns_of(const CsvRow *header) {
    AdjustColumns columns = {csv_column(header, "student"), csv_column(header, "problem"),
                             csv_column(header, "score"), csv_column(header, "comment")};
    if (columns.comment == CSV_NO_COLUMN) {
        columns.comment = csv_column(header, "comments");
    }
    return columns;
}

static bool is_header(const CsvRow *row, const void *context) {
    (void)context;
    AdjustColumns columns = columns_of(row);
    return columns.student != CSV_NO_COLUMN && columns.problem != CSV_NO_COLUMN &&
           columns.score != CSV_NO_COLUMN;
}

/* Other columns are the teacher's own. A repeated or misspelt one would be ignored by mistake. */
static bool check_header(const CsvTable *table, const AdjustColumns *columns, Error *error) {
    static const char *comment = "comment";
    for (size_t i = 0; i < table->header.width; i++) {
        const CsvCell *cell = &table->header.cells.items[i];
        size_t first = csv_column(&table->header, cell->text);
        bool is_read = first == columns->student || first == columns->problem ||
                       first == columns->score || first == columns->comment;
        if (is_read && first < i) {
            return error_at(error, &table->document, cell->span,
                            "there are two columns \"%s\"; keep one", cell->text);
        }
        if (columns->comment == CSV_NO_COLUMN &&
            strings_nearest(&(Strings){&comment, 1}, text_of(cell->text))) {
            return error_at(error, &table->document, cell->span,
                            "there is no column \"%s\"; did you mean \"comment\"?", cell->text);
        }
    }
    return true;
}

bool adjust_file_read(Arena *arena, const char *path, AdjustFile *file, Error *error) {
    CsvHeaderRule rule = {
        .fits = is_header,
        .absence = "it needs a header with the columns student, problem and score, and may have "
                   "the column comment",
    };
    CsvTable table;
    if (!csv_table_read(arena, path, rule, &table, error)) {
        return false;
    }
    *file = (AdjustFile){.path = path, .document = table.document};
    AdjustColumns columns = columns_of(&table.header);
    if (!check_header(&table, &columns, error)) {
        return false;
    }
    FOR_EACH(source, &table.rows) {
        AdjustRow row;
        if (!read_row(arena, &table, &columns, source, &row, error)) {
            return false;
        }
        LIST_PUSH(arena, &file->rows, row);
    }
    return true;
}
