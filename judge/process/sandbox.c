#include "process/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"
#include "process/file_limit.h"
#include "process/interrupt.h"
#include "process/launcher_protocol.h"
#include "process/process_tree.h"
#include "process/readable_paths.h"
#include "process/spawn.h"

enum {
    STARTUP_ERROR_BYTES = 1000,
    PIPE_STEP_BYTES = 1 << 16,
    PIPE_MODE = 0666,
    /* The launcher enforces the scratch limit, in the same way with and without namespaces. The
     * size of the file system is only a backstop, with room for each small file to take whole
     * pages. */
    SCRATCH_SLACK_BYTES = SCRATCH_ENTRY_LIMIT * 2 * 4096,
};

static bool open_streams(Sandbox *sandbox, Error *error) {
    FOR_EACH_ROW(stream, sandbox->streams) {
        *stream = memfd_create("stream", MFD_CLOEXEC);
        if (*stream < 0) {
            return error_from_errno(error, "cannot make the sandbox's streams");
        }
    }
    return true;
}

static void stop_launcher(Sandbox *sandbox) {
    fd_close(&sandbox->scratch);
    fd_close(&sandbox->socket);
    if (sandbox->pid > 0) {
        spawn_wait(sandbox->pid);
    }
    sandbox->pid = 0;
}

void sandbox_close(Sandbox *sandbox) {
    stop_launcher(sandbox);
    fd_close(&sandbox->wait_credit_fd);
    fd_close(&sandbox->output_pipe);
    FOR_EACH_ROW(stream, sandbox->streams) {
        fd_close(stream);
    }
    arena_release(&sandbox->arena);
}

