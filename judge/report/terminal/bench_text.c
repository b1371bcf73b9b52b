#include "report/terminal/bench_text.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "report/terminal/stress_text.h"
#include "report/wording.h"

enum {
    COLUMN_COUNT = 10,
    PLOT_ROWS = 10,
    PLOT_COLUMNS = 56,
    AXIS_WIDTH = 10,
};

typedef struct RankingRow {
    const char *cells[COLUMN_COUNT];
    Style last_style;
} RankingRow;

typedef LIST_OF(RankingRow) RankingRows;

static char mark_of(const BenchResults *results, const BenchRun *run) {
    size_t index = (size_t)(run - results->runs.items);
    return index < 26 ? (char)('a' + index) : '+';
}

/* Only the worst kinds of legal input, at the largest legal size, show that a solver passes. */
static const char *meaning_of(const BenchResults *results, const BenchRun *run, double share) {
    if (share > 1) {
        return run->is_unsure ? "over the limit" : "too slow";
    }
    if (share > 0.5) {
        return "close to the limit";
    }
    bool is_proven = run->worst_input && results->is_largest_legal && !run->is_unsure &&
                     run->basis == BASIS_MEASURED;
    return is_proven ? "passes" : "within the limit on these inputs";
}

static void describe_largest_time(Arena *arena, const BenchResults *results, const BenchRun *run,
                                  RankingRow *row) {
    const char **cell = &row->cells[COLUMN_COUNT - 1];
    double share = run->largest_ms / results->time_limit_ms;
    row->last_style = STYLE_BAD;
    if (run->verdict != VERDICT_AC) {
        *cell = run->failed_size ? string_printf(arena, "%s at %zu", verdict_words(run->verdict),
                                                 run->failed_size)
                                 : verdict_words(run->verdict);
    } else if (run->basis == BASIS_UNKNOWN) {
        *cell = "not known";
        row->last_style = STYLE_NOTICE;
    } else {
        bool is_projected = run->basis == BASIS_PROJECTED;
        const char *meaning = meaning_of(results, run, share);
        *cell = string_printf(arena, "%s%s%s: %s", is_projected ? "about " : "",
                              duration_words(arena, run->largest_ms),
                              is_projected ? ", projected" : "", meaning);
        if (share <= 1) {
            row->last_style = share > 0.5 ? STYLE_NOTICE : STYLE_GOOD;
        }
    }
    if (run->is_unsure) {
        *cell =
            run->verdict == VERDICT_UNSURE ? "UNSURE" : string_printf(arena, "UNSURE: %s", *cell);
        row->last_style = STYLE_NOTICE;
    }
}

static RankingRow row_of(Arena *arena, const BenchResults *results, const BenchRun *run) {
    RankingRow row = {.cells = {string_printf(arena, "%c", mark_of(results, run)),
                                solver_label(arena, results->problem, run->solver), "", "", "", "",
                                "", "", ""}};
    if (run->samples.count) {
        const Sample *last = &run->samples.items[run->samples.count - 1];
        row.cells[2] = string_printf(arena, "%zu", last->size);
        row.cells[3] = duration_words(arena, last->call_ms);
        row.cells[4] = string_printf(arena, "+%.0f%%", 100 * sample_spread(last));
        row.cells[5] = string_printf(arena, "%.*fx", run->ratio < 10, run->ratio);
        row.cells[6] = growth_name(run->growth);
        row.cells[7] = growth_name(run->memory_growth);
    }
    if (run->samples.count || run->failed_size) {
        row.cells[8] = run->worst_input ? run->worst_input : "the generator's";
    }
    describe_largest_time(arena, results, run, &row);
    return row;
}

static void write_table(Buffer *buffer, const Terminal *terminal, const RankingRows *rows) {
    size_t widths[COLUMN_COUNT] = {0};
    FOR_EACH(row, rows) {
        for (size_t i = 0; i + 1 < COLUMN_COUNT; i++) {
            widths[i] = MAX(widths[i], utf8_width(text_of(row->cells[i])) + 2);
        }
    }
    FOR_EACH(row, rows) {
        for (size_t i = 0; i < COLUMN_COUNT; i++) {
            Style style = i + 1 == COLUMN_COUNT ? row->last_style : STYLE_PLAIN;
            terminal_add_padded(terminal, buffer, row == rows->items ? STYLE_FAINT : style,
                                row->cells[i], widths[i]);
        }
        buffer_add_char(buffer, '\n');
    }
}

typedef struct PlotAxis {
    double least;
    double most;
} PlotAxis;

