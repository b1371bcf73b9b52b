#include "engine/plan/unsupported.h"

#include <string.h>

#include "base/terminal.h"
#include "value/arguments.h"
#include "value/json.h"

#define NODE_NAMES "root head node"
#define SITE_FUNCTIONS "isBadVersion guess read4 rand7 knows"
#define NESTED_METHODS "getList getInteger"
#define SITE_TYPES                                                                                 \
    "Node _Node NodeCopy NestedInteger Interval Employee Iterator ArrayReader BinaryMatrix "       \
    "MountainArray Master Robot ImmutableListNode CustomFunction HtmlParser Sea GridMaster"

/* What the rules look at. */
typedef struct KindEvidence {
    Arena *arena;
    const Problem *problem;
    const Source *source;
    bool is_planned;
    bool passes_nested_lists;
    FunctionList functions; /* those that the author means to be called */
    Text input;             /* the first case's */
    Texts arguments;
    Strings names; /* of the arguments: the signature's, or the input's keys; may be none */
} KindEvidence;

/* A rule returns a noun phrase for the unsupported kind that the function shows, or NULL. */
typedef const char *KindRule(const KindEvidence *evidence, const Function *function);

static bool is_one_of(const char *name, const char *choices) {
    return text_is_one_of(text_of(name), choices);
}

/* Returns the first case's value for a parameter, or JSON's null if it has none. */
static Text argument_of(const KindEvidence *evidence, const Function *function,
                        const Declared *parameter) {
    Text named = json_member(evidence->input, parameter->name);
    size_t index = (size_t)(parameter - function->parameters.items);
    if (named.size) {
        return named;
    }
    bool is_flat = json_kind(evidence->input) == JSON_ARRAY && evidence->arguments.count > 1 &&
                   json_kind(evidence->arguments.items[0]) != JSON_ARRAY;
    if (function->parameters.count == 1 && is_flat) {
        return evidence->input;
    }
    return index < evidence->arguments.count ? evidence->arguments.items[index] : text_of("null");
}

/* The sites write every kind of node as an array, so a value with a JSON object in it is data. */
static bool may_be_nodes(Text value) {
    return json_kind(value) == JSON_ARRAY && !text_find(value, "{");
}

static bool is_site_shape(Type type) {
    return type.shape && !shape_is_common(type.shape);
}

static bool is_node(const Declared *parameter) {
    return type_has_nodes(parameter->type) || is_one_of(parameter->name, NODE_NAMES);
}

static bool has_argument_of_kind(const KindEvidence *evidence, JsonKind kind) {
    return LIST_ANY(argument, &evidence->arguments, json_kind(*argument) == kind);
}

static bool expects_its_argument(const Case *test) {
    SCOPED_ARENA(scratch);
    Texts arguments = input_arguments(&scratch, test->input);
    Text given = arguments.count == 1 ? arguments.items[0] : test->input;
    return test->has_expected &&
           text_equal(json_compact(&scratch, given), json_compact(&scratch, test->expected));
}

static bool answers_are_inputs(const KindEvidence *evidence) {
    return LIST_ALL(test, &evidence->problem->cases, expects_its_argument(test));
}

/* With no stored answer, none can show the kind. */
static bool has_no_answers(const KindEvidence *evidence) {
    return LIST_ALL(test, &evidence->problem->cases, !test->has_expected);
}

static bool says_copy(const char *name) {
    return strcasestr(name, "copy") || strcasestr(name, "clone");
}

/* A signature can describe some kinds, and their phrases end in an example of one. */
#define EXAMPLE_MARK ", as in the signature "
#define DEEP_COPY "a deep copy" EXAMPLE_MARK "clone(node: GraphNode) -> copy of node"

