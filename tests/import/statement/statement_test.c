#include "base/unicode.h"
#include "import/importer.h"
#include "import/statement/statement_html.h"
#include "support/unit.h"

#define ONE "Example 1:\nInput: n = 1\nOutput: 2\n"
#define CALL(input, output) "Example 1:\nInput: " input "\nOutput: " output "\n"
#define SAMPLE(input, output) "Sample Input 1\n" input "\nSample Output 1\n" output "\n"
#define COLUMNS "Sample Input 1\tSample Output 1\n"
#define ELEVEN "00000000000000000000000000001011"
#define HIGH_BIT "10000000000000000000000000000000"
#define PILE "Example 1:\nInput\n[\"Pile\",\"size\"]\n[[],[]]\nOutput\n[null,0]\n"
#define SHELF(method)                                                                              \
    "Example 1:\nInput\n[\"Shelf\",\"odd\",\"" method "\"]\n[[],[],[]]\nOutput\n[null,[1],[1]]\n"
#define FORMULAS "$\\{a_{1},\\,{b}_2 * c*d\\}$ and $x<y \\\\ \\text{max\\_z}$"
#define LIST CALL("n = 2", "[1,2]")
#define TREE CALL("root = [1,2], p = 2", "1")
#define NARY CALL("root = [1,null,2,3]", "2")
#define PAIR CALL("root = [1,2,3], p = 2, q = 3", "1")
#define CYCLE(output) CALL("head = [5,6,7], pos = 1", output)
#define TAILS(meeting, output)                                                                     \
    CALL("intersectVal = " meeting ", listA = [1,8], listB = [2,3,8], skipA = 1, skipB = 2", output)
#define SAME(name, value) CALL(name " = " value, value)
#define NODE(fields) "class Node {\n  public int val;\n" fields "}\n"
#define NO_SHAPE "unsupported=\"a kind of node"
#define SEVERAL "several_answers=true"
#define NBSP "\xc2\xa0"
#define NON_JOINER "\xe2\x80\x8c"
#define ZERO_WIDTH "\xe2\x80\x8b"
#define ROWS CALL("n = 2", "[[1,2],[3,4]]")

