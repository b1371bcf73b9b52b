/* The first half of this file applies a *reduction*: one change that makes an input smaller. That
 * may break a rule that relates two fields, such as `k <= nums.length`, and the result is then
 * repaired.
 *
 * The second half is a counter with four digits: the stage (which kind of reduction), the target
 * (which sequence or scalar), the level (how fine), and the part (which piece). It counts through
 * all of them, proposes a reduction at each step, and offers those that give a legal, smaller and
 * untried input. If a candidate was accepted during a pass, it makes another pass. */
#include "inputs/shrink/shrink.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "inputs/model/propagator.h"
#include "inputs/model/random.h"
#include "inputs/validate/validate.h"

enum {
    CODE_POINTS = 0x110000,
    COARSE_LEVELS = 2,
    SIMPLE_VALUES = 3,
    /* A stage is abandoned after this many failed reductions in a row, plus as many more as take
     * this many values to copy. */
    PATIENCE_TRIES = 40,
    PATIENCE_VALUES = 2000000,
};

typedef enum ReductionKind {
    REDUCE_CUT,      /* removes items from `sequence`, and from every sequence tied to it */
    REDUCE_SIMPLEST, /* sets a run of scalars to their simplest values */
    REDUCE_ONE,      /* sets one scalar to `to` */
    REDUCE_EQUAL,    /* sets every scalar that has the field's kind and equals `from` to `to` */
} ReductionKind;

typedef struct Reduction {
    ReductionKind kind;
    const InputValue *sequence;
    const InputField *field; /* NULL for a design case's calls */
    size_t start; /* the first item to cut, or the first scalar, counted through the whole input */
    size_t count;
    Number from;
    Number to;
} Reduction;

typedef struct Reducer {
    Arena *arena;
    const Constraints *constraints;
    const Reduction *reduction;
    size_t scalars_seen;
} Reducer;

/* How far a value is from 0, or a character from 'a'. */
static Number field_complexity(const InputField *field, Number value) {
    if (field->kind == FIELD_CHAR) {
        return value >= 'a' ? value - 'a' : value + CODE_POINTS;
    }
    return fabsl(value);
}

/* The allowed integer nearest to `from` in one direction, or `fallback` if there is none. */
static Number next_number(const InputField *field, Range range, Number from, bool goes_up,
                          Number fallback) {
    Range side = goes_up ? (Range){from, INFINITY} : (Range){-INFINITY, from};
    Range rest = range_intersect((Range){ceill(range.low), floorl(range.high)}, side);
    rest = field_trim_range(field, rest);
    if (range_is_empty(rest)) {
        return fallback;
    }
    return goes_up ? rest.low : rest.high;
}

/* The field's simplest legal value if `place` is 0, the next simplest if it is 1, and so on.
 * Returns `value` itself if that is at least as simple. */
static Number field_simple_value(const Constraints *constraints, const InputField *field,
                                 Number value, size_t place) {
    Range range = range_intersect(constraints->legal[field->id], field_type_range(field));
    bool is_character = field->kind == FIELD_CHAR;
    bool goes_up = value >= 0 || is_character;
    /* Characters go up from 'a', and then wrap around to the lowest. */
    Number from = is_character ? 'a' : 0;
    Number fallback = is_character ? field_trim_range(field, range).low : value;
    Number simple = 0;
    for (size_t i = 0; i <= place; i++) {
        simple = next_number(field, range, from, goes_up, fallback);
        from = goes_up ? simple + 1 : simple - 1;
    }
    return field_complexity(field, simple) < field_complexity(field, value) ? simple : value;
}

static Number reduced_value(Reducer *reducer, const InputField *field, Number value) {
    const Reduction *reduction = reducer->reduction;
    bool is_chosen = reducer->scalars_seen++ - reduction->start < reduction->count;
    switch (reduction->kind) {
    case REDUCE_SIMPLEST:
        return is_chosen ? field_simple_value(reducer->constraints, field, value, 0) : value;
    case REDUCE_ONE:
        return is_chosen ? reduction->to : value;
    case REDUCE_EQUAL:
        return field->kind == reduction->field->kind && value == reduction->from ? reduction->to
                                                                                 : value;
    default:
        return value;
    }
}

