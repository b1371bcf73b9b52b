/* The part of a regression check that makes its own inputs: the hunt, and the timing. */
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "probe/regress/pace.h"
#include "probe/regress/regress_solvers.h"
#include "probe/stress/differential.h"
#include "probe/stress/stored_cases.h"
#include "probe/stress/stress_run.h"
#include "process/interrupt.h"
#include "suite/solvers.h"

enum {
    /* How often the old version must repeat an answer before a change of it is believed. */
    REPEATS = 16
};

typedef struct Probe {
    Arena *arena;
    const Regress *regress;
    const Versions *versions;
    RegressRun *run;
    Session session;
    InputSource source;
    Task *new;
    Task *old;       /* NULL where there is none that can be run */
    Task *reference; /* likewise, and where it is the solver itself */
} Probe;

static void add_note(const Probe *probe, const char *preface, const char *text) {
    STRINGS_ADD(probe->arena, &probe->run->notes,
                string_printf(probe->arena, "%s%s", preface, text));
}

static void add_doubts(const Probe *probe, const Strings *doubts) {
    FOR_EACH(doubt, doubts) {
        strings_add_once(probe->arena, &probe->run->doubts, string_copy(probe->arena, *doubt));
    }
}

static void show(const Probe *probe, const char *doing) {
    probe->regress->on_progress(probe->regress->context, doing, probe->run->solver);
}

static void show_hunt(void *context, const StressProgress *progress) {
    show(context, progress->is_shrinking ? "shrinking an input for" : "stressing");
}

static void show_race(void *context, size_t size) {
    (void)size;
    show(context, "timing");
}

static Task *add_other(Probe *probe, const SourceFile *file, bool is_trusted, const char *role) {
    Task *task = session_add(&probe->session, file, is_trusted);
    Text failure = text_of(task_failure(task));
    Text first_line;
    if (!text_split(&failure, '\n', &first_line)) {
        return task;
    }
    add_note(probe, role,
             string_printf(probe->arena, " cannot be run: %.*s", TEXT_FORMAT(first_line)));
    return NULL;
}

static void build_all(Probe *probe) {
    const SourceFile *file = probe->versions->new;
    const SourceFile *old = probe->versions->old;
    const SourceFile *reference = &probe->session.problem->reference;
    show(probe, "building");
    probe->new = session_add(&probe->session, file, false);
    probe->old = old ? add_other(probe, old, false, "the old version") : NULL;
    if (reference->path && !path_is_same(file->path, reference->path)) {
        probe->reference = add_other(probe, reference, true, "the reference");
    }
}

static Task *if_it_answers(const Probe *probe, Task *task) {
    const char *obstacle = task ? task_cannot_answer(task) : NULL;
    if (obstacle) {
        add_note(probe,
                 string_printf(probe->arena, "%s gives no answers to compare: ", task->file->name),
                 obstacle);
    }
    return obstacle ? NULL : task;
}

static StressRun *run_hunt(const Probe *probe, const Stress *stress) {
    StressRun *found = ARENA_NEW(probe->arena, StressRun);
    *found = stress_run(probe->arena, stress);
    /* These are the session's, which is about to close. */
    found->problem = probe->run->problem;
    found->solver = probe->run->solver;
    found->other = string_copy(probe->arena, found->other);
    return found;
}

static bool answers_vary(Task *task, Text input) {
    SCOPED_ARENA(scratch);
    Runners stand = task_runners(task);
    Case test = case_make(stand.problem, input, NULL);
    Trial first = task_answer_case(&scratch, &stand, &test);
    test = case_make(stand.problem, input, &first.answers.actual);
    bool varies = false;
    for (int i = 0; i < REPEATS && first.finding.verdict == VERDICT_AC && !varies; i++) {
        varies = task_judge_case(&scratch, &stand, &test).finding.verdict == VERDICT_WA;
    }
    runners_close(&stand);
    return varies;
}

/* Whether something other than the old version says which answer is right. */
static bool has_arbiter(const Stress *stress) {
    Ring ring = ring_open(stress, false);
    bool has_one = stress->arbiter || stand_can_judge_alone(&ring.solver);
    ring_close(&ring);
    return has_one;
}

/* A changed answer ends a hunt. If it is no fault, a second hunt looks for what it may have hidden.
 * A checker gives JE for an answer that is better than the expected one. */
static const StressRun *excuse_changes(const Probe *probe, Stress stress, const StressRun *found) {
    const Counterexample *change = stress_run_finding(found);
    bool has_changed = change && change->result.verdict == VERDICT_WA;
    bool is_fix = (has_changed || found->verdict == VERDICT_JE) && probe->versions->mends_a_case &&
                  !has_arbiter(&stress);
    if (!is_fix && !(has_changed && answers_vary(stress.other, change->input))) {
        return found;
    }
    if (!is_fix) {
        STRINGS_ADD(probe->arena, &probe->run->doubts,
                    "the old version's own answers vary from run to run; if all are right, "
                    "the problem needs an \"order\" or a \"checker\"");
    }
    stress.ignores_answers = true;
    const StressRun *second = run_hunt(probe, &stress);
    probe->run->is_fix = is_fix && !stress_run_finding(second) && !second->message;
    probe->run->ignores_answers = !probe->run->is_fix;
    return probe->run->is_fix && has_changed ? found : second;
}

