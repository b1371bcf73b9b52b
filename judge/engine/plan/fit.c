#include "engine/plan/fit.h"

#include <string.h>

#include "engine/plan/call_forms.h"
#include "value/arguments.h"

static Type loosen(Type type) {
    bool matters = type_has_nodes(type) || type.base == TYPE_UNSUPPORTED;
    return matters ? type : (Type){TYPE_ANY, 0};
}

/* Examples spell arrays, lists and trees alike, so a type that was guessed from them may stand for
 * any of the three. Nothing marks a class's signatures as guessed, so there an array may. */
static bool is_firm(const Requirement *demand, Type wanted) {
    return demand->signature &&
           (demand->class_name ? type_has_nodes(wanted) : !signature_is_guessed(demand->signature));
}

static bool is_spelled_as_array(Type type) {
    return type.depth || type_has_nodes(type);
}

static bool confuses_nodes(const Requirement *demand, Type declared, Type wanted) {
    return is_firm(demand, wanted) && is_spelled_as_array(declared) &&
           is_spelled_as_array(wanted) && !type_nodes_agree(declared, wanted);
}

static bool takes(const Requirement *demand, Type declared, Type wanted) {
    return type_serves(declared, wanted) && !confuses_nodes(demand, declared, wanted);
}

/* Annotations in Python and TypeScript are often wrong, and nothing comes of it on the sites. */
static Reading without_annotations(Arena *arena, const Requirement *demand, Reading reading) {
    Parameters parameters = {0};
    FOR_EACH(parameter, &reading.signature.parameters) {
        LIST_PUSH(arena, &parameters, (Parameter){parameter->name, loosen(parameter->type)});
    }
    reading.signature.parameters = parameters;
    Type result = loosen(reading.signature.result);
    bool is_overruled = demand->signature && type_has_nodes(result) &&
                        confuses_nodes(demand, result, demand->signature->result);
    reading.signature.result = is_overruled ? (Type){TYPE_ANY, 0} : result;
    return reading;
}

static bool takes_parameters(const Signature *declared, const Requirement *demand) {
    const Signature *wanted = demand->signature;
    if (declared->parameters.count != wanted->parameters.count) {
        return false;
    }
    for (size_t i = 0; i < wanted->parameters.count; i++) {
        if (!takes(demand, declared->parameters.items[i].type, wanted->parameters.items[i].type)) {
            return false;
        }
    }
    return true;
}

static Fit fit_signature(const Signature *declared, const Requirement *demand) {
    Type wanted = demand->signature->result;
    if (!takes_parameters(declared, demand)) {
        return FIT_NONE;
    }
    if (!demand->needs_result || wanted.base == TYPE_VOID) {
        return FIT_EXACT;
    }
    if (declared->result.base == TYPE_VOID || declared->result.base == TYPE_UNSUPPORTED) {
        return FIT_NONE;
    }
    /* Once it is written as JSON, nothing would show that such an answer is wrong. */
    if (confuses_nodes(demand, declared->result, wanted)) {
        return FIT_NONE;
    }
    return type_serves(declared->result, wanted) ? FIT_EXACT : FIT_LOOSE;
}

static size_t count_taken_inputs(const Entry *entry, const Texts *inputs) {
    size_t taken = 0;
    FOR_EACH(input, inputs) {
        taken += entry_takes(entry, *input);
    }
    return taken;
}

/* Higher is better, and 0 does not fit. */
typedef struct Rating {
    size_t inputs_taken;
    Fit fit;
} Rating;

static Rating rate(const Entry *entry, const Requirement *demand, Fit at_best) {
    const Signature *declared = &entry->reading.signature;
    if (demand->signature) {
        Fit fit = fit_signature(declared, demand);
        return (Rating){0, fit < at_best ? fit : at_best};
    }
    size_t taken = count_taken_inputs(entry, &demand->inputs);
    bool fits = taken && declared->result.base != TYPE_UNSUPPORTED;
    return fits ? (Rating){taken, at_best} : (Rating){0, FIT_NONE};
}

static bool is_better(Rating a, Rating b) {
    return a.inputs_taken > b.inputs_taken || (a.inputs_taken == b.inputs_taken && a.fit > b.fit);
}

static void keep_if_better(Entry candidate, Rating rating, Entry *entry, Rating *best) {
    if (is_better(rating, *best) || !entry->reading.signature.name) {
        *best = rating;
        *entry = candidate;
    }
}

/* Fills `entry` with the one reading, of any of the function's forms, that fits best. */
static Rating best_reading(Arena *arena, const Function *function, const Requirement *demand,
                           bool takes_only_lists, Entry *entry) {
    const Language *language = demand->language;
    Rating best = {0, FIT_NONE};
    *entry = (Entry){.function = function};
    Forms forms = forms_of(arena, function, demand->signature, &demand->inputs);
    FOR_EACH(form, &forms) {
        Readings readings = language->readings
                                ? language->readings(arena, *form, demand->class_name)
                                : readings_as_declared(arena, *form);
        FOR_EACH(reading, &readings) {
            Entry candidate = {*form, *reading, .takes_only_lists = takes_only_lists};
            keep_if_better(candidate, rate(&candidate, demand, FIT_EXACT), entry, &best);
            if (language->is_dynamic) {
                candidate.reading = without_annotations(arena, demand, *reading);
                keep_if_better(candidate, rate(&candidate, demand, FIT_LOOSE), entry, &best);
            }
        }
    }
    entry->signature = demand->signature ? *demand->signature : entry->reading.signature;
    entry->checks_nodes = demand->needs_result && is_firm(demand, entry->signature.result);
    return best;
}

