#include "report/html/html.h"

#include <string.h>

#include "base/path.h"
#include "report/format.h"
#include "report/html/html_charts.h"
#include "results/results_file.h"
#include "support/files.h"

#define ASSERT_LACKS(string, part)                                                                 \
    ck_assert_msg(!strstr(string, part), "found \"%.300s\"", strstr(string, part))

/* The start and the end of a right-to-left override. */
#define REVERSED "\xe2\x80\xae\xe2\x80\xac"

static const Failure off_by_one = {
    .input = "[4]",
    .expected = {"[1,20]", 3},
    .actual = {"[1,21]", 3},
};

/* A case for each letter: "." passes, "w" is a wrong answer, "j" a JE and "s" skipped. */
static Run *add_run(Results *results, const char *student, const char *letters) {
    Run run = {.student = student, .problem = "p", .solver = "a.c", .time_limit_ms = 1000};
    static const Verdict verdicts[] = {
        ['.'] = VERDICT_AC, ['w'] = VERDICT_WA, ['j'] = VERDICT_JE, ['s'] = VERDICT_SK};
    for (const char *letter = letters; *letter; letter++) {
        CaseResult result = {
            .name = string_printf(arena, "case %zu", run.cases.count + 1),
            .id = "0",
            .verdict = verdicts[(int)*letter],
            .credit = *letter == '.',
            .failure = *letter == 'w' ? &off_by_one : NULL,
        };
        LIST_PUSH(arena, &run.cases, result);
    }
    run_conclude(&run);
    if (student) {
        LIST_PUSH(arena, &results->students, (Student){.name = student});
    }
    LIST_PUSH(arena, &results->runs, run);
    return &results->runs.items[results->runs.count - 1];
}

static const char *repeated(char letter, size_t count) {
    Buffer letters = {.arena = arena};
    buffer_add_repeated(&letters, letter, count);
    return buffer_string(&letters);
}

static const char *page_of(const Results *results) {
    Buffer page = {.arena = arena};
    html_write(&page, results);
    return buffer_string(&page);
}

static const char *first_student_page(const Results *results) {
    Buffer page = {.arena = arena};
    Gradebook book = gradebook_of(arena, results);
    html_write_student(&page, results, &book, book.rows.items);
    return buffer_string(&page);
}

static const char *body_of(const char *page) {
    const char *start = strstr(page, "<body>");
    const char *script = strstr(start, "<script>//");
    return script ? text_copy(arena, text_between(start, script)) : start;
}

/* What follows each `prefix`, up to a quote. */
static Strings quoted_after(const char *page, const char *prefix) {
    Strings found = {0};
    const char *end = page + strlen(page);
    for (const char *at = page; (at = text_find(text_between(at, end), prefix));) {
        at += strlen(prefix);
        const char *quote = memchr(at, '"', (size_t)(end - at));
        LIST_PUSH(arena, &found, text_copy(arena, text_between(at, quote)));
    }
    strings_sort_unique(&found);
    return found;
}

static void assert_links_arrive(const char *page) {
    Strings ids = quoted_after(body_of(page), " id=\"");
    Strings links = quoted_after(body_of(page), "href=\"#");
    ck_assert_uint_gt(links.count, 1);
    FOR_EACH(link, &links) {
        ck_assert_msg(strings_search(&ids, *link) || strcmp(*link, "back") == 0, "%s", *link);
    }
}

/* Every string of these results is `text`. */
static Results results_made_of(const char *student, const char *text) {
    Results results = {.shard = text};
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure = (Failure){.place = text, .detail = text, .log = text, .hint = text};
    failure->expected = failure->actual = (Excerpt){text, 1};
    LIST_PUSH(arena, &failure->arguments, (ShownArgument){text, text});
    Run *run = add_run(&results, student, "w.");
    run->problem = run->title = run->solver = run->message = text;
    run->entry = run->toolchain = run->source = text;
    LIST_PUSH(arena, &run->other_sources, (ShownSource){text, text});
    LIST_PUSH(arena, &run->groups, (GroupScore){.name = text, .blocked_by = text});
    FOR_EACH(result, &run->cases) {
        result->name = result->group = result->message = text;
    }
    run->cases.items->failure = failure;
    LIST_PUSH(arena, &results.errors, (LoadError){text, text});
    LIST_PUSH(arena, &results.containment, text);
    results.notes = results.roster_columns = results.containment;
    FOR_EACH(enrolled, &results.students) {
        enrolled->notes = enrolled->details = results.containment;
    }
    return results;
}

