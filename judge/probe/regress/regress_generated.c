/* The part of `judge regress` that generates inputs: a stress test of the new version against the
 * old one, and then a benchmark of the two, in which the old one is the first solver. */
#include <math.h>
#include <sys/stat.h>

#include "base/path.h"
#include "probe/bench/timing.h"
#include "probe/regress/regress_solvers.h"
#include "probe/stress/stored_cases.h"
#include "probe/stress/stress_run.h"
#include "process/interrupt.h"
#include "suite/solvers.h"

/* A stored case may be so small that its time is mostly the start of a process. */
#define CLEAR_CASE_DIFFERENCE_MS 2

typedef struct VersionPair {
    Arena *arena;
    const RegressOptions *regress;
    const SolverVersions *versions;
    RegressRun *run;
    Session session;
    InputSource source;
    Task *new;
    Task *old;       /* NULL if there is none that can be run */
    Task *reference; /* likewise, and NULL if it is the solver itself */
} VersionPair;

static void add_doubts(const VersionPair *pair, const Strings *doubts) {
    FOR_EACH(doubt, doubts) {
        strings_add_once(pair->arena, &pair->run->doubts, string_copy(pair->arena, *doubt));
    }
}

static void show(const VersionPair *pair, const char *doing) {
    pair->regress->on_progress(pair->regress->context, doing, pair->run->solver);
}

static void show_stress(void *context, const StressProgress *progress) {
    show(context, progress->is_shrinking ? "shrinking an input for" : "stressing");
}

static void show_timing(void *context, size_t size) {
    (void)size;
    show(context, "timing");
}

static Task *add_other(VersionPair *pair, const SourceFile *file, bool is_trusted,
                       const char *role) {
    Task *task = session_add(&pair->session, file, is_trusted);
    Text failure = text_of(task_failure(task));
    Text first_line;
    if (!text_split(&failure, '\n', &first_line)) {
        return task;
    }
    strings_printf(pair->arena, &pair->run->notes, "%s cannot be run: %.*s", role,
                   TEXT_FORMAT(first_line));
    return NULL;
}

static void build_all(VersionPair *pair) {
    const SourceFile *file = pair->versions->new;
    const SourceFile *old = pair->versions->old;
    const SourceFile *reference = &pair->session.problem->reference;
    show(pair, "building");
    pair->new = session_add(&pair->session, file, false);
    pair->old = old ? add_other(pair, old, false, "the old version") : NULL;
    if (reference->path && !path_is_same(file->path, reference->path)) {
        pair->reference = add_other(pair, reference, true, "the reference");
    }
}

static Task *if_it_answers(const VersionPair *pair, Task *task) {
    const char *obstacle = task ? task_cannot_answer(task) : NULL;
    if (obstacle) {
        strings_printf(pair->arena, &pair->run->notes, "%s gives no answers to compare: %s",
                       task->file->name, obstacle);
    }
    return obstacle ? NULL : task;
}

static StressRun *run_stress(const VersionPair *pair, const StressOptions *stress) {
    StressRun *found = ARENA_NEW(pair->arena, StressRun);
    *found = stress_run(pair->arena, stress);
    /* The result must not borrow from the session, which is about to close. */
    found->problem = pair->run->problem;
    found->solver = pair->run->solver;
    return found;
}

static bool own_answers_vary(Task *task, Text input) {
    SCOPED_ARENA(scratch);
    Runners runners = task_runners(task);
    Case test = case_make(runners.problem, input, NULL);
    Trial first = task_answer_case(&scratch, &runners, &test);
    bool varies = first.finding.verdict == VERDICT_AC &&
                  solver_answers_vary(&runners, input, first.answers.actual, INT64_MAX);
    runners_close(&runners);
    return varies;
}

/* A changed answer is not a regression if the old version's answers vary, or if the change fixes a
 * stored case and nothing else can say which answer is right. The search has stopped at it, so a
 * second one then looks for crashes and exceeded limits. JE counts as a change, because a checker
 * gives that for an answer which is better than the expected one. */
