/* What a package says about one case: whether solvers see it, what they see of it, and the output
 * validator's flags. These become the key "case_overrides". */
#include <string.h>

#include "base/file.h"
#include "base/unicode.h"
#include "import/kattis/kattis_groups.h"
#include "results/results.h"
#include "value/json.h"

#define WITHHELD_INPUT "(the interactor's input is not shown)"

bool has_full_feedback(const DataScope *scope, bool is_sample) {
    const Yaml *setting = scope_setting(scope, "full_feedback", NULL);
    Text value = text_of(setting ? setting->scalar : NULL);
    return setting ? text_is_one_of(value, "true True TRUE yes Yes YES on On ON") : is_sample;
}

/* The start of the case's file with this ending. `shown` stays as it is if there is none. */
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

/* An interactive problem's .in and .ans are the interactor's secrets. */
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

bool kattis_describe_case(Package *package, const DataGroup *group, const DataScope *scope,
                          const char *name) {
    Arena *arena = package->arena;
    const Yaml *flags = scope_setting(scope, "output_validator_args", "output_validator_flags");
    Strings own = yaml_words(arena, flags && flags->is_map ? yaml_member(flags, "flags") : flags);
    PackageCase test = {
        .name = name,
        .is_sample = group->is_sample,
        .is_hidden = !has_full_feedback(scope, group->is_sample),
        .is_group_hidden = !has_full_feedback(group->scope, group->is_sample),
        .flags = yaml_words(arena, yaml_member(package->metadata, "validator_flags")),
    };
    strings_add_all(arena, &test.flags, &own);
    if (!test.is_hidden && !read_display(package, scope->path, &test)) {
        return false;
    }
    LIST_PUSH(arena, &package->cases, test);
    return true;
}

const Strings *package_usual_flags(const Package *package) {
    FOR_EACH(test, &package->cases) {
        if (!test->is_sample) {
            return &test->flags;
        }
    }
    return &package->cases.items[0].flags;
}

bool same_flags(const Strings *a, const Strings *b) {
    bool are_same = a->count == b->count;
    for (size_t i = 0; are_same && i < a->count; i++) {
        are_same = strcmp(a->items[i], b->items[i]) == 0;
    }
    return are_same;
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

static Text members_of(Arena *arena, const PackageCase *test, const Strings *usual_flags) {
    Buffer members = {.arena = arena};
    if (test->is_hidden != test->is_group_hidden) {
        add_key(&members, "hidden");
        buffer_add_string(&members, test->is_hidden ? "true" : "false");
    }
    add_shown(&members, "shown_input", test->shown_input);
    add_shown(&members, "shown_expected", test->shown_expected);
    if (!same_flags(&test->flags, usual_flags)) {
        add_key(&members, "checker_args");
        buffer_add(&members, json_of_strings(arena, &test->flags));
    }
    return buffer_text(&members);
}

void kattis_add_overrides(Package *package) {
    const Strings *usual_flags = package_usual_flags(package);
    Buffer json = {.arena = package->arena};
    FOR_EACH(test, &package->cases) {
        Text members = members_of(package->arena, test, usual_flags);
        if (members.size) {
            buffer_add_string(&json, json.size ? ",\n    " : "{\n    ");
            json_add_string(&json, text_of(test->name));
            buffer_printf(&json, ": {%.*s}", TEXT_FORMAT(members));
        }
    }
    if (json.size) {
        buffer_add_string(&json, "\n  }");
        draft_set_json(package->arena, &package->draft, "case_overrides", buffer_text(&json));
    }
}
