/* How a package decides what is right: the default validator's flags, or its own validator. */
#include <math.h>
#include <string.h>

#include "import/kattis_package.h"
#include "value/number.h"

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

/* Why the keys of problem.json cannot stand for the rule, or NULL. */
static const char *obstacle_to(const Package *package, const Rule *rule, const Strings *flags) {
    if (has_tolerance(rule) && (rule->absolute != rule->relative || rule->is_space_sensitive)) {
        return string_printf(package->arena, "\"tolerance\" cannot say \"%s\"",
                             strings_join(package->arena, flags, " "));
    }
    if (!rule->is_case_sensitive && package->has_foreign_answer) {
        return "\"ignore_case\" cannot keep to the letters A to Z, as Kattis does";
    }
    return NULL;
}

static bool add_default_rule(Package *package, const Strings *flags) {
    Arena *arena = package->arena;
    Draft *draft = &package->draft;
    Rule rule = {.absolute = -1, .relative = -1};
    for (size_t at = 0; at < flags->count;) {
        if (!read_flag(package, flags, &at, &rule)) {
            return false;
        }
    }
    draft_set_string(arena, draft, "whitespace",
                     text_of(rule.is_space_sensitive ? "exact" : "tokens"));
    const char *obstacle = obstacle_to(package, &rule, flags);
    if (obstacle) {
        draft_add_checker(arena, draft, "compare_tokens.py");
        add_checker_flags(package, flags);
        draft_note(arena, draft, "%s, so a checker in tools/ compares", obstacle);
        return true;
    }
    if (!rule.is_case_sensitive) {
        draft_set_json(arena, draft, "ignore_case", text_of("true"));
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
    return true;
}

bool kattis_add_comparison(Package *package) {
    Arena *arena = package->arena;
    Strings flags = yaml_words(arena, yaml_member(package->metadata, "validator_flags"));
    strings_add_all(arena, &flags, &package->output_flags);
    Strings programs = output_validators(package);
    bool is_custom = package_is(package, "custom") || package_is(package, "interactive") ||
                     (!package->is_legacy && programs.count);
    if (is_custom) {
        return add_validator(package, &programs, &flags);
    }
    draft_note_left_out(arena, &package->draft, &programs,
                        "problem.yaml does not say \"validation: custom\"");
    return add_default_rule(package, &flags);
}
