/* Every spelling here has each node once, so its size is bounded by that of the table, and none of
 * these functions needs `most_bytes`. */
#include "value/json.h"
#include "value/number.h"
#include "value/spellings.h"

enum {
    SHOWN_VALUE_BYTES = 20
};

/* A walk over an answer's nodes, which writes one JSON array. */
typedef struct NodeWalk {
    Arena *arena;
    Buffer *json;
    const NodeTable *table;
    Error *error;
    NodeNumbers met;  /* in the order of the walk */
    uint32_t *places; /* for each node, its place in `met` from 1, or 0 */
    size_t item_count;
    size_t gaps; /* the nulls that are due before the next item */
} NodeWalk;

static NodeWalk start_walk(Arena *arena, Buffer *json, const NodeTable *table, Error *error) {
    buffer_add_char(json, '[');
    return (NodeWalk){arena, json, table, error,
                      .places = arena_alloc(arena, (table->values.count + 1) * sizeof(uint32_t))};
}

static bool end_walk(NodeWalk *walk) {
    buffer_add_char(walk->json, ']');
    return true;
}

static Text value_of(const NodeWalk *walk, uint32_t node) {
    return walk->table->values.items[node - 1];
}

static uint32_t link_of(const NodeWalk *walk, uint32_t node, size_t link) {
    return node_table_links(walk->table, node)[link];
}

static const char *describe(const NodeWalk *walk, uint32_t node) {
    if (node == 0) {
        return "null";
    }
    Text value = text_head(value_of(walk, node), SHOWN_VALUE_BYTES);
    return string_printf(walk->arena, "the node with value %.*s", TEXT_FORMAT(value));
}

static void add_item(NodeWalk *walk, Text item) {
    for (; walk->gaps; walk->gaps--) {
        node_table_add_item(walk->json, text_of("null"));
    }
    buffer_add_string(walk->json, walk->item_count++ ? "," : "");
    buffer_add(walk->json, item);
}

static bool meet(NodeWalk *walk, uint32_t node) {
    const char *noun = walk->table->shape->noun;
    if (walk->places[node]) {
        return error_set(walk->error, "the %s leads to %s twice", noun, describe(walk, node));
    }
    if (json_kind(value_of(walk, node)) == JSON_NULL) {
        return error_set(walk->error, "the %s has a node with no value", noun);
    }
    LIST_PUSH(walk->arena, &walk->met, node);
    walk->places[node] = (uint32_t)walk->met.count;
    return true;
}

static bool add_node(NodeWalk *walk, uint32_t node) {
    add_item(walk, value_of(walk, node));
    return meet(walk, node);
}

static bool check_link(const NodeWalk *walk, uint32_t from, size_t link, uint32_t wanted) {
    uint32_t target = link_of(walk, from, link);
    return target == wanted || error_set(walk->error, "\"%s\" of %s must be %s, but it is %s",
                                         walk->table->shape->links[link], describe(walk, from),
                                         describe(walk, wanted), describe(walk, target));
}

static bool check_link_list(const NodeWalk *walk, uint32_t node) {
    NodeNumbers links = node_table_link_list(walk->table, node);
    return LIST_ALL(link, &links, *link) ||
           error_set(walk->error, "%s has a null among its %s", describe(walk, node),
                     walk->table->shape->links[0]);
}

bool nary_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    bool is_sound = !table->root || add_node(&walk, table->root);
    for (size_t at = 0; is_sound && at < walk.met.count; at++) {
        NodeNumbers children = node_table_link_list(table, walk.met.items[at]);
        walk.gaps++;
        is_sound = check_link_list(&walk, walk.met.items[at]) &&
                   LIST_ALL(child, &children, add_node(&walk, *child));
    }
    return is_sound && end_walk(&walk);
}

/* Returns the node that has each value from 1 on, or NULL if the values are not those. */
static uint32_t *order_by_value(const NodeWalk *walk) {
    size_t count = walk->table->values.count;
    uint32_t *nodes = arena_alloc(walk->arena, (count + 1) * sizeof *nodes);
    for (uint32_t node = 1; node <= count; node++) {
        Text text = value_of(walk, node);
        int64_t value = 0;
        if (!number_is_decimal(text) || !number_to_integer(text, &value) || value < 1 ||
            value > (int64_t)count) {
            error_set(walk->error, "the graph has %s, but only %zu node%s, numbered from 1",
                      describe(walk, node), count, count == 1 ? "" : "s");
            return NULL;
        }
        if (nodes[value]) {
            error_set(walk->error, "the graph has two nodes with value %d", (int)value);
            return NULL;
        }
        nodes[value] = node;
    }
    return nodes;
}

