#include "import/draft/blank.h"

#include "suite/signature_key.h"

typedef enum Side {
    SIDE_INPUT,
    SIDE_ANSWER,
} Side;

/* The sides differ, so that an array which is left as it came is wrong. */
static const char *const samples[TYPE_NODE][2] = {
    [TYPE_ANY] = {"1", "2"},          [TYPE_VOID] = {"null", "null"},
    [TYPE_INT] = {"1", "2"},          [TYPE_LONG] = {"1", "2"},
    [TYPE_DOUBLE] = {"0.5", "1.5"},   [TYPE_BOOL] = {"false", "true"},
    [TYPE_CHAR] = {"\"a\"", "\"b\""}, [TYPE_STRING] = {"\"one\"", "\"two\""},
};

static const char *sample_of(Arena *arena, Type type, Side side) {
    const char *const *pair = type.shape ? type.shape->samples : samples[type.base];
    Buffer json = {.arena = arena};
    buffer_add_repeated(&json, '[', (size_t)type.depth);
    buffer_add_string(&json, pair[side]);
    if (type.depth > 0) {
        buffer_printf(&json, ",%s", pair[!side]);
    }
    buffer_add_repeated(&json, ']', (size_t)type.depth);
    return buffer_string(&json);
}

static const char *arguments_of(Arena *arena, const Signature *signature, bool by_name) {
    Strings arguments = {0};
    FOR_EACH(parameter, &signature->parameters) {
        const char *value = sample_of(arena, parameter->type, SIDE_INPUT);
        LIST_PUSH(arena, &arguments,
                  by_name ? string_printf(arena, "\"%s\":%s", parameter->name, value) : value);
    }
    return string_printf(arena, by_name ? "{%s}" : "[%s]", strings_join(arena, &arguments, ","));
}

static DraftCase design_case(Arena *arena, const Signatures *methods) {
    Strings names = {0};
    Strings arguments = {0};
    Strings results = {0};
    FOR_EACH(method, methods) {
        LIST_PUSH(arena, &names, string_printf(arena, "\"%s\"", method->name));
        LIST_PUSH(arena, &arguments, arguments_of(arena, method, false));
        LIST_PUSH(arena, &results, sample_of(arena, method->result, SIDE_ANSWER));
    }
    const char *input = string_printf(arena, "[[%s],[%s]]", strings_join(arena, &names, ","),
                                      strings_join(arena, &arguments, ","));
    const char *expected = string_printf(arena, "[%s]", strings_join(arena, &results, ","));
    return (DraftCase){.input = text_of(input), .expected = text_of(expected)};
}

static DraftCase made_up_case(Arena *arena, const Problem *problem) {
    if (problem->is_design) {
        return design_case(arena, &problem->signatures);
    }
    if (problem->signatures.count == 0) {
        return (DraftCase){.input = text_of("\"1 2\\n\""), .expected = text_of("\"3\\n\"")};
    }
    return (DraftCase){
        .input = text_of(arguments_of(arena, problem->signatures.items, true)),
        .expected = text_of(sample_of(arena, answer_type(problem), SIDE_ANSWER)),
    };
}

Draft draft_blank(Arena *arena, const Problem *problem) {
    Draft draft = {0};
    draft_set_signatures(arena, &draft, &problem->signatures, problem->is_design);
    if (problem->signatures.count == 0) {
        draft_set_string(arena, &draft, "mode", text_of("program"));
    }
    DraftCase test = made_up_case(arena, problem);
    test.name = "made up: replace me";
    LIST_PUSH(arena, &draft.cases, test);
    return draft;
}
