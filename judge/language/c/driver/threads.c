/* Linked into programs as well as functions, so that threads and processes start as they do in an
 * ordinary shell. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    USUAL_STACK_BYTES = 8 << 20
};

/* The sandbox puts no limit on the stack, and the C library then gives a thread a quarter of the
 * usual size. */
__attribute__((constructor(101))) static void give_threads_their_usual_stack(void) {
    pthread_attr_t attributes;
    size_t size = 0;
    if (pthread_getattr_default_np(&attributes) != 0) {
        return;
    }
    if (pthread_attr_getstacksize(&attributes, &size) == 0 && size < USUAL_STACK_BYTES) {
        pthread_attr_setstacksize(&attributes, USUAL_STACK_BYTES);
        pthread_setattr_default_np(&attributes);
    }
    pthread_attr_destroy(&attributes);
}

/* `fork` and `kill` wait until the sandbox permits them, and a signal would fail them with EINTR.
 * So `fork` holds signals back, and `kill` tries again. */
static _Thread_local sigset_t mask_before_fork;

static void block_signals(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask_before_fork);
}

static void restore_signals(void) {
    sigprocmask(SIG_SETMASK, &mask_before_fork, NULL);
}

__attribute__((constructor(101))) static void shield_fork(void) {
    pthread_atfork(block_signals, restore_signals, restore_signals);
}

/* It is weak, so that a solver may use the name for something else. */
__attribute__((weak)) int kill(pid_t pid, int number) {
    return (int)TEMP_FAILURE_RETRY(syscall(SYS_kill, pid, number));
}
