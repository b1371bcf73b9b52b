#include "import/importer.h"
#include "support/unit.h"

#define ONE "Example 1:\nInput: n = 1\nOutput: 2\n"
#define CALL(input, output) "Example 1:\nInput: " input "\nOutput: " output "\n"
#define SAMPLE(input, output) "Sample Input 1\n" input "\nSample Output 1\n" output "\n"
#define COLUMNS "Sample Input 1\tSample Output 1\n"
#define ELEVEN "00000000000000000000000000001011"
#define HIGH_BIT "10000000000000000000000000000000"
#define PILE "Example 1:\nInput\n[\"Pile\",\"size\"]\n[[],[]]\nOutput\n[null,0]\n"
#define FORMULAS "$\\{a_{1},\\,{b}_2 * c*d\\}$ and $x<y \\\\ \\text{max\\_z}$"
#define ROWS CALL("n = 2", "[[1,2],[3,4]]")

/* All that the draft holds, a line for each thing, or the error. */
static const char *imported(const char *statement) {
    Document document = document_of(arena, "-", text_of(statement));
    Offer offer = {.name = "-", .document = &document};
    Drafts drafts = {0};
    Error error = {.arena = arena};
    if (!statement_importer.read(arena, &offer, &drafts, &error)) {
        return error.cause;
    }
    const Draft *draft = drafts.items;
    Buffer all = {.arena = arena};
    FOR_EACH(setting, &draft->settings) {
        buffer_printf(&all, "%s=%.*s\n", setting->key, TEXT_FORMAT(setting->json));
    }
    FOR_EACH(test, &draft->cases) {
        buffer_printf(&all, "%.*s => %.*s\n", TEXT_FORMAT(test->input),
                      TEXT_FORMAT(test->expected));
    }
    buffer_printf(&all, "%s\n", strings_join(arena, &draft->notes, "\n"));
    buffer_add(&all, draft->statement);
    return buffer_string(&all);
}

