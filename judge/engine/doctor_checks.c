#include "engine/doctor_checks.h"

#include <unistd.h>

#include "base/unicode.h"
#include "engine/run/runner.h"
#include "engine/run/self_test.h"

static const struct {
    Layer layer;
    const char *promise;
    const char *remedy;
} layers_explained[] = {
    {LAYER_RLIMITS, "bounds on file size, open files and data size", NULL},
    {LAYER_SECCOMP, "no network, no signals to other processes, a bound on processes and threads",
     "the kernel or the container refuses seccomp filters"},
    {LAYER_LANDLOCK, "a solver reads only its toolchain, and writes only its working directory",
     "it needs Linux 5.13 or later, or 5.19 beside namespaces, with landlock among the security "
     "modules (lsm=)"},
    {LAYER_NAMESPACES, "only the toolchain is mounted, and other processes are out of sight",
     "install bubblewrap; on Ubuntu 24.04 or in Docker, also allow it user namespaces, as "
     "docs/reference/sandbox.md shows"},
    {LAYER_OTHER_USER, "solvers run as another user than root",
     "the toolchain and the build cache must be readable by all: set JUDGE_CACHE to a folder "
     "outside root's home"},
};

static bool try_sandbox(Arena *arena, BuildEnv *env, Error *error) {
    if (env->failure) {
        return error_set(error, "%s", env->failure);
    }
    /* A sandbox switches to another user only if that user can read its builds. */
    SandboxSpec spec = {.task_limit = SOLVER_TASK_LIMIT, .scratch_bytes = 1 << 20};
    STRINGS_ADD(arena, &spec.readable, env->cache.empty);
    Sandbox sandbox;
    if (!sandbox_open(&sandbox, &env->containment, &spec, error)) {
        return false;
    }
    sandbox_close(&sandbox);
    return true;
}

bool doctor_check_layers(Arena *arena, LayerChecks *layers, Error *error) {
    BuildEnv env;
    build_env_open(&env, &(BuildEnvOptions){0});
    bool has_started = try_sandbox(arena, &env, error);
    unsigned held = containment_held(&env.containment);
    bool needs_other_user = geteuid() == 0 && !(held & LAYER_NAMESPACES);
    *layers = (LayerChecks){0};
    FOR_EACH_ROW(row, layers_explained) {
        LayerCheck check = {layer_name(row->layer), held & row->layer, row->promise, row->remedy};
        const char *failure = env.containment.namespace_failure;
        if (check.is_on) {
            check.remedy = NULL;
        } else if (env.containment.declined & row->layer) {
            check.remedy = "JUDGE_WITHOUT turns it off";
        } else if (row->layer == LAYER_NAMESPACES && failure) {
            check.remedy = string_printf(arena, "%s; %s", failure, row->remedy);
        }
        if (has_started && (row->layer != LAYER_OTHER_USER || needs_other_user)) {
            LIST_PUSH(arena, layers, check);
        }
    }
    build_env_close(&env);
    return has_started;
}

LanguageCheck doctor_check_language(Arena *arena, const Language *language) {
    BuildEnv env;
    build_env_open(&env, &(BuildEnvOptions){.asks_tools_afresh = true});
    LanguageCheck check = {.language = language};
    Solver solver;
    check.message = self_test_run(arena, &env, language, &solver);
    if (check.message) {
        check.health = solver.lacks_tools ? HEALTH_MISSING : HEALTH_BROKEN;
    }
    if (solver.toolchain) {
        check.version = text_printable(arena, text_of(solver.toolchain->version));
        check.path = text_printable(arena, text_of(solver.toolchain->tools[0].path));
        check.advice =
            language->advice ? language->advice(arena, solver.toolchain->tools) : (Strings){0};
        if (!language->self_test) {
            STRINGS_ADD(
                arena, &check.advice,
                "its tools were found, but not tried: give it a \"self_test\" in judge.json");
        }
    }
    solver_release(&solver);
    build_env_close(&env);
    return check;
}

const char *doctor_check_cache(Arena *arena, Error *error) {
    BuildCache cache;
    return build_cache_open(arena, &cache, error) ? cache.root : NULL;
}
