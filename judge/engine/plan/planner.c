/* A function is chosen by a series of rules. Each rule looks at the functions that have certain
 * traits, and decides if exactly one of them fits best. The signature's name comes first, then the
 * sites' conventions, then a `main` that reads input, and last the function that no other calls. */
#include "engine/plan/planner.h"

#include <string.h>
#include <sys/param.h>

#include "engine/plan/design_class.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    SAMPLED_INPUTS = 16
};

const Plan plan_as_program = {.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};

typedef enum FunctionTrait {
    HAS_SIGNATURE_NAME = 1 << 0,
    IS_NAMED_SOLUTION = 1 << 1,
    IS_IN_CLASS_SOLUTION = 1 << 2,
    IS_OUTSIDE_CLASSES = 1 << 3,
    IS_PRIVATE = 1 << 4,
    IS_ACCESSIBLE = 1 << 5,
    IS_CALLABLE = 1 << 6,  /* it is accessible, and is not a test that returns nothing */
    IS_OUTERMOST = 1 << 7, /* it is callable, and no other function calls it */
    GIVES_ANSWER = 1 << 8, /* it is callable, is not a test, and returns a value */
} FunctionTrait;

/* The functions that have some traits, and those among them that fit best. */
typedef struct Shortlist {
    Entries all;
    Entries best;
} Shortlist;

static unsigned traits_of(const Function *function, const Signature *signature) {
    Text name = text_of(function->name);
    bool is_private = function->owner && !function->is_public;
    bool is_callable = !is_private && !(function->is_test && function->returns_nothing);
    return HAS_SIGNATURE_NAME * (signature && names_match(name, text_of(signature->name))) |
           IS_NAMED_SOLUTION * names_match(name, text_of("solution")) |
           IS_IN_CLASS_SOLUTION * text_is(text_of(function->owner), "Solution") |
           IS_OUTSIDE_CLASSES * !function->owner | IS_PRIVATE * is_private |
           IS_ACCESSIBLE * !is_private | IS_CALLABLE * is_callable |
           IS_OUTERMOST * (is_callable && !function->is_called) |
           GIVES_ANSWER * (is_callable && !function->is_test && !function->returns_nothing);
}

static bool has_traits(const Function *function, const Signature *signature, unsigned traits) {
    return !function->is_constructor && (traits_of(function, signature) & traits) == traits;
}

static Shortlist shortlist(const Planner *planner, const Requirement *needs, unsigned traits) {
    Shortlist list = {0};
    FitLevel best = FIT_LOOSE;
    FOR_EACH(function, &planner->outline->functions) {
        if (!has_traits(function, needs->signature, traits)) {
            continue;
        }
        Entry entry;
        FitLevel fit = fit_function(planner->arena, function, needs, &entry);
        LIST_PUSH(planner->arena, &list.all, entry);
        if (fit > best) {
            best = fit;
            list.best.count = 0;
        }
        if (fit == best) {
            LIST_PUSH(planner->arena, &list.best, entry);
        }
    }
    return list;
}

/* Functions of one name count as one. They are overloads or redefinitions, and the last is used. */
static bool choose_if_single(Planner *planner, Entries entries) {
    const Entry *last = entries.count ? &entries.items[entries.count - 1] : NULL;
    if (!last ||
        LIST_ANY(entry, &entries, strcmp(entry->function->name, last->function->name) != 0)) {
        return false;
    }
    planner->plan.kind = PLAN_FUNCTION;
    LIST_PUSH(planner->arena, &planner->plan.entries, *last);
    return true;
}

static bool choose_by(Planner *planner, const Requirement *needs, unsigned traits) {
    return choose_if_single(planner, shortlist(planner, needs, traits).best);
}

/* A variable that holds a function declares no parameters, so it gets as many as the problem has.
 */
