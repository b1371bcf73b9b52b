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

/* A stored case may be so small that its time is mostly the start of a process. */
#define CLEAR_CASE_DIFFERENCE_MS 2

/* Where nothing describes the inputs, the timed one grows only while a call takes less than this.
 */
#define BRIEF_CALL_MS 2

/* Each crash in Node or the JVM costs a new process, and most undescribed inputs may cause one. */
enum {
    MOST_COSTLY_CRASHES = 20
};

/* The strings are copied, because the record outlives the session. */
static void add_doubts(ChangedSolver *solver, const Strings *doubts) {
    FOR_EACH(doubt, doubts) {
        strings_add_once(solver->arena, &solver->record.doubts, string_copy(solver->arena, *doubt));
    }
}

static void show(ChangedSolver *solver, const char *doing) {
    solver->regress->on_progress(solver->regress->context, doing, solver->record.solver);
}

static void show_stress(void *context, const StressProgress *progress) {
    show(context, progress->is_shrinking ? "shrinking an input for" : "stressing");
}

static void show_timing(void *context, size_t size) {
    (void)size;
    show(context, "timing");
}

static Task *add_other(ChangedSolver *solver, const SourceFile *file, bool is_trusted,
                       const char *role) {
    Task *task = session_add(&solver->session, file, is_trusted);
    if (!task_failure(task)) {
        return task;
    }
    Text first_line = text_until(text_of(task_failure(task)), "\n");
    strings_printf(solver->arena, &solver->record.notes, "%s cannot be run: %.*s", role,
                   TEXT_FORMAT(first_line));
    return NULL;
}

static void build_all(ChangedSolver *solver) {
    const SourceFile *reference = &solver->session.problem->reference;
    show(solver, "building");
    solver->new = session_add(&solver->session, solver->file, false);
    solver->old =
        solver->old_file ? add_other(solver, solver->old_file, false, "the old version") : NULL;
    if (reference->path && !path_is_same(solver->file->path, reference->path)) {
        solver->reference = add_other(solver, reference, true, "the reference");
    }
}

static Task *if_it_answers(ChangedSolver *solver, Task *task) {
    const char *obstacle = task ? task_cannot_answer(task) : NULL;
    if (obstacle) {
        strings_printf(solver->arena, &solver->record.notes, "%s gives no answers to compare: %s",
                       task->file->name, obstacle);
    }
    return obstacle ? NULL : task;
}

