#include "import/statement/signature_guess.h"

#include <string.h>

#include "import/text_search.h"
#include "value/json.h"
#include "value/number.h"

#define TREE_NAMES "^(root[0-9A-B]?|[a-z]+root|tree[0-9s]?|t[12]|[pqst]|original|cloned)$"
#define LIST_NAMES "^(head[0-9A-B]?|l[12]|list[12ABs]?|arg[12])$"
#define NODE_WORDS "roots?|trees?|subtrees?|bsts?|head|linked[ -]list|node"
#define VALUE_WORDS "values?|array|traversal|elements|mode|integers|boundary|indices|coordinates"

/* What the scalars inside some JSON values have in common. */
typedef struct ScalarSummary {
    size_t count;
    size_t nulls;
    bool has_fraction;
    int depth;
} ScalarSummary;

void call_values_add(Arena *arena, CallValues *calls, const Texts *arguments, Text result) {
    for (size_t i = 0; calls->results.count == 0 && i < arguments->count; i++) {
        LIST_PUSH(arena, &calls->arguments, {0});
    }
    for (size_t i = 0; arguments->count == calls->arguments.count && i < arguments->count; i++) {
        LIST_PUSH(arena, &calls->arguments.items[i], arguments->items[i]);
    }
    LIST_PUSH(arena, &calls->results, result);
}

static ScalarSummary scalars_of(const Texts *values) {
    ScalarSummary scalars = {0};
    FOR_EACH(value, values) {
        Text rest = *value;
        int depth = 0;
        for (Text token = json_take_token(&rest); token.size; token = json_take_token(&rest)) {
            char c = token.data[0];
            depth += (c == '[') - (c == ']');
            scalars.depth = depth > scalars.depth ? depth : scalars.depth;
            scalars.nulls += c == 'n';
            scalars.count += c != '[' && c != ']' && c != 'n';
            scalars.has_fraction |=
                number_is_decimal(token) && !number_is_written_as_integer(token);
        }
    }
    return scalars;
}

Type guess_type(const Texts *values) {
    ScalarSummary scalars = scalars_of(values);
    Type type = type_of_values(values);
    if (scalars.count == 0) {
        Type nested = {.base = TYPE_ANY, .depth = scalars.depth};
        return type_suits_all(nested, values) ? nested : (Type){.base = TYPE_ANY};
    }
    if (scalars.has_fraction && (type.base == TYPE_INT || type.base == TYPE_LONG)) {
        type.base = TYPE_DOUBLE;
    } else if (!scalars.has_fraction && type.base == TYPE_DOUBLE) {
        type.base = TYPE_ANY; /* integers beyond 64 bits, which must stay exact */
    } else if (type.base == TYPE_CHAR) {
        type.base = TYPE_STRING;
    }
    return type;
}

/* Whether an array of one-letter strings is of `char`. They may be that short by chance, so the
 * statement must show it. */
static bool has_characters(const Statement *statement, const char *name, Type type) {
    const char *length =
        string_printf(statement->arena, "\\b%s(\\[[a-z]\\]){%d}\\.length|\\b[a-z]_?[ij]\\.length",
                      name, type.depth);
    const char *letter = string_printf(
        statement->arena, "\\b%s(\\[[a-z]\\]){%d} (is|==) .*('.'|letter|digit|character)", name,
        type.depth);
    return !sentences_have(&statement->constraints, length) &&
           (sentences_have(&statement->constraints, letter) ||
            (type.depth == 2 && regex_matches(name, "grid|board|matrix|maze")));
}

static bool is_tree(const Statement *statement, const char *name, const Texts *values) {
    bool is_named = regex_matches(name, "^root[0-9]?$");
    return is_named || scalars_of(values).nulls ||
           (regex_matches(name, TREE_NAMES) &&
            sentences_have(&statement->sentences, "binary (search )?tree|\\bbst"));
}

static bool is_list(const Statement *statement, const char *name) {
    return regex_matches(name, LIST_NAMES) &&
           (strcmp(name, "head") == 0 || sentences_have(&statement->sentences, "linked[ -]list"));
}

Type guess_parameter(const Statement *statement, const char *name, const Texts *values) {
    const Shape *shape =
        statement->kind == EXAMPLE_CALL ? statement_shape_of(statement, name, values) : NULL;
    if (shape) {
        return (Type){TYPE_NODE, 0, shape};
    }
    Type nested = NODE_TYPE(SHAPE_NESTED, 1);
    if (type_suits_all(nested, values) && statement_has_nested_integers(statement, name)) {
        return nested;
    }
    Type type = guess_type(values);
    if (type.base == TYPE_STRING) {
        Type characters = {.base = TYPE_CHAR, .depth = type.depth};
        bool may_be = type.depth && type_suits_all(characters, values);
        return may_be && has_characters(statement, name, type) ? characters : type;
    }
    int depth = strcmp(name, "lists") == 0 || strcmp(name, "trees") == 0;
    Type list = NODE_TYPE(SHAPE_LIST, depth);
    Type tree = NODE_TYPE(SHAPE_TREE, depth);
    if (type_suits_all(list, values) && is_list(statement, name)) {
        return list;
    }
    bool has_array = scalars_of(values).depth > 0;
    bool are_trees = has_array && type_suits_all(tree, values) && is_tree(statement, name, values);
    return are_trees ? tree : type;
}

/* Puts the arguments in the order of the first example's, and adds them to `calls`. Returns false,
 * with a note, if the example has another form. */
static bool add_function_call(const Statement *statement, StatementExample *example,
                              CallValues *calls) {
    const StatementExample *first = statement->examples.items;
    example_arrange(statement->arena, example, &first->names);
    if (example->arguments.count != first->arguments.count ||
        !example->prefix_of != !first->prefix_of) {
        return example_leave_out(statement->draft, example,
                                 "it does not have the form of the first", (Text){0});
    }
    call_values_add(statement->arena, calls, &example->arguments, example->expected);
    return true;
}

