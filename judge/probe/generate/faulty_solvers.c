/* Finds cases that reject the faulty solvers: those in wrong/, and mutants of the reference.
 *
 * Each is hunted by itself, so they can be hunted at once. If the cases so far do not reject it, it
 * gets an input of its own. Each of those solvers is then tried on the others' inputs, and the
 * inputs are chosen greedily, the one that rejects most first. */
#include <sys/param.h>

#include "base/path.h"
#include "base/terminal.h"
#include "inputs/shrink/shrink.h"
#include "probe/generate/generation.h"
#include "process/interrupt.h"
#include "source/mutants.h"

enum {
    MOST_MUTANTS = 60,
    /* Many mutants never end. On a small input, one is stopped long after the reference is done. */
    MUTANT_TIME_FACTOR = 20,
    LEAST_MUTANT_MS = 100,
    SHRINKING_RUNS = 300,
    RUNS_PER_TIMEOUT = 100,
};

typedef struct FaultySolver {
    SourceFile file;
    const Mutant *mutant; /* NULL for one in wrong/ */
    Task *task;
    bool is_built;
    bool is_rejected;
    MadeCase own;  /* has a name if the other cases pass it, and this one does not */
    bool *rejects; /* for each faulty solver, whether that one's own case rejects this one */
} FaultySolver;

typedef struct Hunt {
    Generation *generation;
    LIST_OF(FaultySolver) solvers;
    int small_limit_ms; /* for a mutant */
} Hunt;

/* One thread's runners for one faulty solver. */
typedef struct Hunter {
    const Hunt *hunt;
    const InputSource *source;
    FaultySolver *solver;
    Runners runners;
    Verdict verdict; /* of its latest case */
} Hunter;

static Hunter hunter_start(const Hunt *hunt, FaultySolver *solver, bool has_small_inputs) {
    const GenerateOptions *options = hunt->generation->options;
    CaseLimits *limits = &solver->task->solver.options.limits;
    *limits = options->session->loaded.limits;
    if (has_small_inputs && solver->mutant) {
        limits->time_ms = MIN(limits->time_ms, hunt->small_limit_ms);
    }
    Hunter hunter = {hunt, options->source, solver, .runners = task_runners(solver->task)};
    hunter.runners.solver.is_terse = true;
    return hunter;
}

/* A syntax error shows only when an interpreted solver is run. */
static bool is_rejected_by(Hunter *hunter, Case test) {
    SCOPED_ARENA(scratch);
    if (!hunter->solver->is_built || interrupt_signal()) {
        return false;
    }
    Finding finding = task_judge_case(&scratch, &hunter->runners, &test).finding;
    hunter->verdict = finding.verdict;
    hunter->solver->is_built = !finding.stops_the_run;
    return !finding.stops_the_run && verdict_blames_solver(finding.verdict);
}

static const MadeCase *find_rejecting(Hunter *hunter, const MadeCases *cases) {
    return LIST_FIND(made, cases,
                     is_rejected_by(hunter, made_case_test(hunter->source->problem, made)));
}

/* A stored case that has no answer of its own is left out, and so is a large one. */
static bool fails_a_stored_case(Hunter *hunter) {
    FOR_EACH(test, &hunter->source->problem->cases) {
        SCOPED_ARENA(scratch);
        CaseData data;
        if ((test->has_expected || test->raises.count) &&
            case_read(&scratch, test, &data, &(Error){.arena = &scratch}) &&
            (!hunter->solver->mutant || data.input.size <= MOST_WRITTEN_BYTES) &&
            is_rejected_by(hunter, *test)) {
            return true;
        }
    }
    return false;
}

static MadeCase shrink(Arena *arena, Hunter *hunter, MadeCase best) {
    const InputSource *source = hunter->source;
    if (!source->constraints || (source->has_generator && !source->problem->validator.path)) {
        return best;
    }
    SCOPED_ARENA(scratch);
    Runners reference = task_runners(hunter->hunt->generation->options->reference);
    Shrinker *shrinker = shrinker_start(&scratch, source->constraints, best.input.text);
    Text candidate;
    size_t runs = hunter->verdict == VERDICT_TLE ? 2 * RUNS_PER_TIMEOUT : 0;
    for (;
         runs < SHRINKING_RUNS && !interrupt_signal() && shrinker_next(shrinker, arena, &candidate);
         runs++) {
        MadeCase made = {.input = input_adopt(arena, source, &reference, candidate)};
        Omission omission = made_case_answer(arena, source, &reference, &made, &(const char *){0});
        if (omission == OMISSION_NONE &&
            is_rejected_by(hunter, made_case_test(source->problem, &made))) {
            best = made;
            shrinker_accept(shrinker, candidate);
        }
        runs +=
            omission == OMISSION_TOO_SLOW || hunter->verdict == VERDICT_TLE ? RUNS_PER_TIMEOUT : 0;
    }
    runners_close(&reference);
    return best;
}

static const char *name_for(Arena *arena, const FaultySolver *solver) {
    return solver->mutant
               ? string_printf(arena, "line %zu: %s", solver->mutant->line, solver->mutant->change)
               : string_printf(arena, "rejects %s", path_name(solver->file.name));
}

