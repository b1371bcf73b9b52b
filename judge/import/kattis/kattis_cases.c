/* Imports a package's data/ folder. The samples become one group and the secret cases another; in a
 * scoring problem, each folder of secret cases is a group.
 *
 * A case is copied as NAME.in and NAME.ans, unless it has arguments or files, which only a JSON
 * case can hold. Whatever else is special about one case goes into the key "case_overrides":
 * whether solvers see it, what they see of it, and its flags for the output validator. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "import/draft/draft_names.h"
#include "import/kattis/kattis_package.h"
#include "results/results.h"
#include "results/stress_results.h"
#include "suite/case_overrides.h"
#include "suite/case_setup.h"
#include "value/json.h"

#define WITHHELD_INPUT "(the interactor's input is not shown)"

#define CASE_KEYS                                                                                  \
    "args full_feedback input_validator_args input_validator_flags output_validator_args "         \
    "output_validator_flags"
#define GROUP_KEYS                                                                                 \
    CASE_KEYS " max_score score_aggregation require_pass scoring on_reject grading grader_flags "  \
              "accept_score reject_score range"

/* These bound the walk, since links can make a small tree endless. */
enum {
    DATA_DEPTH_LIMIT = 8,
    DATA_ENTRY_LIMIT = 100000,
};

typedef struct DataWalk {
    Package *package;
    DataGroups groups;
    size_t entry_count;
    Strings other_kinds; /* patterns of the files that are not imported */
    Strings orphans;     /* answers and settings that have no NAME.in */
} DataWalk;

/* A folder of test data, and the folder below testcases/ID/ that its cases go to. */
typedef struct DataFolder {
    const DataNode *node;
    DataGroup *group;
    const char *destination;
    int depth;
} DataFolder;

static bool open_node(Package *package, const DataNode *parent, const char *path,
                      const DataNode **opened) {
    DataNode *node = ARENA_NEW(package->arena, DataNode);
    *node = (DataNode){parent, path, NULL};
    *opened = node;
    const char *file = path_join(package->arena, path, "test_group.yaml");
    file =
        package_has_file(package, file) ? file : path_join(package->arena, path, "testdata.yaml");
    if (!package_read_yaml(package, file, &node->settings)) {
        return false;
    }
    package_note_other_keys(package, node->settings, GROUP_KEYS, "a group");
    return true;
}

static DataFolder start_group(DataWalk *walk, const DataNode *node, const char *name) {
    Arena *arena = walk->package->arena;
    DataGroup *group = ARENA_NEW(arena, DataGroup);
    *group = (DataGroup){name, node, strcmp(node->path, "data/sample") == 0, 0};
    FOR_EACH(earlier, &walk->groups) {
        if (strcmp((*earlier)->name, group->name) == 0) {
            group->name = string_printf(arena, "%s-%zu", group->name, walk->groups.count);
        }
    }
    LIST_PUSH(arena, &walk->groups, group);
    return (DataFolder){node, group, group->name, 0};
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

/* Adds a case that has arguments or files. `base` is its path without an extension. */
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
    LIST_PUSH(arena, &package->draft->cases, test);
    return true;
}

/* Reads the start of the case's file with this ending. `shown` is unchanged if there is none. */
static bool read_shown(Package *package, const char *base, const char *ending, const char **shown) {
    SCOPED_ARENA(scratch);
    const char *path = string_printf(&scratch, "%s%s", base, ending);
    Text text;
    if (!package_has_file(package, path)) {
        return true;
    }
    if (!file_read(&scratch, package_find(package, path), &text, package->error)) {
        return false;
    }
    *shown = text_printable(package->arena, utf8_head(text, 2 * (size_t)SHOWN_TEXT_LIMIT));
    return true;
}

/* Finds what solvers are shown in place of the case's own files. An interactive problem's .in and
 * .ans are for the interactor alone. */
static bool read_display(Package *package, const char *base, PackageCase *test) {
    const char *interaction = NULL;
    if (!read_shown(package, base, ".interaction", &interaction)) {
        return false;
    }
    if (interaction || package_is(package, "interactive")) {
        test->shown_input = interaction ? interaction : WITHHELD_INPUT;
        test->shown_expected = "";
    }
    return read_shown(package, base, ".in.statement", &test->shown_input) &&
           read_shown(package, base, ".out", &test->shown_expected) &&
           read_shown(package, base, ".ans.statement", &test->shown_expected);
}

