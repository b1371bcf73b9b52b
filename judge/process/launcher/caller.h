/* A thread that waits at the gate in a system call, and what the call's arguments refer to.
 *
 * Its other threads can change its memory at any time. So nothing that is read here may decide
 * whether the call goes on; the gate may only act on its own copy. */
#pragma once

#include <linux/seccomp.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct seccomp_notif Call;

/* Copies bytes from the caller's memory. */
bool caller_read(const Call *call, uint64_t address, void *bytes, size_t size);

/* NULL if it cannot be read. */
const char *caller_read_path(Arena *arena, const Call *call, uint64_t address);

/* An O_PATH descriptor of what the caller means by `path`, or -1 with errno. `folder` is one of its
 * descriptors or AT_FDCWD, and an empty path means that itself. */
int caller_find(const Call *call, int folder, const char *path, bool follows_link);

/* Gives the caller a copy of `fd`. Returns its number there, or -1 with errno. */
int caller_give(int gate, const Call *call, int fd, bool closes_on_exec);

/* A path that leads to one of the launcher's own descriptors, and where that file really is. */
const char *fd_path(Arena *arena, int fd);
const char *fd_real_path(Arena *arena, int fd);
