/* With a tolerance, matching is not transitive, so this is a bipartite matching. Sorted by their
 * sketches, the candidates for an expected item are one run of the actual items, and nearly always
 * the first free one matches. Where none does, a breadth-first search looks for earlier pairs that
 * can shift to make room. If it finds none, no pairing of all the items exists. */
#include "compare/unordered.h"

#include <stdlib.h>

#include "compare/tally.h"

enum {
    /* With no more items than this, pairing goes on after a failure, to find an extra item too. */
    FEW_ITEMS = 200,
    /* With more than this on both sides together, an index is the last resort. */
    MANY_ITEMS = 100000,
};

/* An item and its sketch, whose weights are rounded to save memory. */
typedef struct Entry {
    Text item;
    uint64_t shape;
    uint64_t digits;
    double least;
    double most;
    struct Entry *partner;
} Entry;

typedef LIST_OF(Entry) Entries;

/* `to_free` and `to_unseen` let a scan jump over actual items: each holds, for every index, a
 * distance to go forward, or 0 where the item is free, or not yet seen by the current search. */
typedef struct Pairing {
    const ItemKind *kind;
    const void *rules;
    Entries expected;
    Entries actual;
    uint32_t *to_free;
    uint32_t *to_unseen;
} Pairing;

/* In a search, an expected item that is to find another partner. */
typedef struct Move {
    Entry *mover;
    size_t cause; /* the move that wants its present one */
} Move;

typedef LIST_OF(Move) Moves;

static size_t count_items(const Pairing *pairing, Text rest) {
    size_t count = 0;
    for (Text item; pairing->kind->take(pairing->rules, &rest, &item);) {
        count++;
    }
    return count;
}

/* Serving first the range that ends first leaves the most room for the others. */
static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->shape != b->shape) {
        return a->shape < b->shape ? -1 : 1;
    }
    if (a->most != b->most) {
        return a->most < b->most ? -1 : 1;
    }
    return (a->digits > b->digits) - (a->digits < b->digits);
}

static void read_entries(Arena *arena, Pairing *pairing, Text rest, bool is_expected) {
    Entries *entries = is_expected ? &pairing->expected : &pairing->actual;
    entries->items = arena_alloc(arena, entries->count * sizeof(Entry));
    FOR_EACH(entry, entries) {
        pairing->kind->take(pairing->rules, &rest, &entry->item);
        Sketch sketch = pairing->kind->sketch(pairing->rules, entry->item, is_expected);
        entry->shape = sketch.shape;
        entry->digits = sketch.digits;
        entry->least = (double)sketch.least;
        entry->most = (double)sketch.most;
    }
    qsort(entries->items, entries->count, sizeof(Entry), compare_entries);
}

static bool may_match(const Entry *expected, const Entry *actual) {
    return actual->shape == expected->shape && actual->most >= expected->least &&
           actual->most <= expected->most;
}

static bool entries_match(const Pairing *pairing, const Entry *expected, const Entry *actual) {
    return may_match(expected, actual) &&
           pairing->kind->match(pairing->rules, expected->item, actual->item);
}

