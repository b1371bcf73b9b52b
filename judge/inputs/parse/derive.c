#include <math.h>
#include <strings.h>

#include "inputs/model/propagator.h"
#include "inputs/parse/derive.h"

/* Statements often leave unsaid that the rows of these are equally long. */
static const char *const grid_names[] = {"grid", "matrix", "mat", "board", "maze", "image", "img"};

static void add_derived(Arena *arena, Constraints *constraints, Rule rule, Force force,
                        const char *line) {
    rule.force = force;
    rule.line = line;
    LIST_PUSH(arena, &constraints->rules, rule);
}

/* The slot's quantity times the lengths of the sequences that repeat it. */
static const Formula *total_of(Arena *arena, Slot *slot) {
    const Formula *total = formula_quantity(arena, slot);
    for (; slot->parent; slot = slot->parent) {
        if (slot == slot->parent->each) {
            total = formula_apply(arena, FORMULA_MULTIPLY, formula_quantity(arena, slot->parent),
                                  total);
        }
    }
    return total;
}

/* A sum keeps to its bound if every term keeps to an equal share. */
static void share_out_sums(Arena *arena, Constraints *constraints) {
    for (size_t i = 0, count = constraints->rules.count; i < count; i++) {
        Rule rule = constraints->rules.items[i];
        if (rule.kind == RULE_COMPARE && rule.left->kind == FORMULA_SUM &&
            rule.right->kind == FORMULA_NUMBER && rule.relation <= RELATION_AT_MOST) {
            const Formula *total = total_of(arena, rule.left->slot);
            add_derived(arena, constraints, rule_comparing(arena, total, rule.relation, rule.right),
                        FORCE_HABIT, NULL);
        }
    }
}

static bool has_stated_rule(const Constraints *constraints, const Slot *slot, bool is_equation) {
    FOR_EACH(rule, &constraints->rules) {
        FOR_EACH(mentioned, &rule->slots) {
            if (*mentioned == slot && rule->kind == RULE_COMPARE &&
                (!is_equation || rule->relation == RELATION_EQUAL)) {
                return true;
            }
        }
    }
    return false;
}

static void even_out_rows(Arena *arena, Constraints *constraints, Slot *grid) {
    if (grid->type.depth != 2 || has_stated_rule(constraints, grid->each, true)) {
        return;
    }
    bool is_grid = !has_stated_rule(constraints, grid->each, false);
    for (size_t i = 0; i < COUNT_OF(grid_names); i++) {
        is_grid |= strcasecmp(grid->name, grid_names[i]) == 0;
    }
    if (is_grid) {
        Slot *first = slot_step(arena, &constraints->slots, grid, 0);
        Rule even = rule_comparing(arena, formula_quantity(arena, grid->each), RELATION_EQUAL,
                                   formula_quantity(arena, first));
        add_derived(arena, constraints, even, FORCE_HABIT, NULL);
    }
}

static void cap_total(Arena *arena, Constraints *constraints, Slot *variable) {
    const Formula *cap = formula_number(arena, LARGEST_GENERATED_TOTAL);
    for (Slot *slot = variable; slot->each; slot = slot->each) {
        add_derived(arena, constraints,
                    rule_comparing(arena, total_of(arena, slot), RELATION_AT_MOST, cap), FORCE_CAP,
                    NULL);
    }
}

/* Gives `grid[0]` the columns that `grid[i]` has, so that every place has one narrowest slot. */
static void copy_columns(Arena *arena, Slots *all, Slot *to, const Slot *from) {
    if (!from->each) {
        return;
    }
    copy_columns(arena, all, to->each, from->each);
    FOR_EACH(column, &from->columns) {
        copy_columns(arena, all, slot_step(arena, all, to, (*column)->path[from->depth]), *column);
    }
}

static void complete_columns(Arena *arena, Slots *all, Slot *slot) {
    if (!slot->each) {
        return;
    }
    complete_columns(arena, all, slot->each);
    FOR_EACH(column, &slot->columns) {
        copy_columns(arena, all, *column, slot->each);
        complete_columns(arena, all, *column);
    }
}

static void find_wider(Arena *arena, const Constraints *constraints, Slot *slot) {
    FOR_EACH(other, &constraints->slots) {
        if (*other != slot && slot_covers(*other, slot)) {
            LIST_PUSH(arena, &slot->wider, *other);
        }
    }
}

