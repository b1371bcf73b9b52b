#include "probe/stress/stress_run.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/terminal.h"
#include "inputs/model/random.h"
#include "probe/stress/doubts.h"
#include "probe/stress/search.h"
#include "probe/stress/stored_cases.h"
#include "process/interrupt.h"

enum {
    /* With no legal input among this many, there is no hope of one. */
    HOPELESS_COUNT = 50,
};

/* Inputs that were passed over for one kind of reason. */
typedef struct Omission {
    size_t count;
    const char *first_reason;
} Omission;

/* The first sweep, which looks for any failure. */
typedef struct Search {
    Pursuit pursuit; /* first, so that a Search is a context for its functions */
    Arena *arena;
    StressRun run;
    size_t legal;
    size_t compared;
    Omission illegal;
    Omission too_large;
    Omission others_failures;
    Omission others_overruns;
    size_t spared; /* inputs that the other solver was not asked */
    HashSet seen;  /* the inputs that were tried */
    bool is_filtered;
} Search;

static void omit(Arena *arena, Omission *omission, const char *reason) {
    if (omission->count++ == 0) {
        omission->first_reason = string_copy(arena, reason);
    }
}

static void count_answering(Search *search, const Duel *duel) {
    switch (duel->answering) {
    case ANSWERING_DONE:
        search->compared++;
        return;
    case ANSWERING_NOT_ASKED:
        search->spared++;
        break;
    case ANSWERING_OVER_A_LIMIT:
        omit(search->arena, &search->others_overruns, duel->others_failure);
        break;
    case ANSWERING_FAILED:
        omit(search->arena, &search->others_failures, duel->others_failure);
        break;
    }
    search->run.uncompared += duel->end != DUEL_LEFT_OUT;
}

static void count_duel(Search *search, const Duel *duel) {
    StressRun *run = &search->run;
    if (duel->input.end != INPUT_LEGAL) {
        bool is_illegal = duel->input.end == INPUT_ILLEGAL;
        omit(search->arena, is_illegal ? &search->illegal : &search->too_large, duel->message);
        return;
    }
    search->legal++;
    search->is_filtered |= duel->input.is_remade;
    if (run->other) {
        count_answering(search, duel);
    }
    if (duel->end != DUEL_LEFT_OUT) {
        search->pursuit.progress.tried = ++run->tried;
        hash_set_add(search->arena, &search->seen, hash_of_text(duel->input.text));
        run->fixed += duel->end == DUEL_FIXED;
        run->largest_size = MAX(run->largest_size, duel->input.size);
    }
}

static void doubt(Arena *arena, StressRun *run, const char *reason) {
    run->verdict = VERDICT_UNSURE;
    LIST_PUSH(arena, &run->doubts, reason);
}

/* Ends a run that cannot be tried. */
static void stop(Arena *arena, StressRun *run, Verdict verdict, const char *message) {
    if (verdict == VERDICT_UNSURE) {
        doubt(arena, run, string_copy(arena, message));
    } else {
        run->verdict = verdict;
        run->message = string_copy(arena, message);
    }
}

static bool take_duel(void *context, const Duel *duel, Arena *memory, Course *course) {
    Search *search = context;
    bool has_no_smaller_size = duel->input.end == INPUT_TOO_LARGE && duel->input.size <= 1;
    if (duel->end == DUEL_BROKEN || has_no_smaller_size) {
        stop(search->arena, &search->run, duel->verdict, duel->message);
        return false;
    }
    count_duel(search, duel);
    pursuit_adjust_course(&search->pursuit, duel, course);
    if (duel->end == DUEL_FAILED) {
        search->run.verdict = duel->verdict;
        pursuit_keep(&search->pursuit, duel, memory);
        return false;
    }
    return search->legal || search->illegal.count < HOPELESS_COUNT;
}

static void warn(Search *search, const char *warning) {
    LIST_PUSH(search->arena, &search->run.warnings, warning);
}