static bool choose_variable(Planner *planner, const Requirement *needs) {
    Arena *arena = planner->arena;
    const Signature *signature = needs->signature;
    size_t count = signature ? signature->parameters.count : 0;
    if (!signature && needs->inputs.count) {
        count = json_count(needs->inputs.items[0]);
    }
    Entries fitting = {0};
    FOR_EACH(variable, &planner->outline->variables) {
        unsigned traits = traits_of(variable, signature);
        if (!(traits & (signature ? HAS_SIGNATURE_NAME : IS_NAMED_SOLUTION)) ||
            !(traits & (IS_OUTSIDE_CLASSES | IS_IN_CLASS_SOLUTION))) {
            continue;
        }
        Function *function = ARENA_NEW(arena, Function);
        *function = *variable;
        for (size_t i = 0; i < count; i++) {
            Declared parameter = variable->result;
            parameter.name = string_printf(arena, "argument%zu", i + 1);
            LIST_PUSH(arena, &function->parameters, parameter);
        }
        Entry entry;
        if (fit_function(arena, function, needs, &entry) != FIT_NONE) {
            LIST_PUSH(arena, &fitting, entry);
        }
    }
    return choose_if_single(planner, fitting);
}

static bool fail_to_fit(Planner *planner, const Requirement *needs, const char *headline,
                        Entries candidates) {
    planner->failure = fit_failure(planner->arena, headline, needs, &candidates);
    return false;
}

static bool fail_as_ambiguous(Planner *planner, const Requirement *needs, const char *reason,
                              Entries candidates) {
    const char *headline =
        string_printf(planner->arena,
                      "cannot tell which function to judge: %s. Name it \"%s\", "
                      "or put its name in the problem's signature",
                      reason, needs->signature ? needs->signature->name : "solution");
    fail_to_fit(planner, needs, headline, candidates);
    planner->failure.is_unsure = !planner->failure.lacks_types;
    return false;
}

/* A function that returns nothing can answer only by changing its first argument. */
static bool can_answer(const Planner *planner, const Requirement *needs, const Entry *entry) {
    const Signature *signature = &entry->signature;
    if (!entry->function->returns_nothing || !needs->needs_result) {
        return true;
    }
    if (signature->result.base != TYPE_VOID || needs->signature) {
        return signature->result.base == TYPE_VOID;
    }
    Case first = planner->problem->cases.items[0];
    return !first.has_expected ||
           (signature->parameters.count &&
            type_suits_all(signature->parameters.items[0].type, &(Texts){&first.expected, 1}));
}

/* The outermost function may only be there to try out another. If it looks so and another function
 * fits, this takes the choice back. */
static bool confirm_outermost(Planner *planner, const Requirement *needs) {
    Entry chosen = planner->plan.entries.items[0];
    bool is_doubted = chosen.function->is_test || !can_answer(planner, needs, &chosen);
    Entries rivals = is_doubted ? shortlist(planner, needs, GIVES_ANSWER).best : (Entries){0};
    if (rivals.count == 0) {
        return true;
    }
    const char *reason =
        string_printf(planner->arena, "%s %s, and another function fits too", chosen.function->name,
                      chosen.function->is_test ? "may be a test" : "returns nothing");
    LIST_PUSH(planner->arena, &rivals, chosen);
    planner->plan = plan_as_program;
    return fail_as_ambiguous(planner, needs, reason, rivals);
}

