/* The distributions from which single values are sampled, and the orders in which a sequence's
 * items are put. Uniform values rarely expose a fault, so these favour bounds, repeats and sorted
 * runs. */
#pragma once

#include "inputs/model/nodes.h"
#include "inputs/model/rule.h"

typedef enum Distribution {
    VALUES_UNIFORM,
    VALUES_SMALL,       /* close to 0, or to 'a' */
    VALUES_LOG_UNIFORM, /* every number of digits is equally likely */
    VALUES_BOUNDS,      /* the ends of the range, 0, and their neighbours */
    VALUES_HIGHEST,
    VALUES_LOWEST,
    VALUES_MIDDLE,
} Distribution;

typedef enum Arrangement {
    ARRANGE_NONE,
    ARRANGE_ASCENDING,
    ARRANGE_DESCENDING,
    ARRANGE_RUNS,
} Arrangement;

/* How the values of one parameter are chosen. A zeroed one is uniformly random. */
typedef struct Strategy {
    Distribution distribution;
    size_t few_values;  /* if not 0, only this many different values are used */
    bool reuses_values; /* prefers values that the input already has, and their sums */
    Arrangement arrangement;
    TreeForm form;
} Strategy;

enum {
    MOST_FEW_VALUES = 3
};

Strategy strategy_at_random(Random *random);

/* Makes `range` finite: an unbounded end is put `magnitude` away. It also keeps to the field's type
 * and allowed values. */
Range distribution_range(const InputField *field, Range range, Number magnitude);

/* `range` must come from distribution_range and not be empty. `width` is how far VALUES_SMALL
 * goes. */
Number distribution_sample(Random *random, const InputField *field, Range range,
                           Distribution distribution, Number width);

/* Samples a real number at full precision, so that it is very unlikely to be a repeat. */
Number distribution_sample_fraction(Random *random, Range range);

/* Sorts the sequence as a rule demands, or else as the strategy says. Gives a tree its shape. */
void strategy_arrange(Random *random, const InputField *field, InputValue *sequence,
                      Strategy strategy);
