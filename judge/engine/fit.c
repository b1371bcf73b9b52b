#include "engine/fit.h"

#include <string.h>

#include "value/arguments.h"

static Type loosen(Type type) {
    bool matters = type_has_nodes(type) || type.base == TYPE_UNSUPPORTED;
    return matters ? type : (Type){TYPE_ANY, 0};
}

/* Annotations in Python and TypeScript are often wrong, and nothing comes of it on the sites. */
static Reading without_annotations(Arena *arena, Reading reading) {
    Parameters parameters = {0};
    FOR_EACH(parameter, &reading.signature.parameters) {
        LIST_PUSH(arena, &parameters, (Parameter){parameter->name, loosen(parameter->type)});
    }
    reading.signature.parameters = parameters;
    reading.signature.result = loosen(reading.signature.result);
    return reading;
}

static bool takes_parameters(const Signature *declared, const Signature *wanted) {
    if (declared->parameters.count != wanted->parameters.count) {
        return false;
    }
    for (size_t i = 0; i < wanted->parameters.count; i++) {
        if (!type_serves(declared->parameters.items[i].type, wanted->parameters.items[i].type)) {
            return false;
        }
    }
    return true;
}

static Fit fit_signature(const Signature *declared, const Demand *demand) {
    Type wanted = demand->signature->result;
    if (!takes_parameters(declared, demand->signature)) {
        return FIT_NONE;
    }
    if (!demand->needs_result || wanted.base == TYPE_VOID) {
        return FIT_EXACT;
    }
    if (declared->result.base == TYPE_VOID || declared->result.base == TYPE_UNSUPPORTED) {
        return FIT_NONE;
    }
    return type_serves(declared->result, wanted) ? FIT_EXACT : FIT_LOOSE;
}

static size_t count_taken_inputs(const Signature *declared, const Texts *inputs) {
    size_t taken = 0;
    FOR_EACH(input, inputs) {
        SCOPED_ARENA(scratch);
        Error ignored = {.arena = &scratch};
        Texts arguments;
        Text fault;
        taken += arguments_bind(&scratch, declared, true, *input, &arguments, &fault, &ignored);
    }
    return taken;
}

/* Higher is better, and 0 does not fit. */
typedef struct Rating {
    size_t inputs_taken;
    Fit fit;
} Rating;

static Rating rate(const Reading *reading, const Demand *demand, Fit at_best) {
    const Signature *declared = &reading->signature;
    if (demand->signature) {
        Fit fit = fit_signature(declared, demand);
        return (Rating){0, fit < at_best ? fit : at_best};
    }
    size_t taken = count_taken_inputs(declared, &demand->inputs);
    bool fits = taken && declared->result.base != TYPE_UNSUPPORTED;
    return fits ? (Rating){taken, at_best} : (Rating){0, FIT_NONE};
}

static void keep_if_better(Reading reading, Rating rating, Entry *entry, Rating *best) {
    if (rating.inputs_taken > best->inputs_taken ||
        (rating.inputs_taken == best->inputs_taken && rating.fit > best->fit)) {
        *best = rating;
        entry->reading = reading;
    }
}

Fit function_fit(Arena *arena, const Function *function, const Demand *demand, Entry *entry) {
    const Language *language = demand->language;
    Readings readings = language->readings ? language->readings(arena, function, demand->class_name)
                                           : readings_as_declared(arena, function);
    *entry = (Entry){.function = function};
    if (readings.count) {
        entry->reading = readings.items[0];
    }
    Rating best = {0, FIT_NONE};
    FOR_EACH(reading, &readings) {
        keep_if_better(*reading, rate(reading, demand, FIT_EXACT), entry, &best);
        if (language->is_dynamic) {
            Reading loose = without_annotations(arena, *reading);
            keep_if_better(loose, rate(&loose, demand, FIT_LOOSE), entry, &best);
        }
    }
    entry->signature = demand->signature ? *demand->signature : entry->reading.signature;
    return best.fit;
}

static const char *explain_signature(Arena *arena, const Signature *declared,
                                     const Demand *demand) {
    const Parameters *own = &declared->parameters;
    const Parameters *wanted = &demand->signature->parameters;
    if (own->count != wanted->count) {
        return string_printf(arena, "it takes %zu argument%s, not %zu", own->count,
                             own->count == 1 ? "" : "s", wanted->count);
    }
    for (size_t i = 0; i < own->count; i++) {
        if (!type_serves(own->items[i].type, wanted->items[i].type)) {
            return string_printf(arena, "argument %zu is %s, not %s", i + 1,
                                 type_name(arena, own->items[i].type),
                                 type_name(arena, wanted->items[i].type));
        }
    }
    return fit_signature(declared, demand) == FIT_NONE ? "it returns no answer" : NULL;
}

/* Python's outline takes a method's first parameter for `self`, whatever its name. */
static bool lacks_self(const Function *function) {
    return function->owner && !function->is_static &&
           text_starts_with(text_of(function->declaration), "def ") &&
           !strstr(function->declaration, "self");
}

const char *fit_explain(Arena *arena, const Entry *entry, const Demand *demand) {
    const Signature *declared = &entry->reading.signature;
    if (function_unsupported_type(entry->function)) {
        return NULL;
    }
    if (!declared->name) {
        return "its parameters follow no calling convention that judge knows";
    }
    if (lacks_self(entry->function) && rate(&entry->reading, demand, FIT_EXACT).fit == FIT_NONE) {
        return "a method's first parameter must be self";
    }
    if (demand->signature) {
        return explain_signature(arena, declared, demand);
    }
    Error error = {.arena = arena};
    Texts arguments;
    Text fault;
    arguments_bind(arena, declared, true, demand->inputs.items[0], &arguments, &fault, &error);
    return count_taken_inputs(declared, &demand->inputs) ? NULL : error.cause;
}

const char *function_unsupported_type(const Function *function) {
    FOR_EACH(parameter, &function->parameters) {
        if (parameter->type.base == TYPE_UNSUPPORTED) {
            return parameter->spelling;
        }
    }
    return function->result.type.base == TYPE_UNSUPPORTED ? function->result.spelling : NULL;
}

const char *function_node_by_value(const Function *function, const Signature *signature) {
    bool has_nodes = false;
    for (size_t i = 0; i < function->parameters.count && i < signature->parameters.count; i++) {
        const Declared *declared = &function->parameters.items[i];
        Type given = signature->parameters.items[i].type;
        if (has_nodes && type_has_nodes(declared->type) && given.base == TYPE_INT &&
            given.depth == declared->type.depth) {
            return declared->name;
        }
        has_nodes |= type_has_nodes(given);
    }
    return NULL;
}
