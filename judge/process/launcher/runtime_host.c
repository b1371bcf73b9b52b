#include "process/launcher/runtime_host.h"

#include <errno.h>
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

static void wait_for_end(RuntimeHost *host, RunOutcome *outcome) {
    child_wait(host->pid, outcome);
    runtime_host_forget(host);
}

/* What a runtime prints while it starts is not the solver's output. */
static bool forget_output(void) {
    return ftruncate(STREAM_OUTPUT, 0) == 0 && ftruncate(STREAM_ERRORS, 0) == 0;
}

bool runtime_host_start(RuntimeHost *host, Monitor *monitor, RunMode mode, ChildSpec spec,
                        RunOutcome *outcome) {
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
    *host = (RuntimeHost){.pid = pid, .mode = mode, .socket = ends[0]};
    monitor_begin_run(monitor, (MonitoredRun){.limits = starting_limits});
    char line[LINE_BYTES];
    RunOutcome starting = {.ended_in_startup = true};
    if (read_line(host, "ready", line) && forget_output()) {
        host->idle_kb = process_memory(pid).peak_kb;
    } else {
        wait_for_end(host, &starting);
    }
    monitor_end_run(monitor, &starting);
    if (!host->pid) {
        *outcome = starting;
    }
    return host->pid != 0;
}

/* A forking host reports its child as "done STATUS CPU_US PEAK_KB". */
static void read_forked_usage(const char *line, RunOutcome *outcome) {
    char *rest = NULL;
    outcome->wait_status = (int)strtol(line + strlen("done"), &rest, 10);
    outcome->cpu_us = strtoll(rest, &rest, 10);
    outcome->peak_kb = strtoll(rest, &rest, 10);
}

void runtime_host_run(RuntimeHost *host, Monitor *monitor, const RunLimits *limits,
                      RunOutcome *outcome) {
    bool forks = host->mode == RUN_HOST_FORKING;
    MonitoredRun run = {
        .limits = *limits,
        .uncharged_pid = forks ? host->pid : 0,
        .cpu_before_us = forks ? 0 : process_cpu_us(host->pid),
        .idle_kb = host->idle_kb,
    };
    monitor_begin_run(monitor, run);
    int64_t began_us = clock_now_us();
    send(host->socket, "\n", 1, MSG_NOSIGNAL);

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
        outcome->peak_kb = process_memory(host->pid).peak_kb;
        outcome->cpu_us = process_cpu_us(host->pid) - run.cpu_before_us;
    }
    outcome->wall_us = clock_now_us() - began_us;
    monitor_end_run(monitor, outcome);
}

bool runtime_host_has_grown(const RuntimeHost *host, const RunLimits *limits,
                            const RunOutcome *outcome) {
    int64_t growth_kb = outcome->peak_kb - host->idle_kb;
    return host->pid && host->mode == RUN_HOST_SHARED &&
           (growth_kb > GROWTH_LIMIT_KB || growth_kb > limits->memory_kb * 3 / 4);
}
