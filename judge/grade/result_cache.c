#include "grade/result_cache.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/build_id.h"
#include "base/digest.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/task.h"
#include "results/results_file.h"

enum {
    PREFIX_DIGITS = 12,
    KEY_DIGITS = 32,
};

/* This is a loaded problem's `hook_state`. A task's is the path at which its run is to be saved. */
typedef struct CacheKeys {
    const char *problem;
    Strings cases; /* one for each chosen case */
} CacheKeys;

static void add_signature(Arena *arena, Digest *digest, const Signature *signature) {
    digest_add_string(digest, signature->name ? signature_format(arena, signature) : "");
}

static void add_source(Arena *arena, Digest *digest, const Source *source) {
    digest_add(digest, source->text);
    digest_add_string(digest, string_printf(arena, "%zu files", source->locals.count));
    FOR_EACH(file, &source->locals) {
        digest_add_string(digest, file->name);
        digest_add(digest, file->content);
    }
    digest_add_strings(digest, &source->units);
}

/* The solver is zeroed where the problem has no such tool. */
static void add_solver(Arena *arena, Digest *digest, const Solver *solver) {
    const SolverOptions *options = &solver->options;
    digest_add_string(digest, string_printf(arena, "%d ms %d MB %d MB debug %d fresh %d strict %d",
                                            options->limits.time_ms, options->limits.memory_mb,
                                            options->limits.output_mb, options->debug,
                                            options->fresh, solver->job.strict.is_on));
    digest_add_string(digest, solver->file.name);
    if (solver->toolchain) {
        digest_add_string(digest, solver->toolchain->identity);
        digest_add_string(digest,
                          build_env_libraries_digest(solver->build_env, solver->file.language));
    }
    digest_add_string(digest, flags_identity(arena, &options->flags));
    digest_add_strings(digest, &options->flags);
    FOR_EACH(library, &options->libraries) {
        digest_add_string(digest, library->digest);
    }
    add_source(arena, digest, &solver->sources.source);
    if (solver->sources.driven) {
        add_source(arena, digest, solver->sources.driven);
    }
}

/* Every setting that can change a verdict must be here, or its change would go unnoticed. */
static void add_settings(Arena *arena, Digest *digest, const Problem *problem) {
    const Comparison *comparison = &problem->comparison;
    digest_add_string(
        digest,
        string_printf(arena, "comparison %d %d %d %d %a %d %d %d %d", comparison->order,
                      comparison->whitespace, comparison->ignore_case, comparison->has_tolerance,
                      comparison->tolerance, comparison->match, comparison->is_order_unstated,
                      comparison->is_tolerance_absolute, comparison->has_exact_integers));
    digest_add_string(digest,
                      string_printf(arena, "rules %d %d %d %d %d %d %d", problem->mode,
                                    problem->is_design, problem->protocol,
                                    problem->first_failure_decides, problem->has_several_answers,
                                    problem->checker_time_limit_ms, problem->answer.is_prefix));
    digest_add_string(digest, problem->answer.argument);
    digest_add_string(digest, problem->unsupported);
    digest_add_string(digest, problem->file);
    digest_add_string(digest, problem->forbids_leaks ? "no leaks" : "");
    digest_add_strings(digest, &problem->forbidden_names);
    digest_add_strings(digest, &problem->checker_arguments);
    FOR_EACH(signature, &problem->signatures) {
        add_signature(arena, digest, signature);
    }
}

static Strings case_keys(Arena *arena, const LoadedProblem *loaded) {
    Digest digest = digest_start();
    add_solver(arena, &digest, &loaded->reference);
    const char *reference = digest_finish(arena, &digest, KEY_DIGITS);
    Strings keys = {0};
    FOR_EACH(chosen, &loaded->chosen) {
        const Case *test = *chosen;
        Text override = test->override ? test->override->json : text_of("");
        const char *key = string_printf(
            arena, "%s %s %s %a %.*s%.*s", loaded->blank_results.items[keys.count].id,
            test->is_text ? "text" : "json",
            test->has_expected || test->takes_any_answer ? "answered" : reference,
            scheme_full_score(&loaded->problem.scheme, test->group), TEXT_FORMAT(override),
            TEXT_FORMAT(test->also_accepted.size ? test->also_accepted : text_of("")));
        LIST_PUSH(arena, &keys, key);
    }
    return keys;
}

