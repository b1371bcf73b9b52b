/* Recognises the examples that spell something other than a function's arguments and result: a
 * cycle, a shared tail, a node that is named by its value, a deep copy, or a round trip through two
 * functions. Each recogniser gives the signature its roles (signature.h), and respells the
 * examples to suit them.
 *
 * A recogniser needs both the words and examples of the matching form. What it passes over is left
 * to unsupported_kinds.c, which needs less evidence, so a doubtful problem is UNSURE. */
#include <stdlib.h>
#include <string.h>

#include "import/statement/loose_value.h"
#include "import/statement/statement.h"
#include "import/text_search.h"
#include "value/arguments.h"
#include "value/given_nodes.h"
#include "value/json.h"

#define NOT_PASSED                                                                                 \
    "\\b(not|never|n't) (be )?(passed|given|available|an? (parameter|argument))|\\binternally\\b|" \
    "不作为参数"
#define ASKS "\\b(return|find)s? (the |their |its |an? )?"
#define ASKS_FOR_NODE                                                                              \
    ASKS "([a-z-]+ ){0,3}(node|ancestor|lca|successor|predecessor|reference)\\b|公共祖先|后继"
#define ASKS_FOR_NUMBER                                                                            \
    ASKS "([a-z-]+ ){0,2}(values?|keys?|number|distance|depth|length|level|sum|count|size|index|"  \
         "position|how many)\\b|\\b(return|find)\\b.*'s (value|key)"
#define ROOT_IS_HIDDEN                                                                             \
    "\\b(not|no|never|n't)\\b( (be|given|have|get|passed|direct|access|to))+ the "                 \
    "(root|head|first node)|\\b(root|head) is not (given|passed)|\\bgiven only (access to "        \
    ")?(the|a|that) node|"                                                                         \
    "\\bonly given (access to )?(the|a|that) node"
#define FORBIDS_CHANGES                                                                            \
    "\\b(do not|don't|must not|may not|not allowed to) (modify|change|alter) (any of )?(the )?"    \
    "(\\w+ ){0,2}(lists?|trees?)\\b|\\bmust (retain|keep) (its|their) original structure"
#define ROOT_IS_GIVEN "\\bgiven (the |a )?(root|head)\\b"

static const Type integer = {.base = TYPE_INT};
static const Type list = NODE_TYPE(SHAPE_LIST, 0);

static Parameters *parameters_of(const Statement *statement) {
    return &statement->signatures.items[0].parameters;
}

/* Returns the index of the first parameter with one of the names, or the count of parameters. */
static size_t index_of(const Statement *statement, const char *names) {
    const Parameters *all = parameters_of(statement);
    const Parameter *found = LIST_FIND(each, all, text_is_one_of(text_of(each->name), names));
    return found ? (size_t)(found - all->items) : all->count;
}

static bool says(const Statement *statement, const char *pattern) {
    return sentences_have(&statement->sentences, pattern);
}

static bool all_have_type(const Statement *statement, size_t index, Type type) {
    return index < parameters_of(statement)->count &&
           LIST_ALL(example, &statement->examples,
                    type_suits_all(type, &(Texts){&example->arguments.items[index], 1}));
}

static bool answers_are_numbers_or_null(const Statement *statement) {
    return LIST_ALL(example, &statement->examples,
                    json_kind(example->expected) == JSON_NUMBER ||
                        json_kind(example->expected) == JSON_NULL);
}

static bool asks_for_node(const Statement *statement) {
    return sentences_find(&statement->sentences, ASKS_FOR_NODE, ASKS_FOR_NUMBER);
}

static void give_role(Parameter *parameter, NodeRole role, size_t host) {
    *parameter = (Parameter){
        parameter->name, {TYPE_INT, .depth = parameter->type.depth}, role, .host = host};
}

static void give_result_role(const Statement *statement, NodeRole role, size_t host) {
    Signature *signature = statement->signatures.items;
    signature->result = role == NODE_COPY ? signature->parameters.items[host].type : integer;
    signature->result_role = role;
    signature->result_host = host;
}

