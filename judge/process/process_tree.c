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
#include "base/tree.h"
#include "process/run_outcome.h"

/* Counted from the state, which follows the name in /proc/PID/stat. */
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

static const char *read_of(Arena *arena, pid_t pid, const char *name) {
    return read_at(arena, AT_FDCWD, string_printf(arena, "/proc/%d/%s", pid, name));
}

/* A process chooses its name, so the fields are found from the name's end. */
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

typedef struct Search {
    Arena *arena;
    Family family;
    bool is_in_launcher;
} Search;

static bool visit_task(int tasks, const char *name, void *context) {
    SCOPED_ARENA(scratch);
    Search *search = context;
    Text children = text_of(read_at(&scratch, tasks, string_printf(&scratch, "%s/children", name)));
    for (Text child; text_split(&children, ' ', &child);) {
        LIST_PUSH(search->arena, &search->family.processes, (pid_t)strtol(child.data, NULL, 10));
    }
    if (search->is_in_launcher) {
        return true;
    }
    search->family.tasks++;
    if (!search->family.wants_a_cpu) {
        const char *stat = read_at(&scratch, tasks, string_printf(&scratch, "%s/stat", name));
        search->family.wants_a_cpu = *stat_field(stat, STAT_STATE) == 'R';
    }
    return search->family.tasks <= TASK_HARD_LIMIT;
}

static void visit_process(Search *search, pid_t pid) {
    SCOPED_FD tasks = tree_open(AT_FDCWD, string_printf(search->arena, "/proc/%d/task", pid));
    if (tasks >= 0) {
        tree_visit(tasks, visit_task, search);
    }
}

Family family_find(Arena *arena, pid_t launcher) {
    Search search = {.arena = arena, .is_in_launcher = true};
    visit_process(&search, launcher);
    search.is_in_launcher = false;
    const Family *family = &search.family;
    for (size_t i = 0; i < family->processes.count && family->tasks <= TASK_HARD_LIMIT; i++) {
        visit_process(&search, family->processes.items[i]);
    }
    return search.family;
}

/* A signal to the group cannot be outrun by forking. The search is for when seccomp is off, and a
 * process may have left the group. */
void family_kill(pid_t group) {
    SCOPED_ARENA(scratch);
    if (group > 0) {
        kill(-group, SIGKILL);
    }
    Family family = family_find(&scratch, getpid());
    FOR_EACH(pid, &family.processes) {
        kill(*pid, SIGKILL);
    }
}

int64_t family_destroy(pid_t group) {
    int64_t cpu_us = 0;
    for (;;) {
        struct rusage usage;
        pid_t reaped = wait4(-1, NULL, __WALL | WNOHANG, &usage);
        if (reaped == 0) {
            family_kill(group);
            reaped = TEMP_FAILURE_RETRY(wait4(-1, NULL, __WALL, &usage));
        }
        if (reaped < 0) {
            return cpu_us;
        }
        cpu_us += usage_cpu_us(&usage);
    }
}

ProcessMemory process_memory(pid_t pid) {
    SCOPED_ARENA(scratch);
    const char *status = read_of(&scratch, pid, "status");
    return (ProcessMemory){
        .resident_kb = labelled_number(status, "\nVmRSS:", 0),
        .peak_kb = labelled_number(status, "\nVmHWM:", 0),
        .stack_kb = labelled_number(status, "\nVmStk:", 0),
        .data_kb = labelled_number(status, "\nVmData:", 0),
    };
}

int64_t process_share_kb(pid_t pid, int64_t otherwise) {
    SCOPED_ARENA(scratch);
    return labelled_number(read_of(&scratch, pid, "smaps_rollup"), "\nPss:", otherwise);
}

int64_t process_cpu_us(pid_t pid) {
    clockid_t clock;
    return clock_getcpuclockid(pid, &clock) == 0 ? clock_read_us(clock) : 0;
}

int64_t process_reaped_cpu_us(pid_t pid) {
    SCOPED_ARENA(scratch);
    const char *stat = read_of(&scratch, pid, "stat");
    int64_t ticks = strtoll(stat_field(stat, STAT_REAPED_USER_TICKS), NULL, 10) +
                    strtoll(stat_field(stat, STAT_REAPED_SYSTEM_TICKS), NULL, 10);
    return ticks * 1000000 / sysconf(_SC_CLK_TCK);
}

static bool add_if_unlisted(int fds, const char *name, void *bytes) {
    struct stat status;
    if (fstatat(fds, name, &status, 0) != 0 || !S_ISREG(status.st_mode) || status.st_nlink) {
        return true;
    }
    /* The streams are unlisted too, but lie on a device of their own. */
    struct stat stream;
    if (fstat(STREAM_REPLY, &stream) == 0 && stream.st_dev != status.st_dev) {
        *(int64_t *)bytes += status.st_size;
    }
    return true;
}

int64_t process_unlisted_bytes(pid_t pid) {
    SCOPED_ARENA(scratch);
    SCOPED_FD fds = tree_open(AT_FDCWD, string_printf(&scratch, "/proc/%d/fd", pid));
    int64_t bytes = 0;
    if (fds >= 0) {
        tree_visit(fds, add_if_unlisted, &bytes);
    }
    return bytes;
}

static int64_t timeval_us(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

int64_t usage_cpu_us(const struct rusage *usage) {
    return timeval_us(usage->ru_utime) + timeval_us(usage->ru_stime);
}
