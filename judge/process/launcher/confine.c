#include "process/launcher/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "process/launcher/filter_placeholders.h"
#include "process/launcher/kernel.h"

enum {
    OPEN_FILE_LIMIT = 256,
    NOBODY = 65534,
};

/* A `wanted` of 0 means no limit. A lower limit that judge was started under stays. */
static void lower_limit(int resource, int64_t wanted) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    if (wanted > 0 && (rlim_t)wanted < limit.rlim_max) {
        limit.rlim_max = (rlim_t)wanted;
    }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
}

static void set_rlimits(const LauncherSetup *setup) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* The extra byte tells a file that was cut off from one that is exactly at the limit. */
    lower_limit(RLIMIT_FSIZE, setup->scratch_bytes + 1);
    /* A large finite limit would also be the size of every thread's stack. */
    lower_limit(RLIMIT_STACK, setup->stack_bytes);
    if (setup->layers & LAYER_RLIMITS) {
        lower_limit(RLIMIT_DATA, setup->data_bytes);
        lower_limit(RLIMIT_NOFILE, OPEN_FILE_LIMIT);
    }
}

typedef LIST_OF(gid_t) GroupIds;

/* Whether another user would have `right` on the path. An entry of the build cache is open only to
 * a group with a spare id. Such a group is added to `groups`, for the other user to join. */
static bool grants_others(Arena *arena, const char *path, mode_t right, GroupIds *groups) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    if (!(status.st_mode & right) && status.st_uid == 0 && status.st_gid >= FIRST_SPARE_ID) {
        LIST_PUSH(arena, groups, status.st_gid);
        return status.st_mode & S_IXGRP;
    }
    return status.st_mode & right;
}

static bool can_others_reach(Arena *arena, const char *path, GroupIds *groups) {
    while (strcmp(path, "/") != 0) {
        path = path_folder(arena, path);
        if (!grants_others(arena, path, S_IXOTH, groups)) {
            return false;
        }
    }
    return true;
}

static bool can_others_run(Arena *arena, const Launcher *launcher, GroupIds *groups) {
    FOR_EACH(path, &launcher->readable) {
        if (!grants_others(arena, *path, S_IROTH, groups) ||
            !can_others_reach(arena, *path, groups)) {
            return false;
        }
    }
    return can_others_reach(arena, launcher->scratch_path, groups);
}

/* The raw system calls change this thread alone; the C library's would change the monitor too. */
static bool become_user(Monitor *monitor, uid_t id, const GroupIds *groups) {
    const Launcher *launcher = monitor->launcher;
    if (fchown(launcher->scratch, id, id) != 0) {
        return false;
    }
    syscall(SYS_setgroups, groups->count, groups->items);
    if (syscall(SYS_setresgid, id, id, id) == 0 && syscall(SYS_setresuid, id, id, id) == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        return true;
    }
    if (fchown(launcher->scratch, 0, 0) != 0) {
        monitor_fail(monitor, "cannot take the scratch folder back");
    }
    return false;
}

/* Only root can do this, and only if another user can read all that the commands need. Adding the
 * pid to the id gives each sandbox a user of its own. */
static bool become_other_user(Monitor *monitor) {
    const Launcher *launcher = monitor->launcher;
    SCOPED_ARENA(scratch);
    GroupIds groups = {0};
    if (geteuid() != 0 || (launcher->setup.layers & LAYER_NAMESPACES) ||
        !can_others_run(&scratch, launcher, &groups)) {
        return false;
    }
    return become_user(monitor, FIRST_SPARE_ID + (uid_t)getpid(), &groups) ||
           become_user(monitor, NOBODY, &groups);
}

/* With no new privileges, not even root's exec brings capabilities back. */
static void drop_privileges(Monitor *monitor) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capset, &header, none) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
        monitor_fail(monitor, "cannot drop privileges");
    }
}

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

typedef struct LandlockRuleset {
    int fd;
    uint64_t known; /* the rights that this kernel has */
} LandlockRuleset;

/* The kernel's landlock_ruleset_attr. An older kernel takes it if the fields it lacks are zero. */
typedef struct LandlockRights {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} LandlockRights;

/* What each version added. Whatever a ruleset does not name stays allowed. */
static const LandlockRights added_in_version[] = {
    [1] = {.files = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1},
    [2] = {.files = LANDLOCK_ACCESS_FS_REFER},
    [3] = {.files = LANDLOCK_ACCESS_FS_TRUNCATE},
    [4] = {.network = LANDLOCK_ACCESS_NET_BIND_TCP | LANDLOCK_ACCESS_NET_CONNECT_TCP},
    [5] = {.files = LANDLOCK_ACCESS_FS_IOCTL_DEV},
    [6] = {.scopes = LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | LANDLOCK_SCOPE_SIGNAL},
    [9] = {.files = LANDLOCK_ACCESS_FS_RESOLVE_UNIX},
};

static LandlockRights rights_known_to(size_t version) {
    LandlockRights handled = {0};
    for (size_t i = 1; i <= version && i < COUNT_OF(added_in_version); i++) {
        handled.files |= added_in_version[i].files;
        handled.network |= added_in_version[i].network;
        handled.scopes |= added_in_version[i].scopes;
    }
    return handled;
}

