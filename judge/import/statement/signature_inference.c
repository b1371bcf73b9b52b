/* Works out the signature of a function, or the signatures of a design class.
 *
 * It first guesses from the examples' values, the parameters' names and the description. Where that
 * leaves a doubt, it picks the type that a solver in any language can serve. If there is code that
 * declares the function, each declared type that suits the values then replaces the guess. A design
 * class's statement declares its methods as Java would, and those lines are used in the same
 * way. */
#include <string.h>

#include "engine/plan/fit.h"
#include "import/statement/statement.h"
#include "import/text_search.h"
#include "source/outline.h"
#include "value/arguments.h"
#include "value/json.h"
#include "value/number.h"

enum {
    MOST_METHODS = 50
};

/* A sentence that starts with a method as Java declares it. */
#define DECLARATION                                                                                \
    "^(public )?([][A-Za-z<>, ]+ )?[A-Za-z_][A-Za-z_0-9]* ?\\((\\w[][A-Za-z_0-9<>, ]*)?\\)"

#define TREE_NAMES "^(root[0-9A-B]?|[a-z]+root|tree[0-9s]?|t[12]|[pqst]|original|cloned)$"
#define LIST_NAMES "^(head[0-9A-B]?|l[12]|list[12ABs]?|arg[12])$"
#define NODE_WORDS "roots?|trees?|subtrees?|bsts?|head|linked[ -]list|node"
#define VALUE_WORDS "values?|array|traversal|elements|mode|integers|boundary|indices|coordinates"

/* What the scalars inside some JSON values have in common. */
typedef struct ScalarSummary {
    size_t count;
    size_t nulls;
    bool has_fraction;
    int depth;
} ScalarSummary;

/* The values that the examples give to one function or method. */
typedef struct CallValues {
    const char *name;         /* of a method */
    LIST_OF(Texts) arguments; /* one list for each parameter */
    Texts results;
} CallValues;

typedef LIST_OF(CallValues) MethodCalls;

/* The first call decides the number of parameters. Another number of arguments is ignored. */
static void add_call(Arena *arena, CallValues *calls, const Texts *arguments, Text result) {
    for (size_t i = 0; calls->results.count == 0 && i < arguments->count; i++) {
        LIST_PUSH(arena, &calls->arguments, {0});
    }
    for (size_t i = 0; arguments->count == calls->arguments.count && i < arguments->count; i++) {
        LIST_PUSH(arena, &calls->arguments.items[i], arguments->items[i]);
    }
    LIST_PUSH(arena, &calls->results, result);
}

static ScalarSummary scalars_of(const Texts *values) {
    ScalarSummary scalars = {0};
    FOR_EACH(value, values) {
        Text rest = *value;
        int depth = 0;
        for (Text token = json_take_token(&rest); token.size; token = json_take_token(&rest)) {
            char c = token.data[0];
            depth += (c == '[') - (c == ']');
            scalars.depth = depth > scalars.depth ? depth : scalars.depth;
            scalars.nulls += c == 'n';
            scalars.count += c != '[' && c != ']' && c != 'n';
            scalars.has_fraction |=
                number_is_decimal(token) && !number_is_written_as_integer(token);
        }
    }
    return scalars;
}

static Type guess_type(const Texts *values) {
    ScalarSummary scalars = scalars_of(values);
    Type type = type_of_values(values);
    if (scalars.count == 0) {
        Type nested = {.base = TYPE_ANY, .depth = scalars.depth};
        return type_suits_all(nested, values) ? nested : (Type){.base = TYPE_ANY};
    }
    if (scalars.has_fraction && (type.base == TYPE_INT || type.base == TYPE_LONG)) {
        type.base = TYPE_DOUBLE;
    } else if (!scalars.has_fraction && type.base == TYPE_DOUBLE) {
        type.base = TYPE_ANY; /* integers beyond 64 bits, which must stay exact */
    } else if (type.base == TYPE_CHAR) {
        type.base = TYPE_STRING;
    }
    return type;
}

