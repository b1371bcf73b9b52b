#include "engine/verdict/tree_drawing.h"

#include "value/json.h"
#include "value/json_check.h"
#include "value/type.h"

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

/* In level order, so the root is first. */
typedef LIST_OF(Node *) Nodes;

static Nodes read_nodes(Arena *arena, Text tree) {
    Nodes nodes = {0};
    Texts items = json_items(arena, tree);
    for (size_t i = 0; i < items.count; i++) {
        if (json_kind(items.items[i]) == JSON_NULL) {
            continue;
        }
        Node *node = ARENA_NEW(arena, Node);
        node->label = items.items[i];
        if (i > 0 && (i - 1) / 2 < nodes.count) {
            Node *parent = nodes.items[(i - 1) / 2];
            parent->children[(i - 1) % 2] = node;
            node->level = parent->level + 1;
        }
        LIST_PUSH(arena, &nodes, node);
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

static bool is_tree(Arena *arena, Text value, Text *tree) {
    Error ignored = {.arena = arena};
    TypeMismatch mismatch;
    return json_check_answer(text_of(text_copy(arena, value)), tree, &ignored) &&
           json_kind(*tree) == JSON_ARRAY &&
           type_check(arena, (Type)NODE_TYPE(SHAPE_TREE, 0), *tree, &mismatch);
}

const char *tree_draw(Arena *arena, Text value) {
    Text tree;
    if (value.size > MOST_BYTES || !is_tree(arena, value, &tree)) {
        return NULL;
    }
    Nodes nodes = read_nodes(arena, tree);
    if (nodes.count == 0 || nodes.items[nodes.count - 1]->level >= MOST_LEVELS ||
        place(nodes.items[0], 0) > MOST_COLUMNS) {
        return NULL;
    }
    Buffer drawing = {.arena = arena};
    size_t column = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        if (i == 0 || nodes.items[i]->level > nodes.items[i - 1]->level) {
            buffer_add_string(&drawing, i ? "\n  " : "  ");
            column = 0;
        }
        draw_node(&drawing, &column, nodes.items[i]);
    }
    return buffer_string(&drawing);
}
