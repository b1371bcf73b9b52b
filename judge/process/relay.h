/* Carries the talk between two commands, and keeps a record of it. Neither can block the other by
 * not reading, and neither gets SIGPIPE when the other ends.
 *
 * Time in which either wants a CPU, or their words are on the way, does not count as waiting for
 * either. Nor does the first side's wait for an answer that comes in the end. */
#pragma once

#include "process/sandbox.h"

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
    const Sandbox *sandbox; /* where its command runs */
    size_t limit_bytes;     /* if it says more, it is cut off */
    int command_fds[2];     /* the command's standard input and output */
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
    int64_t looked_at_us;
    int64_t silent_us; /* since the last words, and not excused */
} Relay;

/* On failure there is nothing to close. */
bool relay_open(Arena *arena, Relay *relay, Error *error);

/* Call it once both commands have their ends, and both sides their sandbox and limit. It returns
 * when both have closed their output and heard the other out, or on an interrupt. */
void relay_run(Relay *relay);

/* The record stays. */
void relay_close(Relay *relay);
