/* With a tolerance, matching is not transitive, so pairing the items is a bipartite matching. Both
 * sides are sorted by their sketches. The candidates for an expected item are then one run of the
 * actual items, and nearly always the first free one matches. If none does, a breadth-first search
 * looks for earlier pairs that can shift to make room (an augmenting path). If the search finds
 * none, no pairing of all the items exists. */
#include "compare/unordered.h"

#include <limits.h>
#include <nettle/sha2.h>
#include <stdlib.h>

enum {
    /* With at most this many items, pairing goes on after a failure, to find an extra item too. */
    FEW_ITEMS = 200,
    /* With more items than this, equal spellings are tried before anything is sorted. */
    MANY_ITEMS = 50000,
    /* A run that is no longer than this is left to qsort. */
    SHORT_RUN_ITEMS = 64,
    KEY_BYTES = sizeof(uint64_t),
    SORTED_BYTES = KEY_BYTES + sizeof(uint32_t),
};

#define NO_PARTNER UINT32_MAX

/* The fields are narrow, because an answer may have millions of items. */
typedef struct SortedItem {
    uint64_t least_key;
    uint64_t most_key; /* items are sorted by this, and then by `digits` */
    uint32_t digits;
    uint32_t offset; /* in the collection's text */
    uint32_t size;
    uint32_t partner; /* an index among the other side's items, or NO_PARTNER */
} SortedItem;

typedef struct Collection {
    Text text;
    SortedItem *items;
    size_t count;
} Collection;

/* `to_free` and `to_unseen` let a scan jump over actual items. For each index they hold a distance
 * to go forward, or 0 if the item is free, or has not been seen by the current search. */
typedef struct ItemPairing {
    const ItemKind *kind;
    const void *rules;
    Collection expected;
    Collection actual;
    uint32_t *to_free;
    uint32_t *to_unseen;
} ItemPairing;

/* A step of the search: an expected item that would have to find another partner. */
typedef struct PartnerMove {
    SortedItem *mover;
    size_t cause; /* the index of the move that wants the mover's present partner */
} PartnerMove;

typedef LIST_OF(PartnerMove) PartnerMoves;

static Collection count_items(const ItemKind *kind, const void *rules, Text text) {
    Collection collection = {.text = text};
    for (Text item; kind->take(rules, &text, &item);) {
        collection.count++;
    }
    return collection;
}

static Text text_of_item(const Collection *collection, const SortedItem *item) {
    return (Text){collection->text.data + item->offset, item->size};
}

static unsigned __int128 hash_spelling(Text item) {
    struct sha256_ctx state;
    unsigned __int128 hash = 0;
    sha256_init(&state);
    sha256_update(&state, item.size, (const uint8_t *)item.data);
    sha256_digest(&state, sizeof hash, (uint8_t *)&hash);
    return hash;
}

/* Whether two collections of one size are the same spellings in another order, as most right
 * answers are. A sum of SHA-256 hashes shows that in one pass, with no memory. Each item must also
 * match itself, which NaN does not. */
static bool have_same_spellings(const ItemPairing *pairing) {
    const ItemKind *kind = pairing->kind;
    Text expected = pairing->expected.text;
    Text actual = pairing->actual.text;
    unsigned __int128 balance = 0;
    for (Text wanted, got; kind->take(pairing->rules, &expected, &wanted) &&
                           kind->take(pairing->rules, &actual, &got);) {
        if (!kind->match(pairing->rules, wanted, wanted)) {
            return false;
        }
        balance += hash_spelling(wanted) - hash_spelling(got);
    }
    return balance == 0;
}

