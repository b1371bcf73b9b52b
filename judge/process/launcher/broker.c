#include "process/launcher/broker.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "process/launcher/kernel.h"
#include "process/process_tree.h"

enum {
    GATE_STACK_BYTES = 256 << 10
};

Answer gate_refuse(Gate *gate, Refusal refusal, int error) {
    gate->notes.refusal = refusal;
    return (Answer){.result = -error};
}

/* A signal may go only to the run's own processes. */
static Answer answer_signal(Gate *gate, pid_t sender, pid_t target) {
    pid_t group = getpgid(sender);
    if (target == 0 || target == -group) {
        return GO_ON;
    }
    pid_t target_group = target < 0 ? 0 : getpgid(target);
    if (target_group < 0) {
        return (Answer){.result = -ESRCH};
    }
    return target > 0 && target_group == group ? GO_ON : gate_refuse(gate, REFUSED_SIGNAL, EPERM);
}

/* RLIMIT_NPROC would not do: it counts all of a user's processes, and does not bind root. */
static Answer answer_new_task(Gate *gate) {
    if (gate->spare_tasks <= 0) {
        SCOPED_ARENA(scratch);
        gate->spare_tasks = gate->setup->task_limit - family_find(&scratch, getpid()).tasks;
    }
    return gate->spare_tasks-- > 0 ? GO_ON : gate_refuse(gate, REFUSED_TASK, EAGAIN);
}

/* The gate does not see a call's result. It asks the kernel for the same mapping to learn it. */
static bool would_be_refused(const Gate *gate, pid_t pid, size_t size, int flags) {
    void *trial = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (trial == MAP_FAILED) {
        return errno == ENOMEM;
    }
    munmap(trial, size);
    int64_t limit = gate->setup->layers & LAYER_RLIMITS ? gate->setup->data_bytes : 0;
    return limit && process_memory(pid).data_kb * 1024 + (int64_t)size > limit;
}

static Answer answer_large_mapping(Gate *gate, const Call *call) {
    uint64_t size = call->data.args[1];
    int flags = (int)call->data.args[3] & (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED);
    bool is_allocation = (call->data.args[2] & PROT_WRITE) &&
                         (flags & ~MAP_NORESERVE) == (MAP_PRIVATE | MAP_ANONYMOUS);
    if (is_allocation && would_be_refused(gate, (pid_t)call->pid, size, flags)) {
        gate->notes.refused_mb = (int64_t)(size >> 20);
    }
    return GO_ON;
}

/* Whether a call may go on depends only on its registers, which the caller cannot change. */
static Answer decide(Gate *gate, const Call *call) {
    Answer answer;
    switch (call->data.nr) {
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo:
        return answer_signal(gate, (pid_t)call->pid, (pid_t)call->data.args[0]);
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone:
        return answer_new_task(gate);
    case SYS_mmap:
        return answer_large_mapping(gate, call);
    case SYS_socket:
    case SYS_connect:
    case SYS_bind:
    case SYS_listen:
        return gate_refuse(gate, REFUSED_SOCKET, EPERM);
    default:
        return gate_answer_file_call(gate, call, &answer) ? answer
                                                          : gate_refuse(gate, REFUSED_CALL, EPERM);
    }
}

static bool reply(Gate *gate, const Call *call) {
    Answer answer = decide(gate, call);
    struct seccomp_notif_resp response = {
        .id = call->id,
        .val = answer.result > 0 ? answer.result : 0,
        .error = answer.result < 0 ? (int)answer.result : 0,
        .flags = answer.goes_on ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0,
    };
    return ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

static void *serve(void *context) {
    Gate *gate = context;
    TEMP_FAILURE_RETRY(sem_wait(&gate->has_fd));
    /* With this, a call and its answer are handed over on one CPU. */
    ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_SET_FLAGS, SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP);
    while (gate->fd >= 0) {
        Call call = {0};
        bool has_call = ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0;
        pthread_mutex_lock(&gate->lock);
        /* A call is withdrawn when a signal reaches its thread before the answer does. */
        if (!(has_call && reply(gate, &call)) && errno == ENOENT) {
            gate->notes.was_interrupted = true;
        }
        pthread_mutex_unlock(&gate->lock);
    }
    return NULL;
}

bool gate_start(Gate *gate) {
    sem_init(&gate->has_fd, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, GATE_STACK_BYTES);
    pthread_t thread;
    errno = pthread_create(&thread, &attributes, serve, gate);
    return errno == 0;
}

void gate_open(Gate *gate, int fd) {
    gate->fd = fd;
    sem_post(&gate->has_fd);
}

SyscallNotes gate_take_notes(Gate *gate) {
    pthread_mutex_lock(&gate->lock);
    SyscallNotes notes = gate->notes;
    gate->notes = (SyscallNotes){0};
    pthread_mutex_unlock(&gate->lock);
    notes.may_have_lost_output |= gate->fd < 0;
    return notes;
}
