#include "grade/adjustments.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "base/unicode.h"
#include "grade/layout/name_keys.h"
#include "results/adjustment.h"
#include "results/score.h"
#include "results/shard_digest.h"

bool adjustments_read(Arena *arena, const char *path, const char *late, Adjustments *adjustments,
                      Error *error) {
    *adjustments = (Adjustments){.has_late_flag = late != NULL};
    if (late && !percent_parse(text_of(late), &adjustments->late_percent)) {
        return error_set(error, "--late takes a share from 0%% to 100%%, such as 10%%, not \"%s\"",
                         late);
    }
    return !path || adjust_file_read(arena, path, &adjustments->file, error);
}

/* The one name that is `written`, or else the one that differs only in letter case or in how its
 * accents are encoded. NULL if there is none, or several. */
static const char *find_name(const Strings *names, const char *written) {
    SCOPED_ARENA(scratch);
    Text normal = text_of(name_normal(&scratch, written));
    const char *found = NULL;
    size_t count = 0;
    FOR_EACH(name, names) {
        if (strcmp(*name, written) == 0) {
            return *name;
        }
        if (text_is_any_case(normal, *name)) {
            found = *name;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* A name that it is a typo of, or else those that hold it, as "Kim, Min (1003)" does "Kim, Min". */
static const char *suggestion(Arena *arena, const Strings *names, const char *written) {
    enum {
        MOST_SUGGESTED = 3
    };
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
    return is_same && text_equal(text_of(first->comment), text_of(second->comment)) ? "repeats"
                                                                                    : NULL;
}

static bool check_against_rows_above(const AdjustFile *file, const AdjustRow *row, Error *error) {
    for (const AdjustRow *above = file->rows.items; above < row; above++) {
        const char *conflict = conflict_between(above, row);
        if (conflict && is_for(above, row->student.text, row->problem.text)) {
            return error_at(error, &file->document, row->score.span,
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
    AdjustFile *file = &adjustments->file;
    FOR_EACH(row, &file->rows) {
        if (!resolve_cell(&file->document, &row->student, students, "student", error) ||
            !resolve_cell(&file->document, &row->problem, problems, "problem", error) ||
            !check_against_rows_above(file, row, error)) {
            return false;
        }
    }
    return true;
}

static const char *change_text(Arena *arena, ScoreAction action, double amount) {
    if (action == SCORE_PERCENT) {
        return string_printf(arena, "-%s%%", points_text(arena, amount));
    }
    return string_printf(arena, "%c%s", amount < 0 ? '-' : '+', points_text(arena, fabs(amount)));
}

/* The change that a spreadsheet would have saved as this row's score, or NULL. */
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
static bool has_change(Arena *arena, const AdjustFile *file, const Run *run, const char *change) {
    return LIST_ANY(row, &file->rows,
                    row->action != SCORE_SET && is_for(row, run->student, run->problem) &&
                        strcmp(change_text(arena, row->action, row->amount), change) == 0);
}

static bool refuse_lost_sign(const AdjustFile *file, const AdjustRow *row, const char *before,
                             Error *error) {
    bool is_set = row->action == SCORE_SET;
    return error_at(error, &file->document, row->score.span,
                    "this score was %s in the last grade, and a spreadsheet saves that as %s; "
                    "write \"%s %s\" to keep it, or \"%s %s\" if you mean the new one",
                    before, row->score.text, is_set ? "plus" : "minus", before + 1,
                    is_set ? "set" : "minus", points_text(error->arena, fabs(row->amount)));
}

bool adjustments_check_signs(const Adjustments *adjustments, const Results *earlier, Error *error) {
    SCOPED_ARENA(scratch);
    const AdjustFile *file = &adjustments->file;
    FOR_EACH(row, &file->rows) {
        const char *before = change_before_saving(&scratch, row);
        FOR_EACH(run, &earlier->runs) {
            if (before && run->adjustment && is_for(row, run->student, run->problem) &&
                strings_contain(&run->adjustment->changes, before) &&
                !has_change(&scratch, file, run, before)) {
                return refuse_lost_sign(file, row, before, error);
            }
        }
    }
    return true;
}

/* One run, while its rows are applied. */
typedef struct RunAdjuster {
    Arena *arena;
    const AdjustFile *file;
    Run *run;
    Adjustment adjustment;
    double score; /* not yet held between 0 and the maximum */
    Strings *warnings;
} RunAdjuster;

static void warn(const RunAdjuster *adjuster, const AdjustRow *row, const char *message) {
    LIST_PUSH(adjuster->arena, adjuster->warnings,
              string_printf(adjuster->arena, "%s:%zu: %s, %s: %s", adjuster->file->path, row->line,
                            row->student.text, row->problem.text, message));
}

static bool set_score(RunAdjuster *adjuster, const AdjustRow *row, Error *error) {
    Arena *arena = adjuster->arena;
    const Run *run = adjuster->run;
    if (row->amount > run->max_score) {
        return error_at(error, &adjuster->file->document, row->score.span,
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

static void change_score(RunAdjuster *adjuster, const AdjustRow *row) {
    if (run_is_unjudged(adjuster->run)) {
        warn(adjuster, row,
             "it is ungraded, so there is no score to change; only a set one counts");
        return;
    }
    if (row->action == SCORE_PERCENT) {
        adjuster->score -= adjuster->score * row->amount / 100;
    } else {
        adjuster->score += row->amount;
    }
    LIST_PUSH(adjuster->arena, &adjuster->adjustment.changes,
              change_text(adjuster->arena, row->action, row->amount));
}

static void add_comment(Arena *arena, Adjustment *adjustment, const char *comment) {
    if (!adjustment->comment) {
        adjustment->comment = comment;
    } else if (comment && strcmp(adjustment->comment, comment) != 0) {
        adjustment->comment = string_printf(arena, "%s\n%s", adjustment->comment, comment);
    }
}

static bool apply_row(RunAdjuster *adjuster, const AdjustRow *row, Error *error) {
    adjuster->adjustment.is_reviewed = true;
    add_comment(adjuster->arena, &adjuster->adjustment, row->comment);
    if (row->action == SCORE_ADD || row->action == SCORE_PERCENT) {
        change_score(adjuster, row);
    }
    return row->action != SCORE_SET || set_score(adjuster, row, error);
}

static void conclude(const RunAdjuster *adjuster) {
    Run *run = adjuster->run;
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
}

static bool adjust_run(RunAdjuster *adjuster, double late_percent, Error *error) {
    const Run *run = adjuster->run;
    Adjustment *adjustment = &adjuster->adjustment;
    adjustment->judged_score = run->score;
    adjustment->late_percent = run->is_late && !run_is_unjudged(run) ? late_percent : 0;
    adjuster->score = run->score - run->score * adjustment->late_percent / 100;
    FOR_EACH(row, &adjuster->file->rows) {
        if (is_for(row, run->student, run->problem) && !apply_row(adjuster, row, error)) {
            return false;
        }
    }
    if (adjustment->is_reviewed || adjustment->late_percent > 0) {
        conclude(adjuster);
    }
    return true;
}

/* Shards that were adjusted differently must not be merged. */
static const char *digest_with(Arena *arena, const char *shard_digest,
                               const Adjustments *adjustments) {
    Digest digest = digest_start();
    digest_add_string(&digest, shard_digest);
    digest_add_string(&digest, points_text(arena, adjustments->late_percent));
    digest_add(&digest, adjustments->file.document.text);
    return shard_digest_finish(arena, &digest);
}

static bool has_late_work(const Results *results) {
    return LIST_ANY(run, &results->runs, run->is_late);
}

bool adjustments_apply(Arena *arena, const Adjustments *adjustments, Results *results,
                       Strings *warnings, Error *error) {
    const AdjustFile *file = &adjustments->file;
    if (file->rows.count == 0 && adjustments->late_percent == 0) {
        return true;
    }
    FOR_EACH(run, &results->runs) {
        RunAdjuster adjuster = {.arena = arena, .file = file, .run = run, .warnings = warnings};
        if (!adjust_run(&adjuster, adjustments->late_percent, error)) {
            return false;
        }
    }
    if (results->shard) {
        results->shard_digest = digest_with(arena, results->shard_digest, adjustments);
    }
    if (adjustments->late_percent > 0 && adjustments->is_lateness_unreadable) {
        STRINGS_ADD(arena, warnings,
                    "--late: lateness cannot be read from this worksheet, which has no Status "
                    "column in English; set Moodle's language to English and download it again, "
                    "or use --adjust");
    } else if (adjustments->late_percent > 0 && !results->shard && !has_late_work(results)) {
        STRINGS_ADD(arena, warnings,
                    "--late changed no score: no work here is marked late by its course site");
    }
    results->adjust_file = file->rows.count ? text_printable(arena, text_of(file->path)) : NULL;
    results->late_percent = adjustments->late_percent;
    return true;
}