static bool choose_outermost(Planner *planner, const Requirement *needs) {
    if (choose_by(planner, needs, IS_OUTERMOST | IS_OUTSIDE_CLASSES)) {
        return confirm_outermost(planner, needs);
    }
    Shortlist outermost = shortlist(planner, needs, IS_OUTERMOST);
    Shortlist callable = shortlist(planner, needs, IS_CALLABLE);
    /* An outermost function that does not fit may have an overload that does. If the functions call
     * each other in a ring and none is outermost, any that fits can stand in. */
    Entries substitutes = callable.best;
    LIST_KEEP(entry, &substitutes,
              outermost.all.count == 0 ||
                  LIST_ANY(other, &outermost.all,
                           functions_are_overloads(entry->function, other->function)));
    if (choose_if_single(planner, outermost.best) || choose_if_single(planner, substitutes)) {
        return confirm_outermost(planner, needs);
    }
    if (outermost.best.count > 1) {
        return fail_as_ambiguous(planner, needs, "several functions fit, and none calls the others",
                                 outermost.best);
    }
    if (callable.best.count) {
        return fail_as_ambiguous(planner, needs, "each function that fits is called by another",
                                 callable.all);
    }
    if (callable.all.count) {
        return fail_to_fit(planner, needs, "no function fits", callable.all);
    }
    Entries hidden = shortlist(planner, needs, IS_PRIVATE).best;
    return fail_to_fit(planner, needs,
                       hidden.count ? "the method that fits is not public"
                                    : "the file has no function to call, and no main",
                       hidden);
}

/* A `main` that reads no input cannot answer the cases, so a function that fits comes before it. */
static bool is_judged_as_program(const Planner *planner, const Requirement *needs) {
    if (!planner->outline->is_program || planner->problem->mode == MODE_FUNCTION) {
        return false;
    }
    bool has_arguments =
        needs->signature
            ? needs->signature->parameters.count
            : needs->inputs.count && input_arguments(planner->arena, needs->inputs.items[0]).count;
    return planner->outline->reads_input || !has_arguments ||
           (shortlist(planner, needs, IS_CALLABLE).best.count == 0 &&
            shortlist(planner, needs, IS_PRIVATE).best.count == 0);
}

static bool fail_for_the_name(Planner *planner, const Requirement *needs, Entries named) {
    if (named.count) {
        return fail_to_fit(planner, needs, "the function does not fit the problem's signature",
                           named);
    }
    const char *headline =
        string_printf(planner->arena, "the file has no function named %s", needs->signature->name);
    return fail_to_fit(planner, needs, headline, shortlist(planner, needs, IS_CALLABLE).all);
}

static bool choose_function_or_program(Planner *planner, const Requirement *needs) {
    /* No language allows a name that starts with a digit, so such a name cannot be required. */
    bool needs_the_name = (planner->is_strict || planner->problem->file) && needs->signature &&
                          !is_digit(needs->signature->name[0]);
    Shortlist methods =
        shortlist(planner, needs, HAS_SIGNATURE_NAME | IS_IN_CLASS_SOLUTION | IS_ACCESSIBLE);
    Shortlist functions = shortlist(planner, needs, HAS_SIGNATURE_NAME | IS_OUTSIDE_CLASSES);
    if (choose_if_single(planner, methods.best) || choose_if_single(planner, functions.best) ||
        choose_by(planner, needs, HAS_SIGNATURE_NAME)) {
        return true;
    }
    if (!needs_the_name && (choose_by(planner, needs, IS_NAMED_SOLUTION) ||
                            choose_by(planner, needs, IS_OUTERMOST | IS_IN_CLASS_SOLUTION))) {
        return true;
    }
    /* A method of another class does not count here, since it may have the name by chance. */
    Entries named = methods.all.count ? methods.all : functions.all;
    if (named.count) {
        return fail_for_the_name(planner, needs, named);
    }
    if (choose_variable(planner, needs)) {
        return true;
    }
    if (is_judged_as_program(planner, needs)) {
        planner->plan.passes_over_functions = shortlist(planner, needs, IS_OUTERMOST).best.count;
        return true;
    }
    return needs_the_name ? fail_for_the_name(planner, needs,
                                              shortlist(planner, needs, HAS_SIGNATURE_NAME).all)
                          : choose_outermost(planner, needs);
}

