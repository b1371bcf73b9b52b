/* How a package decides what is right: the default validator's flags, or its own validator. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "import/kattis/kattis_package.h"
#include "suite/problem.h"
#include "value/number.h"

enum {
    USUAL_VALIDATION_SECONDS = 60
};

typedef struct Rule {
    bool is_case_sensitive;
    bool is_space_sensitive;
    double absolute; /* negative where it is not set, as is the next */
    double relative;
} Rule;

static bool read_flag(Package *package, const Strings *flags, size_t *at, Rule *rule) {
    Text flag = text_of(flags->items[(*at)++]);
    bool is_both = text_is(flag, "float_tolerance");
    bool is_absolute = is_both || text_is(flag, "float_absolute_tolerance");
    bool is_relative = is_both || text_is(flag, "float_relative_tolerance");
    if (is_absolute || is_relative) {
        Text number = text_of(*at < flags->count ? flags->items[(*at)++] : NULL);
        double tolerance = number_is_decimal(number) ? number_to_double(number) : -1;
        rule->absolute = is_absolute ? tolerance : rule->absolute;
        rule->relative = is_relative ? tolerance : rule->relative;
        return (tolerance >= 0 && isfinite(tolerance)) ||
               error_set(package->error, "its validator flag %s needs a number that is 0 or more",
                         flag.data);
    }
    if (text_is(flag, "case_sensitive")) {
        rule->is_case_sensitive = true;
    } else if (text_is(flag, "space_change_sensitive")) {
        rule->is_space_sensitive = true;
    } else {
        return error_set(package->error, "the default output validator has no flag \"%s\"",
                         flag.data);
    }
    return true;
}

static void add_checker_flags(Package *package, const Strings *flags) {
    draft_set_string(package->arena, &package->draft, "protocol", text_of("kattis"));
    if (flags->count) {
        draft_set_strings(package->arena, &package->draft, "checker_args", flags);
    }
}

static bool has_tolerance(const Rule *rule) {
    return rule->absolute >= 0 || rule->relative >= 0;
}

static bool read_rule(Package *package, const Strings *flags, Rule *rule) {
    *rule = (Rule){.absolute = -1, .relative = -1};
    for (size_t at = 0; at < flags->count;) {
        if (!read_flag(package, flags, &at, rule)) {
            return false;
        }
    }
    return true;
}

/* Why the keys of problem.json cannot stand for the rule, or NULL. With a tolerance, Kattis reads
 * numbers as doubles, so even a tolerance of 0 forgives the digits that a double drops. */
static const char *obstacle_to(const Package *package, const Rule *rule, const Strings *flags) {
    FOR_EACH(test, &package->cases) {
        if (!same_flags(&test->flags, flags)) {
            return "its cases give the output validator different flags";
        }
    }
    if (has_tolerance(rule) && (rule->absolute != rule->relative || rule->absolute < DBL_EPSILON ||
                                rule->is_space_sensitive)) {
        return string_printf(package->arena, "\"tolerance\" cannot say \"%s\"",
                             strings_join(package->arena, flags, " "));
    }
    return NULL;
}

static bool add_default_rule(Package *package, const Strings *flags) {
    Arena *arena = package->arena;
    Draft *draft = &package->draft;
    Rule rule;
    bool is_exact = false;
    FOR_EACH(test, &package->cases) {
        if (!read_rule(package, &test->flags, &rule)) {
            return false;
        }
        is_exact = is_exact || rule.is_space_sensitive;
    }
    read_rule(package, flags, &rule);
    draft_set_string(arena, draft, "whitespace", text_of(is_exact ? "exact" : "tokens"));
    const char *obstacle = obstacle_to(package, &rule, flags);
    if (obstacle) {
        draft_add_checker(arena, draft, "compare_tokens.py");
        add_checker_flags(package, flags);
        draft_note(arena, draft, "%s, so a checker in tools/ compares", obstacle);
        return true;
    }
    if (!rule.is_case_sensitive) {
        draft_set_string(arena, draft, "ignore_case", text_of("ascii"));
    }
    if (has_tolerance(&rule)) {
        draft_set_json(arena, draft, "tolerance",
                       text_of(string_printf(arena, "%.15g", rule.absolute)));
    }
    return true;
}

/* The current format's folder is the program, though its drafts put one inside. */
static Strings output_validators(Package *package) {
    static const char *const folders[] = {"output_validator", "output_validators", NULL};
    const char *folder = package_use_folder(package, folders);
    Strings paths = package_list(package, folder);
    size_t program_count = 0;
    FOR_EACH(path, &paths) {
        program_count += language_of_file(*path) || package_has_folder(package, *path);
    }
    bool holds_several = program_count > 1 && text_ends_with(text_of(folder), "validators");
    if (paths.count > 1 && !holds_several) {
        paths.items[0] = folder;
        paths.count = 1;
    }
    return paths;
}

static bool add_validator(Package *package, const Strings *programs, const Strings *flags) {
    bool is_interactive = package_is(package, "interactive");
    const char *obstacle = NULL;
    if (programs->count != 1) {
        return error_set(package->error, "it needs one output validator, but has %zu",
                         programs->count);
    }
    const char *path = programs->items[0];
    if (!kattis_add_tool(package, path, is_interactive ? "interactor" : "checker", &obstacle)) {
        return false;
    }
    if (obstacle) {
        return error_in_file(package->error, package_shown(package, path),
                             "the problem cannot be judged without this validator, and %s",
                             obstacle);
    }
    add_checker_flags(package, flags);
    if (is_interactive) {
        draft_set_json(package->arena, &package->draft, "first_failure_decides", text_of("true"));
    }
    double seconds = USUAL_VALIDATION_SECONDS;
    if (!package_read_amount(package, yaml_member(package->metadata, "limits"), "validation_time",
                             &seconds)) {
        return false;
    }
    draft_set_limit(package->arena, &package->draft, "checker_time_limit_ms", 1000 * seconds,
                    LARGEST_TIME_LIMIT_MS);
    return true;
}

bool kattis_add_comparison(Package *package) {
    Arena *arena = package->arena;
    const Strings *flags = package_usual_flags(package);
    Strings programs = output_validators(package);
    bool is_custom = package_is(package, "custom") || package_is(package, "interactive") ||
                     (!package->is_legacy && programs.count);
    if (is_custom) {
        return add_validator(package, &programs, flags);
    }
    draft_note_left_out(arena, &package->draft, &programs,
                        "problem.yaml does not say \"validation: custom\"");
    return add_default_rule(package, flags);
}
