#include "value/given_nodes.h"

#include <inttypes.h>

#include "value/json.h"
#include "value/number.h"

enum {
    SHOWN_VALUE_BYTES = 20
};

/* The arguments of one call, as they are turned into tables. */
typedef struct NodeGiver {
    Arena *arena;
    GivenNodes *given;
    Text *fault;
    Error *error;
} NodeGiver;

static const Parameter *parameter_at(const GivenNodes *given, size_t index) {
    return &given->signature->parameters.items[index];
}

static int64_t integer_of(Text value) {
    int64_t integer = INT64_MIN;
    return number_is_decimal(value) && number_to_integer(value, &integer) ? integer : INT64_MIN;
}

/* Finds the index of the node that `value` names. The error completes a sentence about it. */
static bool find_node(const GivenNodes *given, NodeRole role, size_t host, Text value,
                      size_t *index, Error *error) {
    const Texts *values = &given->structures[host].table.values;
    const char *name = parameter_at(given, host)->name;
    int64_t wanted = integer_of(value);
    if (role == NODE_BY_INDEX) {
        *index = (size_t)wanted;
        return (wanted >= 0 && *index < values->count) ||
               error_set(error, "must be an index from 0 into %s, which has %zu node%s", name,
                         values->count, values->count == 1 ? "" : "s");
    }
    size_t matches = 0;
    char last_digit = (char)('0' + imaxabs(wanted % 10));
    FOR_EACH(each, values) {
        /* Thousands of nodes may each be looked for, so most are ruled out without being parsed. */
        bool may_match = text_end(*each)[-1] == last_digit || !number_is_written_as_integer(*each);
        if (may_match && integer_of(*each) == wanted) {
            *index = (size_t)(each - values->items);
            matches++;
        }
    }
    if (matches > 1) {
        return error_set(error,
                         "is the value of %zu nodes of %s: to name a node by its index, write "
                         "\"at %s\" in the signature",
                         matches, name, name);
    }
    return matches || error_set(error, "must be the value of a node of %s", name);
}

static bool fail_at(const NodeGiver *giver, size_t index, Text value, const char *cause) {
    *giver->fault = value;
    return error_set(giver->error, "\"%s\" %s", parameter_at(giver->given, index)->name, cause);
}

static bool close_cycle(const NodeGiver *giver, size_t index) {
    GivenNodes *given = giver->given;
    size_t host = parameter_at(given, index)->host;
    NodeTable *list = &given->structures[host].table;
    Text position = given->arguments.items[index];
    size_t target = 0;
    if (integer_of(position) == -1) {
        return true;
    }
    if (!find_node(given, NODE_BY_INDEX, host, position, &target, giver->error)) {
        return fail_at(giver, index, position,
                       string_printf(giver->arena, "%s, or -1 for no cycle", giver->error->cause));
    }
    list->links.items[list->links.count - 1] = (uint32_t)target + 1;
    return true;
}

/* Returns the parameter that says where the list `host` joins another, or NULL. With `is_other`, it
 * returns the one that says so of the other list. */
static const Parameter *find_join(const GivenNodes *given, size_t host, bool is_other) {
    return LIST_FIND(each, &given->signature->parameters,
                     each->role == NODE_JOIN && (each->host != host) == is_other);
}

size_t given_nodes_before(const GivenNodes *given, const Parameter *join) {
    return (size_t)integer_of(given->arguments.items[join - given->signature->parameters.items]);
}

static bool check_join(const NodeGiver *giver, size_t index) {
    const GivenNodes *given = giver->given;
    const Parameter *own = parameter_at(given, index);
    const Parameter *other = find_join(given, own->host, true);
    const Texts *values = &given->structures[own->host].table.values;
    const Texts *others = &given->structures[other->host].table.values;
    size_t at = given_nodes_before(given, own);
    size_t other_at = given_nodes_before(given, other);
    while (at < values->count && other_at < others->count &&
           text_equal(values->items[at], others->items[other_at])) {
        at++;
        other_at++;
    }
    if (at == values->count && other_at == others->count) {
        return true;
    }
    const char *cause = string_printf(
        giver->arena, "and \"%s\" must count the nodes of %s and %s that come before equal tails",
        other->name, parameter_at(given, own->host)->name, parameter_at(given, other->host)->name);
    return fail_at(giver, index, given->arguments.items[index], cause);
}