/* Returns how many items the reduction removes from a sequence, and from which index. A tied
 * sequence may be shorter than the one that the cut was chosen for. */
static size_t find_cut(const Reduction *reduction, const InputField *field,
                       const InputValue *sequence, size_t *start) {
    bool is_tied =
        field && reduction->field && field->is_tied && field->tie == reduction->field->tie;
    *start = 0;
    if (reduction->kind != REDUCE_CUT || (sequence != reduction->sequence && !is_tied)) {
        return 0;
    }
    size_t count = MIN(reduction->count, sequence->count);
    *start = MIN(reduction->start, sequence->count - count);
    return count;
}

/* `plain` is the field with a wildcard at every level, which is the one that has the ties. */
static InputValue copy(Reducer *reducer, const InputField *field, const InputField *plain,
                       const InputValue *value) {
    InputValue result = *value;
    if (field->kind < FIELD_ANY) {
        result.number = field_nearest(field, reduced_value(reducer, field, value->number));
    }
    if (!field->each) {
        return result;
    }
    size_t start;
    size_t cut = find_cut(reducer->reduction, plain, value, &start);
    result = value_sequence(reducer->arena, value->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        size_t source = i < start ? i : i + cut;
        result.items[i] =
            copy(reducer, field_item(field, source), plain->each, &value->items[source]);
    }
    return result;
}

/* Returns a reduced copy of the input. */
static InputValue reduction_apply(Arena *arena, const Constraints *constraints,
                                  const InputValue *input, const Reduction *reduction) {
    Reducer reducer = {.arena = arena, .constraints = constraints, .reduction = reduction};
    size_t start;
    size_t cut = find_cut(reduction, NULL, input, &start);
    InputValue result = value_sequence(arena, input->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        const InputValue *source = &input->items[i < start ? i : i + cut];
        const InputFields *parameters = &call_method(constraints, source)->parameters;
        InputValue *call = &result.items[i];
        *call = value_sequence(arena, source->count);
        call->rank = source->rank;
        for (size_t j = 0; j < source->count; j++) {
            const InputField *field = parameters->items[j];
            call->items[j] = copy(&reducer, field, field, &source->items[j]);
        }
    }
    return result;
}

static bool fix_lengths_as_they_are(Propagator *propagator, const InputField *field,
                                    const InputValue *value) {
    if (field->each && !propagator_fix(propagator, field, value->number)) {
        return false;
    }
    FOR_EACH(column, &field->columns) {
        size_t index = (size_t)(*column)->path[field->depth];
        if (index < value->count &&
            !fix_lengths_as_they_are(propagator, *column, &value->items[index])) {
            return false;
        }
    }
    return true;
}

static int compare_pointed(const void *a, const void *b) {
    return value_compare(*(const InputValue *const *)a, *(const InputValue *const *)b);
}

/* Lowers unique values to at most `high` and keeps their order, so that a permutation stays one. */
static void squeeze_items(InputValue *sequence, Number high) {
    SCOPED_ARENA(scratch);
    InputValue **sorted = arena_alloc(&scratch, sequence->count * sizeof *sorted);
    for (size_t i = 0; i < sequence->count; i++) {
        sorted[i] = &sequence->items[i];
    }
    qsort(sorted, sequence->count, sizeof *sorted, compare_pointed);
    for (size_t i = sequence->count; i-- > 0 && sorted[i]->number > high;) {
        sorted[i]->number = high--;
    }
}

static void clamp_values(const Range *ranges, const InputField *field, InputValue *value) {
    if (!field->each) {
        Range range = range_intersect(ranges[field->id], field_type_range(field));
        if (field->kind != FIELD_ANY && !range_is_empty(range)) {
            value->number = range_clamp(range, value->number);
        }
        return;
    }
    if (field->each->kind == FIELD_INTEGER &&
        LIST_ANY(rule, &field->each->rules, rule_forbids_repeats(*rule))) {
        squeeze_items(value, ranges[field->each->id].high);
    }
    for (size_t i = 0; i < value->count; i++) {
        clamp_values(ranges, field_item(field, i), &value->items[i]);
    }
}

