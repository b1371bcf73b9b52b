/* A contained place to run commands in, one after another, limited and measured. It is a launcher
 * process with four files in memory as its streams, and a scratch folder. One thread uses it.
 *
 * A function that returns false has an error that is the machine's, never the command's, or was cut
 * short by an interrupt. The sandbox can then only be closed. */
#pragma once

#include <sys/types.h>

#include "process/containment.h"
#include "process/run_mode.h"

typedef struct SandboxSpec {
    Strings readable;
    bool has_system;       /* the system's programs and libraries are readable too */
    bool is_trusted;       /* no solver's code is compiled or run in it */
    int task_limit;        /* further processes and threads are refused; 0 for TASK_HARD_LIMIT */
    int64_t scratch_bytes; /* for the scratch folder, and for any one file or stream */
    int64_t data_bytes;    /* a backstop for the memory limit; 0 for none */
    int64_t stack_bytes;   /* 0 lets the stack use all the memory */
} SandboxSpec;

typedef struct SandboxCommand {
    RunMode mode; /* a warm host is kept while commands of its mode follow each other */
    Strings argv;
    Strings environment; /* added to a clean one; "$PWD" in a value stands for the scratch folder */
    RunLimits limits;
    bool keeps_files;  /* else the scratch folder is emptied afterwards */
    const int *pipes;  /* standard input and output in place of the streams, or NULL */
    bool pipes_output; /* it writes to a pipe, which `sandbox_finish` empties into the stream */
} SandboxCommand;

typedef struct Sandbox {
    Arena arena;
    pid_t pid;
    bool has_namespaces; /* `pid` is bubblewrap's, and the launcher is its child */
    bool is_confined;    /* it has a layer that refuses things */
    int wire;
    int excuses;     /* for a command with `pipes`; else -1 */
    int output_pipe; /* for a command that `pipes_output`; else -1 */
    int64_t output_limit_bytes;
    int64_t file_limit_bytes; /* `ulimit -f`, where it is below `scratch_bytes`; else INT64_MAX */
    int streams[STREAM_COUNT];
    int64_t stream_bytes[STREAM_COUNT];
    int scratch;              /* the scratch folder, for judge */
    const char *scratch_path; /* the same, as commands see it */
    Strings environment;
} Sandbox;

/* On failure there is nothing to close. */
bool sandbox_open(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                  Error *error);

/* Returns once all its processes and files are gone. */
void sandbox_close(Sandbox *sandbox);

/* Sets what the next command reads, and empties the other streams. */
bool sandbox_set_input(Sandbox *sandbox, Text input, Error *error);

/* Starting returns at once; finishing waits for the outcome. */
bool sandbox_start(Sandbox *sandbox, const SandboxCommand *command, Error *error);
bool sandbox_finish(Sandbox *sandbox, RunOutcome *outcome, Error *error);
bool sandbox_run(Sandbox *sandbox, const SandboxCommand *command, RunOutcome *outcome,
                 Error *error);

/* While a command with `pipes` runs: whether it is computing or waiting for a CPU, and taking some
 * time off what counts toward its waiting limit. */
bool sandbox_wants_a_cpu(const Sandbox *sandbox);
void sandbox_excuse_waiting(const Sandbox *sandbox, int64_t time_us);

/* What the last command wrote to a stream, followed by a NUL. If there is more than `limit`, it is
 * the start and the end, with a line between them that says how much is left out. */
Text sandbox_read(Arena *arena, const Sandbox *sandbox, Stream stream, size_t limit);

/* Files in the scratch folder, by relative name. Reading gives false where there is no such file.
 */
bool sandbox_write_file(Sandbox *sandbox, const char *name, Text content, Error *error);
bool sandbox_make_folder(Sandbox *sandbox, const char *name, Error *error);
bool sandbox_read_file(Arena *arena, const Sandbox *sandbox, const char *name, Text *content);
bool sandbox_clear(Sandbox *sandbox, Error *error);
