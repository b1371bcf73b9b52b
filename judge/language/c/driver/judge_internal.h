/* What the files of the C and C++ driver share with each other.
 *
 * The driver is linked with a solver that may have its own `read`, `write` or `time`, so it reaches
 * the kernel through `syscall`. Its state is in globals, because signal handlers need it. */
#pragma once

#include <stdint.h>

#include "judge_runtime.h"

#ifdef __cplusplus
extern "C" {
#else
#include <stdbool.h>
#endif

/* Each takes the next value only if it is of that kind. A tag is the first item of a table. */
bool judge_take_tag(void);
bool judge_take_null(void);

/* Fails the case, as the next value has no place among the nodes. */
void judge_refuse_node(void) __attribute__((noreturn));

long judge_read_link(void);
void judge_write_link(long link);

/* Ends the reply with a line of this kind, and exits. */
void judge_fail(char kind, const char *format, ...) __attribute__((noreturn, format(printf, 2, 3)));

/* Returns what an allocator returned, unless that is NULL, which fails the case. */
void *judge_require_memory(void *memory);

/* Calls malloc, and fails the case if there is no room for `count` items. */
void *judge_allocate(JudgeSize count, JudgeSize size);

/* Adds a line of one byte to the reply. */
void judge_write_note(char kind);

/* Sends a line that names a class of the exception that ends the case. */
void judge_write_thrown(const char *class_name);

/* These are defined only in a build that reports leaks: see leaks.c. */
void judge_keep_glue_pointers(void) __attribute__((weak));
void judge_note_given_node(char *node) __attribute__((weak));
void judge_report_leaks(void) __attribute__((weak));

/* Sends the buffered part of the reply. */
void judge_flush_reply(void);

/* Whether a line of the reply is half written, which means that no solver's code is running. */
bool judge_is_writing(void);

/* Flushes the solver's prints and the reply, and exits without running destructors. */
void judge_finish(void) __attribute__((noreturn));

/* Flushes C++'s streams. It is defined only for a solver that uses them. */
void judge_flush_streams(void) __attribute__((weak));

/* These two handle an integer of whatever size the solver's type has, up to 8 bytes. */
static inline void judge_store_integer(void *place, JudgeSize size, unsigned long long bits) {
    switch (size) {
    case 1:
        *(uint8_t *)place = (uint8_t)bits;
        break;
    case 2:
        *(uint16_t *)place = (uint16_t)bits;
        break;
    case 4:
        *(uint32_t *)place = (uint32_t)bits;
        break;
    default:
        *(uint64_t *)place = bits;
    }
}

static inline long long judge_load_integer(const void *place, JudgeSize size) {
    switch (size) {
    case 1:
        return *(const int8_t *)place;
    case 2:
        return *(const int16_t *)place;
    case 4:
        return *(const int32_t *)place;
    default:
        return *(const int64_t *)place;
    }
}

#ifdef __cplusplus
}
#endif
