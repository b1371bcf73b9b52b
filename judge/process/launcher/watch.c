/* Holds a run to its limits. The kernel has no rlimit for resident memory or for waiting, and
 * RLIMIT_CPU counts in seconds, so the warden looks at the run's processes on every tick. The same
 * test is made once more on the final figures, so no verdict depends on when a tick fell. */
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/tree.h"
#include "process/launcher/launcher.h"
#include "process/process_tree.h"

enum {
    /* Most cases end sooner than this, and looking would only slow them. */
    FIRST_LOOK_US = 5000,
    /* A longer gap means that the warden was held up, and knows nothing of what happened in it. */
    LONGEST_GAP_US = 50000,
    LOOKS_PER_SCRATCH_CHECK = 4,
};

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

void watch_prepare(Launcher *launcher) {
    launcher->watch = (Watch){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .chores_done = PTHREAD_COND_INITIALIZER,
        .wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .excuses = -1,
    };
    if (launcher->watch.wake_fd < 0) {
        launcher_fail(launcher, "cannot make an event descriptor");
    }
}

void watch_begin(Watch *watch, Watched run) {
    pthread_mutex_lock(&watch->lock);
    watch->is_active = true;
    watch->run = run;
    watch->looked_at_us = clock_now_us();
    watch->waited_us = 0;
    watch->looks = 0;
    watch->seen = (RunOutcome){.idle_kb = run.idle_kb};
    pthread_mutex_unlock(&watch->lock);
}

void watch_end(Watch *watch, RunOutcome *outcome) {
    pthread_mutex_lock(&watch->lock);
    watch->is_active = false;
    outcome->excess = watch->seen.excess;
    outcome->cpu_us = larger(outcome->cpu_us, watch->seen.cpu_us);
    outcome->peak_kb = larger(outcome->peak_kb, watch->seen.peak_kb);
    outcome->idle_kb = watch->seen.idle_kb;
    outcome->stack_kb = watch->seen.stack_kb;
    pthread_mutex_unlock(&watch->lock);
}

void watch_ask(Watch *watch, unsigned chores) {
    pthread_mutex_lock(&watch->lock);
    watch->chores = chores;
    eventfd_write(watch->wake_fd, 1);
    while (watch->chores) {
        pthread_cond_wait(&watch->chores_done, &watch->lock);
    }
    pthread_mutex_unlock(&watch->lock);
}

Excess excess_of(const RunLimits *limits, RunOutcome *outcome) {
    int64_t output_bytes = 0;
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++) {
        struct stat status;
        outcome->stream_bytes[stream] = fstat(stream, &status) == 0 ? status.st_size : 0;
        output_bytes += outcome->stream_bytes[stream];
    }
    if (output_bytes > limits->output_bytes) {
        return EXCESS_OUTPUT;
    }
    if (outcome->peak_kb - outcome->idle_kb > limits->memory_kb) {
        return EXCESS_MEMORY;
    }
    return outcome->cpu_us > limits->cpu_us ? EXCESS_CPU : EXCESS_NONE;
}

bool scratch_is_too_full(const Launcher *launcher, int64_t unlisted_bytes) {
    TreeSize size = {.bytes = unlisted_bytes};
    return !tree_measure(launcher->scratch, &size) || size.entries > SCRATCH_ENTRY_LIMIT ||
           size.bytes > launcher->setup.scratch_bytes;
}

/* Forked processes share pages, so a sum of their resident sizes is only an upper bound. The exact
 * sum is slow to get, and is asked for only where the bound is over the limit. */
static void measure_memory(Watch *watch, const Pids *charged) {
    RunOutcome *seen = &watch->seen;
    int64_t bound_kb = 0;
    FOR_EACH(pid, charged) {
        ProcessMemory memory = process_memory(*pid);
        bound_kb += memory.resident_kb;
        seen->peak_kb = larger(seen->peak_kb, memory.peak_kb);
        seen->stack_kb = larger(seen->stack_kb, memory.stack_kb);
    }
    if (charged->count > 1 && bound_kb - seen->idle_kb > watch->run.limits.memory_kb) {
        int64_t total_kb = 0;
        FOR_EACH(pid, charged) {
            total_kb += process_share_kb(*pid, process_memory(*pid).resident_kb);
        }
        seen->peak_kb = larger(seen->peak_kb, total_kb);
    }
}

static void measure_cpu(Watch *watch, const Pids *charged) {
    int64_t cpu_us = -watch->run.cpu_before_us;
    /* Parents come first, and this order never counts a child both alive and reaped. */
    FOR_EACH(pid, charged) {
        cpu_us += process_reaped_cpu_us(*pid) + process_cpu_us(*pid);
    }
    watch->seen.cpu_us = larger(watch->seen.cpu_us, cpu_us);
}

static void measure_waiting(Watch *watch, const Family *family, int64_t gap_us) {
    if (!family->wants_a_cpu) {
        watch->waited_us += gap_us < LONGEST_GAP_US ? gap_us : LONGEST_GAP_US;
    }
    eventfd_t excused_us = 0;
    if (watch->excuses >= 0 && eventfd_read(watch->excuses, &excused_us) == 0) {
        watch->waited_us = larger(watch->waited_us - (int64_t)excused_us, 0);
    }
}

static bool has_filled_scratch(Launcher *launcher, const Pids *charged) {
    if (launcher->watch.looks % LOOKS_PER_SCRATCH_CHECK != 0) {
        return false;
    }
    int64_t unlisted_bytes = 0;
    FOR_EACH(pid, charged) {
        unlisted_bytes += process_unlisted_bytes(*pid);
    }
    return scratch_is_too_full(launcher, unlisted_bytes);
}

static Excess find_excess(Launcher *launcher, const Family *family, const Pids *charged) {
    Watch *watch = &launcher->watch;
    if (family->tasks > TASK_HARD_LIMIT) {
        return EXCESS_TASKS;
    }
    Excess excess = excess_of(&watch->run.limits, &watch->seen);
    if (excess != EXCESS_NONE) {
        return excess;
    }
    if (watch->waited_us > watch->run.limits.waiting_us) {
        return EXCESS_WAITING;
    }
    return has_filled_scratch(launcher, charged) ? EXCESS_SCRATCH : EXCESS_NONE;
}

bool watch_look(Launcher *launcher) {
    SCOPED_ARENA(scratch);
    Watch *watch = &launcher->watch;
    int64_t gap_us = clock_now_us() - watch->looked_at_us;
    if (!watch->is_active || gap_us < FIRST_LOOK_US) {
        return false;
    }
    if (watch->seen.excess != EXCESS_NONE) {
        return true;
    }
    watch->looked_at_us += gap_us;
    watch->looks++;

    Family family = family_find(&scratch, getpid());
    Pids charged = {0};
    FOR_EACH(pid, &family.processes) {
        if (*pid != watch->run.uncharged) {
            LIST_PUSH(&scratch, &charged, *pid);
        }
    }
    measure_waiting(watch, &family, gap_us);
    measure_cpu(watch, &charged);
    measure_memory(watch, &charged);
    watch->seen.excess = find_excess(launcher, &family, &charged);
    return watch->seen.excess != EXCESS_NONE;
}
