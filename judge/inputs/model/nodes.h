/* Linked nodes are stored as a plain sequence of their values, and each item's `rank` says how it
 * is linked. Any ranks at all give a well-formed structure, so items can be cut out, repeated or
 * sorted without regard to the links.
 *
 *     a binary tree      Its nodes are in order from left to right. In any run of items, the first
 *                        one of the lowest rank is the ancestor of the others (a Cartesian tree).
 *                        So a binary search tree is simply a sorted sequence.
 *     an N-ary tree,     The rank is the number of nulls before the value in the JSON, and is cut
 *     a multilevel list  down to what leaves the node a parent.
 *     a random list      The rank is the number of the node that `random` points to, or 0.
 *     a graph            Bit k links the node to the one k + 1 places before it. A node with no
 *                        such link is linked to the one before it.
 *     a nested integer   The rank counts the brackets that close and then open before the value.
 *
 * Reading loses a graph's far links and a nested integer's empty lists. No rule looks at those. */
#pragma once

#include "inputs/model/input_value.h"
#include "inputs/model/random.h"

typedef enum TreeForm {
    TREE_RANDOM,
    TREE_BALANCED,
    TREE_LEFT_CHAIN,
    TREE_RIGHT_CHAIN,
    TREE_ZIGZAG, /* among trees that are not binary, a star */
    TREE_FORM_COUNT,
} TreeForm;

/* `levels` is a binary tree as JSON writes it: in level order, with unset items for the gaps. */
InputValue tree_from_levels(Arena *arena, InputValue levels);
InputValue tree_to_levels(Arena *arena, const InputValue *tree);

/* These two are value_read and value_write for a FIELD_LINKED. */
InputValue linked_read(Arena *arena, const InputField *field, Text json);
void linked_write(Buffer *json, const InputField *field, const InputValue *nodes);

/* Gives the nodes the ranks of that form. It does nothing to other sequences. */
void nodes_link(Random *random, const InputField *field, InputValue *nodes, TreeForm form);

/* Whether the nodes form a binary or an N-ary tree, or a nested integer, which have a depth. */
bool nodes_have_depth(const InputField *field);

/* The number of nodes, or of lists, on the longest way down. */
size_t nodes_depth(const InputField *field, const InputValue *nodes);
