/* Starts a trusted program, with no containment. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "base/string_list.h"

/* The first runnable `name` in a list of folders like PATH's, or NULL. */
const char *program_find(Arena *arena, const char *folders, const char *name);

/* Starts the command in a session of its own, out of Ctrl-C's reach, with an empty environment.
 * `fds[i]` becomes its descriptor i. Returns -1 with errno on failure. */
pid_t spawn_detached(const Strings *command, const int *fds, int fd_count);

/* Runs the command to its end in judge's own environment, and gives its standard output and error
 * together. It fails if it does not start, takes over a minute, or exits with anything but 0. */
bool spawn_combined_output(Arena *arena, const Strings *command, Text *output, Error *error);

/* The same, but `output` is standard output alone. Standard error only explains a failure. */
bool spawn_output(Arena *arena, const Strings *command, Text *output, Error *error);

/* Like spawn_combined_output, for what must be done after Ctrl-C too. */
bool spawn_cleanup(const Strings *command, Error *error);

/* Returns the wait status. */
int spawn_wait(pid_t pid);
