#include "inputs/generate/generate.h"

#include <math.h>

#include "inputs/generate/sampler.h"
#include "inputs/parse/derive.h"

enum {
    ATTEMPTS = 60,
    FULL_SIZE_ATTEMPTS = 6,
    SMALL_SIZE = 10,
    MEDIUM_LENGTH = 200,
    MEDIUM_NUMBER = 100000,
    MEDIUM_TOTAL = 2000,
    FEWEST_LARGEST = 4,
    MOST_LARGEST = 8,
};

/* Where, as shares of a hunt, its small inputs end and its medium ones. */
static const double small_lengths_share = 0.8;
static const double small_numbers_share = 0.3;
static const double medium_lengths_share = 0.985;
static const double medium_numbers_share = 0.9;

typedef enum Proportions {
    PROPORTIONS_LONG,   /* as many rows as there may be */
    PROPORTIONS_SQUARE, /* these two differ from it where rows and their lengths share a bound */
    PROPORTIONS_WIDE,
} Proportions;

/* The inputs that end a hunt. A short one has only the first few. */
static const struct {
    DrawStyle style;
    Proportions proportions;
} finale[MOST_LARGEST] = {
    {{.spread = SPREAD_HIGHEST}, PROPORTIONS_LONG},
    {{.spread = SPREAD_EVEN}, PROPORTIONS_SQUARE},
    {{.spread = SPREAD_LOWEST, .shape = TREE_LEFT_CHAIN}, PROPORTIONS_WIDE},
    {{.arrangement = ARRANGE_ASCENDING, .shape = TREE_RIGHT_CHAIN}, PROPORTIONS_LONG},
    {{.spread = SPREAD_BOUNDS, .shape = TREE_BALANCED}, PROPORTIONS_SQUARE},
    {{.arrangement = ARRANGE_DESCENDING, .shape = TREE_ZIGZAG}, PROPORTIONS_WIDE},
    {{.spread = SPREAD_NEAR, .palette = 2}, PROPORTIONS_LONG},
    {{.spread = SPREAD_HIGHEST, .shape = TREE_BALANCED}, PROPORTIONS_SQUARE},
};

