/* What the messages about values and about texts share. */
#pragma once

#include "compare/mismatch.h"

enum {
    /* The most that a message shows of one value or word. */
    SHOWN_BYTES = 40,
    /* What it shows of a longer one before the place where it differs. */
    LEAD_BYTES = 10,
};

/* Adds the start of `text`, with control characters, tabs, newlines and look-alikes of a space
 * spelled out, and "…" where it is cut. */
void add_shown(Buffer *message, Text text);

/* Adds "expected 3 elements, got 2". */
void add_counts(Buffer *message, const char *noun, size_t expected, size_t actual);

/* Adds "expected 3 lines, got 2: the line "a" is missing", and moves the mismatch's two places to
 * the items that it names. */
void add_leftovers(Buffer *message, const char *noun, void (*add_item)(Buffer *, Text),
                   Mismatch *mismatch);

/* Ends the message, and turns the mismatch's places into offsets. */
Difference difference_of(Buffer *message, const Question *question, const Mismatch *mismatch);
