#include "engine/build/build.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "process/file_limit.h"
#include "process/sandbox.h"

enum {
    KEY_DIGITS = 40,
    SOLVER_STEP_S = 60,
    KIT_STEP_S = 600,
    STEP_MEMORY_MB = 2048,
    STEP_FILES_MB = 1024,
    STEP_OUTPUT_MB = 16,
    AMPLE_SPACE_MB = 256,
    AMPLE_FILES = 1000,
    DIAGNOSTICS_BYTES = 256 * 1024,
};

static const char *recipe_key(const Builder *builder, const Recipe *recipe) {
    Digest digest = digest_start();
    digest_add_string(&digest, builder->toolchain->identity);
    digest_add_string(&digest, builder->kit);
    digest_add_string(&digest, builder->context);
    FOR_EACH(file, &recipe->files) {
        digest_add_string(&digest, file->name);
        digest_add(&digest, file->content);
    }
    FOR_EACH(step, &recipe->steps) {
        digest_add_strings(&digest, &step->command);
        digest_add_string(&digest, step->output_file);
    }
    digest_add_strings(&digest, &recipe->environment);
    digest_add_strings(&digest, &recipe->readable);
    digest_add_strings(&digest, &recipe->outputs);
    return digest_finish(builder->arena, &digest, KEY_DIGITS);
}

static BuildEnd broken(Build *build, const Error *error) {
    const char *place = error->place ? string_printf(error->arena, "%s: ", error->place) : "";
    build->message = text_of(string_printf(error->arena, "%s%s", place, error->cause));
    return BUILD_BROKEN;
}

static const char *describe_excess(const Builder *builder, Excess excess) {
    Arena *arena = builder->arena;
    switch (excess) {
    case EXCESS_CPU:
    case EXCESS_WAITING:
        return string_printf(arena, "took more than %d s",
                             builder->kit ? SOLVER_STEP_S : KIT_STEP_S);
    case EXCESS_MEMORY:
        return string_printf(arena, "used more than %d MB of memory", STEP_MEMORY_MB);
    case EXCESS_OUTPUT:
        return string_printf(arena, "printed more than %d MB", STEP_OUTPUT_MB);
    case EXCESS_SCRATCH:
        return string_printf(arena, "wrote more than %d MB of files", STEP_FILES_MB);
    default:
        return "started too many processes";
    }
}

static Text read_diagnostics(Arena *arena, const Sandbox *sandbox) {
    Buffer both = {.arena = arena};
    buffer_add(&both, sandbox_read(arena, sandbox, STREAM_ERRORS, DIAGNOSTICS_BYTES));
    buffer_add(&both, sandbox_read(arena, sandbox, STREAM_OUTPUT, DIAGNOSTICS_BYTES));
    const char *folder = string_printf(arena, "%s/", sandbox->scratch_path);
    return text_of(text_replace(arena, buffer_text(&both), folder, ""));
}

/* A compiler quotes the source, so its word alone is not taken. It has tidied up by now. */
static bool ran_out_of_space(const Sandbox *sandbox, Text diagnostics) {
    struct statvfs disk;
    return text_find(diagnostics, "No space left on device") &&
           fstatvfs(sandbox->scratch, &disk) == 0 &&
           (disk.f_bavail * disk.f_frsize >> 20 < AMPLE_SPACE_MB ||
            (disk.f_files && disk.f_favail < AMPLE_FILES));
}

static bool ran_into_file_limit(const Sandbox *sandbox, Text diagnostics) {
    static const char *const signs[] = {"ile size limit exceeded", "ile too large", "SIGXFSZ"};
    for (size_t i = 0; i < COUNT_OF(signs) && sandbox->file_limit_bytes < INT64_MAX; i++) {
        if (text_find(diagnostics, signs[i])) {
            return true;
        }
    }
    return false;
}

/* By the kernel, for lack of memory, or by a quota. A compiler's driver tells of its parts' ends.
 */
static bool was_cut_short(const Recipe *recipe, int wait_status, Text diagnostics) {
    static const char *const signs[] = {"Killed signal terminated program", "signal: killed",
                                        "terminated with signal 9", "Disk quota exceeded"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        bool is_said = text_find(diagnostics, signs[i]);
        FOR_EACH(file, &recipe->files) {
            is_said = is_said && !text_find(file->content, signs[i]);
        }
        if (is_said) {
            return true;
        }
    }
    return WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL;
}

