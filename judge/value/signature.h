/* A Signature gives a function's name and types in a form that is the same for every language.
 * Users write one as `isWinner(player1: int[], player2: int[]) -> int`.
 *
 * A problem's signature describes its cases, and a case may spell something other than what the
 * function takes: a node by its value, or a cycle by a position. A *role* says so. The types here
 * are always those that the cases spell, and signature_as_called gives the function's own. */
#pragma once

#include "value/type.h"

/* Each role but the first two refers to an earlier parameter, its *host*. */
typedef enum NodeRole {
    NODE_NO_ROLE,
    NODE_UNPASSED, /* `T unpassed`: the input has it, and the function does not get it */
    NODE_BY_VALUE, /* `T in host`: the host's node that has this value */
    NODE_BY_INDEX, /* `T at host`: the host's node at this index */
    NODE_CYCLE,    /* `cycle of host`: the index that the list's tail links to, or -1 */
    NODE_JOIN,     /* `join of host`: how many nodes of the list come before a shared tail */
    NODE_COPY,     /* `copy of host`: a result that has the host's form, and none of its nodes */
} NodeRole;

static inline bool role_names_a_node(NodeRole role) {
    return role == NODE_BY_VALUE || role == NODE_BY_INDEX;
}

static inline bool role_is_passed(NodeRole role) {
    return role == NODE_NO_ROLE || role_names_a_node(role);
}

typedef struct Parameter {
    const char *name;
    Type type;
    NodeRole role;
    size_t host;       /* an index among the parameters */
    bool is_unchanged; /* `T unchanged`: the function must leave these nodes as they were */
} Parameter;

typedef LIST_OF(Parameter) Parameters;

typedef struct Signature {
    const char *name;
    Parameters parameters;
    Type result; /* TYPE_VOID with no `->` */
    NodeRole result_role;
    size_t result_host;

    /* `-> string undone by decode` is a round trip: the function returns `encoded`, and `inverse`
     * turns that back into the one parameter, whose type `result` has. */
    const char *inverse; /* NULL for any other signature */
    Type encoded;
} Signature;

/* A function has one signature. A design class has its constructor's, and then its methods'. */
typedef LIST_OF(Signature) Signatures;

/* On failure the error has a cause and no place, and `fault` gets the part of `text` to point
 * at. */
bool signature_parse(Arena *arena, Text text, Signature *signature, Text *fault, Error *error);

/* Returns the signature as users write it. */
char *signature_format(Arena *arena, const Signature *signature);

/* Whether a parameter or the result has the shape, at any depth. */
bool signature_has_shape(const Signature *signature, const Shape *shape);

/* Returns the shape that solvers call `Node`, or NULL. A problem has at most one. */
const Shape *signature_site_node(const Signature *signature);

/* Whether it has a role or an inverse, so that its cases are more than arguments and a result. */
bool signature_has_roles(const Signature *signature);

/* Whether the right answer is one of the arguments: it is a copy or a round trip. */
bool signature_gives_input_back(const Signature *signature);

/* Whether its calls are about the very nodes that are given: see given_nodes.h. */
bool signature_tracks_nodes(const Signature *signature);

/* Whether the function must leave that parameter's nodes as they were, as it must for a copy. */
bool signature_preserves(const Signature *signature, const Parameter *parameter);

/* These return the signature that the function has, and that of a round trip's second function.
 * Neither has roles. */
Signature signature_as_called(Arena *arena, const Signature *signature);
Signature signature_of_inverse(Arena *arena, const Signature *signature);

/* `judge import` gives this name to a signature whose types it guessed from the examples. */
#define GUESSED_NAME "solution"

bool signature_is_guessed(const Signature *signature);

/* Whether two names differ only in a language's spelling: isWinner, is_winner, IsWinner. */
bool names_match(Text a, Text b);
