/* The parsed form of constraints, for this folder alone. Each line becomes rules about slots, and
 * a rule holds at every place of its slots that an input has. */
#pragma once

#include "inputs/constraints.h"
#include "inputs/generate/generate.h"
#include "inputs/model/formula.h"

typedef enum RuleKind {
    RULE_COMPARE,  /* left, relation, right */
    RULE_MEMBER,   /* the quantity is in `set` */
    RULE_WORD,     /* the string is one of `words` */
    RULE_MULTIPLE, /* the quantity leaves `remainder` when divided by `modulus` */
    RULE_DISTINCT, /* no two places have the same values in `slots` */
    RULE_ORDER,    /* each value is in `relation` to the next, or the next to it */
    RULE_AMONG,    /* the value occurs in the second of `slots` */
    RULE_SPELLING, /* the sequence of which the slot is an item keeps to `spelling` */
    RULE_CALLS,    /* `methods` are called at most `most_calls` times in all */
} RuleKind;

typedef enum Relation {
    RELATION_LESS,
    RELATION_AT_MOST,
    RELATION_EQUAL,
    RELATION_UNEQUAL,
} Relation;

typedef enum Spelling {
    SPELLING_NO_LEADING_ZERO,
    SPELLING_NO_OUTER_SPACE,
    SPELLING_SINGLE_SPACES,
    SPELLING_NOT_BLANK,
} Spelling;

typedef enum Force {
    FORCE_STATED,
    FORCE_IMPLIED, /* follows from its line: it guides, and need not be checked */
    FORCE_HABIT,   /* legal inputs may break it, but generated ones do not */
    FORCE_CAP,     /* likewise, to keep to LARGEST_GENERATED_TOTAL */
} Force;

typedef struct Rule {
    RuleKind kind;
    Force force;
    const char *line;   /* NULL for a habit or a cap */
    Slot *slot;         /* the one whose places are gone through */
    Slots slots;        /* all that it mentions */
    uint64_t variables; /* theirs, as bits */

    const Formula *left;
    const Formula *right;
    Ranges set;
    Datum words;
    Number modulus;
    Number remainder;
    uint64_t methods; /* as bits */
    size_t most_calls;
    Relation relation;
    Spelling spelling;
    int within;        /* values differ only among places that share this many indexes */
    bool is_unordered; /* [a, b] repeats [b, a] */
    bool is_descending;
    bool is_local; /* the slots' ranges cannot stand for it: it is looked at place by place */
    bool has_sum;
} Rule;

typedef LIST_OF(Rule) Rules;

/* A function, or a design class's constructor or method. */
typedef struct Method {
    const Signature *signature;
    Slots parameters;
    uint64_t variables;
    RuleList rules; /* those that bear on a call of it */
    RuleList links; /* those of them by which one slot's range narrows another's */
} Method;

struct Constraints {
    const Signatures *signatures;
    bool is_design;
    LIST_OF(Method) methods;
    Slots variables;
    Slots slots;
    Rules rules;
    Strings unread;
    Strings defaulted;
    Strings guesses;
    bool is_complete;

    Range *legal;   /* by slot: what the lines allow */
    Range *usual;   /* what is generated, under the habits and caps too; NULL if nothing fits */
    Range *largest; /* the same in an input of the largest size */
    SizeRange sizes;
    const Slot *sized; /* whose quantity is the size; NULL for a design class, or if none varies */
};

uint64_t variable_bit(const Slot *slot);

/* Whether a call of the method has all that the rule mentions, and brings some of it itself. */
bool rule_bears_on(const Constraints *constraints, const Rule *rule, const Method *method);

/* A comparison, with the fields that follow from its sides. */
Rule rule_comparing(Arena *arena, const Formula *left, Relation relation, const Formula *right);

/* Whether no two places may have the same value in `slot` alone. */
bool rule_forbids_repeats(const Rule *rule);

/* The first rule of the kind that has the slot as its subject, or NULL. */
const Rule *slot_find_rule(const Slot *slot, RuleKind kind);

/* The least length that is generated: a sequence that no line bounds is not left empty. */
Number slot_shortest(const Constraints *constraints, const Slot *slot);

/* `order` is less than, equal to or more than 0. */
bool relation_holds(Relation relation, int order);

/* For RULE_COMPARE. True where one of its places is not there. */
bool rule_holds_at(const Rule *rule, const Scope *scope, const Position *position);

/* For RULE_DISTINCT: the values at one position that no other may repeat. */
Datum distinct_key(Arena *arena, const Rule *rule, const Scope *scope, const Position *position);

/* For RULE_SPELLING: whether `value` may be the item at `index`, after those before it. */
bool spelling_allows(const Rule *rule, const Datum *sequence, size_t index, Number value);
