/* The properties of graphs. An input spells a graph as a list of edges, as lists of neighbours, or
 * as an array of parents. Each property reads any of those into one Graph, works on that, and
 * writes it back. */
#include <math.h>
#include <sys/param.h>

#include "inputs/property/property.h"

/* Vertices are numbered from 0 here. The edge of a child leads from its parent. */
typedef struct Edge {
    uint32_t from;
    uint32_t to;
} Edge;

typedef struct Graph {
    Arena *arena;
    Number first; /* the input's number for vertex 0 */
    size_t size;
    LIST_OF(Edge) edges;
    bool has_stray_end; /* an edge named no vertex, and is read as a loop on vertex 0 */
} Graph;

static bool is_edge_list(const PropertyUse *use) {
    return use->rule->fields.count == 3;
}

static bool is_parent_array(const PropertyUse *use) {
    return !is_edge_list(use) && !use->rule->field->each->each;
}

static InputValue *end_of(const PropertyUse *use, size_t edge, size_t end) {
    return value_find(use->scope, use->rule->fields.items[1 + end], &(Position){{edge}});
}

static void add_edge(Graph *graph, Number from, Number to) {
    Range vertices = {graph->first, graph->first + (Number)graph->size - 1};
    bool is_stray = range_clamp(vertices, from) != from || range_clamp(vertices, to) != to;
    graph->has_stray_end |= is_stray;
    LIST_PUSH(graph->arena, &graph->edges,
              is_stray ? (Edge){0}
                       : (Edge){(uint32_t)(from - graph->first), (uint32_t)(to - graph->first)});
}

static Graph graph_read(Arena *arena, const PropertyUse *use) {
    Graph graph = {arena, .first = formula_value(use->rule->left, use->scope, use->position)};
    Number size = formula_value(use->rule->right, use->scope, use->position) - graph.first + 1;
    graph.size = (size_t)range_clamp((Range){0, UINT32_MAX}, size);
    for (size_t i = 0; i < use->value->count; i++) {
        const InputValue *item = &use->value->items[i];
        if (is_edge_list(use)) {
            bool is_whole = end_of(use, i, 0) && end_of(use, i, 1);
            add_edge(&graph, is_whole ? end_of(use, i, 0)->number : NAN,
                     is_whole ? end_of(use, i, 1)->number : NAN);
        } else if (is_parent_array(use) && item->number >= 0) {
            add_edge(&graph, item->number, (Number)i);
        }
        for (size_t j = 0; !is_edge_list(use) && j < item->count; j++) {
            add_edge(&graph, (Number)i, item->items[j].number);
        }
    }
    return graph;
}

/* Whether a rule says that the first end of each edge is the lower. */
static bool has_ordered_ends(const PropertyUse *use) {
    const InputField *from = use->rule->fields.items[1];
    return LIST_ANY(rule, &from->rules,
                    (*rule)->kind == RULE_COMPARE && (*rule)->relation <= RELATION_AT_MOST &&
                        (*rule)->left->field == from &&
                        (*rule)->right->field == use->rule->fields.items[2]);
}

static void write_edge_list(const PropertyUse *use, const Graph *graph) {
    bool is_ordered = has_ordered_ends(use);
    for (size_t i = 0; i < graph->edges.count && end_of(use, i, 0) && end_of(use, i, 1); i++) {
        Edge edge = graph->edges.items[i];
        bool turns = is_ordered && edge.from > edge.to;
        end_of(use, i, turns)->number = graph->first + edge.from;
        end_of(use, i, !turns)->number = graph->first + edge.to;
    }
}

/* Each neighbour is listed once, and a vertex is not its own. */
static void write_neighbours(const PropertyUse *use, const Graph *graph) {
    HashSet written = {0};
    size_t *degrees = arena_alloc(graph->arena, graph->size * sizeof *degrees);
    FOR_EACH(edge, &graph->edges) {
        degrees[edge->from]++;
    }
    for (size_t i = 0; i < graph->size; i++) {
        use->value->items[i] = value_sequence(use->arena, degrees[i]);
        value_truncate(&use->value->items[i], 0);
    }
    FOR_EACH(edge, &graph->edges) {
        InputValue *row = &use->value->items[edge->from];
        if (edge->from != edge->to &&
            hash_set_add(graph->arena, &written, hash_mix(edge->from, edge->to))) {
            row->items[row->count] = value_number(edge->to);
            value_truncate(row, row->count + 1);
        }
    }
}

static void graph_write(const PropertyUse *use, const Graph *graph) {
    if (is_edge_list(use)) {
        write_edge_list(use, graph);
    } else if (!is_parent_array(use)) {
        write_neighbours(use, graph);
    } else {
        use->value->items[0].number = -1;
        FOR_EACH(edge, &graph->edges) {
            use->value->items[edge->to].number = edge->from;
        }
    }
}

static uint32_t *identity(Arena *arena, size_t size) {
    uint32_t *numbers = arena_alloc(arena, size * sizeof *numbers);
    for (uint32_t i = 0; i < size; i++) {
        numbers[i] = i;
    }
    return numbers;
}

/* Connected graphs and trees. Components are kept as a union-find forest. */

static uint32_t component_of(uint32_t *leaders, uint32_t vertex) {
    while (leaders[vertex] != vertex) {
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    }
    return vertex;
}

/* Returns false if the ends were in one component already. */
static bool join(uint32_t *leaders, Edge edge) {
    uint32_t from = component_of(leaders, edge.from);
    uint32_t to = component_of(leaders, edge.to);
    leaders[MAX(from, to)] = MIN(from, to);
    return from != to;
}

