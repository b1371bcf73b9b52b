#include "import/draft/time_limit.h"

#include <math.h>

#include "base/path.h"
#include "engine/engine.h"
#include "process/interrupt.h"
#include "process/run_outcome.h"
#include "suite/settings.h"

enum {
    MEASURING_LIMIT_MS = 30000
};

typedef struct SolverTimes {
    const char *slowest; /* of the solvers that passed, or NULL */
    double slowest_ms;
    Strings failed;
} SolverTimes;

static void ignore_progress(void *context, const Progress *progress) {
    (void)context;
    (void)progress;
}

/* Each solver has a run of its own, so that one which fails can stop at its first failure. */
static void time_solver(Arena *arena, const Suite *stage, const EngineOptions *options,
                        Target target, SolverTimes *times) {
    SCOPED_ARENA(scratch);
    Results results = engine_run(&scratch, stage, &(Targets){&target, 1}, options,
                                 &(Observer){.on_progress = ignore_progress});
    const char *name = path_name(target.solvers.items[0].name);
    const Run *run = results.runs.count ? &results.runs.items[0] : NULL;
    if (!run || run->verdict != VERDICT_AC) {
        const char *verdict = verdict_code(run ? run->verdict : VERDICT_JE);
        strings_printf(arena, &times->failed, "%s (%s)", name, verdict);
        return;
    }
    double longest_ms = run_tally(run).max_cpu_ms;
    if (longest_ms >= times->slowest_ms) {
        times->slowest = name;
        times->slowest_ms = longest_ms;
    }
}

static void set_limit(const SolverTimes *times, Draft *draft) {
    TimeLimitRule rule = draft->time_rule;
    if (times->failed.count) {
        draft_note(draft,
                   "these accepted submissions do not pass here, and `judge run` says why: %s",
                   strings_join(draft->arena, &times->failed, ", "));
    }
    if (!times->slowest) {
        draft_note(draft,
                   "the package states no time limit, and no accepted submission could be timed: "
                   "check \"time_limit_ms\" in problem.json");
        return;
    }
    double steps = fmax(1, ceil(times->slowest_ms * rule.multiplier / rule.step_ms));
    draft_set_limit(draft, "time_limit_ms", steps * rule.step_ms, LARGEST_TIME_LIMIT_MS);
    draft_note(draft,
               "the package states no time limit, so it is %.0f ms: %g times the %.0f ms of the "
               "slowest accepted submission, %s, rounded up",
               steps * rule.step_ms, rule.multiplier, times->slowest_ms, times->slowest);
}

bool time_limit_measure(Draft *draft, const char *root, const char *stage, const char *id) {
    Arena *arena = draft->arena;
    Suite staged = {.root = stage};
    EngineOptions options = {
        .overrides.time_limit_ms = MEASURING_LIMIT_MS,
        .fail_fast = true,
        .guards = LAYER_NAMESPACES | LAYER_LANDLOCK,
    };
    STRINGS_ADD(arena, &options.secrets, root);
    Target whole = suite_target(arena, &staged, id);
    SolverTimes times = {0};
    for (size_t i = 0; i < whole.solvers.count && !interrupt_signal(); i++) {
        Target one = whole;
        one.solvers = (SourceFiles){&whole.solvers.items[i], 1};
        if (strings_contain(&draft->time_rule.solvers, path_name(one.solvers.items[0].name))) {
            time_solver(arena, &staged, &options, one, &times);
        }
    }
    set_limit(&times, draft);
    return !interrupt_signal();
}

void time_limit_reuse(Draft *draft, const char *root, const char *id) {
    SCOPED_ARENA(scratch);
    Problem problem;
    if (settings_load(&scratch, &(Suite){.root = root}, id, &(Overrides){0}, &problem,
                      &(Error){.arena = &scratch})) {
        draft_set_limit(draft, "time_limit_ms", problem.time_limit_ms, LARGEST_TIME_LIMIT_MS);
    }
}
