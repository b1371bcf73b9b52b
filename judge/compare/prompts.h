/* The `match` setting: the part of two texts that counts, where a program also prints prompts. */
#pragma once

#include "compare/mismatch.h"

/* From where as many words start as `expected` has, counted from the end; all of `actual` if it has
 * no more than that. A prompt that touches the first of them, as in "n:42", is left out. */
Text last_words(Text expected, Text actual);

/* The text with every byte that is no part of a number, and no line end, turned into a space. Each
 * number stays in its place. */
Text only_numbers(Arena *arena, Text text);

/* texts_agree, for a `match` that is not "whole". */
bool parts_agree(const Question *question, Mismatch *mismatch);
