#include "suite/solvers.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "suite/layout.h"
#include "suite/suite_settings.h"

/* The folders in problems/ID/ that no pattern takes solvers from. */
static const char *const reserved_folders[] = {"tools", "wrong"};

/* A file that a pattern found. */
typedef struct Match {
    const char *id;
    const char *name;
} Match;

typedef LIST_OF(Match) Matches;

static const SuiteSettings *settings_of(const Catalog *catalog) {
    static const SuiteSettings none;
    return catalog->suite->settings ? catalog->suite->settings : &none;
}

const Strings *catalog_ids(Catalog *catalog) {
    if (!catalog->has_ids) {
        catalog->ids = layout_ids(catalog->arena, catalog->suite->root);
        catalog->has_ids = true;
    }
    return &catalog->ids;
}

static const char *longer(const char *a, const char *b) {
    return !a || strlen(b) > strlen(a) ? b : a;
}

static const char *problem_by_pattern(const Catalog *catalog, const char *name) {
    SCOPED_ARENA(scratch);
    const char *known = NULL;
    const char *guess = NULL;
    FOR_EACH(pattern, &settings_of(catalog)->solvers) {
        Strings ids = pattern_ids(&scratch, pattern, name);
        bool is_first = !guess;
        FOR_EACH(id, &ids) {
            known = layout_has_problem(catalog->suite->root, *id) ? longer(known, *id) : known;
            guess = is_first && !layout_ignores(*id) ? longer(guess, *id) : guess;
        }
    }
    return string_copy(catalog->arena, known ? known : guess);
}

static bool is_reserved(const char *rest) {
    for (size_t i = 0; i < COUNT_OF(reserved_folders); i++) {
        if (path_below(reserved_folders[i], rest)) {
            return true;
        }
    }
    return false;
}

const char *catalog_problem_of(Catalog *catalog, const char *name) {
    const char *rest = NULL;
    const char *holder = layout_problem_of(catalog->arena, name, &rest);
    if (holder && (!strchr(rest, '/') || is_reserved(rest))) {
        return holder;
    }
    const char *matched = problem_by_pattern(catalog, name);
    return matched ? matched : holder;
}

static bool is_excluded(const Catalog *catalog, const char *name) {
    FOR_EACH(pattern, &settings_of(catalog)->excluded) {
        if (pattern_matches(pattern, NULL, name)) {
            return true;
        }
    }
    return false;
}

/* A broken link counts, so that its run says what is wrong with it. */
static bool may_be_solver(const Catalog *catalog, const char *name) {
    SCOPED_ARENA(scratch);
    if (!layout_is_solver_name(path_name(name)) || is_excluded(catalog, name)) {
        return false;
    }
    const char *path = path_join(&scratch, catalog->suite->root, name);
    return path_is_file(path) || (path_is_link(path) && !path_exists(path));
}

static bool is_solver(const Catalog *catalog, const char *name) {
    SCOPED_ARENA(scratch);
    const char *rest = NULL;
    bool is_set_aside = layout_problem_of(&scratch, name, &rest) && is_reserved(rest);
    return !is_set_aside && may_be_solver(catalog, name);
}

SourceFiles suite_wrong_solvers(Arena *arena, const Suite *suite, const char *id) {
    Catalog catalog = {.arena = arena, .suite = suite};
    const char *folder = path_join(arena, layout_problem_folder(arena, id), "wrong");
    Strings files = layout_names_in(arena, path_join(arena, suite->root, folder));
    SourceFiles solvers = {0};
    FOR_EACH(file, &files) {
        const char *name = path_join(arena, folder, *file);
        const char *path = path_join(arena, suite->root, name);
        if (may_be_solver(&catalog, name)) {
            LIST_PUSH(arena, &solvers,
                      (SourceFile){.path = path, .name = name, .language = language_of_file(path)});
        }
    }
    return solvers;
}

static int compare_matches(const void *a, const void *b) {
    return natural_compare(((const Match *)a)->id, ((const Match *)b)->id);
}

/* In the order of their ids. With an `id`, only that problem's. */
static Matches find_matches(Catalog *catalog, const char *id) {
    Strings names = {0};
    FOR_EACH(pattern, &settings_of(catalog)->solvers) {
        pattern_add_paths(catalog->arena, pattern, id, catalog->suite->root, &names);
    }
    Matches matches = {0};
    FOR_EACH(name, &names) {
        const char *owner = is_solver(catalog, *name) ? catalog_problem_of(catalog, *name) : NULL;
        if (owner && (!id || strcmp(owner, id) == 0)) {
            LIST_PUSH(catalog->arena, &matches, (Match){owner, *name});
        }
    }
    if (matches.count) {
        qsort(matches.items, matches.count, sizeof *matches.items, compare_matches);
    }
    return matches;
}