static void add_warnings(Search *search) {
    Arena *arena = search->arena;
    const char *other = printable_line(arena, search->run.other ? search->run.other : "");
    if (search->illegal.count) {
        warn(search, string_printf(arena, "%s could not be made legal; for the first, %s",
                                   count_of(arena, search->illegal.count, "input"),
                                   search->illegal.first_reason));
    }
    if (search->too_large.count) {
        warn(search, string_printf(arena, "%s; the hunt went on with smaller sizes",
                                   search->too_large.first_reason));
    }
    if (search->others_failures.count) {
        warn(search, string_printf(arena, "%s not compared, as %s itself failed: %s",
                                   count_of(arena, search->others_failures.count, "input"), other,
                                   search->others_failures.first_reason));
    }
    if (search->others_overruns.count) {
        size_t count = search->others_overruns.count + search->spared;
        warn(search, string_printf(arena, "%s not compared, as %s is too slow or too large: it %s",
                                   count_of(arena, count, "input"), other,
                                   search->others_overruns.first_reason));
    }
}

/* A hunt that tried nothing, or compared little, must not pass for a clean one. */
static void conclude_clean_hunt(Search *search) {
    const Stress *stress = search->pursuit.stress;
    StressRun *run = &search->run;
    if (interrupt_signal()) {
        run->verdict = VERDICT_SK;
        return;
    }
    if (search->legal == 0) {
        const char *reason =
            search->illegal.count ? search->illegal.first_reason : search->too_large.first_reason;
        stop(search->arena, run, stress->source->is_generated ? VERDICT_JE : VERDICT_UNSURE,
             string_printf(search->arena, "no legal input could be made: %s", reason));
        run->warnings.count = 0;
        return;
    }
    HuntTally tally = {
        .checked = search->pursuit.ring.judges_alone ? run->tried : search->compared,
        .different = search->seen.count,
        .is_filtered = search->is_filtered || search->illegal.count,
    };
    const char *reason = doubt_of_clean_hunt(search->arena, stress, run, tally);
    if (reason) {
        doubt(search->arena, run, reason);
    }
}

/* The hunt's crashes were told tersely. The one that is shown gets its whole trace. */
static void retell_crash(Pursuit *pursuit) {
    Runner *runner = &pursuit->ring.solver.solver;
    if (pursuit->best.verdict != VERDICT_RE || !runner->solver->launch.terse_environment.count) {
        return;
    }
    runner->is_terse = false;
    Duel duel = duel_run(&pursuit->best_memory, &pursuit->ring, pursuit->best.input,
                         pursuit->course.most_bytes);
    if (!interrupt_signal() && duels_fail_alike(&duel, &pursuit->best)) {
        pursuit->best = duel;
    }
}

static const Counterexample *shrink(Search *search) {
    Pursuit *pursuit = &search->pursuit;
    size_t found_bytes = pursuit->best.input.text.size;
    bool is_smallest = pursuit_reduce(pursuit);
    retell_crash(pursuit);
    arena_adopt(search->arena, &pursuit->best_memory);

    Counterexample *found = ARENA_NEW(search->arena, Counterexample);
    *found = pursuit->best.found;
    found->found_bytes = found_bytes;
    found->is_smallest = is_smallest;
    found->named_input = input_by_name(search->arena, pursuit->stress->source, found->input);
    Failure *failure = ARENA_NEW(search->arena, Failure);
    *failure = *found->result.failure;
    failure->place = string_printf(search->arena, "seed %ju", (uintmax_t)pursuit->stress->seed);
    found->result.failure = failure;
    return found;
}

static void conclude_failed_hunt(Search *search) {
    Pursuit *pursuit = &search->pursuit;
    StressRun *run = &search->run;
    const Counterexample *found = shrink(search);
    bool is_difference = run->verdict == VERDICT_WA || run->verdict == VERDICT_UNSURE;
    run->is_disagreement = pursuit->stress->is_other_a_peer && is_difference && found->has_expected;
    run->doubts = doubts_of_failure(search->arena, &pursuit->ring, &pursuit->best);
    if (run->doubts.count) {
        run->verdict = VERDICT_UNSURE;
        run->suspect = found;
    } else {
        run->counterexample = found;
    }
}

static bool are_built(Arena *arena, const Stress *stress, StressRun *run) {
    if (task_failure(stress->solver)) {
        Verdict verdict = stress->solver->run.verdict;
        bool is_kept = verdict == VERDICT_JE || verdict == VERDICT_UNSURE || verdict == VERDICT_MLE;
        stop(arena, run, is_kept ? verdict : VERDICT_CE, task_failure(stress->solver));
        return false;
    }
    const Task *trusted[] = {stress->other, stress->arbiter};
    for (size_t i = 0; i < COUNT_OF(trusted); i++) {
        const char *failure = trusted[i] ? task_cannot_answer(trusted[i]) : NULL;
        if (failure) {
            stop(arena, run,
                 trusted[i]->run.verdict == VERDICT_UNSURE ? VERDICT_UNSURE : VERDICT_JE,
                 string_printf(arena, "%s cannot be compared with: %s",
                               printable_line(arena, trusted[i]->file->name), failure));
            return false;
        }
    }
    return true;
}

