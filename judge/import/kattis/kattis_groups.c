/* Translates a package's scoring into the "groups" of problem.json.
 *
 * A pass-fail problem gets 100 points, all or nothing, for its secret cases. In a scoring problem
 * each group's points come from its settings. The legacy format scores with a "grader", which adds
 * up or otherwise combines `accept_score` for each case. Later formats state `max_score` and
 * `score_aggregation`. A rule that judge has no counterpart for gets a note. */
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "import/kattis/kattis_package.h"

enum {
    FULL_POINTS = 100
};

typedef struct GroupPoints {
    double points;
    bool is_all_or_nothing;
} GroupPoints;

static const char *inherited_string(const DataNode *node, const char *key) {
    return yaml_scalar(data_setting(node, key, NULL));
}

/* Returns a setting that is not inherited. Drafts of the format kept these under "scoring". */
static const Yaml *own_setting(const DataNode *node, const char *key, const char *draft_key) {
    const Yaml *found = yaml_member(node->settings, key);
    return found ? found : yaml_member(yaml_member(node->settings, "scoring"), draft_key);
}

static const char *stated_score(const DataNode *node) {
    return yaml_scalar(own_setting(node, "max_score", "score"));
}

static bool uses_graders(const Package *package, const DataNode *node) {
    return package->is_legacy || data_setting(node, "accept_score", "grader_flags");
}

static Strings grader_flags(const Package *package, const DataNode *node) {
    return yaml_words(package->arena, data_setting(node, "grader_flags", NULL));
}

/* Returns how the scores inside the folder are combined: "sum", "avg", "min", "max" or
 * "pass-fail". */
static const char *aggregation_of(Package *package, const DataNode *node) {
    if (!uses_graders(package, node)) {
        const char *own = yaml_scalar(own_setting(node, "score_aggregation", "aggregation"));
        const char *by_default = data_is_secret_root(node) ? "sum" : "pass-fail";
        return own ? own : by_default;
    }
    Strings flags = grader_flags(package, node);
    const char *mode = "sum";
    FOR_EACH(flag, &flags) {
        mode = text_is_one_of(text_of(*flag), "sum avg min max") ? *flag : mode;
    }
    return mode;
}

static bool stops_at_a_failure(const DataNode *node) {
    return !text_is_one_of(text_of(inherited_string(node, "on_reject")), "continue grade");
}

static bool has_own_grader(const DataNode *node) {
    return text_is(text_of(inherited_string(node, "grading")), "custom");
}

/* Whether the grader may accept the folder even though a part of it fails. */
static bool is_lenient(const Package *package, const DataNode *node) {
    Strings flags = grader_flags(package, node);
    return strings_contain(&flags, "always_accept") ||
           strings_contain(&flags, "accept_if_any_accepted") || has_own_grader(node);
}

static void note_unsupported_rule(Package *package, const DataNode *node, const char *rule,
                                  const char *instead) {
    draft_note(package->draft, "%s is scored by %s, which judge lacks: %s", node->path, rule,
               instead);
}

static GroupPoints grader_points(Package *package, const DataGroup *group) {
    const DataNode *node = group->node;
    Text mode = text_of(aggregation_of(package, node));
    GroupPoints worth = {kattis_number(inherited_string(node, "accept_score"), 1),
                         text_is(mode, "min") || stops_at_a_failure(node)};
    worth.points *= text_is(mode, "sum") ? (double)group->case_count : 1;
    /* An inherited range describes all the secret cases, so a group uses only its own. */
    Strings range = yaml_words(package->arena, data_is_secret_root(node)
                                                   ? data_setting(node, "range", NULL)
                                                   : yaml_member(node->settings, "range"));
    bool is_custom = has_own_grader(node);
    if (range.count == 2 && (is_custom || package_is(package, "score"))) {
        worth.points = kattis_number(range.items[1], worth.points);
    }
    if (is_custom || text_is(mode, "max")) {
        note_unsupported_rule(package, node, is_custom ? "a grader of its own" : "its best case",
                              "check its entry in \"groups\"");
    }
    if (kattis_number(inherited_string(node, "reject_score"), 0) != 0) {
        note_unsupported_rule(package, node, "reject_score", "a failed case earns nothing");
    }
    return worth;
}

