/* How a solver is called: as a program, through one function, as a design class, or as a module. */
#pragma once

#include "source/outline.h"
#include "value/signature.h"

/* One way to read a function as a signature. Most have one. A C function can have several, as
 * `char* s, int n` is a string and a number, or an array and its length. */
typedef struct Reading {
    Signature signature;    /* the function's own names and types */
    const void *detail;     /* the language's own note of how to make the call */
    bool needs_answer_size; /* it returns an array without its length: see docs/drivers.md */
} Reading;

typedef LIST_OF(Reading) Readings;

typedef struct Entry {
    const Function *function; /* NULL for a constructor or inherited method that is not written */
    Reading reading;          /* the one that fits; zeroed where there is no function */
    Signature signature;   /* the problem's as called, else the reading's: the types that travel */
    bool takes_only_lists; /* an array as the input is never its only argument */
    bool is_named_by_call; /* only the cases name it, and they may be hidden: see drivers.md */
    bool checks_nodes;     /* in its result, arrays, lists and trees are different answers */
} Entry;

typedef LIST_OF(Entry) Entries;

/* A method that the cases call, and that the class lacks or cannot take the calls of. */
typedef struct MissingMethod {
    const char *name;
    const char *reason;
} MissingMethod;

typedef LIST_OF(MissingMethod) MissingMethods;

typedef enum PlanKind {
    PLAN_CHECK, /* nothing is called: the build only finds out whether the source compiles */
    PLAN_PROGRAM,
    PLAN_FUNCTION,
    PLAN_DESIGN,
    PLAN_MODULE, /* a problem's tests use it from another sandbox */
    PLAN_TESTS,  /* it is those tests */
} PlanKind;

enum {
    NO_ARGUMENT = -1
};

typedef struct Plan {
    PlanKind kind;
    /* The function; or the constructor, then the methods. Where the cases call one of them in
     * several ways, the other ways follow. */
    Entries entries;
    MissingMethods missing_methods; /* only where the problem has no signature */
    const char *class_name;         /* the design class, as the source spells it */
    const char *module_name;        /* by which the tests import the solver */
    int answer_argument;            /* the argument that holds the answer, or NO_ARGUMENT */
    LIST_OF(int) sent_back;     /* that argument, and then those that must be left as they were */
    bool passes_over_functions; /* it is a program for its `main`, though a function fits */
    bool tracks_nodes;          /* answers say which nodes were given: see given_nodes.h */
    bool is_round_trip;         /* its second entry is a function that undoes the first */
} Plan;

/* Whether a design class's entry is a way to call its constructor. */
static inline bool plan_constructs(const Plan *plan, const Entry *entry) {
    return entry == plan->entries.items || (entry->function && entry->function->is_constructor);
}

static inline bool plan_needs_answer_size(const Plan *plan) {
    return LIST_ANY(entry, &plan->entries, entry->reading.needs_answer_size);
}

/* Returns the type in which a driver passes or takes a value that the problem types as `sent`. What
 * the solver declared decides, unless that is an `any` which can hold the problem's type. */
static inline Type plan_passed_type(Type declared, Type sent) {
    bool is_vague = declared.base == TYPE_ANY && declared.depth <= sent.depth;
    return is_vague || sent.base == TYPE_VOID ? sent : declared;
}

static inline Type plan_argument_type(const Entry *entry, size_t index) {
    const Parameters *own = &entry->reading.signature.parameters;
    return plan_passed_type(index < own->count ? own->items[index].type : (Type){0},
                            entry->signature.parameters.items[index].type);
}

/* Whether the calls pass or return the shape, by the problem's types or by the solver's. */
static inline bool plan_has_shape(const Plan *plan, const Shape *shape) {
    return LIST_ANY(entry, &plan->entries,
                    signature_has_shape(&entry->signature, shape) ||
                        signature_has_shape(&entry->reading.signature, shape));
}

/* Whether a driver calls into the solver. */
static inline bool plan_has_calls(const Plan *plan) {
    return plan->kind == PLAN_FUNCTION || plan->kind == PLAN_DESIGN;
}
