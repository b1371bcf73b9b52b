#include "grade/secrecy.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/terminal.h"
#include "engine/run/runner.h"
#include "process/containment.h"
#include "process/spawn.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/settings.h"

enum {
    /* Files in one folder have like permissions, so a sample of them is tried. */
    SAMPLE_FILES = 48,
    SAMPLE_DEPTH = 8,
    FILES_AT_ONCE = 24, /* few enough for their paths to fit in one command */
    TRY_US = 60 * 1000 * 1000,
    TRY_MEMORY_KB = 256 * 1024,
    TRY_BYTES = 1 << 20,
};

/* `path` may be NULL, or not exist. */
static void add_real(Arena *arena, Strings *paths, const char *path) {
    STRINGS_ADD(arena, paths, path ? path_real(arena, path) : NULL);
}

/* Lists the reference, the tools and the teacher's own solvers, which may be links to anywhere. */
static Strings teachers_files(const Grading *grading) {
    Arena *arena = grading->arena;
    Strings files = {0};
    FOR_EACH(target, &grading->targets) {
        Error left_for_loading = {.arena = arena};
        Problem problem;
        if (settings_load(arena, grading->suite, target->id, &(Overrides){0}, &problem,
                          &left_for_loading)) {
            add_real(arena, &files, problem.reference.path);
            add_real(arena, &files, problem.checker.path);
            add_real(arena, &files, problem.interactor.path);
            FOR_EACH(given, &problem.hidden_tests) {
                add_real(arena, &files, given->path);
            }
        }
        FOR_EACH(solver, &target->solvers) {
            add_real(arena, &files, solver->path);
        }
    }
    return files;
}

/* The engine hides the suite and the build cache by itself. */
static void add_secrets(Grading *grading, const Strings *teachers) {
    Arena *arena = grading->arena;
    Strings *paths = &grading->options.secrets;
    FOR_EACH(batch, &grading->batches) {
        add_real(arena, paths, *batch);
    }
    add_real(arena, paths, grading->roster);
    add_real(arena, paths, grading->adjustments.path);
    add_real(arena, paths, grading->output_dir->folder);
    FOR_EACH(file, teachers) {
        if (!path_below(grading->suite->root, *file)) {
            LIST_PUSH(arena, paths, *file);
        }
    }
}

/* Adds the file, or files from below the folder, until the list has `most`. */
static void add_sample(Arena *arena, Strings *files, const char *path, size_t most, int depth) {
    if (path_is_file(path)) {
        add_real(arena, files, path);
        return;
    }
    Strings names = depth < SAMPLE_DEPTH ? layout_names_in(arena, path) : (Strings){0};
    for (size_t i = 0; i < names.count && files->count < most; i++) {
        const char *inner = path_join(arena, path, names.items[i]);
        if (!path_is_link(inner)) {
            add_sample(arena, files, inner, most, depth + 1);
        }
    }
}

static void add_evenly(Arena *arena, Strings *sample, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i += paths->count / SAMPLE_FILES + 1) {
        add_real(arena, sample, paths->items[i]);
    }
}

/* What a solver must not get at. `head` and `stat` stand in for one, in a sandbox that may read all
 * that a solver's or a compiler's may. */
typedef struct LeakTest {
    Arena *arena;
    Strings secrets;                     /* as the engine is to be given them */
    LIST_OF(const Language *) languages; /* each has its own tools in reach; NULL stands for none */
    Strings files;                       /* real paths of files that are not empty */
    Strings answer_files;                /* real paths of files whose size must be secret too */
} LeakTest;

typedef struct Leak {
    const char *file;         /* the first that could be read, or NULL */
    bool is_size_only;        /* its size could be seen, though no file could be read */
    const Language *language; /* whose sandbox it was; NULL for any */
    unsigned layers;          /* those that were on in every sandbox that was tried */
    Error failure;            /* its cause says why the test could not be made, or is NULL */
} Leak;

/* Samples the files to try. Those that hold one answer each go to `answer_files` too, since the
 * size of such a file can tell YES from NO. */
