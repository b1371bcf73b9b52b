/* A run is one command in a sandbox, or one case in a host. These records say what a run may use
 * and how it ended. judge and the launcher share them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The layers of containment, as bits. They add up, and none needs root. */
typedef enum Layer {
    LAYER_RLIMITS = 1 << 0,
    LAYER_SECCOMP = 1 << 1,
    LAYER_LANDLOCK = 1 << 2,
    LAYER_NAMESPACES = 1 << 3,
    LAYER_OTHER_USER = 1 << 4,
    ALL_LAYERS = (1 << 5) - 1,
} Layer;

enum {
    NOTED_NAME_BYTES = 64,
    SCRATCH_ENTRY_LIMIT = 10000,
    /* Where new tasks cannot be refused one by one, a run with more than this is stopped. */
    TASK_HARD_LIMIT = 512,
    /* No system hands out user or group ids this high. */
    FIRST_SPARE_ID = 0x70000000,
};

typedef struct RunLimits {
    int64_t cpu_us;
    int64_t waiting_us; /* time in which all its threads were asleep or blocked */
    int64_t memory_kb;
    int64_t output_bytes;
    int64_t free_reply_bytes; /* so much of the reply does not count toward `output_bytes` */
} RunLimits;

/* The limit that a run went over. */
typedef enum Excess {
    EXCESS_NONE,
    EXCESS_CPU,
    EXCESS_WAITING,
    EXCESS_MEMORY,
    EXCESS_OUTPUT,
    EXCESS_SCRATCH,
    EXCESS_TASKS,
} Excess;

/* A run's descriptors, by number. A driver writes a function's result to STREAM_REPLY. */
typedef enum Stream {
    STREAM_INPUT,
    STREAM_OUTPUT,
    STREAM_ERRORS,
    STREAM_REPLY,
    STREAM_COUNT,
} Stream;

/* The kind of system call that the launcher's broker refused. */
typedef enum Refusal {
    REFUSED_NOTHING,
    REFUSED_SOCKET,
    REFUSED_FILE,
    REFUSED_SIGNAL,
    REFUSED_TASK,
    REFUSED_CALL,
} Refusal;

/* What the broker saw of a run's system calls. It keeps the last event of each kind. */
typedef struct SyscallNotes {
    Refusal refusal;
    int64_t refused_mb;   /* an allocation that a static program did not get */
    bool was_interrupted; /* a call may have failed with EINTR while it waited for the broker */
    bool may_have_lost_output;           /* reopening an output stream would have emptied it */
    bool has_written;                    /* it opened a file for writing */
    char written_file[NOTED_NAME_BYTES]; /* that file, if its path was relative */
    char missing_file[NOTED_NAME_BYTES]; /* a relative path that a static program did not find */
} SyscallNotes;

typedef struct RunOutcome {
    int start_errno;       /* why the command could not be started, or 0 */
    bool ended_in_startup; /* a host ended while starting up, before any of the solver's code ran */
    int wait_status;       /* as from wait4 */
    Excess excess;
    int64_t cpu_us; /* of all its processes, without a host's start-up */
    int64_t wall_us;
    int64_t peak_kb;  /* resident memory, including `idle_kb` */
    int64_t idle_kb;  /* a host's size before its first case */
    int64_t stack_kb; /* the largest stack that was seen */
    int64_t stream_bytes[STREAM_COUNT];
    bool was_disk_full; /* it used its scratch folder, on a disk that had no room left */
    SyscallNotes notes;
} RunOutcome;
