/* Some calls are about the very nodes that a function is given, and not only about their values: an
 * argument or the answer is one node of a tree, two lists share a tail, or a copy must be new. The
 * roles in a signature say so (signature.h).
 *
 * For such a call, the driver numbers all the nodes that it builds, across the arguments. A table
 * can then link to a node of an earlier argument, and each node of an answer says which given node
 * it is. This file makes those tables, and reads those answers. */
#pragma once

#include "value/node_table.h"
#include "value/signature.h"

/* The nodes that one parameter's value spells. */
typedef struct GivenStructure {
    NodeTable table;     /* numbered from 1; empty for a parameter that has no nodes */
    NodeNumbers numbers; /* the driver's number for each; empty until the table has been written */
} GivenStructure;

typedef struct GivenNodes {
    const Signature *signature;
    Texts arguments;
    GivenStructure *structures; /* one for each parameter */
    Texts passed; /* for each parameter that is passed: its tables, or nothing if it has no nodes */
    uint32_t node_count; /* of the nodes that have been written */
} GivenNodes;

/* The arguments must have their parameters' types. It fails if one does not suit its role, as where
 * no node has the value. The error then has no place, and `fault` gets the value to point at. */
bool given_nodes_make(Arena *arena, const Signature *signature, const Texts *arguments,
                      GivenNodes *given, Text *fault, Error *error);

/* Returns the value of a parameter that is a `join of` a list. */
size_t given_nodes_before(const GivenNodes *given, const Parameter *join);

/* Fails if the signature's result is a given node, and `expected` does not name exactly one. */
bool given_nodes_check_expected(const GivenNodes *given, Text expected, Error *error);

/* Turns the values of a driver's reply, which still have their tables, into the answer as a case
 * spells it. It fails, with a sentence about the answer, if that is wrong whatever is expected.
 * The values end with each parameter that the signature preserves. */
bool given_nodes_read_answer(Arena *arena, const GivenNodes *given, const Texts *values,
                             size_t most_bytes, Text *answer, Error *error);
