/* The part of a regression check that makes its own inputs: the hunt, and the timing. */
#include <string.h>

#include "base/path.h"
#include "probe/pace.h"
#include "probe/regress.h"
#include "probe/stress.h"
#include "process/interrupt.h"

typedef struct Probe {
    Arena *arena;
    const Regress *regress;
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

static void build_all(Probe *probe, const SourceFile *file, const SourceFile *old) {
    SCOPED_ARENA(scratch);
    const SourceFile *reference = &probe->session.problem->reference;
    show(probe, "building");
    probe->new = session_add(&probe->session, file, false);
    probe->old = old ? add_other(probe, old, false, "the old version") : NULL;
    Text own_path = text_of(path_real(&scratch, file->path));
    if (reference->path && !text_equal(own_path, text_of(path_real(&scratch, reference->path)))) {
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

static bool hunt(Probe *probe) {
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
        return false;
    }
    StressRun *found = ARENA_NEW(probe->arena, StressRun);
    *found = stress_run(probe->arena, &stress);
    /* These are the session's, which is about to close. */
    found->problem = probe->run->problem;
    found->solver = probe->run->solver;
    found->other = found->other ? text_copy(probe->arena, text_of(found->other)) : NULL;
    probe->run->stress = found;
    probe->run->has_fault |= found->verdict == VERDICT_JE;
    strings_add_all(probe->arena, &probe->run->notes, &found->warnings);
    STRINGS_ADD(probe->arena, &probe->run->notes, found->message);
    return reference || problem_has_judging_tool(probe->session.problem);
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
    probe->run->timing = pace_compare(&race);
    race_close(&race);
    probe->run->has_fault |= race.is_broken;
    STRINGS_ADD(probe->arena, &probe->run->notes, race.stop);
}

static bool open_inputs(Probe *probe, const Target *target, const EngineOptions *options,
                        const SourceFile *file, const SourceFile *old) {
    Setback setback;
    bool is_open = session_open(&probe->session, probe->regress->suite, target, options, &setback);
    if (is_open) {
        build_all(probe, file, old);
        is_open = input_source_open(&probe->source, &probe->session, probe->new, &setback);
    }
    if (!is_open && setback.code == EXIT_BAD_INPUT) {
        probe->regress->on_error(probe->regress->context,
                                 text_copy(probe->arena, text_of(setback.message)));
    } else if (!is_open) {
        probe->run->has_fault = true;
        add_note(probe, "", setback.message);
    } else if (probe->source.obstacle) {
        add_note(probe, "only the cases were run: ", probe->source.obstacle);
    }
    return is_open && !probe->source.obstacle && !task_failure(probe->new);
}

bool regress_probe(Arena *arena, const Regress *regress, const Target *target,
                   const SourceFile *file, const SourceFile *old, RegressRun *run) {
    Probe probe = {.arena = arena, .regress = regress, .run = run};
    bool has_arbiter = false;
    if (open_inputs(&probe, target, &regress->options, file, old)) {
        FOR_EACH(note, &probe.source.notes) {
            add_note(&probe, "", *note);
        }
        has_arbiter = hunt(&probe);
        if (probe.old && !interrupt_signal()) {
            time_both(&probe);
        }
    }
    session_close(&probe.session);
    return has_arbiter;
}
