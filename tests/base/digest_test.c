#include "base/digest.h"

#include "support/unit.h"

static const char *digest_of(const char *first, const char *second, size_t digits) {
    Digest digest = digest_start();
    digest_add_string(&digest, first);
    digest_add(&digest, text_of(second));
    return digest_finish(arena, &digest, digits);
}

START_TEST(nothing_has_the_digest_of_sha256) {
    Digest digest = digest_start();
    ck_assert_str_eq(digest_finish(arena, &digest, 64),
                     "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
}
END_TEST

START_TEST(parts_do_not_run_together) {
    ck_assert_str_eq(digest_of("ab", "c", 64), digest_of("ab", "c", 64));
    ck_assert_str_ne(digest_of("ab", "c", 64), digest_of("a", "bc", 64));
    ck_assert_str_ne(digest_of("", "a", 64), digest_of("a", "", 64));
    ASSERT_TEXT(text_head(text_of(digest_of("a", "b", 64)), 7), digest_of("a", "b", 7));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_has_the_digest_of_sha256);
    tcase_add_test(tests, parts_do_not_run_together);
}
