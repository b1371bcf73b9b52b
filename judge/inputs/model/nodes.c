#include "inputs/model/nodes.h"

#include <sys/param.h>

#include "value/json.h"

enum {
    RANK_LIMIT = 1 << 30,
    GRAPH_REACH = 30, /* how far back a node's links can go */
    /* A nested integer's rank is closing * BRACKET_BASE + opening. */
    BRACKET_BASE = 1 << 10,
    DEEPEST_NESTING = 500,
};

static size_t shape_of(const InputField *field) {
    return (size_t)(field->type.shape - shape_table);
}

/* Binary trees. */

static bool has_node(const InputValue *levels, size_t index) {
    return index < levels->count && levels->items[index].is_set;
}

InputValue tree_from_levels(Arena *arena, InputValue levels) {
    SCOPED_ARENA(scratch);
    uint32_t *left_child = arena_alloc(&scratch, levels.count * sizeof *left_child);
    for (uint32_t i = 0, next = 1; i < levels.count; i++) {
        left_child[i] = next;
        next += levels.items[i].is_set ? 2 : 0;
    }
    uint32_t *stack = arena_alloc(&scratch, levels.count * sizeof *stack);
    InputValue tree = value_sequence(arena, levels.count);
    size_t height = 0;
    size_t count = 0;
    for (uint32_t node = 0; height || has_node(&levels, node); node = left_child[node] + 1) {
        for (; has_node(&levels, node); node = left_child[node]) {
            stack[height++] = node;
        }
        node = stack[--height];
        tree.items[count] = levels.items[node];
        tree.items[count++].rank = node;
    }
    value_truncate(&tree, count);
    return tree;
}

/* Nodes are numbered from 1, so that 0 means no node. */
typedef struct Children {
    uint32_t left;
    uint32_t right;
} Children;

/* Builds the Cartesian tree and returns its root. The stack holds the right spine so far. */
static uint32_t link_ranks(Arena *arena, const InputValue *tree, Children *children) {
    uint32_t *stack = arena_alloc(arena, (tree->count + 1) * sizeof *stack);
    size_t height = 0;
    for (uint32_t node = 1; node <= tree->count; node++) {
        while (height && tree->items[stack[height - 1] - 1].rank > tree->items[node - 1].rank) {
            children[node].left = stack[--height];
        }
        if (height) {
            children[stack[height - 1]].right = node;
        }
        stack[height++] = node;
    }
    return stack[0];
}

InputValue tree_to_levels(Arena *arena, const InputValue *tree) {
    Children *children = arena_alloc(arena, (tree->count + 1) * sizeof *children);
    size_t room = 2 * (size_t)tree->count + 1;
    uint32_t *queue = arena_alloc(arena, room * sizeof *queue);
    InputValue levels = value_sequence(arena, room);
    size_t queued = 0;
    size_t count = 0;
    queue[queued++] = link_ranks(arena, tree, children);
    for (size_t i = 0; i < queued; i++) {
        if (queue[i]) {
            levels.items[i] = tree->items[queue[i] - 1];
            count = i + 1;
            queue[queued++] = children[queue[i]].left;
            queue[queued++] = children[queue[i]].right;
        }
    }
    value_truncate(&levels, count);
    return levels;
}

/* The other shapes: reading. */

/* Reads the numbers in the JSON, and gives each a rank from the nulls and brackets before it. */
static InputValue read_tokens(Arena *arena, const InputField *field, Text json) {
    bool is_nested = shape_of(field) == SHAPE_NESTED;
    InputValue nodes = value_sequence(arena, json.size / 2 + 1);
    size_t count = 0;
    uint32_t rank = 0;
    for (Text token; (token = json_take_token(&json)).size;) {
        if (!text_is_one_of(token, "[ ] null")) {
            nodes.items[count] = value_read(arena, field->each, token);
            nodes.items[count++].rank = rank;
            rank = 0;
        } else if (is_nested && text_is(token, "]")) {
            rank = rank % BRACKET_BASE ? rank - 1 : rank + BRACKET_BASE;
        } else {
            rank += text_is(token, is_nested ? "[" : "null");
        }
    }
    value_truncate(&nodes, count);
    return nodes;
}

