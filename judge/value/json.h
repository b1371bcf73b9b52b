/* Reads JSON as spans of text. A value is never turned into a tree or a double. It stays the
 * exact bytes that were written, so integers of any size and strings with NUL survive.
 *
 * json_check.h checks a text once. The functions here take values that have passed that check
 * and have no white space around them, so none of them can fail. No value is nested deeper than
 * JSON_DEPTH_LIMIT. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/string_list.h"

enum {
    JSON_DEPTH_LIMIT = 1000
};

typedef enum JsonKind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER, /* in a solver's answer also NaN, Infinity and -Infinity */
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonKind;

/* This looks only at the first byte, so it also works on a value's first token. */
JsonKind json_kind(Text value);

/* Takes the next token off `rest`: a scalar, a key or a bracket. Commas and colons are passed over.
 * The token is empty at the end. */
Text json_take_token(Text *rest);

/* Takes the next whole value off `rest`. Returns false at a closing bracket or at the end. */
bool json_take_value(Text *rest, Text *value);

/* Returns what lies between the brackets or the quotes. Items are taken from it like this:
 *     Text rest = json_inside(array);
 *     for (Text item; json_take_value(&rest, &item);) ... */
Text json_inside(Text container);

/* Takes the next member off the inside of an object. The key is still a JSON string, with its
 * quotes. */
bool json_take_member(Text *rest, Text *key, Text *value);

/* Returns the value of the first member with this key. It returns the empty text if there is
 * none, and also if `object` is the empty text or not an object. */
Text json_member(Text object, const char *key);

/* Returns that member's value decoded, or NULL if it is not a string. */
const char *json_member_string(Arena *arena, Text object, const char *key);

/* These count and list the items of an array, or the values of an object's members. */
size_t json_count(Text container);
Texts json_items(Arena *arena, Text container);

/* Returns an array of the values as they are written, followed by a NUL. */
Text json_array_of(Arena *arena, const Texts *values);

/* Returns the characters of a JSON string as UTF-8, followed by a NUL. */
Text json_decode_string(Arena *arena, Text string);

/* Takes one character off `rest`, which is the json_inside of a string and is not empty. A byte
 * that is not UTF-8 gives its own value, negated. */
int32_t json_take_character(Text *rest);

/* Adds any bytes as a JSON string, escaping only what JSON demands. */
void json_add_string(Buffer *buffer, Text characters);

/* Adds an array of strings. */
void json_add_strings(Buffer *buffer, const Strings *strings);

/* Adds the value without white space. */
void json_add_compact(Buffer *buffer, Text value);
/* Returns the value without white space. That is `value` itself if it has none, or is empty. */
Text json_compact(Arena *arena, Text value);

/* Describes a value for a message: `the string "3"`, `the number 5`, `null`, `an array`. */
char *json_describe(Arena *arena, Text value);
