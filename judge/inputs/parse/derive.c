#include "inputs/parse/derive.h"

#include <math.h>
#include <strings.h>
#include <sys/param.h>

#include "inputs/model/propagator.h"
#include "inputs/property/property.h"

/* Statements often omit that the rows of an array with one of these names have equal lengths. */
static const char *const grid_names[] = {"grid", "matrix", "mat", "board", "maze", "image", "img"};

/* The pointers are valid until another rule is added. */
static RuleList all_rules(Arena *arena, const Constraints *constraints) {
    RuleList all = {0};
    FOR_EACH(rule, &constraints->rules) {
        LIST_PUSH(arena, &all, rule);
    }
    return all;
}

/* Adds a comparison, and returns it. */
static Rule *add_derived(Arena *arena, Constraints *constraints, Strength strength,
                         const Formula *left, Relation relation, const Formula *right) {
    Rule rule = rule_comparing(arena, left, relation, right);
    rule.strength = strength;
    LIST_PUSH(arena, &constraints->rules, rule);
    return &constraints->rules.items[constraints->rules.count - 1];
}

/* The field's quantity times the length of each sequence that a wildcard of its path indexes. */
static const Formula *total_of(Arena *arena, InputField *field) {
    const Formula *total = formula_quantity(arena, field);
    for (; field->parent; field = field->parent) {
        if (field == field->parent->each) {
            total = formula_apply(arena, FORMULA_MULTIPLY, formula_quantity(arena, field->parent),
                                  total);
        }
    }
    return total;
}

/* Replaces a bound on a sum by an equal share for each term, which propagation can use. */
static void split_sum_bounds(Arena *arena, Constraints *constraints) {
    for (size_t i = 0, count = constraints->rules.count; i < count; i++) {
        Rule rule = constraints->rules.items[i];
        if (rule.kind == RULE_COMPARE && rule.left->kind == FORMULA_SUM &&
            rule.right->kind == FORMULA_NUMBER && rule.relation <= RELATION_AT_MOST) {
            add_derived(arena, constraints, STRENGTH_ASSUMED, total_of(arena, rule.left->field),
                        rule.relation, rule.right);
        }
    }
}

static bool has_stated_rule(const Constraints *constraints, const InputField *field,
                            bool is_equation) {
    return LIST_ANY(rule, &constraints->rules,
                    rule->kind == RULE_COMPARE &&
                        (!is_equation || rule->relation == RELATION_EQUAL) &&
                        LIST_ANY(mentioned, &rule->fields, *mentioned == field));
}

/* Assumes that a two-dimensional array is rectangular, if it is named like a grid or no line
 * mentions the length of its rows. */
static void assume_rectangular(Arena *arena, Constraints *constraints, InputField *grid) {
    if (grid->type.depth != 2 || has_stated_rule(constraints, grid->each, true)) {
        return;
    }
    if (!has_stated_rule(constraints, grid->each, false) ||
        ROW_FIND(name, grid_names, strcasecmp(grid->name, *name) == 0)) {
        add_derived(arena, constraints, STRENGTH_ASSUMED, formula_quantity(arena, grid->each),
                    RELATION_EQUAL, formula_quantity(arena, field_step(arena, grid, 0)));
    }
}

static void cap_total(Arena *arena, Constraints *constraints, InputField *variable) {
    const Formula *cap = formula_number(arena, LARGEST_GENERATED_TOTAL);
    for (InputField *field = variable; field->each; field = field->each) {
        add_derived(arena, constraints, STRENGTH_CAP, total_of(arena, field), RELATION_AT_MOST,
                    cap);
    }
}

/* Gives `grid[0]` the columns that `grid[i]` has, so that every position has one most specific
 * field. */
static void copy_columns(Arena *arena, InputField *to, const InputField *from) {
    if (from->each) {
        copy_columns(arena, to->each, from->each);
    }
    FOR_EACH(column, &from->columns) {
        copy_columns(arena, field_step(arena, to, (*column)->path[from->depth]), *column);
    }
}

