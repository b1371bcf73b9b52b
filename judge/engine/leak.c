/* `head` and `stat` stand in for a solver, in a sandbox that may read all that a solver's or a
 * compiler's may. */
#include "engine/leak.h"

#include <stdlib.h>
#include <sys/param.h>

#include "engine/run/runner.h"
#include "process/spawn.h"

#define OWN_FILE "own"

enum {
    /* Few enough for their paths to fit in one command. */
    FILES_AT_ONCE = 24,
    TRY_US = 60 * 1000 * 1000,
    TRY_MEMORY_KB = 256 * 1024,
    TRY_BYTES = 1 << 20,
};

typedef struct Snoop {
    Sandbox sandbox;
    Strings command; /* prints something for each file after it that it can get at */
    Error *error;
    bool has_failed;
} Snoop;

static bool can_read_any(Snoop *snoop, const Strings *files) {
    SCOPED_ARENA(scratch);
    SandboxCommand command = {.limits = {TRY_US, TRY_US, TRY_MEMORY_KB, TRY_BYTES}};
    strings_add_all(&scratch, &command.argv, &snoop->command);
    strings_add_all(&scratch, &command.argv, files);
    RunOutcome outcome = {0};
    snoop->has_failed = snoop->has_failed ||
                        !sandbox_set_input(&snoop->sandbox, (Text){0}, snoop->error) ||
                        !sandbox_run(&snoop->sandbox, &command, &outcome, snoop->error);
    return outcome.stream_bytes[STREAM_OUTPUT] > 0;
}

static const char *first_readable(Snoop *snoop, const Strings *files) {
    for (size_t start = 0; start < files->count; start += FILES_AT_ONCE) {
        Strings some = {files->items + start, MIN(FILES_AT_ONCE, files->count - start)};
        if (!can_read_any(snoop, &some)) {
            continue;
        }
        FOR_EACH(file, &some) {
            if (can_read_any(snoop, &(Strings){file, 1})) {
                return *file;
            }
        }
    }
    return NULL;
}

/* A program that can read nothing at all would prove nothing. */
static bool reads_its_own_file(Snoop *snoop) {
    const char *own = OWN_FILE;
    if (!sandbox_write_file(&snoop->sandbox, own, text_of(own), snoop->error)) {
        return false;
    }
    if (can_read_any(snoop, &(Strings){&own, 1})) {
        return true;
    }
    return !snoop->has_failed &&
           error_set(snoop->error, "%s does not work in the sandbox", snoop->command.items[0]);
}

/* Sets `found` to the first of the files that the command can get at, unless one is set already. */
static bool try_command(Snoop *snoop, Strings command, const Strings *files, const char **found) {
    if (*found || files->count == 0) {
        return true;
    }
    snoop->command = command;
    if (!reads_its_own_file(snoop)) {
        return false;
    }
    *found = first_readable(snoop, files);
    return !snoop->has_failed;
}

static bool try_language(Arena *arena, BuildEnv *workshop, const Language *language,
                         const LeakTest *test, Leak *leak, Error *error) {
    const char *path = getenv("PATH");
    const char *folders = string_printf(arena, "/usr/bin:/bin:%s", path ? path : "");
    const char *head = program_find(arena, folders, "head");
    const char *stat = program_find(arena, folders, "stat");
    if (!head || !stat) {
        return error_set(error, "%s was not found", head ? "stat" : "head");
    }
    Strings reading = {0};
    Strings measuring = {0};
    STRINGS_ADD(arena, &reading, head, "-q", "-c", "1", "--");
    STRINGS_ADD(arena, &measuring, stat, "-c", "%s", "--");
    Snoop snoop = {.error = error};
    SandboxSpec spec = {
        .has_system = true, .task_limit = SOLVER_TASK_LIMIT, .scratch_bytes = TRY_BYTES};
    /* Another user is used only where it can reach the builds and the tools. */
    STRINGS_ADD(arena, &spec.readable, head, stat, workshop->cache.empty);
    if (language) {
        strings_add_all(arena, &spec.readable, &build_env_toolchain(workshop, language)->readable);
    }
    if (!sandbox_open(&snoop.sandbox, &workshop->containment, &spec, error)) {
        return false;
    }
    bool works = try_command(&snoop, reading, &test->files, &leak->file);
    bool could_read = leak->file != NULL;
    works = works && try_command(&snoop, measuring, &test->answer_files, &leak->file);
    leak->is_size_only = leak->file && !could_read;
    leak->language = language;
    sandbox_close(&snoop.sandbox);
    return works;
}

bool leak_find(Arena *arena, const LeakTest *test, Leak *leak, Error *error) {
    BuildEnv workshop;
    build_env_open(&workshop, &(BuildEnvOptions){.secrets = test->secrets});
    bool has_tried = !workshop.failure || error_set(error, "%s", workshop.failure);
    *leak = (Leak){0};
    for (size_t i = 0; has_tried && !leak->file && i < test->languages.count; i++) {
        has_tried = try_language(arena, &workshop, test->languages.items[i], test, leak, error);
    }
    leak->layers = containment_held(&workshop.containment);
    build_env_close(&workshop);
    return has_tried;
}
