#include "language/language.h"

#include "support/unit.h"

#define PANICKED "thread 'main' panicked at "

static const struct {
    const char *log;
    const char *explained;
} panics[] = {
    {PANICKED "judge_solver.rs:2:5:\nno\n", "panic: no\n  at judge_solver.rs:2:5"},
    {PANICKED "'no', judge_solver.rs:2:5\n", "panic: no\n  at judge_solver.rs:2:5"},
    {PANICKED "'', judge_solver.rs:2:5\n", "panic: \n  at judge_solver.rs:2:5"},
    /* A solver may print anything: one quote cannot both open and close a message, so it is a
       place. */
    {PANICKED "', x", "panic: \n  at ', x"},
};

START_TEST(a_rust_panic_gives_its_message_and_place) {
    Text log = text_of(panics[_i].log);
    ck_assert_str_eq(language_explain_crash(arena, language_of_file("a.rs"), &log),
                     panics[_i].explained);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_rust_panic_gives_its_message_and_place, panics);
}