static void widen(PlotAxis *axis, double value) {
    axis->least = fmin(axis->least, value);
    axis->most = fmax(axis->most, value);
}

/* The scale is logarithmic, so that a power of n is a straight line. */
static size_t place_on(const PlotAxis *axis, double value, size_t steps) {
    return (size_t)lround(log(value / axis->least) / log(axis->most / axis->least) *
                          (double)(steps - 1));
}

static void write_plot_rows(Buffer *buffer, char grid[PLOT_ROWS][PLOT_COLUMNS],
                            const PlotAxis *times) {
    SCOPED_ARENA(scratch);
    for (size_t row = PLOT_ROWS; row-- > 0;) {
        bool is_labelled = row == 0 || row == PLOT_ROWS - 1;
        const char *label =
            is_labelled ? duration_words(&scratch, row ? times->most : times->least) : "";
        Text marks = {grid[row], PLOT_COLUMNS};
        while (text_ends_with(marks, " ")) {
            marks.size--;
        }
        buffer_add_repeated(buffer, ' ', AXIS_WIDTH - MIN(utf8_width(text_of(label)), AXIS_WIDTH));
        buffer_printf(buffer, "%s %s%.*s\n", label, is_labelled ? "┤" : "│", TEXT_FORMAT(marks));
    }
    buffer_printf(buffer, "%*s └", AXIS_WIDTH, "");
    for (size_t column = 0; column < PLOT_COLUMNS; column++) {
        buffer_add_string(buffer, "─");
    }
}

static void write_plot(Buffer *buffer, const BenchResults *results) {
    PlotAxis sizes = {INFINITY, 0};
    PlotAxis times = {INFINITY, 0};
    FOR_EACH(run, &results->runs) {
        FOR_EACH(sample, &run->samples) {
            widen(&sizes, (double)sample->size);
            widen(&times, sample->call_ms);
        }
    }
    if (sizes.most <= sizes.least || times.most <= times.least) {
        return;
    }
    char grid[PLOT_ROWS][PLOT_COLUMNS];
    memset(grid, ' ', sizeof grid);
    FOR_EACH(run, &results->runs) {
        FOR_EACH(sample, &run->samples) {
            size_t row = place_on(&times, sample->call_ms, PLOT_ROWS);
            char *cell = &grid[row][place_on(&sizes, (double)sample->size, PLOT_COLUMNS)];
            *cell = *cell == ' ' ? mark_of(results, run) : '*';
        }
    }
    buffer_add_char(buffer, '\n');
    write_plot_rows(buffer, grid, &times);
    buffer_printf(buffer, "\n%*s  %-*.0f%*.0f\n", AXIS_WIDTH, "", PLOT_COLUMNS / 2, sizes.least,
                  PLOT_COLUMNS / 2, sizes.most);
    buffer_printf(buffer, "%*s  time against size, both logarithmic; * is several solvers\n",
                  AXIS_WIDTH, "");
}

void bench_text_write(Buffer *buffer, const Terminal *terminal, const BenchResults *results) {
    SCOPED_ARENA(scratch);
    const char *quantity = printable_line(&scratch, results->quantity ? results->quantity : "size");
    terminal_add(terminal, buffer, STYLE_BOLD, printable_line(&scratch, results->problem));
    buffer_printf(buffer, ": %s up to %zu%s; the limit is %d ms\n\n", quantity,
                  results->largest_size, results->is_largest_legal ? "" : " (larger may be legal)",
                  results->time_limit_ms);
    RankingRows rows = {0};
    const char *last_heading = string_printf(&scratch, "whole case at %zu", results->largest_size);
    LIST_PUSH(&scratch, &rows,
              (RankingRow){.cells = {"", "solver", "size", "call", "spread", "ratio", "time",
                                     "memory", "worst input", last_heading}});
    FOR_EACH(run, &results->runs) {
        LIST_PUSH(&scratch, &rows, row_of(&scratch, results, run));
    }
    write_table(buffer, terminal, &rows);
    buffer_add_string(buffer, results->doubts.count ? "\n" : "");
    doubts_write(buffer, terminal, &results->doubts);
    write_plot(buffer, results);
    FOR_EACH(run, &results->runs) {
        if (run->message) {
            buffer_printf(buffer, "\n%s: ", solver_label(&scratch, results->problem, run->solver));
            buffer_add_indented(buffer, text_of(run->message), 2);
        }
    }
    buffer_add_string(buffer, results->was_interrupted ? "\ninterrupted\n" : "");
}
