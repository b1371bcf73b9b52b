/* Relays the data between a solver and its interactor, and keeps a transcript. Each command has a
 * pair of pipes to judge, which buffers all that they write. So neither can block the other by not
 * reading, and neither gets SIGPIPE when the other ends.
 *
 * The relay also keeps the limit on waiting fair. Time in which either command is runnable, or data
 * is on its way, counts as waiting for neither. The first side is also not charged for waiting for
 * a reply that does come in the end. */
#pragma once

#include "process/sandbox.h"

enum {
    RELAY_SIDES = 2
};

/* What one side wrote before the other side wrote anything, as a range of that side's `said`. */
typedef struct RelayTurn {
    int side;
    size_t start;
    size_t end;
} RelayTurn;

typedef struct RelaySide {
    const Sandbox *sandbox; /* where its command runs; the caller sets it */
    size_t limit_bytes;     /* if the command writes more, it is cut off; the caller sets it */
    int command_fds[2];     /* the command's standard input and output */
    int writer;             /* judge's end of the command's input */
    int reader;             /* judge's end of the command's output */
    Buffer said;            /* all that the command has written */
    size_t delivered;       /* how much of the other side's `said` has been passed to this one */
} RelaySide;

typedef struct Relay {
    Arena *arena;
    RelaySide sides[RELAY_SIDES];
    LIST_OF(RelayTurn) turns;
    int first_to_end; /* the side whose output closed first, or -1 */
    int64_t sampled_at_us;
    int64_t idle_us; /* the time since the last data in which both sides were waiting */
} Relay;

/* Makes the pipes. On failure there is nothing to close. */
bool relay_open(Arena *arena, Relay *relay, Error *error);

/* Call it once both commands have started, and both sides have their sandbox and limit. It returns
 * when both commands have closed their output and all data is delivered, or on an interrupt. */
void relay_run(Relay *relay);

/* Closes the pipes. The transcript stays in the arena. */
void relay_close(Relay *relay);
