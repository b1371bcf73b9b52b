#include "engine/planner.h"

#include <string.h>

#include "base/unicode.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    SAMPLED_INPUTS = 16,
    LISTED_CANDIDATES = 8,
    SHOWN_INPUT_BYTES = 100,
};

typedef bool Filter(const Function *function, const Demand *demand);

/* The functions that pass a filter, and those of them that fit best. */
typedef struct Choice {
    Entries candidates;
    Entries best;
} Choice;

static bool is_in_solution(const Function *function) {
    return function->owner && strcmp(function->owner, "Solution") == 0;
}

static bool has_the_name(const Function *function, const Demand *demand) {
    return demand->signature &&
           names_match(text_of(function->name), text_of(demand->signature->name));
}

static bool has_the_name_in_solution(const Function *function, const Demand *demand) {
    return has_the_name(function, demand) && is_in_solution(function) && function->is_public;
}

static bool has_the_name_outside_classes(const Function *function, const Demand *demand) {
    return has_the_name(function, demand) && !function->owner;
}

static bool is_named_solution(const Function *function, const Demand *demand) {
    (void)demand;
    return names_match(text_of(function->name), text_of("solution"));
}

static bool is_top_method(const Function *function, const Demand *demand) {
    (void)demand;
    return is_in_solution(function) && function->is_public && !function->is_called;
}

static bool is_callable(const Function *function, const Demand *demand) {
    (void)demand;
    return !function->owner || function->is_public;
}

static bool is_private(const Function *function, const Demand *demand) {
    return !is_callable(function, demand);
}

static bool is_top_function(const Function *function, const Demand *demand) {
    return is_callable(function, demand) && !function->is_called;
}

static bool is_top_free_function(const Function *function, const Demand *demand) {
    return !function->owner && is_top_function(function, demand);
}

static Choice choose(const Planner *planner, const Demand *demand, Filter *filter) {
    Choice choice = {0};
    Fit best = FIT_LOOSE;
    FOR_EACH(function, &planner->outline->functions) {
        if (function->is_constructor || !filter(function, demand)) {
            continue;
        }
        Entry entry;
        Fit fit = function_fit(planner->arena, function, demand, &entry);
        LIST_PUSH(planner->arena, &choice.candidates, entry);
        if (fit > best) {
            best = fit;
            choice.best.count = 0;
        }
        if (fit == best) {
            LIST_PUSH(planner->arena, &choice.best, entry);
        }
    }
    return choice;
}

/* Functions of one name are overloads or redefinitions, and the last is the one that stands. */
static bool take_if_single(const Planner *planner, const Choice *choice) {
    if (choice->best.count == 0) {
        return false;
    }
    const Entry *last = &choice->best.items[choice->best.count - 1];
    FOR_EACH(entry, &choice->best) {
        if (strcmp(entry->function->name, last->function->name) != 0) {
            return false;
        }
    }
    planner->plan->kind = PLAN_FUNCTION;
    LIST_PUSH(planner->arena, &planner->plan->entries, *last);
    return true;
}

static bool take_by(const Planner *planner, const Demand *demand, Filter *filter) {
    Choice choice = choose(planner, demand, filter);
    return take_if_single(planner, &choice);
}

/* Nothing shows what a variable's function takes, so it is given what the problem has. */
static Function *as_function(const Planner *planner, const Function *variable,
                             const Demand *demand) {
    Arena *arena = planner->arena;
    Function *function = ARENA_NEW(arena, Function);
    *function = *variable;
    size_t count = demand->signature ? demand->signature->parameters.count
                                     : json_count(planner->problem->cases.items[0].input);
    for (size_t i = 0; i < count; i++) {
        Declared parameter = variable->result;
        parameter.name = string_printf(arena, "argument%zu", i + 1);
        LIST_PUSH(arena, &function->parameters, parameter);
    }
    return function;
}

static bool take_variable(const Planner *planner, const Demand *demand) {
    Filter *filter = demand->signature ? has_the_name : is_named_solution;
    Choice choice = {0};
    FOR_EACH(variable, &planner->outline->variables) {
        Entry entry;
        if (filter(variable, demand) && (!variable->owner || is_in_solution(variable)) &&
            function_fit(planner->arena, as_function(planner, variable, demand), demand, &entry) !=
                FIT_NONE) {
            LIST_PUSH(planner->arena, &choice.best, entry);
        }
    }
    return take_if_single(planner, &choice);
}

