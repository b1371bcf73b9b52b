#include "value/signature.h"

#include "support/unit.h"

/* The signature in its plain spelling, or "offset: cause". */
static const char *parse(const char *text) {
    Signature signature;
    Text fault;
    Error error = {.arena = arena};
    if (signature_parse(arena, text_of(text), &signature, &fault, &error)) {
        return signature_format(arena, &signature);
    }
    return string_printf(arena, "%td: %s", fault.data - text, error.cause);
}

typedef struct Row {
    const char *text;
    const char *outcome;
} Row;

static const Row accepted[] = {
    {"f()", "f()"},
    {"f() -> void", "f()"},
    {" f ( a:int [ ] [], b :TreeNode )->long ", "f(a: int[][], b: TreeNode) -> long"},
    {"_é2(a: any, b: char, c: bool) -> ListNode[]", "_é2(a: any, b: char, c: bool) -> ListNode[]"},
    {"f(a:GraphNode)->copy  of a", "f(a: GraphNode) -> copy of a"},
    {"f(a:ListNode,p:cycle of a)->ListNode at a", "f(a: ListNode, p: cycle of a) -> ListNode at a"},
    {"f(a:TreeNode unpassed,p:TreeNode[]in a)->int",
     "f(a: TreeNode unpassed, p: TreeNode[] in a) -> int"},
    {"f(a:ListNode unchanged)->int", "f(a: ListNode unchanged) -> int"},
    {"f(a:string[])->string undone by g", "f(a: string[]) -> string undone by g"},
};

START_TEST(a_signature_is_read) {
    ck_assert_str_eq(parse(accepted[_i].text), accepted[_i].outcome);
}
END_TEST

static const Row refused[] = {
    {"", "0: expected the function's name"},
    {"f", "1: expected '('"},
    {"f(", "2: expected a parameter's name"},
    {"f(int a)", "6: expected ':'"},
    {"f(a: int b: int)", "9: expected ',' or ')'"},
    {"f(a: int[3])", "9: expected ']'"},
    {"f(a: int, a: int)", "10: two parameters are named \"a\""},
    {"f(a: List[int])", "5: unknown type \"List\": did you mean int[]?"},
    {"f(a: Strng)", "did you mean string?"},
    {"f(a: void)", "5: unknown type \"void\""},
    {"f(a: Node)", "5: the sites call many types Node; write one of NaryNode, GraphNode"},
    {"f(p: TreeNode in root)", "17: expected the name of an earlier parameter"},
    {"f(a: int[], p: cycle of a)", "24: expected the name of an earlier parameter"},
    {"f(a: TreeNode, p: ListNode in a)", "a node must have the type of the parameter"},
    {"f(a: TreeNode, p: cycle of a)", "27: this parameter must be a ListNode"},
    {"f(a: int[] unchanged) -> int", "only one whole list, tree or graph can be unchanged"},
    {"f(a: ListNode unchanged)", "the function must be free to change that"},
    {"f(a: ListNode, b: copy of a)", "only the result can be a copy"},
    {"f(a: ListNode, i: join of a)", "two parameters must be a \"join of\""},
    {"f(a: ListNode, i: join of a, k: join of a)", "a list can have only one"},
    {"f(a: NextTreeNode) -> copy of a", "so it is no copy"},
    {"f(a: TreeNode) -> TreeNode[] in a", "a result is a type, one node"},
    {"f(a: NaryNode) -> GraphNode", "two types that solvers both call Node"},
    {"f(a: TreeNode unpassed, p: TreeNode in a)", "the answer is the first parameter"},
    {"f(a: int, b: int) -> string undone by g", "a function that is undone takes one argument"},
    {"f(a: int) -> string undone by f", "expected the name of a second function"},
    {"f(): int", "3: expected '->'"},
    {"f() ->", "6: expected a type"},
};

START_TEST(a_fault_is_named_where_it_is) {
    ASSERT_CONTAINS(parse(refused[_i].text), refused[_i].outcome);
}
END_TEST

static const struct {
    const char *name;
    bool matches;
} spellings[] = {
    {"is_winner", true},  {"IsWinner", true},   {"is_winner_", true},
    {"_isWinner", false}, {"isWinner2", false}, {"", false},
};

START_TEST(names_match_across_languages) {
    ck_assert_int_eq(names_match(text_of("isWinner"), text_of(spellings[_i].name)),
                     spellings[_i].matches);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_signature_is_read, accepted);
    ADD_TABLE_TEST(tests, a_fault_is_named_where_it_is, refused);
    ADD_TABLE_TEST(tests, names_match_across_languages, spellings);
}
