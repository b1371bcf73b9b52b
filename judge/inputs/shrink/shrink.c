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
#include <sys/param.h>

#include "inputs/generate/repair.h"

enum {
    CODE_POINTS = 0x110000,
    COARSE_LEVELS = 2,
    SIMPLE_VALUES = 3,
    FOLDS = 8,
    LONGEST_RUN_WITH_CAPACITY = 3,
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
    REDUCE_FOLD,     /* takes every integer modulo `to` */
    /* A smaller capacity needs fewer calls to fill it, so neither change keeps a fault alone. */
    REDUCE_CAPACITY, /* lowers the constructor's argument `field` to `to`, and cuts some calls */
} ReductionKind;

typedef struct Reduction {
    ReductionKind kind;
    const InputValue *sequence;
    const InputField *field; /* NULL for the sequence of calls */
    size_t call;             /* the one that `sequence` is in */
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
    size_t call;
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
    case REDUCE_FOLD: {
        Number simplest = field_simple_value(reducer->constraints, field, value, 0);
        return field->kind == FIELD_INTEGER ? simplest + fmodl(value - simplest, reduction->to)
                                            : value;
    }
    case REDUCE_CAPACITY:
        return field == reduction->field && reducer->call == 0 ? reduction->to : value;
    default:
        return value;
    }
}

/* Returns how many items the reduction removes from a sequence, and from which index. A tied
 * sequence may be shorter than the one that the cut was chosen for. */
