/* The first half of this file samples one scalar: it draws a few candidates, rejects those that a
 * rule forbids, and then falls back to scanning the range. The second half builds sequences, calls
 * and the whole input from scalars. */
#include "inputs/generate/sampler.h"

#include <math.h>
#include <sys/param.h>

#include "inputs/model/propagator.h"
#include "inputs/property/property.h"

enum {
    CANDIDATES = 6, /* random candidates for a scalar before its range is scanned */
    /* A scan takes this many steps more than there are used values. Other rules reject few. */
    SPARE_STEPS = 64,
    ITEM_RETRIES = 24,
    RECENT_VALUES = 8,
    MOST_METHOD_WEIGHT = 4,
    FEW_TESTS = 4,
    POOL_ITEMS_PER_VALUE = 8,
    TIMED_MAGNITUDE = 1000000,
};

/* What the sampler remembers about one field from one position to the next. */
typedef struct FieldState {
    InputValue few_values[MOST_FEW_VALUES]; /* sampled on first use, for Strategy.few_values */
    Number cursor;                          /* where the last scan for an unused value stopped */
    bool has_cursor;
} FieldState;

typedef struct Sampler {
    Arena *arena;
    const Constraints *constraints;
    const SamplingPlan *plan;
    Random random;
    Propagator propagator;
    CallScope scope;    /* the arguments of the current call, as far as they are sampled */
    Position position;  /* of the value that is being sampled */
    size_t call;        /* the index of the current call */
    size_t longest;     /* the limit on the lengths of its arguments */
    size_t retries;     /* of the current item; on a retry its strategy is ignored */
    size_t total;       /* the number of values sampled */
    FieldState *states; /* indexed by field id */
    HashSet used;       /* the keys that must not repeat, each hashed with its rule and group */
    Number recent[RECENT_VALUES]; /* a ring of the latest integers, for Strategy.reuses_values */
    size_t recent_count;
} Sampler;

/* Narrows `range` by the per-position rules, given the values sampled so far. It applies either the
 * `!=` rules or all the others: a `!=` excludes one value, so testing the candidate is cheaper than
 * narrowing the range. */
static Range narrow_at_position(const Sampler *sampler, const InputField *field, Range range,
                                bool by_unequal) {
    KnownRanges known = {.scope = &sampler->scope,
                         .position = &sampler->position,
                         .ranges = sampler->propagator.ranges};
    FOR_EACH(rule, &field->rules) {
        if (!(*rule)->is_per_position || ((*rule)->relation == RELATION_UNEQUAL) != by_unequal ||
            LIST_ANY(other, &(*rule)->fields, !sampler->scope.arguments[(*other)->variable])) {
            continue;
        }
        FOR_EACH(mentioned, &(*rule)->fields) {
            if (field_covers(*mentioned, field)) {
                range = rule_narrow_range(*rule, *mentioned, range, known);
            }
        }
    }
    return range;
}

/* The field's range at the current position. */
static Range range_here(const Sampler *sampler, const InputField *field) {
    return narrow_at_position(sampler, field, sampler->propagator.ranges[field->id], false);
}

/* Records a key under a rule that forbids repeats. Returns false if it was already used. */
static bool claim_key(Sampler *sampler, const Rule *rule, const InputValue *key) {
    int group_depth =
        rule->kind == RULE_ORDER ? field_last_wildcard(rule->field) : rule->group_depth;
    uint64_t hash = hash_mix((uint64_t)(rule - sampler->constraints->rules.items), sampler->call);
    for (int level = 0; level < group_depth; level++) {
        hash = hash_mix(hash, sampler->position.at[level]);
    }
    return hash_set_add(sampler->arena, &sampler->used, value_hash(hash, key));
}

static bool keeps_format(const Sampler *sampler, const Rule *rule, const InputField *field,
                         Number value) {
    const InputValue *sequence = value_find(&sampler->scope, field->parent, &sampler->position);
    return rule_format_allows(rule, sequence, sampler->position.at[field->depth - 1], value);
}

/* Returns whether the rules allow the value here, and if so records it as used. */
static bool claim_value(Sampler *sampler, const InputField *field, Range range, Number value) {
    if (value < range.low || value > range.high ||
        (field->allowed.count > 1 && !ranges_contain(&field->allowed, value))) {
        return false;
    }
    Range point = {value, value};
    if (range_is_empty(narrow_at_position(sampler, field, point, true))) {
        return false;
    }
    FOR_EACH(item, &field->rules) {
        const Rule *rule = *item;
        if ((rule->kind == RULE_FORMAT && !keeps_format(sampler, rule, field, value)) ||
            (rule->kind == RULE_MULTIPLE && range_is_empty(field_trim_range(field, point)))) {
            return false;
        }
    }
    InputValue key = value_number(value);
    return LIST_ALL(rule, &field->rules,
                    !rule_forbids_repeats(*rule) || claim_key(sampler, *rule, &key));
}

