/* Repairs an input that breaks some rules, and changes no more than it must. The sampler needs that
 * for the rules that it cannot keep as it goes, such as "the edges form a tree". Mutating and
 * shrinking need it for whatever their change has broken.
 *
 * A round mends each broken rule in turn. That may break another, so there are several rounds. */
#pragma once

#include "inputs/generate/distribution.h"
#include "inputs/model/propagator.h"
#include "inputs/validate/validate.h"

typedef struct Repair {
    Arena *arena; /* owns the input */
    const Constraints *constraints;
    Strength weakest; /* of the rules to obey */
    Random random;
    TreeForm form; /* of a tree that has to be built */

    /* The call that is being mended, and the ranges that its lengths and scalars leave. */
    CallScope scope;
    const Range *ranges;
    bool has_no_room; /* the values ran out before all repeats were replaced */
} Repair;

/* Returns whether the input is legal in the end. If not, `broken` is a rule that stayed broken. */
bool input_repair(Repair *repair, InputValue *input, const Rule **broken);

/* repair_bounds.c: returns false if no scalars suit the call's lengths. */
bool repair_bounds(Propagator *propagator, const InputFields *parameters, InputValue *call);

/* repair_comparison.c: mends a RULE_COMPARE or a RULE_GENERAL, as far as it can. */
void repair_comparison(Repair *repair, const Rule *rule);

/* The finite range that a scalar field has in the call, and a random value from it. */
Range repair_range(const Repair *repair, const InputField *field);
Number repair_sample(Repair *repair, const InputField *field);