static const char *find_deep_copy(const KindEvidence *evidence, const Function *function) {
    if (function->parameters.count != 1) {
        return NULL;
    }
    const Declared *parameter = function->parameters.items;
    Text argument = argument_of(evidence, function, parameter);
    bool is_graph = strings_contain(&evidence->names, "adjList");
    /* A list or a binary tree is a flat array, so nested arrays stand for another kind of node. */
    bool is_nested = may_be_nodes(argument) && text_find(text_skip(argument, 1), "[") &&
                     is_one_of(parameter->name, NODE_NAMES) && parameter->type.depth == 0;
    bool is_copy =
        is_graph || is_nested ||
        (shape_is_site_node(parameter->type.shape) && function->result.type.depth == 0) ||
        (says_copy(function->name) && is_node(parameter));
    bool may_return_nodes = function->result.type.base == TYPE_ANY || function->result.type.shape;
    bool may_be_copy = shape_is_site_node(parameter->type.shape) && may_return_nodes &&
                       has_no_answers(evidence) &&
                       (problem_needs_no_answers(evidence->problem) || says_copy(function->name));
    return may_be_copy || (is_copy && answers_are_inputs(evidence)) ? DEEP_COPY : NULL;
}

#define OTHER_NODES EXAMPLE_MARK "depth(root: NaryNode) -> int"

static const char *find_other_type(const KindEvidence *evidence, const Function *function) {
    const char *type = function_unsupported_type(function);
    /* If a guessed signature's examples are plain numbers, no special type can be meant. */
    bool may_be_meant = evidence->problem->signatures.count == 0 ||
                        has_argument_of_kind(evidence, JSON_ARRAY) ||
                        has_argument_of_kind(evidence, JSON_STRING);
    if (!type || evidence->is_planned || !may_be_meant) {
        return NULL;
    }
    bool is_site_class = function->result.site_type.shape ||
                         LIST_ANY(each, &function->parameters, each->site_type.shape);
    return string_printf(
        evidence->arena, "the type %s%s", type,
        is_site_class ? OTHER_NODES : ", where judge has only numbers, strings, arrays and nodes");
}

static const char *find_other_nodes(const KindEvidence *evidence, const Function *function) {
    const Outline *outline = &evidence->source->outline;
    bool uses_other_nodes = outline->follows_other_links ||
                            strings_contain(&outline->unbound_calls, "Node") ||
                            strings_contain(&outline->unbound_calls, "_Node");
    bool is_dynamic =
        function->convention == CALLS_WITH_KEYWORDS || function->convention == CALLS_WITH_GAPS;
    FOR_EACH(parameter, &function->parameters) {
        bool is_other = parameter->uses & USE_AS_OTHER_CLASS ||
                        (uses_other_nodes && is_dynamic && !*parameter->spelling &&
                         is_one_of(parameter->name, NODE_NAMES " employees"));
        if (is_other && !is_site_shape(parameter->type) &&
            may_be_nodes(argument_of(evidence, function, parameter))) {
            return string_printf(evidence->arena,
                                 "\"%s\" as an object of the site's own class, such as an N-ary or "
                                 "graph node" OTHER_NODES,
                                 parameter->name);
        }
    }
    return NULL;
}

/* The sites show each level of such a tree as ending in "#". */
static const char *find_next_pointers(const KindEvidence *evidence, const Function *function) {
    bool has_levels = function->parameters.count == 1 && is_node(function->parameters.items) &&
                      strings_contain(&evidence->source->outline.words, "next") &&
                      LIST_ANY(test, &evidence->problem->cases, text_find(test->expected, "\"#\""));
    return has_levels ? "a tree whose nodes have a next pointer" EXAMPLE_MARK
                        "connect(root: NextTreeNode) -> NextTreeNode"
                      : NULL;
}

static const char *find_node_by_value(const KindEvidence *evidence, const Function *function) {
    if (!has_argument_of_kind(evidence, JSON_ARRAY)) {
        return NULL;
    }
    const Declared *first = function->parameters.items;
    FOR_EACH(parameter, &function->parameters) {
        bool has_usual_name = is_one_of(parameter->name, "p q u node target");
        bool wants_node =
            type_has_nodes(parameter->type) ||
            (has_usual_name && !*parameter->spelling && parameter->uses & USE_AS_NODE);
        bool has_host =
            parameter == first
                ? evidence->arguments.count > function->parameters.count
                : is_node(first) && may_be_nodes(argument_of(evidence, function, first));
        bool is_meant = evidence->problem->signatures.count == 0 || has_usual_name;
        if (wants_node && has_host && is_meant && parameter->type.depth == 0 &&
            json_kind(argument_of(evidence, function, parameter)) == JSON_NUMBER) {
            return string_printf(evidence->arena,
                                 "a node, \"%s\", that the input names by its value" EXAMPLE_MARK
                                 "depth(root: TreeNode, p: TreeNode in root) -> int",
                                 parameter->name);
        }
    }
    return NULL;
}

