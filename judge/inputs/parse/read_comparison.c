/* Chains such as `1 <= m, n <= grid.length`, taken apart into single comparisons. */
#include "inputs/parse/line_parser.h"

typedef struct Comparator {
    const char *sign;
    Relation relation;
    bool is_reversed;
} Comparator;

static const Comparator comparators[] = {
    {"<", RELATION_LESS, false},   {"<=", RELATION_AT_MOST, false},
    {">", RELATION_LESS, true},    {">=", RELATION_AT_MOST, true},
    {"==", RELATION_EQUAL, false}, {"!=", RELATION_UNEQUAL, false},
};

/* The terms between two comparators, and the comparator before them. */
typedef struct Link {
    const Comparator *comparator;
    Formulas terms;
} Link;

typedef LIST_OF(Link) Chain;

/* Terms that are all equal are each tied to the plainest of them. So `a[i].length == b[j].length ==
 * 2` needs no rule about two rows at once. */
static bool add_equalities(Reading *reading, const Formulas *terms) {
    const Formula **plainest = NULL;
    FOR_EACH(term, terms) {
        if (!count_unknown(reading, *term) &&
            (!plainest || (*term)->kind == FORMULA_NUMBER ||
             count_repeated(reading, *term) < count_repeated(reading, *plainest))) {
            plainest = term;
        }
    }
    if (!plainest) {
        return false;
    }
    FOR_EACH(term, terms) {
        if (term == plainest) {
            continue;
        }
        if (!define_by_equation(reading, *term, *plainest) &&
            !add_comparison(reading, *term, RELATION_EQUAL, *plainest)) {
            return false;
        }
    }
    return true;
}

static bool add_equal_runs(Reading *reading, const Chain *chain) {
    for (size_t start = 0, end; start < chain->count; start = end) {
        Formulas run = {0};
        end = start;
        do {
            FOR_EACH(term, &chain->items[end].terms) {
                LIST_PUSH(reading->arena, &run, *term);
            }
            end++;
        } while (end < chain->count && chain->items[end].comparator->relation == RELATION_EQUAL);
        if (end - start > 1 && !add_equalities(reading, &run)) {
            return false;
        }
    }
    return true;
}

static bool add_inequalities(Reading *reading, const Link *before, const Link *after) {
    const Comparator *comparator = after->comparator;
    FOR_EACH(left, &before->terms) {
        FOR_EACH(right, &after->terms) {
            const Formula *lesser = comparator->is_reversed ? *right : *left;
            const Formula *greater = comparator->is_reversed ? *left : *right;
            if (!add_comparison(reading, lesser, comparator->relation, greater)) {
                return false;
            }
        }
    }
    /* `a != b != c` may or may not mean that a differs from c. */
    return comparator->relation != RELATION_UNEQUAL || before->comparator != comparator;
}

static const Comparator *take_comparator(Reading *reading) {
    for (size_t i = 0; i < COUNT_OF(comparators); i++) {
        if (take_sign(reading, comparators[i].sign)) {
            return &comparators[i];
        }
    }
    return NULL;
}

/* With a constant among them, as in `a <= 10, 1 <= b`, the comma parts two clauses instead. */
static bool read_term_list(Reading *reading, Formulas *terms) {
    do {
        if (!read_term(reading, terms)) {
            return false;
        }
    } while (take_sign(reading, ","));
    FOR_EACH(term, terms) {
        if (terms->count > 1 && (*term)->kind == FORMULA_NUMBER) {
            return false;
        }
    }
    return true;
}

/* `edges[i] = [u, v]`, after its bracket. */
static bool read_column_names(Reading *reading, const Formula *row) {
    Arena *arena = reading->arena;
    if (row->kind != FORMULA_SEQUENCE || row->slot->kind != SLOT_ARRAY) {
        return false;
    }
    int count = 0;
    do {
        const Lexeme *name = peek_lexeme(reading, 0);
        Formula column = *row;
        if (name->kind != LEXEME_WORD || look_up_name(reading, name->text) ||
            !step_into(reading, &column, count++)) {
            return false;
        }
        reading->at++;
        define_name(reading, name->text, formula_of_slot(arena, column.slot));
    } while (take_sign(reading, ","));
    return take_sign(reading, "]") && add_comparison(reading, formula_quantity(arena, row->slot),
                                                     RELATION_EQUAL, formula_number(arena, count));
}

bool read_comparison(Reading *reading) {
    Chain chain = {0};
    Link link = {0};
    do {
        if (chain.count == 1 && link.comparator->relation == RELATION_EQUAL &&
            take_sign(reading, "[")) {
            const Formulas *rows = &chain.items[0].terms;
            return rows->count == 1 && read_column_names(reading, rows->items[0]);
        }
        if (!read_term_list(reading, &link.terms)) {
            return false;
        }
        LIST_PUSH(reading->arena, &chain, link);
        link = (Link){.comparator = take_comparator(reading)};
    } while (link.comparator);
    if (take_words(reading, "for each? valid? i|j")) {
        take_words(reading, ",|and j");
    }
    if (chain.count < 2 || !at_clause_end(reading) || !add_equal_runs(reading, &chain)) {
        return false;
    }
    for (size_t i = 1; i < chain.count; i++) {
        if (chain.items[i].comparator->relation != RELATION_EQUAL &&
            !add_inequalities(reading, &chain.items[i - 1], &chain.items[i])) {
            return false;
        }
    }
    return true;
}
