/* Imports a package's data/ folder. The samples become one group and the secret cases another; in a
 * scoring problem, each folder of secret cases is a group.
 *
 * A case is copied as NAME.in and NAME.ans, unless it has arguments or files, which only a JSON
 * case can hold. Whatever else is special about one case goes into the key "case_overrides":
 * whether solvers see it, what they see of it, and its flags for the output validator. */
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

static const DataNode *open_node(Package *package, const DataNode *parent, const char *path) {
    const char *file = path_join(package->arena, path, "test_group.yaml");
    if (!package_file(package, file)) {
        file = path_join(package->arena, path, "testdata.yaml");
    }
    DataNode *node = ARENA_NEW(package->arena, DataNode);
    *node = (DataNode){parent, path, package_read_yaml(package, file)};
    package_note_other_keys(package, node->settings, GROUP_KEYS, "a group");
    return node;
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

static Text read_case_file(Package *package, Arena *arena, const char *path) {
    const char *real = package_file(package, path);
    Text bytes;
    if (!real) {
        package_fail(package, path, "a case's file must be a plain file");
    } else if (file_read(arena, real, &bytes, package_error(package))) {
        return bytes;
    }
    return text_of("");
}

static Text read_as_json(Package *package, const char *path) {
    Buffer json = {.arena = package->arena};
    if (!json_add_case_value(&json, read_case_file(package, package->arena, path), true)) {
        package_fail(package, path,
                     "the .in and .ans of a case with arguments or files must be UTF-8");
    }
    return buffer_text(&json);
}

/* Adds the files in `folder` and below it, by their paths from `top`. */
static void read_case_files(Package *package, const char *top, const char *folder, int depth,
                            NamedFiles *files) {
    Arena *arena = package->arena;
    Strings paths = package_list(package, folder);
    FOR_EACH(path, &paths) {
        if (depth < DATA_DEPTH_LIMIT && files->count < DATA_ENTRY_LIMIT &&
            package_has_folder(package, *path)) {
            read_case_files(package, top, *path, depth + 1, files);
        } else {
            LIST_PUSH(
                arena, files,
                {.name = path_below(top, *path), .content = read_case_file(package, arena, *path)});
        }
    }
}

/* Adds a case that has arguments or files. `base` is its path without an extension. */
static void add_json_case(Package *package, const char *base, const Strings *arguments,
                          DraftCase test) {
    Arena *arena = package->arena;
    const char *answer = string_printf(arena, "%s.ans", base);
    test.input = read_as_json(package, string_printf(arena, "%s.in", base));
    test.expected = package_file(package, answer) ? read_as_json(package, answer) : (Text){0};
    const char *folder = string_printf(arena, "%s.files", base);
    CaseSetup setup = {.argv = *arguments};
    read_case_files(package, folder, folder, 0, &setup.files);
    Buffer more = {.arena = arena};
    case_setup_add_json(&more, &setup, ", ");
    test.more = buffer_text(&more);
    LIST_PUSH(arena, &package->draft->cases, test);
}

/* Returns the start of the case's file with this ending, or `otherwise` if there is none. */
static const char *read_shown(Package *package, const char *base, const char *ending,
                              const char *otherwise) {
    SCOPED_ARENA(scratch);
    const char *path = string_printf(&scratch, "%s%s", base, ending);
    if (!package_file(package, path)) {
        return otherwise;
    }
    Text text = read_case_file(package, &scratch, path);
    return text_printable(package->arena, utf8_head(text, 2 * (size_t)SHOWN_TEXT_LIMIT));
}

/* Finds what solvers are shown in place of the case's own files. An interactive problem's .in and
 * .ans are for the interactor alone. */
static void read_display(Package *package, const char *base, PackageCase *test) {
    const char *withheld = package_is(package, "interactive") ? WITHHELD_INPUT : NULL;
    const char *interaction = read_shown(package, base, ".interaction", withheld);
    test->shown_input = read_shown(package, base, ".in.statement", interaction);
    const char *output = read_shown(package, base, ".out", interaction ? "" : NULL);
    test->shown_expected = read_shown(package, base, ".ans.statement", output);
}

/* Adds the case to the package's `cases`. */
static void record_case(Package *package, const DataGroup *group, const DataNode *node,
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
    if (!test.is_hidden) {
        read_display(package, node->path, &test);
    }
    LIST_PUSH(arena, &package->cases, test);
}

static void add_case(Package *package, const DataFolder *folder, const char *input) {
    Arena *arena = package->arena;
    const char *base = text_copy(arena, text_between(input, path_extension(input)));
    const char *answer = string_printf(arena, "%s.ans", base);
    const char *name =
        path_join(arena, folder->destination, safe_file_name(arena, path_name(base)));
    DataNode node = {folder->node, base,
                     package_read_yaml(package, string_printf(arena, "%s.yaml", base))};
    const char *real_answer = package_file(package, answer);
    if (!real_answer && !package_is(package, "interactive")) {
        package_fail(package, input,
                     "this input has no answer: %s is missing, or leads out of the package",
                     path_name(answer));
    }
    package_note_other_keys(package, node.settings, CASE_KEYS, "a case");
    record_case(package, folder->group, &node, name);
    const Yaml *flags = data_setting(&node, "input_validator_args", "input_validator_flags");
    package->has_input_flags |= flags && (text_of(flags->scalar).size || flags->items.count);
    folder->group->case_count++;
    Strings arguments = yaml_words(arena, data_setting(&node, "args", NULL));
    if (arguments.count || package_has_folder(package, string_printf(arena, "%s.files", base))) {
        package->has_input_flags = true;
        add_json_case(package, base, &arguments, (DraftCase){name, .group = folder->group->name});
    } else {
        draft_add_case_files(package->draft, name, package_file(package, input), real_answer);
    }
}

static DataFolder open_subfolder(DataWalk *walk, const DataFolder *folder, const char *path) {
    Package *package = walk->package;
    if (folder->depth == DATA_DEPTH_LIMIT) {
        package_fail(package, path,
                     "its folders are more than %d deep, or a link leads in a circle",
                     DATA_DEPTH_LIMIT);
    }
    const char *name = safe_file_name(package->arena, path_name(path));
    const DataNode *node = open_node(package, folder->node, path);
    bool is_scored = package_is(package, "scoring") && !folder->group->is_sample &&
                     (node->settings || package->is_legacy);
    if (is_scored && data_is_secret_root(folder->node)) {
        return start_group(walk, node, name);
    }
    if (is_scored) {
        draft_note(package->draft,
                   "the groups within %s are scored as one: check its entry in \"groups\"",
                   folder->group->node->path);
    }
    return (DataFolder){node, folder->group, path_join(package->arena, folder->destination, name),
                        folder->depth + 1};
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
    if (!package_file(walk->package, string_printf(arena, "%.*s.in", TEXT_FORMAT(base)))) {
        LIST_PUSH(arena, &walk->orphans, path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return compare_lexicographically(*(const char *const *)a, *(const char *const *)b);
}

static void walk_folder(DataWalk *walk, DataFolder folder) {
    Package *package = walk->package;
    Strings paths = package_list(package, folder.node->path);
    LIST_SORT(&paths, compare_paths);
    walk->entry_count += paths.count;
    if (walk->entry_count > DATA_ENTRY_LIMIT) {
        package_fail(package, NULL, "it has more than %d files of data, which is the limit",
                     DATA_ENTRY_LIMIT);
    }
    for (size_t i = 0; i < paths.count && !package->failure.cause; i++) {
        const char *path = paths.items[i];
        Text extension = text_of(path_extension(path));
        if (!text_is(extension, ".files") && package_has_folder(package, path)) {
            walk_folder(walk, open_subfolder(walk, &folder, path));
        } else if (text_is(extension, ".in") && package_file(package, path)) {
            add_case(package, &folder, path);
        } else if (package_find(package, path)) {
            note_other_file(walk, &folder, path);
        }
    }
}

void kattis_add_cases(Package *package) {
    DataWalk walk = {.package = package};
    /* The oldest packages have the groups' settings in problem.yaml. */
    DataNode top = {NULL, ".", yaml_member(package->metadata, "grading")};
    const DataNode *data = open_node(package, &top, "data");
    Strings paths = package_list(package, package_use_folder(package, "data", NULL));
    FOR_EACH(path, &paths) {
        if (text_is_one_of(text_of(*path), "data/sample data/secret")) {
            const DataNode *node = open_node(package, data, *path);
            walk_folder(&walk, start_group(&walk, node, path_name(*path)));
        } else if (!is_group_file(*path)) {
            LIST_PUSH(package->arena, &walk.other_kinds, *path);
        }
    }
    if (!package->cases.count) {
        const char *ignored = package_ignored(package);
        package_fail(package, NULL, "it has no cases: %s",
                     ignored ? ignored
                             : "no NAME.in is in data/sample or data/secret. If a script makes "
                               "them, run that first");
    }
    strings_sort_unique(&walk.other_kinds);
    draft_note_left_out(package->draft, &walk.other_kinds, "it is not a case");
    draft_note_left_out(package->draft, &walk.orphans, "no NAME.in is beside it");
    draft_set_string(package->draft, "case_order", "lexicographic");
    kattis_add_groups(package, &walk.groups);
}

/* Returns the members of the case's object in "case_overrides". */
static Strings overrides_of(Arena *arena, const PackageCase *test, const Strings *usual_flags) {
    Strings members = {0};
    if (test->is_hidden != test->is_group_hidden) {
        strings_printf(arena, &members, "\"hidden\": %s", test->is_hidden ? "true" : "false");
    }
    if (test->shown_input) {
        strings_printf(arena, &members, "\"shown_input\": %s",
                       json_of_string(arena, test->shown_input));
    }
    if (test->shown_expected) {
        strings_printf(arena, &members, "\"shown_expected\": %s",
                       json_of_string(arena, test->shown_expected));
    }
    if (!package_flags_equal(&test->flags, usual_flags)) {
        strings_printf(arena, &members, "\"checker_args\": %s",
                       json_of_strings(arena, &test->flags));
    }
    return members;
}

void kattis_add_overrides(Package *package) {
    Arena *arena = package->arena;
    const Strings *usual_flags = package_usual_flags(package);
    Strings entries = {0};
    FOR_EACH(test, &package->cases) {
        Strings members = overrides_of(arena, test, usual_flags);
        if (members.count) {
            strings_printf(arena, &entries, "\n    %s: {%s}", json_of_string(arena, test->name),
                           strings_join(arena, &members, ", "));
        }
    }
    if (entries.count) {
        const char *json = string_printf(arena, "{%s\n  }", strings_join(arena, &entries, ","));
        draft_set_json(package->draft, "case_overrides", json);
    }
}
