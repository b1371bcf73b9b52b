#include "language/c/c_messages.h"

#include <string.h>

#include "support/unit.h"

static const struct {
    const char *output;
    const char *tidy;
} diagnostics[] = {
    {"judge_solver.c: In function 'f':\n"
     "judge_solver.c:1:2: warning: unused\n"
     "    1 | int a;\n"
     "judge_solver.c:1:2: note: about the warning\n"
     "judge_solver.c:2:3: error: 'y' undeclared\n"
     "    2 |   y; /* a: error: b */\n"
     "      |   ^\n"
     "In file included from ./judge_prelude.h:3,\n"
     "                 from <command-line>:\n"
     "/usr/include/math.h:5:1: note: like this\n"
     "    5 | double y1(double);\n"
     "compilation terminated due to -fmax-errors=5.\n",
     "judge_solver.c:2:3: error: 'y' undeclared\n"
     "    2 |   y; /* a: error: b */\n"
     "      |   ^\n"},
    {"/usr/include/ops.h: In instantiation of 'less':\n"
     "/usr/include/algo.h:9:1:   required from 'sort'\n"
     "judge_solver.cpp:4:9:   required from here\n"
     "/usr/include/ops.h:45:23: error: no match for 'operator<'\n"
     "   45 | return *a < *b;\n"
     "judge_solver.cpp:4:9:   required from here\n"
     "/usr/include/ops.h:69:23: error: no match for 'operator<'\n",
     "judge_solver.cpp:4:9: error: no match for 'operator<'\n"},
    {"/usr/include/ops.h:45:23: error: invalid operands\n"
     "return *a < *b;\n"
     "/usr/include/algo.h:9:1: note: in instantiation\n"
     "./util.h:4:5: note: in instantiation\n"
     "    sort(a, b);\n"
     "    ^\n"
     "/usr/include/ops.h:69:23: error: invalid operands\n"
     "./util.h:4:5: note: in instantiation\n"
     "2 errors generated.\n",
     "./util.h:4:5: error: invalid operands\n"
     "    sort(a, b);\n"
     "    ^\n"},
    {"util.h:1:1: error: again\nutil.h:1:1: error: again\n", "util.h:1:1: error: again\n"},
    {"a.h: In lambda function:\na.h:2:1: sorry, unimplemented: capture of variably-modified type\n",
     "a.h:2:1: sorry, unimplemented: capture of variably-modified type\n"},
    {"judge_glue.h:3:1: error: 'f' is private\n", "error: 'f' is private\n"},
    {"/usr/bin/ld: /tmp/cc1.o: in function `f':\n"
     "judge_solver.c:(.text+0x1): undefined reference to `g'\n"
     "/tmp/cc1.o:function h: error: undefined reference to 'g'\n"
     "collect2: error: ld returned 1 exit status\n",
     "error: 'g' is used, but is not defined anywhere\n"},
    {"cc1: out of memory allocating 8 bytes\n", "cc1: out of memory allocating 8 bytes\n"},
};

START_TEST(diagnostics_keep_to_the_users_errors) {
    ASSERT_TEXT(c_tidy_diagnostics(arena, text_of(diagnostics[_i].output)), diagnostics[_i].tidy);
}
END_TEST

#define ASAN_RULE "=================================================================\n"

static const struct {
    const char *log;
    const char *explanation; /* NULL for none */
    const char *rest;
} crashes[] = {
    {"mine\n", NULL, "mine\n"},
    {"mine" ASAN_RULE "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n"
     "WRITE of size 1 at 0x6 thread T0\n"
     "    #0 0x1 in memset ../../src/libsanitizer/common.inc:799\n"
     "    #1 0x2 in fill(char*, int) /my cache/b/util.h:3:9\n"
     "    #2 0x3 in judge_own::f(int) /my cache/b/judge_solver.cpp:7\n"
     "    #3 0x4 in judge_call /my cache/b/judge_glue.h:5\n\n"
     "0x6 is located 0 bytes to the right of 8-byte region [0x1,0x6)\n"
     "SUMMARY: AddressSanitizer: heap-buffer-overflow in memset\n",
     "heap-buffer-overflow: write of 1 byte at util.h:3\n"
     "the address is 0 bytes to the right of 8-byte region\n"
     "  at fill (util.h:3)\n"
     "  at f (judge_solver.cpp:7)",
     "mine"},
    {"AddressSanitizer:DEADLYSIGNAL\n" ASAN_RULE "==1==ERROR: AddressSanitizer: SEGV on unknown\n"
     "==1==Hint: address points to the zero page.\n",
     "null pointer dereference", ""},
    {"x judge_solver.c:4:9: runtime error: division by zero\n",
     "division by zero at judge_solver.c:4", "x "},
    {"a\nterminate called after throwing an instance of 'std::range_error'\n  what():  no\nb\n",
     "uncaught std::range_error: no", "a\nb\n"},
    {"p: judge_solver.c:3: f: Assertion `n > 0' failed.\n",
     "assertion failed: n > 0 at judge_solver.c:3", ""},
    {"/usr/include/v.h:1: back() [with T = int]: Assertion '!this->empty()' failed.\n",
     "the container is empty", ""},
    {"a\nfree(): invalid pointer\n",
     "memory was corrupted, by a write out of bounds or a wrong free (free(): invalid pointer)",
     "a\n"},
};

START_TEST(a_crash_is_explained_and_leaves_the_solvers_prints) {
    Text log = text_of(crashes[_i].log);
    ck_assert_pstr_eq(c_explain_crash(arena, &log), crashes[_i].explanation);
    ASSERT_TEXT(log, crashes[_i].rest);
}
END_TEST

/* A log is cut off at a limit, anywhere. The sanitizers would catch a read past its end. */
START_TEST(a_report_may_be_cut_short) {
    for (size_t size = 0; size < strlen(crashes[_i].log); size++) {
        Text log = {memcpy(arena_alloc(arena, size), crashes[_i].log, size), size};
        c_explain_crash(arena, &log);
        ck_assert_uint_le(log.size, size);
    }
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, diagnostics_keep_to_the_users_errors, diagnostics);
    ADD_TABLE_TEST(tests, a_crash_is_explained_and_leaves_the_solvers_prints, crashes);
    ADD_TABLE_TEST(tests, a_report_may_be_cut_short, crashes);
}
