#include "inputs/generate/generate.h"

#include <math.h>
#include <sys/param.h>

#include "inputs/generate/repair.h"
#include "inputs/generate/sampler.h"

enum {
    ATTEMPTS = 60,
    FULL_SIZE_ATTEMPTS = 6,
    SMALL_SIZE = 10,
    MEDIUM_LENGTH = 200,
    MEDIUM_NUMBER = 100000,
    MEDIUM_TOTAL = 2000,
    FEWEST_LARGEST = 4,
};

/* The fractions of a series at which its small inputs end, and its medium ones. */
static const double small_lengths_share = 0.8;
static const double small_numbers_share = 0.3;
static const double medium_lengths_share = 0.985;
static const double medium_numbers_share = 0.9;

/* The shape of a largest grid, when the number of rows and their length share one bound. For a
 * program with several tests, "wide" means as many tests as possible. */
typedef enum Proportions {
    PROPORTIONS_LONG, /* as many rows as possible */
    PROPORTIONS_SQUARE,
    PROPORTIONS_WIDE,
} Proportions;

/* The largest inputs, which end a series. A short series has only the first few. */
static const struct {
    const char *name;
    Strategy strategy;
    Proportions proportions;
} largest_inputs[LARGEST_KIND_COUNT] = {
    {"highest", {.distribution = VALUES_HIGHEST}, PROPORTIONS_LONG},
    {"random", {.distribution = VALUES_UNIFORM}, PROPORTIONS_SQUARE},
    {"lowest", {.distribution = VALUES_LOWEST, .form = TREE_LEFT_CHAIN}, PROPORTIONS_WIDE},
    {"sorted", {.arrangement = ARRANGE_ASCENDING, .form = TREE_RIGHT_CHAIN}, PROPORTIONS_LONG},
    {"extremes", {.distribution = VALUES_BOUNDS, .form = TREE_BALANCED}, PROPORTIONS_SQUARE},
    {"reversed", {.arrangement = ARRANGE_DESCENDING, .form = TREE_ZIGZAG}, PROPORTIONS_WIDE},
    {"two values", {.distribution = VALUES_SMALL, .few_values = 2}, PROPORTIONS_LONG},
    {"highest, square",
     {.distribution = VALUES_HIGHEST, .form = TREE_BALANCED},
     PROPORTIONS_SQUARE},
};

static const struct {
    const char *name;
    Strategy items;
    bool has_high_numbers; /* scalar parameters are at their highest, and not in the middle */
} kinds[INPUT_KIND_COUNT] = {
    [INPUT_RANDOM] = {"random", .items = {0}},
    [INPUT_ALL_HIGHEST] = {"all equal, highest",
                           .items = {VALUES_HIGHEST, .form = TREE_LEFT_CHAIN}},
    [INPUT_ALL_LOWEST] = {"all equal, lowest", .items = {VALUES_LOWEST, .form = TREE_BALANCED}},
    [INPUT_SORTED] = {"sorted",
                      .items = {.arrangement = ARRANGE_ASCENDING, .form = TREE_RIGHT_CHAIN}},
    [INPUT_REVERSED] = {"reversed",
                        .items = {.arrangement = ARRANGE_DESCENDING, .form = TREE_LEFT_CHAIN}},
    [INPUT_FEW_VALUES] = {"few distinct values",
                          .items = {.few_values = MOST_FEW_VALUES, .form = TREE_ZIGZAG}},
    [INPUT_LOW_ITEMS_HIGH_NUMBERS] = {"lowest items, highest numbers",
                                      {VALUES_LOWEST, .form = TREE_BALANCED},
                                      .has_high_numbers = true},
    [INPUT_HIGH_NUMBERS] = {"highest numbers", .has_high_numbers = true},
};

#define ADD_GENERATOR "add a \"generator\""

/* Loosens the plan after a failed attempt: first the strategies, and later the size. */
static void relax(SamplingPlan *plan, const Constraints *constraints, size_t attempt,
                  size_t ceiling) {
    Random random = {hash_mix(plan->seed, attempt)};
    plan->seed = random.state;
    plan->numbers_first = attempt % 3 == 1;
    for (size_t i = 0; i < constraints->variables.count; i++) {
        Distribution distribution = plan->strategies[i].distribution;
        bool is_kept = attempt == 0 || (plan->lengths == LENGTHS_TIMED && attempt < 3);
        if (!is_kept) {
            distribution = random_one_in(&random, 2) ? VALUES_UNIFORM : VALUES_SMALL;
        }
        plan->strategies[i] = (Strategy){.distribution = distribution};
    }
    if (attempt < FULL_SIZE_ATTEMPTS) {
        return;
    }
    size_t smallest = constraints->sizes.smallest;
    if (plan->size > smallest + 2 * SMALL_SIZE) {
        plan->size = smallest + (plan->size - smallest) / 2;
    } else {
        size_t size = smallest + random_below(&random, attempt / 3);
        plan->size = MIN(ceiling, size);
        plan->inner = 1 + random_below(&random, SMALL_SIZE);
        plan->lengths = LENGTHS_RANDOM;
    }
}

