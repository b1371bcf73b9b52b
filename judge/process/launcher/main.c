/* The launcher is a small static program that starts, limits and measures every command of one
 * sandbox. It is small because the kernel counts a parent's peak memory toward its child's. It
 * never runs a solver's code itself.
 *
 * Landlock, seccomp and user ids apply to a thread, not to a process, and are costly to set up. The
 * launcher therefore has three threads with different rights:
 *
 * - The executor (executor.h) confines itself once, and then starts each command, which inherits
 *   that confinement.
 * - The monitor (monitor.h) is not confined. It measures the running command, kills it when it goes
 *   over a limit, and cleans up.
 * - The broker (broker.h) answers the system calls that the seccomp filter cannot decide alone. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder_tree.h"
#include "base/path.h"
#include "process/launcher/executor.h"

enum {
    FIRST_PRIVATE_FD = 10
};

static void ignore_signal(int number) {
    (void)number;
}

/* The launcher ends only when judge closes the socket, so that it always cleans up. It uses an
 * empty handler because commands would inherit SIG_IGN. */
static void ignore_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    struct sigaction action = {.sa_handler = ignore_signal, .sa_flags = SA_RESTART};
    FOR_EACH_ROW(number, numbers) {
        sigaction(*number, &action, NULL);
    }
}

/* Moves a descriptor clear of the low numbers, which commands are given, and has exec close it. */
static int make_private(int fd) {
    int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, FIRST_PRIVATE_FD);
    close(fd);
    return moved;
}

static void enter_scratch(Arena *arena, Launcher *launcher, Monitor *monitor, const char *parent) {
    launcher->scratch_path = NAMESPACE_SCRATCH;
    if (!(launcher->setup.layers & LAYER_NAMESPACES)) {
        const char *made = mkdtemp(path_join(arena, parent, "judge-XXXXXX"));
        if (!made) {
            monitor_fail(monitor, string_printf(arena, "cannot make a folder in %s", parent));
        }
        launcher->scratch_path = path_real(arena, made);
    }
    launcher->scratch = make_private(folder_tree_open(AT_FDCWD, launcher->scratch_path));
    if (launcher->scratch < 0 || fchdir(launcher->scratch) != 0) {
        monitor_fail(monitor, "cannot enter the scratch folder");
    }
}

int main(void) {
    Arena arena = {0};
    Launcher launcher = {.scratch = -1, .socket = make_private(LAUNCHER_SOCKET_FD)};
    close(LAUNCHER_PROGRAM_FD);
    ignore_signals();
    umask(S_IWGRP | S_IWOTH);
    prctl(PR_SET_NAME, "launcher");
    /* Orphaned descendants become children of this process. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* No command can read this process's memory or descriptors through /proc. */
    prctl(PR_SET_DUMPABLE, 0);

    LauncherMessage setup = {.record = &launcher.setup, .record_size = sizeof launcher.setup};
    if (!launcher_receive(&arena, launcher.socket, &setup)) {
        return EXIT_FAILURE;
    }
    launcher.readable = (Strings){setup.strings.items + 1, setup.strings.count - 1};
    Monitor monitor;
    monitor_init(&monitor, &launcher);
    enter_scratch(&arena, &launcher, &monitor, setup.strings.items[0]);
    executor_start(&monitor);
    monitor_serve(&monitor);
}