/* A path that cannot be allowed stays closed, and a command that needs it reports the error. */
static void allow(const LandlockRuleset *ruleset, const char *path, uint64_t rights) {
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

/* Allows reading the readable paths and writing in the scratch folder, and nothing else. */
static bool confine_with_landlock(const Launcher *launcher) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    /* Version 1 lets no file move to another folder, which rustc needs to do. So it is used only
     * where nothing else keeps a solver from the answers. */
    const LauncherSetup *setup = &launcher->setup;
    long oldest = setup->is_trusted || (setup->layers & LAYER_NAMESPACES) ? 2 : 1;
    if (version < oldest) {
        return false;
    }
    LandlockRights handled = rights_known_to((size_t)version);
    SCOPED_FD fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (fd < 0) {
        return false;
    }
    LandlockRuleset ruleset = {fd, handled.files};
    FOR_EACH_ROW(row, always_allowed) {
        allow(&ruleset, row->path, row->rights);
    }
    FOR_EACH(path, &launcher->readable) {
        allow(&ruleset, *path, RUNNING);
    }
    allow(&ruleset, launcher->scratch_path, ruleset.known);
    return syscall(SYS_landlock_restrict_self, fd, 0) == 0;
}

static const struct sock_filter compiled_filter[] = {
#include "filter.inc"
};

/* `actions` has the action for each of ON_SIGNAL and its kin. */
static uint32_t replace_placeholder(uint32_t constant, uint64_t token, const uint32_t *actions) {
    if (constant == PLACEHOLDER_TOKEN_HIGH) {
        return (uint32_t)(token >> 32);
    }
    if (constant == PLACEHOLDER_TOKEN_LOW) {
        return (uint32_t)token;
    }
    uint32_t kind = constant ^ SECCOMP_RET_TRACE;
    return kind >= ON_SIGNAL && kind < PLACEHOLDER_ACTION_END ? actions[kind] : constant;
}

static int install_filter(uint64_t token, const uint32_t *actions, unsigned long flags) {
    struct sock_filter steps[COUNT_OF(compiled_filter)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i] = compiled_filter[i];
        steps[i].k = replace_placeholder(steps[i].k, token, actions);
    }
    struct sock_fprog program = {COUNT_OF(steps), steps};
    /* Older kernels would otherwise slow the solver down with speculation barriers. */
    flags |= SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

/* Linux 5.0 can pass calls to a broker, but before 5.5 the broker cannot have the kernel continue
 * with one, so a fork would hang. Trying that takes a filter, which could not be removed again. */
static bool kernel_supports_broker(void) {
    struct utsname system;
    return uname(&system) == 0 && strverscmp(system.release, "5.5") >= 0;
}

static uint32_t ask_broker_if(bool is_wanted) {
    return is_wanted ? SECCOMP_RET_USER_NOTIF : SECCOMP_RET_ALLOW;
}

/* Returns the listener, or -1. */
static int install_filter_with_broker(const LauncherSetup *setup, uint64_t token) {
    bool runs_solver = setup->task_limit > 0;
    uint32_t actions[PLACEHOLDER_ACTION_END] = {
        [ON_SIGNAL] = SECCOMP_RET_USER_NOTIF,
        [ON_NEW_TASK] = ask_broker_if(runs_solver),
        [ON_REFUSED] = SECCOMP_RET_USER_NOTIF,
        [ON_FILE] = ask_broker_if(runs_solver),
        [ON_OBSERVED] = ask_broker_if(runs_solver && setup->is_static),
    };
    /* From Linux 5.19, a signal need not interrupt a call that the broker has received. */
    unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    int listener = install_filter(token, actions, flags | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV);
    return listener < 0 && errno == EINVAL ? install_filter(token, actions, flags) : listener;
}

static bool confine_with_seccomp(Monitor *monitor, Broker *broker, uint64_t token) {
    const LauncherSetup *setup = &monitor->launcher->setup;
    if (!broker_start(broker)) {
        monitor_fail(monitor, "cannot start a thread");
    }
    int listener = kernel_supports_broker() ? install_filter_with_broker(setup, token) : -1;
    broker_listen(broker, listener);
    if (listener >= 0) {
        return true;
    }
    /* A process can have only one listener, and some containers and WSL2 have taken it. Signals are
     * then safe only in a pid namespace, and only the monitor counts the tasks. */
    bool has_own_pids = setup->layers & LAYER_NAMESPACES;
    uint32_t actions[PLACEHOLDER_ACTION_END] = {
        [ON_SIGNAL] = has_own_pids ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | EPERM,
        [ON_NEW_TASK] = SECCOMP_RET_ALLOW,
        [ON_REFUSED] = SECCOMP_RET_ERRNO | EPERM,
        [ON_FILE] = SECCOMP_RET_ALLOW,
        [ON_OBSERVED] = SECCOMP_RET_ALLOW,
    };
    return install_filter(token, actions, 0) == 0;
}

unsigned confine_thread(Monitor *monitor, Broker *broker, uint64_t *token) {
    const Launcher *launcher = monitor->launcher;
    unsigned wanted = launcher->setup.layers;
    unsigned layers = wanted & (LAYER_RLIMITS | LAYER_NAMESPACES);
    if (getrandom(token, sizeof *token, 0) != sizeof *token) {
        monitor_fail(monitor, "cannot get random bytes");
    }
    set_rlimits(&launcher->setup);
    if ((wanted & LAYER_OTHER_USER) && become_other_user(monitor)) {
        layers |= LAYER_OTHER_USER;
    }
    if (wanted) {
        drop_privileges(monitor);
    }
    if ((wanted & LAYER_LANDLOCK) && confine_with_landlock(launcher)) {
        layers |= LAYER_LANDLOCK;
    }
    if ((wanted & LAYER_SECCOMP) && confine_with_seccomp(monitor, broker, *token)) {
        layers |= LAYER_SECCOMP;
    }
    return layers;
}
