#include "grade/adjustments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/csv_table.h"
#include "base/digest.h"
#include "base/unicode.h"
#include "grade/layout/name_keys.h"
#include "results/score.h"
#include "results/shard.h"

#define DIGITS "0123456789"

enum {
    MOST_SUGGESTED = 3
};

typedef enum ScoreAction {
    SCORE_KEEP,    /* the cell is empty */
    SCORE_SET,     /* 7 */
    SCORE_ADD,     /* +1, or -2 with a negative amount */
    SCORE_PERCENT, /* -20%, with the amount 20 */
} ScoreAction;

typedef struct AdjustRow {
    size_t line;
    CsvCell student;
    CsvCell problem;
    CsvCell score;
    const char *comment; /* printable, or NULL */
    ScoreAction action;
    double amount;
    bool is_spelled_out; /* a word gives the action, so no spreadsheet has changed it */
} AdjustRow;

typedef struct ScorePrefix {
    const char *text;
    int sign; /* 0 sets the score */
    bool is_word;
} ScorePrefix;

/* A spreadsheet saves +1 as 1, but leaves the words alone. The last row fits any cell. */
static const ScorePrefix prefixes[] = {
    {"+", 1, false},   {"-", -1, false},    {"\u2212", -1, false}, {"\u2013", -1, false},
    {"plus", 1, true}, {"minus", -1, true}, {"set", 0, true},      {"", 0, false},
};

/* Reads digits with a decimal point or comma. "1,000" has two readings, and is refused. */
static bool decimal_parse(Text text, double *number) {
    SCOPED_ARENA(scratch);
    char *whole = text_copy(&scratch, text_trim(text));
    char *mark = whole + strspn(whole, DIGITS);
    size_t decimals = *mark == '.' || *mark == ',' ? strspn(mark + 1, DIGITS) : 0;
    if (!whole[0] || mark[decimals ? decimals + 1 : 0] ||
        (*mark == ',' && decimals == 3 && whole[0] != '0')) {
        return false;
    }
    if (decimals) {
        *mark = '.';
    }
    *number = strtod(whole, NULL);
    return isfinite(*number);
}

/* Reads "10%" or "2,5 %". It fails unless the text is such a share, from 0 to 100. */
static bool percent_parse(Text text, double *percent) {
    SCOPED_ARENA(scratch);
    const char *spaced = text_replace(&scratch, text, "\u00a0", " ");
    text = text_of(text_replace(&scratch, text_of(spaced), "\u202f", " "));
    return text_ends_with(text, "%") && decimal_parse(text_head(text, text.size - 1), percent) &&
           *percent <= 100;
}

/* An apostrophe makes a spreadsheet take what follows as text, and some save it with the cell. */
static bool read_score(const Document *document, AdjustRow *row, Error *error) {
    const char *cell = row->score.text + (row->score.text[0] == '\'');
    if (!cell[0]) {
        return true;
    }
    const ScorePrefix *prefix =
        ROW_FIND(each, prefixes, strncasecmp(cell, each->text, strlen(each->text)) == 0);
    Text number = text_of(cell + strlen(prefix->text));
    row->is_spelled_out = prefix->is_word;
    if (decimal_parse(number, &row->amount)) {
        row->action = prefix->sign ? SCORE_ADD : SCORE_SET;
        row->amount *= prefix->sign ? prefix->sign : 1;
        return true;
    }
    if (prefix->sign < 0 && percent_parse(number, &row->amount)) {
        row->action = SCORE_PERCENT;
        return true;
    }
    return error_at(error, document, row->score.span,
                    "\"%s\" is not a score: write 7 or 7.5 to set it, +1 or -2 to change it, -20%% "
                    "to take a share off, or nothing to only comment",
                    row->score.text);
}

static size_t comment_column(const CsvRow *header) {
    size_t column = csv_column(header, "comment");
    return column == CSV_NO_COLUMN ? csv_column(header, "comments") : column;
}