static void sample_files(const Grading *grading, const Strings *teachers, LeakTest *test) {
    Arena *arena = grading->arena;
    Strings *files = &test->files;
    FOR_EACH(target, &grading->targets) {
        CaseFiles found;
        case_files_find(arena, grading->suite, target, &found, &(Error){.arena = arena});
        Strings all = STRINGS_FROM(arena, file, &found.files,
                                   file->answer_path ? file->answer_path : file->path);
        Strings answers = STRINGS_FROM(arena, file, &found.files, file->answer_path);
        add_evenly(arena, files, &all);
        add_evenly(arena, &test->answer_files, &answers);
    }
    strings_add_all(arena, files, teachers);
    FOR_EACH(batch, &grading->batches) {
        add_sample(arena, files, *batch, files->count + SAMPLE_FILES, 0);
    }
    add_sample(arena, files, grading->output_dir->scratch, files->count + 1, 0);
    add_real(arena, files, grading->roster);
    add_real(arena, files, grading->adjustments.path);
    add_real(arena, files, path_join(arena, grading->output_dir->folder, OUTPUT_RESULTS));
    add_real(arena, files, grading->output_dir->readme);
}

static bool uses_language(const Target *target, const Language *language) {
    return LIST_ANY(solver, &target->solvers, solver->path && solver->language == language);
}

/* Whether the command prints anything for these files. After an error it runs nothing more. */
static bool reaches_any(Sandbox *sandbox, const Strings *words, Strings files, Error *error) {
    SCOPED_ARENA(scratch);
    SandboxCommand command = {.limits = {TRY_US, TRY_US, TRY_MEMORY_KB, .output_bytes = TRY_BYTES}};
    strings_add_all(&scratch, &command.argv, words);
    strings_add_all(&scratch, &command.argv, &files);
    RunOutcome outcome;
    return !error->cause && sandbox_set_input(sandbox, (Text){0}, error) &&
           sandbox_run(sandbox, &command, &outcome, error) &&
           outcome.stream_bytes[STREAM_OUTPUT] > 0;
}

/* Returns the first file that the command can get at, or NULL. The command is first tried on a file
 * of its own, since one that can read nothing at all would prove nothing. */
static const char *first_reached(Sandbox *sandbox, const Strings *words, const Strings *files,
                                 Error *error) {
    const char *own = "own";
    if (files->count && !error->cause && sandbox_write_file(sandbox, own, text_of(own), error) &&
        !reaches_any(sandbox, words, (Strings){&own, 1}, error) && !error->cause) {
        error_set(error, "%s does not work in the sandbox", words->items[0]);
    }
    for (size_t start = 0; start < files->count; start += FILES_AT_ONCE) {
        Strings some = {files->items + start, MIN(FILES_AT_ONCE, files->count - start)};
        if (!reaches_any(sandbox, words, some, error)) {
            continue;
        }
        FOR_EACH(file, &some) {
            if (reaches_any(sandbox, words, (Strings){file, 1}, error)) {
                return *file;
            }
        }
    }
    return NULL;
}

/* Tries the files from a sandbox like that of `leak->language`. */
static void try_language(BuildEnv *env, const LeakTest *test, Leak *leak) {
    Arena *arena = test->arena;
    const char *path = getenv("PATH");
    const char *folders = string_printf(arena, "/usr/bin:/bin:%s", path ? path : "");
    const char *head = program_find(arena, folders, "head");
    const char *stat = program_find(arena, folders, "stat");
    if (!head || !stat) {
        error_set(&leak->failure, "%s was not found", head ? "stat" : "head");
        return;
    }
    Strings reading = {0};
    Strings measuring = {0};
    STRINGS_ADD(arena, &reading, head, "-q", "-c", "1", "--");
    STRINGS_ADD(arena, &measuring, stat, "-c", "%s", "--");
    SandboxSpec spec = {
        .has_system = true, .task_limit = SOLVER_TASK_LIMIT, .scratch_bytes = TRY_BYTES};
    /* Another user is used only where it can reach the builds and the tools. */
    STRINGS_ADD(arena, &spec.readable, head, stat, env->cache.empty);
    if (leak->language) {
        strings_add_all(arena, &spec.readable, &build_env_toolchain(env, leak->language)->readable);
    }
    Sandbox sandbox;
    if (!sandbox_open(&sandbox, &env->containment, &spec, &leak->failure)) {
        return;
    }
    leak->file = first_reached(&sandbox, &reading, &test->files, &leak->failure);
    if (!leak->file) {
        leak->file = first_reached(&sandbox, &measuring, &test->answer_files, &leak->failure);
        leak->is_size_only = leak->file != NULL;
    }
    sandbox_close(&sandbox);
}

