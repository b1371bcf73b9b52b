/* The promises that the sampler leaves to repair. Each has an input that just keeps it and one that
 * just breaks it, which pins the check, and then everything that is made must pass that check. */
#include "inputs/generate/generate.h"
#include "inputs/parsed.h"
#include "inputs/shrink/shrink.h"

#define ARRAY "1 <= a.length <= 30 | 0 <= a[i] <= 99 | "
#define WORDS "1 <= s.length, t.length <= 9 | s and t consist of lowercase letters | "
#define GRID "m == g.length | n == g[i].length | 1 <= m, n <= 9 | 0 <= g[i][j] <= 3 | "
#define GRAPH "f(n: int, e: int[][])"
#define EDGES "2 <= n <= 30 | e.length <= 60 | e[i] = [u, v] | 0 <= u, v < n | "
#define LISTS                                                                                      \
    "n == graph.length | 1 <= n <= 20 | 0 <= graph[i].length < n | 0 <= graph[i][j] < n | "
#define STACK "Stack() | push(x: int) | pop() -> int | top() -> int"
#define SET "Bag() | insert(x: int) -> bool | remove(x: int) -> bool | pick() -> int"

static const struct {
    const char *signature;
    const char *lines;
    const char *legal;
    const char *illegal;
} promises[] = {
    {GRAPH, EDGES "The graph is a tree.", "[3,[[1,0],[1,2]]]", "[3,[[1,0],[0,1]]]"},
    {GRAPH, EDGES "u < v | The input is generated such that e represents a valid tree.",
     "[3,[[0,2],[1,2]]]", "[4,[[0,1],[1,2],[0,2]]]"},
    {GRAPH, EDGES "The graph is simple and connected.", "[3,[[0,1],[1,2],[2,0]]]",
     "[4,[[0,1],[1,2],[2,0]]]"},
    {GRAPH, EDGES "The graph has no cycles.", "[3,[[0,1],[1,2],[0,2]]]", "[3,[[0,1],[1,2],[2,0]]]"},
    {GRAPH, EDGES "There is at most one edge between any two nodes.", "[3,[[0,1],[1,2]]]",
     "[3,[[0,1],[1,0]]]"},
    {"f(graph: int[][])",
     LISTS "If graph[a] contains b, then graph[b] contains a. | The graph is connected",
     "[[[1],[0]]]", "[[[1],[]]]"},
    {"f(graph: int[][])", LISTS "The input graph is guaranteed to be a DAG.", "[[[1],[]]]",
     "[[[1],[0]]]"},
    {"f(parent: int[])",
     "1 <= parent.length <= 30 | parent[0] == -1 | parent represents a valid tree.", "[[-1,2,0]]",
     "[[-1,2,1]]"},
    {"f(a: int[])", ARRAY "a[i] != a[i + 1] for all valid i.", "[[1,2,1]]", "[[1,2,2]]"},
    {"f(a: int[])", ARRAY "a[i] < i for i > 0", "[[9,0,1]]", "[[9,0,2]]"},
    {"f(a: int[])", ARRAY "a[i] < a[j] for 1 <= i < j <= a.length", "[[1,2]]", "[[2,2]]"},
    {"f(a: int[])", ARRAY "i != j implies a[i] != a[j]", "[[2,1]]", "[[2,1,2]]"},
    {"f(a: int[])", ARRAY "sum(a) is odd", "[[2,1]]", "[[1,1]]"},
    {"f(a: int[])", ARRAY "sum(a) == 77", "[[70,7]]", "[[70,8]]"},
    {"f(a: int[])", ARRAY "a is sorted and rotated between 1 and n times", "[[3,1,2]]",
     "[[3,2,1]]"},
    {"f(a: int[])", ARRAY "a.length >= 3 | a is a mountain array", "[[1,2,0]]", "[[1,2,2,0]]"},
    {"f(a: int[])",
     ARRAY "Each element in a appears twice except for one element which appears only once.",
     "[[1,2,1]]", "[[1,1,1]]"},
    {"f(a: int[])", ARRAY "Each element in a appears once or twice.", "[[1,2,1]]", "[[1,1,1]]"},
    {"f(a: int[])", ARRAY "A majority element exists in the array.", "[[1,2,1]]", "[[1,2]]"},
    {"f(a: int[])", ARRAY "a[i] is a prime number", "[[2,97]]", "[[2,91]]"},
    {"f(a: int[], k: int)", ARRAY "k is in the range [1, the number of unique elements in a]",
     "[[1,2,1],2]", "[[1,2,1],3]"},
    {"f(a: int[], k: int)", ARRAY "0 <= k <= 99 | k does not exist in a", "[[1],2]", "[[1],1]"},
    {"f(a: int[], k: int)", ARRAY "0 <= k <= 9 | Either k is not zero or a[0] > 5", "[[6],0]",
     "[[5],0]"},
    {"f(s: string, t: string)", WORDS "t is an anagram of s", "[`ab`,`ba`]", "[`ab`,`bb`]"},
    {"f(s: string, t: string)", WORDS "t is a subsequence of s", "[`abc`,`ac`]", "[`abc`,`ca`]"},
    {"f(s: string, t: string)", WORDS "s is a palindrome", "[`aba`,`a`]", "[`ab`,`a`]"},
    {"f(s: string)",
     "2 <= s.length <= 20 | s consists of '(' and ')' | s is a balanced parentheses string",
     "[`(())`]", "[`)(`]"},
    {"f(s: string)", "s represents an integer in the range [3, 10^18]", "[`3`]", "[`03`]"},
    {"f(s: string)", "s is in the format \"HH:MM\"", "[`23:59`]", "[`24:00`]"},
    {"f(g: int[][])", GRID "g[m - 1][n - 1] == 0", "[[[1,0]]]", "[[[0,1]]]"},
    {"f(g: int[][])", GRID "m == n | g[i][j] == g[j][i] | g[i][i] == 1", "[[[1,2],[2,1]]]",
     "[[[1,2],[0,1]]]"},
    {"f(g: int[][])", GRID "There is exactly one 2 in g. | There is at least one 0 in g.",
     "[[[2,0]]]", "[[[2,0,2]]]"},
    {"f(g: int[][])", GRID "All the rows and columns of g are sorted in ascending order",
     "[[[0,1],[1,1]]]", "[[[0,2],[1,1]]]"},
    {"f(g: int[][], r: int, c: int)", GRID "0 <= r < m | 0 <= c < n | g[r][c] is 0 or 3",
     "[[[1,3]],0,1]", "[[[1,3]],0,0]"},
    {"f(t: TreeNode)", "1 <= the number of nodes <= 40 | The tree is complete", "[[1,2,3,4]]",
     "[[1,null,2]]"},
    {"f(t: TreeNode)", "1 <= the number of nodes <= 7 | The depth of the tree is at most 3",
     "[[1,2,null,3]]", "[[1,2,null,3,null,4]]"},
    {"f(t: NaryNode)",
     "The number of nodes is at most 30 | The height of the n-ary tree is at most 2",
     "[[1,null,2,3]]", "[[1,null,2,null,3]]"},
    {"f(l: NestedInteger[])", "1 <= l.length <= 9 | The maximum depth of any integer is at most 3",
     "[[[[1]],2]]", "[[[[[1]]]]]"},
    {STACK, "All the calls to pop and top are valid.",
     "[[`Stack`,`push`,`top`,`pop`],[[],[1],[],[]]]",
     "[[`Stack`,`push`,`pop`,`top`],[[],[1],[],[]]]"},
    {SET, "There will be at least one element in the bag when pick is called.",
     "[[`Bag`,`insert`,`remove`,`pick`],[[],[1],[2],[]]]",
     "[[`Bag`,`insert`,`remove`,`pick`],[[],[1],[1],[]]]"},
    {SET, "For each call to remove, x exists in the bag.",
     "[[`Bag`,`insert`,`remove`],[[],[1],[1]]]", "[[`Bag`,`insert`,`remove`],[[],[1],[2]]]"},
    {STACK, "The values of x across all calls are strictly increasing.",
     "[[`Stack`,`push`,`push`],[[],[1],[2]]]", "[[`Stack`,`push`,`push`],[[],[1],[1]]]"},
};