static void hunt_one(void *context, Arena *arena, size_t index) {
    const Hunt *hunt = context;
    const Generation *generation = hunt->generation;
    FaultySolver *solver = &hunt->solvers.items[index];
    solver->is_built = task_build(arena, solver->task);
    Hunter hunter = hunter_start(hunt, solver, true);
    solver->is_rejected =
        fails_a_stored_case(&hunter) || find_rejecting(&hunter, &generation->small);
    const MadeCase *found = solver->is_rejected ? NULL : find_rejecting(&hunter, &generation->pool);
    if (found) {
        solver->own = shrink(arena, &hunter, *found);
        solver->own.name = name_for(arena, solver);
    }
    runners_close(&hunter.runners);
    if (!solver->is_rejected && !found) {
        hunter = hunter_start(hunt, solver, false);
        solver->is_rejected = find_rejecting(&hunter, &generation->largest);
        runners_close(&hunter.runners);
    }
}

/* It stops at the first timeout, since more would be likely and each is slow. */
static void try_the_others(void *context, Arena *arena, size_t index) {
    const Hunt *hunt = context;
    FaultySolver *solver = &hunt->solvers.items[index];
    solver->rejects = arena_alloc(arena, hunt->solvers.count);
    if (!solver->own.name) {
        return;
    }
    Hunter hunter = hunter_start(hunt, solver, true);
    for (size_t i = 0; i < hunt->solvers.count && hunter.verdict != VERDICT_TLE; i++) {
        const MadeCase *made = &hunt->solvers.items[i].own;
        solver->rejects[i] = made->name && i != index &&
                             is_rejected_by(&hunter, made_case_test(hunter.source->problem, made));
    }
    solver->rejects[index] = true;
    runners_close(&hunter.runners);
}

/* A solver in wrong/ counts for more than all the mutants. */
static size_t worth_of(const Hunt *hunt, size_t index) {
    size_t worth = 0;
    FOR_EACH(solver, &hunt->solvers) {
        worth += solver->is_rejected || !solver->rejects[index]
                     ? 0
                     : (solver->mutant ? 1 : MOST_MUTANTS + 1);
    }
    return worth;
}

static void choose_cases(Hunt *hunt, size_t most) {
    Generation *generation = hunt->generation;
    for (; most > 0; most--) {
        size_t best = 0;
        for (size_t i = 1; i < hunt->solvers.count; i++) {
            best = worth_of(hunt, i) > worth_of(hunt, best) ? i : best;
        }
        if (hunt->solvers.count == 0 || worth_of(hunt, best) == 0) {
            return;
        }
        MadeCase chosen = hunt->solvers.items[best].own;
        const FaultySolver *first =
            LIST_FIND(each, &hunt->solvers, !each->is_rejected && each->rejects[best]);
        chosen.name = first ? first->own.name : chosen.name;
        LIST_PUSH(generation->arena, &generation->small, chosen);
        FOR_EACH(solver, &hunt->solvers) {
            solver->is_rejected |= solver->rejects[best];
        }
    }
}

/* If there are too many mutants, a random choice of them is tried. */
static void list_solvers(Hunt *hunt) {
    Arena *arena = hunt->generation->arena;
    const GenerateOptions *options = hunt->generation->options;
    const Source *source = &options->reference->solver.sources.source;
    Mutants mutants = mutants_of(arena, &source->outline.syntax, source->text);
    FOR_EACH(file, &options->wrong_solvers) {
        LIST_PUSH(arena, &hunt->solvers, {.file = *file});
    }
    Random random = {options->seed};
    for (size_t i = 0, wanted = MOST_MUTANTS; i < mutants.count; i++) {
        if (random_below(&random, mutants.count - i) < wanted) {
            LIST_PUSH(arena, &hunt->solvers,
                      {*options->reference->file, .mutant = &mutants.items[i]});
            hunt->solvers.items[hunt->solvers.count - 1].file.text =
                mutant_apply(arena, &mutants.items[i], source->text);
            wanted--;
        }
    }
    FOR_EACH(solver, &hunt->solvers) {
        solver->task = session_add_unbuilt(options->session, &solver->file, solver->mutant != NULL);
    }
}

static void report(const Hunt *hunt) {
    Arena *arena = hunt->generation->arena;
    GenerateResults *results = hunt->generation->results;
    FOR_EACH(solver, &hunt->solvers) {
        const char *name = printable_line(arena, solver->file.name);
        if (solver->mutant && solver->is_built) {
            results->mutants++;
            results->killed += solver->is_rejected;
        } else if (!solver->mutant && !solver->is_rejected) {
            LIST_PUSH(arena, &results->unrejected, name);
            strings_printf(arena, &results->warnings,
                           solver->is_built ? "no case rejects %s"
                                            : "%s does not build, so no case rejects it",
                           name);
        }
        if (solver->mutant && solver->is_built && !solver->is_rejected) {
            LIST_PUSH(arena, &results->survivors,
                      {solver->mutant->line, printable_line(arena, solver->mutant->change)});
        }
        if (solver->own.name && !solver->is_rejected) {
            strings_add_once(arena, &results->warnings,
                             "more cases would reject more: raise --count");
        }
    }
}

void generation_reject_faulty(Generation *generation, size_t most) {
    Hunt hunt = {generation, .small_limit_ms = LEAST_MUTANT_MS};
    FOR_EACH(made, &generation->pool) {
        hunt.small_limit_ms =
            MAX(hunt.small_limit_ms, (int)(made->cpu_us * MUTANT_TIME_FACTOR / 1000));
    }
    list_solvers(&hunt);
    generation_in_parallel(generation, hunt.solvers.count, "faulty solvers", hunt_one, &hunt);
    generation_in_parallel(generation, hunt.solvers.count, "faulty solvers on each other's cases",
                           try_the_others, &hunt);
    if (!interrupt_signal()) {
        choose_cases(&hunt, most);
        report(&hunt);
    }
}
