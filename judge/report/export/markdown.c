/* Writes GitHub's Markdown, for a job summary. A step's summary may have 1 MiB, so each section has
 * a budget of bytes, and together they stay under 1,000,000. */
#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "report/format.h"
#include "report/gradebook.h"
#include "report/terminal/failure.h"
#include "report/terminal/text_report.h"
#include "report/wording.h"
#include "results/score.h"

/* What these budgets leave is enough for the fixed words. */
enum {
    ERROR_BYTES = 50 * 1000,
    CHANGE_BYTES = 40 * 1000,
    TABLE_BYTES = 450 * 1000,
    ADJUSTMENT_BYTES = 50 * 1000,
    NOTE_BYTES = 50 * 1000,
    FAILURE_BYTES = 350 * 1000,
};

enum {
    BLOCK_BYTES = 8 * 1000,
    SHARD_BYTES = 32,
    FAILURES_SHOWN = 3, /* for each run */
    MINOR_NOTES_SHOWN = 3,
    MINOR_NOTE_BYTES = 600,
};

/* A section takes items until one does not fit in its budget, and only counts the rest. */
typedef struct MarkdownSection {
    Buffer *buffer;
    size_t room;
    const char *heading; /* goes before the first item */
    size_t left_out;
} MarkdownSection;

static void section_add(MarkdownSection *section, const char *item) {
    size_t size = strlen(section->heading) + strlen(item);
    if (section->left_out || size > section->room) {
        section->left_out++;
        return;
    }
    buffer_printf(section->buffer, "%s%s", section->heading, item);
    section->room -= size;
    section->heading = "";
}

static void section_end(const MarkdownSection *section, const char *noun) {
    SCOPED_ARENA(scratch);
    if (section->left_out) {
        buffer_printf(section->buffer, "\n*Left out for lack of room: %s.*\n",
                      counted_noun(&scratch, section->left_out, noun));
    }
}

/* Quotes users' text within a line. A code span keeps it from becoming a link, a mention or an
 * emoji. Text that could end the span or the table cell has its punctuation written as character
 * references instead. */
static const char *quote(Arena *arena, const char *string) {
    const char *line = printable_line(arena, string);
    if (line[0] && !strpbrk(line, "`|<>")) {
        return string_printf(arena, "`%s`", line);
    }
    Buffer quoted = {.arena = arena};
    for (; *line; line++) {
        buffer_printf(&quoted, ispunct((unsigned char)*line) ? "&#%d;" : "%c", *line);
    }
    return buffer_string(&quoted);
}

/* Quotes users' lines as a code block. The block is indented, so it has no fence that they could
 * close. */
static const char *quote_block(Arena *arena, Text lines) {
    Text whole = text_of(text_printable(arena, lines));
    Text rest = utf8_head(whole, BLOCK_BYTES);
    bool is_cut = rest.size < whole.size;
    Buffer block = {.arena = arena};
    for (Text line; text_split(&rest, '\n', &line);) {
        buffer_printf(&block, "\n    %.*s", TEXT_FORMAT(line));
    }
    buffer_add_string(&block, is_cut ? "…\n" : "\n");
    return buffer_string(&block);
}

static void add_title(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    buffer_add_string(buffer, "## judge");
    if (results->shard) {
        const char *shard = text_copy(&scratch, utf8_head(text_of(results->shard), SHARD_BYTES));
        buffer_printf(buffer, ", shard %s", quote(&scratch, shard));
    }
    buffer_add_string(buffer, "\n\n");
}

