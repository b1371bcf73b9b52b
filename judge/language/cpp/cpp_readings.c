/* A C++ function that passes arrays as pointers and lengths is read by C's rules. */
#include <string.h>

#include "language/c/c_readings.h"
#include "language/language.h"

/* Returns whether C could declare it too. */
static bool is_c_type(const Declared *declared) {
    Type type = declared->type;
    bool needs_pointer = type.depth > 0 || type.base == TYPE_STRING;
    return !strpbrk(declared->spelling, "<&") && !strstr(declared->spelling, "string") &&
           (!needs_pointer || strpbrk(declared->spelling, "*["));
}

/* C++'s outline takes `char*` for a string, and C's for an array. */
static Declared as_in_c(Declared declared) {
    if (declared.type.base == TYPE_STRING) {
        declared.type = (Type){TYPE_CHAR, declared.type.depth + 1};
    }
    return declared;
}

Readings cpp_readings(Arena *arena, const Function *function, const char *class_name) {
    Function in_c = *function;
    in_c.result = as_in_c(function->result);
    in_c.parameters = (DeclaredList){0};
    bool is_c = !class_name && is_c_type(&function->result);
    bool has_array = in_c.result.type.depth > 0;
    FOR_EACH(parameter, &function->parameters) {
        Declared declared = as_in_c(*parameter);
        is_c &= is_c_type(parameter);
        has_array |= declared.type.depth > 0;
        LIST_PUSH(arena, &in_c.parameters, declared);
    }
    if (is_c && has_array) {
        /* The glue needs the parameters as C sees them. */
        Function *kept = ARENA_NEW(arena, Function);
        *kept = in_c;
        return c_readings(arena, kept, NULL);
    }
    return readings_as_declared(arena, function);
}