/* The sites' usual names serve for a signature whose own were guessed, or are not required. */
static bool choose_round_trip(Planner *planner, const Requirement *needs) {
    const Signature *whole = planner->problem->signatures.items;
    const char *const pairs[][2] = {
        {whole->name, whole->inverse}, {"serialize", "deserialize"}, {"encode", "decode"}};
    bool needs_the_names = planner->is_strict && !signature_is_guessed(whole);
    Signature halves[] = {*needs->signature, signature_of_inverse(planner->arena, whole)};
    Requirement half = *needs;
    size_t chosen = 0;
    for (size_t i = COUNT_OF(pairs); !needs_the_names && i-- > 0;) {
        bool has_first = LIST_ANY(each, &planner->outline->functions,
                                  names_match(text_of(each->name), text_of(pairs[i][0])));
        chosen = has_first ? i : chosen;
    }
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i].name = pairs[chosen][i];
        half.signature = &halves[i];
        if (!choose_by(planner, &half, HAS_SIGNATURE_NAME | IS_ACCESSIBLE)) {
            planner->plan = plan_as_program;
            return (i == 0 && is_judged_as_program(planner, &half)) ||
                   fail_for_the_name(planner, &half,
                                     shortlist(planner, &half, HAS_SIGNATURE_NAME).all);
        }
    }
    planner->plan.is_round_trip = true;
    return true;
}

static bool choose_answer_argument(Planner *planner) {
    const Signature *signature = &planner->plan.entries.items[0].signature;
    const char *name = planner->problem->answer.argument;
    if (!name) {
        bool is_in_place = signature->result.base == TYPE_VOID && signature->parameters.count;
        planner->plan.answer_argument = is_in_place ? 0 : NO_ARGUMENT;
        return true;
    }
    const Parameter *named =
        LIST_FIND(each, &signature->parameters, names_match(text_of(name), text_of(each->name)));
    if (named) {
        planner->plan.answer_argument = (int)(named - signature->parameters.items);
        return true;
    }
    planner->failure.message = string_printf(
        planner->arena, "the answer is to be left in \"%s\", but %s has no such parameter", name,
        signature_format(planner->arena, signature));
    return false;
}

/* `whole` is the problem's signature, or NULL. */
static void choose_sent_back(Planner *planner, const Signature *whole) {
    Plan *plan = &planner->plan;
    if (plan->answer_argument != NO_ARGUMENT) {
        LIST_PUSH(planner->arena, &plan->sent_back, plan->answer_argument);
    }
    int passed = 0;
    for (size_t i = 0; whole && i < whole->parameters.count; i++) {
        const Parameter *parameter = &whole->parameters.items[i];
        if (signature_preserves(whole, parameter)) {
            LIST_PUSH(planner->arena, &plan->sent_back, passed);
        }
        passed += role_is_passed(parameter->role);
    }
}

/* The first few cases choose the function. Only if that fails are all the cases looked at. */
static void plan_function_or_program(Planner *planner) {
    const Problem *problem = planner->problem;
    const Signature *whole = problem->signatures.count ? problem->signatures.items : NULL;
    Signature called = whole ? signature_as_called(planner->arena, whole) : (Signature){0};
    Requirement all = {
        .language = planner->language,
        .signature = whole ? &called : NULL,
        .has_roles = whole && signature_has_roles(whole),
        .needs_result = !problem->answer.argument || problem->answer.is_prefix,
    };
    if (whole && whole->inverse) {
        choose_round_trip(planner, &all);
        return;
    }
    for (size_t i = 0; i < problem->cases.count && !all.signature; i++) {
        LIST_PUSH(planner->arena, &all.inputs, problem->cases.items[i].input);
    }
    Requirement sample = all;
    sample.inputs.count = MIN(all.inputs.count, SAMPLED_INPUTS);
    if (!choose_function_or_program(planner, &sample) && sample.inputs.count < all.inputs.count) {
        planner->failure = (PlanFailure){0};
        choose_function_or_program(planner, &all);
    }
    if (planner->plan.kind == PLAN_FUNCTION && choose_answer_argument(planner)) {
        choose_sent_back(planner, whole);
        planner->plan.tracks_nodes = whole && signature_tracks_nodes(whole);
        fit_add_forms(planner->arena, planner->outline, &all, &planner->plan, 0);
    }
}