bool example_read_node_answer(Arena *arena, StatementExample *example, Text output) {
    const char *line = text_copy(arena, text_trim(text_until(output, "\n")));
    RegexMatch match;
    if (regex_matches(line, "^\\[(-?[0-9]+|[#, ])*# ?\\]$")) {
        return loose_value_read(arena, text_of(line), (LooseOptions){.takes_marks = true},
                                &example->expected);
    }
    if (!LIST_ANY(name, &example->names, text_is_one_of(text_of(*name), "pos index skipA"))) {
        return false;
    }
    example->has_prose_answer = true;
    if (regex_matches(line, "^no (cycle|loop|intersection)\\.?$")) {
        example->expected = text_of("null");
        return true;
    }
    return regex_capture(line,
                         "^(tail connects to node index|intersected at|reference of the node with "
                         "value =) '?(-?[0-9]+)'?\\.?$",
                         &match) &&
           loose_value_read(arena, match.groups[2], (LooseOptions){0}, &example->expected);
}

/* Returns the list's item at an index that the example spells, or null if there is none. */
static Text item_at(Arena *arena, Text array, Text index) {
    Texts items = json_items(arena, array);
    size_t at = strtoul(text_copy(arena, index), NULL, 10);
    return at < items.count ? items.items[at] : text_of("null");
}

/* Whether the answer is the node at the position, which examples write as that index or as the
 * node's value. */
static bool answers_with_node_at(Arena *arena, const StatementExample *example, size_t host,
                                 size_t position) {
    Text index = example->arguments.items[position];
    Text value = item_at(arena, example->arguments.items[host], index);
    return text_equal(example->expected, value) || text_equal(example->expected, index);
}

/* If the answer is the node at the position, respells it as an index. Returns false if the
 * statement asks for a node, and the examples show some other one. */
static bool name_answer_by_position(Statement *statement, size_t host, size_t position) {
    Arena *arena = statement->arena;
    bool has_prose = LIST_ANY(example, &statement->examples, example->has_prose_answer);
    if (!has_prose && (!answers_are_numbers_or_null(statement) ||
                       (!asks_for_node(statement) && says(statement, ASKS_FOR_NUMBER)))) {
        return true;
    }
    if ((!has_prose && !asks_for_node(statement)) ||
        !LIST_ALL(example, &statement->examples,
                  answers_with_node_at(arena, example, host, position))) {
        return false;
    }
    FOR_EACH(example, &statement->examples) {
        Text index = example->arguments.items[position];
        Text value = item_at(arena, example->arguments.items[host], index);
        example->expected = json_kind(value) == JSON_NULL ? value : index;
    }
    give_result_role(statement, NODE_BY_INDEX, host);
    return true;
}

static bool recognise_cycle(Statement *statement) {
    size_t position = index_of(statement, "pos index");
    bool is_hidden = says(statement, NOT_PASSED) ||
                     statement->signatures.items[0].result.base == TYPE_BOOL ||
                     asks_for_node(statement) || statement->examples.items[0].has_prose_answer;
    if (position != 1 || !all_have_type(statement, position, integer) ||
        !type_equal(parameters_of(statement)->items[0].type, list) ||
        !says(statement, CYCLE_WORDS) || !is_hidden ||
        !name_answer_by_position(statement, 0, position)) {
        return false;
    }
    give_role(&parameters_of(statement)->items[position], NODE_CYCLE, 0);
    return true;
}

/* Where `intersectVal` is 0 the lists share nothing, and the examples may skip any number. */
static void skip_whole_lists(Statement *statement, const size_t lists[2], const size_t skips[2]) {
    size_t meeting = index_of(statement, "intersectVal");
    FOR_EACH(example, &statement->examples) {
        Text *values = example->arguments.items;
        bool is_apart = json_kind(example->expected) == JSON_NULL ||
                        (meeting < example->arguments.count && text_is(values[meeting], "0"));
        for (size_t i = 0; is_apart && i < 2; i++) {
            values[skips[i]] =
                text_of(string_printf(statement->arena, "%zu", json_count(values[lists[i]])));
        }
    }
}

