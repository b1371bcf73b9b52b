#include "support/unit.h"

#include <stdlib.h>

#include "base/path.h"

/* Check's own 4 s is too little for a sanitized build on a busy machine. */
enum {
    TIMEOUT_S = 120
};

static Arena test_arena;
Arena *arena = &test_arena;

static void release_arena(void) {
    arena_release(arena);
}

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc ? path_name(argv[0]) : "");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_S);
    tcase_add_checked_fixture(tests, NULL, release_arena);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    /* Check counts a run of no tests as a success. */
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