static const struct {
    const char *name;
    DrawStyle items;
    Spread numbers; /* a `k` that jumped about between sizes would hide how the time grows */
} kinds[INPUT_KIND_COUNT] = {
    [INPUT_RANDOM] = {"random", {0}, SPREAD_MIDDLE},
    [INPUT_ALL_HIGHEST] = {"all equal, highest",
                           {.spread = SPREAD_HIGHEST, .shape = TREE_LEFT_CHAIN},
                           SPREAD_MIDDLE},
    [INPUT_ALL_LOWEST] = {"all equal, lowest",
                          {.spread = SPREAD_LOWEST, .shape = TREE_BALANCED},
                          SPREAD_MIDDLE},
    [INPUT_SORTED] = {"sorted",
                      {.arrangement = ARRANGE_ASCENDING, .shape = TREE_RIGHT_CHAIN},
                      SPREAD_MIDDLE},
    [INPUT_REVERSED] = {"reversed",
                        {.arrangement = ARRANGE_DESCENDING, .shape = TREE_LEFT_CHAIN},
                        SPREAD_MIDDLE},
    [INPUT_FEW_VALUES] = {"few distinct values",
                          {.palette = LARGEST_PALETTE, .shape = TREE_ZIGZAG},
                          SPREAD_MIDDLE},
    [INPUT_LOW_ITEMS_HIGH_NUMBERS] = {"lowest items, highest numbers",
                                      {.spread = SPREAD_LOWEST, .shape = TREE_BALANCED},
                                      SPREAD_HIGHEST},
    [INPUT_HIGH_NUMBERS] = {"highest numbers", {0}, SPREAD_HIGHEST},
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t greatest(size_t a, size_t b) {
    return a > b ? a : b;
}

SizeRange input_sizes(const Constraints *constraints) {
    return constraints->sizes;
}

size_t input_size(const Constraints *constraints, Text input) {
    SCOPED_ARENA(scratch);
    Datum datum;
    return input_read(&scratch, constraints, input, &datum) ? input_measure(constraints, &datum)
                                                            : 0;
}

/* Each failure gives up a little more of what was asked for: the style, then the size. */
static void relax(InputRecipe *recipe, const Constraints *constraints, size_t attempt,
                  size_t ceiling) {
    Random random = {hash_mix(recipe->seed, attempt)};
    recipe->seed = random.state;
    recipe->numbers_first = attempt % 3 == 1;
    for (size_t i = 0; i < constraints->variables.count; i++) {
        Spread spread = recipe->styles[i].spread;
        bool is_kept = attempt == 0 || (recipe->fullness == FULLNESS_TIMED && attempt < 3);
        spread = is_kept ? spread : random_one_in(&random, 2) ? SPREAD_EVEN : SPREAD_NEAR;
        recipe->styles[i] = (DrawStyle){.spread = spread};
    }
    if (attempt < FULL_SIZE_ATTEMPTS) {
        return;
    }
    size_t smallest = constraints->sizes.smallest;
    if (recipe->size > smallest + 2 * SMALL_SIZE) {
        recipe->size = smallest + (recipe->size - smallest) / 2;
    } else {
        recipe->size = least(ceiling, smallest + random_below(&random, attempt / 3));
        recipe->inner = 1 + random_below(&random, SMALL_SIZE);
        recipe->fullness = FULLNESS_ANY;
    }
}

static bool explain_failure(const Rule *culprit, Error *error) {
    const char *remedy = "add a \"generator\" to problem.json";
    if (culprit) {
        return error_set(error,
                         "no input could be made that obeys \"%s\" and the other constraints; "
                         "correct them, or %s",
                         culprit->line, remedy);
    }
    return error_set(error, "no input could be made that obeys the constraints; %s", remedy);
}

static bool generate(Arena *arena, const Constraints *constraints, InputRecipe *recipe,
                     size_t ceiling, Text *input, Error *error) {
    if (!constraints->usual && !constraints->sizes.is_capped) {
        return explain_failure(NULL, error);
    }
    if (!constraints->usual) {
        return error_set(error,
                         "every legal input has more than %d values, and none is made that large; "
                         "add a \"generator\" to problem.json",
                         LARGEST_GENERATED_TOTAL);
    }
    const Rule *culprit = NULL;
    for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        SCOPED_ARENA(scratch);
        Datum made;
        Breach breach;
        if (make_input(&scratch, constraints, recipe, &made, &culprit)) {
            /* The ceiling gives way last of all: no legal input may be that small. */
            bool fits = input_measure(constraints, &made) <= ceiling || attempt > ATTEMPTS / 2;
            if (!input_is_legal(constraints, &made, &breach)) {
                culprit = breach.rule;
            } else if (fits) {
                *input = input_write(arena, constraints, &made);
                return true;
            }
        }
        relax(recipe, constraints, attempt, ceiling);
    }
    return explain_failure(culprit, error);
}

/* From `from` to `to` as `progress` goes from 0 to 1, by equal factors. */
static size_t grow(size_t from, size_t to, double progress) {
    return least(to, (size_t)((double)from * pow((double)to / (double)from, progress)));
}

