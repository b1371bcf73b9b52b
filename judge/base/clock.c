#include "base/clock.h"

int64_t clock_read_us(clockid_t clock) {
    struct timespec time;
    if (clock_gettime(clock, &time) != 0) {
        return 0;
    }
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

int64_t clock_now_us(void) {
    return clock_read_us(CLOCK_MONOTONIC);
}

struct timespec clock_after(int64_t duration_us) {
    int64_t until_us = clock_now_us() + duration_us;
    return (struct timespec){until_us / 1000000, until_us % 1000000 * 1000};
}

double clock_seconds_since(int64_t start_us) {
    return (double)(clock_now_us() - start_us) / 1e6;
}

const char *clock_utc_text(Arena *arena) {
    size_t size = sizeof "2026-10-01T09:00:00Z";
    char *text = arena_alloc(arena, size);
    struct tm now;
    gmtime_r(&(time_t){time(NULL)}, &now);
    (void)strftime(text, size, "%Y-%m-%dT%H:%M:%SZ", &now);
    return text;
}