static const StressRun *excuse_changes(const VersionPair *pair, StressOptions stress,
                                       const StressRun *found) {
    const Counterexample *change = stress_run_finding(found);
    bool has_changed = change && change->result.verdict == VERDICT_WA;
    bool is_fix = (has_changed || found->verdict == VERDICT_JE) && pair->versions->fixes_a_case &&
                  !stress.tiebreaker && !task_is_judged_alone(pair->new);
    if (!is_fix && !(has_changed && own_answers_vary(stress.other, change->input))) {
        return found;
    }
    if (!is_fix) {
        STRINGS_ADD(pair->arena, &pair->run->doubts,
                    "the old version's own answers vary from run to run; if all are right, "
                    "the problem needs an \"order\" or a \"checker\"");
    }
    stress.ignores_answers = true;
    const StressRun *second = run_stress(pair, &stress);
    pair->run->is_fix = is_fix && !stress_run_finding(second) && !second->message;
    pair->run->ignores_answers = !pair->run->is_fix;
    return pair->run->is_fix && has_changed ? found : second;
}

/* The first of the problem's other solvers that gets no case wrong, or NULL. */
static Task *find_peer(VersionPair *pair) {
    Catalog catalog = {.arena = pair->arena, .suite = pair->regress->suite};
    Target own = catalog_target(&catalog, pair->run->problem);
    FOR_EACH(file, &own.solvers) {
        if (!path_is_same(file->path, pair->versions->new->path) && !interrupt_signal()) {
            Task *task = session_add(&pair->session, file, true);
            if (stored_cases_admit_peer(task)) {
                return task;
            }
        }
    }
    return NULL;
}

/* A new solver that disagrees with a peer may be the right one, so nothing surely got worse. */
static void doubt_disagreement(const VersionPair *pair, StressRun *found) {
    if (!found->is_disagreement || !found->counterexample) {
        return;
    }
    found->verdict = VERDICT_UNSURE;
    found->suspect = found->counterexample;
    found->counterexample = NULL;
    STRINGS_ADD(pair->arena, &found->doubts,
                "one of the two solvers is wrong, and judge cannot tell which; add this input as a "
                "case, or name the right one as the \"reference\" in problem.json");
}

static void compare_answers(VersionPair *pair) {
    Task *old = if_it_answers(pair, pair->old);
    Task *reference = if_it_answers(pair, pair->reference);
    StressOptions stress = {
        .session = &pair->session,
        .source = &pair->source,
        .solver = pair->new,
        .other = old ? old : reference,
        .wants_only_new_failures = old != NULL,
        .tiebreaker = old ? reference : NULL,
        .seed = pair->regress->seed,
        .count = pair->regress->count,
        .on_progress = show_stress,
        .context = pair,
    };
    /* With nothing to compare with, a crash might be as old as the solver. */
    if (!stress.other && pair->old) {
        STRINGS_ADD(pair->arena, &pair->run->doubts,
                    "its answers could not be compared with the old ones; name a \"reference\" in "
                    "problem.json");
        return;
    }
    if (!stress.other && !task_is_judged_alone(pair->new)) {
        stress.other = find_peer(pair);
        stress.is_other_a_peer = stress.other != NULL;
    }
    StressRun *first = run_stress(pair, &stress);
    doubt_disagreement(pair, first);
    const StressRun *found = old ? excuse_changes(pair, stress, first) : first;
    pair->run->stress = found;
    if (pair->run->is_fix) {
        STRINGS_ADD(pair->arena, &pair->run->doubts,
                    "nothing shows that every changed answer is right; to check them, name another "
                    "solver as the \"reference\" in problem.json");
    } else {
        add_doubts(pair, &found->doubts);
    }
    pair->run->has_fault |= found->verdict == VERDICT_JE;
    strings_add_all(pair->arena, &pair->run->notes, &found->warnings);
    STRINGS_ADD(pair->arena, &pair->run->notes, found->message);
}

