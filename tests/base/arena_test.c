#include "base/arena.h"

#include "support/unit.h"

START_TEST(lists_that_grow_in_turn_keep_their_items) {
    LIST_OF(size_t) up = {0};
    LIST_OF(size_t) down = {0};
    for (size_t i = 0; i < 1000; i++) {
        LIST_PUSH(arena, &up, i);
        LIST_PUSH(arena, &down, 1000 - i);
    }
    size_t index = 0;
    FOR_EACH(item, &up) {
        ck_assert_uint_eq(*item, index);
        ck_assert_uint_eq(down.items[index], 1000 - index);
        index++;
    }
    ck_assert_uint_eq(index, 1000);
}
END_TEST

START_TEST(a_list_may_push_its_own_item) {
    LIST_OF(int) list = {0};
    LIST_PUSH(arena, &list, 7);
    for (int i = 0; i < 100; i++) {
        LIST_PUSH(arena, &list, list.items[0]);
    }
    ck_assert_int_eq(list.items[100], 7);
}
END_TEST

START_TEST(adopted_memory_outlives_its_first_arena) {
    char *own = text_copy(arena, text_of("own"));
    Arena other = {0};
    char *adopted = text_copy(&other, text_of("adopted"));
    arena_adopt(arena, &other);
    arena_release(&other);
    ck_assert_str_eq(arena_resize(arena, adopted, 1 << 20), "adopted");
    ck_assert_str_eq(arena_resize(arena, own, 1 << 20), "own");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, lists_that_grow_in_turn_keep_their_items);
    tcase_add_test(tests, a_list_may_push_its_own_item);
    tcase_add_test(tests, adopted_memory_outlives_its_first_arena);
}
