/* The one list of C strings: an argv, an environment, paths, names. It borrows the strings. */
#pragma once

#include "base/buffer.h"

typedef LIST_OF(const char *) Strings;

/* Adds each of the given strings. */
#define STRINGS_ADD(arena, strings, ...)                                                           \
    strings_add_array(arena, strings, (const char *const[]){__VA_ARGS__, NULL})

/* `array` ends with NULL, or is NULL. */
void strings_add_array(Arena *arena, Strings *strings, const char *const *array);
void strings_add_all(Arena *arena, Strings *strings, const Strings *more);
void strings_add_once(Arena *arena, Strings *strings, const char *string);

/* Formats a new string in `arena`, and adds it. */
void strings_printf(Arena *arena, Strings *strings, const char *format, ...) PRINTF_LIKE(3);

bool strings_contain(const Strings *strings, const char *string);
char *strings_join(Arena *arena, const Strings *strings, const char *separator);

/* Joins the first `limit` strings, and counts the rest: "a, b and 3 more". */
char *strings_join_some(Arena *arena, const Strings *strings, const char *separator, size_t limit);

/* A copy that ends with NULL, as exec wants it. */
char **strings_to_array(Arena *arena, const Strings *strings);

/* Natural order: "2" comes before "10". */
int natural_compare(const char *a, const char *b);
void strings_sort(Strings *strings);
/* Sorts, and keeps one of each. */
void strings_sort_unique(Strings *strings);
/* Like strings_contain, and quick, for a list that is sorted. */
bool strings_search(const Strings *sorted, const char *string);

/* The candidate that `word` is most likely a typo of, or NULL if none is close. */
const char *strings_nearest(const Strings *candidates, Text word);
