/* Recognises the kinds of problem whose examples are neither a call and its result nor a program's
 * input and output. If they were judged as such, right solvers would fail and wrong ones pass.
 *
 * A false alarm makes a good problem unusable, and stories are full of threads, pointers and
 * interfaces. So each rule in the table needs either code, or words together with examples of a
 * matching form. The rules about nodes catch what node_shapes.c and node_roles.c left undecided. */
#include "import/statement/characters.h"
#include "import/statement/statement.h"
#include "import/text_search.h"

/* Where a rule's pattern is looked for. */
typedef enum SearchedPart {
    IN_DESCRIPTION,
    IN_CONSTRAINTS,
    IN_EXAMPLES, /* each line of their inputs, without its quoted strings */
    IN_STARTER,  /* each line below the statement */
} SearchedPart;

typedef struct UnsupportedKind {
    const char *name;
    bool (*applies)(const Statement *statement); /* what the examples must be like; NULL for any */
    const char *pattern;
    const char *unless; /* cancels a match in the same sentence */
    SearchedPart part;
} UnsupportedKind;

static bool is_program(const Statement *statement) {
    return examples_are(statement, EXAMPLE_TEXT);
}

static bool is_no_program(const Statement *statement) {
    return !is_program(statement);
}

/* A statement with no readable example counts too. Its kind then explains why the import fails. */
static bool is_function(const Statement *statement) {
    return statement->examples.count == 0 || statement->kind == EXAMPLE_CALL;
}

static bool has_parameter(const Statement *statement, const char *names) {
    return LIST_ANY(
        signature, &statement->signatures,
        LIST_ANY(each, &signature->parameters, text_is_one_of(text_of(each->name), names)));
}

static bool lacks_site_node(const Statement *statement) {
    return is_function(statement) &&
           !LIST_ANY(signature, &statement->signatures, signature_site_node(signature));
}

static bool lacks_roles(const Statement *statement) {
    return is_function(statement) &&
           !LIST_ANY(signature, &statement->signatures, signature_has_roles(signature));
}

static bool lacks_nested_integers(const Statement *statement) {
    return is_no_program(statement) &&
           !LIST_ANY(signature, &statement->signatures,
                     signature_has_shape(signature, &shape_table[SHAPE_NESTED]));
}

static bool takes_nodes(const Statement *statement) {
    if (!examples_are(statement, EXAMPLE_CALL)) {
        return statement->examples.count == 0;
    }
    return has_parameter(statement, "root head") ||
           LIST_ANY(each, &statement->signatures.items[0].parameters, type_has_tables(each->type));
}

static bool takes_unknown_nodes(const Statement *statement) {
    return takes_nodes(statement) && lacks_site_node(statement);
}

static bool takes_a_position(const Statement *statement) {
    return takes_nodes(statement) && lacks_roles(statement) &&
           (statement->examples.count == 0 || has_parameter(statement, "pos index skipA"));
}

/* Whether an answer was read as only a problem of nodes spells it, and none was recognised. */
static bool has_stray_node_answer(const Statement *statement) {
    return lacks_roles(statement) && lacks_site_node(statement) &&
           LIST_ANY(example, &statement->examples,
                    example->has_prose_answer ||
                        (takes_nodes(statement) && text_ends_with(example->expected, "\"#\"]")));
}

static bool has_a_root_that_is_no_tree(const Statement *statement) {
    return LIST_ANY(signature, &statement->signatures,
                    LIST_ANY(each, &signature->parameters,
                             each->type.base == TYPE_ANY && text_is(text_of(each->name), "root")));
}

static bool takes_a_script(const Statement *statement) {
    return is_function(statement) && has_parameter(statement, "actions") &&
           has_parameter(statement, "values");
}

static bool takes_a_nested_list(const Statement *statement) {
    return has_parameter(statement, "nestedList") && lacks_nested_integers(statement);
}

