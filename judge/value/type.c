#include "value/type.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "value/json.h"
#include "value/node_table.h"
#include "value/number.h"

enum {
    SHORT_INTEGER_DIGITS = 9
};

static const struct {
    const char *name;
    const char *wanted; /* completes "must be ..." in a message */
    JsonKind kind;
} bases[] = {
    [TYPE_ANY] = {"any", "any value", JSON_NULL},
    [TYPE_VOID] = {"void", "null", JSON_NULL},
    [TYPE_INT] = {"int", "an int", JSON_NUMBER},
    [TYPE_LONG] = {"long", "a long", JSON_NUMBER},
    [TYPE_DOUBLE] = {"double", "a double", JSON_NUMBER},
    [TYPE_BOOL] = {"bool", "a bool (true or false)", JSON_BOOL},
    [TYPE_CHAR] = {"char", "a char (a string of one character)", JSON_STRING},
    [TYPE_STRING] = {"string", "a string", JSON_STRING},
    [TYPE_NODE] = {.kind = JSON_ARRAY},
    [TYPE_UNSUPPORTED] = {"unsupported", "of a type that judge supports", JSON_NULL},
};

char *type_name(Arena *arena, Type type) {
    Buffer name = {.arena = arena};
    buffer_add_string(&name, type.shape ? type.shape->name : bases[type.base].name);
    for (int i = 0; i < type.depth; i++) {
        buffer_add_string(&name, "[]");
    }
    return buffer_string(&name);
}

bool type_equal(Type a, Type b) {
    return a.base == b.base && a.depth == b.depth && a.shape == b.shape;
}

bool type_has_nodes(Type type) {
    return type.base == TYPE_NODE;
}

static bool is_integer(Type type) {
    return type.depth == 0 && (type.base == TYPE_INT || type.base == TYPE_LONG);
}

static bool is_node(Type type) {
    return type.depth == 0 && type_has_nodes(type);
}

static bool is_nested(Type type) {
    return type.shape && type.depth == 0 && type.shape->is_nested;
}

bool type_has_tables(Type type) {
    return type_has_nodes(type) && !type.shape->is_nested;
}

/* Returns the type of an array's items, or of a node's value. */
static Type item_type(Type type) {
    if (is_nested(type)) {
        return type;
    }
    return is_node(type) ? (Type){.base = TYPE_INT} : (Type){type.base, type.depth - 1, type.shape};
}

static JsonKind kind_of(Type type) {
    return type.depth ? JSON_ARRAY : bases[type.base].kind;
}

bool type_serves(Type declared, Type wanted) {
    if (declared.base == TYPE_UNSUPPORTED || wanted.base == TYPE_UNSUPPORTED) {
        return false;
    }
    Type any = {.base = TYPE_ANY};
    if (type_equal(declared, any) || type_equal(wanted, any)) {
        return true;
    }
    if (is_node(declared) && is_node(wanted)) {
        return declared.shape == wanted.shape;
    }
    if (is_nested(declared) || is_nested(wanted)) {
        return false;
    }
    if (kind_of(declared) != kind_of(wanted)) {
        return false;
    }
    return kind_of(wanted) != JSON_ARRAY || type_serves(item_type(declared), item_type(wanted));
}

bool type_nodes_agree(Type a, Type b) {
    return (!type_has_nodes(a) && !type_has_nodes(b)) || type_equal(a, b) ||
           (a.base == TYPE_ANY && a.depth <= b.depth) || (b.base == TYPE_ANY && b.depth <= a.depth);
}

static bool refuse(Arena *arena, Type type, Text value, const char *remark,
                   TypeMismatch *mismatch) {
    const char *wanted = bases[type.base].wanted;
    if (type.depth) {
        wanted = string_printf(arena, "an array (%s)", type_name(arena, type));
    } else if (type.shape) {
        wanted = string_printf(arena, "a %s (%s)", type.shape->name, type.shape->spelling);
    }
    *mismatch = (TypeMismatch){.value = value, .path = ""};
    mismatch->cause = string_printf(arena, "must be %s, but it is %s%s", wanted,
                                    json_describe(arena, value), remark);
    return false;
}

