/* Linked into a C or C++ solver, which runs from a snapshot if it is started as a host. */
#include <errno.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "snapshot.h"

enum {
    USED_STACK_WORDS = 256
};

/* A variable that the solver never sets holds what the start of the process left on the stack. That
 * must be the same with a snapshot as without one, so this saves it, or puts it back. */
__attribute__((noinline)) static void keep_used_stack(bool saves) {
    static long saved[USED_STACK_WORDS];
    volatile long words[USED_STACK_WORDS];
    __asm__ volatile("" : "=m"(words));
    for (int i = 0; i < USED_STACK_WORDS; i++) {
        if (saves) {
            saved[i] = words[i];
        } else {
            words[i] = saved[i];
        }
    }
}

/* It runs after the driver's own constructors, and before the solver's. */
__attribute__((constructor(102))) static void start_snapshot(void) {
    int saved_errno = errno;
    socklen_t size = 0;
    keep_used_stack(true);
    if (syscall(SYS_getsockname, SNAPSHOT_LAUNCHER_FD, NULL, &size) == 0) {
        judge_snapshot_serve();
    }
    keep_used_stack(false);
    errno = saved_errno;
}
