/* A package's data/ folder. The samples become one group, and the secret cases another; where the
 * problem is scored, each folder of them is a group. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/kattis/kattis_groups.h"
#include "results/stress_results.h"
#include "suite/case_overrides.h"
#include "suite/case_setup.h"
#include "value/json.h"

#define CASE_KEYS                                                                                  \
    "args full_feedback input_validator_args input_validator_flags output_validator_args "         \
    "output_validator_flags"
#define GROUP_KEYS                                                                                 \
    CASE_KEYS " max_score score_aggregation require_pass scoring on_reject grading grader_flags "  \
              "accept_score reject_score range"

/* Links can make a small tree look endless. */
enum {
    DATA_DEPTH_LIMIT = 8,
    DATA_ENTRY_LIMIT = 100000,
};

typedef struct Walk {
    Package *package;
    DataGroups groups;
    size_t entry_count;
    Strings other_kinds; /* of files, which are not carried over */
    Strings strays;      /* files that belong to a case which is not there */
} Walk;

/* A folder of the package, and where its cases go. */
typedef struct Folder {
    const DataScope *scope;
    DataGroup *group;
    const char *destination;
    int depth;
} Folder;

static bool open_scope(Package *package, const DataScope *parent, const char *path,
                       const DataScope **opened) {
    DataScope *scope = ARENA_NEW(package->arena, DataScope);
    *scope = (DataScope){parent, path, NULL};
    *opened = scope;
    const char *file = path_join(package->arena, path, "test_group.yaml");
    file =
        package_has_file(package, file) ? file : path_join(package->arena, path, "testdata.yaml");
    if (!package_read_yaml(package, file, &scope->settings)) {
        return false;
    }
    package_note_other_keys(package, scope->settings, GROUP_KEYS, "a group");
    return true;
}

static Folder start_group(Walk *walk, const DataScope *scope, const char *name) {
    Arena *arena = walk->package->arena;
    DataGroup *group = ARENA_NEW(arena, DataGroup);
    *group = (DataGroup){name, scope, strcmp(scope->path, "data/sample") == 0, 0};
    FOR_EACH(earlier, &walk->groups) {
        if (strcmp((*earlier)->name, group->name) == 0) {
            group->name = string_printf(arena, "%s-%zu", group->name, walk->groups.count);
        }
    }
    LIST_PUSH(arena, &walk->groups, group);
    return (Folder){scope, group, group->name, 0};
}

static bool read_case_file(Package *package, const char *path, Text *bytes) {
    if (!package_has_file(package, path)) {
        return error_in_file(package->error, package_shown(package, path),
                             "a case's file must be a plain file");
    }
    return file_read(package->arena, package_find(package, path), bytes, package->error);
}

static bool add_file_as_json(Package *package, const char *path, Buffer *json) {
    Text bytes = {0};
    return read_case_file(package, path, &bytes) &&
           (json_add_case_value(json, bytes, true) ||
            error_in_file(package->error, package_shown(package, path),
                          "the .in and .ans of a case with arguments or files must be UTF-8"));
}

/* Adds the files in `folder` and below it, by their paths from `top`. */
static bool read_case_files(Package *package, const char *top, const char *folder, int depth,
                            NamedFiles *files) {
    Strings paths = package_list(package, folder);
    FOR_EACH(path, &paths) {
        NamedFile file = {.name = path_below(top, *path)};
        if (depth < DATA_DEPTH_LIMIT && files->count < DATA_ENTRY_LIMIT &&
            package_has_folder(package, *path)) {
            if (!read_case_files(package, top, *path, depth + 1, files)) {
                return false;
            }
        } else if (read_case_file(package, *path, &file.content)) {
            LIST_PUSH(package->arena, files, file);
        } else {
            return false;
        }
    }
    return true;
}

/* Only a JSON case can have arguments and files. */
static bool add_json_case(Package *package, const char *base, const Strings *arguments,
                          DraftCase test) {
    Arena *arena = package->arena;
    Buffer input = {.arena = arena};
    Buffer expected = {.arena = arena};
    Buffer more = {.arena = arena};
    CaseSetup setup = {.argv = *arguments};
    const char *folder = string_printf(arena, "%s.files", base);
    const char *answer = string_printf(arena, "%s.ans", base);
    if (!add_file_as_json(package, string_printf(arena, "%s.in", base), &input) ||
        (package_has_file(package, answer) && !add_file_as_json(package, answer, &expected)) ||
        !read_case_files(package, folder, folder, 0, &setup.files)) {
        return false;
    }
    case_setup_add_json(&more, &setup, ", ");
    test.input = buffer_text(&input);
    test.expected = buffer_text(&expected);
    test.more = buffer_text(&more);
    LIST_PUSH(arena, &package->draft.cases, test);
    return true;
}

static bool add_case(Walk *walk, const Folder *folder, const char *input) {
    Package *package = walk->package;
    Arena *arena = package->arena;
    const char *base = text_copy(arena, text_between(input, path_extension(input)));
    const char *answer = string_printf(arena, "%s.ans", base);
    const char *name =
        path_join(arena, folder->destination, safe_file_name(arena, path_name(base)));
    DataScope scope = {folder->scope, base, NULL};
    if (!package_read_yaml(package, string_printf(arena, "%s.yaml", base), &scope.settings)) {
        return false;
    }
    bool has_answer = package_has_file(package, answer);
    if (!has_answer && !package_is(package, "interactive")) {
        return error_in_file(package->error, package_shown(package, input),
                             "this input has no answer: %s is missing, or leads out of the package",
                             path_name(answer));
    }
    package_note_other_keys(package, scope.settings, CASE_KEYS, "a case");
    if (!kattis_describe_case(package, folder->group, &scope, name)) {
        return false;
    }
    const Yaml *flags = scope_setting(&scope, "input_validator_args", "input_validator_flags");
    package->has_input_flags |= flags && (text_of(flags->scalar).size || flags->items.count);
    folder->group->case_count++;
    Strings arguments = yaml_words(arena, scope_setting(&scope, "args", NULL));
    if (arguments.count || package_has_folder(package, string_printf(arena, "%s.files", base))) {
        package->has_input_flags = true;
        return add_json_case(package, base, &arguments,
                             (DraftCase){.name = name, .group = folder->group->name});
    }
    draft_add_case_files(arena, &package->draft, name, package_find(package, input),
                         has_answer ? package_find(package, answer) : NULL);
    return true;
}

