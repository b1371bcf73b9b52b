/* The parameters are cut, left to right, into groups: a value with its lengths. Each way to form a
 * group has a cost, and a reading is as unlikely as the sum of its costs. */
#include "language/c/c_readings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "language/language.h"

enum {
    IMPOSSIBLE = 1000,    /* a group that costs this much or more is not formed */
    MOST_READINGS = 256,  /* kept at each step, which bounds the work */
    MOST_PARAMETERS = 64, /* C promises 127, but no problem has so many */
};

/* One way to pass a value. A string has its own cost, since it needs no length. */
typedef struct ParameterGroup {
    size_t count;
    CRole roles[3];
    int levels;      /* of pointers that the value must have */
    int cost;        /* for an array */
    int string_cost; /* where the last length is that of a string */
} ParameterGroup;

static const ParameterGroup patterns[] = {
    {1, {ROLE_VALUE}, 0, 0, 0},
    {2, {ROLE_VALUE, ROLE_COUNT}, 1, 0, 1},
    {3, {ROLE_VALUE, ROLE_COUNT, ROLE_ROW_SIZES}, 2, 0, 1},
    {3, {ROLE_VALUE, ROLE_COUNT, ROLE_COLUMNS}, 2, 0, 1},
    {2, {ROLE_COUNT, ROLE_VALUE}, 1, 1, 4},
    {3, {ROLE_COUNT, ROLE_COLUMNS, ROLE_VALUE}, 2, 1, 4},
};

static const char *const length_words[] = {"size", "len", "count", "cnt", "row", "col"};

/* How the answer comes back. */
typedef struct ResultForm {
    Type type;
    size_t outputs; /* the last parameters, which receive its lengths */
} ResultForm;

/* A reading of the result and the first few parameters: their last group, and the reading of those
 * before that. */
typedef struct PartialReading {
    int cost;
    size_t order; /* of equals, the one that was found first comes first */
    ResultForm form;
    const struct PartialReading *before;
    const ParameterGroup *pattern; /* NULL before the first group */
    Type type;
} PartialReading;

typedef LIST_OF(PartialReading) PartialReadings;

static bool is_integer(const Declared *parameter, int depth) {
    TypeBase base = parameter->type.base;
    return parameter->type.depth == depth &&
           (base == TYPE_INT || base == TYPE_LONG || base == TYPE_ANY);
}

static bool has_length_word(const char *name) {
    return ROW_FIND(word, length_words, strcasestr(name, *word));
}

/* Returns whether the length is named after the value, as `numsSize` is after `nums`. */
static bool is_named_for(const Declared *length, const Declared *value) {
    size_t size = strlen(value->name);
    if (size == 0 || strncmp(length->name, value->name, size) != 0) {
        return false;
    }
    const char *rest = length->name + size;
    return !islower((unsigned char)*rest) && has_length_word(rest);
}

static bool is_named_for_answer(const Declared *parameter) {
    return strncasecmp(parameter->name, "ret", 3) == 0 && has_length_word(parameter->name) &&
           parameter->type.depth > 0;
}

/* `char*` is a string or an array of characters, and a solver's own `bool` is a number that may
 * stand for true and false. Gives how many types the declared one may be. */
static size_t possible_types(const Declared *declared, Type types[2]) {
    Type type = declared->type;
    size_t count = 0;
    if (type.base == TYPE_CHAR && type.depth > 0) {
        types[count++] = (Type){.base = TYPE_STRING, .depth = type.depth - 1};
    } else if (is_integer(declared, type.depth) && strcasestr(declared->spelling, "bool")) {
        types[count++] = (Type){.base = TYPE_BOOL, .depth = type.depth};
    }
    types[count++] = type;
    return count;
}

static size_t value_index(const ParameterGroup *pattern) {
    return pattern->roles[0] == ROLE_VALUE ? 0 : pattern->count - 1;
}

static int length_cost(const Declared *length, CRole role, const Declared *value) {
    if (!is_integer(length, role == ROLE_ROW_SIZES)) {
        return IMPOSSIBLE;
    }
    if (is_named_for(length, value)) {
        return 0;
    }
    if (is_named_for_answer(length)) {
        return IMPOSSIBLE;
    }
    return has_length_word(length->name) || length->name[0] == 'n' ? 1 : 2;
}

/* Returns the cost of the lengths that an array lacks. `next` follows the group, or is NULL. */
static int missing_cost(const ParameterGroup *pattern, Type type, const Declared *value,
                        const Declared *next) {
    bool is_passed_over = next && is_named_for(next, value) &&
                          pattern->levels < value->type.depth &&
                          (is_integer(next, 0) || is_integer(next, 1));
    if (pattern->levels >= type.depth) {
        return is_passed_over ? 4 : 0;
    }
    return is_passed_over ? IMPOSSIBLE : 3 * (type.depth - pattern->levels);
}

