#include "process/launcher/runtime_host.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/process_tree.h"

enum {
    LINE_BYTES = 128,
    GROWTH_LIMIT_KB = 96 * 1024,
};

/* A host compiles the solver while it starts, so it gets a compiler's limits. */
static const RunLimits starting_limits = {
    .cpu_us = INT64_C(30) * 1000 * 1000,
    .waiting_us = INT64_C(30) * 1000 * 1000,
    .memory_kb = INT64_C(2) << 20,
    .output_bytes = INT64_C(16) << 20,
};

/* Reads a line, and returns whether it starts with `first_word`. A host writes one line and then
 * waits, so this cannot read past the line. */
static bool read_line(const RuntimeHost *host, const char *first_word, char line[LINE_BYTES]) {
    size_t size = 0;
    while (size == 0 || line[size - 1] != '\n') {
        ssize_t got = TEMP_FAILURE_RETRY(read(host->socket, line + size, LINE_BYTES - 1 - size));
        if (got <= 0) {
            return false;
        }
        size += (size_t)got;
    }
    line[size] = '\0';
    return text_starts_with(text_of(line), first_word);
}

void runtime_host_forget(RuntimeHost *host) {
    if (host->pid) {
        fd_close(&host->socket);
    }
    host->pid = 0;
}

void runtime_host_end_forked(RuntimeHost *host) {
    char line[LINE_BYTES];
    send(host->zygote->socket, "\n", 1, MSG_NOSIGNAL);
    if (!read_line(host->zygote, "done", line)) {
        runtime_host_forget(host->zygote);
    }
    runtime_host_forget(host);
}

static void wait_for_end(RuntimeHost *host, RunOutcome *outcome) {
    if (host->zygote) {
        outcome->wait_status = SIGKILL;
        runtime_host_end_forked(host);
    } else {
        child_wait(host->pid, outcome);
        runtime_host_forget(host);
    }
}

/* What a runtime prints while it starts is not the solver's output. */
static bool forget_output(void) {
    return ftruncate(STREAM_OUTPUT, 0) == 0 && ftruncate(STREAM_ERRORS, 0) == 0;
}

static MonitoredRun run_of(const RuntimeHost *host, const RunLimits *limits) {
    MonitoredRun run = {*limits, .cpu_before_us = host->charged_us, .idle_kb = host->idle_kb};
    if (host->zygote) {
        run.uncharged_pid = host->zygote->pid;
        run.only_pid = host->pid;
    }
    return run;
}

/* A solver's code can run before any hook in its own program, so nothing there is free. */
static bool await_ready(RuntimeHost *host, Monitor *monitor, const RunLimits *case_limits,
                        RunOutcome *outcome) {
    bool is_free = host->mode != RUN_SNAPSHOT;
    monitor_begin_run(monitor, run_of(host, is_free ? &starting_limits : case_limits));
    char line[LINE_BYTES];
    RunOutcome starting = {.ended_in_startup = true};
    if (!read_line(host, "ready", line) || (is_free && !forget_output())) {
        wait_for_end(host, &starting);
    } else if (is_free) {
        host->idle_kb = process_memory(host->pid).peak_kb;
        host->ready_us = host->charged_us = process_cpu_us(host->pid);
    }
    monitor_end_run(monitor, &starting);
    if (!host->pid) {
        *outcome = starting;
    }
    return host->pid != 0;
}

bool runtime_host_start(RuntimeHost *host, Monitor *monitor, const LauncherRequest *request,
                        ChildSpec spec, RunOutcome *outcome) {
    int ends[2] = {-1, -1};
    bool is_paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    spec.host_fd = ends[1];
    pid_t pid = is_paired ? child_start(monitor, &spec) : -1;
    fd_close(&ends[1]);
    if (pid < 0) {
        outcome->start_errno = errno;
        fd_close(&ends[0]);
        return false;
    }
    *host = (RuntimeHost){.pid = pid, .mode = request->mode, .socket = ends[0]};
    return await_ready(host, monitor, &request->limits, outcome);
}

