/* Pipes between judge and a sandbox's commands. Both functions return false with errno set. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The ends are the caller's to close, even on failure. */
bool pipe_open(int *reader, int *writer);

/* Copies it to `fd` until its end, an interrupt, or more than `limit_bytes`, and closes it. */
bool pipe_drain(int *reader, int fd, int64_t limit_bytes);