static bool recognise_shared_tail(Statement *statement) {
    Parameters *parameters = parameters_of(statement);
    size_t lists[] = {index_of(statement, "listA headA"), index_of(statement, "listB headB")};
    size_t skips[] = {index_of(statement, "skipA"), index_of(statement, "skipB")};
    for (size_t i = 0; i < 2; i++) {
        if (!all_have_type(statement, lists[i], list) ||
            !all_have_type(statement, skips[i], integer) || skips[i] < lists[i]) {
            return false;
        }
    }
    skip_whole_lists(statement, lists, skips);
    if (!name_answer_by_position(statement, lists[0], skips[0])) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        parameters->items[lists[i]].type = list;
        give_role(&parameters->items[skips[i]], NODE_JOIN, lists[i]);
    }
    FOR_EACH(parameter, parameters) {
        parameter->role = strcmp(parameter->name, "intersectVal") ? parameter->role : NODE_UNPASSED;
    }
    return true;
}

bool statement_returns_its_input(const Statement *statement) {
    return LIST_ALL(example, &statement->examples,
                    example->arguments.count == 1 &&
                        text_equal(example->arguments.items[0], example->expected));
}

static bool recognise_deep_copy(Statement *statement) {
    Type type = parameters_of(statement)->items[0].type;
    if (!statement_returns_its_input(statement) || !type_has_tables(type) || type.depth ||
        type.shape->has_own_answer || !says(statement, DEEP_COPY)) {
        return false;
    }
    give_result_role(statement, NODE_COPY, 0);
    return true;
}

/* A short address stands for a long one only while one object remembers both. */
static bool recognise_round_trip(Statement *statement) {
    Signature *signature = statement->signatures.items;
    Type type = signature->parameters.items[0].type;
    bool serializes = says(statement, "\\bdeseriali[sz]|反序列化");
    bool encodes = says(statement, "\\bencod|编码") && says(statement, "\\bdecod|解码");
    bool makes_tree = type.shape == &shape_table[SHAPE_NARY] &&
                      says(statement, "\\bencode\\b.* (in)?to a binary tree");
    bool makes_other = !makes_tree && !says(statement, "\\b(strings?|text)\\b|字符串") &&
                       says(statement, "\\b(encod|seriali[sz])\\w+ .*\\b(as|to|into) an? ");
    if (!statement_returns_its_input(statement) || (!serializes && !encodes) ||
        (type.shape && type.shape->has_own_answer) || makes_other ||
        says(statement, "\\bsame (object|instance)\\b|\\b(tiny|short\\w*) ?urls?\\b")) {
        return false;
    }
    signature->name = serializes ? "serialize" : "encode";
    signature->inverse = serializes ? "deserialize" : "decode";
    signature->encoded = makes_tree ? (Type)NODE_TYPE(SHAPE_TREE, 0) : (Type){.base = TYPE_STRING};
    signature->result = type;
    return true;
}

/* Returns the type that some code declares for the parameter, or TYPE_ANY. */
static Type declared_type(const Statement *statement, size_t index) {
    const Signature *declared = statement->declared;
    return declared && index < declared->parameters.count ? declared->parameters.items[index].type
                                                          : (Type){.base = TYPE_ANY};
}

