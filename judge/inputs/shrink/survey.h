/* An input that is being shrunk, with lists of the places where it can be. */
#pragma once

#include "inputs/model/input.h"

/* What shrinking lowers: first the items, then how far the values are from the simplest. */
typedef struct Bulk {
    size_t items;
    Number complexity;
} Bulk;

Bulk bulk_of(const Constraints *constraints, const Datum *input);
int bulk_compare(Bulk a, Bulk b);

typedef struct Site {
    const Datum *datum;
    const Slot *slot; /* NULL for a design case's calls */
} Site;

typedef LIST_OF(Site) Sites;

typedef struct InputSurvey {
    Datum input;
    Bulk bulk;
    Sites outer;    /* the sequences that decide the size; of tied ones, only the first */
    Sites inner;    /* the other sequences */
    Sites values;   /* in the order written */
    Sites repeated; /* one for each value that occurs more than once */
    Datum *storage;
} InputSurvey;

/* Takes a zeroed survey or an earlier one, whose memory it uses again: shrinking may go through
 * thousands of large inputs. False if the input does not fit the signature. */
bool survey_take(Arena *arena, const Constraints *constraints, Text input, InputSurvey *survey);
