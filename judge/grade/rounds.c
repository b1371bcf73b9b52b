#include "grade/rounds.h"

#include <string.h>

#include "process/interrupt.h"

typedef bool CandidateFilter(const Submission *submission, const Candidate *candidate);

typedef struct GradingRound {
    Targets targets;                 /* one for each problem */
    LIST_OF(Candidate *) candidates; /* one for each of their solvers, in order */
} GradingRound;

static bool is_any(const Submission *submission, const Candidate *candidate) {
    (void)submission;
    (void)candidate;
    return true;
}

static bool is_no_reserve(const Submission *submission, const Candidate *candidate) {
    (void)submission;
    return !candidate->why_aside;
}

static bool is_needed_reserve(const Submission *submission, const Candidate *candidate) {
    return candidate->why_aside && submission_needs_reserves(submission);
}

static bool has_deferred_cases(const Submission *submission, const Candidate *candidate) {
    (void)submission;
    const Run *run = candidate->run;
    return run && !run->message && run_tally(run).counts[VERDICT_SK];
}

static GradingRound round_of(const Grading *grading, const Class *class, CandidateFilter *is_due) {
    Arena *arena = grading->arena;
    GradingRound round = {0};
    FOR_EACH(problem, &grading->targets) {
        Target target = *problem;
        target.solvers = (SourceFiles){0};
        FOR_EACH(enrolment, &class->enrolments) {
            const Submission *submission = &enrolment->submissions.items[round.targets.count];
            FOR_EACH(candidate, &submission->candidates) {
                if (is_due(submission, candidate)) {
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

Targets rounds_all_targets(const Grading *grading, const Class *class) {
    return round_of(grading, class, is_any).targets;
}

static bool is_stopped(const Grading *grading) {
    return interrupt_signal() || grading->cache.failure;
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

static Results judge_round(Grading *grading, const GradingRound *round,
                           const EngineOptions *options, const Observer *observer) {
    size_t reused_before = grading->cache.cases_reused;
    Results results =
        engine_run(grading->arena, grading->suite, &round->targets, options, observer);
    if (!grading->is_rerunning) {
        grading->cases_reused += grading->cache.cases_reused - reused_before;
    }
    if (!is_stopped(grading)) {
        hand_out_runs(round, &results);
    }
    return results;
}

/* Judges a later round. It shows no warnings, since the first round has shown them. */
static void judge_more(Grading *grading, const Class *class, CandidateFilter *is_due,
                       const EngineOptions *options, Results *results) {
    GradingRound round = round_of(grading, class, is_due);
    if (!round.candidates.count || is_stopped(grading)) {
        return;
    }
    Observer observer = grading->observer;
    observer.on_warning = NULL;
    Results more = judge_round(grading, &round, options, &observer);
    FOR_EACH(error, &more.errors) {
        LIST_PUSH(grading->arena, &results->errors, *error);
    }
}

/* The other cases' outcomes come from the result cache, so the one worker runs these cases alone.
 */
static void judge_deferred_cases(Grading *grading, const Class *class, Results *results) {
    EngineOptions alone = grading->options;
    alone.workers = 1;
    alone.defers_doubts = false;
    grading->is_rerunning = true;
    judge_more(grading, class, has_deferred_cases, &alone, results);
    grading->is_rerunning = false;
}

Results rounds_judge(Grading *grading, const Class *class) {
    GradingRound first = round_of(grading, class, is_no_reserve);
    Results results = judge_round(grading, &first, &grading->options, &grading->observer);
    judge_deferred_cases(grading, class, &results);
    judge_more(grading, class, is_needed_reserve, &grading->options, &results);
    judge_deferred_cases(grading, class, &results);
    results.runs = (__typeof__(results.runs)){0};
    return results;
}
