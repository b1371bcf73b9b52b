#include "process/launcher/child.h"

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

typedef struct Start {
    const ChildSpec *spec;
    int failure;
} Start;

static bool hand_down(int fd, int as) {
    return fd == as ? fcntl(fd, F_SETFD, 0) == 0 : dup2(fd, as) == as;
}

static bool arrange_fds(const ChildSpec *spec) {
    if (spec->pipes &&
        !(hand_down(spec->pipes[0], STREAM_INPUT) && hand_down(spec->pipes[1], STREAM_OUTPUT))) {
        return false;
    }
    return spec->host_fd < 0 || hand_down(spec->host_fd, HOST_FD);
}

/* It runs in the starter's memory, while the starter is suspended. */
static int become_command(void *context) {
    Start *start = context;
    const ChildSpec *spec = start->spec;
    if (syscall(SYS_setpgid, 0, 0, spec->pass) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        arrange_fds(spec)) {
        execve(spec->argv[0], spec->argv, spec->environment);
    }
    start->failure = errno;
    return EXIT_NOT_STARTED;
}

pid_t child_start(Watch *watch, const ChildSpec *spec) {
    alignas(max_align_t) char stack[CHILD_STACK_BYTES];
    Start start = {.spec = spec};
    /* Under the lock, the warden cannot shut down between the start and noting the group. */
    pthread_mutex_lock(&watch->lock);
    pid_t pid = clone(become_command, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                      &start, spec->pass, NULL, NULL);
    watch->group = pid > 0 ? pid : 0;
    pthread_mutex_unlock(&watch->lock);
    if (start.failure) {
        waitpid(pid, NULL, 0);
        errno = start.failure;
        return -1;
    }
    return pid;
}

void child_await(pid_t pid, RunOutcome *outcome) {
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(pid, &outcome->wait_status, 0, &usage));
    outcome->cpu_us = usage_cpu_us(&usage);
    outcome->peak_kb = usage.ru_maxrss;
}