/* Whether a parameter is an upper bound on lengths or items, as the n of a graph is. */
static bool is_dimension(const InputField *field) {
    return !field->parent &&
           LIST_ANY(rule, &field->rules,
                    (*rule)->kind == RULE_COMPARE && (*rule)->left->field != field &&
                        LIST_ANY(other, &(*rule)->fields, (*other)->each || (*other)->parent));
}

static Number sample_recent(Sampler *sampler) {
    size_t count = MIN(sampler->recent_count, RECENT_VALUES);
    Number value = sampler->recent[random_below(&sampler->random, count)];
    if (random_one_in(&sampler->random, 4)) {
        value += sampler->recent[random_below(&sampler->random, count)];
    }
    return value;
}

/* How far VALUES_SMALL goes: about as many values as there are items, so that some repeat. */
static Number small_width(Sampler *sampler, const InputField *field) {
    size_t size = sampler->plan->size ? sampler->plan->size : DEFAULT_LENGTH;
    uint64_t choice = hash_mix(sampler->plan->seed, field->variable);
    size_t width = field->kind == FIELD_CHAR ? 1 + choice % 3 : 1 + choice % (size + 2);
    return (Number)(width + sampler->retries);
}

static Number sample_by_strategy(Sampler *sampler, const InputField *field, Range range) {
    const SamplingPlan *plan = sampler->plan;
    Random *random = &sampler->random;
    Strategy strategy = plan->strategies[field->variable];
    if (strategy.reuses_values && sampler->recent_count && field->kind == FIELD_INTEGER &&
        (!field->parent || random_one_in(random, 2))) {
        return sample_recent(sampler);
    }
    Number width = small_width(sampler, field);
    if (!strategy.few_values) {
        return distribution_sample(random, field, range, strategy.distribution, width);
    }
    InputValue *chosen =
        &sampler->states[field->id].few_values[random_below(random, strategy.few_values)];
    if (!chosen->is_set) {
        *chosen =
            value_number(distribution_sample(random, field, range, strategy.distribution, width));
    }
    return chosen->number;
}

static Number sample_dimension(Sampler *sampler, const InputField *field, Range range) {
    const SamplingPlan *plan = sampler->plan;
    if (plan->lengths == LENGTHS_RANDOM) {
        return distribution_sample(&sampler->random, field, range, VALUES_SMALL,
                                   (Number)plan->size + 1);
    }
    return plan->lengths == LENGTHS_MAXIMAL ? range.high : range_clamp(range, plan->size);
}

static Number sample_candidate(Sampler *sampler, const InputField *field, Range range,
                               size_t attempt) {
    const SamplingPlan *plan = sampler->plan;
    Distribution distribution = plan->strategies[field->variable].distribution;
    /* A capacity matters only if the calls can fill it. */
    bool is_capacity = sampler->constraints->is_design && !sampler->call && !field->parent &&
                       plan->lengths == LENGTHS_RANDOM;
    if (attempt == 0 && is_capacity && random_one_in(&sampler->random, 2)) {
        return distribution_sample(&sampler->random, field, range, VALUES_SMALL,
                                   1 + floorl((Number)plan->size / 4));
    }
    if (attempt == 0 && sampler->retries == 0) {
        bool is_sized = is_dimension(field) &&
                        (plan->lengths != LENGTHS_RANDOM || !random_one_in(&sampler->random, 16));
        return is_sized ? sample_dimension(sampler, field, range)
                        : sample_by_strategy(sampler, field, range);
    }
    bool stays_small = distribution == VALUES_SMALL && attempt + sampler->retries < CANDIDATES;
    return distribution_sample(&sampler->random, field, range,
                               stays_small ? VALUES_SMALL : VALUES_UNIFORM,
                               small_width(sampler, field) * (Number)(1 + attempt));
}

/* Tries values in order, for when random ones keep failing, as at the end of a permutation. It
 * scans `pool`, or all of `range` if `pool` is NULL. */
