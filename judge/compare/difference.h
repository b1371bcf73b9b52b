/* Explains a mismatch to the user. difference.c writes the message, and hints.c finds the hint.
 * This header is private to the folder. */
#pragma once

#include "compare/mismatch.h"

/* These return a difference that has no hint yet. */
Difference difference_of_values(Arena *arena, const AnswerPair *pair, Mismatch mismatch);
Difference difference_of_texts(Arena *arena, const AnswerPair *pair, Mismatch mismatch);

/* These say how a nearly right answer differs. They return NULL for any other answer. */
const char *hint_for_values(const AnswerPair *pair, const Mismatch *mismatch);
const char *hint_for_texts(const AnswerPair *pair, const Mismatch *mismatch);
