/* The parsed form of constraints, which is private to inputs/. Each line becomes one or more rules
 * about fields. A rule must hold at every position that its fields match in an input, so a rule
 * about `a[i]` holds for an empty `a`. */
#pragma once

#include "inputs/constraints.h"
#include "inputs/model/formula.h"

/* What is generated where no line gives a bound. */
enum {
    DEFAULT_LENGTH = 10,
    DEFAULT_MAGNITUDE = 20,
    DEFAULT_CALLS = 30,
    DEFAULT_TIMED_SIZE = 100000,
};

typedef enum RuleKind {
    RULE_COMPARE,  /* `left` is in `relation` to `right` */
    RULE_IN_SET,   /* the quantity is in `set` */
    RULE_IN_WORDS, /* the string is one of `words` */
    RULE_MULTIPLE, /* the quantity leaves `remainder` when divided by `modulus` */
    RULE_DISTINCT, /* no two positions have the same values in `fields` */
    RULE_ORDER,    /* each value is in `relation` to the next one, or the reverse if descending */
    RULE_IN_ARRAY, /* the value occurs among those of the second of `fields` */
    RULE_FORMAT,   /* the sequence that the field is an item of has the `format` */
    RULE_CALLS,    /* `methods` are called at most `most_calls` times in all */
    RULE_GENERAL,  /* a comparison with computed indexes, or one that holds only if `conditions` do
                    */
    RULE_PROPERTY, /* the value has the `property`, as a list of edges may be a tree */
    RULE_HISTORY,  /* each call of `methods` suits the calls before it, as `history` says */
    RULE_ANSWER,   /* every number in the right answer is in `set` */
    RULE_KIND_COUNT,
} RuleKind;

typedef enum Relation {
    RELATION_LESS,
    RELATION_AT_MOST,
    RELATION_EQUAL,
    RELATION_UNEQUAL,
} Relation;

typedef enum StringFormat {
    NO_LEADING_ZERO,
    NO_OUTER_SPACE,
    NO_DOUBLE_SPACE,
    NOT_BLANK,
} StringFormat;

typedef enum History {
    HISTORY_NOT_EMPTY, /* the object holds an item: see `adders` and `removers` */
    HISTORY_PRESENT,   /* it holds the item that the call names */
    HISTORY_ASCENDING, /* the field's last value is in `relation` to this one */
    HISTORY_UNIQUE,    /* no earlier call had this value */
    HISTORY_SUM,       /* the values of `left` so far add up to at most `right` */
    HISTORY_COUNT,     /* the field is the number of calls */
} History;

/* From the strongest to the weakest. A case must obey the stated rules, and an input that judge
 * makes must also obey the cautious ones. The sampler keeps to all. */
typedef enum Strength {
    STRENGTH_STATED,   /* a line says it */
    STRENGTH_CAUTIOUS, /* it is the strictest reading of a line that has several */
    STRENGTH_IMPLIED,  /* it follows from stated rules, and helps propagation */
    STRENGTH_ASSUMED,  /* legal inputs may break it, as a grid with rows of unequal length does */
    STRENGTH_CAP,      /* it keeps an argument within LARGEST_GENERATED_TOTAL */
} Strength;

typedef struct Condition {
    const Formula *left;
    Relation relation;
    const Formula *right;
} Condition;

typedef LIST_OF(Condition) Conditions;

typedef struct Rule {
    RuleKind kind;
    Strength strength;
    const char *line;   /* the line that it comes from; NULL for an assumed rule or a cap */
    InputField *field;  /* the rule is checked at each position of this field */
    InputFields fields; /* all the fields that it mentions */
    uint64_t variables; /* their variables, one bit each */

    /* RuleKind says which of these a rule uses. */
    const Formula *left;
    const Formula *right;
    Relation relation;
    Conditions conditions;
    const struct Property *property;
    History history;
    Ranges set;
    InputValue words;
    Number modulus;
    Number remainder;
    uint64_t methods; /* one bit each */
    uint64_t adders;
    uint64_t removers;
    size_t most_calls;
    StringFormat format;
    int group_depth;   /* values must differ only where this many leading indexes are equal */
    bool is_unordered; /* [a, b] counts as a repeat of [b, a] */
    bool is_descending;
    bool is_per_position; /* ranges cannot express it, as with `u[i] < v[i]` or `a[i] != i` */
    bool has_aggregate;
    bool spans_columns; /* its tuple is in several arrays, so the sampler cannot check it */
} Rule;

/* A function, or a design class's constructor or method. */
typedef struct Method {
    const Signature *signature;
    InputFields parameters;
    uint64_t variables;
    RuleList rules; /* those that apply to a call of it */
    RuleList links; /* the subset by which fixing one field narrows the range of another */
} Method;

struct Constraints {
    const Signatures *signatures;
    bool is_design;
    const struct TextFormat *format; /* for a program; its tests are the calls of a second method */
    const InputField *test_count;    /* the variable that counts those tests, or NULL */
    LIST_OF(Method) methods;         /* the function or the constructor is the first */
    InputFields variables; /* the parameters; methods share one if its name and type agree */
    InputFields fields;
    LIST_OF(Rule) rules;
    ConstraintGaps gaps;

    /* Each array has the range of every field, indexed by its id. */
    Range *legal;   /* under the stated, cautious and implied rules */
    Range *usual;   /* under all rules, as generation uses them; NULL if they leave no input */
    Range *largest; /* like `usual`, in an input of the largest size */
    SizeRange sizes;
    const InputField *size_field; /* its quantity is the size; may be NULL */
};

uint64_t field_variable_bit(const InputField *field);

/* Whether the rule is about a single call, and mentions a parameter of the method and otherwise
 * only the constructor's. */
bool rule_applies_to(const Constraints *constraints, const Rule *rule, const Method *method);

/* Builds a RULE_COMPARE, and fills in the members that follow from its two sides. */
Rule rule_comparing(Arena *arena, const Formula *left, Relation relation, const Formula *right);

/* Whether the sampler leaves the rule to be met afterwards, by repairing the input. */
bool rule_needs_repair(const Rule *rule);

/* Whether the rule forbids equal values at two positions of its one field. */
bool rule_forbids_repeats(const Rule *rule);

/* The first rule of that kind that is checked at this field's positions, or NULL. */
const Rule *field_find_rule(const InputField *field, RuleKind kind);

/* The least length to generate or shrink to. A sequence that no line bounds is not left empty. */
Number field_min_length(const Constraints *constraints, const InputField *field);

/* `order` is negative, zero or positive, as from strcmp. */
bool relation_holds(Relation relation, int order);

/* Checks a RULE_COMPARE or a RULE_GENERAL at one position. It holds if one of its fields has no
 * value there. */
bool rule_holds_at(const Rule *rule, const CallScope *scope, const Position *position);

/* For a RULE_DISTINCT, the value or tuple at one position, which no other may repeat. */
InputValue rule_distinct_key(Arena *arena, const Rule *rule, const CallScope *scope,
                             const Position *position);

/* For a RULE_FORMAT, whether `value` may be the item at `index`, given the items before it. */
bool rule_format_allows(const Rule *rule, const InputValue *sequence, size_t index, Number value);
