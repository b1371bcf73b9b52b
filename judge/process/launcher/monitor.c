#include "process/launcher/monitor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/folder_tree.h"
#include "process/process_tree.h"

enum {
    SAMPLE_INTERVAL_MS = 10,
    /* Most cases end sooner than this, and a sample would only slow them. */
    FIRST_SAMPLE_US = 5000,
    /* After a longer gap the monitor itself was held up, and cannot tell what the run did in it. */
    LONGEST_GAP_US = 50000,
    SAMPLES_PER_SCRATCH_CHECK = 4,
};

/* The lock is never released, so that the executor starts nothing more. */
static _Noreturn void shut_down(Monitor *monitor, int status) {
    const Launcher *launcher = monitor->launcher;
    pthread_mutex_lock(&monitor->lock);
    process_tree_destroy(monitor->group);
    if (launcher->scratch >= 0 && !(launcher->setup.layers & LAYER_NAMESPACES)) {
        folder_tree_clear(launcher->scratch);
        rmdir(launcher->scratch_path);
    }
    _exit(status);
}

void monitor_fail(Monitor *monitor, const char *what) {
    dprintf(STDERR_FILENO, "%s: %s\n", what, strerror(errno));
    shut_down(monitor, EXIT_FAILURE);
}

void monitor_init(Monitor *monitor, const Launcher *launcher) {
    *monitor = (Monitor){
        .launcher = launcher,
        .wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .job_done = PTHREAD_COND_INITIALIZER,
        .wait_credit_fd = -1,
    };
    if (monitor->wake_fd < 0) {
        monitor_fail(monitor, "cannot make an event descriptor");
    }
}