static bool receive(Sandbox *sandbox, Arena *arena, LauncherMessage *message, Error *error) {
    struct pollfd waits[] = {{sandbox->socket, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    TEMP_FAILURE_RETRY(poll(waits, COUNT_OF(waits), -1));
    if (!waits[0].revents) {
        return error_set(error, "interrupted");
    }
    return launcher_receive(arena, sandbox->socket, message) ||
           error_set(error, "the sandbox ended unexpectedly");
}

/* Returns the command that puts a program in namespaces of its own; the caller adds the program. A
 * `scratch_bytes` of 0 leaves the scratch folder's file system at its default size. */
static Strings bubblewrap_command(Arena *arena, const char *bubblewrap,
                                  const ReadablePaths *readable, int64_t scratch_bytes) {
    Strings command = {0};
    /* As pid 1 the launcher sees its children's real usage and signals, and they all end with it.
     */
    STRINGS_ADD(arena, &command, bubblewrap, "--unshare-all", "--as-pid-1", "--cap-drop", "ALL");
    STRINGS_ADD(arena, &command, "--proc", "/proc", "--dev", "/dev");
    FOR_EACH(path, &readable->paths) {
        STRINGS_ADD(arena, &command, "--ro-bind", *path, *path);
    }
    FOR_EACH(link, &readable->links) {
        STRINGS_ADD(arena, &command, "--symlink", link->target, link->path);
    }
    if (scratch_bytes) {
        const char *size = string_printf(arena, "%" PRId64, scratch_bytes + SCRATCH_SLACK_BYTES);
        STRINGS_ADD(arena, &command, "--size", size);
    }
    STRINGS_ADD(arena, &command, "--tmpfs", NAMESPACE_SCRATCH);
    /* These two would otherwise be writable, and could grow to half of the memory. */
    STRINGS_ADD(arena, &command, "--remount-ro", "/dev", "--remount-ro", "/");
    /* Through a writable /proc, a solver could change its host's memory. */
    STRINGS_ADD(arena, &command, "--remount-ro", "/proc", "--");
    return command;
}

static bool spawn_launcher(Sandbox *sandbox, const Containment *containment, Strings command,
                           Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return error_from_errno(error, "cannot make a socket pair");
    }
    sandbox->socket = ends[0];
    SCOPED_FD peer_fd = ends[1];
    int fds[LAUNCHER_PROGRAM_FD + 1];
    memcpy(fds, sandbox->streams, sizeof sandbox->streams);
    fds[LAUNCHER_SOCKET_FD] = peer_fd;
    fds[LAUNCHER_PROGRAM_FD] = containment->launcher_fd;
    const char *launcher = string_printf(&sandbox->arena, "/proc/self/fd/%d", LAUNCHER_PROGRAM_FD);
    LIST_PUSH(&sandbox->arena, &command, launcher);
    sandbox->pid = spawn_detached(&command, fds, COUNT_OF(fds));
    return sandbox->pid > 0 || error_from_errno(error, "cannot start %s", command.items[0]);
}

/* A launcher or bubblewrap that gives up says why on standard error. */
static bool fail_with_startup_error(Sandbox *sandbox, Error *error) {
    stop_launcher(sandbox);
    int fd = sandbox->streams[STREAM_ERRORS];
    sandbox->stream_bytes[STREAM_ERRORS] = lseek(fd, 0, SEEK_END);
    Text errors_text =
        text_trim(sandbox_read(error->arena, sandbox, STREAM_ERRORS, STARTUP_ERROR_BYTES));
    if (errors_text.size) {
        error_set(error, "%s", text_printable(error->arena, errors_text));
    }
    return false;
}

static bool set_up_launcher(Sandbox *sandbox, Containment *containment, LauncherSetup setup,
                            const ReadablePaths *readable, Error *error) {
    Arena *arena = &sandbox->arena;
    LauncherMessage message = {.record = &setup, .record_size = sizeof setup};
    LIST_PUSH(arena, &message.strings, temporary_folder());
    strings_add_all(arena, &message.strings, &readable->paths);
    if (!launcher_send(sandbox->socket, &message)) {
        return error_from_errno(error, "cannot reach the launcher");
    }
    LauncherReady ready;
    LauncherMessage reply = {.record = &ready, .record_size = sizeof ready};
    if (!receive(sandbox, arena, &reply, error)) {
        return false;
    }
    if (reply.fd_count != 1) {
        return error_set(error, "too many open files");
    }
    sandbox->scratch = reply.fds[0];
    sandbox->scratch_path = reply.strings.items[0];
    sandbox->is_confined = ready.layers & ~(unsigned)LAYER_RLIMITS;
    if (setup.is_trusted) {
        return true;
    }
    if (containment->guards && !(ready.layers & containment->guards)) {
        return error_set(error, "it could not be kept from the answers: without namespaces, "
                                "every tool and library that it uses must be readable by all");
    }
    containment_note_start(containment, ready.layers);
    return true;
}

static bool start_launcher(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                           unsigned layers, Error *error) {
    Arena *arena = &sandbox->arena;
    ReadablePaths readable =
        readable_paths_plan(arena, &spec->readable, spec->has_system, &containment->secrets);
    Strings command = {0};
    sandbox->has_namespaces = layers & LAYER_NAMESPACES;
    if (sandbox->has_namespaces) {
        int64_t size = containment->is_bubblewrap_old ? 0 : spec->scratch_bytes;
        command = bubblewrap_command(arena, containment->bubblewrap, &readable, size);
    }
    LauncherSetup setup = {
        .layers = layers,
        .is_trusted = spec->is_trusted,
        .is_static = !spec->has_system,
        .task_limit = spec->task_limit,
        .scratch_bytes = spec->scratch_bytes,
        .data_bytes = spec->data_bytes,
        .stack_bytes = spec->stack_bytes,
    };
    return (sandbox_set_input(sandbox, (Text){0}, error) &&
            spawn_launcher(sandbox, containment, command, error) &&
            set_up_launcher(sandbox, containment, setup, &readable, error)) ||
           fail_with_startup_error(sandbox, error);
}

/* Namespaces are simply tried, because testing for them first would slow every command down. */
static bool start_with_most_layers(Sandbox *sandbox, Containment *containment,
                                   const SandboxSpec *spec, Error *error) {
    unsigned layers = containment->wanted;
    if (start_launcher(sandbox, containment, spec, layers, error)) {
        return true;
    }
    /* This is how bubblewrap before 0.7 refuses to set the size of a file system. */
    if (text_find(text_of(error->cause), "Unknown option --size")) {
        containment->is_bubblewrap_old = true;
        if (start_launcher(sandbox, containment, spec, layers, error)) {
            return true;
        }
    }
    /* Once namespaces have worked, a failure is an error, and never a reason to contain less. */
    bool have_worked = containment_held(containment) & LAYER_NAMESPACES;
    if (!(layers & LAYER_NAMESPACES) || have_worked || interrupt_signal()) {
        return false;
    }
    containment_note_no_namespaces(containment, error->cause);
    return start_launcher(sandbox, containment, spec, layers & ~(unsigned)LAYER_NAMESPACES, error);
}

bool sandbox_open(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                  Error *error) {
    *sandbox = (Sandbox){
        .socket = -1,
        .wait_credit_fd = -1,
        .output_pipe = -1,
        .file_limit_bytes = file_limit_below(spec->scratch_bytes),
        .streams = {-1, -1, -1, -1},
        .scratch = -1,
    };
    Error before = *error;
    if (!open_streams(sandbox, error) ||
        !start_with_most_layers(sandbox, containment, spec, error)) {
        sandbox_close(sandbox);
        return error_set(error, "the sandbox did not start: %s", error->cause);
    }
    /* An attempt that failed before the one that worked is no error. */
    *error = before;
    Arena *arena = &sandbox->arena;
    STRINGS_ADD(arena, &sandbox->environment, "PATH=/usr/bin:/bin", "LANG=C.UTF-8",
                string_printf(arena, "HOME=%s", sandbox->scratch_path),
                string_printf(arena, "TMPDIR=%s", sandbox->scratch_path));
    return true;
}

bool sandbox_make_pipe(int *reader, int *writer) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    *reader = ends[0];
    *writer = ends[1];
    return fchmod(*reader, PIPE_MODE) == 0;
}

