#include "inputs/model/formula.h"

#include <math.h>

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
    case FORMULA_FLOOR:
        return floorl(left);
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

static void add_leaves(Arena *arena, const Formula *formula, Formulas *leaves) {
    if (formula && formula->left) {
        add_leaves(arena, formula->left, leaves);
        add_leaves(arena, formula->right, leaves);
    } else if (formula) {
        LIST_PUSH(arena, leaves, formula);
    }
}

Formulas formula_leaves(Arena *arena, const Formula *left, const Formula *right) {
    Formulas leaves = {0};
    add_leaves(arena, left, &leaves);
    add_leaves(arena, right, &leaves);
    return leaves;
}

static Number sum_of(const CallScope *scope, const InputField *field) {
    Number sum = 0;
    for (FieldWalk walk = field_walk_start(scope, field); field_walk_next(&walk);) {
        sum += walk.value->number;
    }
    return sum;
}

Number formula_value(const Formula *formula, const CallScope *scope, const Position *position) {
    switch (formula->kind) {
    case FORMULA_NUMBER:
        return formula->number;
    case FORMULA_INDEX:
        return (Number)position->at[formula->level];
    case FORMULA_QUANTITY: {
        const InputValue *value = value_find(scope, formula->field, position);
        return value ? value->number : NAN;
    }
    case FORMULA_SUM:
        return sum_of(scope, formula->field);
    default:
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

static Range sum_range(const InputField *field, const KnownRanges *known) {
    const InputValue *whole = known->scope ? known->scope->arguments[field->variable] : NULL;
    if (whole && whole->is_set) {
        Number sum = sum_of(known->scope, field);
        return (Range){sum, sum};
    }
    Range sum = known->ranges[field->id];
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
    case FORMULA_INDEX:
        if (known->position) {
            Number index = (Number)known->position->at[formula->level];
            return (Range){index, index};
        }
        return (Range){0, fmaxl(0, known->ranges[formula->field->id].high - 1)};
    case FORMULA_QUANTITY:
        return quantity_range(formula->field, known);
    case FORMULA_SUM:
        return sum_range(formula->field, known);
    default:
        return operate_on_ranges(formula->kind, formula_range(formula->left, known),
                                 formula->right ? formula_range(formula->right, known)
                                                : (Range){0, 0});
    }
}
