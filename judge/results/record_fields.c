#include "results/record_fields.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/unicode.h"
#include "results/results.h"
#include "value/json.h"
#include "value/number.h"

/* Every LIST_OF has this layout. It is moved in and out with memcpy, because its type differs. */
typedef LIST_OF(char) AnyList;

static AnyList list_in(const void *member) {
    AnyList list;
    memcpy(&list, member, sizeof list);
    return list;
}

/* Adds a zeroed item to the list that `member` holds, and returns the item. */
static void *append_item(Arena *arena, void *member, size_t size) {
    AnyList list = list_in(member);
    list.items = list_make_room(arena, list.items, list.count, size);
    void *item = memset(list.items + size * list.count++, 0, size);
    memcpy(member, &list, sizeof list);
    return item;
}

static bool is_empty(RecordFieldType type, const void *member) {
    switch (type) {
    case FIELD_BOOL:
        return !*(const bool *)member;
    case FIELD_INT:
    case FIELD_VERDICT:
        return *(const int *)member == 0;
    case FIELD_LONG:
        return *(const long *)member == 0;
    case FIELD_REAL:
    case FIELD_MILLISECONDS:
        return *(const double *)member == 0;
    case FIELD_STRINGS:
    case FIELD_LIST:
        return list_in(member).count == 0;
    default:
        return *(void *const *)member == NULL;
    }
}

static void write_list(cJSON *array, const RecordField *field, AnyList list) {
    for (size_t i = 0; i < list.count; i++) {
        fields_write(record_append(array), field->fields, list.items + i * field->size);
    }
}

static void write_verdict(cJSON *object, const char *key, const Verdict *verdict) {
    record_add_string(object, key, verdict ? verdict_json_code(*verdict) : NULL);
}

static void write_field(cJSON *object, const RecordField *field, const void *member) {
    const char *key = field->key;
    switch (field->type) {
    case FIELD_STRING:
    case FIELD_NULLABLE:
    case FIELD_PROSE:
        record_add_string(object, key, *(const char *const *)member);
        break;
    case FIELD_STRINGS:
        record_add_strings(object, key, member);
        break;
    case FIELD_BOOL:
    case FIELD_DERIVED:
        cJSON_AddBoolToObject(object, key, field->type == FIELD_DERIVED || *(const bool *)member);
        break;
    case FIELD_INT:
        cJSON_AddNumberToObject(object, key, *(const int *)member);
        break;
    case FIELD_LONG:
        cJSON_AddNumberToObject(object, key, (double)*(const long *)member);
        break;
    case FIELD_REAL:
        cJSON_AddNumberToObject(object, key, *(const double *)member);
        break;
    case FIELD_MILLISECONDS:
        cJSON_AddNumberToObject(object, key, saved_ms(*(const double *)member));
        break;
    case FIELD_VERDICT:
        write_verdict(object, key, member);
        break;
    case FIELD_VERDICT_POINTER:
        write_verdict(object, key, *(const Verdict *const *)member);
        break;
    case FIELD_RECORD:
        fields_write(cJSON_AddObjectToObject(object, key), field->fields, *(void *const *)member);
        break;
    case FIELD_LIST:
        write_list(cJSON_AddArrayToObject(object, key), field, list_in(member));
        break;
    }
}

cJSON *fields_write(cJSON *object, const RecordField *fields, const void *record) {
    for (const RecordField *field = fields; field->key; field++) {
        const void *member = (const char *)record + field->offset;
        if (field->is_written
                ? field->is_written(record)
                : field->presence != PRESENCE_OPTIONAL || !is_empty(field->type, member)) {
            write_field(object, field, member);
        }
    }
    return object;
}

static bool read_string(const JsonFile *file, Text value, const RecordField *field,
                        const char **string) {
    if (json_kind(value) != JSON_STRING) {
        bool may_be_null = field->type == FIELD_NULLABLE || field->type == FIELD_PROSE;
        return (may_be_null && json_kind(value) == JSON_NULL) ||
               json_file_refuse(file, value, field->key, "a string");
    }
    *string = json_decode_string(file->arena, value).data;
    if (field->type == FIELD_PROSE) {
        *string = text_printable(file->arena, text_of(*string));
    }
    return true;
}

static bool read_real(const JsonFile *file, Text value, const char *key, double *real) {
    *real = json_kind(value) == JSON_NUMBER ? number_to_double(value) : -1;
    return (*real >= 0 && isfinite(*real)) ||
           json_file_refuse(file, value, key, "a number, 0 or more");
}

static bool read_whole(const JsonFile *file, Text value, const RecordField *field, void *member) {
    int64_t whole = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &whole) || whole < 0 ||
        whole > INT_MAX) {
        return json_file_refuse(file, value, field->key, "a whole number, 0 or more");
    }
    if (field->type == FIELD_INT) {
        *(int *)member = (int)whole;
    } else {
        *(long *)member = (long)whole;
    }
    return true;
}

