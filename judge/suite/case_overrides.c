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

static const char *read_shown(const JsonFile *file, JsonMember member) {
    const char *what = member.key.size ? json_key_shown(file->arena, member.key) : NULL;
    bool is_set = json_file_expect(file, member.value, JSON_STRING, what, "a string");
    return is_set ? json_decode_string(file->arena, member.value).data : NULL;
}

static CaseOverride read_override(const JsonFile *file, Text key, Text object) {
    static const JsonKeyTable table = {.keys = override_keys, .count = COUNT_OF(override_keys)};
    JsonMember members[SLOT_COUNT] = {0};
    if (json_file_expect(file, object, JSON_OBJECT, json_key_shown(file->arena, key),
                         "an object")) {
        json_file_members(file, object, &table, members);
    }
    CaseOverride override = {
        .name = json_decode_string(file->arena, key).data,
        .document = file->document,
        .key = key,
        .json = object,
        .sets_hidden = members[SLOT_HIDDEN].value.size > 0,
        .sets_checker_arguments = members[SLOT_CHECKER_ARGS].value.size > 0,
    };
    override.is_hidden = json_file_flag(file, members[SLOT_HIDDEN].value, "hidden");
    override.checker_arguments =
        json_file_strings(file, members[SLOT_CHECKER_ARGS].value, "checker_args");
    override.shown_input = read_shown(file, members[SLOT_SHOWN_INPUT]);
    override.shown_expected = read_shown(file, members[SLOT_SHOWN_EXPECTED]);
    return override;
}

static int compare_overrides(const void *a, const void *b) {
    return strcmp(((const CaseOverride *)a)->name, ((const CaseOverride *)b)->name);
}

void case_overrides_read(const JsonFile *file, Text value, Problem *problem) {
    if (!json_file_expect(file, value, JSON_OBJECT, "case_overrides",
                          "an object with cases' names as keys")) {
        return;
    }
    CaseOverrides *all = &problem->case_overrides;
    for (Text rest = json_inside(value), key, object; json_take_member(&rest, &key, &object);) {
        LIST_PUSH(file->arena, all, read_override(file, key, object));
    }
    LIST_SORT(all, compare_overrides);
    for (size_t i = 1; i < all->count; i++) {
        if (compare_overrides(&all->items[i - 1], &all->items[i]) == 0) {
            json_file_fail(file, all->items[i].key,
                           "this case is named twice: join its two entries");
        }
    }
}

static int compare_cases(const void *left, const void *right) {
    const Case *a = left;
    const Case *b = right;
    int order = compare_lexicographically(a->name, b->name);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

bool case_overrides_apply(Problem *problem, bool has_own_cases, Error *error) {
    const CaseOverrides *all = &problem->case_overrides;
    if (problem->has_lexicographic_cases) {
        LIST_SORT(&problem->cases, compare_cases);
    }
    if (!has_own_cases || all->count == 0) {
        return true;
    }
    FOR_EACH(test, &problem->cases) {
        CaseOverride *override = bsearch(&(CaseOverride){.name = test->name}, all->items,
                                         all->count, sizeof *all->items, compare_overrides);
        if (override) {
            override->is_used = true;
            test->override = override;
            test->is_hidden = override->sets_hidden ? override->is_hidden : test->is_hidden;
        }
    }
    const CaseOverride *unused = LIST_FIND(override, all, !override->is_used);
    return !unused || error_at(error, unused->document, unused->key,
                               "no case has this name: correct it, or remove the entry");
}
