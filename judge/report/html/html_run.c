#include "report/html/html_run.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/terminal.h"
#include "report/wording.h"
#include "results/score.h"

enum {
    LINES_IN_VIEW = 25,
    CONTEXT_LINES = 2,
    MOST_EXCERPTS = 3,
    PAGE_BUDGET_BYTES = 16 << 20,
    MOST_RUN_BYTES = 512 << 10,
    LEAST_BYTES_FOR_PASSES = 8 << 10, /* a smaller budget is spent on failures alone */
};

/* One of these comes between a file's name and a line's number in a compiler's message or a trace.
 */
static const char *const separators[] = {":", "\", line "};

/* Returns the texts of the run's first crash, or else the run's own message. */
static const char *error_text_of(Arena *arena, const Run *run) {
    FOR_EACH(result, &run->cases) {
        const Failure *failure = result->failure;
        if (result->verdict == VERDICT_RE && failure) {
            return string_printf(arena, "%.*s\n%.*s\n%.*s", TEXT_FORMAT(text_of(result->message)),
                                 TEXT_FORMAT(text_of(failure->detail)),
                                 TEXT_FORMAT(text_of(failure->log)));
        }
    }
    return run->message ? run->message : "";
}

/* Returns the line number in the text that follows a file's name, or 0. */
static size_t line_named(const char *after) {
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        size_t size = strlen(separators[i]);
        if (strncmp(after, separators[i], size) == 0 && is_digit(after[size])) {
            return strtoul(after + size, NULL, 10);
        }
    }
    return 0;
}

/* Returns whether each line is named, indexed by its number from 1. The array has an item for each
 * byte, since no text has more lines than bytes. */
static const bool *blamed_lines(Arena *arena, const char *error_text, const char *file,
                                Text source) {
    bool *is_blamed = arena_alloc(arena, source.size + 1);
    size_t size = strlen(file);
    for (const char *at = error_text; size && (at = strstr(at, file)); at += size) {
        size_t line = line_named(at + size);
        if (line <= source.size && (at == error_text || !is_word_character(at[-1]))) {
            is_blamed[line] = true;
        }
    }
    return is_blamed;
}

/* One of a run's source files, split into lines. */
typedef struct SourceListing {
    const char *name;
    Texts lines;
    const bool *is_blamed; /* from blamed_lines */
} SourceListing;

typedef LIST_OF(SourceListing) SourceListings;

static SourceListing listing_of(Arena *arena, const char *name, Text source,
                                const char *error_text) {
    SourceListing listing = {name,
                             .is_blamed = blamed_lines(arena, error_text, path_name(name), source)};
    for (Text line; text_split(&source, '\n', &line);) {
        LIST_PUSH(arena, &listing.lines, line);
    }
    return listing;
}

/* A student is shown the solver's name without its folder. */
static SourceListings listings_of(Arena *arena, const RunView *view) {
    const Run *run = view->run;
    SourceListings listings = {0};
    if (run->solver && run->source) {
        const char *error_text = error_text_of(arena, run);
        const char *name = view->is_for_student ? path_name(run->solver) : run->solver;
        LIST_PUSH(arena, &listings, listing_of(arena, name, text_of(run->source), error_text));
        FOR_EACH(other, &run->other_sources) {
            LIST_PUSH(arena, &listings,
                      listing_of(arena, other->name, text_of(other->text), error_text));
        }
    }
    return listings;
}

/* Adds the lines from `first` to `last`, counted from 1, and closes the <pre> around them. */
static void add_lines(const HtmlPage *page, const SourceListing *listing, size_t first,
                      size_t last) {
    for (size_t number = first; number <= last; number++) {
        const char *element = listing->is_blamed[number] ? "mark" : "span";
        html_add(page, "<%s>%.*s\n</%s>", element, TEXT_FORMAT(listing->lines.items[number - 1]),
                 element);
    }
    html_add(page, "</pre>\n");
}

