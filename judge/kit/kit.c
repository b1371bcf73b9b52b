#include "kit/kit.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "import/draft/new_problem.h"
#include "suite/json_file.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "value/json.h"

static void add_secret(Kit *kit, const char *path) {
    STRINGS_ADD(kit->arena, &kit->secrets, path ? path_real(kit->arena, path) : NULL);
}

/* A library or a tool of one problem may hold the secrets of another. */
static void list_secrets(Kit *kit) {
    Arena *arena = kit->arena;
    Strings ids = layout_ids(arena, kit->suite->root);
    FOR_EACH(id, &ids) {
        Problem problem = settings_peek(arena, kit->suite, *id);
        SourceFiles wrong = suite_wrong_solvers(arena, kit->suite, *id);
        add_secret(kit, problem.reference.path);
        add_secret(kit, problem.generator.path);
        FOR_EACH(test, &problem.hidden_tests) {
            add_secret(kit, test->path);
        }
        FOR_EACH(solver, &wrong) {
            add_secret(kit, solver->path);
        }
    }
}

static void add_suite_file(Kit *kit) {
    static const char *const carried[] = {"encoding", "languages"};
    Arena *arena = kit->arena;
    Buffer json = {.arena = arena};
    JsonFile file;
    Text object = {0};
    json_file_read_object(arena, path_join(arena, kit->suite->root, SUITE_FILE), SUITE_FILE, &file,
                          &object, &(Error){.arena = arena});
    buffer_add_string(&json, "{\n  \"kit\": true");
    FOR_EACH_ROW(key, carried) {
        Text value = json_member(object, *key);
        if (value.size) {
            buffer_printf(&json, ",\n  \"%s\": %.*s", *key, TEXT_FORMAT(value));
        }
    }
    buffer_add_string(&json, "\n}\n");
    kit_add(kit, SUITE_FILE, buffer_text(&json));
}

/* A statement comes with the pictures beside it that it names. */
static bool add_statement(Kit *kit, const Problem *problem, Error *error) {
    Arena *arena = kit->arena;
    const char *folder = layout_problem_folder(arena, problem->id);
    const char *own = path_join(arena, kit->suite->root, folder);
    Strings names = layout_names_in(arena, own);
    Text statement = {0};
    file_read(arena, path_join(arena, own, "statement.md"), &statement, &(Error){.arena = arena});
    LIST_KEEP(
        name, &names,
        (layout_name_is_one_of(text_of(path_stem(arena, *name)), "statement") &&
         !layout_is_source(*name)) ||
            (layout_name_is_one_of(text_of(path_extension(*name)), ".png .jpg .jpeg .gif .svg") &&
             text_find(statement, *name)));
    return LIST_ALL(
        name, &names,
        kit_copy(kit, path_join(arena, folder, *name), path_join(arena, own, *name), error));
}

/* Several problems may be in one file, so it only says what each asks for. */
static void add_outline_starter(Kit *kit, const Problem *problem, const Language *language,
                                const char *name) {
    Buffer text = {.arena = kit->arena};
    NamedFile *known = LIST_FIND(file, &kit->files, !strcmp(file->name, name));
    const char *comment = language->line_comment ? language->line_comment : "#";
    buffer_add(&text, known ? known->content : text_of(""));
    buffer_printf(&text, "%s Your code for %s goes here.\n", comment,
                  printable_line(kit->arena, problem->id));
    FOR_EACH(signature, &problem->signatures) {
        buffer_printf(&text, "%s %s\n", comment, signature_format(kit->arena, signature));
    }
    if (problem->forbidden_names.count) {
        buffer_printf(
            &text, "%s This file may not use: %s\n", comment,
            printable_line(kit->arena, strings_join(kit->arena, &problem->forbidden_names, ", ")));
    }
    buffer_add_char(&text, '\n');
    if (known) {
        known->content = buffer_text(&text);
    }
    kit_add(kit, name, buffer_text(&text));
}

/* A problem's "file" lies at the top of the kit, and any other starter in the problem's folder. */
static bool add_starters(Kit *kit, const Problem *problem, Error *error) {
    Arena *arena = kit->arena;
    const char *folder = problem->file ? "." : layout_problem_folder(arena, problem->id);
    if (problem->starters.count) {
        return LIST_ALL(given, &problem->starters,
                        kit_copy(kit, path_join(arena, folder, given->name), given->path, error));
    }
    const Language *language =
        problem_has_tests(problem) ? language_default() : new_problem_language(kit->suite, problem);
    const char *stem = problem->file ? problem->file : problem->id;
    const char *name =
        path_join(arena, folder, string_printf(arena, "%s%s", stem, language->extensions[0]));
    DraftFile starter;
    bool is_function_in_file = problem->file && !problem_is_text(problem);
    if (!is_function_in_file && !problem_has_tests(problem) &&
        new_problem_starter(arena, problem, language, &starter, &(Strings){0},
                            &(Error){.arena = arena})) {
        kit_add(kit, name, starter.content);
    } else {
        add_outline_starter(kit, problem, language, name);
    }
    return true;
}

static bool add_problem(Kit *kit, TaskContext *context, const Target *target,
                        CommandFailure *failure) {
    Arena *arena = kit->arena;
    Error error = {.arena = arena};
    LoadedProblem loaded = loaded_problem_of(context, target, 1);
    *failure = (CommandFailure){EXIT_BAD_INPUT, loaded_problem_load(arena, &loaded)};
    if (!failure->message && loaded.broken_tool) {
        *failure =
            (CommandFailure){EXIT_JUDGE_FAULT, string_copy(arena, loaded.broken_tool->message)};
    }
    if (!failure->message &&
        !(kit_add_cases(kit, &loaded, &error) && kit_add_settings(kit, &loaded, &error) &&
          add_statement(kit, &loaded.problem, &error) &&
          add_starters(kit, &loaded.problem, &error))) {
        failure->message = text_printable(arena, text_of(error_describe(arena, &error)));
    }
    loaded_problem_leave(&loaded);
    return !failure->message;
}

bool kit_make(Kit *kit, const Targets *targets, const EngineOptions *options,
              CommandFailure *failure) {
    TaskContext context;
    list_secrets(kit);
    add_suite_file(kit);
    task_context_open(&context, kit->suite, targets, options);
    bool is_made = LIST_ALL(target, targets, add_problem(kit, &context, target, failure));
    task_context_close(&context);
    return is_made;
}
