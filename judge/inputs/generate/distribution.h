/* Draws one value from a range, and puts a sequence in order, in the styles that expose faults. */
#pragma once

#include "inputs/model/random.h"
#include "inputs/model/rule.h"

typedef enum Spread {
    SPREAD_EVEN,
    SPREAD_NEAR,   /* around 0, or from 'a' */
    SPREAD_SCALED, /* as many short numbers as long ones */
    SPREAD_BOUNDS, /* the ends, 0, and their neighbours */
    SPREAD_HIGHEST,
    SPREAD_LOWEST,
    SPREAD_MIDDLE,
} Spread;

typedef enum Arrangement {
    ARRANGE_NOT,
    ARRANGE_ASCENDING,
    ARRANGE_DESCENDING,
    ARRANGE_RUNS,
} Arrangement;

typedef enum TreeShape {
    TREE_RANDOM,
    TREE_BALANCED,
    TREE_LEFT_CHAIN,
    TREE_RIGHT_CHAIN,
    TREE_ZIGZAG,
    TREE_SHAPE_COUNT,
} TreeShape;

/* How one parameter is filled. Zeroed, it is plain random. */
typedef struct DrawStyle {
    Spread spread;
    size_t palette; /* so many values are drawn and then repeated; 0 for no such limit */
    bool shares;    /* takes values that the input has already, and their sums */
    Arrangement arrangement;
    TreeShape shape;
} DrawStyle;

enum {
    LARGEST_PALETTE = 3
};

DrawStyle style_at_random(Random *random);

/* Closes the ends that nothing bounds, by `magnitude` for a number, and keeps to the type and to
 * the slot's sets. */
Range draw_range(const Slot *slot, Range range, Number magnitude);

/* `range` comes from draw_range and is not empty. `width` is how far SPREAD_NEAR goes. */
Number draw_value(Random *random, const Slot *slot, Range range, Spread spread, Number width);

/* A real number with all its decimals, which is very unlikely to come again. */
Number draw_fraction(Random *random, Range range);

/* Sorts the sequence if a rule says so, and else as the style says; gives a tree its shape. */
void arrange_items(Random *random, const Slot *slot, Datum *sequence, DrawStyle style);
