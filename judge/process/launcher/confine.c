#include "process/launcher/confine.h"

#include <linux/capability.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/path.h"

enum {
    OPEN_FILE_LIMIT = 256,
    NOBODY = 65534,
};

/* 0 stands for no limit. A lower one that judge was given stays. */
static void lower_limit(int resource, int64_t wanted) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    if (wanted > 0 && (rlim_t)wanted < limit.rlim_max) {
        limit.rlim_max = (rlim_t)wanted;
    }
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
}

static void set_rlimits(const Setup *setup) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* One more, so that a file at the limit and one cut off there can be told apart. */
    lower_limit(RLIMIT_FSIZE, setup->scratch_bytes + 1);
    /* A large finite limit would also be the size of every thread's stack. */
    lower_limit(RLIMIT_STACK, setup->stack_bytes);
    if (setup->layers & LAYER_RLIMITS) {
        lower_limit(RLIMIT_DATA, setup->data_bytes);
        lower_limit(RLIMIT_NOFILE, OPEN_FILE_LIMIT);
    }
}

typedef LIST_OF(gid_t) Groups;

/* A path with a spare group is an entry of the build cache. That group is added to `groups`. */
static bool grants_others(Arena *arena, const char *path, mode_t right, Groups *groups) {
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

static bool can_others_reach(Arena *arena, const char *path, Groups *groups) {
    while (strcmp(path, "/") != 0) {
        path = path_folder(arena, path);
        if (!grants_others(arena, path, S_IXOTH, groups)) {
            return false;
        }
    }
    return true;
}

static bool can_others_run(Arena *arena, const Launcher *launcher, Groups *groups) {
    FOR_EACH(path, &launcher->readable) {
        if (!grants_others(arena, *path, S_IROTH, groups) ||
            !can_others_reach(arena, *path, groups)) {
            return false;
        }
    }
    return can_others_reach(arena, launcher->scratch_path, groups);
}

/* The raw calls change this thread alone; libc's would change the warden too. */
static bool become_user(Launcher *launcher, uid_t id, const Groups *groups) {
    if (fchown(launcher->scratch, id, id) != 0) {
        return false;
    }
    syscall(SYS_setgroups, groups->count, groups->items);
    if (syscall(SYS_setresgid, id, id, id) == 0 && syscall(SYS_setresuid, id, id, id) == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        return true;
    }
    if (fchown(launcher->scratch, 0, 0) != 0) {
        launcher_fail(launcher, "cannot take the scratch folder back");
    }
    return false;
}

/* Adding the pid gives each sandbox a user of its own. */
static bool become_other_user(Launcher *launcher) {
    SCOPED_ARENA(scratch);
    Groups groups = {0};
    if (geteuid() != 0 || (launcher->setup.layers & LAYER_NAMESPACES) ||
        !can_others_run(&scratch, launcher, &groups)) {
        return false;
    }
    return become_user(launcher, FIRST_SPARE_ID + (uid_t)getpid(), &groups) ||
           become_user(launcher, NOBODY, &groups);
}

/* With no new privileges, not even root's exec brings capabilities back. */
static void drop_privileges(Launcher *launcher) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capset, &header, none) != 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
        launcher_fail(launcher, "cannot drop privileges");
    }
}

unsigned confine(Launcher *launcher, uint64_t *pass) {
    unsigned wanted = launcher->setup.layers;
    unsigned layers = wanted & (LAYER_RLIMITS | LAYER_NAMESPACES);
    if (getrandom(pass, sizeof *pass, 0) != sizeof *pass) {
        launcher_fail(launcher, "cannot get random bytes");
    }
    set_rlimits(&launcher->setup);
    if ((wanted & LAYER_OTHER_USER) && become_other_user(launcher)) {
        layers |= LAYER_OTHER_USER;
    }
    if (wanted) {
        drop_privileges(launcher);
    }
    if ((wanted & LAYER_LANDLOCK) && confine_with_landlock(launcher)) {
        layers |= LAYER_LANDLOCK;
    }
    if ((wanted & LAYER_SECCOMP) && confine_with_seccomp(launcher, *pass)) {
        layers |= LAYER_SECCOMP;
    }
    return layers;
}