static void add_demand(Buffer *message, const Demand *demand) {
    if (demand->signature) {
        buffer_printf(message, "\n  the problem  %s",
                      signature_format(message->arena, demand->signature));
    } else if (demand->inputs.count) {
        Text input = demand->inputs.items[0];
        Buffer compact = {.arena = message->arena};
        json_add_compact(&compact, input);
        Text shown = utf8_head(buffer_text(&compact), SHOWN_INPUT_BYTES);
        buffer_printf(message, "\n  the input    %.*s%s", TEXT_FORMAT(shown),
                      shown.size < compact.size ? "…" : "");
    }
}

/* On the sites, the answer to such a problem is its input, after both of the pair have had it. */
static bool is_round_trip(const Signature *signature, const Function *function,
                          const Outline *outline) {
    static const char *const pairs[][2] = {{"serialize", "deserialize"}, {"encode", "decode"}};
    if (signature->parameters.count != 1 ||
        !type_equal(signature->parameters.items[0].type, signature->result)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        FOR_EACH(other, &outline->functions) {
            if (names_match(text_of(function->name), text_of(pairs[i][0])) &&
                names_match(text_of(other->name), text_of(pairs[i][1]))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_cycle_position(const Signature *signature, const Function *function) {
    const Parameters *given = &signature->parameters;
    return given->count == 2 && given->items[0].type.base == TYPE_LIST &&
           strcmp(given->items[1].name, "pos") == 0 && function->parameters.count == 1;
}

/* For the sites' problems whose examples are not the function's arguments or its result. */
static const char *name_odd_shape(const Planner *planner, const Signature *signature,
                                  const Entries *candidates) {
    FOR_EACH(entry, candidates) {
        if (function_node_by_value(entry->function, signature)) {
            return NODE_BY_VALUE;
        }
        if (has_cycle_position(signature, entry->function)) {
            return "a list whose cycle the input gives by `pos` is not supported";
        }
        if (is_round_trip(signature, entry->function, planner->outline)) {
            return "a pair of functions that undo each other is not supported; add a "
                   "function \"solution\" that calls both";
        }
    }
    return NULL;
}

bool plan_fail_misfit(const Planner *planner, const char *headline, const Demand *demand,
                      const Entries *candidates) {
    Buffer message = {.arena = planner->arena};
    const char *unsupported = NULL;
    buffer_add_string(&message, headline);
    add_demand(&message, demand);
    for (size_t i = 0; i < candidates->count && i < LISTED_CANDIDATES; i++) {
        const Function *function = candidates->items[i].function;
        buffer_printf(&message, "\n  line %-6zu  %s", function->line, function->declaration);
        const char *why = fit_explain(planner->arena, &candidates->items[i], demand);
        if (why) {
            buffer_printf(&message, "\n               (%s)", why);
        }
        unsupported = unsupported ? unsupported : function_unsupported_type(function);
    }
    if (candidates->count > LISTED_CANDIDATES) {
        buffer_printf(&message, "\n  and %zu more", candidates->count - LISTED_CANDIDATES);
    }
    planner->plan->lacks_types = unsupported != NULL;
    if (unsupported) {
        buffer_printf(&message,
                      "\nthe type %s is not supported: judge passes numbers, strings, arrays, "
                      "ListNode and TreeNode, but no N-ary or graph nodes and no hidden API",
                      unsupported);
    }
    const char *shape =
        demand->signature ? name_odd_shape(planner, demand->signature, candidates) : NULL;
    if (shape) {
        buffer_printf(&message, "\n%s", shape);
    }
    return error_set(planner->error, "%s", buffer_string(&message));
}

static bool fail_for_no_function(const Planner *planner, const Demand *demand) {
    Choice top = choose(planner, demand, is_top_function);
    if (top.best.count > 1) {
        return plan_fail_misfit(planner,
                                "several functions fit, and none calls the others: name the one to "
                                "judge \"solution\", or as the signature names it",
                                demand, &top.best);
    }
    Choice all = choose(planner, demand, is_callable);
    Choice hidden = choose(planner, demand, is_private);
    if (hidden.best.count && !all.candidates.count) {
        return plan_fail_misfit(planner, "the method that fits is not public", demand,
                                &hidden.best);
    }
    const char *headline =
        all.candidates.count ? "no function fits" : "the file has no function to call, and no main";
    return plan_fail_misfit(planner, headline, demand, &all.candidates);
}

/* Where functions call each other in a ring, none is at the top. */
static bool take_from_a_ring(const Planner *planner, const Demand *demand) {
    return choose(planner, demand, is_top_function).candidates.count == 0 &&
           take_by(planner, demand, is_callable);
}

static bool choose_function_or_program(const Planner *planner, const Demand *demand) {
    if (take_by(planner, demand, has_the_name_in_solution) ||
        take_by(planner, demand, has_the_name_outside_classes) ||
        take_by(planner, demand, has_the_name) || take_by(planner, demand, is_named_solution) ||
        take_by(planner, demand, is_top_method)) {
        return true;
    }
    /* A helper class may have a method of the same name by chance. */
    Choice named = choose(planner, demand, has_the_name_in_solution);
    if (named.candidates.count == 0) {
        named = choose(planner, demand, has_the_name_outside_classes);
    }
    if (named.candidates.count) {
        return plan_fail_misfit(planner, "the function does not fit the problem's signature",
                                demand, &named.candidates);
    }
    if (take_variable(planner, demand)) {
        return true;
    }
    if (planner->outline->is_program && planner->problem->mode != MODE_FUNCTION) {
        planner->plan->kind = PLAN_PROGRAM;
        planner->plan->passes_over_functions =
            choose(planner, demand, is_top_function).best.count > 0;
        return true;
    }
    return take_by(planner, demand, is_top_free_function) ||
           take_by(planner, demand, is_top_function) || take_from_a_ring(planner, demand) ||
           fail_for_no_function(planner, demand);
}

static bool choose_answer_argument(const Planner *planner) {
    const Signature *signature = &planner->plan->entries.items[0].signature;
    const char *name = planner->problem->answer.argument;
    if (!name) {
        bool is_in_place = signature->result.base == TYPE_VOID && signature->parameters.count;
        planner->plan->answer_argument = is_in_place ? 0 : NO_ARGUMENT;
        return true;
    }
    for (size_t i = 0; i < signature->parameters.count; i++) {
        if (names_match(text_of(name), text_of(signature->parameters.items[i].name))) {
            planner->plan->answer_argument = (int)i;
            return true;
        }
    }
    return error_set(planner->error,
                     "the answer is to be left in \"%s\", but %s has no such parameter", name,
                     signature_format(planner->arena, signature));
}

/* Half of a round trip takes the argument, but none of its answers could be right. */
static bool check_is_whole(const Planner *planner, const Demand *demand) {
    const Entries *entries = &planner->plan->entries;
    const Entry *entry = &entries->items[0];
    bool is_half = demand->signature &&
                   is_round_trip(demand->signature, entry->function, planner->outline) &&
                   !has_the_name(entry->function, demand) &&
                   !type_serves(entry->reading.signature.result, demand->signature->result);
    return !is_half || plan_fail_misfit(planner, "no function fits", demand, entries);
}

static Demand function_demand(const Planner *planner) {
    const Problem *problem = planner->problem;
    Demand demand = {
        .language = planner->language,
        .signature = problem->signatures.count ? &problem->signatures.items[0] : NULL,
        .needs_result = !problem->answer.argument || problem->answer.is_prefix,
    };
    for (size_t i = 0; i < problem->cases.count && i < SAMPLED_INPUTS; i++) {
        LIST_PUSH(planner->arena, &demand.inputs, problem->cases.items[i].input);
    }
    return demand;
}

bool plan_choose(const Planner *planner) {
    const Problem *problem = planner->problem;
    Plan *plan = planner->plan;
    *plan = (Plan){.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};
    if (problem->mode == MODE_PROGRAM || problem_is_text(problem)) {
        return true;
    }
    if (problem->is_design || design_is_implied(planner)) {
        return design_choose(planner);
    }
    Demand demand = function_demand(planner);
    return choose_function_or_program(planner, &demand) &&
           (plan->kind == PLAN_PROGRAM ||
            (check_is_whole(planner, &demand) && choose_answer_argument(planner)));
}

const char *plan_describe(Arena *arena, const Plan *plan) {
    if (plan->kind == PLAN_DESIGN) {
        return string_printf(arena, "class %s", plan->class_name);
    }
    if (plan->kind != PLAN_FUNCTION) {
        return "program";
    }
    const Function *function = plan->entries.items[0].function;
    if (function->owner) {
        return string_printf(arena, "method %s.%s (line %zu)", function->owner, function->name,
                             function->line);
    }
    return string_printf(arena, "function %s (line %zu)", function->name, function->line);
}
