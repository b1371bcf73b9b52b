#include "engine/verdict/tree_drawing.h"

#include "value/json.h"
#include "value/json_check.h"
#include "value/level_order.h"

enum {
    MOST_BYTES = 400,
    MOST_COLUMNS = 76,
    MOST_LEVELS = 8,
};

typedef struct Node {
    Text label;
    struct Node *children[2];
    size_t level;
    size_t column;
} Node;

/* Returns a Node for each of the table's, in the same order, which is level by level. */
static Node *link_nodes(Arena *arena, const NodeTable *table) {
    Node *nodes = arena_alloc(arena, table->values.count * sizeof *nodes);
    for (uint32_t i = 0; i < table->values.count; i++) {
        nodes[i].label = table->values.items[i];
        for (size_t side = 0; side < COUNT_OF(nodes->children); side++) {
            uint32_t child = node_table_links(table, i + 1)[side];
            if (child) {
                nodes[i].children[side] = &nodes[child - 1];
                nodes[child - 1].level = nodes[i].level + 1;
            }
        }
    }
    return nodes;
}

/* Gives each node columns of its own, from left to right, and returns the first that is free. */
static size_t place(Node *node, size_t column) {
    if (!node) {
        return column;
    }
    node->column = place(node->children[0], column);
    return place(node->children[1], node->column + node->label.size + 1);
}

static size_t middle(const Node *node) {
    return node->column + (node->label.size - 1) / 2;
}

static void fill_to(Buffer *drawing, size_t *column, size_t end, const char *filler) {
    for (; *column < end; ++*column) {
        buffer_add_string(drawing, filler);
    }
}

static void draw_node(Buffer *drawing, size_t *column, const Node *node) {
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    fill_to(drawing, column, left ? middle(left) : node->column, " ");
    if (left) {
        fill_to(drawing, column, *column + 1, "┌");
        fill_to(drawing, column, node->column, "─");
    }
    buffer_add(drawing, node->label);
    *column += node->label.size;
    if (right) {
        fill_to(drawing, column, middle(right), "─");
        fill_to(drawing, column, *column + 1, "┐");
    }
}

const char *tree_draw(Arena *arena, Text value) {
    Text tree;
    NodeTable table = {.shape = &shape_table[SHAPE_TREE]};
    if (value.size > MOST_BYTES ||
        !json_check_answer(text_of(text_copy(arena, value)), &tree, &(Error){.arena = arena}) ||
        json_kind(tree) != JSON_ARRAY ||
        !type_check(arena, (Type)NODE_TYPE(SHAPE_TREE, 0), tree, &(TypeMismatch){0}) ||
        !level_order_read(arena, tree, &table) || table.root == 0) {
        return NULL;
    }
    Node *nodes = link_nodes(arena, &table);
    size_t count = table.values.count;
    if (nodes[count - 1].level >= MOST_LEVELS || place(nodes, 0) > MOST_COLUMNS) {
        return NULL;
    }
    Buffer drawing = {.arena = arena};
    size_t column = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || nodes[i].level > nodes[i - 1].level) {
            buffer_add_string(&drawing, i ? "\n  " : "  ");
            column = 0;
        }
        draw_node(&drawing, &column, &nodes[i]);
    }
    return buffer_string(&drawing);
}
