#include "engine/verdict/raised_exception.h"

#include <string.h>

/* A case may leave out the class's module, package or namespace. */
static bool names_class(Text thrown, const char *wanted) {
    if (!text_ends_with(thrown, wanted)) {
        return false;
    }
    Text qualifier = text_head(thrown, thrown.size - strlen(wanted));
    return !qualifier.size || text_ends_with(qualifier, ".") || text_ends_with(qualifier, "::");
}

static bool threw_a_wanted_class(const Reply *reply, const Strings *wanted) {
    return LIST_ANY(thrown, &reply->thrown, LIST_ANY(name, wanted, names_class(*thrown, *name)));
}

void raised_exception_judge(Arena *arena, Trial *trial) {
    const Execution *execution = &trial->execution;
    const Reply *reply = &execution->reply;
    const Strings *classes = &trial->bound.test->raises;
    const char *wanted = strings_join(arena, classes, " or ");
    const Language *language = trial->solver->file.language;
    PlanKind kind = trial->bound.plan->kind;
    Finding *finding = &trial->finding;
    bool is_last_call =
        reply->values.count == (kind == PLAN_DESIGN ? execution->answer_count - 1 : 0);
    bool has_thrown = reply->thrown.count && is_last_call && !finding->stops_the_run &&
                      execution->outcome.excess == EXCESS_NONE;
    if (!language->reports_exceptions || kind == PLAN_PROGRAM) {
        *finding = finding_of(arena, VERDICT_UNSURE,
                              "the case expects %s, but no exception can be seen in this %s %s; "
                              "\"languages\" can rule the language out",
                              wanted, language->name, kind == PLAN_PROGRAM ? "program" : "solver");
    } else if (has_thrown && threw_a_wanted_class(reply, classes)) {
        *finding = FINDING_ACCEPTED;
    } else if (has_thrown && finding->verdict == VERDICT_RE) {
        finding->message =
            finding_of(arena, VERDICT_RE, "another exception than %s: %s", wanted, finding->message)
                .message;
    } else if (trial->ended_well) {
        *finding = finding_of(arena, VERDICT_WA, "expected %s to raise %s, but it returned",
                              kind == PLAN_DESIGN ? "the last call" : "it", wanted);
    }
}