static Ranges allowed_values(Arena *arena, const Constraints *constraints, const Slot *slot) {
    Ranges allowed = {0};
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_MEMBER && slot_covers(rule->slot, slot)) {
            allowed = allowed.count ? set_intersect(arena, &allowed, &rule->set) : rule->set;
        }
    }
    return allowed;
}

/* A sequence without repeats is no longer than its items have values. */
static void bound_distinct_lengths(Arena *arena, Constraints *constraints) {
    SCOPED_ARENA(scratch);
    RuleList all = {0};
    FOR_EACH(rule, &constraints->rules) {
        LIST_PUSH(&scratch, &all, rule);
    }
    Narrower narrower = narrower_start(&scratch, constraints, &all, FORCE_STATED, NULL);
    narrower_settle(&narrower);
    for (size_t i = 0; i < all.count; i++) {
        Rule rule = constraints->rules.items[i];
        if (!rule_forbids_repeats(&rule) || rule.slot->each || rule.slot->kind == SLOT_REAL) {
            continue;
        }
        Number count = set_count(&rule.slot->allowed, narrower.ranges[rule.slot->id]);
        Slot *sequence = slot_repeater(rule.slot);
        if (isfinite(count) && count > 0) {
            Rule bound = rule_comparing(arena, formula_quantity(arena, sequence), RELATION_AT_MOST,
                                        formula_number(arena, count));
            add_derived(arena, constraints, bound, FORCE_IMPLIED, rule.line);
        }
    }
}

static void gather_slot_rules(Arena *arena, const Constraints *constraints, Slot *slot) {
    FOR_EACH(rule, &constraints->rules) {
        bool is_mentioned = false;
        FOR_EACH(mentioned, &rule->slots) {
            is_mentioned |= slot_covers(*mentioned, slot);
        }
        if (is_mentioned) {
            LIST_PUSH(arena, &slot->rules, rule);
        }
        bool is_about_items = rule->kind == RULE_DISTINCT || rule->kind == RULE_ORDER ||
                              (rule->kind == RULE_COMPARE && rule->left->kind == FORMULA_SEQUENCE);
        const Slot *sequence = is_about_items ? slot_repeater(rule->slot) : NULL;
        if (sequence && slot_covers(sequence, slot)) {
            LIST_PUSH(arena, &slot->item_rules, rule);
        }
    }
}

static void gather_method_rules(Arena *arena, const Constraints *constraints, Method *method) {
    FOR_EACH(rule, &constraints->rules) {
        if (!rule_bears_on(constraints, rule, method)) {
            continue;
        }
        LIST_PUSH(arena, &method->rules, rule);
        if (rule->slots.count > 1 || rule->has_sum || rule->kind == RULE_MULTIPLE) {
            LIST_PUSH(arena, &method->links, rule);
        }
    }
}

static void tie_together(Constraints *constraints, const Slot *a, const Slot *b) {
    size_t kept = a->tie;
    size_t lost = b->tie;
    FOR_EACH(slot, &constraints->slots) {
        (*slot)->tie = (*slot)->tie == lost ? kept : (*slot)->tie;
    }
}

/* An equation ties its slots, so `a.length == n` and `b.length == n` tie a to b. A product does
 * not: its factors are as free as before. */
static void find_ties(Constraints *constraints) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_COMPARE && rule->relation == RELATION_EQUAL &&
            rule->slots.count == 2) {
            tie_together(constraints, rule->slots.items[0], rule->slots.items[1]);
        }
    }
    FOR_EACH(slot, &constraints->slots) {
        FOR_EACH(other, &constraints->slots) {
            (*slot)->is_tied |= *other != *slot && (*other)->tie == (*slot)->tie;
        }
    }
}

void derive_rules(Arena *arena, Constraints *constraints) {
    share_out_sums(arena, constraints);
    FOR_EACH(variable, &constraints->variables) {
        even_out_rows(arena, constraints, *variable);
    }
    FOR_EACH(variable, &constraints->variables) {
        cap_total(arena, constraints, *variable);
        complete_columns(arena, &constraints->slots, *variable);
    }
    FOR_EACH(slot, &constraints->slots) {
        find_wider(arena, constraints, *slot);
        (*slot)->allowed = allowed_values(arena, constraints, *slot);
    }
    bound_distinct_lengths(arena, constraints);
    FOR_EACH(slot, &constraints->slots) {
        gather_slot_rules(arena, constraints, *slot);
    }
    FOR_EACH(method, &constraints->methods) {
        gather_method_rules(arena, constraints, method);
    }
    find_ties(constraints);
}
