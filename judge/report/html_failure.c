#include "report/html_failure.h"

#include "base/unicode.h"
#include "report/failure.h"

enum {
    MOST_MARKED_BYTES = 40,
    /* How much of a long answer is in sight before the place where it differs. */
    LEAD_LINES = 4,
    LEAD_BYTES = 240,
};

/* A browser drops the first newline in a <pre>, so each starts with one to spare. */
static void add_text(const Page *page, const char *label, const char *text) {
    if (text_of(text).size) {
        html_add(page, "<dt>%s</dt><dd><pre>\n%s</pre></dd>\n", label, text);
    }
}

/* The word or number that starts here, or else one character. */
static Text marked_part(Text rest) {
    size_t size = 0;
    while (size < rest.size && is_word_character(rest.data[size])) {
        size++;
    }
    return size ? utf8_head(text_head(rest, size), MOST_MARKED_BYTES) : text_head(rest, 1);
}

static void add_mark(const Page *page, Text part) {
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

/* The last few lines of what comes before the difference. */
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

static void add_difference(const Page *page, const char *label, Excerpt answer) {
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

static void add_answers(const Page *page, const CaseResult *result) {
    const Failure *failure = result->failure;
    bool has_both = text_of(failure->expected.text).size && text_of(failure->actual.text).size;
    if (failure_has_difference(result) && (has_both || failure->is_text)) {
        add_difference(page, "expected", failure->expected);
        add_difference(page, "got", failure->actual);
    } else {
        add_text(page, "expected", failure->expected.text);
        add_text(page, "got", failure->actual.text);
    }
}

void html_add_failure(const Page *page, const CaseResult *result) {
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
    add_text(page, "detail", failure->detail);
    add_text(page, "note for the teacher", result->teacher_note);
    add_text(page, "log", failure->log);
    if (failure->hint) {
        html_add(page, "<dt>hint</dt><dd><p>%s</p></dd>\n", failure->hint);
    }
    if (failure->teacher_hint) {
        html_add(page, "<dt>hint for the teacher</dt><dd><p>%s</p></dd>\n", failure->teacher_hint);
    }
    html_add(page, "</dl>");
}
