/* Reads what a driver wrote, as docs/drivers.md describes it. The solver can write there too, so
 * the text may be anything. Pure. */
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
} ReplyFailure;

typedef struct Reply {
    Texts values;    /* checked JSON: those that were finished before any failure */
    int64_t call_ns; /* the CPU time of the solver's calls alone, where they were timed */
    ReplyFailure failure;
    Text explanation;
} Reply;

Reply reply_parse(Arena *arena, Text text);
