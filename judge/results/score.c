#include "results/score.h"

#include <math.h>

#include "base/buffer.h"

double score_round(double score, double max_score) {
    if (score >= max_score) {
        return max_score;
    }
    double hundredths = round(score * 100);
    return (hundredths / 100 < max_score ? hundredths : hundredths - 1) / 100;
}

static void tally_add(GroupTally *earned, const CaseResult *result) {
    earned->cases++;
    earned->passed += result->verdict == VERDICT_AC;
    double weight = result->has_points ? result->points : 1;
    earned->weight += weight;
    earned->has_lost = earned->has_lost || (weight > 0 && result->verdict != VERDICT_AC);
    earned->credit += weight * (result->verdict == VERDICT_AC ? 1 : result->credit);
}

GroupTally run_group_tally(const Run *run, const char *group) {
    GroupTally earned = {0};
    FOR_EACH(result, &run->cases) {
        if (!group || text_is(text_of(result->group), group)) {
            tally_add(&earned, result);
        }
    }
    return earned;
}

/* Keeps the error of adding doubles from lifting a score to full marks. */
static double short_of(double score, double max_score) {
    return fmin(score, nextafter(max_score, 0));
}

static bool has_passed(const GroupTally *earned) {
    return earned->passed == earned->cases;
}

static double share_of(double points, const GroupTally *earned) {
    if (earned->cases == 0) {
        return 0;
    }
    if (has_passed(earned) || earned->weight == 0) {
        return has_passed(earned) ? points : 0;
    }
    return earned->has_lost ? short_of(earned->credit * points / earned->weight, points) : points;
}

static const Group *unmet_requirement(const Scheme *scheme, const Group *group,
                                      const GroupTally *earned) {
    const size_t *required = LIST_FIND(index, &group->requirements, !has_passed(&earned[*index]));
    if (required) {
        return &scheme->groups.items[*required];
    }
    return LIST_FIND(other, &scheme->groups,
                     other->must_pass && !has_passed(&earned[other - scheme->groups.items]));
}

/* The score that this returns is not rounded yet. */
static GroupScore score_group(Arena *arena, const Scheme *scheme, size_t index,
                              const GroupTally *earned) {
    const Group *group = &scheme->groups.items[index];
    const GroupTally *own = &earned[index];
    GroupScore scored = {.name = text_copy(arena, text_of(group->name)),
                         .max_score = group->points};
    bool pays = !group->is_all_or_nothing || has_passed(own);
    scored.score = pays ? share_of(group->points, own) : 0;
    const Group *unmet = unmet_requirement(scheme, group, earned);
    if (unmet && scored.score > 0) {
        scored.score = 0;
        scored.blocked_by = text_copy(arena, text_of(unmet->name));
    }
    return scored;
}

static void score_groups(Arena *arena, const Scheme *scheme, const GroupTally *earned, Run *run) {
    double score = 0;
    double max_score = 0;
    bool is_full = true;
    for (size_t i = 0; i < scheme->groups.count; i++) {
        if (earned[i].cases == 0 && run->cases.count) {
            continue;
        }
        GroupScore group = score_group(arena, scheme, i, earned);
        score += group.score;
        max_score += group.max_score;
        is_full = is_full && group.score == group.max_score;
        group.score = score_round(group.score, group.max_score);
        LIST_PUSH(arena, &run->groups, group);
    }
    run->max_score = points_round(max_score);
    run->score = is_full ? run->max_score : short_of(score, run->max_score);
}

void score_run(Arena *arena, const Scheme *scheme, Run *run) {
    SCOPED_ARENA(scratch);
    GroupTally whole = {0};
    GroupTally *earned = arena_alloc(&scratch, scheme->groups.count * sizeof *earned);
    FOR_EACH(result, &run->cases) {
        const Group *group = scheme_group(scheme, result->group);
        tally_add(group ? &earned[group - scheme->groups.items] : &whole, result);
    }
    run->has_points = scheme->is_set;
    run->groups = (__typeof__(run->groups)){0};
    if (scheme->groups.count) {
        score_groups(arena, scheme, earned, run);
    } else {
        run->max_score = scheme->points;
        run->score = share_of(scheme->points, &whole);
    }
    run->score = score_round(run->score, run->max_score);
}

