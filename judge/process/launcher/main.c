/* The launcher: a small static program that starts, limits and measures every command of one
 * sandbox. It is small because a child inherits its parent's peak memory. It never runs a solver's
 * code itself.
 *
 * Landlock, seccomp and user ids bind a thread, not a process, and are costly to set up. So there
 * are three threads. The starter confines itself once, and every command inherits that. The warden
 * stays free: it watches, kills and cleans up. The gate answers the calls that seccomp passes on.
 */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/tree.h"
#include "process/launcher/launcher.h"

enum {
    STARTER_STACK_BYTES = 1 << 20,
    FIRST_PRIVATE_FD = 10,
};

static void ignore_signal(int number) {
    (void)number;
}

/* Judge's going is what ends the launcher, so that it always cleans up. A handler, unlike SIG_IGN,
 * is not inherited. */
static void outlast_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    struct sigaction action = {.sa_handler = ignore_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

/* The descriptors above the streams are left for a host. */
static int keep_private(int fd) {
    int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, FIRST_PRIVATE_FD);
    close(fd);
    return moved;
}

static void enter_scratch(Launcher *launcher, Arena *arena, const char *parent) {
    launcher->scratch_path = NAMESPACE_SCRATCH;
    if (!(launcher->setup.layers & LAYER_NAMESPACES)) {
        const char *made = mkdtemp(path_join(arena, parent, "judge-XXXXXX"));
        if (!made) {
            launcher_fail(launcher, string_printf(arena, "cannot make a folder in %s", parent));
        }
        launcher->scratch_path = path_real(arena, made);
    }
    launcher->scratch = keep_private(tree_open(AT_FDCWD, launcher->scratch_path));
    if (launcher->scratch < 0 || fchdir(launcher->scratch) != 0) {
        launcher_fail(launcher, "cannot enter the scratch folder");
    }
}

static void *run_starter(void *launcher) {
    starter_serve(launcher);
    return NULL;
}

static void start_starter(Launcher *launcher) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STARTER_STACK_BYTES);
    pthread_t thread;
    errno = pthread_create(&thread, &attributes, run_starter, launcher);
    if (errno) {
        launcher_fail(launcher, "cannot start a thread");
    }
}

int main(void) {
    Arena arena = {0};
    Launcher launcher = {.scratch = -1, .wire = keep_private(WIRE_FD)};
    close(LAUNCHER_PROGRAM_FD);
    outlast_signals();
    umask(S_IWGRP | S_IWOTH);
    prctl(PR_SET_NAME, "launcher");
    /* Orphans come here, and no command can look into this process. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_DUMPABLE, 0);

    Message greeting = {.record = &launcher.setup, .record_size = sizeof launcher.setup};
    if (!wire_receive(&arena, launcher.wire, &greeting)) {
        return EXIT_FAILURE;
    }
    launcher.readable = (Strings){greeting.strings.items + 1, greeting.strings.count - 1};
    enter_scratch(&launcher, &arena, greeting.strings.items[0]);
    launcher.gate = (Gate){
        .fd = -1,
        .setup = &launcher.setup,
        .scratch = launcher.scratch,
        .scratch_path = launcher.scratch_path,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    watch_prepare(&launcher);
    start_starter(&launcher);
    warden_serve(&launcher);
}
