#include "value/signature.h"

#include <ctype.h>
#include <string.h>

#include "base/string_list.h"
#include "value/json.h"

typedef struct SignatureParser {
    Arena *arena;
    Text rest;
    Text *fault;
    Error *error;
} SignatureParser;

/* People write these names from other languages, and the error suggests judge's own. */
static const struct {
    const char *written;
    const char *meant;
} other_type_names[] = {
    {"str", "string"}, {"float", "double"}, {"boolean", "bool"}, {"integer", "int"},
    {"number", "int"}, {"list", "int[]"},   {"vector", "int[]"}, {"array", "int[]"},
};

/* The words for a role, which its host's name follows. */
static const char *const role_words[] = {
    [NODE_UNPASSED] = "unpassed", [NODE_BY_VALUE] = "in",  [NODE_BY_INDEX] = "at",
    [NODE_CYCLE] = "cycle of",    [NODE_JOIN] = "join of", [NODE_COPY] = "copy of",
};

static bool take(SignatureParser *parser, const char *symbol) {
    parser->rest = text_trim(parser->rest);
    bool is_next = text_starts_with(parser->rest, symbol);
    parser->rest = text_skip(parser->rest, is_next ? strlen(symbol) : 0);
    return is_next;
}

static Text take_word(SignatureParser *parser) {
    parser->rest = text_trim(parser->rest);
    Text word = text_leading_word(parser->rest);
    parser->rest = text_skip(parser->rest, word.size);
    return word;
}

/* Takes the words, which have spaces between them, only if all of them come next. */
static bool take_words(SignatureParser *parser, const char *words) {
    SignatureParser ahead = *parser;
    for (Text rest = text_of(words), word; text_split(&rest, ' ', &word);) {
        if (!text_equal(take_word(&ahead), word)) {
            return false;
        }
    }
    *parser = ahead;
    return true;
}

static bool fail_at(SignatureParser *parser, Text fault, const char *cause) {
    *parser->fault = fault;
    return error_set(parser->error, "%s", cause);
}

static bool fail_expecting(SignatureParser *parser, const char *what) {
    *parser->fault = text_head(parser->rest, 1);
    return error_set(parser->error,
                     "expected %s; a signature reads like twoSum(nums: int[], k: int) -> int[]",
                     what);
}

static bool fail_unknown_type(SignatureParser *parser, Text word, const Strings *names) {
    *parser->fault = word;
    if (text_is(word, "Node")) {
        return error_set(parser->error, "the sites call many types Node; write one of %s",
                         shape_list_site_nodes(parser->arena));
    }
    const char *meant = strings_nearest(names, word);
    FOR_EACH_ROW(other, other_type_names) {
        if (text_is_any_case(word, other->written)) {
            meant = other->meant;
        }
    }
    const char *remedy =
        meant ? string_printf(parser->arena, "did you mean %s? The", meant) : "the";
    return error_set(parser->error, "unknown type \"%.*s\": %s types are %s, and T[] for an array",
                     TEXT_FORMAT(word), remedy, strings_join(parser->arena, names, ", "));
}

static bool parse_base(SignatureParser *parser, Type *type) {
    Text word = take_word(parser);
    if (word.size == 0) {
        return fail_expecting(parser, "a type");
    }
    Strings names = {0};
    for (TypeBase base = TYPE_ANY; base < TYPE_NODE; base++) {
        *type = (Type){.base = base};
        if (base == TYPE_VOID) {
            continue;
        }
        LIST_PUSH(parser->arena, &names, type_name(parser->arena, *type));
        if (text_is(word, names.items[names.count - 1])) {
            return true;
        }
    }
    FOR_ALL_SHAPES(shape) {
        LIST_PUSH(parser->arena, &names, shape->name);
    }
    *type = (Type){TYPE_NODE, 0, shape_named(word)};
    return type->shape || fail_unknown_type(parser, word, &names);
}

static bool parse_type(SignatureParser *parser, Type *type) {
    if (!parse_base(parser, type)) {
        return false;
    }
    while (type->depth < JSON_DEPTH_LIMIT && take(parser, "[")) {
        if (!take(parser, "]")) {
            return fail_expecting(parser, "']'");
        }
        type->depth++;
    }
    return true;
}