static bool repair_call(Propagator *propagator, const InputFields *parameters, InputValue *call) {
    for (size_t i = 0; i < call->count; i++) {
        if (!fix_lengths_as_they_are(propagator, parameters->items[i], &call->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        const InputField *field = parameters->items[i];
        if (field->kind < FIELD_ANY) {
            clamp_values(propagator->ranges, field, &call->items[i]);
            if (!propagator_fix_near(propagator, field, &call->items[i].number)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        clamp_values(propagator->ranges, parameters->items[i], &call->items[i]);
    }
    return true;
}

/* Clamps scalars back into the ranges that the current lengths leave them, such as an n that counts
 * an array or an index into it. Returns false if that cannot make the input legal. */
static bool reduction_repair(Arena *arena, const Constraints *constraints, InputValue *input) {
    const Method *first = &constraints->methods.items[0];
    Propagator constructor =
        propagator_start(arena, constraints, &first->links, STRENGTH_IMPLIED, constraints->legal);
    Propagator later = propagator_start(arena, constraints, NULL, STRENGTH_IMPLIED, NULL);
    if (!repair_call(&constructor, &first->parameters, input->items)) {
        return false;
    }
    for (size_t i = 1; i < input->count; i++) {
        const Method *method = call_method(constraints, &input->items[i]);
        if (!propagator_enter_method(&later, method, constructor.ranges, constraints->legal) ||
            !repair_call(&later, &method->parameters, &input->items[i])) {
            return false;
        }
    }
    return true;
}

/* Inputs are ordered by their number of items, and then by how complex their scalars are. */
typedef struct InputWeight {
    size_t items;
    Number complexity;
} InputWeight;

/* A value of the current input that a reduction can be applied to. */
typedef struct ShrinkTarget {
    const InputValue *value;
    const InputField *field; /* NULL for a design case's calls */
} ShrinkTarget;

typedef LIST_OF(ShrinkTarget) ShrinkTargets;

typedef enum TargetKind {
    TARGETS_OUTER,    /* the sequences that decide the size; of tied ones, only the first */
    TARGETS_INNER,    /* the other sequences */
    TARGETS_SCALARS,  /* all scalars, in the order written */
    TARGETS_REPEATED, /* one scalar for each value that occurs more than once */
    TARGET_KIND_COUNT,
} TargetKind;

typedef struct ShrinkStep {
    size_t stage;
    size_t target;
    size_t level;
    size_t part;
} ShrinkStep;

typedef struct OfferedStep {
    uint64_t hash; /* of the candidate that the step gave */
    ShrinkStep step;
} OfferedStep;

struct Shrinker {
    Arena *arena;
    const Constraints *constraints;

    /* The current input. Its memory is reused, as there may be thousands of large ones in turn. */
    InputValue input;
    InputValue *storage;
    InputWeight weight;
    ShrinkTargets targets[TARGET_KIND_COUNT];

    ShrinkStep step;
    bool needs_another_pass;
    HashSet tried; /* this and `offered` start afresh when a candidate is accepted */
    LIST_OF(OfferedStep) offered;
};

/* The state of the search for a new input's targets. */
typedef struct TargetFinder {
    Shrinker *shrinker;
    Arena *scratch;
    bool *is_tie_listed;
    HashSet seen;
    HashSet seen_twice;
} TargetFinder;

static void weigh(InputWeight *weight, const InputField *field, const InputValue *value) {
    weight->items += value->count;
    if (field->kind < FIELD_ANY) {
        weight->complexity += field_complexity(field, value->number);
    }
    for (size_t i = 0; field->each && i < value->count; i++) {
        weigh(weight, field->each, &value->items[i]);
    }
}

static InputWeight weight_of(const Constraints *constraints, const InputValue *input) {
    InputWeight weight = {.items = input->count};
    FOR_EACH(call, input) {
        weight.items += call->count;
        for (size_t i = 0; i < call->count; i++) {
            weigh(&weight, call_method(constraints, call)->parameters.items[i], &call->items[i]);
        }
    }
    return weight;
}

static int weight_compare(InputWeight a, InputWeight b) {
    if (a.items != b.items) {
        return a.items < b.items ? -1 : 1;
    }
    return (a.complexity > b.complexity) - (a.complexity < b.complexity);
}

/* Copies all of a value's items, at every depth, to `*unused`, and advances that pointer. */
static void pack(InputValue *value, InputValue **unused) {
    const InputValue *items = value->items;
    value->items = *unused;
    *unused += value->count;
    for (size_t i = 0; i < value->count; i++) {
        value->items[i] = items[i];
        pack(&value->items[i], unused);
    }
}

/* `plain` is the target's field with a wildcard at every level, which is the one with the ties. */
static void find_targets(TargetFinder *finder, ShrinkTarget target, const InputField *plain,
                         bool is_outer) {
    Shrinker *shrinker = finder->shrinker;
    if (plain->kind < FIELD_ANY) {
        LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_SCALARS], target);
        uint64_t hash = value_hash(plain->kind, target.value);
        if (!hash_set_add(finder->scratch, &finder->seen, hash) &&
            hash_set_add(finder->scratch, &finder->seen_twice, hash)) {
            LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_REPEATED], target);
        }
    }
    if (!plain->each) {
        return;
    }
    if (target.value->number > field_min_length(shrinker->constraints, plain) &&
        !finder->is_tie_listed[plain->tie]) {
        finder->is_tie_listed[plain->tie] = plain->is_tied;
        TargetKind kind = is_outer || plain->is_tied ? TARGETS_OUTER : TARGETS_INNER;
        LIST_PUSH(shrinker->arena, &shrinker->targets[kind], {target.value, plain});
    }
    for (size_t i = 0; i < target.value->count; i++) {
        ShrinkTarget item = {&target.value->items[i], field_item(target.field, i)};
        find_targets(finder, item, plain->each, false);
    }
}

