/* The system calls that a command may make. This file is a program that the build runs, and not a
 * part of the launcher. It prints the compiled seccomp filter as C, which confine.c includes.
 *
 * A call that is not listed fails with ENOSYS, so that a library falls back from a newer call to an
 * older one. No process is killed for trying a call. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "base/arena.h"
#include "process/launcher/filter_placeholders.h"
#include "process/launcher/kernel.h"

#define TOKEN ((scmp_datum_t)PLACEHOLDER_TOKEN_HIGH << 32 | PLACEHOLDER_TOKEN_LOW)
#define IS(argument, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, UINT32_MAX, value)
#define LACKS(argument, bits) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, bits, 0)

static const char allowed[] =
    /* Open files. */
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
    "close_range dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync fadvise64 readahead flock "
    "sendfile splice tee copy_file_range getdents getdents64 fstat fstatfs "
    /* Paths. Landlock or the mounts decide which. */
    "stat lstat newfstatat statx statfs access faccessat faccessat2 readlink readlinkat "
    "getcwd chdir fchdir mkdir mkdirat rmdir rename renameat renameat2 "
    "symlink symlinkat umask "
    /* Memory. */
    "brk munmap mremap mprotect madvise mincore msync membarrier get_mempolicy "
    "pkey_alloc pkey_free pkey_mprotect "
    /* Its own process and threads. */
    "execve execveat exit exit_group wait4 waitid futex futex_waitv set_tid_address "
    "set_robust_list rseq arch_prctl restart_syscall sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_min sched_get_priority_max getpriority getcpu "
    "getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getgroups "
    "getresuid getresgid capget getrlimit setrlimit getrusage times uname sysinfo getrandom "
    /* Its own signals, and time. */
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack signalfd signalfd4 pause alarm getitimer setitimer timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime "
    "time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep "
    /* Waiting for descriptors, and talking over a socket pair. */
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 eventfd eventfd2 sendto recvfrom sendmsg recvmsg shutdown getsockname "
    "getpeername getsockopt setsockopt";

/* These go to the broker, which refuses them and notes that it did, so that a failure can be
 * explained. setsid is among them because a run is killed through its process group. */
static const char forbidden[] =
    "socket connect bind listen ptrace process_vm_readv process_vm_writev mknod mknodat setsid "
    "setuid setgid setreuid setregid setresuid setresgid setgroups mount umount2 chroot unshare "
    "setns setpriority";

/* Landlock does not cover these, so the broker makes them, on the solver's own files alone. */
static const char changing_files[] = "chmod fchmod fchmodat chown fchown lchown fchownat utime "
                                     "utimes utimensat futimesat truncate";

/* Libraries take EOPNOTSUPP for a file system that lacks these, and do without. fallocate could
 * take up disk space past RLIMIT_FSIZE. */
static const char unsupported[] =
    "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr "
    "fsetxattr removexattr lremovexattr fremovexattr";

static const char signalling[] = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

/* F_SETOWN and leases are left out, because they send signals to other processes. */
static const scmp_datum_t fcntl_commands[] = {
    F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD,     F_SETFD,     F_GETFL,      F_SETFL,      F_GETLK,
    F_SETLK, F_SETLKW,        F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ,
};

static const scmp_datum_t ioctl_requests[] = {
    TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
};

/* PR_SET_DUMPABLE is left out, because it would hide a process's open files from the monitor. */
static const scmp_datum_t prctl_options[] = {
    PR_SET_NAME, PR_GET_NAME,       PR_SET_PDEATHSIG,  PR_GET_DUMPABLE,
    PR_SET_VMA,  PR_SET_TIMERSLACK, PR_GET_TIMERSLACK, PR_SET_THP_DISABLE,
};

static void require(int result, const char *what) {
    if (result < 0) {
        fprintf(stderr, "the seccomp policy cannot be built: %s: %s\n", what, strerror(-result));
        exit(EXIT_FAILURE);
    }
}

/* A call that this architecture does not have needs no rule. */
static void add_rule(scmp_filter_ctx filter, uint32_t action, const char *call, unsigned count,
                     const struct scmp_arg_cmp *conditions) {
    int number = seccomp_syscall_resolve_name(call);
    if (number >= 0) {
        require(seccomp_rule_add_array(filter, action, number, count, conditions), call);
    }
}

static void add_rules(scmp_filter_ctx filter, uint32_t action, const char *calls) {
    char *copy = strdup(calls);
    char *rest = copy;
    while (rest) {
        add_rule(filter, action, strsep(&rest, " "), 0, NULL);
    }
    free(copy);
}

static void add_rule_if(scmp_filter_ctx filter, uint32_t action, const char *call,
                        struct scmp_arg_cmp condition) {
    add_rule(filter, action, call, 1, &condition);
}

static void allow_if(scmp_filter_ctx filter, const char *call, struct scmp_arg_cmp condition) {
    add_rule_if(filter, SCMP_ACT_ALLOW, call, condition);
}

static void allow_each(scmp_filter_ctx filter, const char *call, unsigned argument,
                       const scmp_datum_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        allow_if(filter, call, IS(argument, values[i]));
    }
}

/* O_RDONLY with O_TRUNC has no rule: it empties a file that an old Landlock allows only to be read.
 * Runtimes read their own files with O_CLOEXEC, which fopen and ifstream do not set. So only reads
 * without it are observed, as they are likely to be the solver's. */