void *result_cache_key_problem(void *context, LoadedProblem *loaded) {
    (void)context;
    Arena *arena = &loaded->arena;
    Digest digest = digest_start();
    digest_add(&digest, build_id());
    digest_add_string(&digest, encoding_named());
    digest_add_string(&digest, loaded->context->options->no_sandbox ? "free" : "contained");
    add_settings(arena, &digest, &loaded->problem);
    add_solver(arena, &digest, &loaded->tools[TOOL_CHECKER]);
    add_solver(arena, &digest, &loaded->tools[TOOL_INTERACTOR]);
    add_solver(arena, &digest, &loaded->tools[TOOL_TESTS]);
    add_source(arena, &digest, &loaded->tools[TOOL_TESTS].source);
    CacheKeys *keys = ARENA_NEW(arena, CacheKeys);
    *keys = (CacheKeys){digest_finish(arena, &digest, KEY_DIGITS), case_keys(arena, loaded)};
    return keys;
}

/* The names of all of a problem's files start with this. */
static const char *file_prefix(Arena *arena, const char *problem) {
    Digest digest = digest_start();
    digest_add_string(&digest, problem);
    return digest_finish(arena, &digest, PREFIX_DIGITS);
}

static const char *file_name(Task *task) {
    Arena *arena = &task->arena;
    const CacheKeys *keys = task->loaded->hook_state;
    Digest digest = digest_start();
    digest_add_string(&digest, keys->problem);
    digest_add_string(&digest, task->file->student);
    digest_add_string(&digest, task->run.entry);
    digest_add_string(&digest, task->solver.plan_failure.message);
    add_solver(arena, &digest, &task->solver);
    FOR_EACH(entry, &task->solver.plan.entries) {
        add_signature(arena, &digest, &entry->reading.signature);
    }
    return string_printf(arena, "%s-%s.json", file_prefix(arena, task->run.problem),
                         digest_finish(arena, &digest, KEY_DIGITS));
}

static int by_id(const void *a, const void *b) {
    return strcmp(((const CaseResult *)a)->id, ((const CaseResult *)b)->id);
}

/* Returns how many of the task's cases it settled. The same position is tried first, so that copies
 * of one case each keep their own outcome. */
static size_t recall_run(Arena *keep, Task *task, const Run *saved) {
    SCOPED_ARENA(scratch);
    if (saved->verdict == VERDICT_CE && saved->message) {
        task->run.verdict = VERDICT_CE;
        task->run.message = string_copy(keep, saved->message);
        return task->run.cases.count;
    }
    const CacheKeys *keys = task->loaded->hook_state;
    size_t count = saved->cases.count;
    CaseResult *sorted = arena_alloc(&scratch, count * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = saved->cases.items[i];
    }
    qsort(sorted, count, sizeof *sorted, by_id);
    size_t found = 0;
    for (size_t i = 0; i < keys->cases.count; i++) {
        CaseResult wanted = {.id = keys->cases.items[i]};
        const CaseResult *match = i < count && by_id(&wanted, &saved->cases.items[i]) == 0
                                      ? &saved->cases.items[i]
                                      : bsearch(&wanted, sorted, count, sizeof *sorted, by_id);
        if (match) {
            task_set_case(keep, task, i, match);
            found++;
        }
    }
    return found;
}