/* Why a file whose name suggests a solver is none. NULL for any other file. */
static const char *why_no_solver(const char *name) {
    static const char other_languages[] = ".kt .kts .cs .rb .swift .scala .php .dart .hs .ml .lua "
                                          ".pl .pas .jl .zig .nim .ex .exs .erl "
                                          ".rkt .clj .fs .sql .ipynb .tsx .jsx .mts";
    SCOPED_ARENA(scratch);
    Text extension = text_of(path_extension(name));
    if (text_is_any_case(extension, ".txt") && language_of_file(path_stem(&scratch, name))) {
        return "remove the .txt from its name";
    }
    bool is_unknown = !language_of_file(name) && text_is_one_of(extension, other_languages);
    return is_unknown ? "judge has no language with its extension" : NULL;
}

static void note_unjudged(const Catalog *catalog, const char *name, const char *why,
                          Target *target) {
    if (why && !is_excluded(catalog, name)) {
        LIST_PUSH(catalog->arena, &target->unjudged,
                  string_printf(catalog->arena,
                                "%s is not judged: %s. If it is no solver, list it under "
                                "\"exclude\" in " SUITE_FILE,
                                printable_line(catalog->arena, name), why));
    }
}

static void add_own_solvers(const Catalog *catalog, Target *target, Strings *names) {
    SCOPED_ARENA(scratch);
    const char *folder = layout_problem_folder(&scratch, target->id);
    Strings files = layout_names_in(&scratch, path_join(&scratch, catalog->suite->root, folder));
    FOR_EACH(file, &files) {
        const char *name = path_join(&scratch, folder, *file);
        if (is_solver(catalog, name)) {
            LIST_PUSH(catalog->arena, names, string_copy(catalog->arena, name));
        } else {
            note_unjudged(catalog, name, why_no_solver(name), target);
        }
    }
}

void suite_note_unjudged_wrong(Arena *arena, const Suite *suite, Target *target) {
    SCOPED_ARENA(scratch);
    Catalog catalog = {.arena = arena, .suite = suite};
    const char *folder = path_join(&scratch, layout_problem_folder(&scratch, target->id), "wrong");
    Strings files = layout_names_in(&scratch, path_join(&scratch, suite->root, folder));
    FOR_EACH(file, &files) {
        const char *name = path_join(&scratch, folder, *file);
        if (!may_be_solver(&catalog, name)) {
            note_unjudged(&catalog, name, why_no_solver(name), target);
        }
    }
}

/* For a problem with no solver. Beside a solver, such files are most likely its modules. */
static void note_sources_in_subfolders(const Catalog *catalog, Target *target) {
    SCOPED_ARENA(scratch);
    const char *folder = layout_problem_folder(&scratch, target->id);
    const char *path = path_join(&scratch, catalog->suite->root, folder);
    Strings sources = layout_sources_below(&scratch, path);
    FOR_EACH(source, &sources) {
        const char *name = path_join(&scratch, folder, *source);
        if (strchr(*source, '/') && is_solver(catalog, name)) {
            note_unjudged(catalog, name,
                          "move it up into the problem's folder, or add a pattern to \"solvers\"",
                          target);
        }
    }
}

/* `names` are the problem's solvers that patterns found. */
static Target make_target(const Catalog *catalog, const char *id, Strings names) {
    SCOPED_ARENA(scratch);
    Target target = {.id = id};
    add_own_solvers(catalog, &target, &names);
    if (names.count == 0) {
        note_sources_in_subfolders(catalog, &target);
    }
    strings_sort_unique(&names);
    Strings tools = names.count ? settings_tool_paths(&scratch, catalog->suite, id) : (Strings){0};
    FOR_EACH(name, &names) {
        const char *path = path_join(catalog->arena, catalog->suite->root, *name);
        const char *real = tools.count ? path_real(&scratch, path) : NULL;
        if (!real || !strings_contain(&tools, real)) {
            LIST_PUSH(
                catalog->arena, &target.solvers,
                (SourceFile){.path = path, .name = *name, .language = language_of_file(path)});
        }
    }
    return target;
}

Target catalog_target(Catalog *catalog, const char *id) {
    Matches matches = find_matches(catalog, id);
    Strings names = {0};
    FOR_EACH(match, &matches) {
        LIST_PUSH(catalog->arena, &names, match->name);
    }
    return make_target(catalog, id, names);
}

Targets catalog_targets(Catalog *catalog) {
    Arena *arena = catalog->arena;
    Matches matches = find_matches(catalog, NULL);
    Strings ids = {0};
    strings_add_all(arena, &ids, catalog_ids(catalog));
    FOR_EACH(match, &matches) {
        LIST_PUSH(arena, &ids, match->id);
    }
    strings_sort_unique(&ids);

    Targets targets = {0};
    size_t next = 0;
    FOR_EACH(id, &ids) {
        Strings names = {0};
        for (; next < matches.count && strcmp(matches.items[next].id, *id) == 0; next++) {
            LIST_PUSH(arena, &names, matches.items[next].name);
        }
        LIST_PUSH(arena, &targets, make_target(catalog, *id, names));
    }
    return targets;
}
