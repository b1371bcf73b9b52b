/* The one validation that cases, generated inputs and shrunk inputs all go through. It evaluates
 * each rule on the values themselves, and relies on none of the propagated ranges. */
#pragma once

#include "inputs/model/input.h"

/* The first rule that an input breaks, and where. */
typedef struct BrokenRule {
    const Rule *rule;
    size_t call;
    CallScope scope; /* of that call, unless the rule is a RULE_CALLS */
    Position position;
    Position earlier; /* of the value that this one repeats, or is out of order with */
} BrokenRule;

/* An implied rule needs no check, since it follows from others. */
static inline bool rule_is_checked(const Rule *rule, Strength weakest) {
    return rule->strength <= weakest && rule->strength != STRENGTH_IMPLIED;
}

/* Checks `check->rule` in `check->scope`, and fills in the positions if it is broken. */
bool rule_is_kept(BrokenRule *check);

/* Checks a rule about the sequence of calls. Any other rule passes. */
bool calls_are_legal(const Constraints *constraints, const Rule *rule, const InputValue *input,
                     BrokenRule *broken);

/* Checks the rules from the stated ones down to `weakest`. `broken` is meaningful only if it
 * returns false. */
bool input_is_legal(const Constraints *constraints, const InputValue *input, Strength weakest,
                    BrokenRule *broken);