static size_t find_cut(const Reducer *reducer, const InputField *field, const InputValue *sequence,
                       size_t *start) {
    const Reduction *reduction = reducer->reduction;
    bool is_tied = reduction->kind == REDUCE_CUT && field && reduction->field && field->is_tied &&
                   field->tie == reduction->field->tie &&
                   (reduction->call == 0 || reduction->call == reducer->call);
    *start = 0;
    if (sequence != reduction->sequence && !is_tied) {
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
    size_t cut = find_cut(reducer, plain, value, &start);
    result = value_sequence(reducer->arena, value->count - cut);
    result.rank = value->rank;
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
    size_t cut = find_cut(&reducer, NULL, input, &start);
    InputValue result = value_sequence(arena, input->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        reducer.call = i < start ? i : i + cut;
        const InputValue *source = &input->items[reducer.call];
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

/* Inputs are ordered by their number of items, and then by how complex their scalars are. */
typedef struct InputWeight {
    size_t items;
    Number complexity;
} InputWeight;

/* A value of the current input that a reduction can be applied to. */
typedef struct ShrinkTarget {
    const InputValue *value;
    const InputField *field; /* NULL for the sequence of calls */
    size_t call;
} ShrinkTarget;

typedef LIST_OF(ShrinkTarget) ShrinkTargets;

typedef enum TargetKind {
    TARGETS_OUTER,      /* the sequences that decide the size; of tied ones, only the first */
    TARGETS_INNER,      /* the other sequences */
    TARGETS_SCALARS,    /* all scalars, in the order written */
    TARGETS_REPEATED,   /* one scalar for each value that occurs more than once */
    TARGETS_CAPACITIES, /* the integers that a design class's constructor takes */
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
    size_t *tie_listed_in; /* for each tie, 1 more than the latest call in which it was listed */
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
        if (shrinker->constraints->is_design && is_outer && plain->kind == FIELD_INTEGER) {
            LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_CAPACITIES], target);
        }
        uint64_t hash = value_hash(plain->kind, target.value);
        if (!hash_set_add(finder->scratch, &finder->seen, hash) &&
            hash_set_add(finder->scratch, &finder->seen_twice, hash)) {
            LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_REPEATED], target);
        }
    }
    if (!plain->each) {
        return;
    }
    size_t *listed_in = &finder->tie_listed_in[plain->tie];
    if (target.value->number > field_min_length(shrinker->constraints, plain) && *listed_in != 1 &&
        *listed_in != target.call + 1) {
        *listed_in = plain->is_tied ? target.call + 1 : 0;
        TargetKind kind = is_outer || plain->is_tied ? TARGETS_OUTER : TARGETS_INNER;
        LIST_PUSH(shrinker->arena, &shrinker->targets[kind], {target.value, plain, target.call});
    }
    for (size_t i = 0; i < target.value->count; i++) {
        ShrinkTarget item = {&target.value->items[i], field_item(target.field, i), target.call};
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
    if (input->count > 1) {
        LIST_PUSH(shrinker->arena, &shrinker->targets[TARGETS_OUTER], {.value = input});
    }
    TargetFinder finder = {shrinker, &scratch,
                           .tie_listed_in =
                               arena_alloc(&scratch, constraints->fields.count * sizeof(size_t))};
    FOR_EACH(call, input) {
        for (size_t i = 0; i < call->count; i++) {
            const InputField *field = call_method(constraints, call)->parameters.items[i];
            find_targets(&finder,
                         (ShrinkTarget){&call->items[i], field, (size_t)(call - input->items)},
                         field, call == input->items);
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
    /* With a small capacity and few different keys, a few of the calls may be enough. */
    {REDUCE_FOLD, TARGETS_CAPACITIES, false},
    {REDUCE_ONE, TARGETS_CAPACITIES, false},
    /* Once most values are equal, most cuts give the same input, which is tried only once. */
    {REDUCE_SIMPLEST, TARGETS_SCALARS, true},
    {REDUCE_CUT, TARGETS_OUTER, false},
    {REDUCE_CUT, TARGETS_INNER, false},
    {REDUCE_SIMPLEST, TARGETS_SCALARS, false},
    /* A fault that needs two equal values is lost if they are lowered one at a time. */
    {REDUCE_EQUAL, TARGETS_REPEATED, false},
    {REDUCE_ONE, TARGETS_SCALARS, false},
    {REDUCE_CAPACITY, TARGETS_CAPACITIES, false},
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
    *reduction = (Reduction){REDUCE_CUT,  target.value,  target.field,
                             target.call, first + start, .count = piece};
    return PROPOSAL_REDUCTION;
}

/* Lowers a capacity by 1, and cuts a run of calls. Each level makes the run longer. */
static Proposal propose_capacity(const Shrinker *shrinker, ShrinkTarget target,
                                 Reduction *reduction) {
    ShrinkStep step = shrinker->step;
    Number value = target.value->number;
    if (step.level == LONGEST_RUN_WITH_CAPACITY ||
        field_simple_value(shrinker->constraints, target.field, value, 0) >= value) {
        return PROPOSAL_NO_MORE_LEVELS;
    }
    *reduction = (Reduction){REDUCE_CAPACITY,        &shrinker->input,        target.field,
                             .start = 1 + step.part, .count = 1 + step.level, .to = value - 1};
    return reduction->start + reduction->count <= shrinker->input.count ? PROPOSAL_REDUCTION
                                                                        : PROPOSAL_NO_MORE_PARTS;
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
    const ShrinkTargets *scalars = &shrinker->targets[TARGETS_SCALARS];
    *reduction = (Reduction){kind, .field = target.field, .count = 1};
    while (kind == REDUCE_ONE &&
           scalars->items[step.target + reduction->start].value != target.value) {
        reduction->start++;
    }
    reduction->start += step.target;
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
    if (stage->kind == REDUCE_FOLD) {
        *reduction = (Reduction){REDUCE_FOLD, .to = 2 + (Number)step.part};
        return step.part < FOLDS ? PROPOSAL_REDUCTION : PROPOSAL_NO_MORE_TARGETS;
    }
    if (stage->kind == REDUCE_CAPACITY) {
        return propose_capacity(shrinker, targets->items[step.target], reduction);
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
    Repair repair = {&scratch, constraints, .weakest = STRENGTH_CAUTIOUS};
    /* New values for repeats, or another order, would make the input no simpler. */
    bool is_legal = input_is_legal(constraints, &reduced, STRENGTH_CAUTIOUS, &broken) ||
                    ((broken.rule->kind == RULE_COMPARE || rule_needs_repair(broken.rule)) &&
                     input_repair(&repair, &reduced, &broken.rule));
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
