#include "report/terminal/failure.h"

#include <stdint.h>
#include <string.h>

#include "base/unicode.h"
#include "report/terminal/excerpt.h"

enum {
    INDENT = 4,
    GAP = 2,
    LEAST_LABEL_WIDTH = sizeof "expected" - 1,
    MOST_LABEL_WIDTH = 24,
    LEAST_VALUE_WIDTH = 20,
    MOST_TEXT_LINES = 9,
    MOST_LOG_LINES = 15,
};

/* A column of labels, and a column of values. */
typedef struct Block {
    Arena *arena;
    Buffer *buffer;
    const Terminal *terminal;
    const FailureView *view;
    size_t value_column;
    size_t value_width;
} Block;

static size_t widen(size_t widest, const char *label) {
    size_t width = utf8_width(text_of(label));
    return width > widest && width <= MOST_LABEL_WIDTH ? width : widest;
}

static size_t value_column(const Failure *failure, const FailureView *view) {
    size_t widest = widen(widen(LEAST_LABEL_WIDTH, view->expected_label), view->actual_label);
    FOR_EACH(argument, &failure->arguments) {
        widest = widen(widest, argument->name);
    }
    return INDENT + widest + GAP;
}

static const char *label_or(const char *chosen, const char *usual) {
    return chosen ? chosen : usual;
}

static void add_label(const Block *block, const char *label) {
    buffer_add_repeated(block->buffer, ' ', INDENT);
    terminal_add_padded(block->terminal, block->buffer, STYLE_FAINT, label,
                        block->value_column - INDENT - GAP);
    buffer_add_repeated(block->buffer, ' ', GAP);
}

static void add_lines(const Block *block, const char *label, ShownLines lines) {
    SCOPED_ARENA(scratch);
    Buffer value = {.arena = &scratch};
    FOR_EACH(line, &lines) {
        terminal_add(block->terminal, &value, line->is_remark ? STYLE_FAINT : STYLE_PLAIN,
                     line->text);
        buffer_add_char(&value, '\n');
        if (line->has_caret) {
            buffer_add_repeated(&value, ' ', line->caret);
            terminal_add(block->terminal, &value, STYLE_BAD, "^");
            buffer_add_char(&value, '\n');
        }
    }
    add_label(block, label);
    buffer_add_indented(block->buffer, buffer_text(&value), block->value_column);
}

static void add_prose(const Block *block, const char *label, const char *prose) {
    if (prose) {
        add_label(block, label);
        terminal_add_prose(block->terminal, block->buffer, text_of(prose), block->value_column);
    }
}

bool failure_repeats_answers(Arena *arena, const char *message, const Failure *failure) {
    if (!failure->expected.text || !failure->actual.text) {
        return false;
    }
    return text_is(text_of(message), string_printf(arena, "expected %s, got %s",
                                                   failure->expected.text, failure->actual.text));
}

static void add_heading(const Block *block, const CaseResult *result, const Failure *failure) {
    Buffer *buffer = block->buffer;
    buffer_add_string(buffer, "  ");
    terminal_add(block->terminal, buffer,
                 result->verdict == VERDICT_UNSURE ? STYLE_NOTICE : STYLE_BAD,
                 label_or(block->view->heading, verdict_words(result->verdict)));
    buffer_add_string(buffer, ": ");
    terminal_add(block->terminal, buffer, STYLE_BOLD, printable_line(block->arena, result->name));
    if (failure->place) {
        buffer_printf(buffer, " (%s)", printable_line(block->arena, failure->place));
    }
    buffer_add_char(buffer, '\n');
    if (result->message && !failure_repeats_answers(block->arena, result->message, failure)) {
        buffer_add_repeated(buffer, ' ', INDENT);
        terminal_add_prose(block->terminal, buffer, text_of(result->message), INDENT);
    }
}

static void add_input(const Block *block, const Failure *failure, bool is_whole) {
    size_t width = is_whole ? SIZE_MAX : block->value_width;
    size_t most_lines = is_whole ? SIZE_MAX : MOST_TEXT_LINES;
    FOR_EACH(argument, &failure->arguments) {
        add_lines(block, argument->name,
                  excerpt_show_text(block->arena, argument->text, width, most_lines));
    }
    if (failure->input && failure->arguments.count == 0) {
        add_lines(block, "input",
                  excerpt_show_text(block->arena, failure->input, width, most_lines));
    }
}

/* Answers that are one JSON string each have that as their first token. */
static Text first_token(const char *text, bool is_text) {
    bool is_string = !is_text && text[0] == '"';
    return (Text){text, strcspn(text, is_string ? "" : " \t\n,[]{}:")};
}

