#include "inputs/shrink/shrink.h"

#include "inputs/samples.h"

typedef bool Fault(const cJSON *input);

/* Holds every candidate to `obeys`, where there is one, and counts them in `tries`. */
static Text shrink(const Constraints *constraints, Text input, Fault *fails, Fault *obeys,
                   size_t *tries) {
    Shrinker *shrinker = shrinker_start(arena, constraints, input);
    *tries = 0;
    for (Text candidate; shrinker_next(shrinker, arena, &candidate); ++*tries) {
        ck_assert_msg(!obeys || satisfies(obeys, candidate), "%s", candidate.data);
        ck_assert_int_lt(input_compare(constraints, candidate, input), 0);
        if (satisfies(fails, candidate)) {
            shrinker_accept(shrinker, candidate);
            input = candidate;
        }
    }
    return input;
}

/* Stands for any fault: it holds for two inputs in three, by no pattern. */
static bool fails_erratically(const cJSON *input) {
    char *text = cJSON_PrintUnformatted(input);
    unsigned sum = 0;
    for (const char *c = text; *c; c++) {
        sum = sum * 31 + (unsigned char)*c;
    }
    bool fails = strlen(text) > 45 && sum % 3 != 0;
    cJSON_free(text);
    return fails;
}

START_TEST(shrinking_stays_legal_and_failing_until_no_step_is_left) {
    const Constraints *constraints = parse(samples[_i].signature, samples[_i].lines);
    size_t shrunk = 0;
    for (size_t i = 24; i < 40; i++) {
        Text input = series_input(constraints, (InputSeries){5, 40, 0}, i);
        if (!satisfies(fails_erratically, input)) {
            continue;
        }
        size_t tries;
        Text small = shrink(constraints, input, fails_erratically, samples[_i].obeys, &tries);
        ck_assert(satisfies(fails_erratically, small));
        ASSERT_TEXT(shrink(constraints, small, fails_erratically, NULL, &tries), small.data);
        shrunk += small.size < input.size;
    }
    ck_assert_uint_gt(shrunk, 0);
}
END_TEST

static bool always(const cJSON *input) {
    return input != NULL;
}

static bool holds_seven(const cJSON *value) {
    bool holds = value->valuedouble == 7 || (value->valuestring && strchr(value->valuestring, '7'));
    for (const cJSON *child = value->child; child; child = child->next) {
        holds |= holds_seven(child);
    }
    return holds;
}

static bool repeats(const cJSON *input) {
    return has_repeats(item(input, 0));
}

static bool is_large(const cJSON *input) {
    return number(input, 0) >= 1234.5 || number(input, 0) <= -77;
}

static bool starts_with_a_descent(const cJSON *input) {
    return length(input, 0) > 1 && number(item(input, 0), 0) > number(item(input, 0), 1);
}

static const struct {
    const char *signature;
    const char *lines;
    Fault *fails;
    const char *input;
    const char *smallest;
} shrinks[] = {
    {"f(a: int[], b: int[], n: int)", "n == a.length == b.length", holds_seven,
     "[[1,2,3],[4,7,6],3]", "{`a`:[0],`b`:[7],`n`:1}"},
    {"f(a: int[], k: int)", "1 <= k <= a.length | a[i] >= 3", always, "[[9,8,5],3]",
     "{`a`:[3],`k`:1}"},
    {"f(a: int[])", "", repeats, "[[5,734,9,734]]", "{`a`:[0,0]}"},
    {"f(a: int[])", "n == a.length | a is a permutation of the integers from 1 to n",
     starts_with_a_descent, "[[5,4,1,3,2]]", "{`a`:[2,1]}"},
    {"f(n: int)", "", is_large, "[1000000000]", "{`n`:1235}"},
    {"f(n: int)", "n is even", is_large, "[-5000]", "{`n`:-78}"},
    {"f(x: double)", "", is_large, "[98765.4321]", "{`x`:1235.0}"},
    {"f(g: int[][])", "g.length == g[i].length", holds_seven, "[[[1,2,3],[4,5,7],[1,1,1]]]",
     "{`g`:[[0,7],[0,0]]}"},
    {"f(g: int[][])", "n == g[i].length", holds_seven, "[[[1,2,3],[4,7,5]]]", "{`g`:[[7]]}"},
    {"f(w: string[])", "w[i].length >= 2", holds_seven, "[[`xyz`,`q7é\\n`]]", "{`w`:[`a7`]}"},
    {"f(t: TreeNode)", "", holds_seven, "[[1,2,3,null,4,7,null,5]]", "{`t`:[7]}"},
    {"f(t: TreeNode)", "The number of nodes is 4 | Node.val >= 0", holds_seven,
     "[[1,null,2,7,null,null,3]]", "{`t`:[0,null,0,7,null,null,0]}"},
    {"f(x: any, b: bool)", "", always, "[{`k`: [1, 2]}, true]", "{`x`:{`k`:[1,2]},`b`:false}"},
    {"Bag(n: int) | add(x: int) | pop()", "n > 0", holds_seven,
     "[[`Bag`,`add`,`pop`,`add`,`pop`],[[4],[3],[],[7],[]]]", "[[`Bag`,`add`],[[1],[7]]]"},
};

START_TEST(it_ends_at_the_smallest_input) {
    const Constraints *constraints = parse(shrinks[_i].signature, shrinks[_i].lines);
    size_t tries;
    ASSERT_TEXT(shrink(constraints, json(shrinks[_i].input), shrinks[_i].fails, NULL, &tries),
                json(shrinks[_i].smallest).data);
}
END_TEST

static bool is_over_a_hundred_long(const cJSON *input) {
    return length(input, 0) > 100;
}

START_TEST(a_length_that_matters_is_found_in_few_tries) {
    const Constraints *constraints =
        parse("f(a: int[], b: int[])", "1 <= a.length == b.length <= 1000 | 0 <= a[i], b[i] <= 10");
    size_t tries;
    Text large = series_input(constraints, (InputSeries){1, 20, 0}, 17);
    Text small = shrink(constraints, large, is_over_a_hundred_long, NULL, &tries);
    ck_assert_uint_eq(input_size(constraints, large), 1000);
    ck_assert_uint_eq(input_size(constraints, small), 101);
    ck_assert_uint_lt(tries, 50);
}
END_TEST

START_TEST(an_input_that_does_not_fit_has_no_candidates) {
    Text candidate;
    Shrinker *shrinker = shrinker_start(arena, parse("f(n: int)", ""), json("[`x`]"));
    ck_assert(!shrinker_next(shrinker, arena, &candidate));
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, shrinking_stays_legal_and_failing_until_no_step_is_left, samples);
    ADD_TABLE_TEST(tests, it_ends_at_the_smallest_input, shrinks);
    tcase_add_test(tests, a_length_that_matters_is_found_in_few_tries);
    tcase_add_test(tests, an_input_that_does_not_fit_has_no_candidates);
}