/* The examples of a pair such as encode and decode show only that the input comes back. */
static bool returns_its_input(const Statement *statement) {
    return lacks_roles(statement) && statement_returns_its_input(statement);
}

/* Whether an argument is an array of arrays, as which examples write a list of the site's
 * objects. */
static bool takes_rows(const Statement *statement) {
    return examples_are(statement, EXAMPLE_CALL) &&
           LIST_ANY(argument, &statement->examples.items[0].arguments,
                    text_starts_with(*argument, "[["));
}

static bool reads_drawn_tables(const Statement *statement) {
    return is_program(statement) &&
           text_find(statement->examples.items[0].arguments.items[0], "-+\\n|");
}

/* Whether the function takes an array, and the examples show only the length that it returns. */
static bool shows_only_a_length(const Statement *statement) {
    if (!examples_are(statement, EXAMPLE_CALL) || statement->examples.items[0].prefix_of) {
        return false;
    }
    const Signature *signature = &statement->signatures.items[0];
    return type_equal(signature->result, (Type){.base = TYPE_INT}) && signature->parameters.count &&
           signature->parameters.items[0].type.depth > 0 &&
           sentences_have(
               &statement->sentences,
               "\\breturn.*\\b(length|size|number of|how many|k)\\b|返回.*(长度|数量|个数)");
}

#define OTHER_NODES "a kind of node that matches none of its shapes"
#define HIDDEN_API "a problem with a hidden API"
#define SITE_CLASS "a problem with a class that the site supplies"
#define FUNCTION_VALUES "a problem that passes or returns functions or promises"
#define FIELD "\\w\\[[a-z0-9]\\]\\.[a-z]{2,}\\b"
#define SIZE_FIELD "\\]\\.(len|size|val|count)"
#define CALL "\\w\\([^)]*\\)"

