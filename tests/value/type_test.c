#include "value/type.h"

#include "support/unit.h"

typedef struct Row {
    Type type;
    const char *value;
    const char *outcome;
} Row;

static const Row fitting[] = {
    {{.base = TYPE_INT, .depth = 1}, "[3.0, 1e3, -0, -2147483648]", "[3,1000,0,-2147483648]"},
    {{.base = TYPE_LONG}, "9223372036854775807", "9223372036854775807"},
    {{.base = TYPE_DOUBLE, .depth = 2}, "[[], [2, 2.5, 1e3]]", "[[],[2.0,2.5,1e3]]"},
    {{.base = TYPE_CHAR, .depth = 1}, "[\"a\", \"한\", \"\\n\"]", "[\"a\",\"한\",\"\\n\"]"},
    {NODE_TYPE(SHAPE_LIST, 1), "[null, [1.0]]", "[[],[1]]"},
    {NODE_TYPE(SHAPE_TREE, 0), "[1, null, 2, null, null]", "[1,null,2]"},
    {NODE_TYPE(SHAPE_TREE, 0), "[null]", "[]"},
    {{.base = TYPE_INT, .depth = 1}, "[-999999999, 2147483647]", "[-999999999,2147483647]"},
    {{.base = TYPE_LONG, .depth = 1}, "[1, -0]", "[1,0]"},
    {{.base = TYPE_INT, .depth = 2}, "[[1], [1E1]]", "[[1],[10]]"},
    {{.base = TYPE_ANY, .depth = 1}, "[1.0, {\"a\": null}]", "[1.0,{\"a\":null}]"},
    {{.base = TYPE_VOID}, "null", "null"},
};

START_TEST(a_value_that_fits_has_one_spelling) {
    Text value = text_of(fitting[_i].value);
    TypeMismatch mismatch;
    ck_assert(type_check(arena, fitting[_i].type, value, &mismatch));
    Buffer normal = {.arena = arena};
    type_add_normalized(&normal, fitting[_i].type, value);
    ck_assert_str_eq(buffer_string(&normal), fitting[_i].outcome);
}
END_TEST

static const Row unfitting[] = {
    {{.base = TYPE_INT, .depth = 1}, "[1, 2147483648]", "needs over 32 bits: make the type long"},
    {{.base = TYPE_INT}, "2147483648", "needs over 32 bits: make the type long"},
    {{.base = TYPE_LONG}, "9223372036854775808", "needs over 64 bits"},
    {{.base = TYPE_INT, .depth = 2},
     "[[], [1, 1.5]]",
     "[1][1] must be an int, but it is the number 1.5"},
    {{.base = TYPE_INT, .depth = 1}, "null", " must be an array (int[]), but it is null"},
    {{.base = TYPE_BOOL}, "1", "must be a bool"},
    {{.base = TYPE_CHAR}, "\"\"", "must be a char"},
    {{.base = TYPE_CHAR}, "\"ab\"", "must be a char"},
    {NODE_TYPE(SHAPE_LIST, 0), "[1, null]", "[1] must be an int, but it is null"},
    {NODE_TYPE(SHAPE_TREE, 0), "[1, null, null, 2]", "[3] has no parent"},
    {{.base = TYPE_ANY, .depth = 1}, "{}", "must be an array (any[]), but it is an object"},
};

START_TEST(a_mismatch_has_a_path) {
    TypeMismatch mismatch;
    ck_assert(!type_check(arena, unfitting[_i].type, text_of(unfitting[_i].value), &mismatch));
    ASSERT_CONTAINS(string_printf(arena, "%s %s", mismatch.path, mismatch.cause),
                    unfitting[_i].outcome);
}
END_TEST

static const struct {
    Type declared;
    Type wanted;
    bool serves;
} pairs[] = {
    {{.base = TYPE_LONG, .depth = 1}, {.base = TYPE_INT, .depth = 1}, true},
    {{.base = TYPE_STRING, .depth = 2}, {.base = TYPE_CHAR, .depth = 2}, true},
    {{.base = TYPE_INT, .depth = 1}, NODE_TYPE(SHAPE_LIST, 0), true},
    {{.base = TYPE_ANY}, NODE_TYPE(SHAPE_TREE, 1), true},
    {{.base = TYPE_INT, .depth = 1}, {.base = TYPE_INT, .depth = 2}, false},
    {{.base = TYPE_INT}, {.base = TYPE_BOOL}, false},
    {NODE_TYPE(SHAPE_LIST, 0), NODE_TYPE(SHAPE_TREE, 0), false},
    {{.base = TYPE_ANY, .depth = 1}, {.base = TYPE_INT}, false},
    {{.base = TYPE_UNSUPPORTED}, {.base = TYPE_ANY}, false},
};

START_TEST(a_type_serves_where_the_same_json_suits) {
    ck_assert_int_eq(type_serves(pairs[_i].declared, pairs[_i].wanted), pairs[_i].serves);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_value_that_fits_has_one_spelling, fitting);
    ADD_TABLE_TEST(tests, a_mismatch_has_a_path, unfitting);
    ADD_TABLE_TEST(tests, a_type_serves_where_the_same_json_suits, pairs);
}
