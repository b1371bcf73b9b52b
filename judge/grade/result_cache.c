#include "grade/result_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/build_id.h"
#include "base/digest.h"
#include "base/encoding.h"
#include "results/run_copy.h"

enum {
    KEY_DIGITS = 32
};

typedef struct Reuse {
    Ledger *ledger;
    const char *problem_key;
    Strings case_keys; /* these two have an item for each chosen case */
    _Atomic(const Failure *) *last_failures;
} Reuse;

static void add_signature(Arena *arena, Digest *digest, const Signature *signature) {
    digest_add_string(digest, signature->name ? signature_format(arena, signature) : "");
}

static void add_files(Arena *arena, Digest *digest, const NamedFiles *files) {
    digest_add_string(digest, string_printf(arena, "%zu files", files->count));
    FOR_EACH(file, files) {
        digest_add_string(digest, file->name);
        digest_add(digest, file->content);
    }
}

static void add_source(Arena *arena, Digest *digest, const Source *source) {
    digest_add(digest, source->text);
    add_files(arena, digest, &source->locals);
    digest_add_strings(digest, &source->units);
}

/* The problem need not have the tool. */
static void add_solver(Arena *arena, Digest *digest, const Solver *solver) {
    const CaseLimits *allowance = &solver->options.allowance;
    digest_add_string(digest,
                      string_printf(arena, "%d ms %d MB %d MB debug %d fresh %d",
                                    allowance->time_ms, allowance->memory_mb, allowance->output_mb,
                                    solver->options.debug, solver->options.fresh));
    digest_add_string(digest, solver->file.name);
    digest_add_string(digest, solver->job.strict.is_on ? "strict" : "supplied");
    if (solver->toolchain) {
        digest_add_string(digest, solver->toolchain->identity);
        digest_add_string(digest,
                          build_env_libraries_digest(solver->workshop, solver->file.language));
    }
    digest_add_string(digest, flags_identity(arena, &solver->options.flags));
    digest_add_strings(digest, &solver->options.flags);
    add_source(arena, digest, &solver->assembly.source);
    if (solver->assembly.driven) {
        add_source(arena, digest, solver->assembly.driven);
    }
}

static const char *describe_rules(Arena *arena, const Problem *problem) {
    const Comparison *comparison = &problem->comparison;
    return string_printf(arena,
                         "order %d space %d case %d tolerance %d %a mode %d %d protocol %d"
                         " match %d unstated %d absolute %d exact integers %d",
                         comparison->order, comparison->whitespace, comparison->ignore_case,
                         comparison->has_tolerance, comparison->tolerance, problem->mode,
                         problem->is_design, problem->protocol, comparison->match,
                         comparison->is_order_unstated, comparison->is_tolerance_absolute,
                         comparison->has_exact_integers);
}

static const char *problem_key(Arena *arena, const EngineOptions *options,
                               const LoadedProblem *loaded) {
    const Problem *problem = &loaded->problem;
    Digest digest = digest_start();
    digest_add(&digest, build_id());
    digest_add_string(&digest, encoding_named());
    digest_add_string(&digest, problem->unsupported);
    digest_add_string(&digest, options->no_sandbox ? "free" : "contained");
    digest_add_string(&digest, describe_rules(arena, problem));
    digest_add_strings(&digest, &problem->checker_arguments);
    digest_add_string(&digest, problem->first_failure_decides ? "first" : "ranked");
    digest_add_string(&digest,
                      string_printf(arena, "several %d checker time %d",
                                    problem->has_several_answers, problem->checker_time_limit_ms));
    digest_add_string(&digest, problem->answer.argument);
    digest_add_string(&digest, problem->answer.is_prefix ? "prefix" : "whole");
    for (Role role = 0; role <= TOOL_INTERACTOR; role++) {
        add_solver(arena, &digest, &loaded->tools[role]);
    }
    FOR_EACH(signature, &problem->signatures) {
        add_signature(arena, &digest, signature);
    }
    return digest_finish(arena, &digest, KEY_DIGITS);
}

static const char *reference_key(Arena *arena, const LoadedProblem *loaded) {
    Digest digest = digest_start();
    if (loaded->reference) {
        add_solver(arena, &digest, &loaded->reference->solver);
    }
    return digest_finish(arena, &digest, KEY_DIGITS);
}

void reuse_prepare(Arena *keep, const EngineOptions *options, LoadedProblem *loaded) {
    Arena *arena = &loaded->arena;
    Reuse *reuse = loaded->reuse = ARENA_NEW(arena, Reuse);
    reuse->ledger = options->ledger;
    reuse->last_failures = arena_alloc(arena, loaded->chosen.count * sizeof *reuse->last_failures);
    reuse->problem_key = problem_key(arena, options, loaded);
    const char *reference = reference_key(arena, loaded);
    FOR_EACH(chosen, &loaded->chosen) {
        const Case *test = *chosen;
        CaseResult blank = trial_record_skipped(keep, test, NULL);
        LIST_PUSH(arena, &loaded->blanks, blank);
        Text override = test->override ? test->override->json : text_of("");
        const char *key = string_printf(
            arena, "%s %s %s %a %.*s", blank.id, test->is_text ? "text" : "json",
            test->has_expected ? "answered" : reference,
            scheme_full_score(&loaded->problem.scheme, test->group), TEXT_FORMAT(override));
        LIST_PUSH(arena, &reuse->case_keys, key);
    }
}