static void add_sources(const HtmlPage *page, const SourceListings *listings) {
    html_add(page, "<div class=\"sources\">");
    FOR_EACH(listing, listings) {
        html_add(page, "<h3>%s</h3><pre class=\"source\">", listing->name);
        add_lines(page, listing, 1, listing->lines.count);
    }
    html_add(page, "</div>\n");
}

/* Repeats the first few marked lines that are too far down the sources to be in view, each with its
 * neighbours. This needs no script, so it works on a student's page and in print. */
static void add_marked_excerpts(const HtmlPage *page, const SourceListings *listings) {
    size_t lines_above = 0;
    size_t excerpts = 0;
    FOR_EACH(listing, listings) {
        size_t count = listing->lines.count;
        for (size_t number = 1; number <= count && excerpts < MOST_EXCERPTS; number++) {
            if (!listing->is_blamed[number] || lines_above + number <= LINES_IN_VIEW) {
                continue;
            }
            size_t first = number > CONTEXT_LINES ? number - CONTEXT_LINES : 1;
            html_add(page,
                     "<h3>%s, line %zu</h3><pre class=\"source excerpt\" "
                     "style=\"counter-reset:line %zu\">",
                     listing->name, number, first - 1);
            number = MIN(number + CONTEXT_LINES, count);
            add_lines(page, listing, first, number);
            excerpts++;
        }
        lines_above += count;
    }
}

size_t html_run_budget(const Results *results) {
    size_t share = PAGE_BUDGET_BYTES / (results->runs.count + 1);
    return MIN(share, MOST_RUN_BYTES);
}

const char *html_problem_name(const Run *run) {
    return run->title ? run->title : run->problem;
}

bool html_shows_missing(const Run *run) {
    return !run->solver && !run_is_ungraded(run) && !run_is_adjusted(run);
}

const char *html_run_score(const HtmlPage *page, const Run *run) {
    if (run_is_ungraded(run)) {
        return "ungraded";
    }
    return html_shows_missing(run) ? "missing"
                                   : score_text(page->arena, run->score, run->max_score);
}

const char *html_judged_score(const HtmlPage *page, const Run *run) {
    if (run_is_unjudged(run)) {
        return "not judged";
    }
    const char *points =
        points_text(page->arena, score_round(run_judged_score(run), run->max_score));
    return run->solver ? string_printf(page->arena, "judged %s", points) : "missing";
}

const char *html_review_reason(const Run *run) {
    if (run->review || !run_is_provisional(run)) {
        return run->review;
    }
    return run_doubt(run) ? run_doubt(run) : "judge cannot tell whether this is right";
}

static void add_heading(const HtmlPage *page, const RunView *view) {
    const Run *run = view->run;
    html_add(page, "<header><h2>%s%s%s</h2>\n<p class=\"score\">%s", view->whose,
             view->whose ? " · " : "", html_problem_name(run), html_run_score(page, run));
    if (run_is_adjusted(run)) {
        html_add(page, " <small>%s</small>", html_judged_score(page, run));
    }
    if (run->solver && !run_is_ungraded(run)) {
        html_add(page, " <span class=\"tag %s\">%s</span>", html_verdict_class(run->verdict),
                 verdict_words(run->verdict));
    }
    if (run->is_late) {
        html_add(page, " <span class=\"tag none\">late</span>");
    }
    if (run_is_provisional(run)) {
        html_add(page, " <span class=\"tag fault\">provisional</span>");
    }
    html_add(page, "</p></header>\n");
    if (run->solver) {
        html_add(
            page, "<p class=\"aside\">%zu of %s passed · limits: %zu ms and %zu MB a case</p>\n",
            run_tally(run).counts[VERDICT_AC], counted_noun(page->arena, run->cases.count, "case"),
            (size_t)run->time_limit_ms, (size_t)run->memory_limit_mb);
    }
}