/* Adds the descriptors that replace the streams. The caller closes `peer_fd` once they are sent. */
static bool attach_pipes(Sandbox *sandbox, const SandboxCommand *command, LauncherMessage *message,
                         int *peer_fd) {
    if (command->pipes) {
        sandbox->wait_credit_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        message->fds[REQUEST_INPUT_FD] = command->pipes[0];
        message->fds[REQUEST_OUTPUT_FD] = command->pipes[1];
        message->fds[REQUEST_WAIT_CREDIT_FD] = sandbox->wait_credit_fd;
        message->fd_count = REQUEST_WAIT_CREDIT_FD + 1;
        return sandbox->wait_credit_fd >= 0;
    }
    if (!command->pipes_output) {
        return true;
    }
    bool is_open = sandbox_make_pipe(&sandbox->output_pipe, peer_fd);
    sandbox->output_limit_bytes = command->limits.output_bytes;
    message->fds[REQUEST_INPUT_FD] = sandbox->streams[STREAM_INPUT];
    message->fds[REQUEST_OUTPUT_FD] = *peer_fd;
    message->fd_count = REQUEST_OUTPUT_FD + 1;
    return is_open;
}

bool sandbox_start(Sandbox *sandbox, const SandboxCommand *command, Error *error) {
    SCOPED_ARENA(scratch);
    LauncherRequest request = {
        .mode = command->mode,
        .limits = command->limits,
        .keeps_files = command->keeps_files,
        .ends_host = command->ends_host,
        .argument_count = command->argv.count,
    };
    LauncherMessage message = {.record = &request, .record_size = sizeof request};
    strings_add_all(&scratch, &message.strings, &command->argv);
    FOR_EACH(variable, &command->environment) {
        const char *full =
            text_replace(&scratch, text_of(*variable), "$PWD", sandbox->scratch_path);
        LIST_PUSH(&scratch, &message.strings, full);
    }
    FOR_EACH(variable, &sandbox->environment) {
        size_t name_size = strcspn(*variable, "=") + 1;
        if (!LIST_ANY(set, &command->environment, strncmp(*set, *variable, name_size) == 0)) {
            LIST_PUSH(&scratch, &message.strings, *variable);
        }
    }
    SCOPED_FD peer_fd = -1;
    return (attach_pipes(sandbox, command, &message, &peer_fd) &&
            launcher_send(sandbox->socket, &message)) ||
           error_from_errno(error, "cannot reach the sandbox");
}

