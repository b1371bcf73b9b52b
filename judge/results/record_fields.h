/* Describes a struct by a table of its fields, so that one table writes it as a JSON object, reads
 * it back and copies it. results_file.c holds the tables.
 *
 * Fields are written in the table's order, and an empty one (NULL, false, 0 or a list with no
 * items) is left out unless its row says otherwise. Reading skips keys that the table lacks. */
#pragma once

#include "suite/json_file.h"
#include "value/json_record.h"

typedef enum RecordFieldType {
    FIELD_STRING,          /* const char *, which a file may not give as null */
    FIELD_NULLABLE,        /* const char * */
    FIELD_PROSE,           /* const char *, made printable when it is read */
    FIELD_STRINGS,         /* Strings */
    FIELD_BOOL,            /* bool */
    FIELD_INT,             /* int; a file may not give a negative number for any type */
    FIELD_LONG,            /* long or size_t */
    FIELD_REAL,            /* double */
    FIELD_MILLISECONDS,    /* double, written to the microsecond */
    FIELD_VERDICT,         /* Verdict */
    FIELD_VERDICT_POINTER, /* const Verdict *, which fields_copy does not follow */
    FIELD_RECORD,          /* a pointer to another struct; see RECORD_AT */
    FIELD_LIST,            /* a LIST_OF another struct; see LIST_AT */
    FIELD_DERIVED,         /* no member: it is written as true if `is_written`, and never read */
} RecordFieldType;

typedef enum FieldPresence {
    PRESENCE_OPTIONAL,
    PRESENCE_ALWAYS,   /* it is written even if it is empty */
    PRESENCE_REQUIRED, /* likewise, and a file that lacks it is refused */
} FieldPresence;

/* A table has fewer than 64 rows, and ends with one that has no key. */
typedef struct RecordField {
    const char *key;
    RecordFieldType type;
    size_t offset;
    FieldPresence presence;

    /* If this is set, it alone decides whether the field is written. */
    bool (*is_written)(const void *record);

    /* These describe the inner struct of a FIELD_RECORD or a FIELD_LIST. `finish` is optional, and
     * completes an item of a list after its fields have been read from `object`. */
    const struct RecordField *fields;
    size_t size;
    bool (*finish)(const JsonFile *file, Text object, void *item);
} RecordField;

/* Each gives the type and the offset of a row, and describes its inner struct. */
#define RECORD_AT(Owner, member, table)                                                            \
    FIELD_RECORD, offsetof(Owner, member), .fields = (table), .size = sizeof *((Owner *)0)->member
#define LIST_AT(Owner, member, table)                                                              \
    FIELD_LIST, offsetof(Owner, member), .fields = (table),                                        \
                                         .size = sizeof *((Owner *)0)->member.items

/* Adds the record's fields to a JSON object, and returns that object. */
cJSON *fields_write(cJSON *object, const RecordField *fields, const void *record);

/* Reads an object into a zeroed record. On failure the file's error points at the fault, and the
 * record is partly filled. */
bool fields_read(const JsonFile *file, Text object, const RecordField *fields, void *record);

/* Turns a shallow copy into a deep one, by replacing all that the record points to with copies in
 * the arena. If `like` is not NULL, it is a record of the same type, and a string that equals its
 * counterpart there is shared with it instead. */
void fields_copy(Arena *arena, const RecordField *fields, void *record, const void *like);
