/* Compares two whole texts. A text is seen as words, with a gap of white space before each word and
 * after the last. The `whitespace` setting is the rule for gaps, and `tolerance` and `ignore_case`
 * are the rules for words. If the texts differ and `order` allows it, their lines are then compared
 * in any order. */
#include <string.h>

#include "compare/mismatch.h"
#include "compare/tolerance.h"
#include "value/number.h"

enum {
    COMPARED_BLOCK_BYTES = 64,
};

size_t common_prefix_size(Text a, Text b) {
    size_t limit = a.size < b.size ? a.size : b.size;
    size_t size = 0;
    while (size + COMPARED_BLOCK_BYTES <= limit &&
           memcmp(a.data + size, b.data + size, COMPARED_BLOCK_BYTES) == 0) {
        size += COMPARED_BLOCK_BYTES;
    }
    while (size < limit && a.data[size] == b.data[size]) {
        size++;
    }
    return size;
}

static Text take_bytes(Text *rest, size_t size) {
    Text taken = {rest->data, size};
    *rest = (Text){rest->data + size, rest->size - size};
    return taken;
}

static Text take_run(Text *rest, bool of_gap) {
    size_t size = 0;
    while (size < rest->size && is_space(rest->data[size]) == of_gap) {
        size++;
    }
    return take_bytes(rest, size);
}

static Text take_gap(Text *rest) {
    return take_run(rest, true);
}

static Text take_word(Text *rest) {
    return take_run(rest, false);
}

static Text without_last_run(Text text, bool of_gap) {
    while (text.size && is_space(text.data[text.size - 1]) == of_gap) {
        text.size--;
    }
    return text;
}

/* Takes a line and its end, which may be LF, CRLF or CR. Returns false if there is no line end. */
static bool take_ended_line(Text *rest, Text *line) {
    for (size_t i = 0; i < rest->size; i++) {
        if (rest->data[i] == '\n' || rest->data[i] == '\r') {
            bool is_pair = rest->data[i] == '\r' && i + 1 < rest->size && rest->data[i + 1] == '\n';
            *line = take_bytes(rest, i);
            take_bytes(rest, 1U + is_pair);
            return true;
        }
    }
    return false;
}

/* Counts the line ends in a gap, and leaves only what follows the last of them. */
static size_t take_line_ends(Text *gap) {
    size_t count = 0;
    for (Text blanks; take_ended_line(gap, &blanks);) {
        count++;
    }
    return count;
}

static bool gaps_match(Whitespace whitespace, Text expected, Text actual, bool are_last) {
    if (whitespace == WHITESPACE_EXACT) {
        return text_equal(expected, actual);
    }
    if (whitespace == WHITESPACE_TOKENS || are_last) {
        return true;
    }
    return take_line_ends(&expected) == take_line_ends(&actual) && text_equal(expected, actual);
}

static bool counts_as_number(const Comparison *comparison, Text word) {
    return comparison->has_tolerance && number_is_decimal(word);
}

static bool words_match(const void *rules, Text expected, Text actual) {
    const Comparison *comparison = rules;
    if (text_equal(expected, actual)) {
        return true;
    }
    if (counts_as_number(comparison, expected) && counts_as_number(comparison, actual)) {
        bool is_exact =
            comparison->has_exact_integers && numbers_are_written_as_integers(expected, actual);
        return numbers_match(expected, actual,
                             is_exact ? (Tolerance){0} : tolerance_of(comparison));
    }
    return comparison->ignore_case && folding_equal(expected, actual, comparison->ignore_case);
}

/* Passes over equal bytes, and stops at the start of a gap. */
static void skip_common_words(Text *expected, Text *actual) {
    Text common = {expected->data, common_prefix_size(*expected, *actual)};
    common = without_last_run(without_last_run(common, false), true);
    take_bytes(expected, common.size);
    take_bytes(actual, common.size);
}

static bool match_in_order(const Comparison *comparison, Text expected, Text actual,
                           Mismatch *mismatch) {
    while (expected.size || actual.size) {
        skip_common_words(&expected, &actual);
        Text wanted_gap = take_gap(&expected);
        Text got_gap = take_gap(&actual);
        Text wanted = take_word(&expected);
        Text got = take_word(&actual);
        if (!got.size && wanted.size) {
            return mismatch_set(mismatch, MISMATCH_TOKENS, wanted, (Text){got_gap.data, 0});
        }
        if (!wanted.size && got.size) {
            return mismatch_set(mismatch, MISMATCH_TOKENS, (Text){wanted_gap.data, 0}, got);
        }
        if (!gaps_match(comparison->whitespace, wanted_gap, got_gap, !got.size)) {
            return mismatch_set(mismatch, MISMATCH_TOKENS,
                                text_between(wanted_gap.data, expected.data),
                                text_between(got_gap.data, actual.data));
        }
        if (!words_match(comparison, wanted, got)) {
            return mismatch_set(mismatch, MISMATCH_TOKENS, wanted, got);
        }
    }
    return true;
}

