/* Compares the names of files, students and problems, however people spell them. A name's *key*
 * leaves out letter case, punctuation and leading zeros, so equal keys mean the same name. */
#pragma once

#include "base/string_list.h"

/* Composes accents, which macOS writes as separate characters. */
const char *name_normal(Arena *arena, const char *name);

/* Splits a name into lower-case words: "TwoSum_02" has "two", "sum" and "2". */
Strings name_words(Arena *arena, const char *name);

/* Joins the words, so that "TwoSum", "two-sum" and "two sum" have one key. Numbers stay apart. */
const char *name_key(Arena *arena, const char *name);

/* Returns the name's key, and then its key with each later word first, so that "Ana Lim" can match
 * "Lim, Ana". A name with a digit or with very many words is no person's, and gets only the first.
 */
Strings name_rotations(Arena *arena, const char *name);

const char *name_without_accents(Arena *arena, const char *name);

/* Whether one of the shell patterns, which are separated by '|', fits in any letter case. */
bool name_fits(const char *name, const char *patterns);

/* Takes one suffix such as "-1", " (2)" or "_v3" off a stem, and returns its number, or 0. */
int name_take_version(Text *stem);

/* The keys of the ids of a suite's problems. */
typedef struct ProblemKeys {
    Strings sorted;
    size_t longest;
} ProblemKeys;

void problem_keys_add(Arena *arena, ProblemKeys *keys, const Strings *ids);

/* Which problem the name of a file or folder refers to. */
typedef struct ProblemMention {
    const char *key;  /* of the one problem that the name has among its words, or NULL */
    bool is_exact;    /* the name says nothing more */
    const char *stem; /* without resubmission suffixes, but "p-2" stays if it names a problem */
    int version;      /* the sum of those suffixes */
    int v_number;     /* the number of one such as "_v2", or 0 */
} ProblemMention;

ProblemMention name_mention(Arena *arena, const ProblemKeys *keys, const char *stem);
