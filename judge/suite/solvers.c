/* Decides which files of a suite are solvers, and of which problem. They are the source files
 * directly in problems/ID/, and those that the "solvers" patterns of judge.json match, except for
 * excluded files and a problem's own tools. */
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "suite/layout.h"
#include "suite/settings.h"

/* A file that a pattern found. */
typedef struct MatchedSolver {
    const char *id;
    const char *name;
} MatchedSolver;

typedef LIST_OF(MatchedSolver) MatchedSolvers;

static const char *longer(const char *a, const char *b) {
    return !a || strlen(b) > strlen(a) ? b : a;
}

static const char *problem_by_pattern(Arena *arena, const Suite *suite, const char *name) {
    SCOPED_ARENA(scratch);
    const char *known = NULL;
    const char *guess = NULL;
    FOR_EACH(pattern, &suite->solver_patterns) {
        Strings ids = pattern_ids(&scratch, pattern, name);
        bool is_first = !guess;
        FOR_EACH(id, &ids) {
            known = layout_has_problem(suite->root, *id) ? longer(known, *id) : known;
            guess = is_first && !layout_ignores(*id) ? longer(guess, *id) : guess;
        }
    }
    return string_copy(arena, known ? known : guess);
}

/* No pattern takes solvers from these folders of problems/ID/. */
static bool is_reserved(const char *rest) {
    return path_below("tools", rest) || path_below("wrong", rest);
}

const char *suite_problem_of(Arena *arena, const Suite *suite, const char *name) {
    const char *rest = NULL;
    const char *holder = layout_problem_of(arena, name, &rest);
    if (holder && (!strchr(rest, '/') || is_reserved(rest))) {
        return holder;
    }
    const char *matched = problem_by_pattern(arena, suite, name);
    return matched ? matched : holder;
}

static bool is_excluded(const Suite *suite, const char *name) {
    return LIST_ANY(pattern, &suite->excluded_patterns, pattern_matches(pattern, NULL, name));
}

/* A broken link counts, so that its run says what is wrong with it. */
static bool may_be_solver(const Suite *suite, const char *name) {
    SCOPED_ARENA(scratch);
    if (!layout_is_solver_name(path_name(name)) || is_excluded(suite, name)) {
        return false;
    }
    const char *path = path_join(&scratch, suite->root, name);
    return path_is_file(path) || (path_is_link(path) && !path_exists(path));
}

static bool is_solver(const Suite *suite, const char *name) {
    SCOPED_ARENA(scratch);
    const char *rest = NULL;
    bool is_set_aside = layout_problem_of(&scratch, name, &rest) && is_reserved(rest);
    return !is_set_aside && may_be_solver(suite, name);
}

static int compare_matches(const void *a, const void *b) {
    return natural_compare(((const MatchedSolver *)a)->id, ((const MatchedSolver *)b)->id);
}

/* Returns the solvers that the patterns match, sorted by problem. If `id` is not NULL, it returns
 * only that problem's. */
static MatchedSolvers find_matches(Arena *arena, const Suite *suite, const char *id) {
    Strings names = {0};
    FOR_EACH(pattern, &suite->solver_patterns) {
        pattern_add_paths(arena, pattern, id, suite->root, &names);
    }
    MatchedSolvers matches = {0};
    FOR_EACH(name, &names) {
        const char *owner = is_solver(suite, *name) ? suite_problem_of(arena, suite, *name) : NULL;
        if (owner && (!id || strcmp(owner, id) == 0)) {
            LIST_PUSH(arena, &matches, (MatchedSolver){owner, *name});
        }
    }
    LIST_SORT(&matches, compare_matches);
    return matches;
}

/* Returns why a file that looks like a solver is not one, or NULL for any other file. */
static const char *why_no_solver(const char *name) {
    static const char other_languages[] = ".kts .rb .swift .scala .php .dart .hs .ml .lua "
                                          ".pl .pas .jl .zig .nim .ex .exs .erl "
                                          ".rkt .clj .fs .sql .ipynb .tsx .jsx .mts";
    SCOPED_ARENA(scratch);
    Text extension = text_of(path_extension(name));
    if (text_is_any_case(extension, ".txt") && language_of_file(path_stem(&scratch, name))) {
        return "remove the .txt from its name";
    }
    bool is_unknown = !language_of_file(name) && text_is_one_of(extension, other_languages);
    return is_unknown ? "judge has no language with its extension, and \"languages\" in " SUITE_FILE
                        " can add one"
                      : NULL;
}

