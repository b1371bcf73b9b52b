#include "process/workers.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/file.h"

enum {
    FILES_OF_JUDGE = 16,
    /* A worker has up to three sandboxes in use and four in its pool, the pipes between two of
     * them, and their builds' locks. */
    FILES_PER_WORKER = 64,
};

/* Returns 0 if there is no quota. The file holds "QUOTA PERIOD", where the quota may be "max". */
static size_t cpus_by_quota(void) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text setting;
    if (!file_read(&scratch, "/sys/fs/cgroup/cpu.max", &setting, &ignored)) {
        return 0;
    }
    char *rest = NULL;
    unsigned long quota = strtoul(setting.data, &rest, 10);
    unsigned long period = strtoul(rest, NULL, 10);
    return period ? (quota + period - 1) / period : 0;
}

static size_t cpus_usable(void) {
    cpu_set_t usable;
    bool is_known = sched_getaffinity(0, sizeof usable, &usable) == 0;
    size_t count = is_known ? (size_t)CPU_COUNT(&usable) : 1;
    size_t quota = cpus_by_quota();
    return quota && quota < count ? quota : count;
}

static size_t workers_with_files(size_t wanted) {
    struct rlimit limit;
    rlim_t needed = FILES_OF_JUDGE + wanted * FILES_PER_WORKER;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return wanted;
    }
    limit.rlim_cur = needed < limit.rlim_max ? needed : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    bool has_room = limit.rlim_cur >= FILES_OF_JUDGE + FILES_PER_WORKER;
    return has_room ? (limit.rlim_cur - FILES_OF_JUDGE) / FILES_PER_WORKER : 1;
}

size_t workers_count(int asked) {
    return workers_with_files(asked > 0 ? (size_t)asked : cpus_usable());
}
