/* How the shapes other than plain lists and trees are spelled in JSON. Each pair of functions is a
 * Shape's `read_json` and `write_json`, and docs/reference/problems.md has an example of each.
 *
 * A spelling leaves out the links that follow from the others, such as `prev` and `parent`. Reading
 * fills those in, and writing fails if the solver has left one wrong. */
#pragma once

#include "value/node_table.h"

bool nary_tree_read(Arena *arena, Text array, NodeTable *table);
bool nary_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);

bool graph_read(Arena *arena, Text array, NodeTable *table);
bool graph_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);
/* Returns the graph with each node's neighbors in ascending order. */
Text graph_sort(Arena *arena, Text array);

bool random_list_read(Arena *arena, Text array, NodeTable *table);
bool random_list_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);

/* Reads level order, and leaves every link but `left` and `right` empty. */
bool binary_tree_read(Arena *arena, Text array, NodeTable *table);
bool next_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);

bool parent_tree_read(Arena *arena, Text array, NodeTable *table);
bool parent_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);

/* Only a shape with a `child` link may have several levels, and an answer has one. */
bool doubly_list_read(Arena *arena, Text array, NodeTable *table);
bool doubly_list_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);

/* A ring follows the shape's last link. If the shape has two, the first must lead back. */
bool ring_read(Arena *arena, Text array, NodeTable *table);
bool ring_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error);
