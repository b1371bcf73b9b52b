#include <unistd.h>

#include "base/path.h"
#include "support/problems.h"

/* Each target as ID[SOLVERS], with ! if it has no cases and ~ID for borrowed settings; or else the
 * error. `words` are separated by '|'. */
static const char *select_words(const char *words, Selection selection) {
    Text rest = text_of(words);
    for (Text word; text_split(&rest, '|', &word);) {
        LIST_PUSH(arena, &selection.words, text_copy(arena, word));
    }
    Error error = {.arena = arena};
    Suite suite;
    Targets targets;
    if (!suite_find(arena, &suite, &error) ||
        !suite_select(arena, &suite, &selection, &targets, &error)) {
        return error_line(&error);
    }
    Buffer all = {.arena = arena};
    FOR_EACH(target, &targets) {
        Strings names = {0};
        FOR_EACH(solver, &target->solvers) {
            ck_assert(path_is_file(solver->path));
            LIST_PUSH(arena, &names, solver->name);
        }
        buffer_printf(&all, "%s%s%s[%s]", all.size ? " " : "", target->id,
                      target->has_cases ? "" : "!", strings_join(arena, &names, " "));
        if (target->settings_id) {
            buffer_printf(&all, "~%s", target->settings_id);
        }
    }
    return buffer_string(&all);
}

static const char plain_suite[] =
    "problems/p10/a.c|problems/p2/b10.py|problems/p2/b9.py|problems/p2/wrong/w.c|problems/notes.md|"
    "problems/two-sum/|testcases/p2.json|testcases/p10/1.in|testcases/lone.jsonl|mine.c|"
    "two-sum.py|more.json|notes.txt|empty/";

static const struct {
    const char *folder;
    const char *words;
    const char *cases_path;
    const char *outcome;
} selections[] = {
    {".", "", NULL,
     "lone[] p2[problems/p2/b9.py problems/p2/b10.py] p10[problems/p10/a.c] two-sum![]"},
    {".", "p10|lone|p10", NULL, "lone[] p10[problems/p10/a.c]"},
    {".", "problems/p10/|testcases/lone.jsonl", NULL, "lone[] p10[problems/p10/a.c]"},
    {".", "problems/p10/a.c|problems/p2/b10.py|./problems/p2/b9.py|problems/p2/b9.py", NULL,
     "p2[problems/p2/b10.py problems/p2/b9.py] p10[problems/p10/a.c]"},
    {".", "problems/p2/wrong/w.c", NULL, "p2[problems/p2/wrong/w.c]"},
    {".", "p2|./mine.c|problems/p10/a.c", NULL, "p2[./mine.c problems/p10/a.c]"},
    {"problems/p2", "b9.py|../p10/a.c", NULL, "p2[problems/p2/b9.py] p10[problems/p10/a.c]"},
    {"problems/p2", "problems/p10/a.c", NULL, "p10[problems/p10/a.c]"},
    {"problems/p10", ".", NULL, "p10[problems/p10/a.c]"},
    {".", "mine.c", "more.json", "more[mine.c]"},
    {".", "mine.c", "testcases/p2.json", "p2[mine.c]~p2"},
    {".", "p10", "more.json", "p10[problems/p10/a.c]~p10"},
    {".", "problems/p10/a.c", "more.json", "more[problems/p10/a.c]~p10"},
    {".", "mine.c", "empty", "empty![mine.c]"},
};

START_TEST(words_choose_problems_and_solvers) {
    put_files(plain_suite);
    ck_assert_int_eq(chdir(selections[_i].folder), 0);
    Selection selection = {.cases_path = selections[_i].cases_path};
    ck_assert_str_eq(select_words(selections[_i].words, selection), selections[_i].outcome);
}
END_TEST

static const struct {
    const char *words;
    const char *cases_path;
    const char *fault;
} faults[] = {
    {"two-sun", NULL, "there is no problem or file 'two-sun': did you mean two-sum?"},
    {"SUM", NULL, "did you mean two-sum?"},
    {"zebra", NULL, "`judge list` shows the problems"},
    {"problems/p2/b11.py", NULL, "no file problems/p2/b11.py: did you mean problems/p2/b10.py?"},
    {"two-sum.py", NULL, "belongs to no problem: name one first, as in `judge run two-sum two-"},
    {"notes.txt", NULL, "cannot tell the language of notes.txt"},
    {"mine.c|more.json", NULL, "write --cases more.json"},
    {"empty", NULL, "empty is a folder that holds none of a suite's solvers"},
    {"p2|p10|mine.c", NULL, "p2 and p10 are both problems: with files to judge, name only one"},
    {"", "more.json", "--cases needs solvers to judge"},
    {"mine.c", "less.json", "cannot read the cases at less.json: No such file"},
};

