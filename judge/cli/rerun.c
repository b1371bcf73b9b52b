#include "cli/rerun.h"

#include <string.h>

#include "base/path.h"

const char *path_from_here(Arena *arena, const char *path) {
    const char *folder = path[0] == '/' ? path_real(arena, ".") : NULL;
    const char *way_up = "";
    while (folder && !text_is(text_of(folder), "/")) {
        const char *below = path_below(folder, path);
        if (below) {
            return path_join(arena, way_up, below);
        }
        folder = path_folder(arena, folder);
        way_up = path_join(arena, way_up, "..");
    }
    return path;
}

static bool needs_problem(const Target *target, const Run *run) {
    if (!target->cases_path) {
        return !run->is_own_solver;
    }
    /* With --cases, the id may just be the name of that file. `judge run` accepts it as an operand
     * only if it is a problem of the suite. */
    return text_is(text_of(target->settings_id), target->id);
}

static Strings operands_of(Arena *arena, const Targets *targets, const Run *run) {
    Strings operands = {0};
    FOR_EACH(target, targets) {
        if (strcmp(target->id, run->problem) != 0) {
            continue;
        }
        if (needs_problem(target, run)) {
            STRINGS_ADD(arena, &operands, target->id);
        }
        FOR_EACH(solver, &target->solvers) {
            if (strcmp(solver->name, run->solver) == 0) {
                STRINGS_ADD(arena, &operands, path_from_here(arena, solver->path));
            }
        }
    }
    return operands;
}

const char *rerun_command_line(Arena *arena, const Options *options, const char *command,
                               const Strings *operands, const Strings *own_flags) {
    bool looks_like_flag = LIST_ANY(operand, operands, (*operand)[0] == '-');

    Strings line = {0};
    STRINGS_ADD(arena, &line, options->program);
    FOR_EACH(directory, &options->directories) {
        STRINGS_ADD(arena, &line, "-C", *directory);
    }
    STRINGS_ADD(arena, &line, command);
    if (!looks_like_flag) {
        strings_add_all(arena, &line, operands);
    }
    strings_add_all(arena, &line, &options->kept);
    strings_add_all(arena, &line, own_flags);
    if (looks_like_flag) {
        STRINGS_ADD(arena, &line, "--");
        strings_add_all(arena, &line, operands);
    }
    return shell_join(arena, &line);
}

const char *rerun_command(Arena *arena, const Options *options, const Targets *targets,
                          const Run *run, const char *case_name) {
    Strings operands = operands_of(arena, targets, run);
    Strings own_flags = {0};
    STRINGS_ADD(arena, &own_flags, "--case", case_name);
    return rerun_command_line(arena, options, "run", &operands, &own_flags);
}
