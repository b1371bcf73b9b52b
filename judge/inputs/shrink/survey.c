#include "inputs/shrink/survey.h"

#include "inputs/model/random.h"
#include "inputs/shrink/reduction.h"

typedef struct Surveyor {
    Arena *arena;
    Arena *scratch;
    const Constraints *constraints;
    InputSurvey *survey;
    bool *is_tie_listed;
    HashSet seen;
    HashSet seen_twice;
} Surveyor;

static void weigh(Bulk *bulk, const Slot *slot, const Datum *datum) {
    bulk->items += datum->count;
    if (slot->kind < SLOT_ANY) {
        bulk->complexity += value_complexity(slot, datum->number);
    }
    for (size_t i = 0; slot->each && i < datum->count; i++) {
        weigh(bulk, slot->each, &datum->items[i]);
    }
}

Bulk bulk_of(const Constraints *constraints, const Datum *input) {
    Bulk bulk = {.items = input->count};
    FOR_EACH(call, input) {
        bulk.items += call->count;
        for (size_t i = 0; i < call->count; i++) {
            weigh(&bulk, call_method(constraints, call)->parameters.items[i], &call->items[i]);
        }
    }
    return bulk;
}

int bulk_compare(Bulk a, Bulk b) {
    if (a.items != b.items) {
        return a.items < b.items ? -1 : 1;
    }
    return (a.complexity > b.complexity) - (a.complexity < b.complexity);
}

/* Moves all that the datum holds to `*unused`, and on from there. */
static void pack(Datum *datum, Datum **unused) {
    const Datum *items = datum->items;
    datum->items = *unused;
    *unused += datum->count;
    for (size_t i = 0; i < datum->count; i++) {
        datum->items[i] = items[i];
        pack(&datum->items[i], unused);
    }
}

static void list_value(Surveyor *surveyor, Site site) {
    LIST_PUSH(surveyor->arena, &surveyor->survey->values, site);
    uint64_t hash = datum_hash(site.slot->kind, site.datum);
    if (!hash_set_add(surveyor->scratch, &surveyor->seen, hash) &&
        hash_set_add(surveyor->scratch, &surveyor->seen_twice, hash)) {
        LIST_PUSH(surveyor->arena, &surveyor->survey->repeated, site);
    }
}

static void list_sequence(Surveyor *surveyor, Site site, bool is_outer) {
    const Slot *slot = site.slot;
    if (site.datum->number <= slot_shortest(surveyor->constraints, slot) ||
        surveyor->is_tie_listed[slot->tie]) {
        return;
    }
    surveyor->is_tie_listed[slot->tie] = slot->is_tied;
    Sites *sites = is_outer || slot->is_tied ? &surveyor->survey->outer : &surveyor->survey->inner;
    LIST_PUSH(surveyor->arena, sites, site);
}

/* `plain` is the slot as reached by `[i]` alone. */
static void list_sites(Surveyor *surveyor, Site site, const Slot *plain, bool is_outer) {
    if (site.slot->kind < SLOT_ANY) {
        list_value(surveyor, site);
    }
    if (!plain->each) {
        return;
    }
    list_sequence(surveyor, (Site){site.datum, plain}, is_outer);
    for (size_t i = 0; i < site.datum->count; i++) {
        Site item = {&site.datum->items[i], slot_item(site.slot, i)};
        list_sites(surveyor, item, plain->each, false);
    }
}

bool survey_take(Arena *arena, const Constraints *constraints, Text input, InputSurvey *survey) {
    SCOPED_ARENA(scratch);
    if (!input_read(&scratch, constraints, input, &survey->input)) {
        return false;
    }
    survey->bulk = bulk_of(constraints, &survey->input);
    survey->storage = arena_resize(arena, survey->storage, survey->bulk.items * sizeof(Datum));
    Datum *unused = survey->storage;
    pack(&survey->input, &unused);
    survey->outer.count = survey->inner.count = survey->values.count = survey->repeated.count = 0;
    if (constraints->is_design) {
        LIST_PUSH(arena, &survey->outer, (Site){.datum = &survey->input});
    }
    Surveyor surveyor = {arena, &scratch, constraints, survey,
                         .is_tie_listed = arena_alloc(&scratch, constraints->slots.count)};
    FOR_EACH(call, &survey->input) {
        for (size_t i = 0; i < call->count; i++) {
            const Slot *slot = call_method(constraints, call)->parameters.items[i];
            list_sites(&surveyor, (Site){&call->items[i], slot}, slot, call == survey->input.items);
        }
    }
    return true;
}