static bool counts_samples(Package *package, const DataNode *sample) {
    Strings flags = grader_flags(package, sample->parent);
    return uses_graders(package, sample) && !strings_contain(&flags, "ignore_sample");
}

static GroupPoints points_of(Package *package, const DataGroup *group, size_t secret_count) {
    const DataNode *node = group->node;
    if (!package_is(package, "scoring")) {
        return (GroupPoints){group->is_sample ? 0 : FULL_POINTS, !group->is_sample};
    }
    if (group->is_sample && !counts_samples(package, node)) {
        return (GroupPoints){0};
    }
    if (uses_graders(package, node)) {
        return grader_points(package, group);
    }
    bool is_whole = data_is_secret_root(node);
    GroupPoints worth = {kattis_number(stated_score(node), -1),
                         strcmp(aggregation_of(package, node), "sum") != 0};
    if (worth.points < 0) {
        const DataNode *secret = is_whole ? node : node->parent;
        double total = kattis_number(stated_score(secret), FULL_POINTS);
        worth.points = total / (double)secret_count;
        if (!is_whole || stated_score(node)) {
            draft_note(package->draft, "%s has no highest score, so it gets %g", node->path,
                       worth.points);
        }
    }
    return worth;
}

static const char *path_in_data(const DataGroup *group) {
    return path_below("data", group->node->path);
}

static void add_stated_paths(Arena *arena, const DataNode *node, Strings *paths) {
    for (; node; node = node->parent) {
        Strings more = yaml_words(arena, own_setting(node, "require_pass", "require_pass"));
        FOR_EACH(path, &more) {
            strings_add_once(arena, paths, *path);
        }
    }
}

/* Returns the groups that this one requires, directly or through others. In Kattis, a group that is
 * not run counts as failed. */
static Strings required_paths(Package *package, const DataGroups *groups, const DataGroup *group) {
    Strings paths = {0};
    add_stated_paths(package->arena, group->node, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        FOR_EACH(other, groups) {
            if (strcmp(path_in_data(*other), paths.items[i]) == 0) {
                add_stated_paths(package->arena, (*other)->node, &paths);
            }
        }
    }
    return paths;
}

/* Whether a failure in `other` ends the judging before `group` runs. Groups run in the byte order
 * of their names. */
static bool is_blocked_by(const Package *package, const DataGroup *group, const DataGroup *other) {
    const DataNode *first = other->node;
    if (!package_is(package, "scoring")) {
        return other->is_sample;
    }
    return uses_graders(package, first->parent) && stops_at_a_failure(first->parent) &&
           !data_is_secret_root(first) && strcmp(first->path, group->node->path) < 0 &&
           !is_lenient(package, first);
}

static Strings required_names(Package *package, const DataGroups *groups, const DataGroup *group) {
    Strings paths = required_paths(package, groups, group);
    Strings names = {0};
    FOR_EACH(other, groups) {
        if (*other != group && (*other)->case_count &&
            (strings_contain(&paths, path_in_data(*other)) ||
             is_blocked_by(package, group, *other))) {
            LIST_PUSH(package->arena, &names, (*other)->name);
        }
    }
    return names;
}

/* Whether the package's own validator may write a case's points in score.txt. */
static bool has_scoring_validator(Package *package) {
    if (package->is_legacy) {
        return package_is(package, "score");
    }
    return package_is(package, "scoring") && (package_has_folder(package, "output_validator") ||
                                              package_has_folder(package, "output_validators"));
}