static const struct {
    const char *statement;
    const char *part;
} found[] = {
    /* Values. */
    {CALL("a = ['x', \"y\"], b = True", "None"), "{\"a\": [\"x\",\"y\"], \"b\": true} => null\n"},
    {CALL("g =\n[[1,2],\n [3,4]]\nk = +5", ".5"), "{\"g\": [[1,2],[3,4]], \"k\": 5} => 0.5\n"},
    {CALL("s = “a”, k = −1", "\"“\""), "{\"s\": \"a\", \"k\": -1} => \"“\"\n"},
    {CALL("s = \"&lt;\", t = &quot;b&quot;", "1"), "{\"s\": \"&lt;\", \"t\": \"b\"} => 1\n"},
    {"Input: n = 1 Output: 2", "{\"n\": 1} => 2\n"},
    {"**Input:** p = \"a*b*\"\n**Output:** `true`\n", "{\"p\": \"a*b*\"} => true\n"},
    {"<p>Input: s = \"a  b\"</p><p>Output: 2</p>", "{\"s\": \"a  b\"} => 2\n"},
    {CALL("n = 1", "2 or 3"), "its answer is not one value: 2 or 3"},
    {CALL("n = 1", "2\n3"), "its answer is not one value"},
    {CALL("n = 0101", "2"), "its input is not a list of values"},
    {CALL("n = " ELEVEN, "3"), "{\"n\": 11} => 3\nguessed that 32 digits of 0 and 1"},
    {CALL(HIGH_BIT, ELEVEN), "{\"arg1\": 2147483648} => 11\n"},
    {CALL("n = " HIGH_BIT, "  1 (" ELEVEN ")"), "{\"n\": 2147483648} => 1\n"},
    {CALL("s = \"" ELEVEN "\"", "3"), "{\"s\": \"" ELEVEN "\"} => 3\n"},
    {SAMPLE(ELEVEN, "3"), "\"" ELEVEN "\\n\" => \"3\\n\"\n"},
    {"Sort a linked list.\n" CALL("2->-1 -> 3->NULL", "1->2"), "{\"arg1\": [2,-1,3]} => [1,2]\n"},
    {CALL("1->x", "2"), "its input is not a list of values"},
    {"Example 0:\nGiven 4, return 8.\n" ONE, "left out 1 of the 2 examples"},
    {"Example 1:\nInput\n[&quot;a&quot;]\nOutput\n1\n", "[\"a\"]} => 1\n"},
    /* Files. */
    {CALL("s = \"caf\xe9\"", "4"), "{\"s\": \"café\"} => 4\nit is not UTF-8"},
    {"\xc0\xd4\xc3\xe2\xb7\xc2 \xbf\xb9\r\ns\tresult\r\n\"\xb0\xa1\"\t1\r\n", "{\"s\": \"가\"}"},
    /* Signatures. */
    {CALL("root = [1,null,2]", "2"), "(root: TreeNode) -> int"},
    {"Return the list.\n" CALL("head = [1]", "[]"), "(head: ListNode) -> ListNode"},
    {CALL("x = 2.0, words = []", "4.0"), "(x: double, words: any[]) -> double"},
    {CALL("grid = [[\"#\"]], w = [\"a\"]", "1"), "(grid: char[][], w: string[])"},
    {ONE "Constraints:\n1 <= n <= 10^12\n", "(n: long)"},
    {"Find the next one, in place.\n" CALL("a = [1,2]", "[2,1]"), "\"solution(a: int[])\""},
    {CALL("a = [1,1]", "1, a = [1,_]"), "answer=\"a[:return]\"\n{\"a\": [1,1]} => [1]\n"},
    {ONE "class Solution {\npublic:\n    long long twice(int n) {\n    }\n};\n",
     "twice(n: int) -> long"},
    {"Pile(int size) Makes it.\nlong sum(int[] at) Adds.\nvoid clear() Empties it.\nExample 1:\n"
     "Input\n[\"Pile\",\"sum\"]\n[[2],[[]]]\nOutput\n[null,0]\n",
     "[\"Pile(size: int)\", \"sum(at: int[]) -> long\", \"clear()\"]"},
    {"Rotate the list.\n" CALL("head = [1,2]", "[2,1]"), "(head: ListNode) -> ListNode"},
    {ONE "func twice(n int32) int64 {\n}\n", "twice(n: int) -> long"},
    /* Constraints. */
    {ONE "Constraints:\n-231 <= n <= 231 - 1\n", "[\"-2^31 <= n <= 2^31 - 1\"]"},
    {ONE "Constraints:\n1 <= n <= 105\n", "read 105 as 10^5"},
    {ONE "Constraints:\n1 <= n <= 105\nn <= 10^3\n", "[\"1 <= n <= 105\""},
    {ONE "Constraints:\nn <= 9\n2 <= n\n", "constraints=[\"n <= 9\"]"},
    {ONE "Constraints:\n2 <= n\n", "one of the two has a mistake"},
    {"제한사항\na의 길이는 1 이상 1,000 이하입니다.\n입출력 예\na\tresult\n[1]\t1\n",
     "[\"1 <= a.length <= 1,000\"]"},
    /* Remarks. */
    {"Return the pairs in any order.\n" ROWS, "order=\"any\""},
    {"Return the subsets in any order.\n" ROWS, "order=\"any-deep\""},
    {"Answers within 10-6 pass.\n" CALL("n = 1", "0.5"), "tolerance=1e-6"},
    {"If several fit, return any of them.\n" ONE, "checker"},
    {"You get an n-ary tree.\n" ONE, "an N-ary tree"},
    {"Implement the Pile class:\n" ONE, "a class whose calls the examples do not list"},
    {"Pile(Iterator<int> items) Makes it.\n" PILE, "a class that the site supplies"},
    {"Add up each pets[i].age in turn.\n" ONE, "a class that the site supplies"},
    {"You get an array of TreeNode objects.\n" ONE, "named by their values"},
    {"Let all pass without a deadlock.\n" ONE, "threads"},
    {ROWS "Explanation: One possible answer is shown.\n", "checker"},
    {ONE "Explanation: Either 2 or 4 is as near.\n", "checker"},
    {"Half\nThe relative error may be 10 \n−6\n" SAMPLE("1", "0.5"), "tolerance=1e-6"},
    {"You may print YES in any case.\n" SAMPLE("1", "YES"), "ignore_case=true"},
    /* Tables and samples. */
    {"입출력 예\na  b    result\n[1, 2] \"x y\"  3\n", "{\"a\": [1,2], \"b\": \"x y\"} => 3\n"},
    {"n\tresult\n1\t2\n\n2\t4\n\nturn\tscore\n5\t6\n", "{\"n\": 2} => 4\nguessed"},
    {"s\tresult\nab\t2\n123\t3\n", "{\"s\": \"123\"} => 3\n"},
    {SAMPLE("2\nnote\nsolution", "1\nAccepted"),
     "\"2\\nnote\\nsolution\\n\" => \"1\\nAccepted\\n\""},
    {SAMPLE("### S\n~~~\n|--|", "&lt;"), "\"### S\\n~~~\\n|--|\\n\" => \"&lt;\\n\""},
    {SAMPLE("1", "YES\n\nNO") "Note\n", "=> \"YES\\n\\nNO\\n\""},
    {SAMPLE("1", "3\n1+2=3."), "=> \"3\\n\""},
    {SAMPLE("1", "3\nFor \nN=1"), "=> \"3\\n\""},
    {SAMPLE("1", "3\n答えは3です。"), "=> \"3\\n\""},
    {SAMPLE("1", "3\n1 . .\n#.a."), "=> \"3\\n1 . .\\n#.a.\\n\""},
    {SAMPLE("1", "\nIt may be empty."), "guessed that \"It may be empty.\" is output"},
    {COLUMNS "1\n\n2\n\t\n3\n", "\"1\\n\\n2\\n\" => \"3\\n\"\n"},
    {COLUMNS "1\n2\n\n3\n", "the output of example 1 starts at \"3\""},
    {COLUMNS "1\n\n2\n\n3\n", "ran its two columns together"},
    {"Sample Input 1 Sample Output 1\n1 2 3\n4 5 9\n", "ran its two columns together"},
    {"<h3>Sample Input</h3><pre>\n\n1\n</pre><h3>Sample Output</h3><pre></pre><p>None.</p>",
     "\"\\n1\\n\" => \"\\n\"\n"},
    {"<h3>Sample Input</h3><pre><div>1</div><div></div><div>2</div></pre><h3>Sample "
     "Output</h3><pre>1\nAccepted</pre>",
     "\"1\\n\\n2\\n\" => \"1\\nAccepted\\n\"\n"},
    {"**입출력 예**\n| n | result |\n|---|---|\n| 1 | 2 |\n", "{\"n\": 1} => 2\n"},
    {"| s | result |\n|---|---|\n| [ab, c] | 2 |\n", "{\"s\": [\"ab\",\"c\"]} => 2\n"},
    {"Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\nOne and two make three.\n",
     "\"1 2\\n\" => \"3\\n\"\n"},
    {"A. Sum\ntime limit per test2 seconds\nInput\nA number.\nOutput\nIt.\nExamples\nInputCopy\n"
     "5\nOutputCopy\n5\nNote\nNone.\n",
     "title=\"Sum\"\ntime_limit_ms=2000\n\"5\\n\" => \"5\\n\"\n"},
    {"<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>"
     "<tr><td><pre>1\n2\n</pre></td><td><pre> *\n</pre></td></tr></table>",
     "\"1\\n2\\n\" => \" *\\n\"\n"},
    {"예제 입력 1 복사\n1\n예제 출력 1 복사\n2\n\n3\n출처\n", "\"1\\n\" => \"2\\n\\n3\\n\"\n"},
    /* The statement. */
    {"해시\n선수\n문제 설명 \n" ONE, "title=\"선수\""},
    {"1000번\n별 찍기 성공다국어\n시간 제한\t메모리 제한\n" SAMPLE("1", "*"), "title=\"별 찍기\""},
    {"Premium\n7. Twice\nEasy\nTopics\nDouble it.\n" ONE "Accepted\n9\n",
     "# Twice\n\nDouble it.\n\n## Example 1\n\n```\nInput: n = 1\nOutput: 2\n```\n"},
    {"<p>Take <em>the </em><code>2<sup>n</sup></code><script>x</script> &le; 9.</p><pre>" ONE,
     "Take *the* `2^n` ≤ 9.\n"},
    {"int size() Counts them.\nint top() Shows one.\n" PILE, "top() -> int"},
    /* Formulas. */
    {"# A\nTake " FORMULAS ".\n\n" ONE, "Take " FORMULAS ".\n"},
    {"Take " FORMULAS ".\n" ONE, "Take " FORMULAS ".\n"},
    {"<p>Take $$$a_{i} &lt; \\{b\\}$$$.</p><pre>" ONE, "Take $$$a_{i} < \\{b\\}$$$.\n"},
    {"# A\n\n$$\na & b \\\\\nc_{1} & d\n$$\n\n" ONE, "$$\na & b \\\\\nc_{1} & d\n$$\n"},
    {"# A\n\n|a|b|\n|---|---|\n|$\\{x \\| y\\}$|1|\n\n" ONE, "| $\\{x \\| y\\}$ | 1 |\n"},
    {"# A\nPay $5, *not* $6, \\*or\\* $7.\n\n" ONE, "Pay $5, *not* $6, \\*or\\* $7.\n"},
    {"# A\nType `$\\{$`.\n\n" ONE, "Type `$\\{$`.\n"},
    {"# A\n" CALL("s = \"$\\*$\"", "1"), "{\"s\": \"$*$\"} => 1\n"},
    {"# A\n" ONE "## Constraints\n- $1 \\le n \\le 10\\,000\\,000\\,000$\n", "(n: long)"},
};