static InputValue read_row(Arena *arena, const InputField *field, Text row, size_t number) {
    Texts items = json_items(arena, row);
    if (shape_of(field) == SHAPE_RANDOM_LIST) {
        InputValue node = value_read(arena, field->each, items.items[0]);
        if (json_kind(items.items[1]) != JSON_NULL) {
            node.rank = 1 + (uint32_t)value_read(arena, field->each, items.items[1]).number;
        }
        return node;
    }
    InputValue node = value_number((Number)number);
    FOR_EACH(item, &items) {
        Number back = node.number - value_read(arena, field->each, *item).number;
        node.rank |= back >= 1 && back <= GRAPH_REACH ? 1U << (int)(back - 1) : 0;
    }
    return node;
}

InputValue linked_read(Arena *arena, const InputField *field, Text json) {
    if (shape_of(field) != SHAPE_GRAPH && shape_of(field) != SHAPE_RANDOM_LIST) {
        return read_tokens(arena, field, json);
    }
    Texts rows = json_kind(json) == JSON_ARRAY ? json_items(arena, json) : (Texts){0};
    InputValue nodes = value_sequence(arena, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        nodes.items[i] = read_row(arena, field, rows.items[i], i + 1);
    }
    return nodes;
}

/* The other shapes: writing. */

/* Returns the number, from 1, of the parent of an N-ary tree's node at `index`. */
static size_t nary_parent(const InputValue *nodes, size_t index, size_t previous_parent) {
    return index ? MAX(1, MIN(index, previous_parent + nodes->items[index].rank)) : 0;
}

static void write_with_nulls(Buffer *json, const InputField *field, const InputValue *nodes) {
    size_t parent = 0;
    size_t level_start = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        size_t nulls = MIN(nodes->items[i].rank, i - level_start);
        level_start = nulls ? i : level_start;
        if (shape_of(field) == SHAPE_NARY) {
            nulls = nary_parent(nodes, i, parent) - parent;
            parent += nulls;
        }
        buffer_add_string(json, i ? "," : "");
        while (nulls--) {
            buffer_add_string(json, "null,");
        }
        value_write(json, field->each, &nodes->items[i]);
    }
}

static void write_random_list(Buffer *json, const InputField *field, const InputValue *nodes) {
    FOR_EACH(node, nodes) {
        size_t target = node->rank % (nodes->count + 1);
        buffer_add_string(json, node == nodes->items ? "[" : ",[");
        value_write(json, field->each, node);
        if (target) {
            buffer_printf(json, ",%zu]", target - 1);
        } else {
            buffer_add_string(json, ",null]");
        }
    }
}

static bool graph_has_edge(const InputValue *nodes, size_t earlier, size_t later) {
    uint32_t links = nodes->items[later].rank & ((1U << MIN(later, GRAPH_REACH)) - 1);
    return (links ? links : 1) >> (later - earlier - 1) & 1;
}

static void write_graph(Buffer *json, const InputValue *nodes) {
    for (size_t i = 0; i < nodes->count; i++) {
        buffer_add_string(json, i ? ",[" : "[");
        const char *comma = "";
        for (size_t j = i - MIN(i, GRAPH_REACH); j < nodes->count && j <= i + GRAPH_REACH; j++) {
            if (j != i && graph_has_edge(nodes, MIN(i, j), MAX(i, j))) {
                buffer_printf(json, "%s%zu", comma, j + 1);
                comma = ",";
            }
        }
        buffer_add_char(json, ']');
    }
}

/* The brackets before one value of a nested integer, and the depth that they leave. */
typedef struct Brackets {
    size_t closing;
    size_t opening;
    size_t depth;
} Brackets;

static Brackets brackets_before(const InputValue *nodes, size_t index, size_t depth) {
    uint32_t rank = nodes->items[index].rank;
    Brackets brackets = {.closing = index ? MIN(rank / BRACKET_BASE, depth - 1) : 0};
    depth -= brackets.closing;
    size_t fewest = index == 0 && nodes->count > 1;
    brackets.opening = MAX(fewest, MIN(rank % BRACKET_BASE, DEEPEST_NESTING - depth));
    brackets.depth = depth + brackets.opening;
    return brackets;
}

static void write_nested(Buffer *json, const InputField *field, const InputValue *nodes) {
    Brackets brackets = {0};
    for (size_t i = 0; i < nodes->count; i++) {
        brackets = brackets_before(nodes, i, brackets.depth);
        buffer_add_repeated(json, ']', brackets.closing);
        buffer_add_string(json, i ? "," : "");
        buffer_add_repeated(json, '[', brackets.opening);
        value_write(json, field->each, &nodes->items[i]);
    }
    buffer_add_repeated(json, ']', brackets.depth);
}

