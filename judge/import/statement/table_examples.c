/* Reads examples from a table that has a column for each argument and a last column for the result,
 * as the site Programmers writes them. */
#include "import/statement/characters.h"
#include "import/statement/loose_value.h"
#include "import/statement/statement.h"
#include "import/text_search.h"
#include "value/json.h"

enum {
    MOST_COLUMNS = 64
};

/* Reads a row whose tabs an editor has turned into spaces. Returns no cells unless the whole line
 * is values. */
static Texts spaced_cells(Arena *arena, Text line) {
    Texts cells = {0};
    for (Text rest = text_trim(characters_plain_punctuation(arena, line)); rest.size;
         rest = text_trim(rest)) {
        const char *start = rest.data;
        Text value;
        if (!loose_value_take(arena, &rest, (LooseOptions){.takes_words = true}, &value)) {
            return (Texts){0};
        }
        LIST_PUSH(arena, &cells, text_between(start, rest.data));
    }
    return cells;
}

static Texts cells_of(Arena *arena, const StatementLine *row) {
    if (row->kind != LINE_ROW) {
        return spaced_cells(arena, row->text);
    }
    Texts cells = {0};
    Text rest = text_trim(row->text);
    for (Text cell; text_split(&rest, '\t', &cell);) {
        LIST_PUSH(arena, &cells, text_trim(cell));
    }
    return cells;
}

static bool is_header(Arena *arena, const StatementLine *line, bool follows_label) {
    Texts cells = line->kind == LINE_ROW || follows_label ? cells_of(arena, line) : (Texts){0};
    return cells.count > 1 && cells.count <= MOST_COLUMNS &&
           label_is_result_heading(cells.items[cells.count - 1]);
}

/* Returns no names unless every heading but the last can name a parameter. */
static Strings names_of(Arena *arena, const Texts *header) {
    Strings names = {0};
    for (size_t i = 0; i + 1 < header->count; i++) {
        Text cell = header->items[i];
        if (cell.size && text_leading_identifier(cell).size == cell.size) {
            strings_add_once(arena, &names, text_copy(arena, cell));
        }
    }
    return names.count + 1 == header->count ? names : (Strings){0};
}

static bool read_cell(Arena *arena, Text cell, LooseOptions options, Text *value) {
    return loose_value_read(arena, characters_plain_punctuation(arena, cell), options, value);
}

static bool read_row(Arena *arena, const Texts *cells, StatementExample *example, bool *has_words,
                     Draft *draft) {
    FOR_EACH(cell, cells) {
        Text value;
        if (!read_cell(arena, *cell, (LooseOptions){0}, &value)) {
            if (!read_cell(arena, *cell, (LooseOptions){.takes_words = true}, &value)) {
                return example_leave_out(draft, example, "a cell is not one value", *cell);
            }
            *has_words = true;
        }
        LIST_PUSH(arena, &example->arguments, value);
        example->expected = value;
    }
    example->arguments.count--;
    return true;
}

static size_t find_header(Arena *arena, const StatementLines *lines) {
    bool follows_label = false;
    size_t at = 0;
    for (; at < lines->count && !is_header(arena, &lines->items[at], follows_label); at++) {
        const StatementLine *line = &lines->items[at];
        follows_label =
            line_is_blank(line) ? follows_label : label_of_line(line).kind == LABEL_EXAMPLE;
    }
    return at;
}

/* Whether a line after a gap continues the table: it has as many cells, and ends in a value. */
static bool is_row_like(Arena *arena, const StatementLine *line, const StatementLine *first) {
    Texts cells = cells_of(arena, line);
    Text value;
    return cells.count && cells.count == cells_of(arena, first).count &&
           read_cell(arena, cells.items[cells.count - 1], (LooseOptions){0}, &value);
}

/* A paste may put blank lines between the rows. */
static StatementLines rows_below(Arena *arena, const StatementLines *lines, size_t header) {
    StatementLines rows = {0};
    for (size_t i = header + 1; i < lines->count; i++) {
        const StatementLine *line = &lines->items[i];
        if (line_is_blank(line)) {
            continue;
        }
        bool is_apart = line->kind == LINE_ROW ? line->opens_block : line_is_blank(line - 1);
        if (line->kind != lines->items[header].kind || label_of_line(line).kind != LABEL_NONE ||
            (is_apart && rows.count && !is_row_like(arena, line, &rows.items[0]))) {
            break;
        }
        LIST_PUSH(arena, &rows, *line);
    }
    return rows;
}

/* In a column that has unquoted words, 123 and true are words too. */
static void quote_column(Arena *arena, const StatementExamples *examples, size_t column) {
    bool has_string =
        LIST_ANY(example, examples, json_kind(*example_value(example, column)) == JSON_STRING);
    FOR_EACH(example, examples) {
        Text *cell = example_value(example, column);
        if (has_string && (json_kind(*cell) == JSON_NUMBER || json_kind(*cell) == JSON_BOOL)) {
            *cell = text_of(string_printf(arena, "\"%.*s\"", TEXT_FORMAT(*cell)));
        }
    }
}

void statement_read_table_examples(Statement *statement, const StatementLines *lines) {
    Arena *arena = statement->arena;
    Draft *draft = statement->draft;
    statement->has_example_table = true;
    size_t at = find_header(arena, lines);
    Texts header = at < lines->count ? cells_of(arena, &lines->items[at]) : (Texts){0};
    Strings names = names_of(arena, &header);
    StatementLines rows = rows_below(arena, lines, at);
    bool has_words = false;
    for (size_t i = 0; i < rows.count; i++) {
        if (i == MOST_EXAMPLES) {
            draft_note(draft, "only the first %d examples were read", MOST_EXAMPLES);
            break;
        }
        StatementExample example = {.number = i + 1, .names = names};
        Texts cells = cells_of(arena, &rows.items[i]);
        if (cells.count != header.count) {
            example_leave_out(draft, &example, "it does not have one cell for each column",
                              rows.items[i].text);
        } else if (read_row(arena, &cells, &example, &has_words, draft)) {
            LIST_PUSH(arena, &statement->examples, example);
            /* An invisible character between values is layout, but inside an unquoted word it may
             * have been data. */
            Strings dropped = {0};
            if (has_words && !text_equal(rows.items[i].text, rows.items[i].verbatim)) {
                characters_list_invisible(arena, rows.items[i].verbatim, &dropped);
            }
            example_note_changed(draft, example.number, &dropped);
        }
    }
    for (size_t column = 0; has_words && column < header.count; column++) {
        draft_note(draft, "guessed that the table's unquoted words are strings");
        quote_column(arena, &statement->examples, column);
    }
}