/* In `ana,add,7,5` the 5 is more likely the rest of the score than a comment. */
static bool check_decimal_comma(const CsvTable *table, const CsvRow *source, Error *error) {
    const CsvRow *header = &table->header;
    size_t column = csv_column(header, "score");
    const char *score = csv_cell(source, column);
    const char *next = csv_cell(source, column + 1);
    size_t digits = strspn(next, DIGITS);
    bool may_be_split = column + 1 == comment_column(header) || column + 1 == header->width ||
                        source->width > header->width;
    bool is_split = may_be_split && table->separator == ',' && score[0] && !strpbrk(score, ".,%") &&
                    digits && (!next[digits] || strcmp(next + digits, "%") == 0);
    return !is_split ||
           error_at(error, &table->document, source->cells.items[column].span,
                    "this comma splits the score into two cells; write %s.%s", score, next);
}

static CsvCell cell_under(const CsvTable *table, const CsvRow *row, const char *heading) {
    size_t column = csv_column(&table->header, heading);
    return column < row->cells.count ? row->cells.items[column] : (CsvCell){"", row->span};
}

static bool add_row(Arena *arena, const CsvTable *table, const CsvRow *source,
                    Adjustments *adjustments, Error *error) {
    const char *comment = csv_cell(source, comment_column(&table->header));
    AdjustRow row = {
        .line = source->line,
        .student = cell_under(table, source, "student"),
        .problem = cell_under(table, source, "problem"),
        .score = cell_under(table, source, "score"),
        .comment = comment[0] ? text_printable(arena, text_of(comment)) : NULL,
    };
    /* A comma in the wrong place explains a score that is no number, so it is the error to give. */
    bool is_score = read_score(&table->document, &row, error);
    LIST_PUSH(arena, &adjustments->rows, row);
    return (!is_score || check_decimal_comma(table, source, error)) &&
           csv_check_width(table, source, error) && is_score;
}

static const char *const needed_columns[] = {"student", "problem", "score"};

static bool is_header(const CsvRow *row, const void *context) {
    (void)context;
    return !ROW_FIND(name, needed_columns, csv_column(row, *name) == CSV_NO_COLUMN);
}

/* Other columns are the teacher's own. A repeated or misspelt one would be ignored by mistake. */
static bool check_header(const CsvTable *table, Error *error) {
    static const char *comment = "comment";
    const CsvRow *header = &table->header;
    for (size_t i = 0; i < header->width; i++) {
        const CsvCell *cell = &header->cells.items[i];
        size_t first = csv_column(header, cell->text);
        bool is_read = first == comment_column(header) ||
                       ROW_FIND(name, needed_columns, first == csv_column(header, *name));
        if (is_read && first < i) {
            return error_at(error, &table->document, cell->span,
                            "there are two columns \"%s\"; keep one", cell->text);
        }
        if (comment_column(header) == CSV_NO_COLUMN &&
            strings_nearest(&(Strings){&comment, 1}, text_of(cell->text))) {
            return error_at(error, &table->document, cell->span,
                            "there is no column \"%s\"; did you mean \"comment\"?", cell->text);
        }
    }
    return true;
}

bool adjustments_read(Arena *arena, const char *path, const char *late, Adjustments *adjustments,
                      Error *error) {
    *adjustments = (Adjustments){.path = path, .has_late_flag = late != NULL};
    if (late && !percent_parse(text_of(late), &adjustments->late_percent)) {
        return error_set(error, "--late takes a share from 0%% to 100%%, such as 10%%, not \"%s\"",
                         late);
    }
    CsvHeaderRule rule = {
        .fits = is_header,
        .absence = "it needs a header with the columns student, problem and score, and may have "
                   "the column comment",
    };
    CsvTable table = {0};
    if (path &&
        !(csv_table_read(arena, path, rule, &table, error) && check_header(&table, error))) {
        return false;
    }
    adjustments->document = table.document;
    return LIST_ALL(row, &table.rows, add_row(arena, &table, row, adjustments, error));
}

