/* What a contained run may use, and how it ended. The launcher and judge share these records. */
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
    int64_t waiting_us; /* time in which none of its threads wanted a CPU */
    int64_t memory_kb;
    int64_t output_bytes;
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

/* A run's descriptors. */
typedef enum Stream {
    STREAM_INPUT,
    STREAM_OUTPUT,
    STREAM_ERRORS,
    STREAM_REPLY,
    STREAM_COUNT,
} Stream;

/* What the launcher's gate refused. */
typedef enum Refusal {
    REFUSED_NOTHING,
    REFUSED_SOCKET,
    REFUSED_FILE,
    REFUSED_SIGNAL,
    REFUSED_TASK,
    REFUSED_CALL,
} Refusal;

/* What the gate saw of a run's system calls. Of each kind it keeps the last. */
typedef struct SyscallNotes {
    Refusal refusal;
    int64_t refused_mb;        /* an allocation that a static program did not get */
    bool was_interrupted;      /* a call may have failed with EINTR while it waited at the gate */
    bool may_have_lost_output; /* opening an output stream anew would have emptied it */
    bool has_written;          /* it opened a file for writing */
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
    int64_t peak_kb;  /* resident, with the idle size */
    int64_t idle_kb;  /* a host's size before its first case */
    int64_t stack_kb; /* the largest stack that was seen */
    int64_t stream_bytes[STREAM_COUNT];
    bool was_disk_full; /* it used its scratch folder, on a disk that had no room left */
    SyscallNotes notes;
} RunOutcome;