static bool check_integer(Arena *arena, Type type, Text value, TypeMismatch *mismatch) {
    int64_t integer = 0;
    if (!number_to_integer(value, &integer)) {
        bool is_too_large = number_is_written_as_integer(value);
        return refuse(arena, type, value, is_too_large ? ", which needs over 64 bits" : "",
                      mismatch);
    }
    if (type.base == TYPE_INT && (integer < INT32_MIN || integer > INT32_MAX)) {
        return refuse(arena, type, value, ", which needs over 32 bits: make the type long",
                      mismatch);
    }
    return true;
}

static bool is_one_character(Text string) {
    SCOPED_ARENA(scratch);
    return string.size == 3 || utf8_length(json_decode_string(&scratch, string)) == 1;
}

/* Most large arrays hold only integers that are short enough for any type of number, and one
 * quick pass shows that. */
static bool has_only_short_integers(Text array) {
    size_t digits = 0;
    for (size_t i = 1; i + 1 < array.size; i++) {
        char c = array.data[i];
        digits = is_digit(c) ? digits + 1 : 0;
        if (digits > SHORT_INTEGER_DIGITS || (!digits && c != ',' && c != '-' && !is_space(c))) {
            return false;
        }
    }
    return true;
}

static bool check_items(Arena *arena, Type type, Text array, TypeMismatch *mismatch) {
    bool has_gaps = is_node(type) && type.shape->has_gaps;
    size_t link_places = 1;
    Text rest = json_inside(array);
    size_t index = 0;
    for (Text item; json_take_value(&rest, &item); index++) {
        if (has_gaps && json_kind(item) == JSON_NULL) {
            continue;
        }
        bool fits = type_check(arena, item_type(type), item, mismatch);
        if (fits && has_gaps && index >= link_places) {
            *mismatch = (TypeMismatch){item, "",
                                       "has no parent: in level order, a null gap has no children"};
            fits = false;
        }
        if (!fits) {
            mismatch->path = string_printf(arena, "[%zu]%s", index, mismatch->path);
            return false;
        }
        link_places += has_gaps ? type.shape->input_like->link_count : 0;
    }
    return true;
}

/* Checks a shape whose inputs are not those of a list or a tree, by reading it. */
static bool check_by_reading(Arena *arena, const Shape *shape, Text array, TypeMismatch *mismatch) {
    SCOPED_ARENA(scratch);
    NodeTable table = {.shape = shape};
    if (!shape->read_json(&scratch, array, &table)) {
        *mismatch = (TypeMismatch){table.faulty_item, "", table.fault};
    } else if (LIST_ALL(value, &table.values,
                        type_check(arena, (Type){.base = TYPE_INT}, *value, mismatch))) {
        return true;
    }
    Texts items = json_items(&scratch, array);
    size_t index = LIST_COUNT(item, &items, text_end(*item) <= mismatch->value.data);
    mismatch->path = string_printf(arena, "[%zu]", index);
    return false;
}

bool type_check(Arena *arena, Type type, Text value, TypeMismatch *mismatch) {
    JsonKind kind = json_kind(value);
    if (is_nested(type) && kind != JSON_ARRAY) {
        return kind == JSON_NUMBER ? check_integer(arena, (Type){.base = TYPE_INT}, value, mismatch)
                                   : refuse(arena, type, value, "", mismatch);
    }
    if ((type.base == TYPE_ANY && type.depth == 0) || (is_node(type) && kind == JSON_NULL)) {
        return true;
    }
    if (kind != kind_of(type) || type.base == TYPE_UNSUPPORTED) {
        return refuse(arena, type, value, "", mismatch);
    }
    if (type.shape && type.depth == 0 && !is_nested(type) && !type.shape->input_like) {
        return check_by_reading(arena, type.shape, value, mismatch);
    }
    if (kind == JSON_ARRAY) {
        return (kind_of(item_type(type)) == JSON_NUMBER && has_only_short_integers(value)) ||
               check_items(arena, type, value, mismatch);
    }
    if (is_integer(type)) {
        return check_integer(arena, type, value, mismatch);
    }
    if (type.base == TYPE_CHAR && !is_one_character(value)) {
        return refuse(arena, type, value, "", mismatch);
    }
    return true;
}

