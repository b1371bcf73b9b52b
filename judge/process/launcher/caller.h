/* Finds what the arguments of a system call refer to, while its caller waits for the broker.
 *
 * The caller's other threads can change its memory at any time. So nothing that is read here may
 * decide whether the kernel continues with the call; the broker may only act on its own copy. */
#pragma once

#include <linux/seccomp.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct seccomp_notif Syscall;

/* Copies bytes from the caller's memory. */
bool caller_read(const Syscall *call, uint64_t address, void *bytes, size_t size);

/* Copies a path from the caller's memory. Returns NULL if it cannot be read. */
const char *caller_read_path(Arena *arena, const Syscall *call, uint64_t address);

/* Returns an O_PATH descriptor of the file that the caller means by `path`, or -1 with errno set.
 * `folder` is one of the caller's descriptors or AT_FDCWD. An empty path means `folder` itself. */
int caller_find(const Syscall *call, int folder, const char *path, bool follows_link);

/* Gives the caller a copy of `fd`. Returns its number in the caller, or -1 with errno set. */
int caller_add_fd(int listener, const Syscall *call, int fd, bool closes_on_exec);

/* For one of the launcher's own descriptors: its path in /proc, and its file's real path. */
const char *fd_path(Arena *arena, int fd);
const char *fd_real_path(Arena *arena, int fd);
