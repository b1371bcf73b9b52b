/* What all the pages share: their frame, from page/, and the parts that recur in them. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

typedef struct Page {
    Arena *arena; /* for what is needed only while the page is written */
    Buffer *buffer;
} Page;

typedef enum PageKind {
    PAGE_HANDOUT,  /* read from top to bottom, with no script */
    PAGE_OVERVIEW, /* a grid whose cells open panels */
} PageKind;

/* The body goes between these two. */
void html_open(const Page *page, PageKind kind, const char *title);
void html_close(const Page *page, PageKind kind);

/* As markup_add, so strings arrive as text. */
void html_add(const Page *page, const char *markup, ...) PRINTF_LIKE(2);

/* Its code, which explains itself on hovering. */
void html_add_verdict(const Page *page, Verdict verdict);

/* The class that gives a verdict its colour. */
const char *html_tone(Verdict verdict);

/* One of a page's headline figures, inside <dl class="figures">. */
void html_add_figure(const Page *page, const char *label, const char *figure);

/* A box of lines that the reader should not miss. With no lines, nothing. */
void html_add_notice(const Page *page, const char *heading, const Strings *lines);

/* Notes on files that cannot change a grade, counted and folded away. With none, nothing. */
void html_add_minor_notes(const Page *page, const Strings *notes);

/* The inside of a <pre> for a compiler's or a runtime's words. They wrap, except that a line of
 * carets and the line that it points into scroll together. */
void html_add_diagnostics(const Page *page, const char *text);

/* What makes the results less than whole: load errors, an interruption, a shard. */
void html_add_shortfalls(const Page *page, const Results *results);

/* What the verdicts' codes mean, and how solvers were contained. */
void html_add_footer(const Page *page, const Results *results);

/* Shows only the rows that have `kind` in their data-is attribute, or with "" all. */
typedef struct FilterChoice {
    const char *kind;
    const char *label;
} FilterChoice;

/* A search box and a menu, which the script reveals. A zeroed choice ends the list. */
void html_add_filter(const Page *page, const char *prompt, const FilterChoice *choices);

/* A panel covers the page while the address points at it, or at anything in it. */
void html_open_panel(const Page *page, const char *id);
void html_close_panel(const Page *page);

/* The same for a time as it was measured and as it was saved. */
const char *html_duration(const Page *page, double milliseconds);

/* `part` of `whole`, from 0 to 100. */
size_t percent_of(double part, double whole);