/* Numbers a structure's nodes. If it joins a list that has its numbers, its tail gets those.
 * Returns how many of its nodes are its own. */
static size_t number_nodes(NodeGiver *giver, size_t host) {
    GivenNodes *given = giver->given;
    GivenStructure *structure = &given->structures[host];
    const Parameter *join = find_join(given, host, false);
    const Parameter *other = join ? find_join(given, host, true) : NULL;
    const NodeNumbers *shared = other ? &given->structures[other->host].numbers : NULL;
    size_t count = structure->table.values.count;
    size_t own_count = shared && shared->count ? given_nodes_before(given, join) : count;
    for (size_t i = 0; i < own_count; i++) {
        LIST_PUSH(giver->arena, &structure->numbers, ++giver->given->node_count);
    }
    for (size_t i = own_count; shared && i < count; i++) {
        LIST_PUSH(giver->arena, &structure->numbers,
                  shared->items[given_nodes_before(given, other) + i - own_count]);
    }
    return own_count;
}

/* Adds a table whose root is that node of the structure. The first such table lists its nodes. */
static void add_nodes(NodeGiver *giver, Buffer *tables, size_t host, uint32_t root) {
    GivenStructure *structure = &giver->given->structures[host];
    uint32_t earlier_count = giver->given->node_count;
    NodeTable table = structure->table;
    table.values.count = structure->numbers.count ? 0 : number_nodes(giver, host);
    table.root = root ? structure->numbers.items[root - 1] : 0;
    table.links = (NodeNumbers){0};
    for (size_t i = 0; table.values.count && i < structure->table.links.count; i++) {
        uint32_t link = structure->table.links.items[i];
        LIST_PUSH(giver->arena, &table.links, link ? structure->numbers.items[link - 1] : 0);
    }
    node_table_add(tables, &table, earlier_count);
}

static bool add_named_nodes(NodeGiver *giver, Buffer *tables, size_t index, Text value) {
    const Parameter *parameter = parameter_at(giver->given, index);
    if (json_kind(value) == JSON_ARRAY) {
        buffer_add_char(tables, '[');
        Texts items = json_items(giver->arena, value);
        FOR_EACH(item, &items) {
            buffer_add_string(tables, item == items.items ? "" : ",");
            if (!add_named_nodes(giver, tables, index, *item)) {
                return false;
            }
        }
        buffer_add_char(tables, ']');
        return true;
    }
    size_t node = 0;
    if (!find_node(giver->given, parameter->role, parameter->host, value, &node, giver->error)) {
        return fail_at(giver, index, value, giver->error->cause);
    }
    add_nodes(giver, tables, parameter->host, (uint32_t)node + 1);
    return true;
}

static bool pass(NodeGiver *giver, size_t index) {
    GivenNodes *given = giver->given;
    const Parameter *parameter = parameter_at(given, index);
    const NodeTable *table = &given->structures[index].table;
    Buffer tables = {.arena = giver->arena};
    if (role_names_a_node(parameter->role)) {
        if (!add_named_nodes(giver, &tables, index, given->arguments.items[index])) {
            return false;
        }
    } else if (table->shape) {
        add_nodes(giver, &tables, index, table->root);
    }
    LIST_PUSH(giver->arena, &given->passed, buffer_text(&tables));
    return true;
}

static Text normalized(Arena *arena, Type type, Text value) {
    Buffer json = {.arena = arena};
    type_add_normalized(&json, type, value);
    return text_of(buffer_string(&json));
}

bool given_nodes_make(Arena *arena, const Signature *signature, const Texts *arguments,
                      GivenNodes *given, Text *fault, Error *error) {
    size_t count = arguments->count;
    *given = (GivenNodes){signature, *arguments,
                          .structures = arena_alloc(arena, count * sizeof(GivenStructure))};
    for (size_t i = 0; i < count; i++) {
        Type type = parameter_at(given, i)->type;
        if (type.shape && !type.shape->is_nested && type.depth == 0) {
            NodeTable *table = &given->structures[i].table;
            table->shape = type.shape;
            type.shape->read_json(arena, normalized(arena, type, arguments->items[i]), table);
        }
    }
    NodeGiver giver = {arena, given, .fault = fault, .error = error};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < count; i++) {
        NodeRole role = parameter_at(given, i)->role;
        is_sound = (role != NODE_CYCLE || close_cycle(&giver, i)) &&
                   (role != NODE_JOIN || check_join(&giver, i));
    }
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = !role_is_passed(parameter_at(given, i)->role) || pass(&giver, i);
    }
    return is_sound;
}

