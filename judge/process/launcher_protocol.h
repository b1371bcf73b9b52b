/* The messages between judge and its launcher. Both come from one build, so records travel as they
 * lie in memory, each followed by its strings.
 *
 *     judge: Setup, readable paths     launcher: Welcome, the scratch path, its descriptor
 *     judge: Request, argv and environment, descriptors     launcher: Outcome     (repeated)
 *
 * When judge closes its end, or dies, the launcher kills what is left, cleans up and exits. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"
#include "process/run_mode.h"
#include "process/run_outcome.h"

/* The launcher starts with the streams, then these. */
enum {
    WIRE_FD = STREAM_COUNT,
    LAUNCHER_PROGRAM_FD,
};

/* The scratch folder in a mount namespace. */
#define NAMESPACE_SCRATCH "/scratch"

/* The descriptors of a request: none, the first two, or all. */
enum {
    WIRE_INPUT,
    WIRE_OUTPUT,
    WIRE_EXCUSES,
    WIRE_FD_LIMIT,
};

/* Its first string is the folder to make the scratch folder in; the others are readable. */
typedef struct Setup {
    unsigned layers;       /* to try; LAYER_NAMESPACES says that it is in them already */
    bool is_trusted;       /* no solver's code is compiled or run in it */
    bool is_static;        /* its commands have no runtime to report a failed open or allocation */
    int task_limit;        /* processes and threads; 0, for a build, leaves only TASK_HARD_LIMIT */
    int64_t scratch_bytes; /* also the largest file */
    int64_t data_bytes;    /* RLIMIT_DATA; 0 for none */
    int64_t stack_bytes;   /* 0 for no limit but the memory's */
} Setup;

typedef struct Welcome {
    unsigned layers; /* that are on */
} Welcome;

/* With no argv it only empties the scratch folder. */
typedef struct Request {
    RunMode mode;
    RunLimits limits;
    bool keeps_files; /* the scratch folder is not emptied afterwards */
    size_t argument_count;
} Request;

typedef struct Message {
    void *record;
    size_t record_size;
    Strings strings;
    int fds[WIRE_FD_LIMIT];
    size_t fd_count;
} Message;

/* Both return false if the other side is gone. Receiving fills the record that `message` points to;
 * the strings go in the arena, and the descriptors are closed on exec. */
bool wire_send(int socket, const Message *message);
bool wire_receive(Arena *arena, int socket, Message *message);
