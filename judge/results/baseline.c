#include "results/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/unicode.h"

typedef struct IndexedRun {
    const char *key;
    const Run *run;
    LIST_OF(const CaseResult *) cases; /* sorted by id, with only the worst case of each id */
} IndexedRun;

struct Baseline {
    const char *name;
    const Results *results;
    IndexedRun *runs; /* by key */
};

/* The key is made printable, because a results file escapes bytes that are not UTF-8. */
static const char *run_key(Arena *arena, const Run *run) {
    const char *solver = run->solver ? path_normal(arena, run->solver) : "";
    return text_printable(arena, text_of(string_printf(arena, "%s/%s", run->problem, solver)));
}

/* A failure ranks above UNSURE, JE and SK, and those rank above a pass. */
static int severity(Verdict verdict) {
    return verdict_blames_solver(verdict) ? 2 : verdict != VERDICT_AC;
}

static int compare_id_to_case(const void *id, const void *result) {
    return strcmp(id, (*(const CaseResult *const *)result)->id);
}

static int compare_cases(const void *a, const void *b) {
    const CaseResult *first = *(const CaseResult *const *)a;
    const CaseResult *second = *(const CaseResult *const *)b;
    int order = strcmp(first->id, second->id);
    order = order ? order : severity(second->verdict) - severity(first->verdict);
    return order ? order : (first > second) - (first < second);
}

static int compare_runs(const void *a, const void *b) {
    return strcmp(((const IndexedRun *)a)->key, ((const IndexedRun *)b)->key);
}

static IndexedRun index_run(Arena *arena, const Run *run) {
    IndexedRun indexed = {run_key(arena, run), .run = run};
    FOR_EACH(result, &run->cases) {
        LIST_PUSH(arena, &indexed.cases, result);
    }
    LIST_SORT(&indexed.cases, compare_cases);
    LIST_KEEP(result, &indexed.cases,
              result == indexed.cases.items || strcmp(result[-1]->id, (*result)->id) != 0);
    return indexed;
}

const Baseline *baseline_index(Arena *arena, const char *name, const Results *results) {
    Baseline *baseline = ARENA_NEW(arena, Baseline);
    size_t count = results->runs.count;
    *baseline = (Baseline){name, results, arena_alloc(arena, count * sizeof(IndexedRun))};
    for (size_t i = 0; i < count; i++) {
        baseline->runs[i] = index_run(arena, &results->runs.items[i]);
    }
    qsort(baseline->runs, count, sizeof(IndexedRun), compare_runs);
    return baseline;
}

static const IndexedRun *find_run(const Baseline *baseline, const Run *run) {
    SCOPED_ARENA(scratch);
    IndexedRun wanted = {.key = run_key(&scratch, run)};
    return bsearch(&wanted, baseline->runs, baseline->results->runs.count, sizeof wanted,
                   compare_runs);
}

/* `run` may be NULL. */
static const CaseResult *find_case(const IndexedRun *run, const char *id) {
    const CaseResult **found = run && run->cases.count
                                   ? bsearch(id, run->cases.items, run->cases.count,
                                             sizeof(const CaseResult *), compare_id_to_case)
                                   : NULL;
    return found ? *found : NULL;
}

const CaseResult *baseline_case(const Baseline *baseline, const Run *run, const char *id) {
    return find_case(find_run(baseline, run), id);
}

static bool did_not_compile(const IndexedRun *run) {
    return run && run->run->verdict == VERDICT_CE;
}

static bool had_failed(const IndexedRun *run, const CaseResult *earlier) {
    return earlier && (verdict_blames_solver(earlier->verdict) || did_not_compile(run));
}

bool baseline_knows(const Baseline *baseline, const Run *run, const CaseResult *result) {
    const IndexedRun *before = baseline ? find_run(baseline, run) : NULL;
    if (!result) {
        return run->verdict == VERDICT_CE && did_not_compile(before);
    }
    return verdict_blames_solver(result->verdict) &&
           had_failed(before, find_case(before, result->id));
}

typedef struct RunPair {
    Arena *arena;
    const BaselineScope *scope;
    Changes *changes;
    const Run *run;
    const IndexedRun *before; /* NULL for a new solver */
    const IndexedRun *now;
} RunPair;

/* `result` is NULL for a change to the whole run. */
static void add_change(const RunPair *pair, ChangeKind kind, const CaseResult *result,
                       const Verdict *before) {
    Change change = {pair->run->problem, pair->run->solver, .before = before};
    if (result) {
        change.case_name = result->name;
        change.case_id = result->id;
    }
    if (kind != CHANGE_GONE) {
        change.now = result ? &result->verdict : &pair->run->verdict;
    }
    LIST_PUSH(pair->arena, &pair->changes->of_kind[kind], change);
}