bool given_nodes_check_expected(const GivenNodes *given, Text expected, Error *error) {
    const Signature *signature = given->signature;
    return !role_names_a_node(signature->result_role) || json_kind(expected) == JSON_NULL ||
           find_node(given, signature->result_role, signature->result_host, expected, &(size_t){0},
                     error) ||
           error_set(error, "\"expected\" %s; null stands for no node", error->cause);
}

/* ---- Answers ---- */

/* Finds the index in the structure of the node that the driver gave this number. */
static bool find_number(const GivenStructure *structure, uint32_t number, size_t *index) {
    const uint32_t *found = LIST_FIND(each, &structure->numbers, *each == number);
    *index = found ? (size_t)(found - structure->numbers.items) : 0;
    return found;
}

/* Gives an empty table for no nodes. */
static bool read_table(Arena *arena, Text value, NodeTable *table, Error *error) {
    *table = (NodeTable){0};
    return text_is(value, "[]") || text_is(value, "null") ||
           node_table_read_tracked(arena, value, table) ||
           error_set(error, "the answer must be a node, but it is %s", json_describe(arena, value));
}

static bool read_named_node(Arena *arena, const GivenNodes *given, Text value, Text *answer,
                            Error *error) {
    const Signature *signature = given->signature;
    const GivenStructure *host = &given->structures[signature->result_host];
    NodeTable table;
    if (!read_table(arena, value, &table, error)) {
        return false;
    }
    if (table.root == 0) {
        *answer = text_of("null");
        return true;
    }
    uint32_t origin = table.origins.items[table.root - 1];
    size_t index = 0;
    if (!find_number(host, origin, &index)) {
        Text shown = text_head(table.values.items[table.root - 1], SHOWN_VALUE_BYTES);
        return error_set(error, "the answer must be a node of %s, but it is %s, with value %.*s",
                         parameter_at(given, signature->result_host)->name,
                         origin ? "a node of another argument" : "a new node", TEXT_FORMAT(shown));
    }
    *answer = signature->result_role == NODE_BY_VALUE ? host->table.values.items[index]
                                                      : text_of(string_printf(arena, "%zu", index));
    return true;
}

static bool check_is_new(Arena *arena, const GivenNodes *given, Text value, Error *error) {
    NodeTable copy;
    if (!read_table(arena, value, &copy, error)) {
        return false;
    }
    const uint32_t *shared = LIST_FIND(origin, &copy.origins, *origin);
    for (size_t i = 0; shared && i < given->arguments.count; i++) {
        size_t index = 0;
        if (find_number(&given->structures[i], *shared, &index)) {
            return error_set(error,
                             "the answer is no deep copy: it shares the node with value %.*s, at "
                             "index %zu, with %s",
                             TEXT_FORMAT(given->structures[i].table.values.items[index]), index,
                             parameter_at(given, i)->name);
        }
    }
    return true;
}

static NodeNumbers links_of(const NodeTable *table, uint32_t node) {
    return table->shape->has_link_list
               ? node_table_link_list(table, node)
               : (NodeNumbers){node_table_links(table, node), table->shape->link_count};
}

/* Returns 0 for no node, 1 for a node that the solver made, and else a number for each given one.
 */
static int64_t identity_of(const NodeNumbers *numbers, uint32_t node) {
    return node ? (int64_t)numbers->items[node - 1] + 1 : 0;
}

/* Whether the node `now` of the table `after` has the links that the given node `then` had. */
static bool has_same_links(const GivenStructure *before, uint32_t then, const NodeTable *after,
                           uint32_t now) {
    NodeNumbers old = links_of(&before->table, then);
    NodeNumbers new = links_of(after, now);
    bool is_same = old.count == new.count;
    for (size_t i = 0; is_same && i < old.count; i++) {
        is_same = identity_of(&before->numbers, old.items[i]) ==
                  identity_of(&after->origins, new.items[i]);
    }
    return is_same;
}

