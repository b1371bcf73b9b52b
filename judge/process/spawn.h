/* Starts trusted programs, such as git, sbatch and the launcher, with no containment. A command is
 * an argv whose first word is the program's path; no shell is involved. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "base/string_list.h"

/* Returns the first executable `name` in a list of folders like PATH's, or NULL. */
const char *program_find(Arena *arena, const char *folders, const char *name);

/* Starts the command with an empty environment, in a session of its own that Ctrl-C does not reach.
 * `fds[i]` becomes its descriptor i. Returns its pid, or -1 with errno set. */
pid_t spawn_detached(const Strings *command, const int *fds, int fd_count);

/* Waits for a detached command to end, and returns its wait status. */
int spawn_wait(pid_t pid);

/* Runs the command to its end in judge's own environment, and stores its standard output. It fails
 * if the command does not start, takes over a minute, is interrupted or exits with anything but 0.
 * The error then quotes its standard error. */
bool spawn_output(Arena *arena, const Strings *command, Text *output, Error *error);

/* Like spawn_output, but `output` holds standard output and standard error together. */
bool spawn_combined_output(Arena *arena, const Strings *command, Text *output, Error *error);

/* Like spawn_combined_output, but it drops the output, and an interrupt does not stop it. */
bool spawn_cleanup(const Strings *command, Error *error);