/* `run` is the record to start from. */
static StressRun search_and_shrink(Arena *arena, const Stress *stress, StressRun run) {
    Search search = {
        .arena = arena,
        .pursuit.stress = stress,
        .pursuit.course = {{.seed = stress->seed, .count = stress->count}, SIZE_MAX},
        .pursuit.shown_at_us = clock_now_us(),
        .pursuit.ring = ring_open(stress, false),
        .run = run,
    };
    Pursuit *pursuit = &search.pursuit;
    pursuit->ring.judges_alone = stand_can_judge_alone(&pursuit->ring.solver);
    search.run.checks_answers = run.other || pursuit->ring.judges_alone;
    Sweep sweep = {&pursuit->ring, pursuit->course, take_duel, pursuit_show_progress, &search};
    sweep_run(&sweep);
    pursuit->course = sweep.course;
    add_warnings(&search);
    if (pursuit->best.end == DUEL_FAILED) {
        conclude_failed_hunt(&search);
    } else if (search.run.verdict == VERDICT_AC) {
        conclude_clean_hunt(&search);
    }
    ring_close(&pursuit->ring);
    return search.run;
}

/* A difference that proves nothing ends a hunt on legal inputs, so a second one looks for the
 * crashes and limits that it may have hidden. */
static StressRun hunt(Arena *arena, const Stress *stress, StressRun start) {
    StressRun run = search_and_shrink(arena, stress, start);
    Verdict seen = run.suspect ? run.suspect->result.verdict : VERDICT_AC;
    if ((seen != VERDICT_WA && seen != VERDICT_UNSURE) || stress->source->doubts.count) {
        return run;
    }
    Stress for_crashes = *stress;
    for_crashes.ignores_answers = true;
    StressRun second = search_and_shrink(arena, &for_crashes, start);
    return second.counterexample ? second : run;
}

/* A case that fails is the counterexample, unless the hunt found a smaller one. */
static void weigh_cases(Arena *arena, const Stress *stress, const CasesOutcome *cases,
                        StressRun *run) {
    Counterexample *failure = cases->failure;
    if (!failure) {
        if (verdict_is_failure(cases->verdict) && !verdict_is_failure(run->verdict)) {
            run->suspect = NULL;
            run->doubts.count = 0;
            run->is_disagreement = false;
            stop(arena, run, cases->verdict, cases->message);
        } else if (cases->verdict == VERDICT_UNSURE && run->verdict == VERDICT_AC) {
            doubt(arena, run, cases->message);
        }
        return;
    }
    if (run->counterexample && !run->is_disagreement &&
        run->counterexample->input.size < failure->input.size) {
        STRINGS_ADD(arena, &run->warnings,
                    string_printf(arena, "%s also fails %s", printable_line(arena, run->solver),
                                  cases->message));
        return;
    }
    failure->named_input = input_by_name(arena, stress->source, failure->input);
    STRINGS_ADD(arena, &run->warnings, run->message);
    run->verdict = cases->verdict;
    run->counterexample = failure;
    run->message = NULL;
    run->suspect = NULL;
    run->doubts.count = 0;
    run->is_disagreement = false;
}

StressRun stress_run(Arena *arena, const Stress *stress) {
    StressRun run = {
        .problem = stress->session->problem->id,
        .solver = stress->solver->file->name,
        .other = stress->other ? string_copy(arena, stress->other->file->name) : NULL,
        .entry = string_copy(arena, stress->solver->run.entry),
        .quantity = string_copy(arena, stress->source->sizes.quantity),
        .verdict = VERDICT_AC,
    };
    CasesOutcome cases = {.verdict = VERDICT_AC};
    if (stress->runs_cases && !task_failure(stress->solver)) {
        cases = stored_cases_run(arena, stress->solver);
    }
    if (are_built(arena, stress, &run)) {
        run = hunt(arena, stress, run);
    }
    weigh_cases(arena, stress, &cases, &run);
    return run;
}
