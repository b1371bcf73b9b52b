#include "value/json_check.h"

#include "support/unit.h"
#include "value/json.h"

/* The compact top-level values with spaces between them, or "place: cause". */
static const char *check(Text content) {
    Document document = document_of(arena, "f", content);
    Error error = {.arena = arena};
    Texts values;
    if (!json_check_document(arena, &document, &values, &error)) {
        return string_printf(arena, "%s: %s", error.place, error.cause);
    }
    Buffer all = {.arena = arena};
    FOR_EACH(value, &values) {
        buffer_add_string(&all, all.size ? " " : "");
        json_add_compact(&all, *value);
    }
    return buffer_string(&all);
}

typedef struct Row {
    const char *content;
    const char *outcome;
} Row;

static const Row accepted[] = {
    {" \n", ""},
    {"[0,10, 2,3.5,4,5e1,6, ]", "[0,10,2,3.5,4,5e1,6]"},
    {"[1, -0.5E+2, true, null, \"\\u00e9é\"]", "[1,-0.5E+2,true,null,\"\\u00e9é\"]"},
    {"{\"a\": [1,], } // end", "{\"a\":[1]}"},
    {"[/* \" ] */1// ]\r, /**/]", "[1]"},
    {"[\"// /* \"]", "[\"// /* \"]"},
    {"{}\n{},\n[]", "{} {} []"},
    {"[1,\u00a02\u200b]\ufeff[]", "[1,2] []"},
};

START_TEST(what_people_write_is_read) {
    ck_assert_str_eq(check(text_of(accepted[_i].content)), accepted[_i].outcome);
}
END_TEST

static const Row refused[] = {
    {"[1\n 2]", "f:2:2: expected ',' or ']'"},
    {"/* a\nb */ [True]", "f:2:7: True is Python's spelling"},
    {"{'a': 1}", "f:1:2: single quotes are Python's spelling"},
    {"{a: 1}", "f:1:2: expected a key in double quotes"},
    {"{\"a\" 1}", "f:1:6: expected ':'"},
    {"[“a”]", "f:1:2: this is a curly quote"},
    {"[nullx]", "f:1:2: expected a value: a string needs double quotes"},
    {"[,]", "f:1:2: expected a value"},
    {"[1,,]", "f:1:4: expected a value"},
    {"[[1]", "f:1:1: this bracket is never closed"},
    {"[1}", "f:1:3: expected ',' or ']'"},
    {"[]]", "f:1:3: this bracket closes nothing"},
    {"[01]", "f:1:2: a JSON number takes no leading zero"},
    {"[1,02,3]", "f:1:4: a JSON number takes no leading zero"},
    {"[1,2,", "f:1:1: this bracket is never closed"},
    {"[1.]", "f:1:4: expected a digit after the point"},
    {"[1e]", "f:1:4: an exponent needs digits"},
    {"[-Infinity]", "f:1:3: JSON has no infinity"},
    {"[\"a\n\"]", "f:1:2: this string is not closed"},
    {"\"a\\", "f:1:3: JSON has no such escape"},
    {"\"\\u12\"", "f:1:2: \\u needs four hexadecimal digits"},
    {"\"\t\"", "f:1:2: a control character"},
    {"\"caf\xe9\"", "f:1:5: this text is not UTF-8"},
    {"```json\n[]\n```", "f:1:1: this is a Markdown fence"},
    {"[] /* a", "f:1:4: this comment is never closed"},
    {"[1 /* a", "f:1:4: this comment is never closed"},
    {"[1 # one\n]", "f:1:4: a comment starts with //"},
};

START_TEST(a_fault_is_named_where_it_is) {
    ASSERT_CONTAINS(check(text_of(refused[_i].content)), refused[_i].outcome);
}
END_TEST

static const char *nested(size_t depth) {
    Buffer text = {.arena = arena};
    buffer_add_repeated(&text, '[', depth);
    buffer_add_repeated(&text, ']', depth);
    return buffer_string(&text);
}

START_TEST(nesting_has_a_limit) {
    ck_assert_str_eq(check(text_of(nested(JSON_DEPTH_LIMIT))), nested(JSON_DEPTH_LIMIT));
    ASSERT_CONTAINS(check(text_of(nested(1000000))), "f:1:1001: values are nested more than");
}
END_TEST

static const char sample[] =
    "{\"a\": [-1.5e3, true, \"é\\u0041\\n\"], /* c */ \"b\": {\"\": null}}";

START_TEST(no_truncation_is_accepted) {
    for (size_t size = 1; size < strlen(sample); size++) {
        const char *outcome = check((Text){sample, size});
        ck_assert_msg(text_starts_with(text_of(outcome), "f:1:"), "%zu: %s", size, outcome);
    }
}
END_TEST

/* Whatever is accepted must be safe to take apart, and be strict JSON once it is compact. */
START_TEST(no_changed_byte_misleads_the_reader) {
    static const char replacements[] = "\0\"\\/,:[]{}0- \n\xff";
    for (size_t at = 0; at < strlen(sample); at++) {
        for (size_t i = 0; i + 1 < sizeof replacements; i++) {
            char *changed = text_copy(arena, text_of(sample));
            changed[at] = replacements[i];
            Text outcome = text_of(check((Text){changed, strlen(sample)}));
            Text value;
            ck_assert_msg(text_starts_with(outcome, "f:") ||
                              json_check_answer(outcome, &value, &(Error){.arena = arena}),
                          "%s gives %s", changed, outcome.data);
        }
    }
}
END_TEST

static const struct {
    const char *text;
    const char *value; /* NULL if it is refused */
} answers[] = {
    {" [1, 2]\r\n", "[1, 2]"},
    {"[NaN,-Infinity,Infinity]", "[NaN,-Infinity,Infinity]"},
    {"\"\xff\"", "\"\xff\""},
    {"", NULL},
    {"1 2", NULL},
    {"[1,]", NULL},
    {"1 // c", NULL},
    {"[\u00a01]", NULL},
};

START_TEST(an_answer_is_one_strict_value) {
    Text value;
    bool is_json = json_check_answer(text_of(answers[_i].text), &value, &(Error){.arena = arena});
    ck_assert_pstr_eq(is_json ? text_copy(arena, value) : NULL, answers[_i].value);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, what_people_write_is_read, accepted);
    ADD_TABLE_TEST(tests, a_fault_is_named_where_it_is, refused);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, no_truncation_is_accepted);
    tcase_add_test(tests, no_changed_byte_misleads_the_reader);
    ADD_TABLE_TEST(tests, an_answer_is_one_strict_value, answers);
}
