#include "compare/compare.h"
#include "support/unit.h"

#define TOKENS .comparison.whitespace = WHITESPACE_TOKENS
#define EXACT .comparison.whitespace = WHITESPACE_EXACT
#define ANY .comparison.order = ORDER_ANY
#define DEEP .comparison.order = ORDER_ANY_DEEP
#define ANY_CASE .comparison.ignore_case = CASE_IGNORED
#define CLOSE .comparison.has_tolerance = true, .comparison.tolerance = 1e-6
#define ENDING .comparison.match = MATCH_ENDING
#define NUMBERS .comparison.match = MATCH_NUMBERS
#define FORTY "0123456789012345678901234567890123456789"

typedef struct Row {
    const char *expected;
    const char *actual;
    const char *says;
    Comparison comparison;
} Row;

#define ROW(wanted, got, ...)                                                                      \
    { .expected = (wanted), .actual = (got), __VA_ARGS__ }

static const Row matches[] = {
    ROW("1\n2\n", "1\r\n2\r\n"),
    ROW("1\n2\n", "1\r2"),
    ROW("1 2\n\n 3", "1 2 \t\n  \n 3\n\n"),
    ROW("", "\n"),
    ROW("4 5\n", "\n4\n\t5", TOKENS),
    ROW("yes été Straße σοφός ёж", "YES ÉTÉ STRAẞE ΣΟΦΌΣ ЁЖ", ANY_CASE),
    ROW("ǆ ა ⓐ straße", "Ǆ Ა Ⓐ STRASSE", ANY_CASE),
    ROW("maß\nﬁn\n", "FIN\nMASS\n", ANY_CASE, ANY),
    ROW("été", "éTé", .comparison.ignore_case = CASE_IGNORED_ASCII),
    ROW("NO\n", "Enter n: NO\n", NUMBERS),
    ROW("x 3.000000\n", "x 3\n", CLOSE),
    ROW("0.5 1000000", "+.5000001 1.000001e6", CLOSE),
    ROW("a b\n\nc\n", "c \r\n\r\na b", ANY),
    ROW("a b\nc\n", "c\n\n a  b", ANY, TOKENS),
    ROW("a b\nc\n", "a b c", ANY, TOKENS),
    ROW("a \nb\n", "b\na \n", ANY, EXACT),
    ROW("a b\nc\n", "C\nB A\n", DEEP, ANY_CASE),
    ROW("1.0 b\n1.0000001 a\n", "1 a\n1.0000002 b\n", ANY, CLOSE),
    ROW("4\n5\n", "Enter 2 numbers: 4 5", ENDING, EXACT),
    ROW("yes 0.5", "n? YES 0.5000001\n", ENDING, ANY_CASE, CLOSE),
    ROW("a\nb\n", "n?\nb\na\n", ENDING, ANY),
    ROW("", "Enter n: ", ENDING),
    ROW("42\n", "Enter n:42\n", ENDING),
    ROW("-4 2", "Number 1:Number 2:-4 2", ENDING),
    ROW("42", "Number 1:Number 2:42", ENDING),
    ROW("x=3:05 ok", "when?x=3:05 ok", ENDING),
    ROW("a:b", "a:b", ENDING),
    ROW("ok\nx=1\n", "x=1\nok\n", ENDING, ANY),
    ROW("Sum: 42", "Enter num1: it is 42.", NUMBERS),
    ROW("-3 3.5 0.5 1000 7", "x=-3,y=3.50 (.5) 1e3 +007eggs", NUMBERS),
    ROW("3 4 5 6 7 8 9", "3-4 5x6 wait...7 --8 合計は9です", NUMBERS),
    ROW("0.333333", "about 0.3333333!", NUMBERS, CLOSE),
    ROW("1 2\n3\n", "go\nc: 3\na: 1, 2", NUMBERS, ANY),
};

#define AT_THE_END " (the output must end with the answer)"
#define OF_NUMBERS " (every number in the output counts, and nothing else)"