/* Returns the cost of reading the parameters at `group` by the pattern. `available` counts those
 * that are left. */
static int group_cost(const ParameterGroup *pattern, Type type, const Declared *group,
                      size_t available) {
    const Declared *value = &group[value_index(pattern)];
    if (pattern->levels > value->type.depth || is_named_for_answer(value)) {
        return IMPOSSIBLE;
    }
    const Declared *next = pattern->count < available ? &group[pattern->count] : NULL;
    int cost = missing_cost(pattern, type, value, next);
    for (size_t i = 0; i < pattern->count; i++) {
        cost += &group[i] == value ? 0 : length_cost(&group[i], pattern->roles[i], value);
    }
    return cost + (pattern->levels > type.depth ? pattern->string_cost : pattern->cost);
}

static int compare_costs(const void *a, const void *b) {
    const PartialReading *left = a;
    const PartialReading *right = b;
    if (left->cost != right->cost) {
        return left->cost - right->cost;
    }
    return (left->order > right->order) - (left->order < right->order);
}

static void keep_likeliest(PartialReadings *partials) {
    LIST_SORT(partials, compare_costs);
    partials->count = MIN(partials->count, MOST_READINGS);
}

/* Extends each reading in `at[0]` with each group that can start at `group`. `at[N]` has the
 * readings that end N parameters later. */
static void extend(Arena *arena, PartialReadings *at, const Declared *group, size_t available) {
    FOR_EACH_ROW(pattern, patterns) {
        if (pattern->count > available) {
            continue;
        }
        Type types[2];
        size_t count = possible_types(&group[value_index(pattern)], types);
        PartialReadings *after = &at[pattern->count];
        for (size_t i = 0; i < count; i++) {
            int cost = group_cost(pattern, types[i], group, available);
            for (size_t k = 0; k < at->count && cost < IMPOSSIBLE; k++) {
                const PartialReading *before = &at->items[k];
                LIST_PUSH(arena, after,
                          (PartialReading){before->cost + cost, after->count, before->form, before,
                                           pattern, types[i]});
            }
        }
    }
}

/* Returns whether the last parameters can receive a length, and then the rows' lengths in either
 * order. */
static bool has_outputs(const DeclaredList *parameters, size_t first, size_t outputs) {
    if (outputs == 0 || first + outputs > parameters->count) {
        return outputs == 0;
    }
    const Declared *last = &parameters->items[parameters->count - 1];
    if (outputs == 1) {
        return is_integer(last, 1);
    }
    return (is_integer(last - 1, 1) && is_integer(last, 2)) ||
           (is_integer(last - 1, 2) && is_integer(last, 1));
}

/* Adds the readings of the parameters from `first` on that go with this form of the result. */
static void read_arguments(Arena *arena, const DeclaredList *parameters, size_t first,
                           ResultForm form, PartialReadings *found) {
    size_t end = parameters->count - form.outputs;
    PartialReadings *at = arena_alloc(arena, (end + 1) * sizeof *at);
    LIST_PUSH(arena, &at[first],
              (PartialReading){abs((int)form.outputs - form.type.depth), .form = form});
    for (size_t i = first; i < end; i++) {
        extend(arena, &at[i], &parameters->items[i], end - i);
        keep_likeliest(&at[i + 1]);
    }
    FOR_EACH(partial, &at[end]) {
        partial->order = found->count;
        LIST_PUSH(arena, found, *partial);
    }
}

/* `first` is 1 where the first parameter is the object. */
static PartialReadings read_prototype(Arena *arena, const DeclaredList *parameters, size_t first,
                                      const Declared *result) {
    PartialReadings found = {0};
    Type types[2];
    size_t count = parameters->count <= MOST_PARAMETERS ? possible_types(result, types) : 0;
    for (size_t i = 0; i < count; i++) {
        int depth = types[i].depth;
        for (int outputs = 0; outputs <= result->type.depth && outputs <= 2; outputs++) {
            /* Only a function's answer can be read by the expected answer's size. */
            bool is_enough = outputs >= depth || (outputs == 0 && !first && depth <= 2);
            if (is_enough && has_outputs(parameters, first, (size_t)outputs)) {
                read_arguments(arena, parameters, first, (ResultForm){types[i], (size_t)outputs},
                               &found);
            }
        }
    }
    keep_likeliest(&found);
    return found;
}