/* Whether an array of one-letter strings is of `char`. They may be that short by chance, so the
 * statement must show it. */
static bool has_characters(const Statement *statement, const char *name, Type type) {
    const char *length =
        string_printf(statement->arena, "\\b%s(\\[[a-z]\\]){%d}\\.length|\\b[a-z]_?[ij]\\.length",
                      name, type.depth);
    const char *letter = string_printf(
        statement->arena, "\\b%s(\\[[a-z]\\]){%d} (is|==) .*('.'|letter|digit|character)", name,
        type.depth);
    return !sentences_have(&statement->constraints, length) &&
           (sentences_have(&statement->constraints, letter) ||
            (type.depth == 2 && regex_matches(name, "grid|board|matrix|maze")));
}

static bool is_tree(const Statement *statement, const char *name, const Texts *values) {
    bool is_named = regex_matches(name, "^root[0-9]?$");
    return is_named || scalars_of(values).nulls ||
           (regex_matches(name, TREE_NAMES) &&
            sentences_have(&statement->sentences, "binary (search )?tree|\\bbst"));
}

static bool is_list(const Statement *statement, const char *name) {
    return regex_matches(name, LIST_NAMES) &&
           (strcmp(name, "head") == 0 || sentences_have(&statement->sentences, "linked[ -]list"));
}

static Type guess_parameter(const Statement *statement, const char *name, const Texts *values) {
    const Shape *shape =
        statement->kind == EXAMPLE_CALL ? statement_shape_of(statement, name, values) : NULL;
    if (shape) {
        return (Type){TYPE_NODE, 0, shape};
    }
    Type nested = NODE_TYPE(SHAPE_NESTED, 1);
    if (type_suits_all(nested, values) && statement_has_nested_integers(statement, name)) {
        return nested;
    }
    Type type = guess_type(values);
    if (type.base == TYPE_STRING) {
        Type characters = {.base = TYPE_CHAR, .depth = type.depth};
        bool may_be = type.depth && type_suits_all(characters, values);
        return may_be && has_characters(statement, name, type) ? characters : type;
    }
    int depth = strcmp(name, "lists") == 0 || strcmp(name, "trees") == 0;
    Type list = NODE_TYPE(SHAPE_LIST, depth);
    Type tree = NODE_TYPE(SHAPE_TREE, depth);
    if (type_suits_all(list, values) && is_list(statement, name)) {
        return list;
    }
    bool has_array = scalars_of(values).depth > 0;
    bool are_trees = has_array && type_suits_all(tree, values) && is_tree(statement, name, values);
    return are_trees ? tree : type;
}

/* Puts the arguments in the order of the first example's, and adds them to `calls`. Returns false,
 * with a note, if the example has another form. */
static bool add_function_call(const Statement *statement, StatementExample *example,
                              CallValues *calls) {
    const StatementExample *first = statement->examples.items;
    example_arrange(statement->arena, example, &first->names);
    if (example->arguments.count != first->arguments.count ||
        !example->prefix_of != !first->prefix_of) {
        return example_leave_out(statement->draft, example,
                                 "it does not have the form of the first", (Text){0});
    }
    add_call(statement->arena, calls, &example->arguments, example->expected);
    return true;
}

/* Parameters beyond `names` are called arg1, arg2 and so on. */
static Parameters guess_parameters(const Statement *statement, Strings names,
                                   const CallValues *calls) {
    Parameters parameters = {0};
    for (size_t i = 0; i < calls->arguments.count; i++) {
        const char *name =
            i < names.count ? names.items[i] : string_printf(statement->arena, "arg%zu", i + 1);
        LIST_PUSH(statement->arena, &parameters,
                  {name, .type = guess_parameter(statement, name, &calls->arguments.items[i])});
    }
    return parameters;
}

/* Whether the result is a list or a tree, and not an array. An empty one comes back as null, which
 * only a node type reads as []. So a function that takes nodes is taken to return them, unless the
 * statement asks for values. */