/* A focus of 0 is both the first byte and no place at all; how the answers start tells which. */
bool failure_has_difference(const CaseResult *result) {
    const Excerpt *expected = &result->failure->expected;
    const Excerpt *actual = &result->failure->actual;
    bool was_compared = result->verdict == VERDICT_WA || result->verdict == VERDICT_UNSURE;
    if (!was_compared || !expected->text || !actual->text) {
        return false;
    }
    Text expected_start = terminal_fit_head(text_of(expected->text), 2);
    Text actual_start = terminal_fit_head(text_of(actual->text), 2);
    bool is_text = result->failure->is_text;
    return expected->focus || actual->focus || !text_equal(expected_start, actual_start) ||
           !text_equal(first_token(expected->text, is_text), first_token(actual->text, is_text));
}

static ShownLines show_answer(const Block *block, const CaseResult *result, Excerpt answer) {
    if (!result->failure->is_text) {
        return excerpt_show_value(block->arena, answer, block->value_width);
    }
    if (failure_has_difference(result)) {
        return excerpt_show_difference(block->arena, answer, block->value_width);
    }
    return excerpt_show_text(block->arena, answer.text, block->value_width, MOST_TEXT_LINES);
}

/* Two single lines that differ at the same column need only the lower caret. */
static void share_caret(ShownLines *expected, const ShownLines *actual) {
    if (expected->count == 1 && actual->count == 1 && actual->items->has_caret &&
        expected->items->caret == actual->items->caret) {
        expected->items->has_caret = false;
    }
}

/* An empty text is an answer only beside one that differs from it. Else there simply is none. */
static bool has_answer(const CaseResult *result, Excerpt answer) {
    return text_of(answer.text).size ||
           (result->failure->is_text && failure_has_difference(result));
}

static void add_answers(const Block *block, const CaseResult *result) {
    const Failure *failure = result->failure;
    ShownLines expected = show_answer(block, result, failure->expected);
    ShownLines actual = show_answer(block, result, failure->actual);
    share_caret(&expected, &actual);
    if (has_answer(result, failure->expected)) {
        add_lines(block, label_or(block->view->expected_label, "expected"), expected);
    }
    if (has_answer(result, failure->actual)) {
        add_lines(block, label_or(block->view->actual_label, "got"), actual);
    }
}

/* The spaces that all the lines start with. */
static size_t common_indent(Text lines) {
    size_t least = SIZE_MAX;
    for (Text line; text_split(&lines, '\n', &line);) {
        size_t indent = strspn(line.data, " ");
        least = indent < line.size && indent < least ? indent : least;
    }
    return least;
}

static void add_detail(const Block *block, const char *label, Text detail) {
    size_t indent = common_indent(detail);
    ShownLines lines = {0};
    for (Text line; text_split(&detail, '\n', &line);) {
        const char *text = text_copy(block->arena, text_skip(line, indent));
        LIST_PUSH(block->arena, &lines, (ShownLine){.text = text});
    }
    if (lines.count) {
        add_lines(block, label, lines);
    }
}

static void add_evidence(const Block *block, const CaseResult *result, bool is_whole) {
    const Failure *failure = result->failure;
    add_input(block, failure, is_whole);
    add_answers(block, result);
    add_detail(block, "detail", text_of(failure->detail));
    add_detail(block, "note", text_of(result->teacher_note));
    if (text_of(failure->log).size) {
        size_t width = is_whole ? SIZE_MAX : 3 * block->value_width;
        size_t most_lines = is_whole ? SIZE_MAX : MOST_LOG_LINES;
        add_lines(block, "log", excerpt_show_text(block->arena, failure->log, width, most_lines));
    }
    add_prose(block, "hint", failure->hint);
    add_prose(block, failure->hint ? "" : "hint", failure->teacher_hint);
}

void failure_write(Buffer *buffer, const CaseResult *result, const FailureView *view) {
    SCOPED_ARENA(scratch);
    const Failure *failure = result->failure ? result->failure : &(const Failure){0};
    size_t column = value_column(failure, view);
    bool has_room = view->terminal->width > column + LEAST_VALUE_WIDTH;
    Block block = {
        .arena = &scratch,
        .buffer = buffer,
        .terminal = view->terminal,
        .view = view,
        .value_column = column,
        .value_width = has_room ? view->terminal->width - column : LEAST_VALUE_WIDTH,
    };
    add_heading(&block, result, failure);
    if (result->failure) {
        add_evidence(&block, result, view->is_whole);
    }
    add_prose(&block, "ran as", view->entry);
    if (view->rerun) {
        add_label(&block, "rerun");
        buffer_printf(buffer, "%s\n", view->rerun);
    }
}
