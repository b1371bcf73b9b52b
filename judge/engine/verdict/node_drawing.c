#include "engine/verdict/node_drawing.h"

#include <sys/param.h>

#include "engine/verdict/tree_drawing.h"
#include "value/json.h"
#include "value/json_check.h"

enum {
    MOST_BYTES = 200,
    MOST_NODES = 16,
    MOST_COLUMNS = 68,
    ARROW_COLUMNS = 3,
};

#define MARGIN "\n  "

static bool is_small(const NodeTable *table) {
    size_t columns = 0;
    FOR_EACH(value, &table->values) {
        columns += value->size + ARROW_COLUMNS;
    }
    return table->root && table->values.count <= MOST_NODES && columns <= MOST_COLUMNS;
}

static void add_line(Buffer *drawing, size_t column) {
    buffer_add_string(drawing, MARGIN);
    buffer_add_repeated(drawing, ' ', column);
}

/* Adds a line with an arrow from one column of the row above to another. */
static void add_arc(Buffer *drawing, size_t from, size_t to, const char *link) {
    add_line(drawing, MIN(from, to));
    buffer_add_string(drawing, from == to ? "↺" : (from < to ? "└" : "↑"));
    for (size_t column = MIN(from, to) + 1; column < MAX(from, to); column++) {
        buffer_add_string(drawing, "─");
    }
    buffer_printf(drawing, "%s %s", from == to ? "" : (from < to ? "↑" : "┘"), link);
}

/* A list's nodes are numbered along its rows, and a multilevel list's `child` starts a new row.
 * `columns` gets the place of each node. */
static void add_rows(Buffer *drawing, const NodeTable *table, size_t *columns) {
    bool is_doubly = text_is(text_of(table->shape->links[0]), "prev");
    size_t column = 0;
    add_line(drawing, 0);
    for (uint32_t node = 1; node <= table->values.count; node++) {
        if (node > 1 && node_table_links(table, node - 1)[is_doubly] == node) {
            buffer_add_string(drawing, is_doubly ? " ⇄ " : " → ");
            column += ARROW_COLUMNS;
        } else if (node > 1) {
            uint32_t parent = 1;
            while (node_table_links(table, parent)[table->shape->link_count - 1] != node) {
                parent++;
            }
            column = columns[parent];
            add_line(drawing, column);
            buffer_add_string(drawing, "↓");
            add_line(drawing, column);
        }
        columns[node] = column;
        buffer_add(drawing, table->values.items[node - 1]);
        column += table->values.items[node - 1].size;
    }
}

/* The nodes from the index `shared_from` on are another list's too. */
static void add_list(Buffer *drawing, const NodeTable *table, size_t shared_from) {
    const Shape *shape = table->shape;
    size_t columns[MOST_NODES + 1] = {0};
    add_rows(drawing, table, columns);
    size_t last = shape->link_count - 1;
    bool has_arcs = !text_is(text_of(shape->links[0]), "prev");
    for (uint32_t node = 1; has_arcs && node <= table->values.count; node++) {
        uint32_t target = node_table_links(table, node)[last];
        if (target && (last || target != node + 1)) {
            add_arc(drawing, columns[node], columns[target], shape->links[last]);
        }
    }
    if (shared_from < table->values.count) {
        add_line(drawing, columns[shared_from + 1]);
        buffer_add_string(drawing, "↑ shared from here");
    }
}

/* Starts the line of an item in an outline, and returns what goes before that item's own items. */
static const char *add_branch(Buffer *drawing, const char *margin, bool is_last) {
    buffer_printf(drawing, MARGIN "%s%s", margin, is_last ? "└─ " : "├─ ");
    return string_printf(drawing->arena, "%s%s", margin, is_last ? "   " : "│  ");
}

static void add_outline(Buffer *drawing, const NodeTable *table, uint32_t node,
                        const char *margin) {
    buffer_add(drawing, table->values.items[node - 1]);
    NodeNumbers children = node_table_link_list(table, node);
    for (size_t i = 0; i < children.count; i++) {
        const char *inner = add_branch(drawing, margin, i + 1 == children.count);
        add_outline(drawing, table, children.items[i], inner);
    }
}

static void add_nested(Buffer *drawing, Text value, const char *margin) {
    bool is_list = json_kind(value) == JSON_ARRAY;
    buffer_add(drawing, is_list ? text_of("[]") : value);
    Texts items = is_list ? json_items(drawing->arena, value) : (Texts){0};
    for (size_t i = 0; i < items.count; i++) {
        add_nested(drawing, items.items[i], add_branch(drawing, margin, i + 1 == items.count));
    }
}