static bool graph_is_connected(const Graph *graph) {
    if (graph->has_stray_end || graph->size > graph->edges.count + 1) {
        return false;
    }
    uint32_t *leaders = identity(graph->arena, graph->size);
    return LIST_COUNT(edge, &graph->edges, join(leaders, *edge)) + 1 >= graph->size;
}

static bool is_connected(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    return graph_is_connected(&graph);
}

static bool is_tree(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    return graph.edges.count + 1 == graph.size && graph_is_connected(&graph);
}

static uint32_t parent_in_form(const PropertyUse *use, uint32_t vertex) {
    switch (use->form) {
    case TREE_BALANCED:
        return (vertex - 1) / 2;
    case TREE_ZIGZAG:
        return 0;
    case TREE_RANDOM:
        return (uint32_t)random_below(use->random, vertex);
    default:
        return vertex - 1;
    }
}

/* Replaces the first edges by a tree of the form, whose root is vertex 0. */
static void lay_out_tree(const PropertyUse *use, Graph *graph) {
    uint32_t *labels = identity(graph->arena, graph->size);
    if (use->form != TREE_RIGHT_CHAIN) {
        random_shuffle(use->random, labels + 1, graph->size - 1, sizeof *labels);
    }
    for (uint32_t vertex = 1; vertex < graph->size; vertex++) {
        if (graph->edges.count < vertex) {
            LIST_PUSH(graph->arena, &graph->edges, (Edge){0});
        }
        graph->edges.items[vertex - 1] =
            (Edge){labels[parent_in_form(use, vertex)], labels[vertex]};
    }
}

/* Keeps the edges that join components, and uses the others to join what is left. */
static void join_components(const PropertyUse *use, Graph *graph) {
    uint32_t *leaders = identity(graph->arena, graph->size);
    LIST_OF(size_t) spare = {0};
    for (size_t i = 0; i < graph->edges.count; i++) {
        if (!join(leaders, graph->edges.items[i])) {
            LIST_PUSH(graph->arena, &spare, i);
        }
    }
    for (uint32_t vertex = 1; vertex < graph->size; vertex++) {
        Edge edge = {(uint32_t)random_below(use->random, vertex), vertex};
        if (component_of(leaders, vertex) == 0 || !join(leaders, edge)) {
            continue;
        }
        if (is_edge_list(use) && spare.count) {
            graph->edges.items[spare.items[--spare.count]] = edge;
        } else {
            LIST_PUSH(graph->arena, &graph->edges, edge);
        }
    }
}

static void connect(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    if (graph.size == 0 || graph.size > use->value->count + 1) {
        return;
    }
    graph.edges.count = is_parent_array(use) ? 0 : graph.edges.count;
    if (use->form == TREE_RANDOM && !is_parent_array(use)) {
        join_components(use, &graph);
    } else {
        lay_out_tree(use, &graph);
    }
    graph_write(use, &graph);
}

const Property property_tree = {is_tree, connect, "tree|connected|acyclic", .bounds_values = true};
const Property property_connected = {is_connected, connect, .words = "connected"};

/* Directed graphs. */

static int compare_edges(const void *a, const void *b) {
    const Edge *left = a;
    const Edge *right = b;
    int order = (left->from > right->from) - (left->from < right->from);
    return order ? order : (left->to > right->to) - (left->to < right->to);
}

/* Takes away vertices that no edge leads to, as a topological sort does. */
static bool is_acyclic(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    size_t used = 0;
    FOR_EACH(edge, &graph.edges) {
        used = MAX(used, (size_t)MAX(edge->from, edge->to) + 1);
    }
    LIST_SORT(&graph.edges, compare_edges);
    size_t *starts = arena_alloc(&scratch, used * sizeof *starts);
    uint32_t *entering = arena_alloc(&scratch, used * sizeof *entering);
    for (size_t i = graph.edges.count; i-- > 0;) {
        starts[graph.edges.items[i].from] = i;
        entering[graph.edges.items[i].to]++;
    }
    LIST_OF(uint32_t) order = {identity(&scratch, used), used};
    LIST_KEEP(vertex, &order, entering[*vertex] == 0);
    for (size_t at = 0; at < order.count; at++) {
        const Edge *edge = &graph.edges.items[starts[order.items[at]]];
        for (; edge < graph.edges.items + graph.edges.count && edge->from == order.items[at];
             edge++) {
            if (--entering[edge->to] == 0) {
                order.items[order.count++] = edge->to;
            }
        }
    }
    return order.count == used;
}

/* Turns each edge to follow one order of the vertices. That order depends only on their number, so
 * edges that were turned before stay as they are. */
static void make_acyclic(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    FOR_EACH(edge, &graph.edges) {
        if (edge->from == edge->to && graph.size > 1) {
            edge->to =
                (uint32_t)((edge->to + 1 + random_below(use->random, graph.size - 1)) % graph.size);
        }
        if (hash_mix(graph.size, edge->from) > hash_mix(graph.size, edge->to)) {
            *edge = (Edge){edge->to, edge->from};
        }
    }
    graph_write(use, &graph);
}

const Property property_acyclic = {is_acyclic, make_acyclic, .words = "acyclic|dag"};

static bool is_undirected(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    HashSet edges = {0};
    FOR_EACH(edge, &graph.edges) {
        hash_set_add(&scratch, &edges, hash_mix(edge->from, edge->to));
    }
    return LIST_ALL(edge, &graph.edges, hash_set_has(&edges, hash_mix(edge->to, edge->from)));
}

static void make_undirected(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Graph graph = graph_read(&scratch, use);
    for (size_t i = 0, count = graph.edges.count; i < count; i++) {
        LIST_PUSH(&scratch, &graph.edges, {graph.edges.items[i].to, graph.edges.items[i].from});
    }
    graph_write(use, &graph);
}

const Property property_undirected = {is_undirected, make_undirected, .words = "undirected"};
