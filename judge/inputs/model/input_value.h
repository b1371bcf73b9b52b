/* An input in memory. Arrays, strings, lists and trees are all sequences of items, so one piece of
 * code checks, makes and cuts them all.
 *
 * A tree's items are its nodes from left to right, each with a rank; in any run of them the first
 * of the lowest rank is the ancestor of the others. So every sequence is a tree, whatever is cut
 * out of it, and a search tree is a sorted one. */
#pragma once

#include "inputs/model/input_field.h"

typedef struct Datum {
    Number number; /* its quantity: for a sequence, the count */
    struct Datum *items;
    uint32_t count;
    uint32_t rank : 31; /* in a tree that was read, the node's index in the JSON array */
    uint32_t is_set : 1;
} Datum;

/* The arguments in force during one call, by variable; NULL for those of other methods. */
typedef struct Scope {
    Datum *arguments[VARIABLE_LIMIT];
} Scope;

Datum datum_number(Number number);
/* The items are not set yet. */
Datum datum_sequence(Arena *arena, size_t count);
Datum datum_string(Arena *arena, Text characters);
void datum_truncate(Datum *sequence, size_t count);

/* `json` has the slot's type. */
Datum datum_read(Arena *arena, const Slot *slot, Text json);
void datum_write(Buffer *buffer, const Slot *slot, const Datum *datum);

/* As JSON writes a value of the slot's quantity. */
char *quantity_format(Arena *arena, const Slot *slot, Number number);

/* Numbers by value, and sequences as in a dictionary. */
int datum_compare(const Datum *a, const Datum *b);
uint64_t datum_hash(uint64_t hash, const Datum *datum);

/* What is at the slot, or NULL if nothing is, or nothing yet. */
Datum *datum_find(const Scope *scope, const Slot *slot, const Position *position);

/* Visits every place of a slot, in order:
 *     for (Walk walk = walk_start(scope, slot); walk_next(&walk);) ... */
typedef struct Walk {
    const Slot *slot;
    Datum *datum;
    Position position;
    Datum *trail[PATH_LIMIT + 1];
} Walk;

Walk walk_start(const Scope *scope, const Slot *slot);
bool walk_next(Walk *walk);