static const UnsupportedKind rules[] = {
    {"a pandas problem", NULL, .pattern = "^dataframe:?( \\w+)?:?$|\\bpd\\.dataframe\\b"},
    {"a pandas problem", NULL, .pattern = "^def .*\\bpd\\.dataframe\\b", .part = IN_STARTER},
    {"a SQL problem", NULL,
     .pattern =
         "^\\| *column ?name *\\| *type *\\||^(sql|pandas) schema$|\\bwrite an? (my)?sql (query|"
         "statement)|sql ?문을 작성|编写.{0,12}sql"},
    {"a SQL problem", reads_drawn_tables,
     .pattern = "primary key|unique values|\\bquery\\b|主键|唯一值|查询"},
    {SITE_CLASS, is_function,
     .pattern = "\\bgiven an (object|instance) (\\w+ )?of (the )?class \\w+"},
    {"a class whose methods are chained", is_function, .pattern = "\\bmethod chaining\\b"},
    {"a class that the site's own script calls", takes_a_script, .pattern = "\\bclass\\b"},
    {OTHER_NODES, has_a_root_that_is_no_tree, .pattern = "\\bthe root of a binary tree"},
    {OTHER_NODES, lacks_site_node, .pattern = "\\bgiven a (circular|doubly)[ -]linked[ -]list"},
    {HIDDEN_API, is_function, .pattern = "\\bpre-?defined API\\b"},
    {"an answer that is left in an argument which the examples do not show", shows_only_a_length,
     .pattern =
         "\\bin[ -]place\\b|\\b(stored?|written|write|placed?|put)\\b.* in(to)? the (input|"
         "same|original) (\\w+ )?(array|list)|\\b(modify|modifying|overwrite) the input|原地",
     .unless = "in place of|(not|n't|without|never) (\\w+ )?(modif|overwrit)"},
    {"a program that reads or writes named files", is_program,
     .pattern = "\\b(in|out)put( file)?( name)?:? ?[a-z0-9_-]+\\.(txt|in|out)\\b|"
                "\\bformat \\(file \\w+\\.(in|out)\\)",
     .unless = "\\bor (standard|stdin|stdout)|(standard \\w+|stdin|stdout) or\\b"},
    {"a shell problem", is_no_program, .pattern = "\\bwrite an? (one-liner )?(bash|shell) script"},
    {"an interactive problem that has no interactor", is_program,
     .pattern =
         "\\bthis (problem |task )?is an interactive (problem|task)|\\bthis (problem|task) is "
         "interactive|^interaction( protocol)?$|インタラクティブ(な)?問題|인터랙티브 문제|交互题"},
    {"a problem about threads", NULL, .pattern = "\\bimplement a (thread-safe|multi-?threaded)"},
    {"a problem about threads", is_no_program,
     .pattern =
         "\\b(one|same|an) (instance|object) of (your class|the class|\\w+ will be).*\\bthreads\\b|"
         "\\bthreads\\b.*\\b(one|same|an) (instance|object) of (your|the) class|\\bthreads will be "
         "given .* methods|"
         "\\bthread \\w+ (will )?calls? \\w+\\(|\\bdeadlock-free\\b|线程.*(调用|实例)",
     .unless = "单线程"},
    {FUNCTION_VALUES, is_function,
     .pattern = "(^|[=[,:]) *(async )?(function\\*? ?\\w* ?\\(|\\([a-z_., ]*\\) ?=>|[a-z_]\\w* => "
                "*[a-z({]|"
                "lambda [a-z_, ]*:|new Promise\\b|Promise\\.)",
     .unless = "^explanation", .part = IN_EXAMPLES},
    {FUNCTION_VALUES, is_function,
     .pattern =
         "\\breturns? (an?|another) (new |\\w+ed |asynchronous |generator |counter )?(function|"
         "promise|closure|generator)( *[.,:]| (that|which|object|fn)\\b|$)|\\bgiven an? (\\w+ "
         ")?function "
         "(fn|func|callback)\\b|\\w\\.prototype\\b|\\benhances? all (arrays|functions|strings)|"
         "\\bwrite an? (asynchronous|async|generator) function"},
    {OTHER_NODES, lacks_site_node, .pattern = "^(public )?(class|struct) _?(Poly)?Node *[{:]"},
    {OTHER_NODES, lacks_site_node,
     .pattern = "^(#|//|/?\\*+)? *definition for (an? )?(\\w+ )?(node|employee)\\.?$",
     .unless = "tree node|list node", .part = IN_STARTER},
    {"an N-ary tree in this spelling", takes_unknown_nodes, .pattern = NARY_WORDS},
    {OTHER_NODES, takes_unknown_nodes,
     .pattern = "(random|next right|child) pointer|(doubly|circular)[ -]linked[ -]list|"
                "\\bnode\\.parent\\b|随机指针|双向链表|循环(链表|.{0,18}列表)",
     .unless = "same TreeNode class"},
    {OTHER_NODES, has_stray_node_answer, .pattern = "."},
    {"a tree that is given as an array of its nodes", lacks_roles, .pattern = ARRAY_OF_NODES},
    {OTHER_NODES, lacks_site_node,
     .pattern = "\\bPolyNode\\b|\\bquadTree1\\b|\\bthe class Node\\b"},
    {"a deep copy of anything but nodes", returns_its_input, .pattern = DEEP_COPY},
    {"a list with a cycle or a shared tail in this form", takes_a_position,
     .pattern = CYCLE_WORDS "|\\blists intersect|相交"},
    {HIDDEN_API, is_function,
     .pattern =
         "\\b(given|call|have|use) (an?|the) (pre-?defined |given )?API\\b.*" CALL "|"
         "\\bgiven (an?|the) API \\w+|\\bhave an API \\w+ which|\\bthe API \\w+ reads\\b|"
         "\\bgiven .*\\bhelper function \\w+ \\w+\\(|\\b(is an|an) interactive problem|"
         "\\baccess\\b.* (using|through) (an?|the) \\w+ (interface|API)\\b|"
         "\\binterface is defined\\b|\\bthe following interface:|^(public )?interface \\w+ *\\{|"
         "\\bhelper object\\b|交互(式|性)?(的)?问题"},
    {HIDDEN_API, lacks_roles, .pattern = "\\bnot (passed|available) (as a parameter|to \\w+\\))"},
    {HIDDEN_API, is_function,
     .pattern = "^(#|//|/?\\*+) .*(API is (already )?defined|you should not implement it|"
                "forward declaration of \\w+ API)",
     .part = IN_STARTER},
    {SITE_CLASS, is_no_program, .pattern = "\\(Iterator<"},
    {SITE_CLASS, lacks_nested_integers, .pattern = "\\bNestedInteger\\b"},
    {SITE_CLASS, takes_a_nested_list, .pattern = "\\bnested list\\b|嵌套"},
    {SITE_CLASS, takes_rows, .pattern = FIELD, .unless = SIZE_FIELD},
    {SITE_CLASS, takes_rows, .pattern = FIELD, .unless = SIZE_FIELD, .part = IN_CONSTRAINTS},
    {"a pair of functions that share more than an encoded string", returns_its_input,
     .pattern = "\\bdeseriali[sz]e|\\bdecoded?\\b|反序列化|解码|解密"},
    {"a class whose calls the examples do not list", is_function,
     .pattern = "^implement (the \\w+ class|class \\w+):", .unless = "\\bSolution\\b"},
};

