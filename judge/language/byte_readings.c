#include "language/byte_readings.h"

#include <string.h>

/* Each use of a byte type doubles the readings, so any uses beyond these share the last
 * choice. */
enum {
    MAX_CHOICES = 6
};

static bool is_byte_type(const Declared *declared, const char *const *byte_types) {
    if (declared->type.base != TYPE_INT && declared->type.base != TYPE_CHAR) {
        return false;
    }
    for (const char *const *name = byte_types; *name; name++) {
        if (strstr(declared->spelling, *name)) {
            return true;
        }
    }
    return false;
}

/* Bit N of `swaps` says that the Nth use of a byte type is read the other way. */
typedef struct ByteChoice {
    const char *const *byte_types;
    unsigned swaps;
    unsigned bytes_seen;
} ByteChoice;

static Type choose_type(ByteChoice *choice, const Declared *declared) {
    Type type = declared->type;
    if (!is_byte_type(declared, choice->byte_types)) {
        return type;
    }
    if (choice->bytes_seen < MAX_CHOICES) {
        choice->bytes_seen++;
    }
    if (choice->swaps >> (choice->bytes_seen - 1) & 1) {
        type.base = type.base == TYPE_INT ? TYPE_CHAR : TYPE_INT;
    }
    return type;
}

static Reading choose_reading(Arena *arena, const Function *function, ByteChoice *choice) {
    Signature signature = {.name = function->name};
    FOR_EACH(declared, &function->parameters) {
        Parameter parameter = {declared->name, choose_type(choice, declared)};
        LIST_PUSH(arena, &signature.parameters, parameter);
    }
    signature.result =
        function->is_constructor ? (Type){TYPE_VOID, 0} : choose_type(choice, &function->result);
    return (Reading){.signature = signature};
}

Readings byte_type_readings(Arena *arena, const Function *function, const char *const *byte_types) {
    Readings readings = {0};
    ByteChoice choice = {.byte_types = byte_types};
    for (; choice.swaps < 1U << choice.bytes_seen; choice.swaps++) {
        choice.bytes_seen = 0;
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