/* The child gets a socket of its own, so that it cannot speak for the zygote. */
bool runtime_host_fork(RuntimeHost *host, Monitor *monitor, RuntimeHost *zygote,
                       RunOutcome *outcome) {
    int ends[2] = {-1, -1};
    bool is_paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    LauncherMessage order = {&(char){'\n'}, 1, .fds = {ends[1]}, .fd_count = 1};
    char line[LINE_BYTES];
    bool has_forked =
        is_paired && launcher_send(zygote->socket, &order) && read_line(zygote, "child", line);
    fd_close(&ends[1]);
    if (!has_forked) {
        outcome->start_errno = ECHILD;
        fd_close(&ends[0]);
        runtime_host_forget(zygote);
        return false;
    }
    char *rest = NULL;
    pid_t pid = (pid_t)strtol(line + strlen("child"), &rest, 10);
    *host = (RuntimeHost){pid, zygote->mode, ends[0], .copy_kb = strtoll(rest, NULL, 10),
                          .zygote = zygote};
    return await_ready(host, monitor, &starting_limits, outcome);
}

/* A forking host reports its child as "done STATUS CPU_US PEAK_KB". */
static void read_forked_usage(const char *line, RunOutcome *outcome) {
    char *rest = NULL;
    outcome->wait_status = (int)strtol(line + strlen("done"), &rest, 10);
    outcome->cpu_us = strtoll(rest, &rest, 10);
    outcome->peak_kb = strtoll(rest, &rest, 10);
}

/* The pipes are closed here, so that the other side sees them close when the case ends. */
static void order_case(const RuntimeHost *host, int *pipes) {
    LauncherMessage order = {&(char){'\n'}, .record_size = 1};
    for (; pipes && order.fd_count <= REQUEST_OUTPUT_FD; order.fd_count++) {
        order.fds[order.fd_count] = pipes[order.fd_count];
    }
    launcher_send(host->socket, &order);
    for (size_t i = 0; i < order.fd_count; i++) {
        fd_close(&pipes[i]);
    }
}

void runtime_host_run(RuntimeHost *host, Monitor *monitor, const RunLimits *limits, int *pipes,
                      RunOutcome *outcome) {
    bool forks = run_mode_forks_cases(host->mode);
    MonitoredRun run = run_of(host, limits);
    if (forks) {
        run.uncharged_pid = host->pid;
        run.cpu_before_us = 0;
    }
    monitor_begin_run(monitor, run);
    int64_t began_us = clock_now_us();
    order_case(host, pipes);

    /* A host for one case runs the solver's code, so what it writes afterwards is not trusted. */
    char line[LINE_BYTES];
    if (host->mode == RUN_HOST_ONCE || !read_line(host, "done", line)) {
        wait_for_end(host, outcome);
        outcome->cpu_us -= run.cpu_before_us;
        if (forks) {
            /* These are the figures of all its cases, so only the monitor's samples count. */
            outcome->cpu_us = 0;
            outcome->peak_kb = 0;
        }
    } else if (forks) {
        read_forked_usage(line, outcome);
    } else {
        /* What it does between two cases is charged to the second. */
        outcome->peak_kb = process_memory(host->pid).peak_kb;
        host->charged_us = process_cpu_us(host->pid);
        outcome->cpu_us = host->charged_us - run.cpu_before_us;
    }
    outcome->wall_us = clock_now_us() - began_us;
    monitor_end_run(monitor, outcome);
    outcome->peak_kb -= host->copy_kb;
    outcome->idle_kb -= host->copy_kb;
}

/* Earlier cases warm the JIT, but they cannot have saved a case more time than they took. So if
 * they took at most half of the time limit, and it takes at most half, it would pass in a new
 * process. */
bool runtime_host_is_spent(const RuntimeHost *host, const RunLimits *limits,
                           const RunOutcome *outcome) {
    int64_t growth_kb = outcome->peak_kb - host->idle_kb;
    return host->pid && host->mode == RUN_HOST_SHARED &&
           (growth_kb > GROWTH_LIMIT_KB || growth_kb > limits->memory_kb * 3 / 4 ||
            host->charged_us - host->ready_us > limits->cpu_us);
}