static void complete_columns(Arena *arena, InputField *field) {
    if (!field->each) {
        return;
    }
    complete_columns(arena, field->each);
    FOR_EACH(column, &field->columns) {
        copy_columns(arena, *column, field->each);
        complete_columns(arena, *column);
    }
}

static void find_wider_and_allowed(Arena *arena, const Constraints *constraints,
                                   InputField *field) {
    FOR_EACH(other, &constraints->fields) {
        if (*other != field && field_covers(*other, field)) {
            LIST_PUSH(arena, &field->wider, *other);
        }
    }
    Ranges *allowed = &field->allowed;
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_IN_SET && field_covers(rule->field, field)) {
            *allowed = allowed->count ? ranges_intersect(arena, allowed, &rule->set) : rule->set;
        }
    }
}

/* A sequence without repeats cannot be longer than the number of values that its items may take. */
static void bound_distinct_lengths(Arena *arena, Constraints *constraints) {
    SCOPED_ARENA(scratch);
    RuleList all = all_rules(&scratch, constraints);
    Propagator propagator = propagator_start(&scratch, constraints, &all, STRENGTH_CAUTIOUS, NULL);
    propagator_run(&propagator);
    for (size_t i = 0; i < all.count; i++) {
        Rule rule = constraints->rules.items[i];
        if (!rule_forbids_repeats(&rule) || rule.field->each || rule.field->kind == FIELD_REAL) {
            continue;
        }
        Number count = ranges_count(&rule.field->allowed, propagator.ranges[rule.field->id]);
        const Formula *length = formula_quantity(arena, field_indexed_sequence(rule.field));
        if (isfinite(count) && count > 0) {
            Rule *bound = add_derived(arena, constraints, STRENGTH_IMPLIED, length,
                                      RELATION_AT_MOST, formula_number(arena, count));
            bound->line = rule.line;
        }
    }
}

static void gather_field_rules(Arena *arena, const Constraints *constraints, InputField *field) {
    FOR_EACH(rule, &constraints->rules) {
        if (LIST_ANY(mentioned, &rule->fields, field_covers(*mentioned, field))) {
            LIST_PUSH(arena, &field->rules, rule);
        }
        bool is_about_items = (rule->kind == RULE_DISTINCT && !rule->spans_columns) ||
                              rule->kind == RULE_ORDER ||
                              (rule->kind == RULE_COMPARE && rule->left->kind == FORMULA_SEQUENCE);
        const InputField *sequence = is_about_items ? field_indexed_sequence(rule->field) : NULL;
        if (sequence && field_covers(sequence, field)) {
            LIST_PUSH(arena, &field->item_rules, rule);
        }
    }
}

/* An equation ties its two fields, so `a.length == n` and `b.length == n` tie a to b, and shrinking
 * cuts them together. A product such as `m * n` ties nothing. */
static void find_ties(Constraints *constraints) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_COMPARE && rule->relation == RELATION_EQUAL &&
            rule->fields.count == 2) {
            size_t kept = rule->fields.items[0]->tie;
            size_t lost = rule->fields.items[1]->tie;
            FOR_EACH(field, &constraints->fields) {
                (*field)->tie = (*field)->tie == lost ? kept : (*field)->tie;
            }
        }
    }
    FOR_EACH(field, &constraints->fields) {
        (*field)->is_tied =
            LIST_COUNT(other, &constraints->fields, (*other)->tie == (*field)->tie) > 1;
    }
}

static void derive_rules(Arena *arena, Constraints *constraints) {
    split_sum_bounds(arena, constraints);
    FOR_EACH(variable, &constraints->variables) {
        assume_rectangular(arena, constraints, *variable);
    }
    FOR_EACH(variable, &constraints->variables) {
        cap_total(arena, constraints, *variable);
        complete_columns(arena, *variable);
    }
    FOR_EACH(field, &constraints->fields) {
        find_wider_and_allowed(arena, constraints, *field);
    }
    bound_distinct_lengths(arena, constraints);
    FOR_EACH(field, &constraints->fields) {
        gather_field_rules(arena, constraints, *field);
    }
    FOR_EACH(method, &constraints->methods) {
        method->rules = all_rules(arena, constraints);
        LIST_KEEP(rule, &method->rules, rule_applies_to(constraints, *rule, method));
        LIST_ADD_ALL(arena, &method->links, &method->rules);
        LIST_KEEP(rule, &method->links,
                  (*rule)->fields.count > 1 || (*rule)->has_aggregate ||
                      (*rule)->kind == RULE_MULTIPLE);
    }
    find_ties(constraints);
}

