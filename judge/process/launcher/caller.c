#include "process/launcher/caller.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

enum {
    LINK_LIMIT = 40
};

static ssize_t read_memory(const Syscall *call, uint64_t address, void *bytes, size_t size) {
    SCOPED_ARENA(scratch);
    SCOPED_FD fd = open(string_printf(&scratch, "/proc/%u/mem", call->pid), O_RDONLY | O_CLOEXEC);
    return fd < 0 ? -1 : pread(fd, bytes, size, (off_t)address);
}

bool caller_read(const Syscall *call, uint64_t address, void *bytes, size_t size) {
    return read_memory(call, address, bytes, size) == (ssize_t)size;
}

const char *caller_read_path(Arena *arena, const Syscall *call, uint64_t address) {
    char path[PATH_MAX];
    ssize_t size = read_memory(call, address, path, sizeof path);
    return size > 0 && memchr(path, '\0', (size_t)size) ? string_copy(arena, path) : NULL;
}

/* Returns "" if the file is not a symbolic link. */
static const char *read_link(Arena *arena, int folder, const char *name) {
    /* Only the broker calls this. Its stack is too small for a buffer for each link in a chain. */
    static char target[PATH_MAX];
    ssize_t size = readlinkat(folder, name, target, sizeof target);
    return text_copy(arena, (Text){target, size < 0 ? 0 : (size_t)size});
}

const char *fd_path(Arena *arena, int fd) {
    return string_printf(arena, "/proc/self/fd/%d", fd);
}

const char *fd_real_path(Arena *arena, int fd) {
    return read_link(arena, AT_FDCWD, fd_path(arena, fd));
}

static int open_proc_entry(Arena *arena, const Syscall *call, const char *entry) {
    return open(string_printf(arena, "/proc/%u/%s", call->pid, entry), O_PATH | O_CLOEXEC);
}

/* By /proc/self the caller means itself, but the kernel would give the broker the launcher.
 * /dev/stdout and /dev/fd are links that lead there. So links in the last part of the path are
 * followed one at a time, and the launcher's fd folder is replaced by the caller's. */
static int find_from(Arena *arena, const Syscall *call, int start, const char *path,
                     int links_left) {
    const char *name = *path_name(path) ? path_name(path) : ".";
    const char *folder_path = text_copy(arena, text_between(path, path_name(path)));
    SCOPED_FD folder = openat(start, *folder_path ? folder_path : ".", O_PATH | O_CLOEXEC);
    if (folder < 0) {
        return -1;
    }
    const char *real = fd_real_path(arena, folder);
    const char *own = path_below(string_printf(arena, "/proc/%d", getpid()), real);
    if (own && strcmp(path_name(own), "fd") == 0) {
        return open_proc_entry(arena, call, path_join(arena, "fd", name));
    }
    const char *target = links_left ? read_link(arena, folder, name) : "";
    if (*target && !path_below("/proc", real)) {
        return find_from(arena, call, folder, target, links_left - 1);
    }
    return openat(folder, name, O_PATH | O_CLOEXEC | (links_left ? 0 : O_NOFOLLOW));
}

int caller_find(const Syscall *call, int folder, const char *path, bool follows_link) {
    SCOPED_ARENA(scratch);
    const char *entry = folder == AT_FDCWD ? "cwd" : string_printf(&scratch, "fd/%d", folder);
    if (!*path) {
        return open_proc_entry(&scratch, call, entry);
    }
    SCOPED_FD start = *path == '/' ? -1 : open_proc_entry(&scratch, call, entry);
    return find_from(&scratch, call, start, path, follows_link ? LINK_LIMIT : 0);
}

int caller_add_fd(int listener, const Syscall *call, int fd, bool closes_on_exec) {
    struct seccomp_notif_addfd request = {
        .id = call->id,
        .srcfd = (uint32_t)fd,
        .newfd_flags = closes_on_exec ? O_CLOEXEC : 0,
    };
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &request);
}