static void add_opening_rules(scmp_filter_ctx filter, const char *call, unsigned flags) {
    scmp_datum_t reading = O_ACCMODE | O_TRUNC | O_CLOEXEC;
    uint32_t on_writing = SCMP_ACT_TRACE(ON_FILE);
    allow_if(filter, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, reading, O_CLOEXEC));
    add_rule_if(filter, SCMP_ACT_TRACE(ON_OBSERVED), call, LACKS(flags, reading));
    add_rule_if(filter, on_writing, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY));
    add_rule_if(filter, on_writing, call, SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDWR));
}

/* Large writable mappings are observed, so that a refused allocation can be reported. Go reserves
 * large ranges as it starts, but without PROT_WRITE. */
static void add_mapping_rules(scmp_filter_ctx filter) {
    scmp_datum_t large_bytes = 64 << 20;
    struct scmp_arg_cmp writable = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_WRITE, PROT_WRITE);
    struct scmp_arg_cmp small[] = {SCMP_A1(SCMP_CMP_LT, large_bytes, 0), writable};
    struct scmp_arg_cmp large[] = {SCMP_A1(SCMP_CMP_GE, large_bytes, 0), writable};
    allow_if(filter, "mmap", LACKS(2, PROT_WRITE));
    add_rule(filter, SCMP_ACT_ALLOW, "mmap", COUNT_OF(small), small);
    add_rule(filter, SCMP_ACT_TRACE(ON_OBSERVED), "mmap", COUNT_OF(large), large);
}

/* A datagram socket could send to any named socket. */
static void allow_socket_pairs(scmp_filter_ctx filter) {
    static const scmp_datum_t types[] = {SOCK_STREAM, SOCK_SEQPACKET};
    scmp_datum_t type_bits = UINT32_MAX & ~(unsigned)(SOCK_CLOEXEC | SOCK_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct scmp_arg_cmp conditions[] = {
            IS(0, AF_UNIX),
            SCMP_A1(SCMP_CMP_MASKED_EQ, type_bits, types[i]),
        };
        add_rule(filter, SCMP_ACT_ALLOW, "socketpair", COUNT_OF(conditions), conditions);
    }
}

static void add_task_rules(scmp_filter_ctx filter) {
    scmp_datum_t escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                           CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    struct scmp_arg_cmp ordinary[] = {LACKS(0, escapes), SCMP_A2(SCMP_CMP_NE, TOKEN, 0)};
    struct scmp_arg_cmp with_token[] = {LACKS(0, escapes), SCMP_A2(SCMP_CMP_EQ, TOKEN, 0)};
    add_rule(filter, SCMP_ACT_TRACE(ON_NEW_TASK), "clone", COUNT_OF(ordinary), ordinary);
    add_rule(filter, SCMP_ACT_ALLOW, "clone", COUNT_OF(with_token), with_token);
    add_rules(filter, SCMP_ACT_TRACE(ON_NEW_TASK), "fork vfork");
    allow_if(filter, "setpgid", SCMP_A2(SCMP_CMP_EQ, TOKEN, 0));
}

static void add_policy(scmp_filter_ctx filter) {
    add_rules(filter, SCMP_ACT_ALLOW, allowed);
    add_rules(filter, SCMP_ACT_TRACE(ON_REFUSED), forbidden);
    add_rules(filter, SCMP_ACT_TRACE(ON_REFUSED), changing_files);
    add_rules(filter, SCMP_ACT_TRACE(ON_FILE), "creat link linkat unlink unlinkat");
    add_rules(filter, SCMP_ACT_ERRNO(EOPNOTSUPP), unsupported);
    add_rules(filter, SCMP_ACT_TRACE(ON_SIGNAL), signalling);
    add_task_rules(filter);
    add_mapping_rules(filter);
    add_opening_rules(filter, "open", 1);
    add_opening_rules(filter, "openat", 2);
    allow_socket_pairs(filter);
    allow_each(filter, "fcntl", 1, fcntl_commands, COUNT_OF(fcntl_commands));
    allow_each(filter, "ioctl", 1, ioctl_requests, COUNT_OF(ioctl_requests));
    allow_each(filter, "prctl", 0, prctl_options, COUNT_OF(prctl_options));
    /* A snapshot adds a filter of its own, which can only refuse more. */
    struct scmp_arg_cmp plain_filter[] = {IS(0, SECCOMP_SET_MODE_FILTER),
                                          IS(1, SECCOMP_FILTER_FLAG_SPEC_ALLOW)};
    add_rule(filter, SCMP_ACT_ALLOW, "seccomp", COUNT_OF(plain_filter), plain_filter);
    /* A pid of 0 means the caller itself. */
    allow_if(filter, "prlimit64", IS(0, 0));
    allow_if(filter, "sched_setaffinity", IS(0, 0));
}

int main(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    FILE *program = tmpfile();
    require(filter && program ? 0 : -errno, "starting");
    require(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)), "ABI");
    /* Level 2 arranges the rules as a binary tree, which is faster than a list. */
    require(seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2), "optimizing");
    add_policy(filter);
    require(seccomp_export_bpf(filter, fileno(program)), "exporting");
    seccomp_release(filter);

    rewind(program);
    for (struct sock_filter step; fread(&step, sizeof step, 1, program) == 1;) {
        printf("{%#x, %u, %u, %#x},\n", step.code, step.jt, step.jf, step.k);
    }
    fclose(program);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