static bool compares_two_fields(const Rule *rule) {
    return rule->kind == RULE_COMPARE && rule->left->kind == FORMULA_QUANTITY &&
           rule->right->kind == FORMULA_QUANTITY;
}

/* Whether a chain of comparisons implies `from <= to`. */
static bool is_at_most(const RuleList *rules, const InputField *from, const InputField *to,
                       bool *is_visited) {
    if (from == to || is_visited[from->id]) {
        return from == to;
    }
    is_visited[from->id] = true;
    FOR_EACH(item, rules) {
        const Rule *rule = *item;
        if (!compares_two_fields(rule) || rule->relation == RELATION_UNEQUAL) {
            continue;
        }
        bool goes_back = rule->relation == RELATION_EQUAL && rule->right->field == from;
        const InputField *next = goes_back ? rule->left->field : rule->right->field;
        if ((goes_back || rule->left->field == from) && is_at_most(rules, next, to, is_visited)) {
            return true;
        }
    }
    return false;
}

/* Finds contradictions such as `a < b` with `b <= a`, for which propagation would need one round
 * for each value in the range. */
static bool has_cycle(Arena *arena, const Constraints *constraints, const RuleList *rules) {
    size_t count = constraints->fields.count;
    FOR_EACH(item, rules) {
        const Rule *rule = *item;
        bool is_strict = rule->relation == RELATION_LESS;
        if (!compares_two_fields(rule) || !(is_strict || rule->relation == RELATION_UNEQUAL)) {
            continue;
        }
        const InputField *left = rule->left->field;
        const InputField *right = rule->right->field;
        if (is_at_most(rules, right, left, arena_alloc(arena, count)) &&
            (is_strict || is_at_most(rules, left, right, arena_alloc(arena, count)))) {
            return true;
        }
    }
    return false;
}

/* Propagates only the rules that come from `lines`. Returns NULL on a contradiction. */
static Range *ranges_under(Arena *arena, const Constraints *constraints, const Strings *lines) {
    RuleList rules = all_rules(arena, constraints);
    LIST_KEEP(rule, &rules,
              (*rule)->strength <= STRENGTH_IMPLIED && strings_contain(lines, (*rule)->line));
    Propagator propagator = propagator_start(arena, constraints, &rules, STRENGTH_IMPLIED, NULL);
    propagator_run(&propagator);
    bool has_empty = LIST_ANY(
        field, &constraints->fields,
        range_is_empty(range_intersect(propagator.ranges[(*field)->id], field_type_range(*field))));
    return has_empty || has_cycle(arena, constraints, &rules) ? NULL : propagator.ranges;
}

/* An implied rule depends on the bounds of its field, so the lines with those bounds are quoted
 * too. */
static bool supports_implied_rule(const Constraints *constraints, const char *line,
                                  const Strings *blamed) {
    return LIST_ANY(rule, &constraints->rules,
                    rule->strength == STRENGTH_IMPLIED && strings_contain(blamed, rule->line) &&
                        LIST_ANY(bound, &field_leaf(rule->field)->rules, (*bound)->line == line));
}