static bool generate(Arena *arena, const Constraints *constraints, SamplingPlan *plan,
                     size_t ceiling, Text *input, Error *error) {
    if (!constraints->usual && constraints->sizes.is_capped) {
        return error_set(
            error, "every legal input has more than %d values, and none is made that large; %s",
            LARGEST_GENERATED_TOTAL, ADD_GENERATOR);
    }
    const Rule *conflict = NULL;
    const InputField *sized = constraints->size_field;
    TreeForm form = plan->strategies[sized ? sized->variable : 0].form;
    for (size_t attempt = 0; constraints->usual && attempt < ATTEMPTS; attempt++) {
        SCOPED_ARENA(scratch);
        InputValue made;
        Repair repair = {&scratch, constraints, STRENGTH_CAUTIOUS, {~plan->seed}, .form = form};
        /* Late attempts ignore the ceiling, since there may be no legal input that small. */
        if (sample_input(&scratch, constraints, plan, &made, &conflict) &&
            input_repair(&repair, &made, &conflict) &&
            (input_measure(constraints, &made) <= ceiling || attempt > ATTEMPTS / 2)) {
            *input = input_write(arena, constraints, &made);
            return true;
        }
        relax(plan, constraints, attempt, ceiling);
    }
    if (conflict) {
        return error_set(error,
                         "no input could be made that obeys \"%s\" and the other constraints; "
                         "correct them, or " ADD_GENERATOR,
                         conflict->line);
    }
    return error_set(error, "no input could be made that obeys the constraints; " ADD_GENERATOR);
}

/* Interpolates geometrically between `from` and `to` as `progress` goes from 0 to 1. */
static size_t grow(size_t from, size_t to, double progress) {
    size_t size = (size_t)((double)from * pow((double)to / (double)from, progress));
    return MIN(to, size);
}

/* Chooses the size of an input that is `progress`, from 0 to 1, of the way through a series. */
static size_t choose_size(Random *random, SizeRange sizes, size_t largest, double progress) {
    double small_share = sizes.is_number ? small_numbers_share : small_lengths_share;
    double medium_share = sizes.is_number ? medium_numbers_share : medium_lengths_share;
    size_t small = MIN(largest, sizes.smallest + SMALL_SIZE);
    size_t medium = MIN(largest, small + (sizes.is_number ? MEDIUM_NUMBER : MEDIUM_LENGTH));
    if (progress < small_share || small == largest) {
        double reached = sqrt(fmin(1, progress / small_share));
        size_t limit = (size_t)ceil((double)(small - sizes.smallest) * reached);
        return sizes.smallest + limit - random_below(random, 1 + (limit + 1) / 2);
    }
    if (progress < medium_share) {
        return grow(small, medium, (progress - small_share) / (medium_share - small_share));
    }
    return grow(medium, largest, (progress - medium_share) / (1 - medium_share));
}

/* Whether the size is a number of rows whose length can vary too. */
static bool has_rows(const Constraints *constraints) {
    const InputField *size_field = constraints->size_field;
    if (!size_field || !size_field->each || !size_field->each->each) {
        return false;
    }
    Range row = constraints->usual[size_field->each->id];
    return row.low < row.high;
}

static void plan_ordinary(SamplingPlan *plan, const Constraints *constraints, Random *random,
                          size_t largest, double progress) {
    bool has_size = constraints->sizes.quantity != NULL;
    SizeRange sizes = has_size ? constraints->sizes : (SizeRange){0};
    size_t size = choose_size(random, sizes, has_size ? largest : MEDIUM_LENGTH, progress);
    size_t row = choose_size(random, (SizeRange){0}, MEDIUM_LENGTH, progress);
    plan->size = size;
    plan->inner = MAX(2, MIN(row, MAX(SMALL_SIZE, MEDIUM_TOTAL / (size + 1))));
    if (size > sizes.smallest + SMALL_SIZE && has_rows(constraints) && random_one_in(random, 3)) {
        plan->size = sizes.smallest + random_below(random, SMALL_SIZE);
        plan->inner = size;
    }
    Strategy common = strategy_at_random(random);
    bool is_common = random_one_in(random, 2);
    for (size_t i = 0; i < constraints->variables.count; i++) {
        plan->strategies[i] = is_common ? common : strategy_at_random(random);
    }
}

