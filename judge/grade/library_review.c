#include "grade/library_review.h"

#include "base/unicode.h"
#include "results/review.h"

enum {
    LONGEST_NAME = 100
};

/* Returns the reason for a review that one failure gives, or NULL. */
static const char *reason_in(Arena *arena, const Solver *solver, Verdict verdict,
                             const char *message) {
    Text failure = text_of(message);
    if (verdict == VERDICT_JE && text_starts_with(failure, LACKS_LIBRARY)) {
        return text_copy(arena, text_until(failure, ";"));
    }
    if (verdict != VERDICT_CE && verdict != VERDICT_RE) {
        return NULL;
    }
    Text name = language_missing_import(arena, &solver->job, failure);
    return name.size ? string_printf(arena,
                                     "it needs %.*s, which was not found beside it or on this "
                                     "machine",
                                     TEXT_FORMAT(utf8_head(name, LONGEST_NAME)))
                     : NULL;
}

void library_review_add(Arena *keep, const Solver *solver, Run *run) {
    if (!solver->job.language) {
        return;
    }
    SCOPED_ARENA(scratch);
    const char *reason = reason_in(&scratch, solver, run->verdict, run->message);
    FOR_EACH(result, &run->cases) {
        reason = reason ? reason : reason_in(&scratch, solver, result->verdict, result->message);
    }
    if (reason) {
        run_mark_for_review(keep, run, reason);
    }
}
