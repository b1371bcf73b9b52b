#include "suite/signature_key.h"

#include <string.h>

#include "value/json.h"
#include "value/json_check.h"

static const char prefix_mark[] = "[:return]";

/* An error points into `text`. If that is a decoded copy and not a part of the file, pass its JSON
 * string as `whole`. */
static bool add_signature(const JsonFile *file, Text text, Text whole, Problem *problem) {
    Signature signature;
    Text fault;
    Error error = {.arena = file->arena};
    if (!signature_parse(file->arena, text, &signature, &fault, &error)) {
        return json_file_fail(file, whole.size ? whole : fault, "%s", error.cause);
    }
    LIST_PUSH(file->arena, &problem->signatures, signature);
    return true;
}

static bool add_signature_string(const JsonFile *file, Text value, Problem *problem) {
    if (json_kind(value) != JSON_STRING) {
        return json_file_refuse(file, value, "signature",
                                "a string such as \"f(nums: int[]) -> int\", or for a design "
                                "problem an array of them");
    }
    if (text_find(value, "\\")) {
        return add_signature(file, json_decode_string(file->arena, value), value, problem);
    }
    return add_signature(file, json_inside(value), (Text){0}, problem);
}

/* Checks the last of a design problem's signatures, which was read from `value`. */
static void check_method(const JsonFile *file, Text value, const Signatures *methods) {
    const Signature *newest = &methods->items[methods->count - 1];
    if (methods->count == 1 && newest->result.base != TYPE_VOID) {
        json_file_fail(file, value,
                       "an array of signatures is a class, and its first is the constructor, which "
                       "has no \"->\"; for a function, write the string without [ and ]");
    }
    if (signature_has_roles(newest)) {
        json_file_fail(file, value,
                       "a class's methods take and return plain types: \"in\", \"at\", \"of\", "
                       "\"unpassed\" and \"undone by\" are only for a function");
    }
    const Shape *node = signature_site_node(newest);
    if (node &&
        LIST_ANY(each, methods, signature_site_node(each) && signature_site_node(each) != node)) {
        json_file_fail(file, value, "the class has two types that solvers both call Node");
    }
    for (size_t i = 1; i + 1 < methods->count; i++) {
        if (names_match(text_of(newest->name), text_of(methods->items[i].name))) {
            json_file_fail(file, value, "two methods are named \"%s\": give each its own name",
                           newest->name);
        }
    }
}

void signature_key_read(const JsonFile *file, Text value, Problem *problem) {
    problem->is_design = json_kind(value) == JSON_ARRAY;
    Texts items = problem->is_design ? json_items(file->arena, value) : (Texts){&value, 1};
    FOR_EACH(item, &items) {
        if (add_signature_string(file, *item, problem) && problem->is_design) {
            check_method(file, *item, &problem->signatures);
        }
    }
    if (items.count == 0) {
        json_file_fail(file, value,
                       "a design problem's \"signature\" lists the constructor and then the "
                       "methods: [\"Counter(start: int)\", \"next() -> int\"]");
    }
}

bool signature_flag_read(Arena *arena, const char *text, Problem *problem, Error *error) {
    Document document = document_of(arena, "--signature", text_of(text));
    JsonFile file = json_file_of(arena, &document, error);
    if (!text_starts_with(text_trim(document.text), "[")) {
        return add_signature(&file, document.text, (Text){0}, problem);
    }
    Texts values;
    if (!json_check_document(arena, &document, &values, error)) {
        return false;
    }
    if (values.count > 1) {
        return error_at(error, &document, values.items[1], "more follows the array: remove it");
    }
    signature_key_read(&file, values.items[0], problem);
    return json_file_is_sound(&file);
}

static const Parameter *answer_parameter(const Problem *problem) {
    return LIST_FIND(parameter, &problem->signatures.items[0].parameters,
                     strcmp(parameter->name, problem->answer.argument) == 0);
}

static void check_answer_rule(const JsonFile *file, Text value, const Problem *problem) {
    const Signature *signature = &problem->signatures.items[0];
    const Parameter *parameter = answer_parameter(problem);
    bool is_array = parameter && (parameter->type.depth > 0 || parameter->type.base == TYPE_ANY);
    bool returns_count = type_equal(signature->result, (Type){.base = TYPE_INT}) ||
                         type_equal(signature->result, (Type){.base = TYPE_LONG});
    if (problem->is_design) {
        json_file_fail(file, value,
                       "a design problem's answer is what its calls return: remove \"answer\"");
    } else if (!parameter) {
        json_file_fail(file, value, "\"answer\" must name a parameter of %s, and \"%s\" is not one",
                       signature_format(file->arena, signature), problem->answer.argument);
    } else if (signature_has_roles(signature) &&
               (parameter->role || signature->result_role || signature->inverse ||
                problem->answer.is_prefix)) {
        json_file_fail(file, value, "the signature %s cannot have this \"answer\": remove it",
                       signature_format(file->arena, signature));
    } else if (problem->answer.is_prefix && !(is_array && returns_count)) {
        json_file_fail(file, value,
                       "%s needs an array, and a function that returns its new length (-> int), "
                       "but the signature is %s",
                       prefix_mark, signature_format(file->arena, signature));
    }
}

void answer_key_read(const JsonFile *file, Text value, Problem *problem) {
    Text written = text_of(json_file_string(file, value, "answer"));
    Text name = text_of(text_replace(file->arena, written, " ", ""));
    problem->answer.is_prefix = text_ends_with(name, prefix_mark);
    name.size -= problem->answer.is_prefix ? strlen(prefix_mark) : 0;
    problem->answer.argument = text_copy(file->arena, name);
    if (name.size == 0 || text_leading_word(name).size < name.size) {
        json_file_refuse(file, value, "answer",
                         "a parameter's name, as in \"nums\" or \"nums[:return]\"");
    } else if (problem->signatures.count) {
        check_answer_rule(file, value, problem);
    }
}

Type problem_answer_type(const Problem *problem) {
    const Signature *signature = &problem->signatures.items[0];
    if (problem->answer.argument) {
        return answer_parameter(problem)->type;
    }
    if (signature->result.base == TYPE_VOID && signature->parameters.count) {
        return signature->parameters.items[0].type;
    }
    return signature->result;
}
