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

/* The nodes that a table's links can lead to, in the order of their numbers. */
typedef struct LinkTargets {
    const char **nodes;
    size_t newest; /* the number that the last link of 1 stood for */
} LinkTargets;

static bool tracks_nodes;

/* All the nodes of the arguments, if they are tracked. */
static MetNodes given = {.lowest = UINTPTR_MAX};

void judge_track_nodes(void) {
    tracks_nodes = true;
}

static void *allocate_zeroed(size_t count, size_t size) {
    return judge_require_memory(calloc(count, size));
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
static inline long find_number(MetNodes *met, const char *node) {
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

static inline void add_node(MetNodes *met, const char *node) {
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

static bool has_link_list(const JudgeNode *layout) {
    return layout->reach_list || layout->list_length_size;
}

static inline const void *read_link(LinkTargets *targets) {
    long link = judge_read_link();
    size_t number = link > 0 ? ++targets->newest : (size_t)-link;
    return number ? targets->nodes[number - 1] : NULL;
}

/* Gives a new node a list of that length, and returns its items. */
static void **make_link_list(const JudgeNode *layout, char *node, size_t length) {
    void *list = node + layout->link_offsets[0];
    if (layout->reach_list) {
        return layout->reach_list(list, &length);
    }
    judge_store_integer(node + layout->list_length_offset, layout->list_length_size, length);
    *(void ***)list = judge_allocate(length, sizeof(void *));
    return *(void ***)list;
}

static void read_links(const JudgeNode *layout, char *node, LinkTargets *targets) {
    if (!has_link_list(layout)) {
        for (size_t i = 0; i < layout->link_count; i++) {
            *(const void **)(node + layout->link_offsets[i]) = read_link(targets);
        }
        return;
    }
    size_t length = judge_open_array();
    void **items = make_link_list(layout, node, length);
    for (size_t i = 0; i < length; i++) {
        items[i] = (void *)read_link(targets);
    }
    judge_close_array();
}

static char *make_node(const JudgeNode *layout) {
    char *node = layout->make ? layout->make() : allocate_zeroed(1, layout->size);
    if (judge_note_given_node) {
        judge_note_given_node(node);
    }
    return node;
}

static void *read_table(const JudgeNode *layout, size_t count) {
    char **nodes = judge_allocate(count, sizeof *nodes);
    LinkTargets targets = {(const char **)nodes, given.count};
    for (size_t i = 0; i < count; i++) {
        nodes[i] = make_node(layout);
    }
    if (tracks_nodes) {
        for (size_t i = 0; i < count; i++) {
            add_node(&given, nodes[i]);
        }
        targets.nodes = given.nodes;
    }
    void *root = (void *)read_link(&targets);
    for (size_t i = 0; i < count; i++) {
        judge_read_scalar(layout->value, nodes[i] + layout->value_offset);
        read_links(layout, nodes[i], &targets);
    }
    free(nodes);
    return root;
}

/* Each of the `count` items fills the next link. */
static void *read_level_order(const JudgeNode *layout, size_t count) {
    /* The shapes that share a class's name have other spellings. */
    if (count > 0 && strcmp(layout->tag + 1, layout->class_name) != 0) {
        judge_refuse_node();
    }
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
    if (layout->read_nested) {
        return layout->read_nested();
    }
    if (judge_take_null()) {
        return NULL;
    }
    size_t count = judge_open_array();
    void *root = judge_take_tag() ? read_table(layout, (count - 2) / (layout->link_count + 1))
                                  : read_level_order(layout, count);
    judge_close_array();
    return root;
}

static inline void write_link(MetNodes *met, const char *node) {
    long link = node ? -find_number(met, node) : 0;
    if (node && link == 0) {
        add_node(met, node);
        link = 1;
    }
    judge_write_link(link);
}

static void write_link_list(const JudgeNode *layout, const char *node, MetNodes *met) {
    void *list = (void *)(node + layout->link_offsets[0]);
    size_t length = 0;
    void **items = layout->reach_list ? layout->reach_list(list, &length) : *(void ***)list;
    if (!layout->reach_list) {
        length =
            (size_t)judge_load_integer(node + layout->list_length_offset, layout->list_length_size);
    }
    judge_begin_array();
    for (size_t i = 0; i < length; i++) {
        write_link(met, items[i]);
    }
    judge_end_array();
}

static void write_node(const JudgeNode *layout, const char *node, MetNodes *met) {
    if (tracks_nodes) {
        long number = find_number(&given, node);
        judge_write_scalar((JudgeScalar){JUDGE_SIGNED, sizeof number}, &number);
    }
    judge_write_scalar(layout->value, node + layout->value_offset);
    if (has_link_list(layout)) {
        write_link_list(layout, node, met);
        return;
    }
    for (size_t i = 0; i < layout->link_count; i++) {
        write_link(met, *(char *const *)(node + layout->link_offsets[i]));
    }
}

void judge_write_nodes(const JudgeNode *layout, const void *root) {
    if (layout->write_nested) {
        layout->write_nested(root);
        return;
    }
    MetNodes met = {.lowest = UINTPTR_MAX};
    judge_begin_array();
    judge_write_string(layout->tag, 1 + strlen(layout->tag + 1));
    write_link(&met, root);
    for (size_t at = 0; at < met.count; at++) {
        write_node(layout, met.nodes[at], &met);
    }
    judge_end_array();
    free(met.nodes);
    free(met.slots);
}
