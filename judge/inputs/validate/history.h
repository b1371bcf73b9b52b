/* Checks a RULE_HISTORY, which is about a call and the calls before it: `pop` needs an item, times
 * only grow, the sizes of a program's tests have a bounded sum. A History is shown the calls in
 * order, and admits or refuses each. Validation reports the first that it refuses, and repair drops
 * them all.
 *
 * The items of an object are counted from its calls. An adder adds one, and a remover takes one:
 * the one that its argument names, if it has an argument. Under a cautious rule it takes every item
 * of that value, so that the count is never too high, whether or not the object keeps duplicates.
 */
#pragma once

#include "inputs/model/input.h"
#include "inputs/model/random.h"

typedef struct CallHistory {
    Arena *arena;
    const Constraints *constraints;
    const Rule *rule;
    Number total; /* the items, or the sum so far */
    const InputValue *last;
    HashSet seen;
    struct ItemCount *counts; /* a hash table of the items, by value */
    size_t capacity;
} CallHistory;

CallHistory history_start(Arena *arena, const Constraints *constraints, const Rule *rule,
                          const InputValue *input);

/* `call` is the next one after the constructor, and `scope` has its arguments. A call that is
 * refused leaves no trace. */
bool history_admits(CallHistory *history, const InputValue *call, const CallScope *scope);