bool graph_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    const uint32_t *nodes = order_by_value(&walk);
    if (!nodes) {
        return false;
    }
    if (table->root && nodes[1] != table->root) {
        return error_set(error, "the answer must be the graph's node 1, but it is %s",
                         describe(&walk, table->root));
    }
    for (size_t value = 1; value <= table->values.count; value++) {
        if (!check_link_list(&walk, nodes[value])) {
            return false;
        }
        add_item(&walk, text_of("["));
        NodeNumbers neighbors = node_table_link_list(table, nodes[value]);
        FOR_EACH(neighbor, &neighbors) {
            buffer_add_string(json, neighbor == neighbors.items ? "" : ",");
            buffer_add(json, value_of(&walk, *neighbor));
        }
        buffer_add_char(json, ']');
    }
    return end_walk(&walk);
}

static int compare_numbers(const void *a, const void *b) {
    return number_compare(*(const Text *)a, *(const Text *)b);
}

Text graph_sort(Arena *arena, Text array) {
    Texts rows = json_items(arena, array);
    FOR_EACH(row, &rows) {
        Texts neighbors = json_kind(*row) == JSON_ARRAY ? json_items(arena, *row) : (Texts){0};
        if (neighbors.count && LIST_ALL(each, &neighbors, number_is_decimal(*each))) {
            LIST_SORT(&neighbors, compare_numbers);
            *row = json_array_of(arena, &neighbors);
        }
    }
    return json_array_of(arena, &rows);
}

bool random_list_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    for (uint32_t node = table->root; node; node = link_of(&walk, node, 0)) {
        if (!meet(&walk, node)) {
            return false;
        }
    }
    FOR_EACH(node, &walk.met) {
        uint32_t target = link_of(&walk, *node, 1);
        if (target && !walk.places[target]) {
            return error_set(error, "\"random\" of %s is a node that is not in the list",
                             describe(&walk, *node));
        }
        add_item(&walk, text_of("["));
        buffer_add(json, value_of(&walk, *node));
        if (target) {
            buffer_printf(json, ",%zu]", (size_t)walk.places[target] - 1);
        } else {
            buffer_add_string(json, ",null]");
        }
    }
    return end_walk(&walk);
}

/* Returns, for each node, whether `left` and `right` lead to it from the root. */
static bool *mark_tree(const NodeWalk *walk) {
    bool *is_in_tree = arena_alloc(walk->arena, walk->table->values.count + 1);
    NodeNumbers pending = {0};
    LIST_PUSH(walk->arena, &pending, walk->table->root);
    while (pending.count) {
        uint32_t node = pending.items[--pending.count];
        if (node && !is_in_tree[node]) {
            is_in_tree[node] = true;
            LIST_PUSH(walk->arena, &pending, link_of(walk, node, 0));
            LIST_PUSH(walk->arena, &pending, link_of(walk, node, 1));
        }
    }
    return is_in_tree;
}

/* Each level is followed along `next` from the first child of the level above. */
bool next_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    const bool *is_in_tree = mark_tree(&walk);
    for (uint32_t first = table->root; first;) {
        uint32_t node = first;
        for (first = 0; node; node = link_of(&walk, node, 2)) {
            if (!is_in_tree[node]) {
                return error_set(error, "\"next\" leads to %s, which is not in the tree",
                                 describe(&walk, node));
            }
            if (!add_node(&walk, node)) {
                return false;
            }
            for (size_t side = 0; side < 2 && !first; side++) {
                first = link_of(&walk, node, side);
            }
        }
        add_item(&walk, text_of("\"#\""));
    }
    return end_walk(&walk);
}

bool parent_tree_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    uint32_t root = table->root;
    bool is_sound = !root || (add_node(&walk, root) && check_link(&walk, root, 2, 0));
    for (size_t at = 0; is_sound && at < walk.met.count; at++) {
        uint32_t node = walk.met.items[at];
        for (size_t side = 0; is_sound && side < 2; side++) {
            uint32_t child = link_of(&walk, node, side);
            walk.gaps += child == 0;
            is_sound = !child || (add_node(&walk, child) && check_link(&walk, child, 2, node));
        }
    }
    return is_sound && end_walk(&walk);
}

bool doubly_list_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    bool has_child = table->shape->link_count > 2;
    uint32_t previous = 0;
    for (uint32_t node = table->root; node; node = link_of(&walk, node, 1)) {
        if (!add_node(&walk, node) || !check_link(&walk, node, 0, previous) ||
            (has_child && !check_link(&walk, node, 2, 0))) {
            return false;
        }
        previous = node;
    }
    return end_walk(&walk);
}

bool ring_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    (void)most_bytes;
    SCOPED_ARENA(scratch);
    NodeWalk walk = start_walk(&scratch, json, table, error);
    size_t forward = table->shape->link_count - 1;
    for (uint32_t node = table->root; node;) {
        uint32_t next = link_of(&walk, node, forward);
        if (!add_node(&walk, node) || (!next && !check_link(&walk, node, forward, table->root)) ||
            (forward && !check_link(&walk, next, 0, node))) {
            return false;
        }
        node = next == table->root ? 0 : next;
    }
    return end_walk(&walk);
}
