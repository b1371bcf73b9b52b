/* Strings is a list of C strings, such as an argv, an environment, paths or names. Adding a
 * string does not copy it, so it must last as long as the list. */
#pragma once

#include "base/buffer.h"

typedef LIST_OF(const char *) Strings;

/* Adds each of the given strings. */
#define STRINGS_ADD(arena, strings, ...)                                                           \
    strings_add_array(arena, strings, (const char *const[]){__VA_ARGS__, NULL})

/* A new list of the given strings. Like STRINGS_ADD, it stops at the first that is NULL. */
#define STRINGS_OF(arena, ...) strings_of_array(arena, (const char *const[]){__VA_ARGS__, NULL})

Strings strings_of_array(Arena *arena, const char *const *array);

/* A new list of the strings that an expression gives for the items of any list. An item for which
 * it gives NULL is left out:
 *
 *     Strings ids = STRINGS_FROM(arena, target, &targets, target->id);
 */
#define STRINGS_FROM(arena, item, list, ...)                                                       \
    __extension__({                                                                                \
        Strings item##_strings = {0};                                                              \
        FOR_EACH(item, list) {                                                                     \
            STRINGS_ADD(arena, &item##_strings, __VA_ARGS__);                                      \
        }                                                                                          \
        item##_strings;                                                                            \
    })

/* Adds the strings of an array that ends with NULL. The array itself may be NULL. */
void strings_add_array(Arena *arena, Strings *strings, const char *const *array);
void strings_add_all(Arena *arena, Strings *strings, const Strings *more);
void strings_add_once(Arena *arena, Strings *strings, const char *string);

/* Formats a new string in `arena`, and adds it. */
void strings_printf(Arena *arena, Strings *strings, const char *format, ...) PRINTF_LIKE(3);

bool strings_contain(const Strings *strings, const char *string);
char *strings_join(Arena *arena, const Strings *strings, const char *separator);

/* Joins the first `limit` strings, and counts the rest: "a, b and 3 more". */
char *strings_join_some(Arena *arena, const Strings *strings, const char *separator, size_t limit);

/* Returns the list as an array that ends with NULL, as exec takes it. */
char **strings_to_array(Arena *arena, const Strings *strings);

/* Compares like strcmp, but in natural order, in which "2" comes before "10". */
int natural_compare(const char *a, const char *b);
/* Sorts in natural order. */
void strings_sort(Strings *strings);
/* Sorts, and removes duplicates. */
void strings_sort_unique(Strings *strings);
/* Works like strings_contain, by binary search in a sorted list. */
bool strings_search(const Strings *sorted, const char *string);

/* Returns the candidate that `word` is most likely a typo of, or NULL if none is close. */
const char *strings_nearest(const Strings *candidates, Text word);

/* Returns the strings end to end, each with its NUL. */
Text strings_end_with_nuls(Arena *arena, const Strings *strings);