/* Takes the first of the roles from `first` to `last` that comes next. */
static NodeRole take_role(SignatureParser *parser, NodeRole first, NodeRole last) {
    for (NodeRole role = first; role <= last; role++) {
        if (take_words(parser, role_words[role])) {
            return role;
        }
    }
    return NODE_NO_ROLE;
}

/* Returns why the host does not suit the slot's role and written type, or NULL. */
static const char *host_fault(const Parameter *slot, const Parameter *host) {
    if (!host || !type_has_tables(host->type) || host->type.depth) {
        return "expected the name of an earlier parameter that is one list, tree or graph";
    }
    if (role_names_a_node(slot->role)) {
        return slot->type.shape == host->type.shape
                   ? NULL
                   : "a node must have the type of the parameter that it is in";
    }
    if (host->role == NODE_UNPASSED) {
        return "this parameter must be passed to the function";
    }
    if (slot->role == NODE_COPY) {
        return host->type.shape->has_own_answer
                   ? "an answer of this type is not spelled as its input is, so it is no copy"
                   : NULL;
    }
    return host->type.shape == &shape_table[SHAPE_LIST] ? NULL
                                                        : "this parameter must be a ListNode";
}

/* Parses what follows a parameter's colon, or the arrow. `slot` gets the type that cases spell. */
static bool parse_slot(SignatureParser *parser, const Parameters *earlier, Parameter *slot) {
    slot->role = take_role(parser, NODE_CYCLE, NODE_COPY);
    if (!slot->role) {
        if (!parse_type(parser, &slot->type)) {
            return false;
        }
        slot->role = take_role(parser, NODE_UNPASSED, NODE_BY_INDEX);
    }
    if (slot->role <= NODE_UNPASSED) {
        return true;
    }
    Text name = take_word(parser);
    const Parameter *host = LIST_FIND(each, earlier, text_is(name, each->name));
    const char *fault = host_fault(slot, host);
    if (fault) {
        return fail_at(parser, name, fault);
    }
    slot->host = (size_t)(host - earlier->items);
    slot->type = slot->role == NODE_COPY ? host->type : (Type){TYPE_INT, .depth = slot->type.depth};
    return true;
}

static bool parse_parameter(SignatureParser *parser, Parameters *parameters) {
    Text name = take_word(parser);
    if (name.size == 0) {
        return fail_expecting(parser, "a parameter's name");
    }
    FOR_EACH(earlier, parameters) {
        if (text_is(name, earlier->name)) {
            *parser->fault = name;
            return error_set(parser->error, "two parameters are named \"%s\"", earlier->name);
        }
    }
    if (!take(parser, ":")) {
        return fail_expecting(parser, "':' and a type after the parameter's name");
    }
    Parameter parameter = {.name = text_copy(parser->arena, name)};
    if (!parse_slot(parser, parameters, &parameter)) {
        return false;
    }
    if (parameter.role == NODE_COPY) {
        return fail_at(parser, name, "only the result can be a copy");
    }
    parameter.is_unchanged = take_words(parser, "unchanged");
    if (parameter.is_unchanged &&
        (parameter.role || !type_has_tables(parameter.type) || parameter.type.depth)) {
        return fail_at(parser, name, "only one whole list, tree or graph can be unchanged");
    }
    LIST_PUSH(parser->arena, parameters, parameter);
    return true;
}

static bool parse_parameters(SignatureParser *parser, Parameters *parameters) {
    if (!take(parser, "(")) {
        return fail_expecting(parser, "'(' after the name");
    }
    while (!take(parser, ")")) {
        if (parameters->count && !take(parser, ",")) {
            return fail_expecting(parser, "',' or ')'");
        }
        if (!parse_parameter(parser, parameters)) {
            return false;
        }
    }
    return true;
}

static bool parse_inverse(SignatureParser *parser, Signature *signature) {
    Text name = take_word(parser);
    if (name.size == 0 || names_match(name, text_of(signature->name))) {
        return fail_expecting(parser, "the name of a second function");
    }
    const Parameter *only = signature->parameters.items;
    if (signature->parameters.count != 1 || signature_has_roles(signature) ||
        (only->type.shape && only->type.shape->has_own_answer)) {
        return fail_at(parser, name,
                       "a function that is undone takes one argument, which is also the answer");
    }
    signature->inverse = text_copy(parser->arena, name);
    signature->encoded = signature->result;
    signature->result = only->type;
    return true;
}

