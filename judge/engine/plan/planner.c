#include "engine/plan/planner.h"

#include <string.h>

#include "value/arguments.h"
#include "value/json.h"

enum {
    SAMPLED_INPUTS = 16,
    LISTED_CANDIDATES = 8,
    SHOWN_ARGUMENTS = 8,
};

typedef bool Filter(const Function *function, const Requirement *demand);

/* The functions that pass a filter, and those of them that fit best. */
typedef struct Choice {
    Entries candidates;
    Entries best;
} Choice;

static bool are_overloads(const Function *a, const Function *b) {
    return a->is_overloaded && strcmp(a->name, b->name) == 0 &&
           strcmp(a->owner ? a->owner : "", b->owner ? b->owner : "") == 0;
}

static bool is_in_solution(const Function *function) {
    return function->owner && strcmp(function->owner, "Solution") == 0;
}

static bool has_the_name(const Function *function, const Requirement *demand) {
    return demand->signature &&
           names_match(text_of(function->name), text_of(demand->signature->name));
}

static bool has_the_name_in_solution(const Function *function, const Requirement *demand) {
    return has_the_name(function, demand) && is_in_solution(function) && function->is_public;
}

static bool has_the_name_outside_classes(const Function *function, const Requirement *demand) {
    return has_the_name(function, demand) && !function->owner;
}

static bool is_named_solution(const Function *function, const Requirement *demand) {
    (void)demand;
    return names_match(text_of(function->name), text_of("solution"));
}

static bool is_private(const Function *function, const Requirement *demand) {
    (void)demand;
    return function->owner && !function->is_public;
}

/* A test that returns nothing is never the solution. */
static bool is_callable(const Function *function, const Requirement *demand) {
    return !is_private(function, demand) && !(function->is_test && function->returns_nothing);
}

static bool is_top_method(const Function *function, const Requirement *demand) {
    return is_in_solution(function) && is_callable(function, demand) && !function->is_called;
}

static bool gives_an_answer(const Function *function, const Requirement *demand) {
    return is_callable(function, demand) && !function->is_test && !function->returns_nothing;
}

static bool is_top_function(const Function *function, const Requirement *demand) {
    return is_callable(function, demand) && !function->is_called;
}

static bool is_top_free_function(const Function *function, const Requirement *demand) {
    return !function->owner && is_top_function(function, demand);
}

