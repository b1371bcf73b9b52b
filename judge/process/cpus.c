#include "process/cpus.h"

#include <sched.h>
#include <stdlib.h>

#include "base/file.h"

/* "QUOTA PERIOD", where the quota may be "max". 0 with no quota. */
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

size_t workers_wanted(int asked) {
    if (asked > 0) {
        return (size_t)asked;
    }
    cpu_set_t usable;
    size_t count =
        sched_getaffinity(0, sizeof usable, &usable) == 0 ? (size_t)CPU_COUNT(&usable) : 1;
    size_t quota = cpus_by_quota();
    return quota && quota < count ? quota : count;
}
