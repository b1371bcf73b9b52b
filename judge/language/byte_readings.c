#include "language/byte_readings.h"

#include <string.h>

/* Each code doubles the readings, so any further ones share the last choice. */
enum {
    MAX_CHOICES = 6
};

static bool is_code(const Declared *declared, const char *const *code_types) {
    if (declared->type.base != TYPE_INT && declared->type.base != TYPE_CHAR) {
        return false;
    }
    for (const char *const *name = code_types; *name; name++) {
        if (strstr(declared->spelling, *name)) {
            return true;
        }
    }
    return false;
}

/* Bit N of `swaps` says that the Nth code is read the other way. */
typedef struct Choice {
    const char *const *code_types;
    unsigned swaps;
    unsigned codes_seen;
} Choice;

static Type choose_type(Choice *choice, const Declared *declared) {
    Type type = declared->type;
    if (!is_code(declared, choice->code_types)) {
        return type;
    }
    if (choice->codes_seen < MAX_CHOICES) {
        choice->codes_seen++;
    }
    if (choice->swaps >> (choice->codes_seen - 1) & 1) {
        type.base = type.base == TYPE_INT ? TYPE_CHAR : TYPE_INT;
    }
    return type;
}

static Reading choose_reading(Arena *arena, const Function *function, Choice *choice) {
    Signature signature = {.name = function->name};
    FOR_EACH(declared, &function->parameters) {
        Parameter parameter = {declared->name, choose_type(choice, declared)};
        LIST_PUSH(arena, &signature.parameters, parameter);
    }
    signature.result =
        function->is_constructor ? (Type){TYPE_VOID, 0} : choose_type(choice, &function->result);
    return (Reading){.signature = signature};
}

Readings code_readings(Arena *arena, const Function *function, const char *const *code_types) {
    Readings readings = {0};
    Choice choice = {.code_types = code_types};
    for (; choice.swaps < 1U << choice.codes_seen; choice.swaps++) {
        choice.codes_seen = 0;
        LIST_PUSH(arena, &readings, choose_reading(arena, function, &choice));
    }
    return readings;
}

static TypeBase base_at(const Signature *signature, int argument) {
    if (argument == NO_ARGUMENT) {
        return signature->result.base;
    }
    bool exists = (size_t)argument < signature->parameters.count;
    return exists ? signature->parameters.items[argument].type.base : TYPE_ANY;
}

bool sends_characters(const Entry *entry, int argument) {
    TypeBase base = base_at(&entry->signature, argument);
    if (base == TYPE_ANY) {
        base = base_at(&entry->reading.signature, argument);
    }
    return base == TYPE_CHAR || base == TYPE_STRING;
}
