#include "process/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "process/interrupt.h"

enum {
    CAPTURE_TIMEOUT_US = 60 * 1000 * 1000,
    CAPTURE_STEP_BYTES = 4096,
    CAPTURE_LIMIT_BYTES = 64 << 20,
    QUOTED_OUTPUT_BYTES = 600,
};

const char *program_find(Arena *arena, const char *folders, const char *name) {
    Text rest = text_of(folders);
    for (Text folder; text_split(&rest, ':', &folder);) {
        const char *path = path_join(arena, text_copy(arena, folder), name);
        /* A relative folder would let a suite's own files pose as a compiler. */
        if (path[0] == '/' && access(path, X_OK) == 0 && path_is_file(path)) {
            return path;
        }
    }
    return NULL;
}

#if __GLIBC_PREREQ(2, 34)
static bool close_from(posix_spawn_file_actions_t *actions, int first, int spare_end) {
    (void)spare_end;
    return posix_spawn_file_actions_addclosefrom_np(actions, first) == 0;
}
#else
/* An older C library closes descriptors only one by one: those below `spare_end`, and those that
 * are open now. Any that another thread opens meanwhile is closed on exec. */
static bool close_from(posix_spawn_file_actions_t *actions, int first, int spare_end) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Strings names = {0};
    int failures = !folder_list(&scratch, "/proc/self/fd", &names, &ignored);
    for (int fd = first; fd < spare_end; fd++) {
        failures |= posix_spawn_file_actions_addclose(actions, fd);
    }
    FOR_EACH(name, &names) {
        int fd = (int)strtol(*name, NULL, 10);
        failures |= fd >= spare_end && posix_spawn_file_actions_addclose(actions, fd) != 0;
    }
    return !failures;
}
#endif

/* Copies the descriptors first to unused numbers and then to their places, so that none is
 * overwritten before it is copied. Returns false if that passes the limit on open files. */
static bool arrange_fds(posix_spawn_file_actions_t *actions, const int *fds, int fd_count) {
    int spare = fd_count;
    for (int i = 0; i < fd_count; i++) {
        spare = fds[i] >= spare ? fds[i] + 1 : spare;
    }
    int failures = 0;
    for (int i = 0; i < fd_count; i++) {
        failures |= posix_spawn_file_actions_adddup2(actions, fds[i], spare + i);
    }
    for (int i = 0; i < fd_count; i++) {
        failures |= posix_spawn_file_actions_adddup2(actions, spare + i, i);
    }
    return !failures && close_from(actions, fd_count, spare + fd_count);
}

static pid_t start(const Strings *command, const int *fds, int fd_count, char **environment,
                   short flags) {
    SCOPED_ARENA(scratch);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!arrange_fds(&actions, fds, fd_count)) {
        posix_spawn_file_actions_destroy(&actions);
        errno = EMFILE;
        return -1;
    }

    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             (short)(flags | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK));

    pid_t pid = -1;
    char **argv = strings_to_array(&scratch, command);
    int failure = posix_spawn(&pid, argv[0], &actions, &attributes, argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure ? -1 : pid;
}

pid_t spawn_detached(const Strings *command, const int *fds, int fd_count) {
    char *no_variables[] = {NULL};
    return start(command, fds, fd_count, no_variables, POSIX_SPAWN_SETSID);
}

int spawn_wait(pid_t pid) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return status;
}

/* Returns false if the deadline, an interrupt or too much output came first. */
static bool read_to_end(int fd, Buffer *output, bool is_cleanup) {
    int64_t deadline_us = clock_now_us() + CAPTURE_TIMEOUT_US;
    while (output->size < CAPTURE_LIMIT_BYTES && (is_cleanup || !interrupt_signal())) {
        struct pollfd waits[] = {{fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
        int64_t left_ms = (deadline_us - clock_now_us()) / 1000;
        if (left_ms <= 0) {
            return false;
        }
        if (poll(waits, is_cleanup ? 1 : COUNT_OF(waits), (int)left_ms) <= 0 || !waits[0].revents) {
            continue;
        }
        ssize_t got = read(fd, buffer_reserve(output, CAPTURE_STEP_BYTES), CAPTURE_STEP_BYTES);
        if (got <= 0) {
            return got == 0;
        }
        output->size += (size_t)got;
    }
    return false;
}

/* `errors` is a file for standard error, or is negative to mix that with the output. `output` is
 * NULL for a clean-up, which an interrupt does not stop. */
static bool capture(Arena *arena, const Strings *command, int errors, Text *output, Error *error) {
    const char *program = command->items[0];
    SCOPED_FD nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    int ends[2];
    if (nothing < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return error_from_errno(error, "cannot start %s", program);
    }
    SCOPED_FD reader = ends[0];
    pid_t pid =
        start(command, (int[]){nothing, ends[1], errors < 0 ? ends[1] : errors}, 3, environ, 0);
    fd_close(&ends[1]);
    if (pid < 0) {
        return error_from_errno(error, "cannot start %s", program);
    }
    Buffer captured = {.arena = arena};
    bool has_ended = read_to_end(reader, &captured, !output);
    if (!has_ended) {
        kill(pid, SIGKILL);
    }
    int status = spawn_wait(pid);
    if (output) {
        *output = (Text){buffer_string(&captured), captured.size};
    }
    if (!has_ended) {
        return error_set(error, "%s did not finish", program);
    }
    Buffer complaint = {.arena = arena};
    bool has_own_errors =
        errors >= 0 && lseek(errors, 0, SEEK_SET) == 0 && fd_read(errors, &complaint);
    Text said = has_own_errors ? buffer_text(&complaint) : buffer_text(&captured);
    const char *quoted = text_printable(arena, text_trim(utf8_head(said, QUOTED_OUTPUT_BYTES)));
    return status == 0 || error_set(error, "%s failed%s%s", program, *quoted ? ": " : "", quoted);
}

bool spawn_combined_output(Arena *arena, const Strings *command, Text *output, Error *error) {
    return capture(arena, command, -1, output, error);
}

bool spawn_cleanup(const Strings *command, Error *error) {
    return capture(error->arena, command, -1, NULL, error);
}

bool spawn_output(Arena *arena, const Strings *command, Text *output, Error *error) {
    SCOPED_FD errors = memfd_create("errors", MFD_CLOEXEC);
    return errors >= 0 ? capture(arena, command, errors, output, error)
                       : error_from_errno(error, "cannot start %s", command->items[0]);
}
