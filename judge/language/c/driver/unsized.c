/* An array that is returned without its length is read for as many items as the expected answer
 * has. This file finds out whether the solver filled it further.
 *
 * Only such a solver is linked with it, and with `--wrap` for the allocator's functions. They note
 * the size of each block, and mark the bytes where an item too many would lie. */
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

#include "judge_internal.h"

enum {
    MARK = 0xA5,
    MARKED_ITEMS = 2,
    FIRST_TABLE_SIZE = 256,
};

typedef struct Block {
    const unsigned char *start;
    size_t size; /* 0 once it is freed */
    bool is_marked;
} Block;

/* These are ordered from best to worst. Of several arrays, the worst one counts. */
typedef enum Overrun {
    OVERRUN_NONE,
    OVERRUN_POSSIBLE,
    OVERRUN_CERTAIN,
} Overrun;

static struct {
    atomic_flag lock;
    Block *blocks; /* a hash table with open addressing */
    size_t capacity;
    size_t count;
    size_t marks_start;
    size_t marks_end;
} heap = {.lock = ATOMIC_FLAG_INIT, .marks_start = SIZE_MAX};

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

static Block *find_slot(Block *blocks, size_t capacity, const void *start) {
    size_t at = (uintptr_t)start >> 4;
    at = (at ^ at >> 12) & (capacity - 1);
    while (blocks[at].start && blocks[at].start != start) {
        at = (at + 1) & (capacity - 1);
    }
    return &blocks[at];
}

static void grow_table(void) {
    size_t capacity = heap.capacity ? 2 * heap.capacity : FIRST_TABLE_SIZE;
    Block *blocks = judge_require_memory(__real_calloc(capacity, sizeof *blocks));
    for (size_t i = 0; i < heap.capacity; i++) {
        if (heap.blocks[i].start) {
            *find_slot(blocks, capacity, heap.blocks[i].start) = heap.blocks[i];
        }
    }
    __real_free(heap.blocks);
    heap.blocks = blocks;
    heap.capacity = capacity;
}

/* Records the block, and returns what was recorded for its address before. */
static Block note(Block block) {
    if (!block.start || !heap.marks_end) {
        return (Block){0};
    }
    while (atomic_flag_test_and_set_explicit(&heap.lock, memory_order_acquire)) {
    }
    if (2 * heap.count >= heap.capacity) {
        grow_table();
    }
    Block *slot = find_slot(heap.blocks, heap.capacity, block.start);
    Block before = *slot;
    heap.count += !before.start;
    *slot = block;
    atomic_flag_clear_explicit(&heap.lock, memory_order_release);
    return before;
}

/* The first `kept` bytes already hold the solver's data. */
static void *mark(unsigned char *start, size_t size, size_t kept) {
    size_t from = kept > heap.marks_start ? kept : heap.marks_start;
    size_t to = size < heap.marks_end ? size : heap.marks_end;
    if (start && from < to) {
        memset(start + from, MARK, to - from);
    }
    note((Block){start, size, true});
    return start;
}

void *__wrap_malloc(size_t size) {
    return mark(__real_malloc(size), size, 0);
}

void *__wrap_calloc(size_t count, size_t size) {
    void *memory = __real_calloc(count, size);
    note((Block){memory, count * size, false});
    return memory;
}

void *__wrap_realloc(void *memory, size_t size) {
    Block before = note((Block){.start = memory});
    void *moved = __real_realloc(memory, size);
    if (memory && !before.size) {
        return moved; /* nothing says how much of it holds data */
    }
    mark(moved, size, before.size);
    if (memory && !before.is_marked && before.size > heap.marks_start) {
        note((Block){moved, size < before.size ? size : before.size, false});
    }
    return moved;
}

void __wrap_free(void *memory) {
    note((Block){.start = memory});
    __real_free(memory);
}

