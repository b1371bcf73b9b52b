#include "process/sandbox.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/unicode.h"
#include "process/bubblewrap.h"
#include "process/file_limit.h"
#include "process/interrupt.h"
#include "process/launcher_protocol.h"
#include "process/pipe.h"
#include "process/process_tree.h"
#include "process/spawn.h"

enum {
    COMPLAINT_BYTES = 1000
};

static bool open_streams(Sandbox *sandbox, Error *error) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        sandbox->streams[stream] = memfd_create("stream", MFD_CLOEXEC);
        if (sandbox->streams[stream] < 0) {
            return error_from_errno(error, "cannot make the sandbox's streams");
        }
    }
    return true;
}

static void stop_launcher(Sandbox *sandbox) {
    fd_close(&sandbox->scratch);
    fd_close(&sandbox->wire);
    if (sandbox->pid > 0) {
        spawn_wait(sandbox->pid);
    }
    sandbox->pid = 0;
}

void sandbox_close(Sandbox *sandbox) {
    stop_launcher(sandbox);
    fd_close(&sandbox->excuses);
    fd_close(&sandbox->output_pipe);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        fd_close(&sandbox->streams[stream]);
    }
    arena_release(&sandbox->arena);
}

static bool receive(Sandbox *sandbox, Arena *arena, Message *message, Error *error) {
    struct pollfd waits[] = {{sandbox->wire, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    TEMP_FAILURE_RETRY(poll(waits, COUNT_OF(waits), -1));
    if (!waits[0].revents) {
        return error_set(error, "interrupted");
    }
    return wire_receive(arena, sandbox->wire, message) ||
           error_set(error, "the sandbox ended unexpectedly");
}

static bool spawn_launcher(Sandbox *sandbox, const Containment *containment, Strings command,
                           Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return error_from_errno(error, "cannot make a socket pair");
    }
    sandbox->wire = ends[0];
    SCOPED_FD far_end = ends[1];
    int fds[LAUNCHER_PROGRAM_FD + 1];
    memcpy(fds, sandbox->streams, sizeof sandbox->streams);
    fds[WIRE_FD] = far_end;
    fds[LAUNCHER_PROGRAM_FD] = containment->launcher_fd;
    const char *launcher = string_printf(&sandbox->arena, "/proc/self/fd/%d", LAUNCHER_PROGRAM_FD);
    LIST_PUSH(&sandbox->arena, &command, launcher);
    sandbox->pid = spawn_detached(&command, fds, COUNT_OF(fds));
    return sandbox->pid > 0 || error_from_errno(error, "cannot start %s", command.items[0]);
}

/* A launcher or bubblewrap that gives up says why on standard error. */
static bool fail_with_complaint(Sandbox *sandbox, Error *error) {
    stop_launcher(sandbox);
    int fd = sandbox->streams[STREAM_ERRORS];
    sandbox->stream_bytes[STREAM_ERRORS] = lseek(fd, 0, SEEK_END);
    Text complaint = text_trim(sandbox_read(error->arena, sandbox, STREAM_ERRORS, COMPLAINT_BYTES));
    if (complaint.size) {
        error_set(error, "%s", text_printable(error->arena, complaint));
    }
    return false;
}

static bool greet_launcher(Sandbox *sandbox, Containment *containment, Setup setup,
                           const ReadablePaths *exposure, Error *error) {
    Arena *arena = &sandbox->arena;
    Message greeting = {.record = &setup, .record_size = sizeof setup};
    LIST_PUSH(arena, &greeting.strings, temporary_folder());
    strings_add_all(arena, &greeting.strings, &exposure->paths);
    if (!wire_send(sandbox->wire, &greeting)) {
        return error_from_errno(error, "cannot reach the launcher");
    }
    Welcome welcome;
    Message reply = {.record = &welcome, .record_size = sizeof welcome};
    if (!receive(sandbox, arena, &reply, error)) {
        return false;
    }
    if (reply.fd_count != 1) {
        return error_set(error, "too many open files");
    }
    sandbox->scratch = reply.fds[0];
    sandbox->scratch_path = reply.strings.items[0];
    sandbox->is_confined = welcome.layers & ~(unsigned)LAYER_RLIMITS;
    if (setup.is_trusted) {
        return true;
    }
    if (containment->guards && !(welcome.layers & containment->guards)) {
        return error_set(error, "it could not be kept from the answers: without namespaces, "
                                "every tool and library that it uses must be readable by all");
    }
    containment_note_start(containment, welcome.layers);
    return true;
}

static bool start_launcher(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                           unsigned layers, Error *error) {
    Arena *arena = &sandbox->arena;
    ReadablePaths exposure =
        readable_paths_plan(arena, &spec->readable, spec->has_system, &containment->secrets);
    Strings command = {0};
    sandbox->has_namespaces = layers & LAYER_NAMESPACES;
    if (sandbox->has_namespaces) {
        int64_t size = containment->is_bubblewrap_old ? 0 : spec->scratch_bytes;
        command = bubblewrap_command(arena, containment->bubblewrap, &exposure, size);
    }
    Setup setup = {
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
            greet_launcher(sandbox, containment, setup, &exposure, error)) ||
           fail_with_complaint(sandbox, error);
}

/* Trying namespaces costs nothing where they work, which asking first would. */
static bool start_with_most_layers(Sandbox *sandbox, Containment *containment,
                                   const SandboxSpec *spec, Error *error) {
    unsigned layers = containment_wanted(containment);
    if (start_launcher(sandbox, containment, spec, layers, error)) {
        return true;
    }
    if (bubblewrap_lacks_size(error->cause)) {
        containment->is_bubblewrap_old = true;
        if (start_launcher(sandbox, containment, spec, layers, error)) {
            return true;
        }
    }
    /* Once they have worked, a failure is a fault, and no reason to contain less. */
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
        .wire = -1,
        .excuses = -1,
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

static bool is_set_in(const Strings *environment, const char *variable) {
    size_t name_size = strcspn(variable, "=") + 1;
    FOR_EACH(set, environment) {
        if (strncmp(*set, variable, name_size) == 0) {
            return true;
        }
    }
    return false;
}

/* Adds the descriptors that replace the streams. `far_end` is to be closed once they are sent. */
static bool attach_pipes(Sandbox *sandbox, const SandboxCommand *command, Message *message,
                         int *far_end) {
    if (command->pipes) {
        sandbox->excuses = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        message->fds[WIRE_INPUT] = command->pipes[0];
        message->fds[WIRE_OUTPUT] = command->pipes[1];
        message->fds[WIRE_EXCUSES] = sandbox->excuses;
        message->fd_count = WIRE_EXCUSES + 1;
        return sandbox->excuses >= 0;
    }
    if (!command->pipes_output) {
        return true;
    }
    bool is_open = pipe_open(&sandbox->output_pipe, far_end);
    sandbox->output_limit_bytes = command->limits.output_bytes;
    message->fds[WIRE_INPUT] = sandbox->streams[STREAM_INPUT];
    message->fds[WIRE_OUTPUT] = *far_end;
    message->fd_count = WIRE_OUTPUT + 1;
    return is_open;
}

bool sandbox_start(Sandbox *sandbox, const SandboxCommand *command, Error *error) {
    SCOPED_ARENA(scratch);
    Request request = {
        .mode = command->mode,
        .limits = command->limits,
        .keeps_files = command->keeps_files,
        .argument_count = command->argv.count,
    };
    Message message = {.record = &request, .record_size = sizeof request};
    strings_add_all(&scratch, &message.strings, &command->argv);
    FOR_EACH(variable, &command->environment) {
        const char *full =
            text_replace(&scratch, text_of(*variable), "$PWD", sandbox->scratch_path);
        LIST_PUSH(&scratch, &message.strings, full);
    }
    FOR_EACH(variable, &sandbox->environment) {
        if (!is_set_in(&command->environment, *variable)) {
            LIST_PUSH(&scratch, &message.strings, *variable);
        }
    }
    SCOPED_FD far_end = -1;
    return (attach_pipes(sandbox, command, &message, &far_end) &&
            wire_send(sandbox->wire, &message)) ||
           error_from_errno(error, "cannot reach the sandbox");
}

bool sandbox_wants_a_cpu(const Sandbox *sandbox) {
    SCOPED_ARENA(scratch);
    Family family = family_find(&scratch, sandbox->pid);
    if (sandbox->has_namespaces && family.processes.count) {
        family = family_find(&scratch, family.processes.items[0]);
    }
    return family.wants_a_cpu;
}

void sandbox_excuse_waiting(const Sandbox *sandbox, int64_t time_us) {
    eventfd_write(sandbox->excuses, (eventfd_t)time_us);
}

/* The launcher may have measured the stream before the last of it was copied there. */
static void count_piped_output(const Sandbox *sandbox, int64_t piped_bytes, RunOutcome *outcome) {
    int64_t *sizes = outcome->stream_bytes;
    sizes[STREAM_OUTPUT] = piped_bytes;
    if (piped_bytes + sizes[STREAM_ERRORS] + sizes[STREAM_REPLY] > sandbox->output_limit_bytes) {
        outcome->excess = EXCESS_OUTPUT;
    }
}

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
    Message message = {.record = outcome, .record_size = sizeof *outcome};
    bool is_piped = sandbox->output_pipe >= 0;
    int output = sandbox->streams[STREAM_OUTPUT];
    if (is_piped && !pipe_drain(&sandbox->output_pipe, output, sandbox->output_limit_bytes)) {
        return error_from_errno(error, "cannot keep the sandbox's output");
    }
    if (!receive(sandbox, &scratch, &message, error)) {
        return false;
    }
    fd_close(&sandbox->excuses);
    if (is_piped) {
        count_piped_output(sandbox, lseek(output, 0, SEEK_END), outcome);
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
