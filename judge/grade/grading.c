#include "grade/grading.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "engine/task.h"
#include "engine/verdict/encoding_hint.h"
#include "grade/earlier_grade.h"
#include "grade/library_review.h"
#include "grade/rounds.h"
#include "grade/secrecy.h"
#include "process/interrupt.h"
#include "results/review.h"
#include "results/score.h"
#include "results/shard_digest.h"
#include "suite/layout.h"

static Strings problem_ids(Arena *arena, const Targets *targets) {
    Strings ids = {0};
    FOR_EACH(target, targets) {
        LIST_PUSH(arena, &ids, target->id);
    }
    return ids;
}

static bool read_class(Grading *grading, Class *class, Error *error) {
    Arena *arena = grading->arena;
    IntakeOptions options = {
        .batches = grading->batches,
        .layouts = grading->layouts,
        .roster = grading->roster,
        .column = grading->column,
        .scratch = grading->output_dir->scratch,
        .problems = problem_ids(arena, &grading->targets),
        .suite = grading->suite,
    };
    Strings all = layout_ids(arena, grading->suite->root);
    FOR_EACH(id, &all) {
        if (!strings_search(&options.problems, *id)) {
            LIST_PUSH(arena, &options.other_problems, *id);
        }
    }
    bool is_read = intake_read(arena, &options, class, &grading->code, error);
    grading->class_roster = class->roster;
    return is_read;
}

/* Finds mistakes in the command and the adjustments, before anything is judged. */
static bool check_class(Grading *grading, const Class *class, Error *error) {
    Strings students = {0};
    FOR_EACH(enrolment, &class->enrolments) {
        LIST_PUSH(grading->arena, &students, enrolment->student.name);
    }
    Strings problems = layout_ids(grading->arena, grading->suite->root);
    Adjustments *adjustments = &grading->adjustments;
    SCOPED_ARENA(scratch);
    Results earlier = earlier_grade_read(&scratch, grading->output_dir);
    if (earlier_grade_check(grading, class, &earlier, &grading->leaves_work_out, error) &&
        adjustments_resolve(adjustments, &students, &problems, error) &&
        adjustments_check_signs(adjustments, &earlier, error)) {
        return true;
    }
    grading->code = EXIT_BAD_INPUT;
    return false;
}

static bool read_checked_class(Grading *grading, Class *class, Error *error) {
    return read_class(grading, class, error) &&
           (!grading->will_publish || check_class(grading, class, error));
}

static void digest_file(Digest *digest, const char *folder, const char *name) {
    SCOPED_ARENA(scratch);
    Text content = {0};
    file_read(&scratch, path_join(&scratch, folder, name), &content, &(Error){.arena = &scratch});
    digest_add_string(digest, name);
    digest_add(digest, content);
}

static void digest_submission(Digest *digest, const Submission *submission) {
    SCOPED_ARENA(scratch);
    FOR_EACH(candidate, &submission->candidates) {
        const char *path = candidate->solver.path;
        digest_add_string(digest, candidate->solver.name);
        if (path) {
            const char *folder = path_folder(&scratch, path);
            digest_file(digest, folder, path_name(path));
            FOR_EACH(name, &candidate->other_files) {
                digest_file(digest, folder, *name);
            }
        }
    }
}

static const char *whole_work_digest(const Grading *grading, const Class *class) {
    Digest digest = digest_start();
    FOR_EACH(target, &grading->targets) {
        shard_digest_add_problem(&digest, grading->suite, target, &grading->options.overrides,
                                 NULL);
    }
    FOR_EACH(layout, &class->layouts) {
        digest_add_string(&digest, *layout);
    }
    FOR_EACH(enrolment, &class->enrolments) {
        digest_add_string(&digest, enrolment->student.name);
        FOR_EACH(submission, &enrolment->submissions) {
            digest_submission(&digest, submission);
        }
    }
    return shard_digest_finish(grading->arena, &digest);
}

static void keep_shard(Class *class, Shard shard) {
    size_t kept = 0;
    for (size_t i = 0; i < class->enrolments.count; i++) {
        if (shard_holds(shard, i)) {
            class->enrolments.items[kept++] = class->enrolments.items[i];
        }
    }
    class->enrolments.count = kept;
}

/* The student's runs are those from `first` on. A doubt marks those that have work, or all of them
 * if none has. */
static void mark_doubtful_match(Arena *arena, const Enrolment *enrolment, Results *results,
                                size_t first) {
    bool has_work = false;
    for (size_t i = first; i < results->runs.count; i++) {
        has_work |= results->runs.items[i].solver != NULL;
    }
    for (size_t i = first; i < results->runs.count; i++) {
        Run *run = &results->runs.items[i];
        const char *doubt = enrolment->doubt;
        if (!run->solver && (has_work || !doubt)) {
            doubt = enrolment->doubt_if_missing;
        }
        if (doubt) {
            run_mark_for_review(arena, run, doubt);
        }
    }
}

