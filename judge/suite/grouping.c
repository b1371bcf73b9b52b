#include "suite/grouping.h"

#include "base/terminal.h"

static bool fail_outside(const Scheme *scheme, const Case *test, Error *error) {
    Arena *arena = error->arena;
    const char *advice = scheme_suggest(arena, scheme, test->group);
    if (test->group) {
        return case_fail(test, error,
                         "this case is in the group \"%s\", which %s does not list: %s",
                         printable_line(arena, test->group), scheme->document->name, advice);
    }
    const char *remedy = test->document ? "give it a \"group\"" : "move it into a group's folder";
    return case_fail(test, error, "%s has \"groups\", and this case is in none: %s; %s",
                     scheme->document->name, remedy, advice);
}

static bool check_none_is_empty(const Scheme *scheme, Error *error) {
    FOR_EACH(group, &scheme->groups) {
        if (group->case_count == 0 && group->points > 0) {
            return error_at(error, scheme->document, group->span,
                            "no case is in this group, so nothing can earn its points: give some "
                            "cases this \"group\", or remove it");
        }
    }
    return true;
}

bool grouping_apply(Problem *problem, bool has_own_cases, Error *error) {
    Scheme *scheme = &problem->scheme;
    const Case *outsider = NULL;
    FOR_EACH(test, &problem->cases) {
        Group *group = scheme_group(scheme, test->group);
        test->is_hidden |=
            group && group->sets_hidden ? group->is_hidden : test->is_hidden_by_folder;
        if (group) {
            group->case_count++;
        } else if (!outsider && scheme->groups.count) {
            outsider = test;
        }
    }
    if (outsider && has_own_cases) {
        return fail_outside(scheme, outsider, error);
    }
    if (outsider) {
        scheme->groups.count = 0;
    }
    if (has_own_cases && problem->cases.count && !check_none_is_empty(scheme, error)) {
        return false;
    }
    scheme_settle(scheme);
    return true;
}
