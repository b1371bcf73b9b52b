#include "report/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "report/terminal/failure.h"
#include "results/adjustment.h"
#include "results/score.h"
#include "suite/layout.h"

enum {
    PAGE_WIDTH = 100,
    HEADLINE_BYTES = 500,
};

const char *solver_label(Arena *arena, const char *problem, const char *solver) {
    const char *inside = solver ? path_below(layout_problem_folder(arena, problem), solver) : "";
    return printable_line(arena, inside ? inside : solver);
}

char *run_label(Arena *arena, const Run *run) {
    Strings parts = {0};
    if (run->student) {
        LIST_PUSH(arena, &parts, printable_line(arena, run->student));
    }
    LIST_PUSH(arena, &parts, printable_line(arena, run->problem));
    if (run->solver && !run->student) {
        LIST_PUSH(arena, &parts, solver_label(arena, run->problem, run->solver));
    }
    return strings_join(arena, &parts, " / ");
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

bool run_has_no_outcome(const Run *run) {
    return run_tally(run).judged == 0;
}

const CaseResult *run_first_failure(const Run *run) {
    FOR_EACH(result, &run->cases) {
        if (verdict_is_explained(result->verdict) && result->verdict == run->verdict) {
            return result;
        }
    }
    return NULL;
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

Strings review_lines(Arena *arena, const Results *results) {
    Strings lines = {0};
    FOR_EACH(run, &results->runs) {
        if (run->review && run->student) {
            LIST_PUSH(arena, &lines,
                      string_printf(arena, "%s, %s: %s", run->student, run->problem, run->review));
        }
    }
    return lines;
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

Strings adjustment_lines(Arena *arena, const Results *results) {
    Strings lines = {0};
    FOR_EACH(run, &results->runs) {
        if (run->adjustment && run->student) {
            LIST_PUSH(arena, &lines,
                      string_printf(arena, "%s, %s: %s", run->student, run->problem,
                                    adjustment_line(arena, run)));
        }
    }
    return lines;
}

Strings file_notes(Arena *arena, const Results *results) {
    Strings lines = {0};
    FOR_EACH(student, &results->students) {
        Strings notes = student_major_notes(arena, student);
        FOR_EACH(note, &notes) {
            LIST_PUSH(arena, &lines, string_printf(arena, "%s: %s", student->name, *note));
        }
    }
    strings_add_all(arena, &lines, &results->notes);
    return lines;
}

Strings minor_file_notes(Arena *arena, const Results *results) {
    Strings lines = {0};
    FOR_EACH(student, &results->students) {
        FOR_EACH(note, &student->minor_notes) {
            LIST_PUSH(arena, &lines, string_printf(arena, "%s: %s", student->name, *note));
        }
    }
    return lines;
}

long long whole_microseconds(double ms) {
    const double longest_ms = 1e9;
    return llround(fmin(ms, longest_ms) * 1000);
}

double saved_ms(double ms) {
    return (double)whole_microseconds(ms) / 1000;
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

void names_make_unique(Arena *arena, Strings *names) {
    SCOPED_ARENA(scratch);
    Strings taken = {0};
    strings_add_all(&scratch, &taken, names);
    strings_sort(&taken);
    const char ***places = arena_alloc(&scratch, names->count * sizeof *places);
    for (size_t i = 0; i < names->count; i++) {
        places[i] = &names->items[i];
    }
    qsort(places, names->count, sizeof *places, compare_places);
    const char *repeated = NULL;
    size_t copies = 1;
    for (size_t i = 0; i < names->count; i++) {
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
