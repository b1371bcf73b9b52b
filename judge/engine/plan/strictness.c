#include "engine/plan/strictness.h"

/* Rust's `impl Solution` defines no class, and only its functions show it. */
static bool has_solution_class(const Outline *outline) {
    FOR_EACH(function, &outline->functions) {
        if (text_is(text_of(function->owner), "Solution")) {
            return true;
        }
    }
    return strings_contain(&outline->classes, "Solution");
}

bool strictness_applies(const Problem *problem, bool is_default, const Outline *outline) {
    if (problem->strict != STRICT_UNSET) {
        return problem->strict == STRICT_ON;
    }
    return is_default && !has_solution_class(outline);
}

Strictness strictness_for(const Problem *problem, const Plan *plan) {
    const Comparison *comparison = &problem->comparison;
    Strictness strict = {
        .is_on = true,
        .refuses_sets = comparison->order == ORDER_EXACT && !comparison->is_order_unstated,
    };
    FOR_EACH_SHAPE(shape) {
        /* A solver with no plan fails in any case, and a missing node would hide the reason. */
        bool is_needed = !plan || plan_has_shape(plan, shape);
        strict.shape_bits |= (unsigned)is_needed << (shape - shape_table);
    }
    return strict;
}
