#include "cli/rerun.h"

#include "base/path.h"

/* An absolute path is shortened, if its file is near the working directory. */
static const char *path_from_here(Arena *arena, const char *path) {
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

/* With --cases, a problem's ID may be just the name of that file, which is no word for `run`. */
static bool needs_problem(const Options *options, const Run *run) {
    return options->cases_path ? strings_contain(&options->words, run->problem)
                               : !run->is_own_solver;
}

const char *rerun_command(Arena *arena, const Options *options, const Run *run,
                          const char *solver_path, const char *case_name) {
    Strings operands = {0};
    if (needs_problem(options, run)) {
        STRINGS_ADD(arena, &operands, run->problem);
    }
    bool was_typed = strings_contain(&options->words, run->solver);
    STRINGS_ADD(arena, &operands, was_typed ? run->solver : path_from_here(arena, solver_path));
    bool looks_like_flag = false;
    FOR_EACH(operand, &operands) {
        looks_like_flag = looks_like_flag || (*operand)[0] == '-';
    }

    Strings line = {0};
    STRINGS_ADD(arena, &line, options->program);
    FOR_EACH(directory, &options->directories) {
        STRINGS_ADD(arena, &line, "-C", *directory);
    }
    STRINGS_ADD(arena, &line, "run");
    if (!looks_like_flag) {
        strings_add_all(arena, &line, &operands);
    }
    strings_add_all(arena, &line, &options->kept);
    STRINGS_ADD(arena, &line, "--case", case_name);
    if (looks_like_flag) {
        STRINGS_ADD(arena, &line, "--");
        strings_add_all(arena, &line, &operands);
    }
    return shell_join(arena, &line);
}