static bool returns_nodes(const Statement *statement, bool takes_nodes) {
    const Strings *sentences = &statement->sentences;
    if ((!takes_nodes && !sentences_have(sentences, "binary (search )?tree")) ||
        sentences_have(sentences, "\\bvalues\\b.* in any order")) {
        return false;
    }
    return sentences_have(sentences, "\\breturn (\\w+ ){0,4}(" NODE_WORDS ")\\b( |\\.|,|$)") ||
           (takes_nodes && !sentences_have(sentences, "\\breturn\\b.*\\b(" VALUE_WORDS ")\\b"));
}

/* Returns the type of the answers if they are of a class that the site supplies, or TYPE_ANY. */
static Type guess_site_result(const Statement *statement, const Shape *shape,
                              const Texts *answers) {
    Type nested = NODE_TYPE(SHAPE_NESTED, 0);
    if (sentences_have(&statement->sentences, "\\breturn (\\w+ ){0,2}NestedInteger\\b") &&
        type_suits_all(nested, answers)) {
        return nested;
    }
    Type nodes = {TYPE_NODE, 0, shape};
    bool has_nodes =
        shape && scalars_of(answers).depth &&
        LIST_ALL(answer, answers,
                 type_check_answer(statement->arena, nodes, *answer, &(TypeMismatch){0})) &&
        (shape->has_own_answer || scalars_of(answers).nulls || returns_nodes(statement, true));
    return has_nodes ? nodes : (Type){.base = TYPE_ANY};
}

static Type guess_result(const Statement *statement, const Signature *signature, Texts answers) {
    const Shape *site_node = signature_site_node(signature);
    Type site_result = guess_site_result(statement, site_node, &answers);
    if (site_node || site_result.shape) {
        return site_result.shape ? site_result : guess_type(&answers);
    }
    ScalarSummary scalars = scalars_of(&answers);
    bool takes_nodes = false;
    bool is_of_trees = scalars.nulls || sentences_have(&statement->sentences, "\\btree|\\bbst");
    FOR_EACH(parameter, &signature->parameters) {
        takes_nodes |= type_has_tables(parameter->type);
        is_of_trees |= parameter->type.shape == &shape_table[SHAPE_TREE];
    }
    Type nodes = NODE_TYPE(is_of_trees ? SHAPE_TREE : SHAPE_LIST, scalars.depth > 1);
    bool has_nodes = scalars.depth && type_suits_all(nodes, &answers) &&
                     (scalars.nulls || (nodes.depth == 0 && returns_nodes(statement, takes_nodes)));
    return has_nodes ? nodes : guess_type(&answers);
}

/* Returns the first value in an array, or its closing bracket. */
static Text first_token_in(Text array) {
    json_take_token(&array);
    return json_take_token(&array);
}

/* Whether the answer is left in the first argument: the statement asks for nothing back, and the
 * answers have as many values as that argument. */
static bool is_in_place(const Statement *statement, const Parameter *first,
                        const CallValues *calls) {
    if ((first->type.depth == 0 && !type_has_nodes(first->type)) ||
        shape_is_site_node(first->type.shape) || !type_suits_all(first->type, &calls->results) ||
        scalars_of(&calls->results).count != scalars_of(calls->arguments.items).count) {
        return false;
    }
    /* A list with a new first node has to be returned. */
    if (first->type.shape == &shape_table[SHAPE_LIST] &&
        !LIST_ALL(example, &statement->examples,
                  text_equal(first_token_in(example->arguments.items[0]),
                             first_token_in(example->expected)))) {
        return false;
    }
    const Strings *sentences = &statement->sentences;
    return sentences_have(sentences, "not (need to |be )?return(ed| anything)") ||
           (!sentences_have(sentences, "\\breturn") && sentences_have(sentences, "in[ -]place")) ||
           (!sentences_have(sentences, "\\b(return|find|compute|calculate|output)") &&
            sentences_have(sentences, "\\b(rotate|reorder|modify|fill|flatten|recover|"
                                      "update|solve)\\b"));
}

