/* Ctrl-C and its kin, as a flag and as a descriptor to wait on. */
#pragma once

/* Catches SIGINT, SIGTERM and SIGHUP, unless they are ignored, and ignores SIGPIPE. Another signal,
 * half a second or more later, ends the program at once. */
void interrupt_catch(void);

/* The signal that was caught, or 0. */
int interrupt_signal(void);

/* Becomes readable once a signal is caught; -1 before interrupt_catch. */
int interrupt_fd(void);

/* If a signal was caught, ends the program by it, so that a calling shell stops too. */
void interrupt_resend(void);
