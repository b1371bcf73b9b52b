/* A sandbox runs commands one after another, contained, limited and measured. It consists of a
 * launcher process (launcher/main.c), a scratch folder that is each command's working directory,
 * and four files in memory that are its streams. One thread uses a sandbox at a time.
 *
 * For each command, call sandbox_set_input, then sandbox_run, then sandbox_read.
 *
 * A command that fails is not an error: its RunOutcome says how it ended. When a function here
 * returns false, the machine is at fault or judge was interrupted, and the sandbox can only be
 * closed. */
#pragma once

#include <sys/types.h>

#include "process/containment.h"
#include "process/run_mode.h"

typedef struct SandboxSpec {
    Strings readable;      /* the files and folders that commands may read and run */
    bool has_system;       /* the system's programs and libraries are readable too */
    bool is_trusted;       /* no solver's code is compiled or run in it */
    int task_limit;        /* of processes and threads; 0, for a build, leaves TASK_HARD_LIMIT */
    int64_t scratch_bytes; /* the limit on the scratch folder, and on any one file or stream */
    int64_t data_bytes;    /* RLIMIT_DATA, a backstop for the memory limit; 0 for none */
    int64_t stack_bytes;   /* 0 lets the stack use all the memory */
} SandboxSpec;

typedef struct SandboxCommand {
    RunMode mode; /* a running host is kept as long as the commands have its mode */
    Strings argv;
    Strings environment; /* added to a clean one; "$PWD" in a value stands for the scratch folder */
    RunLimits limits;
    bool ends_host;    /* as in LauncherRequest */
    bool keeps_files;  /* otherwise the scratch folder is emptied afterwards */
    const int *pipes;  /* standard input and output in place of the streams, or NULL */
    bool pipes_output; /* it writes to a pipe, which sandbox_finish copies into the stream */
} SandboxCommand;

typedef struct Sandbox {
    Arena arena;
    pid_t pid;
    bool has_namespaces; /* `pid` is bubblewrap's, and the launcher is its child */
    bool is_confined;    /* it has some layer besides rlimits */
    int socket;          /* to the launcher */
    int wait_credit_fd;  /* while a command with `pipes` runs; otherwise -1 */
    int output_pipe;     /* while a command that `pipes_output` runs; otherwise -1 */
    int64_t output_limit_bytes;
    int64_t file_limit_bytes; /* `ulimit -f` if it is below `scratch_bytes`; otherwise INT64_MAX */
    int streams[STREAM_COUNT];
    int64_t stream_bytes[STREAM_COUNT]; /* as the last command left them */
    int scratch;                        /* the scratch folder's descriptor */
    const char *scratch_path;           /* its path, as commands see it */
    Strings environment;                /* the clean environment */
    const char *kind;                   /* see sandbox_pool.h */
} Sandbox;

/* Starts the launcher with as many of the wanted layers as work. On failure there is nothing to
 * close. */
bool sandbox_open(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                  Error *error);

/* Returns when all the sandbox's processes and files are gone. */
void sandbox_close(Sandbox *sandbox);

/* sandbox_start returns at once, sandbox_finish waits for the outcome, and sandbox_run does both.
 */
bool sandbox_start(Sandbox *sandbox, const SandboxCommand *command, Error *error);
bool sandbox_finish(Sandbox *sandbox, RunOutcome *outcome, Error *error);
bool sandbox_run(Sandbox *sandbox, const SandboxCommand *command, RunOutcome *outcome,
                 Error *error);

/* Empties the scratch folder, after a command that kept its files. */
bool sandbox_clear(Sandbox *sandbox, Error *error);

/* Ends a shared host, which can write to the streams for as long as it lives. */
bool sandbox_end_host(Sandbox *sandbox, Error *error);

/* Whether the launcher of an idle sandbox is still there. */
bool sandbox_is_alive(const Sandbox *sandbox);

/* Makes a pipe that a command of another user can reopen as /dev/stdin or /dev/stdout. Returns
 * false with errno set. The caller closes the ends that were opened, even then. */
bool sandbox_make_pipe(int *reader, int *writer);

/* Whether some thread of the running command is computing, or is waiting only for a CPU. */
bool sandbox_is_runnable(const Sandbox *sandbox);

/* Takes time off what counts toward the waiting limit of a running command that has `pipes`. */
void sandbox_credit_waiting(const Sandbox *sandbox, int64_t time_us);

/* The rest is in sandbox_files.c. */

/* Sets what the next command reads, and empties the other streams. */
bool sandbox_set_input(Sandbox *sandbox, Text input, Error *error);

/* Returns what the last command wrote to a stream, followed by a NUL. If that is more than `limit`
 * bytes, it returns the start and the end, with a line between that says how much is left out. */
Text sandbox_read(Arena *arena, const Sandbox *sandbox, Stream stream, size_t limit);

/* These take a path relative to the scratch folder, and follow no symbolic link. Writing makes the
 * missing folders. Reading returns false if there is no such file, which is not an error. */
bool sandbox_write_file(Sandbox *sandbox, const char *name, Text content, Error *error);
bool sandbox_write_program(Sandbox *sandbox, const char *name, Text content, Error *error);
bool sandbox_make_folder(Sandbox *sandbox, const char *name, Error *error);
bool sandbox_read_file(Arena *arena, const Sandbox *sandbox, const char *name, Text *content);
