#include "base/buffer.h"
#include "engine/run/driver_reply.h"
#include "support/unit.h"

static const struct {
    const char *text;
    const char *values; /* each followed by a bar */
    ReplyFailure failure;
    const char *explanation;
} replies[] = {
    {"", "", REPLY_NO_FAILURE, ""},
    {"=1\n", "1|", REPLY_NO_FAILURE, ""},
    {"=null\n\n=[1, NaN]\n", "null|[1, NaN]|", REPLY_NO_FAILURE, ""},
    {"=1\n=12", "1|", REPLY_NO_FAILURE, ""},
    {"=1\n=[2,\n!boom\n  at a.c:3\n", "1|", REPLY_THREW, "boom\n  at a.c:3"},
    {"?a cycle\n=1\n", "", REPLY_BAD_ANSWER, "a cycle\n=1"},
    {"=1\nM", "1|", REPLY_OUT_OF_MEMORY, ""},
    {"#a.py:1: no", "", REPLY_SYNTAX_ERROR, "a.py:1: no"},
    {"=1 2\n=3\n", "", REPLY_BAD_ANSWER,
     "the answer is no JSON value: more follows the first value"},
    {"=[\"\\u0000ListNode\",1,7,0]\n=[\"\\u0000ListNode\",1,7,-1]\n!later", "[7]|",
     REPLY_BAD_ANSWER, "the list has a cycle"},
    {"stray\n=1\n", "1|", REPLY_NO_FAILURE, ""},
};

static Reply parse(const char *text) {
    return reply_parse(arena, string_copy(arena, text), text_of(text).size, 1000);
}

START_TEST(a_reply_gives_its_values_and_its_failure) {
    Reply reply = parse(replies[_i].text);
    Buffer values = {.arena = arena};
    FOR_EACH(value, &reply.values) {
        buffer_printf(&values, "%.*s|", TEXT_FORMAT(*value));
    }
    ASSERT_TEXT(buffer_text(&values), replies[_i].values);
    ck_assert_int_eq(reply.failure, replies[_i].failure);
    ASSERT_TEXT(reply.explanation, replies[_i].explanation);
}
END_TEST

START_TEST(the_times_of_calls_add_up) {
    Reply reply = parse("t40\n=1\nt2\n=2\nt-5\ntx\nt1e30\n");
    ck_assert_int_eq(reply.call_ns, 42);
    ck_assert_uint_eq(reply.values.count, 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_times_of_calls_add_up);
    ADD_TABLE_TEST(tests, a_reply_gives_its_values_and_its_failure, replies);
}
