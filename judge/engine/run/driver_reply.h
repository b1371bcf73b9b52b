/* Reads the reply that a driver wrote, in the format of docs/drivers.md. The solver's own code can
 * write to the same stream, so the text may be anything. */
#pragma once

#include <stdint.h>

#include "base/text.h"

typedef enum ReplyFailure {
    REPLY_NO_FAILURE,
    REPLY_THREW,
    REPLY_BAD_ANSWER,
    REPLY_OUT_OF_MEMORY,
    REPLY_SYNTAX_ERROR,
    REPLY_MACHINE_LACKS,
    REPLY_LEAK_REPORT,
} ReplyFailure;

/* Whether an array that was returned without its length ends where the expected one does. */
typedef enum ReplyLength {
    LENGTH_AS_READ,
    LENGTH_DOUBTFUL,
    LENGTH_EXCEEDED,
} ReplyLength;

typedef struct Reply {
    Texts values;    /* checked JSON: those that were finished before any failure */
    int64_t call_ns; /* the CPU time of the solver's calls alone, where they were timed */
    Texts thrown;    /* the class of what a call threw, and its base classes */
    ReplyFailure failure;
    ReplyLength length;
    Text explanation;
    size_t size; /* in bytes, with JSON in place of each table of nodes */
} Reply;

/* The reply points into `bytes`, in which the newline after each value becomes a NUL. Each table of
 * nodes is turned into JSON, which is cut short once it is past `limit_bytes` in all. */
Reply reply_parse(Arena *arena, char *bytes, size_t size, size_t limit_bytes);

/* Does the same, but leaves the tables in the values, for a plan that tracks nodes. */
Reply reply_parse_tracked(Arena *arena, char *bytes, size_t size);