/* Sets the signature from the examples alone, and returns their values. */
static CallValues guess_function(Statement *statement) {
    Arena *arena = statement->arena;
    CallValues calls = {0};
    LIST_KEEP(example, &statement->examples, add_function_call(statement, example, &calls));
    const StatementExample *first = &statement->examples.items[0];
    /* Any other name could be that of a helper in someone's solver. */
    Signature signature = {GUESSED_NAME,
                           .parameters = guess_parameters(statement, first->names, &calls)};
    if (first->prefix_of) {
        signature.result = (Type){.base = TYPE_INT};
    } else if (!statement->has_example_table && signature.parameters.count &&
               is_in_place(statement, signature.parameters.items, &calls)) {
        signature.result = (Type){.base = TYPE_VOID};
    } else {
        signature.result = guess_result(statement, &signature, calls.results);
    }
    statement->signatures = (Signatures){0};
    LIST_PUSH(arena, &statement->signatures, signature);
    return calls;
}

/* Python's `int` and TypeScript's `number` say nothing of size, and neither language has `char`, so
 * there the guess is kept. */
static Type refine_dynamic_type(Type declared, Type guessed, const Language *language) {
    bool is_vague = declared.base == TYPE_LONG || declared.base == TYPE_STRING ||
                    (declared.base == TYPE_DOUBLE && language->has_one_number_type);
    if (!is_vague) {
        return declared;
    }
    if (guessed.base != TYPE_ANY && !type_has_nodes(guessed)) {
        return guessed;
    }
    return (Type){.base = declared.base == TYPE_STRING ? TYPE_STRING : TYPE_INT,
                  .depth = declared.depth};
}

/* Returns the declared type if it suits the values and says more than the guess. */
static Type better_type(Type guessed, Type declared, const Language *language,
                        const Texts *values) {
    if (guessed.shape && !shape_is_common(guessed.shape)) {
        return guessed;
    }
    if (language && language->is_dynamic) {
        declared = refine_dynamic_type(declared, guessed, language);
    }
    bool says_more = declared.base != TYPE_ANY && declared.base != TYPE_UNSUPPORTED &&
                     declared.base != TYPE_VOID;
    bool loses_fractions = guessed.base == TYPE_DOUBLE && declared.base != TYPE_DOUBLE;
    return says_more && !loses_fractions && type_suits_all(declared, values) ? declared : guessed;
}

/* Improves a guessed signature with the declared types, and with the declared names of parameters
 * that the examples do not name. `language` is NULL for a declaration in the statement's own
 * prose. */
static void adopt_types(const Statement *statement, Signature *signature, const Signature *declared,
                        const Language *language, const CallValues *calls) {
    if (declared->parameters.count != signature->parameters.count) {
        return;
    }
    Signature exact = {.name = signature->name};
    FOR_EACH(parameter, &signature->parameters) {
        size_t i = (size_t)(parameter - signature->parameters.items);
        Parameter own = declared->parameters.items[i];
        Parameter guessed = *parameter;
        const Texts *values = &calls->arguments.items[i];
        if (own.name[0] &&
            strcmp(guessed.name, string_printf(statement->arena, "arg%zu", i + 1)) == 0) {
            guessed = (Parameter){own.name, .type = guess_parameter(statement, own.name, values)};
        }
        guessed.type = better_type(guessed.type, own.type, language, values);
        LIST_PUSH(statement->arena, &exact.parameters, guessed);
    }
    exact.result = better_type(signature->result, declared->result, language, &calls->results);
    if (signature_is_writable(statement->arena, &exact)) {
        *signature = exact;
    }
}

/* If the code has the examples' parameters in another order, guesses again in that order. */
static void adopt_order(Statement *statement, const Signature *declared, CallValues *calls) {
    Parameters *parameters = &statement->signatures.items[0].parameters;
    Strings names = {0};
    FOR_EACH(own, &declared->parameters) {
        FOR_EACH(parameter, parameters) {
            if (names_match(text_of(own->name), text_of(parameter->name))) {
                strings_add_once(statement->arena, &names, parameter->name);
            }
        }
    }
    if (names.count == parameters->count) {
        example_arrange(statement->arena, &statement->examples.items[0], &names);
        *calls = guess_function(statement);
    }
}

