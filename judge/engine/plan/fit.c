#include "engine/plan/fit.h"

#include <string.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "value/arguments.h"

enum {
    LISTED_CANDIDATES = 8,
    SHOWN_ARGUMENTS = 8,
};

static Type loosen(Type type) {
    bool matters = type_has_nodes(type) || type.base == TYPE_UNSUPPORTED;
    return matters ? type : (Type){.base = TYPE_ANY};
}

/* Whether the problem is sure that `wanted` is an array, a list or a tree. Examples spell all three
 * alike, so a type that was guessed from them may stand for any. A class's signatures carry no mark
 * of being guessed, so among them only lists and trees are sure. */
static bool is_certain(const Requirement *needs, Type wanted) {
    if (needs->has_roles || (needs->signature && wanted.shape && !shape_is_common(wanted.shape))) {
        return true;
    }
    return needs->signature &&
           (needs->class_name ? type_has_nodes(wanted) : !signature_is_guessed(needs->signature));
}

static bool is_spelled_as_array(Type type) {
    return type.depth || type_has_nodes(type);
}

static bool confuses_nodes(const Requirement *needs, Type declared, Type wanted) {
    return is_certain(needs, wanted) && is_spelled_as_array(declared) &&
           is_spelled_as_array(wanted) && !type_nodes_agree(declared, wanted);
}

/* Annotations in Python and TypeScript are often wrong, and the sites ignore them. Only those that
 * name nodes are kept, since they decide what the driver builds. */
static Reading without_annotations(Arena *arena, const Requirement *needs, Reading reading) {
    Parameters parameters = {0};
    FOR_EACH(parameter, &reading.signature.parameters) {
        LIST_PUSH(arena, &parameters,
                  (Parameter){parameter->name, .type = loosen(parameter->type)});
    }
    reading.signature.parameters = parameters;
    Type result = loosen(reading.signature.result);
    bool is_overruled = needs->signature && type_has_nodes(result) &&
                        confuses_nodes(needs, result, needs->signature->result);
    reading.signature.result = is_overruled ? (Type){.base = TYPE_ANY} : result;
    return reading;
}

/* Returns the index of the first parameter that cannot take its argument, or else their count. The
 * two signatures have equally many. */
static size_t first_unfit_parameter(const Signature *declared, const Requirement *needs) {
    const Parameter *own = declared->parameters.items;
    const Parameters *wanted = &needs->signature->parameters;
    size_t i = 0;
    while (i < wanted->count && type_serves(own[i].type, wanted->items[i].type) &&
           !confuses_nodes(needs, own[i].type, wanted->items[i].type)) {
        i++;
    }
    return i;
}

static FitLevel fit_signature(const Signature *declared, const Requirement *needs) {
    Type wanted = needs->signature->result;
    size_t count = needs->signature->parameters.count;
    if (declared->parameters.count != count || first_unfit_parameter(declared, needs) < count) {
        return FIT_NONE;
    }
    if (!needs->needs_result || wanted.base == TYPE_VOID) {
        return FIT_EXACT;
    }
    if (declared->result.base == TYPE_VOID || declared->result.base == TYPE_UNSUPPORTED) {
        return FIT_NONE;
    }
    /* A list and an array look the same in JSON, so comparing would not catch this mistake. */
    if (confuses_nodes(needs, declared->result, wanted)) {
        return FIT_NONE;
    }
    return type_serves(declared->result, wanted) ? FIT_EXACT : FIT_LOOSE;
}

/* One reading of a function, and how well it fits. */
typedef struct RatedEntry {
    Entry entry;
    FitLevel fit;
    size_t inputs_taken;
} RatedEntry;

static RatedEntry rate(Entry entry, const Requirement *needs, FitLevel at_best) {
    const Signature *declared = &entry.reading.signature;
    if (needs->signature) {
        FitLevel fit = fit_signature(declared, needs);
        return (RatedEntry){entry, .fit = MIN(fit, at_best)};
    }
    size_t taken = LIST_COUNT(input, &needs->inputs, entry_takes(&entry, *input));
    bool fits = taken && declared->result.base != TYPE_UNSUPPORTED;
    return fits ? (RatedEntry){entry, at_best, taken} : (RatedEntry){entry, .fit = FIT_NONE};
}

/* A reading that takes more of the inputs is better. Among equals, the closer fit is better. */
static bool is_better(RatedEntry a, RatedEntry b) {
    return a.inputs_taken > b.inputs_taken || (a.inputs_taken == b.inputs_taken && a.fit > b.fit);
}