/* Fills in the uses up to `end`, and returns the signature's parameters that they make. */
static Parameters lay_out(Arena *arena, const Function *function, const PartialReading *partial,
                          size_t end, CUse *uses) {
    if (!partial->pattern) {
        return (Parameters){0};
    }
    size_t start = end - partial->pattern->count;
    Parameters parameters = lay_out(arena, function, partial->before, start, uses);
    for (size_t i = start; i < end; i++) {
        uses[i] = (CUse){partial->pattern->roles[i - start], parameters.count};
    }
    const Declared *value = &function->parameters.items[start + value_index(partial->pattern)];
    LIST_PUSH(arena, &parameters, (Parameter){value->name, .type = partial->type});
    return parameters;
}

static Reading finish_reading(Arena *arena, const Function *function, const char *name,
                              const PartialReading *partial) {
    const DeclaredList *parameters = &function->parameters;
    ResultForm form = partial->form;
    size_t end = parameters->count - form.outputs;
    CUse *uses = arena_alloc(arena, (parameters->count + 1) * sizeof *uses);
    uses[0].role = ROLE_SELF;
    for (size_t i = end; i < parameters->count; i++) {
        uses[i].role =
            parameters->items[i].type.depth == 1 ? ROLE_ANSWER_COUNT : ROLE_ANSWER_ROW_SIZES;
    }
    CPrototype *prototype = ARENA_NEW(arena, CPrototype);
    *prototype = (CPrototype){function, uses};
    return (Reading){{name, lay_out(arena, function, partial, end, uses), .result = form.type},
                     prototype,
                     .needs_answer_size = form.type.depth > 0 && form.outputs == 0};
}

/* Whether the class's name may stop before `rest`, as NestedIterator does in `nestedIterNext`. At
 * least four letters of its last word must come first. */
static bool can_shorten(const char *class_name, const char *rest) {
    const char *word = rest;
    while (word > class_name && islower((unsigned char)*word)) {
        word--;
    }
    return rest - word >= 4 && rest[strspn(rest, "abcdefghijklmnopqrstuvwxyz")] == '\0';
}

/* Returns what follows the class's name in a function's, as `Get` in `lRUCacheGet`. Returns NULL
 * if the name does not start so. */
static const char *after_class(const char *name, const char *class_name) {
    for (const char *at = class_name; *at; at++) {
        name += strspn(name, "_");
        if (*at != '_' && tolower((unsigned char)*name) != tolower((unsigned char)*at)) {
            return isupper((unsigned char)*name) && can_shorten(class_name, at) ? name : NULL;
        }
        name += *at != '_';
    }
    return name + strspn(name, "_");
}

bool c_is_member(const Function *function, const char *class_name, const char *method) {
    const char *rest = after_class(function->name, class_name);
    if (!rest || (method && function->parameters.count == 0)) {
        return false;
    }
    return method ? names_match(text_of(rest), text_of(method))
                  : text_is_any_case(text_of(rest), "create");
}

Readings c_readings(Arena *arena, const Function *function, const char *class_name) {
    const char *name = function->name;
    Declared result = function->result;
    size_t first = 0;
    const char *method = class_name ? after_class(name, class_name) : NULL;
    if (method && c_is_member(function, class_name, NULL)) {
        name = class_name;
        result.type = (Type){.base = TYPE_VOID};
    } else if (method && function->parameters.count > 0) {
        char *lowered = string_copy(arena, method);
        lowered[0] = (char)tolower((unsigned char)lowered[0]);
        name = lowered;
        first = 1;
    }
    SCOPED_ARENA(scratch);
    PartialReadings found = read_prototype(&scratch, &function->parameters, first, &result);
    Readings readings = {0};
    FOR_EACH(partial, &found) {
        LIST_PUSH(arena, &readings, finish_reading(arena, function, name, partial));
    }
    if (found.count == 0) {
        /* This reading is only shown, for a function that cannot be called in any way. */
        Readings declared = readings_as_declared(arena, function);
        Parameters all = declared.items[declared.count - 1].signature.parameters;
        LIST_PUSH(arena, &readings,
                  (Reading){.signature = {name, all, .result.base = TYPE_UNSUPPORTED}});
    }
    return readings;
}

/* Returns whether C could declare this type of a C++ function too. */
static bool is_c_type(const Declared *declared) {
    Type type = declared->type;
    bool needs_pointer = type.depth > 0 || type.base == TYPE_STRING;
    bool has_vector = type.shape && (type.shape->has_link_list || type.shape->is_nested);
    return !has_vector && !strpbrk(declared->spelling, "<&") &&
           !strstr(declared->spelling, "string") &&
           (!needs_pointer || strpbrk(declared->spelling, "*["));
}

/* C++'s outline takes `char*` for a string, and C's for an array. */
static Declared as_in_c(Declared declared) {
    if (declared.type.base == TYPE_STRING) {
        declared.type = (Type){.base = TYPE_CHAR, .depth = declared.type.depth + 1};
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
