#include "inputs/model/input_value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/model/nodes.h"
#include "inputs/model/random.h"
#include "value/json.h"
#include "value/number.h"

InputValue value_number(Number number) {
    return (InputValue){.number = number, .is_set = true};
}

InputValue value_sequence(Arena *arena, size_t count) {
    InputValue sequence = {.items = arena_alloc(arena, count * sizeof(InputValue)), .is_set = true};
    value_truncate(&sequence, count);
    return sequence;
}

void value_truncate(InputValue *sequence, size_t count) {
    sequence->count = (uint32_t)count;
    sequence->number = (Number)count;
}

InputValue value_copy(Arena *arena, const InputValue *value) {
    InputValue copy = *value;
    copy.items = value->count ? arena_alloc(arena, value->count * sizeof *copy.items) : NULL;
    for (size_t i = 0; i < value->count; i++) {
        copy.items[i] = value_copy(arena, &value->items[i]);
    }
    return copy;
}

static InputValue take_characters(Arena *arena, Text rest, int32_t (*take)(Text *rest)) {
    InputValue string = value_sequence(arena, rest.size);
    size_t count = 0;
    while (rest.size) {
        string.items[count++] = value_number(take(&rest));
    }
    value_truncate(&string, count);
    return string;
}

InputValue value_string(Arena *arena, Text characters) {
    return take_characters(arena, characters, utf8_take);
}

static InputValue read_items(Arena *arena, const InputField *field, Text json) {
    if (json_kind(json) != JSON_ARRAY) {
        return value_sequence(arena, 0);
    }
    InputValue sequence = value_sequence(arena, json_count(json));
    Text rest = json_inside(json);
    InputValue *next = sequence.items;
    for (Text item; json_take_value(&rest, &item); next++) {
        if (field->kind != FIELD_TREE || json_kind(item) != JSON_NULL) {
            *next = value_read(arena, field->each, item);
        }
    }
    return sequence;
}

static InputValue read_any(Arena *arena, Text json) {
    Text compact = json_compact(arena, json);
    InputValue bytes = value_sequence(arena, compact.size);
    for (size_t i = 0; i < compact.size; i++) {
        bytes.items[i] = value_number((unsigned char)compact.data[i]);
    }
    return bytes;
}

InputValue value_read(Arena *arena, const InputField *field, Text json) {
    int64_t integer = 0;
    switch (field->kind) {
    case FIELD_INTEGER:
        number_to_integer(json, &integer);
        return value_number(integer);
    case FIELD_REAL:
        return value_number(number_to_double(json));
    case FIELD_BOOL:
        return value_number(text_is(json, "true"));
    case FIELD_CHAR:
        return take_characters(arena, json_inside(json), json_take_character).items[0];
    case FIELD_STRING:
        return take_characters(arena, json_inside(json), json_take_character);
    case FIELD_ANY:
        return read_any(arena, json);
    case FIELD_LINKED:
        return linked_read(arena, field, json);
    case FIELD_TREE:
        return tree_from_levels(arena, read_items(arena, field, json));
    default:
        return read_items(arena, field, json);
    }
}

/* With printf, this would take most of the time that generating a large input needs. */
static void write_integer(Buffer *buffer, int64_t integer) {
    char digits[24];
    char *start = digits + sizeof digits;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (integer < 0) {
        *--start = '-';
    }
    buffer_add(buffer, text_between(start, digits + sizeof digits));
}

