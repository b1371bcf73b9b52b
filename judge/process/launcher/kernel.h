/* The parts of Linux's interface that the oldest supported headers, those of 5.10, lack. The
 * launcher uses them wherever the running kernel has them, whatever it was compiled on. */
#pragma once

#include <linux/seccomp.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Calls added since Linux 5.1 have the same number on every architecture. */
#ifndef SYS_landlock_create_ruleset
#define SYS_landlock_create_ruleset 444
#define SYS_landlock_add_rule 445
#define SYS_landlock_restrict_self 446
#endif

#ifndef PR_SET_VMA
#define PR_SET_VMA 0x53564d41
#endif

#ifndef SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
#define SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV (1UL << 5)
#endif

#ifndef SECCOMP_IOCTL_NOTIF_SET_FLAGS
#define SECCOMP_IOCTL_NOTIF_SET_FLAGS SECCOMP_IOW(4, __u64)
#define SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP 1UL
#endif

/* These stand in for <linux/landlock.h>, which is absent from 5.10 and grows with each release. */
enum {
    LANDLOCK_CREATE_RULESET_VERSION = 1,
    LANDLOCK_RULE_PATH_BENEATH = 1,

    LANDLOCK_ACCESS_FS_EXECUTE = 1 << 0,
    LANDLOCK_ACCESS_FS_WRITE_FILE = 1 << 1,
    LANDLOCK_ACCESS_FS_READ_FILE = 1 << 2,
    LANDLOCK_ACCESS_FS_READ_DIR = 1 << 3,
    LANDLOCK_ACCESS_FS_MAKE_SYM = 1 << 12,
    LANDLOCK_ACCESS_FS_REFER = 1 << 13,
    LANDLOCK_ACCESS_FS_TRUNCATE = 1 << 14,
    LANDLOCK_ACCESS_FS_IOCTL_DEV = 1 << 15,
    LANDLOCK_ACCESS_FS_RESOLVE_UNIX = 1 << 16,

    LANDLOCK_ACCESS_NET_BIND_TCP = 1 << 0,
    LANDLOCK_ACCESS_NET_CONNECT_TCP = 1 << 1,

    LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET = 1 << 0,
    LANDLOCK_SCOPE_SIGNAL = 1 << 1,
};

struct landlock_path_beneath_attr {
    uint64_t allowed_access;
    int32_t parent_fd;
} __attribute__((packed));
