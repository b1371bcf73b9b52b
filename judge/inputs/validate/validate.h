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

/* Checks the stated rules. `broken` is meaningful only if it returns false. */
bool input_is_legal(const Constraints *constraints, const InputValue *input, BrokenRule *broken);
