/* Time in microseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

#include "base/arena.h"

/* 0 if the clock cannot be read, as when its process is gone. */
int64_t clock_read_us(clockid_t clock);

/* Since some fixed moment; never runs backwards. */
int64_t clock_now_us(void);

/* That much later on the same clock, CLOCK_MONOTONIC, for a timed wait. */
struct timespec clock_after(int64_t duration_us);

/* Since a reading of clock_now_us. */
double clock_seconds_since(int64_t start_us);

/* The date and time in ISO 8601: "2026-10-01T09:00:00Z". */
const char *clock_utc_text(Arena *arena);
