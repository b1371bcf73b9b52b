/* Each allocation is a block of its own, linked to the others, so that sanitizers see its bounds.
 * A block comes from malloc, or is a mapped file where arena.h says so. */
#include "base/arena.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"

enum {
    EXIT_MACHINE_FAULT = 3,
};

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    struct ArenaBlock *newer;
    size_t size; /* including this header */
    bool is_mapped;
    max_align_t memory[];
} ArenaBlock;

_Noreturn void arena_out_of_memory(void) {
    fputs("judge: error: out of memory\n", stderr);
    _exit(EXIT_MACHINE_FAULT);
}

/* /var/tmp comes before /tmp, which is often kept in memory. */
static int open_unnamed_file(void) {
    const int flags = O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC;
    int fd = getenv("TMPDIR") ? -1 : open("/var/tmp", flags, 0600);
    return fd >= 0 ? fd : open(temporary_folder(), flags, 0600);
}

/* Returns NULL if no such file can be made. Its disk space is reserved first, because a write to a
 * mapping on a full disk raises SIGBUS. */
static ArenaBlock *map_block(size_t size) {
    SCOPED_FD fd = open_unnamed_file();
    if (fd < 0 || fallocate(fd, 0, 0, (off_t)size) != 0) {
        return NULL;
    }
    ArenaBlock *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return block == MAP_FAILED ? NULL : block;
}

static void free_block(ArenaBlock *block) {
    if (block->is_mapped) {
        munmap(block, block->size);
    } else {
        free(block);
    }
}

/* Returns a block of `size` bytes that starts with the bytes of `old`, which may be NULL. */
static ArenaBlock *reallocate_block(ArenaBlock *old, size_t size, bool prefers_file) {
    ArenaBlock *block = prefers_file ? map_block(size) : NULL;
    bool is_mapped = block != NULL;
    bool must_copy = old && (is_mapped || old->is_mapped);
    if (!is_mapped) {
        block = realloc(must_copy ? NULL : old, size);
    }
    if (!block) {
        arena_out_of_memory();
    }
    if (must_copy) {
        memcpy(block, old, MIN(old->size, size));
        free_block(old);
    }
    block->size = size;
    block->is_mapped = is_mapped;
    return block;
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
    if (size > SIZE_MAX / 2) {
        arena_out_of_memory();
    }
    ArenaBlock *old = memory ? (void *)((char *)memory - offsetof(ArenaBlock, memory)) : NULL;
    if (old && !old->is_mapped) {
        arena->heap_bytes -= old->size;
    }
    bool prefers_file = size >= ARENA_LARGE_BYTES && arena->heap_bytes + size > ARENA_HEAP_BYTES;
    ArenaBlock *block = reallocate_block(old, sizeof(ArenaBlock) + size, prefers_file);
    if (!block->is_mapped) {
        arena->heap_bytes += block->size;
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

void arena_adopt(Arena *arena, Arena *other) {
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
    arena->heap_bytes += other->heap_bytes;
    *other = (Arena){0};
}

void arena_release(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free_block(block);
    }
    arena->heap_bytes = 0;
}