/* Adds what the teacher has decided, or has yet to decide. */
static void add_teachers_part(const HtmlPage *page, const Run *run) {
    if (run->review) {
        html_add(page, "<p class=\"notice\">This score is provisional: %s</p>\n", run->review);
    }
    if (run_is_adjusted(run)) {
        html_add(page, "<p class=\"notice teacher\"><b>Adjusted score:</b> %s</p>\n",
                 adjustment_text(page->arena, run));
    }
    if (run_comment(run)) {
        html_add(page, "<p class=\"notice teacher\"><b>Teacher’s comment:</b> %s</p>\n",
                 run_comment(run));
    }
    if (run->adjustment && run->adjustment->settled_review) {
        html_add(page, "<p class=\"aside\">Reviewed. It was marked for this reason: %s</p>\n",
                 run->adjustment->settled_review);
    }
}

static void add_explanation(const HtmlPage *page, const Run *run) {
    if (run_is_ungraded(run)) {
        html_add(page, "<p class=\"notice\">This was not graded, through no fault of the code. "
                       "It is not a zero.</p>\n");
    } else if (html_shows_missing(run)) {
        html_add(page, "<p>There is no file to grade, so it scores %s.</p>\n",
                 score_text(page->arena, 0, run->max_score));
    } else if (!run->solver) {
        html_add(page, "<p>There was no file to grade.</p>\n");
    }
    if (run_remark(run)) {
        html_add(page, "<pre class=\"message\">\n");
        html_add_diagnostics(page, run->message);
        html_add(page, "</pre>\n");
    }
}

/* Explains a group that scored 0 although its cases earned something. Either a required group
 * failed, or the group is all or nothing. */
static void explain_group(const HtmlPage *page, const Run *run, const GroupScore *group) {
    GroupTally earned = run_group_tally(run, group->name);
    if (group->blocked_by) {
        html_add(page, "<p>The group <b>%s</b> counts only once all of <b>%s</b> passes.</p>\n",
                 group->name, group->blocked_by);
    } else if (group->score == 0 && earned.credit > 0 && earned.passed < earned.cases &&
               score_round(earned.credit * group->max_score / earned.weight, group->max_score) >
                   0) {
        html_add(page,
                 "<p>The group <b>%s</b> earns its points only if all of its cases pass, and %zu "
                 "of %zu did.</p>\n",
                 group->name, earned.passed, earned.cases);
    }
}

static void add_groups(const HtmlPage *page, const Run *run) {
    if (run->groups.count == 0 || !run->solver || run_is_ungraded(run)) {
        return;
    }
    html_add(page, "<dl class=\"groups\">\n");
    FOR_EACH(group, &run->groups) {
        html_add_figure(page, group->name, score_text(page->arena, group->score, group->max_score));
    }
    html_add(page, "</dl>\n");
    FOR_EACH(group, &run->groups) {
        explain_group(page, run, group);
    }
}

/* Returns a line such as "small · hidden · 0.4 ms". */
static const char *case_facts(const HtmlPage *page, const RunView *view, const CaseResult *result) {
    Strings facts = {0};
    if (verdict_is_failure_or_unsure(result->verdict)) {
        LIST_PUSH(page->arena, &facts, verdict_words(result->verdict));
    }
    STRINGS_ADD(page->arena, &facts, result->group);
    if (result->is_hidden && view->is_for_student) {
        return strings_join(page->arena, &facts, " · ");
    }
    if (result->is_hidden) {
        LIST_PUSH(page->arena, &facts, "hidden");
    }
    if (result->credit > 0 && result->credit < 1) {
        size_t percent = (size_t)(result->credit * 100 + 1e-9);
        strings_printf(page->arena, &facts, "%zu%% credit", percent);
    }
    if (result->verdict != VERDICT_SK) {
        LIST_PUSH(page->arena, &facts, html_duration(page, result->cpu_ms));
        STRINGS_ADD(page->arena, &facts, result->is_shared ? "shared process" : NULL);
    }
    if (result->failure && !view->is_for_student) {
        STRINGS_ADD(page->arena, &facts, result->failure->place);
    }
    return strings_join(page->arena, &facts, " · ");
}

