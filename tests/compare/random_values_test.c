/* Random JSON of every kind under every combination of settings. The naive comparer never reads
 * JSON: it is given the tree that the JSON was spelled from, and tries every permutation. */
#include <stdint.h>
#include <stdlib.h>

#include "compare/compare.h"
#include "support/unit.h"

enum {
    MOST_ITEMS = 4,
    DEPTH = 3,
    ROUNDS = 2000,
    ORDERS = ORDER_ANY_DEEP + 1,
    MILLION = 1000000,
    DEFAULT_MILLIONTHS = 10,
};

typedef enum Kind {
    INTEGER,
    REAL,
    WORD, /* any other scalar: two are the same if their values are */
    NOT_A_NUMBER,
    ARRAY,
    OBJECT,
} Kind;

typedef struct Scalar {
    const char *spelling;
    Kind kind;
    int64_t value; /* of a number, in millionths */
} Scalar;

/* Neighbours are easily mistaken for each other. */
static const Scalar scalars[] = {
    {"null", WORD, 0},
    {"false", WORD, 1},
    {"0", INTEGER, 0},
    {"-0.0", REAL, 0},
    {"8e-6", REAL, 8},
    {"0.000016", REAL, 16},
    {"NaN", NOT_A_NUMBER, 0},
    {"1000.02", REAL, 1000020000},
    {"1000.008", REAL, 1000008000},
    {"1000", INTEGER, 1000000000},
    {"1E3", REAL, 1000000000},
    {"1001", INTEGER, 1001000000},
    {"1.000008", REAL, 1000008},
    {"1.0", REAL, 1000000},
    {"1", INTEGER, 1000000},
    {"true", WORD, 2},
    {"\"true\"", WORD, 3},
    {"\"\\u0074rue\"", WORD, 3},
    {"\"True\"", WORD, 4},
    {"\"😀\"", WORD, 5},
    {"\"\\ud83d\\ude00\"", WORD, 5},
};

/* In millionths. A negative one stands for none. */
static const int tolerances[] = {-1, 0, 5000};

/* An object's keys are its items' indices. */
typedef struct Node {
    Kind kind;
    int scalar;
    int count;
    struct Node *items;
} Node;

typedef struct NaiveComparer {
    int unordered_levels;
    int64_t integer_millionths;
    int64_t real_millionths;
    bool is_relative; /* the default's relative part is too fine to matter for these numbers */
} NaiveComparer;

static int below(unsigned *seed, int limit) {
    return rand_r(seed) % limit;
}

static Node new_scalar(int index) {
    return (Node){.kind = scalars[index].kind, .scalar = index};
}

static Node new_container(Kind kind, int count) {
    return (Node){kind, 0, count, arena_alloc(arena, MOST_ITEMS * sizeof(Node))};
}

static Node random_node(unsigned *seed, int depth) {
    if (below(seed, DEPTH + 1) > depth || depth == 0) {
        return new_scalar(below(seed, COUNT_OF(scalars)));
    }
    Node node = new_container(below(seed, 4) ? ARRAY : OBJECT, below(seed, MOST_ITEMS + 1));
    for (int i = 0; i < node.count; i++) {
        node.items[i] = random_node(seed, depth - 1);
    }
    return node;
}

static Node disturbed(unsigned *seed, Node node) {
    if (below(seed, 40) == 0) {
        return random_node(seed, 1);
    }
    if (node.kind < ARRAY) {
        int step = below(seed, 3) ? 0 : below(seed, 3) - 1;
        return new_scalar(abs(node.scalar + step) % (int)COUNT_OF(scalars));
    }
    Node copy = new_container(node.kind, node.count - (node.count && below(seed, 20) == 0));
    bool is_shuffled = below(seed, 3) == 0;
    for (int i = 0; i < copy.count; i++) {
        int other = is_shuffled ? below(seed, i + 1) : i;
        copy.items[i] = copy.items[other];
        copy.items[other] = disturbed(seed, node.items[i]);
    }
    return copy;
}

