#include "value/arguments.h"

#include "support/unit.h"

/* The tables write ' for ". */
static Text json(const char *written) {
    return text_of(text_replace(arena, text_of(written), "'", "\""));
}

static Signature parse(const char *text) {
    Signature signature;
    Text fault;
    ck_assert(signature_parse(arena, text_of(text), &signature, &fault, &(Error){.arena = arena}));
    return signature;
}

static void add_arguments(Buffer *buffer, const Texts *arguments) {
    FOR_EACH(argument, arguments) {
        buffer_printf(buffer, "<%.*s>", TEXT_FORMAT(*argument));
    }
}

static void assert_outcome(Buffer *outcome, const char *expected) {
    ck_assert_str_eq(buffer_string(outcome), json(expected).data);
}

static const struct {
    const char *signature;
    bool lenient;
    const char *input;
    const char *outcome;
} bindings[] = {
    {"f()", false, "[]", ""},
    {"f(a: int[], k: int)", false, "[[1], 2]", "<[1]><2>"},
    {"f(a: int[], maxK: int)", false, "{'max_k': 2, 'a': [1]}", "<[1]><2>"},
    {"f(n: int, N: int)", false, "{'N': 2, 'n': 1}", "<1><2>"},
    {"f(a: int[])", false, "[[1]]", "<[1]>"},
    {"f(a: int[])", false, "[1]", "<[1]>"},
    {"f(a: int[])", false, "[]", "<[]>"},
    {"f(a: int[][])", false, "[[1]]", "<[[1]]>"},
    {"f(a: int[][])", false, "[[]]", "<[]>"},
    {"f(root: TreeNode)", false, "[1, null, 2]", "<[1, null, 2]>"},
    {"f(n: int)", false, "7", "<7>"},
    {"f(a: int, b: int)", true, "{'y': 1, 'x': 2}", "<1><2>"},
    {"f(a: int, b: int)", true, "{'b': 1, 'a': 2}", "<2><1>"},
    {"f(a: int)", false, "{'x': 1}", "'x': 'x' is not a parameter of f(a: int)"},
    {"f(a: int)", false, "{'a': 1, 'a': 2}", "'a': 'a' is given twice"},
    {"f(a: int)", false, "{}", "{}: the input has no 'a'"},
    {"f(a: int)", false, "[1, 2]", "[1, 2]: f(a: int) takes 1 argument, but 2 are given"},
    {"f(a: int[])", false, "[[1, true]]",
     "true: 'a[1]' must be an int, but it is the boolean true"},
    {"f(a: int[])", false, "[1, null]", "null: 'a[1]' must be an int, but it is null"},
};

START_TEST(an_input_is_bound_to_parameters) {
    Signature signature = parse(bindings[_i].signature);
    Error error = {.arena = arena};
    Buffer outcome = {.arena = arena};
    Texts arguments;
    Text fault;
    if (arguments_bind(arena, &signature, bindings[_i].lenient, json(bindings[_i].input),
                       &arguments, &fault, &error)) {
        add_arguments(&outcome, &arguments);
    } else {
        buffer_printf(&outcome, "%.*s: %s", TEXT_FORMAT(fault), error.cause);
    }
    assert_outcome(&outcome, bindings[_i].outcome);
}
END_TEST

static const struct {
    const char *input;
    bool is_calls;
    const char *outcome;
} designs[] = {
    {"[['Sum', 'add', 'get_total'], [[[1, 2]], [3], [null]]]", true, "0<[1, 2]>1<3>2"},
    {"[['Sum'], [[1, 2]]]", true, "0<[1, 2]>"},
    {"[['add'], [[1]]]", true, "'add' is not the constructor of Sum"},
    {"[['Sum', 'Sum'], [[[]], [[]]]]", true, "'Sum' is not a method of Sum"},
    {"[['Sum', 'add'], [[[]], []]]", true, "add(x: int) takes 1 argument, but 0 are given"},
    {"[['Sum', 'add'], [[[]]]]", false, "there are 2 calls, but 1 lists of arguments"},
    {"[[], []]", false, "names, then their arguments: [['Sum', ...]"},
};

START_TEST(calls_are_bound_to_methods) {
    Signatures methods = {0};
    LIST_PUSH(arena, &methods, parse("Sum(start: int[])"));
    LIST_PUSH(arena, &methods, parse("add(x: int)"));
    LIST_PUSH(arena, &methods, parse("getTotal() -> int"));
    Text input = json(designs[_i].input);
    ck_assert_int_eq(input_is_calls(input), designs[_i].is_calls);
    Error error = {.arena = arena};
    Buffer outcome = {.arena = arena};
    Calls calls;
    Text fault;
    if (!calls_bind(arena, &methods, input, &calls, &fault, &error)) {
        ASSERT_CONTAINS(error.cause, json(designs[_i].outcome).data);
        return;
    }
    FOR_EACH(call, &calls) {
        buffer_printf(&outcome, "%zu", call->method);
        add_arguments(&outcome, &call->arguments);
    }
    assert_outcome(&outcome, designs[_i].outcome);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, an_input_is_bound_to_parameters, bindings);
    ADD_TABLE_TEST(tests, calls_are_bound_to_methods, designs);
}