static bool scan_for_value(Sampler *sampler, const InputField *field, Range range,
                           const InputValue *pool, Number *value) {
    FieldState *state = &sampler->states[field->id];
    Range indexes = pool ? (Range){0, pool->number - 1} : range;
    Number steps = fminl(indexes.high - indexes.low + 1, (Number)sampler->used.count + SPARE_STEPS);
    for (size_t step = 0; (Number)step < steps; step++) {
        Number next = state->has_cursor ? state->cursor + 1 : indexes.low;
        next = pool ? next : field_trim_range(field, (Range){next, indexes.high}).low;
        state->cursor = next < indexes.low || next > indexes.high ? indexes.low : next;
        state->has_cursor = true;
        *value = pool ? pool->items[(size_t)state->cursor].number : state->cursor;
        if (claim_value(sampler, field, range, *value)) {
            return true;
        }
    }
    return false;
}

static bool choose_value(Sampler *sampler, const InputField *field, Range range, Number *value) {
    const Rule *in_array = field_find_rule(field, RULE_IN_ARRAY);
    const InputValue *pool =
        in_array ? sampler->scope.arguments[in_array->fields.items[1]->variable] : NULL;
    if (range_is_empty(range) || (pool && !pool->count)) {
        return false;
    }
    for (size_t attempt = 0; attempt < CANDIDATES; attempt++) {
        *value = pool ? pool->items[random_below(&sampler->random, pool->count)].number
                      : sample_candidate(sampler, field, range, attempt);
        if (claim_value(sampler, field, range, *value)) {
            return true;
        }
    }
    if (field->kind == FIELD_REAL && !pool) {
        *value = distribution_sample_fraction(&sampler->random, range);
        return claim_value(sampler, field, range, *value);
    }
    return scan_for_value(sampler, field, range, pool, value);
}

/* If the size is a number, clamps integer parameters to it. For timing, sets them to it. */
static Range keep_to_size(const Sampler *sampler, const InputField *field, Range range) {
    Number size = (Number)sampler->plan->size;
    if (!sampler->constraints->sizes.is_number || field->kind != FIELD_INTEGER || field->parent ||
        range_is_empty(range)) {
        return range;
    }
    range = (Range){range_clamp(range, -size), range_clamp(range, size)};
    if (sampler->plan->lengths == LENGTHS_TIMED) {
        range.low = range.high = range.high < -range.low ? range.low : range.high;
    }
    return range;
}

/* A prime parameter may be a length or a bound, so it cannot wait to be repaired. */
static void give_property(const InputField *field, Range range, Number *value) {
    const Rule *rule = field->parent ? NULL : field_find_rule(field, RULE_PROPERTY);
    InputValue scalar = value_number(*value);
    PropertyUse use = {rule, .value = &scalar, .items = range};
    if (rule && !rule->property->holds(&use)) {
        rule->property->establish(&use);
        *value = scalar.number;
    }
}

static bool sample_scalar(Sampler *sampler, const InputField *field, InputValue *scalar) {
    if (field->kind == FIELD_ANY) {
        char digit = (char)('0' + random_below(&sampler->random, 10));
        *scalar = value_string(sampler->arena, (Text){&digit, 1});
        return true;
    }
    bool is_timed = sampler->plan->lengths == LENGTHS_TIMED;
    Range range = keep_to_size(sampler, field, range_here(sampler, field));
    if (is_timed && isinf(range.low) && range.high > 0 && field->kind != FIELD_CHAR) {
        range.low = 1;
    }
    range = distribution_range(field, range,
                               is_timed && field->parent ? TIMED_MAGNITUDE : DEFAULT_MAGNITUDE);
    Number value;
    if (!choose_value(sampler, field, range, &value)) {
        return false;
    }
    give_property(field, range, &value);
    if (field_last_wildcard(field) < 0 &&
        !propagator_fix_near(&sampler->propagator, field, &value)) {
        return false;
    }
    if (field->kind == FIELD_INTEGER) {
        sampler->recent[sampler->recent_count++ % RECENT_VALUES] = value;
    }
    *scalar = value_number(value);
    return true;
}

/* A call's parameters are sampled in this order. */
typedef enum SamplingPhase {
    PHASE_SCALARS,
    PHASE_SEQUENCES,
    PHASE_DEPENDENT, /* parameters that depend on the items of a sequence */
} SamplingPhase;

static bool sample_item(Sampler *sampler, const InputField *sequence, size_t index,
                        InputValue *item);

/* The longest that this sequence may be. One that no line bounds stays short, except for a
 * parameter of a function or a constructor that is being timed. */