/* Returns the name that is `written`, or else the one that differs only in letter case or in how
 * its accents are encoded. Returns NULL if there is none, or several. */
static const char *find_name(const Strings *names, const char *written) {
    SCOPED_ARENA(scratch);
    const char **exact = LIST_FIND(name, names, strcmp(*name, written) == 0);
    if (exact) {
        return *exact;
    }
    Text normal = text_of(name_normal(&scratch, written));
    Strings alike =
        STRINGS_FROM(&scratch, name, names, text_is_any_case(normal, *name) ? *name : NULL);
    return alike.count == 1 ? alike.items[0] : NULL;
}

/* Suggests the name that `written` is a typo of, or else those that hold it, as "Kim, Min (1003)"
 * holds "Kim, Min". */
static const char *suggestion(Arena *arena, const Strings *names, const char *written) {
    const char *nearest = strings_nearest(names, text_of(written));
    const char *key = name_key(arena, written);
    Strings near = {0};
    STRINGS_ADD(arena, &near, nearest);
    FOR_EACH(name, names) {
        if (!nearest && near.count < MOST_SUGGESTED && strstr(name_key(arena, *name), key)) {
            LIST_PUSH(arena, &near, *name);
        }
    }
    if (near.count) {
        return string_printf(arena, "did you mean \"%s\"?", strings_join(arena, &near, "\" or \""));
    }
    return string_printf(arena, "write it as grades.csv does, such as \"%s\"",
                         names->count ? names->items[0] : "");
}

static bool resolve_cell(const Document *document, CsvCell *cell, const Strings *names,
                         const char *noun, Error *error) {
    if (!cell->text[0]) {
        return error_at(error, document, cell->span, "this row names no %s", noun);
    }
    const char *name = find_name(names, cell->text);
    if (!name && cell->text[0] == '\'') {
        name = find_name(names, cell->text + 1);
    }
    if (!name) {
        return error_at(error, document, cell->span, "there is no %s \"%s\"; %s", noun, cell->text,
                        suggestion(error->arena, names, cell->text));
    }
    cell->text = name;
    return true;
}

static bool is_for(const AdjustRow *row, const char *student, const char *problem) {
    return student && strcmp(row->student.text, student) == 0 &&
           strcmp(row->problem.text, problem) == 0;
}

/* Several changes to one score add up, but a row that is repeated whole is likely a slip. */
static const char *conflict_between(const AdjustRow *first, const AdjustRow *second) {
    if (first->action == SCORE_KEEP || second->action == SCORE_KEEP) {
        return NULL;
    }
    bool is_same = first->action == second->action && first->amount == second->amount;
    if (first->action == SCORE_SET || second->action == SCORE_SET) {
        return is_same ? NULL : "contradicts";
    }
    is_same &= text_equal(text_of(first->comment), text_of(second->comment));
    return is_same ? "repeats" : NULL;
}

static bool check_against_rows_above(const Adjustments *adjustments, const AdjustRow *row,
                                     Error *error) {
    for (const AdjustRow *above = adjustments->rows.items; above < row; above++) {
        const char *conflict = conflict_between(above, row);
        if (conflict && is_for(above, row->student.text, row->problem.text)) {
            return error_at(error, &adjustments->document, row->score.span,
                            "this %s line %zu, which gives %s the score \"%s\" for %s; make them "
                            "one row",
                            conflict, above->line, row->student.text, above->score.text,
                            row->problem.text);
        }
    }
    return true;
}

bool adjustments_resolve(Adjustments *adjustments, const Strings *students, const Strings *problems,
                         Error *error) {
    const Document *document = &adjustments->document;
    return LIST_ALL(row, &adjustments->rows,
                    resolve_cell(document, &row->student, students, "student", error) &&
                        resolve_cell(document, &row->problem, problems, "problem", error) &&
                        check_against_rows_above(adjustments, row, error));
}

