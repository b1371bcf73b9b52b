#include "process/launcher/executor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "process/launcher/confine.h"
#include "process/launcher/runtime_host.h"

enum {
    EXECUTOR_STACK_BYTES = 1 << 20,
    COPY_STEP_BYTES = 16384,
    /* A file system may refuse a write while it still reports a little room. */
    FULL_DISK_BYTES = 1 << 20,
};

typedef struct Executor {
    const Launcher *launcher;
    Monitor *monitor;
    Broker broker;
    uint64_t token;
    int orphans; /* the /proc file that lists the monitor's children, which are the orphans */
    RuntimeHost host;
    RuntimeHost zygote;
} Executor;

static bool has_orphans(const Executor *executor) {
    char first;
    return pread(executor->orphans, &first, 1, 0) > 0;
}

static void kill_all(Executor *executor) {
    runtime_host_forget(&executor->host);
    runtime_host_forget(&executor->zygote);
    monitor_request(executor->monitor, MONITOR_KILL_ALL);
}

/* Leaves no process but a zygote that works. */
static void end_host(Executor *executor) {
    if (executor->host.pid && executor->host.zygote) {
        runtime_host_end_forked(&executor->host);
    }
    if (!executor->zygote.pid) {
        kill_all(executor);
    }
}

static bool start_host(Executor *executor, const LauncherRequest *request, const ChildSpec *spec,
                       RunOutcome *outcome) {
    Monitor *monitor = executor->monitor;
    RuntimeHost *zygote = &executor->zygote;
    if (request->mode != RUN_HOST_ZYGOTE) {
        return runtime_host_start(&executor->host, monitor, request, *spec, outcome);
    }
    return (zygote->pid || runtime_host_start(zygote, monitor, request, *spec, outcome)) &&
           runtime_host_fork(&executor->host, monitor, zygote, outcome);
}

static void close_pipes(LauncherMessage *message) {
    if (message->fd_count) {
        fd_close(&message->fds[REQUEST_INPUT_FD]);
        fd_close(&message->fds[REQUEST_OUTPUT_FD]);
    }
}

static void run_directly(Executor *executor, const ChildSpec *spec, LauncherMessage *message,
                         RunOutcome *outcome) {
    const LauncherRequest *request = message->record;
    int64_t began_us = clock_now_us();
    pid_t pid = child_start(executor->monitor, spec);
    close_pipes(message);
    if (pid < 0) {
        outcome->start_errno = errno;
        return;
    }
    monitor_begin_run(executor->monitor, (MonitoredRun){.limits = request->limits});
    child_wait(pid, outcome);
    outcome->wall_us = clock_now_us() - began_us;
    monitor_end_run(executor->monitor, outcome);
}

static void run_in_host(Executor *executor, const ChildSpec *spec, LauncherMessage *message,
                        RunOutcome *outcome) {
    const LauncherRequest *request = message->record;
    RuntimeHost *host = &executor->host;
    bool is_ready = host->pid || start_host(executor, request, spec, outcome);
    int *pipes = is_ready && message->fd_count && !spec->pipes ? message->fds : NULL;
    if (!pipes) {
        close_pipes(message);
    }
    if (is_ready) {
        /* What a runtime tried while it started is not the case's doing. */
        broker_take_notes(&executor->broker);
        runtime_host_run(host, executor->monitor, &request->limits, pipes, outcome);
    }
}

static void run_command(Executor *executor, Arena *arena, LauncherMessage *message,
                        RunOutcome *outcome) {
    const LauncherRequest *request = message->record;
    const Strings *strings = &message->strings;
    Strings argv = {strings->items, request->argument_count};
    Strings environment = {strings->items + argv.count, strings->count - argv.count};
    ChildSpec spec = {
        .argv = strings_to_array(arena, &argv),
        .environment = strings_to_array(arena, &environment),
        .pipes = message->fd_count && request->mode != RUN_HOST_PIPED ? message->fds : NULL,
        .host_fd = -1,
        .token = executor->token,
    };
    if (executor->host.pid && (executor->host.mode != request->mode || spec.pipes)) {
        kill_all(executor);
    }
    if (request->mode == RUN_EXEC) {
        run_directly(executor, &spec, message, outcome);
    } else {
        run_in_host(executor, &spec, message, outcome);
    }
    /* A host that was given pipes must end, so that the other side sees them close. */
    bool must_end_host =
        executor->host.pid && (spec.pipes || outcome->excess != EXCESS_NONE ||
                               runtime_host_is_spent(&executor->host, &request->limits, outcome));
    bool has_lost_zygote = request->mode == RUN_HOST_ZYGOTE && !executor->zygote.pid;
    if (must_end_host || has_lost_zygote || has_orphans(executor)) {
        /* A host's time, and that of a run which was stopped, is in the outcome already. */
        bool is_counted = executor->host.pid || outcome->excess != EXCESS_NONE;
        end_host(executor);
        outcome->cpu_us += is_counted ? 0 : executor->monitor->killed_cpu_us;
    }
}

/* With namespaces the scratch folder has a file system of its own, which only a solver can fill. */
static bool is_disk_full(const Launcher *launcher) {
    struct statfs disk;
    return !(launcher->setup.layers & LAYER_NAMESPACES) && fstatfs(launcher->scratch, &disk) == 0 &&
           ((disk.f_blocks && disk.f_bavail * (uint64_t)disk.f_bsize < FULL_DISK_BYTES) ||
            (disk.f_files && disk.f_ffree == 0));
}