/* In a language whose functions judge cannot call, only a file that reads its input can answer. */
static void require_program(Planner *planner) {
    const char *reason = NULL;
    if (planner->problem->mode == MODE_FUNCTION) {
        reason = "the problem needs a function: use another language";
    } else if (!planner->language->input_words) {
        reason =
            "nothing shows that this file is one. If it reads one JSON value a line and prints "
            "the answer as JSON, give --mode program, or give the language its "
            "\"input_words\" in judge.json";
    } else if (!planner->outline->reads_input) {
        reason = "this file does not seem to read its input: read one JSON value a line, and print "
                 "the answer as JSON. If it does so already, give --mode program";
    }
    if (reason) {
        planner->failure.is_unsure = true;
        /* A file that is written to be called has no `main` to link. */
        planner->failure.needs_site_code = planner->language->linking != LINK_NOTHING;
        planner->failure.message = string_printf(planner->arena, "%s runs programs only, and %s",
                                                 planner->language->name, reason);
    }
}

bool plan_choose(Planner *planner) {
    planner->plan = plan_as_program;
    if (planner->problem->mode == MODE_PROGRAM || problem_is_text(planner->problem)) {
        return true;
    }
    if (!language_calls_functions(planner->language)) {
        require_program(planner);
    } else if (design_class_is_wanted(planner)) {
        design_class_plan(planner);
    } else {
        plan_function_or_program(planner);
    }
    return !planner->failure.message;
}

FunctionList plan_intended_functions(const Planner *planner) {
    static const unsigned likeliest_first[] = {HAS_SIGNATURE_NAME, IS_NAMED_SOLUTION,
                                               IS_OUTERMOST | IS_IN_CLASS_SOLUTION,
                                               IS_OUTERMOST | IS_OUTSIDE_CLASSES, IS_OUTERMOST};
    const Plan *plan = &planner->plan;
    const Signatures *signatures = &planner->problem->signatures;
    const Signature *signature = signatures->count ? signatures->items : NULL;
    FunctionList intended = {0};
    if (!planner->failure.message && plan->kind == PLAN_FUNCTION) {
        LIST_PUSH(planner->arena, &intended, plan->entries.items[0].function);
    }
    for (size_t i = 0; i < COUNT_OF(likeliest_first) && intended.count == 0; i++) {
        FOR_EACH(function, &planner->outline->functions) {
            bool is_member = function->owner && function->is_public &&
                             names_match(text_of(function->owner), text_of(plan->class_name));
            if (plan->kind == PLAN_DESIGN ? is_member
                                          : has_traits(function, signature, likeliest_first[i])) {
                LIST_PUSH(planner->arena, &intended, function);
            }
        }
    }
    return intended;
}

const char *plan_describe(Arena *arena, const Plan *plan) {
    if (plan->kind == PLAN_DESIGN) {
        return string_printf(arena, "class %s", plan->class_name);
    }
    if (plan->kind == PLAN_MODULE) {
        return string_printf(arena, "module %s", plan->module_name);
    }
    if (plan->kind != PLAN_FUNCTION) {
        return "program";
    }
    const Function *function = plan->entries.items[0].function;
    if (plan->is_round_trip) {
        const Function *inverse = plan->entries.items[1].function;
        return string_printf(arena, "functions %s (line %zu) and %s (line %zu)", function->name,
                             function->line, inverse->name, inverse->line);
    }
    if (function->owner) {
        return string_printf(arena, "method %s.%s (line %zu)", function->owner, function->name,
                             function->line);
    }
    return string_printf(arena, "function %s (line %zu)", function->name, function->line);
}
