/* The messages between judge and a sandbox's launcher, over a socket pair. Both programs come from
 * one build, so a message is a record as it lies in memory, followed by strings and descriptors.
 *
 *     once:      judge sends LauncherSetup, and the launcher replies with LauncherReady
 *     repeated:  judge sends LauncherRequest, and the launcher replies with RunOutcome
 *
 * When judge closes its end, or dies, the launcher kills what is left, cleans up and exits. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"
#include "process/run_mode.h"
#include "process/run_outcome.h"

/* The launcher starts with the streams as its first descriptors, and then these. */
enum {
    LAUNCHER_SOCKET_FD = STREAM_COUNT,
    LAUNCHER_PROGRAM_FD,
};

/* The path of the scratch folder in a mount namespace. */
#define NAMESPACE_SCRATCH "/scratch"

/* Its first string is the folder in which to make the scratch folder, and the others are the
 * readable paths. SandboxSpec explains the fields that it shares with this record. */
typedef struct LauncherSetup {
    unsigned layers; /* to turn on; LAYER_NAMESPACES means that the launcher is in them already */
    bool is_trusted;
    bool is_static; /* its commands have no runtime that would report a failed open or allocation */
    int task_limit;
    int64_t scratch_bytes;
    int64_t data_bytes;
    int64_t stack_bytes;
} LauncherSetup;

/* It comes with the scratch folder's path and a descriptor of that folder. */
typedef struct LauncherReady {
    unsigned layers; /* that are on */
} LauncherReady;

/* Its strings are the arguments, then the environment. With no arguments it runs nothing. */
typedef struct LauncherRequest {
    RunMode mode;
    RunLimits limits;
    bool keeps_files; /* the scratch folder is not emptied afterwards */
    bool ends_host;   /* the host is ended first, but not its zygote */
    size_t argument_count;
} LauncherRequest;

/* A request comes with none of these descriptors, the first two, or all three. */
enum {
    REQUEST_INPUT_FD,
    REQUEST_OUTPUT_FD,
    REQUEST_WAIT_CREDIT_FD, /* the eventfd behind sandbox_credit_waiting */
    LAUNCHER_FD_LIMIT,
};

typedef struct LauncherMessage {
    void *record;
    size_t record_size;
    Strings strings;
    int fds[LAUNCHER_FD_LIMIT];
    size_t fd_count;
} LauncherMessage;

/* Returns false, with errno set, if the other side is gone or the strings are too long. */
bool launcher_send(int socket, const LauncherMessage *message);

/* Fills the record that `message` points to. The strings go in the arena, and the descriptors are
 * closed on exec. Returns false if the other side is gone. */
bool launcher_receive(Arena *arena, int socket, LauncherMessage *message);
