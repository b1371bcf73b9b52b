#include "engine/verdict/encoding_hint.h"

#include "base/encoding.h"
#include "base/terminal.h"

const char *encoding_hint_for(Arena *arena, const Solver *solver, const Run *run) {
    if (!verdict_is_failure(run->verdict)) {
        return NULL;
    }
    const Source *driven = solver->sources.driven;
    NamedFile own = {solver->file.name, driven ? driven->text : solver->source.text};
    const NamedFile *file =
        source_is_undecoded(own.content)
            ? &own
            : LIST_FIND(local, &solver->source.locals, source_is_undecoded(local->content));
    return file ? string_printf(arena, "a likely cause is that %s %s",
                                printable_line(arena, file->name), encoding_explain(arena, NULL))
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