START_TEST(a_bad_word_gets_a_remedy) {
    put_files(plain_suite);
    Selection selection = {.cases_path = faults[_i].cases_path};
    ASSERT_CONTAINS(select_words(faults[_i].words, selection), faults[_i].fault);
}
END_TEST

START_TEST(without_a_suite_only_named_cases_will_do) {
    put_files("a.c");
    Selection selection = {0};
    Targets targets;
    Error error = {.arena = arena};
    ck_assert(!suite_select(arena, &(Suite){0}, &selection, &targets, &error));
    ASSERT_CONTAINS(error.cause, "there is no suite here");
    STRINGS_ADD(arena, &selection.words, "a.c");
    ck_assert(!suite_select(arena, &(Suite){0}, &selection, &targets, &error));
    ASSERT_CONTAINS(error.cause, "judge run a.c --cases");
}
END_TEST

START_TEST(only_source_files_are_solvers) {
    put_files("problems/p/a.C|problems/p/.b.c|problems/p/.#c.c|problems/p/d.c~|problems/p/e.h|"
              "problems/p/f.py/|problems/p/__init__.py|problems/p/g.d.ts|problems/p/check.py|"
              "problems/p/tools/h.c|problems/.git/i.c");
    put_json("problems/p/problem.json", "{'checker': 'check.py'}");
    ck_assert_str_eq(select_words("", (Selection){0}), "p![problems/p/a.C]");
}
END_TEST

START_TEST(a_word_that_is_both_is_the_id) {
    put_files("problems/a.c/b.c|a.c");
    ck_assert_str_eq(select_words("a.c", (Selection){0}), "a.c![problems/a.c/b.c]");
}
END_TEST

START_TEST(a_language_narrows_the_solvers) {
    put_files("problems/p/a.c|problems/p/b.py|problems/q/a.c");
    Selection selection = {.language = language_of_file("b.py")};
    ck_assert_str_eq(select_words("", selection), "p![problems/p/b.py] q![]");
}
END_TEST

START_TEST(a_linked_problem_keeps_its_place) {
    put_files("store/x/a.c");
    put_link("problems/p", "../store/x");
    ck_assert_str_eq(select_words("problems/p/a.c", (Selection){0}), "p![problems/p/a.c]");
}
END_TEST

static const struct {
    const char *words;
    const char *outcome;
} own_layout[] = {
    {"", "[a] *?[src/[a] *?/m.c] new![py/3-new.py] sum[problems/sum/s.c py/1-sum.py "
         "src/sum/x/y/m.c] two-sum[py/2-two-sum.py]"},
    {"sum", "sum[problems/sum/s.c py/1-sum.py src/sum/x/y/m.c]"},
    {"two-sum", "two-sum[py/2-two-sum.py]"},
    {"[a] *?", "[a] *?[src/[a] *?/m.c]"},
    {"new", "new![py/3-new.py]"},
    {"py/2-two-sum.py|py/1-sum.py", "sum[py/1-sum.py] two-sum[py/2-two-sum.py]"},
    {"src/sum/util.c", "sum[src/sum/util.c]"},
    {"py", "new![py/3-new.py] sum[py/1-sum.py] two-sum[py/2-two-sum.py]"},
};

START_TEST(patterns_add_solvers) {
    put_json("judge.json", "{'solvers': ['py/*-{id}.py', 'src/{id}/**', 'problems/{id}/**'],"
                           " 'exclude': ['util.*']}");
    put_files("testcases/sum.json|testcases/two-sum.json|testcases/[a] *?.json|problems/sum/s.c|"
              "problems/sum/util.c|problems/sum/tools/t.c|py/1-sum.py|py/2-two-sum.py|py/3-new.py|"
              "py/sum.py|src/[a] *?/m.c|src/sum/x/y/m.c|src/sum/util.c|src/sum/.old/m.c|"
              "src/sum/node_modules/m.js");
    put_link("src/sum/x/loop", "..");
    ck_assert_str_eq(select_words(own_layout[_i].words, (Selection){0}), own_layout[_i].outcome);
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, words_choose_problems_and_solvers, selections);
    ADD_TABLE_TEST(tests, a_bad_word_gets_a_remedy, faults);
    tcase_add_test(tests, without_a_suite_only_named_cases_will_do);
    tcase_add_test(tests, only_source_files_are_solvers);
    tcase_add_test(tests, a_word_that_is_both_is_the_id);
    tcase_add_test(tests, a_language_narrows_the_solvers);
    tcase_add_test(tests, a_linked_problem_keeps_its_place);
    ADD_TABLE_TEST(tests, patterns_add_solvers, own_layout);
}
