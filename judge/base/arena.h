/* The one way to own memory. Everything is allocated in an arena and freed with it, so records
 * need no destructors. A function that returns memory takes the arena that will own it.
 *
 * A zeroed Arena is empty and ready. An arena is used by one thread at a time. Running out of
 * memory ends the program, so no allocation fails. */
#pragma once

#include <stddef.h>

typedef struct Arena {
    struct ArenaBlock *newest;
    struct ArenaDuty *duties;
} Arena;

/* Returns zeroed memory. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));

/* Like realloc, for NULL or memory of this arena. Added bytes are not zeroed. */
void *arena_resize(Arena *arena, void *memory, size_t size) __attribute__((returns_nonnull));

/* For what is not memory. It is called before any of the arena's memory is freed. */
void arena_on_release(Arena *arena, void (*release)(void *subject), void *subject);

/* Moves all of `other`'s memory into `arena`, and leaves `other` empty. */
void arena_adopt(Arena *arena, Arena *other);

/* Frees everything, and leaves the arena empty and ready. */
void arena_release(Arena *arena);

/* Ends the program, for a library whose own allocation failed. */
_Noreturn void arena_out_of_memory(void);

/* Declares an arena that is released when its scope ends. */
#define SCOPED_ARENA(name) Arena name __attribute__((cleanup(arena_release))) = {0}

#define ARENA_NEW(arena, Item) ((Item *)arena_alloc(arena, sizeof(Item)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growing array: `typedef LIST_OF(Case) Cases`. Zeroed, it is empty. Pushing may move the items,
 * and must always name the same arena. */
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

/* Visits a list through `item`, a pointer to each of its items in turn. */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__((list)->items[0]) *item = (list)->items;                                       \
         item && item < (list)->items + (list)->count; item++)

/* For LIST_PUSH alone. */
void *list_make_room(Arena *arena, void *items, size_t count, size_t item_size)
    __attribute__((returns_nonnull));