static Choice choose(const Planner *planner, const Requirement *demand, Filter *filter) {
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

static bool take_by(const Planner *planner, const Requirement *demand, Filter *filter) {
    Choice choice = choose(planner, demand, filter);
    return take_if_single(planner, &choice);
}

/* Nothing shows what a variable's function takes, so it is given what the problem has. */
static Function *as_function(const Planner *planner, const Function *variable,
                             const Requirement *demand) {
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

static bool take_variable(const Planner *planner, const Requirement *demand) {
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

/* The types that suit the arguments of the inputs with as many as the first. */
static const char *describe_inputs(Arena *arena, const Texts *inputs) {
    size_t count = input_arguments(arena, inputs->items[0]).count;
    if (count > SHOWN_ARGUMENTS) {
        return type_name(arena, type_of_values(inputs));
    }
    Texts columns[SHOWN_ARGUMENTS] = {0};
    FOR_EACH(input, inputs) {
        Texts arguments = input_arguments(arena, *input);
        for (size_t i = 0; i < count && arguments.count == count; i++) {
            LIST_PUSH(arena, &columns[i], arguments.items[i]);
        }
    }
    Strings types = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &types, type_name(arena, type_of_values(&columns[i])));
    }
    return strings_join(arena, &types, ", ");
}

/* A student sees this message, and the cases may be hidden, so it gives types and never values. */
static void add_demand(Buffer *message, const Requirement *demand) {
    if (demand->signature) {
        buffer_printf(message, "\n  the problem  %s",
                      signature_format(message->arena, demand->signature));
    } else if (demand->inputs.count) {
        buffer_printf(message, "\n  the input    (%s)",
                      describe_inputs(message->arena, &demand->inputs));
    }
}

bool plan_fail_misfit(const Planner *planner, const char *headline, const Requirement *demand,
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
    planner->plan->is_in_doubt = false;
    if (unsupported) {
        buffer_printf(&message,
                      "\nthe problem has no use for the type %s: its values are numbers, strings, "
                      "arrays, ListNode and TreeNode",
                      unsupported);
    }
    return error_set(planner->error, "%s", buffer_string(&message));
}

static bool fail_in_doubt(const Planner *planner, const Requirement *demand, const char *reason,
                          const Entries *candidates) {
    const char *headline =
        string_printf(planner->arena,
                      "cannot tell which function to judge: %s. Name it \"%s\", "
                      "or put its name in the problem's signature",
                      reason, demand->signature ? demand->signature->name : "solution");
    plan_fail_misfit(planner, headline, demand, candidates);
    planner->plan->is_in_doubt = true;
    return false;
}

/* A function that returns nothing can answer only by changing its first argument. */
static bool can_answer(const Planner *planner, const Requirement *demand, const Entry *entry) {
    const Signature *signature = &entry->signature;
    if (!entry->function->returns_nothing || !demand->needs_result) {
        return true;
    }
    if (signature->result.base != TYPE_VOID || demand->signature) {
        return signature->result.base == TYPE_VOID;
    }
    Case first = planner->problem->cases.items[0];
    return !first.has_expected ||
           (signature->parameters.count &&
            type_suits_all(signature->parameters.items[0].type, &(Texts){&first.expected, 1}));
}

/* The function at the top may only be there to try out another that fits too. */
static bool confirm_choice(const Planner *planner, const Requirement *demand) {
    Plan *plan = planner->plan;
    Entry chosen = plan->entries.items[0];
    if (!chosen.function->is_test && can_answer(planner, demand, &chosen)) {
        return true;
    }
    Entries rivals = choose(planner, demand, gives_an_answer).best;
    if (rivals.count == 0) {
        return true;
    }
    const char *reason =
        string_printf(planner->arena, "%s %s, and another function fits too", chosen.function->name,
                      chosen.function->is_test ? "may be a test" : "returns nothing");
    LIST_PUSH(planner->arena, &rivals, chosen);
    *plan = (Plan){.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};
    return fail_in_doubt(planner, demand, reason, &rivals);
}

static bool fail_for_no_function(const Planner *planner, const Requirement *demand) {
    Choice top = choose(planner, demand, is_top_function);
    if (top.best.count > 1) {
        return fail_in_doubt(planner, demand, "several functions fit, and none calls the others",
                             &top.best);
    }
    Choice all = choose(planner, demand, is_callable);
    if (all.best.count) {
        return fail_in_doubt(planner, demand, "each function that fits is called by another",
                             &all.candidates);
    }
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
static bool take_from_a_ring(const Planner *planner, const Requirement *demand) {
    return choose(planner, demand, is_top_function).candidates.count == 0 &&
           take_by(planner, demand, is_callable);
}

/* Where no function at the top fits, one of its overloads may, though it calls that one. */
static bool take_an_overload(const Planner *planner, const Requirement *demand) {
    Choice top = choose(planner, demand, is_top_function);
    Choice fitting = choose(planner, demand, is_callable);
    Choice overloads = {0};
    FOR_EACH(entry, &fitting.best) {
        FOR_EACH(other, &top.candidates) {
            if (are_overloads(entry->function, other->function)) {
                LIST_PUSH(planner->arena, &overloads.best, *entry);
            }
        }
    }
    return take_if_single(planner, &overloads);
}

/* A `main` that reads no input cannot answer the cases. It only tries a function out. */
static bool is_judged_as_program(const Planner *planner, const Requirement *demand) {
    const Outline *outline = planner->outline;
    if (!outline->is_program || planner->problem->mode == MODE_FUNCTION) {
        return false;
    }
    bool has_arguments = demand->signature
                             ? demand->signature->parameters.count
                             : demand->inputs.count &&
                                   input_arguments(planner->arena, demand->inputs.items[0]).count;
    return outline->reads_input || !has_arguments ||
           (choose(planner, demand, is_callable).best.count == 0 &&
            choose(planner, demand, is_private).best.count == 0);
}

/* No language can give a function a name that starts with a digit. */
static bool needs_the_name(const Planner *planner, const Requirement *demand) {
    return planner->is_strict && demand->signature && !is_digit(demand->signature->name[0]);
}

static bool take_by_convention(const Planner *planner, const Requirement *demand) {
    return !needs_the_name(planner, demand) &&
           (take_by(planner, demand, is_named_solution) || take_by(planner, demand, is_top_method));
}

static bool fail_for_the_name(const Planner *planner, const Requirement *demand) {
    Choice named = choose(planner, demand, has_the_name);
    if (named.candidates.count) {
        return plan_fail_misfit(planner, "the function does not fit the problem's signature",
                                demand, &named.candidates);
    }
    Choice all = choose(planner, demand, is_callable);
    const char *headline =
        string_printf(planner->arena, "the file has no function named %s", demand->signature->name);
    return plan_fail_misfit(planner, headline, demand, &all.candidates);
}

static bool choose_function_or_program(const Planner *planner, const Requirement *demand) {
    if (take_by(planner, demand, has_the_name_in_solution) ||
        take_by(planner, demand, has_the_name_outside_classes) ||
        take_by(planner, demand, has_the_name) || take_by_convention(planner, demand)) {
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
    if (is_judged_as_program(planner, demand)) {
        planner->plan->kind = PLAN_PROGRAM;
        planner->plan->passes_over_functions =
            choose(planner, demand, is_top_function).best.count > 0;
        return true;
    }
    if (needs_the_name(planner, demand)) {
        return fail_for_the_name(planner, demand);
    }
    bool is_taken = take_by(planner, demand, is_top_free_function) ||
                    take_by(planner, demand, is_top_function) ||
                    take_from_a_ring(planner, demand) || take_an_overload(planner, demand);
    return is_taken ? confirm_choice(planner, demand) : fail_for_no_function(planner, demand);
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

/* Every way to call a function must pass the argument that holds the answer, in the same place. */
static bool keeps_answer_argument(const Plan *plan, const Entry *entry) {
    if (plan->answer_argument == NO_ARGUMENT) {
        return true;
    }
    size_t index = (size_t)plan->answer_argument;
    return index < entry->signature.parameters.count &&
           entry->function->parameters.items[index].position ==
               plan->entries.items[0].function->parameters.items[index].position;
}

static bool is_taken(const Plan *plan, const char *name, Text input) {
    FOR_EACH(entry, &plan->entries) {
        if (entry->function && strcmp(entry->signature.name, name) == 0 &&
            entry_takes(entry, input)) {
            return true;
        }
    }
    return false;
}

static void add_form_for(const Planner *planner, const Entry *first, const Requirement *demand,
                         Text input) {
    const Function *own = first->function->declared_as;
    FOR_EACH(function, &planner->outline->functions) {
        Entry entry;
        if ((function == own ||
             (function->is_public && are_overloads(function, first->function))) &&
            function_fit_call(planner->arena, function, demand, input, &entry) != FIT_NONE &&
            keeps_answer_argument(planner->plan, &entry)) {
            entry.signature.name = first->signature.name;
            LIST_PUSH(planner->arena, &planner->plan->entries, entry);
            return;
        }
    }
}

void plan_add_forms(const Planner *planner, size_t index, const Requirement *demand) {
    Entry first = planner->plan->entries.items[index];
    if (demand->signature || !first.function ||
        (!first.function->declared_as && !first.function->is_overloaded)) {
        return;
    }
    FOR_EACH(input, &demand->inputs) {
        if (!is_taken(planner->plan, first.signature.name, *input)) {
            add_form_for(planner, &first, demand, *input);
        }
    }
}

static Requirement function_demand(const Planner *planner, size_t most_inputs) {
    const Problem *problem = planner->problem;
    Requirement demand = {
        .language = planner->language,
        .signature = problem->signatures.count ? &problem->signatures.items[0] : NULL,
        .needs_result = !problem->answer.argument || problem->answer.is_prefix,
    };
    for (size_t i = 0; i < problem->cases.count && i < most_inputs; i++) {
        LIST_PUSH(planner->arena, &demand.inputs, problem->cases.items[i].input);
    }
    return demand;
}

/* A sample of the cases chooses the function. If none takes any of those, all the cases do. */
static bool plan_function_or_program(const Planner *planner) {
    Requirement sample = function_demand(planner, SAMPLED_INPUTS);
    Requirement all = function_demand(planner, sample.signature ? 0 : SIZE_MAX);
    if (!choose_function_or_program(planner, &sample) &&
        (all.inputs.count <= SAMPLED_INPUTS || !choose_function_or_program(planner, &all))) {
        return false;
    }
    if (planner->plan->kind == PLAN_PROGRAM) {
        return true;
    }
    if (!choose_answer_argument(planner)) {
        return false;
    }
    plan_add_forms(planner, 0, &all);
    return true;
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
    return plan_function_or_program(planner);
}

static bool is_of_class(const Planner *planner, const Function *function) {
    return function->owner && function->is_public &&
           names_match(text_of(function->owner), text_of(planner->plan->class_name));
}

Forms plan_meant_functions(const Planner *planner, bool is_planned) {
    static Filter *const filters[] = {has_the_name, is_named_solution, is_top_method,
                                      is_top_free_function, is_top_function};
    const Plan *plan = planner->plan;
    Requirement demand = function_demand(planner, 0);
    Forms meant = {0};
    if (is_planned && plan->kind == PLAN_FUNCTION) {
        LIST_PUSH(planner->arena, &meant, plan->entries.items[0].function);
    }
    for (size_t i = 0; i < COUNT_OF(filters) && meant.count == 0; i++) {
        FOR_EACH(function, &planner->outline->functions) {
            if (plan->kind == PLAN_DESIGN
                    ? is_of_class(planner, function)
                    : !function->is_constructor && filters[i](function, &demand)) {
                LIST_PUSH(planner->arena, &meant, function);
            }
        }
    }
    return meant;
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
