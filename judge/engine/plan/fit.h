/* Whether a declared function can take a problem's calls, and how it then reads. Pure. */
#pragma once

#include "suite/problem.h"

/* What a function must fit: the problem's signature, or with none, some of its inputs. */
typedef struct Requirement {
    const Language *language;
    const Signature *signature;
    Texts inputs;
    const char *class_name; /* for a design class's members */
    bool needs_result;      /* false where the answer is left in an argument */
} Requirement;

typedef enum Fit {
    FIT_NONE,
    /* It can be called, though its result or an annotation that nothing enforces is of another
     * type. Its answers then speak for themselves. */
    FIT_LOOSE,
    FIT_EXACT,
} Fit;

/* Fills `entry` with the reading that fits best, or where none does, with the likeliest. */
Fit function_fit(Arena *arena, const Function *function, const Requirement *demand, Entry *entry);

/* The same for one input, taken as a list of arguments. */
Fit function_fit_call(Arena *arena, const Function *function, const Requirement *demand, Text input,
                      Entry *entry);

/* Why the entry's reading does not fit: "it takes 2 arguments, not 1". NULL if it does. It
 * never quotes a value of a case. */
const char *fit_explain(Arena *arena, const Entry *entry, const Requirement *demand);

/* The first of its types that JSON cannot make, as the source spells it, or NULL. */
const char *function_unsupported_type(const Function *function);
