#include "grade/layout/name_keys.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"

enum {
    /* A longer number is a date or a student's id. */
    VERSION_DIGITS = 2,
    MOST_SUFFIXES = 4,
    LONGEST_NAME_WORDS = 6,
};

static const char *mapped(Arena *arena, const char *name, utf8proc_option_t options) {
    utf8proc_uint8_t *result = NULL;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    bool is_mapped = utf8proc_map((const utf8proc_uint8_t *)name, 0, &result, options) >= 0;
    const char *copy = string_copy(arena, is_mapped ? (char *)result : name);
    free(result);
    return copy;
}

const char *name_normal(Arena *arena, const char *name) {
    return mapped(arena, name, 0);
}

const char *name_without_accents(Arena *arena, const char *name) {
    return mapped(arena, name, UTF8PROC_STRIPMARK);
}

static bool is_in_word(char c) {
    return is_word_character(c) && c != '_';
}

static bool starts_a_word(const char *at) {
    bool is_hump = islower((unsigned char)at[-1]) && isupper((unsigned char)*at);
    return is_hump || is_digit(at[-1]) != is_digit(*at);
}

Strings name_words(Arena *arena, const char *name) {
    Strings words = {0};
    const char *at = mapped(arena, name, UTF8PROC_COMPAT | UTF8PROC_LUMP | UTF8PROC_IGNORE);
    while (*at) {
        const char *start = at++;
        if (!is_in_word(*start) || (*start == '0' && is_digit(*at))) {
            continue;
        }
        while (is_in_word(*at) && !starts_a_word(at)) {
            at++;
        }
        const char *word = text_copy(arena, text_between(start, at));
        LIST_PUSH(arena, &words, mapped(arena, word, UTF8PROC_CASEFOLD));
    }
    return words;
}

static const char *words_key(Arena *arena, const char *const *words, size_t count) {
    Buffer key = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (i && is_digit(words[i - 1][0]) && is_digit(words[i][0])) {
            buffer_add_char(&key, '-');
        }
        buffer_add_string(&key, words[i]);
    }
    return buffer_string(&key);
}

const char *name_key(Arena *arena, const char *name) {
    SCOPED_ARENA(scratch);
    Strings words = name_words(&scratch, name);
    return string_copy(arena, words.count ? words_key(&scratch, words.items, words.count) : name);
}

Strings name_rotations(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    Strings twice = {0};
    Strings keys = {0};
    strings_add_all(arena, &twice, &words);
    strings_add_all(arena, &twice, &words);
    LIST_PUSH(arena, &keys, name_key(arena, name));
    bool is_persons = words.count <= LONGEST_NAME_WORDS && !strpbrk(name, "0123456789");
    for (size_t first = 1; is_persons && first < words.count; first++) {
        LIST_PUSH(arena, &keys, words_key(arena, twice.items + first, words.count));
    }
    return keys;
}

bool name_fits(const char *name, const char *patterns) {
    SCOPED_ARENA(scratch);
    Text rest = text_of(patterns);
    for (Text pattern; text_split(&rest, '|', &pattern);) {
        if (fnmatch(text_copy(&scratch, pattern), name, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

int name_take_version(Text *stem) {
    static const char *const openings[] = {" (", "(", "-", "_v", "-v"};
    bool is_bracketed = text_ends_with(*stem, ")");
    Text rest = text_head(*stem, stem->size - is_bracketed);
    size_t digits = 0;
    for (; rest.size && is_digit(rest.data[rest.size - 1]); rest.size--) {
        digits++;
    }
    const char *const *opening =
        ROW_FIND(each, openings,
                 text_ends_with(rest, *each) && rest.size > strlen(*each) &&
                     is_bracketed == text_ends_with(text_of(*each), "("));
    if (!opening || !digits || digits > VERSION_DIGITS || *text_end(rest) == '0') {
        return 0;
    }
    *stem = text_head(rest, rest.size - strlen(*opening));
    return (int)strtol(text_end(rest), NULL, 10);
}

void problem_keys_add(Arena *arena, ProblemKeys *keys, const Strings *ids) {
    FOR_EACH(id, ids) {
        const char *key = name_key(arena, name_normal(arena, *id));
        keys->longest = strlen(key) > keys->longest ? strlen(key) : keys->longest;
        LIST_PUSH(arena, &keys->sorted, key);
    }
    strings_sort(&keys->sorted);
}

/* Returns how many of the first words make a problem's id. The longest such id counts. */
static size_t problem_at(const ProblemKeys *keys, const char *const *words, size_t count) {
    SCOPED_ARENA(scratch);
    size_t found = 0;
    for (size_t taken = 1; taken <= count; taken++) {
        const char *key = words_key(&scratch, words, taken);
        if (strlen(key) > keys->longest) {
            break;
        }
        found = strings_search(&keys->sorted, key) ? taken : found;
    }
    return found;
}

static ProblemMention plain_mention(Arena *arena, const ProblemKeys *keys, const char *stem) {
    const char *whole = name_key(arena, stem);
    if (strings_search(&keys->sorted, whole)) {
        return (ProblemMention){.key = whole, .is_exact = true, .stem = stem};
    }
    SCOPED_ARENA(scratch);
    Strings words = name_words(&scratch, stem);
    ProblemMention mention = {.stem = stem};
    for (size_t at = 0; at < words.count;) {
        size_t count = problem_at(keys, words.items + at, words.count - at);
        const char *key = count ? words_key(arena, words.items + at, count) : mention.key;
        if (mention.key && strcmp(mention.key, key) != 0) {
            return (ProblemMention){.stem = stem};
        }
        mention.key = key;
        at += count ? count : 1;
    }
    return mention;
}

ProblemMention name_mention(Arena *arena, const ProblemKeys *keys, const char *stem) {
    ProblemMention mention = plain_mention(arena, keys, stem);
    for (int i = 0; i < MOST_SUFFIXES && !mention.is_exact; i++) {
        Text rest = text_of(mention.stem);
        int version = name_take_version(&rest);
        ProblemMention shorter =
            version ? plain_mention(arena, keys, text_copy(arena, rest)) : mention;
        bool loses_problem = mention.key && !(shorter.key && strcmp(shorter.key, mention.key) == 0);
        if (!version || loses_problem) {
            break;
        }
        shorter.version = mention.version + version;
        shorter.v_number = text_end(rest)[1] == 'v' ? version : mention.v_number;
        mention = shorter;
    }
    return mention;
}