static bool walk_folder(Walk *walk, const Folder *folder);

static bool walk_subfolder(Walk *walk, const Folder *folder, const char *path) {
    Package *package = walk->package;
    const char *name = safe_file_name(package->arena, path_name(path));
    Folder inner = {NULL, folder->group, path_join(package->arena, folder->destination, name),
                    folder->depth + 1};
    if (inner.depth > DATA_DEPTH_LIMIT) {
        return error_in_file(package->error, package_shown(package, path),
                             "its folders are more than %d deep, or a link leads in a circle",
                             DATA_DEPTH_LIMIT);
    }
    if (!open_scope(package, folder->scope, path, &inner.scope)) {
        return false;
    }
    bool is_scored = package_is(package, "scoring") && !folder->group->is_sample &&
                     (inner.scope->settings || package->is_legacy);
    if (is_scored && is_secret_folder(folder->scope)) {
        inner = start_group(walk, inner.scope, name);
    } else if (is_scored) {
        draft_note(package->arena, &package->draft,
                   "the groups within %s are scored as one: check its entry in \"groups\"",
                   folder->group->scope->path);
    }
    return walk_folder(walk, &inner);
}

static bool is_group_file(const char *path) {
    return text_is_one_of(text_of(path_name(path)), "testdata.yaml test_group.yaml");
}

static void note_other_file(Walk *walk, const Folder *folder, const char *path) {
    Arena *arena = walk->package->arena;
    Text extension = text_of(path_extension(path));
    bool is_shown = has_full_feedback(folder->scope, folder->group->is_sample) &&
                    text_is_one_of(extension, ".out .statement .interaction");
    if (is_shown || is_group_file(path)) {
        return;
    }
    if (!text_is_one_of(extension, ".ans .yaml .files")) {
        LIST_PUSH(arena, &walk->other_kinds,
                  extension.size ? string_printf(arena, "data/**/*%s", extension.data) : path);
        return;
    }
    Text base = text_between(path, extension.data);
    if (!package_has_file(walk->package, string_printf(arena, "%.*s.in", TEXT_FORMAT(base)))) {
        LIST_PUSH(arena, &walk->strays, path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return compare_lexicographically(*(const char *const *)a, *(const char *const *)b);
}

static bool walk_folder(Walk *walk, const Folder *folder) {
    Package *package = walk->package;
    Strings paths = package_list(package, folder->scope->path);
    if (paths.count) {
        qsort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    }
    walk->entry_count += paths.count;
    if (walk->entry_count > DATA_ENTRY_LIMIT) {
        return error_set(package->error, "it has more than %d files of data, the most to import",
                         DATA_ENTRY_LIMIT);
    }
    bool is_well = true;
    for (size_t i = 0; is_well && i < paths.count; i++) {
        const char *path = paths.items[i];
        Text extension = text_of(path_extension(path));
        if (!text_is(extension, ".files") && package_has_folder(package, path)) {
            is_well = walk_subfolder(walk, folder, path);
        } else if (text_is(extension, ".in") && package_has_file(package, path)) {
            is_well = add_case(walk, folder, path);
        } else if (package_find(package, path)) {
            note_other_file(walk, folder, path);
        }
    }
    return is_well;
}

bool kattis_add_cases(Package *package) {
    Walk walk = {.package = package};
    const DataScope *data = NULL;
    /* The oldest packages have the groups' settings in problem.yaml. */
    DataScope top = {NULL, ".", yaml_member(package->metadata, "grading")};
    if (!open_scope(package, &top, "data", &data)) {
        return false;
    }
    Strings paths =
        package_list(package, package_use_folder(package, (const char *[]){"data", NULL}));
    FOR_EACH(path, &paths) {
        const DataScope *scope = NULL;
        if (strcmp(*path, "data/sample") != 0 && strcmp(*path, "data/secret") != 0) {
            STRINGS_ADD(package->arena, &walk.other_kinds, is_group_file(*path) ? NULL : *path);
            continue;
        }
        if (!open_scope(package, data, *path, &scope)) {
            return false;
        }
        Folder folder = start_group(&walk, scope, path_name(*path));
        if (!walk_folder(&walk, &folder)) {
            return false;
        }
    }
    if (!package->draft.case_files.count && !package->draft.cases.count) {
        const char *ignored = package_ignored(package);
        return error_set(package->error, "it has no cases: %s",
                         ignored ? ignored
                                 : "no NAME.in is in data/sample or data/secret. If a script makes "
                                   "them, run that first");
    }
    strings_sort_unique(&walk.other_kinds);
    draft_note_left_out(package->arena, &package->draft, &walk.other_kinds, "it is no case");
    draft_note_left_out(package->arena, &package->draft, &walk.strays, "no NAME.in is beside it");
    draft_set_string(package->arena, &package->draft, "case_order", text_of("lexicographic"));
    return kattis_add_groups(package, &walk.groups);
}