static void note_unjudged(Arena *arena, const Suite *suite, const char *name, const char *why,
                          Target *target) {
    if (why && !is_excluded(suite, name)) {
        strings_printf(arena, &target->unjudged,
                       "%s is not judged: %s. If it is not a solver, list it under "
                       "\"exclude\" in " SUITE_FILE,
                       printable_line(arena, name), why);
    }
}

/* Adds the solvers in a folder of the suite to `names`, and notes the files that only look like
 * solvers. */
static void list_solvers(Arena *arena, const Suite *suite, const char *folder, Strings *names,
                         Target *target) {
    SCOPED_ARENA(scratch);
    Strings files = layout_names_in(&scratch, path_join(&scratch, suite->root, folder));
    FOR_EACH(file, &files) {
        const char *name = path_join(&scratch, folder, *file);
        if (may_be_solver(suite, name)) {
            LIST_PUSH(arena, names, string_copy(arena, name));
        } else {
            note_unjudged(arena, suite, name, why_no_solver(name), target);
        }
    }
}

static SourceFile solver_named(Arena *arena, const Suite *suite, const char *name) {
    const char *path = path_join(arena, suite->root, name);
    return (SourceFile){.path = path, .name = name, .language = language_of_file(path)};
}

static Strings list_wrong_solvers(Arena *arena, const Suite *suite, Target *target) {
    Strings names = {0};
    const char *folder = path_join(arena, layout_problem_folder(arena, target->id), "wrong");
    list_solvers(arena, suite, folder, &names, target);
    return names;
}

SourceFiles suite_wrong_solvers(Arena *arena, const Suite *suite, const char *id) {
    Strings names = list_wrong_solvers(arena, suite, &(Target){.id = id});
    SourceFiles solvers = {0};
    FOR_EACH(name, &names) {
        LIST_PUSH(arena, &solvers, solver_named(arena, suite, *name));
    }
    return solvers;
}

void suite_note_unjudged_wrong(Arena *arena, const Suite *suite, Target *target) {
    list_wrong_solvers(arena, suite, target);
}

/* This is only for a problem without solvers. Beside a solver, such files are probably its
 * modules. */
static void note_sources_in_subfolders(Arena *arena, const Suite *suite, Target *target) {
    SCOPED_ARENA(scratch);
    const char *folder = layout_problem_folder(&scratch, target->id);
    const char *path = path_join(&scratch, suite->root, folder);
    Strings sources = layout_sources_below(&scratch, path);
    FOR_EACH(source, &sources) {
        const char *name = path_join(&scratch, folder, *source);
        if (strchr(*source, '/') && is_solver(suite, name)) {
            note_unjudged(arena, suite, name,
                          "move it up into the problem's folder, or add a pattern to \"solvers\"",
                          target);
        }
    }
}

/* Takes the problem's own matches off the start of `matches`. */
static Target make_target(Arena *arena, const Suite *suite, const char *id,
                          MatchedSolvers *matches) {
    SCOPED_ARENA(scratch);
    Target target = {.id = id};
    Strings names = {0};
    for (; matches->count && strcmp(matches->items->id, id) == 0;
         matches->items++, matches->count--) {
        LIST_PUSH(arena, &names, matches->items->name);
    }
    list_solvers(arena, suite, layout_problem_folder(&scratch, id), &names, &target);
    if (names.count == 0) {
        note_sources_in_subfolders(arena, suite, &target);
    }
    strings_sort_unique(&names);
    Strings tools = names.count ? settings_tool_paths(&scratch, suite, id) : (Strings){0};
    FOR_EACH(name, &names) {
        SourceFile solver = solver_named(arena, suite, *name);
        const char *real = tools.count ? path_real(&scratch, solver.path) : NULL;
        if (!real || !strings_contain(&tools, real)) {
            LIST_PUSH(arena, &target.solvers, solver);
        }
    }
    return target;
}

Target suite_target(Arena *arena, const Suite *suite, const char *id) {
    MatchedSolvers matches = find_matches(arena, suite, id);
    return make_target(arena, suite, id, &matches);
}

Targets suite_targets(Arena *arena, const Suite *suite) {
    MatchedSolvers matches = find_matches(arena, suite, NULL);
    Strings ids = layout_ids(arena, suite->root);
    FOR_EACH(match, &matches) {
        LIST_PUSH(arena, &ids, match->id);
    }
    strings_sort_unique(&ids);
    Targets targets = {0};
    FOR_EACH(id, &ids) {
        LIST_PUSH(arena, &targets, make_target(arena, suite, *id, &matches));
    }
    return targets;
}
