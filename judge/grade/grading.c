/* The class is read and checked, and the sandbox is tested. The candidates are then judged in
 * rounds: first all but the reserves, and then the reserves that could still change a grade. After
 * each of those, the cases that a busy machine may have failed are run again, one at a time. */
#include "grade/grading.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "engine/task.h"
#include "engine/verdict/encoding_hint.h"
#include "grade/earlier_grade.h"
#include "grade/secrecy.h"
#include "grade/similarity/similar_pairs.h"
#include "process/interrupt.h"
#include "results/results.h"
#include "results/score.h"
#include "results/shard.h"

enum {
    LONGEST_LIBRARY_NAME = 100
};

/* Also finds mistakes in the command and the adjustments, before anything is judged. */
static bool read_class(Grading *grading, ClassWork *class, Error *error) {
    IntakeOptions options = {
        .batches = grading->batches,
        .layouts = grading->layouts,
        .roster = grading->roster,
        .column = grading->column,
        .scratch = grading->output_dir->scratch,
        .problems = STRINGS_FROM(grading->arena, target, &grading->targets, target->id),
        .suite = grading->suite,
    };
    bool is_read = intake_read(grading->arena, &options, class, &grading->code, error);
    grading->class_roster = class->roster;
    return is_read && (!grading->will_publish || earlier_grade_check(grading, class, error));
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

/* Shards can be merged only if they agree on this digest of all the problems and all the work. */
static const char *whole_work_digest(const Grading *grading, const ClassWork *class) {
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

typedef enum RoundKind {
    ROUND_ALL, /* it is never judged, and only lists the solvers */
    ROUND_FIRST,
    ROUND_RESERVES,
    ROUND_DEFERRED,
} RoundKind;

typedef struct GradingRound {
    Targets targets;                 /* one for each problem */
    LIST_OF(Candidate *) candidates; /* one for each of their solvers, in order */
} GradingRound;

static bool is_due(RoundKind kind, const Submission *submission, const Candidate *candidate) {
    const Run *run = candidate->run;
    switch (kind) {
    case ROUND_FIRST:
        return !candidate->why_aside;
    case ROUND_RESERVES:
        return candidate->why_aside && submission_needs_reserves(submission);
    case ROUND_DEFERRED:
        return run && !run->message && run_tally(run).counts[VERDICT_SK];
    default:
        return true;
    }
}

static GradingRound round_of(const Grading *grading, const ClassWork *class, RoundKind kind) {
    Arena *arena = grading->arena;
    GradingRound round = {0};
    FOR_EACH(problem, &grading->targets) {
        Target target = *problem;
        target.solvers = (SourceFiles){0};
        FOR_EACH(enrolment, &class->enrolments) {
            const Submission *submission = &enrolment->submissions.items[round.targets.count];
            FOR_EACH(candidate, &submission->candidates) {
                if (is_due(kind, submission, candidate)) {
                    SourceFile solver = candidate->solver;
                    solver.student = enrolment->student.name;
                    LIST_PUSH(arena, &target.solvers, solver);
                    LIST_PUSH(arena, &round.candidates, candidate);
                }
            }
        }
        LIST_PUSH(arena, &round.targets, target);
    }
    return round;
}

/* The runs are in the order of the solvers, but a problem that did not load has none. */
static void hand_out_runs(const GradingRound *round, const Results *results) {
    size_t next = 0;
    size_t first = 0;
    FOR_EACH(target, &round->targets) {
        bool is_loaded =
            next < results->runs.count && !strcmp(results->runs.items[next].problem, target->id);
        for (size_t i = 0; is_loaded && i < target->solvers.count; i++) {
            round->candidates.items[first + i]->run = &results->runs.items[next++];
        }
        first += target->solvers.count;
    }
}

static bool is_stopped(const Grading *grading) {
    return interrupt_signal() || grading->cache.failure;
}

/* Gives each candidate that is due its run. Only the first round shows warnings. A deferred round
 * takes the other cases' outcomes from the result cache, so its one worker runs its cases alone. */
static Results judge_round(Grading *grading, const ClassWork *class, RoundKind kind) {
    GradingRound round = round_of(grading, class, kind);
    if (kind != ROUND_FIRST && (!round.candidates.count || is_stopped(grading))) {
        return (Results){0};
    }
    EngineOptions options = grading->options;
    Observer observer = grading->observer;
    grading->is_rerunning = kind == ROUND_DEFERRED;
    options.workers = grading->is_rerunning ? 1 : options.workers;
    options.defers_doubts = !grading->is_rerunning;
    observer.on_warning = kind == ROUND_FIRST ? observer.on_warning : NULL;
    grading->cache.cases_reused = 0;
    Results results =
        engine_run(grading->arena, grading->suite, &round.targets, &options, &observer);
    grading->cases_reused += grading->is_rerunning ? 0 : grading->cache.cases_reused;
    grading->is_rerunning = false;
    if (!is_stopped(grading)) {
        hand_out_runs(&round, &results);
    }
    return results;
}

/* A doubt about whose work it is marks the runs that have work, or all of them if none has. A
 * problem that did not load has no runs. */
static void add_student(Arena *arena, Enrolment *enrolment, Results *results) {
    const Submissions *submissions = &enrolment->submissions;
    bool has_work = LIST_ANY(each, submissions,
                             each->candidates.items->run && each->candidates.items->run->solver);
    FOR_EACH(submission, submissions) {
        if (!submission->candidates.items->run) {
            continue;
        }
        Run run = submission_run(arena, submission);
        const char *doubt = enrolment->doubt;
        if (!run.solver && (has_work || !doubt)) {
            doubt = enrolment->doubt_if_missing;
        }
        if (doubt) {
            run_mark_for_review(arena, &run, doubt);
        }
        submission_add_notes(arena, submission, submission_best(submission), &enrolment->student);
        LIST_PUSH(arena, &results->runs, run);
    }
    LIST_PUSH(arena, &results->students, enrolment->student);
}

bool grading_has_saved_all(Grading *grading, Error *error) {
    if (!grading->cache.failure) {
        return true;
    }
    grading->code = EXIT_JUDGE_FAULT;
    return error_set(error,
                     "the work so far is saved in %s, but no more can be: %s; once that is "
                     "mended, the same command goes on from here",
                     grading->output_dir->name, grading->cache.failure);
}

static bool judge_class(Grading *grading, const ClassWork *class, Results *results, Error *error) {
    static const RoundKind later_rounds[] = {ROUND_DEFERRED, ROUND_RESERVES, ROUND_DEFERRED};
    *results = judge_round(grading, class, ROUND_FIRST);
    results->runs = (__typeof__(results->runs)){0};
    FOR_EACH_ROW(kind, later_rounds) {
        Results later = judge_round(grading, class, *kind);
        LIST_ADD_ALL(grading->arena, &results->errors, &later.errors);
    }
    if (!grading_has_saved_all(grading, error)) {
        return false;
    }
    if (interrupt_signal()) {
        *results = (Results){.was_interrupted = true};
        return true;
    }
    results->roster_columns = class->roster.columns;
    results->notes = class->notes;
    results->layouts = class->layouts;
    FOR_EACH(enrolment, &class->enrolments) {
        add_student(grading->arena, enrolment, results);
    }
    result_cache_tidy(&grading->cache, results, !grading->shard);
    return true;
}

/* A student's code may fail only because this machine lacks a library that their own has. Returns
 * the reason for a review if this failure names such a library, and otherwise NULL. */
static const char *library_doubt(Task *task, Verdict verdict, const char *message) {
    Arena *arena = &task->arena;
    Text failure = text_of(message);
    if (!task->solver.job.language) {
        return NULL;
    }
    if (verdict == VERDICT_JE && text_starts_with(failure, LACKS_LIBRARY)) {
        return text_copy(arena, text_until(failure, ";"));
    }
    bool may_name_one = verdict == VERDICT_CE || verdict == VERDICT_RE;
    Text name =
        may_name_one ? language_missing_import(arena, &task->solver.job, failure) : (Text){0};
    if (!name.size) {
        return NULL;
    }
    return string_printf(arena, "it needs %.*s, which was not found beside it or on this machine",
                         TEXT_FORMAT(utf8_head(name, LONGEST_LIBRARY_NAME)));
}

/* Gives the run to its student, and marks it for review if this machine may be why it failed. */
static bool finish_run(void *cache, Arena *keep, Task *task) {
    Run *run = &task->run;
    run->student = task->file->student;
    run->is_own_solver = false;
    const char *doubt = library_doubt(task, run->verdict, run->message);
    FOR_EACH(result, &run->cases) {
        doubt = doubt ? doubt : library_doubt(task, result->verdict, result->message);
    }
    if (doubt) {
        run_mark_for_review(keep, run, doubt);
    }
    const char *encoding_hint = encoding_hint_for(&task->arena, &task->solver, run);
    if (encoding_hint) {
        run_mark_for_review(keep, run, encoding_hint);
    }
    return result_cache_save(cache, task);
}

void grading_start_cache(Grading *grading) {
    ResultCache *cache = &grading->cache;
    *cache = (ResultCache){grading->output_dir->result_cache, .lock = PTHREAD_MUTEX_INITIALIZER};
    EngineOptions *options = &grading->options;
    options->hooks = (TaskHooks){cache, result_cache_key_problem, result_cache_recall, finish_run};
    options->is_strict_by_default = true;
    options->trusts_problem = true;
    options->omits_sources = true;
}

bool grading_run(Grading *grading, Results *results, Error *error) {
    ClassWork class;
    if (!read_class(grading, &class, error)) {
        return false;
    }
    const Shard *shard = grading->shard;
    const char *digest = shard ? whole_work_digest(grading, &class) : NULL;
    LIST_KEEP(each, &class.enrolments,
              !shard || shard_holds(*shard, (size_t)(each - class.enrolments.items)));
    Targets targets = round_of(grading, &class, ROUND_ALL).targets;
    Strings layers = {0};
    if (!secrecy_ensure(grading, &targets, &layers, error)) {
        return false;
    }
    grading_start_cache(grading);
    bool is_judged = judge_class(grading, &class, results, error);
    results->containment = results->containment.count ? results->containment : layers;
    results->shard = shard ? shard_name(grading->arena, *shard) : NULL;
    results->shard_digest = digest;
    similar_pairs_note_given_code(grading->arena, grading->suite, &grading->targets, results);
    arena_release(&grading->cache.arena);
    return is_judged;
}

bool grading_count_students(Grading *grading, size_t *count, Error *error) {
    ClassWork class;
    bool is_read = read_class(grading, &class, error);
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