static void compare_case(const RunPair *pair, const CaseResult *result, TimeChange *times) {
    const CaseResult *earlier = find_case(pair->before, result->id);
    const Verdict *before = earlier ? &earlier->verdict : NULL;
    bool has_failed = verdict_blames_solver(result->verdict);
    if (has_failed && had_failed(pair->before, earlier)) {
        pair->changes->known_failures++;
    } else if (has_failed) {
        add_change(pair, CHANGE_NEW_FAILURE, result, before);
    } else if (!earlier && pair->before) {
        add_change(pair, CHANGE_NEW, result, NULL);
    } else if (earlier && result->verdict == VERDICT_AC && verdict_blames_solver(*before)) {
        add_change(pair, CHANGE_FIXED, result, before);
    } else if (earlier && result->verdict == VERDICT_AC && *before == VERDICT_AC) {
        times->before_ms += earlier->cpu_ms;
        times->now_ms += result->cpu_ms;
    }
}

static void compare_run_cases(const RunPair *pair) {
    TimeChange times = {pair->run->problem, .solver = pair->run->solver};
    FOR_EACH(result, &pair->run->cases) {
        if (find_case(pair->now, result->id) == result) {
            compare_case(pair, result, &times);
        }
    }
    times.before_ms = saved_ms(times.before_ms);
    times.now_ms = saved_ms(times.now_ms);
    if (times.before_ms > 0) {
        LIST_PUSH(pair->arena, &pair->changes->times, times);
    }
    if (!pair->before || !pair->scope->has_all_cases) {
        return;
    }
    FOR_EACH(earlier, &pair->before->run->cases) {
        if (find_case(pair->before, earlier->id) == earlier && !find_case(pair->now, earlier->id)) {
            add_change(pair, CHANGE_GONE, earlier, &earlier->verdict);
        }
    }
}

static void compare_run(const RunPair *pair) {
    const Run *run = pair->run;
    const Verdict *before = pair->before ? &pair->before->run->verdict : NULL;
    if (run->verdict == VERDICT_CE && did_not_compile(pair->before)) {
        pair->changes->known_failures++;
    } else if (run->verdict == VERDICT_CE) {
        add_change(pair, CHANGE_NEW_FAILURE, NULL, before);
    } else if (!pair->before) {
        add_change(pair, CHANGE_NEW, NULL, NULL);
    } else if (*before == VERDICT_CE && run_tally(run).judged) {
        add_change(pair, CHANGE_FIXED, NULL, before);
    }
    compare_run_cases(pair);
}

/* Whether the command would have judged this run of the baseline, were it still there. */
static bool is_covered(const BaselineScope *scope, const Results *results, const Run *run) {
    bool failed_to_load = LIST_ANY(error, &results->errors,
                                   !error->problem || strcmp(error->problem, run->problem) == 0);
    return !failed_to_load && run->is_own_solver && !results->was_interrupted &&
           (!scope->language || text_is(text_of(run->language), scope->language)) &&
           (scope->has_all_problems || strings_contain(&scope->whole_problems, run->problem));
}

/* A solver that does not compile has been judged, though its cases are skipped. */
static bool leaves_cases_out(const BaselineScope *scope, const Run *before, const IndexedRun *now) {
    FOR_EACH(earlier, &before->cases) {
        const CaseResult *result = find_case(now, earlier->id);
        bool is_skipped = result && result->verdict == VERDICT_SK && !did_not_compile(now);
        if (earlier->verdict != VERDICT_SK && (result ? is_skipped : !scope->has_all_cases)) {
            return true;
        }
    }
    return false;
}

const Changes *baseline_compare(Arena *arena, const Baseline *baseline, const Results *results,
                                const BaselineScope *scope) {
    SCOPED_ARENA(scratch);
    Changes *changes = ARENA_NEW(arena, Changes);
    changes->baseline_name = baseline->name;
    const Baseline *now = baseline_index(&scratch, NULL, results);
    FOR_EACH(run, &results->runs) {
        compare_run(
            &(RunPair){arena, scope, changes, run, find_run(baseline, run), find_run(now, run)});
    }
    FOR_EACH(run, &baseline->results->runs) {
        const IndexedRun *again = find_run(now, run);
        if (!again && is_covered(scope, results, run)) {
            add_change(&(RunPair){arena, scope, changes, .run = run}, CHANGE_GONE, NULL,
                       &run->verdict);
        } else if (!again || leaves_cases_out(scope, run, again)) {
            changes->is_partial = true;
        }
    }
    return changes;
}
