#include "inputs/model/formula.h"

#include <math.h>

#include "inputs/model/nodes.h"

/* Names that are defined by each other could otherwise double a formula's size with every line. */
enum {
    MOST_OPERATIONS = 100
};

static const Range anything = {-INFINITY, INFINITY};

const Formula *formula_new(Arena *arena, Formula contents) {
    Formula *formula = ARENA_NEW(arena, Formula);
    *formula = contents;
    return formula;
}

const Formula *formula_number(Arena *arena, Number number) {
    return formula_new(arena, (Formula){.kind = FORMULA_NUMBER, .number = number});
}

const Formula *formula_quantity(Arena *arena, InputField *field) {
    return formula_new(arena, (Formula){.kind = FORMULA_QUANTITY, .field = field});
}

const Formula *formula_of_field(Arena *arena, InputField *field) {
    FormulaKind kind = field->each ? FORMULA_SEQUENCE : FORMULA_QUANTITY;
    return formula_new(arena, (Formula){.kind = kind, .field = field});
}

/* Whole powers are multiplied out, so that 10^18 is exact with any maths library. */
static Number power(Number base, Number exponent) {
    if (exponent != floorl(exponent) || fabsl(exponent) > 64) {
        return powl(base, exponent);
    }
    Number result = 1;
    for (int i = 0; i < (int)fabsl(exponent); i++) {
        result *= base;
    }
    return exponent < 0 ? (double)(1 / result) : result;
}

static Number operate(FormulaKind kind, Number left, Number right) {
    if (isnan(left) || isnan(right)) {
        return NAN;
    }
    switch (kind) {
    case FORMULA_ADD:
        return left + right;
    case FORMULA_SUBTRACT:
        return left - right;
    case FORMULA_MULTIPLY:
        return left == 0 || right == 0 ? 0 : left * right;
    case FORMULA_DIVIDE:
        return left / right;
    case FORMULA_POWER:
        return power(left, right);
    case FORMULA_MIN:
        return left < right ? left : right;
    case FORMULA_MAX:
        return left > right ? left : right;
    case FORMULA_REMAINDER:
        return right == 0 ? NAN : left - right * floorl(left / right);
    case FORMULA_FLOOR:
        return floorl(left);
    case FORMULA_FACTORIAL:
        return roundl(tgammal(fmaxl(0, left) + 1));
    default:
        return fabsl(left);
    }
}

const Formula *formula_apply(Arena *arena, FormulaKind kind, const Formula *left,
                             const Formula *right) {
    if (!left || (!right && kind < FORMULA_FLOOR)) {
        return NULL;
    }
    if (left->kind != FORMULA_NUMBER || (right && right->kind != FORMULA_NUMBER)) {
        Formula applied = {.kind = kind, .left = left, .right = right};
        applied.operations = 1 + left->operations + (right ? right->operations : 0);
        return applied.operations <= MOST_OPERATIONS ? formula_new(arena, applied) : NULL;
    }
    Number result = operate(kind, left->number, right ? right->number : 0);
    /* A fraction is rounded to a double, as inputs are, so that 1.1 * 10 is exactly 11. */
    if (result != floorl(result)) {
        result = (double)result;
    }
    return isfinite(result) ? formula_number(arena, result) : NULL;
}

const Formula *formula_member(Arena *arena, const Formula *value, Ranges set) {
    return formula_new(arena, (Formula){.kind = FORMULA_MEMBER, .left = value, .set = set});
}

bool formula_is_aggregate(const Formula *formula) {
    return formula->kind >= FORMULA_SUM && formula->kind < FORMULA_ADD;
}

static void add_leaves(Arena *arena, const Formula *formula, Formulas *leaves) {
    if (formula && formula->left) {
        add_leaves(arena, formula->left, leaves);
        add_leaves(arena, formula->right, leaves);
    } else if (formula) {
        LIST_PUSH(arena, leaves, formula);
        for (int level = 0; formula->kind == FORMULA_ELEMENT && level < PATH_LIMIT; level++) {
            add_leaves(arena, formula->indexes[level], leaves);
        }
    }
}

Formulas formula_leaves(Arena *arena, const Formula *left, const Formula *right) {
    Formulas leaves = {0};
    add_leaves(arena, left, &leaves);
    add_leaves(arena, right, &leaves);
    return leaves;
}

static size_t count_words(const InputValue *string) {
    return LIST_COUNT(each, string,
                      each->number != ' ' && (each == string->items || each[-1].number == ' '));
}

static Number aggregate_value(const Formula *formula, const CallScope *scope) {
    SCOPED_ARENA(scratch);
    HashSet seen = {0};
    Number total = formula->kind == FORMULA_LARGEST ? NAN : 0;
    for (FieldWalk walk = field_walk_start(scope, formula->field); field_walk_next(&walk);) {
        const InputValue *value = walk.value;
        switch (formula->kind) {
        case FORMULA_SUM:
            total += value->number;
            break;
        case FORMULA_COUNT:
            total += ranges_contain(&formula->set, value->number);
            break;
        case FORMULA_DIFFERENT:
            total += hash_set_add(&scratch, &seen, value_hash(0, value));
            break;
        case FORMULA_WORDS:
            total += (Number)count_words(value);
            break;
        case FORMULA_DEPTH:
            total = fmaxl(total, (Number)nodes_depth(formula->field, value));
            break;
        default:
            total = fmaxl(total, value->number);
        }
    }
    return total;
}