static Number length_limit(const Sampler *sampler, const InputField *field) {
    const Constraints *constraints = sampler->constraints;
    Number limit = (Number)sampler->longest;
    bool is_timed =
        sampler->plan->lengths == LENGTHS_TIMED && !(sampler->call && constraints->is_design);
    if (field->parent && is_timed) {
        limit = fmaxl(0, constraints->largest[field->id].high);
    } else if (field->parent) {
        limit = (Number)(sampler->plan->inner + sampler->retries);
    }
    bool grows = !field->parent && is_timed;
    if (isinf(constraints->legal[field->id].high) && !grows) {
        return fminl(limit, constraints->legal[field->id].low + DEFAULT_LENGTH);
    }
    return limit;
}

/* Chooses a length, and fixes it in the propagator if the field has only one position. */
static bool choose_length(Sampler *sampler, const InputField *field, Number *length) {
    Range range = field_trim_range(field, range_here(sampler, field));
    if (range_is_empty(range)) {
        return false;
    }
    range.low = range_clamp(range, field_min_length(sampler->constraints, field));
    range.high = range_clamp(range, length_limit(sampler, field));
    Random *random = &sampler->random;
    bool is_full = sampler->plan->lengths != LENGTHS_RANDOM && !sampler->retries;
    bool is_sized = field == sampler->constraints->size_field && !random_one_in(random, 8);
    *length =
        is_full || is_sized || random_one_in(random, 3) ? range.high : random_in(random, range);
    Range allowed = field_trim_range(field, (Range){range.low, *length});
    *length = range_is_empty(allowed) ? range.low : allowed.high;
    return field_last_wildcard(field) >= 0 ||
           propagator_fix_near(&sampler->propagator, field, length);
}

/* Fixes the lengths of the fields that have no wildcard, such as `grid` and `grid[0]`. */
static bool fix_lengths(Sampler *sampler, const InputField *field) {
    Number length;
    if (!field->each || !field_is_certain(field, sampler->propagator.ranges) ||
        field_find_rule(field, RULE_IN_WORDS)) {
        return true;
    }
    return choose_length(sampler, field, &length) &&
           LIST_ALL(column, &field->columns, fix_lengths(sampler, *column));
}

/* Checks a finished item against the earlier ones. Scalars were checked as they were sampled. */
static bool is_new_item(Sampler *sampler, const InputField *sequence) {
    FOR_EACH(item, &sequence->item_rules) {
        const Rule *rule = *item;
        if (rule->kind == RULE_COMPARE &&
            !rule_holds_at(rule, &sampler->scope, &sampler->position)) {
            return false;
        }
        bool is_compound = rule->fields.count > 1 || rule->field->each;
        if (is_compound && (rule->kind == RULE_DISTINCT || rule_forbids_repeats(rule))) {
            InputValue key =
                rule_distinct_key(sampler->arena, rule, &sampler->scope, &sampler->position);
            if (!claim_key(sampler, rule, &key)) {
                return false;
            }
        }
    }
    return true;
}

static bool sample_sequence(Sampler *sampler, const InputField *field, InputValue *sequence) {
    const Rule *choice = field_find_rule(field, RULE_IN_WORDS);
    if (choice) {
        *sequence = choice->words.items[random_below(&sampler->random, choice->words.count)];
        return true;
    }
    Number length;
    if (!choose_length(sampler, field, &length)) {
        return false;
    }
    *sequence = value_sequence(sampler->arena, (size_t)length);
    for (size_t i = 0; i < sequence->count; i++) {
        /* Unique items can run out. The sequence then ends early, which may still be legal. */
        if (!sample_item(sampler, field, i, &sequence->items[i])) {
            value_truncate(sequence, i);
        }
    }
    strategy_arrange(&sampler->random, field, sequence, sampler->plan->strategies[field->variable]);
    return sequence->number >= sampler->constraints->legal[field->id].low;
}

static bool sample_value(Sampler *sampler, const InputField *field, InputValue *value) {
    const Rule *in_array = field_find_rule(field, RULE_IN_ARRAY);
    const InputValue *pool =
        in_array ? sampler->scope.arguments[in_array->fields.items[1]->variable] : NULL;
    /* Checking a call's value against a large pool takes about as long as making many values. */
    sampler->total += 1 + (pool && sampler->call ? pool->count / POOL_ITEMS_PER_VALUE : 0);
    if (field->each && pool && pool->count) {
        *value =
            value_copy(sampler->arena, &pool->items[random_below(&sampler->random, pool->count)]);
        return true;
    }
    return field->each ? sample_sequence(sampler, field, value)
                       : sample_scalar(sampler, field, value);
}

