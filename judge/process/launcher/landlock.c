/* Allows reading the exposed paths and writing the scratch folder, and nothing else. */
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "process/launcher/confine.h"

/* Newer than Debian's headers. */
#ifndef LANDLOCK_ACCESS_FS_TRUNCATE
#define LANDLOCK_ACCESS_FS_TRUNCATE (1ULL << 14)
#endif

#define READING (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define RUNNING (READING | LANDLOCK_ACCESS_FS_EXECUTE)
#define WRITING (LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_TRUNCATE)
#define FOR_FILES (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE | WRITING)

static const struct {
    const char *path;
    uint64_t rights;
} always_allowed[] = {
    {"/dev/null", READING | WRITING},
    {"/dev/zero", READING},
    {"/dev/random", READING},
    {"/dev/urandom", READING},
    /* Runtimes read their own entries. Landlock itself closes other processes' files and memory. */
    {"/proc", READING},
};

typedef struct Ruleset {
    int fd;
    uint64_t known; /* the rights that this kernel has */
} Ruleset;

static uint64_t rights_of_version(long version) {
    uint64_t rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
    rights |= version >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0;
    rights |= version >= 3 ? LANDLOCK_ACCESS_FS_TRUNCATE : 0;
    return rights;
}

/* A path that cannot be allowed stays closed, and whatever needs it says so. */
static void allow(const Ruleset *ruleset, const char *path, uint64_t rights) {
    SCOPED_FD fd = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return;
    }
    struct landlock_path_beneath_attr rule = {
        .allowed_access = rights & (S_ISDIR(status.st_mode) ? rights : FOR_FILES) & ruleset->known,
        .parent_fd = fd,
    };
    syscall(SYS_landlock_add_rule, ruleset->fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

bool confine_with_landlock(Launcher *launcher) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1) {
        return false;
    }
    struct landlock_ruleset_attr handled = {.handled_access_fs = rights_of_version(version)};
    SCOPED_FD fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (fd < 0) {
        return false;
    }
    Ruleset ruleset = {fd, handled.handled_access_fs};
    for (size_t i = 0; i < COUNT_OF(always_allowed); i++) {
        allow(&ruleset, always_allowed[i].path, always_allowed[i].rights);
    }
    FOR_EACH(path, &launcher->readable) {
        allow(&ruleset, *path, RUNNING);
    }
    allow(&ruleset, launcher->scratch_path, ruleset.known);
    return syscall(SYS_landlock_restrict_self, fd, 0) == 0;
}
