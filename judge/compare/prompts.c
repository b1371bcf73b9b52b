/* The `match` setting, for programs that print prompts along with their answer. "ending" compares
 * only the last words of the output, and "numbers" only the numbers in it. This file cuts that part
 * out of each text, and texts.c compares the parts. */
#include <string.h>

#include "base/buffer.h"
#include "compare/mismatch.h"

static bool starts_word(Text text, size_t at) {
    return !is_space(text.data[at]) && (at == 0 || is_space(text.data[at - 1]));
}

static bool is_prompt_mark(char c) {
    return c && strchr(":=>?", c);
}

static size_t count_marks(Text text) {
    size_t marks = 0;
    for (size_t i = 0; i < text.size; i++) {
        marks += is_prompt_mark(text.data[i]);
    }
    return marks;
}

static Text first_word(Text text) {
    size_t size = 0;
    while (size < text.size && !is_space(text.data[size])) {
        size++;
    }
    return text_head(text, size);
}

static bool has_letter(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (is_word_character(text.data[i]) && !is_digit(text.data[i])) {
            return true;
        }
    }
    return false;
}

/* Returns where the answer begins within the word at `start`, which a prompt may touch, as in
 * "n:42". The word keeps as many prompt marks as the first expected word has. A mark after a digit
 * may belong to a value such as "12:42", and counts as a prompt's only if the expected word has no
 * marks and a letter comes earlier in the output. */
static size_t after_prompt(Text expected, Text actual, size_t start) {
    size_t own_marks = count_marks(first_word(text_trim(expected)));
    size_t end = start + first_word(text_skip(actual, start)).size;
    size_t cut = end;
    for (size_t marks = 0; cut > start; cut--) {
        marks += is_prompt_mark(actual.data[cut - 1]);
        if (marks > own_marks) {
            break;
        }
    }
    bool follows_digit = cut > start + 1 && is_digit(actual.data[cut - 2]);
    bool is_value = follows_digit && (own_marks || !has_letter(text_head(actual, cut)));
    return is_value || cut == end ? start : cut;
}

static size_t start_of_last_words(Text expected, Text actual) {
    size_t words = 0;
    for (size_t i = 0; i < expected.size; i++) {
        words += starts_word(expected, i);
    }
    size_t start = actual.size;
    while (words > 0 && start > 0) {
        words -= starts_word(actual, --start);
    }
    return start;
}

Text last_words(Text expected, Text actual) {
    return text_skip(actual, after_prompt(expected, actual, start_of_last_words(expected, actual)));
}

/* Returns NUL for an index outside the text, including one that has wrapped around below 0. */
static char byte_at(Text text, size_t at) {
    return (char)(at < text.size ? text.data[at] : '\0');
}

/* Only ASCII counts, because some other scripts put no space between a word and a number. */
static bool is_in_name(char c) {
    return (unsigned char)c < 0x80 && is_word_character(c);
}

static size_t skip_while(Text text, size_t at, bool (*holds)(char c)) {
    while (holds(byte_at(text, at))) {
        at++;
    }
    return at;
}

static size_t skip_exponent(Text text, size_t at) {
    char sign = byte_at(text, at + 1);
    size_t digits = at + 1 + (sign == '-' || sign == '+');
    bool has_one =
        (byte_at(text, at) == 'e' || byte_at(text, at) == 'E') && is_digit(byte_at(text, digits));
    return has_one ? skip_while(text, digits, is_digit) : at;
}

/* Returns the end of the number that starts at `at`, or `at` if none does. A hyphen or a point is
 * punctuation if it follows a word or is repeated: "3-4", "no.5", "wait...5". */
static size_t skip_number(Text text, size_t at) {
    char before = byte_at(text, at - 1);
    char first = text.data[at];
    if (!is_digit(first) && (is_in_name(before) || before == first)) {
        return at;
    }
    size_t start = at + (first == '-');
    size_t end = skip_while(text, start, is_digit);
    if (byte_at(text, end) == '.' && is_digit(byte_at(text, end + 1))) {
        end = skip_while(text, end + 1, is_digit);
    }
    return end > start ? skip_exponent(text, end) : at;
}

