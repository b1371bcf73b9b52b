/* What the launcher's threads share. main.c has the theory of operation. */
#pragma once

#include <errno.h>
#include <pthread.h>
#include <sys/types.h>

#include "process/launcher/broker.h"
#include "process/launcher_protocol.h"

/* The run that the warden is watching. */
typedef struct Watched {
    RunLimits limits;
    pid_t uncharged;       /* a forking host, whose own time and size are not the case's; or 0 */
    int64_t cpu_before_us; /* used before the run began */
    int64_t idle_kb;
} Watched;

/* What the starter may not do itself, as bits. */
typedef enum Chore {
    CHORE_KILL_ALL = 1 << 0,
    CHORE_CLEAR_SCRATCH = 1 << 1,
} Chore;

typedef struct Watch {
    pthread_mutex_t lock;
    pthread_cond_t chores_done;
    int wake_fd;
    unsigned chores;
    int64_t killed_cpu_us; /* of the processes that the last CHORE_KILL_ALL found */

    pid_t group; /* of the newest command; with seccomp, nothing can leave it */
    bool is_active;
    Watched run;
    int64_t looked_at_us;
    int64_t waited_us;
    int excuses; /* counts up the microseconds of it that judge lets off; -1 with none */
    unsigned looks;
    RunOutcome seen;
} Watch;

typedef struct Launcher {
    Setup setup;
    Strings readable;
    int wire;
    int scratch;
    const char *scratch_path;
    Gate gate;
    Watch watch;
} Launcher;

/* Each thread's whole life. */
void starter_serve(Launcher *launcher);
_Noreturn void warden_serve(Launcher *launcher);

/* Says what failed and errno's words on standard error, cleans up, and exits. */
_Noreturn void launcher_fail(Launcher *launcher, const char *what);

void watch_prepare(Launcher *launcher);

/* For the starter. Ending merges what the warden saw into the outcome. */
void watch_begin(Watch *watch, Watched run);
void watch_end(Watch *watch, RunOutcome *outcome);

/* For the starter: returns once the warden has done them. */
void watch_ask(Watch *watch, unsigned chores);

/* For the warden, which holds the lock: measures the run, and says whether it is over a limit. */
bool watch_look(Launcher *launcher);

/* The first limit that the figures are over. It fills in the streams' sizes. */
Excess excess_of(const RunLimits *limits, RunOutcome *outcome);

bool scratch_is_too_full(const Launcher *launcher, int64_t unlisted_bytes);
