#include "import/kattis/kattis_groups.h"

#include <math.h>
#include <string.h>

#include "base/path.h"
#include "value/json.h"
#include "value/number.h"

enum {
    FULL_POINTS = 100
};

typedef struct Worth {
    double points;
    bool is_all_or_nothing;
} Worth;

const Yaml *scope_setting(const DataScope *scope, const char *key, const char *other_key) {
    for (; scope; scope = scope->parent) {
        const Yaml *found = yaml_member(scope->settings, key);
        found = found || !other_key ? found : yaml_member(scope->settings, other_key);
        if (found) {
            return found;
        }
    }
    return NULL;
}

bool is_secret_folder(const DataScope *scope) {
    return strcmp(scope->path, "data/secret") == 0;
}

static double number_or(const char *written, double otherwise) {
    Text text = text_of(written);
    return number_is_decimal(text) ? number_to_double(text) : otherwise;
}

static const char *inherited_string(const DataScope *scope, const char *key) {
    const Yaml *setting = scope_setting(scope, key, NULL);
    return setting ? setting->scalar : NULL;
}

/* The drafts of the format kept a group's own keys under "scoring". */
static const Yaml *own_setting(const DataScope *scope, const char *key, const char *draft_key) {
    const Yaml *found = yaml_member(scope->settings, key);
    return found ? found : yaml_member(yaml_member(scope->settings, "scoring"), draft_key);
}

static const char *own_string(const DataScope *scope, const char *key, const char *draft_key) {
    const Yaml *setting = own_setting(scope, key, draft_key);
    return setting ? setting->scalar : NULL;
}

static bool uses_graders(const Package *package, const DataScope *scope) {
    return package->is_legacy || scope_setting(scope, "accept_score", "grader_flags");
}

static Strings grader_flags(const Package *package, const DataScope *scope) {
    return yaml_words(package->arena, scope_setting(scope, "grader_flags", NULL));
}

static const char *aggregation_of(Package *package, const DataScope *scope) {
    if (!uses_graders(package, scope)) {
        const char *own = own_string(scope, "score_aggregation", "aggregation");
        return own ? own : is_secret_folder(scope) ? "sum" : "pass-fail";
    }
    Strings flags = grader_flags(package, scope);
    const char *mode = "sum";
    FOR_EACH(flag, &flags) {
        mode = text_is_one_of(text_of(*flag), "sum avg min max") ? *flag : mode;
    }
    return mode;
}

static bool stops_at_a_failure(const DataScope *scope) {
    return !text_is_one_of(text_of(inherited_string(scope, "on_reject")), "continue grade");
}

static bool has_own_grader(const DataScope *scope) {
    return text_is(text_of(inherited_string(scope, "grading")), "custom");
}

/* Whether its grader may accept it though a part fails. */
static bool is_lenient(const Package *package, const DataScope *scope) {
    Strings flags = grader_flags(package, scope);
    return strings_contain(&flags, "always_accept") ||
           strings_contain(&flags, "accept_if_any_accepted") || has_own_grader(scope);
}

static void note_rule(Package *package, const DataScope *scope, const char *rule,
                      const char *instead) {
    draft_note(package->arena, &package->draft, "%s is scored by %s, which judge lacks: %s",
               scope->path, rule, instead);
}

static Worth graded_worth(Package *package, const DataGroup *group) {
    const DataScope *scope = group->scope;
    Text mode = text_of(aggregation_of(package, scope));
    Worth worth = {number_or(inherited_string(scope, "accept_score"), 1),
                   text_is(mode, "min") || stops_at_a_failure(scope)};
    worth.points *= text_is(mode, "sum") ? (double)group->case_count : 1;
    /* A range that a part inherits is that of the whole. */
    Strings range =
        yaml_words(package->arena, is_secret_folder(scope) ? scope_setting(scope, "range", NULL)
                                                           : yaml_member(scope->settings, "range"));
    bool is_custom = has_own_grader(scope);
    if (range.count == 2 && (is_custom || package_is(package, "score"))) {
        worth.points = number_or(range.items[1], worth.points);
    }
    if (is_custom || text_is(mode, "max")) {
        note_rule(package, scope, is_custom ? "a grader of its own" : "its best case",
                  "check its entry in \"groups\"");
    }
    if (number_or(inherited_string(scope, "reject_score"), 0) != 0) {
        note_rule(package, scope, "reject_score", "a failed case earns nothing");
    }
    return worth;
}