static void mark_after(size_t count, size_t item_size) {
    size_t start = count * item_size;
    size_t end = start + MARKED_ITEMS * item_size;
    heap.marks_start = start < heap.marks_start ? start : heap.marks_start;
    heap.marks_end = end > heap.marks_end ? end : heap.marks_end;
}

static size_t row_length(JudgeSizes sizes, JudgeCount row) {
    return (size_t)((const JudgeLength *)sizes.row_sizes)[row];
}

void judge_watch_answer(JudgeSizes sizes, size_t item_size) {
    mark_after((size_t)sizes.count, sizes.row_sizes ? sizeof(void *) : item_size);
    for (JudgeCount row = 0; sizes.row_sizes && row < sizes.count; row++) {
        mark_after(row_length(sizes, row), item_size);
    }
}

/* It may look past the end of a static array. */
__attribute__((no_sanitize_address)) static bool holds_only(const unsigned char *bytes, size_t size,
                                                            unsigned char byte) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != byte) {
            return false;
        }
    }
    return true;
}

static bool ends_a_block(const unsigned char *end) {
    for (size_t i = 0; i < heap.capacity; i++) {
        if (heap.blocks[i].size && heap.blocks[i].start + heap.blocks[i].size == end) {
            return true;
        }
    }
    return false;
}

static Overrun find_overrun(const unsigned char *start, size_t count, size_t item_size) {
    if (!start) {
        return OVERRUN_NONE;
    }
    Block block = heap.capacity ? *find_slot(heap.blocks, heap.capacity, start) : (Block){0};
    const unsigned char *next = start + count * item_size;
    if (!block.size) {
        /* It is static, or a part of a block, so what follows may be another variable. */
        return holds_only(next, item_size, 0) || ends_a_block(next) ? OVERRUN_NONE
                                                                    : OVERRUN_POSSIBLE;
    }
    size_t spare = block.size / item_size > count ? block.size / item_size - count : 0;
    if (spare == 0 || holds_only(next, item_size, block.is_marked ? MARK : 0)) {
        return OVERRUN_NONE;
    }
    /* A run of zeros is the rest of an array that was cleared, and a string ends in one zero. In
     * any other array, a single 0 or -1 may be an item or may mark the end. */
    size_t zeros = item_size == 1 ? 1 : MARKED_ITEMS;
    if (spare >= zeros && holds_only(next, zeros * item_size, 0)) {
        return OVERRUN_NONE;
    }
    return holds_only(next, item_size, 0) || holds_only(next, item_size, 0xFF) ? OVERRUN_POSSIBLE
                                                                               : OVERRUN_CERTAIN;
}

/* Whether its block ends early, so that the zeros which are read after it are no part of it. */
static bool ends_early(const unsigned char *start, size_t count, size_t item_size) {
    Block block = heap.capacity ? *find_slot(heap.blocks, heap.capacity, start) : (Block){0};
    return start && block.size >= item_size && block.size < count * item_size &&
           holds_only(start + block.size, count * item_size - block.size, 0);
}

void judge_check_answer(const void *answer, JudgeSizes sizes, size_t item_size) {
    size_t count = (size_t)sizes.count;
    size_t outer_size = sizes.row_sizes ? sizeof(void *) : item_size;
    Overrun worst = find_overrun(answer, count, outer_size);
    if (worst == OVERRUN_NONE && ends_early(answer, count, outer_size)) {
        worst = OVERRUN_POSSIBLE;
    }
    const unsigned char *const *rows = answer;
    for (JudgeCount row = 0; sizes.row_sizes && row < sizes.count; row++) {
        size_t length = row_length(sizes, row);
        /* Rows may be cut from one block, each where the one before it ends. */
        bool meets_next = row + 1 < sizes.count && rows[row + 1] == rows[row] + length * item_size;
        Overrun overrun = meets_next ? OVERRUN_NONE : find_overrun(rows[row], length, item_size);
        worst = overrun > worst ? overrun : worst;
    }
    if (worst != OVERRUN_NONE) {
        judge_write_note(worst == OVERRUN_CERTAIN ? '+' : '~');
    }
}
