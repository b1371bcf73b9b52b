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
    PAGE_WIDTH = 100, /* for failure_text, which has no terminal */
};

/* A failure is laid out as a column of labels and a column of values. */
typedef struct FailureBlock {
    Arena *arena;
    Buffer *buffer;
    const FailureView *view;
    size_t value_column;
    size_t value_width;
} FailureBlock;

static size_t value_column(const Failure *failure, const FailureView *view) {
    size_t widest = LEAST_LABEL_WIDTH;
    column_widen(&widest, view->expected_label, MOST_LABEL_WIDTH);
    column_widen(&widest, view->actual_label, MOST_LABEL_WIDTH);
    FOR_EACH(argument, &failure->arguments) {
        column_widen(&widest, argument->name, MOST_LABEL_WIDTH);
    }
    return INDENT + widest + GAP;
}

static const char *label_or(const char *chosen, const char *usual) {
    return chosen ? chosen : usual;
}

static void add_label(const FailureBlock *block, const char *label) {
    buffer_add_repeated(block->buffer, ' ', INDENT);
    terminal_add_padded(block->view->terminal, block->buffer, STYLE_FAINT, label,
                        block->value_column - INDENT - GAP);
    buffer_add_repeated(block->buffer, ' ', GAP);
}

static void add_lines(const FailureBlock *block, const char *label, ShownLines lines) {
    SCOPED_ARENA(scratch);
    Buffer value = {.arena = &scratch};
    FOR_EACH(line, &lines) {
        terminal_add(block->view->terminal, &value, line->is_remark ? STYLE_FAINT : STYLE_PLAIN,
                     line->text);
        buffer_add_char(&value, '\n');
        if (line->has_caret) {
            buffer_add_repeated(&value, ' ', line->caret);
            terminal_add(block->view->terminal, &value, STYLE_BAD, "^");
            buffer_add_char(&value, '\n');
        }
    }
    add_label(block, label);
    buffer_add_indented(block->buffer, buffer_text(&value), block->value_column);
}

static void add_prose(const FailureBlock *block, const char *label, const char *prose) {
    if (prose) {
        add_label(block, label);
        terminal_add_prose(block->view->terminal, block->buffer, text_of(prose),
                           block->value_column);
    }
}

bool failure_repeats_answers(Arena *arena, const char *message, const Failure *failure) {
    if (!failure->expected.text || !failure->actual.text) {
        return false;
    }
    return text_is(text_of(message), string_printf(arena, "expected %s, got %s",
                                                   failure->expected.text, failure->actual.text));
}

static void add_heading(const FailureBlock *block, const CaseResult *result,
                        const Failure *failure) {
    Buffer *buffer = block->buffer;
    buffer_add_string(buffer, "  ");
    terminal_add(block->view->terminal, buffer,
                 result->verdict == VERDICT_UNSURE ? STYLE_NOTICE : STYLE_BAD,
                 label_or(block->view->heading, verdict_words(result->verdict)));
    buffer_add_string(buffer, ": ");
    terminal_add(block->view->terminal, buffer, STYLE_BOLD,
                 printable_line(block->arena, result->name));
    if (failure->place) {
        buffer_printf(buffer, " (%s)", printable_line(block->arena, failure->place));
    }
    buffer_add_char(buffer, '\n');
    if (result->message && !failure_repeats_answers(block->arena, result->message, failure)) {
        buffer_add_repeated(buffer, ' ', INDENT);
        terminal_add_prose(block->view->terminal, buffer, text_of(result->message), INDENT);
    }
}

/* The limits apply unless the view is to show everything. */
static void add_text(const FailureBlock *block, const char *label, const char *text, size_t width,
                     size_t most_lines) {
    if (block->view->is_whole) {
        width = most_lines = SIZE_MAX;
    }
    add_lines(block, label, excerpt_show_text(block->arena, text, width, most_lines));
}

static void add_input(const FailureBlock *block, const Failure *failure) {
    FOR_EACH(argument, &failure->arguments) {
        add_text(block, argument->name, argument->text, block->value_width, MOST_TEXT_LINES);
    }
    if (failure->input && failure->arguments.count == 0) {
        add_text(block, "input", failure->input, block->value_width, MOST_TEXT_LINES);
    }
}