static bool sample_item(Sampler *sampler, const InputField *sequence, size_t index,
                        InputValue *item) {
    const InputField *field = field_item(sequence, index);
    size_t outer_retries = sampler->retries;
    size_t limit = field->each && !outer_retries ? ITEM_RETRIES : 0;
    bool is_made;
    sampler->position.at[sequence->depth] = index;
    do {
        *item = (InputValue){0};
        is_made = sample_value(sampler, field, item) && is_new_item(sampler, sequence);
    } while (!is_made && sampler->retries++ < limit);
    sampler->retries = outer_retries;
    return is_made;
}

static SamplingPhase phase_of(const Sampler *sampler, InputField *field) {
    if (field_find_rule(field, RULE_IN_ARRAY) ||
        field_find_rule(field_leaf(field), RULE_IN_ARRAY)) {
        return PHASE_DEPENDENT;
    }
    if (field->each) {
        return PHASE_SEQUENCES;
    }
    /* A scalar that reuses values is sampled after the sequences, unless others depend on it. */
    bool waits = sampler->plan->strategies[field->variable].reuses_values &&
                 LIST_ALL(rule, &field->rules, (*rule)->fields.count == 1);
    return waits || LIST_ANY(rule, &field->rules, (*rule)->has_aggregate) ? PHASE_DEPENDENT
                                                                          : PHASE_SCALARS;
}

static bool sample_phase(Sampler *sampler, const Method *method, InputValue *call,
                         SamplingPhase phase) {
    for (size_t i = 0; i < call->count; i++) {
        InputField *field = method->parameters.items[i];
        if (phase_of(sampler, field) == phase && !sample_value(sampler, field, &call->items[i])) {
            return false;
        }
    }
    return true;
}

static bool fix_all_lengths(Sampler *sampler, const Method *method) {
    const InputField *size_field = sampler->constraints->size_field;
    bool has_size = size_field && method->variables & field_variable_bit(size_field);
    return (!has_size || fix_lengths(sampler, size_field)) &&
           LIST_ALL(field, &method->parameters,
                    *field == size_field || fix_lengths(sampler, *field));
}

static bool sample_call(Sampler *sampler, InputValue *input, size_t index, size_t method_index) {
    const Method *method = &sampler->constraints->methods.items[method_index];
    InputValue *call = &input->items[index];
    *call = value_sequence(sampler->arena, method->parameters.count);
    call->rank = (uint32_t)method_index;
    sampler->call = index;
    scope_enter(&sampler->scope, sampler->constraints, input, index);
    /* The scalars are sampled either just before or just after the lengths are fixed. */
    bool numbers_first = sampler->plan->numbers_first ||
                         LIST_ANY(field, &method->parameters,
                                  !(*field)->each && field_find_rule(*field, RULE_PROPERTY));
    return (numbers_first || fix_all_lengths(sampler, method)) &&
           sample_phase(sampler, method, call, PHASE_SCALARS) &&
           (!numbers_first || fix_all_lengths(sampler, method)) &&
           sample_phase(sampler, method, call, PHASE_SEQUENCES) &&
           sample_phase(sampler, method, call, PHASE_DEPENDENT);
}

/* Counts a call against the RULE_CALLS limits, and zeroes the weight of each method that has none
 * left. */
static void count_call(const Constraints *constraints, size_t method, size_t *counts,
                       size_t *weights) {
    for (size_t i = 0; i < constraints->rules.count; i++) {
        const Rule *rule = &constraints->rules.items[i];
        counts[i] += rule->methods >> method & 1;
        if (rule->kind != RULE_CALLS || counts[i] < rule->most_calls) {
            continue;
        }
        for (size_t other = 1; other < constraints->methods.count; other++) {
            weights[other] = rule->methods >> other & 1 ? 0 : weights[other];
        }
    }
}

/* Picks a method at random, by weight. Returns 0 if no method may be called any more. */
static size_t choose_method(Sampler *sampler, const size_t *weights) {
    size_t chosen = 0;
    size_t total = 0;
    for (size_t i = 1; i < sampler->constraints->methods.count; i++) {
        total += weights[i];
        chosen = weights[i] && random_below(&sampler->random, total) < weights[i] ? i : chosen;
    }
    return chosen;
}