Fit function_fit_call(Arena *arena, const Function *function, const Requirement *demand, Text input,
                      Entry *entry) {
    Requirement one = *demand;
    one.inputs = (Texts){&input, 1};
    return best_reading(arena, function, &one, true, entry).fit;
}

/* Takes each input as a list of arguments, for whichever form has so many. `entry` gets the first
 * of those forms. */
static Rating rate_as_lists(Arena *arena, const Function *function, const Requirement *demand,
                            Entry *entry) {
    Rating rating = {0, FIT_NONE};
    FOR_EACH(input, &demand->inputs) {
        Entry form;
        Fit fit = function_fit_call(arena, function, demand, *input, &form);
        if (fit != FIT_NONE && rating.inputs_taken++ == 0) {
            *entry = form;
            rating.fit = fit;
        } else if (fit != FIT_NONE && fit < rating.fit) {
            rating.fit = fit;
        }
    }
    return rating;
}

static Fit fit_as_typed(Arena *arena, const Function *function, const Requirement *demand,
                        Entry *entry) {
    Rating best = best_reading(arena, function, demand, false, entry);
    if (demand->signature || !function_is_flexible(function)) {
        return best.fit;
    }
    Entry first;
    Rating as_lists = rate_as_lists(arena, function, demand, &first);
    if (as_lists.fit == FIT_NONE || is_better(best, as_lists)) {
        return best.fit;
    }
    *entry = first;
    return as_lists.fit;
}

/* NULL if none of its types is a guess. */
static const Function *without_guesses(Arena *arena, const Function *function) {
    Function *plain = ARENA_NEW(arena, Function);
    *plain = *function;
    plain->parameters = (DeclaredList){0};
    bool has_guess = false;
    FOR_EACH(parameter, &function->parameters) {
        Declared copy = *parameter;
        copy.type = copy.is_guessed ? (Type){TYPE_ANY, 0} : copy.type;
        has_guess |= copy.is_guessed;
        LIST_PUSH(arena, &plain->parameters, copy);
    }
    return has_guess ? plain : NULL;
}

/* The cases check a guess: a `root` that no case gives as an array is no tree after all. */
Fit function_fit(Arena *arena, const Function *function, const Requirement *demand, Entry *entry) {
    Fit fit = fit_as_typed(arena, function, demand, entry);
    const Function *plain = fit == FIT_NONE ? without_guesses(arena, function) : NULL;
    if (!plain) {
        return fit;
    }
    return fit_as_typed(arena, plain, demand, entry) == FIT_NONE ? FIT_NONE : FIT_LOOSE;
}

static const char *explain_count(Arena *arena, size_t own, size_t wanted) {
    return string_printf(arena, "it takes %zu argument%s, not %zu", own, own == 1 ? "" : "s",
                         wanted);
}

/* The input may be that of a hidden case, so this quotes no part of it. */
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
                                     const Requirement *demand) {
    const Parameters *own = &declared->parameters;
    const Parameters *wanted = &demand->signature->parameters;
    if (own->count != wanted->count) {
        return explain_count(arena, own->count, wanted->count);
    }
    for (size_t i = 0; i < own->count; i++) {
        if (!takes(demand, own->items[i].type, wanted->items[i].type)) {
            return string_printf(arena, "argument %zu is %s, not %s", i + 1,
                                 type_name(arena, own->items[i].type),
                                 type_name(arena, wanted->items[i].type));
        }
    }
    if (fit_signature(declared, demand) != FIT_NONE) {
        return NULL;
    }
    if (declared->result.base == TYPE_VOID) {
        return "it returns no answer";
    }
    return string_printf(arena, "it returns %s, not %s", type_name(arena, declared->result),
                         type_name(arena, demand->signature->result));
}

/* Python's outline takes a method's first parameter for `self`, whatever its name. */
static bool lacks_self(const Function *function) {
    return function->owner && !function->is_static &&
           text_starts_with(text_of(function->declaration), "def ") &&
           !strstr(function->declaration, "self");
}

const char *fit_explain(Arena *arena, const Entry *entry, const Requirement *demand) {
    const Signature *declared = &entry->reading.signature;
    if (function_unsupported_type(entry->function)) {
        return NULL;
    }
    if (!declared->name) {
        return "its parameters follow no calling convention that judge knows";
    }
    if (lacks_self(entry->function) && rate(entry, demand, FIT_EXACT).fit == FIT_NONE) {
        return "a method's first parameter must be self";
    }
    if (demand->signature) {
        return explain_signature(arena, declared, demand);
    }
    return count_taken_inputs(entry, &demand->inputs)
               ? NULL
               : explain_input(arena, declared, demand->inputs.items[0]);
}

const char *function_unsupported_type(const Function *function) {
    FOR_EACH(parameter, &function->parameters) {
        if (parameter->type.base == TYPE_UNSUPPORTED) {
            return parameter->spelling;
        }
    }
    return function->result.type.base == TYPE_UNSUPPORTED ? function->result.spelling : NULL;
}