static void add_summary(Buffer *buffer, const Results *results, size_t students) {
    SCOPED_ARENA(scratch);
    RunCounts counts = results_count_runs(results);
    if (students) {
        buffer_printf(buffer, "%s. ", counted_noun(&scratch, students, "student"));
    }
    buffer_printf(buffer, "**%zu of %s passed**, and %zu of %s.", counts.passed,
                  counted_noun(&scratch, counts.present, students ? "submission" : "solver"),
                  counts.cases[VERDICT_AC], counted_noun(&scratch, counts.case_count, "case"));
    if (counts.missing) {
        buffer_printf(buffer, " Missing: %zu.", counts.missing);
    }
    if (students && counts.ungraded) {
        buffer_printf(buffer, " **Ungraded: %zu.**", counts.ungraded);
    }
    if (counts.in_review) {
        buffer_printf(buffer, " **To review: %zu.**", counts.in_review);
    }
    buffer_add_char(buffer, '\n');
    if (results->was_interrupted) {
        buffer_add_string(buffer, "\n**It was " INTERRUPTED_NOTICE ".**\n");
    }
}

static void add_errors(Buffer *buffer, const Results *results) {
    MarkdownSection section = {buffer, ERROR_BYTES, "\n### Errors\n", 0};
    FOR_EACH(error, &results->errors) {
        SCOPED_ARENA(scratch);
        const char *subject = error->problem ? quote(&scratch, error->problem) : "The suite";
        section_add(&section, string_printf(&scratch, "\n%s could not be run:\n%s", subject,
                                            quote_block(&scratch, text_of(error->message))));
    }
    section_end(&section, "error");
}

static void add_changes(Buffer *buffer, const Changes *changes) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    text_report_add_changes(&(TextReport){0}, &text, changes);
    MarkdownSection section = {buffer, CHANGE_BYTES, "\n### Changes\n", 0};
    section_add(&section, quote_block(&scratch, text_trim(buffer_text(&text))));
    section_end(&section, "comparison");
}

static void add_run_row(MarkdownSection *section, const Run *run) {
    SCOPED_ARENA(scratch);
    Tally tally = run_tally(run);
    const char *solver = solver_label(&scratch, run->problem, run->solver);
    const char *emphasis = run->verdict == VERDICT_AC ? "" : "**";
    Buffer row = {.arena = &scratch};
    buffer_printf(&row, "| %s%s%s | %s | %s | %zu/%zu | %s |", emphasis,
                  verdict_words(run->verdict), emphasis, quote(&scratch, run->problem),
                  quote(&scratch, solver), tally.counts[VERDICT_AC], run->cases.count,
                  run_score_text(&scratch, run));
    if (tally.judged) {
        buffer_printf(&row, " %.1f ms | %.1f MB%s |\n", saved_ms(tally.max_cpu_ms),
                      (double)tally.max_memory_kb / 1024,
                      tally.has_shared ? " (shared process)" : "");
    } else {
        buffer_add_string(&row, " | |\n");
    }
    section_add(section, buffer_string(&row));
}

/* Runs that passed come last, so they are the first to be left out. */
static void add_run_table(Buffer *buffer, const Results *results) {
    MarkdownSection section = {
        .buffer = buffer,
        .room = TABLE_BYTES,
        .heading = "\n| verdict | problem | solver | passed | score | max time | max memory |\n"
                   "|---|---|---|--:|--:|--:|--:|\n",
    };
    for (int has_passed = 0; has_passed <= 1; has_passed++) {
        FOR_EACH(run, &results->runs) {
            if ((run->verdict == VERDICT_AC) == has_passed) {
                add_run_row(&section, run);
            }
        }
    }
    section_end(&section, "solver");
}

static const char *grade_remark(Arena *arena, const Run *run) {
    if (run && run_is_adjusted(run)) {
        return " (adjusted)";
    }
    if (!run || run->verdict == VERDICT_AC || run_is_ungraded(run)) {
        return "";
    }
    return string_printf(arena, " (%s)", run->solver ? verdict_code(run->verdict) : "missing");
}

static void add_student_row(MarkdownSection *section, const Gradebook *book,
                            const GradebookRow *student) {
    SCOPED_ARENA(scratch);
    Buffer row = {.arena = &scratch};
    buffer_printf(&row, "| %s |", quote(&scratch, student->student->name));
    for (size_t i = 0; i < book->problems.count; i++) {
        buffer_printf(&row, " %s%s |", gradebook_cell(&scratch, student->runs[i]),
                      grade_remark(&scratch, student->runs[i]));
    }
    buffer_printf(&row, " **%s** |\n", gradebook_total(&scratch, student));
    section_add(section, buffer_string(&row));
}

