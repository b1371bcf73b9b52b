/* Each allocation is its own malloc, linked to the others, so that sanitizers see its bounds. */
#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_MACHINE_FAULT = 3,
    FIRST_LIST_CAPACITY = 4,
};

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    struct ArenaBlock *newer;
    max_align_t memory[];
} ArenaBlock;

typedef struct ArenaDuty {
    struct ArenaDuty *next;
    void (*release)(void *subject);
    void *subject;
} ArenaDuty;

_Noreturn void arena_out_of_memory(void) {
    fputs("judge: error: out of memory\n", stderr);
    _exit(EXIT_MACHINE_FAULT);
}

static void link_neighbours(Arena *arena, ArenaBlock *block) {
    if (block->older) {
        block->older->newer = block;
    }
    if (block->newer) {
        block->newer->older = block;
    } else {
        arena->newest = block;
    }
}

void *arena_resize(Arena *arena, void *memory, size_t size) {
    if (size > SIZE_MAX - sizeof(ArenaBlock)) {
        arena_out_of_memory();
    }
    void *start = memory ? (char *)memory - offsetof(ArenaBlock, memory) : NULL;
    ArenaBlock *block = realloc(start, sizeof(ArenaBlock) + size);
    if (!block) {
        arena_out_of_memory();
    }
    if (!memory) {
        block->older = arena->newest;
        block->newer = NULL;
    }
    link_neighbours(arena, block);
    return block->memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_resize(arena, NULL, size), 0, size);
}

void arena_on_release(Arena *arena, void (*release)(void *subject), void *subject) {
    ArenaDuty *duty = ARENA_NEW(arena, ArenaDuty);
    *duty = (ArenaDuty){arena->duties, release, subject};
    arena->duties = duty;
}

void arena_adopt(Arena *arena, Arena *other) {
    for (; other->duties; other->duties = other->duties->next) {
        arena_on_release(arena, other->duties->release, other->duties->subject);
    }
    ArenaBlock *oldest = other->newest;
    if (!oldest) {
        return;
    }
    while (oldest->older) {
        oldest = oldest->older;
    }
    oldest->older = arena->newest;
    if (oldest->older) {
        oldest->older->newer = oldest;
    }
    arena->newest = other->newest;
    other->newest = NULL;
}

void arena_release(Arena *arena) {
    for (; arena->duties; arena->duties = arena->duties->next) {
        arena->duties->release(arena->duties->subject);
    }
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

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