static bool parse_result(SignatureParser *parser, Signature *signature) {
    signature->result = (Type){.base = TYPE_VOID};
    if (take(parser, "->") && !take(parser, "void")) {
        Text start = text_trim(parser->rest);
        Parameter result = {0};
        if (!parse_slot(parser, &signature->parameters, &result)) {
            return false;
        }
        if (result.role && result.role != NODE_COPY &&
            (!role_names_a_node(result.role) || result.type.depth)) {
            return fail_at(parser, start,
                           "a result is a type, one node \"in\" or \"at\" a parameter, or a \"copy "
                           "of\" one");
        }
        signature->result = result.type;
        signature->result_role = result.role;
        signature->result_host = result.host;
        if (take_words(parser, "undone by") && !parse_inverse(parser, signature)) {
            return false;
        }
    }
    parser->rest = text_trim(parser->rest);
    return parser->rest.size == 0 || fail_expecting(parser, "'->' and a type, or the end");
}

static bool is_alone_on_its_host(const Parameters *parameters, const Parameter *link) {
    return LIST_COUNT(each, parameters, each->role >= NODE_CYCLE && each->host == link->host) == 1;
}

/* Whether a function that returns nothing can change the first parameter, which is its answer. */
static bool reaches_first_parameter(const Parameters *parameters) {
    const Parameter *passed = LIST_FIND(each, parameters, role_is_passed(each->role));
    if (passed && parameters->items->is_unchanged) {
        return false;
    }
    return passed == parameters->items ||
           (passed && role_names_a_node(passed->role) && passed->host == 0 &&
            passed->type.depth == 0 && parameters->items->type.shape == &shape_table[SHAPE_LIST]);
}

/* Returns why the parts of a signature do not go together, or NULL. */
static const char *whole_fault(const Signature *signature) {
    const Parameters *parameters = &signature->parameters;
    size_t joins = LIST_COUNT(each, parameters, each->role == NODE_JOIN);
    FOR_ALL_SHAPES(shape) {
        if (shape_is_site_node(shape) && signature_has_shape(signature, shape) &&
            shape != signature_site_node(signature)) {
            return "it has two types that solvers both call Node";
        }
    }
    if (joins != 0 && joins != 2) {
        return "two lists share a tail, so two parameters must be a \"join of\"";
    }
    if (LIST_ANY(each, parameters,
                 each->role >= NODE_CYCLE && !is_alone_on_its_host(parameters, each))) {
        return "a list can have only one \"cycle of\" or \"join of\"";
    }
    if (signature->result_role == NODE_COPY &&
        LIST_ANY(each, parameters, each->role == NODE_CYCLE)) {
        return "a copy cannot have a cycle, as an answer has no way to spell one";
    }
    if (signature_tracks_nodes(signature) &&
        LIST_ANY(each, parameters, type_has_tables(each->type) && each->type.depth)) {
        return "an array of lists or trees cannot go with \"in\", \"at\", \"of\" or \"unchanged\"";
    }
    if (signature->result.base == TYPE_VOID && !reaches_first_parameter(parameters)) {
        return "with no \"->\" the answer is the first parameter, so the function must be free "
               "to change that, and be given it or first of all a node of that list";
    }
    return NULL;
}

bool signature_parse(Arena *arena, Text text, Signature *signature, Text *fault, Error *error) {
    SignatureParser parser = {arena, text, fault, error};
    Text name = take_word(&parser);
    if (name.size == 0) {
        return fail_expecting(&parser, "the function's name");
    }
    *signature = (Signature){.name = text_copy(arena, name)};
    if (!parse_parameters(&parser, &signature->parameters) || !parse_result(&parser, signature)) {
        return false;
    }
    const char *cause = whole_fault(signature);
    return !cause || fail_at(&parser, name, cause);
}

static Parameter result_of(const Signature *signature) {
    return (Parameter){"", signature->inverse ? signature->encoded : signature->result,
                       signature->result_role, .host = signature->result_host};
}

