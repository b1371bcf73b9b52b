/* Level order is how a list and a binary tree are spelled in JSON: the root's value, then for each
 * node in turn the values that its links lead to. A link to no node is a null, and the nulls at the
 * end are left out. A list is the case of one link, so it needs no null.
 *
 *     [1,2,3,null,4]        1
 *                          / \
 *                         2   3
 *                          \
 *                           4
 *
 * These two functions are a Shape's `read_json` and `write_json`. */
#pragma once

#include "value/node_table.h"

/* Numbers the nodes in the order of the array. It fails if a value has no parent. */
bool level_order_read(Arena *arena, Text array, NodeTable *table);

/* A node that several links lead to is written once for each. It stops once `json` is past
 * `most_bytes`. It fails if a node leads back to itself, or if a tree's node has no value. */
bool level_order_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);