static bool counts_samples(Package *package, const DataScope *sample) {
    Strings flags = grader_flags(package, sample->parent);
    return uses_graders(package, sample) && !strings_contain(&flags, "ignore_sample");
}

static Worth worth_of(Package *package, const DataGroup *group, size_t secret_count) {
    const DataScope *scope = group->scope;
    if (!package_is(package, "scoring")) {
        return (Worth){group->is_sample ? 0 : FULL_POINTS, !group->is_sample};
    }
    if (group->is_sample && !counts_samples(package, scope)) {
        return (Worth){0};
    }
    if (uses_graders(package, scope)) {
        return graded_worth(package, group);
    }
    bool is_whole = is_secret_folder(scope);
    Worth worth = {number_or(own_string(scope, "max_score", "score"), -1),
                   strcmp(aggregation_of(package, scope), "sum") != 0};
    if (worth.points < 0) {
        const DataScope *secret = is_whole ? scope : scope->parent;
        double total = number_or(own_string(secret, "max_score", "score"), FULL_POINTS);
        worth.points = total / (double)secret_count;
        if (!is_whole || own_string(scope, "max_score", "score")) {
            draft_note(package->arena, &package->draft, "%s has no highest score, so it gets %g",
                       scope->path, worth.points);
        }
    }
    return worth;
}

static const char *path_in_data(const DataGroup *group) {
    return path_below("data", group->scope->path);
}

static void add_stated_paths(Package *package, const DataScope *scope, Strings *paths) {
    for (; scope; scope = scope->parent) {
        Strings more =
            yaml_words(package->arena, own_setting(scope, "require_pass", "require_pass"));
        FOR_EACH(path, &more) {
            strings_add_once(package->arena, paths, *path);
        }
    }
}

/* In Kattis a group that is not run has failed, so what it requires is required too. */
static Strings required_paths(Package *package, const DataGroups *groups, const DataGroup *group) {
    Strings paths = {0};
    add_stated_paths(package, group->scope, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        FOR_EACH(other, groups) {
            if (strcmp(path_in_data(*other), paths.items[i]) == 0) {
                add_stated_paths(package, (*other)->scope, &paths);
            }
        }
    }
    return paths;
}

/* Whether judging ends before `group` when `other` fails. Groups run in their names' byte order. */
static bool is_cut_off(const Package *package, const DataGroup *group, const DataGroup *other) {
    const DataScope *first = other->scope;
    if (!package_is(package, "scoring")) {
        return other->is_sample;
    }
    return uses_graders(package, first->parent) && stops_at_a_failure(first->parent) &&
           !is_secret_folder(first) && strcmp(first->path, group->scope->path) < 0 &&
           !is_lenient(package, first);
}

static void add_requirements(Package *package, const DataGroups *groups, const DataGroup *group,
                             Buffer *json) {
    Strings paths = required_paths(package, groups, group);
    Strings names = {0};
    FOR_EACH(other, groups) {
        if (*other != group && (*other)->case_count &&
            (strings_contain(&paths, path_in_data(*other)) || is_cut_off(package, group, *other))) {
            LIST_PUSH(package->arena, &names, (*other)->name);
        }
    }
    if (names.count) {
        buffer_add_string(json, ", \"requires\": ");
        buffer_add(json, json_of_strings(package->arena, &names));
    }
}

/* Whether the package's own validator may write a case's points in score.txt. */
static bool has_scoring_validator(Package *package) {
    if (package->is_legacy) {
        return package_is(package, "score");
    }
    return package_is(package, "scoring") && (package_has_folder(package, "output_validator") ||
                                              package_has_folder(package, "output_validators"));
}