static bool read_verdict(const JsonFile *file, Text value, const char *key, Verdict *verdict) {
    for (*verdict = 0; json_kind(value) == JSON_STRING && *verdict <= VERDICT_JE; ++*verdict) {
        if (text_is(json_inside(value), verdict_code(*verdict))) {
            return true;
        }
    }
    return json_file_refuse(file, value, key, "a verdict, such as \"AC\" or \"WA\"");
}

static bool read_item(const JsonFile *file, Text value, const RecordField *field, void *list) {
    if (field->type == FIELD_STRINGS) {
        return read_string(file, value, field, append_item(file->arena, list, sizeof(char *)));
    }
    if (json_kind(value) != JSON_OBJECT) {
        return json_file_fail(file, value, "each of \"%s\" must be an object, but this is %s",
                              field->key, json_describe(file->arena, value));
    }
    void *item = append_item(file->arena, list, field->size);
    return fields_read(file, value, field->fields, item) &&
           (!field->finish || field->finish(file, value, item));
}

static bool read_list(const JsonFile *file, Text value, const RecordField *field, void *list) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, field->key, "an array");
    }
    Text rest = json_inside(value);
    for (Text item; json_take_value(&rest, &item);) {
        if (!read_item(file, item, field, list)) {
            return false;
        }
    }
    return true;
}

static bool read_field(const JsonFile *file, Text value, const RecordField *field, void *member) {
    switch (field->type) {
    case FIELD_STRING:
    case FIELD_NULLABLE:
    case FIELD_PROSE:
        return read_string(file, value, field, member);
    case FIELD_STRINGS:
    case FIELD_LIST:
        return read_list(file, value, field, member);
    case FIELD_BOOL:
        *(bool *)member = json_file_flag(file, value, field->key);
        return json_file_is_sound(file);
    case FIELD_INT:
    case FIELD_LONG:
        return read_whole(file, value, field, member);
    case FIELD_REAL:
    case FIELD_MILLISECONDS:
        return read_real(file, value, field->key, member);
    case FIELD_VERDICT:
        return read_verdict(file, value, field->key, member);
    case FIELD_VERDICT_POINTER:
        return json_kind(value) == JSON_NULL ||
               read_verdict(file, value, field->key,
                            *(Verdict **)member = ARENA_NEW(file->arena, Verdict));
    case FIELD_RECORD:
        *(void **)member = arena_alloc(file->arena, field->size);
        return json_kind(value) == JSON_OBJECT
                   ? fields_read(file, value, field->fields, *(void **)member)
                   : json_file_refuse(file, value, field->key, "an object");
    case FIELD_DERIVED:
        break;
    }
    return true;
}

bool fields_read(const JsonFile *file, Text object, const RecordField *fields, void *record) {
    uint64_t seen = 0;
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        const RecordField *field = fields;
        Text name = json_inside(key);
        while (field->key && !text_is(name, field->key)) {
            field++;
        }
        if (field->key && !read_field(file, value, field, (char *)record + field->offset)) {
            return false;
        }
        seen |= (uint64_t)1 << (field - fields);
    }
    for (size_t i = 0; fields[i].key; i++) {
        if (fields[i].presence == PRESENCE_REQUIRED && !(seen >> i & 1)) {
            return json_file_fail(file, text_head(object, 1),
                                  "\"%s\" is missing here, so these are not results that `judge "
                                  "run --report FILE.json` wrote",
                                  fields[i].key);
        }
    }
    return true;
}

static void copy_string(Arena *arena, const char **string, const char *const *like) {
    bool is_shared = *string && like && *like && strcmp(*string, *like) == 0;
    *string = is_shared ? *like : string_copy(arena, *string);
}

static void copy_list(Arena *arena, const RecordField *field, void *member, const void *like) {
    size_t size = field->type == FIELD_LIST ? field->size : sizeof(char *);
    AnyList original = list_in(member);
    AnyList other = like ? list_in(like) : (AnyList){0};
    memset(member, 0, sizeof original);
    for (size_t i = 0; i < original.count; i++) {
        void *item = memcpy(append_item(arena, member, size), original.items + i * size, size);
        if (field->type == FIELD_LIST) {
            fields_copy(arena, field->fields, item,
                        i < other.count ? other.items + i * size : NULL);
        } else {
            copy_string(arena, item, NULL);
        }
    }
}

void fields_copy(Arena *arena, const RecordField *fields, void *record, const void *like) {
    for (const RecordField *field = fields; field->key; field++) {
        RecordFieldType type = field->type;
        void *member = (char *)record + field->offset;
        const void *other = like ? (const char *)like + field->offset : NULL;
        if (type == FIELD_STRING || type == FIELD_NULLABLE || type == FIELD_PROSE) {
            copy_string(arena, member, other);
        } else if (type == FIELD_STRINGS || type == FIELD_LIST) {
            copy_list(arena, field, member, other);
        } else if (type == FIELD_RECORD && !is_empty(type, member)) {
            void **inner = member;
            *inner = memcpy(arena_alloc(arena, field->size), *inner, field->size);
            fields_copy(arena, field->fields, *inner, NULL);
        }
    }
}
