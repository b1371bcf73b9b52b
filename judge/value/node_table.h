/* A node table is a linked structure as plain data: its nodes' values, and their links as numbers.
 * It can hold any graph, so drivers need to know nothing of level order or of cycles:
 *
 *     a case's JSON -> table -> the driver allocates and links the nodes -> the solver
 *     the answer's JSON <- table <- the driver walks the nodes that it gets back
 *
 * Between judge and a driver, a table is one flat JSON array in the place of the value that it
 * stands for. docs/drivers.md describes that form. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "value/type.h"

typedef LIST_OF(uint32_t) NodeNumbers;

/* The nodes are numbered from 1, and the number 0 is a link to no node. */
typedef struct NodeTable {
    const Shape *shape;
    uint32_t root;
    Texts values;          /* one JSON value for each node */
    NodeNumbers links;     /* `shape->link_count` for each node, or each node's list of them */
    NodeNumbers list_ends; /* where the shape has a list of links: the end of each in `links` */
    NodeNumbers origins;   /* in a tracked answer: each node's number among those given, or 0 */

    /* A `read_json` that fails may say why, in words that follow the name of the item. */
    Text faulty_item;
    const char *fault;
} NodeTable;

static inline uint32_t *node_table_links(const NodeTable *table, uint32_t node) {
    return &table->links.items[(node - 1) * table->shape->link_count];
}

static inline NodeNumbers node_table_link_list(const NodeTable *table, uint32_t node) {
    uint32_t start = node > 1 ? table->list_ends.items[node - 2] : 0;
    uint32_t count = table->list_ends.items[node - 1] - start;
    return (NodeNumbers){count ? &table->links.items[start] : NULL, count};
}

/* Adds a comma and then the item, in one step, since this runs for every value and link. */
static inline void node_table_add_item(Buffer *array, Text item) {
    char *place = buffer_reserve(array, 1 + item.size);
    *place = ',';
    memcpy(place + 1, item.data, item.size);
    array->size += 1 + item.size;
}

/* Adds a table to a driver's input. Its links count `earlier_count` nodes before its own. */
void node_table_add(Buffer *input, const NodeTable *table, uint32_t earlier_count);

/* Adds checked, compact JSON to a driver's input, with a table wherever `type` has nodes. A part
 * that does not spell the shape is added as it is, for the driver to refuse. */
void node_table_encode(Buffer *input, Type type, Text json);

/* Replaces each table in `answer`, which is checked JSON from a driver, by its shape's own JSON.
 * An answer that grows past `most_bytes` is cut short soon after. It fails if a table is malformed
 * or has no such spelling. The error is then a sentence about the answer, with no place. */
bool node_table_decode(Arena *arena, Text *answer, size_t most_bytes, Error *error);

/* These two are for a driver that tracks the nodes it was given (given_nodes.h), whose tables have
 * each node's origin too. The second fails unless the whole answer is one table. */
bool node_table_decode_tracked(Arena *arena, Text *answer, size_t most_bytes, Error *error);
bool node_table_read_tracked(Arena *arena, Text answer, NodeTable *table);
