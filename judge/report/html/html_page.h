/* Holds what all the pages share: the frame, styles and script that are embedded from page/, and
 * the elements that recur. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

typedef struct HtmlPage {
    Arena *arena; /* for what is needed only while the page is written */
    Buffer *buffer;
} HtmlPage;

typedef enum PageKind {
    PAGE_HANDOUT,  /* it is read from top to bottom, and has no script */
    PAGE_OVERVIEW, /* it has a grid whose cells open panels */
} PageKind;

/* The body goes between these two. */
void html_open(const HtmlPage *page, PageKind kind, const char *title);
void html_close(const HtmlPage *page, PageKind kind);

/* Works like markup_add, so string arguments are escaped. */
void html_add(const HtmlPage *page, const char *markup, ...) PRINTF_LIKE(2);

/* Adds the verdict's code, with its words as a tooltip. */
void html_add_verdict(const HtmlPage *page, Verdict verdict);

/* Returns the CSS class that gives a verdict its colour. */
const char *html_verdict_class(Verdict verdict);

/* These add one of a page's headline figures, inside <dl class="figures">. */
void html_add_figure(const HtmlPage *page, const char *label, const char *figure);
void html_add_count(const HtmlPage *page, const char *label, size_t count);

/* Adds a box of lines that the reader should not miss, unless there are none. */
void html_add_notice(const HtmlPage *page, const char *heading, const Strings *lines);

/* Adds the minor notes on files, folded away under their count, unless there
 * are none. */
void html_add_minor_notes(const HtmlPage *page, const Strings *notes);

/* Adds a compiler's or a runtime's message inside a <pre>. Its lines wrap, except that a line of
 * carets and the line that it points into scroll together. */
void html_add_diagnostics(const HtmlPage *page, const char *text);

/* Says why the results are incomplete, if there are load errors, an interruption or a single shard.
 */
void html_add_incompleteness(const HtmlPage *page, const Results *results);

/* Adds a key to the verdicts' codes, and says how the solvers were contained. */
void html_add_footer(const HtmlPage *page, const Results *results);

/* A choice shows only the rows that have `kind` in their data-is attribute. "" shows all rows. */
typedef struct FilterChoice {
    const char *kind;
    const char *label;
} FilterChoice;

/* Adds a search box and a menu, which the script reveals. A zeroed choice ends the list. */
void html_add_filter(const HtmlPage *page, const char *prompt, const FilterChoice *choices);

/* A panel covers the page while the URL's fragment names it, or anything in it. */
void html_open_panel(const HtmlPage *page, const char *id);
void html_close_panel(const HtmlPage *page);

/* Works like duration_words, on the time as it is saved. */
const char *html_duration(const HtmlPage *page, double milliseconds);

/* Returns a rounded percentage from 0 to 100. */
size_t percent_of(double part, double whole);
