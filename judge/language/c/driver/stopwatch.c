/* Times the solver's calls, where judge asks for that. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "judge_internal.h"

static struct {
    bool has_looked;
    bool is_wanted;
    long long started_ns;
} stopwatch;

/* The thread's clock, since the tick of start.c makes the process's coarse. */
static long long now_ns(void) {
    struct timespec now = {0, 0};
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void judge_start_call(void) {
    if (!stopwatch.has_looked) {
        stopwatch.has_looked = true;
        stopwatch.is_wanted = getenv("JUDGE_TIME_CALLS") != NULL;
    }
    stopwatch.started_ns = stopwatch.is_wanted ? now_ns() : 0;
}

long long judge_end_call(void) {
    long long spent_ns = stopwatch.started_ns ? now_ns() - stopwatch.started_ns : -1;
    stopwatch.started_ns = 0;
    return spent_ns;
}
