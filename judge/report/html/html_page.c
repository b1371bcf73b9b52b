#include "report/html/html_page.h"

#include <math.h>
#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <string.h>

#include "base/embedded.h"
#include "base/terminal.h"
#include "report/markup.h"
#include "report/wording.h"

#define FOLDER "report/html/page/"

void html_add(const HtmlPage *page, const char *markup, ...) {
    va_list arguments;
    va_start(arguments, markup);
    markup_add_list(page->buffer, markup, &arguments);
    va_end(arguments);
}

/* Copies the frame up to the slot, and leaves `frame` at what follows the slot. */
static void add_frame_until(const HtmlPage *page, Text *frame, const char *slot) {
    const char *place = text_find(*frame, slot);
    buffer_add(page->buffer, text_between(frame->data, place));
    *frame = text_between(place + strlen(slot), text_end(*frame));
}

/* The content security policy names the one script by its digest, so a browser runs no other. */
static void add_script_source(const HtmlPage *page) {
    Text script = embedded_text(FOLDER "overview.js");
    struct sha256_ctx state;
    uint8_t digest[SHA256_DIGEST_SIZE];
    char encoded[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE)];
    sha256_init(&state);
    sha256_update(&state, script.size, (const uint8_t *)script.data);
    sha256_digest(&state, sizeof digest, digest);
    base64_encode_raw(encoded, sizeof digest, digest);
    html_add(page, "'sha256-%.*s'", (int)sizeof encoded, encoded);
}

void html_open(const HtmlPage *page, PageKind kind, const char *title) {
    Text frame = embedded_text(FOLDER "frame.html");
    add_frame_until(page, &frame, "{{scripts}}");
    if (kind == PAGE_OVERVIEW) {
        add_script_source(page);
    } else {
        html_add(page, "'none'");
    }
    add_frame_until(page, &frame, "{{title}}");
    html_add(page, "%s", title);
    add_frame_until(page, &frame, "/* style */");
    buffer_add(page->buffer, embedded_text(FOLDER "page.css"));
    if (kind == PAGE_OVERVIEW) {
        buffer_add(page->buffer, embedded_text(FOLDER "overview.css"));
    }
    add_frame_until(page, &frame, "<!-- body -->");
}

void html_close(const HtmlPage *page, PageKind kind) {
    if (kind == PAGE_OVERVIEW) {
        html_add(page, "<script>");
        buffer_add(page->buffer, embedded_text(FOLDER "overview.js"));
        html_add(page, "</script>");
    }
    Text frame = embedded_text(FOLDER "frame.html");
    const char *end = text_find(frame, "<!-- body -->") + strlen("<!-- body -->");
    buffer_add(page->buffer, text_between(end, text_end(frame)));
}

const char *html_verdict_class(Verdict verdict) {
    static const char *const tones[VERDICT_COUNT] = {
        [VERDICT_SK] = "none",
        [VERDICT_AC] = "good",
        [VERDICT_JE] = "fault",
        [VERDICT_UNSURE] = "fault",
    };
    return tones[verdict] ? tones[verdict] : "bad";
}

void html_add_verdict(const HtmlPage *page, Verdict verdict) {
    html_add(page, "<abbr class=\"tag %s%s\" title=\"%s\">%s</abbr>", html_verdict_class(verdict),
             verdict == VERDICT_UNSURE ? " unsure" : "", verdict_words(verdict),
             verdict_code(verdict));
}