static void add_class_table(Buffer *buffer, const Gradebook *book) {
    SCOPED_ARENA(scratch);
    Buffer heading = {.arena = &scratch};
    buffer_add_string(&heading, "\n| student |");
    FOR_EACH(problem, &book->problems) {
        buffer_printf(&heading, " %s |", quote(&scratch, *problem));
    }
    buffer_add_string(&heading, " total |\n|---|");
    for (size_t i = 0; i <= book->problems.count; i++) {
        buffer_add_string(&heading, "--:|");
    }
    buffer_add_char(&heading, '\n');
    MarkdownSection section = {buffer, TABLE_BYTES, buffer_string(&heading), 0};
    FOR_EACH(row, &book->rows) {
        add_student_row(&section, book, row);
    }
    section_end(&section, "student");
}

static void add_notes(Buffer *buffer, const char *heading, Strings notes, size_t room) {
    SCOPED_ARENA(scratch);
    MarkdownSection section = {buffer, room, heading, 0};
    FOR_EACH(note, &notes) {
        section_add(&section, string_printf(&scratch, "    %s\n", printable_line(&scratch, *note)));
    }
    section_end(&section, "note");
}

static void add_class_notes(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    ClassNotes notes = class_notes_of(&scratch, results);
    add_notes(buffer, "\n### Adjustments\n\n", notes.adjustments, ADJUSTMENT_BYTES);
    add_notes(buffer, "\n### To review\n\n", notes.reviews, NOTE_BYTES / 2);
    add_notes(buffer, "\n### Notes on the files\n\n", notes.files,
              NOTE_BYTES / 2 - MINOR_NOTE_BYTES);
    const char *heading =
        string_printf(&scratch, "\n### Minor notes on files (%zu)\n\n", notes.minor_files.count);
    add_notes(buffer, heading, lines_abridge(&scratch, notes.minor_files, MINOR_NOTES_SHOWN, ""),
              MINOR_NOTE_BYTES);
}

static void add_run_failures(MarkdownSection *section, const Run *run) {
    SCOPED_ARENA(scratch);
    Buffer item = {.arena = &scratch};
    buffer_printf(&item, "\n#### %s: %s\n", quote(&scratch, run_label(&scratch, run)),
                  verdict_words(run->verdict));
    if (run->message) {
        buffer_add_string(&item, quote_block(&scratch, text_of(run->message)));
    }
    size_t count = 0;
    FOR_EACH(result, &run->cases) {
        if (verdict_is_failure_or_unsure(result->verdict) && count++ < FAILURES_SHOWN) {
            Text text = text_of(failure_text(&scratch, run, result));
            buffer_add_string(&item, quote_block(&scratch, text));
        }
    }
    if (count > FAILURES_SHOWN) {
        buffer_printf(&item, "\nAnd %zu more.\n", count - FAILURES_SHOWN);
    }
    section_add(section, buffer_string(&item));
}

static void add_failures(Buffer *buffer, const Results *results) {
    MarkdownSection section = {buffer, FAILURE_BYTES, "\n### Failures\n", 0};
    FOR_EACH(run, &results->runs) {
        if (verdict_is_failure_or_unsure(run->verdict)) {
            add_run_failures(&section, run);
        }
    }
    section_end(&section, "failure");
}

void markdown_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    Gradebook book = gradebook_of(&scratch, results);
    add_title(buffer, results);
    add_summary(buffer, results, book.rows.count);
    add_errors(buffer, results);
    if (results->changes) {
        add_changes(buffer, results->changes);
    }
    if (book.rows.count) {
        add_class_table(buffer, &book);
    } else {
        add_run_table(buffer, results);
    }
    add_class_notes(buffer, results);
    add_failures(buffer, results);
}
