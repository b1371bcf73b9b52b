#include "base/arena.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "support/files.h"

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

static size_t count_mapped_files(void) {
    SCOPED_ARENA(scratch);
    Text maps;
    ck_assert(file_read(&scratch, "/proc/self/maps", &maps, &(Error){.arena = &scratch}));
    size_t count = 0;
    for (Text line; text_split(&maps, '\n', &line);) {
        count += text_find(line, "/#") && text_ends_with(line, "(deleted)");
    }
    return count;
}

static size_t count_names(const char *folder) {
    Strings names = {0};
    ck_assert(folder_list(arena, folder, &names, &(Error){.arena = arena}));
    return names.count;
}

/* The files may be refused at once, refused as the memory grows, or allowed. */
static const struct {
    const char *folder;
    rlim_t file_limit;
} machines[] = {
    {"/proc", 1 << 30},
    {"/proc/self/cwd", 0},
    {"/proc/self/cwd", 2 * (rlim_t)ARENA_HEAP_BYTES},
    {"/proc/self/cwd", 1 << 30},
};

START_TEST(memory_keeps_its_bytes_as_it_moves_between_the_heap_and_files) {
    static const size_t sizes[] = {9,
                                   ARENA_HEAP_BYTES + 1,
                                   ARENA_HEAP_BYTES + 2,
                                   3 * (size_t)ARENA_HEAP_BYTES,
                                   ARENA_HEAP_BYTES + 1,
                                   9};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setenv("TMPDIR", machines[_i].folder, 1);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){machines[_i].file_limit, usual.rlim_max});
    char *memory = string_copy(arena, "start");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        memory = arena_resize(arena, memory, sizes[i]);
        memory[sizes[i] - 1] = 'z';
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_str_eq(memory, "start");
    ck_assert_int_eq(memory[8], 'z');
}
END_TEST

START_TEST(large_memory_is_an_unnamed_file_that_goes_with_the_arena_that_adopts_it) {
    setenv("TMPDIR", "/proc/self/cwd", 1);
    size_t descriptors = count_names("/proc/self/fd");
    Arena first = {0};
    Arena heir = {0};
    arena_alloc(&first, ARENA_HEAP_BYTES);
    arena_alloc(&first, ARENA_LARGE_BYTES - 1);
    ck_assert_uint_eq(count_mapped_files(), 0);
    char *large = arena_alloc(&first, ARENA_LARGE_BYTES);
    arena_adopt(&heir, &first);
    arena_release(&first);
    ck_assert_int_eq(large[ARENA_LARGE_BYTES - 1], 0);
    ck_assert_uint_eq(count_mapped_files(), 1);
    ck_assert_uint_eq(count_names("."), 0);
    ck_assert_uint_eq(count_names("/proc/self/fd"), descriptors);
    arena_release(&heir);
    ck_assert_uint_eq(count_mapped_files(), 0);
}
END_TEST

START_TEST(a_large_file_that_shrinks_after_it_was_read_leaves_the_text_whole) {
    size_t size = 2 * (size_t)ARENA_HEAP_BYTES;
    put_bytes("large", (Text){memset(arena_alloc(arena, size), 'x', size), size});
    Text text;
    ck_assert(file_read(arena, "large", &text, &(Error){.arena = arena}));
    ck_assert_int_eq(truncate("large", 0), 0);
    ck_assert_int_eq(text.data[size - 1], 'x');
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, memory_keeps_its_bytes_as_it_moves_between_the_heap_and_files, machines);
    tcase_add_test(tests, large_memory_is_an_unnamed_file_that_goes_with_the_arena_that_adopts_it);
    tcase_add_test(tests, a_large_file_that_shrinks_after_it_was_read_leaves_the_text_whole);
    tcase_add_test(tests, lists_that_grow_in_turn_keep_their_items);
    tcase_add_test(tests, a_list_may_push_its_own_item);
    tcase_add_test(tests, adopted_memory_outlives_its_first_arena);
}
