#include "value/json.h"
#include "value/level_order.h"
#include "value/number.h"
#include "value/spellings.h"

static bool refuse(NodeTable *table, Text item, const char *cause) {
    table->faulty_item = item;
    table->fault = cause;
    return false;
}

/* Adds a node with no links, and returns its number. The first node is the root. */
static uint32_t add_node(Arena *arena, NodeTable *table, Text value) {
    LIST_PUSH(arena, &table->values, value);
    for (size_t i = 0; !table->shape->has_link_list && i < table->shape->link_count; i++) {
        LIST_PUSH(arena, &table->links, 0);
    }
    table->root = 1;
    return (uint32_t)table->values.count;
}

static void end_link_list(Arena *arena, NodeTable *table) {
    LIST_PUSH(arena, &table->list_ends, (uint32_t)table->links.count);
}

static bool read_below(Text item, size_t limit, uint32_t *number) {
    int64_t integer = -1;
    bool is_integer = json_kind(item) == JSON_NUMBER && number_to_integer(item, &integer);
    *number = (uint32_t)integer;
    return is_integer && integer >= 0 && integer < (int64_t)limit;
}

bool nary_tree_read(Arena *arena, Text array, NodeTable *table) {
    Text rest = json_inside(array);
    size_t nulls = 0; /* the next value is a child of the node with this number */
    for (Text item; json_take_value(&rest, &item);) {
        if (json_kind(item) == JSON_NULL) {
            nulls++;
            continue;
        }
        if (nulls > table->values.count || (table->root && nulls == 0)) {
            return refuse(table, item,
                          "has no parent: a null follows the root, and then the children of each "
                          "node in turn");
        }
        while (table->list_ends.count + 1 < nulls) {
            end_link_list(arena, table);
        }
        uint32_t node = add_node(arena, table, item);
        if (node > 1) {
            LIST_PUSH(arena, &table->links, node);
        }
    }
    while (table->list_ends.count < table->values.count) {
        end_link_list(arena, table);
    }
    return true;
}

/* Returns the first node that the root does not lead to, or 0. */
static uint32_t find_unreached(const NodeTable *table) {
    SCOPED_ARENA(scratch);
    bool *is_met = arena_alloc(&scratch, table->values.count + 2);
    NodeNumbers met = {0};
    if (table->root) {
        LIST_PUSH(&scratch, &met, table->root);
        is_met[table->root] = true;
    }
    for (size_t at = 0; at < met.count; at++) {
        NodeNumbers links = node_table_link_list(table, met.items[at]);
        FOR_EACH(link, &links) {
            if (!is_met[*link]) {
                is_met[*link] = true;
                LIST_PUSH(&scratch, &met, *link);
            }
        }
    }
    uint32_t node = 1;
    while (is_met[node]) {
        node++;
    }
    return node <= table->values.count ? node : 0;
}

bool graph_read(Arena *arena, Text array, NodeTable *table) {
    Texts rows = json_items(arena, array);
    FOR_EACH(row, &rows) {
        if (json_kind(*row) != JSON_ARRAY) {
            return refuse(table, *row, "must be an array of the node's neighbors");
        }
        add_node(arena, table, text_of(string_printf(arena, "%zu", table->values.count + 1)));
        Text rest = json_inside(*row);
        for (Text item; json_take_value(&rest, &item);) {
            uint32_t neighbor = 0;
            if (!read_below(item, rows.count + 1, &neighbor) || neighbor == 0) {
                return refuse(table, item,
                              "has a neighbor that is no node: the nodes are numbered from 1");
            }
            LIST_PUSH(arena, &table->links, neighbor);
        }
        end_link_list(arena, table);
    }
    uint32_t unreached = find_unreached(table);
    return !unreached || refuse(table, rows.items[unreached - 1],
                                "cannot be reached from node 1, which is all that a solver gets");
}

bool random_list_read(Arena *arena, Text array, NodeTable *table) {
    Texts pairs = json_items(arena, array);
    FOR_EACH(pair, &pairs) {
        Texts both = json_kind(*pair) == JSON_ARRAY ? json_items(arena, *pair) : (Texts){0};
        if (both.count != 2) {
            return refuse(table, *pair, "must be a pair of a value and an index, as in [7,0]");
        }
        bool has_target = json_kind(both.items[1]) != JSON_NULL;
        uint32_t index = 0;
        if (has_target && !read_below(both.items[1], pairs.count, &index)) {
            return refuse(table, both.items[1], "must end in null or the index of a node, from 0");
        }
        uint32_t node = add_node(arena, table, both.items[0]);
        node_table_links(table, node)[0] = node < pairs.count ? node + 1 : 0;
        node_table_links(table, node)[1] = has_target ? index + 1 : 0;
    }
    return true;
}

bool binary_tree_read(Arena *arena, Text array, NodeTable *table) {
    SCOPED_ARENA(scratch);
    NodeTable tree = {.shape = &shape_table[SHAPE_TREE]};
    if (!level_order_read(&scratch, array, &tree)) {
        return false;
    }
    FOR_EACH(value, &tree.values) {
        uint32_t node = add_node(arena, table, *value);
        memcpy(node_table_links(table, node), node_table_links(&tree, node), 2 * sizeof node);
    }
    return true;
}

bool parent_tree_read(Arena *arena, Text array, NodeTable *table) {
    if (!binary_tree_read(arena, array, table)) {
        return false;
    }
    for (uint32_t node = 1; node <= table->values.count; node++) {
        for (size_t side = 0; side < 2; side++) {
            uint32_t child = node_table_links(table, node)[side];
            if (child) {
                node_table_links(table, child)[2] = node;
            }
        }
    }
    return true;
}

/* A null ends a level, and each further null passes over one node of that level. The next value
 * starts the level that is the child of the node thus reached. */
bool doubly_list_read(Arena *arena, Text array, NodeTable *table) {
    Text rest = json_inside(array);
    uint32_t level_start = 1;
    uint32_t nulls = 0;
    for (Text item; json_take_value(&rest, &item);) {
        if (json_kind(item) == JSON_NULL) {
            nulls++;
            continue;
        }
        uint32_t node = add_node(arena, table, item);
        if (nulls && (table->shape->link_count < 3 || level_start + nulls > node)) {
            return refuse(table, item, "has no parent: too many nulls come before it");
        }
        if (nulls) {
            node_table_links(table, level_start + nulls - 1)[2] = node;
            level_start = node;
            nulls = 0;
        } else if (node > 1) {
            node_table_links(table, node)[0] = node - 1;
            node_table_links(table, node - 1)[1] = node;
        }
    }
    return true;
}

bool ring_read(Arena *arena, Text array, NodeTable *table) {
    bool is_read = level_order_read(arena, array, table);
    if (is_read && table->root) {
        table->links.items[table->links.count - 1] = table->root;
    }
    return is_read;
}
