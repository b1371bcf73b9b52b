/* Fills the blanks of the filter that policy.c compiled, and installs it. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "process/launcher/confine.h"
#include "process/launcher/filter_blanks.h"

static const struct sock_filter template[] = {
#include "filter.inc"
};

typedef struct Blanks {
    uint64_t pass;
    uint32_t on_signal;
    uint32_t on_new_task;
} Blanks;

static uint32_t fill(uint32_t constant, const Blanks *blanks) {
    switch (constant) {
    case BLANK_PASS_HIGH:
        return (uint32_t)(blanks->pass >> 32);
    case BLANK_PASS_LOW:
        return (uint32_t)blanks->pass;
    case SECCOMP_RET_TRACE | BLANK_SIGNAL:
        return blanks->on_signal;
    case SECCOMP_RET_TRACE | BLANK_NEW_TASK:
        return blanks->on_new_task;
    default:
        return constant;
    }
}

static int install(const Blanks *blanks, unsigned long flags) {
    struct sock_filter steps[COUNT_OF(template)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i] = template[i];
        steps[i].k = fill(steps[i].k, blanks);
    }
    struct sock_fprog program = {COUNT_OF(steps), steps};
    /* Older kernels would otherwise slow the solver down with speculation barriers. */
    flags |= SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

/* Linux 5.0 has the gate, but before 5.5 it cannot let a call go on, so a fork would hang. Asking
 * the kernel itself takes a filter, which could not be removed again. */
static bool can_gate(void) {
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.5") >= 0;
}

bool confine_with_seccomp(Launcher *launcher, uint64_t pass) {
    Blanks gated = {
        .pass = pass,
        .on_signal = SECCOMP_RET_USER_NOTIF,
        .on_new_task = launcher->setup.task_limit ? SECCOMP_RET_USER_NOTIF : SECCOMP_RET_ALLOW,
    };
    int gate = can_gate() ? install(&gated, SECCOMP_FILTER_FLAG_NEW_LISTENER) : -1;
    if (gate >= 0) {
        launcher->gate = gate;
        return true;
    }
    /* A process can have one gate, and some containers and WSL2 have taken it. Signals are then
     * safe only in a pid namespace, and the watch counts the tasks. */
    bool has_own_pids = launcher->setup.layers & LAYER_NAMESPACES;
    Blanks ungated = {
        .pass = pass,
        .on_signal = has_own_pids ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | EPERM,
        .on_new_task = SECCOMP_RET_ALLOW,
    };
    return install(&ungated, 0) == 0;
}
