/* Fills the blanks of the filter that policy.c compiled, and installs it. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "process/launcher/confine.h"
#include "process/launcher/filter_placeholders.h"
#include "process/launcher/kernel.h"

static const struct sock_filter template[] = {
#include "filter.inc"
};

typedef struct Blanks {
    uint64_t pass;
    uint32_t on_signal;
    uint32_t on_new_task;
    uint32_t on_refused;
    uint32_t on_file;
    uint32_t on_observed;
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
    case SECCOMP_RET_TRACE | BLANK_REFUSED:
        return blanks->on_refused;
    case SECCOMP_RET_TRACE | BLANK_FILE:
        return blanks->on_file;
    case SECCOMP_RET_TRACE | BLANK_OBSERVED:
        return blanks->on_observed;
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

static uint32_t ask_if(bool is_wanted) {
    return is_wanted ? SECCOMP_RET_USER_NOTIF : SECCOMP_RET_ALLOW;
}

/* Returns the listener, or -1. */
static int install_gated(const Setup *setup, uint64_t pass) {
    bool runs_solver = setup->task_limit > 0;
    Blanks gated = {
        .pass = pass,
        .on_signal = SECCOMP_RET_USER_NOTIF,
        .on_new_task = ask_if(runs_solver),
        .on_refused = SECCOMP_RET_USER_NOTIF,
        .on_file = ask_if(runs_solver),
        .on_observed = ask_if(runs_solver && setup->is_static),
    };
    /* From Linux 5.19, a signal need not interrupt a call that the gate has taken up. */
    unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    int listener = install(&gated, flags | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV);
    return listener < 0 && errno == EINVAL ? install(&gated, flags) : listener;
}

bool confine_with_seccomp(Launcher *launcher, uint64_t pass) {
    if (!gate_start(&launcher->gate)) {
        launcher_fail(launcher, "cannot start a thread");
    }
    int listener = can_gate() ? install_gated(&launcher->setup, pass) : -1;
    gate_open(&launcher->gate, listener);
    if (listener >= 0) {
        return true;
    }
    /* A process can have one gate, and some containers and WSL2 have taken it. Signals are then
     * safe only in a pid namespace, and the watch counts the tasks. */
    bool has_own_pids = launcher->setup.layers & LAYER_NAMESPACES;
    Blanks ungated = {
        .pass = pass,
        .on_signal = has_own_pids ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | EPERM,
        .on_new_task = SECCOMP_RET_ALLOW,
        .on_refused = SECCOMP_RET_ERRNO | EPERM,
        .on_file = SECCOMP_RET_ALLOW,
        .on_observed = SECCOMP_RET_ALLOW,
    };
    return install(&ungated, 0) == 0;
}