char *points_text(Arena *arena, double points) {
    return string_printf(arena, "%.15g", points_round(points));
}

char *score_text(Arena *arena, double score, double max_score) {
    return string_printf(arena, "%s/%s", points_text(arena, score_round(score, max_score)),
                         points_text(arena, max_score));
}

bool run_is_unjudged(const Run *run) {
    bool was_skipped = run->solver && run->verdict == VERDICT_SK;
    return was_skipped || run->verdict == VERDICT_JE || run_find_case(run, VERDICT_JE);
}

bool run_is_ungraded(const Run *run) {
    return !(run->adjustment && run->adjustment->sets_score) && run_is_unjudged(run);
}

bool run_is_provisional(const Run *run) {
    bool is_settled = run->adjustment && run->adjustment->is_reviewed;
    return run->review || (run_is_unsure(run) && !is_settled);
}

void total_add(Total *total, const Run *run) {
    total->max_score = points_round(total->max_score + run->max_score);
    total->in_review += run->review != NULL;
    total->adjusted += run_is_adjusted(run);
    total->unjudged += run_is_unjudged(run);
    total->judged_score =
        points_round(total->judged_score + score_round(run_judged_score(run), run->max_score));
    if (run_is_ungraded(run)) {
        total->ungraded++;
    } else {
        total->score = points_round(total->score + score_round(run->score, run->max_score));
    }
}

RunCounts results_count_runs(const Results *results) {
    RunCounts counts = {0};
    FOR_EACH(run, &results->runs) {
        counts.ungraded += run_is_ungraded(run);
        counts.in_review += run->review != NULL;
        if (!run->solver) {
            counts.missing++;
            continue;
        }
        counts.present++;
        counts.passed += run->verdict == VERDICT_AC;
        counts.case_count += run->cases.count;
        FOR_EACH(result, &run->cases) {
            counts.cases[result->verdict]++;
        }
        if (run_has_no_outcome(run)) {
            counts.unstarted[run->verdict]++;
            counts.unstarted_cases += run->cases.count;
        }
    }
    return counts;
}

bool run_is_adjusted(const Run *run) {
    const Adjustment *adjustment = run->adjustment;
    return adjustment &&
           (adjustment->sets_score || adjustment->changes.count || adjustment->late_percent > 0);
}

double run_judged_score(const Run *run) {
    return run->adjustment ? run->adjustment->judged_score : run->score;
}

const char *run_comment(const Run *run) {
    return run->adjustment ? run->adjustment->comment : NULL;
}

static const char *judged_text(Arena *arena, const Run *run) {
    if (run_is_unjudged(run)) {
        return "not judged";
    }
    if (!run->solver) {
        return "missing";
    }
    return string_printf(arena, "judged %s",
                         score_text(arena, run_judged_score(run), run->max_score));
}

const char *adjustment_text(Arena *arena, const Run *run) {
    if (!run_is_adjusted(run)) {
        return NULL;
    }
    const Adjustment *adjustment = run->adjustment;
    Buffer text = {.arena = arena};
    buffer_add_string(&text, judged_text(arena, run));
    if (adjustment->sets_score) {
        buffer_printf(&text, ", set to %s", points_text(arena, run->score));
    }
    if (adjustment->late_percent > 0) {
        buffer_printf(&text, ", late -%s%%", points_text(arena, adjustment->late_percent));
    }
    FOR_EACH(change, &adjustment->changes) {
        buffer_printf(&text, ", %s", *change);
    }
    if (adjustment->is_limited) {
        buffer_add_string(&text, run->score > 0 ? ", stops at the maximum" : ", stops at 0");
    }
    return buffer_string(&text);
}
