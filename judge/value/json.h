/* JSON as spans of text. A value is never turned into a tree or a double: it stays the exact bytes
 * that were written, so integers of any size and strings with NUL survive.
 *
 * Text is checked once, by json_check.h. Everything here takes a value that passed, with no white
 * space around it, and cannot fail. Nothing recurses deeper than JSON_DEPTH_LIMIT. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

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

/* Only the first byte is looked at, so a token will do. */
JsonKind json_kind(Text value);

/* Takes the next token off `rest`: a scalar, a key or a bracket. Commas and colons are passed over.
 * The token is empty at the end. */
Text json_take_token(Text *rest);

/* Takes the next whole value off `rest`. False at a closing bracket or at the end. */
bool json_take_value(Text *rest, Text *value);

/* What to take an array's items or an object's members from:
 *     Text rest = json_inside(array);
 *     for (Text item; json_take_value(&rest, &item);) ... */
Text json_inside(Text container);

/* The key is still a JSON string, quotes and all. */
bool json_take_member(Text *rest, Text *key, Text *value);

/* The value of the first member with this key. Empty if there is none, or if `object` is empty or
 * no object. */
Text json_member(Text object, const char *key);

/* That value decoded, or NULL if it is no string. */
const char *json_member_string(Arena *arena, Text object, const char *key);

/* The items of an array, or the values of an object's members. */
size_t json_count(Text container);
Texts json_items(Arena *arena, Text container);

/* An array of the values as they are written, followed by a NUL. */
Text json_array_of(Arena *arena, const Texts *values);

/* The characters of a JSON string, as UTF-8 followed by a NUL. */
Text json_decode_string(Arena *arena, Text string);

/* Takes one character off `rest`, which is json_inside a string and not empty. A byte that is not
 * UTF-8 gives its own value, negated. */
int32_t json_take_character(Text *rest);

/* Adds any bytes as a JSON string, escaping only what JSON demands. */
void json_add_string(Buffer *buffer, Text characters);

/* Adds the value without white space. */
void json_add_compact(Buffer *buffer, Text value);
/* Returns the value without white space. That is `value` itself if it has none, or is empty. */
Text json_compact(Arena *arena, Text value);

/* For messages: `the string "3"`, `the number 5`, `the boolean true`, `null`, `an array`. */
char *json_describe(Arena *arena, Text value);
