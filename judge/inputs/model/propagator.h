/* Works out the range that the rules leave each slot. With nothing fixed, that finds contradictions
 * and the legal sizes. Fixing one quantity after another, and narrowing the rest each time, is how
 * an input is made and how a cut one is mended. */
#pragma once

#include "inputs/model/rule.h"

/* The part of `range` in which a comparison may hold, for one of the slots that it mentions. */
Range narrow_by_rule(const Rule *rule, const Slot *slot, Range range, Knowledge knowledge);

/* From the lowest to the highest value in `range` that the slot's sets and multiples allow. */
Range narrow_to_allowed(const Slot *slot, Range range);

/* The ranges of all slots, and the rules that narrow them. */
typedef struct Narrower {
    const Constraints *constraints;
    const RuleList *rules;
    Force weakest; /* rules of less force are passed over */
    Range *ranges;
    Range *spare;
    const Rule *culprit; /* the last rule that left a slot no value */
} Narrower;

/* Starts from a copy of `ranges`, or with NULL from what no rule has narrowed. */
Narrower narrower_start(Arena *arena, const Constraints *constraints, const RuleList *rules,
                        Force weakest, const Range *ranges);

/* False if a place that must be there is left no value. */
bool narrower_settle(Narrower *narrower);

/* Turns to a call of a design class's method. `constructed` has the ranges as the constructor's
 * call left them, and `fresh` those that the method's own parameters start from. */
bool narrower_enter(Narrower *narrower, const Method *method, const Range *constructed,
                    const Range *fresh);

/* Fixes a slot that is one single place, and settles. On failure nothing has changed. */
bool narrower_fix(Narrower *narrower, const Slot *slot, Number value);

/* The same, at `value` or else at one near it or below it that works; `value` gets that. */
bool narrower_fix_near(Narrower *narrower, const Slot *slot, Number *value);

/* Whether an input within the ranges has the slot for certain. */
bool slot_is_certain(const Slot *slot, const Range *ranges);
/* Whether it may have a place of which this is the narrowest slot. */
bool slot_is_possible(const Slot *slot, const Range *ranges);