/* Adds the case to the package's `cases`. */
static bool record_case(Package *package, const DataGroup *group, const DataNode *node,
                        const char *name) {
    Arena *arena = package->arena;
    const Yaml *flags = data_setting(node, "output_validator_args", "output_validator_flags");
    Strings own = yaml_words(arena, flags && flags->is_map ? yaml_member(flags, "flags") : flags);
    PackageCase test = {
        .name = name,
        .is_sample = group->is_sample,
        .is_hidden = !data_has_full_feedback(node, group->is_sample),
        .is_group_hidden = !data_has_full_feedback(group->node, group->is_sample),
        .flags = yaml_words(arena, yaml_member(package->metadata, "validator_flags")),
    };
    strings_add_all(arena, &test.flags, &own);
    if (!test.is_hidden && !read_display(package, node->path, &test)) {
        return false;
    }
    LIST_PUSH(arena, &package->cases, test);
    return true;
}

static bool add_case(DataWalk *walk, const DataFolder *folder, const char *input) {
    Package *package = walk->package;
    Arena *arena = package->arena;
    const char *base = text_copy(arena, text_between(input, path_extension(input)));
    const char *answer = string_printf(arena, "%s.ans", base);
    const char *name =
        path_join(arena, folder->destination, safe_file_name(arena, path_name(base)));
    DataNode node = {folder->node, base, NULL};
    if (!package_read_yaml(package, string_printf(arena, "%s.yaml", base), &node.settings)) {
        return false;
    }
    bool has_answer = package_has_file(package, answer);
    if (!has_answer && !package_is(package, "interactive")) {
        return error_in_file(package->error, package_shown(package, input),
                             "this input has no answer: %s is missing, or leads out of the package",
                             path_name(answer));
    }
    package_note_other_keys(package, node.settings, CASE_KEYS, "a case");
    if (!record_case(package, folder->group, &node, name)) {
        return false;
    }
    const Yaml *flags = data_setting(&node, "input_validator_args", "input_validator_flags");
    package->has_input_flags |= flags && (text_of(flags->scalar).size || flags->items.count);
    folder->group->case_count++;
    Strings arguments = yaml_words(arena, data_setting(&node, "args", NULL));
    if (arguments.count || package_has_folder(package, string_printf(arena, "%s.files", base))) {
        package->has_input_flags = true;
        return add_json_case(package, base, &arguments,
                             (DraftCase){.name = name, .group = folder->group->name});
    }
    draft_add_case_files(package->draft, name, package_find(package, input),
                         has_answer ? package_find(package, answer) : NULL);
    return true;
}

static bool walk_folder(DataWalk *walk, const DataFolder *folder);

static bool walk_subfolder(DataWalk *walk, const DataFolder *folder, const char *path) {
    Package *package = walk->package;
    const char *name = safe_file_name(package->arena, path_name(path));
    DataFolder inner = {NULL, folder->group, path_join(package->arena, folder->destination, name),
                        folder->depth + 1};
    if (inner.depth > DATA_DEPTH_LIMIT) {
        return error_in_file(package->error, package_shown(package, path),
                             "its folders are more than %d deep, or a link leads in a circle",
                             DATA_DEPTH_LIMIT);
    }
    if (!open_node(package, folder->node, path, &inner.node)) {
        return false;
    }
    bool is_scored = package_is(package, "scoring") && !folder->group->is_sample &&
                     (inner.node->settings || package->is_legacy);
    if (is_scored && data_is_secret_root(folder->node)) {
        inner = start_group(walk, inner.node, name);
    } else if (is_scored) {
        draft_note(package->draft,
                   "the groups within %s are scored as one: check its entry in \"groups\"",
                   folder->group->node->path);
    }
    return walk_folder(walk, &inner);
}

static bool is_group_file(const char *path) {
    return text_is_one_of(text_of(path_name(path)), "testdata.yaml test_group.yaml");
}

