#include "inputs/model/input_field.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "base/string_list.h"

enum {
    LAST_CODE_POINT = 0x10ffff
};

static FieldKind kind_of(Type type) {
    static const FieldKind kinds[] = {
        [TYPE_ANY] = FIELD_ANY,      [TYPE_VOID] = FIELD_ANY,      [TYPE_INT] = FIELD_INTEGER,
        [TYPE_LONG] = FIELD_INTEGER, [TYPE_DOUBLE] = FIELD_REAL,   [TYPE_BOOL] = FIELD_BOOL,
        [TYPE_CHAR] = FIELD_CHAR,    [TYPE_STRING] = FIELD_STRING, [TYPE_UNSUPPORTED] = FIELD_ANY,
    };
    if (type.depth) {
        return FIELD_ARRAY;
    }
    if (type.shape && type.shape->input_like) {
        return type.shape->input_like == &shape_table[SHAPE_TREE] ? FIELD_TREE : FIELD_LIST;
    }
    if (type.shape) {
        return FIELD_LINKED;
    }
    return kinds[type.base];
}

static InputField *add_item(Arena *arena, InputField *sequence, int step) {
    InputField item = {.all = sequence->all,
                       .variable = sequence->variable,
                       .name = sequence->name,
                       .type = sequence->type,
                       .depth = sequence->depth + 1,
                       .parent = sequence,
                       .is_subscripted = sequence->is_subscripted,
                       .block = sequence->block};
    if (item.type.depth-- == 0) {
        item.type = (Type){.base = sequence->kind == FIELD_STRING ? TYPE_CHAR : TYPE_INT};
    }
    memcpy(item.path, sequence->path, sizeof item.path);
    memcpy(item.first_index, sequence->first_index, sizeof item.first_index);
    item.path[sequence->depth] = step;
    return field_add(arena, item);
}

InputField *field_add(Arena *arena, InputField contents) {
    InputField *field = ARENA_NEW(arena, InputField);
    *field = contents;
    field->id = field->tie = field->all->count;
    field->kind = kind_of(field->type);
    LIST_PUSH(arena, field->all, field);
    field->each = field->kind >= FIELD_ARRAY ? add_item(arena, field, WILDCARD) : NULL;
    return field;
}

InputField *field_item(const InputField *sequence, size_t index) {
    InputField **found =
        LIST_FIND(column, &sequence->columns, (size_t)(*column)->path[sequence->depth] == index);
    return found ? *found : sequence->each;
}

InputField *field_step(Arena *arena, InputField *sequence, int step) {
    if (step != WILDCARD && field_item(sequence, (size_t)step) == sequence->each) {
        LIST_PUSH(arena, &sequence->columns, add_item(arena, sequence, step));
    }
    return step == WILDCARD ? sequence->each : field_item(sequence, (size_t)step);
}

InputField *field_leaf(InputField *field) {
    while (field->each) {
        field = field->each;
    }
    return field;
}

int field_last_wildcard(const InputField *field) {
    int level = field->depth - 1;
    while (level >= 0 && field->path[level] != WILDCARD) {
        level--;
    }
    return level;
}

InputField *field_indexed_sequence(InputField *field) {
    int level = field_last_wildcard(field);
    while (field && field->depth > level) {
        field = field->parent;
    }
    return field;
}

bool field_covers(const InputField *wide, const InputField *narrow) {
    if (wide->variable != narrow->variable || wide->depth != narrow->depth) {
        return false;
    }
    for (int level = 0; level < wide->depth; level++) {
        if (wide->path[level] != WILDCARD && wide->path[level] != narrow->path[level]) {
            return false;
        }
    }
    return true;
}

Range field_type_range(const InputField *field) {
    switch (field->kind) {
    case FIELD_INTEGER:
        return field->type.base == TYPE_LONG ? (Range){INT64_MIN, INT64_MAX}
                                             : (Range){INT32_MIN, INT32_MAX};
    case FIELD_REAL:
        return (Range){-DBL_MAX, DBL_MAX};
    case FIELD_BOOL:
        return (Range){0, 1};
    case FIELD_CHAR:
        return (Range){0, LAST_CODE_POINT};
    default:
        return (Range){0, INT64_MAX};
    }
}

Number field_nearest(const InputField *field, Number number) {
    number = range_clamp(field_type_range(field), number);
    return field->kind == FIELD_REAL ? (double)number : number;
}

static const char *index_name(Arena *arena, const InputField *field, const Position *position,
                              int level) {
    int step = field->path[level];
    if (step == WILDCARD && !position) {
        return string_printf(arena, "%c", 'i' + level);
    }
    int64_t index = step == WILDCARD ? (int64_t)position->at[level] : step;
    return string_printf(arena, "%" PRId64, index + field->first_index[level]);
}

char *field_name(Arena *arena, const InputField *field, const Position *position) {
    Strings indexes = {0};
    for (int level = 0; level < field->depth; level++) {
        LIST_PUSH(arena, &indexes, index_name(arena, field, position, level));
    }
    if (indexes.count == 0) {
        return string_copy(arena, field->name);
    }
    if (!field->is_subscripted) {
        return string_printf(arena, "%s[%s]", field->name, strings_join(arena, &indexes, "]["));
    }
    return string_printf(arena, indexes.count > 1 ? "%s_{%s}" : "%s_%s", field->name,
                         strings_join(arena, &indexes, ","));
}

char *field_quantity_name(Arena *arena, const InputField *field, const Position *position) {
    char *name = field_name(arena, field, position);
    if (field->kind >= FIELD_LIST) {
        return string_printf(arena, "the number of nodes in %s", name);
    }
    return field->each ? string_printf(arena, "%s.length", name) : name;
}