/* Makes `json` the current input. One that does not fit the signature has no targets. */
static void load_input(Shrinker *shrinker, Text json) {
    SCOPED_ARENA(scratch);
    const Constraints *constraints = shrinker->constraints;
    InputValue *input = &shrinker->input;
    FOR_EACH_ROW(targets, shrinker->targets) {
        targets->count = 0;
    }
    hash_set_clear(&shrinker->tried);
    shrinker->offered.count = 0;
    if (!input_read(&scratch, constraints, json, input)) {
        return;
    }
    shrinker->weight = weight_of(constraints, input);
    shrinker->storage = arena_resize(shrinker->arena, shrinker->storage,
                                     shrinker->weight.items * sizeof(InputValue));
    InputValue *unused = shrinker->storage;
    pack(input, &unused);
    if (constraints->is_design) {
        LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_OUTER], {.value = input});
    }
    TargetFinder finder = {shrinker, &scratch,
                           .is_tie_listed = arena_alloc(&scratch, constraints->fields.count)};
    FOR_EACH(call, input) {
        for (size_t i = 0; i < call->count; i++) {
            const InputField *field = call_method(constraints, call)->parameters.items[i];
            find_targets(&finder, (ShrinkTarget){&call->items[i], field}, field,
                         call == input->items);
        }
    }
}

/* What a stage makes of a step: a reduction, nothing, or that one digit of the counter is spent. */
typedef enum Proposal {
    PROPOSAL_REDUCTION,
    PROPOSAL_NONE,
    PROPOSAL_NO_MORE_PARTS,
    PROPOSAL_NO_MORE_LEVELS,
    PROPOSAL_NO_MORE_TARGETS,
} Proposal;

typedef struct ShrinkStage {
    ReductionKind kind;
    TargetKind targets;
    bool is_coarse; /* it tries only the few steps that are most likely to help */
} ShrinkStage;

static const ShrinkStage stages[] = {
    /* Cutting only at the ends finds a length that matters in few steps. */
    {REDUCE_CUT, TARGETS_OUTER, true},
    /* Once most values are equal, most cuts give the same input, which is tried only once. */
    {REDUCE_SIMPLEST, TARGETS_SCALARS, true},
    {REDUCE_CUT, TARGETS_OUTER, false},
    {REDUCE_CUT, TARGETS_INNER, false},
    {REDUCE_SIMPLEST, TARGETS_SCALARS, false},
    /* A fault that needs two equal values is lost if they are lowered one at a time. */
    {REDUCE_EQUAL, TARGETS_REPEATED, false},
    {REDUCE_ONE, TARGETS_SCALARS, false},
};

