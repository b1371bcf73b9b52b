/* A snapshot runs case after case in one process. It copies the process's memory before any of the
 * solver's code has run, and copies it back each time the solver exits with code 0.
 *
 * The kernel's side of a process cannot be copied back. So a seccomp filter, the *fence*, ends the
 * process at any system call that could change it, or reach anything but the streams. judge then
 * runs that case in a process of its own. docs/drivers.md has the protocol. */
#pragma once

enum {
    SNAPSHOT_LAUNCHER_FD = 4
};

/* Returns once for each case, and ends the process if a snapshot cannot be taken. The process must
 * have one thread, and no descriptors but those of the protocol. */
void judge_snapshot_serve(void);

/* Copies the memory now, so that a forked child has to copy only the pages that it changes.
 * Returns the kilobytes of the copy. */
long judge_snapshot_copy_ahead(void);

/* Sets up the fence, under which an exit with code 0 raises SIGSYS. Returns 0 on success. */
long judge_snapshot_fence(void);

/* Returns once for each solver, in a new child whose launcher descriptor is its own. */
void judge_zygote_serve(void);