bool sandbox_is_runnable(const Sandbox *sandbox) {
    SCOPED_ARENA(scratch);
    ProcessTree tree = process_tree_read(&scratch, sandbox->pid);
    if (sandbox->has_namespaces && tree.processes.count) {
        tree = process_tree_read(&scratch, tree.processes.items[0]);
    }
    return tree.is_runnable;
}

void sandbox_credit_waiting(const Sandbox *sandbox, int64_t time_us) {
    eventfd_write(sandbox->wait_credit_fd, (eventfd_t)time_us);
}

/* Copies the pipe into the output stream until the pipe ends, the output limit is passed or judge
 * is interrupted. Returns false with errno set. */
static bool drain_output_pipe(Sandbox *sandbox) {
    char bytes[PIPE_STEP_BYTES];
    for (int64_t total = 0; total <= sandbox->output_limit_bytes;) {
        struct pollfd waits[] = {{sandbox->output_pipe, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
        TEMP_FAILURE_RETRY(poll(waits, COUNT_OF(waits), -1));
        ssize_t got = waits[1].revents ? 0 : read(sandbox->output_pipe, bytes, sizeof bytes);
        if (got <= 0) {
            return got == 0;
        }
        if (!fd_write(sandbox->streams[STREAM_OUTPUT], (Text){bytes, (size_t)got})) {
            return false;
        }
        total += got;
    }
    return true;
}

/* The launcher may have measured the stream before the last of it was copied there. */
static void count_piped_output(const Sandbox *sandbox, RunOutcome *outcome) {
    int64_t piped_bytes = lseek(sandbox->streams[STREAM_OUTPUT], 0, SEEK_END);
    int64_t *sizes = outcome->stream_bytes;
    sizes[STREAM_OUTPUT] = piped_bytes;
    if (piped_bytes + sizes[STREAM_ERRORS] + sizes[STREAM_REPLY] > sandbox->output_limit_bytes) {
        outcome->excess = EXCESS_OUTPUT;
    }
}

/* Whether `ulimit -f` cut the command short, where none of its own limits would have. */
static bool has_met_file_limit(const Sandbox *sandbox, const RunOutcome *outcome) {
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++) {
        if (outcome->stream_bytes[stream] >= sandbox->file_limit_bytes) {
            return outcome->excess != EXCESS_OUTPUT;
        }
    }
    return sandbox->file_limit_bytes < INT64_MAX && WIFSIGNALED(outcome->wait_status) &&
           WTERMSIG(outcome->wait_status) == SIGXFSZ;
}

bool sandbox_finish(Sandbox *sandbox, RunOutcome *outcome, Error *error) {
    SCOPED_ARENA(scratch);
    *outcome = (RunOutcome){0};
    LauncherMessage message = {.record = outcome, .record_size = sizeof *outcome};
    bool is_piped = sandbox->output_pipe >= 0;
    bool is_drained = !is_piped || drain_output_pipe(sandbox);
    fd_close(&sandbox->output_pipe);
    if (!is_drained) {
        return error_from_errno(error, "cannot keep the sandbox's output");
    }
    if (!receive(sandbox, &scratch, &message, error)) {
        return false;
    }
    fd_close(&sandbox->wait_credit_fd);
    if (is_piped) {
        count_piped_output(sandbox, outcome);
    }
    memcpy(sandbox->stream_bytes, outcome->stream_bytes, sizeof sandbox->stream_bytes);
    return !has_met_file_limit(sandbox, outcome) ||
           error_set(error, "%s", file_limit_describe(error->arena));
}

bool sandbox_run(Sandbox *sandbox, const SandboxCommand *command, RunOutcome *outcome,
                 Error *error) {
    return sandbox_start(sandbox, command, error) && sandbox_finish(sandbox, outcome, error);
}

bool sandbox_clear(Sandbox *sandbox, Error *error) {
    RunOutcome outcome;
    return sandbox_run(sandbox, &(SandboxCommand){0}, &outcome, error);
}

bool sandbox_end_host(Sandbox *sandbox, Error *error) {
    RunOutcome outcome;
    return sandbox_run(sandbox, &(SandboxCommand){.ends_host = true}, &outcome, error);
}

bool sandbox_is_alive(const Sandbox *sandbox) {
    return poll(&(struct pollfd){sandbox->socket, POLLIN, 0}, 1, 0) == 0;
}
