#include "inputs/model/input_value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/model/random.h"
#include "inputs/tree_form.h"
#include "value/json.h"
#include "value/number.h"

Datum datum_number(Number number) {
    return (Datum){.number = number, .is_set = true};
}

Datum datum_sequence(Arena *arena, size_t count) {
    Datum sequence = {.items = arena_alloc(arena, count * sizeof(Datum)), .is_set = true};
    datum_truncate(&sequence, count);
    return sequence;
}

void datum_truncate(Datum *sequence, size_t count) {
    sequence->count = (uint32_t)count;
    sequence->number = (Number)count;
}

static Datum take_characters(Arena *arena, Text rest, int32_t (*take)(Text *rest)) {
    Datum string = datum_sequence(arena, rest.size);
    size_t count = 0;
    while (rest.size) {
        string.items[count++] = datum_number(take(&rest));
    }
    datum_truncate(&string, count);
    return string;
}

Datum datum_string(Arena *arena, Text characters) {
    return take_characters(arena, characters, utf8_take);
}

static Datum read_string(Arena *arena, Text json) {
    return take_characters(arena, json_inside(json), json_take_character);
}

static Datum read_items(Arena *arena, const Slot *slot, Text json) {
    if (json_kind(json) != JSON_ARRAY) {
        return datum_sequence(arena, 0);
    }
    Datum sequence = datum_sequence(arena, json_count(json));
    Text rest = json_inside(json);
    Datum *next = sequence.items;
    for (Text item; json_take_value(&rest, &item); next++) {
        if (slot->kind != SLOT_TREE || json_kind(item) != JSON_NULL) {
            *next = datum_read(arena, slot->each, item);
        }
    }
    return sequence;
}

static Datum read_any(Arena *arena, Text json) {
    Buffer compact = {.arena = arena};
    json_add_compact(&compact, json);
    Datum bytes = datum_sequence(arena, compact.size);
    for (size_t i = 0; i < compact.size; i++) {
        bytes.items[i] = datum_number((unsigned char)compact.data[i]);
    }
    return bytes;
}

Datum datum_read(Arena *arena, const Slot *slot, Text json) {
    int64_t integer = 0;
    switch (slot->kind) {
    case SLOT_INTEGER:
        number_to_integer(json, &integer);
        return datum_number(integer);
    case SLOT_REAL:
        return datum_number(number_to_double(json));
    case SLOT_BOOL:
        return datum_number(text_is(json, "true"));
    case SLOT_CHAR:
        return read_string(arena, json).items[0];
    case SLOT_STRING:
        return read_string(arena, json);
    case SLOT_ANY:
        return read_any(arena, json);
    case SLOT_TREE:
        return tree_from_levels(arena, read_items(arena, slot, json));
    default:
        return read_items(arena, slot, json);
    }
}

/* printf would take most of the time that a large input needs. */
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

static void write_characters(Buffer *buffer, const Datum *characters, size_t count) {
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

static void write_items(Buffer *buffer, const Slot *slot, const Datum *sequence) {
    buffer_add_char(buffer, '[');
    for (size_t i = 0; i < sequence->count; i++) {
        if (i) {
            buffer_add_char(buffer, ',');
        }
        if (sequence->items[i].is_set) {
            datum_write(buffer, slot->each, &sequence->items[i]);
        } else {
            buffer_add_string(buffer, "null");
        }
    }
    buffer_add_char(buffer, ']');
}

static void write_tree(Buffer *buffer, const Slot *slot, const Datum *tree) {
    SCOPED_ARENA(scratch);
    Datum levels = tree_to_levels(&scratch, tree);
    write_items(buffer, slot, &levels);
}

void datum_write(Buffer *buffer, const Slot *slot, const Datum *datum) {
    switch (slot->kind) {
    case SLOT_INTEGER:
        write_integer(buffer, (int64_t)datum->number);
        break;
    case SLOT_REAL:
        write_real(buffer, (double)datum->number);
        break;
    case SLOT_BOOL:
        buffer_add_string(buffer, datum->number ? "true" : "false");
        break;
    case SLOT_CHAR:
        write_characters(buffer, datum, 1);
        break;
    case SLOT_STRING:
        write_characters(buffer, datum->items, datum->count);
        break;
    case SLOT_ANY:
        for (size_t i = 0; i < datum->count; i++) {
            buffer_add_char(buffer, (char)(int)datum->items[i].number);
        }
        break;
    case SLOT_TREE:
        write_tree(buffer, slot, datum);
        break;
    default:
        write_items(buffer, slot, datum);
    }
}

char *quantity_format(Arena *arena, const Slot *slot, Number number) {
    if (slot->kind >= SLOT_ANY) {
        return string_printf(arena, "%.0Lf", number);
    }
    Buffer text = {.arena = arena};
    Datum datum = datum_number(number);
    datum_write(&text, slot, &datum);
    return buffer_string(&text);
}

int datum_compare(const Datum *a, const Datum *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = datum_compare(&a->items[i], &b->items[i]);
        if (order) {
            return order;
        }
    }
    return (a->number > b->number) - (a->number < b->number);
}

uint64_t datum_hash(uint64_t hash, const Datum *datum) {
    /* Two doubles hold all of a Number's bits. Adding 0 makes -0 the same as 0. */
    double parts[2] = {(double)datum->number + 0, (double)(datum->number - (double)datum->number)};
    uint64_t bits[2];
    memcpy(bits, parts, sizeof bits);
    hash = hash_mix(hash_mix(hash, bits[0]), bits[1]);
    for (size_t i = 0; i < datum->count; i++) {
        hash = datum_hash(hash, &datum->items[i]);
    }
    return hash;
}

Datum *datum_find(const Scope *scope, const Slot *slot, const Position *position) {
    Datum *datum = scope->arguments[slot->variable];
    for (int level = 0; datum && level < slot->depth; level++) {
        int step = slot->path[level];
        size_t index = step == EVERY ? position->at[level] : (size_t)step;
        datum = index < datum->count ? &datum->items[index] : NULL;
    }
    return datum && datum->is_set ? datum : NULL;
}

Walk walk_start(const Scope *scope, const Slot *slot) {
    return (Walk){.slot = slot, .trail = {scope->arguments[slot->variable]}};
}

/* Moves on to the next item at the deepest `[i]` before `level`, and gives that level or -1. */
static int walk_advance(Walk *walk, int level) {
    do {
        level--;
    } while (level >= 0 && walk->slot->path[level] != EVERY);
    if (level >= 0) {
        walk->position.at[level]++;
    }
    return level;
}

bool walk_next(Walk *walk) {
    const Slot *slot = walk->slot;
    int level = walk->datum ? walk_advance(walk, slot->depth) : 0;
    while (walk->trail[0] && level >= 0 && level < slot->depth) {
        size_t *index = &walk->position.at[level];
        if (slot->path[level] != EVERY) {
            *index = (size_t)slot->path[level];
        }
        if (*index < walk->trail[level]->count) {
            walk->trail[level + 1] = &walk->trail[level]->items[*index];
            level++;
        } else {
            *index = 0;
            level = walk_advance(walk, level);
        }
    }
    walk->datum = level == slot->depth ? walk->trail[level] : NULL;
    return walk->datum != NULL;
}