/* Drops every line that the contradiction does not need, and quotes the rest in the error. */
static bool report_contradiction(Arena *arena, const Constraints *constraints, const Strings *lines,
                                 Error *error) {
    Strings with_rules = {0};
    FOR_EACH(line, lines) {
        if (LIST_ANY(rule, &constraints->rules, rule->line == *line)) {
            strings_add_once(arena, &with_rules, *line);
        }
    }
    Strings blamed = STRINGS_FROM(arena, line, &with_rules, *line);
    for (size_t i = blamed.count; i-- > 0;) {
        SCOPED_ARENA(scratch);
        blamed.items[i] = "";
        if (ranges_under(&scratch, constraints, &blamed)) {
            blamed.items[i] = with_rules.items[i];
        }
    }
    Strings quoted = {0};
    FOR_EACH(line, &with_rules) {
        if (strings_contain(&blamed, *line) || supports_implied_rule(constraints, *line, &blamed)) {
            strings_printf(arena, &quoted, "\"%s\"", *line);
        }
    }
    const char *list = strings_join(arena, &quoted, " and ");
    if (quoted.count == 1) {
        return error_set(error, "no input of the signature's types obeys the constraint %s", list);
    }
    return error_set(error, "the constraints %s contradict each other", list);
}

static bool is_unbounded(const InputField *field, Range range) {
    return field->kind == FIELD_ANY || !isfinite(range.low) || !isfinite(range.high);
}

static bool is_chosen_from_words(const InputField *field) {
    return field_find_rule(field, RULE_IN_WORDS) ||
           (field->parent && is_chosen_from_words(field->parent));
}

/* Whether any value that the generator can give the field is legal without a bound: a property
 * decides it, or it counts the integers inside a nested integer, which statements leave open. */
static bool needs_no_bound(const InputField *field) {
    const InputField *owner = field->each ? field : field->parent;
    const Rule *rule = owner ? field_find_rule(owner, RULE_PROPERTY) : NULL;
    return is_chosen_from_words(field) ||
           (field->kind == FIELD_LINKED && field->type.shape->is_nested) ||
           (rule && rule->property->bounds_values && rule->fields.count == 1 &&
            field->kind != FIELD_ARRAY);
}

/* Lists the parameters that need a default bound. Lengths come first, because once a.length has a
 * default, `k <= a.length` bounds k. */
static void find_defaulted(Arena *arena, Constraints *constraints, const RuleList *all) {
    Propagator propagator =
        propagator_start(arena, constraints, all, STRENGTH_ASSUMED, constraints->legal);
    uint64_t defaulted = 0;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH(item, &constraints->fields) {
            const InputField *field = *item;
            Range *range = &propagator.ranges[field->id];
            if ((field->each != NULL) != (pass == 0) || !is_unbounded(field, *range) ||
                !field_is_possible(field, propagator.ranges) || needs_no_bound(field)) {
                continue;
            }
            defaulted |= field_variable_bit(field);
            range->high =
                isfinite(range->high) ? range->high : fmaxl(range->low, 0) + DEFAULT_LENGTH;
            range->low = isfinite(range->low) ? range->low : range->high - DEFAULT_MAGNITUDE;
            propagator_run(&propagator);
        }
    }
    FOR_EACH(variable, &constraints->variables) {
        if (defaulted & field_variable_bit(*variable)) {
            strings_add_once(arena, &constraints->gaps.defaulted, (*variable)->name);
        }
    }
}

/* The largest magnitude that the field's quantity can have, or 0 if it cannot vary. */
static Number extent(const InputField *field, const Range *ranges) {
    Range range = range_intersect(ranges[field->id], field_type_range(field));
    return range.low < range.high ? fmaxl(fabsl(range.low), fabsl(range.high)) : 0;
}

/* The sequence or integer parameter with the greatest extent. Any bounded one beats an unbounded
 * one. */
static const InputField *find_widest(const Constraints *constraints, bool is_sequence) {
    const InputField *widest = NULL;
    Number greatest = 0;
    FOR_EACH(item, &constraints->variables) {
        const InputField *field = *item;
        Number own = extent(field, constraints->legal);
        own = own > 0 && is_unbounded(field, constraints->legal[field->id]) ? 0.5 : own;
        if ((is_sequence ? field->each && !is_chosen_from_words(field)
                         : field->kind == FIELD_INTEGER && field != constraints->test_count) &&
            own > greatest) {
            widest = field;
            greatest = own;
        }
    }
    return widest;
}

