/* The seccomp filter of a snapshot. It is linked into solvers, where libseccomp may be missing. */
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "snapshot.h"

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define UNLESS_CALL(name, skipped) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, skipped)

#define ALLOW(name) UNLESS_CALL(name, 1), RETURN(SECCOMP_RET_ALLOW)

/* Takes the action if the argument has that value in the bits of the mask. */
#define WHEN(name, argument, mask, value, action)                                                  \
    UNLESS_CALL(name, 5), LOAD(args[argument]), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask),         \
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), RETURN(action), LOAD(nr)

#define ALLOW_IF(name, argument, value) WHEN(name, argument, ~0U, value, SECCOMP_RET_ALLOW)

/* No call that opens or closes a descriptor is here, so those that take one reach only the streams
 * and the launcher. A clock of CPU time is left out, as it would count the earlier cases too. */
static const struct sock_filter steps[] = {
    LOAD(arch),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
    RETURN(SECCOMP_RET_KILL_PROCESS),
    LOAD(nr),
    ALLOW_IF(madvise, 2, MADV_DONTNEED),
    ALLOW(munmap),
    ALLOW(read),
    ALLOW(pread64),
    ALLOW(write),
    ALLOW(writev),
    ALLOW(lseek),
    ALLOW(fstat),
    ALLOW(brk),
    ALLOW(mremap),
    ALLOW(getrandom),
    ALLOW(getpid),
    ALLOW(sysinfo),
    ALLOW(futex),
    ALLOW(rt_sigreturn),
    ALLOW_IF(newfstatat, 3, AT_EMPTY_PATH),
    ALLOW_IF(ioctl, 1, TCGETS),
    ALLOW_IF(ioctl, 1, FIONREAD),
    ALLOW_IF(clock_gettime, 0, CLOCK_REALTIME),
    ALLOW_IF(clock_gettime, 0, CLOCK_MONOTONIC),
    WHEN(mmap, 3, MAP_FIXED | MAP_SHARED, 0, SECCOMP_RET_ALLOW),
    WHEN(exit_group, 0, ~0U, 0, SECCOMP_RET_TRAP),
    RETURN(SECCOMP_RET_KILL_PROCESS),
};

long judge_snapshot_fence(void) {
    struct sock_fprog program = {sizeof steps / sizeof *steps, (struct sock_filter *)steps};
    /* A sandbox has set this already, and refuses the call. */
    syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}
