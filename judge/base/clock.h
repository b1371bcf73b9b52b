/* Reads the system's clocks. Times and durations are counted in microseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

#include "base/arena.h"

/* Returns 0 if the clock cannot be read, as when it is that of a process that has ended. */
int64_t clock_read_us(clockid_t clock);

/* Reads CLOCK_MONOTONIC, which starts at an arbitrary moment and never runs backwards. */
int64_t clock_now_us(void);

/* Returns the time on CLOCK_MONOTONIC that lies `duration_us` ahead, for a timed wait. */
struct timespec clock_after(int64_t duration_us);

/* `start_us` is an earlier result of clock_now_us. */
double clock_seconds_since(int64_t start_us);

/* Returns the date and time in ISO 8601: "2026-10-01T09:00:00Z". */
const char *clock_utc_text(Arena *arena);