static void add_graph(Buffer *drawing, const NodeTable *table) {
    for (uint32_t node = 1; node <= table->values.count; node++) {
        buffer_printf(drawing, MARGIN "%zu", (size_t)node);
        NodeNumbers neighbors = node_table_link_list(table, node);
        FOR_EACH(each, &neighbors) {
            buffer_printf(drawing, "%s%zu", each == neighbors.items ? " → " : ", ", (size_t)*each);
        }
    }
}

/* Each "#" ends a level whose nodes are linked by `next`. */
static void add_levels(Buffer *drawing, Text array) {
    const char *before = MARGIN;
    Texts items = json_items(drawing->arena, array);
    FOR_EACH(item, &items) {
        bool is_end = json_kind(*item) == JSON_STRING;
        if (!is_end) {
            buffer_printf(drawing, "%s%.*s", before, TEXT_FORMAT(*item));
        }
        before = is_end ? MARGIN : " → ";
    }
}

static void add_structure(Buffer *drawing, const Shape *shape, Text array) {
    NodeTable table = {.shape = shape};
    if (shape->input_like == &shape_table[SHAPE_TREE]) {
        const char *lines = tree_draw(drawing->arena, array);
        buffer_printf(drawing, "%s%s", lines ? "\n" : "", lines ? lines : "");
    } else if (!shape->read_json(drawing->arena, array, &table) || !is_small(&table)) {
        return;
    } else if (shape == &shape_table[SHAPE_GRAPH]) {
        add_graph(drawing, &table);
    } else if (shape->has_link_list) {
        add_line(drawing, 0);
        add_outline(drawing, &table, table.root, "");
    } else if (!shape_is_common(shape)) {
        add_list(drawing, &table, SIZE_MAX);
    }
}

/* `text` may be anything, as a solver's answer may. */
static void add_value(Buffer *drawing, Type type, Text text, bool is_answer) {
    Arena *arena = drawing->arena;
    const Shape *shape = type.shape;
    bool is_tree = shape && shape->input_like == &shape_table[SHAPE_TREE];
    Text value;
    if (!shape || (type.depth && !shape->is_nested) || (text.size > MOST_BYTES && !is_tree) ||
        text.size == 0) {
        return;
    }
    if (is_tree && !(is_answer && shape->has_own_answer)) {
        add_structure(drawing, shape, text);
        return;
    }
    if (text.size > MOST_BYTES ||
        !json_check_answer(text_of(text_copy(arena, text)), &value, &(Error){.arena = arena}) ||
        json_kind(value) != JSON_ARRAY) {
        return;
    }
    if (shape == &shape_table[SHAPE_NEXT_TREE]) {
        add_levels(drawing, value);
    } else if (!shape->is_nested) {
        add_structure(drawing, is_tree ? &shape_table[SHAPE_CIRCULAR_LIST] : shape, value);
    } else if (value.size <= MOST_COLUMNS) {
        add_line(drawing, 0);
        add_nested(drawing, value, "");
    }
}

/* Draws a list that the signature gives a cycle or a shared tail. Returns whether it is one. */
static bool add_linked_list(Buffer *drawing, const BoundCase *bound, size_t index) {
    const Parameters *parameters = &bound->signature->parameters;
    const Parameter *link =
        LIST_FIND(each, parameters, each->role >= NODE_CYCLE && each->host == index);
    if (!link || !bound->given.structures || !is_small(&bound->given.structures[index].table)) {
        return false;
    }
    size_t shared_from =
        link->role == NODE_JOIN ? given_nodes_before(&bound->given, link) : SIZE_MAX;
    add_list(drawing, &bound->given.structures[index].table, shared_from);
    return true;
}

/* Moves `lines` to the end of `all`, under the label. */
static void add_labelled(Buffer *all, const char *label, Buffer *lines) {
    if (lines->size) {
        buffer_printf(all, "%s%s:%s", all->size ? "\n" : "", label, buffer_string(lines));
    }
    lines->size = 0;
}

const char *node_drawing_of_case(Arena *arena, const BoundCase *bound, const CaseAnswers *answers) {
    Buffer all = {.arena = arena};
    Buffer lines = {.arena = arena};
    for (size_t i = 0; bound->signature && i < bound->arguments.count; i++) {
        const Parameter *parameter = &bound->signature->parameters.items[i];
        if (!add_linked_list(&lines, bound, i)) {
            add_value(&lines, parameter->type, bound->arguments.items[i], false);
        }
        add_labelled(&all, parameter->name, &lines);
    }
    add_value(&lines, answers->type, answers->expected, true);
    add_labelled(&all, "expected", &lines);
    add_value(&lines, answers->type, answers->actual, true);
    add_labelled(&all, "got", &lines);
    return all.size ? buffer_string(&all) : NULL;
}
