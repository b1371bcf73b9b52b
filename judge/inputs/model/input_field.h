/* A slot is a place in the arguments that a line can speak of: `n`, `grid`, `grid[i]`,
 * `edges[i][0]`. A parameter's slots form a tree. Every slot has one *quantity*: the length of a
 * sequence, or else the value. A character is its code point, and a boolean 0 or 1. */
#pragma once

#include <stdint.h>

#include "inputs/model/range.h"
#include "value/type.h"

enum {
    EVERY = -1, /* in a path: `[i]`, as against `[0]` */
    PATH_LIMIT = 8,
    VARIABLE_LIMIT = 64,
};

typedef enum SlotKind {
    SLOT_INTEGER,
    SLOT_REAL,
    SLOT_BOOL,
    SLOT_CHAR,
    SLOT_ANY, /* JSON that is carried along unread */
    SLOT_ARRAY,
    SLOT_STRING,
    SLOT_LIST,
    SLOT_TREE,
} SlotKind;

typedef struct Slot Slot;
typedef LIST_OF(Slot *) Slots;
typedef LIST_OF(const struct Rule *) RuleList;

struct Slot {
    size_t id;        /* its index among all slots */
    size_t variable;  /* a design class's parameters of one name and type are one variable */
    const char *name; /* the variable's */
    Type type;
    SlotKind kind;
    int depth;
    int path[PATH_LIMIT];
    Slot *parent;
    Slot *each;    /* a sequence's items; NULL for anything else */
    Slots columns; /* those of its items that a line names by number */

    /* Derived once all lines are read. */
    Slots wider;         /* the other slots that cover it */
    RuleList rules;      /* all that mention it or a wider slot */
    RuleList item_rules; /* of a sequence: those that set its items against each other */
    Ranges allowed;      /* the only values that it may take, in order; none for no such limit */
    size_t tie;          /* the same for sequences whose lengths are bound to each other by `==` */
    bool is_tied;        /* to another sequence */
};

/* Which item each `[i]` of a path stands for. */
typedef struct Position {
    size_t at[PATH_LIMIT];
} Position;

/* These two add what they make to `all`. slot_step finds the slot if it is there already. */
Slot *slot_for_variable(Arena *arena, Slots *all, size_t variable, const char *name, Type type);
Slot *slot_step(Arena *arena, Slots *all, Slot *sequence, int step);

/* The narrowest slot of a sequence's item. */
const Slot *slot_item(const Slot *sequence, size_t index);

/* Its items' items, as far as they go. */
Slot *slot_leaf(Slot *slot);

/* The level of the last `[i]` in its path, or -1 if it is one single place. */
int slot_last_every(const Slot *slot);

/* The sequence that this last `[i]` goes through. */
Slot *slot_repeater(Slot *slot);

/* Whether every place of `narrow` is one of `wide`: `a[i]` covers `a[0]`, and itself. */
bool slot_covers(const Slot *wide, const Slot *narrow);

/* What the type alone allows its quantity. */
Range slot_type_range(const Slot *slot);

/* The nearest quantity that the type can hold, to one that is whole if it must be. */
Number slot_nearest(const Slot *slot, Number number);

/* `grid[i][j]`, or with a position `grid[2][0]`. */
char *slot_name(Arena *arena, const Slot *slot, const Position *position);
/* The same, with `.length` for a sequence. */
char *slot_quantity_name(Arena *arena, const Slot *slot, const Position *position);