/* The range that ends first is served first, which leaves the most room for the others. */
static int compare_items(const void *left, const void *right) {
    const SortedItem *a = left;
    const SortedItem *b = right;
    if (a->most_key != b->most_key) {
        return a->most_key < b->most_key ? -1 : 1;
    }
    if (a->digits != b->digits) {
        return a->digits < b->digits ? -1 : 1;
    }
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Returns one byte of what items are sorted by, counted from the most significant. */
static uint8_t sorted_byte(const SortedItem *item, int index) {
    if (index < KEY_BYTES) {
        return (uint8_t)(item->most_key >> CHAR_BIT * (KEY_BYTES - 1 - index));
    }
    return (uint8_t)(item->digits >> CHAR_BIT * (SORTED_BYTES - 1 - index));
}

/* Sorts items that agree in the bytes before `index`. This is an in-place radix sort (American flag
 * sort): qsort would take n log n time, and a second copy of the items. */
static void sort_items(SortedItem *items, size_t count, int index) {
    if (count <= SHORT_RUN_ITEMS) {
        qsort(items, count, sizeof *items, compare_items);
        return;
    }
    size_t ends[UINT8_MAX + 1] = {0};
    size_t next[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        ends[sorted_byte(&items[i], index)]++;
    }
    for (size_t bucket = 1; bucket <= UINT8_MAX; bucket++) {
        next[bucket] = ends[bucket - 1];
        ends[bucket] += ends[bucket - 1];
    }
    for (size_t bucket = 0, start = 0; bucket <= UINT8_MAX; start = ends[bucket++]) {
        while (next[bucket] < ends[bucket]) {
            SortedItem *item = &items[next[bucket]];
            SortedItem *home = &items[next[sorted_byte(item, index)]++];
            SortedItem displaced = *home;
            *home = *item;
            *item = displaced;
        }
        if (ends[bucket] - start > 1 && index + 1 < SORTED_BYTES) {
            sort_items(items + start, ends[bucket] - start, index + 1);
        }
    }
}

static void read_items(Arena *arena, ItemPairing *pairing, bool is_expected) {
    Collection *collection = is_expected ? &pairing->expected : &pairing->actual;
    collection->items = arena_resize(arena, NULL, collection->count * sizeof(SortedItem));
    SortedItem *next = collection->items;
    Text rest = collection->text;
    for (Text item; pairing->kind->take(pairing->rules, &rest, &item);) {
        Sketch sketch = pairing->kind->sketch(pairing->rules, item, is_expected);
        *next++ = (SortedItem){
            .least_key = sketch_key(sketch.structure, sketch.least),
            .most_key = sketch_key(sketch.structure, sketch.most),
            .digits = (uint32_t)sketch.digits,
            .offset = (uint32_t)(item.data - collection->text.data),
            .size = (uint32_t)item.size,
            .partner = NO_PARTNER,
        };
    }
    sort_items(collection->items, collection->count, 0);
}

static bool is_candidate(const SortedItem *expected, const SortedItem *actual) {
    return actual->most_key >= expected->least_key && actual->most_key <= expected->most_key;
}

static bool items_match(const ItemPairing *pairing, const SortedItem *expected,
                        const SortedItem *actual) {
    return is_candidate(expected, actual) &&
           pairing->kind->match(pairing->rules, text_of_item(&pairing->expected, expected),
                                text_of_item(&pairing->actual, actual));
}

static size_t first_candidate(const ItemPairing *pairing, const SortedItem *expected) {
    size_t start = 0;
    for (size_t end = pairing->actual.count; start < end;) {
        size_t middle = start + (end - start) / 2;
        if (pairing->actual.items[middle].most_key < expected->least_key) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    return start;
}

/* Moves `at` on to a candidate that `jumps` does not pass over. Returns false if there is none. */
static bool next_candidate(const ItemPairing *pairing, const SortedItem *expected, uint32_t *jumps,
                           size_t *at) {
    while (jumps[*at]) {
        jumps[*at] += jumps[*at + jumps[*at]];
        *at += jumps[*at];
    }
    return *at < pairing->actual.count && is_candidate(expected, &pairing->actual.items[*at]);
}

/* Finds a free actual item that matches, marks it as taken, and returns its index or NO_PARTNER. */
static uint32_t take_free_match(ItemPairing *pairing, const SortedItem *expected) {
    size_t at = first_candidate(pairing, expected);
    for (; next_candidate(pairing, expected, pairing->to_free, &at); at++) {
        if (items_match(pairing, expected, &pairing->actual.items[at])) {
            pairing->to_free[at] = 1;
            return (uint32_t)at;
        }
    }
    return NO_PARTNER;
}

/* Adds a move for the partner of each unseen item that would suit the mover of `cause`. */
static void add_moves(Arena *arena, ItemPairing *pairing, PartnerMoves *moves, size_t cause) {
    const SortedItem *mover = moves->items[cause].mover;
    size_t at = first_candidate(pairing, mover);
    for (; next_candidate(pairing, mover, pairing->to_unseen, &at); at++) {
        const SortedItem *taken = &pairing->actual.items[at];
        if (taken->partner != NO_PARTNER && items_match(pairing, mover, taken)) {
            pairing->to_unseen[at] = 1;
            LIST_PUSH(arena, moves, {&pairing->expected.items[taken->partner], cause});
        }
    }
}

/* Pairs an expected item with an actual one. Returns the partner that the first had before. */
static uint32_t set_partner(ItemPairing *pairing, SortedItem *expected, uint32_t actual) {
    uint32_t former = expected->partner;
    expected->partner = actual;
    pairing->actual.items[actual].partner = (uint32_t)(expected - pairing->expected.items);
    return former;
}

/* Finds a partner for an item that no free item matches, by moving other pairs. */
static bool make_room(ItemPairing *pairing, SortedItem *expected) {
    SCOPED_ARENA(scratch);
    PartnerMoves moves = {0};
    LIST_PUSH(&scratch, &moves, {expected, 0});
    size_t last = 0;
    uint32_t vacant = NO_PARTNER;
    for (size_t cause = 0; vacant == NO_PARTNER && cause < moves.count; cause++) {
        add_moves(&scratch, pairing, &moves, cause);
        while (vacant == NO_PARTNER && last + 1 < moves.count) {
            vacant = take_free_match(pairing, moves.items[++last].mover);
        }
    }
    for (size_t i = 1; i < moves.count; i++) {
        pairing->to_unseen[moves.items[i].mover->partner] = 0;
    }
    /* The last mover takes the free item, its cause takes the one that it gave up, and so on. */
    for (; vacant != NO_PARTNER; last = moves.items[last].cause) {
        vacant = set_partner(pairing, moves.items[last].mover, vacant);
    }
    return expected->partner != NO_PARTNER;
}

/* Returns the earliest expected item that was found to have no partner, or NULL. */
static const SortedItem *pair_up(ItemPairing *pairing, bool stops_at_failure) {
    const SortedItem *missing = NULL;
    FOR_EACH(item, &pairing->expected) {
        uint32_t vacant = take_free_match(pairing, item);
        if (vacant != NO_PARTNER) {
            set_partner(pairing, item, vacant);
        } else if (!make_room(pairing, item) && (!missing || item->offset < missing->offset)) {
            missing = item;
        }
        if (missing && stops_at_failure) {
            break;
        }
    }
    return missing;
}

static Leftover describe_missing(const ItemPairing *pairing, const SortedItem *missing) {
    return (Leftover){
        .item = text_of_item(&pairing->expected, missing),
        .is_repeat = LIST_ANY(item, &pairing->actual, items_match(pairing, missing, item)),
    };
}

static Leftover find_extra(const ItemPairing *pairing) {
    const SortedItem *extra = NULL;
    FOR_EACH(item, &pairing->actual) {
        if (item->partner == NO_PARTNER && (!extra || item->offset < extra->offset)) {
            extra = item;
        }
    }
    if (!extra) {
        return (Leftover){0};
    }
    return (Leftover){
        .item = text_of_item(&pairing->actual, extra),
        .is_repeat = LIST_ANY(item, &pairing->expected, items_match(pairing, item, extra)),
    };
}

static bool pair_items(ItemPairing *pairing, Leftovers *leftovers) {
    SCOPED_ARENA(scratch);
    read_items(&scratch, pairing, true);
    read_items(&scratch, pairing, false);
    pairing->to_free = arena_alloc(&scratch, (pairing->actual.count + 1) * sizeof(uint32_t));
    pairing->to_unseen = arena_alloc(&scratch, (pairing->actual.count + 1) * sizeof(uint32_t));
    bool stops_at_failure = !leftovers || pairing->expected.count > FEW_ITEMS;
    const SortedItem *missing = pair_up(pairing, stops_at_failure);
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
    ItemPairing pairing = {
        .kind = kind,
        .rules = rules,
        .expected = count_items(kind, rules, expected),
        .actual = count_items(kind, rules, actual),
    };
    size_t expected_count = pairing.expected.count;
    size_t actual_count = pairing.actual.count;
    if (leftovers) {
        *leftovers = (Leftovers){.expected_count = expected_count, .actual_count = actual_count};
    }
    if (actual_count == expected_count) {
        return (expected_count > MANY_ITEMS && have_same_spellings(&pairing)) ||
               pair_items(&pairing, leftovers);
    }
    /* They cannot match. Pairing only finds an item to name, which is no help in a flood of them.
     */
    if (leftovers && actual_count <= 2 * expected_count + FEW_ITEMS) {
        pair_items(&pairing, leftovers);
    }
    return false;
}
