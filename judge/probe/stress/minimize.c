/* Shrinks a counterexample in rounds. A round bisects the generator's SIZE, applies the shrinker's
 * steps, and then searches a short new series below the size that is left, for a better start. The
 * budget is counted in estimated work and not in time, so the result is the same on any machine. */
#include <sys/param.h>

#include "inputs/shrink/shrink.h"
#include "probe/stress/search.h"
#include "process/interrupt.h"

enum {
    MOST_WORK = 16000,
    /* The estimate assumes that a run within its limits is quick. This is the backstop if not. */
    MOST_CPU_US = 30 * 1000 * 1000,
    MOST_ROUNDS = 4,
    INPUTS_PER_ROUND = 32,
    SEEDS_PER_SIZE = 12,
    SMALL_INPUT_BYTES = 200,
    /* If steps are still going after this much work, they may have had a poor start. */
    FIRST_STEPS_WORK = MOST_WORK / 16,
    SMALL_SERIES_INPUTS = 800,
    SMALL_SERIES_SIZES = 20,
};

static bool has_budget(const StressSearch *search) {
    return search->shrink_work < MOST_WORK && search->shrink_cpu_us < MOST_CPU_US &&
           !interrupt_signal();
}

static void charge(StressSearch *search, const DiffResult *diff) {
    search->shrink_work += diff->work;
    search->shrink_cpu_us += diff->cpu_us;
    /* An input that is nearly as large as one that timed out is assumed to be slow too. */
    size_t bytes = diff->input.text.size;
    if (search->best.verdict == VERDICT_TLE && diff->status == DIFF_PASSED &&
        bytes >= search->best.input.text.size / 4) {
        size_t limit_ms = (size_t)search->stress->solver->solver.options.limits.time_ms;
        search->shrink_work += limit_ms / (bytes > SMALL_INPUT_BYTES ? 2 : 40);
    }
}

static bool is_smaller(const InputSource *source, Text a, Text b) {
    return source->constraints ? input_compare(source->constraints, a, b) < 0 : a.size < b.size;
}

/* Returns whether the input fails like the best one, which it replaces if it is also smaller. */
static bool consider(StressSearch *search, const DiffResult *diff, Arena *memory) {
    charge(search, diff);
    if (!diff_fails_alike(diff, &search->best)) {
        return false;
    }
    if (is_smaller(search->stress->source, diff->input.text, search->best.input.text)) {
        search_keep(search, diff, memory);
    }
    return true;
}

static bool still_fails(StressSearch *search, Arena *memory, Input input) {
    DiffResult diff = search_run_one(memory, search, input);
    return !interrupt_signal() && consider(search, &diff, memory);
}

static bool fails_at_size(StressSearch *search, size_t size) {
    const StressOptions *stress = search->stress;
    for (uint64_t i = 0; i < SEEDS_PER_SIZE && has_budget(search); i++) {
        SCOPED_ARENA(memory);
        uint64_t seed = (stress->seed * SEEDS_PER_SIZE + i) ^ ((uint64_t)size << 40);
        Input input = input_of_kind(&memory, stress->source, &search->tester.solver, INPUT_RANDOM,
                                    seed, size);
        if (still_fails(search, &memory, input)) {
            return true;
        }
    }
    return false;
}

static void shrink_by_size(StressSearch *search) {
    size_t passing = 0;
    size_t failing = search->best.input.size;
    while (failing - passing > 1) {
        size_t middle = passing + (failing - passing) / 2;
        if (fails_at_size(search, middle)) {
            failing = middle;
        } else {
            passing = middle;
        }
    }
}

/* Returns whether it ran out of steps before the work reached `most_work`. */
static bool shrink_by_steps(StressSearch *search, size_t most_work) {
    SCOPED_ARENA(scratch);
    const InputSource *source = search->stress->source;
    Shrinker *shrinker = shrinker_start(&scratch, source->constraints, search->best.input.text);
    while (has_budget(search) && search->shrink_work < most_work) {
        SCOPED_ARENA(memory);
        Text candidate;
        if (!shrinker_next(shrinker, &memory, &candidate)) {
            return true;
        }
        Input input = input_adopt(&memory, source, &search->tester.solver, candidate);
        input.size = source->has_generator ? search->best.input.size : input.size;
        if (still_fails(search, &memory, input)) {
            shrinker_accept(shrinker, candidate);
        }
    }
    return false;
}

/* Stops a series at the first failure that is smaller than the best one. */
static bool stop_at_smaller(void *context, const DiffResult *diff, Arena *memory) {
    StressSearch *search = context;
    bool has_failed = consider(search, diff, memory);
    bool is_kept = has_failed && search->best.input.text.data == diff->input.text.data;
    return !is_kept && diff->status != DIFF_ERROR && has_budget(search);
}

/* Returns whether it found a failure of a smaller size. */
static bool search_below(StressSearch *search, size_t round) {
    const StressOptions *stress = search->stress;
    size_t size = search->best.input.size;
    if (size <= MAX(stress->source->sizes.smallest, 1) || !has_budget(search)) {
        return false;
    }
    InputSeries series = {~stress->seed + round, INPUTS_PER_ROUND, size - 1};
    search_run_series(search, series, stop_at_smaller, search);
    return search->best.input.size < size;
}

/* A long series opens with large inputs, so the first failure may be large although a rare small
 * input fails too. Steps cannot get from one to the other if sizes depend on each other, as a
 * cache's capacity and its calls do. So if the steps do not end soon, a series of small inputs is
 * tried. That is skipped for an exceeded limit, which only large inputs can cause. */
static void shrink_from_the_best_start(StressSearch *search) {
    const StressOptions *stress = search->stress;
    size_t small = stress->source->sizes.smallest + SMALL_SERIES_SIZES;
    if (search->best.input.size > small && !verdict_is_limit(search->best.verdict)) {
        if (shrink_by_steps(search, search->shrink_work + FIRST_STEPS_WORK)) {
            return;
        }
        if (search->best.input.size > small && has_budget(search)) {
            InputSeries series = {~stress->seed, SMALL_SERIES_INPUTS, small};
            search_run_series(search, series, stop_at_smaller, search);
        }
    }
    shrink_by_steps(search, MOST_WORK);
}

bool search_minimize(StressSearch *search) {
    const InputSource *source = search->stress->source;
    /* A generator may keep rules that the constraints lack, so its inputs are only cut if a
     * validator checks the result. */
    bool takes_steps =
        source->constraints && (!source->has_generator || source->problem->validator.path);
    search->progress.is_shrinking = true;
    for (size_t round = 1;; round++) {
        if (source->has_generator) {
            shrink_by_size(search);
        }
        if (takes_steps && round == 1) {
            shrink_from_the_best_start(search);
        } else if (takes_steps) {
            shrink_by_steps(search, MOST_WORK);
        }
        bool is_smallest = has_budget(search);
        if (round == MOST_ROUNDS || !search_below(search, round)) {
            return is_smallest;
        }
    }
}