/* Whether the guess may be an array, a list or a tree, which examples write alike, and the code
 * does not say which. */
static bool may_confuse_nodes(Type guessed, Type declared) {
    return declared.base == TYPE_ANY && (type_has_nodes(guessed) || guessed.depth);
}

/* Whether some array, list or tree is still a guess. The signature then keeps GUESSED_NAME, because
 * under any other name solvers are held to those types. */
static bool guesses_at_nodes(const Statement *statement, const Signature *signature,
                             const Signature *declared) {
    bool has_guess = may_confuse_nodes(signature->result, declared->result);
    bool has_nodes = type_has_nodes(signature->result);
    for (size_t i = 0; i < signature->parameters.count && i < declared->parameters.count; i++) {
        Type type = signature->parameters.items[i].type;
        has_guess |= may_confuse_nodes(type, declared->parameters.items[i].type);
        has_nodes |= type_has_nodes(type);
    }
    return has_guess && (has_nodes || sentences_have(&statement->sentences,
                                                     "\\btrees?\\b|\\bbst|linked[ -]list"));
}

static void adopt_function(Statement *statement, const StarterCode *code, CallValues calls) {
    const Signature *declared = &code->entries.items[0].reading.signature;
    statement->declared = declared;
    adopt_order(statement, declared, &calls);
    Signature *signature = &statement->signatures.items[0];
    if (signature->result.base == TYPE_VOID && declared->result.base != TYPE_ANY) {
        signature->result = signature->parameters.items[0].type;
    }
    signature->name = declared->name;
    adopt_types(statement, signature, declared, code->language, &calls);
    if (!signature_is_writable(statement->arena, signature) ||
        guesses_at_nodes(statement, signature, declared)) {
        signature->name = GUESSED_NAME;
    }
    if (statement->examples.items[0].prefix_of) {
        signature->result = (Type){.base = TYPE_INT};
    } else if (declared->result.base == TYPE_VOID &&
               type_suits_all(signature->parameters.items[0].type, &calls.results)) {
        signature->result = declared->result;
    }
}

static void note_solver_fault(const Statement *statement, const StarterCode *code) {
    if (code->solver_fault) {
        draft_note(statement->draft, "%s", code->solver_fault);
    }
}

static void note_guess(const Statement *statement) {
    const Signature *signature = statement->signatures.items;
    draft_note(statement->draft, "guessed the signature from the examples: %s",
               signature_format(statement->arena, signature));
    if (signature->result.base == TYPE_VOID && !signature_has_roles(signature)) {
        const Parameter *first = signature->parameters.items;
        draft_note(statement->draft,
                   "guessed that the answer is left in %s; if it is returned, add \"-> %s\"",
                   first->name, type_name(statement->arena, first->type));
    }
}

/* The examples alone do not show what a function with roles or with the site's `Node` takes, so its
 * code is looked for again by the signature. Only the name is taken from that code. */
static StarterCode adopt_name(Statement *statement, const char *solver) {
    Signature *signature = statement->signatures.items;
    signature->name = signature->inverse ? signature->name : GUESSED_NAME;
    StarterCode code = statement_find_starter_code(statement, solver, statement->signatures);
    if (code.entries.count && !signature->inverse) {
        const Signature *declared = &code.entries.items[0].reading.signature;
        Signature named = *signature;
        named.name = declared->name;
        bool is_sure = signature->result.depth == 0 || declared->result.depth > 0;
        *signature =
            is_sure && signature_is_writable(statement->arena, &named) ? named : *signature;
    }
    return code;
}

/* Code that takes a node where the examples have a number does not fit them. It is found by a
 * signature that leaves the numbers' types open. */
