#include "probe/stress/search.h"

#include <sys/param.h>

#include "base/clock.h"

enum {
    PROGRESS_US = 100 * 1000,
    SMALL_INPUT_BYTES = 1000,
};

void pursuit_adjust_course(Pursuit *pursuit, const Duel *duel, Course *course) {
    size_t bytes = duel->input.text.size;
    if (duel->input.end == INPUT_TOO_LARGE) {
        course->hunt.size_ceiling = MAX(duel->input.size / 2, 1);
    }
    /* One overrun on a small input may be a corner that it loops on, and no matter of size. */
    if (duel->answering == ANSWERING_OVER_A_LIMIT &&
        (pursuit->overruns++ > 0 || bytes > SMALL_INPUT_BYTES)) {
        course->most_bytes = MIN(course->most_bytes, bytes / 2);
    }
}

void pursuit_keep(Pursuit *pursuit, const Duel *duel, Arena *memory) {
    arena_release(&pursuit->best_memory);
    arena_adopt(&pursuit->best_memory, memory);
    pursuit->best = *duel;
    pursuit->progress.best_bytes = duel->input.text.size;
}

void pursuit_show_progress(void *context) {
    Pursuit *pursuit = context;
    const Stress *stress = pursuit->stress;
    int64_t now_us = clock_now_us();
    if (stress->on_progress && now_us - pursuit->shown_at_us >= PROGRESS_US) {
        pursuit->shown_at_us = now_us;
        stress->on_progress(stress->context, &pursuit->progress);
    }
}
