#include "suite/scheme.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "suite/json_file.h"
#include "value/json.h"
#include "value/number.h"

enum {
    MOST_POINTS = 1000000,
    MOST_GROUPS = 1000,
    PARTS_OF_A_POINT = 10000,
};

enum {
    SLOT_NAME,
    SLOT_POINTS,
    SLOT_FULL_SCORE,
    SLOT_SCORING,
    SLOT_REQUIRES,
    SLOT_MUST_PASS,
    SLOT_HIDDEN,
    SLOT_COMMENT,
    SLOT_COUNT,
};

static const JsonKey group_keys[] = {
    {"name", SLOT_NAME},           {"points", SLOT_POINTS},     {"full_score", SLOT_FULL_SCORE},
    {"scoring", SLOT_SCORING},     {"requires", SLOT_REQUIRES}, {"hidden", SLOT_HIDDEN},
    {"must_pass", SLOT_MUST_PASS}, {"comment", SLOT_COMMENT},
};

static const JsonKeyTable group_table = {.keys = group_keys, .count = COUNT_OF(group_keys)};

double points_round(double points) {
    return round(points * PARTS_OF_A_POINT) / PARTS_OF_A_POINT;
}

static bool read_points(const JsonFile *file, JsonMember member, const char *key, double *points) {
    if (!json_member_is_set(member)) {
        return true;
    }
    Text value = member.value;
    double number = json_kind(value) == JSON_NUMBER ? number_to_double(value) : -1;
    *points = fabs(number);
    return (number >= 0 && number <= MOST_POINTS) ||
           json_file_refuse(file, value, key, "a number from 0 to 1000000");
}

bool scheme_read_points(const JsonFile *file, Text value, Scheme *scheme) {
    scheme->is_set = true;
    return read_points(file, (JsonMember){.value = value}, "points", &scheme->points);
}

/* A group's name may also be written as a number. */
static bool read_name(const JsonFile *file, Text value, const char *what, const char **name) {
    if (json_kind(value) == JSON_NUMBER) {
        *name = text_copy(file->arena, value);
        return true;
    }
    return json_file_string(file, value, what, name);
}

static bool read_group(const JsonFile *file, Text object, JsonMember *members, Group *group) {
    if (json_kind(object) != JSON_OBJECT) {
        return json_file_fail(
            file, object,
            "a group must be an object, {\"name\": \"small\", \"points\": 40}, but "
            "this is %s",
            json_describe(file->arena, object));
    }
    if (!json_file_members(file, object, &group_table, members)) {
        return false;
    }
    group->full_score = 1;
    group->sets_hidden = json_member_is_set(members[SLOT_HIDDEN]);
    group->span = members[SLOT_NAME].value;
    if (!json_member_is_set(members[SLOT_NAME])) {
        return json_file_fail(file, object,
                              "this group has no \"name\": add the one that its cases use");
    }
    int scoring = 0;
    bool is_read =
        read_name(file, group->span, "name", &group->name) &&
        read_points(file, members[SLOT_POINTS], "points", &group->points) &&
        read_points(file, members[SLOT_FULL_SCORE], "full_score", &group->full_score) &&
        (!json_member_is_set(members[SLOT_SCORING]) ||
         json_file_choice(file, members[SLOT_SCORING].value, "scoring", "each all", &scoring)) &&
        json_member_bool(file, members[SLOT_MUST_PASS], "must_pass", &group->must_pass) &&
        json_member_bool(file, members[SLOT_HIDDEN], "hidden", &group->is_hidden);
    group->is_all_or_nothing = scoring == 1;
    return is_read;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Group *const *)a)->name, (*(Group *const *)b)->name);
}

static bool index_names(const JsonFile *file, Scheme *scheme) {
    size_t count = scheme->groups.count;
    Group **sorted = scheme->by_name = arena_alloc(file->arena, count * sizeof(Group *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &scheme->groups.items[i];
    }
    qsort(sorted, count, sizeof(Group *), compare_names);
    for (size_t i = 1; i < count; i++) {
        if (compare_names(&sorted[i - 1], &sorted[i]) == 0) {
            return json_file_fail(file, sorted[i]->span, "two groups have this name: rename one");
        }
    }
    return true;
}

Group *scheme_group(const Scheme *scheme, const char *name) {
    if (!name || scheme->groups.count == 0) {
        return NULL;
    }
    Group *wanted = &(Group){.name = name};
    Group **found =
        bsearch(&wanted, scheme->by_name, scheme->groups.count, sizeof(Group *), compare_names);
    return found ? *found : NULL;
}

double scheme_full_score(const Scheme *scheme, const char *name) {
    const Group *group = scheme_group(scheme, name);
    return group ? group->full_score : 1;
}

char *scheme_suggest(Arena *arena, const Scheme *scheme, const char *name) {
    Strings names = {0};
    FOR_EACH(group, &scheme->groups) {
        LIST_PUSH(arena, &names, printable_line(arena, group->name));
    }
    const char *meant = name ? strings_nearest(&names, text_of(name)) : NULL;
    return meant ? string_printf(arena, "did you mean \"%s\"?", meant)
                 : string_printf(arena, "the groups are %s", strings_join(arena, &names, ", "));
}

static bool read_requirements(const JsonFile *file, Text value, const Scheme *scheme,
                              Group *group) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, "requires",
                                "an array of groups' names, such as [\"sample\"]");
    }
    Text rest = json_inside(value);
    for (Text item; json_take_value(&rest, &item);) {
        const char *name = NULL;
        if (!read_name(file, item, "requires", &name)) {
            return false;
        }
        const Group *required = scheme_group(scheme, name);
        if (!required) {
            return json_file_fail(file, item, "there is no such group: %s",
                                  scheme_suggest(file->arena, scheme, name));
        }
        LIST_PUSH(file->arena, &group->requirements, (size_t)(required - scheme->groups.items));
    }
    return true;
}

