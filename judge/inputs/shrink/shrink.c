/* The steps are numbered by stage, site, level and part: the kind of edit, where it is made, how
 * fine it is, and which piece. The shrinker counts through them, and goes round again for as long
 * as a round has a step that is accepted. */
#include "inputs/shrink/shrink.h"

#include <math.h>

#include "inputs/model/propagator.h"
#include "inputs/model/random.h"
#include "inputs/shrink/reduction.h"
#include "inputs/shrink/survey.h"

enum {
    COARSE_LEVELS = 2,
    SIMPLE_VALUES = 3,
    /* A stage that gives nothing legal is left after so many tries, and so many values copied. */
    PATIENCE_TRIES = 40,
    PATIENCE_VALUES = 2000000,
};

typedef struct Step {
    size_t stage;
    size_t site;
    size_t level;
    size_t part;
} Step;

typedef struct Offer {
    uint64_t hash;
    Step step;
} Offer;

struct Shrinker {
    Arena *arena;
    const Constraints *constraints;
    InputSurvey survey;
    Step step;
    bool is_round_fruitful;
    /* Since the last candidate was accepted. */
    HashSet tried;
    LIST_OF(Offer) offers;
};

/* What a stage says of a step: that it is an edit, or which of its numbers has run out. */
typedef enum Proposal {
    PROPOSAL_EDIT,
    PROPOSAL_NONE,
    PROPOSAL_NO_MORE_PARTS,
    PROPOSAL_NO_MORE_LEVELS,
    PROPOSAL_NO_MORE_SITES,
} Proposal;

/* Each level halves the pieces, down to single items. With `ends_only`, just the last and the first
 * piece are taken: that finds a length that matters in few steps. */
static Proposal propose_cut(const Shrinker *shrinker, const Sites *sites, bool ends_only,
                            Edit *edit) {
    Step step = shrinker->step;
    if (step.site >= sites->count) {
        return PROPOSAL_NO_MORE_SITES;
    }
    Site site = sites->items[step.site];
    size_t first = site.slot ? 0 : 1;
    size_t length = site.datum->count - first;
    size_t piece = length >> step.level;
    size_t shortest = site.slot ? (size_t)slot_shortest(shrinker->constraints, site.slot) : 0;
    if (piece == 0 || length <= shortest) {
        return PROPOSAL_NO_MORE_LEVELS;
    }
    piece = piece < length - shortest ? piece : length - shortest;
    if (ends_only ? step.part >= 2 : step.part * piece >= length) {
        return PROPOSAL_NO_MORE_PARTS;
    }
    size_t start = ends_only ? (1 - step.part) * (length - piece) : step.part * piece;
    *edit = (Edit){EDIT_CUT, site.datum, site.slot, .start = first + start, .count = piece};
    return PROPOSAL_EDIT;
}

static Proposal cut_outer_ends(const Shrinker *shrinker, Edit *edit) {
    return propose_cut(shrinker, &shrinker->survey.outer, true, edit);
}

static Proposal cut_outer(const Shrinker *shrinker, Edit *edit) {
    return propose_cut(shrinker, &shrinker->survey.outer, false, edit);
}

static Proposal cut_inner(const Shrinker *shrinker, Edit *edit) {
    return propose_cut(shrinker, &shrinker->survey.inner, false, edit);
}

static Proposal flatten_finely(const Shrinker *shrinker, Edit *edit) {
    Step step = shrinker->step;
    const Sites *values = &shrinker->survey.values;
    size_t piece = values->count >> step.level;
    if (piece < 2) {
        return PROPOSAL_NO_MORE_SITES;
    }
    *edit = (Edit){.kind = EDIT_SIMPLEST, .start = step.part * piece, .count = piece};
    for (size_t i = edit->start; i < edit->start + piece && i < values->count; i++) {
        Number value = values->items[i].datum->number;
        if (simple_value(shrinker->constraints, values->items[i].slot, value, 0) != value) {
            return PROPOSAL_EDIT;
        }
    }
    return edit->start < values->count ? PROPOSAL_NONE : PROPOSAL_NO_MORE_PARTS;
}

/* Once most values are the same, most cuts are the same too, and are tried only once. */
static Proposal flatten_coarsely(const Shrinker *shrinker, Edit *edit) {
    return shrinker->step.level > COARSE_LEVELS ? PROPOSAL_NO_MORE_SITES
                                                : flatten_finely(shrinker, edit);
}

/* The simplest few values, then the whole number, then ever shorter strides toward the simplest. */
static bool lower(const Constraints *constraints, Site site, size_t level, Number *to) {
    Number value = site.datum->number;
    Number simplest = simple_value(constraints, site.slot, value, 0);
    if (level < SIMPLE_VALUES) {
        *to = simple_value(constraints, site.slot, value, level);
        return simplest != value;
    }
    if (level == SIMPLE_VALUES || site.slot->kind == SLOT_CHAR) {
        *to = truncl(value);
        return site.slot->kind != SLOT_CHAR;
    }
    Number stride = truncl(ldexpl(truncl(value) - simplest, -(int)(level - SIMPLE_VALUES)));
    *to = truncl(value) - stride;
    Range allowed =
        narrow_to_allowed(site.slot, (Range){fminl(simplest, *to), fmaxl(simplest, *to)});
    *to = range_is_empty(allowed) ? value : range_clamp(allowed, *to);
    return stride != 0 && isfinite(stride);
}

