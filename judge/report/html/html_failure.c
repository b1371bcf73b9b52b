/* Explains one failed case on a page. The two answers are shown in full, and the word in which they
 * first differ is marked. */
#include <string.h>

#include "base/unicode.h"
#include "report/html/html_run.h"
#include "report/terminal/failure.h"
#include "value/json.h"

enum {
    MOST_MARKED_BYTES = 40,
    /* Before the difference, this much of an answer is shown, and the rest is folded away. */
    LEAD_LINES = 4,
    LEAD_BYTES = 240,
};

/* A browser drops the first newline in a <pre>, so each starts with an extra one. */
static void add_text(const HtmlPage *page, const char *label, const char *text) {
    if (text_of(text).size) {
        html_add(page, "<dt>%s</dt><dd><pre>\n%s</pre></dd>\n", label, text);
    }
}

static void add_diagnostics(const HtmlPage *page, const char *label, const char *text) {
    if (text_of(text).size) {
        html_add(page, "<dt>%s</dt><dd><pre>\n", label);
        html_add_diagnostics(page, text);
        html_add(page, "</pre></dd>\n");
    }
}

/* A wrong answer's detail is a drawing or a transcript, which wrapping would break. */
static void add_detail(const HtmlPage *page, const CaseResult *result) {
    const char *detail = result->failure->detail;
    if (result->verdict == VERDICT_WA && text_of(detail).size) {
        html_add(page, "<dt>detail</dt><dd><pre class=\"aligned\">\n%s</pre></dd>\n", detail);
    } else {
        add_diagnostics(page, "detail", detail);
    }
}

/* An escape such as \u00e9 counts as a letter. */
static bool starts_with_word(Text text) {
    return text.size && (is_word_character(text.data[0]) || text_starts_with(text, "\\u"));
}

/* Returns how many bytes of a word both texts end in, up to a limit. */
static size_t shared_word_size(Text a, Text b) {
    size_t size = 0;
    while (size < a.size && size < b.size && is_word_character(a.data[a.size - size - 1]) &&
           a.data[a.size - size - 1] == b.data[b.size - size - 1]) {
        size++;
    }
    return utf8_tail(text_skip(a, a.size - size), MOST_MARKED_BYTES / 2).size;
}

/* JSON may spell a character as an escape. The copy is padded, as an excerpt may end in one. */
static int32_t take_character(Text *rest, bool is_json) {
    char padded[sizeof "\\ud83d\\ude00"] = {0};
    Text start = text_head(*rest, sizeof padded - 1);
    memcpy(padded, start.data, start.size);
    Text after = {padded, sizeof padded};
    int32_t character = is_json ? json_take_character(&after) : utf8_take(&after);
    *rest = text_skip(*rest, sizeof padded - after.size);
    return character;
}

static void skip_common_characters(Text *a, Text *b, bool is_json) {
    Text after_a = *a;
    Text after_b = *b;
    while (a->size && b->size &&
           take_character(&after_a, is_json) == take_character(&after_b, is_json)) {
        *a = after_a;
        *b = after_b;
    }
}

/* A focus is at a character that differs, or at the start of a token or a value that does. This
 * moves both to the start of the word in which the answers first differ. */
static void focus_on_word(Excerpt *expected, Excerpt *actual, bool is_json) {
    Text whole_a = text_of(expected->text);
    Text whole_b = text_of(actual->text);
    Text a = text_skip(whole_a, expected->focus);
    Text b = text_skip(whole_b, actual->focus);
    skip_common_characters(&a, &b, is_json);
    if (a.size == 0 && b.size == 0) {
        return;
    }
    Text before_a = text_head(whole_a, whole_a.size - a.size);
    Text before_b = text_head(whole_b, whole_b.size - b.size);
    size_t shared =
        starts_with_word(a) || starts_with_word(b) ? shared_word_size(before_a, before_b) : 0;
    expected->focus = before_a.size - shared;
    actual->focus = before_b.size - shared;
}

/* Returns the word or number that `rest` starts with, or else its first character. */
static Text marked_part(Text rest) {
    size_t size = 0;
    while (starts_with_word(text_skip(rest, size))) {
        size++;
    }
    return size ? utf8_head(text_head(rest, size), MOST_MARKED_BYTES) : text_head(rest, 1);
}

static void add_mark(const HtmlPage *page, Text part) {
    static const char *const blanks[][2] = {
        {"", "end"},
        {"\n", "newline"},
        {" ", "space"},
        {"\t", "tab"},
    };
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        if (text_is(part, blanks[i][0])) {
            html_add(page, "<mark class=\"blank\">%s</mark>%s", blanks[i][1],
                     text_is(part, "\n") ? "\n" : "");
            return;
        }
    }
    html_add(page, "<mark>%.*s</mark>", TEXT_FORMAT(part));
}

/* Returns the last few lines of the text before the difference. */
static Text lead_of(Text before) {
    Text lead = utf8_tail(before, LEAD_BYTES);
    size_t lines = 0;
    for (size_t i = lead.size; i > 0; i--) {
        if (lead.data[i - 1] == '\n' && ++lines > LEAD_LINES) {
            return text_skip(lead, i);
        }
    }
    return lead;
}

static void add_difference(const HtmlPage *page, const char *label, Excerpt answer) {
    Text whole = text_of(answer.text);
    Text before = utf8_head(whole, answer.focus);
    Text lead = lead_of(before);
    Text part = marked_part(text_skip(whole, before.size));
    html_add(page, "<dt>%s</dt><dd>", label);
    if (lead.size < before.size) {
        html_add(page, "<details><summary>what comes before</summary><pre>\n%.*s</pre></details>",
                 TEXT_FORMAT(text_head(before, before.size - lead.size)));
    }
    html_add(page, "<pre>\n%.*s", TEXT_FORMAT(lead));
    add_mark(page, part);
    html_add(page, "%.*s</pre></dd>\n", TEXT_FORMAT(text_skip(whole, before.size + part.size)));
}

static void add_answers(const HtmlPage *page, const CaseResult *result) {
    const Failure *failure = result->failure;
    bool has_both = text_of(failure->expected.text).size && text_of(failure->actual.text).size;
    if (failure_has_difference(result) && (has_both || failure->is_text)) {
        Excerpt expected = failure->expected;
        Excerpt actual = failure->actual;
        focus_on_word(&expected, &actual, !failure->is_text);
        add_difference(page, "expected", expected);
        add_difference(page, "got", actual);
    } else {
        add_text(page, "expected", failure->expected.text);
        add_text(page, "got", failure->actual.text);
    }
}

void html_add_failure(const HtmlPage *page, const CaseResult *result) {
    const Failure *failure = result->failure;
    if (result->message && !failure_repeats_answers(page->arena, result->message, failure)) {
        html_add(page, "<p>%s</p>", result->message);
    }
    html_add(page, "<dl class=\"evidence\">\n");
    FOR_EACH(argument, &failure->arguments) {
        add_text(page, argument->name, argument->text);
    }
    if (failure->arguments.count == 0) {
        add_text(page, "input", failure->input);
    }
    add_answers(page, result);
    add_detail(page, result);
    add_text(page, "note for the teacher", result->teacher_note);
    add_diagnostics(page, "log", failure->log);
    if (failure->hint) {
        html_add(page, "<dt>hint</dt><dd><p>%s</p></dd>\n", failure->hint);
    }
    if (failure->teacher_hint) {
        html_add(page, "<dt>hint for the teacher</dt><dd><p>%s</p></dd>\n", failure->teacher_hint);
    }
    html_add(page, "</dl>");
}
