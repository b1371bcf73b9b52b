/* The legal ranges, and the lines to blame where there are none. */
#include "inputs/model/propagator.h"
#include "inputs/parse/derive.h"

static bool compares_two_slots(const Rule *rule) {
    return rule->kind == RULE_COMPARE && rule->left->kind == FORMULA_QUANTITY &&
           rule->right->kind == FORMULA_QUANTITY;
}

/* Whether a chain of comparisons makes `from` at most `to`. */
static bool is_at_most(const RuleList *rules, const Slot *from, const Slot *to, bool *is_visited) {
    if (from == to || is_visited[from->id]) {
        return from == to;
    }
    is_visited[from->id] = true;
    FOR_EACH(item, rules) {
        const Rule *rule = *item;
        if (!compares_two_slots(rule) || rule->relation == RELATION_UNEQUAL) {
            continue;
        }
        bool goes_back = rule->relation == RELATION_EQUAL && rule->right->slot == from;
        const Slot *next = goes_back ? rule->left->slot : rule->right->slot;
        if ((goes_back || rule->left->slot == from) && is_at_most(rules, next, to, is_visited)) {
            return true;
        }
    }
    return false;
}

/* `a < b` with `b <= a`: ranges would take as many rounds to show it as they have values. */
static bool has_cycle(Arena *arena, const Constraints *constraints, const RuleList *rules) {
    size_t count = constraints->slots.count;
    FOR_EACH(item, rules) {
        const Rule *rule = *item;
        bool is_strict = rule->relation == RELATION_LESS;
        if (!compares_two_slots(rule) || !(is_strict || rule->relation == RELATION_UNEQUAL)) {
            continue;
        }
        const Slot *left = rule->left->slot;
        const Slot *right = rule->right->slot;
        if (is_at_most(rules, right, left, arena_alloc(arena, count)) &&
            (is_strict || is_at_most(rules, left, right, arena_alloc(arena, count)))) {
            return true;
        }
    }
    return false;
}

/* NULL on a contradiction. Only the rules of `lines` count. */
static Range *ranges_under(Arena *arena, const Constraints *constraints, const Strings *lines) {
    RuleList rules = {0};
    FOR_EACH(rule, &constraints->rules) {
        if (rule->force <= FORCE_IMPLIED && strings_contain(lines, rule->line)) {
            LIST_PUSH(arena, &rules, rule);
        }
    }
    Narrower narrower = narrower_start(arena, constraints, &rules, FORCE_IMPLIED, NULL);
    narrower_settle(&narrower);
    FOR_EACH(slot, &constraints->slots) {
        Range range = range_intersect(narrower.ranges[(*slot)->id], slot_type_range(*slot));
        if (range_is_empty(range)) {
            return NULL;
        }
    }
    return has_cycle(arena, constraints, &rules) ? NULL : narrower.ranges;
}

static bool is_needed_to_contradict(const Constraints *constraints, const Strings *lines,
                                    size_t index) {
    SCOPED_ARENA(scratch);
    Strings others = {0};
    for (size_t i = 0; i < lines->count; i++) {
        if (i != index) {
            LIST_PUSH(&scratch, &others, lines->items[i]);
        }
    }
    return ranges_under(&scratch, constraints, &others) != NULL;
}

/* An implied rule rests on the bounds of its line's slots, so their lines share the blame. */
static bool supports_implied_rule(const Constraints *constraints, const char *line,
                                  const Strings *blamed) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->force != FORCE_IMPLIED || !strings_contain(blamed, rule->line)) {
            continue;
        }
        FOR_EACH(bound, &slot_leaf(rule->slot)->rules) {
            if ((*bound)->line == line) {
                return true;
            }
        }
    }
    return false;
}

static bool blame(Arena *arena, const Constraints *constraints, const Strings *lines,
                  Error *error) {
    Strings blamed = {0};
    strings_add_all(arena, &blamed, lines);
    for (size_t i = blamed.count; i-- > 0;) {
        if (!is_needed_to_contradict(constraints, &blamed, i)) {
            blamed.items[i] = blamed.items[--blamed.count];
        }
    }
    Strings quoted = {0};
    FOR_EACH(line, lines) {
        if (strings_contain(&blamed, *line) || supports_implied_rule(constraints, *line, &blamed)) {
            LIST_PUSH(arena, &quoted, string_printf(arena, "\"%s\"", *line));
        }
    }
    const char *list = strings_join(arena, &quoted, " and ");
    if (quoted.count == 1) {
        return error_set(error, "no input of the signature's types obeys the constraint %s", list);
    }
    return error_set(error, "the constraints %s contradict each other", list);
}

bool derive_legal_ranges(Arena *arena, Constraints *constraints, const Strings *lines,
                         Error *error) {
    Strings with_rules = {0};
    FOR_EACH(line, lines) {
        FOR_EACH(rule, &constraints->rules) {
            if (rule->line == *line) {
                strings_add_once(arena, &with_rules, *line);
                break;
            }
        }
    }
    constraints->legal = ranges_under(arena, constraints, &with_rules);
    return constraints->legal || blame(arena, constraints, &with_rules, error);
}
