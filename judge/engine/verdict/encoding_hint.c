#include "engine/verdict/encoding_hint.h"

#include "base/encoding.h"
#include "base/terminal.h"

/* Returns the name of the first of the solver's files that was not decoded, or NULL. */
static const char *undecoded_file(const Solver *solver) {
    const Source *driven = solver->sources.driven;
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

const char *encoding_hint_for(Arena *arena, const Solver *solver, const Run *run) {
    const char *name = verdict_is_failure(run->verdict) ? undecoded_file(solver) : NULL;
    return name ? string_printf(arena, "a likely cause is that %s %s", printable_line(arena, name),
                                encoding_explain(arena, NULL))
                : NULL;
}

void encoding_hint_add(Arena *keep, const Solver *solver, Run *run) {
    const char *hint = encoding_hint_for(keep, solver, run);
    if (hint && run->message) {
        run->message = string_printf(keep, "%s\nnote: %s", run->message, hint);
    }
    FOR_EACH(result, &run->cases) {
        if (hint && result->failure) {
            /* Runs may share a failure, so the hint goes in a copy. */
            Failure *copy = ARENA_NEW(keep, Failure);
            *copy = *result->failure;
            copy->hint = copy->hint ? string_printf(keep, "%s; %s", copy->hint, hint) : hint;
            result->failure = copy;
        }
    }
}
