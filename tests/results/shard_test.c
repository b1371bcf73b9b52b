#include "results/shard.h"

#include "support/unit.h"

static const struct {
    const char *written;
    const char *cause;
} refusals[] = {
    {"2", "a shard is K/N"},
    {"1/", "a shard is K/N"},
    {"-1/2", "a shard is K/N"},
    {"1/2/3", "not \"1/2/3\""},
    {"0/3", "they go from 1/3 to 3/3"},
    {"4/3", "there is no shard 4/3"},
    {"1/0", "N must be from 1 to 10000"},
    {"1/99999999999999999999", "N must be from 1 to 10000"},
};

START_TEST(a_bad_shard_is_explained) {
    Error error = {.arena = arena};
    Shard shard;
    ck_assert(!shard_parse(refusals[_i].written, &shard, &error));
    ASSERT_CONTAINS(error.cause, refusals[_i].cause);
}

START_TEST(a_shard_has_one_name) {
    Shard shard;
    ck_assert(shard_parse("02/010", &shard, &(Error){.arena = arena}));
    ck_assert_str_eq(shard_name(arena, shard), "2/10");
    ck_assert(shard_parse(NULL, &shard, &(Error){.arena = arena}));
    ck_assert_str_eq(shard_name(arena, shard), "1/1");
}

START_TEST(every_round_gives_each_shard_one_item) {
    size_t count = (size_t)_i;
    for (size_t round = 0; round < 2 * count; round++) {
        unsigned served = 0;
        size_t dealt = 0;
        for (size_t index = round * count; index < (round + 1) * count; index++) {
            size_t before = dealt;
            for (int number = 1; number <= _i; number++) {
                bool holds = shard_holds((Shard){number, _i}, index);
                served |= (unsigned)holds << (number - 1);
                dealt += holds;
            }
            ck_assert_uint_eq(dealt, before + 1);
        }
        ck_assert_uint_eq(served, (1U << count) - 1);
    }
}

START_TEST(alternating_items_are_shared) {
    ck_assert(shard_holds((Shard){1, 2}, 0));
    ck_assert(shard_holds((Shard){2, 2}, 2));
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_bad_shard_is_explained, refusals);
    tcase_add_test(tests, a_shard_has_one_name);
    tcase_add_loop_test(tests, every_round_gives_each_shard_one_item, 1, 8);
    tcase_add_test(tests, alternating_items_are_shared);
}