typedef enum GroupVisit {
    VISIT_NOT_YET,
    VISIT_UNDER_WAY,
    VISIT_DONE,
} GroupVisit;

/* Searches depth first from the group `at`. It recurses no deeper than there are groups. */
static bool check_no_cycle(const JsonFile *file, const Scheme *scheme, size_t at,
                           GroupVisit *visits) {
    const Group *group = &scheme->groups.items[at];
    visits[at] = VISIT_UNDER_WAY;
    FOR_EACH(next, &group->requirements) {
        if (*next == at) {
            return json_file_fail(
                file, group->span,
                "this group requires itself: for all or nothing, write \"scoring\": "
                "\"all\"");
        }
        if (visits[*next] == VISIT_UNDER_WAY) {
            return json_file_fail(
                file, group->span,
                "this group requires \"%s\", which leads back to it: remove one of "
                "the requirements",
                printable_line(file->arena, scheme->groups.items[*next].name));
        }
        if (visits[*next] == VISIT_NOT_YET && !check_no_cycle(file, scheme, *next, visits)) {
            return false;
        }
    }
    visits[at] = VISIT_DONE;
    return true;
}

/* Reads the "requires" of each group, which `written` holds, once all the names are known. */
static bool link_groups(const JsonFile *file, const JsonMember *written, Scheme *scheme) {
    size_t count = scheme->groups.count;
    for (size_t i = 0; i < count; i++) {
        if (json_member_is_set(written[i]) &&
            !read_requirements(file, written[i].value, scheme, &scheme->groups.items[i])) {
            return false;
        }
    }
    GroupVisit *visits = arena_alloc(file->arena, count * sizeof *visits);
    for (size_t i = 0; i < count; i++) {
        if (visits[i] == VISIT_NOT_YET && !check_no_cycle(file, scheme, i, visits)) {
            return false;
        }
    }
    return true;
}

static double sum_of_groups(const Scheme *scheme) {
    double sum = 0;
    FOR_EACH(group, &scheme->groups) {
        sum += group->points;
    }
    return sum;
}

bool scheme_read_groups(const JsonFile *file, Text value, Scheme *scheme) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, "groups",
                                "an array, such as [{\"name\": \"small\", \"points\": 40}]");
    }
    size_t count = json_count(value);
    if (count > MOST_GROUPS) {
        return json_file_fail(file, value, "there are %zu groups, and at most %d are allowed",
                              count, MOST_GROUPS);
    }
    JsonMember *requirements = arena_alloc(file->arena, count * sizeof *requirements);
    bool names_points = false;
    Text rest = json_inside(value);
    for (Text object; json_take_value(&rest, &object);) {
        JsonMember members[SLOT_COUNT] = {0};
        Group group = {0};
        if (!read_group(file, object, members, &group)) {
            return false;
        }
        names_points = names_points || json_member_is_set(members[SLOT_POINTS]);
        requirements[scheme->groups.count] = members[SLOT_REQUIRES];
        LIST_PUSH(file->arena, &scheme->groups, group);
    }
    scheme->is_set = count > 0;
    scheme->document = file->document;
    scheme->points = names_points ? sum_of_groups(scheme) : DEFAULT_POINTS;
    return index_names(file, scheme) && link_groups(file, requirements, scheme);
}

void scheme_settle(Scheme *scheme) {
    scheme->points = points_round(scheme->points);
    if (sum_of_groups(scheme) == 0) {
        FOR_EACH(group, &scheme->groups) {
            group->points = (double)group->case_count;
        }
    }
    /* Rounding the running total, and not each share, leaves no remainder. */
    double whole = sum_of_groups(scheme);
    double weight = 0;
    double given = 0;
    FOR_EACH(group, &scheme->groups) {
        weight += group->points;
        double due = whole > 0 ? points_round(weight / whole * scheme->points) : 0;
        group->points = points_round(due - given);
        given = due;
    }
}
