#include "results/adjustment.h"

#include "base/buffer.h"
#include "results/score.h"

bool run_is_adjusted(const Run *run) {
    const Adjustment *adjustment = run->adjustment;
    return adjustment &&
           (adjustment->sets_score || adjustment->changes.count || adjustment->late_percent > 0);
}

double run_judged_score(const Run *run) {
    return run->adjustment ? run->adjustment->judged_score : run->score;
}

const char *run_comment(const Run *run) {
    return run->adjustment ? run->adjustment->comment : NULL;
}

static const char *judged_text(Arena *arena, const Run *run) {
    if (run_is_unjudged(run)) {
        return "not judged";
    }
    if (!run->solver) {
        return "missing";
    }
    return string_printf(arena, "judged %s",
                         score_text(arena, run_judged_score(run), run->max_score));
}

const char *adjustment_text(Arena *arena, const Run *run) {
    if (!run_is_adjusted(run)) {
        return NULL;
    }
    const Adjustment *adjustment = run->adjustment;
    Buffer text = {.arena = arena};
    buffer_add_string(&text, judged_text(arena, run));
    if (adjustment->sets_score) {
        buffer_printf(&text, ", set to %s", points_text(arena, run->score));
    }
    if (adjustment->late_percent > 0) {
        buffer_printf(&text, ", late -%s%%", points_text(arena, adjustment->late_percent));
    }
    FOR_EACH(change, &adjustment->changes) {
        buffer_printf(&text, ", %s", *change);
    }
    if (adjustment->is_limited) {
        buffer_add_string(&text, run->score > 0 ? ", stops at the maximum" : ", stops at 0");
    }
    return buffer_string(&text);
}
