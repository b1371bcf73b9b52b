#include "engine/verdict/leaks.h"

#include "engine/run/termination.h"

/* The report is written as the process ends, so a run that has none ended in some other way. */
static Finding explain_missing_report(Arena *arena, Finding termination) {
    if (termination.verdict == VERDICT_JE) {
        return termination;
    }
    Finding finding = finding_of(
        arena, VERDICT_UNSURE,
        "the answer is right, but its leaks could not be checked: in a build with a sanitizer, %s",
        termination.message ? termination.message : "it ended without calling exit");
    finding.detail = termination.detail;
    return finding;
}

void leaks_check(Arena *arena, Runner *probe, Trial *trial) {
    if (!probe->solver || trial->finding.verdict != VERDICT_AC || trial->bound.test->raises.count) {
        return;
    }
    Execution execution;
    Text log;
    Finding termination = termination_of_run(arena, probe, &trial->invocation, &execution, &log);
    if (execution.reply.failure != REPLY_LEAK_REPORT) {
        trial->finding = explain_missing_report(arena, termination);
        return;
    }
    const char *leak =
        probe->solver->file.language->explain_leak(arena, execution.reply.explanation);
    if (leak) {
        trial->finding =
            termination_split_explanation(arena, probe->solver, VERDICT_RE, text_of(leak));
    }
}