static StressRun *run_stress(ChangedSolver *solver, const StressOptions *stress) {
    StressRun *found = ARENA_NEW(solver->arena, StressRun);
    *found = stress_run(solver->arena, stress);
    /* The result must not borrow from the session, which is about to close. */
    found->problem = solver->record.problem;
    found->solver = solver->record.solver;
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
static const StressRun *excuse_changes(ChangedSolver *solver, StressOptions stress,
                                       const StressRun *found) {
    const Counterexample *change = stress_run_finding(found);
    bool has_changed = change && change->result.verdict == VERDICT_WA;
    bool is_fix = (has_changed || found->verdict == VERDICT_JE) && solver->fixes_a_case &&
                  !stress.tiebreaker && !task_is_judged_alone(solver->new);
    bool is_random = change && change->result.verdict == VERDICT_UNSURE &&
                     solver->new->solver.plan.kind == PLAN_DESIGN &&
                     !solver->session.problem->has_several_answers;
    if (!is_fix && !is_random && !(has_changed && own_answers_vary(stress.other, change->input))) {
        return found;
    }
    if (!is_fix) {
        strings_printf(solver->arena, &solver->record.doubts,
                       "the old version's own answers vary from run to run; if all are right, "
                       "the problem needs an \"order\" or a \"checker\" (%s)",
                       problem_tool_command(solver->arena, solver->session.problem, "checker"));
    }
    stress.ignores_answers = true;
    const StressRun *second = run_stress(solver, &stress);
    solver->record.is_fix = is_fix && !stress_run_finding(second) && !second->message;
    solver->record.ignores_answers = !solver->record.is_fix;
    return solver->record.is_fix && has_changed ? found : second;
}

/* The first of the problem's other solvers that gets no case wrong, or NULL. */
static Task *find_peer(ChangedSolver *solver) {
    Target own = suite_target(solver->arena, solver->regress->suite, solver->record.problem);
    FOR_EACH(file, &own.solvers) {
        if (!path_is_same(file->path, solver->file->path) && !interrupt_signal()) {
            Task *task = session_add(&solver->session, file, true);
            if (stored_cases_admit_peer(task)) {
                return task;
            }
        }
    }
    return NULL;
}

/* A new solver that disagrees with a peer may be the right one, so nothing surely got worse. */
static void doubt_disagreement(ChangedSolver *solver, StressRun *found) {
    if (!found->is_disagreement || !found->counterexample) {
        return;
    }
    found->verdict = VERDICT_UNSURE;
    found->suspect = found->counterexample;
    found->counterexample = NULL;
    STRINGS_ADD(solver->arena, &found->doubts,
                "one of the two solvers is wrong, and judge cannot tell which; add this input as a "
                "case, or name the right one as the \"reference\" in problem.json");
}

/* Whether only the types say what the inputs are like. */
static bool is_undescribed(const ChangedSolver *solver) {
    const Problem *problem = solver->session.problem;
    return !solver->target->has_cases && problem->constraints.count == 0 &&
           !problem->validator.path && !problem->generator.path;
}

static void compare_answers(ChangedSolver *solver) {
    Task *old = if_it_answers(solver, solver->old);
    Task *reference = if_it_answers(solver, solver->reference);
    StressOptions stress = {
        .session = &solver->session,
        .source = &solver->source,
        .solver = solver->new,
        .other = old ? old : reference,
        .wants_only_new_failures = old != NULL,
        .tiebreaker = old ? reference : NULL,
        .needs_varied_answers = is_undescribed(solver),
        .seed = solver->regress->seed,
        .count = solver->regress->count,
        .on_progress = show_stress,
        .context = solver,
    };
    if (old && old->solver.launch.mode == RUN_HOST_ONCE && is_undescribed(solver)) {
        stress.most_others_failures = MOST_COSTLY_CRASHES;
    }
    /* With nothing to compare with, a crash might be as old as the solver. */
    if (!stress.other && solver->old) {
        STRINGS_ADD(solver->arena, &solver->record.doubts,
                    "its answers could not be compared with the old ones; name a \"reference\" in "
                    "problem.json");
        return;
    }
    bool needs_peer = !stress.other && !task_is_judged_alone(solver->new);
    /* Without cases, nothing shows that a peer is right, or that a crash is on a legal input. */
    if (needs_peer && !solver->target->has_cases && solver->source.doubts.count) {
        STRINGS_ADD(solver->arena, &solver->record.doubts,
                    "nothing was compared, as there is no old version to run and no case");
        return;
    }
    if (needs_peer && solver->target->has_cases) {
        stress.other = find_peer(solver);
        stress.is_other_a_peer = stress.other != NULL;
    }
    StressRun *first = run_stress(solver, &stress);
    doubt_disagreement(solver, first);
    const StressRun *found = old ? excuse_changes(solver, stress, first) : first;
    solver->record.stress = found;
    if (solver->record.is_fix) {
        STRINGS_ADD(solver->arena, &solver->record.doubts,
                    "nothing shows that every changed answer is right; to check them, name another "
                    "solver as the \"reference\" in problem.json");
    } else {
        add_doubts(solver, &found->doubts);
    }
    solver->record.has_fault |= found->verdict == VERDICT_JE;
    strings_add_all(solver->arena, &solver->record.notes, &found->warnings);
    STRINGS_ADD(solver->arena, &solver->record.notes, found->message);
}

static const Sample *sample_at(const TimedSolver *timed, size_t size) {
    return LIST_FIND(sample, &timed->samples, sample->size == size);
}

/* Compares the two versions at the largest size that both reached. A time-out of the new one counts
 * only if the old one was well within the limit at that size. */
static SpeedComparison read_benchmark(const Benchmark *benchmark) {
    const TimedSolver *old = &benchmark->solvers.items[0];
    const TimedSolver *new = &benchmark->solvers.items[1];
    const Sample *passed =
        new->failure.verdict == VERDICT_TLE ? sample_at(old, new->failure.sample.size) : NULL;
    if (passed && time_is_well_within(passed->case_ms, benchmark->session->loaded.limits.time_ms)) {
        return (SpeedComparison){
            .change = SPEED_TIMES_OUT, .size = passed->size, .old_ms = passed->call_ms};
    }
    SpeedComparison timing = {.change = SPEED_NOT_TIMED};
    FOR_EACH(sample, &new->samples) {
        const Sample *before = sample_at(old, sample->size);
        if (before) {
            timing = (SpeedComparison){.change = speed_change_of(before, sample),
                                       .size = sample->size,
                                       .old_ms = before->call_ms,
                                       .new_ms = sample->call_ms};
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
    bool is_slower = on_random.change >= SPEED_SLOWER;
    InputKind kind = is_slower ? INPUT_RANDOM : benchmark_find_worst_kind(benchmark);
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

/* A slowdown counts only if a second timing shows it too. */
static SpeedComparison compare_on_largest_case(Benchmark *benchmark) {
    const Case *test = largest_case(benchmark->session->problem);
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

/* A slowdown on an input that may be illegal counts only if the largest case shows it too. */
static void confirm_on_a_case(ChangedSolver *solver, Benchmark *benchmark) {
    Strings doubts = input_source_timing_doubts(solver->arena, &solver->source);
    if (solver->record.timing.change < SPEED_SLOWER || doubts.count == 0) {
        return;
    }
    if (solver->session.loaded.chosen.count) {
        SpeedComparison on_case = compare_on_largest_case(benchmark);
        if (on_case.change >= SPEED_SLOWER) {
            solver->record.timing = on_case;
            return;
        }
    }
    solver->record.is_timing_in_doubt = true;
    add_doubts(solver, &doubts);
}

/* No slowdown can be certain then, so only one input is timed. */
static SpeedComparison compare_briefly(Benchmark *benchmark) {
    static const size_t sizes[] = {10, 100, 1000};
    TimedSolver *old = benchmark->solvers.items;
    Input timed = {.status = INPUT_ILLEGAL};
    FOR_EACH_ROW(size, sizes) {
        Input input = input_of_kind(benchmark->arena, benchmark->source, old->runners, INPUT_RANDOM,
                                    1, *size);
        TimedRun run = input.status == INPUT_LEGAL ? benchmark_run_once(benchmark, old, &input)
                                                   : (TimedRun){0};
        timed = run.verdict == VERDICT_AC ? input : timed;
        if (run.verdict != VERDICT_AC || run.sample.call_ms > BRIEF_CALL_MS) {
            break;
        }
    }
    if (timed.status != INPUT_LEGAL) {
        return (SpeedComparison){.change = SPEED_NOT_TIMED};
    }
    SpeedComparison timing = time_case(benchmark, &timed);
    return timing.change >= SPEED_SLOWER ? time_case(benchmark, &timed) : timing;
}

static void time_both(ChangedSolver *solver) {
    Benchmark benchmark = {
        .arena = solver->arena,
        .session = &solver->session,
        .source = &solver->source,
        .on_size = show_timing,
        .context = solver,
    };
    benchmark_add(&benchmark, solver->old);
    benchmark_add(&benchmark, solver->new);
    if (!solver->source.obstacle) {
        solver->record.timing =
            (is_undescribed(solver) ? compare_briefly : compare_speed)(&benchmark);
        confirm_on_a_case(solver, &benchmark);
    } else if (solver->session.problem->cases.count &&
               !problem_has_tests(solver->session.problem)) {
        solver->record.timing = compare_on_largest_case(&benchmark);
    }
    benchmark_close(&benchmark);
    solver->record.has_fault |= benchmark.is_broken;
    STRINGS_ADD(solver->arena, &solver->record.notes, benchmark.stop);
}

/* Any input may then be illegal. */
static void distrust_inputs(ChangedSolver *solver) {
    InputSource *source = &solver->source;
    source->notes = source->doubts = (Strings){0};
    STRINGS_ADD(&solver->session.arena, &source->doubts,
                solver->target->is_loose
                    ? "nothing says which inputs are legal; make the file a solver of a problem "
                      "that has \"constraints\""
                    : "nothing says which inputs are legal; give the problem \"constraints\" in a "
                      "problem.json");
}

static bool open_inputs(ChangedSolver *solver) {
    const EngineOptions *options = &solver->options;
    CommandFailure failure;
    bool is_open =
        session_open(&solver->session, solver->regress->suite, solver->target, options, &failure);
    if (is_open) {
        build_all(solver);
        is_open = input_source_open(&solver->source, &solver->session, solver->new, &failure);
    }
    if (!is_open && failure.code == EXIT_BAD_INPUT) {
        solver->regress->on_error(solver->regress->context,
                                  string_copy(solver->arena, failure.message));
    } else if (!is_open) {
        solver->record.has_fault = true;
        strings_printf(solver->arena, &solver->record.notes, "%s", failure.message);
    } else if (solver->source.obstacle && !solver->target->has_cases) {
        strings_printf(solver->arena, &solver->record.doubts, "nothing was compared: %s",
                       solver->source.obstacle);
    } else if (solver->source.obstacle) {
        strings_printf(solver->arena, &solver->record.notes, "only the cases were run: %s",
                       solver->source.obstacle);
    }
    return is_open && !task_failure(solver->new);
}

void regress_on_generated(ChangedSolver *solver) {
    bool is_open = open_inputs(solver);
    bool is_guessing = is_open && is_undescribed(solver);
    if (is_guessing) {
        distrust_inputs(solver);
    }
    if (is_open && !solver->source.obstacle) {
        FOR_EACH(note, &solver->source.notes) {
            STRINGS_ADD(solver->arena, &solver->record.notes, string_copy(solver->arena, *note));
        }
        compare_answers(solver);
    }
    const StressRun *stress = solver->record.stress;
    bool is_worth_timing = !is_guessing || (stress && stress->verdict == VERDICT_AC);
    if (is_open && solver->old && is_worth_timing && !interrupt_signal()) {
        time_both(solver);
    }
    session_close(&solver->session);
}
