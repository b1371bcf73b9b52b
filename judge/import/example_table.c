/* A table with a column for each argument and a last one for the result, as Programmers has. */
#include <ctype.h>

#include "import/examples.h"
#include "import/loose_value.h"
#include "import/paste.h"

enum {
    MOST_COLUMNS = 64
};

static const char *const result_headings[] = {"result", "return",   "answer",
                                              "output", "expected", "결과"};

static Texts cells_of(Arena *arena, const Line *row) {
    Texts cells = {0};
    Text rest = text_trim(row->text);
    for (Text cell; text_split(&rest, '\t', &cell);) {
        LIST_PUSH(arena, &cells, text_trim(cell));
    }
    return cells;
}

static bool is_header(Arena *arena, const Line *line) {
    Texts cells = line->kind == LINE_ROW ? cells_of(arena, line) : (Texts){0};
    for (size_t i = 0; i < COUNT_OF(result_headings) && cells.count > 1; i++) {
        if (text_is_any_case(cells.items[cells.count - 1], result_headings[i])) {
            return cells.count <= MOST_COLUMNS;
        }
    }
    return false;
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
    Text rest = paste_straighten(arena, cell);
    return loose_value_take(arena, &rest, looseness, value) && text_trim(rest).size == 0;
}

static bool read_row(Arena *arena, const Texts *cells, Example *example, Draft *draft) {
    FOR_EACH(cell, cells) {
        Text value;
        if (!read_cell(arena, *cell, (Looseness){0}, &value)) {
            if (!read_cell(arena, *cell, (Looseness){.takes_words = true}, &value)) {
                example_refuse(arena, draft, example->number, "a cell is not one value", *cell);
                return false;
            }
            draft_note(arena, draft, "guessed that the table's unquoted words are strings");
        }
        LIST_PUSH(arena, &example->arguments, value);
        example->expected = value;
    }
    example->arguments.count--;
    return true;
}

Examples examples_of_table(Arena *arena, const Lines *lines, Draft *draft) {
    Examples examples = {.is_table = true};
    size_t at = 0;
    while (at < lines->count && !is_header(arena, &lines->items[at])) {
        at++;
    }
    Texts header = at < lines->count ? cells_of(arena, &lines->items[at]) : (Texts){0};
    Strings names = names_of(arena, &header);
    Lines rows = lines_trim(lines_between(lines, at + 1, lines->count));
    for (size_t i = 0; i < rows.count && rows.items[i].kind == LINE_ROW; i++) {
        if (i == MOST_EXAMPLES) {
            draft_note(arena, draft, "only the first %d examples were read", MOST_EXAMPLES);
            break;
        }
        Example example = {.number = i + 1, .names = names};
        Texts cells = cells_of(arena, &rows.items[i]);
        if (cells.count != header.count) {
            example_refuse(arena, draft, example.number,
                           "it does not have one cell for each column", rows.items[i].text);
        } else if (read_row(arena, &cells, &example, draft)) {
            LIST_PUSH(arena, &examples, example);
        }
    }
    return examples;
}