bool type_check_answer(Arena *arena, Type type, Text value, TypeMismatch *mismatch) {
    if (type.shape && type.shape->has_own_answer) {
        type = (Type){.base = TYPE_ANY, .depth = type.depth + 1};
    }
    return type_check(arena, type, value, mismatch);
}

static void add_normalized_number(Buffer *buffer, Type type, Text number) {
    bool is_plain = number_is_written_as_integer(number);
    bool needs_digits = is_integer(type) && (!is_plain || text_is(number, "-0"));
    int64_t integer = 0;
    if (needs_digits && number_to_integer(number, &integer)) {
        buffer_printf(buffer, "%" PRId64, integer);
        return;
    }
    buffer_add(buffer, number);
    if (type.base == TYPE_DOUBLE && is_plain && number_is_decimal(number)) {
        buffer_add_string(buffer, ".0");
    }
}

/* A null gap is added only once a node follows it, so that none is left at the end. */
static void add_normalized_array(Buffer *buffer, Type type, Text array) {
    bool has_gaps = type.shape && type.depth == 0 && type.shape->has_gaps;
    size_t gaps = 0;
    const char *separator = "";
    buffer_add_char(buffer, '[');
    Text rest = json_inside(array);
    for (Text item; json_take_value(&rest, &item);) {
        if (has_gaps && json_kind(item) == JSON_NULL) {
            gaps++;
            continue;
        }
        buffer_add_string(buffer, separator);
        for (; gaps; gaps--) {
            buffer_add_string(buffer, "null,");
        }
        /* Some shapes spell a node as an array of ints. */
        bool is_row = is_node(type) && !is_nested(type) && json_kind(item) == JSON_ARRAY;
        type_add_normalized(buffer, is_row ? (Type){TYPE_INT, .depth = 1} : item_type(type), item);
        separator = ",";
    }
    buffer_add_char(buffer, ']');
}

/* Whether only its white space can differ from the type's spelling, as in most large arrays. */
static bool is_spelled_plainly(Type type, Text array) {
    if (type.shape) {
        bool ends_in_null = text_ends_with(text_trim(json_inside(array)), "null");
        if (type.depth || ends_in_null) {
            return false;
        }
    } else if (type.base != TYPE_INT && type.base != TYPE_LONG) {
        return type.base != TYPE_DOUBLE;
    }
    return !text_find(array, ".") && !text_find(array, "e") && !text_find(array, "E") &&
           (!text_find(array, "-") || !text_find(array, "-0"));
}

void type_add_normalized(Buffer *buffer, Type type, Text value) {
    JsonKind kind = json_kind(value);
    if (is_nested(type) && kind != JSON_ARRAY) {
        type = (Type){.base = TYPE_INT};
    }
    bool has_the_kind = kind == kind_of(type) && type.base != TYPE_ANY;
    if (is_node(type) && kind == JSON_NULL) {
        buffer_add_string(buffer, "[]");
    } else if (has_the_kind && kind == JSON_ARRAY && !is_spelled_plainly(type, value)) {
        add_normalized_array(buffer, type, value);
    } else if (has_the_kind && kind == JSON_NUMBER) {
        add_normalized_number(buffer, type, value);
    } else {
        json_add_compact(buffer, value);
    }
}

enum {
    DEEPEST_ARRAY = 4
};

/* The narrower come first, so the first that suits all the values is the one to take. */
static const TypeBase plain_types[] = {TYPE_INT,  TYPE_LONG, TYPE_DOUBLE,
                                       TYPE_BOOL, TYPE_CHAR, TYPE_STRING};

bool type_suits_all(Type type, const Texts *values) {
    SCOPED_ARENA(scratch);
    TypeMismatch mismatch;
    return values->count > 0 &&
           LIST_ALL(value, values, type_check(&scratch, type, *value, &mismatch));
}

Type type_of_values(const Texts *values) {
    for (int depth = 0; depth <= DEEPEST_ARRAY; depth++) {
        for (size_t i = 0; i < COUNT_OF(plain_types); i++) {
            Type type = {.base = plain_types[i], .depth = depth};
            /* A string may be one letter long by chance, but not all the cells of a grid. */
            if ((type.base != TYPE_CHAR || depth >= 2) && type_suits_all(type, values)) {
                return type;
            }
        }
    }
    return (Type){.base = TYPE_ANY};
}
