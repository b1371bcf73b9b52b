#include "inputs/model/input_value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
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

static bool has_node(const InputValue *levels, size_t index) {
    return index < levels->count && levels->items[index].is_set;
}

/* `levels` is a tree as JSON writes it: in level order, with unset items for the gaps. After the
 * root, each node in turn has two items for its children. */
static InputValue tree_from_levels(Arena *arena, InputValue levels) {
    SCOPED_ARENA(scratch);
    uint32_t *left_child = arena_alloc(&scratch, levels.count * sizeof *left_child);
    for (uint32_t i = 0, next = 1; i < levels.count; i++) {
        left_child[i] = next;
        next += levels.items[i].is_set ? 2 : 0;
    }
    uint32_t *stack = arena_alloc(&scratch, levels.count * sizeof *stack);
    InputValue tree = value_sequence(arena, levels.count);
    size_t height = 0;
    size_t count = 0;
    for (uint32_t node = 0; height || has_node(&levels, node); node = left_child[node] + 1) {
        for (; has_node(&levels, node); node = left_child[node]) {
            stack[height++] = node;
        }
        node = stack[--height];
        tree.items[count] = levels.items[node];
        tree.items[count++].rank = node;
    }
    value_truncate(&tree, count);
    return tree;
}

/* Nodes are numbered from 1, so that 0 means no node. */
typedef struct Children {
    uint32_t left;
    uint32_t right;
} Children;

/* Builds the Cartesian tree and returns its root. The stack holds the right spine so far. */
static uint32_t link_ranks(Arena *arena, const InputValue *tree, Children *children) {
    uint32_t *stack = arena_alloc(arena, (tree->count + 1) * sizeof *stack);
    size_t height = 0;
    for (uint32_t node = 1; node <= tree->count; node++) {
        while (height && tree->items[stack[height - 1] - 1].rank > tree->items[node - 1].rank) {
            children[node].left = stack[--height];
        }
        if (height) {
            children[stack[height - 1]].right = node;
        }
        stack[height++] = node;
    }
    return stack[0];
}

static InputValue tree_to_levels(Arena *arena, const InputValue *tree) {
    Children *children = arena_alloc(arena, (tree->count + 1) * sizeof *children);
    size_t room = 2 * (size_t)tree->count + 1;
    uint32_t *queue = arena_alloc(arena, room * sizeof *queue);
    InputValue levels = value_sequence(arena, room);
    size_t queued = 0;
    size_t count = 0;
    queue[queued++] = link_ranks(arena, tree, children);
    for (size_t i = 0; i < queued; i++) {
        if (queue[i]) {
            levels.items[i] = tree->items[queue[i] - 1];
            count = i + 1;
            queue[queued++] = children[queue[i]].left;
            queue[queued++] = children[queue[i]].right;
        }
    }
    value_truncate(&levels, count);
    return levels;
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
