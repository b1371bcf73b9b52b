#include "engine/plan/strictness.h"

bool strictness_applies(const Problem *problem, bool is_default, const Outline *outline) {
    if (problem->strict != STRICT_UNSET) {
        return problem->strict == STRICT_ON;
    }
    /* Rust's `impl Solution` defines no class, and only its functions show it. */
    return is_default && !strings_contain(&outline->classes, "Solution") &&
           !LIST_ANY(function, &outline->functions, text_is(text_of(function->owner), "Solution"));
}

Strictness strictness_for(const Problem *problem, const Plan *plan) {
    const Comparison *comparison = &problem->comparison;
    Strictness strict = {
        .is_on = true,
        .refuses_sets = comparison->order == ORDER_EXACT && !comparison->is_order_unstated,
    };
    FOR_ALL_SHAPES(shape) {
        /* A solver with no plan fails in any case, and a missing node would hide the reason. A
         * shared file has functions for other problems too. */
        bool is_needed =
            !plan || plan_has_shape(plan, shape) || (problem->file && shape_is_common(shape));
        strict.shape_bits |= (unsigned)is_needed << (shape - shape_table);
    }
    return strict;
}
