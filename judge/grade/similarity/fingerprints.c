#include "grade/similarity/fingerprints.h"

enum {
    RUN_TOKENS = 5
};

/* Any other word could be renamed, so all others count as one. */
#define KEYWORDS                                                                                   \
    "if else elif for while do switch case return break continue class def fn func function new "  \
    "try catch except throw raise and or not in lambda yield true false True False null None "     \
    "int long double float char bool boolean void static public private"

/* Braces and semicolons can be added or left out freely. */
#define LAYOUT "{ } ;"

/* These are the constants of the hash FNV-1a. */
static const uint64_t hash_start = UINT64_C(14695981039346656037);
static const uint64_t hash_prime = UINT64_C(1099511628211);

static uint64_t hash_of_token(const Token *token) {
    bool is_name = token->kind == TOKEN_WORD && !token_in(token, KEYWORDS);
    Text text = is_name ? (Text){0} : token->text;
    uint64_t hash = hash_start ^ token->kind;
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * hash_prime;
    }
    return hash;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t first = ((const Fingerprint *)a)->hash;
    uint64_t second = ((const Fingerprint *)b)->hash;
    return (first > second) - (first < second);
}

Fingerprints fingerprints_of(Arena *arena, const Language *language, Text source) {
    SCOPED_ARENA(scratch);
    Syntax syntax = language_outline(&scratch, language, text_of("")).syntax;
    Span code = tokenize(&scratch, &syntax, source);
    Fingerprints tokens = {0};
    FOR_EACH_NESTED(token, code) {
        if (!token_in(token, LAYOUT)) {
            LIST_PUSH(&scratch, &tokens, {hash_of_token(token), token->line, token->line});
        }
    }
    Fingerprints runs = {0};
    for (size_t start = 0; start + RUN_TOKENS <= tokens.count; start++) {
        const Fingerprint *first = &tokens.items[start];
        Fingerprint run = {hash_start, first->first_line, first[RUN_TOKENS - 1].last_line};
        for (size_t i = 0; i < RUN_TOKENS; i++) {
            run.hash = (run.hash ^ first[i].hash) * hash_prime;
        }
        LIST_PUSH(arena, &runs, run);
    }
    LIST_SORT(&runs, compare_hashes);
    return runs;
}