/* Each level halves the pieces, down to single items. With `ends_only`, only the last piece and the
 * first are cut. A design case's constructor is never cut. */
static Proposal propose_cut(const Shrinker *shrinker, ShrinkTarget target, bool ends_only,
                            Reduction *reduction) {
    ShrinkStep step = shrinker->step;
    size_t first = target.field ? 0 : 1;
    size_t length = target.value->count - first;
    size_t piece = length >> step.level;
    size_t shortest =
        target.field ? (size_t)field_min_length(shrinker->constraints, target.field) : 0;
    if (piece == 0 || length <= shortest) {
        return PROPOSAL_NO_MORE_LEVELS;
    }
    piece = MIN(piece, length - shortest);
    if (ends_only ? step.part >= 2 : step.part * piece >= length) {
        return PROPOSAL_NO_MORE_PARTS;
    }
    size_t start = ends_only ? (1 - step.part) * (length - piece) : step.part * piece;
    *reduction =
        (Reduction){REDUCE_CUT, target.value, target.field, .start = first + start, .count = piece};
    return PROPOSAL_REDUCTION;
}

/* Sets runs of scalars to their simplest values. Each level halves the runs. */
static Proposal propose_simplest(const Shrinker *shrinker, const ShrinkTargets *values,
                                 Reduction *reduction) {
    ShrinkStep step = shrinker->step;
    size_t piece = values->count >> step.level;
    if (piece < 2) {
        return PROPOSAL_NO_MORE_TARGETS;
    }
    *reduction = (Reduction){.kind = REDUCE_SIMPLEST, .start = step.part * piece, .count = piece};
    for (size_t i = reduction->start; i < reduction->start + piece && i < values->count; i++) {
        Number value = values->items[i].value->number;
        if (field_simple_value(shrinker->constraints, values->items[i].field, value, 0) != value) {
            return PROPOSAL_REDUCTION;
        }
    }
    return reduction->start < values->count ? PROPOSAL_NONE : PROPOSAL_NO_MORE_PARTS;
}

/* Chooses the value to try at a level: each of the few simplest values, then the value without its
 * fraction, then ever shorter strides toward the simplest. Returns false if there are no more
 * levels. */
static bool lower(const Constraints *constraints, ShrinkTarget target, size_t level, Number *to) {
    Number value = target.value->number;
    Number simplest = field_simple_value(constraints, target.field, value, 0);
    if (level < SIMPLE_VALUES) {
        *to = field_simple_value(constraints, target.field, value, level);
        return simplest != value;
    }
    if (level == SIMPLE_VALUES || target.field->kind == FIELD_CHAR) {
        *to = truncl(value);
        return target.field->kind != FIELD_CHAR;
    }
    Number stride = truncl(ldexpl(truncl(value) - simplest, -(int)(level - SIMPLE_VALUES)));
    *to = truncl(value) - stride;
    Range allowed =
        field_trim_range(target.field, (Range){fminl(simplest, *to), fmaxl(simplest, *to)});
    *to = range_is_empty(allowed) ? value : range_clamp(allowed, *to);
    return stride != 0 && isfinite(stride);
}

static Proposal propose_value(const Shrinker *shrinker, ShrinkTarget target, ReductionKind kind,
                              Reduction *reduction) {
    ShrinkStep step = shrinker->step;
    *reduction = (Reduction){kind, .field = target.field, .start = step.target, .count = 1};
    reduction->from = target.value->number;
    if (!lower(shrinker->constraints, target, step.level, &reduction->to)) {
        return PROPOSAL_NO_MORE_LEVELS;
    }
    return step.part > 0 || reduction->to == reduction->from ? PROPOSAL_NO_MORE_PARTS
                                                             : PROPOSAL_REDUCTION;
}

static Proposal propose(const Shrinker *shrinker, Reduction *reduction) {
    ShrinkStep step = shrinker->step;
    const ShrinkStage *stage = &stages[step.stage];
    const ShrinkTargets *targets = &shrinker->targets[stage->targets];
    if (stage->kind == REDUCE_SIMPLEST) {
        bool is_too_fine = stage->is_coarse && step.level > COARSE_LEVELS;
        return is_too_fine ? PROPOSAL_NO_MORE_TARGETS
                           : propose_simplest(shrinker, targets, reduction);
    }
    if (step.target >= targets->count) {
        return PROPOSAL_NO_MORE_TARGETS;
    }
    if (stage->kind == REDUCE_CUT) {
        return propose_cut(shrinker, targets->items[step.target], stage->is_coarse, reduction);
    }
    return propose_value(shrinker, targets->items[step.target], stage->kind, reduction);
}

