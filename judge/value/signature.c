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

static bool fail_expecting(SignatureParser *parser, const char *what) {
    *parser->fault = text_head(parser->rest, 1);
    return error_set(parser->error,
                     "expected %s; a signature reads like twoSum(nums: int[], k: int) -> int[]",
                     what);
}

static bool fail_unknown_type(SignatureParser *parser, Text word, const Strings *names) {
    *parser->fault = word;
    if (text_is(word, "Node")) {
        return error_set(parser->error,
                         "N-ary and graph nodes are not supported; the node types are %s",
                         shape_list_names(parser->arena));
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
    FOR_EACH_SHAPE(shape) {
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
    if (!parse_type(parser, &parameter.type)) {
        return false;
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

static bool parse_result(SignatureParser *parser, Type *result) {
    *result = (Type){.base = TYPE_VOID};
    if (take(parser, "->") && !take(parser, "void") && !parse_type(parser, result)) {
        return false;
    }
    parser->rest = text_trim(parser->rest);
    return parser->rest.size == 0 || fail_expecting(parser, "'->' and a type, or the end");
}

bool signature_parse(Arena *arena, Text text, Signature *signature, Text *fault, Error *error) {
    SignatureParser parser = {arena, text, fault, error};
    Text name = take_word(&parser);
    if (name.size == 0) {
        return fail_expecting(&parser, "the function's name");
    }
    *signature = (Signature){.name = text_copy(arena, name)};
    return parse_parameters(&parser, &signature->parameters) &&
           parse_result(&parser, &signature->result);
}

char *signature_format(Arena *arena, const Signature *signature) {
    Strings parameters = {0};
    FOR_EACH(parameter, &signature->parameters) {
        const char *type = type_name(arena, parameter->type);
        LIST_PUSH(arena, &parameters, string_printf(arena, "%s: %s", parameter->name, type));
    }
    Buffer text = {.arena = arena};
    buffer_printf(&text, "%s(%s)", signature->name, strings_join(arena, &parameters, ", "));
    if (signature->result.base != TYPE_VOID) {
        buffer_printf(&text, " -> %s", type_name(arena, signature->result));
    }
    return buffer_string(&text);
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
    return signature->result.shape == shape ||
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