/* All that the draft holds, a line for each thing, or the error. */
static const char *imported(const char *statement) {
    Document document = document_of(arena, "-", text_of(statement));
    ImportSource source = {.name = "-", .document = &document};
    Drafts drafts = {0};
    Error error = {.arena = arena};
    if (!statement_importer.read(arena, &source, &drafts, &error)) {
        return error.cause;
    }
    const Draft *draft = drafts.items;
    Buffer all = {.arena = arena};
    FOR_EACH(setting, &draft->settings) {
        buffer_printf(&all, "%s=%.*s\n", setting->key, TEXT_FORMAT(setting->json));
    }
    FOR_EACH(test, &draft->cases) {
        buffer_printf(&all, "%.*s => %.*s%s\n", TEXT_FORMAT(test->input),
                      TEXT_FORMAT(test->expected), test->more.size ? test->more.data : "");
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
    {CALL("s = &quot;&eacute;&#x41;&notit;&quot;", "1"), "{\"s\": \"éA&notit;\"} => 1\n"},
    {"<p>Input: s = \"a&#4294967295;b&#x0000000041;\"</p><p>Output: 1</p>",
     "\"a\uFFFDbA\"} => 1\n"},
    {CALL("s = &quot;a&#4294967168;b&quot;", "1"), "\"a\uFFFDb\"} => 1\n"},
    {ONE "Constraints:\n- - 5 <= n <= 9\n", "constraints=[\"- 5 <= n <= 9\"]"},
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
    {"Return the sums with any order you like.\n" LIST, "order=\"any\""},
    {"Return the roads in any order.\n" ROWS "Explanation: [[2,1],[3,4]] is also accepted.\n",
     "order=\"any-deep\""},
    {"Return the groups in any order, each as [top, left].\n" ROWS, "order=\"unstated\""},
    {"Return two lists. The numbers in them may be returned in any order.\n" ROWS,
     "order=\"unstated\""},
    {"Return all the divisors of n.\n" LIST, "order=\"unstated\""},
    {"An answer may have an error of 5 * 10^{-7}.\n" SAMPLE("1", "0.5"), "tolerance=5e-7"},
    {"Up to 1e-4 of relative error is fine.\n" SAMPLE("1", "0.5"), "tolerance=1e-4"},
    {"Print it accurate to 3 decimal places.\n" SAMPLE("1", "0.5"), "tolerance=1e-3"},
    {"A small relative error is fine.\n" SAMPLE("1", "0.5"), SEVERAL},
    {"A. Go\ntime limit per test1 second\n" SAMPLE("1", "1"), "whitespace=\"tokens\""},
    {"The absolute error may be 10^-2.\n" CALL("n = 1", "0.5"), "1e-2\nrelative_error=false"},
    {"Be accurate to 3 decimal places.\n" SAMPLE("1", "0.5"), "1e-3\nrelative_error=false"},
    {"The absolute or relative error may be 1e-4.\n" SAMPLE("1", "0.5"),
     "1e-4\nexact_integers=true"},
    {"Answers within 10^-7 pass.\n" CALL("n = 1", "33.33333"), "tolerance=1e-5"},
    {"Cut it into groups. Return the cuts in any order.\n" ROWS, "order=\"unstated-inner\""},
    {"Return the subsets, each sorted, in any order.\n" ROWS, "order=\"unstated-inner\""},
    {"int[] odd() Returns the odd ones, in any order.\n" SHELF("odd"), "order=\"any\""},
    {"int[] all() Lists them.\nint[] odd() Returns the odd ones, in any order.\n" SHELF("all"),
     "order=\"unstated\""},
    {"Return the IDs of the late logs.\n" LIST, "order=\"unstated\""},
    {CALL("a = [5,5]", "1") "Explanation: The first item of a should be [5].\n",
     "answer=\"a[:return]\"\n{\"a\": [5,5]} => [5]\n"},
    /* Several answers. */
    {LIST "Explanation: [2,1], [3] and [1,2] are also accepted.\n",
     "=> [1,2], \"also_accepted\": [[2,1], [3]]\n"},
    {"Return any word.\n" CALL(
         "n = 1", "\"ab\"") "Explanation: \"ba\" is also a valid answer, but \"b\" is not.\n",
     "\"also_accepted\": [\"ba\"]\n"},
    {LIST "Explanation: [1, 2] and [2, 3] are both balanced.\n", SEVERAL},
    {CALL("n = 1", "\"ab\"") "Explanation: Both \"ba\" and \"ab\" alternate.\n", SEVERAL},
    {ONE "Explanation: 2 and 4 are both correct answers.\n", SEVERAL},
    {"If several fit, return any of them.\n" ONE, SEVERAL},
    {"Every route that works is fine: any such route will be accepted.\n" LIST, SEVERAL},
    {"If two plans tie, either of them is considered correct.\n" LIST, SEVERAL},
    {"If it is impossible to arrange the guests, return an empty list.\n" LIST, SEVERAL},
    {"There may be multiple valid answers.\n" LIST, SEVERAL},
    {"Return the index of any of the tops.\n" ONE, SEVERAL},
    {"Return the jobs in any order that keeps the rules.\n" LIST, SEVERAL},
    {"Print the pairs in any order.\n" SAMPLE("1", "1 2"), SEVERAL},
    {"int size() Returns a random count.\n" PILE, SEVERAL},
    {"Example 1:\nInput\n[\"Bag\",\"getRandom\"]\n[[],[]]\nOutput\n[null,0]\n", SEVERAL},
    {"답이 여러 개면 아무거나 출력한다.\n" SAMPLE("1", "1"), SEVERAL},
    {"答えが複数ある場合、どれを出力してもよい。\n" SAMPLE("1", "1"), SEVERAL},
    {"若有多解，返回其中任意一个。\n" ONE, SEVERAL},
    {ROWS "Explanation: One possible answer is shown.\n", SEVERAL},
    {ONE "Explanation: Either 2 or 4 is as near.\n", SEVERAL},
    {LIST "Explanation: [2,1] is also valid.\n", SEVERAL},
    {"Ties may be broken arbitrarily.\n" LIST, SEVERAL},
    {"There may be more than one valid arrangement.\n" LIST, SEVERAL},
    {"可以按 任意顺序 返回。\n" LIST, "order=\"any\""},
    {"Return a valid split of n.\n" LIST, SEVERAL},
    /* Kinds that are not supported, or that the statement leaves in doubt. */
    {"A. Go\ntime limit per test1 second\ninputinput.txt\noutputoutput.txt\n" SAMPLE("1", "1"),
     "unsupported=\"a program that reads or writes named files"},
    {"<h1>Go</h1><div><div>input</div>go.in</div><p>Go on.</p><pre>" SAMPLE("1", "1"),
     "unsupported=\"a program that reads or writes named files"},
    {"Pack a in place, and return its new length.\n" CALL("a = [1,1]", "1"),
     "unsupported=\"an answer that is left in an argument"},
    {"You are given an instance of the class Tape.\n" ONE, "a class that the site supplies"},
    {"You get an n-ary tree.\n" TREE, "unsupported=\"an N-ary tree in this spelling"},
    {"Return the depth of node p.\n" TREE, "unsupported=\"a number that may stand for a node"},
    {"Make a cycle at pos.\n" CYCLE("[5]"), "unsupported=\"a list with a cycle"},
    {"Return the node that ends the cycle.\n" CYCLE("7"), "unsupported=\"a list with a cycle"},
    {"Find it.\n" CYCLE("no cycle"), NO_SHAPE},
    {"Mark the levels.\n" CALL("root = [1]", "[1,#]"), NO_SHAPE},
    {"Set each next right pointer.\n" CALL("root = [1,2]", "[1,2]"), NO_SHAPE},
    {"Given a circular doubly linked list, turn it.\n" SAME("head", "[1]"), NO_SHAPE},
    {"It has a random pointer.\n" NODE("Node next;\nNode up;\n") SAME("head", "[[1,0]]"), NO_SHAPE},
    {"Encode a string, which the same object must decode.\n" SAME("s", "\"a\""),
     "unsupported=\"a pair of"},
    {"Return a deep copy of it.\n" CALL("a = [1]", "[1]"), "unsupported=\"a deep copy"},
    {"Walk it.\nclass Node {\n  Node up;\n}\n" LIST, "unsupported=\"a kind of node"},
    {"Encode the words as a number, then decode them.\n" CALL("w = [\"a\"]", "[\"a\"]"),
     "unsupported=\"a pair of"},
    {"You may call the API int ask(k).\n" ONE, "unsupported=\"a problem with a hidden API\""},
    {"Implement the Pile class:\n" ONE, "unsupported=\"a class whose calls"},
    {"Pile(Iterator<int> items) Makes it.\n" PILE, "a class that the site supplies"},
    {"Add up each pets[i].age in turn.\n" CALL("pets = [[1,2]]", "2"),
     "a class that the site supplies"},
    {"Two threads share one instance of your class.\n" ONE,
     "unsupported=\"a problem about threads\""},
    {"Return a function that adds n.\n" ONE, "unsupported=\"a problem that passes or returns"},
    {ONE "Example 2:\nInput: n = (x) => x\nOutput: 1\n", "unsupported=\"a problem that passes or"},
    {"Pets\n| Column Name | Type |\n" SAMPLE("a", "b"), "unsupported=\"a SQL problem\""},
    {"Pets\nDataFrame pets\n" SAMPLE("a", "b"), "unsupported=\"a pandas problem\""},
    {"Write a bash script that counts lines.\n", "does not support a shell problem"},
    {"This is an interactive problem.\n" SAMPLE("1", "? 1"), "unsupported=\"an interactive"},
    {"Example 1:\nInput:\nf = function (x) {}\nOutput: 1\n",
     "does not support a problem that passes"},
    {"Write a class.\n" CALL("actions = [\"A\"], values = [[]]", "[0]"),
     "unsupported=\"a class that"},
    {"There is a predefined API ask.\n" ONE, "unsupported=\"a problem with a hidden API\""},
    {"Given a circular linked list, halve it.\n" LIST, "unsupported=\"a kind of node"},
    {"Take the root of a binary tree.\n" CALL("root = [1,\"a\"]", "1"),
     "unsupported=\"a kind of node"},
    /* Characters. */
    {CALL("a = [{}], b = {}", "{\"k\": {}}"), "{\"a\": [{}], \"b\": {}} => {\"k\":{}}"},
    {CALL("a = {{1}, {}}, b = {}", "{}"), "{\"a\": [[1],[]], \"b\": []} => []"},
    {CALL("s = \"a" NON_JOINER "b" NBSP "\"," NBSP "k = " ZERO_WIDTH "1", "1"),
     "{\"s\": \"a" NON_JOINER "b" NBSP "\", \"k\": 1} => 1\nexample 1 has characters that are hard "
     "to see, and they were kept: U+200C, U+00A0"},
    {CALL("s = 'a–b “c”', t = “it’s −1”", "1"), "{\"s\": \"a–b “c”\", \"t\": \"it’s −1\"}"},
    {CALL("s = \"a\x01\"", "2"), "{\"s\": \"a\\u0001\"}"},
    {"<p>Input:&nbsp;s = 'a&zwnj;  b'</p><p>Output: 2</p>", "{\"s\": \"a" NON_JOINER "  b\"}"},
    {"<pre>Input: s = \"a &nbsp;b\"\nOutput: 4</pre>",
     "{\"s\": \"a  b\"} => 4\ntook U+00A0 in example 1"},
    {"# A\n" CALL("s = \"<b>\", t = 'a*b*'", "1"), "{\"s\": \"<b>\", \"t\": \"a*b*\"}"},
    {"s\tresult\na" NON_JOINER "b–c\t2\n", "{\"s\": \"a" NON_JOINER "b–c\"}"},
    {"s\tresult\na" ZERO_WIDTH "b\t2\n", "took U+200B in example 1"},
    {SAMPLE("“a" ZERO_WIDTH "”" NBSP "–", "1"), "\"“a" ZERO_WIDTH "”" NBSP "–\\n\" =>"},
    {SAMPLE("1" NBSP "−2" ZERO_WIDTH, "1"), "\"1 -2\\n\" => \"1\\n\"\ntook U+00A0, U+2212, U+200B"},
    {"a &lt; b\n" SAMPLE("&lt;", "1"), "\"<\\n\" => \"1\\n\"\nguessed that entities"},
    {"# A\n## Sample Input\n```\n\n1\n```\n## Sample Output\n```\n1\n```\n", "\"\\n1\\n\" =>"},
    {CALL("n = 1", "Output: 4"), "{\"n\": 1} => 4\n"},
    {ONE "Constraints:\nThere are up to 105 rooms.\n", "up to 10^5 rooms"},
    /* HTML. */
    {"<p>See <img alt='1 > 0'>it&#x21; &copy 1<p hidden>No.<pre>" ONE, "See it! © 1\n\n```"},
    {"<table><tr><th>Input<th>Output<tr><td>1 2<br><br>3<td>6<tr><td><p>4</p><p>5</p><td></table>",
     "\"1 2\\n\\n3\\n\" => \"6\\n\"\n\"4\\n5\\n\" => \"\\n\"\n"},
    {"<table><tr><td>#<td>stdin<td>stdout<td>Why<tr><td>1<td><pre>a\n b</pre><td>2<td>Two.</table>",
     "\"a\\n b\\n\" => \"2\\n\"\n"},
    {"<table><tr><th>Input<td>1 2<tr><th>Output<td>3</table>", "\"1 2\\n\" => \"3\\n\"\n"},
    {"| Input | Output |\n|---|---|\n| a = [1], k = 2 | 3 |\n", "{\"a\": [1], \"k\": 2} => 3\n"},
    {"| input | k | output |\n|---|---|---|\n| 1 | 2 | 3 |\n", "{\"input\": 1, \"k\": 2} => 3\n"},
    /* Programs. */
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
    {SAMPLE("1", "\nIt may be empty."), "=> \"\"\nguessed that the output of example 1 is empty"},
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
     "title=\"Sum\"\ntime_limit_ms=2000\nwhitespace=\"tokens\"\n\"5\\n\" => \"5\\n\"\n"},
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

/* Each of these must also be supported. */
static const struct {
    const char *statement;
    const char *part;
} shapes[] = {
    {"A node has any number of children.\n" NARY, "(root: NaryNode) -> int"},
    {"Clone a connected graph.\n" SAME("adjList", "[[2],[1]]"), "-> copy of adjList"},
    {"Reverse a list with prev and next pointers.\n" SAME("head", "[1]"), "(head: DoublyListNode)"},
    {"The tail points to index pos. Is it endless?\n" CYCLE("true"), "pos: cycle of head"},
    {"No node links to its parent. Count them.\n" CALL("root = [1]", "1"), "(root: TreeNode)"},
    {"Write serialize and deserialize.\n" SAME("root", "[1]"), "undone by deserialize"},
    {"Measure an N-ary tree.\n" NARY, "(root: NaryNode) -> int"},
    {"Measure it.\n" NODE("public List<Node> children;\n") NARY, "(root: NaryNode) -> int"},
    {"Measure it.\n" NARY "# Definition for a Node.\nclass Node:\n    def __init__(self, val):\n"
     "        self.val = val\n        self.children = []\n",
     "(root: NaryNode) -> int"},
    {"List an n-ary tree.\n" CALL("root = [1,null,2]", "[2,1]"), "(root: NaryNode) -> int[]"},
    {"Return a deep copy of the graph.\n" SAME("adjList", "[[2],[1]]"),
     "(adjList: GraphNode) -> copy of adjList"},
    {"Nodes have a random pointer. Return a deep copy.\n" SAME("head", "[[4,null],[9,0]]"),
     "(head: RandomListNode) -> copy of head"},
    {"Return a deep copy of the tree.\n" SAME("root", "[1,2]"), "(root: TreeNode) -> copy of root"},
    {"Set each next right pointer.\n" CALL("root = [1,2,3]", "[1,#,2,3,#]"),
     "(root: NextTreeNode) -> NextTreeNode\"\n{\"root\": [1,2,3]} => [1,\"#\",2,3,\"#\"]"},
    {"Make the tree a circular doubly linked list.\n" CALL("root = [2,1]", "[1,2]"),
     "(root: RingTreeNode) -> RingTreeNode"},
    {"Given a doubly linked list, reverse it.\n" CALL("head = [1,2]", "[2,1]"),
     "(head: DoublyListNode) -> DoublyListNode"},
    {"Flatten a multilevel doubly linked list.\n" CALL("head = [1,2,null,3]", "[1,3,2]"),
     "(head: MultilevelListNode) -> MultilevelListNode"},
    {"Given a circular linked list, add k.\n" CALL("head = [1], k = 2", "[1,2]"),
     "(head: CircularListNode, k: int) -> CircularListNode"},
    {"Add up a nested list.\n" CALL("nestedList = [1,[2]]", "3"), "(nestedList: NestedInteger[])"},
    {"Return a NestedInteger.\n" CALL("s = \"[1]\"", "[1]"), "(s: string) -> NestedInteger"},
    {"Implement the FlatIterator class:\nFlatIterator(List<NestedInteger> all) Starts it.\n"
     "int next() Steps.\nboolean hasNext() Looks.\n" CALL("all = [[7]]", "[7]"),
     "[[\"FlatIterator\",\"hasNext\",\"next\",\"hasNext\"], [[[[7]]],[],[],[]]] => "
     "[null,true,7,false]"},
    {"Tell if there is a cycle.\n" CYCLE("true"), "(head: ListNode, pos: cycle of head) -> bool"},
    {"Find the cycle.\n" CYCLE("tail connects to node index 1"), "-> ListNode at head\"\n"},
    {"Find the cycle.\n" CALL("head = [5], pos = -1", "no cycle"), "\"pos\": -1} => null\n"},
    {"Find the cycle. Do not modify the list.\n" CYCLE("tail connects to node index 1"),
     "(head: ListNode unchanged, pos"},
    {"Return the node where the cycle starts.\n" CYCLE("6"), "\"pos\": 1} => 1\n"},
    {"Return the length of the cycle. pos is not passed.\n" CYCLE("2"), "of head) -> int"},
    {TAILS("8", "Intersected at '8'"),
     "(intersectVal: int unpassed, listA: ListNode, listB: ListNode, skipA: join of listA, skipB: "
     "join of listB) -> ListNode at listA"},
    {TAILS("8", "Intersected at '8'"), "\"skipA\": 1, \"skipB\": 2} => 1\n"},
    {TAILS("0", "No intersection"), "\"skipA\": 2, \"skipB\": 3} => null\n"},
    {"Return the lowest ancestor of nodes p and q.\n" PAIR,
     "(root: TreeNode, p: TreeNode in root, q: TreeNode in root) -> TreeNode in root"},
    {"Given two nodes p and q, return the distance.\n" PAIR, "q: TreeNode in root) -> int"},
    {"Given the values of two nodes x and y, return the distance.\n" CALL(
         "root = [1,2], x = 1, y = 2", "1"),
     "x: int, y: int) -> int"},
    {"Join them.\n" PAIR "class Solution:\n def meet(self, root: TreeNode, p: TreeNode, "
     "q: TreeNode) -> TreeNode:\n  pass\n",
     "meet(root: TreeNode, p: TreeNode in root, q: TreeNode in root) -> TreeNode in root"},
    {"Given two nodes p and q, return their ancestor.\n" NODE(
         "Node left;\nNode right;\nNode parent;\n") PAIR,
     "(root: ParentTreeNode unpassed, p: ParentTreeNode in root"},
    {"Given an array of nodes all, return their ancestor.\n" CALL("root = [1,2], all = [2]", "2"),
     "all: TreeNode[] in root) -> TreeNode in root"},
    {"Drop the given node. You do not get the head.\n" CALL("head = [1,2,3], node = 2", "[1,3]"),
     "(head: ListNode unpassed, node: ListNode in head)\""},
    {"Given trees original and cloned and a node target, return the same node.\n" CALL(
         "tree = [1,null,2], target = 2", "2"),
     "cloned: TreeNode, target: TreeNode in original) -> TreeNode in cloned"},
    {"Return the ancestor of nodes p and q.\n" PAIR
     "Example 2:\nInput: root = [1], p = 1, q = 9\nOutput: null\n",
     "example 2 was left out"},
    {"Given all the nodes of an n-ary tree as an array, return the root.\n" SAME("tree",
                                                                                 "[1,null,2,3]"),
     "{\"tree\": [1,null,2,3], \"nodes\": [3,1,2]} => [1,null,2,3]"},
    {"Serialize a tree to a string, and deserialize it.\n" SAME("root", "[1,2]"),
     "serialize(root: TreeNode) -> string undone by deserialize"},
    {"Encode the words as a string, then decode them.\n" SAME("w", "[\"a\"]"),
     "encode(w: string[]) -> string undone by decode"},
};

START_TEST(a_statement_gives_its_shape) {
    const char *all = imported(shapes[_i].statement);
    ASSERT_CONTAINS(all, shapes[_i].part);
    ck_assert_msg(!text_find(text_of(all), "unsupported="), "%s", all);
}

static const struct {
    const char *statement;
    const char *part;
} absent[] = {
    {"Constraints\n1 <= n <= 9\n" SAMPLE("1", "1"), "title="},
    {"Return any pair.\n" LIST "Explanation: [2,1] is not also accepted.\n", "also_accepted"},
    {"Return any pair.\n" LIST "Explanation: Dropping [3] gives [2,1], which is also correct.\n",
     "also_accepted"},
    {"Return any pair.\n" LIST "Explanation: For n = 3, [3,1] is also correct.\n", "also_accepted"},
    {SAMPLE("1", "9") "Note\nThey differ by 10-1.\n", "tolerance"},
    {"The relative error may be 1e-4.\n" CALL("n = 1", "0.5"), "relative_error"},
    {LIST "Explanation: [1,2] and [2,3] both fit, but [1,2] is lower.\n", SEVERAL},
    {CALL("a = [3]", "[1,2]") "Explanation: Both [3] and [1,2] add up to 3.\n", SEVERAL},
    {"A. Go\ntime limit per test1 second\ninputstandard input\n" SAMPLE("1", "1"), "support"},
    {"Pack a in place, and return its new length.\n" CALL("a = [1,1]", "1, a = [1,_]"), "support"},
    {"Return the number of runs, without modifying the input.\n" CALL("a = [1]", "1"), "support"},
    {"Both [1,2] and [2,3] are called runs. Return the run of n.\n" LIST, SEVERAL},
    {"Do the jobs in any order. Return their times.\n" ROWS, "order="},
    {"Return the list after applying all the moves in any order.\n" LIST, "order="},
    {"Return the jobs in any order that keeps the rules.\n" LIST, "order="},
    {"Return all the divisors in rising order.\n" LIST, "order="},
    {"If there are multiple answers, return the smallest.\n" ONE, SEVERAL},
    {"There may be several answers. Return the last one.\n" ONE, SEVERAL},
    {"If you cannot find any, return 0. Do not print any spaces.\n" ONE, SEVERAL},
    {"A guest picks a seat at random. Return the number of free seats.\n" ONE, SEVERAL},
    {ONE "Explanation: Another valid solution is to drop [1,2].\n", SEVERAL},
    {"Return them in any order.\n" LIST "Explanation: [2,1] is also accepted.\n", SEVERAL},
    {"Any answer within 10^-5 is accepted.\n" CALL("n = 1", "0.5"), SEVERAL},
    {"Implement the Pile class, with this interface:\n" PILE, "support"},
    {"int count() Counts them.\n" PILE, "count() ->"},
    {"Add up each rows[i].length in turn.\n" CALL("rows = [[1,2]]", "2"), "support"},
    {"Drop the first k nodes.\n" CALL("head = [1], k = 1", "[]"), "support"},
    {"Put a node at pos.\n" CALL("head = [1], pos = 1", "[]"), "support"},
    {"Two threads run n jobs without deadlock. Write a helper function.\n" ONE, "support"},
    {"Count the calls that an API gets at its interface. Keep your promise.\n" ONE, "support"},
    {"Encode n, so that a friend can decode it.\n" ONE, "support"},
    {"The parents of an n-ary tree stand in a circular linked list.\n" LIST, "support"},
    {"Make a deep copy first, if you like.\n" LIST, "support"},
    {"Print YES if any of the keys is accepted.\n" SAMPLE("1", "YES"), SEVERAL},
    {"For example, yEs will also be accepted.\n" SAMPLE("1", "YES"), SEVERAL},
    {"Draw a box.\n+--+--+\n" SAMPLE("1", "+--+--+"), "support"},
    {CALL("s = \"f = x => x\"", "1"), "support"},
    {"Return the depth of node p.\n" TREE
     "class Solution {\npublic:\n int f(TreeNode* root, int p) {\n}\n};\n",
     "support"},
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
        const char *all = imported(text_copy(arena, utf8_head(whole, size)));
        ck_assert(text_find(text_of(all), " => ") || text_find(text_of(all), "no example"));
    }
}

START_TEST(html_that_would_take_too_long_is_refused) {
    Buffer html = {.arena = arena};
    for (int i = 0; i <= MOST_HTML_TAGS; i++) {
        buffer_add_string(&html, "<div>");
    }
    ASSERT_CONTAINS(imported(buffer_string(&html)), "at most 50000 HTML tags");
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_statement_gives_its_parts, found);
    ADD_TABLE_TEST(tests, a_statement_gives_its_shape, shapes);
    tcase_add_test(tests, html_that_would_take_too_long_is_refused);
    ADD_TABLE_TEST(tests, a_statement_gives_no_more, absent);
    ADD_TABLE_TEST(tests, a_statement_that_is_cut_short_gives_a_draft_or_a_reason, found);
}