START_TEST(text_stays_text) {
    const char *text = "x</script><!--\"q='&lt;%s\x1b\xff" REVERSED;
    Results class = results_made_of(text, text);
    Results run = results_made_of(NULL, text);
    const char *pages[] = {page_of(&class), first_student_page(&class), page_of(&run)};
    const char *raw[] = {"</script>", "<!--", "\"q=", "'", "\x1b", "\xff", REVERSED};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *body = body_of(pages[i]);
        ASSERT_CONTAINS(body,
                        "x&lt;/script&gt;&lt;!--&quot;q=&#39;&amp;lt;%s\\x1b\\xff\\u202e\\u202c");
        for (size_t j = 0; j < COUNT_OF(raw); j++) {
            ASSERT_LACKS(body, raw[j]);
        }
    }
}
END_TEST

START_TEST(a_student_sees_no_other_and_no_hidden_case) {
    Results results = {0};
    CaseResult *hidden = add_run(&results, "student-01", "w.")->cases.items;
    hidden->is_hidden = true;
    hidden->name = hidden->message = "secret";
    hidden->cpu_ms = 777;
    hidden->failure = &(Failure){.input = "secret", .log = "secret", .actual = {"secret", 0}};
    add_run(&results, "student-02", "..")->source = "secret";
    LIST_PUSH(arena, &results.notes, "secret");
    LIST_PUSH(arena, &results.errors, (LoadError){"q", "q.json:1:2: error: secret\nsecret"});

    const char *page = first_student_page(&results);
    ASSERT_CONTAINS(page, ">WA</abbr> <b>hidden case 1</b>");
    ASSERT_LACKS(page, "secret");
    ASSERT_LACKS(page, "777");
    ASSERT_LACKS(page, "student-02");
    ASSERT_LACKS(page, "<script");
    ASSERT_CONTAINS(page_of(&results), "<dt>log</dt><dd><pre>\nsecret");
}
END_TEST

static const struct {
    Excerpt actual;
    const char *shown;
} differences[] = {
    {{"sum 125 left", 4}, "sum <mark>125</mark> left"},
    {{"a<b", 1}, "a<mark>&lt;</mark>b"},
    {{"é한!", 2}, "é<mark>한</mark>!"},
    {{"1 2", 1}, "1<mark class=\"blank\">space</mark>2"},
    {{"\n1", 0}, "<pre>\n<mark class=\"blank\">newline</mark>\n1"},
    {{"", 0}, "<pre>\n<mark class=\"blank\">end</mark></pre>"},
    {{"1", 50}, "1<mark class=\"blank\">end</mark>"},
    {{"1\n2\n3\n4\n5\n6\n7", 12}, "1\n2\n</pre></details><pre>\n3\n4\n5\n6\n<mark>7</mark>"},
};

START_TEST(the_first_difference_is_marked) {
    Results results = {0};
    Failure failure = {.is_text = true, .expected = {"x", 0}, .actual = differences[_i].actual};
    add_run(&results, NULL, "w")->cases.items->failure = &failure;
    ASSERT_CONTAINS(page_of(&results), differences[_i].shown);
}
END_TEST

static const char *const complaints[] = {
    "src/a.c:2:5: error: no such name\ndata.c:1:1: note\na.c:99999999999999999999999: a.c:",
    "  File \"a.c\", line 2, in f",
};

START_TEST(the_line_at_fault_is_marked) {
    Results results = {0};
    Run *run = add_run(&results, NULL, "s");
    run->verdict = VERDICT_CE;
    run->source = "one\ntwo\nthree\n";
    run->message = complaints[_i];
    ASSERT_CONTAINS(page_of(&results), "<span>one\n</span><mark>two\n</mark><span>three\n</span>");
}
END_TEST

START_TEST(what_is_ungraded_is_no_zero) {
    Results results = {0};
    add_run(&results, "student-01", "jj");
    add_run(&results, "student-02", "..");
    add_run(&results, "student-03", ".w");
    add_run(&results, "student-04", "ss")->solver = NULL;
    Gradebook book = gradebook_of(arena, &results);
    ScoreDistribution spread = score_distribution_of(arena, &book);
    const size_t bands[DISTRIBUTION_BANDS] = {[0] = 1, [5] = 1, [10] = 1};
    ck_assert_mem_eq(spread.bands, bands, sizeof bands);
    ck_assert_double_eq(spread.mean, 50);
    ck_assert_double_eq(spread.median, 50);
    ASSERT_CONTAINS(page_of(&results), "<a href=\"#r0\">ungraded</a>");
    ASSERT_CONTAINS(page_of(&results), "<a href=\"#r3\">missing</a>");
    ASSERT_CONTAINS(first_student_page(&results), "<dt>total</dt><dd>ungraded</dd>");
    ASSERT_LACKS(first_student_page(&results), "0/100");
}
END_TEST