/* `value` is the parameter's table, as the call left it. */
static bool check_unchanged(Arena *arena, const GivenNodes *given, size_t index, Text value,
                            Error *error) {
    const GivenStructure *before = &given->structures[index];
    const char *name = parameter_at(given, index)->name;
    NodeTable after;
    if (!read_table(arena, value, &after, error) ||
        (after.root && after.shape != before->table.shape) ||
        identity_of(&before->numbers, before->table.root) !=
            identity_of(&after.origins, after.root)) {
        return error_set(error, "%s was not left as it was", name);
    }
    uint32_t *node_with_number = arena_alloc(arena, (given->node_count + 1) * sizeof(uint32_t));
    for (uint32_t node = 1; node <= before->numbers.count; node++) {
        node_with_number[before->numbers.items[node - 1]] = node;
    }
    for (uint32_t now = 1; now <= after.values.count; now++) {
        uint32_t number = after.origins.items[now - 1];
        uint32_t then = number <= given->node_count ? node_with_number[number] : 0;
        /* A node that is not its own shows as a changed link of another. */
        if (then == 0) {
            continue;
        }
        Text old_value = before->table.values.items[then - 1];
        bool has_value = text_equal(old_value, after.values.items[now - 1]);
        if (!has_value || !has_same_links(before, then, &after, now)) {
            return error_set(error,
                             "%s was not left as it was: the node with value %.*s, at index %zu, "
                             "has another %s",
                             name, TEXT_FORMAT(old_value), (size_t)then - 1,
                             has_value ? "link" : "value");
        }
    }
    return true;
}

/* A function that is given one node of a list cannot reach the nodes before it, so the whole list
 * afterwards is those nodes and then the ones that the driver reports. */
static Text with_earlier_nodes(Arena *arena, const GivenNodes *given, Text tail) {
    const Parameters *parameters = &given->signature->parameters;
    const Parameter *node = LIST_FIND(each, parameters, role_is_passed(each->role));
    size_t index = 0;
    find_node(given, node->role, 0, given->arguments.items[node - parameters->items], &index,
              &(Error){.arena = arena});
    Texts values = {0};
    Texts earlier = {given->structures[0].table.values.items, index};
    LIST_ADD_ALL(arena, &values, &earlier);
    Texts rest = json_items(arena, tail);
    LIST_ADD_ALL(arena, &values, &rest);
    return json_array_of(arena, &values);
}

static bool read_answer(Arena *arena, const GivenNodes *given, Text json, size_t most_bytes,
                        Text *answer, Error *error) {
    const Signature *signature = given->signature;
    if (role_names_a_node(signature->result_role)) {
        return read_named_node(arena, given, json, answer, error);
    }
    if ((signature->result_role == NODE_COPY && !check_is_new(arena, given, json, error)) ||
        !node_table_decode_tracked(arena, &json, most_bytes, error)) {
        return false;
    }
    if (json.size > most_bytes) {
        return error_set(error, "the answer is longer than the output limit");
    }
    bool is_part = signature->result.base == TYPE_VOID && json_kind(json) == JSON_ARRAY &&
                   parameter_at(given, 0)->role == NODE_UNPASSED;
    *answer = is_part ? with_earlier_nodes(arena, given, json) : json;
    return true;
}

bool given_nodes_read_answer(Arena *arena, const GivenNodes *given, const Texts *values,
                             size_t most_bytes, Text *answer, Error *error) {
    const Signature *signature = given->signature;
    const Parameters *parameters = &signature->parameters;
    size_t at = values->count - LIST_COUNT(each, parameters, signature_preserves(signature, each));
    bool is_sound = read_answer(arena, given, values->items[at - 1], most_bytes, answer, error);
    for (size_t i = 0; is_sound && i < parameters->count; i++) {
        is_sound = !signature_preserves(signature, &parameters->items[i]) ||
                   check_unchanged(arena, given, i, values->items[at++], error);
    }
    return is_sound;
}
