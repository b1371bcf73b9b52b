#include "import/kattis/latex.h"

#include "support/unit.h"

static const char *const conversions[][2] = {
    {"\\section*{Input}\nOne line.", "## Input\n\nOne line."},
    {"a \\emph{b \\textbf{c}} d", "a *b **c*** d"},
    {"$a~\\%_1$ 5\\% % a remark\nof it", "$a~\\%_1$ 5% of it"},
    {"\\begin{itemize}\n\\item one\n\\end{itemize}", "- one"},
    {"\\itemsep \\unknown{x}", "\\itemsep \\unknown{x}"},
    {"\\emph{never closed \\", "*never closed \\*"},
    {"costs $5", "costs $5"},
};

START_TEST(latex_becomes_markdown) {
    Text title;
    ASSERT_TEXT(latex_to_markdown(arena, text_of(conversions[_i][0]), &title), conversions[_i][1]);
}
END_TEST

START_TEST(the_name_is_taken_out) {
    Text title;
    ASSERT_TEXT(latex_to_markdown(arena, text_of("\\problemname{Sum}\nAdd."), &title), "Add.");
    ASSERT_TEXT(title, "Sum");
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, latex_becomes_markdown, conversions);
    tcase_add_test(tests, the_name_is_taken_out);
}
