#include "import/statement/signature_inference.h"

#include <string.h>

#include "import/statement/text_search.h"
#include "value/json.h"
#include "value/number.h"

#define TREE_NAMES "^(root[0-9A-B]?|[a-z]+root|tree[0-9s]?|t[12]|[pqst]|original|cloned)$"
#define LIST_NAMES "^(head[0-9A-B]?|l[12]|list[12ABs]?|arg[12])$"
#define NODE_WORDS "roots?|trees?|subtrees?|bsts?|head|linked[ -]list|node"
#define VALUE_WORDS "values?|array|traversal|elements|mode|integers|boundary|indices|coordinates"

/* What the scalars in some values are like. */
typedef struct Scalars {
    size_t count;
    size_t nulls;
    bool has_fraction;
    int depth;
} Scalars;

static Scalars scalars_of(const Texts *values) {
    Scalars scalars = {0};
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

Type type_guess(const Texts *values) {
    Scalars scalars = scalars_of(values);
    Type type = type_of_values(values);
    if (scalars.count == 0) {
        Type nested = {TYPE_ANY, scalars.depth};
        return type_suits_all(nested, values) ? nested : (Type){TYPE_ANY, 0};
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

/* Strings may all be one letter long by chance, so the statement must speak of characters. */
static bool has_characters(const Study *study, const char *name, Type type) {
    const char *length = string_printf(
        study->arena, "\\b%s(\\[[a-z]\\]){%d}\\.length|\\b[a-z]_?[ij]\\.length", name, type.depth);
    const char *letter =
        string_printf(study->arena, "\\b%s(\\[[a-z]\\]){%d} (is|==) .*('.'|letter|digit|character)",
                      name, type.depth);
    return !wording_has(&study->constraints, length) &&
           (wording_has(&study->constraints, letter) ||
            (type.depth == 2 && wording_matches(name, "grid|board|matrix|maze", NULL)));
}

static bool is_tree(const Study *study, const char *name, const Texts *values) {
    bool is_named = wording_matches(name, "^root[0-9]?$", NULL);
    return is_named || scalars_of(values).nulls ||
           (wording_matches(name, TREE_NAMES, NULL) &&
            wording_has(&study->sentences, "binary (search )?tree|\\bbst"));
}

static bool is_list(const Study *study, const char *name) {
    return wording_matches(name, LIST_NAMES, NULL) &&
           (strcmp(name, "head") == 0 || wording_has(&study->sentences, "linked[ -]list"));
}

Type parameter_guess(const Study *study, const char *name, const Texts *values) {
    Type type = type_guess(values);
    if (type.base == TYPE_STRING) {
        Type characters = {TYPE_CHAR, type.depth};
        bool may_be = type.depth && type_suits_all(characters, values);
        return may_be && has_characters(study, name, type) ? characters : type;
    }
    int depth = strcmp(name, "lists") == 0 || strcmp(name, "trees") == 0;
    Type list = NODE_TYPE(SHAPE_LIST, depth);
    Type tree = NODE_TYPE(SHAPE_TREE, depth);
    if (type_suits_all(list, values) && is_list(study, name)) {
        return list;
    }
    bool has_array = scalars_of(values).depth > 0;
    return has_array && type_suits_all(tree, values) && is_tree(study, name, values) ? tree : type;
}

void study_note(const Study *study, const char *remark, const char *sentence) {
    draft_note(study->arena, study->draft, "%s: \"%s\"", remark,
               example_excerpt(study->arena, text_of(sentence)).data);
}

Texts study_arguments(const Study *study, size_t index) {
    Texts values = {0};
    FOR_EACH(example, &study->examples) {
        LIST_PUSH(study->arena, &values, example->arguments.items[index]);
    }
    return values;
}

Texts study_answers(const Study *study) {
    Texts values = {0};
    FOR_EACH(example, &study->examples) {
        LIST_PUSH(study->arena, &values, example->expected);
    }
    return values;
}

static void keep_alike(Study *study) {
    Examples *examples = &study->examples;
    const Example first = examples->items[0];
    size_t kept = 0;
    FOR_EACH(example, examples) {
        example_arrange(study->arena, example, &first.names);
        if (example->arguments.count == first.arguments.count &&
            !example->prefix_of == !first.prefix_of) {
            examples->items[kept++] = *example;
        } else {
            example_refuse(study->arena, study->draft, example->number,
                           "it does not have the form of the first", text_of(""));
        }
    }
    examples->count = kept;
}

/* An answer of no nodes comes back as null, and only a node type reads that as []. So where the
 * arguments are nodes, the result is too, unless the statement asks for values. */
static bool returns_nodes(const Study *study, bool takes_nodes) {
    const Strings *sentences = &study->sentences;
    if ((!takes_nodes && !wording_has(sentences, "binary (search )?tree")) ||
        wording_has(sentences, "\\bvalues\\b.* in any order")) {
        return false;
    }
    return wording_has(sentences, "\\breturn (\\w+ ){0,4}(" NODE_WORDS ")\\b( |\\.|,|$)") ||
           (takes_nodes && !wording_has(sentences, "\\breturn\\b.*\\b(" VALUE_WORDS ")\\b"));
}

static Type result_guess(const Study *study, const Parameters *parameters) {
    Texts answers = study_answers(study);
    Scalars scalars = scalars_of(&answers);
    bool takes_nodes = false;
    bool is_of_trees = scalars.nulls || wording_has(&study->sentences, "\\btree|\\bbst");
    FOR_EACH(parameter, parameters) {
        takes_nodes |= type_has_nodes(parameter->type);
        is_of_trees |= parameter->type.shape == &shape_table[SHAPE_TREE];
    }
    Type nodes = NODE_TYPE(is_of_trees ? SHAPE_TREE : SHAPE_LIST, scalars.depth > 1);
    bool has_nodes = scalars.depth && type_suits_all(nodes, &answers) &&
                     (scalars.nulls || (nodes.depth == 0 && returns_nodes(study, takes_nodes)));
    return has_nodes ? nodes : type_guess(&answers);
}

/* A list that gets another first node has to be returned. */
static bool keeps_its_head(const Study *study) {
    FOR_EACH(example, &study->examples) {
        Text before = example->arguments.items[0];
        Text after = example->expected;
        json_take_token(&before);
        json_take_token(&after);
        if (!text_equal(json_take_token(&before), json_take_token(&after))) {
            return false;
        }
    }
    return true;
}

/* The statement asks for nothing back, and each answer has as many values as its first argument. */
static bool is_in_place(const Study *study, const Parameter *first) {
    Texts answers = study_answers(study);
    Texts arguments = study_arguments(study, 0);
    if ((first->type.depth == 0 && !type_has_nodes(first->type)) ||
        !type_suits_all(first->type, &answers) ||
        scalars_of(&answers).count != scalars_of(&arguments).count) {
        return false;
    }
    if (first->type.shape == &shape_table[SHAPE_LIST] && !keeps_its_head(study)) {
        return false;
    }
    const Strings *sentences = &study->sentences;
    return wording_has(sentences, "not (need to |be )?return(ed| anything)") ||
           (!wording_has(sentences, "\\breturn") && wording_has(sentences, "in[ -]place")) ||
           (!wording_has(sentences, "\\b(return|find|compute|calculate|output)") &&
            wording_has(sentences, "\\b(rotate|reorder|modify|fill|flatten|recover|"
                                   "update|solve)\\b"));
}

void function_signature_guess(Study *study) {
    Arena *arena = study->arena;
    keep_alike(study);
    const Example *first = &study->examples.items[0];
    /* Any other name could be that of a helper in someone's solver. */
    Signature signature = {.name = "solution"};
    for (size_t i = 0; i < first->arguments.count; i++) {
        const char *name =
            first->names.count ? first->names.items[i] : string_printf(arena, "arg%zu", i + 1);
        Texts values = study_arguments(study, i);
        LIST_PUSH(arena, &signature.parameters, {name, parameter_guess(study, name, &values)});
    }
    if (first->prefix_of) {
        signature.result = (Type){TYPE_INT, 0};
    } else if (!study->examples.is_table && signature.parameters.count &&
               is_in_place(study, signature.parameters.items)) {
        signature.result = (Type){TYPE_VOID, 0};
    } else {
        signature.result = result_guess(study, &signature.parameters);
    }
    LIST_PUSH(arena, &study->signatures, signature);
}

Text study_input(const Study *study, const Example *example) {
    if (study->examples.kind == EXAMPLE_TEXT) {
        return example->arguments.items[0];
    }
    bool is_named = study->examples.kind == EXAMPLE_CALL && study->signatures.count;
    Buffer input = {.arena = study->arena};
    buffer_add_char(&input, is_named ? '{' : '[');
    for (size_t i = 0; i < example->arguments.count; i++) {
        buffer_add_string(&input, i ? ", " : "");
        if (is_named) {
            json_add_string(&input, text_of(study->signatures.items[0].parameters.items[i].name));
            buffer_add_string(&input, ": ");
        }
        buffer_add(&input, example->arguments.items[i]);
    }
    buffer_add_char(&input, is_named ? '}' : ']');
    return text_of(buffer_string(&input));
}
