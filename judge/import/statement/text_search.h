/* Searches a statement's sentences by extended regular expressions, in any letter case. */
#pragma once

#include "base/string_list.h"
#include "import/statement/statement_text.h"

enum {
    WORDING_GROUPS = 6
};

typedef struct Match {
    const char *sentence;
    Text groups[WORDING_GROUPS]; /* the first is the whole match */
} Match;

/* Very long sentences, and those after the first thousand, are left out to bound the cost. */
Strings wording_sentences(Arena *arena, const Lines *lines);

/* The same for code and data, where each line stands alone. */
Strings wording_lines(Arena *arena, const Lines *lines);

/* Those that follow `sentence`, which is one of them. They are borrowed. */
Strings wording_after(const Strings *sentences, const char *sentence);

/* The first sentence that has `pattern` and not `unless`. `unless` and `match` may be NULL. */
bool wording_find(const Strings *sentences, const char *pattern, const char *unless, Match *match);

bool wording_has(const Strings *sentences, const char *pattern);

/* For one short string. `match` may be NULL. */
bool wording_matches(const char *string, const char *pattern, Match *match);