#define LINKS_BY_POSITION                                                                          \
    "a list whose cycle or shared tail the input gives by a position" EXAMPLE_MARK                 \
    "hasCycle(head: ListNode, pos: cycle of head) -> bool"

static const char *find_links_by_position(const KindEvidence *evidence, const Function *function) {
    bool has_position =
        strings_contain(&evidence->names, "pos") || strings_contain(&evidence->names, "skipA") ||
        (strcasestr(function->name, "cycle") && evidence->arguments.count == 2 &&
         has_argument_of_kind(evidence, JSON_ARRAY) && has_argument_of_kind(evidence, JSON_NUMBER));
    const DeclaredList *parameters = &function->parameters;
    bool takes_lists = parameters->count && (is_node(parameters->items) ||
                                             is_one_of(parameters->items[0].name, "headA"));
    return has_position && takes_lists && parameters->count < evidence->arguments.count
               ? LINKS_BY_POSITION
               : NULL;
}

static bool has_function(const Outline *outline, const char *name) {
    return LIST_ANY(each, &outline->functions, names_match(text_of(each->name), text_of(name)));
}

#define ROUND_TRIP                                                                                 \
    "a pair of functions that undo each other" EXAMPLE_MARK                                        \
    "encode(words: string[]) -> string undone by decode"