START_TEST(a_promise_is_checked_at_its_boundary) {
    const Constraints *constraints = parse(promises[_i].signature, promises[_i].lines);
    Violation violation;
    ck_assert_msg(is_legal(constraints, json(promises[_i].legal)), "%s", promises[_i].lines);
    ck_assert(!constraints_check(arena, constraints, json(promises[_i].illegal), &violation));
    ck_assert_msg(violation.line, "%s", violation.message);
}
END_TEST

static void assert_shrinks_legally(const Constraints *constraints, Text input) {
    Shrinker *shrinker = shrinker_start(arena, constraints, input);
    Text candidate;
    for (int step = 0; step < 20 && shrinker_next(shrinker, arena, &candidate); step++) {
        ck_assert_msg(is_legal(constraints, candidate), "%s", candidate.data);
        if (step % 3 == 2) {
            shrinker_accept(shrinker, candidate);
        }
    }
}

START_TEST(what_is_made_keeps_the_promise) {
    const Constraints *constraints = parse(promises[_i].signature, promises[_i].lines);
    Strings different = {0};
    for (size_t i = 0; i < 40; i++) {
        Error error = {.arena = arena};
        Text made;
        ck_assert_msg(
            generate_for_stress(arena, constraints, (InputSeries){7, 40, 30}, i, &made, &error),
            "%s", error.cause);
        ck_assert_msg(is_legal(constraints, made), "%s", made.data);
        strings_add_once(arena, &different, made.data);
        Text mutated;
        if (generate_by_mutation(arena, constraints, made, json(promises[_i].legal), i, &mutated)) {
            ck_assert_msg(is_legal(constraints, mutated), "%s", mutated.data);
        }
        if (i % 10 == 9) {
            assert_shrinks_legally(constraints, made);
        }
    }
    ck_assert_msg(different.count > 20, "%s", promises[_i].lines);
}
END_TEST

START_TEST(a_bound_on_the_answer_is_checked_on_the_answer) {
    const Constraints *constraints =
        parse("f(n: int)", "The answer is guaranteed to fit in a 32-bit integer.");
    ck_assert(constraints_bound_answer(constraints));
    ck_assert(constraints_allow_answer(constraints, json("[-2147483648,2147483647]")));
    ck_assert(!constraints_allow_answer(constraints, json("[0,2147483648]")));
}
END_TEST

START_TEST(adding_that_may_fail_is_not_counted) {
    const Constraints *constraints =
        try_parse("Ring(k: int) | enqueue(x: int) -> bool | dequeue() -> int",
                  "dequeue is never called on an empty queue", &(Error){.arena = arena});
    ck_assert_uint_eq(constraints_gaps(constraints)->unread.count, 1);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_promise_is_checked_at_its_boundary, promises);
    ADD_TABLE_TEST(tests, what_is_made_keeps_the_promise, promises);
    tcase_add_test(tests, a_bound_on_the_answer_is_checked_on_the_answer);
    tcase_add_test(tests, adding_that_may_fail_is_not_counted);
}
