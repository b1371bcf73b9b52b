/* Writes records as JSON, through cJSON. A record is small and is printed on its own, so a long
 * list of them never becomes one tree. What is printed is always valid UTF-8. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "base/string_list.h"

/* The version of the JSON that judge prints. */
enum {
    OUTPUT_FORMAT = 1
};

/* Once, before any thread starts. Left to itself, cJSON drops a field that it has no memory for. */
void record_prepare(void);

/* A record that starts with the versions of the format and of judge. */
cJSON *record_start_document(void);

/* A new record at the end of `array`. */
cJSON *record_append(cJSON *array);

/* NULL becomes null. In a string that is not UTF-8, the bytes at fault are spelled out: `\xff`. */
void record_add_string(cJSON *record, const char *key, const char *string);
void record_add_strings(cJSON *record, const char *key, const Strings *strings);

/* These two leave the key out for NULL and for false. */
void record_add_optional(cJSON *record, const char *key, const char *string);
void record_add_flag(cJSON *record, const char *key, bool is_set);

/* Prints the record on one line, and frees it. */
void record_print(Buffer *buffer, cJSON *record);

/* The same, but leaves the record open in a last member, the array `key`. Each item is then printed
 * after record_next_item, and record_close_list ends the array and the record. */
void record_open_list(Buffer *buffer, cJSON *record, const char *key);
void record_next_item(Buffer *buffer, size_t indent);
void record_close_list(Buffer *buffer);
