/* Decides which row of `shape_table` a statement's nodes are, where they are not ListNode or
 * TreeNode. Sites call all of those classes `Node`, and examples write most of them as they write a
 * plain list or tree.
 *
 * The page's own definition of `Node` decides, by its fields. Without one, the description's words
 * do. Either way, the examples must be spelled as that row is. If nothing fits, no row is chosen,
 * and unsupported_kinds.c keeps the problem from being judged. */
#include <string.h>

#include "import/statement/statement.h"
#include "import/text_search.h"
#include "value/json.h"

#define NODE_DEFINITION                                                                            \
    "^[ *#/]*(public |type )?((class|struct|function|var) _?Node\\b|Node struct)"
#define DOUBLY "doubly[ -]linked[ -]list|双向链表"
#define CIRCULAR "circular( singly| sorted)?[ -]linked[ -]list|循环(链表|.{0,18}列表)"
#define GIVEN_CIRCULAR "\\b(given|of|from|in|into) (an?|the) (\\w+[ -]){0,2}(" CIRCULAR ")"
#define MAKES_ONE "\\b(convert|turn|make)\\b.*\\b(doubly|circular)"

typedef struct ShapeWording {
    int row;
    const char *parameters; /* the names that examples give to such nodes */
    const char *pattern;    /* in a sentence of the description */
    const char *unless;     /* in any of them */
    const char *mark;       /* what every answer that has nodes must contain */
    bool needs_words;       /* its fields are also those of a plain list or tree */
} ShapeWording;

/* The first row that fits is taken. */
static const ShapeWording wordings[] = {
    {SHAPE_NARY, "root tree", .pattern = NARY_WORDS "|\\bgroup of children\\b"},
    {SHAPE_GRAPH, "adjList edges graph node",
     .pattern = "\\b(copy|clone)\\b.* of (an?|the|this) (\\w+ ){0,2}graph\\b|"
                "^clone (\\w+,? ){0,4}graph\\b|图的.*深拷贝"},
    {SHAPE_RANDOM_LIST, "head", .pattern = "random.{0,2} (pointer|link)|random_index|随机指针"},
    {SHAPE_NEXT_TREE, "root tree", .pattern = "\\bnext\\b|\\bneighbou?r", .mark = "#"},
    {SHAPE_PARENT_TREE, "root tree",
     .pattern = "\\bnode\\.parent\\b|\\bnodes?\\b.* (has|have|holds?|contains?|with) .*\\bparent "
                "(pointer|link|field)|\\b(reference|pointer|points?|links?) to (its|their) parent",
     .unless = "\\b(no|not|without)\\b.*\\bparent"},
    {SHAPE_RING_TREE, "root tree", "circular,? (sorted )?" DOUBLY, .needs_words = true},
    {SHAPE_MULTILEVEL_LIST, "head",
     .pattern = "\\b(doubly|prev|previous)\\b.*\\bchild (pointer|link)|multi-?level " DOUBLY},
    {SHAPE_DOUBLY_LIST, "head",
     DOUBLY "|\\b(prev(ious)? and (a )?next|next and (a )?prev(ious)?) (pointer|link)",
     .unless = "\\b(singly|circular|child)\\b|循环|" MAKES_ONE},
    {SHAPE_CIRCULAR_LIST, "head", GIVEN_CIRCULAR "|^the (linked )?list is circular|给.*循环",
     DOUBLY "|\\b(if|whether) .* is (a )?circular|" MAKES_ONE, .needs_words = true},
};

/* Returns the lines that define `Node`, up to its closing brace or the next class. They may be in a
 * comment. */
static Strings definition_in(Arena *arena, const StatementLines *part) {
    Strings lines = lines_strings(arena, part);
    Strings definition = {0};
    if (sentences_take(&lines, NODE_DEFINITION, NULL, NULL)) {
        FOR_EACH(line, &lines) {
            if (regex_matches(*line, "^[ *#/]*(\\};?|\"\"\"|(public )?class .*) *$")) {
                break;
            }
            LIST_PUSH(arena, &definition, *line);
        }
    }
    return definition;
}

/* Returns the names of the fields that the page's `Node` has besides its value. */
static Strings defined_links(const Statement *statement) {
    static const char *const field_patterns[] = {
        "^[ *#/]*(public |struct )?(\\w+<)?_?Node[]*>[ ]+(\\w+);",
        "^[ *#/]*(self|this)(\\.)(\\w+) *=",
        "^[ *#/]*(va[lr] )?()(\\w+):? +[]*[]*(\\w+<)?_?Node\\b",
    };
    Arena *arena = statement->arena;
    Strings lines = definition_in(arena, &statement->body);
    lines = lines.count ? lines : definition_in(arena, &statement->footer);
    Strings links = {0};
    FOR_EACH(line, &lines) {
        FOR_EACH_ROW(pattern, field_patterns) {
            RegexMatch match;
            if (regex_capture(*line, *pattern, &match) &&
                !text_equals_any(match.groups[3], "val|public|function|new|struct")) {
                strings_add_once(arena, &links, text_copy(arena, match.groups[3]));
            }
        }
    }
    return links;
}

