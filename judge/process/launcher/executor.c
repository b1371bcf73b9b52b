/* The launcher's confined thread: it takes a request, runs the command, leaves the sandbox as it
 * found it, and replies. A case that tidies up after itself never wakes the warden. */
#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/tree.h"
#include "process/launcher/answer_file.h"
#include "process/launcher/confine.h"
#include "process/launcher/runtime_host.h"

enum {
    /* A file system may refuse a write while it still reports a little room. */
    FULL_DISK_BYTES = 1 << 20
};

typedef struct Starter {
    Launcher *launcher;
    Watch *watch;
    uint64_t pass;
    int orphans; /* the /proc file that lists the warden's children */
    Host host;
} Starter;

static bool has_orphans(const Starter *starter) {
    char first;
    return pread(starter->orphans, &first, 1, 0) > 0;
}

static void kill_all(Starter *starter) {
    host_forget(&starter->host);
    watch_ask(starter->watch, CHORE_KILL_ALL);
}

static void close_pipes(Message *message) {
    if (message->fd_count) {
        fd_close(&message->fds[WIRE_INPUT]);
        fd_close(&message->fds[WIRE_OUTPUT]);
    }
}

static void run_directly(Starter *starter, const ChildSpec *spec, Message *message,
                         RunOutcome *outcome) {
    const Request *request = message->record;
    int64_t began_us = clock_now_us();
    pid_t pid = child_start(starter->watch, spec);
    close_pipes(message);
    if (pid < 0) {
        outcome->start_errno = errno;
        return;
    }
    watch_begin(starter->watch, (Watched){.limits = request->limits});
    child_await(pid, outcome);
    outcome->wall_us = clock_now_us() - began_us;
    watch_end(starter->watch, outcome);
}

static void run_in_host(Starter *starter, const ChildSpec *spec, Message *message,
                        RunOutcome *outcome) {
    const Request *request = message->record;
    Host *host = &starter->host;
    bool is_ready = host->pid || host_start(host, starter->watch, request->mode, *spec, outcome);
    close_pipes(message);
    if (is_ready) {
        /* What a runtime tried while it started is not the case's doing. */
        gate_take_notes(&starter->launcher->gate);
        host_run(host, starter->watch, &request->limits, outcome);
    }
}

static void run_command(Starter *starter, Arena *arena, Message *message, RunOutcome *outcome) {
    const Request *request = message->record;
    const Strings *strings = &message->strings;
    Strings argv = {strings->items, request->argument_count};
    Strings environment = {strings->items + argv.count, strings->count - argv.count};
    ChildSpec spec = {
        .argv = strings_to_array(arena, &argv),
        .environment = strings_to_array(arena, &environment),
        .pipes = message->fd_count ? message->fds : NULL,
        .host_fd = -1,
        .pass = starter->pass,
    };
    if (starter->host.pid && (starter->host.mode != request->mode || spec.pipes)) {
        kill_all(starter);
    }
    if (request->mode == RUN_EXEC) {
        run_directly(starter, &spec, message, outcome);
    } else {
        run_in_host(starter, &spec, message, outcome);
    }
    /* A host that was handed pipes must let go of them. */
    bool is_spent =
        starter->host.pid && (spec.pipes || outcome->excess != EXCESS_NONE ||
                              host_has_grown(&starter->host, &request->limits, outcome));
    if (is_spent || has_orphans(starter)) {
        bool has_host = starter->host.pid || outcome->excess != EXCESS_NONE;
        kill_all(starter);
        /* A host's time, and that of a run which was stopped, is counted already. */
        outcome->cpu_us += has_host ? 0 : starter->watch->killed_cpu_us;
    }
}

/* With namespaces the scratch folder has a file system of its own, which only a solver can fill. */
static bool is_disk_full(const Launcher *launcher) {
    struct statfs disk;
    return !(launcher->setup.layers & LAYER_NAMESPACES) && fstatfs(launcher->scratch, &disk) == 0 &&
           ((disk.f_blocks && disk.f_bavail * (uint64_t)disk.f_bsize < FULL_DISK_BYTES) ||
            (disk.f_files && disk.f_ffree == 0));
}

static RunOutcome serve(Starter *starter, Arena *arena, Message *message) {
    const Request *request = message->record;
    RunOutcome outcome = {0};
    if (request->argument_count) {
        /* The warden looks at it only during a run. */
        starter->watch->excuses =
            message->fd_count > WIRE_EXCUSES ? message->fds[WIRE_EXCUSES] : -1;
        run_command(starter, arena, message, &outcome);
        fd_close(&starter->watch->excuses);
    }
    Launcher *launcher = starter->launcher;
    outcome.notes = gate_take_notes(&launcher->gate);
    bool has_files = !tree_is_empty(launcher->scratch);
    outcome.was_disk_full = (has_files || outcome.notes.has_written) && is_disk_full(launcher);
    bool has_fitted =
        !has_files || message->fd_count || answer_file_take(launcher->scratch, &request->limits);
    Excess excess = excess_of(&request->limits, &outcome);
    excess = has_fitted ? excess : EXCESS_OUTPUT;
    if (has_files) {
        if (excess == EXCESS_NONE && scratch_is_too_full(launcher, 0)) {
            excess = EXCESS_SCRATCH;
        }
        if (!request->keeps_files) {
            watch_ask(starter->watch, CHORE_CLEAR_SCRATCH);
        }
    }
    outcome.excess = outcome.excess == EXCESS_NONE ? excess : outcome.excess;
    return outcome;
}

static bool serve_next(Starter *starter) {
    SCOPED_ARENA(scratch);
    Request request;
    Message message = {.record = &request, .record_size = sizeof request};
    if (!wire_receive(&scratch, starter->launcher->wire, &message)) {
        return false;
    }
    RunOutcome outcome = serve(starter, &scratch, &message);
    Message reply = {.record = &outcome, .record_size = sizeof outcome};
    return wire_send(starter->launcher->wire, &reply);
}

static bool welcome_judge(Starter *starter) {
    SCOPED_ARENA(scratch);
    Launcher *launcher = starter->launcher;
    const char *orphans = string_printf(&scratch, "/proc/self/task/%d/children", getpid());
    starter->orphans = open(orphans, O_RDONLY | O_CLOEXEC);
    if (starter->orphans < 0) {
        launcher_fail(launcher, "cannot list child processes in /proc");
    }
    Welcome welcome = {.layers = confine(launcher, &starter->pass)};
    Message message = {
        .record = &welcome,
        .record_size = sizeof welcome,
        .strings = {&launcher->scratch_path, 1},
        .fds = {launcher->scratch},
        .fd_count = 1,
    };
    return wire_send(launcher->wire, &message);
}

void starter_serve(Launcher *launcher) {
    Starter starter = {.launcher = launcher, .watch = &launcher->watch};
    bool has_judge = welcome_judge(&starter);
    while (has_judge) {
        has_judge = serve_next(&starter);
    }
}