static const Sample *sample_at(const TimedSolver *timed, size_t size) {
    return LIST_FIND(sample, &timed->samples, sample->size == size);
}

/* Compares the two versions at the largest size that both reached. A time-out of the new one counts
 * only if the old one was well within the limit at that size. */
static SpeedComparison read_benchmark(const Benchmark *benchmark) {
    const TimedSolver *old = &benchmark->solvers.items[0];
    const TimedSolver *new = &benchmark->solvers.items[1];
    const Sample *passed = new->verdict == VERDICT_TLE ? sample_at(old, new->failed_size) : NULL;
    if (passed && time_is_well_within(passed->case_ms, benchmark->session->loaded.limits.time_ms)) {
        return (SpeedComparison){
            .change = SPEED_TIMES_OUT, .size = passed->size, .old_ms = passed->call_ms};
    }
    SpeedComparison timing = {.change = SPEED_NOT_TIMED};
    FOR_EACH(sample, &new->samples) {
        const Sample *before = sample_at(old, sample->size);
        if (before) {
            timing = (SpeedComparison){
                .change = speed_change_of(before, sample),
                .size = sample->size,
                .old_ms = before->call_ms,
                .new_ms = sample->call_ms,
            };
        }
    }
    return timing;
}

static SpeedComparison compare_on_kind(Benchmark *benchmark) {
    benchmark_run(benchmark);
    SpeedComparison first = read_benchmark(benchmark);
    /* A few rounds can miss a slowdown or invent one, so anything near a change is timed again. */
    bool is_in_doubt =
        first.new_ms > first.old_ms * (1 + CLEAR_SLOWDOWN) / 2 || first.change > SPEED_SAME;
    if (!is_in_doubt) {
        return first;
    }
    benchmark_repeat(benchmark, first.size);
    return read_benchmark(benchmark);
}

/* Compares on random inputs, and then on the kind that is slowest for the new version. */
static SpeedComparison compare_speed(Benchmark *benchmark) {
    SpeedComparison on_random = compare_on_kind(benchmark);
    if (on_random.change >= SPEED_SLOWER) {
        return on_random;
    }
    InputKind kind = benchmark_find_worst_kind(benchmark, &benchmark->solvers.items[1]);
    if (kind == INPUT_RANDOM) {
        return on_random;
    }
    FOR_EACH(timed, &benchmark->solvers) {
        timed_solver_reset(timed);
    }
    benchmark->kind = kind;
    SpeedComparison on_worst = compare_on_kind(benchmark);
    on_worst.kind = input_kind_name(benchmark->arena, benchmark->source->constraints, kind);
    return on_worst.change >= SPEED_SLOWER ? on_worst : on_random;
}

static SpeedComparison time_case(Benchmark *benchmark, const Input *input) {
    benchmark_repeat_on(benchmark, input);
    SpeedComparison timing = read_benchmark(benchmark);
    bool is_slight = fabs(timing.new_ms - timing.old_ms) < CLEAR_CASE_DIFFERENCE_MS;
    timing.change = timing.change > SPEED_SAME && is_slight ? SPEED_SAME : timing.change;
    return timing;
}

/* Compares on one stored case. A slowdown counts only if a second timing shows it too. */
static SpeedComparison compare_speed_on(Benchmark *benchmark, const Case *test) {
    SCOPED_ARENA(scratch);
    CaseData data;
    if (!case_read(&scratch, test, &data, &(Error){.arena = &scratch})) {
        return (SpeedComparison){.change = SPEED_NOT_TIMED};
    }
    Input input = {.status = INPUT_LEGAL, .text = data.input, .size = data.input.size};
    SpeedComparison timing = time_case(benchmark, &input);
    if (timing.change >= SPEED_SLOWER) {
        timing = time_case(benchmark, &input);
    }
    timing.case_name = string_copy(benchmark->arena, test->name);
    return timing;
}