/* The first of the problem's other solvers that gets no case wrong, or NULL. */
static Task *find_peer(Probe *probe) {
    Catalog catalog = {.arena = probe->arena, .suite = probe->regress->suite};
    Target own = catalog_target(&catalog, probe->run->problem);
    FOR_EACH(file, &own.solvers) {
        if (!path_is_same(file->path, probe->versions->new->path) && !interrupt_signal()) {
            Task *task = session_add(&probe->session, file, true);
            if (stored_cases_admit_peer(task)) {
                return task;
            }
        }
    }
    return NULL;
}

/* A new solver that disagrees with a peer may be the right one, so nothing surely got worse. */
static void doubt_disagreement(const Probe *probe, StressRun *found) {
    if (!found->is_disagreement || !found->counterexample) {
        return;
    }
    found->verdict = VERDICT_UNSURE;
    found->suspect = found->counterexample;
    found->counterexample = NULL;
    STRINGS_ADD(probe->arena, &found->doubts,
                "one of the two solvers is wrong, and judge cannot tell which; add this input as a "
                "case, or name the right one as the \"reference\" in problem.json");
}

static void hunt(Probe *probe) {
    Task *old = if_it_answers(probe, probe->old);
    Task *reference = if_it_answers(probe, probe->reference);
    Stress stress = {
        .session = &probe->session,
        .source = &probe->source,
        .solver = probe->new,
        .other = old ? old : reference,
        .wants_only_new_failures = old != NULL,
        .arbiter = old ? reference : NULL,
        .seed = probe->regress->seed,
        .count = probe->regress->count,
        .on_progress = show_hunt,
        .context = probe,
    };
    /* With nothing to compare with, a crash might be as old as the solver. */
    if (!stress.other && probe->old) {
        STRINGS_ADD(probe->arena, &probe->run->doubts,
                    "its answers could not be compared with the old ones; name a \"reference\" in "
                    "problem.json");
        return;
    }
    if (!stress.other && !has_arbiter(&stress)) {
        stress.other = find_peer(probe);
        stress.is_other_a_peer = stress.other != NULL;
    }
    StressRun *first = run_hunt(probe, &stress);
    doubt_disagreement(probe, first);
    const StressRun *found = old ? excuse_changes(probe, stress, first) : first;
    probe->run->stress = found;
    if (probe->run->is_fix) {
        STRINGS_ADD(probe->arena, &probe->run->doubts,
                    "nothing shows that every changed answer is right; to check them, name another "
                    "solver as the \"reference\" in problem.json");
    } else {
        add_doubts(probe, &found->doubts);
    }
    probe->run->has_fault |= found->verdict == VERDICT_JE;
    strings_add_all(probe->arena, &probe->run->notes, &found->warnings);
    STRINGS_ADD(probe->arena, &probe->run->notes, found->message);
}

static size_t input_bytes(const Case *test) {
    struct stat status;
    bool is_file = test->input_path && stat(test->input_path, &status) == 0;
    return is_file ? (size_t)status.st_size : test->input.size;
}

/* Of those whose input is all that sets them apart from a made-up case. */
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
static void confirm_on_a_case(Probe *probe, Race *race) {
    Strings doubts = input_source_timing_doubts(probe->arena, &probe->source);
    if (probe->run->timing.pace < PACE_SLOWER || doubts.count == 0) {
        return;
    }
    const Problem *problem = probe->session.problem;
    if (probe->session.loaded.chosen.count) {
        Timing on_case = pace_compare_on(race, largest_case(problem));
        if (on_case.pace >= PACE_SLOWER) {
            probe->run->timing = on_case;
            return;
        }
    }
    probe->run->is_timing_in_doubt = true;
    add_doubts(probe, &doubts);
}

static void time_both(Probe *probe) {
    Race race = {
        .arena = probe->arena,
        .session = &probe->session,
        .source = &probe->source,
        .on_size = show_race,
        .context = probe,
    };
    race_enter(&race, probe->old);
    race_enter(&race, probe->new);
    const Cases *cases = &probe->session.problem->cases;
    if (!probe->source.obstacle) {
        probe->run->timing = pace_compare(&race);
        confirm_on_a_case(probe, &race);
    } else if (cases->count) {
        probe->run->timing = pace_compare_on(&race, largest_case(probe->session.problem));
    }
    race_close(&race);
    probe->run->has_fault |= race.is_broken;
    STRINGS_ADD(probe->arena, &probe->run->notes, race.stop);
}

static bool open_inputs(Probe *probe, const Target *target) {
    const EngineOptions *options = &probe->regress->options;
    CommandFailure setback;
    bool is_open = session_open(&probe->session, probe->regress->suite, target, options, &setback);
    if (is_open) {
        build_all(probe);
        is_open = input_source_open(&probe->source, &probe->session, probe->new, &setback);
    }
    if (!is_open && setback.code == EXIT_BAD_INPUT) {
        probe->regress->on_error(probe->regress->context,
                                 string_copy(probe->arena, setback.message));
    } else if (!is_open) {
        probe->run->has_fault = true;
        add_note(probe, "", setback.message);
    } else if (probe->source.obstacle) {
        add_note(probe, "only the cases were run: ", probe->source.obstacle);
    }
    return is_open && !task_failure(probe->new);
}

void regress_probe(Arena *arena, const Regress *regress, const Target *target,
                   const Versions *versions, RegressRun *run) {
    Probe probe = {.arena = arena, .regress = regress, .versions = versions, .run = run};
    if (open_inputs(&probe, target)) {
        if (!probe.source.obstacle) {
            FOR_EACH(note, &probe.source.notes) {
                add_note(&probe, "", *note);
            }
            hunt(&probe);
        }
        if (probe.old && !interrupt_signal()) {
            time_both(&probe);
        }
    }
    session_close(&probe.session);
}
