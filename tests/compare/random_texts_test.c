/* Random texts under every combination of settings. The naive comparer never reads a text: it is
 * given the lines and words that the text was spelled from, and tries every permutation. */
#include <stdlib.h>
#include <string.h>

#include "compare/compare.h"
#include "support/unit.h"

enum {
    MOST_LINES = 4,
    MOST_WORDS = 3,
    ROUNDS = 600,
    ORDERS = ORDER_ANY_DEEP + 1,
    WHITESPACES = WHITESPACE_EXACT + 1,
    MATCHES = MATCH_NUMBERS + 1,
    SETTINGS = ORDERS * WHITESPACES * MATCHES * 2 * 2,
    /* The tolerance is 0.01. */
    THOUSANDTHS_ALLOWED = 10,
    THOUSAND = 1000,
};

typedef struct Word {
    const char *spelling;
    const char *lower_case;
    enum {
        NO_NUMBER,
        HOLDS_NUMBER,
        IS_NUMBER
    } kind;
    int thousandths;
} Word;

/* Neighbours are easily mistaken for each other. */
static const Word words[] = {
    {"é", "é", NO_NUMBER, 0},
    {"É", "é", NO_NUMBER, 0},
    {"nan", "nan", NO_NUMBER, 0},
    {"n1", "n1", NO_NUMBER, 0},
    {"N=1,", "n=1,", HOLDS_NUMBER, 1000},
    {"n=1,", "n=1,", HOLDS_NUMBER, 1000},
    {"1", "1", IS_NUMBER, 1000},
    {"1.0", "1.0", IS_NUMBER, 1000},
    {"1.008", "1.008", IS_NUMBER, 1008},
    {"1.016", "1.016", IS_NUMBER, 1016},
    {"-1", "-1", IS_NUMBER, -1000},
    {"1E2", "1e2", IS_NUMBER, 100000},
    {"1e2", "1e2", IS_NUMBER, 100000},
    {"100.9", "100.9", IS_NUMBER, 100900},
};
static const char *const gaps[] = {" ", " ", "  ", "\t"};
static const char *const tails[] = {"", "", " ", "\r"};

typedef struct Line {
    int count;
    int words[MOST_WORDS * (MOST_LINES + 1)];
    const char *gaps[MOST_WORDS * (MOST_LINES + 1)]; /* before each word */
    const char *tail;
} Line;

typedef struct RandomText {
    int count;
    Line lines[MOST_LINES + 1];
    bool lacks_last_newline;
} RandomText;

static int below(unsigned *seed, int limit) {
    return rand_r(seed) % limit;
}

static Line random_line(unsigned *seed) {
    Line line = {.count = below(seed, MOST_WORDS + 1), .tail = tails[below(seed, COUNT_OF(tails))]};
    for (int i = 0; i < line.count; i++) {
        line.words[i] = below(seed, COUNT_OF(words));
        line.gaps[i] = i > 0 || below(seed, 4) == 0 ? gaps[below(seed, COUNT_OF(gaps))] : "";
    }
    return line;
}

static RandomText random_page(unsigned *seed) {
    RandomText page = {.count = 1 + below(seed, MOST_LINES)};
    for (int i = 0; i < page.count; i++) {
        page.lines[i] = random_line(seed);
    }
    return page;
}

static void disturb_line(unsigned *seed, Line *line) {
    int *word = &line->words[below(seed, line->count)];
    int old = *word;
    switch (below(seed, 4)) {
    case 0:
        *word = line->words[0];
        line->words[0] = old;
        break;
    case 1:
        line->gaps[below(seed, line->count)] = gaps[below(seed, COUNT_OF(gaps))];
        break;
    default:
        *word = abs(old + below(seed, 3) - 1) % (int)COUNT_OF(words);
    }
}

static void disturb(unsigned *seed, RandomText *page) {
    Line *line = &page->lines[below(seed, page->count)];
    Line old = *line;
    int choice = below(seed, 8);
    if (choice < 2) {
        *line = page->lines[0];
        page->lines[0] = old;
    } else if (choice == 2 && page->count <= MOST_LINES) {
        memmove(line + 1, line, (size_t)(page->lines + page->count++ - line) * sizeof *line);
        *line = random_line(seed);
    } else if (choice == 3) {
        line->tail = tails[below(seed, COUNT_OF(tails))];
    } else if (line->count) {
        disturb_line(seed, line);
    }
}

static Text spelled(const RandomText *page) {
    Buffer text = {.arena = arena};
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        for (int i = 0; i < line->count; i++) {
            buffer_printf(&text, "%s%s", line->gaps[i], words[line->words[i]].spelling);
        }
        buffer_printf(&text, "%s\n", line->tail);
    }
    text.size -= page->lacks_last_newline;
    return buffer_text(&text);
}

static bool words_agree(const Comparison *rules, const Word *wanted, const Word *got) {
    bool are_numbers = wanted->kind == IS_NUMBER && got->kind == IS_NUMBER;
    if (rules->match == MATCH_NUMBERS || (rules->has_tolerance && are_numbers)) {
        int scale = abs(wanted->thousandths) > THOUSAND ? abs(wanted->thousandths) : THOUSAND;
        int allowed = rules->has_tolerance ? THOUSANDTHS_ALLOWED * scale : 0;
        return abs(wanted->thousandths - got->thousandths) * THOUSAND <= allowed;
    }
    return rules->ignore_case ? strcmp(wanted->lower_case, got->lower_case) == 0 : wanted == got;
}

