#include "base/shelf.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "support/files.h"

static const size_t sizes[] = {0, 5, LONG_TEXT_BYTES - 8, 4096, 3 * (size_t)LONG_TEXT_BYTES, 0, 9};

static Text text_of_size(size_t size) {
    Buffer text = {.arena = arena};
    for (size_t number = size; text.size < size; number++) {
        buffer_printf(&text, "%zu,", number);
    }
    return text_head(buffer_text(&text), size);
}

static void assert_all_are_kept(void) {
    Shelf shelf = {.arena = arena};
    Text kept[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        kept[i] = shelf_copy(&shelf, text_of_size(sizes[i]));
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ck_assert(text_equal(kept[i], text_of_size(sizes[i])));
        ck_assert_int_eq(*text_end(kept[i]), '\0');
    }
}

/* The file may take nothing, end within a text, or take them all. */
static const rlim_t file_limits[] = {0, 1000, 5000, 2 * (rlim_t)LONG_TEXT_BYTES, 1 << 30};

START_TEST(texts_come_back_whole_however_little_the_file_takes) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_limits[_i], usual.rlim_max}), 0);
    Text wanted = text_of_size(3 * (size_t)LONG_TEXT_BYTES);
    Shelf shelf = {.arena = arena};
    Text first = shelf_copy(&shelf, wanted);
    Text second = shelf_copy(&shelf, text_of("more"));
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(text_equal(first, wanted));
    ck_assert_str_eq(second.data, "more");
}

START_TEST(texts_of_any_size_come_back_whole) {
    assert_all_are_kept();
}

START_TEST(memory_serves_where_no_file_can_be_made) {
    setenv("TMPDIR", "/proc", 1);
    assert_all_are_kept();
}

START_TEST(a_change_in_place_outlasts_the_sweeps) {
    Shelf shelf = {.arena = arena};
    Text text = shelf_copy(&shelf, text_of_size(2 * (size_t)LONG_TEXT_BYTES));
    ((char *)text.data)[LONG_TEXT_BYTES] = 'x';
    usleep(20 * 1000);
    ck_assert_int_eq(text.data[LONG_TEXT_BYTES], 'x');
}

static size_t count_names(const char *folder) {
    Strings names = {0};
    ck_assert(folder_list(arena, folder, &names, &(Error){.arena = arena}));
    return names.count;
}

START_TEST(the_file_has_no_name_and_goes_with_the_arena_that_adopts_it) {
    setenv("TMPDIR", "/proc/self/cwd", 1);
    size_t descriptors = count_names("/proc/self/fd");
    Arena first = {0};
    Arena heir = {0};
    Text text;
    ck_assert(content_shelve(&first, content_of(text_of_size(LONG_TEXT_BYTES)), &text));
    arena_adopt(&heir, &first);
    arena_release(&first);
    ck_assert(text_equal(text, text_of_size(LONG_TEXT_BYTES)));
    ck_assert_uint_eq(count_names("."), 0);
    ck_assert_uint_eq(count_names("/proc/self/fd"), descriptors + 1);
    arena_release(&heir);
    ck_assert_uint_eq(count_names("/proc/self/fd"), descriptors);
}

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_test(tests, texts_of_any_size_come_back_whole);
    ADD_TABLE_TEST(tests, texts_come_back_whole_however_little_the_file_takes, file_limits);
    tcase_add_test(tests, memory_serves_where_no_file_can_be_made);
    tcase_add_test(tests, a_change_in_place_outlasts_the_sweeps);
    tcase_add_test(tests, the_file_has_no_name_and_goes_with_the_arena_that_adopts_it);
}