static const Row messages[] = {
    ROW("ss", "ß", "line 1, column 1: expected \"ss\", got \"ß\"",
        .comparison.ignore_case = CASE_IGNORED_ASCII),
    ROW("NO", "n? YES", "line 1, column 4: expected \"NO\", got \"YES\"" AT_THE_END, NUMBERS),
    ROW("", "n? 5", "line 1, column 4: expected the end of the output, got \"5\"" AT_THE_END,
        ENDING),
    ROW("a\nété 15\n", "a\nété 16\n", "line 2, column 5: expected \"15\", got \"16\""),
    ROW("4 5\n", "4\n5\n", "line 1, column 2: expected \" 5\", got \"\\n5\""),
    ROW("7\n", "\n7\n", "line 1, column 1: expected \"7\", got \"\\n7\""),
    ROW("a b", "a\tb", "line 1, column 2: expected \" b\", got \"\\tb\""),
    ROW("a b", "a\u00a0b", "line 1, column 1: expected \"a\", got \"a\\u00a0b\""),
    ROW("ab", "a b", "line 1, column 1: expected \"ab\", got \"a\"", TOKENS),
    ROW("1\n", "1\r\n", "line 1, column 2: expected \"\\n\", got \"\\r\\n\"", EXACT),
    ROW("1\n", "1", "line 1, column 2: expected \"\\n\", but the output ends early", EXACT),
    ROW("1\n2\n", "1\n", "line 2, column 1: expected \"2\", but the output ends early"),
    ROW("1\n\n 2\n", "1", "line 3, column 2: expected \"2\", but the output ends early"),
    ROW("1 2\n", "1\n", "line 1, column 2: expected \"2\", but the output ends early"),
    ROW("1\n", "1\n2\n", "line 2, column 1: expected the end of the output, got \"2\""),
    ROW("0\n", "", "the output is empty; expected \"0\""),
    ROW("3.0", "3", "line 1, column 1: expected \"3.0\", got \"3\""),
    ROW("1.5", "nan", "line 1, column 1: expected \"1.5\", got \"nan\"", CLOSE),
    ROW("1e308", "inf", "line 1, column 1: expected \"1e308\", got \"inf\"", CLOSE),
    ROW("16", "0x10", "line 1, column 1: expected \"16\", got \"0x10\"", CLOSE),
    ROW("1 2", "1.0  2", "line 1, column 4: expected \" 2\", got \"  2\"", CLOSE),
    ROW("\xfe", "\xff", "line 1, column 1: expected \"\\xfe\", got \"\\xff\"", ANY_CASE),
    ROW("a", "\x1b[1ma", "line 1, column 1: expected \"a\", got \"\\x1b[1ma\""),
    ROW(FORTY "é", FORTY "è", "line 1, column 41: expected …\"0123456789é\", got …\"0123456789è\""),
    ROW("a b\nc\n", "c\nb a\n", "the line \"a b\" is missing, and the line \"b a\" is extra", ANY),
    ROW("a\nb\n", "b\n\na\n", "expected 2 lines, got 3: the line \"\" is extra", ANY),
    ROW("a\nb\n", "b\na", "line 2, column 2: expected \"\\n\", but the output ends early", ANY,
        EXACT),
    ROW("a b\nc\n", "a\nb c\n", "the line \"a b\" is missing, and the line \"a\" is extra", DEEP),
    ROW("42\n", "n: 142\n", "line 1, column 4: expected \"42\", got \"142\"" AT_THE_END, ENDING),
    ROW("42", "n:142", "line 1, column 3: expected \"42\", got \"142\"" AT_THE_END, ENDING),
    ROW("42", "n=-42", "line 1, column 3: expected \"42\", got \"-42\"" AT_THE_END, ENDING),
    ROW("42", "12:42", "line 1, column 1: expected \"42\", got \"12:42\"" AT_THE_END, ENDING),
    ROW("2:3", "t 1:2:3", "line 1, column 3: expected \"2:3\", got \"1:2:3\"" AT_THE_END, ENDING),
    ROW("5", "é: -5", "line 1, column 4: expected \"5\", got \"-5\"" OF_NUMBERS, NUMBERS),
    ROW("5", "5 of 9", "line 1, column 6: expected no more numbers, got \"9\"" OF_NUMBERS, NUMBERS),
    ROW("5 6", "5 then",
        "line 1, column 2: expected \"6\", but the output has no more numbers" OF_NUMBERS, NUMBERS),
    ROW("9007199254740993", "9007199254740992",
        "line 1, column 1: expected \"9007199254740993\", got \"9007199254740992\"" OF_NUMBERS,
        NUMBERS),
    ROW("1\n2\n", "b 2\nc 3\n", "the line \"1\" is missing, and the line \"3\" is extra", NUMBERS,
        ANY),
};