static void add_full_score(Package *package, const DataGroup *group, GroupPoints worth,
                           Buffer *json) {
    Text mode = text_of(aggregation_of(package, group->node));
    double sharers = text_is(mode, "sum") ? (double)group->case_count : 1;
    buffer_printf(json, ", \"full_score\": %.10g", worth.points / sharers);
    draft_note(package->draft,
               "a case passes only with its group's \"full_score\", and a higher score is JE: "
               "check those in problem.json");
    if (worth.points > 0 && text_is(mode, "min")) {
        note_unsupported_rule(package, group->node, "its lowest score",
                              "a partial score earns nothing");
    }
}

/* Whether a failure in the group rejects the submission, which then has no score. */
static bool failure_loses_all(Package *package, const DataGroup *group) {
    bool is_lost = package_is(package, "scoring") && uses_graders(package, group->node) &&
                   (!group->is_sample || counts_samples(package, group->node));
    for (const DataNode *node = group->node; node; node = node->parent) {
        /* In the oldest packages, "on_reject: grade" scores a submission that fails. */
        is_lost = is_lost && !is_lenient(package, node) &&
                  !text_is(text_of(inherited_string(node, "on_reject")), "grade");
    }
    return is_lost;
}

/* Returns the group's object in "groups". */
static const char *group_json(Package *package, const DataGroups *groups, const DataGroup *group,
                              GroupPoints worth) {
    Arena *arena = package->arena;
    Buffer json = {.arena = arena};
    buffer_printf(&json, "{\"name\": %s, \"points\": %.10g", json_of_string(arena, group->name),
                  worth.points);
    if (has_scoring_validator(package)) {
        add_full_score(package, group, worth, &json);
    } else if (failure_loses_all(package, group)) {
        buffer_add_string(&json, ", \"must_pass\": true");
    }
    buffer_add_string(&json, worth.is_all_or_nothing ? ", \"scoring\": \"all\"" : "");
    Strings required = required_names(package, groups, group);
    if (required.count) {
        buffer_printf(&json, ", \"requires\": %s", json_of_strings(arena, &required));
    }
    bool is_shown = data_has_full_feedback(group->node, group->is_sample);
    buffer_printf(&json, ", \"hidden\": %s}", is_shown ? "false" : "true");
    return buffer_string(&json);
}

static void note_totals(Package *package, const DataGroup *group) {
    const DataNode *above = group->node->parent;
    const char *mode = aggregation_of(package, above);
    if (data_is_secret_root(above) && strcmp(mode, "sum") != 0) {
        note_unsupported_rule(package, above,
                              string_printf(package->arena, "\"%s\" over its groups", mode),
                              "their points are added");
    }
    /* "must_pass" is not set here, because it would treat a partial score as a failure. */
    if (failure_loses_all(package, group) && has_scoring_validator(package)) {
        draft_note(package->draft,
                   "in the package one failed case loses the whole score; in judge the other cases "
                   "or groups keep their points");
    }
    const Yaml *grading = yaml_member(package->metadata, "grading");
    grading = grading ? grading : yaml_member(package->metadata, "scoring");
    if (text_is(text_of(yaml_string(grading, "objective")), "min")) {
        draft_note(package->draft,
                   "in the package a lower score is better; in judge a higher one is");
    }
}

void kattis_add_groups(Package *package, const DataGroups *groups) {
    Arena *arena = package->arena;
    size_t secret_count = LIST_COUNT(group, groups, !(*group)->is_sample && (*group)->case_count);
    if (!secret_count) {
        return;
    }
    Strings objects = {0};
    FOR_EACH(group, groups) {
        if (!(*group)->case_count) {
            continue;
        }
        GroupPoints worth = points_of(package, *group, secret_count);
        if (!isfinite(worth.points) || worth.points < 0) {
            package_fail(package, (*group)->node->path,
                         "its score is %g, but points must be 0 or more", worth.points);
        }
        LIST_PUSH(arena, &objects, group_json(package, groups, *group, worth));
        note_totals(package, *group);
    }
    draft_set_json(package->draft, "groups",
                   string_printf(arena, "[%s]", strings_join(arena, &objects, ", ")));
}