static Proposal propose_value(const Shrinker *shrinker, const Sites *sites, EditKind kind,
                              Edit *edit) {
    Step step = shrinker->step;
    if (step.site >= sites->count) {
        return PROPOSAL_NO_MORE_SITES;
    }
    Site site = sites->items[step.site];
    *edit = (Edit){kind, .slot = site.slot, .start = step.site, .count = 1};
    edit->from = site.datum->number;
    if (!lower(shrinker->constraints, site, step.level, &edit->to)) {
        return PROPOSAL_NO_MORE_LEVELS;
    }
    return step.part > 0 || edit->to == edit->from ? PROPOSAL_NO_MORE_PARTS : PROPOSAL_EDIT;
}

/* A fault that needs two equal values is lost if they are lowered one at a time. */
static Proposal lower_alike(const Shrinker *shrinker, Edit *edit) {
    return propose_value(shrinker, &shrinker->survey.repeated, EDIT_ALIKE, edit);
}

static Proposal lower_one(const Shrinker *shrinker, Edit *edit) {
    return propose_value(shrinker, &shrinker->survey.values, EDIT_ONE, edit);
}

static Proposal (*const stages[])(const Shrinker *, Edit *) = {
    cut_outer_ends, flatten_coarsely, cut_outer, cut_inner, flatten_finely, lower_alike, lower_one,
};

static Step step_after(Step step, Proposal proposal) {
    switch (proposal) {
    case PROPOSAL_NO_MORE_SITES:
        return (Step){.stage = step.stage + 1};
    case PROPOSAL_NO_MORE_LEVELS:
        return (Step){.stage = step.stage, .site = step.site + 1};
    case PROPOSAL_NO_MORE_PARTS:
        return (Step){.stage = step.stage, .site = step.site, .level = step.level + 1};
    default:
        step.part++;
        return step;
    }
}

static void begin_from(Shrinker *shrinker, Text input) {
    if (!survey_take(shrinker->arena, shrinker->constraints, input, &shrinker->survey)) {
        shrinker->step = (Step){.stage = COUNT_OF(stages)};
        shrinker->is_round_fruitful = false;
    }
    hash_set_clear(&shrinker->tried);
    shrinker->offers.count = 0;
}

Shrinker *shrinker_start(Arena *arena, const Constraints *constraints, Text input) {
    Shrinker *shrinker = ARENA_NEW(arena, Shrinker);
    shrinker->arena = arena;
    shrinker->constraints = constraints;
    begin_from(shrinker, input);
    return shrinker;
}

static bool make_candidate(Shrinker *shrinker, Arena *arena, const Edit *edit, Text *candidate) {
    SCOPED_ARENA(scratch);
    const Constraints *constraints = shrinker->constraints;
    Datum edited = edit_apply(&scratch, constraints, &shrinker->survey.input, edit);
    Breach breach;
    bool is_legal =
        input_is_legal(constraints, &edited, &breach) ||
        (breach.rule->kind == RULE_COMPARE && edit_mend(&scratch, constraints, &edited) &&
         input_is_legal(constraints, &edited, &breach));
    if (!is_legal || bulk_compare(bulk_of(constraints, &edited), shrinker->survey.bulk) >= 0) {
        return false;
    }
    Text json = input_write(&scratch, constraints, &edited);
    Offer offer = {hash_of_text(json), shrinker->step};
    if (!hash_set_add(shrinker->arena, &shrinker->tried, offer.hash)) {
        return false;
    }
    LIST_PUSH(shrinker->arena, &shrinker->offers, offer);
    *candidate = (Text){text_copy(arena, json), json.size};
    return true;
}

bool shrinker_next(Shrinker *shrinker, Arena *arena, Text *candidate) {
    size_t patience = PATIENCE_TRIES + PATIENCE_VALUES / (shrinker->survey.bulk.items + 1);
    size_t refused = 0;
    while (shrinker->step.stage < COUNT_OF(stages) || shrinker->is_round_fruitful) {
        if (shrinker->step.stage == COUNT_OF(stages)) {
            shrinker->step = (Step){0};
            shrinker->is_round_fruitful = false;
        }
        Edit edit;
        Proposal proposal = refused < patience ? stages[shrinker->step.stage](shrinker, &edit)
                                               : PROPOSAL_NO_MORE_SITES;
        bool is_made =
            proposal == PROPOSAL_EDIT && make_candidate(shrinker, arena, &edit, candidate);
        shrinker->step = step_after(shrinker->step, proposal);
        if (is_made) {
            return true;
        }
        refused = proposal == PROPOSAL_NO_MORE_SITES ? 0 : refused + (proposal == PROPOSAL_EDIT);
    }
    return false;
}

void shrinker_accept(Shrinker *shrinker, Text candidate) {
    uint64_t hash = hash_of_text(candidate);
    shrinker->step = (Step){0};
    FOR_EACH(offer, &shrinker->offers) {
        shrinker->step = offer->hash == hash ? offer->step : shrinker->step;
    }
    shrinker->is_round_fruitful = true;
    begin_from(shrinker, candidate);
}

int input_compare(const Constraints *constraints, Text a, Text b) {
    SCOPED_ARENA(scratch);
    Datum left;
    Datum right;
    if (!input_read(&scratch, constraints, a, &left) ||
        !input_read(&scratch, constraints, b, &right)) {
        return 0;
    }
    return bulk_compare(bulk_of(constraints, &left), bulk_of(constraints, &right));
}
