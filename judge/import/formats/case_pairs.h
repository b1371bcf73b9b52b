/* Pairs a folder's input files with its answer files by their names alone. */
#pragma once

#include "base/string_list.h"

typedef struct CasePair {
    const char *name; /* the input's path, less its extension and the words that say "input" */
    const char *input;
    const char *answer;
} CasePair;

typedef LIST_OF(CasePair) CasePairs;

/* Finds the pairs among relative paths. NAME.in pairs with NAME.ans or NAME.out. Any other text
 * file with the word "in" or "input" in its path pairs with the file whose path differs only by
 * having a word for an answer there: input0.txt with output0.txt, or in/1.txt with out/1.txt. Files
 * that could pair in two ways are not paired. */
CasePairs case_pairs_find(Arena *arena, const Strings *paths);

/* Whether a folder's name consists only of such words, as "input" and "expected_output" do. */
bool case_pairs_is_role_name(const char *name);
