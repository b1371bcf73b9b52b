#include "value/json_record.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

static cJSON *create_string(const char *string) {
    if (!string) {
        return cJSON_CreateNull();
    }
    SCOPED_ARENA(scratch);
    Text text = text_of(string);
    return cJSON_CreateString(utf8_is_valid(text) ? string : text_printable(&scratch, text));
}

static void *allocate_or_exit(size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        arena_out_of_memory();
    }
    return memory;
}

void record_prepare(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_or_exit, free});
}

cJSON *record_start_document(void) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", OUTPUT_FORMAT);
    record_add_string(record, "judge", JUDGE_VERSION);
    return record;
}

cJSON *record_append(cJSON *array) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddItemToArray(array, record);
    return record;
}

void record_add_string(cJSON *record, const char *key, const char *string) {
    cJSON_AddItemToObject(record, key, create_string(string));
}

void record_add_strings(cJSON *record, const char *key, const Strings *strings) {
    cJSON *array = cJSON_AddArrayToObject(record, key);
    FOR_EACH(string, strings) {
        cJSON_AddItemToArray(array, create_string(*string));
    }
}

void record_add_optional(cJSON *record, const char *key, const char *string) {
    if (string) {
        record_add_string(record, key, string);
    }
}

void record_add_flag(cJSON *record, const char *key, bool is_set) {
    if (is_set) {
        cJSON_AddTrueToObject(record, key);
    }
}

void record_print(Buffer *buffer, cJSON *record) {
    char *printed = cJSON_PrintUnformatted(record);
    if (!printed) {
        arena_out_of_memory();
    }
    buffer_add_string(buffer, printed);
    cJSON_free(printed);
    cJSON_Delete(record);
}

void record_open_list(Buffer *buffer, cJSON *record, const char *key) {
    cJSON_AddArrayToObject(record, key);
    record_print(buffer, record);
    buffer->size -= strlen("]}");
}

void record_next_item(Buffer *buffer, size_t indent) {
    bool is_first = text_ends_with(buffer_text(buffer), "[");
    buffer_add_string(buffer, is_first ? "\n" : ",\n");
    buffer_add_repeated(buffer, ' ', indent);
}

void record_close_list(Buffer *buffer) {
    buffer_add_string(buffer, "]}");
}