bool result_cache_recall(void *context, Arena *keep, Task *task) {
    SCOPED_ARENA(scratch);
    ResultCache *cache = context;
    const char *name = file_name(task);
    char *path = path_join(&task->arena, cache->folder, name);
    Results saved;
    bool is_saved =
        results_read(&scratch, path, &saved, &(Error){.arena = &scratch}) && saved.runs.count == 1;
    size_t found = is_saved ? recall_run(keep, task, saved.runs.items) : 0;

    pthread_mutex_lock(&cache->lock);
    LIST_PUSH(&cache->arena, &cache->lookups,
              {string_copy(&cache->arena, name), task->file->student, task->run.problem});
    cache->cases_reused += found;
    pthread_mutex_unlock(&cache->lock);

    bool is_complete = found == task->run.cases.count;
    task->hook_state = is_complete ? NULL : path;
    return is_complete;
}

bool result_cache_save(ResultCache *cache, const Task *task) {
    SCOPED_ARENA(scratch);
    const Run *run = &task->run;
    const char *path = task->hook_state;
    /* A CE that one case brought about must not outlast that case. */
    if (!path || task->is_stopped_by_case || (run->message && run->verdict != VERDICT_CE)) {
        return true;
    }
    const CacheKeys *keys = task->loaded->hook_state;
    Run saved = {.student = run->student,
                 .problem = run->problem,
                 .solver = run->solver,
                 .verdict = run->verdict,
                 .message = run->message};
    for (size_t i = 0; i < run->cases.count; i++) {
        CaseResult result = run->cases.items[i];
        result.id = keys->cases.items[i];
        if (result.verdict != VERDICT_SK && result.verdict != VERDICT_JE &&
            result.verdict != VERDICT_UNSURE) {
            LIST_PUSH(&scratch, &saved.cases, result);
        }
    }
    Buffer content = {.arena = &scratch};
    results_write_json(&content, &(Results){.runs = {&saved, 1}});
    Error error = {.arena = &scratch};
    if (file_write(path, buffer_text(&content), &error)) {
        return true;
    }
    pthread_mutex_lock(&cache->lock);
    cache->failure = string_copy(&cache->arena, error.cause);
    pthread_mutex_unlock(&cache->lock);
    return false;
}

void result_cache_remove_outdated(const ResultCache *cache, const Strings *problems) {
    SCOPED_ARENA(scratch);
    Strings prefixes = STRINGS_FROM(&scratch, id, problems, file_prefix(&scratch, *id));
    Strings used = STRINGS_FROM(&scratch, lookup, &cache->lookups, lookup->file);
    strings_sort(&used);
    Strings names = {0};
    folder_list(&scratch, cache->folder, &names, &(Error){.arena = &scratch});
    FOR_EACH(name, &names) {
        bool is_stale = !strings_search(&used, *name) &&
                        LIST_ANY(prefix, &prefixes, text_starts_with(text_of(*name), *prefix));
        if (is_stale || **name == '.') {
            unlink(path_join(&scratch, cache->folder, *name));
        }
    }
}

/* The cause of a doubt, such as a missing library, may be mended in a way that no digest shows. */
void result_cache_tidy(const ResultCache *cache, const Results *results, bool is_whole_class) {
    SCOPED_ARENA(scratch);
    FOR_EACH(run, &results->runs) {
        for (size_t i = 0; run->review && i < cache->lookups.count; i++) {
            const CacheLookup *lookup = &cache->lookups.items[i];
            if (strcmp(lookup->student, run->student) == 0 &&
                strcmp(lookup->problem, run->problem) == 0) {
                unlink(path_join(&scratch, cache->folder, lookup->file));
            }
        }
    }
    /* The runs of a problem that did not load, or whose tools are broken, are kept, since they will
     * serve again once it is mended. */
    if (is_whole_class) {
        Strings problems =
            STRINGS_FROM(&scratch, run, &results->runs,
                         run->solver && run->verdict != VERDICT_JE ? run->problem : NULL);
        strings_sort_unique(&problems);
        result_cache_remove_outdated(cache, &problems);
    }
}
