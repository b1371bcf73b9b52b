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

static void add_node(Strictness *strict, Type type) {
    strict->has_list_node |= type.base == TYPE_LIST;
    strict->has_tree_node |= type.base == TYPE_TREE;
}

static void add_nodes(Strictness *strict, const Signature *signature) {
    add_node(strict, signature->result);
    FOR_EACH(parameter, &signature->parameters) {
        add_node(strict, parameter->type);
    }
}

Strictness strictness_for(const Problem *problem, const Plan *plan) {
    const Comparison *comparison = &problem->comparison;
    Strictness strict = {
        .is_on = true,
        .refuses_sets = comparison->order == ORDER_EXACT && !comparison->is_order_unstated,
    };
    if (!plan) {
        /* The solver fails anyway, and an error about a missing node type would hide the reason. */
        strict.has_list_node = strict.has_tree_node = true;
        return strict;
    }
    FOR_EACH(entry, &plan->entries) {
        add_nodes(&strict, &entry->signature);
        add_nodes(&strict, &entry->reading.signature);
    }
    return strict;
}