#define PROMPT "the right answer follows other text: print prompts and notes to standard error"

static const Row hints[] = {
    ROW("4 5\n", "4\n5\n", "only whitespace differs"),
    ROW("7\n", "\n7\n", "only whitespace differs"),
    ROW("1\n", "1", "only whitespace at the ends of lines differs", EXACT),
    ROW("Yes\n", "YES\n", "only letter case differs"),
    ROW("a\nb\n", "b\na\n", "same lines in another order"),
    ROW("a b\n", "b a\n", "same words in another order"),
    ROW("3.000000\n", "3\n", "the numbers are close: check the precision and rounding"),
    ROW("1000000\n", "1000001\n", ""),
    ROW("4 5\n", "Enter n: 4 5\n", PROMPT),
    ROW("5\n", "sum=5\n", PROMPT),
    ROW("yes\n", "prime?yes\n", PROMPT),
    ROW("5\n", "It is 5.\n",
        "the numbers are right, but there is other text: print only the answer"),
    ROW("yes 5\n", "no 5\n", ""),
    ROW("5\n", "Enter n: 15\n", ""),
    ROW("5\n", "4 5\n", ""),
    ROW("", "Enter n: ", ""),
};

static bool compare_row(const Row *row, Difference *difference) {
    return texts_match(arena, &row->comparison, text_of(row->expected), text_of(row->actual),
                       difference);
}

START_TEST(right_answers_match) {
    Difference difference;
    ck_assert_msg(compare_row(&matches[_i], &difference), "%s", difference.message);
}

START_TEST(wrong_answers_are_explained) {
    Difference difference;
    ck_assert(!compare_row(&messages[_i], &difference));
    ck_assert_str_eq(difference.message, messages[_i].says);
}

START_TEST(only_near_misses_get_a_hint) {
    Difference difference;
    ck_assert(!compare_row(&hints[_i], &difference));
    ASSERT_TEXT(text_of(difference.hint), hints[_i].says);
}

START_TEST(any_bytes_are_text) {
    Comparison plain = {0};
    Difference difference;
    ck_assert(texts_match(arena, &plain, (Text){0}, text_of("\n"), &difference));
    ck_assert(!texts_match(arena, &plain, text_of("\na b"), (Text){" \na b\0", 6}, &difference));
    ck_assert_str_eq(difference.message, "line 2, column 3: expected \"b\", got \"b\\x00\"");
    ck_assert_uint_eq(difference.expected_at, 3);
    ck_assert_uint_eq(difference.actual_at, 4);
}

START_TEST(the_places_of_a_missing_and_an_extra_line_are_given) {
    Comparison any_order = {.order = ORDER_ANY};
    Difference difference;
    ck_assert(!texts_match(arena, &any_order, text_of("a\nb\nc"), text_of("c\na\nx"), &difference));
    ck_assert_uint_eq(difference.expected_at, 2);
    ck_assert_uint_eq(difference.actual_at, 4);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_places_of_a_missing_and_an_extra_line_are_given);
    ADD_TABLE_TEST(tests, right_answers_match, matches);
    ADD_TABLE_TEST(tests, wrong_answers_are_explained, messages);
    ADD_TABLE_TEST(tests, only_near_misses_get_a_hint, hints);
    tcase_add_test(tests, any_bytes_are_text);
}
