#include "inputs/model/input_field.h"

#include <float.h>
#include <string.h>

enum {
    LAST_CODE_POINT = 0x10ffff
};

static SlotKind kind_of(Type type) {
    static const SlotKind kinds[] = {
        [TYPE_ANY] = SLOT_ANY,      [TYPE_VOID] = SLOT_ANY,        [TYPE_INT] = SLOT_INTEGER,
        [TYPE_LONG] = SLOT_INTEGER, [TYPE_DOUBLE] = SLOT_REAL,     [TYPE_BOOL] = SLOT_BOOL,
        [TYPE_CHAR] = SLOT_CHAR,    [TYPE_STRING] = SLOT_STRING,   [TYPE_LIST] = SLOT_LIST,
        [TYPE_TREE] = SLOT_TREE,    [TYPE_UNSUPPORTED] = SLOT_ANY,
    };
    return type.depth ? SLOT_ARRAY : kinds[type.base];
}

static Type item_type(Type type) {
    if (type.depth) {
        return (Type){type.base, type.depth - 1};
    }
    return (Type){type.base == TYPE_STRING ? TYPE_CHAR : TYPE_INT, 0};
}

static Slot item_of(Slot *sequence, int step) {
    Slot item = {.variable = sequence->variable,
                 .name = sequence->name,
                 .type = item_type(sequence->type),
                 .depth = sequence->depth + 1,
                 .parent = sequence};
    memcpy(item.path, sequence->path, sizeof item.path);
    item.path[sequence->depth] = step;
    return item;
}

static Slot *add_slot(Arena *arena, Slots *all, Slot fields) {
    Slot *slot = ARENA_NEW(arena, Slot);
    *slot = fields;
    slot->id = all->count;
    slot->tie = slot->id;
    slot->kind = kind_of(slot->type);
    LIST_PUSH(arena, all, slot);
    if (slot->kind >= SLOT_ARRAY) {
        slot->each = add_slot(arena, all, item_of(slot, EVERY));
    }
    return slot;
}

Slot *slot_for_variable(Arena *arena, Slots *all, size_t variable, const char *name, Type type) {
    return add_slot(arena, all, (Slot){.variable = variable, .name = name, .type = type});
}

static Slot *find_item(const Slot *sequence, size_t index) {
    FOR_EACH(column, &sequence->columns) {
        if ((size_t)(*column)->path[sequence->depth] == index) {
            return *column;
        }
    }
    return sequence->each;
}

Slot *slot_step(Arena *arena, Slots *all, Slot *sequence, int step) {
    if (step == EVERY) {
        return sequence->each;
    }
    Slot *item = find_item(sequence, (size_t)step);
    if (item == sequence->each) {
        item = add_slot(arena, all, item_of(sequence, step));
        LIST_PUSH(arena, &sequence->columns, item);
    }
    return item;
}

const Slot *slot_item(const Slot *sequence, size_t index) {
    return find_item(sequence, index);
}

Slot *slot_leaf(Slot *slot) {
    while (slot->each) {
        slot = slot->each;
    }
    return slot;
}

int slot_last_every(const Slot *slot) {
    int level = slot->depth - 1;
    while (level >= 0 && slot->path[level] != EVERY) {
        level--;
    }
    return level;
}

Slot *slot_repeater(Slot *slot) {
    int level = slot_last_every(slot);
    while (slot && slot->depth > level) {
        slot = slot->parent;
    }
    return slot;
}

bool slot_covers(const Slot *wide, const Slot *narrow) {
    if (wide->variable != narrow->variable || wide->depth != narrow->depth) {
        return false;
    }
    for (int level = 0; level < wide->depth; level++) {
        if (wide->path[level] != EVERY && wide->path[level] != narrow->path[level]) {
            return false;
        }
    }
    return true;
}

Range slot_type_range(const Slot *slot) {
    switch (slot->kind) {
    case SLOT_INTEGER:
        return slot->type.base == TYPE_LONG ? (Range){INT64_MIN, INT64_MAX}
                                            : (Range){INT32_MIN, INT32_MAX};
    case SLOT_REAL:
        return (Range){-DBL_MAX, DBL_MAX};
    case SLOT_BOOL:
        return (Range){0, 1};
    case SLOT_CHAR:
        return (Range){0, LAST_CODE_POINT};
    default:
        return (Range){0, INT64_MAX};
    }
}

Number slot_nearest(const Slot *slot, Number number) {
    number = range_clamp(slot_type_range(slot), number);
    return slot->kind == SLOT_REAL ? (double)number : number;
}

char *slot_name(Arena *arena, const Slot *slot, const Position *position) {
    Buffer name = {.arena = arena};
    buffer_add_string(&name, slot->name);
    for (int level = 0; level < slot->depth; level++) {
        if (slot->path[level] != EVERY) {
            buffer_printf(&name, "[%d]", slot->path[level]);
        } else if (position) {
            buffer_printf(&name, "[%zu]", position->at[level]);
        } else {
            buffer_printf(&name, "[%c]", 'i' + level);
        }
    }
    return buffer_string(&name);
}

char *slot_quantity_name(Arena *arena, const Slot *slot, const Position *position) {
    char *name = slot_name(arena, slot, position);
    if (slot->kind == SLOT_LIST || slot->kind == SLOT_TREE) {
        return string_printf(arena, "the number of nodes in %s", name);
    }
    return slot->each ? string_printf(arena, "%s.length", name) : name;
}
