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
#include "process/sandbox_pool.h"

enum {
    KEY_DIGITS = 40,
    SOLVER_STEP_S = 60,
    PREBUILT_STEP_S = 600,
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
    digest_add_string(&digest, builder->prebuilt);
    digest_add_string(&digest, builder->context);
    FOR_EACH(file, &recipe->files) {
        digest_add_string(&digest, file->name);
        digest_add(&digest, file->content);
    }
    FOR_EACH(step, &recipe->steps) {
        digest_add_strings(&digest, &step->command);
        digest_add_string(&digest, step->output_file);
        digest_add(&digest, step->request);
    }
    digest_add_strings(&digest, &recipe->environment);
    digest_add_strings(&digest, &recipe->readable);
    digest_add_strings(&digest, &recipe->outputs);
    return digest_finish(builder->arena, &digest, KEY_DIGITS);
}

/* One recipe being followed. A function that takes it and returns false has set its error. */
typedef struct BuildAttempt {
    const Builder *builder;
    const Recipe *recipe;
    CacheEntry entry;
    Sandbox sandbox;
    Strings inputs; /* the outside files that the steps read */
    Error error;
    BuildStatus failure; /* BUILD_BROKEN, unless a step is at fault */
} BuildAttempt;

static const char *describe_excess(const Builder *builder, Excess excess) {
    Arena *arena = builder->arena;
    switch (excess) {
    case EXCESS_CPU:
    case EXCESS_WAITING:
        return string_printf(arena, "took more than %d s",
                             builder->prebuilt ? SOLVER_STEP_S : PREBUILT_STEP_S);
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

/* A compiler quotes the source, so its complaint is believed only if the disk really is nearly
 * full. It has removed its temporary files by now, so there may be some room again. */
static bool ran_out_of_space(const Sandbox *sandbox, Text diagnostics) {
    struct statvfs disk;
    return text_find(diagnostics, "No space left on device") &&
           fstatvfs(sandbox->scratch, &disk) == 0 &&
           (disk.f_bavail * disk.f_frsize >> 20 < AMPLE_SPACE_MB ||
            (disk.f_files && disk.f_favail < AMPLE_FILES));
}

static bool ran_into_file_limit(const Sandbox *sandbox, Text diagnostics) {
    static const char *const signs[] = {"ile size limit exceeded", "ile too large", "SIGXFSZ",
                                        NULL};
    return sandbox->file_limit_bytes < INT64_MAX && text_has_any(diagnostics, signs);
}

/* Whether the kernel or a quota stopped the step, or one of the programs that it started. A phrase
 * that the source itself contains does not count, since the compiler may only be quoting it. */
static bool was_cut_short(const Recipe *recipe, int wait_status, Text diagnostics) {
    static const char *const signs[] = {"Killed signal terminated program", "signal: killed",
                                        "terminated with signal 9", "Disk quota exceeded"};
    return (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL) ||
           ROW_FIND(sign, signs,
                    text_find(diagnostics, *sign) &&
                        !LIST_ANY(file, &recipe->files, text_find(file->content, *sign)));
}

static bool judge_step(BuildAttempt *attempt, const RecipeStep *step, const RunOutcome *outcome) {
    const char *program = step->command.items[0];
    Arena *arena = attempt->builder->arena;
    const Sandbox *sandbox = &attempt->sandbox;
    Error *error = &attempt->error;
    int status = outcome->wait_status;
    if (outcome->start_errno) {
        return error_set(error, "cannot start %s: %s", program, strerror(outcome->start_errno));
    }
    if (outcome->excess != EXCESS_NONE) {
        attempt->failure = BUILD_TOO_BIG;
        return error_set(error, "%s %s, and was stopped", path_name(program),
                         describe_excess(attempt->builder, outcome->excess));
    }
    bool has_host_failed = step->request.size && outcome->stream_bytes[STREAM_REPLY];
    if (status == 0 && !has_host_failed) {
        return true;
    }
    Text said = read_diagnostics(arena, sandbox);
    if (WIFSIGNALED(status)) {
        said = text_of(string_printf(arena, "%s ended by a signal (%s)\n%s", program,
                                     strsignal(WTERMSIG(status)), said.data));
    }
    if (ran_into_file_limit(sandbox, said)) {
        return error_set(error, "%s", file_limit_describe(arena));
    }
    bool is_broken =
        ran_out_of_space(sandbox, said) || was_cut_short(attempt->recipe, status, said);
    attempt->failure = is_broken ? BUILD_BROKEN : BUILD_REJECTED;
    return error_set(error, "%s", said.data);
}

static bool run_step(BuildAttempt *attempt, const RecipeStep *step) {
    const Builder *builder = attempt->builder;
    Arena *arena = builder->arena;
    Sandbox *sandbox = &attempt->sandbox;
    Error *error = &attempt->error;
    int64_t time_us = (builder->prebuilt ? SOLVER_STEP_S : PREBUILT_STEP_S) * INT64_C(1000000);
    SandboxCommand command = {
        .mode = step->request.size ? RUN_HOST_SHARED : RUN_EXEC,
        .argv = step->command,
        .limits = {.cpu_us = time_us,
                   .waiting_us = time_us,
                   .memory_kb = (int64_t)STEP_MEMORY_MB << 10,
                   .output_bytes = (int64_t)STEP_OUTPUT_MB << 20},
        .keeps_files = true,
    };
    strings_add_all(arena, &command.environment, &attempt->recipe->environment);
    STRINGS_ADD(arena, &command.environment, builder->toolchain->path);
    RunOutcome outcome;
    return sandbox_set_input(sandbox, step->request, error) &&
           sandbox_run(sandbox, &command, &outcome, error) && judge_step(attempt, step, &outcome) &&
           (!step->output_file ||
            sandbox_write_file(sandbox, step->output_file,
                               sandbox_read(arena, sandbox, STREAM_OUTPUT, SIZE_MAX), error));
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

/* Returns the files that the steps say they read, apart from those in the build or in the cache. */
static Strings read_inputs(const Builder *builder, const Sandbox *sandbox) {
    Text listing = {0};
    Strings paths = {0};
    sandbox_read_file(builder->arena, sandbox, RECIPE_INPUTS_FILE, &listing);
    for (Text line; text_split(&listing, '\n', &line);) {
        add_listed_paths(builder->arena, line, &paths);
    }
    LIST_KEEP(path, &paths,
              **path == '/' && !path_below(sandbox->scratch_path, *path) &&
                  !path_below(builder->build_env->cache.root, *path));
    strings_sort_unique(&paths);
    return paths;
}

/* Returns all that the recipe's warm hosts are started with. */
static Strings host_commands(Arena *arena, const Recipe *recipe) {
    Strings words = {0};
    FOR_EACH(step, &recipe->steps) {
        if (step->request.size) {
            strings_add_all(arena, &words, &step->command);
            strings_add_all(arena, &words, &recipe->environment);
        }
    }
    return words;
}

static bool fill_by_steps(BuildAttempt *attempt) {
    const Builder *builder = attempt->builder;
    const Recipe *recipe = attempt->recipe;
    Arena *arena = builder->arena;
    Sandbox *sandbox = &attempt->sandbox;
    Error *error = &attempt->error;
    SandboxSpec spec = {
        .has_system = true,
        .is_trusted = !builder->prebuilt,
        .scratch_bytes = (int64_t)STEP_FILES_MB << 20,
        /* Compilers recurse on nested source, and some tools misbehave with no limit at all. */
        .stack_bytes = INT64_C(64) << 20,
    };
    strings_add_all(arena, &spec.readable, &builder->toolchain->readable);
    strings_add_all(arena, &spec.readable, &recipe->readable);
    strings_add_all(arena, &spec.readable, &builder->readable);
    STRINGS_ADD(arena, &spec.readable, builder->prebuilt);
    Strings hosts = host_commands(arena, recipe);
    if (!sandbox_pool_take(sandbox, &builder->build_env->containment, &spec, &hosts, error)) {
        return false;
    }
    bool is_filled = LIST_ALL(file, &recipe->files,
                              sandbox_write_file(sandbox, file->name, file->content, error)) &&
                     LIST_ALL(step, &recipe->steps, run_step(attempt, step)) &&
                     LIST_ALL(name, &recipe->outputs,
                              keep_output(arena, sandbox, *name, attempt->entry.path, error));
    attempt->inputs = is_filled ? read_inputs(builder, sandbox) : (Strings){0};
    if (builder->prebuilt && (is_filled || attempt->failure == BUILD_REJECTED)) {
        sandbox_pool_give_back(sandbox);
    } else {
        sandbox_close(sandbox);
    }
    return is_filled;
}

/* A recipe with no steps needs no sandbox, since its files are the build. */
static bool fill_with_files(BuildAttempt *attempt) {
    Arena *arena = attempt->builder->arena;
    FOR_EACH(file, &attempt->recipe->files) {
        const char *path = path_join(arena, attempt->entry.path, file->name);
        if (!folder_make(path_folder(arena, path), &attempt->error) ||
            !file_write(path, file->content, &attempt->error)) {
            return false;
        }
        /* The solver may run as another user, so the umask must not hide the file. */
        chmod(path, 0644);
        for (const char *folder = path_folder(arena, path); path_below(attempt->entry.path, folder);
             folder = path_folder(arena, folder)) {
            chmod(folder, 0755);
        }
    }
    return true;
}

static BuildResult build_one(const Builder *builder, const Recipe *recipe) {
    Arena *arena = builder->arena;
    const BuildCache *cache = &builder->build_env->cache;
    BuildAttempt attempt = {builder, recipe, .error.arena = arena, .failure = BUILD_BROKEN};
    CacheEntry *entry = &attempt.entry;
    Error *error = &attempt.error;
    if (build_cache_claim(arena, cache, recipe_key(builder, recipe), entry, error) &&
        (entry->digest ||
         ((recipe->steps.count ? fill_by_steps(&attempt) : fill_with_files(&attempt)) &&
          build_cache_publish(arena, cache, entry, &attempt.inputs, error)))) {
        return (BuildResult){BUILD_DONE, .entry = *entry};
    }
    cache_entry_release(entry);
    const char *message =
        error->place ? string_printf(arena, "%s: %s", error->place, error->cause) : error->cause;
    return (BuildResult){attempt.failure, .message = text_of(message)};
}

BuildResult build_any(const Builder *builder, const Recipes *recipes, bool reports_last) {
    BuildResult last = {.status = BUILD_DONE};
    FOR_EACH(recipe, recipes) {
        const char *key = recipe_key(builder, recipe);
        if (build_cache_find(builder->arena, &builder->build_env->cache, key, &last.entry)) {
            return last;
        }
    }
    BuildResult first = {.status = BUILD_DONE};
    FOR_EACH(recipe, recipes) {
        bool is_first = recipe == recipes->items;
        if (is_first || !recipe->applies_after || recipe->applies_after(last.message)) {
            last = build_one(builder, recipe);
        }
        if (last.status != BUILD_REJECTED) {
            return last;
        }
        first = is_first ? last : first;
    }
    return reports_last ? last : first;
}