/* Passes over one byte, or over a whole name: "num1" holds no number, but "3x4" holds two. */
static size_t skip_other(Text text, size_t at) {
    bool starts_name = is_in_name(text.data[at]) && !is_in_name(byte_at(text, at - 1));
    return starts_name ? skip_while(text, at, is_in_name) : at + 1;
}

/* Returns a copy in which all but the numbers and the line ends are spaces. Each number keeps its
 * offset. */
static Text only_numbers(Arena *arena, Text text) {
    Buffer kept = {.arena = arena};
    buffer_reserve(&kept, text.size);
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        end = skip_number(text, at);
        if (end > at) {
            buffer_add(&kept, (Text){text.data + at, end - at});
        } else {
            end = skip_other(text, at);
            buffer_add_repeated(&kept, text.data[at] == '\n' ? '\n' : ' ', end - at);
        }
    }
    return (Text){buffer_string(&kept), kept.size};
}

/* Moves `part` from its place in a copy to the same place in the original. */
static void move_back(Text *part, Text copy, Text original) {
    if (part->data) {
        part->data = original.data + (part->data - copy.data);
    }
}

static bool numbers_agree(AnswerPair pair, Mismatch *mismatch) {
    SCOPED_ARENA(scratch);
    AnswerPair numbers = pair;
    numbers.expected = only_numbers(&scratch, pair.expected);
    numbers.actual = only_numbers(&scratch, pair.actual);
    if (!numbers.comparison.has_tolerance) {
        numbers.comparison.has_tolerance = true;
        numbers.comparison.tolerance = 0;
    }
    if (whole_texts_agree(&numbers, mismatch)) {
        return true;
    }
    if (mismatch) {
        move_back(&mismatch->expected, numbers.expected, pair.expected);
        move_back(&mismatch->leftovers.missing.item, numbers.expected, pair.expected);
        move_back(&mismatch->actual, numbers.actual, pair.actual);
        move_back(&mismatch->leftovers.extra.item, numbers.actual, pair.actual);
    }
    return false;
}

/* If the expected answer is empty, the output must be empty or end with a prompt. This returns the
 * word that breaks that rule, or the empty text. */
static Text word_after_last_prompt(Text actual) {
    Text words = text_trim(actual);
    if (words.size == 0 || is_prompt_mark(words.data[words.size - 1])) {
        return text_skip(actual, actual.size);
    }
    return last_words(text_of("word"), actual);
}

static bool endings_agree(AnswerPair pair, Mismatch *mismatch) {
    Text actual = pair.actual;
    if (text_trim(pair.expected).size == 0) {
        pair.actual = word_after_last_prompt(actual);
        return whole_texts_agree(&pair, mismatch);
    }
    /* In another order, a word of the answer itself may look like a prompt, as "x=1" does. */
    pair.actual = text_skip(actual, start_of_last_words(pair.expected, actual));
    if (pair.comparison.order != ORDER_EXACT && whole_texts_agree(&pair, NULL)) {
        return true;
    }
    pair.actual = last_words(pair.expected, actual);
    return whole_texts_agree(&pair, mismatch);
}

static bool has_number(Text text) {
    for (size_t at = 0; at < text.size; at = skip_other(text, at)) {
        if (skip_number(text, at) > at) {
            return true;
        }
    }
    return false;
}

static bool differ_by(TextMatch match, Mismatch *mismatch) {
    if (mismatch) {
        mismatch->match = match;
    }
    return false;
}

bool texts_agree(const AnswerPair *pair, Mismatch *mismatch) {
    if (pair->comparison.match == MATCH_WHOLE) {
        return whole_texts_agree(pair, mismatch);
    }
    AnswerPair part = *pair;
    part.comparison.whitespace = WHITESPACE_TOKENS;
    if (pair->comparison.match == MATCH_NUMBERS) {
        if (!numbers_agree(part, mismatch)) {
            return differ_by(MATCH_NUMBERS, mismatch);
        }
        /* If no number is expected, the words are the answer, and are compared as under "ending".
         */
        if (has_number(pair->expected)) {
            return true;
        }
    }
    return endings_agree(part, mismatch) || differ_by(MATCH_ENDING, mismatch);
}
