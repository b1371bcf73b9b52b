#include "process/launcher/runtime_host.h"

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

/* A host compiles the solver while it starts, so it gets what a compiler would. */
static const RunLimits starting_limits = {
    .cpu_us = INT64_C(30) * 1000 * 1000,
    .waiting_us = INT64_C(30) * 1000 * 1000,
    .memory_kb = INT64_C(2) << 20,
    .output_bytes = INT64_C(16) << 20,
};

/* A host says one line and then waits, so nothing is read past it. */
static bool read_line(const Host *host, const char *first_word, char line[LINE_BYTES]) {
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

void host_forget(Host *host) {
    if (host->pid) {
        fd_close(&host->socket);
    }
    host->pid = 0;
}

static void await_end(Host *host, RunOutcome *outcome) {
    child_await(host->pid, outcome);
    host_forget(host);
}

/* What a runtime prints while it starts is not the solver's output. */
static bool forget_output(void) {
    return ftruncate(STREAM_OUTPUT, 0) == 0 && ftruncate(STREAM_ERRORS, 0) == 0;
}

bool host_start(Host *host, Watch *watch, RunMode mode, ChildSpec spec, RunOutcome *outcome) {
    int ends[2] = {-1, -1};
    bool is_paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    spec.host_fd = ends[1];
    pid_t pid = is_paired ? child_start(watch, &spec) : -1;
    fd_close(&ends[1]);
    if (pid < 0) {
        outcome->start_errno = errno;
        fd_close(&ends[0]);
        return false;
    }
    *host = (Host){.pid = pid, .mode = mode, .socket = ends[0]};
    watch_begin(watch, (Watched){.limits = starting_limits});
    char line[LINE_BYTES];
    RunOutcome starting = {.ended_in_startup = true};
    if (read_line(host, "ready", line) && forget_output()) {
        host->idle_kb = process_memory(pid).peak_kb;
    } else {
        await_end(host, &starting);
    }
    watch_end(watch, &starting);
    if (!host->pid) {
        *outcome = starting;
    }
    return host->pid != 0;
}

static void read_forked_usage(const char *line, RunOutcome *outcome) {
    char *rest = NULL;
    outcome->wait_status = (int)strtol(line + strlen("done"), &rest, 10);
    outcome->cpu_us = strtoll(rest, &rest, 10);
    outcome->peak_kb = strtoll(rest, &rest, 10);
}

void host_run(Host *host, Watch *watch, const RunLimits *limits, RunOutcome *outcome) {
    bool forks = host->mode == RUN_HOST_FORKING;
    Watched run = {
        .limits = *limits,
        .uncharged = forks ? host->pid : 0,
        .cpu_before_us = forks ? 0 : process_cpu_us(host->pid),
        .idle_kb = host->idle_kb,
    };
    watch_begin(watch, run);
    int64_t began_us = clock_now_us();
    send(host->socket, "\n", 1, MSG_NOSIGNAL);

    /* Once a solver's code has run in it, only a shared host is still listened to. */
    char line[LINE_BYTES];
    if (host->mode == RUN_HOST_ONCE || !read_line(host, "done", line)) {
        await_end(host, outcome);
        /* A forking host's usage is that of all its cases, so only what the watch saw counts. */
        outcome->cpu_us = forks ? 0 : outcome->cpu_us - run.cpu_before_us;
        outcome->peak_kb = forks ? 0 : outcome->peak_kb;
    } else if (forks) {
        read_forked_usage(line, outcome);
    } else {
        outcome->peak_kb = process_memory(host->pid).peak_kb;
        outcome->cpu_us = process_cpu_us(host->pid) - run.cpu_before_us;
    }
    outcome->wall_us = clock_now_us() - began_us;
    watch_end(watch, outcome);
}

bool host_has_grown(const Host *host, const RunLimits *limits, const RunOutcome *outcome) {
    int64_t growth_kb = outcome->peak_kb - host->idle_kb;
    return host->pid && host->mode == RUN_HOST_SHARED &&
           (growth_kb > GROWTH_LIMIT_KB || growth_kb > limits->memory_kb * 3 / 4);
}