const char *statement_calls_a_node(const Statement *statement, size_t index) {
    Arena *arena = statement->arena;
    const Parameter *parameter = &parameters_of(statement)->items[index];
    const char *name = parameter->name;
    TypeBase declared = declared_type(statement, index).base;
    if (parameter->role || parameter->type.base != TYPE_INT || parameter->type.depth > 1 ||
        declared == TYPE_INT || declared == TYPE_LONG ||
        says(statement,
             string_printf(arena,
                           "\\b(integers?|values?|number of nodes|labell?ed),? (\\w+ and )?%s\\b",
                           name))) {
        return NULL;
    }
    const Strings *sentences = &statement->sentences;
    if (parameter->type.depth) {
        return sentences_find(
            sentences,
            string_printf(arena, "\\b(array|list) of (\\w*node objects|nodes),? %s\\b", name),
            NULL);
    }
    const char *pair = string_printf(
        arena, "\\btwo (\\w+ ){0,2}nodes,? (\\w+ ){0,4}(%s and \\w+|\\w+ and %s)\\b", name, name);
    const char *single = string_printf(
        arena, "\\bnodes?,? (\\w+ and )?%s\\b|\\b%s node\\b|two given nodes|(节|结)点 ?%s\\b", name,
        name, name);
    const char *sentence = sentences_find(sentences, pair, "\\b(values?|labels?) of\\b");
    if (sentence || !text_is_one_of(text_of(name), "p q u v node node1 node2 target leaf")) {
        return sentence;
    }
    sentence = sentences_find(sentences, single, NULL);
    return sentence || strcmp(name, "node") != 0
               ? sentence
               : sentences_find(sentences, "\\bgiven (\\w+ ){0,4}node\\b", NULL);
}

/* "The distance between nodes p and q" may as well be about two numbers. */
static bool is_surely_a_node(const Statement *statement, size_t index) {
    const Parameter *parameter = &parameters_of(statement)->items[index];
    if (parameter->type.base == TYPE_INT && type_has_tables(declared_type(statement, index)) &&
        declared_type(statement, index).depth == parameter->type.depth) {
        return true;
    }
    const char *sentence = statement_calls_a_node(statement, index);
    const char *field = string_printf(statement->arena, "\\b%s\\.val\\b", parameter->name);
    return sentence && (regex_matches(sentence, "\\b(given|reference|receives?|gets?)\\b|给") ||
                        asks_for_node(statement) || says(statement, ROOT_IS_HIDDEN) ||
                        says(statement, field) || sentences_have(&statement->constraints, field));
}

/* A node that links back to the others is enough to reach them all. */
static bool hides_the_host(const Statement *statement, const Shape *shape) {
    bool links_back =
        shape == &shape_table[SHAPE_PARENT_TREE] || shape == &shape_table[SHAPE_DOUBLY_LIST];
    return says(statement, ROOT_IS_HIDDEN) ||
           (links_back && !statement->declared && !says(statement, ROOT_IS_GIVEN));
}

/* The examples show a tree once, where the function gets the tree and a clone of it. */
static void add_clone(Statement *statement) {
    Arena *arena = statement->arena;
    Parameters *parameters = parameters_of(statement);
    Parameter named = parameters->items[1];
    parameters->items[0].name = "original";
    parameters->items[1] = (Parameter){"cloned", .type = parameters->items[0].type};
    LIST_PUSH(arena, parameters, named);
    FOR_EACH(example, &statement->examples) {
        Text value = example->arguments.items[1];
        example->arguments.items[1] = example->arguments.items[0];
        LIST_PUSH(arena, &example->arguments, value);
    }
}

/* Whether the answers, which are numbers, are the values of nodes that the function returns. */
static bool returns_a_node(const Statement *statement, bool takes_a_node) {
    const Signature *declared = statement->declared;
    if (declared && declared->result.base != TYPE_ANY) {
        return type_has_tables(declared->result) && declared->result.depth == 0;
    }
    return asks_for_node(statement) && (takes_a_node || says(statement, "\\breturn null\\b"));
}

