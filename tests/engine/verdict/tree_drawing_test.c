#include "engine/verdict/tree_drawing.h"
#include "support/unit.h"

static const struct {
    const char *tree;
    const char *drawing;
} trees[] = {
    {"[7]", "  7"},
    {"[1,2,3]", "  ┌─1─┐\n  2   3"},
    {"[1,null,2,-30]", "  1─────┐\n     ┌──2\n    -30"},
    {"[]", NULL},
    {"[null,1]", NULL},
    {"[1,\"a\"]", NULL},
    {"[1,", NULL},
    {"[1,2,null,3,null,4,null,5,null,6,null,7,null,8,null,9]", NULL},
};

START_TEST(only_a_small_tree_is_drawn) {
    ck_assert_pstr_eq(tree_draw(arena, text_of(trees[_i].tree)), trees[_i].drawing);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, only_a_small_tree_is_drawn, trees);
}