void html_add_figure(const HtmlPage *page, const char *label, const char *figure) {
    html_add(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", label, figure);
}

void html_add_count(const HtmlPage *page, const char *label, size_t count) {
    html_add_figure(page, label, string_printf(page->arena, "%zu", count));
}

void html_add_notice(const HtmlPage *page, const char *heading, const Strings *lines) {
    if (lines->count == 0) {
        return;
    }
    html_add(page, "<aside class=\"notice\"><h2>%s</h2><ul>\n", heading);
    FOR_EACH(line, lines) {
        html_add(page, "<li>%s</li>\n", *line);
    }
    html_add(page, "</ul></aside>\n");
}

void html_add_minor_notes(const HtmlPage *page, const Strings *notes) {
    if (notes->count == 0) {
        return;
    }
    html_add(page, "<details class=\"minor\"><summary>%s</summary><ul>\n",
             counted_noun(page->arena, notes->count, "minor note"));
    FOR_EACH(note, notes) {
        html_add(page, "<li>%s</li>\n", *note);
    }
    html_add(page, "</ul></details>\n");
}

/* Whether the line is like "    ~~^~~", or starts with the bar that gcc and rustc draw under a
 * line's number. */
static bool is_caret_line(const char *line) {
    return line[strspn(line, " \t")] == '|' || line[strspn(line, " \t~")] == '^';
}

void html_add_diagnostics(const HtmlPage *page, const char *text) {
    bool is_aligned = false;
    for (const char *line = text; *line;) {
        const char *end = strchrnul(line, '\n');
        const char *next = end + (*end == '\n');
        bool needs_aligning = is_caret_line(line) || is_caret_line(next);
        if (needs_aligning != is_aligned) {
            html_add(page, needs_aligning ? "<span class=\"aligned\">" : "</span>");
        }
        is_aligned = needs_aligning;
        html_add(page, "%.*s", TEXT_FORMAT(text_between(line, next)));
        line = next;
    }
    if (is_aligned) {
        html_add(page, "</span>");
    }
}

void html_add_incompleteness(const HtmlPage *page, const Results *results) {
    Strings lines = {0};
    if (results->was_interrupted) {
        STRINGS_ADD(page->arena, &lines, "Judging was interrupted.");
    }
    if (results->shard) {
        strings_printf(page->arena, &lines, "They are shard %s alone.", results->shard);
    }
    html_add_notice(page, "These results are not complete", &lines);

    FOR_EACH(error, &results->errors) {
        html_add(page, "<aside class=\"notice\"><h2>Error%s%s</h2><pre>\n",
                 error->problem ? " in " : "", error->problem);
        html_add_diagnostics(page, error->message);
        html_add(page, "</pre></aside>\n");
    }
}

void html_add_footer(const HtmlPage *page, const Results *results) {
    html_add(page, "<footer class=\"aside\"><p>");
    for (int i = 1; i <= VERDICT_COUNT; i++) {
        Verdict verdict = (Verdict)(i % VERDICT_COUNT);
        html_add(page, "<span><b>%s</b> %s</span> ", verdict_code(verdict),
                 verdict == VERDICT_UNSURE ? "judge cannot tell" : verdict_words(verdict));
    }
    const Strings *layers = &results->containment;
    html_add(page, "</p><p>Containment: %s.</p></footer>\n",
             layers->count ? strings_join(page->arena, layers, ", ") : "none");
}

void html_add_filter(const HtmlPage *page, const char *prompt, const FilterChoice *choices) {
    html_add(page,
             "<div class=\"filter\" hidden><input type=\"search\" placeholder=\"%s\" "
             "aria-label=\"%s\" autocomplete=\"off\">"
             "<select aria-label=\"Show\" autocomplete=\"off\">",
             prompt, prompt);
    for (; choices->kind; choices++) {
        html_add(page, "<option value=\"%s\">%s</option>", choices->kind, choices->label);
    }
    html_add(page, "</select><output></output></div>\n");
}

void html_open_panel(const HtmlPage *page, const char *id) {
    /* Nothing has the id "back", so the page below stays where it was. */
    html_add(page,
             "<div class=\"panel\" id=\"%s\" tabindex=\"-1\">"
             "<nav><a href=\"#back\">← Overview</a></nav>\n",
             id);
}

void html_close_panel(const HtmlPage *page) {
    html_add(page, "</div>\n");
}

const char *html_duration(const HtmlPage *page, double milliseconds) {
    return duration_words(page->arena, saved_ms(milliseconds));
}

size_t percent_of(double part, double whole) {
    return whole > 0 && part > 0 ? (size_t)round(fmin(part / whole, 1) * 100) : 0;
}
