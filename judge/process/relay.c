#include "process/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/interrupt.h"
#include "process/pipe.h"

enum {
    READ_STEP_BYTES = 1 << 16,
    NO_SIDE = -1,
    LOOK_MS = 50,
};

bool relay_open(Arena *arena, Relay *relay, Error *error) {
    RelaySide closed = {.command_fds = {-1, -1}, .writer = -1, .reader = -1, .said.arena = arena};
    *relay = (Relay){.arena = arena, .sides = {closed, closed}, .first_to_end = NO_SIDE};
    for (RelaySide *side = relay->sides; side < relay->sides + RELAY_SIDES; side++) {
        if (!pipe_open(&side->command_fds[0], &side->writer) ||
            !pipe_open(&side->reader, &side->command_fds[1]) ||
            fcntl(side->writer, F_SETFL, O_NONBLOCK) != 0) {
            relay_close(relay);
            return error_from_errno(error, "cannot make a pipe");
        }
    }
    return true;
}

static void close_far_ends(Relay *relay) {
    for (int side = 0; side < RELAY_SIDES; side++) {
        fd_close(&relay->sides[side].command_fds[0]);
        fd_close(&relay->sides[side].command_fds[1]);
    }
}

void relay_close(Relay *relay) {
    close_far_ends(relay);
    for (int side = 0; side < RELAY_SIDES; side++) {
        fd_close(&relay->sides[side].writer);
        fd_close(&relay->sides[side].reader);
    }
}

static void note_turn(Relay *relay, int side, size_t start, size_t end) {
    if (relay->turns.count && relay->turns.items[relay->turns.count - 1].side == side) {
        relay->turns.items[relay->turns.count - 1].end = end;
    } else {
        LIST_PUSH(relay->arena, &relay->turns, (Turn){side, start, end});
    }
}

static void end_silence(Relay *relay, int speaker) {
    if (speaker != 0 && relay->silent_us) {
        sandbox_excuse_waiting(relay->sides[0].sandbox, relay->silent_us);
    }
    relay->silent_us = 0;
}

static void listen_to(Relay *relay, int index) {
    RelaySide *side = &relay->sides[index];
    ssize_t got = read(side->reader, buffer_reserve(&side->said, READ_STEP_BYTES), READ_STEP_BYTES);
    if (got > 0) {
        note_turn(relay, index, side->said.size, side->said.size + (size_t)got);
        side->said.size += (size_t)got;
        end_silence(relay, index);
    }
    if (got <= 0 || side->said.size > side->limit_bytes) {
        fd_close(&side->reader);
        relay->first_to_end = relay->first_to_end == NO_SIDE ? index : relay->first_to_end;
    }
}

/* Passes on what it can without waiting, and says whether any is left. */
static bool deliver(RelaySide *to, const RelaySide *from) {
    Text pending = text_skip(buffer_text(&from->said), to->delivered);
    if (to->writer >= 0 && pending.size) {
        ssize_t written = write(to->writer, pending.data, pending.size);
        to->delivered += written > 0 ? (size_t)written : 0;
        if (written < 0 && errno != EAGAIN) {
            fd_close(&to->writer);
        }
    }
    bool has_more = to->delivered < from->said.size;
    if (!has_more && from->reader < 0) {
        fd_close(&to->writer);
    }
    return has_more && to->writer >= 0;
}

/* Nothing is passed on meanwhile, so a side that stops computing is seen by what it has said. */
static void look_at_sides(Relay *relay, struct pollfd *waits, nfds_t wait_count) {
    int64_t gap_us = clock_now_us() - relay->looked_at_us;
    if (gap_us < LOOK_MS * INT64_C(1000)) {
        return;
    }
    relay->looked_at_us += gap_us;
    const RelaySide *sides = relay->sides;
    if (sandbox_wants_a_cpu(sides[0].sandbox) || sandbox_wants_a_cpu(sides[1].sandbox) ||
        poll(waits, wait_count, 0) > 0) {
        sandbox_excuse_waiting(sides[0].sandbox, gap_us);
        sandbox_excuse_waiting(sides[1].sandbox, gap_us);
    } else {
        relay->silent_us += gap_us;
    }
}

/* The looks keep to the clock, for one that came just after some words would always see work. */
static int time_to_look_ms(const Relay *relay) {
    int64_t passed_ms = (clock_now_us() - relay->looked_at_us) / 1000;
    return passed_ms < LOOK_MS ? LOOK_MS - (int)passed_ms : 0;
}

void relay_run(Relay *relay) {
    close_far_ends(relay);
    relay->looked_at_us = clock_now_us();
    RelaySide *sides = relay->sides;
    while (!interrupt_signal()) {
        bool first_has_mail = deliver(&sides[0], &sides[1]);
        bool second_has_mail = deliver(&sides[1], &sides[0]);
        /* A side that has closed its output may still be reading. */
        if (sides[0].reader < 0 && sides[1].reader < 0 && !first_has_mail && !second_has_mail) {
            return;
        }
        struct pollfd waits[] = {
            {sides[0].reader, POLLIN, 0},
            {sides[1].reader, POLLIN, 0},
            {first_has_mail ? sides[0].writer : -1, POLLOUT, 0},
            {second_has_mail ? sides[1].writer : -1, POLLOUT, 0},
            {interrupt_fd(), POLLIN, 0},
        };
        poll(waits, COUNT_OF(waits), time_to_look_ms(relay));
        look_at_sides(relay, waits, COUNT_OF(waits));
        for (int side = 0; side < RELAY_SIDES; side++) {
            if (waits[side].revents) {
                listen_to(relay, side);
            }
        }
    }
}