static Type called_type(const Signature *signature, Parameter slot) {
    return role_names_a_node(slot.role) ? (Type){TYPE_NODE, slot.type.depth,
                                                 signature->parameters.items[slot.host].type.shape}
                                        : slot.type;
}

static const char *format_slot(Arena *arena, const Signature *signature, Parameter slot) {
    const char *type = type_name(arena, called_type(signature, slot));
    Strings words = STRINGS_OF(arena, slot.role < NODE_CYCLE ? type : NULL);
    STRINGS_ADD(arena, &words, role_words[slot.role]);
    if (slot.role > NODE_UNPASSED) {
        STRINGS_ADD(arena, &words, signature->parameters.items[slot.host].name);
    }
    STRINGS_ADD(arena, &words, slot.is_unchanged ? "unchanged" : NULL);
    return strings_join(arena, &words, " ");
}

char *signature_format(Arena *arena, const Signature *signature) {
    Strings parameters = {0};
    FOR_EACH(parameter, &signature->parameters) {
        const char *type = format_slot(arena, signature, *parameter);
        LIST_PUSH(arena, &parameters, string_printf(arena, "%s: %s", parameter->name, type));
    }
    Buffer text = {.arena = arena};
    buffer_printf(&text, "%s(%s)", signature->name, strings_join(arena, &parameters, ", "));
    if (signature->result.base != TYPE_VOID) {
        buffer_printf(&text, " -> %s", format_slot(arena, signature, result_of(signature)));
    }
    if (signature->inverse) {
        buffer_printf(&text, " undone by %s", signature->inverse);
    }
    return buffer_string(&text);
}

Signature signature_as_called(Arena *arena, const Signature *signature) {
    Signature called = {signature->name, .result = called_type(signature, result_of(signature))};
    FOR_EACH(parameter, &signature->parameters) {
        if (role_is_passed(parameter->role)) {
            LIST_PUSH(arena, &called.parameters,
                      (Parameter){parameter->name, .type = called_type(signature, *parameter)});
        }
    }
    return called;
}

Signature signature_of_inverse(Arena *arena, const Signature *signature) {
    Signature inverse = {signature->inverse, .result = signature->result};
    LIST_PUSH(arena, &inverse.parameters, (Parameter){"data", .type = signature->encoded});
    return inverse;
}

bool signature_has_roles(const Signature *signature) {
    return signature->inverse || signature->result_role ||
           LIST_ANY(each, &signature->parameters, each->role || each->is_unchanged);
}

bool signature_gives_input_back(const Signature *signature) {
    return signature->inverse || signature->result_role == NODE_COPY;
}

bool signature_tracks_nodes(const Signature *signature) {
    return signature->result_role ||
           LIST_ANY(each, &signature->parameters, each->role > NODE_UNPASSED || each->is_unchanged);
}

bool signature_preserves(const Signature *signature, const Parameter *parameter) {
    return parameter->is_unchanged ||
           (signature->result_role == NODE_COPY &&
            parameter == &signature->parameters.items[signature->result_host]);
}

const Shape *signature_site_node(const Signature *signature) {
    FOR_ALL_SHAPES(shape) {
        if (shape_is_site_node(shape) && signature_has_shape(signature, shape)) {
            return shape;
        }
    }
    return NULL;
}

/* Takes the next letter in lower case, passing over underscores. Returns -1 at the end. */
static int take_letter(Text *name) {
    while (text_starts_with(*name, "_")) {
        *name = text_skip(*name, 1);
    }
    int letter = name->size ? tolower((unsigned char)name->data[0]) : -1;
    *name = text_skip(*name, 1);
    return letter;
}

bool signature_has_shape(const Signature *signature, const Shape *shape) {
    return signature->result.shape == shape || signature->encoded.shape == shape ||
           LIST_ANY(parameter, &signature->parameters, parameter->type.shape == shape);
}

bool signature_is_guessed(const Signature *signature) {
    return text_is(text_of(signature->name), GUESSED_NAME);
}

bool names_match(Text a, Text b) {
    /* A leading underscore marks a private helper, so "_solve" is not a spelling of "solve". */
    bool matches = text_starts_with(a, "_") == text_starts_with(b, "_");
    while (matches && (a.size || b.size)) {
        matches = take_letter(&a) == take_letter(&b);
    }
    return matches;
}
