/* Bounds propagation, as in a constraint solver. Every field has a range, and each rule narrows the
 * ranges of its fields in turn until nothing changes. Run on its own, that finds the legal ranges
 * and contradictions. Generation then fixes one quantity after another and propagates after each,
 * and shrinking does the same to repair an input that it has cut. The ranges may be wider than the
 * truth, so every result is validated afterwards. */
#pragma once

#include "inputs/model/rule.h"

/* The part of `range` in which a RULE_COMPARE may hold, for one of the fields that it mentions. */
Range rule_narrow_range(const Rule *rule, const InputField *field, Range range, KnownRanges known);

/* Shrinks `range` to the lowest and highest values that the field's sets and multiples allow. */
Range field_trim_range(const InputField *field, Range range);

typedef struct Propagator {
    const Constraints *constraints;
    const RuleList *rules;
    Strength weakest; /* weaker rules than this are ignored */
    Range *ranges;
    Range *saved;         /* room for a copy of `ranges`, to undo a failed attempt */
    const Rule *conflict; /* the last rule that made a range empty */
} Propagator;

/* Starts from a copy of `ranges`, or from unbounded ranges if that is NULL. */
Propagator propagator_start(Arena *arena, const Constraints *constraints, const RuleList *rules,
                            Strength weakest, const Range *ranges);

/* Propagates. Returns false if a field that every input must have is left with no value. */
bool propagator_run(Propagator *propagator);

/* Switches to a call of a design class's method, and propagates. The method's own parameters start
 * from the ranges in `fresh`, and all other fields from those in `constructed`. */
bool propagator_enter_method(Propagator *propagator, const Method *method, const Range *constructed,
                             const Range *fresh);

/* Fixes a field that has no wildcard, and propagates. On failure the ranges are unchanged. */
bool propagator_fix(Propagator *propagator, const InputField *field, Number value);

/* Like propagator_fix, but falls back to a close or a lower value, which it stores in `value`. */
bool propagator_fix_near(Propagator *propagator, const InputField *field, Number *value);

/* Whether every input within the ranges has a value for the field. */
bool field_is_certain(const InputField *field, const Range *ranges);
/* Whether some input within the ranges has a position for which this is the most specific field. */
bool field_is_possible(const InputField *field, const Range *ranges);