static bool can_place_words(const Comparison *rules, const Line *wanted, const Line *got, int next,
                            unsigned used) {
    for (int i = 0; next < wanted->count && i < got->count; i++) {
        bool has_same_gap =
            rules->whitespace == WHITESPACE_TOKENS || strcmp(wanted->gaps[next], got->gaps[i]) == 0;
        bool fits = rules->order == ORDER_ANY_DEEP || (i == next && has_same_gap);
        if (!(used >> i & 1) && fits &&
            words_agree(rules, &words[wanted->words[next]], &words[got->words[i]]) &&
            can_place_words(rules, wanted, got, next + 1, used | 1U << i)) {
            return true;
        }
    }
    return next == wanted->count && next == got->count;
}

static bool can_place_lines(const Comparison *rules, const RandomText *wanted,
                            const RandomText *got, int next, unsigned used) {
    for (int i = 0; next < wanted->count && i < got->count; i++) {
        bool has_same_tail = rules->whitespace != WHITESPACE_EXACT ||
                             rules->order == ORDER_ANY_DEEP ||
                             strcmp(wanted->lines[next].tail, got->lines[i].tail) == 0;
        if (!(used >> i & 1) && (rules->order != ORDER_EXACT || i == next) && has_same_tail &&
            can_place_words(rules, &wanted->lines[next], &got->lines[i], 0, 0) &&
            can_place_lines(rules, wanted, got, next + 1, used | 1U << i)) {
            return true;
        }
    }
    return next == wanted->count && next == got->count;
}

/* The words that count, after the first `skipped`, on their own lines or else all on one. */
static RandomText counted_words(const Comparison *rules, const RandomText *page, int skipped,
                                bool is_joined) {
    RandomText kept = {.count = is_joined};
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        Line *into = &kept.lines[is_joined ? 0 : kept.count];
        for (int i = 0; i < line->count; i++) {
            bool counts = rules->match != MATCH_NUMBERS || words[line->words[i]].kind != NO_NUMBER;
            if (counts && skipped-- <= 0) {
                into->words[into->count++] = line->words[i];
            }
        }
        kept.count += !is_joined && into->count > 0;
    }
    return kept;
}

static bool tokens_agree(Comparison rules, const RandomText *wanted, const RandomText *got) {
    rules.whitespace = WHITESPACE_TOKENS;
    if (rules.match == MATCH_NUMBERS &&
        counted_words(&rules, wanted, 0, true).lines[0].count == 0 &&
        counted_words(&rules, got, 0, true).lines[0].count == 0) {
        rules.match = MATCH_ENDING;
    }
    RandomText all_wanted = counted_words(&rules, wanted, 0, true);
    int surplus = counted_words(&rules, got, 0, true).lines[0].count - all_wanted.lines[0].count;
    int skipped = rules.match == MATCH_ENDING && all_wanted.lines[0].count ? surplus : 0;
    RandomText all_got = counted_words(&rules, got, skipped, true);
    RandomText wanted_lines = counted_words(&rules, wanted, 0, false);
    RandomText got_lines = counted_words(&rules, got, skipped, false);
    Comparison in_order = rules;
    in_order.order = ORDER_EXACT;
    return can_place_lines(&in_order, &all_wanted, &all_got, 0, 0) ||
           can_place_lines(&rules, &wanted_lines, &got_lines, 0, 0);
}

static void drop_last_blank_lines(RandomText *page) {
    while (page->count && page->lines[page->count - 1].count == 0) {
        page->count--;
    }
    page->lacks_last_newline = false;
}

static bool naive_match(const Comparison *rules, RandomText wanted, RandomText got) {
    if (rules->match != MATCH_WHOLE || rules->whitespace == WHITESPACE_TOKENS) {
        return tokens_agree(*rules, &wanted, &got);
    }
    if (rules->whitespace == WHITESPACE_LINES) {
        drop_last_blank_lines(&wanted);
        drop_last_blank_lines(&got);
    }
    return wanted.lacks_last_newline == got.lacks_last_newline &&
           can_place_lines(rules, &wanted, &got, 0, 0);
}

static Comparison numbered_settings(int number) {
    return (Comparison){
        .ignore_case = (LetterCase)(number % 2),
        .has_tolerance = number / 2 % 2,
        .tolerance = (double)THOUSANDTHS_ALLOWED / THOUSAND,
        .order = (Order)(number / 4 % ORDERS),
        .whitespace = (Whitespace)(number / 4 / ORDERS % WHITESPACES),
        .match = (TextMatch)(number / 4 / ORDERS / WHITESPACES),
    };
}

START_TEST(verdicts_are_those_of_a_naive_comparer) {
    unsigned seed = (unsigned)_i;
    Comparison rules = numbered_settings(_i);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        RandomText wanted = random_page(&seed);
        RandomText got = wanted;
        for (int changes = 1 + below(&seed, 3); changes > 0; changes--) {
            disturb(&seed, &got);
        }
        got.lacks_last_newline = got.lines[got.count - 1].count && below(&seed, 8) == 0;
        Text expected = spelled(&wanted);
        Text actual = spelled(&got);
        bool is_right = naive_match(&rules, wanted, got);
        Difference difference;
        if (texts_match(arena, &rules, expected, actual, &difference) != is_right) {
            ck_abort_msg("\"%.*s\" against \"%.*s\" should give %d", TEXT_FORMAT(expected),
                         TEXT_FORMAT(actual), is_right);
        }
        accepted += is_right;
    }
    ck_assert_int_gt(accepted, ROUNDS / 20);
    ck_assert_int_lt(accepted, ROUNDS - ROUNDS / 20);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, verdicts_are_those_of_a_naive_comparer, 0, SETTINGS);
}
