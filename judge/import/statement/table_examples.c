/* A table with a column for each argument and a last one for the result, as Programmers has. */
#include <ctype.h>

#include "import/statement/characters.h"
#include "import/statement/examples.h"
#include "import/statement/loose_value.h"
#include "import/statement/statement_lines.h"
#include "value/json.h"

enum {
    MOST_COLUMNS = 64
};

/* An editor may have made the tabs spaces. None unless the line is all values. */
static Texts spaced_cells(Arena *arena, Text line) {
    Texts cells = {0};
    for (Text rest = text_trim(characters_straighten(arena, line)); rest.size;
         rest = text_trim(rest)) {
        const char *start = rest.data;
        Text value;
        if (!loose_value_take(arena, &rest, (Looseness){.takes_words = true}, &value)) {
            return (Texts){0};
        }
        LIST_PUSH(arena, &cells, text_between(start, rest.data));
    }
    return cells;
}

static Texts cells_of(Arena *arena, const Line *row) {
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

static bool is_header(Arena *arena, const Line *line, bool follows_label) {
    Texts cells = line->kind == LINE_ROW || follows_label ? cells_of(arena, line) : (Texts){0};
    return cells.count > 1 && cells.count <= MOST_COLUMNS &&
           is_result_heading(cells.items[cells.count - 1]);
}

static bool is_name(Text cell) {
    for (size_t i = 0; i < cell.size; i++) {
        if (!isalnum((unsigned char)cell.data[i]) && cell.data[i] != '_') {
            return false;
        }
    }
    return cell.size && !is_digit(cell.data[0]);
}

/* None unless every heading can name a parameter. */
static Strings names_of(Arena *arena, const Texts *header) {
    Strings names = {0};
    for (size_t i = 0; i + 1 < header->count && is_name(header->items[i]); i++) {
        strings_add_once(arena, &names, text_copy(arena, header->items[i]));
    }
    return names.count + 1 == header->count ? names : (Strings){0};
}

static bool read_cell(Arena *arena, Text cell, Looseness looseness, Text *value) {
    Text rest = characters_straighten(arena, cell);
    return loose_value_take(arena, &rest, looseness, value) && text_trim(rest).size == 0;
}

static bool read_row(Arena *arena, const Texts *cells, Example *example, bool *has_words,
                     Draft *draft) {
    FOR_EACH(cell, cells) {
        Text value;
        if (!read_cell(arena, *cell, (Looseness){0}, &value)) {
            if (!read_cell(arena, *cell, (Looseness){.takes_words = true}, &value)) {
                example_refuse(arena, draft, example->number, "a cell is not one value", *cell);
                return false;
            }
            *has_words = true;
        }
        LIST_PUSH(arena, &example->arguments, value);
        example->expected = value;
    }
    example->arguments.count--;
    return true;
}

static size_t find_header(Arena *arena, const Lines *lines) {
    bool follows_label = false;
    size_t at = 0;
    for (; at < lines->count && !is_header(arena, &lines->items[at], follows_label); at++) {
        const Line *line = &lines->items[at];
        follows_label =
            line_is_blank(line) ? follows_label : label_of_line(line).kind == LABEL_EXAMPLE;
    }
    return at;
}

/* Another table has a header, or other columns. */
static bool is_row_like(Arena *arena, const Line *line, const Line *first) {
    Texts cells = cells_of(arena, line);
    Text value;
    return cells.count && cells.count == cells_of(arena, first).count &&
           read_cell(arena, cells.items[cells.count - 1], (Looseness){0}, &value);
}

/* A paste may put blank lines between the rows. */
static Lines rows_below(Arena *arena, const Lines *lines, size_t header) {
    Lines rows = {0};
    for (size_t i = header + 1; i < lines->count; i++) {
        const Line *line = &lines->items[i];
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

static Text *cell_at(Example *example, size_t column) {
    return column < example->arguments.count ? &example->arguments.items[column]
                                             : &example->expected;
}

/* In a column of unquoted words, 123 and true are words too. */
static void quote_column(Arena *arena, const Examples *examples, size_t column) {
    bool has_string = false;
    FOR_EACH(example, examples) {
        has_string |= json_kind(*cell_at(example, column)) == JSON_STRING;
    }
    FOR_EACH(example, examples) {
        Text *cell = cell_at(example, column);
        if (has_string && (json_kind(*cell) == JSON_NUMBER || json_kind(*cell) == JSON_BOOL)) {
            *cell = text_of(string_printf(arena, "\"%.*s\"", TEXT_FORMAT(*cell)));
        }
    }
}

/* Between values, an unseen character is layout. In an unquoted word it may have been data. */
static void note_dropped(Arena *arena, const Line *row, bool has_words, const Example *example,
                         Draft *draft) {
    Strings dropped = {0};
    if (has_words && !text_equal(row->text, row->verbatim)) {
        characters_list_unseen(arena, row->verbatim, &dropped);
    }
    example_note_changed(arena, draft, example->number, &dropped);
}

Examples examples_of_table(Arena *arena, const Lines *lines, Draft *draft) {
    Examples examples = {.is_table = true};
    size_t at = find_header(arena, lines);
    Texts header = at < lines->count ? cells_of(arena, &lines->items[at]) : (Texts){0};
    Strings names = names_of(arena, &header);
    Lines rows = rows_below(arena, lines, at);
    bool has_words = false;
    for (size_t i = 0; i < rows.count; i++) {
        if (i == MOST_EXAMPLES) {
            draft_note(arena, draft, "only the first %d examples were read", MOST_EXAMPLES);
            break;
        }
        Example example = {.number = i + 1, .names = names};
        Texts cells = cells_of(arena, &rows.items[i]);
        if (cells.count != header.count) {
            example_refuse(arena, draft, example.number,
                           "it does not have one cell for each column", rows.items[i].text);
        } else if (read_row(arena, &cells, &example, &has_words, draft)) {
            LIST_PUSH(arena, &examples, example);
            note_dropped(arena, &rows.items[i], has_words, &example, draft);
        }
    }
    for (size_t column = 0; has_words && column < header.count; column++) {
        draft_note(arena, draft, "guessed that the table's unquoted words are strings");
        quote_column(arena, &examples, column);
    }
    return examples;
}
