/* A property is a promise about a whole value that no comparison can express: a list of edges is a
 * tree, a string is balanced, a number is prime. Each has two functions. One says whether a value
 * has it, and the other changes a value so that it does, and keeps what it can. The result of that
 * is validated like any other input, so a change that fails only costs an attempt.
 *
 * A RULE_PROPERTY applies one to each position of its field. What else the rule holds is given
 * below, beside the property. */
#pragma once

#include "inputs/model/nodes.h"
#include "inputs/model/rule.h"

typedef struct PropertyUse {
    const Rule *rule;
    const CallScope *scope;
    const Position *position;
    InputValue *value;
    Arena *arena; /* owns the input */

    /* Only `establish` has these. */
    Random *random;
    Range items; /* the finite range of the value's innermost items, or of the value itself */
    TreeForm form;
} PropertyUse;

typedef struct Property {
    bool (*holds)(const PropertyUse *use);
    void (*establish)(const PropertyUse *use);
    const char *words;  /* a statement's words for it, with `|` between them: see promises.c */
    bool bounds_values; /* a value that has it needs no other bounds */
} Property;

/* sequence_properties.c. The second of the rule's `fields` is the other sequence, for one that is
 * disjoint, an anagram or a subsequence. */
extern const Property property_rotated;
extern const Property property_mountain;
extern const Property property_palindrome;
extern const Property property_balanced;
extern const Property property_anagram;
extern const Property property_subsequence;
extern const Property property_disjoint;
extern const Property property_sorted_columns;
extern const Property property_complete_tree;
extern const Property property_majority;
extern const Property property_few_repeats; /* no value occurs more than `left` times */
extern const Property property_repeats; /* `right` values occur once, and the rest `left` times */

/* number_properties.c */
extern const Property property_prime;
extern const Property property_numeral; /* a string spells an integer from `left` to `right` */
extern const Property property_clock_time;
extern const Property property_ip_address;

/* graph_properties.c. The vertices are `left` to `right`. With three `fields`, the graph is a list
 * of edges, and the last two are their ends. Otherwise the value has an item for each vertex: the
 * list of its neighbours, or its parent, which is negative for the root. */
extern const Property property_tree;
extern const Property property_connected;
extern const Property property_acyclic; /* as a directed graph */
extern const Property property_undirected;
