/* Each item's SHA-256 is added to a bin for the expected side, and taken from it for the actual
 * one. If every bin ends empty, both sides have the same items. Any other bin has an item that one
 * side spells more often than the other, and one more pass over that bin finds it. */
#include "compare/tally.h"

#include <nettle/sha2.h>
#include <string.h>

enum {
    BIN_COUNT = 1 << 16
};

typedef enum Side {
    SIDE_EXPECTED,
    SIDE_ACTUAL,
    SIDE_COUNT,
} Side;

typedef unsigned __int128 Print;

typedef struct Bin {
    Print sum;
    int64_t surplus; /* of expected items */
} Bin;

typedef struct Spelling {
    Text item;
    Print print;
    size_t counts[SIDE_COUNT];
} Spelling;

typedef LIST_OF(Spelling) Spellings;

typedef struct Tallier {
    Arena *arena;
    const ItemKind *kind;
    const void *rules;
    Text sides[SIDE_COUNT];
} Tallier;

static Print print_of(Text item) {
    struct sha256_ctx state;
    uint8_t bytes[sizeof(Print)];
    sha256_init(&state);
    sha256_update(&state, item.size, (const uint8_t *)item.data);
    sha256_digest(&state, sizeof bytes, bytes);
    Print print = 0;
    memcpy(&print, bytes, sizeof print);
    return print;
}

static void fill_bins(const Tallier *tallier, Side side, Bin *bins) {
    int sign = side == SIDE_EXPECTED ? 1 : -1;
    Text rest = tallier->sides[side];
    for (Text item; tallier->kind->take(tallier->rules, &rest, &item);) {
        Print print = print_of(item);
        bins[print % BIN_COUNT].sum += (Print)sign * print;
        bins[print % BIN_COUNT].surplus += sign;
    }
}

/* Rather one that lacks an item than one with an extra. BIN_COUNT if all are empty. */
static size_t choose_bin(const Bin *bins) {
    size_t chosen = BIN_COUNT;
    for (size_t i = 0; i < BIN_COUNT; i++) {
        if (bins[i].surplus > 0) {
            return i;
        }
        chosen = bins[i].sum || bins[i].surplus ? i : chosen;
    }
    return chosen;
}

static Spelling *spelling_of(Arena *arena, Spellings *spellings, Text item, Print print) {
    FOR_EACH(spelling, spellings) {
        if (spelling->print == print) {
            return spelling;
        }
    }
    LIST_PUSH(arena, spellings, {.item = item, .print = print});
    return &spellings->items[spellings->count - 1];
}

static void list_bin(const Tallier *tallier, Side side, size_t bin, Spellings *spellings) {
    Text rest = tallier->sides[side];
    for (Text item; tallier->kind->take(tallier->rules, &rest, &item);) {
        Print print = print_of(item);
        if (print % BIN_COUNT == bin) {
            spelling_of(tallier->arena, spellings, item, print)->counts[side]++;
        }
    }
}

/* The other side's items that match it, however they are spelled. */
static size_t count_partners(const Tallier *tallier, Side side, Text item) {
    const ItemKind *kind = tallier->kind;
    const void *rules = tallier->rules;
    bool is_expected = side == SIDE_EXPECTED;
    uint64_t shape = kind->sketch(rules, item, false).shape;
    size_t count = 0;
    Text rest = tallier->sides[is_expected ? SIDE_ACTUAL : SIDE_EXPECTED];
    for (Text other; kind->take(rules, &rest, &other);) {
        count += kind->sketch(rules, other, false).shape == shape &&
                 kind->match(rules, is_expected ? item : other, is_expected ? other : item);
    }
    return count;
}

static Tally weigh_surplus(const Tallier *tallier, const Spelling *spelling, Leftovers *leftovers) {
    bool is_missing = spelling->counts[SIDE_EXPECTED] > spelling->counts[SIDE_ACTUAL];
    Side side = is_missing ? SIDE_EXPECTED : SIDE_ACTUAL;
    size_t partners = count_partners(tallier, side, spelling->item);
    if (partners >= spelling->counts[side]) {
        return TALLY_UNSURE;
    }
    Leftover *leftover = is_missing ? &leftovers->missing : &leftovers->extra;
    *leftover = (Leftover){.item = spelling->item, .is_repeat = partners > 0};
    return TALLY_MISMATCH;
}

/* A spelling's item is that of the first side to have it, so the side with a surplus goes first. */
static Tally search_bin(const Tallier *tallier, size_t bin, Side first, Leftovers *leftovers) {
    Side second = first == SIDE_EXPECTED ? SIDE_ACTUAL : SIDE_EXPECTED;
    Spellings spellings = {0};
    list_bin(tallier, first, bin, &spellings);
    list_bin(tallier, second, bin, &spellings);
    FOR_EACH(spelling, &spellings) {
        if (spelling->counts[first] > spelling->counts[second]) {
            return weigh_surplus(tallier, spelling, leftovers);
        }
    }
    return TALLY_UNSURE;
}

/* NaN does not. */
static bool all_match_themselves(const Tallier *tallier) {
    Text rest = tallier->sides[SIDE_EXPECTED];
    for (Text item; tallier->kind->take(tallier->rules, &rest, &item);) {
        if (!tallier->kind->match(tallier->rules, item, item)) {
            return false;
        }
    }
    return true;
}

Tally tally_compare(const ItemKind *kind, const void *rules, Text expected, Text actual,
                    Leftovers *leftovers) {
    SCOPED_ARENA(scratch);
    Tallier tallier = {&scratch, kind, rules, {expected, actual}};
    Bin *bins = arena_alloc(&scratch, BIN_COUNT * sizeof(Bin));
    fill_bins(&tallier, SIDE_EXPECTED, bins);
    fill_bins(&tallier, SIDE_ACTUAL, bins);
    size_t bin = choose_bin(bins);
    if (bin == BIN_COUNT) {
        return all_match_themselves(&tallier) ? TALLY_MATCH : TALLY_UNSURE;
    }
    Side first = bins[bin].surplus < 0 ? SIDE_ACTUAL : SIDE_EXPECTED;
    return search_bin(&tallier, bin, first, leftovers);
}