START_TEST(a_statement_gives_its_parts) {
    ASSERT_CONTAINS(imported(found[_i].statement), found[_i].part);
}

static const struct {
    const char *statement;
    const char *part;
} absent[] = {
    {"Constraints\n1 <= n <= 9\n" SAMPLE("1", "1"), "title="},
    {SAMPLE("1", "9") "Note\nThey differ by 10-1.\n", "tolerance"},
    {"Do the jobs in any order. Return their times.\n" ROWS, "order="},
    {"If there are multiple answers, return the smallest.\n" ONE, "checker"},
    {"Implement the Pile class, with this interface:\n" PILE, "does not support"},
    {"int count() Counts them.\n" PILE, "count() ->"},
    {"Add up each rows[i].length in turn.\n" ONE, "does not support"},
    {"Drop the first k nodes.\n" CALL("head = [1], k = 1", "[]"), "not supported"},
    {"<p><a href=\"javascript:x()\">Go.</a></p><pre>" ONE, "javascript"},
    {ONE "Constraints:\n1 <= n <= 100\nn <= 1,105\n", "^"},
};

START_TEST(a_statement_gives_no_more) {
    const char *all = imported(absent[_i].statement);
    ASSERT_CONTAINS(all, " => ");
    ck_assert_ptr_null(text_find(text_of(all), absent[_i].part));
}

START_TEST(a_statement_that_is_cut_short_gives_a_draft_or_a_reason) {
    Text whole = text_of(found[_i].statement);
    for (size_t size = 0; size < whole.size; size += 11) {
        const char *all = imported(text_copy(arena, text_head(whole, size)));
        ck_assert(text_find(text_of(all), " => ") || text_find(text_of(all), "no example"));
    }
}

START_TEST(a_pdf_is_named_as_such) {
    ASSERT_CONTAINS(imported("%PDF-1.4\n"), "a PDF cannot be imported");
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_statement_gives_its_parts, found);
    tcase_add_test(tests, a_pdf_is_named_as_such);
    ADD_TABLE_TEST(tests, a_statement_gives_no_more, absent);
    ADD_TABLE_TEST(tests, a_statement_that_is_cut_short_gives_a_draft_or_a_reason, found);
}
