/* What the names of files and students say, however people spell them. */
#pragma once

#include "base/string_list.h"

/* Valid UTF-8 in composed form, as macOS does not write it. */
const char *name_normal(Arena *arena, const char *name);

/* In lower case, and numbers without leading zeros: "TwoSum_02" has "two", "sum" and "2". */
Strings name_words(Arena *arena, const char *name);

/* The words joined, so that "TwoSum", "two-sum" and "two sum" have one key. Numbers stay apart. */
const char *name_key(Arena *arena, const char *name);
const char *words_key(Arena *arena, const char *const *words, size_t count);

const char *name_without_accents(Arena *arena, const char *name);

/* Whether one of the shell patterns, which are separated by '|', fits in any letter case. */
bool name_fits(const char *name, const char *patterns);

/* Takes one suffix such as "-1", " (2)" or "_v3" off a stem, and gives its number; else 0. */
int name_take_version(Text *stem);

/* The problems' keys. */
typedef struct ProblemKeys {
    Strings sorted;
    size_t longest;
} ProblemKeys;

void problem_keys_add(Arena *arena, ProblemKeys *keys, const Strings *ids);

typedef struct Mention {
    const char *key;  /* of the one problem that the name has among its words, or NULL */
    bool is_exact;    /* the name says nothing more */
    const char *stem; /* without resubmission suffixes, but "p-2" stays if it names a problem */
    int version;      /* the sum of those suffixes */
} Mention;

Mention name_mention(Arena *arena, const ProblemKeys *keys, const char *stem);