static void write_real(Buffer *buffer, double real) {
    if (isinf(real)) {
        buffer_add_string(buffer, real < 0 ? "-1e999" : "1e999");
        return;
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", real == 0 ? 0 : real);
    if (number_to_double(text_of(digits)) != real) {
        snprintf(digits, sizeof digits, "%.17g", real);
    }
    buffer_add_string(buffer, digits);
    buffer_add_string(buffer, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_characters(Buffer *buffer, const InputValue *characters, size_t count) {
    buffer_add_char(buffer, '"');
    for (size_t i = 0; i < count; i++) {
        int32_t code = (int32_t)characters[i].number;
        if (code < 0) {
            buffer_add_char(buffer, (char)-code);
        } else if (code == '"' || code == '\\') {
            buffer_printf(buffer, "\\%c", code);
        } else if (code < ' ' || is_high_surrogate(code) || is_low_surrogate(code)) {
            buffer_printf(buffer, "\\u%04x", code);
        } else {
            utf8_add(buffer, code);
        }
    }
    buffer_add_char(buffer, '"');
}

static void write_items(Buffer *buffer, const InputField *field, const InputValue *value) {
    SCOPED_ARENA(scratch);
    InputValue sequence = field->kind == FIELD_TREE ? tree_to_levels(&scratch, value) : *value;
    buffer_add_char(buffer, '[');
    for (size_t i = 0; i < sequence.count; i++) {
        if (i) {
            buffer_add_char(buffer, ',');
        }
        if (sequence.items[i].is_set) {
            value_write(buffer, field->each, &sequence.items[i]);
        } else {
            buffer_add_string(buffer, "null");
        }
    }
    buffer_add_char(buffer, ']');
}

void value_write(Buffer *buffer, const InputField *field, const InputValue *value) {
    switch (field->kind) {
    case FIELD_INTEGER:
        write_integer(buffer, (int64_t)value->number);
        break;
    case FIELD_REAL:
        write_real(buffer, (double)value->number);
        break;
    case FIELD_BOOL:
        buffer_add_string(buffer, value->number ? "true" : "false");
        break;
    case FIELD_CHAR:
        write_characters(buffer, value, 1);
        break;
    case FIELD_STRING:
        write_characters(buffer, value->items, value->count);
        break;
    case FIELD_ANY:
        for (size_t i = 0; i < value->count; i++) {
            buffer_add_char(buffer, (char)(int)value->items[i].number);
        }
        break;
    case FIELD_LINKED:
        linked_write(buffer, field, value);
        break;
    default:
        write_items(buffer, field, value);
    }
}

char *field_format_quantity(Arena *arena, const InputField *field, Number number) {
    if (field->kind >= FIELD_ANY) {
        return string_printf(arena, "%.0Lf", number);
    }
    Buffer text = {.arena = arena};
    InputValue value = value_number(number);
    value_write(&text, field, &value);
    return buffer_string(&text);
}

int value_compare(const InputValue *a, const InputValue *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = value_compare(&a->items[i], &b->items[i]);
        if (order) {
            return order;
        }
    }
    return (a->number > b->number) - (a->number < b->number);
}

static int compare_items(const void *a, const void *b) {
    return value_compare(a, b);
}

void value_sort(InputValue *sequence) {
    LIST_SORT(sequence, compare_items);
}

uint64_t value_hash(uint64_t hash, const InputValue *value) {
    /* Two doubles hold all of a Number's bits. Adding 0 makes -0 the same as 0. */
    double parts[2] = {(double)value->number + 0, (double)(value->number - (double)value->number)};
    uint64_t bits[2];
    memcpy(bits, parts, sizeof bits);
    hash = hash_mix(hash_mix(hash, bits[0]), bits[1]);
    for (size_t i = 0; i < value->count; i++) {
        hash = value_hash(hash, &value->items[i]);
    }
    return hash;
}

InputValue *value_find(const CallScope *scope, const InputField *field, const Position *position) {
    InputValue *value = scope->arguments[field->variable];
    for (int level = 0; value && level < field->depth; level++) {
        int step = field->path[level];
        size_t index = step == WILDCARD ? position->at[level] : (size_t)step;
        value = index < value->count ? &value->items[index] : NULL;
    }
    return value && value->is_set ? value : NULL;
}

FieldWalk field_walk_start(const CallScope *scope, const InputField *field) {
    return (FieldWalk){.field = field, .trail = {scope->arguments[field->variable]}};
}

/* Advances the deepest wildcard above `level`, and returns its level, or -1 if there is none. */
static int walk_advance(FieldWalk *walk, int level) {
    do {
        level--;
    } while (level >= 0 && walk->field->path[level] != WILDCARD);
    if (level >= 0) {
        walk->position.at[level]++;
    }
    return level;
}

bool field_walk_next(FieldWalk *walk) {
    const InputField *field = walk->field;
    int level = walk->value ? walk_advance(walk, field->depth) : 0;
    while (walk->trail[0] && level >= 0 && level < field->depth) {
        size_t *index = &walk->position.at[level];
        if (field->path[level] != WILDCARD) {
            *index = (size_t)field->path[level];
        }
        if (*index < walk->trail[level]->count) {
            walk->trail[level + 1] = &walk->trail[level]->items[*index];
            level++;
        } else {
            *index = 0;
            level = walk_advance(walk, level);
        }
    }
    walk->value = level == field->depth ? walk->trail[level] : NULL;
    return walk->value != NULL;
}