/* Returns the lines from each "Input" label to the next label, without their quoted strings. */
static Strings bare_inputs(const Statement *statement) {
    StatementLines inputs = {0};
    LabelKind section = LABEL_NONE;
    FOR_EACH(line, &statement->body) {
        LabelKind kind = label_of_line(line).kind;
        section = kind == LABEL_NONE ? section : kind;
        if (section == LABEL_INPUT) {
            LIST_PUSH(statement->arena, &inputs, *line);
        }
    }
    Strings lines = lines_strings(statement->arena, &inputs);
    FOR_EACH(line, &lines) {
        Buffer bare = {.arena = statement->arena};
        QuoteScanner scanner = {0};
        for (const char *c = *line; *c; c++) {
            if (!quote_scanner_step(&scanner, (unsigned char)*c)) {
                buffer_add_char(&bare, *c);
            }
        }
        *line = buffer_string(&bare);
    }
    return lines;
}

/* Finds a parameter that the examples write as a number, though the site may pass the node with
 * that value. Returns the sentence that shows it, or NULL. */
static const char *find_named_node(const Statement *statement) {
    const Parameters *parameters = &statement->signatures.items[0].parameters;
    bool has_nodes = false;
    for (size_t i = 0; i < parameters->count; i++) {
        const char *sentence = has_nodes ? statement_calls_a_node(statement, i) : NULL;
        if (sentence) {
            return sentence;
        }
        has_nodes |= type_has_tables(parameters->items[i].type);
    }
    return NULL;
}

const char *statement_unsupported_kind(const Statement *statement, const char **evidence) {
    Strings parts[] = {
        [IN_DESCRIPTION] = statement->sentences,
        [IN_CONSTRAINTS] = statement->constraints,
        [IN_EXAMPLES] = bare_inputs(statement),
        [IN_STARTER] = lines_strings(statement->arena, &statement->footer),
    };
    FOR_EACH_ROW(rule, rules) {
        bool applies = !rule->applies || rule->applies(statement);
        *evidence =
            applies ? sentences_find(&parts[rule->part], rule->pattern, rule->unless) : NULL;
        if (*evidence) {
            return rule->name;
        }
    }
    *evidence = examples_are(statement, EXAMPLE_CALL) ? find_named_node(statement) : NULL;
    return *evidence ? "a number that may stand for a node" : NULL;
}