static bool has_exactly(const Shape *shape, const Strings *links) {
    for (size_t i = 0; i < shape->link_count; i++) {
        if (!LIST_ANY(link, links, text_is_any_case(text_of(*link), shape->links[i]))) {
            return false;
        }
    }
    return links->count == shape->link_count;
}

static bool is_described(const Statement *statement, const ShapeWording *wording,
                         const Strings *links) {
    const Strings *sentences = &statement->sentences;
    bool has_words = sentences_have(sentences, wording->pattern) &&
                     !(wording->unless && sentences_have(sentences, wording->unless));
    if (wording->mark && !LIST_ALL(example, &statement->examples,
                                   text_is(example->expected, "[]") ||
                                       text_find(example->expected, wording->mark))) {
        return false;
    }
    if (links->count) {
        return has_exactly(&shape_table[wording->row], links) &&
               (has_words || !wording->needs_words);
    }
    return has_words;
}

const Shape *statement_shape_of(const Statement *statement, const char *name, const Texts *values) {
    if (!LIST_ALL(value, values, json_kind(*value) == JSON_ARRAY)) {
        return NULL;
    }
    FOR_EACH_ROW(wording, wordings) {
        Text stem = text_head(text_of(name), strcspn(name, DECIMAL_DIGITS));
        if (!text_is_one_of(stem, wording->parameters) ||
            !type_suits_all((Type)NODE_TYPE(wording->row, 0), values)) {
            continue;
        }
        Strings links = defined_links(statement);
        if (is_described(statement, wording, &links)) {
            return &shape_table[wording->row];
        }
    }
    return NULL;
}

bool statement_has_nested_integers(const Statement *statement, const char *name) {
    Strings starter = lines_strings(statement->arena, &statement->footer);
    return sentences_have(&statement->sentences, "\\bNestedInteger\\b") ||
           sentences_have(&starter, "\\bNestedInteger\\b") ||
           (strcmp(name, "nestedList") == 0 &&
            sentences_have(&statement->sentences, "\\bnested list\\b|嵌套"));
}

/* Returns the calls that read the answer's items from an iterator over the example's arguments, as
 * a design class's example. */
static StatementExample iteration(Arena *arena, const char *class_name,
                                  const StatementExample *shown) {
    Buffer names = {.arena = arena};
    Buffer arguments = {.arena = arena};
    Buffer results = {.arena = arena};
    buffer_printf(&names, "[\"%s\"", class_name);
    Strings lists = STRINGS_FROM(arena, list, &shown->arguments, text_copy(arena, *list));
    buffer_printf(&arguments, "[[%s]", strings_join(arena, &lists, ","));
    buffer_add_string(&results, "[null");
    Texts values = json_items(arena, shown->expected);
    FOR_EACH(value, &values) {
        buffer_add_string(&names, ",\"hasNext\",\"next\"");
        buffer_add_string(&arguments, ",[],[]");
        buffer_printf(&results, ",true,%.*s", TEXT_FORMAT(*value));
    }
    buffer_add_string(&names, ",\"hasNext\"]");
    buffer_add_string(&arguments, ",[]]");
    buffer_add_string(&results, ",false]");
    StatementExample example = {shown->number, .expected = text_of(buffer_string(&results))};
    LIST_PUSH(arena, &example.arguments, text_of(buffer_string(&names)));
    LIST_PUSH(arena, &example.arguments, text_of(buffer_string(&arguments)));
    return example;
}

void statement_list_iterator_calls(Statement *statement) {
    RegexMatch match;
    if (!examples_are(statement, EXAMPLE_CALL) ||
        !LIST_ALL(example, &statement->examples, json_kind(example->expected) == JSON_ARRAY) ||
        !sentences_have(&statement->sentences, "\\bhasNext\\(") ||
        !sentences_have(&statement->sentences, "\\bnext\\(") ||
        !sentences_capture(statement->sentences, "^implement the (\\w*Iterator) class", &match)) {
        return;
    }
    const char *class_name = text_copy(statement->arena, match.groups[1]);
    FOR_EACH(example, &statement->examples) {
        *example = iteration(statement->arena, class_name, example);
    }
    statement->kind = EXAMPLE_DESIGN;
    draft_note(statement->draft, "each case calls hasNext and next in turn, until %s has no more",
               class_name);
}
