#include "suite/case_overrides.h"

#include <stdlib.h>
#include <string.h>

#include "value/json.h"

enum {
    SLOT_HIDDEN,
    SLOT_SHOWN_INPUT,
    SLOT_SHOWN_EXPECTED,
    SLOT_CHECKER_ARGS,
    SLOT_COUNT,
};

static const JsonKey override_keys[] = {
    {"hidden", SLOT_HIDDEN},
    {"shown_input", SLOT_SHOWN_INPUT},
    {"shown_expected", SLOT_SHOWN_EXPECTED},
    {"checker_args", SLOT_CHECKER_ARGS},
};

/* A slash ranks after the end of a string, and before every other byte. */
static int byte_rank(char c) {
    return c == '/' ? 1 : 2 * (unsigned char)c;
}

int compare_lexicographically(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    return byte_rank(*a) - byte_rank(*b);
}

static bool read_shown(const JsonFile *file, JsonMember member, const char **shown) {
    if (!json_member_is_set(member)) {
        return true;
    }
    if (json_kind(member.value) != JSON_STRING) {
        return json_file_refuse(file, member.value, json_key_shown(file->arena, member.key),
                                "a string");
    }
    *shown = json_decode_string(file->arena, member.value).data;
    return true;
}

static bool read_override(const JsonFile *file, JsonMember entry, CaseOverride *override) {
    static const JsonKeyTable table = {.keys = override_keys, .count = COUNT_OF(override_keys)};
    if (json_kind(entry.value) != JSON_OBJECT) {
        return json_file_refuse(file, entry.value, json_key_shown(file->arena, entry.key),
                                "an object");
    }
    JsonMember members[SLOT_COUNT] = {0};
    if (!json_file_members(file, entry.value, &table, members)) {
        return false;
    }
    *override = (CaseOverride){
        .name = json_decode_string(file->arena, entry.key).data,
        .document = file->document,
        .key = entry.key,
        .json = entry.value,
        .sets_hidden = json_member_is_set(members[SLOT_HIDDEN]),
        .sets_checker_arguments = json_member_is_set(members[SLOT_CHECKER_ARGS]),
    };
    return json_member_bool(file, members[SLOT_HIDDEN], "hidden", &override->is_hidden) &&
           (!override->sets_checker_arguments ||
            json_file_strings(file, members[SLOT_CHECKER_ARGS].value, "checker_args",
                              &override->checker_arguments)) &&
           read_shown(file, members[SLOT_SHOWN_INPUT], &override->shown_input) &&
           read_shown(file, members[SLOT_SHOWN_EXPECTED], &override->shown_expected);
}

static int compare_overrides(const void *a, const void *b) {
    return strcmp(((const CaseOverride *)a)->name, ((const CaseOverride *)b)->name);
}

bool case_overrides_read(const JsonFile *file, Text value, Problem *problem) {
    if (json_kind(value) != JSON_OBJECT) {
        return json_file_refuse(file, value, "case_overrides",
                                "an object with cases' names as keys");
    }
    CaseOverrides *all = &problem->case_overrides;
    Text rest = json_inside(value);
    for (JsonMember entry; json_take_member(&rest, &entry.key, &entry.value);) {
        CaseOverride override;
        if (!read_override(file, entry, &override)) {
            return false;
        }
        LIST_PUSH(file->arena, all, override);
    }
    LIST_SORT(all, compare_overrides);
    for (size_t i = 1; i < all->count; i++) {
        if (compare_overrides(&all->items[i - 1], &all->items[i]) == 0) {
            return json_file_fail(file, all->items[i].key,
                                  "this case is named twice: join its two entries");
        }
    }
    return true;
}

static int compare_cases(const void *left, const void *right) {
    const Case *a = left;
    const Case *b = right;
    int order = compare_lexicographically(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static void give_overrides(Cases *cases, const CaseOverrides *all) {
    FOR_EACH(test, cases) {
        CaseOverride *override = bsearch(&(CaseOverride){.name = test->name}, all->items,
                                         all->count, sizeof *all->items, compare_overrides);
        if (override) {
            override->is_used = true;
            test->override = override;
            test->is_hidden = override->sets_hidden ? override->is_hidden : test->is_hidden;
        }
    }
}

bool case_overrides_apply(Problem *problem, bool has_own_cases, Error *error) {
    Cases *cases = &problem->cases;
    if (problem->has_lexicographic_cases && cases->count) {
        qsort(cases->items, cases->count, sizeof *cases->items, compare_cases);
    }
    if (!has_own_cases || problem->case_overrides.count == 0) {
        return true;
    }
    give_overrides(cases, &problem->case_overrides);
    FOR_EACH(override, &problem->case_overrides) {
        if (!override->is_used) {
            return error_at(error, override->document, override->key,
                            "no case has this name: correct it, or remove the entry");
        }
    }
    return true;
}