void monitor_begin_run(Monitor *monitor, MonitoredRun run) {
    pthread_mutex_lock(&monitor->lock);
    monitor->is_active = true;
    monitor->run = run;
    monitor->sampled_at_us = clock_now_us();
    monitor->sample_count = 0;
    monitor->waited_us = 0;
    monitor->seen = (RunOutcome){.idle_kb = run.idle_kb};
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_end_run(Monitor *monitor, RunOutcome *outcome) {
    pthread_mutex_lock(&monitor->lock);
    monitor->is_active = false;
    outcome->excess = monitor->seen.excess;
    outcome->cpu_us = MAX(outcome->cpu_us, monitor->seen.cpu_us);
    outcome->peak_kb = MAX(outcome->peak_kb, monitor->seen.peak_kb);
    outcome->idle_kb = monitor->seen.idle_kb;
    outcome->stack_kb = monitor->seen.stack_kb;
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_request(Monitor *monitor, MonitorJob job) {
    pthread_mutex_lock(&monitor->lock);
    monitor->job = job;
    eventfd_write(monitor->wake_fd, 1);
    while (monitor->job != MONITOR_IDLE) {
        pthread_cond_wait(&monitor->job_done, &monitor->lock);
    }
    pthread_mutex_unlock(&monitor->lock);
}

Excess monitor_check_limits(const RunLimits *limits, RunOutcome *outcome) {
    int64_t output_bytes = 0;
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++) {
        struct stat status;
        outcome->stream_bytes[stream] = fstat(stream, &status) == 0 ? status.st_size : 0;
        output_bytes += outcome->stream_bytes[stream];
    }
    output_bytes -= MIN(outcome->stream_bytes[STREAM_REPLY], limits->free_reply_bytes);
    if (output_bytes > limits->output_bytes) {
        return EXCESS_OUTPUT;
    }
    if (outcome->peak_kb - outcome->idle_kb > limits->memory_kb) {
        return EXCESS_MEMORY;
    }
    return outcome->cpu_us > limits->cpu_us ? EXCESS_CPU : EXCESS_NONE;
}

bool monitor_is_scratch_too_full(const Launcher *launcher, int64_t unlinked_bytes) {
    FolderTreeSize size = {.bytes = unlinked_bytes};
    return !folder_tree_measure(launcher->scratch, &size) || size.entries > SCRATCH_ENTRY_LIMIT ||
           size.bytes > launcher->setup.scratch_bytes;
}

/* Forked processes share pages, so the sum of their resident sizes is only an upper bound. The
 * exact sum is slow to get, so it is read only when the bound is over the limit. */
static void measure_memory(Monitor *monitor, const Pids *charged) {
    RunOutcome *seen = &monitor->seen;
    int64_t bound_kb = 0;
    FOR_EACH(pid, charged) {
        ProcessMemory memory = process_memory(*pid);
        bound_kb += memory.resident_kb;
        seen->peak_kb = MAX(seen->peak_kb, memory.peak_kb);
        seen->stack_kb = MAX(seen->stack_kb, memory.stack_kb);
    }
    if (charged->count > 1 && bound_kb - seen->idle_kb > monitor->run.limits.memory_kb) {
        int64_t total_kb = 0;
        FOR_EACH(pid, charged) {
            total_kb += process_proportional_kb(*pid);
        }
        seen->peak_kb = MAX(seen->peak_kb, total_kb);
    }
}

static void measure_cpu(Monitor *monitor, const Pids *charged) {
    int64_t cpu_us = -monitor->run.cpu_before_us;
    /* Parents come first, so a child that ends meanwhile is not counted both alive and reaped. */
    FOR_EACH(pid, charged) {
        cpu_us += process_reaped_cpu_us(*pid) + process_cpu_us(*pid);
    }
    monitor->seen.cpu_us = MAX(monitor->seen.cpu_us, cpu_us);
}

static void measure_waiting(Monitor *monitor, const ProcessTree *tree, int64_t gap_us) {
    if (!tree->is_runnable) {
        monitor->waited_us += MIN(gap_us, LONGEST_GAP_US);
    }
    eventfd_t credit_us = 0;
    if (monitor->wait_credit_fd >= 0 && eventfd_read(monitor->wait_credit_fd, &credit_us) == 0) {
        monitor->waited_us = MAX(monitor->waited_us - (int64_t)credit_us, 0);
    }
}

static bool has_filled_scratch(const Monitor *monitor, const Pids *charged) {
    if (monitor->sample_count % SAMPLES_PER_SCRATCH_CHECK != 0) {
        return false;
    }
    int64_t unlinked_bytes = 0;
    FOR_EACH(pid, charged) {
        unlinked_bytes += process_unlinked_bytes(*pid);
    }
    return monitor_is_scratch_too_full(monitor->launcher, unlinked_bytes);
}

/* Measures the run, and returns the limit that it is over. */
static Excess take_sample(Monitor *monitor, int64_t gap_us) {
    SCOPED_ARENA(scratch);
    monitor->sampled_at_us += gap_us;
    monitor->sample_count++;
    ProcessTree tree = process_tree_read(&scratch, getpid());
    Pids charged = tree.processes;
    LIST_KEEP(pid, &charged, *pid != monitor->run.uncharged_pid);
    measure_waiting(monitor, &tree, gap_us);
    measure_cpu(monitor, &charged);
    measure_memory(monitor, &charged);

    if (tree.tasks > TASK_HARD_LIMIT) {
        return EXCESS_TASKS;
    }
    Excess excess = monitor_check_limits(&monitor->run.limits, &monitor->seen);
    if (excess != EXCESS_NONE) {
        return excess;
    }
    if (monitor->waited_us > monitor->run.limits.waiting_us) {
        return EXCESS_WAITING;
    }
    return has_filled_scratch(monitor, &charged) ? EXCESS_SCRATCH : EXCESS_NONE;
}

/* A run that is over a limit is killed again at every interval, until the executor sees it end. */
static void enforce_limits(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
    int64_t gap_us = clock_now_us() - monitor->sampled_at_us;
    if (monitor->is_active && gap_us >= FIRST_SAMPLE_US) {
        if (monitor->seen.excess == EXCESS_NONE) {
            monitor->seen.excess = take_sample(monitor, gap_us);
        }
        if (monitor->seen.excess != EXCESS_NONE && monitor->run.only_pid) {
            kill(monitor->run.only_pid, SIGKILL);
        } else if (monitor->seen.excess != EXCESS_NONE) {
            process_tree_kill(monitor->group);
        }
    }
    pthread_mutex_unlock(&monitor->lock);
}

static void do_job(Monitor *monitor) {
    eventfd_t ignored;
    eventfd_read(monitor->wake_fd, &ignored);
    pthread_mutex_lock(&monitor->lock);
    if (monitor->job == MONITOR_KILL_ALL) {
        monitor->killed_cpu_us = process_tree_destroy(monitor->group);
        monitor->group = 0;
    } else if (monitor->job == MONITOR_CLEAR_SCRATCH &&
               !folder_tree_clear(monitor->launcher->scratch)) {
        pthread_mutex_unlock(&monitor->lock);
        monitor_fail(monitor, "cannot empty the scratch folder");
    }
    monitor->job = MONITOR_IDLE;
    pthread_cond_signal(&monitor->job_done);
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_serve(Monitor *monitor) {
    int64_t next_sample_us = 0;
    for (;;) {
        struct pollfd waits[] = {
            {monitor->launcher->socket, POLLRDHUP, 0},
            {monitor->wake_fd, POLLIN, 0},
        };
        poll(waits, COUNT_OF(waits), SAMPLE_INTERVAL_MS);
        if (waits[0].revents) {
            shut_down(monitor, EXIT_SUCCESS);
        }
        if (waits[1].revents) {
            do_job(monitor);
        }
        if (clock_now_us() >= next_sample_us) {
            enforce_limits(monitor);
            next_sample_us = clock_now_us() + SAMPLE_INTERVAL_MS * 1000 - 1;
        }
    }
}