/* The ranges that each later call starts from. Tests share a bound on their sum equally. */
static const Range *ranges_of_a_call(const Sampler *sampler, size_t count) {
    const Constraints *constraints = sampler->constraints;
    Range *ranges =
        propagator_start(sampler->arena, constraints, NULL, STRENGTH_CAP, constraints->usual)
            .ranges;
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_HISTORY && rule->history == HISTORY_SUM && count &&
            rule->left->kind == FORMULA_QUANTITY) {
            Range *range = &ranges[rule->left->field->id];
            range->high = range_clamp(*range, floorl(rule->right->number / (Number)count));
        }
    }
    return ranges;
}

/* Chooses how many tests a program's input has. If the size is that of one test, there are few. */
static size_t choose_test_count(Sampler *sampler) {
    const SamplingPlan *plan = sampler->plan;
    const InputField *counter = sampler->constraints->test_count;
    const InputField *size_field = sampler->constraints->size_field;
    Range range = sampler->propagator.ranges[counter->id];
    bool is_sized = size_field && sampler->constraints->methods.items[0].variables &
                                      field_variable_bit(size_field);
    Number count = is_sized ? (Number)plan->size : 1;
    if (plan->has_many_tests) {
        count = isfinite(range.high) ? DEFAULT_TIMED_SIZE : DEFAULT_LENGTH;
    } else if (plan->lengths == LENGTHS_RANDOM) {
        count = random_in(&sampler->random, (Range){1, fmaxl(count, FEW_TESTS)});
    }
    count = range_clamp(range, count);
    return propagator_fix_near(&sampler->propagator, counter, &count) && count > 0 ? (size_t)count
                                                                                   : 0;
}

/* Samples the calls after the first. There may be fewer than planned, if the
 * limits on calls or on the total size are reached. */
static void sample_method_calls(Sampler *sampler, InputValue *input) {
    const Constraints *constraints = sampler->constraints;
    size_t *counts = arena_alloc(sampler->arena, constraints->rules.count * sizeof *counts);
    size_t weights[VARIABLE_LIMIT] = {0};
    for (size_t i = 1; i < constraints->methods.count; i++) {
        bool is_even = sampler->plan->lengths == LENGTHS_TIMED;
        weights[i] = is_even ? 1 : 1 + random_below(&sampler->random, MOST_METHOD_WEIGHT);
    }
    const Range *constructed = sampler->propagator.ranges;
    sampler->propagator = propagator_start(sampler->arena, constraints, NULL, STRENGTH_CAP, NULL);
    sampler->longest = MIN(constraints->is_design ? sampler->plan->inner : sampler->plan->size,
                           LARGEST_GENERATED_TOTAL / MAX(1, input->count - 1));
    const Range *fresh = ranges_of_a_call(sampler, input->count - 1);
    sampler->total = 0;
    size_t made = 1;
    count_call(constraints, 0, counts, weights);
    for (size_t failures = 0; made < input->count && failures < ITEM_RETRIES + made &&
                              sampler->total < LARGEST_GENERATED_TOTAL;) {
        size_t method = choose_method(sampler, weights);
        if (method &&
            propagator_enter_method(&sampler->propagator, &constraints->methods.items[method],
                                    constructed, fresh) &&
            sample_call(sampler, input, made, method)) {
            count_call(constraints, method, counts, weights);
            made++;
        } else {
            failures++;
        }
    }
    value_truncate(input, made);
}

bool sample_input(Arena *arena, const Constraints *constraints, const SamplingPlan *plan,
                  InputValue *input, const Rule **conflict) {
    Sampler sampler = {.arena = arena,
                       .constraints = constraints,
                       .plan = plan,
                       .random = {plan->seed},
                       .longest = plan->size};
    sampler.states = arena_alloc(arena, constraints->fields.count * sizeof(FieldState));
    sampler.propagator = propagator_start(arena, constraints, &constraints->methods.items[0].links,
                                          STRENGTH_CAP, constraints->usual);
    size_t tests = constraints->test_count ? choose_test_count(&sampler) : 0;
    *input = value_sequence(arena, 1 + (constraints->is_design ? plan->size : tests));
    if (!sample_call(&sampler, input, 0, 0)) {
        if (sampler.propagator.conflict && sampler.propagator.conflict->line) {
            *conflict = sampler.propagator.conflict;
        }
        return false;
    }
    if (input->count > 1) {
        sample_method_calls(&sampler, input);
    }
    return true;
}