static void add_full_score(Package *package, const DataGroup *group, Worth worth, Buffer *json) {
    Text mode = text_of(aggregation_of(package, group->scope));
    double sharers = text_is(mode, "sum") ? (double)group->case_count : 1;
    buffer_printf(json, ", \"full_score\": %.10g", worth.points / sharers);
    draft_note(package->arena, &package->draft,
               "a case passes only with its group's \"full_score\", and a higher score is JE: "
               "check those in problem.json");
    if (worth.points > 0 && text_is(mode, "min")) {
        note_rule(package, group->scope, "its lowest score", "a partial score earns nothing");
    }
}

/* Whether a failure in the group rejects the submission, which then has no score. */
static bool is_all_lost_with(Package *package, const DataGroup *group) {
    bool is_lost = package_is(package, "scoring") && uses_graders(package, group->scope) &&
                   (!group->is_sample || counts_samples(package, group->scope));
    for (const DataScope *scope = group->scope; scope; scope = scope->parent) {
        /* In the oldest packages, "on_reject: grade" scores a submission that fails. */
        is_lost = is_lost && !is_lenient(package, scope) &&
                  !text_is(text_of(inherited_string(scope, "on_reject")), "grade");
    }
    return is_lost;
}

static void add_group(Package *package, const DataGroups *groups, const DataGroup *group,
                      Worth worth, Buffer *json) {
    bool is_hidden = !has_full_feedback(group->scope, group->is_sample);
    buffer_add_string(json, json->size ? ", {\"name\": " : "[{\"name\": ");
    json_add_string(json, text_of(group->name));
    buffer_printf(json, ", \"points\": %.10g", worth.points);
    if (has_scoring_validator(package)) {
        add_full_score(package, group, worth, json);
    } else if (is_all_lost_with(package, group)) {
        buffer_add_string(json, ", \"must_pass\": true");
    }
    buffer_add_string(json, worth.is_all_or_nothing ? ", \"scoring\": \"all\"" : "");
    add_requirements(package, groups, group, json);
    buffer_add_string(json, is_hidden ? ", \"hidden\": true}" : ", \"hidden\": false}");
}

static void note_totals(Package *package, const DataGroup *group) {
    const DataScope *above = group->scope->parent;
    const char *mode = aggregation_of(package, above);
    if (is_secret_folder(above) && strcmp(mode, "sum") != 0) {
        note_rule(package, above, string_printf(package->arena, "\"%s\" over its groups", mode),
                  "their points are added");
    }
    /* To "must_pass", a partial score is a failure, and to Kattis it is none. */
    if (is_all_lost_with(package, group) && has_scoring_validator(package)) {
        draft_note(package->arena, &package->draft,
                   "in the package one failed case loses the whole score; in judge the other cases "
                   "or groups keep their points");
    }
    const Yaml *grading = yaml_member(package->metadata, "grading");
    grading = grading ? grading : yaml_member(package->metadata, "scoring");
    if (text_is(text_of(yaml_string(grading, "objective")), "min")) {
        draft_note(package->arena, &package->draft,
                   "in the package a lower score is better; in judge a higher one is");
    }
}

bool kattis_add_groups(Package *package, const DataGroups *groups) {
    size_t secret_count = 0;
    FOR_EACH(group, groups) {
        secret_count += !(*group)->is_sample && (*group)->case_count;
    }
    Buffer json = {.arena = package->arena};
    FOR_EACH(entry, groups) {
        const DataGroup *group = *entry;
        if (!secret_count || !group->case_count) {
            continue;
        }
        Worth worth = worth_of(package, group, secret_count);
        if (!isfinite(worth.points) || worth.points < 0) {
            return error_in_file(package->error, package_shown(package, group->scope->path),
                                 "its score is %g, but points must be 0 or more", worth.points);
        }
        add_group(package, groups, group, worth, &json);
        note_totals(package, group);
    }
    if (json.size) {
        buffer_add_char(&json, ']');
        draft_set_json(package->arena, &package->draft, "groups", buffer_text(&json));
    }
    return true;
}
