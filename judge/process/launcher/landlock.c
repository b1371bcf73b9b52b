/* Allows reading the exposed paths and writing the scratch folder, and nothing else. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "process/launcher/confine.h"
#include "process/launcher/kernel.h"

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

/* The kernel's landlock_ruleset_attr. An older kernel takes it if the fields it lacks are zero. */
typedef struct Handled {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} Handled;

/* What each version added. Whatever a ruleset does not name stays allowed. */
static const Handled added_in_version[] = {
    [1] = {.files = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1},
    [2] = {.files = LANDLOCK_ACCESS_FS_REFER},
    [3] = {.files = LANDLOCK_ACCESS_FS_TRUNCATE},
    [4] = {.network = LANDLOCK_ACCESS_NET_BIND_TCP | LANDLOCK_ACCESS_NET_CONNECT_TCP},
    [5] = {.files = LANDLOCK_ACCESS_FS_IOCTL_DEV},
    [6] = {.scopes = LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | LANDLOCK_SCOPE_SIGNAL},
    [9] = {.files = LANDLOCK_ACCESS_FS_RESOLVE_UNIX},
};

static Handled handled_by(size_t version) {
    Handled handled = {0};
    for (size_t i = 1; i <= version && i < COUNT_OF(added_in_version); i++) {
        handled.files |= added_in_version[i].files;
        handled.network |= added_in_version[i].network;
        handled.scopes |= added_in_version[i].scopes;
    }
    return handled;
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
    /* The first version lets no file move to another folder, as rustc moves a library. So it
     * serves only where nothing else keeps a solver from the answers. */
    const Setup *setup = &launcher->setup;
    long oldest = setup->is_trusted || (setup->layers & LAYER_NAMESPACES) ? 2 : 1;
    if (version < oldest) {
        return false;
    }
    Handled handled = handled_by((size_t)version);
    SCOPED_FD fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (fd < 0) {
        return false;
    }
    Ruleset ruleset = {fd, handled.files};
    for (size_t i = 0; i < COUNT_OF(always_allowed); i++) {
        allow(&ruleset, always_allowed[i].path, always_allowed[i].rights);
    }
    FOR_EACH(path, &launcher->readable) {
        allow(&ruleset, *path, RUNNING);
    }
    allow(&ruleset, launcher->scratch_path, ruleset.known);
    return syscall(SYS_landlock_restrict_self, fd, 0) == 0;
}
