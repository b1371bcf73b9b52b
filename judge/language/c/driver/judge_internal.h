/* What the runtime's own files share.
 *
 * The runtime is linked with a solver that may define `read`, `write` or `time` for ends of its
 * own, so it reaches the kernel through `syscall`. Its state is in globals, for signal handlers. */
#pragma once

#include "judge_runtime.h"

#ifdef __cplusplus
extern "C" {
#else
#include <stdbool.h>
#endif

/* Takes a null if that is the next value. */
bool judge_take_null(void);
bool judge_is_at_array(void);

/* Fails, showing the value that comes next. */
void judge_refuse_argument(const char *reason) __attribute__((noreturn));

/* Ends the reply with a line of this kind, and exits. */
void judge_fail(char kind, const char *format, ...) __attribute__((noreturn, format(printf, 2, 3)));

/* Room for `count` items; when there is none, the reply says so. */
void *judge_allocate(JudgeSize count, JudgeSize size);
void *judge_reallocate(void *memory, JudgeSize count, JudgeSize size);

/* The CPU time since judge_start_call; negative where none is being taken. */
long long judge_end_call(void);

/* Adds a line of one byte to the reply. */
void judge_write_note(char kind);

/* Sends what is waiting of the reply. */
void judge_flush_reply(void);

/* Whether a line of the reply is half written, which means that no solver's code is running. */
bool judge_is_writing(void);

/* Flushes the solver's prints and the reply, and exits without running destructors. */
void judge_finish(void) __attribute__((noreturn));

/* Only the C++ runtime defines it. */
void judge_flush_streams(void) __attribute__((weak));

void judge_store_integer(void *place, JudgeSize size, unsigned long long bits);
long long judge_load_integer(const void *place, JudgeSize size);

#ifdef __cplusplus
}
#endif