static void keep_if_better(RatedEntry *best, RatedEntry candidate) {
    if (is_better(candidate, *best) || !best->entry.reading.signature.name) {
        *best = candidate;
    }
}

/* Returns the one reading, of any of the function's forms, that fits best. */
static RatedEntry best_reading(Arena *arena, const Function *function, const Requirement *needs,
                               bool takes_only_lists) {
    const Language *language = needs->language;
    RatedEntry best = {.entry.function = function};
    FunctionList forms = call_forms_of(arena, function, needs->signature, &needs->inputs);
    FOR_EACH(form, &forms) {
        Readings readings = language->readings ? language->readings(arena, *form, needs->class_name)
                                               : readings_as_declared(arena, *form);
        FOR_EACH(reading, &readings) {
            Entry candidate = {*form, *reading, .takes_only_lists = takes_only_lists};
            keep_if_better(&best, rate(candidate, needs, FIT_EXACT));
            if (language->is_dynamic) {
                candidate.reading = without_annotations(arena, needs, *reading);
                keep_if_better(&best, rate(candidate, needs, FIT_LOOSE));
            }
        }
    }
    best.entry.signature = needs->signature ? *needs->signature : best.entry.reading.signature;
    best.entry.checks_nodes = needs->needs_result && is_certain(needs, best.entry.signature.result);
    return best;
}

/* Fits the function to one input, which is taken as a list of arguments. */
static RatedEntry fit_argument_list(Arena *arena, const Function *function, Requirement needs,
                                    Text input) {
    needs.inputs = (Texts){&input, 1};
    return best_reading(arena, function, &needs, true);
}

/* With no signature, a flexible function may also take each input as a list of arguments, in
 * whichever form suits that input. The entry is then the first form that suits one. */
static RatedEntry fit_as_typed(Arena *arena, const Function *function, const Requirement *needs) {
    RatedEntry best = best_reading(arena, function, needs, false);
    if (needs->signature || !function_is_flexible(function)) {
        return best;
    }
    RatedEntry as_lists = {0};
    FOR_EACH(input, &needs->inputs) {
        RatedEntry form = fit_argument_list(arena, function, *needs, *input);
        if (as_lists.fit == FIT_NONE) {
            as_lists = form;
        } else if (form.fit != FIT_NONE) {
            as_lists.inputs_taken++;
            as_lists.fit = MIN(as_lists.fit, form.fit);
        }
    }
    return as_lists.fit == FIT_NONE || is_better(best, as_lists) ? best : as_lists;
}

/* The cases overrule a guessed type: a `root` that no case gives as an array is not a tree. */
FitLevel fit_function(Arena *arena, const Function *function, const Requirement *needs,
                      Entry *entry) {
    RatedEntry best = fit_as_typed(arena, function, needs);
    if (best.fit == FIT_NONE && LIST_ANY(each, &function->parameters, each->is_guessed)) {
        Function *plain = ARENA_NEW(arena, Function);
        *plain = *function;
        plain->parameters = (DeclaredList){0};
        LIST_ADD_ALL(arena, &plain->parameters, &function->parameters);
        FOR_EACH(each, &plain->parameters) {
            each->type = each->is_guessed ? (Type){.base = TYPE_ANY} : each->type;
        }
        best = fit_as_typed(arena, plain, needs);
        best.fit = MIN(best.fit, FIT_LOOSE);
    }
    *entry = best.entry;
    return best.fit;
}