static Leak leak_find(const LeakTest *test) {
    BuildEnv env;
    build_env_open(&env, &(BuildEnvOptions){.secrets = test->secrets});
    Leak leak = {.failure = {test->arena, .cause = string_copy(test->arena, env.failure)}};
    for (size_t i = 0; !leak.failure.cause && !leak.file && i < test->languages.count; i++) {
        leak.language = test->languages.items[i];
        try_language(&env, test, &leak);
    }
    leak.layers = containment_held(&env.containment);
    build_env_close(&env);
    return leak;
}

static const char *remedy_as_root(const Grading *grading, const Leak *leak) {
    Arena *arena = grading->arena;
    if (!(leak->layers & LAYER_OTHER_USER)) {
        return string_printf(arena,
                             "Or let solvers run as another user: the %s toolchain and the build "
                             "cache (JUDGE_CACHE) must then be readable by all.\n",
                             leak->language ? leak->language->name : "whole");
    }
    Strings command = {0};
    STRINGS_ADD(arena, &command, "chmod", "go-rwx", grading->suite->root);
    strings_add_all(arena, &command, &grading->batches);
    STRINGS_ADD(arena, &command, grading->output_dir->name, grading->roster);
    STRINGS_ADD(arena, &command, grading->adjustments.path);
    return string_printf(arena, "Solvers run as another user here, so this is enough: %s\n",
                         shell_join(arena, &command));
}

static bool refuse(Grading *grading, const Leak *leak, Error *error) {
    Arena *arena = grading->arena;
    Strings layers = layer_names(arena, leak->layers);
    grading->code = EXIT_BAD_INPUT;
    const char *as_root = geteuid() == 0 ? remedy_as_root(grading, leak) : "";
    if (leak->is_size_only) {
        return error_set(
            error,
            "a student's code could see the size of each answer file on this machine, which can "
            "tell YES from NO, so nothing was graded.\nA sandbox (%s) could see the size of %s.\n"
            "Bubblewrap would stop that: `judge doctor` says how to get it. So would keeping the "
            "cases in one JSON file.\n%sTo grade all the same, give --no-sandbox.",
            strings_join(arena, &layers, ", "), leak->file, as_root);
    }
    return error_set(
        error,
        "a student's code could read the answers or others' work on this machine, so "
        "nothing was graded.\nA sandbox (%s) could read %s.\n"
        "Landlock or bubblewrap would stop that: `judge doctor` says how to get them.\n"
        "%sTo grade all the same, give --no-sandbox.",
        layers.count ? strings_join(arena, &layers, ", ") : "with no layers", leak->file, as_root);
}

/* If the leak is in an output folder that judge has just made, that folder is made private. */
static bool make_new_output_private(const OutputDir *output_dir, const Leak *leak) {
    return leak->file && output_dir->is_new && path_below(output_dir->folder, leak->file) &&
           chmod(output_dir->folder, S_IRWXU) == 0;
}

bool secrecy_ensure(Grading *grading, const Targets *targets, Strings *layers, Error *error) {
    Arena *arena = grading->arena;
    Strings teachers = teachers_files(grading);
    add_secrets(grading, &teachers);
    if (grading->options.no_sandbox) {
        return true;
    }
    LeakTest test = {arena, .secrets = suite_secret_paths(arena, grading->suite, targets)};
    strings_add_all(arena, &test.secrets, &grading->options.secrets);
    sample_files(grading, &teachers, &test);
    for (const Language *const *language = languages; *language; language++) {
        if (LIST_ANY(target, targets, uses_language(target, *language))) {
            LIST_PUSH(arena, &test.languages, *language);
        }
    }
    if (test.languages.count == 0) {
        LIST_PUSH(arena, &test.languages, NULL);
    }
    Leak leak = leak_find(&test);
    if (!leak.failure.cause && make_new_output_private(grading->output_dir, &leak)) {
        leak = leak_find(&test);
    }
    if (leak.failure.cause) {
        grading->code = EXIT_JUDGE_FAULT;
        return error_set(error, "cannot try what a solver may read, so nothing was graded: %s",
                         leak.failure.cause);
    }
    *layers = layer_names(arena, leak.layers);
    /* A solver that needs a library which only root can read would not get another user. */
    grading->options.guards = LAYER_NAMESPACES | (leak.layers & LAYER_OTHER_USER);
    /* Landlock keeps a file from being read, but does not hide its size. */
    grading->options.guards |= test.answer_files.count ? 0 : LAYER_LANDLOCK;
    return !leak.file || refuse(grading, &leak, error);
}
