/* Reads the records of a results file. Each kind is a table of its fields, and one loop reads them
 * all. */
#pragma once

#include "suite/json_file.h"

/* Reads `value`, which messages call `key`, into the field. */
typedef bool FieldReader(const JsonFile *file, Text value, const char *key, void *field);

/* A table of them has at most 64, and ends with one that has no key. */
typedef struct Field {
    const char *key;
    FieldReader *read;
    size_t offset;
    bool is_required;
} Field;

FieldReader read_string;
FieldReader read_nullable;
FieldReader read_prose; /* nullable, and made printable: a file must not steer the terminal */
FieldReader read_bool;
FieldReader read_real;
FieldReader read_int;
FieldReader read_long;
FieldReader read_verdict;

/* `key` is that of the list which holds the object. */
bool read_record(const JsonFile *file, Text object, const char *key, const Field *fields,
                 void *record);

/* An array's items, or false with the reason. */
bool read_items(const JsonFile *file, Text value, const char *key, Texts *items);

/* Defines the FieldReader `name` for a list of records, each read by `read_item`. */
#define DEFINE_LIST_READER(name, Owner, member, read_item)                                         \
    static bool name(const JsonFile *file, Text value, const char *key, void *field) {             \
        __typeof__(((Owner *)0)->member) *list = field;                                            \
        Texts items = {0};                                                                         \
        bool is_sound = read_items(file, value, key, &items);                                      \
        for (size_t i = 0; is_sound && i < items.count; i++) {                                     \
            LIST_PUSH(file->arena, list, {0});                                                     \
            is_sound = read_item(file, items.items[i], key, &list->items[list->count - 1]);        \
        }                                                                                          \
        return is_sound;                                                                           \
    }
