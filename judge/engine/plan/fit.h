/* Decides whether one declared function can take a problem's calls, and says why if it cannot.
 *
 * A function may have several call forms (call_forms.h), and its language may read each form as
 * more than one signature. Fitting tries them all, and keeps the best as an Entry for the plan.
 *
 * The cases may be hidden, so the messages name types and never quote a value. */
#pragma once

#include "engine/plan/call_forms.h"
#include "suite/problem.h"

/* What a function must fit: the problem's signature or, where there is none, some of its inputs. */
typedef struct Requirement {
    const Language *language;
    const Signature *signature;
    Texts inputs;
    const char *class_name; /* set for a design class's members */
    bool has_roles;         /* the problem's signature has, so its types are not mere guesses */
    bool needs_result;      /* false where the answer is left in an argument */
} Requirement;

typedef enum FitLevel {
    FIT_NONE,
    /* It can be called, though its result, or an annotation that nothing enforces, has another
     * type. Comparing its answers shows whether that matters. */
    FIT_LOOSE,
    FIT_EXACT,
} FitLevel;

/* Fills `entry` with the reading that fits best. With FIT_NONE, it gets the likeliest reading. */
FitLevel fit_function(Arena *arena, const Function *function, const Requirement *needs,
                      Entry *entry);

/* Where there is no signature, the inputs may call the plan's entry `index` in other ways: with
 * more or fewer arguments, or as one of its overloads. This adds an entry for each such way. */
void fit_add_forms(Arena *arena, const Outline *outline, const Requirement *needs, Plan *plan,
                   size_t index);

/* Says why the entry does not fit, as in "it takes 2 arguments, not 1". Returns NULL if it fits, or
 * if it has a type that judge does not support. */
const char *fit_explain(Arena *arena, const Entry *entry, const Requirement *needs);

/* Why no plan could be made. */
typedef struct PlanFailure {
    const char *message;  /* may have several lines; NULL if nothing failed */
    bool lacks_types;     /* a candidate has a type that judge does not supply */
    bool is_unsure;       /* the solver may well be right, as where several functions fit */
    bool needs_site_code; /* the file uses a name that only its practice site defines */
} PlanFailure;

/* The message is the headline, then what was required, then each candidate and why it is unfit. */
PlanFailure fit_failure(Arena *arena, const char *headline, const Requirement *needs,
                        const Entries *candidates);

/* Returns the source's spelling of the function's first type that JSON cannot hold, or NULL. */
const char *function_unsupported_type(const Function *function);

bool functions_are_overloads(const Function *a, const Function *b);
