/* Makes linked nodes from the table in which they travel, and writes the table of the nodes that a
 * solver gives back. docs/drivers.md describes a table. A JudgeNode says where the fields are, so
 * nothing here knows of any one shape. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "judge_internal.h"

/* The nodes that a walk has met, in the order of their numbers.
 *
 * A node that lies outside the span of the earlier ones is certainly new. That is the common case,
 * so nodes are put in the hash table only when it has to be asked. */
typedef struct MetNodes {
    const char **nodes;
    size_t count;
    size_t capacity; /* a power of two */
    uintptr_t lowest;
    uintptr_t highest;
    uint32_t *slots; /* twice `capacity` of them, each a node's number or 0; NULL until needed */
    size_t hashed_count;
} MetNodes;

static void *allocate_zeroed(size_t count, size_t size) {
    return judge_require_memory(calloc(count, size));
}

static void *read_link(char *const *nodes, size_t *newest) {
    long link = judge_read_link();
    return nodes[link > 0 ? ++*newest : (size_t)-link];
}

static char *make_node(const JudgeNode *layout) {
    return layout->make ? layout->make() : allocate_zeroed(1, layout->size);
}

static void *read_table(const JudgeNode *layout, size_t count) {
    char **nodes = judge_allocate(count + 1, sizeof *nodes);
    nodes[0] = NULL;
    for (size_t number = 1; number <= count; number++) {
        nodes[number] = make_node(layout);
    }
    size_t newest = 0;
    void *root = read_link(nodes, &newest);
    for (size_t number = 1; number <= count; number++) {
        judge_read_scalar(layout->value, nodes[number] + layout->value_offset);
        for (size_t i = 0; i < layout->link_count; i++) {
            *(void **)(nodes[number] + layout->link_offsets[i]) = read_link(nodes, &newest);
        }
    }
    free(nodes);
    return root;
}

/* Each of the `count` items fills the next link. */
static void *read_level_order(const JudgeNode *layout, size_t count) {
    void *root = NULL;
    void ***links = judge_allocate(count * layout->link_count + 1, sizeof *links);
    links[0] = &root;
    for (size_t at = 0, end = 1; at < count; at++) {
        if (judge_take_null()) {
            continue;
        }
        if (at >= end) {
            judge_refuse_node();
        }
        char *node = make_node(layout);
        *links[at] = node;
        judge_read_scalar(layout->value, node + layout->value_offset);
        for (size_t i = 0; i < layout->link_count; i++) {
            links[end] = (void **)(node + layout->link_offsets[i]);
            *links[end++] = NULL;
        }
    }
    free(links);
    return root;
}

void *judge_read_nodes(const JudgeNode *layout) {
    if (judge_take_null()) {
        return NULL;
    }
    size_t count = judge_open_array();
    void *root = judge_take_tag() ? read_table(layout, (count - 2) / (layout->link_count + 1))
                                  : read_level_order(layout, count);
    judge_close_array();
    return root;
}

/* Returns the slot that has the node, or else the empty one where it belongs. */
static uint32_t *find_slot(const MetNodes *met, const char *node) {
    size_t at = (size_t)((uintptr_t)node * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; at++) {
        uint32_t *slot = &met->slots[at & (2 * met->capacity - 1)];
        if (*slot == 0 || met->nodes[*slot - 1] == node) {
            return slot;
        }
    }
}

/* Returns 0 for a node that has not been met. */
static long find_number(MetNodes *met, const char *node) {
    if ((uintptr_t)node < met->lowest || (uintptr_t)node > met->highest) {
        return 0;
    }
    if (!met->slots) {
        met->slots = allocate_zeroed(2 * met->capacity, sizeof *met->slots);
        met->hashed_count = 0;
    }
    for (; met->hashed_count < met->count; met->hashed_count++) {
        *find_slot(met, met->nodes[met->hashed_count]) = (uint32_t)met->hashed_count + 1;
    }
    return *find_slot(met, node);
}

static void add_node(MetNodes *met, const char *node) {
    if (met->count == met->capacity) {
        met->capacity = met->capacity ? 2 * met->capacity : 16;
        met->nodes = judge_require_memory(realloc(met->nodes, met->capacity * sizeof *met->nodes));
        free(met->slots);
        met->slots = NULL;
    }
    met->nodes[met->count++] = node;
    met->lowest = (uintptr_t)node < met->lowest ? (uintptr_t)node : met->lowest;
    met->highest = (uintptr_t)node > met->highest ? (uintptr_t)node : met->highest;
}

static void write_link(MetNodes *met, const char *node) {
    long link = node ? -find_number(met, node) : 0;
    if (node && link == 0) {
        add_node(met, node);
        link = 1;
    }
    judge_write_link(link);
}

void judge_write_nodes(const JudgeNode *layout, const void *root) {
    MetNodes met = {.lowest = UINTPTR_MAX};
    judge_begin_array();
    judge_write_string(layout->tag, 1 + strlen(layout->tag + 1));
    write_link(&met, root);
    for (size_t at = 0; at < met.count; at++) {
        const char *node = met.nodes[at];
        judge_write_scalar(layout->value, node + layout->value_offset);
        for (size_t i = 0; i < layout->link_count; i++) {
            write_link(&met, *(char *const *)(node + layout->link_offsets[i]));
        }
    }
    judge_end_array();
    free(met.nodes);
    free(met.slots);
}
