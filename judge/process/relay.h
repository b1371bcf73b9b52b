/* Carries the talk between two commands, and keeps a record of it. Neither can block the other by
 * not reading, and neither gets SIGPIPE when the other ends. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum {
    RELAY_SIDES = 2
};

/* What one side said before the other spoke. */
typedef struct Turn {
    int side;
    size_t start; /* in that side's `said` */
    size_t end;
} Turn;

typedef struct RelaySide {
    int far_ends[2]; /* the command's standard input and output */
    int writer;
    int reader;
    Buffer said;
    size_t delivered; /* how much of the other side's has been passed to this one */
} RelaySide;

typedef struct Relay {
    Arena *arena;
    RelaySide sides[RELAY_SIDES];
    LIST_OF(Turn) turns;
    int first_to_end; /* the side whose output closed first */
} Relay;

/* On failure there is nothing to close. */
bool relay_open(Arena *arena, Relay *relay, Error *error);

/* Call it once both commands have their ends. It returns when both have closed their output and
 * heard the other out, or on an interrupt. A side that says more than its limit is cut off. */
void relay_run(Relay *relay, const size_t limit_bytes[RELAY_SIDES]);

/* The record stays. */
void relay_close(Relay *relay);