bool functions_are_overloads(const Function *a, const Function *b) {
    return a->is_overloaded && strcmp(a->name, b->name) == 0 &&
           text_equal(text_of(a->owner), text_of(b->owner));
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

void fit_add_forms(Arena *arena, const Outline *outline, const Requirement *needs, Plan *plan,
                   size_t index) {
    const Function *first = plan->entries.items[index].function;
    const char *name = plan->entries.items[index].signature.name;
    if (needs->signature || !first || (!first->declared_as && !first->is_overloaded)) {
        return;
    }
    FOR_EACH(input, &needs->inputs) {
        if (LIST_ANY(entry, &plan->entries,
                     entry->function && strcmp(entry->signature.name, name) == 0 &&
                         entry_takes(entry, *input))) {
            continue;
        }
        FOR_EACH(function, &outline->functions) {
            bool is_same = function == first->declared_as ||
                           (function->is_public && functions_are_overloads(function, first));
            RatedEntry form =
                is_same ? fit_argument_list(arena, function, *needs, *input) : (RatedEntry){0};
            if (form.fit != FIT_NONE && keeps_answer_argument(plan, &form.entry)) {
                form.entry.signature.name = name;
                LIST_PUSH(arena, &plan->entries, form.entry);
                break;
            }
        }
    }
}

static const char *explain_count(Arena *arena, size_t own, size_t wanted) {
    return string_printf(arena, "it takes %s, not %zu", counted_noun(arena, own, "argument"),
                         wanted);
}

static const char *explain_input(Arena *arena, const Signature *declared, Text input) {
    const Parameters *own = &declared->parameters;
    Texts given = input_arguments(arena, input);
    if (own->count != given.count) {
        return own->count == 1 && given.count > 1 && own->items[0].type.depth
                   ? "it takes one array, and the input is not one of that type"
                   : explain_count(arena, own->count, given.count);
    }
    for (size_t i = 0; i < own->count; i++) {
        if (!type_suits_all(own->items[i].type, &(Texts){&given.items[i], 1})) {
            return string_printf(arena, "argument %zu is %s, which cannot hold the input's", i + 1,
                                 type_name(arena, own->items[i].type));
        }
    }
    return "its parameters do not match the input's keys";
}

static const char *explain_signature(Arena *arena, const Signature *declared,
                                     const Requirement *needs) {
    const Parameters *own = &declared->parameters;
    const Parameters *wanted = &needs->signature->parameters;
    if (own->count != wanted->count) {
        return explain_count(arena, own->count, wanted->count);
    }
    size_t i = first_unfit_parameter(declared, needs);
    if (i < own->count) {
        return string_printf(arena, "argument %zu is %s, not %s", i + 1,
                             type_name(arena, own->items[i].type),
                             type_name(arena, wanted->items[i].type));
    }
    if (fit_signature(declared, needs) != FIT_NONE) {
        return NULL;
    }
    if (declared->result.base == TYPE_VOID) {
        return "it returns no answer";
    }
    return string_printf(arena, "it returns %s, not %s", type_name(arena, declared->result),
                         type_name(arena, needs->signature->result));
}

/* Python's outline takes a method's first parameter for `self`, whatever its name. */
static bool lacks_self(const Function *function) {
    return function->owner && !function->is_static &&
           text_starts_with(text_of(function->declaration), "def ") &&
           !strstr(function->declaration, "self");
}

const char *fit_explain(Arena *arena, const Entry *entry, const Requirement *needs) {
    const Signature *declared = &entry->reading.signature;
    if (function_unsupported_type(entry->function)) {
        return NULL;
    }
    if (!declared->name) {
        return "its parameters follow no calling convention that judge knows";
    }
    if (lacks_self(entry->function) && rate(*entry, needs, FIT_EXACT).fit == FIT_NONE) {
        return "a method's first parameter must be self";
    }
    if (needs->signature) {
        return explain_signature(arena, declared, needs);
    }
    return LIST_ANY(input, &needs->inputs, entry_takes(entry, *input))
               ? NULL
               : explain_input(arena, declared, needs->inputs.items[0]);
}

/* Names the types of the arguments, going by the inputs that have as many as the first. */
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

PlanFailure fit_failure(Arena *arena, const char *headline, const Requirement *needs,
                        const Entries *candidates) {
    Buffer message = {.arena = arena};
    buffer_add_string(&message, headline);
    if (needs->signature) {
        buffer_printf(&message, "\n  the problem  %s", signature_format(arena, needs->signature));
    } else if (needs->inputs.count) {
        buffer_printf(&message, "\n  the input    (%s)", describe_inputs(arena, &needs->inputs));
    }
    const char *unsupported = NULL;
    for (size_t i = 0; i < candidates->count && i < LISTED_CANDIDATES; i++) {
        const Function *function = candidates->items[i].function;
        buffer_printf(&message, "\n  line %-6zu  %s", function->line, function->declaration);
        const char *why = fit_explain(arena, &candidates->items[i], needs);
        if (why) {
            buffer_printf(&message, "\n               (%s)", why);
        }
        unsupported = unsupported ? unsupported : function_unsupported_type(function);
    }
    if (candidates->count > LISTED_CANDIDATES) {
        buffer_printf(&message, "\n  and %zu more", candidates->count - LISTED_CANDIDATES);
    }
    if (unsupported) {
        buffer_printf(&message,
                      "\nthe problem has no use for the type %s: its values are numbers, strings, "
                      "arrays, and the nodes that its signature names",
                      unsupported);
    }
    return (PlanFailure){buffer_string(&message), .lacks_types = unsupported != NULL};
}

const char *function_unsupported_type(const Function *function) {
    const Declared *found =
        LIST_FIND(each, &function->parameters, each->type.base == TYPE_UNSUPPORTED);
    found = found ? found : &function->result;
    return found->type.base == TYPE_UNSUPPORTED ? found->spelling : NULL;
}
