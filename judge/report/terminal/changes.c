#include "report/terminal/changes.h"

#include "report/wording.h"

#include <math.h>

enum {
    CHANGES_SHOWN = 10,
    LABEL_WIDTH = sizeof "newly fails  " - 1,
};

/* Two runs of the same code differ by less than this, most of the time. */
static const double NOTABLE_RATIO = 1.5;
static const double NOTABLE_MS = 20;

static const struct {
    const char *label;
    Style style;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_NEW_FAILURE] = {"newly fails", STYLE_BAD},
    [CHANGE_FIXED] = {"fixed", STYLE_GOOD},
    [CHANGE_NEW] = {"new", STYLE_PLAIN},
    [CHANGE_GONE] = {"gone", STYLE_NOTICE},
};

static void add_label(const TextReport *report, Buffer *buffer, Style style, const char *label) {
    buffer_add_string(buffer, "  ");
    terminal_add_padded(&report->terminal, buffer, style, label, LABEL_WIDTH);
}

static void add_subject(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    buffer_printf(buffer, "%s  %s  ", printable_line(&scratch, run->problem),
                  solver_label(&scratch, run->problem, run->solver));
}

/* The results file has UNSURE as SK here, and a report drawn from that file must read the same. */
static const char *saved_words(Verdict verdict) {
    return verdict_words(verdict == VERDICT_UNSURE ? VERDICT_SK : verdict);
}

static const char *describe_verdicts(Arena *arena, ChangeKind kind, const Change *change) {
    const char *now = saved_words(change->result ? change->result->verdict : change->run->verdict);
    if (!change->before) {
        const char *note = kind == CHANGE_NEW_FAILURE ? " (not in the baseline)" : "";
        return string_printf(arena, "%s%s", now, note);
    }
    const char *before = saved_words(*change->before);
    if (kind == CHANGE_GONE) {
        return string_printf(arena, "(before: %s)", before);
    }
    bool compiles_now = kind == CHANGE_FIXED && !change->result;
    return string_printf(arena, "%s (before: %s)", compiles_now ? "compiles" : now, before);
}

static void add_change(const TextReport *report, Buffer *buffer, ChangeKind kind,
                       const Change *change) {
    SCOPED_ARENA(scratch);
    add_label(report, buffer, kinds[kind].style, kinds[kind].label);
    add_subject(buffer, change->run);
    if (change->result) {
        buffer_printf(buffer, "%s%s ", printable_line(&scratch, change->result->name),
                      kind == CHANGE_GONE ? "" : ":");
    }
    buffer_printf(buffer, "%s\n", describe_verdicts(&scratch, kind, change));
}

static void add_kind(const TextReport *report, Buffer *buffer, const Changes *changes,
                     ChangeKind kind) {
    size_t count = changes->of_kind[kind].count;
    bool is_whole = report->verbosity == VERBOSITY_VERBOSE || count <= CHANGES_SHOWN + 1;
    size_t shown = is_whole ? count : CHANGES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        add_change(report, buffer, kind, &changes->of_kind[kind].items[i]);
    }
    if (!is_whole) {
        add_label(report, buffer, kinds[kind].style, kinds[kind].label);
        buffer_printf(buffer, "and %zu more (-v lists them)\n", count - shown);
    }
}

static bool is_notable(const TimeHint *hint) {
    double longer = fmax(hint->before_ms, hint->now_ms);
    double shorter = fmin(hint->before_ms, hint->now_ms);
    return longer >= shorter * NOTABLE_RATIO && longer - shorter >= NOTABLE_MS;
}

static void add_times(const TextReport *report, Buffer *buffer, const Changes *changes) {
    TimeHint total = {0};
    FOR_EACH(hint, &changes->times) {
        total.before_ms += hint->before_ms;
        total.now_ms += hint->now_ms;
        if (is_notable(hint) || report->verbosity == VERBOSITY_VERBOSE) {
            add_label(report, buffer, STYLE_FAINT, "time");
            add_subject(buffer, hint->run);
            buffer_printf(buffer, "%.1f ms (before: %.1f ms)\n", hint->now_ms, hint->before_ms);
        }
    }
    if (changes->times.count) {
        add_label(report, buffer, STYLE_FAINT, "time");
        buffer_printf(buffer, "%.1f ms in all (before: %.1f ms); only a hint, as runs differ\n",
                      total.now_ms, total.before_ms);
    }
}

static void add_conclusion(const TextReport *report, Buffer *buffer, const Changes *changes) {
    SCOPED_ARENA(scratch);
    size_t failures = changes->of_kind[CHANGE_NEW_FAILURE].count;
    terminal_add(&report->terminal, buffer, failures ? STYLE_BAD : STYLE_GOOD,
                 failures ? counted_noun(&scratch, failures, "new failure") : "no new failure");
    for (ChangeKind kind = CHANGE_FIXED; kind <= CHANGE_GONE; kind++) {
        if (changes->of_kind[kind].count) {
            buffer_printf(buffer, ", %zu %s", changes->of_kind[kind].count, kinds[kind].label);
        }
    }
    if (changes->known_failures) {
        buffer_printf(buffer, ", %zu still failing", changes->known_failures);
    }
    buffer_add_char(buffer, '\n');
}

void text_report_add_changes(const TextReport *report, Buffer *buffer, const Changes *changes) {
    SCOPED_ARENA(scratch);
    buffer_printf(buffer, "\nsince %s:\n", printable_line(&scratch, changes->baseline_name));
    add_kind(report, buffer, changes, CHANGE_NEW_FAILURE);
    if (report->verbosity != VERBOSITY_QUIET) {
        for (ChangeKind kind = CHANGE_FIXED; kind <= CHANGE_GONE; kind++) {
            add_kind(report, buffer, changes, kind);
        }
        add_times(report, buffer, changes);
    }
    add_conclusion(report, buffer, changes);
}
