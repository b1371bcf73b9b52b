/* Writes judge's own JSON output through cJSON. A record is one small JSON object that is
 * printed on its own, so a long list of records never becomes one tree. What is printed is
 * always valid UTF-8. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "base/string_list.h"

/* The version of the JSON that judge prints. */
enum {
    OUTPUT_FORMAT = 1
};

/* Call this once, before any thread starts. It makes running out of memory end the program; by
 * default cJSON would silently drop the field. */
void record_prepare(void);

/* Returns a new record that holds the versions of the format and of judge. */
cJSON *record_start_document(void);

/* Adds an empty record to the end of `array`, and returns it. */
cJSON *record_append(cJSON *array);

/* NULL becomes null. Bytes that are not UTF-8 are escaped, as in `\xff`. */
void record_add_string(cJSON *record, const char *key, const char *string);
void record_add_strings(cJSON *record, const char *key, const Strings *strings);

/* These two leave the key out for NULL and for false. */
void record_add_optional(cJSON *record, const char *key, const char *string);
void record_add_flag(cJSON *record, const char *key, bool is_set);

/* Prints the record on one line, and frees it. */
void record_print(Buffer *buffer, cJSON *record);

/* Works like record_print, but leaves the record open inside a last member, the array `key`.
 * Call record_next_item before printing each item, and record_close_list to end the array and
 * the record. */
void record_open_list(Buffer *buffer, cJSON *record, const char *key);
void record_next_item(Buffer *buffer, size_t indent);
void record_close_list(Buffer *buffer);