void linked_write(Buffer *json, const InputField *field, const InputValue *nodes) {
    if (shape_of(field) == SHAPE_NESTED && nodes->count) {
        write_nested(json, field, nodes);
        return;
    }
    buffer_add_char(json, '[');
    if (shape_of(field) == SHAPE_GRAPH) {
        write_graph(json, nodes);
    } else if (shape_of(field) == SHAPE_RANDOM_LIST) {
        write_random_list(json, field, nodes);
    } else {
        write_with_nulls(json, field, nodes);
    }
    buffer_add_char(json, ']');
}

/* Forms and depths. */

static uint32_t binary_rank(Random *random, TreeForm form, uint32_t index, uint32_t count) {
    switch (form) {
    case TREE_BALANCED:
        return (uint32_t)__builtin_clz((index + 1) & -(index + 1));
    case TREE_LEFT_CHAIN:
        return count - index;
    case TREE_RIGHT_CHAIN:
        return index;
    case TREE_ZIGZAG:
        return index < count - index ? index : count - index;
    default:
        return (uint32_t)random_below(random, RANK_LIMIT);
    }
}

/* How many nulls come before a node. */
static uint32_t null_rank(Random *random, TreeForm form, uint32_t index) {
    switch (form) {
    case TREE_BALANCED:
        return index % 2;
    case TREE_ZIGZAG:
        return 0;
    case TREE_RANDOM:
        return random_one_in(random, 2) ? 0 : 1 + random_one_in(random, 2);
    default:
        return 1;
    }
}

static uint32_t linked_rank(Random *random, size_t shape, TreeForm form, uint32_t index,
                            uint32_t count) {
    uint32_t nulls = null_rank(random, form, index);
    switch (shape) {
    case SHAPE_RANDOM_LIST:
        return (uint32_t)random_below(random, count + 1);
    case SHAPE_GRAPH:
        return form == TREE_ZIGZAG ? RANK_LIMIT - 1
                                   : (uint32_t)random_below(random, 1U << (4 * nulls));
    case SHAPE_NESTED:
        return form == TREE_BALANCED ? 0 : (uint32_t)random_below(random, 3) * BRACKET_BASE + nulls;
    default:
        return nulls;
    }
}

void nodes_link(Random *random, const InputField *field, InputValue *nodes, TreeForm form) {
    for (uint32_t i = 0; field->kind >= FIELD_LINKED && i < nodes->count; i++) {
        nodes->items[i].rank = field->kind == FIELD_TREE
                                   ? binary_rank(random, form, i, nodes->count)
                                   : linked_rank(random, shape_of(field), form, i, nodes->count);
    }
}

bool nodes_have_depth(const InputField *field) {
    return field->kind == FIELD_TREE ||
           (field->kind == FIELD_LINKED &&
            (shape_of(field) == SHAPE_NARY || shape_of(field) == SHAPE_NESTED));
}

static size_t binary_depth(const InputValue *tree) {
    SCOPED_ARENA(scratch);
    InputValue levels = tree_to_levels(&scratch, tree);
    size_t depth = 0;
    for (size_t at = 0, width = 1; at < levels.count; depth++) {
        size_t end = MIN(levels.count, at + width);
        for (width = 0; at < end; at++) {
            width += levels.items[at].is_set ? 2 : 0;
        }
    }
    return depth;
}

size_t nodes_depth(const InputField *field, const InputValue *nodes) {
    if (field->kind == FIELD_TREE) {
        return binary_depth(nodes);
    }
    SCOPED_ARENA(scratch);
    size_t *depths = arena_alloc(&scratch, (nodes->count + 1) * sizeof *depths);
    size_t deepest = 0;
    for (size_t i = 0, parent = 0; i < nodes->count; i++) {
        bool is_nested = shape_of(field) == SHAPE_NESTED;
        parent = nary_parent(nodes, i, parent);
        depths[i + 1] = is_nested ? brackets_before(nodes, i, depths[i]).depth : depths[parent] + 1;
        deepest = MAX(deepest, depths[i + 1]);
    }
    /* A nested integer is itself an item of a list. */
    return deepest + (shape_of(field) == SHAPE_NESTED && field->parent);
}