InputValue *formula_find(const Formula *leaf, const CallScope *scope, const Position *position,
                         Position *found) {
    *found = *position;
    for (int level = 0; leaf->kind == FORMULA_ELEMENT && level < leaf->field->depth; level++) {
        if (leaf->field->path[level] != WILDCARD) {
            continue;
        }
        Number index =
            formula_value(leaf->indexes[level], scope, position) - leaf->field->first_index[level];
        if (!(index >= 0 && index <= UINT32_MAX)) {
            return NULL;
        }
        found->at[level] = (size_t)index;
    }
    return value_find(scope, leaf->field, found);
}

Number formula_value(const Formula *formula, const CallScope *scope, const Position *position) {
    const InputValue *value;
    Number left;
    switch (formula->kind) {
    case FORMULA_NUMBER:
        return formula->number;
    case FORMULA_INDEX:
        return (Number)position->at[formula->level] + formula->field->first_index[formula->level];
    case FORMULA_QUANTITY:
        value = value_find(scope, formula->field, position);
        return value ? value->number : NAN;
    case FORMULA_ELEMENT:
        value = formula_find(formula, scope, position, &(Position){0});
        return value ? value->number : NAN;
    case FORMULA_MEMBER:
        left = formula_value(formula->left, scope, position);
        return isnan(left) ? left : ranges_contain(&formula->set, left);
    default:
        if (formula_is_aggregate(formula)) {
            return aggregate_value(formula, scope);
        }
        return operate(formula->kind, formula_value(formula->left, scope, position),
                       formula->right ? formula_value(formula->right, scope, position) : 0);
    }
}

/* Interval arithmetic for an operator whose extremes lie at the ends of its operands' ranges. */
static Range span_corners(FormulaKind kind, Range left, Range right) {
    Number corners[] = {operate(kind, left.low, right.low), operate(kind, left.low, right.high),
                        operate(kind, left.high, right.low), operate(kind, left.high, right.high)};
    Range span = {INFINITY, -INFINITY};
    FOR_EACH_ROW(corner, corners) {
        range_include(&span, *corner);
    }
    return range_is_empty(span) ? anything : span;
}

static Range operate_on_ranges(FormulaKind kind, Range left, Range right) {
    bool is_exact = left.low == left.high && right.low == right.high;
    if (kind == FORMULA_DIVIDE && right.low <= 0 && right.high >= 0) {
        return anything;
    }
    if (kind == FORMULA_REMAINDER && !is_exact) {
        return (Range){fminl(0, right.low), fmaxl(0, right.high)};
    }
    if (kind == FORMULA_POWER && left.low < 0 && !is_exact) {
        return anything;
    }
    Range span = span_corners(kind, left, right);
    if (kind == FORMULA_ABS && left.low < 0 && left.high > 0) {
        span.low = 0;
    }
    return span;
}

static Range quantity_range(const InputField *field, const KnownRanges *known) {
    if (field == known->trial) {
        return known->trial_range;
    }
    const InputValue *value =
        known->scope ? value_find(known->scope, field, known->position) : NULL;
    return value ? (Range){value->number, value->number} : known->ranges[field->id];
}

static Range aggregate_range(const Formula *formula, const KnownRanges *known) {
    const InputField *field = formula->field;
    const InputValue *whole = known->scope ? known->scope->arguments[field->variable] : NULL;
    Number exact = whole && whole->is_set ? aggregate_value(formula, known->scope) : NAN;
    if (!isnan(exact)) {
        return (Range){exact, exact};
    }
    Range sum = known->ranges[field->id];
    if (formula->kind == FORMULA_LARGEST) {
        return sum;
    }
    if (formula->kind == FORMULA_COUNT || formula->kind == FORMULA_DIFFERENT) {
        sum = (Range){0, 1};
    } else if (formula->kind != FORMULA_SUM) {
        sum = (Range){0, sum.high + 1};
    }
    for (; field->parent; field = field->parent) {
        if (field->path[field->depth - 1] == WILDCARD) {
            sum = span_corners(FORMULA_MULTIPLY, sum, known->ranges[field->parent->id]);
        }
    }
    return sum;
}

Range formula_range(const Formula *formula, const KnownRanges *known) {
    switch (formula->kind) {
    case FORMULA_NUMBER:
        return (Range){formula->number, formula->number};
    case FORMULA_INDEX: {
        Number first = formula->field->first_index[formula->level];
        if (known->position) {
            Number index = first + (Number)known->position->at[formula->level];
            return (Range){index, index};
        }
        return (Range){first, first + fmaxl(0, known->ranges[formula->field->id].high - 1)};
    }
    case FORMULA_QUANTITY:
        return quantity_range(formula->field, known);
    default:
        if (formula_is_aggregate(formula)) {
            return aggregate_range(formula, known);
        }
        return operate_on_ranges(formula->kind, formula_range(formula->left, known),
                                 formula->right ? formula_range(formula->right, known)
                                                : (Range){0, 0});
    }
}
