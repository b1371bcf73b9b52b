/* The launcher's free thread. It is the main one, so orphans become its children. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/tree.h"
#include "process/launcher/launcher.h"
#include "process/process_tree.h"

enum {
    TICK_MS = 10
};

/* The lock is never given back, so that nothing more is started. */
static _Noreturn void shut_down(Launcher *launcher, int status) {
    pthread_mutex_lock(&launcher->watch.lock);
    family_destroy(launcher->watch.group);
    if (launcher->scratch >= 0 && !(launcher->setup.layers & LAYER_NAMESPACES)) {
        tree_clear(launcher->scratch);
        rmdir(launcher->scratch_path);
    }
    _exit(status);
}

void launcher_fail(Launcher *launcher, const char *what) {
    dprintf(STDERR_FILENO, "%s: %s\n", what, strerror(errno));
    shut_down(launcher, EXIT_FAILURE);
}

static void do_chores(Launcher *launcher) {
    Watch *watch = &launcher->watch;
    eventfd_t ignored;
    eventfd_read(watch->wake_fd, &ignored);
    pthread_mutex_lock(&watch->lock);
    if (watch->chores & CHORE_KILL_ALL) {
        watch->killed_cpu_us = family_destroy(watch->group);
        watch->group = 0;
    }
    bool is_clean = !(watch->chores & CHORE_CLEAR_SCRATCH) || tree_clear(launcher->scratch);
    pthread_mutex_unlock(&watch->lock);
    if (!is_clean) {
        launcher_fail(launcher, "cannot empty the scratch folder");
    }
    pthread_mutex_lock(&watch->lock);
    watch->chores = 0;
    pthread_cond_signal(&watch->chores_done);
    pthread_mutex_unlock(&watch->lock);
}

static void tick(Launcher *launcher) {
    pthread_mutex_lock(&launcher->watch.lock);
    if (watch_look(launcher)) {
        family_kill(launcher->watch.group);
    }
    pthread_mutex_unlock(&launcher->watch.lock);
}

void warden_serve(Launcher *launcher) {
    int64_t next_tick_us = 0;
    for (;;) {
        struct pollfd waits[] = {
            {launcher->wire, POLLRDHUP, 0},
            {launcher->watch.wake_fd, POLLIN, 0},
        };
        poll(waits, COUNT_OF(waits), TICK_MS);
        if (waits[0].revents) {
            shut_down(launcher, EXIT_SUCCESS);
        }
        if (waits[1].revents) {
            do_chores(launcher);
        }
        if (clock_now_us() >= next_tick_us) {
            tick(launcher);
            next_tick_us = clock_now_us() + TICK_MS * 1000 - 1;
        }
    }
}