static size_t choose_size(Random *random, SizeRange sizes, size_t largest, double progress) {
    double small_share = sizes.is_number ? small_numbers_share : small_lengths_share;
    double medium_share = sizes.is_number ? medium_numbers_share : medium_lengths_share;
    size_t small = least(largest, sizes.smallest + SMALL_SIZE);
    size_t medium = least(largest, small + (sizes.is_number ? MEDIUM_NUMBER : MEDIUM_LENGTH));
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

static bool has_rows(const Constraints *constraints) {
    const Slot *sized = constraints->sized;
    if (!sized || !sized->each || !sized->each->each) {
        return false;
    }
    Range row = constraints->usual[sized->each->id];
    return row.low < row.high;
}

static void plan_ordinary(InputRecipe *recipe, const Constraints *constraints, Random *random,
                          size_t largest, double progress) {
    bool has_size = constraints->sizes.quantity != NULL;
    SizeRange sizes = has_size ? constraints->sizes : (SizeRange){0};
    size_t size = choose_size(random, sizes, has_size ? largest : MEDIUM_LENGTH, progress);
    size_t row = choose_size(random, (SizeRange){0}, MEDIUM_LENGTH, progress);
    recipe->size = size;
    recipe->inner = greatest(2, least(row, greatest(SMALL_SIZE, MEDIUM_TOTAL / (size + 1))));
    if (size > sizes.smallest + SMALL_SIZE && has_rows(constraints) && random_one_in(random, 3)) {
        recipe->size = sizes.smallest + random_below(random, SMALL_SIZE);
        recipe->inner = size;
    }
    DrawStyle common = style_at_random(random);
    bool is_common = random_one_in(random, 2);
    for (size_t i = 0; i < constraints->variables.count; i++) {
        recipe->styles[i] = is_common ? common : style_at_random(random);
    }
}

static void plan_largest(InputRecipe *recipe, const Constraints *constraints, size_t largest,
                         size_t number, bool has_ceiling) {
    recipe->fullness = FULLNESS_FULL;
    recipe->size = largest;
    recipe->inner = has_ceiling ? greatest(largest, SMALL_SIZE) : LARGEST_GENERATED_TOTAL;
    for (size_t i = 0; i < constraints->variables.count; i++) {
        recipe->styles[i] = finale[number].style;
    }
    if (!has_rows(constraints) || constraints->sizes.is_default) {
        return;
    }
    size_t row = constraints->sized->each->id;
    Number beside_most_rows = constraints->largest[row].high;
    Number total = beside_most_rows * (Number)constraints->sizes.largest;
    if (beside_most_rows < constraints->usual[row].high &&
        finale[number].proportions != PROPORTIONS_LONG) {
        Number width = constraints->usual[row].high;
        width =
            finale[number].proportions == PROPORTIONS_SQUARE ? fminl(width, sqrtl(total)) : width;
        recipe->size = least(largest, greatest(1, (size_t)(total / fmaxl(1, width))));
    }
}

static size_t largest_hunted(const Constraints *constraints) {
    SizeRange sizes = constraints->sizes;
    size_t reach = constraints->is_design ? DEFAULT_CALLS
                   : sizes.is_number      ? DEFAULT_MAGNITUDE
                                          : DEFAULT_LENGTH;
    return sizes.is_default ? least(sizes.largest, greatest(reach, sizes.smallest + reach - 1))
                            : sizes.largest;
}

bool generate_for_hunt(Arena *arena, const Constraints *constraints, Hunt hunt, size_t index,
                       Text *input, Error *error) {
    size_t ceiling =
        hunt.size_ceiling ? greatest(hunt.size_ceiling, constraints->sizes.smallest) : SIZE_MAX;
    size_t largest = least(ceiling, largest_hunted(constraints));
    size_t count = greatest(hunt.count, index + 1);
    size_t ending = least(count / 2, least(MOST_LARGEST, FEWEST_LARGEST + count / 250));
    size_t ordinary = count - ending;
    Random random = {hash_mix(hunt.seed, index)};
    InputRecipe recipe = {.seed = random_below(&random, 0)};
    if (index < ordinary) {
        plan_ordinary(&recipe, constraints, &random, largest, (double)index / (double)ordinary);
    } else {
        plan_largest(&recipe, constraints, largest, index - ordinary, hunt.size_ceiling > 0);
    }
    return generate(arena, constraints, &recipe, ceiling, input, error);
}

const char *input_kind_name(Arena *arena, const Constraints *constraints, InputKind kind) {
    static const char *const shapes[TREE_SHAPE_COUNT] = {
        [TREE_BALANCED] = "balanced",
        [TREE_LEFT_CHAIN] = "left chain",
        [TREE_RIGHT_CHAIN] = "right chain",
        [TREE_ZIGZAG] = "zigzag",
    };
    const char *shape = shapes[kinds[kind].items.shape];
    FOR_EACH(slot, &constraints->slots) {
        if ((*slot)->kind == SLOT_TREE && shape) {
            return string_printf(arena, "%s, %s", kinds[kind].name, shape);
        }
    }
    return kinds[kind].name;
}

bool generate_for_timing(Arena *arena, const Constraints *constraints, InputKind kind,
                         uint64_t seed, size_t size, Text *input, Error *error) {
    SizeRange sizes = constraints->sizes;
    InputRecipe recipe = {.seed = hash_mix(seed, size),
                          .size = greatest(sizes.smallest, least(size, sizes.largest)),
                          .inner = SMALL_SIZE,
                          .fullness = FULLNESS_TIMED};
    FOR_EACH(variable, &constraints->variables) {
        bool is_steady = !(*variable)->each && !constraints->is_design;
        recipe.styles[(*variable)->variable] =
            is_steady ? (DrawStyle){.spread = kinds[kind].numbers} : kinds[kind].items;
    }
    return generate(arena, constraints, &recipe, SIZE_MAX, input, error);
}