static ShrinkStep step_after(ShrinkStep step, Proposal proposal) {
    switch (proposal) {
    case PROPOSAL_NO_MORE_TARGETS:
        return (ShrinkStep){.stage = step.stage + 1};
    case PROPOSAL_NO_MORE_LEVELS:
        return (ShrinkStep){.stage = step.stage, .target = step.target + 1};
    case PROPOSAL_NO_MORE_PARTS:
        return (ShrinkStep){.stage = step.stage, .target = step.target, .level = step.level + 1};
    default:
        step.part++;
        return step;
    }
}

Shrinker *shrinker_start(Arena *arena, const Constraints *constraints, Text input) {
    Shrinker *shrinker = ARENA_NEW(arena, Shrinker);
    *shrinker = (Shrinker){.arena = arena, .constraints = constraints};
    load_input(shrinker, input);
    return shrinker;
}

static bool make_candidate(Shrinker *shrinker, Arena *arena, const Reduction *reduction,
                           Text *candidate) {
    SCOPED_ARENA(scratch);
    const Constraints *constraints = shrinker->constraints;
    InputValue reduced = reduction_apply(&scratch, constraints, &shrinker->input, reduction);
    BrokenRule broken;
    bool is_legal =
        input_is_legal(constraints, &reduced, &broken) ||
        (broken.rule->kind == RULE_COMPARE && reduction_repair(&scratch, constraints, &reduced) &&
         input_is_legal(constraints, &reduced, &broken));
    if (!is_legal || weight_compare(weight_of(constraints, &reduced), shrinker->weight) >= 0) {
        return false;
    }
    Text json = input_write(&scratch, constraints, &reduced);
    OfferedStep offer = {hash_of_text(json), shrinker->step};
    if (!hash_set_add(shrinker->arena, &shrinker->tried, offer.hash)) {
        return false;
    }
    LIST_PUSH(shrinker->arena, &shrinker->offered, offer);
    *candidate = (Text){text_copy(arena, json), json.size};
    return true;
}

bool shrinker_next(Shrinker *shrinker, Arena *arena, Text *candidate) {
    size_t patience = PATIENCE_TRIES + PATIENCE_VALUES / (shrinker->weight.items + 1);
    size_t refused = 0;
    while (shrinker->step.stage < COUNT_OF(stages) || shrinker->needs_another_pass) {
        if (shrinker->step.stage == COUNT_OF(stages)) {
            shrinker->step = (ShrinkStep){0};
            shrinker->needs_another_pass = false;
        }
        Reduction reduction;
        Proposal proposal =
            refused < patience ? propose(shrinker, &reduction) : PROPOSAL_NO_MORE_TARGETS;
        bool is_made = proposal == PROPOSAL_REDUCTION &&
                       make_candidate(shrinker, arena, &reduction, candidate);
        shrinker->step = step_after(shrinker->step, proposal);
        if (is_made) {
            return true;
        }
        refused =
            proposal == PROPOSAL_NO_MORE_TARGETS ? 0 : refused + (proposal == PROPOSAL_REDUCTION);
    }
    return false;
}

void shrinker_accept(Shrinker *shrinker, Text candidate) {
    uint64_t hash = hash_of_text(candidate);
    shrinker->step = (ShrinkStep){0};
    FOR_EACH(offer, &shrinker->offered) {
        shrinker->step = offer->hash == hash ? offer->step : shrinker->step;
    }
    shrinker->needs_another_pass = true;
    load_input(shrinker, candidate);
}

int input_compare(const Constraints *constraints, Text a, Text b) {
    SCOPED_ARENA(scratch);
    InputValue left;
    InputValue right;
    bool fit =
        input_read(&scratch, constraints, a, &left) && input_read(&scratch, constraints, b, &right);
    return fit ? weight_compare(weight_of(constraints, &left), weight_of(constraints, &right)) : 0;
}