static const Signature *find_declared_nodes(const Statement *statement, const char *solver) {
    Signature open = {GUESSED_NAME, .result = {.base = TYPE_ANY}};
    LIST_ADD_ALL(statement->arena, &open.parameters, &statement->signatures.items[0].parameters);
    if (open.parameters.count < 2 || !type_has_tables(open.parameters.items[0].type)) {
        return NULL;
    }
    FOR_EACH(parameter, &open.parameters) {
        parameter->type.base = parameter->type.base == TYPE_INT ? TYPE_ANY : parameter->type.base;
    }
    StarterCode code = statement_find_starter_code(statement, solver, (Signatures){&open, 1});
    return code.entries.count ? &code.entries.items[0].reading.signature : NULL;
}

static void infer_function(Statement *statement, const char *solver) {
    CallValues calls = guess_function(statement);
    StarterCode code = statement_find_starter_code(statement, solver, (Signatures){0});
    if (code.entries.count) {
        adopt_function(statement, &code, calls);
    } else {
        statement->declared = find_declared_nodes(statement, solver);
    }
    if (!code.entries.count || code.language->is_dynamic) {
        statement_widen_integers(statement);
    }
    statement_assign_roles(statement);
    const Signature *signature = statement->signatures.items;
    bool has_roles = signature_has_roles(signature);
    if (statement->examples.count && (has_roles || signature_site_node(signature))) {
        code = adopt_name(statement, solver);
    }
    note_solver_fault(statement, &code);
    if (!code.entries.count || has_roles) {
        note_guess(statement);
    }
}

static CallValues *method_named(Arena *arena, MethodCalls *methods, const char *name,
                                bool is_constructor) {
    for (size_t i = is_constructor ? 0 : 1; i < methods->count; i++) {
        if (is_constructor || names_match(text_of(methods->items[i].name), text_of(name))) {
            return &methods->items[i];
        }
    }
    LIST_PUSH(arena, methods, {.name = name});
    return &methods->items[methods->count - 1];
}

/* Adds the example's calls to `methods`, or returns why it is not a class's calls and results. */
static const char *add_method_calls(const Statement *statement, const StatementExample *example,
                                    MethodCalls *methods) {
    Arena *arena = statement->arena;
    if (!input_is_calls(example_input(statement, example))) {
        return "its input is not the calls' names and a list of arguments for each";
    }
    Texts names = json_items(arena, example->arguments.items[0]);
    if (json_kind(example->expected) != JSON_ARRAY ||
        json_count(example->expected) != names.count) {
        return "it does not have one result for each call";
    }
    Texts lists = json_items(arena, example->arguments.items[1]);
    Texts results = json_items(arena, example->expected);
    for (size_t i = 0; i < names.count; i++) {
        Text name = json_decode_string(arena, names.items[i]);
        if (!name.size || text_leading_word(name).size < name.size ||
            methods->count > MOST_METHODS) {
            return "its calls do not name a class's methods";
        }
        CallValues *method = method_named(arena, methods, name.data, i == 0);
        bool is_empty = text_is(lists.items[i], "[null]");
        Texts arguments = is_empty ? (Texts){0} : json_items(arena, lists.items[i]);
        add_call(arena, method, &arguments, results.items[i]);
    }
    return NULL;
}

/* Puts the statement's declarations into a Java class, for the Java reader to parse. */
static Functions stated_methods(const Statement *statement, const char *class_name) {
    Buffer source = {.arena = statement->arena};
    buffer_printf(&source, "class %s {\n", class_name);
    FOR_EACH(sentence, &statement->sentences) {
        RegexMatch match;
        if (strchr(*sentence, '(') && regex_capture(*sentence, DECLARATION, &match)) {
            buffer_printf(&source, "%.*s {}\n", TEXT_FORMAT(match.groups[0]));
        }
    }
    buffer_add_string(&source, "}\n");
    /* Statements declare methods as Java does, whatever the language of the solver. */
    const Language *java = language_named(text_of("java"));
    return language_outline(statement->arena, java, text_of(buffer_string(&source))).functions;
}

static Signature as_stated(Arena *arena, const Function *function) {
    Readings readings = readings_as_declared(arena, function);
    return readings.count ? readings.items[0].signature : (Signature){0};
}

