#include "process/launcher/gate.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "process/family.h"
#include "process/launcher/kernel.h"

static bool sends_a_signal(int call) {
    return call == SYS_kill || call == SYS_tkill || call == SYS_tgkill ||
           call == SYS_rt_sigqueueinfo || call == SYS_rt_tgsigqueueinfo;
}

/* Each returns the errno to refuse with, or 0. */
static int refuse_signal(pid_t sender, pid_t target) {
    pid_t group = getpgid(sender);
    if (target == 0 || target == -group) {
        return 0;
    }
    if (target < 0) {
        return EPERM;
    }
    pid_t target_group = getpgid(target);
    if (target_group < 0) {
        return ESRCH;
    }
    return target_group == group ? 0 : EPERM;
}

static int refuse_task(Gate *gate) {
    if (gate->spare_tasks <= 0) {
        SCOPED_ARENA(scratch);
        gate->spare_tasks = gate->task_limit - family_find(&scratch, getpid()).tasks;
    }
    return gate->spare_tasks-- > 0 ? 0 : EAGAIN;
}

void gate_adopt(Gate *gate, int fd) {
    if (fd != gate->fd) {
        gate->fd = fd;
        ioctl(fd, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
    }
}

void gate_answer(Gate *gate) {
    struct seccomp_notif question = {0};
    if (ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0) {
        return;
    }
    /* Only registers are looked at, which the caller cannot change while it waits. */
    int refusal = sends_a_signal(question.data.nr)
                      ? refuse_signal((pid_t)question.pid, (pid_t)question.data.args[0])
                      : refuse_task(gate);
    struct seccomp_notif_resp answer = {
        .id = question.id,
        .error = -refusal,
        .flags = refusal ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE,
    };
    ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
