#include "report/wording.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "results/score.h"
#include "suite/layout.h"

enum {

    HEADLINE_BYTES = 500,
};

const char *solver_label(Arena *arena, const char *problem, const char *solver) {
    const char *inside = solver ? path_below(layout_problem_folder(arena, problem), solver) : "";
    return printable_line(arena, inside ? inside : solver);
}

char *run_label(Arena *arena, const Run *run) {
    const char *problem = printable_line(arena, run->problem);
    if (run->student) {
        return string_printf(arena, "%s / %s", printable_line(arena, run->student), problem);
    }
    return string_printf(arena, "%s%s%s", problem, run->solver ? " / " : "",
                         solver_label(arena, run->problem, run->solver));
}

static const char *judged_remark(Arena *arena, const Run *run) {
    if (!run_is_adjusted(run)) {
        return "";
    }
    if (run_is_unjudged(run)) {
        return " (not judged)";
    }
    return string_printf(arena, " (judged %s)", points_text(arena, run_judged_score(run)));
}

const char *run_score_text(Arena *arena, const Run *run) {
    if (run_is_ungraded(run)) {
        return "ungraded";
    }
    return string_printf(arena, "%s%s%s", score_text(arena, run->score, run->max_score),
                         judged_remark(arena, run),
                         run_is_provisional(run) ? " (provisional)" : "");
}

const char *run_remark(const Run *run) {
    return run->solver || !text_is(text_of(run->message), "missing") ? run->message : NULL;
}

char *message_headline(Arena *arena, const char *message) {
    Text rest = text_trim(text_of(message));
    Text chosen = {0};
    for (Text line; text_split(&rest, '\n', &line);) {
        bool is_error = text_find(line, "error") || text_find(line, "Error");
        chosen = is_error || !chosen.data ? text_trim(line) : chosen;
        if (is_error) {
            break;
        }
    }
    Text whole = text_of(printable_line(arena, text_copy(arena, chosen)));
    Text head = utf8_head(whole, HEADLINE_BYTES);
    return string_printf(arena, "%.*s%s", TEXT_FORMAT(head), head.size < whole.size ? "…" : "");
}

char *verdict_line(Arena *arena, Verdict verdict, const char *message) {
    const char *headline = message_headline(arena, message);
    return string_printf(arena, "%s%s%s", verdict_words(verdict), headline[0] ? ": " : "",
                         headline);
}

const char *adjustment_line(Arena *arena, const Run *run) {
    if (!run->adjustment) {
        return NULL;
    }
    const char *how = run_is_adjusted(run) ? adjustment_text(arena, run) : "unchanged";
    const char *line = "ungraded";
    if (!run_is_ungraded(run)) {
        line = string_printf(arena, "%s (%s)", score_text(arena, run->score, run->max_score), how);
    }
    if (run_comment(run)) {
        line = string_printf(arena, "%s, \"%s\"", line,
                             text_replace(arena, text_of(run_comment(run)), "\n", " "));
    }
    return line;
}

static const char *why_ungraded(Arena *arena, const Run *run) {
    const CaseResult *fault = run_find_case(run, VERDICT_JE);
    const char *message = fault && !run->message ? fault->message : run->message;
    return message_headline(arena, message ? message : "it was not run to its end");
}

static void add_run_note(Arena *arena, Strings *lines, const Run *run, const char *note) {
    if (note && run->student) {
        strings_printf(arena, lines, "%s, %s: %s", run->student, run->problem, note);
    }
}

ClassNotes class_notes_of(Arena *arena, const Results *results) {
    ClassNotes notes = {0};
    FOR_EACH(student, &results->students) {
        Strings major = student_major_notes(arena, student);
        FOR_EACH(note, &major) {
            strings_printf(arena, &notes.files, "%s: %s", student->name, *note);
        }
        FOR_EACH(note, &student->minor_notes) {
            strings_printf(arena, &notes.minor_files, "%s: %s", student->name, *note);
        }
    }
    strings_add_all(arena, &notes.files, &results->notes);
    FOR_EACH(run, &results->runs) {
        add_run_note(arena, &notes.adjustments, run, adjustment_line(arena, run));
        add_run_note(arena, &notes.reviews, run, run->review);
        add_run_note(arena, &notes.ungraded, run,
                     run_is_ungraded(run) ? why_ungraded(arena, run) : NULL);
    }
    return notes;
}

Strings lines_abridge(Arena *arena, Strings lines, size_t limit, const char *advice) {
    if (lines.count <= limit) {
        return lines;
    }
    Strings first = {0};
    strings_add_all(arena, &first, &(Strings){lines.items, limit});
    strings_printf(arena, &first, "and %zu more%s", lines.count - limit, advice);
    return first;
}

char *milliseconds_text(Arena *arena, double ms) {
    return string_printf(arena, "%.3f", saved_ms(ms));
}

const char *duration_words(Arena *arena, double milliseconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"days", 864e5}, {"h", 36e5}, {"min", 6e4}, {"s", 1e3}, {"ms", 1}, {"µs", 1e-3}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && milliseconds < units[unit].milliseconds) {
        unit++;
    }
    double number = milliseconds / units[unit].milliseconds;
    return string_printf(arena, "%.*f %s", number < 10, number, units[unit].name);
}

/* Equal names stay in the order of their list. */
static int compare_places(const void *a, const void *b) {
    const char **first = *(const char **const *)a;
    const char **second = *(const char **const *)b;
    int order = strcmp(*first, *second);
    return order ? order : (first > second) - (first < second);
}

void names_make_unique(Arena *arena, void *items, size_t count, size_t size) {
    SCOPED_ARENA(scratch);
    Strings taken = {0};
    const char ***places = arena_alloc(&scratch, count * sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[i] = (void *)((char *)items + i * size);
        LIST_PUSH(&scratch, &taken, *places[i]);
    }
    strings_sort(&taken);
    qsort(places, count, sizeof *places, compare_places);
    const char *repeated = NULL;
    size_t copies = 1;
    for (size_t i = 0; i < count; i++) {
        if (!repeated || strcmp(repeated, *places[i]) != 0) {
            repeated = *places[i];
            copies = 1;
            continue;
        }
        do {
            *places[i] = string_printf(arena, "%s (%zu)", repeated, ++copies);
        } while (strings_search(&taken, *places[i]));
    }
}
