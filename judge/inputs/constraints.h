/* A problem's constraints, read from lines as statements write them. The one parsed form serves to
 * check inputs (here), to make them (generate.h), to shrink them (shrink.h) and to see which bounds
 * the cases reach (coverage.h). It never changes once parsed, so threads may share it.
 *
 * An `input` is checked JSON, in any form that a case may write it. */
#pragma once

#include "base/string_list.h"
#include "value/signature.h"

typedef struct Constraints Constraints;

/* `signatures` has one function, or a design class's constructor and methods. They and the lines
 * must outlive the result. A line that is not understood is no error. Lines that contradict each
 * other give NULL, and an error that quotes them and has no place. */
const Constraints *constraints_parse(Arena *arena, const Signatures *signatures, bool is_design,
                                     const Strings *lines, Error *error);

/* The lines that were not understood in full. Nothing of them is obeyed or checked. */
const Strings *constraints_unread(const Constraints *constraints);

/* The parameters with a length or values that no line bounds. Inputs are made with small defaults
 * there; the check does not hold an input to those. */
const Strings *constraints_defaulted(const Constraints *constraints);

/* Where the columns of rows had to be guessed, a sentence that says how, and how to settle it. */
const Strings *constraints_guesses(const Constraints *constraints);

/* The line by which a problem's author says that whatever obeys the other lines is legal. */
#define NO_OTHER_CONSTRAINTS "There are no other constraints"

/* Whether that is one of the lines. */
bool constraints_are_complete(const Constraints *constraints);

/* Whether the lines give the parameter, or its items, a bound that 32 bits cannot hold. */
bool constraints_need_long(const Constraints *constraints, const char *parameter);

/* Why an input is not legal. */
typedef struct Violation {
    const char *place;   /* `player1[0]`, `nums.length`; NULL if it does not fit the signature */
    const char *line;    /* the line that it breaks, as written; NULL likewise */
    const char *message; /* all of it: `player1[0] is 11, which breaks "0 <= player1[i] <= 10"` */
    Text span;           /* the part of the input to point at */
} Violation;

/* Whether the input fits the signature and obeys every line that was understood. */
bool constraints_check(Arena *arena, const Constraints *constraints, Text input,
                       Violation *violation);
