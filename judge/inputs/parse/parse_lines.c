#include "inputs/constraints.h"

#include <string.h>

#include "inputs/parse/derive.h"
#include "inputs/parse/line_parser.h"

static Slot *find_variable(const Constraints *constraints, const Method *method,
                           const Parameter *parameter) {
    FOR_EACH(variable, &constraints->variables) {
        if (strcmp((*variable)->name, parameter->name) == 0 &&
            type_equal((*variable)->type, parameter->type) &&
            !(method->variables & variable_bit(*variable))) {
            return *variable;
        }
    }
    return NULL;
}

static bool add_method(Arena *arena, Constraints *constraints, const Signature *signature,
                       Error *error) {
    Method method = {.signature = signature};
    FOR_EACH(parameter, &signature->parameters) {
        if (parameter->type.depth >= PATH_LIMIT) {
            return error_set(error, "\"%s\" is nested too deeply for constraints: the limit is %d",
                             parameter->name, PATH_LIMIT - 1);
        }
        Slot *slot = find_variable(constraints, &method, parameter);
        if (!slot && constraints->variables.count == VARIABLE_LIMIT) {
            return error_set(error, "constraints serve at most %d parameters", VARIABLE_LIMIT);
        }
        if (!slot) {
            slot = slot_for_variable(arena, &constraints->slots, constraints->variables.count,
                                     parameter->name, parameter->type);
            LIST_PUSH(arena, &constraints->variables, slot);
        }
        LIST_PUSH(arena, &method.parameters, slot);
        method.variables |= variable_bit(slot);
    }
    LIST_PUSH(arena, &constraints->methods, method);
    return true;
}

const Constraints *constraints_parse(Arena *arena, const Signatures *signatures, bool is_design,
                                     const Strings *lines, Error *error) {
    if (signatures->count == 0) {
        error_set(error, "constraints need a signature: add one to problem.json");
        return NULL;
    }
    if (signatures->count > VARIABLE_LIMIT) {
        error_set(error, "constraints serve at most %d methods", VARIABLE_LIMIT - 1);
        return NULL;
    }
    Constraints *constraints = ARENA_NEW(arena, Constraints);
    constraints->signatures = signatures;
    constraints->is_design = is_design;
    FOR_EACH(signature, signatures) {
        if (!add_method(arena, constraints, signature, error)) {
            return NULL;
        }
    }
    read_lines(arena, constraints, lines);
    derive_rules(arena, constraints);
    if (!derive_legal_ranges(arena, constraints, lines, error)) {
        return NULL;
    }
    derive_sizes(arena, constraints);
    return constraints;
}

const Strings *constraints_unread(const Constraints *constraints) {
    return &constraints->unread;
}

const Strings *constraints_defaulted(const Constraints *constraints) {
    return &constraints->defaulted;
}

const Strings *constraints_guesses(const Constraints *constraints) {
    return &constraints->guesses;
}

bool constraints_are_complete(const Constraints *constraints) {
    return constraints->is_complete;
}

bool constraints_need_long(const Constraints *constraints, const char *parameter) {
    FOR_EACH(item, &constraints->slots) {
        const Slot *slot = *item;
        Range legal = constraints->legal[slot->id];
        Range widest = slot_type_range(slot);
        /* An open end is where the type ends, give or take what other lines make of that. */
        bool is_high = legal.high > INT32_MAX && legal.high < widest.high / 2;
        bool is_low = legal.low < INT32_MIN && legal.low > widest.low / 2;
        if (slot->kind == SLOT_INTEGER && strcmp(slot->name, parameter) == 0 &&
            (is_high || is_low)) {
            return true;
        }
    }
    return false;
}
