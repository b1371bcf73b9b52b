/* The phrases about a graph: that it is a tree, connected, acyclic or simple.
 *
 * A line may name the array that spells the graph. If it does not, that is the first parameter that
 * is named like a graph, or else the first that has rows of integers. In a program, it is the first
 * two integer columns that stand side by side. */
#include "inputs/parse/phrase.h"
#include "inputs/property/property.h"

#define GRAPH_NAMES "edges connections roads graph parent parents"

enum {
    NO_LOOPS = 1,
    NO_REPEATS = 2,
    TREE = 4,
    CONNECTED = 8,
    ACYCLIC = 16,
    UNDIRECTED = 32,
};

/* Returns the two ends of an edge if the array is a list of edges, and otherwise no fields. */
static InputFields ends_of(LineParser *parser, InputField *whole) {
    Arena *arena = parser->arena;
    const InputFields *variables = &parser->constraints->variables;
    InputFields ends = {0};
    InputField *row = whole->each;
    if (whole->block && whole->variable + 1 < variables->count) {
        InputField *next = variables->items[whole->variable + 1];
        if (next->block == whole->block && row->kind == FIELD_INTEGER &&
            next->each->kind == FIELD_INTEGER) {
            LIST_PUSH(arena, &ends, row);
            LIST_PUSH(arena, &ends, next->each);
        }
    } else if (whole->type.depth == 2 && !whole->columns.count &&
               (parser_row_width(parser, row) > 1 || row->columns.count > 1 ||
                text_is_one_of(text_of(whole->name), "edges connections roads"))) {
        LIST_PUSH(arena, &ends, field_step(arena, row, 0));
        LIST_PUSH(arena, &ends, field_step(arena, row, 1));
    }
    return ends;
}

/* A matrix is left out: some line gives the length of its rows. */
static bool spells_a_graph(LineParser *parser, InputField *whole) {
    if (whole->kind == FIELD_LINKED) {
        return whole->type.shape == &shape_table[SHAPE_GRAPH];
    }
    if (whole->parent || whole->kind != FIELD_ARRAY || field_leaf(whole)->kind != FIELD_INTEGER) {
        return false;
    }
    bool is_matrix = whole->columns.count && whole->type.depth > 1;
    return ends_of(parser, whole).count ||
           (!whole->is_subscripted && whole->type.depth <= 2 && !is_matrix &&
            !LIST_ANY(rule, &parser->constraints->rules,
                      rule->kind == RULE_COMPARE && rule->relation == RELATION_EQUAL &&
                          rule->field == whole->each && whole->each->each));
}

static InputField *find_graph(LineParser *parser) {
    const InputFields *variables = &parser->constraints->variables;
    InputField **found = LIST_FIND(each, variables,
                                   text_is_one_of(text_of((*each)->name), GRAPH_NAMES) &&
                                       spells_a_graph(parser, *each));
    if (!found) {
        found = LIST_FIND(each, variables,
                          ((*each)->type.depth != 1 || (*each)->block) &&
                              spells_a_graph(parser, *each));
    }
    return found ? *found : NULL;
}

bool parse_graph_subject(LineParser *parser, Subjects *subjects) {
    if (!parser->reads_graphs) {
        return false;
    }
    size_t start = parser->at;
    InputField *whole = NULL;
    if (parse_subjects(parser, subjects) && subjects->count == 1 &&
        subjects->items[0].formula->field &&
        (parser_accept(parser, "graph") || subjects->items[0].tuple.count)) {
        whole = parser->constraints->variables.items[subjects->items[0].formula->field->variable];
    } else {
        parser->at = start;
        whole = parser_accept(parser, "input|undirected|directed? graph") ||
                        parser_accept(parser, "input|edges")
                    ? find_graph(parser)
                    : NULL;
    }
    subjects->count = 0;
    if (whole) {
        LIST_PUSH(parser->arena, subjects,
                  (Subject){.formula = formula_of_field(parser->arena, whole)});
    }
    return whole != NULL;
}