/* If an answer is a JSON string, all of it is the first token. */
static Text first_token(const char *text, bool is_text) {
    bool is_string = !is_text && text[0] == '"';
    return (Text){text, strcspn(text, is_string ? "" : " \t\n,[]{}:")};
}

/* A focus of 0 may mean the first byte or no place at all. It means the first byte if the answers
 * start differently. */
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

static ShownLines show_answer(const FailureBlock *block, const CaseResult *result, Excerpt answer) {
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

/* An empty text is shown as an answer only if it was compared and differs. Otherwise it means that
 * there is no answer. */
static bool has_answer(const CaseResult *result, Excerpt answer) {
    return text_of(answer.text).size ||
           (result->failure->is_text && failure_has_difference(result));
}

static void add_answers(const FailureBlock *block, const CaseResult *result) {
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

/* Returns the number of spaces that all lines start with, ignoring blank lines. */
static size_t common_indent(Text lines) {
    size_t least = SIZE_MAX;
    for (Text line; text_split(&lines, '\n', &line);) {
        size_t indent = strspn(line.data, " ");
        least = indent < line.size && indent < least ? indent : least;
    }
    return least;
}

static void add_detail(const FailureBlock *block, const char *label, Text detail) {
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

static void add_whole(const FailureBlock *block, const char *label, const char *text) {
    add_lines(block, label, excerpt_show_text(block->arena, text, SIZE_MAX, SIZE_MAX));
}

static void add_log(const FailureBlock *block, const Failure *failure) {
    if (text_of(block->view->whole_log).size) {
        add_whole(block, "printed", block->view->whole_log);
    } else if (text_of(failure->log).size) {
        add_text(block, "log", failure->log, 3 * block->value_width, MOST_LOG_LINES);
    }
}

static void add_evidence(const FailureBlock *block, const CaseResult *result) {
    const Failure *failure = result->failure;
    add_input(block, failure);
    add_answers(block, result);
    add_detail(block, "detail", text_of(failure->detail));
    add_detail(block, "note", text_of(result->teacher_note));
    add_log(block, failure);
    add_prose(block, "hint", failure->hint);
    add_prose(block, failure->hint ? "" : "hint", failure->teacher_hint);
}

static FailureBlock start_block(Arena *arena, Buffer *buffer, const Failure *failure,
                                const FailureView *view) {
    size_t column = value_column(failure, view);
    bool has_room = view->terminal->width > column + LEAST_VALUE_WIDTH;
    return (FailureBlock){
        .arena = arena,
        .buffer = buffer,
        .view = view,
        .value_column = column,
        .value_width = has_room ? view->terminal->width - column : LEAST_VALUE_WIDTH,
    };
}

void answer_write(Buffer *buffer, const CaseResult *result, const FailureView *view) {
    SCOPED_ARENA(scratch);
    FailureBlock block = start_block(&scratch, buffer, result->failure, view);
    add_input(&block, result->failure);
    add_log(&block, result->failure);
    if (view->whole_answer) {
        add_whole(&block, result->failure->is_text ? "output" : "answer", view->whole_answer);
    }
    add_prose(&block, "remark", result->message);
    add_prose(&block, "ran as", view->entry);
}

void failure_write(Buffer *buffer, const CaseResult *result, const FailureView *view) {
    SCOPED_ARENA(scratch);
    const Failure *failure = result->failure ? result->failure : &(const Failure){0};
    FailureBlock block = start_block(&scratch, buffer, failure, view);
    add_heading(&block, result, failure);
    if (result->failure) {
        add_evidence(&block, result);
    }
    add_prose(&block, "ran as", view->entry);
    if (view->rerun) {
        add_label(&block, "rerun");
        buffer_printf(buffer, "%s\n", view->rerun);
    }
}

char *failure_text(Arena *arena, const Run *run, const CaseResult *result) {
    SCOPED_ARENA(scratch);
    Buffer shown = {.arena = &scratch};
    FailureView view = {
        .terminal = &(Terminal){.width = PAGE_WIDTH},
        .is_whole = true,
        .entry = run->entry,
    };
    failure_write(&shown, result, &view);
    Buffer text = {.arena = arena};
    Text rest = buffer_text(&shown);
    for (Text line; text_split(&rest, '\n', &line);) {
        buffer_add_string(&text, text.size ? "\n" : "");
        buffer_add_printable(&text, text_skip(line, text_starts_with(line, "  ") ? 2 : 0));
    }
    return buffer_string(&text);
}
