#include "process/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/interrupt.h"

enum {
    READ_STEP_BYTES = 1 << 16,
    NO_SIDE = -1,
    SAMPLE_INTERVAL_MS = 50,
};

bool relay_open(Arena *arena, Relay *relay, Error *error) {
    RelaySide closed = {.command_fds = {-1, -1}, .writer = -1, .reader = -1, .said.arena = arena};
    *relay = (Relay){.arena = arena, .sides = {closed, closed}, .first_to_end = NO_SIDE};
    FOR_EACH_ROW(side, relay->sides) {
        if (!sandbox_make_pipe(&side->command_fds[0], &side->writer) ||
            !sandbox_make_pipe(&side->reader, &side->command_fds[1]) ||
            fcntl(side->writer, F_SETFL, O_NONBLOCK) != 0) {
            relay_close(relay);
            return error_from_errno(error, "cannot make a pipe");
        }
    }
    return true;
}

static void close_command_fds(Relay *relay) {
    FOR_EACH_ROW(side, relay->sides) {
        fd_close(&side->command_fds[0]);
        fd_close(&side->command_fds[1]);
    }
}

void relay_close(Relay *relay) {
    close_command_fds(relay);
    FOR_EACH_ROW(side, relay->sides) {
        fd_close(&side->writer);
        fd_close(&side->reader);
    }
}

static void note_turn(Relay *relay, int side, size_t start, size_t end) {
    if (relay->turns.count && relay->turns.items[relay->turns.count - 1].side == side) {
        relay->turns.items[relay->turns.count - 1].end = end;
    } else {
        LIST_PUSH(relay->arena, &relay->turns, (RelayTurn){side, start, end});
    }
}

/* A reply from the second side shows that the first had reason to wait. */
static void end_idle_time(Relay *relay, int writing_side) {
    if (writing_side != 0 && relay->idle_us) {
        sandbox_credit_waiting(relay->sides[0].sandbox, relay->idle_us);
    }
    relay->idle_us = 0;
}

static void read_from(Relay *relay, int index) {
    RelaySide *side = &relay->sides[index];
    ssize_t got = read(side->reader, buffer_reserve(&side->said, READ_STEP_BYTES), READ_STEP_BYTES);
    if (got > 0) {
        note_turn(relay, index, side->said.size, side->said.size + (size_t)got);
        side->said.size += (size_t)got;
        end_idle_time(relay, index);
    }
    if (got <= 0 || side->said.size > side->limit_bytes) {
        fd_close(&side->reader);
        if (relay->first_to_end == NO_SIDE) {
            relay->first_to_end = index;
        }
    }
}

/* Passes on as much as it can without blocking, and returns whether more is left to pass on. */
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

/* Decides whether the time since the last sample was idle. A side may finish computing between the
 * two tests, but then its output is waiting in a pipe, which the poll finds. */
static void sample_sides(Relay *relay, struct pollfd *waits, nfds_t wait_count) {
    int64_t gap_us = clock_now_us() - relay->sampled_at_us;
    if (gap_us < SAMPLE_INTERVAL_MS * INT64_C(1000)) {
        return;
    }
    relay->sampled_at_us += gap_us;
    const RelaySide *sides = relay->sides;
    if (sandbox_is_runnable(sides[0].sandbox) || sandbox_is_runnable(sides[1].sandbox) ||
        poll(waits, wait_count, 0) > 0) {
        sandbox_credit_waiting(sides[0].sandbox, gap_us);
        sandbox_credit_waiting(sides[1].sandbox, gap_us);
    } else {
        relay->idle_us += gap_us;
    }
}

/* Samples are taken at fixed intervals, because one that followed each piece of data would always
 * find its reader busy. */
static int time_to_sample_ms(const Relay *relay) {
    int64_t passed_ms = (clock_now_us() - relay->sampled_at_us) / 1000;
    return passed_ms < SAMPLE_INTERVAL_MS ? SAMPLE_INTERVAL_MS - (int)passed_ms : 0;
}

void relay_run(Relay *relay) {
    close_command_fds(relay);
    relay->sampled_at_us = clock_now_us();
    RelaySide *sides = relay->sides;
    while (!interrupt_signal()) {
        bool first_has_input = deliver(&sides[0], &sides[1]);
        bool second_has_input = deliver(&sides[1], &sides[0]);
        /* A side that has closed its output may still be reading. */
        if (sides[0].reader < 0 && sides[1].reader < 0 && !first_has_input && !second_has_input) {
            return;
        }
        struct pollfd waits[] = {
            {sides[0].reader, POLLIN, 0},
            {sides[1].reader, POLLIN, 0},
            {first_has_input ? sides[0].writer : -1, POLLOUT, 0},
            {second_has_input ? sides[1].writer : -1, POLLOUT, 0},
            {interrupt_fd(), POLLIN, 0},
        };
        poll(waits, COUNT_OF(waits), time_to_sample_ms(relay));
        sample_sides(relay, waits, COUNT_OF(waits));
        for (int side = 0; side < RELAY_SIDES; side++) {
            if (waits[side].revents) {
                read_from(relay, side);
            }
        }
    }
}
