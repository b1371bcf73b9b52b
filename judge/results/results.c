#include "results/results.h"

#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "results/baseline.h"
#include "results/score.h"

static const struct {
    const char *code;
    const char *words;
    ExitCode exit_code;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_SK] = {"SK", "skipped", EXIT_ALL_WELL},
    [VERDICT_AC] = {"AC", "passed", EXIT_ALL_WELL},
    [VERDICT_WA] = {"WA", "wrong answer", EXIT_SOLVER_FAILED},
    [VERDICT_TLE] = {"TLE", "time limit exceeded", EXIT_SOLVER_FAILED},
    [VERDICT_MLE] = {"MLE", "memory limit exceeded", EXIT_SOLVER_FAILED},
    [VERDICT_OLE] = {"OLE", "output limit exceeded", EXIT_SOLVER_FAILED},
    [VERDICT_RE] = {"RE", "runtime error", EXIT_SOLVER_FAILED},
    [VERDICT_CE] = {"CE", "compile error", EXIT_SOLVER_FAILED},
    [VERDICT_JE] = {"JE", "judge error", EXIT_JUDGE_FAULT},
    [VERDICT_UNSURE] = {"UNSURE", "UNSURE", EXIT_UNSURE},
};

const char *verdict_code(Verdict verdict) {
    return verdicts[verdict].code;
}

const char *verdict_words(Verdict verdict) {
    return verdicts[verdict].words;
}

ExitCode verdict_exit_code(Verdict verdict) {
    return verdicts[verdict].exit_code;
}

Verdict verdict_as_saved(Verdict verdict) {
    return verdict == VERDICT_UNSURE ? VERDICT_SK : verdict;
}

const char *verdict_json_code(Verdict verdict) {
    return verdict_code(verdict_as_saved(verdict));
}

bool verdict_blames_solver(Verdict verdict) {
    return verdicts[verdict].exit_code == EXIT_SOLVER_FAILED;
}

bool verdict_is_failure(Verdict verdict) {
    return verdict_is_failure_or_unsure(verdict) && verdict != VERDICT_UNSURE;
}

bool verdict_is_failure_or_unsure(Verdict verdict) {
    return verdicts[verdict].exit_code != EXIT_ALL_WELL;
}

bool verdict_is_limit(Verdict verdict) {
    return verdict == VERDICT_TLE || verdict == VERDICT_MLE || verdict == VERDICT_OLE;
}

Strings student_major_notes(Arena *arena, const Student *student) {
    Strings notes = {0};
    strings_add_all(arena, &notes, &student->notes);
    LIST_KEEP(note, &notes, !strings_contain(&student->minor_notes, *note));
    return notes;
}

Tally run_tally(const Run *run) {
    Tally tally = {0};
    FOR_EACH(result, &run->cases) {
        tally.counts[result->verdict]++;
        tally.has_shared |= result->is_shared;
        tally.max_cpu_ms = fmax(tally.max_cpu_ms, result->cpu_ms);
        if (result->memory_kb > tally.max_memory_kb) {
            tally.max_memory_kb = result->memory_kb;
        }
    }
    tally.judged = run->cases.count - tally.counts[VERDICT_SK];
    return tally;
}

const CaseResult *run_find_case(const Run *run, Verdict verdict) {
    return LIST_FIND(result, &run->cases, result->verdict == verdict);
}

bool run_has_no_outcome(const Run *run) {
    return LIST_ALL(result, &run->cases, result->verdict == VERDICT_SK);
}

bool run_is_unsure(const Run *run) {
    return run->verdict == VERDICT_UNSURE || run_find_case(run, VERDICT_UNSURE);
}

const char *run_doubt(const Run *run) {
    const CaseResult *unsure = run_find_case(run, VERDICT_UNSURE);
    if (unsure) {
        return unsure->message;
    }
    return run->verdict == VERDICT_UNSURE ? run->message : NULL;
}

static Verdict verdict_of_cases(const Run *run) {
    const CaseResult *failed = LIST_FIND(each, &run->cases, verdict_is_failure(each->verdict));
    if (failed) {
        return failed->verdict;
    }
    if (run_find_case(run, VERDICT_UNSURE)) {
        return VERDICT_UNSURE;
    }
    return run->cases.count && !run_find_case(run, VERDICT_SK) ? VERDICT_AC : VERDICT_SK;
}

void run_conclude(Run *run) {
    if (run->verdict != VERDICT_CE && run->verdict != VERDICT_JE &&
        run->verdict != VERDICT_UNSURE) {
        run->verdict = verdict_of_cases(run);
    }
    Scheme plain = {.points = run->max_score > 0 ? run->max_score : DEFAULT_POINTS};
    score_run(NULL, &plain, run);
}

static int rank_of(ExitCode code) {
    return code == EXIT_UNSURE ? 1 : 2 * (int)code;
}

ExitCode exit_code_worse(ExitCode a, ExitCode b) {
    return rank_of(a) > rank_of(b) ? a : b;
}

ExitCode results_exit_code(const Results *results) {
    ExitCode code = results->errors.count ? EXIT_BAD_INPUT : EXIT_ALL_WELL;

    FOR_EACH(run, &results->runs) {

        code = exit_code_worse(code, verdicts[run->verdict].exit_code);
        FOR_EACH(result, &run->cases) {
            code = exit_code_worse(code, verdicts[result->verdict].exit_code);
        }
    }
    if (code == EXIT_SOLVER_FAILED && results->changes &&
        results->changes->of_kind[CHANGE_NEW_FAILURE].count == 0) {
        code = LIST_ANY(run, &results->runs, run_is_unsure(run)) ? EXIT_UNSURE : EXIT_ALL_WELL;
    }
    /* Having nothing to run is an error, except in a shard. */
    bool has_verdict = results->shard || LIST_ANY(run, &results->runs, run->verdict != VERDICT_SK);
    return has_verdict ? code : exit_code_worse(code, EXIT_BAD_INPUT);
}

void run_mark_for_review(Arena *arena, Run *run, const char *reason) {
    SCOPED_ARENA(scratch);
    const char *first_line = text_copy(&scratch, text_until(text_of(reason), "\n"));
    const char *line = printable_line(&scratch, first_line);
    if (!run->review) {
        run->review = string_copy(arena, line);
    } else if (!strstr(run->review, line)) {
        run->review = string_printf(arena, "%s; %s", run->review, line);
    }
}

char *source_as_shown(Arena *arena, Text source, size_t *room) {
    SCOPED_ARENA(scratch);
    Text head = utf8_head(source, *room);
    *room -= head.size;
    Buffer shown = {.arena = &scratch};
    for (Text rest = head, line; text_split(&rest, '\n', &line);) {
        buffer_add_printable(&shown, text_head(line, line.size - text_ends_with(line, "\r")));
        buffer_add_char(&shown, '\n');
    }
    buffer_add_string(&shown, head.size < source.size ? "…\n" : "");
    return text_copy(arena, buffer_text(&shown));
}

double saved_ms(double ms) {
    const double longest_ms = 1e9;
    return round(fmin(ms, longest_ms) * 1000) / 1000;
}

const char *run_whole_source(Arena *arena, const Run *run) {
    Buffer whole = {.arena = arena};
    buffer_add(&whole, text_of(run->source));
    FOR_EACH(other, &run->other_sources) {
        buffer_printf(&whole, "\n\n%s", other->text);
    }
    return buffer_string(&whole);
}
