#include "process/process_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "process/run_outcome.h"

/* The fields of /proc/PID/stat, counted from the one that follows the name. */
enum {
    STAT_STATE = 0,
    STAT_REAPED_USER_TICKS = 13,
    STAT_REAPED_SYSTEM_TICKS = 14,
};

static const char *read_at(Arena *arena, int folder, const char *path) {
    SCOPED_FD fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
    Buffer content = {.arena = arena};
    if (fd >= 0) {
        fd_read(fd, &content);
    }
    return buffer_string(&content);
}

static const char *read_proc_file(Arena *arena, pid_t pid, const char *name) {
    return read_at(arena, AT_FDCWD, string_printf(arena, "/proc/%d/%s", pid, name));
}

/* A process can put spaces and brackets in its name, so the fields are found from the name's end.
 */
static const char *stat_field(const char *stat, int field) {
    const char *at = strrchr(stat, ')');
    for (int i = 0; at && i <= field; i++) {
        at = strchr(at + 1, ' ');
    }
    return at ? at + 1 : "";
}

static int64_t labelled_number(const char *content, const char *label, int64_t otherwise) {
    const char *found = strstr(content, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : otherwise;
}

typedef struct ProcessWalk {
    Arena *arena;
    ProcessTree tree;
    bool is_in_root;
} ProcessWalk;

static bool visit_task(int tasks, const char *name, void *context) {
    SCOPED_ARENA(scratch);
    ProcessWalk *walk = context;
    Text children = text_of(read_at(&scratch, tasks, string_printf(&scratch, "%s/children", name)));
    for (Text child; text_split(&children, ' ', &child);) {
        LIST_PUSH(walk->arena, &walk->tree.processes, (pid_t)strtol(child.data, NULL, 10));
    }
    if (walk->is_in_root) {
        return true;
    }
    walk->tree.tasks++;
    if (!walk->tree.is_runnable) {
        const char *stat = read_at(&scratch, tasks, string_printf(&scratch, "%s/stat", name));
        walk->tree.is_runnable = *stat_field(stat, STAT_STATE) == 'R';
    }
    return walk->tree.tasks <= TASK_HARD_LIMIT;
}

static void visit_process(ProcessWalk *walk, pid_t pid) {
    SCOPED_FD tasks = folder_tree_open(AT_FDCWD, string_printf(walk->arena, "/proc/%d/task", pid));
    if (tasks >= 0) {
        folder_tree_visit(tasks, visit_task, walk);
    }
}

ProcessTree process_tree_read(Arena *arena, pid_t root) {
    ProcessWalk walk = {.arena = arena, .is_in_root = true};
    visit_process(&walk, root);
    walk.is_in_root = false;
    const ProcessTree *tree = &walk.tree;
    for (size_t i = 0; i < tree->processes.count && tree->tasks <= TASK_HARD_LIMIT; i++) {
        visit_process(&walk, tree->processes.items[i]);
    }
    return walk.tree;
}

/* A process cannot escape a signal to its group by forking. Without seccomp it can leave the group,
 * so the descendants are also killed one by one. */
void process_tree_kill(pid_t group) {
    SCOPED_ARENA(scratch);
    if (group > 0) {
        kill(-group, SIGKILL);
    }
    ProcessTree tree = process_tree_read(&scratch, getpid());
    FOR_EACH(pid, &tree.processes) {
        kill(*pid, SIGKILL);
    }
}

int64_t process_tree_destroy(pid_t group) {
    int64_t cpu_us = 0;
    for (;;) {
        struct rusage usage;
        pid_t reaped = wait4(-1, NULL, __WALL | WNOHANG, &usage);
        if (reaped == 0) {
            process_tree_kill(group);
            reaped = TEMP_FAILURE_RETRY(wait4(-1, NULL, __WALL, &usage));
        }
        if (reaped < 0) {
            return cpu_us;
        }
        cpu_us += rusage_cpu_us(&usage);
    }
}

ProcessMemory process_memory(pid_t pid) {
    SCOPED_ARENA(scratch);
    const char *status = read_proc_file(&scratch, pid, "status");
    return (ProcessMemory){
        .resident_kb = labelled_number(status, "\nVmRSS:", 0),
        .peak_kb = labelled_number(status, "\nVmHWM:", 0),
        .stack_kb = labelled_number(status, "\nVmStk:", 0),
        .data_kb = labelled_number(status, "\nVmData:", 0),
    };
}

int64_t process_proportional_kb(pid_t pid) {
    SCOPED_ARENA(scratch);
    int64_t resident_kb = process_memory(pid).resident_kb;
    return labelled_number(read_proc_file(&scratch, pid, "smaps_rollup"), "\nPss:", resident_kb);
}

int64_t process_cpu_us(pid_t pid) {
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) == 0 ? clock_read_us(clock) : 0;
}

int64_t process_reaped_cpu_us(pid_t pid) {
    SCOPED_ARENA(scratch);
    const char *stat = read_proc_file(&scratch, pid, "stat");
    int64_t ticks = strtoll(stat_field(stat, STAT_REAPED_USER_TICKS), NULL, 10) +
                    strtoll(stat_field(stat, STAT_REAPED_SYSTEM_TICKS), NULL, 10);
    return ticks * 1000000 / sysconf(_SC_CLK_TCK);
}

static bool add_if_unlinked(int fds, const char *name, void *bytes) {
    struct stat status;
    if (fstatat(fds, name, &status, 0) != 0 || !S_ISREG(status.st_mode) || status.st_nlink) {
        return true;
    }
    /* The streams have no names either, but they are on a device of their own. */
    struct stat stream;
    if (fstat(STREAM_REPLY, &stream) == 0 && stream.st_dev != status.st_dev) {
        *(int64_t *)bytes += status.st_size;
    }
    return true;
}

int64_t process_unlinked_bytes(pid_t pid) {
    SCOPED_ARENA(scratch);
    SCOPED_FD fds = folder_tree_open(AT_FDCWD, string_printf(&scratch, "/proc/%d/fd", pid));
    int64_t bytes = 0;
    if (fds >= 0) {
        folder_tree_visit(fds, add_if_unlinked, &bytes);
    }
    return bytes;
}

static int64_t timeval_us(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

int64_t rusage_cpu_us(const struct rusage *usage) {
    return timeval_us(usage->ru_utime) + timeval_us(usage->ru_stime);
}