static Number largest_fixed(Propagator *propagator, const InputField *field) {
    Number largest = fminl(propagator->ranges[field->id].high, field_type_range(field).high);
    return propagator_fix_near(propagator, field, &largest) ? largest
                                                            : propagator->ranges[field->id].low;
}

static void measure_length(Arena *arena, Constraints *constraints, Propagator *propagator) {
    const InputField *size_field = constraints->size_field;
    SizeRange *sizes = &constraints->sizes;
    Range *range = &propagator->ranges[size_field->id];
    Number shortest = fmaxl(range->low, field_min_length(constraints, size_field));
    if (sizes->is_default) {
        range->high = range_clamp(*range, DEFAULT_TIMED_SIZE);
    }
    Number longest = largest_fixed(propagator, size_field);
    sizes->largest = (size_t)longest;
    sizes->smallest = (size_t)fminl(shortest, longest);

    /* The size is capped if some length could be greater without the cap. */
    Propagator uncapped = propagator_start(arena, constraints, propagator->rules, STRENGTH_ASSUMED,
                                           constraints->legal);
    propagator_run(&uncapped);
    largest_fixed(&uncapped, size_field);
    for (const InputField *field = size_field; field->each && !sizes->is_default;
         field = field->each) {
        Number high = uncapped.ranges[field->id].high;
        sizes->is_capped |= isfinite(high) && high > propagator->ranges[field->id].high;
    }
}

static SizeRange measure_calls(const Constraints *constraints) {
    SizeRange sizes = {.is_default = true, .quantity = "the number of calls"};
    size_t most = 0;
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_CALLS) {
            sizes.is_default = false;
            most = MAX(most, rule->most_calls);
        }
    }
    sizes.is_capped = most > LARGEST_GENERATED_TOTAL / 2;
    if (constraints->methods.count > 1) {
        sizes.largest =
            sizes.is_default ? DEFAULT_TIMED_SIZE : MIN(most, LARGEST_GENERATED_TOTAL / 2);
    }
    sizes.smallest = sizes.largest > 0;
    return sizes;
}

static void derive_sizes(Arena *arena, Constraints *constraints, const RuleList *all) {
    Propagator usual = propagator_start(arena, constraints, all, STRENGTH_CAP, constraints->legal);
    if (!propagator_run(&usual)) {
        Propagator uncapped =
            propagator_start(arena, constraints, all, STRENGTH_ASSUMED, constraints->legal);
        constraints->sizes.is_capped = propagator_run(&uncapped);
        return;
    }
    constraints->usual = usual.ranges;
    Propagator largest = propagator_start(arena, constraints, all, STRENGTH_CAP, usual.ranges);
    constraints->largest = largest.ranges;
    if (constraints->is_design) {
        constraints->sizes = measure_calls(constraints);
        return;
    }
    const InputField *sequence = find_widest(constraints, true);
    const InputField *size_field = sequence ? sequence : find_widest(constraints, false);
    if (!size_field) {
        return;
    }
    constraints->size_field = size_field;
    SizeRange *sizes = &constraints->sizes;
    sizes->is_number = !sequence;
    sizes->is_default = is_unbounded(size_field, constraints->legal[size_field->id]);
    sizes->quantity = field_quantity_name(arena, size_field, NULL);
    if (sequence) {
        measure_length(arena, constraints, &largest);
    } else {
        sizes->smallest = (size_t)fabsl(range_clamp(usual.ranges[size_field->id], 0));
        sizes->largest = sizes->is_default ? sizes->smallest + DEFAULT_TIMED_SIZE
                                           : (size_t)extent(size_field, usual.ranges);
    }
}

bool constraints_derive(Arena *arena, Constraints *constraints, const Strings *lines,
                        Error *error) {
    derive_rules(arena, constraints);
    constraints->legal = ranges_under(arena, constraints, lines);
    if (!constraints->legal) {
        return report_contradiction(arena, constraints, lines, error);
    }
    RuleList all = all_rules(arena, constraints);
    find_defaulted(arena, constraints, &all);
    derive_sizes(arena, constraints, &all);
    return true;
}
