/* Pairs a folder's input files with its answer files by their names alone. */
#pragma once

#include "base/string_list.h"

typedef struct CasePair {
    const char *name; /* the input's path, less its extension and the words that say "input" */
    const char *input;
    const char *answer;
} CasePair;

typedef LIST_OF(CasePair) CasePairs;

/* NAME.in pairs with NAME.ans or NAME.out. Any other text file with the word "in" or "input" in
 * its path pairs with the one whose path has a word for an answer there, and is otherwise the same:
 * input0.txt with output0.txt, in/1.txt with out/1.txt. Files that could pair in two ways do not.
 * The paths are relative. */
CasePairs case_pairs_find(Arena *arena, const Strings *paths);

/* Whether a folder's name is only such words, as "input" and "expected_output" are. */
bool names_inputs_or_answers(const char *name);
