/* The monitor is the launcher's main thread, and the only one that is not confined. It holds each
 * run to its limits, and does the clean-up that the confined executor has no right to do.
 *
 * The kernel has no rlimit for resident memory or for time spent waiting, and RLIMIT_CPU counts
 * whole seconds. So the monitor samples the run's processes every 10 ms, and kills them when they
 * are over a limit. The executor checks the final figures against the same limits, so that no
 * verdict depends on when a sample was taken. */
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include "process/launcher/launcher.h"

/* What the monitor must know of a run in order to charge it fairly. */
typedef struct MonitoredRun {
    RunLimits limits;
    pid_t uncharged_pid; /* a forking host, whose own time and memory are not the case's; or 0 */
    pid_t only_pid;      /* a zygote's child, which can start no other and is killed alone; or 0 */
    int64_t cpu_before_us; /* what its processes had used before the run began */
    int64_t idle_kb;       /* a host's size before its first case */
} MonitoredRun;

typedef enum MonitorJob {
    MONITOR_IDLE,
    MONITOR_KILL_ALL,
    MONITOR_CLEAR_SCRATCH,
} MonitorJob;

typedef struct Monitor {
    const Launcher *launcher;
    int wake_fd; /* an eventfd that announces a job */

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t job_done;
    MonitorJob job;
    int64_t killed_cpu_us; /* used by the processes that the last MONITOR_KILL_ALL found */

    pid_t group; /* the process group of the newest command; seccomp lets nothing leave it */
    bool is_active;
    MonitoredRun run;
    int64_t sampled_at_us;
    unsigned sample_count;
    int64_t waited_us;
    int wait_credit_fd; /* an eventfd of microseconds to take off `waited_us`, or -1 */
    RunOutcome seen;    /* the highest figures in the samples, and the limit that was exceeded */
} Monitor;

void monitor_init(Monitor *monitor, const Launcher *launcher);

/* Makes the calling thread the monitor. When judge closes the socket, it kills every command,
 * removes the scratch folder and exits. */
_Noreturn void monitor_serve(Monitor *monitor);

/* Prints `what` and errno's message on standard error, cleans up in the same way, and exits. Any
 * thread may call it, unless it holds the lock. */
_Noreturn void monitor_fail(Monitor *monitor, const char *what);

/* The executor calls these around each run. Ending adds what the samples showed to the outcome. */
void monitor_begin_run(Monitor *monitor, MonitoredRun run);
void monitor_end_run(Monitor *monitor, RunOutcome *outcome);

/* Has the monitor do a job, and returns when it is done. */
void monitor_request(Monitor *monitor, MonitorJob job);

/* Stores the present sizes of the output streams in the outcome, and returns the first of the
 * limits on output, memory and CPU time that the outcome is over. */
Excess monitor_check_limits(const RunLimits *limits, RunOutcome *outcome);

/* Whether the scratch folder holds too many entries, or too many bytes once `unlinked_bytes` are
 * added for files that are open but have no name. */
bool monitor_is_scratch_too_full(const Launcher *launcher, int64_t unlinked_bytes);