static const char *run_key(Task *task, const char *choice) {
    Digest digest = digest_start();
    digest_add_string(&digest, task->loaded->reuse->problem_key);
    digest_add_string(&digest, task->file->student);
    digest_add_string(&digest, choice);
    add_solver(&task->arena, &digest, &task->solver);
    FOR_EACH(entry, &task->solver.plan.entries) {
        add_signature(&task->arena, &digest, &entry->reading.signature);
    }
    return digest_finish(&task->arena, &digest, KEY_DIGITS);
}

static int by_id(const void *a, const void *b) {
    return strcmp(((const CaseResult *)a)->id, ((const CaseResult *)b)->id);
}

CaseResult reuse_adopt(Arena *keep, const Task *task, size_t index, const CaseResult *saved) {
    const Case *test = task->loaded->chosen.items[index];
    CaseResult result = task->loaded->blanks.items[index];
    result.verdict = saved->verdict;
    result.credit = saved->credit;
    result.message = string_copy(keep, saved->message);
    result.teacher_note = string_copy(keep, saved->teacher_note);
    result.needed_types = string_copy(keep, saved->needed_types);
    result.cpu_ms = saved->cpu_ms;
    result.wall_ms = saved->wall_ms;
    result.memory_kb = saved->memory_kb;
    if (saved->failure) {
        SCOPED_ARENA(scratch);
        Failure failure = *saved->failure;
        failure.place = trial_record_place(&scratch, test);
        if (!test->has_expected && !task->loaded->oracle) {
            failure.expected.text = NULL;
        }
        _Atomic(const Failure *) *last = &task->loaded->reuse->last_failures[index];
        result.failure = failure_copy(keep, &failure, *last);
        *last = result.failure;
    }
    return result;
}

/* The same position is tried first, so that copies of one case each keep their own outcome. */
static size_t recall_cases(Arena *keep, Arena *scratch, Task *task, const Run *saved) {
    size_t count = saved->cases.count;
    CaseResult *sorted = arena_alloc(scratch, count * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = saved->cases.items[i];
    }
    qsort(sorted, count, sizeof *sorted, by_id);
    size_t found = 0;
    for (size_t i = 0; i < task->run.cases.count; i++) {
        CaseResult wanted = {.id = task->loaded->reuse->case_keys.items[i]};
        const CaseResult *match = i < count && by_id(&wanted, &saved->cases.items[i]) == 0
                                      ? &saved->cases.items[i]
                                      : bsearch(&wanted, sorted, count, sizeof *sorted, by_id);
        if (match) {
            task->run.cases.items[i] = reuse_adopt(keep, task, i, match);
            found++;
        }
    }
    return found;
}

bool reuse_recall(Arena *keep, Task *task, const char *choice) {
    SCOPED_ARENA(scratch);
    const Reuse *reuse = task->loaded->reuse;
    if (!reuse) {
        return false;
    }
    Run *run = &task->run;
    const char *key = run_key(task, choice);
    Run saved = {0};
    ledger_find(&scratch, reuse->ledger, run, key, &saved);
    size_t found = 0;
    if (saved.verdict == VERDICT_CE && saved.message) {
        run->verdict = VERDICT_CE;
        run->message = text_copy(keep, text_of(saved.message));
        found = run->cases.count;
    } else {
        found = recall_cases(keep, &scratch, task, &saved);
    }
    ledger_count_reuse(reuse->ledger, found);
    task->ledger_key = found < run->cases.count ? key : NULL;
    return !task->ledger_key;
}

bool reuse_keep(const Task *task) {
    SCOPED_ARENA(scratch);
    const Run *run = &task->run;
    if (!task->ledger_key || (run->message && run->verdict != VERDICT_CE)) {
        return true;
    }
    const Reuse *reuse = task->loaded->reuse;
    Run saved = {
        .student = run->student,
        .problem = run->problem,
        .solver = run->solver,
        .verdict = run->verdict,
        .message = run->message,
    };
    for (size_t i = 0; i < run->cases.count; i++) {
        CaseResult result = run->cases.items[i];
        result.id = reuse->case_keys.items[i];
        if (result.verdict != VERDICT_SK && result.verdict != VERDICT_JE &&
            result.verdict != VERDICT_UNSURE) {
            LIST_PUSH(&scratch, &saved.cases, result);
        }
    }
    return ledger_keep(reuse->ledger, task->ledger_key, &saved);
}