/* Plans row `number` of largest_inputs. */
static void plan_largest(SamplingPlan *plan, const Constraints *constraints, size_t largest,
                         size_t number, bool has_ceiling) {
    plan->lengths = LENGTHS_MAXIMAL;
    plan->has_many_tests = largest_inputs[number].proportions == PROPORTIONS_WIDE && !has_ceiling;
    plan->size = largest;
    plan->inner = has_ceiling ? MAX(largest, SMALL_SIZE) : LARGEST_GENERATED_TOTAL;
    for (size_t i = 0; i < constraints->variables.count; i++) {
        plan->strategies[i] = largest_inputs[number].strategy;
    }
    if (!has_rows(constraints) || constraints->sizes.is_default) {
        return;
    }
    size_t row = constraints->size_field->each->id;
    Number beside_most_rows = constraints->largest[row].high;
    Number total = beside_most_rows * (Number)constraints->sizes.largest;
    Number width = constraints->usual[row].high;
    Proportions proportions = largest_inputs[number].proportions;
    if (beside_most_rows < width && proportions != PROPORTIONS_LONG) {
        width = proportions == PROPORTIONS_SQUARE ? fminl(width, sqrtl(total)) : width;
        plan->size = MIN(largest, MAX(1, (size_t)(total / fmaxl(1, width))));
    }
}

static size_t largest_in_series(const Constraints *constraints) {
    SizeRange sizes = constraints->sizes;
    if (!sizes.is_default) {
        return sizes.largest;
    }
    size_t reach = sizes.is_number ? DEFAULT_MAGNITUDE : DEFAULT_LENGTH;
    if (constraints->is_design) {
        reach = DEFAULT_CALLS;
    }
    return MIN(sizes.largest, MAX(reach, sizes.smallest + reach - 1));
}

bool generate_for_stress(Arena *arena, const Constraints *constraints, InputSeries series,
                         size_t index, Text *input, Error *error) {
    size_t ceiling =
        series.size_ceiling ? MAX(series.size_ceiling, constraints->sizes.smallest) : SIZE_MAX;
    size_t largest = MIN(ceiling, largest_in_series(constraints));
    size_t count = MAX(series.count, index + 1);
    size_t ending = MIN(count / 2, MIN(LARGEST_KIND_COUNT, FEWEST_LARGEST + count / 250));
    size_t ordinary = count - ending;
    Random random = {hash_mix(series.seed, index)};
    SamplingPlan plan = {.seed = random_below(&random, 0)};
    if (index < ordinary) {
        plan_ordinary(&plan, constraints, &random, largest, (double)index / (double)ordinary);
    } else {
        plan_largest(&plan, constraints, largest, index - ordinary, series.size_ceiling > 0);
    }
    return generate(arena, constraints, &plan, ceiling, input, error);
}

const char *largest_kind_name(size_t kind) {
    return largest_inputs[kind].name;
}

bool generate_largest(Arena *arena, const Constraints *constraints, size_t kind, uint64_t seed,
                      size_t size, Text *input, Error *error) {
    size_t largest = largest_in_series(constraints);
    size = MAX(constraints->sizes.smallest, MIN(size, largest));
    SamplingPlan plan = {.seed = hash_mix(seed, kind)};
    plan_largest(&plan, constraints, size, kind, size < largest);
    return generate(arena, constraints, &plan, SIZE_MAX, input, error);
}

const char *input_kind_name(Arena *arena, const Constraints *constraints, InputKind kind) {
    static const char *const forms[TREE_FORM_COUNT] = {
        [TREE_BALANCED] = "balanced",
        [TREE_LEFT_CHAIN] = "left chain",
        [TREE_RIGHT_CHAIN] = "right chain",
        [TREE_ZIGZAG] = "zigzag",
    };
    const char *form = forms[kinds[kind].items.form];
    if (form && LIST_ANY(field, &constraints->fields, (*field)->kind == FIELD_TREE)) {
        return string_printf(arena, "%s, %s", kinds[kind].name, form);
    }
    return kinds[kind].name;
}

bool generate_for_timing(Arena *arena, const Constraints *constraints, InputKind kind,
                         uint64_t seed, size_t size, Text *input, Error *error) {
    SizeRange sizes = constraints->sizes;
    SamplingPlan plan = {.seed = hash_mix(seed, size),
                         .size = MAX(sizes.smallest, MIN(size, sizes.largest)),
                         .inner = SMALL_SIZE,
                         .lengths = LENGTHS_TIMED};
    /* Numbers are fixed, since a `k` that varied at random would hide how time grows. */
    Strategy steady = {.distribution =
                           kinds[kind].has_high_numbers ? VALUES_HIGHEST : VALUES_MIDDLE};
    FOR_EACH(variable, &constraints->variables) {
        bool is_steady = !(*variable)->each && !constraints->is_design;
        plan.strategies[(*variable)->variable] = is_steady ? steady : kinds[kind].items;
    }
    return generate(arena, constraints, &plan, SIZE_MAX, input, error);
}