/* A statement may declare `inc` where its examples call `increment`, and no solver has both. */
static bool may_be_misnamed(const Statement *statement, const Functions *stated,
                            const Signature *declared) {
    Signatures methods = {statement->signatures.items + 1, statement->signatures.count - 1};
    return LIST_ANY(called, &methods,
                    called->parameters.count == declared->parameters.count &&
                        !LIST_ANY(function, stated,
                                  names_match(text_of(function->name), text_of(called->name))));
}

/* Adds the methods that the statement declares with known types, and that no example calls. */
static void add_uncalled_methods(Statement *statement, const Functions *stated) {
    FOR_EACH(function, stated) {
        Signature declared = as_stated(statement->arena, function);
        bool is_new = declared.name && !function->is_constructor && function->result.spelling[0] &&
                      !function_unsupported_type(function) &&
                      signature_is_writable(statement->arena, &declared) &&
                      !type_equal(declared.result, (Type){.base = TYPE_ANY}) &&
                      !LIST_ANY(known, &statement->signatures,
                                names_match(text_of(known->name), text_of(function->name)));
        if (is_new && statement->signatures.count < MOST_METHODS &&
            !may_be_misnamed(statement, stated, &declared)) {
            LIST_PUSH(statement->arena, &statement->signatures, declared);
        }
    }
}

/* Guesses a method's signature from its calls, and improves it with the statement's declarations
 * and then with the code's. */
static Signature infer_method(const Statement *statement, const CallValues *calls,
                              const Functions *stated, const StarterCode *code) {
    bool is_void = LIST_ALL(result, &calls->results, json_kind(*result) == JSON_NULL);
    Signature signature = {calls->name, guess_parameters(statement, (Strings){0}, calls),
                           .result =
                               is_void ? (Type){.base = TYPE_VOID} : guess_type(&calls->results)};
    FOR_EACH(function, stated) {
        Signature declared = as_stated(statement->arena, function);
        if (declared.name && strcmp(function->name, calls->name) == 0) {
            adopt_types(statement, &signature, &declared, NULL, calls);
        }
    }
    FOR_EACH(entry, &code->entries) {
        if (entry->function && strcmp(entry->signature.name, calls->name) == 0) {
            adopt_types(statement, &signature, &entry->reading.signature, code->language, calls);
        }
    }
    return signature;
}

/* Returns why the example's calls do not fit the signatures, or NULL. */
static const char *check_calls(const Statement *statement, const StatementExample *example) {
    Error error = {.arena = statement->arena};
    bool fits = calls_bind(statement->arena, &statement->signatures,
                           example_input(statement, example), &(Calls){0}, &(Text){0}, &error);
    return fits ? NULL : error.cause;
}

static bool is_kept(Draft *draft, const StatementExample *example, const char *why_not) {
    return !why_not || example_leave_out(draft, example, why_not, (Text){0});
}

static void infer_design_class(Statement *statement, const char *solver) {
    StarterCode code = statement_find_starter_code(statement, solver, (Signatures){0});
    note_solver_fault(statement, &code);
    MethodCalls methods = {0};
    LIST_KEEP(example, &statement->examples,
              is_kept(statement->draft, example, add_method_calls(statement, example, &methods)));
    if (statement->examples.count == 0 || methods.count == 0) {
        return;
    }
    Functions stated = stated_methods(statement, methods.items[0].name);
    FOR_EACH(method, &methods) {
        LIST_PUSH(statement->arena, &statement->signatures,
                  infer_method(statement, method, &stated, &code));
    }
    statement->signatures.items[0].result = (Type){.base = TYPE_VOID};
    add_uncalled_methods(statement, &stated);
    LIST_KEEP(example, &statement->examples,
              is_kept(statement->draft, example, check_calls(statement, example)));
}

void statement_infer_signatures(Statement *statement, const char *solver) {
    if (examples_are(statement, EXAMPLE_CALL)) {
        infer_function(statement, solver);
    } else if (examples_are(statement, EXAMPLE_DESIGN)) {
        infer_design_class(statement, solver);
    }
}