static BuildEnd judge_step(const Builder *builder, const Sandbox *sandbox, const char *program,
                           const RunOutcome *outcome, Build *build) {
    Arena *arena = builder->arena;
    if (outcome->start_errno) {
        const char *cause = strerror(outcome->start_errno);
        build->message = text_of(string_printf(arena, "cannot start %s: %s", program, cause));
        return BUILD_BROKEN;
    }
    if (outcome->excess != EXCESS_NONE) {
        const char *excess = describe_excess(builder, outcome->excess);
        build->message =
            text_of(string_printf(arena, "%s %s, and was stopped", path_name(program), excess));
        return BUILD_TOO_BIG;
    }
    if (outcome->wait_status == 0) {
        return BUILD_DONE;
    }
    build->message = read_diagnostics(arena, sandbox);
    if (WIFSIGNALED(outcome->wait_status)) {
        const char *cause = strsignal(WTERMSIG(outcome->wait_status));
        build->message = text_of(string_printf(arena, "%s ended by a signal (%s)\n%s", program,
                                               cause, build->message.data));
    }
    if (ran_into_file_limit(sandbox, build->message)) {
        build->message = text_of(file_limit_describe(arena));
        return BUILD_BROKEN;
    }
    return ran_out_of_space(sandbox, build->message) ? BUILD_BROKEN : BUILD_REJECTED;
}

static BuildEnd run_step(const Builder *builder, Sandbox *sandbox, const Recipe *recipe,
                         const RecipeStep *step, Build *build) {
    Arena *arena = builder->arena;
    int64_t time_us = (builder->kit ? SOLVER_STEP_S : KIT_STEP_S) * INT64_C(1000000);
    SandboxCommand command = {
        .argv = step->command,
        .limits = {time_us, time_us, (int64_t)STEP_MEMORY_MB << 10, (int64_t)STEP_OUTPUT_MB << 20},
        .keeps_files = true,
    };
    strings_add_all(arena, &command.environment, &recipe->environment);
    STRINGS_ADD(arena, &command.environment, builder->toolchain->path);
    Error error = {.arena = arena};
    RunOutcome outcome;
    if (!sandbox_set_input(sandbox, (Text){0}, &error) ||
        !sandbox_run(sandbox, &command, &outcome, &error)) {
        return broken(build, &error);
    }
    BuildEnd end = judge_step(builder, sandbox, step->command.items[0], &outcome, build);
    if (end == BUILD_REJECTED && was_cut_short(recipe, outcome.wait_status, build->message)) {
        return BUILD_BROKEN;
    }
    if (end == BUILD_DONE && step->output_file) {
        Text output = sandbox_read(arena, sandbox, STREAM_OUTPUT, SIZE_MAX);
        return sandbox_write_file(sandbox, step->output_file, output, &error)
                   ? end
                   : broken(build, &error);
    }
    return end;
}

static bool copy_into(int from, const char *name, void *to) {
    return folder_tree_copy(from, *(int *)to, name);
}

static bool keep_output(Arena *arena, const Sandbox *sandbox, const char *name, const char *entry,
                        Error *error) {
    const char *within = path_folder(arena, name);
    const char *destination = path_join(arena, entry, within);
    if (!folder_make(destination, error)) {
        return false;
    }
    SCOPED_FD from = folder_tree_open(sandbox->scratch, within);
    SCOPED_FD to = folder_tree_open(AT_FDCWD, destination);
    bool is_kept = from >= 0 && to >= 0 &&
                   (strcmp(name, ".") == 0 ? folder_tree_visit(from, copy_into, &to)
                                           : folder_tree_copy(from, to, path_name(name)));
    return is_kept || error_from_errno(error, "cannot keep the build's %s in %s", name, entry);
}

/* A line is one path, or a part of a makefile's rule, in which a backslash protects a space. */
static void add_listed_paths(Arena *arena, Text line, Strings *paths) {
    if (text_starts_with(line, "/") && !text_ends_with(line, ":")) {
        LIST_PUSH(arena, paths, text_copy(arena, line));
        return;
    }
    Text words = text_of(text_replace(arena, line, "\\ ", "\n"));
    for (Text word; text_split(&words, ' ', &word);) {
        LIST_PUSH(arena, paths, text_replace(arena, word, "\n", " "));
    }
}

/* The files that the steps say they read, but for those of the build itself and its kit. */
static Strings read_inputs(const Builder *builder, const Sandbox *sandbox) {
    Arena *arena = builder->arena;
    Text listing = {0};
    Strings paths = {0};
    sandbox_read_file(arena, sandbox, RECIPE_INPUTS_FILE, &listing);
    for (Text line; text_split(&listing, '\n', &line);) {
        add_listed_paths(arena, line, &paths);
    }
    Strings inputs = {0};
    FOR_EACH(path, &paths) {
        if (**path == '/' && !path_below(sandbox->scratch_path, *path) &&
            !path_below(builder->build_env->cache.root, *path)) {
            LIST_PUSH(arena, &inputs, *path);
        }
    }
    strings_sort_unique(&inputs);
    return inputs;
}