static int64_t size_of(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static bool append(int from, int64_t size, int to) {
    char bytes[COPY_STEP_BYTES];
    bool is_ok = lseek(to, 0, SEEK_END) >= 0;
    for (int64_t at = 0; is_ok && at < size; at += COPY_STEP_BYTES) {
        ssize_t got = pread(from, bytes, (size_t)MIN(size - at, COPY_STEP_BYTES), at);
        is_ok = got >= 0 && fd_write(to, (Text){bytes, (size_t)got});
    }
    return is_ok;
}

/* Some sites have a program write its answer to the file that $OUTPUT_PATH names, and what it
 * prints is then only a log. If that file has content, this moves standard output to standard
 * error, and puts the file in its place. Returns false if they are over the output limit. */
static bool take_answer_file(int scratch, const RunLimits *limits) {
    SCOPED_FD fd =
        openat(scratch, OUTPUT_PATH_FILE, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    int64_t size = fd < 0 ? 0 : size_of(fd);
    if (size == 0) {
        return true;
    }
    int64_t printed = size_of(STREAM_OUTPUT);
    return size + printed + size_of(STREAM_ERRORS) <= limits->output_bytes &&
           append(STREAM_OUTPUT, printed, STREAM_ERRORS) && ftruncate(STREAM_OUTPUT, 0) == 0 &&
           append(fd, size, STREAM_OUTPUT);
}

/* Applies the limits to the final figures, and deals with the files that the command left. */
static void finish_run(Executor *executor, const LauncherMessage *message, RunOutcome *outcome) {
    const LauncherRequest *request = message->record;
    const Launcher *launcher = executor->launcher;
    outcome->notes = broker_take_notes(&executor->broker);
    bool has_files = !folder_tree_is_empty(launcher->scratch);
    outcome->was_disk_full = (has_files || outcome->notes.has_written) && is_disk_full(launcher);
    bool does_answer_fit =
        !has_files || message->fd_count || take_answer_file(launcher->scratch, &request->limits);
    Excess excess = monitor_check_limits(&request->limits, outcome);
    if (!does_answer_fit) {
        excess = EXCESS_OUTPUT;
    } else if (excess == EXCESS_NONE && has_files && monitor_is_scratch_too_full(launcher, 0)) {
        excess = EXCESS_SCRATCH;
    }
    if (outcome->excess == EXCESS_NONE) {
        outcome->excess = excess;
    }
    if (has_files && !request->keeps_files) {
        monitor_request(executor->monitor, MONITOR_CLEAR_SCRATCH);
    }
}

/* Returns false when judge is gone. */
static bool serve_request(Executor *executor) {
    SCOPED_ARENA(scratch);
    LauncherRequest request;
    LauncherMessage message = {.record = &request, .record_size = sizeof request};
    if (!launcher_receive(&scratch, executor->launcher->socket, &message)) {
        return false;
    }
    RunOutcome outcome = {0};
    if (request.ends_host && executor->host.pid) {
        end_host(executor);
    }
    if (request.argument_count) {
        /* This needs no lock, because the monitor reads the field only during a run. */
        if (message.fd_count > REQUEST_WAIT_CREDIT_FD) {
            executor->monitor->wait_credit_fd = message.fds[REQUEST_WAIT_CREDIT_FD];
        }
        run_command(executor, &scratch, &message, &outcome);
        fd_close(&executor->monitor->wait_credit_fd);
    }
    finish_run(executor, &message, &outcome);
    LauncherMessage reply = {.record = &outcome, .record_size = sizeof outcome};
    return launcher_send(executor->launcher->socket, &reply);
}

/* Confines this thread, and tells judge which layers are on. Returns false if judge is gone. */
static bool become_ready(Executor *executor) {
    SCOPED_ARENA(scratch);
    const char *orphans = string_printf(&scratch, "/proc/self/task/%d/children", getpid());
    executor->orphans = open(orphans, O_RDONLY | O_CLOEXEC);
    if (executor->orphans < 0) {
        monitor_fail(executor->monitor, "cannot list child processes in /proc");
    }
    LauncherReady ready = {confine_thread(executor->monitor, &executor->broker, &executor->token)};
    const char *scratch_path = executor->launcher->scratch_path;
    LauncherMessage message = {
        .record = &ready,
        .record_size = sizeof ready,
        .strings = {&scratch_path, 1},
        .fds = {executor->launcher->scratch},
        .fd_count = 1,
    };
    return launcher_send(executor->launcher->socket, &message);
}

static void *serve(void *context) {
    Executor *executor = context;
    bool is_connected = become_ready(executor);
    while (is_connected) {
        is_connected = serve_request(executor);
    }
    return NULL;
}

void executor_start(Monitor *monitor) {
    /* It is static because the broker may outlive the executor's thread. */
    static Executor executor;
    executor = (Executor){
        .launcher = monitor->launcher,
        .monitor = monitor,
        .broker = {.launcher = monitor->launcher, .fd = -1, .lock = PTHREAD_MUTEX_INITIALIZER},
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, EXECUTOR_STACK_BYTES);
    pthread_t thread;
    errno = pthread_create(&thread, &attributes, serve, &executor);
    if (errno) {
        monitor_fail(monitor, "cannot start a thread");
    }
}