START_TEST(the_hardest_case_comes_first) {
    Results results = {0};
    add_run(&results, "student-01", ".ww");
    add_run(&results, "student-02", "..w");
    add_run(&results, "student-03", "j..");
    add_run(&results, "student-04", "sss");
    HardCases cases = hardest_cases(arena, &results);
    ck_assert_uint_eq(cases.count, 2);
    ck_assert_str_eq(cases.items->attempts->result->name, "case 3");
    ck_assert_uint_eq(cases.items->failed, 2);
    ck_assert_uint_eq(cases.items->tried, 3);
}
END_TEST

START_TEST(saved_results_give_the_same_page) {
    Results results = {0};
    Run *run = add_run(&results, _i ? "Zo\xeb" : NULL, ".w.");
    run->cases.items[0].cpu_ms = 0.04996;
    run->cases.items[2].cpu_ms = 14.9999;
    run->cases.items[2].name = "\xff\x1b";
    Buffer json = {.arena = arena};
    results_write_json(&json, &results);
    Results saved = {0};
    Error error = {.arena = arena};
    put_bytes("saved.json", buffer_text(&json));
    ck_assert(results_read(arena, "saved.json", &saved, &error));
    ck_assert(strcmp(page_of(&saved), page_of(&results)) == 0);
}
END_TEST

START_TEST(a_huge_run_gives_a_small_page) {
    Results results = {0};
    add_run(&results, NULL, repeated('w', 20000));
    const char *page = page_of(&results);
    ck_assert_uint_lt(strlen(page), 600000);
    ASSERT_CONTAINS(page, "more failures");
    assert_links_arrive(page);
}
END_TEST

START_TEST(a_class_with_long_failures_keeps_every_link) {
    Results results = {0};
    Failure long_failure = {.input = repeated('x', 300000)};
    add_run(&results, "student-01", string_printf(arena, "%sw", repeated('.', 149)));
    Run *run = add_run(&results, "student-02", repeated('w', 150));
    FOR_EACH(result, &run->cases) {
        result->failure = &long_failure;
    }
    LIST_PUSH(arena, &results.students.items->notes, "a note");
    const char *page = page_of(&results);
    ck_assert_uint_lt(strlen(page), 4000000);
    assert_links_arrive(page);
}
END_TEST

static const char *const file_names[][2] = {
    {"student-01", "student-01.html"},
    {"Student-01", "Student-01~"},
    {"Zoë, Q", "Zoë-Q~"},
    {"학생 7", "학생-7~"},
    {"../../index", "index~"},
    {"-rf", "rf~"},
    {"a\\b:c#d%e?", "a-b-c-d-e~"},
    {"con", "con~"},
    {"lpt1", "lpt1~"},
    {"..", "student~"},
    {"", "student~"},
    {"a\xff\n", "a-xff~"},
};

START_TEST(a_name_chooses_no_path) {
    const char *name = html_student_file_name(arena, file_names[_i][0]);
    ck_assert_msg(text_starts_with(text_of(name), file_names[_i][1]), "%s", name);
    ck_assert_str_eq(path_extension(name), ".html");
    ck_assert_str_eq(path_name(name), name);
}
END_TEST

START_TEST(names_that_look_alike_get_files_of_their_own) {
    const char *long_name = repeated('a', 500);
    const char *pairs[][2] = {
        {"ab", "AB"},
        {"Ab", "aB"},
        {"a b", "a/b"},
        {long_name, long_name + 1},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Text first = text_of(html_student_file_name(arena, pairs[i][0]));
        ck_assert(!text_is_any_case(first, html_student_file_name(arena, pairs[i][1])));
        ck_assert_uint_lt(first.size, 100);
    }
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, a_student_sees_no_other_and_no_hidden_case);
    ADD_TABLE_TEST(tests, the_first_difference_is_marked, differences);
    ADD_TABLE_TEST(tests, the_line_at_fault_is_marked, complaints);
    tcase_add_test(tests, what_is_ungraded_is_no_zero);
    tcase_add_test(tests, the_hardest_case_comes_first);
    tcase_add_loop_test(tests, saved_results_give_the_same_page, 0, 2);
    tcase_add_test(tests, a_huge_run_gives_a_small_page);
    tcase_add_test(tests, a_class_with_long_failures_keeps_every_link);
    ADD_TABLE_TEST(tests, a_name_chooses_no_path, file_names);
    tcase_add_test(tests, names_that_look_alike_get_files_of_their_own);
}