static void add_case(const HtmlPage *page, const RunView *view, size_t index, bool is_whole) {
    const CaseResult *result = &view->run->cases.items[index];
    html_add(page, "<li");
    if (verdict_is_failure_or_unsure(result->verdict)) {
        html_add(page, " id=\"r%zuc%zu\"", view->number, index);
    }
    html_add(page, "><div>");
    html_add_verdict(page, result->verdict);
    html_add(page, " <b>%s</b> <small>%s</small></div>", result->name,
             case_facts(page, view, result));
    if (is_whole && result->failure) {
        html_add_failure(page, result);
    } else if (result->message) {
        html_add(page, "<p>%s</p>", result->message);
    }
    html_add(page, "</li>\n");
}

static bool has_room(const HtmlPage *page, const RunView *view, size_t start) {
    return page->buffer->size - start < view->budget_bytes;
}

static void add_left_out(const HtmlPage *page, const RunView *view, size_t count,
                         const char *noun) {
    if (count) {
        html_add(page,
                 "<p class=\"aside\">Left out to keep this page small: the details of %s.%s</p>\n",
                 counted_noun(page->arena, count, noun),
                 view->is_for_student ? "" : " The JSON results have everything.");
    }
}

static void add_failures(const HtmlPage *page, const RunView *view, size_t start) {
    size_t failures = 0;
    size_t whole = 0;
    size_t next_cell = 0;
    html_add(page, "<ul class=\"cases\">\n");
    for (size_t i = 0; i < view->run->cases.count; i++) {
        if (!verdict_is_failure_or_unsure(view->run->cases.items[i].verdict)) {
            continue;
        }
        bool is_whole = failures == 0 || has_room(page, view, start);
        bool is_linked = view->cases_per_cell ? i >= next_cell : i < ANCHORED_CASES;
        if (is_whole || is_linked) {
            add_case(page, view, i, is_whole);
        }
        if (view->cases_per_cell) {
            next_cell = (i / view->cases_per_cell + 1) * view->cases_per_cell;
        }
        failures++;
        whole += is_whole;
    }
    html_add(page, "</ul>\n");
    add_left_out(page, view, failures - whole, "more failure");
}

static void add_other_cases(const HtmlPage *page, const RunView *view, size_t start) {
    size_t left_out = 0;
    html_add(page, "<ul class=\"cases others\">\n");
    for (size_t i = 0; i < view->run->cases.count; i++) {
        if (verdict_is_failure_or_unsure(view->run->cases.items[i].verdict)) {
            continue;
        }
        if (view->budget_bytes >= LEAST_BYTES_FOR_PASSES && has_room(page, view, start)) {
            add_case(page, view, i, false);
        } else {
            left_out++;
        }
    }
    html_add(page, "</ul>\n");
    add_left_out(page, view, left_out, "other case");
}

static void add_build(const HtmlPage *page, const Run *run) {
    if (run->entry) {
        html_add(page, "<p class=\"aside\">Ran as: %s</p>\n", run->entry);
    }
    if (run->toolchain) {
        html_add(page, "<p class=\"aside\">Toolchain: %s</p>\n", run->toolchain);
    }
}

void html_add_run(const HtmlPage *page, const RunView *view) {
    SCOPED_ARENA(scratch);
    const HtmlPage own = {&scratch, page->buffer};
    const Run *run = view->run;
    SourceListings listings = listings_of(&scratch, view);
    add_heading(&own, view);
    add_teachers_part(&own, run);
    html_add(&own, "<div class=\"columns\"><div>\n");
    add_groups(&own, run);
    add_marked_excerpts(&own, &listings);
    add_explanation(&own, run);
    if (!run_has_no_outcome(run) || (run->solver && !run->message)) {
        size_t start = own.buffer->size;
        add_failures(&own, view, start);
        add_other_cases(&own, view, start);
    }
    add_build(&own, run);
    html_add(&own, "</div>");
    if (listings.count) {
        add_sources(&own, &listings);
    }
    html_add(&own, "</div>\n");
}