static BuildEnd work_in(const Builder *builder, Sandbox *sandbox, const Recipe *recipe,
                        Build *build) {
    Error error = {.arena = builder->arena};
    FOR_EACH(file, &recipe->files) {
        if (!sandbox_write_file(sandbox, file->name, file->content, &error)) {
            return broken(build, &error);
        }
    }
    FOR_EACH(step, &recipe->steps) {
        BuildEnd end = run_step(builder, sandbox, recipe, step, build);
        if (end != BUILD_DONE) {
            return end;
        }
    }
    FOR_EACH(output, &recipe->outputs) {
        if (!keep_output(builder->arena, sandbox, *output, build->entry.path, &error)) {
            return broken(build, &error);
        }
    }
    build->inputs = read_inputs(builder, sandbox);
    return BUILD_DONE;
}

static BuildEnd run_steps(const Builder *builder, const Recipe *recipe, Build *build) {
    Arena *arena = builder->arena;
    SandboxSpec spec = {
        .has_system = true,
        .is_trusted = !builder->kit,
        .scratch_bytes = (int64_t)STEP_FILES_MB << 20,
        /* Compilers recurse on nested source, and some tools misbehave with no limit at all. */
        .stack_bytes = INT64_C(64) << 20,
    };
    strings_add_all(arena, &spec.readable, &builder->toolchain->readable);
    strings_add_all(arena, &spec.readable, &recipe->readable);
    STRINGS_ADD(arena, &spec.readable, builder->kit);
    Sandbox sandbox;
    Error error = {.arena = arena};
    if (!sandbox_open(&sandbox, &builder->build_env->containment, &spec, &error)) {
        return broken(build, &error);
    }
    BuildEnd end = work_in(builder, &sandbox, recipe, build);
    sandbox_close(&sandbox);
    return end;
}

static BuildEnd keep_files(Arena *arena, const Recipe *recipe, Build *build) {
    Error error = {.arena = arena};
    FOR_EACH(file, &recipe->files) {
        const char *path = path_join(arena, build->entry.path, file->name);
        if (!folder_make(path_folder(arena, path), &error) ||
            !file_write(path, file->content, &error)) {
            return broken(build, &error);
        }
        /* Whatever the umask: the solver may run as another user. */
        chmod(path, 0644);
        chmod(path_folder(arena, path), 0755);
    }
    return BUILD_DONE;
}

static Build build_one(const Builder *builder, const Recipe *recipe) {
    const Cache *cache = &builder->build_env->cache;
    Error error = {.arena = builder->arena};
    Build build = {.end = BUILD_DONE};
    if (!cache_claim(builder->arena, cache, recipe_key(builder, recipe), &build.entry, &error)) {
        build.end = broken(&build, &error);
    } else if (!build.entry.is_ready) {
        build.end = recipe->steps.count ? run_steps(builder, recipe, &build)
                                        : keep_files(builder->arena, recipe, &build);
        if (build.end == BUILD_DONE &&
            !cache_publish(builder->arena, cache, &build.entry, &build.inputs, &error)) {
            build.end = broken(&build, &error);
        }
    }
    if (build.end != BUILD_DONE) {
        cache_release(&build.entry);
    }
    return build;
}

Build build_first(const Builder *builder, const Recipes *recipes) {
    Build first = {.end = BUILD_DONE};
    FOR_EACH(recipe, recipes) {
        const char *key = recipe_key(builder, recipe);
        if (cache_find(builder->arena, &builder->build_env->cache, key, &first.entry)) {
            return first;
        }
    }
    Build build = {0};
    FOR_EACH(recipe, recipes) {
        if (recipe->mends && !recipe->mends(build.message)) {
            continue;
        }
        build = build_one(builder, recipe);
        if (build.end != BUILD_REJECTED) {
            return build;
        }
        first = recipe == recipes->items ? build : first;
    }
    return first;
}

Build build_last(const Builder *builder, const Recipes *recipes) {
    Build build = {.end = BUILD_DONE};
    FOR_EACH(recipe, recipes) {
        if (cache_find(builder->arena, &builder->build_env->cache, recipe_key(builder, recipe),
                       &build.entry)) {
            return build;
        }
    }
    FOR_EACH(recipe, recipes) {
        if (recipe != recipes->items &&
            (build.end != BUILD_REJECTED || !recipe->mends(build.message))) {
            break;
        }
        build = build_one(builder, recipe);
    }
    return build;
}