static void note_other_file(DataWalk *walk, const DataFolder *folder, const char *path) {
    Arena *arena = walk->package->arena;
    Text extension = text_of(path_extension(path));
    bool is_shown = data_has_full_feedback(folder->node, folder->group->is_sample) &&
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
        LIST_PUSH(arena, &walk->orphans, path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return compare_lexicographically(*(const char *const *)a, *(const char *const *)b);
}

static bool walk_folder(DataWalk *walk, const DataFolder *folder) {
    Package *package = walk->package;
    Strings paths = package_list(package, folder->node->path);
    LIST_SORT(&paths, compare_paths);
    walk->entry_count += paths.count;
    if (walk->entry_count > DATA_ENTRY_LIMIT) {
        return error_set(package->error, "it has more than %d files of data, which is the limit",
                         DATA_ENTRY_LIMIT);
    }
    bool is_ok = true;
    for (size_t i = 0; is_ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        Text extension = text_of(path_extension(path));
        if (!text_is(extension, ".files") && package_has_folder(package, path)) {
            is_ok = walk_subfolder(walk, folder, path);
        } else if (text_is(extension, ".in") && package_has_file(package, path)) {
            is_ok = add_case(walk, folder, path);
        } else if (package_find(package, path)) {
            note_other_file(walk, folder, path);
        }
    }
    return is_ok;
}

bool kattis_add_cases(Package *package) {
    DataWalk walk = {.package = package};
    const DataNode *data = NULL;
    /* The oldest packages have the groups' settings in problem.yaml. */
    DataNode top = {NULL, ".", yaml_member(package->metadata, "grading")};
    if (!open_node(package, &top, "data", &data)) {
        return false;
    }
    Strings paths = package_list(package, package_use_folder(package, "data", NULL));
    FOR_EACH(path, &paths) {
        const DataNode *node = NULL;
        if (strcmp(*path, "data/sample") != 0 && strcmp(*path, "data/secret") != 0) {
            STRINGS_ADD(package->arena, &walk.other_kinds, is_group_file(*path) ? NULL : *path);
            continue;
        }
        if (!open_node(package, data, *path, &node)) {
            return false;
        }
        DataFolder folder = start_group(&walk, node, path_name(*path));
        if (!walk_folder(&walk, &folder)) {
            return false;
        }
    }
    if (!package->draft->case_files.count && !package->draft->cases.count) {
        const char *ignored = package_ignored(package);
        return error_set(package->error, "it has no cases: %s",
                         ignored ? ignored
                                 : "no NAME.in is in data/sample or data/secret. If a script makes "
                                   "them, run that first");
    }
    strings_sort_unique(&walk.other_kinds);
    draft_note_left_out(package->draft, &walk.other_kinds, "it is not a case");
    draft_note_left_out(package->draft, &walk.orphans, "no NAME.in is beside it");
    draft_set_string(package->draft, "case_order", "lexicographic");
    return kattis_add_groups(package, &walk.groups);
}

static void add_key(Buffer *members, const char *key) {
    buffer_printf(members, "%s\"%s\": ", members->size ? ", " : "", key);
}

static void add_shown(Buffer *members, const char *key, const char *shown) {
    if (shown) {
        add_key(members, key);
        json_add_string(members, text_of(shown));
    }
}

/* Returns the members of the case's object in "case_overrides", without the braces. */
static Text overrides_of(Arena *arena, const PackageCase *test, const Strings *usual_flags) {
    Buffer members = {.arena = arena};
    if (test->is_hidden != test->is_group_hidden) {
        add_key(&members, "hidden");
        buffer_add_string(&members, test->is_hidden ? "true" : "false");
    }
    add_shown(&members, "shown_input", test->shown_input);
    add_shown(&members, "shown_expected", test->shown_expected);
    if (!package_flags_equal(&test->flags, usual_flags)) {
        add_key(&members, "checker_args");
        buffer_add_string(&members, json_of_strings(arena, &test->flags));
    }
    return buffer_text(&members);
}

void kattis_add_overrides(Package *package) {
    const Strings *usual_flags = package_usual_flags(package);
    Buffer json = {.arena = package->arena};
    FOR_EACH(test, &package->cases) {
        Text members = overrides_of(package->arena, test, usual_flags);
        if (members.size) {
            buffer_add_string(&json, json.size ? ",\n    " : "{\n    ");
            json_add_string(&json, text_of(test->name));
            buffer_printf(&json, ": {%.*s}", TEXT_FORMAT(members));
        }
    }
    if (json.size) {
        buffer_add_string(&json, "\n  }");
        draft_set_json(package->draft, "case_overrides", buffer_string(&json));
    }
}