static bool recognise_named_nodes(Statement *statement) {
    Signature *signature = statement->signatures.items;
    Parameters *parameters = &signature->parameters;
    Type host = parameters->items[0].type;
    if (!type_has_tables(host) || host.depth) {
        return false;
    }
    LIST_OF(size_t) named = {0};
    for (size_t i = 1; i < parameters->count; i++) {
        if (type_has_tables(parameters->items[i].type)) {
            return false;
        }
        if (is_surely_a_node(statement, i)) {
            LIST_PUSH(statement->arena, &named, i);
        }
    }
    bool has_numbers = answers_are_numbers_or_null(statement);
    bool returns_node = has_numbers && returns_a_node(statement, named.count > 0);
    bool is_declared = statement->declared && statement->declared->result.base != TYPE_ANY;
    if (!returns_node &&
        (!named.count || (has_numbers && !is_declared && !says(statement, ASKS_FOR_NUMBER)))) {
        return false;
    }
    FOR_EACH(index, &named) {
        give_role(&parameters->items[*index], NODE_BY_VALUE, 0);
    }
    bool has_clone = parameters->count == 2 && says(statement, "\\boriginal and cloned\\b");
    if (has_clone) {
        add_clone(statement);
    } else if (named.count && hides_the_host(statement, host.shape)) {
        parameters->items[0].role = NODE_UNPASSED;
        /* The function cannot return the head of a list that it gets only a part of. */
        bool shows_list = type_equal(host, list) && signature->result.base != TYPE_BOOL &&
                          !has_numbers && !says(statement, "\\breturn (the|an?)\\b");
        signature->result = shows_list ? (Type){.base = TYPE_VOID} : signature->result;
    }
    if (returns_node) {
        give_result_role(statement, NODE_BY_VALUE, has_clone ? 1 : 0);
    }
    return true;
}

/* The function gets a tree's nodes, in an order that must not give the root away. */
static bool recognise_array_of_nodes(Statement *statement) {
    Arena *arena = statement->arena;
    Parameters *parameters = parameters_of(statement);
    Type type = parameters->items[0].type;
    if (parameters->count != 1 || type.shape != &shape_table[SHAPE_NARY] ||
        statement->signatures.items[0].result.shape != type.shape ||
        !says(statement, ARRAY_OF_NODES)) {
        return false;
    }
    FOR_EACH(example, &statement->examples) {
        Texts items = json_items(arena, example->arguments.items[0]);
        LIST_KEEP(item, &items, json_kind(*item) != JSON_NULL);
        Strings values = {0};
        for (size_t i = 0; i < items.count; i++) {
            size_t turned = (i + (items.count + 1) / 2) % items.count;
            LIST_PUSH(arena, &values, text_copy(arena, items.items[turned]));
        }
        const char *array = string_printf(arena, "[%s]", strings_join(arena, &values, ","));
        LIST_PUSH(arena, &example->arguments, text_of(array));
    }
    parameters->items[0].role = NODE_UNPASSED;
    LIST_PUSH(arena, parameters,
              (Parameter){"nodes", {TYPE_INT, .depth = 1}, NODE_BY_VALUE, .host = 0});
    return true;
}

/* Leaves out an example that the roles cannot spell, as where no node has a value. */
static bool suits_the_roles(const Statement *statement, const StatementExample *example) {
    const Signature *signature = statement->signatures.items;
    Error error = {.arena = statement->arena};
    GivenNodes given;
    return !signature_tracks_nodes(signature) ||
           (given_nodes_make(statement->arena, signature, &example->arguments, &given, &(Text){0},
                             &error) &&
            given_nodes_check_expected(&given, example->expected, &error)) ||
           example_leave_out(statement->draft, example, error.cause, (Text){0});
}

/* Only a problem whose nodes are tracked anyway gets this, since not every language can track. */
static void forbid_changes(const Statement *statement) {
    const Signature *signature = statement->signatures.items;
    if (!signature_tracks_nodes(signature) || signature->result.base == TYPE_VOID ||
        !says(statement, FORBIDS_CHANGES)) {
        return;
    }
    FOR_EACH(parameter, parameters_of(statement)) {
        parameter->is_unchanged = !parameter->role && type_has_tables(parameter->type);
    }
}

static bool (*const recognisers[])(Statement *statement) = {
    recognise_cycle,      recognise_shared_tail,    recognise_deep_copy,
    recognise_round_trip, recognise_array_of_nodes, recognise_named_nodes,
};

void statement_assign_roles(Statement *statement) {
    FOR_EACH_ROW(recognise, recognisers) {
        if (parameters_of(statement)->count && (*recognise)(statement)) {
            forbid_changes(statement);
            LIST_KEEP(example, &statement->examples, suits_the_roles(statement, example));
            return;
        }
    }
}
