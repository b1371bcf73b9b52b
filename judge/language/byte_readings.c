#include "language/byte_readings.h"

/* Each use of a byte type doubles the readings, so any uses beyond these share the last
 * choice. */
enum {
    MAX_CHOICES = 6
};

/* Bit N of `swaps` says that the Nth use of a byte type is read the other way. `seen` counts the
 * uses. */
static Type choose_type(const Declared *declared, const char *const *byte_types, unsigned swaps,
                        unsigned *seen) {
    Type type = declared->type;
    if ((type.base == TYPE_INT || type.base == TYPE_CHAR) &&
        text_has_any(text_of(declared->spelling), byte_types)) {
        *seen += *seen < MAX_CHOICES;
        if (swaps >> (*seen - 1) & 1) {
            type.base = type.base == TYPE_INT ? TYPE_CHAR : TYPE_INT;
        }
    }
    return type;
}

Readings byte_type_readings(Arena *arena, const Function *function, const char *const *byte_types) {
    Readings readings = {0};
    for (unsigned swaps = 0, seen = 0; swaps < 1U << seen; swaps++) {
        Signature signature = {.name = function->name, .result = {.base = TYPE_VOID}};
        seen = 0;
        FOR_EACH(declared, &function->parameters) {
            Type type = choose_type(declared, byte_types, swaps, &seen);
            LIST_PUSH(arena, &signature.parameters, (Parameter){declared->name, .type = type});
        }
        if (!function->is_constructor) {
            signature.result = choose_type(&function->result, byte_types, swaps, &seen);
        }
        LIST_PUSH(arena, &readings, (Reading){.signature = signature});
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
