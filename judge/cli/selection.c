#include "cli/selection.h"

#include "base/path.h"
#include "suite/layout.h"
#include "suite/operands.h"

enum {
    MOST_NAMED_ORPHANS = 10
};

bool select_targets(Arena *arena, const Options *options, Suite *suite, Targets *targets,
                    Error *error) {
    Selection selection = {
        .words = options->words,
        .cases_path = options->cases_path,
        .language = options->language ? language_named(text_of(options->language)) : NULL,
    };
    return suite_find(arena, suite, error) &&
           suite_select(arena, suite, &selection, targets, error);
}

bool select_one_target(Arena *arena, const Options *options, Suite *suite, Target *target,
                       Error *error) {
    Targets targets;
    if (!select_targets(arena, options, suite, &targets, error)) {
        return false;
    }
    if (targets.count != 1) {
        const char *command = options->command->name;
        return error_set(error, "name one problem to %s, as in `judge %s %s`", command, command,
                         targets.count ? targets.items[0].id : "ID");
    }
    *target = targets.items[0];
    return target->solvers.count ||
           error_set(error, "%s", explain_no_solver(arena, options, target));
}

bool select_against(Arena *arena, const Options *options, const Suite *suite, const char *id,
                    SourceFile *against, Error *error) {
    const char *word = options->against;
    if (!word) {
        return true;
    }
    const char *beside = path_join(arena, layout_problem_folder(arena, id), word);
    if (suite->root && !path_exists(word) && path_is_file(path_join(arena, suite->root, beside))) {
        word = beside;
    }
    Operands words = {0};
    bool holds_cases = layout_role(word) != ROLE_NONE;
    if (!holds_cases && !operands_read(arena, suite, &(Strings){&word, 1}, &words, error)) {
        return false;
    }
    if (words.files.count != 1) {
        return error_set(error, "--against takes one solver's file, and \"%s\" is none", word);
    }
    *against = words.files.items[0].file;
    return true;
}

void warn_of_unjudged_files(Console *console, const Targets *targets) {
    FOR_EACH(target, targets) {
        FOR_EACH(sentence, &target->unjudged) {
            console_print_warning(console, *sentence);
        }
    }
}

/* The suite is asked again because --language may have taken the target's solvers away. */
static bool has_only_cases(Arena *arena, const Suite *suite, const Target *target) {
    if (target->solvers.count) {
        return false;
    }
    const char *folder = layout_problem_folder(arena, target->id);
    return !path_is_folder(path_join(arena, suite->root, folder)) &&
           suite_target(arena, suite, target->id).solvers.count == 0;
}

void warn_of_orphan_cases(Console *console, const Suite *suite, const Targets *targets) {
    SCOPED_ARENA(scratch);
    Strings named = {0};

    FOR_EACH(target, targets) {
        if (has_only_cases(&scratch, suite, target)) {
            LIST_PUSH(&scratch, &named, printable_line(&scratch, target->id));
        }
    }
    if (named.count) {
        console_print_warning(
            console, string_printf(&scratch,
                                   "these cases in " CASES_FOLDER "/ were not run, as they have no "
                                   "solver and no folder in " PROBLEMS_FOLDER "/: %s. Correct a "
                                   "misspelt name, or make the folder",
                                   strings_join_some(&scratch, &named, ", ", MOST_NAMED_ORPHANS)));
    }
}

const char *explain_no_solver(Arena *arena, const Options *options, const Target *target) {
    if (options->language) {
        return string_printf(arena, "%s has no %s solver; `judge list` shows the ones it has",
                             target->id, options->language);
    }
    Strings line = {0};
    STRINGS_ADD(arena, &line, "judge", "run", target->id, "FILE");
    return string_printf(arena, "%s has no solver; put one in problems/%s/, or name one: `%s`",
                         target->id, target->id, shell_join(arena, &line));
}

static const char *explain_no_match(Arena *arena, const char *glob, const Suite *suite,
                                    const Target *target) {
    SCOPED_ARENA(scratch);
    Problem problem;
    Error error = {.arena = &scratch};
    Strings names = {0};
    if (problem_load(&scratch, suite, target, &(Overrides){0}, &problem, &error)) {
        FOR_EACH(test, &problem.cases) {
            LIST_PUSH(&scratch, &names, test->name);
        }
    }
    const char *nearest = strings_nearest(&names, text_of(glob));
    if (nearest) {
        return string_printf(arena, "no case matches \"%s\"; did you mean \"%s\"?", glob, nearest);
    }
    return string_printf(arena,
                         "no case matches \"%s\"; --case takes a whole name or a pattern such as "
                         "'*big*', and `judge run -v` shows the names",
                         glob);
}

const char *explain_no_runs(Arena *arena, const Options *options, const Suite *suite,
                            const Targets *targets) {
    FOR_EACH(target, targets) {
        if (target->solvers.count && options->case_glob) {
            return explain_no_match(arena, options->case_glob, suite, target);
        }
    }
    if (options->language) {
        return string_printf(arena, "there is no %s solver to run; `judge list` shows the solvers",
                             options->language);
    }
    if (targets->count) {
        return "no problem has a solver; put a source file in problems/ID/, or name one: "
               "`judge run ID FILE`";
    }
    return "the suite has no problems; put cases in testcases/ID.json and a solver in problems/ID/";
}