static void spell(Buffer *json, unsigned *seed, Node node) {
    if (node.kind < ARRAY) {
        buffer_add_string(json, scalars[node.scalar].spelling);
        return;
    }
    int first = node.kind == OBJECT ? below(seed, MOST_ITEMS) : 0;
    buffer_add_char(json, node.kind == OBJECT ? '{' : '[');
    for (int i = 0; i < node.count; i++) {
        int index = (first + i) % node.count;
        buffer_printf(json, "%s%s", i ? "," : "", below(seed, 8) ? "" : " ");
        if (node.kind == OBJECT) {
            buffer_printf(json, "\"%d\":", index);
        }
        spell(json, seed, node.items[index]);
    }
    buffer_add_char(json, node.kind == OBJECT ? '}' : ']');
}

static Text spelled(unsigned *seed, Node node) {
    Buffer json = {.arena = arena};
    spell(&json, seed, node);
    return buffer_text(&json);
}

static bool naive_match(NaiveComparer naive, Node wanted, Node got);

static bool can_place(NaiveComparer naive, Node wanted, Node got, int next, unsigned used) {
    NaiveComparer inner = naive;
    inner.unordered_levels--;
    bool is_unordered = naive.unordered_levels > 0 && wanted.kind == ARRAY;
    for (int i = 0; next < wanted.count && i < got.count; i++) {
        if (!(used >> i & 1) && (is_unordered || i == next) &&
            naive_match(inner, wanted.items[next], got.items[i]) &&
            can_place(naive, wanted, got, next + 1, used | 1U << i)) {
            return true;
        }
    }
    return next == wanted.count && next == got.count;
}

static bool naive_match(NaiveComparer naive, Node wanted, Node got) {
    if (wanted.kind >= ARRAY) {
        return got.kind == wanted.kind && can_place(naive, wanted, got, 0, 0);
    }
    int64_t value = scalars[wanted.scalar].value;
    int64_t error = llabs(value - scalars[got.scalar].value);
    if (wanted.kind > REAL || got.kind > REAL) {
        return wanted.kind == WORD && got.kind == WORD && error == 0;
    }
    int64_t allowed = wanted.kind == INTEGER ? naive.integer_millionths : naive.real_millionths;
    return error * MILLION <= allowed * (naive.is_relative && value > MILLION ? value : MILLION);
}

static NaiveComparer naive_for(Order order, int tolerance, bool is_double) {
    static const int unordered_levels[] = {[ORDER_ANY] = 1, [ORDER_ANY_DEEP] = DEPTH + 1};
    int for_reals = tolerance < 0 ? DEFAULT_MILLIONTHS : tolerance;
    int for_integers = tolerance >= 0 || is_double ? for_reals : 0;
    return (NaiveComparer){unordered_levels[order], for_integers, for_reals, tolerance >= 0};
}

START_TEST(verdicts_are_those_of_a_naive_comparer) {
    unsigned seed = (unsigned)_i;
    Type type = {.base = _i % 2 ? TYPE_DOUBLE : TYPE_ANY};
    int tolerance = tolerances[_i / 2 / ORDERS];
    Comparison rules = {
        .order = (Order)(_i / 2 % ORDERS),
        .has_tolerance = tolerance >= 0,
        .tolerance = (double)tolerance / MILLION,
    };
    NaiveComparer naive = naive_for(rules.order, tolerance, type.base == TYPE_DOUBLE);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Node wanted = random_node(&seed, 1 + below(&seed, DEPTH));
        Node got = disturbed(&seed, wanted);
        Text expected = spelled(&seed, wanted);
        Text actual = spelled(&seed, got);
        bool is_right = naive_match(naive, wanted, got);
        Difference difference;
        if (values_match(arena, &rules, type, expected, actual, &difference) != is_right) {
            ck_abort_msg("%.*s against %.*s should give %d", TEXT_FORMAT(expected),
                         TEXT_FORMAT(actual), is_right);
        }
        accepted += is_right;
    }
    ck_assert_int_gt(accepted, ROUNDS / 20);
    ck_assert_int_lt(accepted, ROUNDS - ROUNDS / 20);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, verdicts_are_those_of_a_naive_comparer, 0,
                        2 * ORDERS * COUNT_OF(tolerances));
}
