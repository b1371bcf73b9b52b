/* Turns Ctrl-C, SIGTERM and SIGHUP into a flag to test and a descriptor to poll, so that judge can
 * stop its work and clean up before it ends. */
#pragma once

/* Catches SIGINT, SIGTERM and SIGHUP, unless they are ignored, and ignores SIGPIPE. A second signal
 * ends the program: at once, or after five seconds if it came within half a second of the first. */
void interrupt_catch(void);

/* Returns the signal that was caught, or 0. */
int interrupt_signal(void);

/* Returns a descriptor that becomes readable when a signal is caught; -1 before interrupt_catch. */
int interrupt_fd(void);

/* If a signal was caught, ends the program by that signal, so that a calling shell stops too. */
void interrupt_resend(void);
