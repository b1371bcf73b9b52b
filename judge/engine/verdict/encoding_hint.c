#include "engine/verdict/encoding_hint.h"

#include "base/encoding.h"
#include "base/terminal.h"
#include "results/review.h"

/* The name of the first of the solver's files that was not decoded, or NULL. */
static const char *undecoded_file(const Solver *solver) {
    const Source *driven = solver->assembly.driven;
    if (source_is_undecoded(driven ? driven->text : solver->source.text)) {
        return solver->file.name;
    }
    FOR_EACH(local, &solver->source.locals) {
        if (source_is_undecoded(local->content)) {
            return local->name;
        }
    }
    return NULL;
}

/* Failures may be shared between runs, so each that gets the hint is a copy. */
static void add_to_failures(Arena *keep, const char *hint, Run *run) {
    FOR_EACH(result, &run->cases) {
        if (!result->failure) {
            continue;
        }
        Failure *failure = ARENA_NEW(keep, Failure);
        *failure = *result->failure;
        failure->hint = failure->hint ? string_printf(keep, "%s; %s", failure->hint, hint) : hint;
        result->failure = failure;
    }
}

void encoding_hint_add(Arena *keep, const Solver *solver, Run *run) {
    const char *name = verdict_is_failure(run->verdict) ? undecoded_file(solver) : NULL;
    if (!name) {
        return;
    }
    const char *hint = string_printf(keep, "a likely cause is that %s %s",
                                     printable_line(keep, name), encoding_explain(keep, NULL));
    if (run->message) {
        run->message = string_printf(keep, "%s\nnote: %s", run->message, hint);
    }
    add_to_failures(keep, hint, run);
    if (run->student) {
        run_mark_for_review(keep, run, hint);
    }
}
