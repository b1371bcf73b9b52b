/* The values of an input, in memory. A value is a number or a sequence of values. Arrays, strings,
 * lists and trees are all sequences, so the same code validates, generates and shrinks them all.
 * nodes.h says how a sequence holds the links between nodes. */
#pragma once

#include "inputs/model/input_field.h"

typedef struct InputValue {
    Number number; /* a scalar's value, or a sequence's length */
    struct InputValue *items;
    uint32_t count;
    uint32_t rank : 31;  /* for a node, see nodes.h; for a call, see input.h */
    uint32_t is_set : 1; /* false for a value that is not generated yet */
} InputValue;

/* The arguments that rules can see during one call, indexed by variable. The parameters of other
 * methods are NULL. */
typedef struct CallScope {
    InputValue *arguments[VARIABLE_LIMIT];
} CallScope;

InputValue value_number(Number number);
/* The items start out unset. */
InputValue value_sequence(Arena *arena, size_t count);
InputValue value_string(Arena *arena, Text characters);
void value_truncate(InputValue *sequence, size_t count);

/* Copies a value with all its items, at every depth. */
InputValue value_copy(Arena *arena, const InputValue *value);

/* `json` must have the field's type. A tree's nodes get their index in the JSON array as rank. */
InputValue value_read(Arena *arena, const InputField *field, Text json);
void value_write(Buffer *buffer, const InputField *field, const InputValue *value);

/* Formats a quantity of the field as JSON would: `5`, `2.5`, `"a"`. */
char *field_format_quantity(Arena *arena, const InputField *field, Number number);

/* Orders numbers by value, and sequences lexicographically. */
int value_compare(const InputValue *a, const InputValue *b);
/* Sorts a sequence's items in that order. */
void value_sort(InputValue *sequence);
uint64_t value_hash(uint64_t hash, const InputValue *value);

/* The value at one position of the field, or NULL if it does not exist or is not set. */
InputValue *value_find(const CallScope *scope, const InputField *field, const Position *position);

/* Iterates over every position that a field matches, in order:
 *     for (FieldWalk walk = field_walk_start(scope, field); field_walk_next(&walk);) ... */
typedef struct FieldWalk {
    const InputField *field;
    InputValue *value;
    Position position;
    InputValue *trail[PATH_LIMIT + 1]; /* the value at each level, from the argument down */
} FieldWalk;

FieldWalk field_walk_start(const CallScope *scope, const InputField *field);
bool field_walk_next(FieldWalk *walk);
