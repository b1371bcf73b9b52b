/* An arena owns memory. Everything is allocated in an arena and freed with it, so records need no
 * destructors. A function that returns memory takes the arena that will own it.
 *
 * A zeroed Arena is empty and ready. An arena is used by one thread at a time. Running out of
 * memory ends the program, so no allocation fails.
 *
 * Cases may be hundreds of megabytes long. Once an arena has taken ARENA_HEAP_BYTES from the heap,
 * each allocation of ARENA_LARGE_BYTES or more is therefore a mapped temporary file with no name,
 * whose pages the kernel can write out when memory is short. Callers see no difference, except that
 * growing such an allocation copies it, so reserve the size where it is known. If no file can be
 * made, the heap is used. A user's file is always copied and never mapped, because a mapped file
 * that shrinks would crash the program. */
#pragma once

#include <stddef.h>

enum {
    ARENA_HEAP_BYTES = 8 << 20,
    ARENA_LARGE_BYTES = 128 << 10,
};

typedef struct Arena {
    struct ArenaBlock *newest;
    size_t heap_bytes;
} Arena;

/* Returns zeroed memory. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));

/* Works like realloc, for NULL or for memory of this arena. Added bytes are not zeroed. */
void *arena_resize(Arena *arena, void *memory, size_t size) __attribute__((returns_nonnull));

/* Moves all of `other`'s memory into `arena`, and leaves `other` empty. */
void arena_adopt(Arena *arena, Arena *other);

/* Frees everything, and leaves the arena empty and ready. */
void arena_release(Arena *arena);

/* Reports that memory has run out, and ends the program. Call it when a library's allocation
 * fails. */
_Noreturn void arena_out_of_memory(void);

/* Declares an arena that is released when its scope ends. */
#define SCOPED_ARENA(name) Arena name __attribute__((cleanup(arena_release))) = {0}

#define ARENA_NEW(arena, Item) ((Item *)arena_alloc(arena, sizeof(Item)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
