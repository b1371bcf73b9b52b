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

double points_read(const JsonFile *file, Text value, const char *key, double otherwise) {
    if (!value.size) {
        return otherwise;
    }
    double number = json_kind(value) == JSON_NUMBER ? number_to_double(value) : -1;
    if (number < 0 || number > MOST_POINTS) {
        json_file_refuse(file, value, key, "a number from 0 to 1000000");
    }
    return fabs(number);
}

void scheme_read_points(const JsonFile *file, Text value, Scheme *scheme) {
    scheme->is_set = scheme->states_points = true;
    scheme->points = points_read(file, value, "points", 0);
}

/* A group's name may also be written as a number. */
static const char *read_name(const JsonFile *file, Text value, const char *what) {
    return json_kind(value) == JSON_NUMBER ? text_copy(file->arena, value)
                                           : json_file_string(file, value, what);
}

/* Reads all of a group but its "requires", which needs the names of the others. */
static Group read_group(const JsonFile *file, Text object, JsonMember *members) {
    if (json_kind(object) != JSON_OBJECT) {
        json_file_fail(
            file, object,
            "a group must be an object, {\"name\": \"small\", \"points\": 40}, but this is %s",
            json_describe(file->arena, object));
    } else if (json_file_members(file, object, &group_table, members) &&
               !members[SLOT_NAME].value.size) {
        json_file_fail(file, object, "this group has no \"name\": add the one that its cases use");
    }
    Group group = {.span = members[SLOT_NAME].value,
                   .sets_hidden = members[SLOT_HIDDEN].value.size > 0};
    group.name = group.span.size ? read_name(file, group.span, "name") : "";
    group.points = points_read(file, members[SLOT_POINTS].value, "points", 0);
    group.full_score = points_read(file, members[SLOT_FULL_SCORE].value, "full_score", 1);
    group.is_all_or_nothing =
        json_file_choice(file, members[SLOT_SCORING].value, "scoring", "each all") == 1;
    group.must_pass = json_file_flag(file, members[SLOT_MUST_PASS].value, "must_pass");
    group.is_hidden = json_file_flag(file, members[SLOT_HIDDEN].value, "hidden");
    return group;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Group *const *)a)->name, (*(Group *const *)b)->name);
}

static void index_names(const JsonFile *file, Scheme *scheme) {
    size_t count = scheme->groups.count;
    Group **sorted = scheme->by_name = arena_alloc(file->arena, count * sizeof(Group *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &scheme->groups.items[i];
    }
    qsort(sorted, count, sizeof(Group *), compare_names);
    for (size_t i = 1; i < count; i++) {
        if (compare_names(&sorted[i - 1], &sorted[i]) == 0) {
            json_file_fail(file, sorted[i]->span, "two groups have this name: rename one");
        }
    }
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

static void read_requirements(const JsonFile *file, Text value, const Scheme *scheme,
                              Group *group) {
    Texts items =
        json_file_items(file, value, "requires", "an array of groups' names, such as [\"sample\"]");
    FOR_EACH(item, &items) {
        const char *name = read_name(file, *item, "requires");
        const Group *required = scheme_group(scheme, name);
        if (required) {
            LIST_PUSH(file->arena, &group->requirements, (size_t)(required - scheme->groups.items));
        } else if (json_file_is_sound(file)) {
            json_file_fail(file, *item, "there is no such group: %s",
                           scheme_suggest(file->arena, scheme, name));
        }
    }
}

typedef enum GroupVisit {
    VISIT_NOT_YET,
    VISIT_UNDER_WAY,
    VISIT_DONE,
} GroupVisit;

/* Searches depth first from the group `at`. It recurses no deeper than there are groups. */
static void check_no_cycle(const JsonFile *file, const Scheme *scheme, size_t at,
                           GroupVisit *visits) {
    const Group *group = &scheme->groups.items[at];
    visits[at] = VISIT_UNDER_WAY;
    FOR_EACH(next, &group->requirements) {
        if (*next == at) {
            json_file_fail(
                file, group->span,
                "this group requires itself: for all or nothing, write \"scoring\": \"all\"");
        } else if (visits[*next] == VISIT_UNDER_WAY) {
            json_file_fail(file, group->span,
                           "this group requires \"%s\", which leads back to it: remove one of the "
                           "requirements",
                           printable_line(file->arena, scheme->groups.items[*next].name));
        } else if (visits[*next] == VISIT_NOT_YET) {
            check_no_cycle(file, scheme, *next, visits);
        }
    }
    visits[at] = VISIT_DONE;
}

static double sum_of_groups(const Scheme *scheme) {
    double sum = 0;
    FOR_EACH(group, &scheme->groups) {
        sum += group->points;
    }
    return sum;
}

void scheme_read_groups(const JsonFile *file, Text value, Scheme *scheme) {
    Texts objects = json_file_items(file, value, "groups",
                                    "an array, such as [{\"name\": \"small\", \"points\": 40}]");
    size_t count = objects.count;
    if (count > MOST_GROUPS) {
        json_file_fail(file, value, "there are %zu groups, and at most %d are allowed", count,
                       MOST_GROUPS);
        return;
    }
    Texts requirements = {0};
    bool names_points = false;
    FOR_EACH(object, &objects) {
        JsonMember members[SLOT_COUNT] = {0};
        LIST_PUSH(file->arena, &scheme->groups, read_group(file, *object, members));
        LIST_PUSH(file->arena, &requirements, members[SLOT_REQUIRES].value);
        names_points |= members[SLOT_POINTS].value.size > 0;
    }
    scheme->is_set = count > 0;
    scheme->states_points = names_points;
    scheme->document = file->document;
    scheme->points = names_points ? sum_of_groups(scheme) : DEFAULT_POINTS;
    index_names(file, scheme);
    for (size_t i = 0; i < requirements.count; i++) {
        read_requirements(file, requirements.items[i], scheme, &scheme->groups.items[i]);
    }
    GroupVisit visits[MOST_GROUPS] = {VISIT_NOT_YET};
    for (size_t i = 0; i < count; i++) {
        check_no_cycle(file, scheme, i, visits);
    }
}

void scheme_settle(Scheme *scheme) {
    scheme->points = points_round(scheme->points);
    if (sum_of_groups(scheme) == 0) {
        FOR_EACH(group, &scheme->groups) {
            group->points = group->case_weight;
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