static size_t input_bytes(const Case *test) {
    struct stat status;
    bool is_file = test->input_path && stat(test->input_path, &status) == 0;
    return is_file ? (size_t)status.st_size : test->input.size;
}

/* The largest of the cases that have the same setup as a generated input would. */
static const Case *largest_case(const Problem *problem) {
    const Cases *cases = &problem->cases;
    const CaseSetup *usual = case_make(problem, text_of(""), NULL).setup;
    const Case *largest = cases->items;
    size_t most_bytes = 0;
    FOR_EACH(test, cases) {
        size_t bytes = input_bytes(test);
        if (test->setup == usual && bytes > most_bytes) {
            largest = test;
            most_bytes = bytes;
        }
    }
    return largest;
}

/* A slowdown on an input that may be illegal counts only if the largest case shows it too. */
static void confirm_on_a_case(VersionPair *pair, Benchmark *benchmark) {
    Strings doubts = input_source_timing_doubts(pair->arena, &pair->source);
    if (pair->run->timing.change < SPEED_SLOWER || doubts.count == 0) {
        return;
    }
    const Problem *problem = pair->session.problem;
    if (pair->session.loaded.chosen.count) {
        SpeedComparison on_case = compare_speed_on(benchmark, largest_case(problem));
        if (on_case.change >= SPEED_SLOWER) {
            pair->run->timing = on_case;
            return;
        }
    }
    pair->run->is_timing_in_doubt = true;
    add_doubts(pair, &doubts);
}

static void time_both(VersionPair *pair) {
    Benchmark benchmark = {
        .arena = pair->arena,
        .session = &pair->session,
        .source = &pair->source,
        .on_size = show_timing,
        .context = pair,
    };
    benchmark_add(&benchmark, pair->old);
    benchmark_add(&benchmark, pair->new);
    const Cases *cases = &pair->session.problem->cases;
    if (!pair->source.obstacle) {
        pair->run->timing = compare_speed(&benchmark);
        confirm_on_a_case(pair, &benchmark);
    } else if (cases->count) {
        pair->run->timing = compare_speed_on(&benchmark, largest_case(pair->session.problem));
    }
    benchmark_close(&benchmark);
    pair->run->has_fault |= benchmark.is_broken;
    STRINGS_ADD(pair->arena, &pair->run->notes, benchmark.stop);
}

static bool open_inputs(VersionPair *pair, const Target *target) {
    const EngineOptions *options = &pair->regress->options;
    CommandFailure failure;
    bool is_open = session_open(&pair->session, pair->regress->suite, target, options, &failure);
    if (is_open) {
        build_all(pair);
        is_open = input_source_open(&pair->source, &pair->session, pair->new, &failure);
    }
    if (!is_open && failure.code == EXIT_BAD_INPUT) {
        pair->regress->on_error(pair->regress->context, string_copy(pair->arena, failure.message));
    } else if (!is_open) {
        pair->run->has_fault = true;
        strings_printf(pair->arena, &pair->run->notes, "%s", failure.message);
    } else if (pair->source.obstacle) {
        strings_printf(pair->arena, &pair->run->notes, "only the cases were run: %s",
                       pair->source.obstacle);
    }
    return is_open && !task_failure(pair->new);
}

void regress_on_generated(Arena *arena, const RegressOptions *regress, const Target *target,
                          const SolverVersions *versions, RegressRun *run) {
    VersionPair pair = {.arena = arena, .regress = regress, .versions = versions, .run = run};
    if (open_inputs(&pair, target)) {
        if (!pair.source.obstacle) {
            FOR_EACH(note, &pair.source.notes) {
                STRINGS_ADD(arena, &run->notes, string_copy(arena, *note));
            }
            compare_answers(&pair);
        }
        if (pair.old && !interrupt_signal()) {
            time_both(&pair);
        }
    }
    session_close(&pair.session);
}
