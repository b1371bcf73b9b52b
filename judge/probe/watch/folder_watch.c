#include "probe/watch/folder_watch.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/interrupt.h"

enum {
    /* One save is several events, and a formatter or a checkout makes more. */
    QUIET_MS = 60,
    /* A file that is written without pause, such as a log, must not hold the others back. */
    LONGEST_BURST_US = 1000 * 1000,
    EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
             IN_DELETE_SELF | IN_MOVE_SELF,
};

static int compare_ints(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static bool has_watch(const FolderWatch *watch, int number) {
    return watch->watches.count && bsearch(&number, watch->watches.items, watch->watches.count,
                                           sizeof number, compare_ints);
}

bool folder_watch_set(FolderWatch *watch, const Strings *folders) {
    FolderWatch next = {
        .is_open = true,
        .fd = watch->is_open ? watch->fd : inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
    };
    bool has_new = false;
    FOR_EACH(folder, folders) {
        /* A folder that is watched already keeps its number. */
        int number = inotify_add_watch(next.fd, *folder, EVENTS | IN_ONLYDIR);
        if (number >= 0) {
            LIST_PUSH(&next.arena, &next.watches, number);
            has_new = has_new || !has_watch(watch, number);
        }
    }
    LIST_SORT(&next.watches, compare_ints);
    FOR_EACH(number, &watch->watches) {
        if (!has_watch(&next, *number)) {
            inotify_rm_watch(next.fd, *number);
        }
    }
    arena_release(&watch->arena);
    *watch = next;
    return has_new;
}

/* Waits for events and discards them. Returns whether any came in time. */
static bool discard_events(const FolderWatch *watch, int timeout_ms) {
    struct pollfd waited[] = {
        {.fd = watch->is_open ? watch->fd : -1, .events = POLLIN},
        {.fd = interrupt_fd(), .events = POLLIN},
    };
    char events[1 << 16];
    return poll(waited, COUNT_OF(waited), timeout_ms) > 0 && !interrupt_signal() &&
           read(watch->fd, events, sizeof events) > 0;
}

void folder_watch_wait(FolderWatch *watch, int timeout_ms) {
    bool is_busy = discard_events(watch, timeout_ms);
    int64_t until_us = clock_now_us() + LONGEST_BURST_US;
    while (is_busy && clock_now_us() < until_us) {
        is_busy = discard_events(watch, QUIET_MS);
    }
}

bool folder_watch_has_event(const FolderWatch *watch) {
    struct pollfd events = {.fd = watch->fd, .events = POLLIN};
    return watch->is_open && poll(&events, 1, 0) > 0;
}

void folder_watch_close(FolderWatch *watch) {
    if (watch->is_open) {
        fd_close(&watch->fd);
    }
    arena_release(&watch->arena);
    *watch = (FolderWatch){0};
}