static Sketch sketch_word_at(const Comparison *comparison, uint64_t place, Text word,
                             bool is_expected) {
    if (counts_as_number(comparison, word)) {
        return sketch_of_number(place, word,
                                is_expected ? tolerance_of(comparison) : (Tolerance){0});
    }
    if (comparison->ignore_case == CASE_COUNTS) {
        return (Sketch){.structure = hash_text(place, word)};
    }
    Folding folding = {.rest = word, .rule = comparison->ignore_case};
    for (int32_t character; folding_take(&folding, &character);) {
        place = hash_next(place, (uint64_t)character);
    }
    return (Sketch){.structure = place};
}

static Sketch sketch_word(const void *rules, Text word, bool is_expected) {
    return sketch_word_at(rules, 0, word, is_expected);
}

static bool take_next_word(const void *rules, Text *rest, Text *word) {
    (void)rules;
    take_gap(rest);
    *word = take_word(rest);
    return word->size > 0;
}

static bool take_line(const void *rules, Text *rest, Text *line) {
    const Comparison *comparison = rules;
    if (comparison->whitespace == WHITESPACE_EXACT) {
        return text_split(rest, '\n', line);
    }
    if (comparison->whitespace == WHITESPACE_TOKENS) {
        take_gap(rest);
    }
    if (rest->size == 0) {
        return false;
    }
    if (!take_ended_line(rest, line)) {
        *line = take_bytes(rest, rest->size);
    }
    *line = without_last_run(*line, true);
    return true;
}

static Sketch sketch_line(const void *rules, Text line, bool is_expected) {
    const Comparison *comparison = rules;
    Sketch sketch = {0};
    if (comparison->order == ORDER_ANY_DEEP) {
        for (Text word; take_next_word(rules, &line, &word);) {
            sketch_add(&sketch, sketch_word(rules, word, is_expected));
        }
        return sketch;
    }
    for (uint64_t place = 0; line.size; place = hash_next(place, 0)) {
        Text gap = take_gap(&line);
        place = comparison->whitespace == WHITESPACE_TOKENS ? place : hash_text(place, gap);
        sketch_add(&sketch, sketch_word_at(comparison, place, take_word(&line), is_expected));
    }
    return sketch;
}

/* Under "any-deep" the words of a line may change places, and then its gaps do not count. */
static bool lines_match(const void *rules, Text expected, Text actual) {
    static const ItemKind words = {take_next_word, sketch_word, words_match};
    const Comparison *comparison = rules;
    return match_in_order(comparison, expected, actual, NULL) ||
           (comparison->order == ORDER_ANY_DEEP &&
            unordered_match(&words, rules, expected, actual, NULL));
}

static Text final_newline(Text text) {
    return text_skip(text, text.size - text_ends_with(text, "\n"));
}

static bool unordered_lines_match(const Comparison *comparison, Text expected, Text actual,
                                  Mismatch *mismatch) {
    static const ItemKind lines = {take_line, sketch_line, lines_match};
    if (comparison->whitespace != WHITESPACE_EXACT) {
        expected = without_last_run(expected, true);
        actual = without_last_run(actual, true);
    }
    if (!unordered_match(&lines, comparison, expected, actual,
                         mismatch ? &mismatch->leftovers : NULL)) {
        return mismatch_set(mismatch, MISMATCH_UNORDERED, expected, actual);
    }
    return text_equal(final_newline(expected), final_newline(actual)) ||
           mismatch_set(mismatch, MISMATCH_TOKENS, final_newline(expected), final_newline(actual));
}

bool whole_texts_agree(const AnswerPair *pair, Mismatch *mismatch) {
    const Comparison *comparison = &pair->comparison;
    if (text_equal(pair->expected, pair->actual) ||
        match_in_order(comparison, pair->expected, pair->actual, mismatch)) {
        return true;
    }
    return comparison->order != ORDER_EXACT &&
           unordered_lines_match(comparison, pair->expected, pair->actual, mismatch);
}