/* The sites pass the input through both functions, and so expect the input back. */
static const char *find_round_trip(const KindEvidence *evidence, const Function *function) {
    static const char *const pairs[][2] = {{"serialize", "deserialize"}, {"encode", "decode"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (int own = 0; own < 2; own++) {
            if (names_match(text_of(function->name), text_of(pairs[i][own])) &&
                has_function(&evidence->source->outline, pairs[i][!own]) &&
                (answers_are_inputs(evidence) ||
                 (!evidence->is_planned && !evidence->problem->cases.items[0].has_expected))) {
                return ROUND_TRIP;
            }
        }
    }
    return NULL;
}

static bool is_function_source(Text value) {
    return text_find(value, "=>") || text_find(value, "function") || text_find(value, "lambda");
}

static const char *find_callback(const KindEvidence *evidence, const Function *function) {
    FOR_EACH(parameter, &function->parameters) {
        bool is_called = parameter->uses & USE_AS_FUNCTION;
        bool may_be = is_called || is_one_of(parameter->name, "fn fns functions callback");
        if ((is_called && !evidence->is_planned) ||
            (may_be && is_function_source(argument_of(evidence, function, parameter)))) {
            return string_printf(evidence->arena,
                                 "a function as an argument, \"%s\", as in problems about "
                                 "callbacks or threads",
                                 parameter->name);
        }
    }
    return NULL;
}

/* Finds a site's function that the file calls and does not define. A solver with other files may
 * define it in one of those. */
static const char *find_hidden_api(const KindEvidence *evidence, const Function *function) {
    (void)function;
    const Source *source = evidence->source;
    const char **name =
        LIST_FIND(call, &source->outline.unbound_calls, is_one_of(*call, SITE_FUNCTIONS));
    return name && source->locals.count == 0
               ? string_printf(evidence->arena, "a hidden API, %s, that the site supplies", *name)
               : NULL;
}

/* A solver that declares the type is given nested lists, and needs no signature. */
static const char *find_nested_list(const KindEvidence *evidence, const Function *function) {
    const Source *source = evidence->source;
    bool uses_one = source->locals.count == 0 && LIST_ANY(call, &source->outline.unbound_calls,
                                                          is_one_of(*call, NESTED_METHODS));
    (void)function;
    return uses_one && !evidence->passes_nested_lists
               ? "a nested list" EXAMPLE_MARK "depthSum(nestedList: NestedInteger[]) -> int"
               : NULL;
}

static KindRule *const function_rules[] = {
    find_hidden_api,    find_nested_list,   find_round_trip, find_other_type,
    find_other_nodes,   find_next_pointers, find_deep_copy,  find_links_by_position,
    find_node_by_value, find_callback,
};

/* If any of several functions may be the intended one, each must show an unsupported kind. */
static const char *find_in_functions(const KindEvidence *evidence) {
    const char *first = NULL;
    FOR_EACH(function, &evidence->functions) {
        const char *found = NULL;
        FOR_EACH_ROW(rule, function_rules) {
            found = found ? found : (*rule)(evidence, *function);
        }
        if (!found) {
            return NULL;
        }
        first = first ? first : found;
    }
    return first;
}

static const char *find_in_class(const KindEvidence *evidence) {
    const char *found = find_hidden_api(evidence, NULL);
    found = found ? found : find_nested_list(evidence, NULL);
    FOR_EACH(member, &evidence->functions) {
        found = found ? found : find_other_type(evidence, *member);
        const Declared *object =
            LIST_FIND(each, &(*member)->parameters, each->uses & USE_AS_OTHER_CLASS);
        if (!found && object && !is_site_shape(object->type) && !text_find(evidence->input, "{")) {
            found = string_printf(evidence->arena, "\"%s\" as an object of the site's own class",
                                  object->name);
        }
    }
    return found;
}

/* Finds the kinds that a signature shows by itself, whatever the solver is. */
static const char *find_in_signature(const KindEvidence *evidence, const Signature *signature) {
    const Parameters *parameters = &signature->parameters;
    if (parameters->count == 2 && parameters->items[0].type.shape == &shape_table[SHAPE_LIST] &&
        is_one_of(parameters->items[1].name, "pos") && strcasestr(signature->name, "cycle") &&
        !evidence->is_planned) {
        return LINKS_BY_POSITION;
    }
    if (is_one_of(signature->name, "serialize encode") && answers_are_inputs(evidence) &&
        (type_has_nodes(signature->result) || signature->result.depth ||
         has_function(&evidence->source->outline, "decode"))) {
        return ROUND_TRIP;
    }
    bool is_guessed_copy =
        signature_is_guessed(signature) && shape_is_site_node(signature->result.shape);
    bool is_copy = parameters->count == 1 && (says_copy(signature->name) || is_guessed_copy) &&
                   (type_has_nodes(parameters->items[0].type) ||
                    is_one_of(parameters->items[0].name, NODE_NAMES " adjList"));
    return is_copy && answers_are_inputs(evidence) ? DEEP_COPY : NULL;
}

/* An undefined type is the author's mistake, unless the sites define it or a comment declares it.
 */
static bool is_site_type(Arena *arena, const Source *source, const char *word) {
    static const char *const keywords[] = {"class", "struct", "interface", "type"};
    bool is_declared =
        !text_is_one_of(text_of(word), "ListNode TreeNode") &&
        ROW_FIND(keyword, keywords,
                 text_find(source->text, string_printf(arena, "%s %s ", *keyword, word)));
    return (is_declared || is_one_of(word, SITE_TYPES)) &&
           !strings_contain(&source->outline.classes, word);
}

static bool needs_site_code(const KindEvidence *evidence) {
    Arena *arena = evidence->arena;
    FOR_EACH(function, &evidence->functions) {
        Text rest = text_of(function_unsupported_type(*function));
        for (Text word; rest.size; rest = text_skip(rest, word.size + 1)) {
            word = text_leading_word(rest);
            if (word.size && is_site_type(arena, evidence->source, text_copy(arena, word))) {
                return true;
            }
        }
    }
    return find_hidden_api(evidence, NULL) || find_nested_list(evidence, NULL);
}

#define ADVICE "Try the solver on the problem's own site. If that is not what this problem is, "

/* Whether the function has the name that guessed signatures get, and so follows the signature.
 * LeetCode's JavaScript uses that name too, for a function that takes a hidden API. */
static bool has_guessed_name(const Function *function) {
    const Declared *only = function->parameters.count == 1 ? function->parameters.items : NULL;
    return is_one_of(function->name, GUESSED_NAME) &&
           !(only && only->uses & USE_AS_FUNCTION && is_one_of(only->name, SITE_FUNCTIONS));
}

/* Whether it says more of its nodes than that they are lists or trees. */
static bool describes_nodes(const Signature *signature) {
    return signature_has_roles(signature) || signature_site_node(signature) ||
           signature_has_shape(signature, &shape_table[SHAPE_NESTED]);
}

/* Such a signature was guessed from a statement's prose, so it may be what does not fit. */
static PlanFailure doubt_signature(const KindEvidence *evidence, const char *mismatch) {
    const char *message = string_printf(
        evidence->arena,
        "%s\nThe signature was guessed from the statement. Correct it in problem.json or, if it "
        "is right, give it the function's name",
        mismatch);
    return (PlanFailure){message, .is_unsure = true, .needs_site_code = needs_site_code(evidence)};
}

static const char *describe_kind(Arena *arena, const char *kind, const char *remedy) {
    if (!strstr(kind, EXAMPLE_MARK)) {
        return string_printf(arena, "this shape of problem is not supported: %s. " ADVICE "%s",
                             kind, remedy);
    }
    const char *others = strstr(kind, OTHER_NODES) ? string_printf(arena, " A Node is one of %s.",
                                                                   shape_list_site_nodes(arena))
                                                   : "";
    return string_printf(arena,
                         "this shape of problem is not supported without a signature that "
                         "describes it: %s.%s Give one in problem.json or with --signature. If "
                         "that is not what this problem is, %s",
                         kind, others, remedy);
}

PlanFailure unsupported_find(const Planner *planner, const Source *source, bool trusts_problem) {
    Arena *arena = planner->arena;
    const Problem *problem = planner->problem;
    bool is_planned = !planner->failure.message;
    bool is_program = is_planned && planner->plan.kind == PLAN_PROGRAM;
    if (problem->cases.count == 0 || problem_is_text(problem) || problem->mode == MODE_PROGRAM ||
        (is_program && planner->outline->reads_input)) {
        return (PlanFailure){0};
    }
    const Signature *signature = problem->signatures.count ? problem->signatures.items : NULL;
    Text input = problem->cases.items[0].input;
    KindEvidence evidence = {
        .arena = arena,
        .problem = problem,
        .source = source,
        .is_planned = is_planned && !is_program,
        .passes_nested_lists =
            is_planned &&
            LIST_ANY(each, &planner->plan.entries,
                     signature_has_shape(&each->signature, &shape_table[SHAPE_NESTED])),
        .functions = plan_intended_functions(planner),
        .input = input,
        .arguments = input_arguments(arena, input),
        .names = signature ? STRINGS_FROM(arena, each, &signature->parameters, each->name)
                           : input_keys(arena, input),
    };
    bool is_design = planner->plan.kind == PLAN_DESIGN;
    const char *found = NULL;
    const char *remedy = "rename the function in its signature";
    bool is_guessed = signature && !trusts_problem && signature_is_guessed(signature) &&
                      !LIST_ANY(each, &source->outline.functions, has_guessed_name(each));
    if (signature && LIST_ANY(each, &problem->signatures, describes_nodes(each))) {
        if (is_guessed && !is_planned && !planner->failure.is_unsure) {
            return doubt_signature(&evidence, planner->failure.message);
        }
        bool is_complete = is_design || signature_has_roles(signature);
        found = is_complete ? NULL : find_in_signature(&evidence, signature);
    } else if (!signature || is_guessed) {
        found = is_design ? find_in_class(&evidence) : find_in_functions(&evidence);
        remedy = "give it a signature that names its function";
    } else if (!is_design) {
        found = find_in_signature(&evidence, signature);
    }
    if (!found) {
        return (PlanFailure){0};
    }
    return (PlanFailure){describe_kind(arena, found, remedy), .is_unsure = true,
                         .needs_site_code = needs_site_code(&evidence)};
}

const char *unsupported_by_setting(Arena *arena, const Problem *problem) {
    return string_printf(arena,
                         "judge cannot judge this kind of problem: %s. " ADVICE
                         "remove \"unsupported\" from problem.json",
                         printable_line(arena, problem->unsupported));
}
