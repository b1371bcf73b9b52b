#include "probe/stress/save_counterexample.h"

#include "probe/new_case.h"

/* A case with no answer needs a tool to judge it, or a reference that can answer it. */
static bool check_answer(const StressOptions *stress, const StressRun *run, Error *error) {
    const Problem *problem = stress->source->problem;
    bool is_judged_alone = problem->interactor.path || (!run->other && run->checks_answers);
    if (stress->is_other_a_peer) {
        return error_set(error, "a case needs an answer, and neither solver is the reference; name "
                                "the one that is right as the \"reference\", or with --against");
    }
    if (run->counterexample->has_expected || is_judged_alone) {
        return true;
    }
    if (run->other) {
        return error_set(error, "%s gave no answer to it", run->other);
    }
    return problem->reference.path ||
           error_set(error, "a case needs an answer; name a \"reference\" in problem.json, or "
                            "compare --against a solver that is right");
}

bool counterexample_save(Arena *arena, const StressOptions *stress, StressRun *run, Error *error) {
    const Counterexample *found = run->counterexample;
    const Case *same = found->case_file ? NULL : case_with_input(stress->source, found->input);
    if (found->case_file || same) {
        run->saved = string_copy(arena, same ? same->file : found->case_file);
        run->was_saved_before = true;
        return true;
    }
    NewCase made = {"stress",       NULL, found->is_text, found->input, found->has_expected,
                    found->expected};
    const char *file = NULL;
    SaveOutcome outcome = check_answer(stress, run, error)
                              ? new_case_save(arena, stress->session->context.suite, stress->source,
                                              &made, &file, error)
                              : CASE_REFUSED;
    if (outcome == CASE_REFUSED) {
        strings_printf(arena, &run->warnings, "the counterexample was not saved: %s", error->cause);
    } else if (outcome != CASE_UNWRITTEN) {
        run->saved = file;
        run->was_saved_before = outcome == CASE_PRESENT;
    }
    return outcome != CASE_UNWRITTEN;
}
