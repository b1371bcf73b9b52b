#include "base/list.h"

#include <stdlib.h>

enum {
    FIRST_LIST_CAPACITY = 4
};

/* A list's capacity is not stored: it doubles whenever the count reaches a power of two. */
void *list_make_room(Arena *arena, void *items, size_t count, size_t item_size) {
    if (count == 0) {
        return arena_resize(arena, items, FIRST_LIST_CAPACITY * item_size);
    }
    if (count >= FIRST_LIST_CAPACITY && (count & (count - 1)) == 0) {
        return arena_resize(arena, items, 2 * count * item_size);
    }
    return items;
}

/* qsort must not be given the NULL of an empty list. */
void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *)) {
    if (count) {
        qsort(items, count, item_size, compare);
    }
}
