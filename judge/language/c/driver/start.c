/* Starts and ends the process, and saves what the solver printed if it ends badly.
 *
 * Standard output starts line-buffered, so that a few prints survive even a kill. A timer on CPU
 * time turns that off once the log has grown, so that many prints stay fast. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "judge_internal.h"

/* Older C libraries have no name for it. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum {
    TICK_NS = 10 * 1000 * 1000,
    LINE_BUFFERED_BYTES = 16384,
    GLIBC_LINE_BUFFERED = 0x200,
};

static char print_buffer[BUFSIZ];
static char crash_stack[1 << 16];

static void flush_prints(void) {
    if (judge_flush_streams) {
        judge_flush_streams();
    }
    /* Another thread may hold the stream's lock for ever. */
    fflush_unlocked(stdout);
}

void judge_finish(void) {
    judge_flush_reply();
    flush_prints();
    _exit(0);
}

void *judge_require_memory(void *memory) {
    if (!memory) {
        judge_fail('M', "%s", "");
    }
    return memory;
}

void *judge_allocate(size_t count, size_t size) {
    void *memory = malloc(count * size);
    return count * size > 0 ? judge_require_memory(memory) : memory;
}

/* Sends the answers that were finished before the solver called `exit`. */
__attribute__((destructor)) static void on_exit_call(void) {
    judge_flush_reply();
}

/* The handler is reset as it starts, so the signal then ends the process. */
static void on_crash(int number) {
    if (judge_is_writing()) {
        judge_fail('!',
                   "the answer could not be read: it has an invalid pointer or a wrong length");
    }
    judge_flush_reply();
    flush_prints();
    /* A fault would recur on return, but a signal that was sent has to be sent again. */
    syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), number);
}

static void on_tick(int number) {
    (void)number;
    int saved_errno = errno;
#ifdef __GLIBC__
    /* setvbuf is not safe in the middle of a print, but clearing its flag is. */
    if (syscall(SYS_lseek, STDOUT_FILENO, 0, SEEK_CUR) > LINE_BUFFERED_BYTES) {
        stdout->_flags &= ~GLIBC_LINE_BUFFERED;
    }
#endif
    errno = saved_errno;
}

static void catch_crashes(void) {
    static const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL};
    stack_t stack = {.ss_sp = crash_stack, .ss_size = sizeof crash_stack};
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
        sigaction(crashes[i], &action, NULL);
    }
}

/* The timer runs on this thread's CPU clock and signals only this thread, so that it can never
 * interrupt a sleep. */
static bool start_ticks(void) {
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    struct itimerspec period = {{.tv_nsec = TICK_NS}, {.tv_nsec = TICK_NS}};
    int timer = 0;
    return sigaction(SIGPROF, &action, NULL) == 0 &&
           syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0 &&
           syscall(SYS_timer_settime, timer, 0, &period, NULL) == 0;
}

/* It runs before the solver's own static initializers, which may print or crash too. */
__attribute__((constructor(101))) static void prepare(void) {
    if (JUDGE_DEBUG) {
        /* The sanitizers handle crashes, and the debug limits leave time for unbuffered prints. */
        setvbuf(stdout, NULL, _IONBF, 0);
        return;
    }
    catch_crashes();
    setvbuf(stdout, print_buffer, start_ticks() ? _IOLBF : _IOFBF, sizeof print_buffer);
}

/* The linker calls this in place of `main`, so that the solver may have one. */
int __wrap_main(void);

int __wrap_main(void) {
    judge_call();
#ifdef __GLIBC__
    /* As at a program's exit, what it wrote to a file that is still open is kept. */
    fcloseall();
#endif
    if (judge_report_leaks) {
        judge_report_leaks();
    }
    judge_finish();
}