static size_t first_candidate(const Pairing *pairing, const Entry *expected) {
    Entry lowest = {.shape = expected->shape, .most = expected->least};
    size_t start = 0;
    for (size_t end = pairing->actual.count; start < end;) {
        size_t middle = start + (end - start) / 2;
        if (compare_entries(&pairing->actual.items[middle], &lowest) < 0) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    return start;
}

/* Moves `at` on to a candidate that `jumps` does not pass over. NULL if there is no more. */
static Entry *next_candidate(const Pairing *pairing, const Entry *expected, uint32_t *jumps,
                             size_t *at) {
    while (jumps[*at]) {
        jumps[*at] += jumps[*at + jumps[*at]];
        *at += jumps[*at];
    }
    Entry *candidate = &pairing->actual.items[*at];
    return *at < pairing->actual.count && may_match(expected, candidate) ? candidate : NULL;
}

static Entry *take_free_match(Pairing *pairing, const Entry *expected) {
    size_t at = first_candidate(pairing, expected);
    for (Entry *vacant; (vacant = next_candidate(pairing, expected, pairing->to_free, &at)); at++) {
        if (entries_match(pairing, expected, vacant)) {
            pairing->to_free[at] = 1;
            return vacant;
        }
    }
    return NULL;
}

/* Adds a move for the holder of each unseen item that would suit the mover of `cause`. */
static void add_moves(Arena *arena, Pairing *pairing, Moves *moves, size_t cause) {
    const Entry *mover = moves->items[cause].mover;
    size_t at = first_candidate(pairing, mover);
    for (Entry *held; (held = next_candidate(pairing, mover, pairing->to_unseen, &at)); at++) {
        if (held->partner && entries_match(pairing, mover, held)) {
            pairing->to_unseen[at] = 1;
            LIST_PUSH(arena, moves, {held->partner, cause});
        }
    }
}

/* Gives `vacant` to the mover of `last`, its old partner to the move's cause, and so on. */
static void make_moves(const Moves *moves, size_t last, Entry *vacant) {
    for (const Move *move = &moves->items[last]; vacant; move = &moves->items[move->cause]) {
        Entry *vacated = move->mover->partner;
        move->mover->partner = vacant;
        vacant->partner = move->mover;
        vacant = vacated;
    }
}

static bool find_partner(Pairing *pairing, Entry *expected) {
    SCOPED_ARENA(scratch);
    Moves moves = {0};
    LIST_PUSH(&scratch, &moves, {expected, 0});
    size_t last = 0;
    Entry *vacant = take_free_match(pairing, expected);
    for (size_t cause = 0; !vacant && cause < moves.count; cause++) {
        add_moves(&scratch, pairing, &moves, cause);
        while (!vacant && last + 1 < moves.count) {
            vacant = take_free_match(pairing, moves.items[++last].mover);
        }
    }
    for (size_t i = 1; i < moves.count; i++) {
        pairing->to_unseen[moves.items[i].mover->partner - pairing->actual.items] = 0;
    }
    make_moves(&moves, last, vacant);
    return vacant != NULL;
}

/* Returns an expected item that has no partner, or NULL. */
static const Entry *pair_up(Pairing *pairing, bool stops_at_failure) {
    const Entry *missing = NULL;
    FOR_EACH(entry, &pairing->expected) {
        if (find_partner(pairing, entry)) {
            continue;
        }
        if (stops_at_failure) {
            return entry;
        }
        if (!missing || entry->item.data < missing->item.data) {
            missing = entry;
        }
    }
    return missing;
}

static Leftover describe_missing(const Pairing *pairing, const Entry *missing) {
    Leftover leftover = {.item = missing->item};
    FOR_EACH(entry, &pairing->actual) {
        leftover.is_repeat = leftover.is_repeat || entries_match(pairing, missing, entry);
    }
    return leftover;
}

static Leftover find_extra(const Pairing *pairing) {
    const Entry *extra = NULL;
    FOR_EACH(entry, &pairing->actual) {
        if (!entry->partner && (!extra || entry->item.data < extra->item.data)) {
            extra = entry;
        }
    }
    if (!extra) {
        return (Leftover){0};
    }
    Leftover leftover = {.item = extra->item};
    FOR_EACH(entry, &pairing->expected) {
        leftover.is_repeat = leftover.is_repeat || entries_match(pairing, entry, extra);
    }
    return leftover;
}

static bool pair_items(Pairing *pairing, Text expected, Text actual, Leftovers *leftovers) {
    SCOPED_ARENA(scratch);
    read_entries(&scratch, pairing, expected, true);
    read_entries(&scratch, pairing, actual, false);
    pairing->to_free = arena_alloc(&scratch, (pairing->actual.count + 1) * sizeof(uint32_t));
    pairing->to_unseen = arena_alloc(&scratch, (pairing->actual.count + 1) * sizeof(uint32_t));
    bool stops_at_failure = !leftovers || pairing->expected.count > FEW_ITEMS;
    const Entry *missing = pair_up(pairing, stops_at_failure);
    if (leftovers && missing) {
        leftovers->missing = describe_missing(pairing, missing);
    }
    if (leftovers && !(missing && stops_at_failure)) {
        leftovers->extra = find_extra(pairing);
    }
    return !missing && pairing->expected.count == pairing->actual.count;
}

bool unordered_match(const ItemKind *kind, const void *rules, Text expected, Text actual,
                     Leftovers *leftovers) {
    Pairing pairing = {.kind = kind, .rules = rules};
    size_t expected_count = pairing.expected.count = count_items(&pairing, expected);
    size_t actual_count = pairing.actual.count = count_items(&pairing, actual);
    if (leftovers) {
        *leftovers = (Leftovers){.expected_count = expected_count, .actual_count = actual_count};
    }
    /* A flood of output is not worth looking into. */
    if (leftovers ? actual_count > 2 * expected_count + FEW_ITEMS
                  : actual_count != expected_count) {
        return false;
    }
    if (expected_count + actual_count > MANY_ITEMS) {
        Tally tally =
            tally_compare(kind, rules, expected, actual, leftovers ? leftovers : &(Leftovers){0});
        if (tally != TALLY_UNSURE || actual_count != expected_count) {
            return tally == TALLY_MATCH;
        }
    }
    return pair_items(&pairing, expected, actual, leftovers);
}
