/* A list is a growing array in an arena. These macros declare lists of any type, and loop over,
 * search, filter and sort them. A macro may evaluate its `list` more than once. */
#pragma once

#include "base/arena.h"

/* Declares a growing array: `typedef LIST_OF(Case) Cases`. A zeroed list is empty. LIST_PUSH may
 * move the items, and must always be given the same arena for one list. */
#define LIST_OF(Item)                                                                              \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count;                                                                              \
    }

#define LIST_PUSH(arena, list, ...)                                                                \
    do {                                                                                           \
        __typeof__((list)->items[0]) pushed_item = __VA_ARGS__;                                    \
        (list)->items = list_make_room(arena, (list)->items, (list)->count, sizeof pushed_item);   \
        (list)->items[(list)->count++] = pushed_item;                                              \
    } while (0)

/* Pushes each item of `more`, which is another list. */
#define LIST_ADD_ALL(arena, list, more)                                                            \
    do {                                                                                           \
        FOR_EACH(added_item, more) {                                                               \
            LIST_PUSH(arena, list, *added_item);                                                   \
        }                                                                                          \
    } while (0)

/* Visits a list through `item`, a pointer to each of its items in turn. */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__((list)->items[0]) *item = (list)->items;                                       \
         item && item < (list)->items + (list)->count; item++)

/* Likewise for an array whose size the compiler knows, such as a table. */
#define FOR_EACH_ROW(row, array)                                                                   \
    for (__typeof__((array)[0]) *row = (array); row < (array) + COUNT_OF(array); row++)

/* A pointer to the first item for which the condition holds, or NULL. The condition sees each item
 * through `item`, as the body of FOR_EACH does:
 *
 *     const Run *run = LIST_FIND(each, &results->runs, each->verdict == VERDICT_CE);
 */
#define LIST_FIND(item, list, ...) FIND_WITH(FOR_EACH, (list)->items, item, list, __VA_ARGS__)
#define ROW_FIND(row, array, ...) FIND_WITH(FOR_EACH_ROW, array, row, array, __VA_ARGS__)

#define LIST_ANY(item, list, ...) (LIST_FIND(item, list, __VA_ARGS__) != NULL)
#define LIST_ALL(item, list, ...) (LIST_FIND(item, list, !(__VA_ARGS__)) == NULL)

/* The number of items for which the condition holds. */
#define LIST_COUNT(item, list, ...)                                                                \
    __extension__({                                                                                \
        size_t item##_matches = 0;                                                                 \
        FOR_EACH(item, list) {                                                                     \
            item##_matches += (__VA_ARGS__) ? 1 : 0;                                               \
        }                                                                                          \
        item##_matches;                                                                            \
    })

/* Removes the items for which the condition does not hold, and keeps the order of the rest. */
#define LIST_KEEP(item, list, ...)                                                                 \
    do {                                                                                           \
        size_t item##_kept = 0;                                                                    \
        FOR_EACH(item, list) {                                                                     \
            if (__VA_ARGS__) {                                                                     \
                (list)->items[item##_kept++] = *item;                                              \
            }                                                                                      \
        }                                                                                          \
        (list)->count = item##_kept;                                                               \
    } while (0)

/* `compare` is as for qsort. */
#define LIST_SORT(list, compare)                                                                   \
    list_sort((list)->items, (list)->count, sizeof(__typeof__((list)->items[0])), compare)

/* Only the macros above use what follows. */
#define FIND_WITH(for_each, first, item, items, ...)                                               \
    __extension__({                                                                                \
        __typeof__((first)[0]) *item##_found = NULL;                                               \
        for_each(item, items) {                                                                    \
            if (__VA_ARGS__) {                                                                     \
                item##_found = item;                                                               \
                break;                                                                             \
            }                                                                                      \
        }                                                                                          \
        item##_found;                                                                              \
    })

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *));
void *list_make_room(Arena *arena, void *items, size_t count, size_t item_size)
    __attribute__((returns_nonnull));
