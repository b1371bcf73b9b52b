#include "engine/plan/node_needs.h"

#include "source/site_classes.h"

static bool fail_as_unsure(Planner *planner, const char *message) {
    planner->failure = (PlanFailure){message, .is_unsure = true, .needs_site_code = true};
    return false;
}

static bool check_language(Planner *planner, const Signatures *signatures) {
    const Language *language = planner->language;
    const char *lack = language_lacks_nodes(planner->arena, language, signatures);
    return !lack || fail_as_unsure(planner, string_printf(planner->arena,
                                                          "this shape of problem is not supported "
                                                          "in %s: %s. Use another language",
                                                          language->name, lack));
}

/* A program could pass these by printing its input. */
static bool check_program(Planner *planner, const Signatures *signatures) {
    const Signature *signature = signatures->items;
    if (!signature_gives_input_back(signature)) {
        return true;
    }
    return (!language_calls_functions(planner->language) || check_language(planner, signatures)) &&
           fail_as_unsure(
               planner,
               string_printf(
                   planner->arena,
                   "this solver runs as a program, whose output cannot show that it %s. Write "
                   "the function %s",
                   signature->inverse ? "has encoded its input" : "has made a deep copy",
                   signature_format(planner->arena, signature)));
}

static bool plan_by_signature(Planner *planner, Outline *outline) {
    const Signatures *signatures = &planner->problem->signatures;
    const Shape *node = NULL;
    FOR_EACH(signature, signatures) {
        node = node ? node : signature_site_node(signature);
    }
    site_classes_settle(
        outline, node,
        LIST_ANY(each, signatures, signature_has_shape(each, &shape_table[SHAPE_NESTED])));
    bool is_planned = plan_choose(planner);
    if (is_planned && planner->plan.kind == PLAN_PROGRAM) {
        return check_program(planner, signatures);
    }
    return (!language_calls_functions(planner->language) || check_language(planner, signatures)) &&
           is_planned;
}

static bool declares_site_class(const Function *function) {
    return function->result.site_type.shape ||
           LIST_ANY(parameter, &function->parameters, parameter->site_type.shape);
}

/* Whether the plan passes the sites' classes, and can do so for every case. */
static bool needs_site_classes(const Planner *planner) {
    const Plan *plan = &planner->plan;
    Signatures signatures = {0};
    FOR_EACH(entry, &plan->entries) {
        LIST_PUSH(planner->arena, &signatures, entry->signature);
    }
    return LIST_ANY(entry, &plan->entries,
                    entry->function && declares_site_class(entry->function)) &&
           !language_lacks_nodes(planner->arena, planner->language, &signatures) &&
           plan->missing_methods.count == 0 &&
           (plan->kind == PLAN_DESIGN || LIST_ALL(test, &planner->problem->cases,
                                                  entry_takes(plan->entries.items, test->input)));
}

bool node_needs_plan(Planner *planner, Outline *outline) {
    if (planner->problem->signatures.count) {
        return plan_by_signature(planner, outline);
    }
    if (LIST_ANY(function, &outline->functions, declares_site_class(function))) {
        Planner attempt = *planner;
        site_classes_settle(outline, site_class_certain_node(outline),
                            !strings_contain(&outline->defined, "NestedInteger"));
        if (plan_choose(&attempt) && needs_site_classes(&attempt)) {
            *planner = attempt;
            return true;
        }
        site_classes_settle(outline, NULL, false);
    }
    return plan_choose(planner);
}