Parameters guess_parameters(const Statement *statement, Strings names, const CallValues *calls) {
    Parameters parameters = {0};
    for (size_t i = 0; i < calls->arguments.count; i++) {
        const char *name =
            i < names.count ? names.items[i] : string_printf(statement->arena, "arg%zu", i + 1);
        LIST_PUSH(statement->arena, &parameters,
                  {name, .type = guess_parameter(statement, name, &calls->arguments.items[i])});
    }
    return parameters;
}

/* Whether the result is a list or a tree, and not an array. An empty one comes back as null, which
 * only a node type reads as []. So a function that takes nodes is taken to return them, unless the
 * statement asks for values. */
static bool returns_nodes(const Statement *statement, bool takes_nodes) {
    const Strings *sentences = &statement->sentences;
    if ((!takes_nodes && !sentences_have(sentences, "binary (search )?tree")) ||
        sentences_have(sentences, "\\bvalues\\b.* in any order")) {
        return false;
    }
    return sentences_have(sentences, "\\breturn (\\w+ ){0,4}(" NODE_WORDS ")\\b( |\\.|,|$)") ||
           (takes_nodes && !sentences_have(sentences, "\\breturn\\b.*\\b(" VALUE_WORDS ")\\b"));
}

/* Returns the type of the answers if they are of a class that the site supplies, or TYPE_ANY. */
static Type guess_site_result(const Statement *statement, const Shape *shape,
                              const Texts *answers) {
    Type nested = NODE_TYPE(SHAPE_NESTED, 0);
    if (sentences_have(&statement->sentences, "\\breturn (\\w+ ){0,2}NestedInteger\\b") &&
        type_suits_all(nested, answers)) {
        return nested;
    }
    Type nodes = {TYPE_NODE, 0, shape};
    bool has_nodes =
        shape && scalars_of(answers).depth &&
        LIST_ALL(answer, answers,
                 type_check_answer(statement->arena, nodes, *answer, &(TypeMismatch){0})) &&
        (shape->has_own_answer || scalars_of(answers).nulls || returns_nodes(statement, true));
    return has_nodes ? nodes : (Type){.base = TYPE_ANY};
}

static Type guess_result(const Statement *statement, const Signature *signature, Texts answers) {
    const Shape *site_node = signature_site_node(signature);
    Type site_result = guess_site_result(statement, site_node, &answers);
    if (site_node || site_result.shape) {
        return site_result.shape ? site_result : guess_type(&answers);
    }
    ScalarSummary scalars = scalars_of(&answers);
    bool takes_nodes = false;
    bool is_of_trees = scalars.nulls || sentences_have(&statement->sentences, "\\btree|\\bbst");
    FOR_EACH(parameter, &signature->parameters) {
        takes_nodes |= type_has_tables(parameter->type);
        is_of_trees |= parameter->type.shape == &shape_table[SHAPE_TREE];
    }
    Type nodes = NODE_TYPE(is_of_trees ? SHAPE_TREE : SHAPE_LIST, scalars.depth > 1);
    bool has_nodes = scalars.depth && type_suits_all(nodes, &answers) &&
                     (scalars.nulls || (nodes.depth == 0 && returns_nodes(statement, takes_nodes)));
    return has_nodes ? nodes : guess_type(&answers);
}

/* Returns the first value in an array, or its closing bracket. */
static Text first_token_in(Text array) {
    json_take_token(&array);
    return json_take_token(&array);
}

/* Whether the answer is left in the first argument: the statement asks for nothing back, and the
 * answers have as many values as that argument. */
static bool is_in_place(const Statement *statement, const Parameter *first,
                        const CallValues *calls) {
    if ((first->type.depth == 0 && !type_has_nodes(first->type)) ||
        shape_is_site_node(first->type.shape) || !type_suits_all(first->type, &calls->results) ||
        scalars_of(&calls->results).count != scalars_of(calls->arguments.items).count) {
        return false;
    }
    /* A list with a new first node has to be returned. */
    if (first->type.shape == &shape_table[SHAPE_LIST] &&
        !LIST_ALL(example, &statement->examples,
                  text_equal(first_token_in(example->arguments.items[0]),
                             first_token_in(example->expected)))) {
        return false;
    }
    const Strings *sentences = &statement->sentences;
    return sentences_have(sentences, "not (need to |be )?return(ed| anything)") ||
           (!sentences_have(sentences, "\\breturn") && sentences_have(sentences, "in[ -]place")) ||
           (!sentences_have(sentences, "\\b(return|find|compute|calculate|output)") &&
            sentences_have(sentences, "\\b(rotate|reorder|modify|fill|flatten|recover|"
                                      "update|solve)\\b"));
}

CallValues guess_function(Statement *statement) {
    Arena *arena = statement->arena;
    CallValues calls = {0};
    LIST_KEEP(example, &statement->examples, add_function_call(statement, example, &calls));
    const StatementExample *first = &statement->examples.items[0];
    /* Any other name could be that of a helper in someone's solver. */
    Signature signature = {GUESSED_NAME,
                           .parameters = guess_parameters(statement, first->names, &calls)};
    if (first->prefix_of) {
        signature.result = (Type){.base = TYPE_INT};
    } else if (!statement->has_example_table && signature.parameters.count &&
               is_in_place(statement, signature.parameters.items, &calls)) {
        signature.result = (Type){.base = TYPE_VOID};
    } else {
        signature.result = guess_result(statement, &signature, calls.results);
    }
    statement->signatures = (Signatures){0};
    LIST_PUSH(arena, &statement->signatures, signature);
    return calls;
}
