#include "process/launcher/child.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/process_tree.h"

enum {
    CHILD_STACK_BYTES = 8192,
    HOST_FD = STREAM_COUNT,
    EXIT_NOT_STARTED = 127,
};

typedef struct ChildStart {
    const ChildSpec *spec;
    int failure; /* the errno of a failed start, or 0 */
} ChildStart;

static bool inherit_as(int fd, int as) {
    return fd == as ? fcntl(fd, F_SETFD, 0) == 0 : dup2(fd, as) == as;
}

static bool arrange_fds(const ChildSpec *spec) {
    if (spec->pipes &&
        !(inherit_as(spec->pipes[0], STREAM_INPUT) && inherit_as(spec->pipes[1], STREAM_OUTPUT))) {
        return false;
    }
    return spec->host_fd < 0 || inherit_as(spec->host_fd, HOST_FD);
}

/* The child runs this in the executor's memory, while the executor is suspended. */
static int become_command(void *context) {
    ChildStart *start = context;
    const ChildSpec *spec = start->spec;
    if (syscall(SYS_setpgid, 0, 0, spec->token) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        arrange_fds(spec)) {
        execve(spec->argv[0], spec->argv, spec->environment);
    }
    start->failure = errno;
    return EXIT_NOT_STARTED;
}

pid_t child_start(Monitor *monitor, const ChildSpec *spec) {
    alignas(max_align_t) char stack[CHILD_STACK_BYTES];
    ChildStart start = {.spec = spec};
    /* The lock keeps the monitor from shutting down before it knows the new process group. */
    pthread_mutex_lock(&monitor->lock);
    pid_t pid = clone(become_command, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                      &start, spec->token, NULL, NULL);
    monitor->group = pid > 0 ? pid : 0;
    pthread_mutex_unlock(&monitor->lock);
    if (start.failure) {
        waitpid(pid, NULL, 0);
        errno = start.failure;
        return -1;
    }
    return pid;
}

void child_wait(pid_t pid, RunOutcome *outcome) {
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(pid, &outcome->wait_status, 0, &usage));
    outcome->cpu_us = rusage_cpu_us(&usage);
    outcome->peak_kb = usage.ru_maxrss;
}
