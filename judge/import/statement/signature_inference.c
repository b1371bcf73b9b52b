/* Works out the signature of a function, or the signatures of a design class.
 *
 * It starts with the guess of signature_guess.h. If there is code that declares the function, each
 * declared type that suits the values then replaces the guess. A design class's statement declares
 * its methods as Java would, and those lines are used in the same way. */
#include <string.h>

#include "engine/plan/fit.h"
#include "import/statement/signature_guess.h"
#include "import/text_search.h"
#include "source/outline.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_METHODS = 50
};

/* A sentence that starts with a method as Java declares it. */
#define DECLARATION                                                                                \
    "^(public )?([][A-Za-z<>, ]+ )?[A-Za-z_][A-Za-z_0-9]* ?\\((\\w[][A-Za-z_0-9<>, ]*)?\\)"

typedef LIST_OF(CallValues) MethodCalls;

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
        call_values_add(arena, method, &arguments, results.items[i]);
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
