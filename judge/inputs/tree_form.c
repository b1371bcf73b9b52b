#include "inputs/tree_form.h"

/* A node is named by its index plus one, so that 0 is no node. */
typedef struct Children {
    uint32_t left;
    uint32_t right;
} Children;

static Children *link_levels(Arena *arena, const Datum *levels) {
    Children *children = arena_alloc(arena, (levels->count + 1) * sizeof *children);
    uint32_t next = 1;
    for (uint32_t parent = 0; parent < next && next < levels->count; parent++) {
        if (levels->items[parent].is_set) {
            uint32_t *sides[] = {&children[parent + 1].left, &children[parent + 1].right};
            for (size_t side = 0; side < 2 && next < levels->count; side++, next++) {
                *sides[side] = levels->items[next].is_set ? next + 1 : 0;
            }
        }
    }
    return children;
}

Datum tree_from_levels(Arena *arena, Datum levels) {
    SCOPED_ARENA(scratch);
    const Children *children = link_levels(&scratch, &levels);
    uint32_t *stack = arena_alloc(&scratch, levels.count * sizeof *stack);
    Datum tree = datum_sequence(arena, levels.count);
    size_t height = 0;
    size_t count = 0;
    uint32_t node = levels.count && levels.items[0].is_set;
    while (node || height) {
        for (; node; node = children[node].left) {
            stack[height++] = node;
        }
        node = stack[--height];
        tree.items[count] = levels.items[node - 1];
        tree.items[count++].rank = node - 1;
        node = children[node].right;
    }
    datum_truncate(&tree, count);
    return tree;
}

/* Returns the root. The stack holds the right edge of the tree so far. */
static uint32_t link_ranks(Arena *arena, const Datum *tree, Children *children) {
    uint32_t *stack = arena_alloc(arena, (tree->count + 1) * sizeof *stack);
    size_t height = 0;
    for (uint32_t node = 1; node <= tree->count; node++) {
        while (height && tree->items[stack[height - 1] - 1].rank > tree->items[node - 1].rank) {
            children[node].left = stack[--height];
        }
        if (height) {
            children[stack[height - 1]].right = node;
        }
        stack[height++] = node;
    }
    return stack[0];
}

Datum tree_to_levels(Arena *arena, const Datum *tree) {
    Children *children = arena_alloc(arena, (tree->count + 1) * sizeof *children);
    size_t room = 2 * (size_t)tree->count + 1;
    uint32_t *queue = arena_alloc(arena, room * sizeof *queue);
    Datum levels = datum_sequence(arena, room);
    size_t queued = 0;
    size_t count = 0;
    queue[queued++] = link_ranks(arena, tree, children);
    for (size_t i = 0; i < queued; i++) {
        if (queue[i]) {
            levels.items[i] = tree->items[queue[i] - 1];
            count = i + 1;
            queue[queued++] = children[queue[i]].left;
            queue[queued++] = children[queue[i]].right;
        }
    }
    datum_truncate(&levels, count);
    return levels;
}
