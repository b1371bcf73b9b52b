/* Shrinks a counterexample in rounds: by the generator's size, by single steps, and by hunting
 * again below the size that is left. Work is counted and not timed, so the result is the same on
 * any machine. */
#include <sys/param.h>

#include "inputs/shrink/shrink.h"
#include "probe/stress/search.h"
#include "process/interrupt.h"

enum {
    MOST_WORK = 16000,
    /* The count takes a run that stays within its limits to be quick. This is for when none is. */
    MOST_CPU_US = 30 * 1000 * 1000,
    MOST_ROUNDS = 4,
    INPUTS_PER_ROUND = 32,
    SEEDS_PER_SIZE = 12,
    SMALL_INPUT_BYTES = 200,
    /* Steps that have not ended after this much work may have a poor start. */
    FIRST_STEPS_WORK = MOST_WORK / 16,
    SMALL_HUNT_INPUTS = 800,
    SMALL_HUNT_SIZES = 20,
};

static bool can_go_on(const Pursuit *pursuit) {
    return pursuit->work < MOST_WORK && pursuit->cpu_us < MOST_CPU_US && !interrupt_signal();
}

static void charge(Pursuit *pursuit, const Duel *duel) {
    pursuit->work += duel->work;
    pursuit->cpu_us += duel->cpu_us;
    /* What is nearly as large as an input that takes too long takes long too. */
    size_t bytes = duel->input.text.size;
    if (pursuit->best.verdict == VERDICT_TLE && duel->end == DUEL_PASSED &&
        bytes >= pursuit->best.input.text.size / 4) {
        size_t limit_ms = (size_t)pursuit->stress->solver->solver.options.allowance.time_ms;
        pursuit->work += limit_ms / (bytes > SMALL_INPUT_BYTES ? 2 : 40);
    }
}

static bool is_smaller(const InputSource *source, Text a, Text b) {
    return source->constraints ? input_compare(source->constraints, a, b) < 0 : a.size < b.size;
}

/* Whether it fails in the same way. It is kept if it is also smaller. */
static bool consider(Pursuit *pursuit, const Duel *duel, Arena *memory, Course *course) {
    charge(pursuit, duel);
    pursuit_adjust_course(pursuit, duel, course);
    if (!duels_fail_alike(duel, &pursuit->best)) {
        return false;
    }
    if (is_smaller(pursuit->stress->source, duel->input.text, pursuit->best.input.text)) {
        pursuit_keep(pursuit, duel, memory);
    }
    return true;
}

static bool still_fails(Pursuit *pursuit, Arena *memory, Input input) {
    Duel duel = duel_run(memory, &pursuit->ring, input, pursuit->course.most_bytes);
    pursuit_show_progress(pursuit);
    return !interrupt_signal() && consider(pursuit, &duel, memory, &pursuit->course);
}

static bool fails_at_size(Pursuit *pursuit, size_t size) {
    const Stress *stress = pursuit->stress;
    for (uint64_t i = 0; i < SEEDS_PER_SIZE && can_go_on(pursuit); i++) {
        SCOPED_ARENA(memory);
        uint64_t seed = (stress->seed * SEEDS_PER_SIZE + i) ^ ((uint64_t)size << 40);
        Input input = input_of_size(&memory, stress->source, &pursuit->ring.solver, seed, size);
        if (still_fails(pursuit, &memory, input)) {
            return true;
        }
    }
    return false;
}

static void shrink_by_size(Pursuit *pursuit) {
    size_t passing = 0;
    size_t failing = pursuit->best.input.size;
    while (failing - passing > 1) {
        size_t middle = passing + (failing - passing) / 2;
        if (fails_at_size(pursuit, middle)) {
            failing = middle;
        } else {
            passing = middle;
        }
    }
}

/* Whether it came to an end before the work reached `most_work`. */
static bool shrink_by_steps(Pursuit *pursuit, size_t most_work) {
    SCOPED_ARENA(scratch);
    const InputSource *source = pursuit->stress->source;
    Shrinker *shrinker = shrinker_start(&scratch, source->constraints, pursuit->best.input.text);
    while (can_go_on(pursuit) && pursuit->work < most_work) {
        SCOPED_ARENA(memory);
        Text candidate;
        if (!shrinker_next(shrinker, &memory, &candidate)) {
            return true;
        }
        Input input = input_adopt(&memory, source, &pursuit->ring.solver, candidate);
        input.size = source->is_generated ? pursuit->best.input.size
                                          : input_size(source->constraints, candidate);
        if (still_fails(pursuit, &memory, input)) {
            shrinker_accept(shrinker, candidate);
        }
    }
    return false;
}

static bool take_smaller(void *context, const Duel *duel, Arena *memory, Course *course) {
    Pursuit *pursuit = context;
    bool has_failed = consider(pursuit, duel, memory, course);
    bool is_kept = has_failed && pursuit->best.input.text.data == duel->input.text.data;
    return !is_kept && duel->end != DUEL_BROKEN && can_go_on(pursuit);
}

static void hunt_again(Pursuit *pursuit, InputSeries hunt) {
    Sweep sweep = {&pursuit->ring, pursuit->course, take_smaller, pursuit_show_progress, pursuit};
    sweep.course.hunt = hunt;
    sweep_run(&sweep);
    pursuit->course.most_bytes = sweep.course.most_bytes;
}

/* Whether it found a smaller one. */
static bool hunt_below(Pursuit *pursuit, size_t round) {
    const Stress *stress = pursuit->stress;
    size_t size = pursuit->best.input.size;
    if (size <= MAX(stress->source->sizes.smallest, 1) || !can_go_on(pursuit)) {
        return false;
    }
    hunt_again(pursuit, (InputSeries){~stress->seed + round, INPUTS_PER_ROUND, size - 1});
    return pursuit->best.input.size < size;
}

/* A hunt opens with large inputs, so its find may be large where a rare small one fails too. Steps
 * cannot get from one to the other if sizes hang together, as a cache's does with its calls. A
 * limit is a matter of size, and needs all the work for its steps. */
static void shrink_from_the_best_start(Pursuit *pursuit) {
    const Stress *stress = pursuit->stress;
    size_t small = stress->source->sizes.smallest + SMALL_HUNT_SIZES;
    if (pursuit->best.input.size > small && !verdict_is_limit(pursuit->best.verdict)) {
        if (shrink_by_steps(pursuit, pursuit->work + FIRST_STEPS_WORK)) {
            return;
        }
        if (pursuit->best.input.size > small && can_go_on(pursuit)) {
            hunt_again(pursuit, (InputSeries){~stress->seed, SMALL_HUNT_INPUTS, small});
        }
    }
    shrink_by_steps(pursuit, MOST_WORK);
}

bool pursuit_reduce(Pursuit *pursuit) {
    const InputSource *source = pursuit->stress->source;
    /* A generator knows rules that the constraints do not, so only a validator makes steps safe. */
    bool takes_steps =
        source->constraints && (!source->is_generated || source->problem->validator.path);
    pursuit->progress.is_shrinking = true;
    for (size_t round = 1;; round++) {
        if (source->is_generated) {
            shrink_by_size(pursuit);
        }
        if (takes_steps && round == 1) {
            shrink_from_the_best_start(pursuit);
        } else if (takes_steps) {
            shrink_by_steps(pursuit, MOST_WORK);
        }
        bool is_smallest = can_go_on(pursuit);
        if (round == MOST_ROUNDS || !hunt_below(pursuit, round)) {
            return is_smallest;
        }
    }
}