static const char *change_text(Arena *arena, ScoreAction action, double amount) {
    if (action == SCORE_PERCENT) {
        return string_printf(arena, "-%s%%", points_text(arena, amount));
    }
    return string_printf(arena, "%c%s", amount < 0 ? '-' : '+', points_text(arena, fabs(amount)));
}

/* Returns the change that a spreadsheet would have saved as this row's score, or NULL. */
static const char *change_before_saving(Arena *arena, const AdjustRow *row) {
    if (row->is_spelled_out) {
        return NULL;
    }
    if (row->action == SCORE_SET) {
        return change_text(arena, SCORE_ADD, row->amount);
    }
    if (row->action == SCORE_ADD && row->amount < 0) {
        return change_text(arena, SCORE_PERCENT, -100 * row->amount);
    }
    return NULL;
}

/* Whether the file still has a row that makes this change to the run. */
static bool has_change(Arena *arena, const Adjustments *adjustments, const Run *run,
                       const char *change) {
    return LIST_ANY(row, &adjustments->rows,
                    row->action != SCORE_SET && is_for(row, run->student, run->problem) &&
                        strcmp(change_text(arena, row->action, row->amount), change) == 0);
}

static bool refuse_lost_sign(const Adjustments *adjustments, const AdjustRow *row,
                             const char *before, Error *error) {
    bool is_set = row->action == SCORE_SET;
    return error_at(error, &adjustments->document, row->score.span,
                    "this score was %s in the last grade, and a spreadsheet saves that as %s; "
                    "write \"%s %s\" to keep it, or \"%s %s\" if you mean the new one",
                    before, row->score.text, is_set ? "plus" : "minus", before + 1,
                    is_set ? "set" : "minus", points_text(error->arena, fabs(row->amount)));
}

bool adjustments_check_signs(const Adjustments *adjustments, const Results *earlier, Error *error) {
    SCOPED_ARENA(scratch);
    FOR_EACH(row, &adjustments->rows) {
        const char *before = change_before_saving(&scratch, row);
        FOR_EACH(run, &earlier->runs) {
            if (before && run->adjustment && is_for(row, run->student, run->problem) &&
                strings_contain(&run->adjustment->changes, before) &&
                !has_change(&scratch, adjustments, run, before)) {
                return refuse_lost_sign(adjustments, row, before, error);
            }
        }
    }
    return true;
}

/* The state of adjustments_apply. The last three fields are for one run. */
typedef struct RunAdjuster {
    Arena *arena;
    const Adjustments *adjustments;
    Strings *warnings;
    Run *run;
    Adjustment adjustment;
    double score; /* not yet held between 0 and the maximum */
} RunAdjuster;

static void warn(const RunAdjuster *adjuster, const AdjustRow *row, const char *message) {
    strings_printf(adjuster->arena, adjuster->warnings, "%s:%zu: %s, %s: %s",
                   adjuster->adjustments->path, row->line, row->student.text, row->problem.text,
                   message);
}

static bool set_score(RunAdjuster *adjuster, const AdjustRow *row, Error *error) {
    Arena *arena = adjuster->arena;
    const Run *run = adjuster->run;
    if (row->amount > run->max_score) {
        return error_at(error, &adjuster->adjustments->document, row->score.span,
                        "%s is worth %s, so its score cannot be set to %s", run->problem,
                        points_text(arena, run->max_score), row->score.text);
    }
    if (!row->is_spelled_out && row->amount > 0 && row->amount < run->score &&
        run->score + row->amount <= run->max_score) {
        const char *amount = points_text(arena, row->amount);
        warn(adjuster, row,
             string_printf(arena,
                           "this lowers the score from %s to %s. A spreadsheet saves +%s so too: "
                           "write \"plus %s\" or \"set %s\" to be plain",
                           points_text(arena, run->score), amount, amount, amount, amount));
    }
    adjuster->score = row->amount;
    adjuster->adjustment.sets_score = true;
    adjuster->adjustment.late_percent = 0;
    return true;
}

