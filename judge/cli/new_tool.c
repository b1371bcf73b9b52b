#include "cli/new_tool.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/rerun.h"
#include "import/draft/tool_starter.h"
#include "probe/declared_calls.h"
#include "suite/layout.h"
#include "suite/operands.h"
#include "suite/settings_edit.h"

typedef struct NewTool {
    Arena *arena;
    const Options *options;
    const char *id;
    const char *tool_path; /* these two lead from the working directory */
    const char *settings_path;
    Text starter;
    Text settings;
    Error *error;
} NewTool;

static const Signature *solvers_signature(Arena *arena, const Target *target) {
    FOR_EACH(solver, &target->solvers) {
        DeclaredCalls declared = declared_calls_of(arena, solver);
        if (!declared.outline.reads_input && declared_function(&declared)) {
            return declared_function(&declared);
        }
    }
    return NULL;
}

static bool find_problem(NewTool *command, Suite *suite, Target *target) {
    Arena *arena = command->arena;
    const Options *options = command->options;
    Operands operands;
    if (options->signatures.count ||
        (options->language && !text_is(text_of(options->language), "python"))) {
        return error_set(command->error, "--tool writes Python for a problem as it is, so it takes "
                                         "no --signature and no other --language");
    }
    if (!suite_find(arena, suite, command->error) ||
        !operands_read(arena, suite, &options->words, &operands, command->error)) {
        return false;
    }
    if (operands.ids.count != 1) {
        return error_set(command->error, "--tool needs a problem's id, and %s is none",
                         options->words.items[0]);
    }
    command->id = operands.ids.items[0];
    *target = suite_target(arena, suite, command->id);
    return true;
}

static bool prepare(NewTool *command) {
    Arena *arena = command->arena;
    const char *tool = command->options->tool;
    Suite suite = {0};
    Target target = {0};
    Problem problem;
    if (!find_problem(command, &suite, &target) ||
        !problem_load(arena, &suite, &target, &(Overrides){.needs_no_cases = true}, &problem,
                      command->error)) {
        return false;
    }
    const char *folder = layout_problem_folder(arena, command->id);
    const char *file = string_printf(arena, "tools/%s.py", tool);
    const char *name = path_join(arena, folder, file);
    command->tool_path = path_from_here(arena, path_join(arena, suite.root, name));
    command->settings_path =
        path_from_here(arena, path_join(arena, suite.root, path_join(arena, folder, PROBLEM_FILE)));
    if (!settings_with_key(arena, &suite, command->id, tool, file, &command->settings,
                           command->error)) {
        return false;
    }
    if (!path_is_absent(command->tool_path)) {
        return error_set(command->error,
                         "%s already exists, and nothing is overwritten: to use it, put \"%s\": "
                         "\"%s\" in %s; to start again, rename it",
                         command->tool_path, tool, file, command->settings_path);
    }
    command->starter = tool_starter(arena, &problem, solvers_signature(arena, &target), tool, name);
    return true;
}

/* The tool comes first, since a problem that names a missing file does not load. */
static bool write_files(const NewTool *command) {
    struct stat before;
    bool existed = stat(command->settings_path, &before) == 0;
    if (!folder_make(path_folder(command->arena, command->tool_path), command->error) ||
        !file_write(command->tool_path, command->starter, command->error)) {
        return false;
    }
    if (!file_write(command->settings_path, command->settings, command->error)) {
        unlink(command->tool_path);
        return false;
    }
    return !existed || chmod(command->settings_path, before.st_mode & ACCESSPERMS) == 0 ||
           error_from_errno(command->error, "cannot keep the permissions of %s",
                            command->settings_path);
}

ExitCode new_tool(Arena *arena, Console *console, const Options *options) {
    Error error = {.arena = arena};
    NewTool command = {arena, options, .error = &error};
    if (!prepare(&command)) {
        return console_fail(console, &error, EXIT_BAD_INPUT);
    }
    if (!write_files(&command)) {
        return console_fail(console, &error, EXIT_JUDGE_FAULT);
    }
    const char *user = text_is(text_of(options->tool), "checker") ? "run" : "stress";
    Strings operands = STRINGS_OF(arena, command.id);
    console_print(console,
                  text_of(string_printf(
                      arena,
                      "wrote %s\nset \"%s\" in %s\nnote: whatever uses the %s gives JE until you "
                      "fill it in\n\nnext: %s\n",
                      printable_line(arena, command.tool_path), options->tool,
                      printable_line(arena, command.settings_path), options->tool,
                      rerun_command_line(arena, options, user, &operands, &(Strings){0}))));
    return EXIT_ALL_WELL;
}