/* A problem that did not load has no runs. */
static void arrange_by_student(Arena *arena, const Class *class, Results *results) {
    results->roster_columns = class->roster.columns;
    results->notes = class->notes;
    results->layouts = class->layouts;
    FOR_EACH(enrolment, &class->enrolments) {
        size_t first_run = results->runs.count;
        FOR_EACH(submission, &enrolment->submissions) {
            if (submission->candidates.items[0].run) {
                Run run = submission_run(arena, submission);
                submission_add_notes(arena, submission, submission_best(submission),
                                     &enrolment->student);
                LIST_PUSH(arena, &results->runs, run);
            }
        }
        mark_doubtful_match(arena, enrolment, results, first_run);
        LIST_PUSH(arena, &results->students, enrolment->student);
    }
}

/* The cause of a doubt, such as a missing library, may be mended in a way that no digest shows. So
 * the next grade judges a marked run again. */
static void forget_marked_runs(ResultCache *cache, const Results *results) {
    FOR_EACH(run, &results->runs) {
        if (run->review) {
            result_cache_forget(cache, run->student, run->problem);
        }
    }
}

static bool judge_class(Grading *grading, const Class *class, Results *results, Error *error) {
    *results = rounds_judge(grading, class);
    if (grading->cache.failure) {
        grading->code = EXIT_JUDGE_FAULT;
        return error_set(error,
                         "the work so far is saved in %s, but no more can be: %s; once that is "
                         "mended, the same command goes on from here",
                         grading->output_dir->name, grading->cache.failure);
    }
    if (interrupt_signal()) {
        *results = (Results){.was_interrupted = true};
        return true;
    }
    arrange_by_student(grading->arena, class, results);
    forget_marked_runs(&grading->cache, results);
    return true;
}

/* Removes outdated runs. Those of a problem that did not load, or whose tools are broken, are kept,
 * since they will serve again once it is mended. */
static void prune_cache(Grading *grading, const Results *results) {
    SCOPED_ARENA(scratch);
    Strings sound = {0};
    FOR_EACH(run, &results->runs) {
        if (run->solver && run->verdict != VERDICT_JE) {
            LIST_PUSH(&scratch, &sound, run->problem);
        }
    }
    strings_sort_unique(&sound);
    result_cache_prune(&grading->cache, &sound);
}

/* Gives the run to its student, and marks it for review if this machine may be why it failed. */
static bool finish_run(void *cache, Arena *keep, Task *task) {
    Run *run = &task->run;
    run->student = task->file->student;
    run->is_own_solver = false;
    library_review_add(keep, &task->solver, run);
    const char *encoding_hint = encoding_hint_for(&task->arena, &task->solver, run);
    if (encoding_hint) {
        run_mark_for_review(keep, run, encoding_hint);
    }
    return result_cache_save(cache, task);
}

static void set_engine_options(EngineOptions *options, ResultCache *cache) {
    options->hooks = (TaskHooks){cache, result_cache_key_problem, result_cache_recall, finish_run};
    options->shares_no_host = true;
    options->is_strict_by_default = true;
    options->trusts_problem = true;
    options->omits_sources = true;
    options->defers_doubts = true;
}

bool grading_run(Grading *grading, Results *results, Error *error) {
    Arena *arena = grading->arena;
    Class class = {0};
    if (!read_checked_class(grading, &class, error)) {
        return false;
    }
    const char *digest = grading->shard ? whole_work_digest(grading, &class) : NULL;
    if (grading->shard) {
        keep_shard(&class, *grading->shard);
    }
    Targets targets = rounds_all_targets(grading, &class);
    Strings layers = {0};
    grading->options.secrets = secrecy_paths(grading);
    if (!grading->options.no_sandbox && !secrecy_test(grading, &targets, &layers, error)) {
        return false;
    }
    grading->cache = result_cache_of(grading->output_dir->result_cache);
    set_engine_options(&grading->options, &grading->cache);
    bool is_judged = judge_class(grading, &class, results, error);
    if (is_judged && !results->was_interrupted && !grading->shard) {
        prune_cache(grading, results);
    }
    results->containment = results->containment.count ? results->containment : layers;
    results->shard = grading->shard ? shard_name(arena, *grading->shard) : NULL;
    results->shard_digest = digest;
    result_cache_release(&grading->cache);
    return is_judged;
}

bool grading_count_students(Grading *grading, size_t *count, Error *error) {
    Class class = {0};
    bool is_read = read_checked_class(grading, &class, error);
    *count = class.enrolments.count;
    return is_read;
}

ExitCode grading_exit_code(const Results *results) {
    FOR_EACH(run, &results->runs) {
        bool has_fault = run->verdict == VERDICT_JE || run_tally(run).counts[VERDICT_JE];
        if (has_fault && run_is_ungraded(run)) {
            return EXIT_JUDGE_FAULT;
        }
    }
    return results->errors.count ? EXIT_BAD_INPUT : EXIT_ALL_WELL;
}