/* Finds the bound that a line puts on the ends of edges: a constant below, or a size above. */
static const Formula *find_vertex_bound(LineParser *parser, const InputFields *ends,
                                        bool is_upper) {
    Arena *arena = parser->arena;
    FOR_EACH(rule, &parser->constraints->rules) {
        if (rule->kind != RULE_COMPARE || rule->relation > RELATION_AT_MOST) {
            continue;
        }
        const Formula *end = is_upper ? rule->left : rule->right;
        const Formula *bound = is_upper ? rule->right : rule->left;
        Formulas leaves = formula_leaves(arena, bound, NULL);
        if (end->kind == FORMULA_QUANTITY &&
            LIST_ANY(each, ends, field_covers(end->field, *each)) &&
            (bound->kind != FORMULA_NUMBER) == is_upper &&
            LIST_ALL(leaf, &leaves, !(*leaf)->field || field_last_wildcard((*leaf)->field) < 0)) {
            return formula_apply(arena, is_upper ? FORMULA_SUBTRACT : FORMULA_ADD, bound,
                                 formula_number(arena, rule->relation == RELATION_LESS));
        }
    }
    return NULL;
}

/* Starts a RULE_PROPERTY. Its `left` and `right` are NULL if no line bounds the vertices. */
static Rule graph_rule(LineParser *parser, InputField *whole) {
    Arena *arena = parser->arena;
    InputFields ends = ends_of(parser, whole);
    Rule rule = {.kind = RULE_PROPERTY, .field = whole};
    LIST_PUSH(arena, &rule.fields, whole);
    LIST_ADD_ALL(arena, &rule.fields, &ends);
    rule.left = ends.count ? find_vertex_bound(parser, &ends, false) : formula_number(arena, 0);
    rule.right = ends.count ? find_vertex_bound(parser, &ends, true)
                            : formula_apply(arena, FORMULA_SUBTRACT, formula_quantity(arena, whole),
                                            formula_number(arena, 1));
    return rule;
}

static bool forbid_loops(LineParser *parser, const Rule *graph) {
    Arena *arena = parser->arena;
    InputField *whole = graph->field;
    bool has_ends = graph->fields.count > 1;
    const Formula *index = formula_new(arena, (Formula){.kind = FORMULA_INDEX, .field = whole});
    return parser_add_rule(
        parser,
        rule_comparing(
            arena, formula_quantity(arena, has_ends ? graph->fields.items[1] : field_leaf(whole)),
            RELATION_UNEQUAL, has_ends ? formula_quantity(arena, graph->fields.items[2]) : index));
}

/* The number of pairs of vertices also bounds how many edges are made. */
static bool forbid_repeats(LineParser *parser, const Rule *graph) {
    Arena *arena = parser->arena;
    Rule rule = {.kind = RULE_DISTINCT, .field = field_leaf(graph->field), .group_depth = 1};
    if (graph->fields.count == 1) {
        return rule.field->depth == 2 && parser_add_rule(parser, rule);
    }
    rule = (Rule){.kind = RULE_DISTINCT,
                  .field = graph->fields.items[1],
                  .is_unordered = true,
                  .fields = {graph->fields.items + 1, 2},
                  .spans_columns = graph->field->block != 0};
    const Formula *span = formula_apply(arena, FORMULA_SUBTRACT, graph->right, graph->left);
    const Formula *twice =
        formula_apply(arena, FORMULA_MULTIPLY, span,
                      formula_apply(arena, FORMULA_ADD, span, formula_number(arena, 1)));
    const Formula *pairs = formula_apply(arena, FORMULA_DIVIDE, twice, formula_number(arena, 2));
    if (pairs) {
        Rule room =
            rule_comparing(arena, formula_quantity(arena, graph->field), RELATION_AT_MOST, pairs);
        room.strength = STRENGTH_ASSUMED;
        parser_add_rule(parser, room);
    }
    return parser_add_rule(parser, rule);
}

/* A list of edges needs one for each vertex but the first, and a tree has no more. */
static bool add_property(LineParser *parser, Rule rule, const Property *property) {
    Arena *arena = parser->arena;
    const Formula *needed = formula_apply(arena, FORMULA_SUBTRACT, rule.right, rule.left);
    bool has_ends = rule.fields.count > 1;
    bool is_parents = !has_ends && rule.field->type.depth == 1;
    bool spans = property == &property_tree || property == &property_connected;
    rule.property = is_parents && spans ? &property_tree : property;
    if (!needed || (is_parents && !spans) || (has_ends && property == &property_undirected) ||
        (!has_ends && !is_parents && property == &property_tree)) {
        return false;
    }
    return parser_add_rule(parser, rule) &&
           (!has_ends || !spans ||
            parser_add_comparison(parser, needed,
                                  property == &property_tree ? RELATION_EQUAL : RELATION_AT_MOST,
                                  formula_quantity(arena, rule.field)));
}

