/* Linked into a C or C++ solver, which runs from a snapshot if it is started as a host. */
#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "snapshot.h"

enum {
    USED_STACK_WORDS = 256
};

/* A variable that the solver never sets must hold the same with a snapshot as without one. */
__attribute__((noinline)) static void clear_used_stack(void) {
    volatile long words[USED_STACK_WORDS];
    for (int i = 0; i < USED_STACK_WORDS; i++) {
        words[i] = 0;
    }
    (void)words;
}

/* It runs after the driver's own constructors, and before the solver's. */
__attribute__((constructor(102))) static void start_snapshot(void) {
    int saved_errno = errno;
    socklen_t size = 0;
    if (syscall(SYS_getsockname, SNAPSHOT_LAUNCHER_FD, NULL, &size) == 0) {
        judge_snapshot_serve();
    }
    clear_used_stack();
    errno = saved_errno;
}
