#include "engine/run/runner_sandboxes.h"

#include <sys/param.h>

#include "process/sandbox_pool.h"

enum {
    LEAST_SCRATCH_MB = 64,
    /* Memory is judged by what is resident, so the hard limit on data is far above it. Runtimes
     * reserve much more than they touch, and a refused allocation would turn an MLE into a crash.
     */
    DATA_MARGIN_MB = 8192,
};

int64_t case_limits_scratch_bytes(const CaseLimits *limits) {
    return (int64_t)MAX(limits->output_mb, LEAST_SCRATCH_MB) << 20;
}

static SandboxSpec sandbox_spec(Arena *arena, const Solver *solver, bool is_kept) {
    const CaseLimits *limits = &solver->options.limits;
    SandboxSpec spec = {
        .has_system = solver->launch.needs_tools,
        .task_limit = SOLVER_TASK_LIMIT,
        .scratch_bytes = case_limits_scratch_bytes(limits),
        .data_bytes = ((int64_t)limits->memory_mb + DATA_MARGIN_MB) << 20,
    };
    /* A sanitizer reserves terabytes, and can name the line of an overflow only if the stack ends
     * before the memory does. */
    if (solver->options.debug && solver->launch.mode == RUN_EXEC) {
        spec.data_bytes = 0;
        spec.stack_bytes = (int64_t)limits->memory_mb / 2 << 20;
    }
    STRINGS_ADD(arena, &spec.readable, solver->prebuilt.path);
    STRINGS_ADD(arena, &spec.readable, is_kept ? NULL : solver->built.path);
    FOR_EACH(library, &solver->options.libraries) {
        LIST_PUSH(arena, &spec.readable, library->path);
    }
    strings_add_all(arena, &spec.readable, &solver->launch.readable);
    if (solver->launch.needs_tools) {
        strings_add_all(arena, &spec.readable, &solver->toolchain->readable);
    } else {
        /* Even a static program loads its locale from here. */
        STRINGS_ADD(arena, &spec.readable, "/usr/lib/locale");
    }
    return spec;
}

static void choose_sandbox(Runner *runner, bool is_kept) {
    if (runner->is_in_kept != is_kept) {
        Runner before = *runner;
        runner->is_in_kept = is_kept;
        runner->is_open = before.is_other_open;
        runner->sandbox = before.other;
        runner->is_other_open = before.is_open;
        runner->other = before.sandbox;
    }
}

bool runner_open_sandbox(Runner *runner, const SandboxCommand *kept, Error *error) {
    choose_sandbox(runner, kept);
    if (runner->is_open) {
        return true;
    }
    SCOPED_ARENA(scratch);
    SandboxSpec spec = sandbox_spec(&scratch, runner->solver, kept);
    Containment *containment = &runner->solver->build_env->containment;
    if (kept) {
        Strings purpose = {0};
        strings_add_all(&scratch, &purpose, &kept->argv);
        strings_add_all(&scratch, &purpose, &kept->environment);
        runner->is_open = sandbox_pool_take(&runner->sandbox, containment, &spec, &purpose, error);
    } else {
        runner->is_open = sandbox_open(&runner->sandbox, containment, &spec, error);
    }
    return runner->is_open;
}

bool runner_open(Runner *runner, Error *error) {
    return runner_open_sandbox(runner, NULL, error);
}

bool runner_end_shared_host(Runner *runner, Error *error) {
    bool had_host = runner->has_shared_host;
    runner->has_shared_host = false;
    return !had_host || sandbox_end_host(&runner->sandbox, error);
}

void runner_close_sandbox(Runner *runner) {
    if (runner->is_open) {
        sandbox_close(&runner->sandbox);
    }
    runner->is_open = runner->has_shared_host = false;
}

void runner_close(Runner *runner) {
    SCOPED_ARENA(scratch);
    if (!runner->is_in_kept || !runner_end_shared_host(runner, &(Error){.arena = &scratch})) {
        runner_close_sandbox(runner);
    }
    choose_sandbox(runner, true);
    if (runner->is_open) {
        sandbox_pool_give_back(&runner->sandbox);
    }
    runner->is_open = false;
    choose_sandbox(runner, false);
    runner_close_sandbox(runner);
}
