#include "source/mutants.h"

#include "base/string_list.h"
#include "support/unit.h"

static const Syntax like_c = {
    .line_comment = "//", .has_block_comments = true, .has_directives = true};
static const Syntax like_python = {.line_comment = "#", .empty_statement = "pass"};

static const struct {
    const Syntax *syntax;
    const char *source;
    const char *mutants;
} sources[] = {
    {&like_c, "a >= b", "a > b"},
    {&like_c, "f(a+=-b)", "f(a-=-b) | f(a=-b) | f(a+=+b)"},
    {&like_c, "int *p; // a < b\n#define N 5\n\"x + 1\"", ""},
    {&like_c, "(min(a, 0))", "(max(a, 0)) | (min(a, 1)) | (min(a, (-1)))"},
    {&like_c, "(!a)", "(a)"},
    {&like_c, "int a;\na = b;", "int a;\n;"},
    {&like_python, "for a in b:\n    b.add(a)\n    c = a\n", "for a in b:\n    pass\n    c = a\n"},
    {&like_python, "(a // b) # a < b", "(a * b) # a < b"},
};

START_TEST(each_mutant_has_one_change) {
    Text source = text_of(sources[_i].source);
    Mutants mutants = mutants_of(arena, sources[_i].syntax, source);
    Strings changed =
        STRINGS_FROM(arena, mutant, &mutants, mutant_apply(arena, mutant, source).data);
    ck_assert_str_eq(strings_join(arena, &changed, " | "), sources[_i].mutants);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, each_mutant_has_one_change, sources);
}