static bool apply_row(RunAdjuster *adjuster, const AdjustRow *row, Error *error) {
    Arena *arena = adjuster->arena;
    Adjustment *adjustment = &adjuster->adjustment;
    adjustment->is_reviewed = true;
    if (!adjustment->comment) {
        adjustment->comment = row->comment;
    } else if (row->comment && strcmp(adjustment->comment, row->comment) != 0) {
        adjustment->comment = string_printf(arena, "%s\n%s", adjustment->comment, row->comment);
    }
    if (row->action == SCORE_KEEP || row->action == SCORE_SET) {
        return row->action == SCORE_KEEP || set_score(adjuster, row, error);
    }
    if (run_is_unjudged(adjuster->run)) {
        warn(adjuster, row,
             "it is ungraded, so there is no score to change; only a set one counts");
        return true;
    }
    adjuster->score +=
        row->action == SCORE_ADD ? row->amount : -adjuster->score * row->amount / 100;
    LIST_PUSH(arena, &adjustment->changes, change_text(arena, row->action, row->amount));
    return true;
}

static bool adjust_run(RunAdjuster *adjuster, Run *run, Error *error) {
    double late_percent =
        run->is_late && !run_is_unjudged(run) ? adjuster->adjustments->late_percent : 0;
    adjuster->run = run;
    adjuster->adjustment = (Adjustment){.judged_score = run->score, .late_percent = late_percent};
    adjuster->score = run->score - run->score * late_percent / 100;
    FOR_EACH(row, &adjuster->adjustments->rows) {
        if (is_for(row, run->student, run->problem) && !apply_row(adjuster, row, error)) {
            return false;
        }
    }
    if (!adjuster->adjustment.is_reviewed && late_percent == 0) {
        return true;
    }
    Adjustment *adjustment = ARENA_NEW(adjuster->arena, Adjustment);
    *adjustment = adjuster->adjustment;
    double score = points_round(adjuster->score);
    adjustment->is_limited = score < 0 || score > run->max_score;
    run->score = score_round(score > 0 ? score : 0, run->max_score);
    run->adjustment = adjustment;
    if (adjustment->is_reviewed) {
        adjustment->settled_review = run->review;
        run->review = NULL;
    }
    return true;
}

bool adjustments_apply(Arena *arena, const Adjustments *adjustments, Results *results,
                       Strings *warnings, Error *error) {
    bool has_penalty = adjustments->late_percent > 0;
    if (!adjustments->rows.count && !has_penalty) {
        return true;
    }
    RunAdjuster adjuster = {arena, adjustments, .warnings = warnings};
    if (!LIST_ALL(run, &results->runs, adjust_run(&adjuster, run, error))) {
        return false;
    }
    if (results->shard) {
        /* Shards that were adjusted differently must not be merged. */
        Digest digest = digest_start();
        digest_add_string(&digest, results->shard_digest);
        digest_add_string(&digest, points_text(arena, adjustments->late_percent));
        digest_add(&digest, adjustments->document.text);
        results->shard_digest = shard_digest_finish(arena, &digest);
    }
    if (has_penalty && adjustments->is_lateness_unreadable) {
        STRINGS_ADD(arena, warnings,
                    "--late: lateness cannot be read from this worksheet, which has no Status "
                    "column in English; set Moodle's language to English and download it again, "
                    "or use --adjust");
    } else if (has_penalty && !results->shard && !LIST_ANY(run, &results->runs, run->is_late)) {
        STRINGS_ADD(arena, warnings,
                    "--late changed no score: no work here is marked late by its course site");
    }
    results->adjust_file =
        adjustments->rows.count ? text_printable(arena, text_of(adjustments->path)) : NULL;
    results->late_percent = adjustments->late_percent;
    return true;
}