static bool describes_graph(LineParser *parser, const PhraseMatch *match) {
    InputField *whole = match->subject ? match->sequence : find_graph(parser);
    if (!parser->reads_graphs || !whole || !spells_a_graph(parser, whole)) {
        return false;
    }
    int asked = match->option;
    if (whole->kind == FIELD_LINKED) {
        /* Every graph of nodes that is made is simple and connected. */
        return !(asked & (TREE | ACYCLIC));
    }
    Rule rule = graph_rule(parser, whole);
    return (!(asked & NO_LOOPS) || forbid_loops(parser, &rule)) &&
           (!(asked & NO_REPEATS) || forbid_repeats(parser, &rule)) &&
           (!(asked & TREE) || add_property(parser, rule, &property_tree)) &&
           (!(asked & CONNECTED) || add_property(parser, rule, &property_connected)) &&
           (!(asked & ACYCLIC) || add_property(parser, rule, &property_acyclic)) &&
           (!(asked & UNDIRECTED) || add_property(parser, rule, &property_undirected));
}

/* Parses "self-loops or multiple edges", or one of the two. */
static bool has_none(LineParser *parser, const PhraseMatch *match) {
    PhraseMatch found = *match;
    size_t end;
    do {
        end = parser->at;
        if (parser_accept(parser, "self-loop|loop")) {
            found.option |= NO_LOOPS;
        } else if (parser_accept(parser, "multi-edges") ||
                   parser_accept(parser,
                                 "duplicate|multiple|parallel edge|connection|road|flight")) {
            found.option |= NO_REPEATS;
        } else {
            break;
        }
        end = parser->at;
    } while (parser_accept(parser, ",? or|and|nor no?"));
    parser->at = end;
    parser_accept(parser, "in graph");
    parser_accept(parser, "between any? two node|vertices|cities");
    return found.option && describes_graph(parser, &found);
}

/* Parses the rest of "if graph[u] contains v, then graph[v] contains u". */
static bool is_undirected(LineParser *parser, const PhraseMatch *match) {
    const LineToken *row = &parser->line->tokens.items[parser->at];
    const Formula *list = parser_look_up(parser, parser_peek(parser, 0)->text);
    if (!list || !list->field || !parser->reads_graphs || parser->at + 6 > parser->end) {
        return false;
    }
    const char *pattern =
        string_printf(parser->arena, "%s [ %s ] contain %s ,? then? %s [ %s ] contain %s",
                      row[0].word, row[2].word, row[5].word, row[0].word, row[5].word, row[2].word);
    PhraseMatch named = *match;
    named.subject = &(Subject){.formula = list};
    named.sequence = list->field;
    return parser_accept(parser, pattern) && describes_graph(parser, &named);
}

#define IS "is|represent|form a? valid?"
#define VERTICES "node|vertices|cities|intersection|computer"
#define EDGE "direct? edge|road|cable|connection"

static const Phrase predicates[] = {
    {IS " undirected? tree", describes_graph, TREE},
    {IS " directed acyclic graph ( dag )", describes_graph, ACYCLIC},
    {IS " directed acyclic graph", describes_graph, ACYCLIC},
    {IS " dag", describes_graph, ACYCLIC},
    {"is? acyclic", describes_graph, ACYCLIC},
    {"have|contain no cycle", describes_graph, ACYCLIC},
    {"no have|contain any? cycle", describes_graph, ACYCLIC},
    {"is? a? simple ,? connected undirected? graph?", describes_graph,
     NO_LOOPS | NO_REPEATS | CONNECTED},
    {"is? a? connected undirected? graph?", describes_graph, CONNECTED},
    {"is? a? simple undirected? graph?", describes_graph, NO_LOOPS | NO_REPEATS},
    {"have|contain no", has_none, 0},
    {"no have|contain any?", has_none, 0},
    {0},
};

static const Phrase sentences[] = {
    {"there is no", has_none, 0},
    {"there no be any?", has_none, 0},
    {"there is no cycle in? graph?", describes_graph, ACYCLIC},
    {"there is at most one " EDGE " between|connecting any|each? two " VERTICES, describes_graph,
     NO_REPEATS},
    {"each pair of " VERTICES " may? have at most one " EDGE " connecting? them?", describes_graph,
     NO_REPEATS},
    {"no two " VERTICES " is connected by more than one " EDGE, describes_graph, NO_REPEATS},
    {"there is at least one path between any|each two " VERTICES, describes_graph, CONNECTED},
    {"you can reach any $N from any other $N", describes_graph, CONNECTED},
    {"node can be visited starting from node", describes_graph, CONNECTED},
    {"if", is_undirected, UNDIRECTED},
    {0},
};

const PhraseTables graph_phrases = {predicates, sentences};
