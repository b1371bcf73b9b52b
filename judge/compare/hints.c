/* A hint says how a nearly right answer differs. Each hint changes one thing, either a setting or
 * the answer, and is given only if the answers then match. A hint never advises changing the
 * setting. One case cannot show that the problem allows that, and if it does not, the setting would
 * accept wrong answers. */
#include <string.h>

#include "compare/difference.h"
#include "value/json.h"
#include "value/json_check.h"

#define CLOSE_TOLERANCE 1e-2

enum {
    /* Answers that are together larger than this get no hint. The limit is lower for a hint that
     * sorts than for one that only makes another pass. */
    PASS_LIMIT_BYTES = 4 << 20,
    SORT_LIMIT_BYTES = 128 << 10,
};

typedef struct FailedComparison {
    AnswerPair pair;
    const Mismatch *mismatch;
    bool (*agree)(const AnswerPair *pair, Mismatch *mismatch);
} FailedComparison;

typedef const char *(*Hint)(const FailedComparison *failure);

static bool would_pass(const FailedComparison *failure, const AnswerPair *changed) {
    size_t limit = changed->comparison.order == ORDER_EXACT ? PASS_LIMIT_BYTES : SORT_LIMIT_BYTES;
    return changed->expected.size + changed->actual.size <= limit && failure->agree(changed, NULL);
}

static bool passes_with_order(const FailedComparison *failure, Order order) {
    AnswerPair changed = failure->pair;
    changed.comparison.order = order;
    return order > failure->pair.comparison.order && would_pass(failure, &changed);
}

static bool passes_with_whitespace(const FailedComparison *failure, Whitespace whitespace) {
    AnswerPair changed = failure->pair;
    changed.comparison.whitespace = whitespace;
    return would_pass(failure, &changed);
}

/* The order of a list's or a tree's nodes always counts, so it gets no such hint. */
static const char *hint_element_order(const FailedComparison *failure) {
    Type type = failure->pair.type;
    if ((!type_has_nodes(type) || type.depth > 0) && passes_with_order(failure, ORDER_ANY)) {
        return "same elements in another order";
    }
    if (!type_has_nodes(type) && passes_with_order(failure, ORDER_ANY_DEEP)) {
        return "same elements in another order, in inner arrays too";
    }
    return NULL;
}

static const char *hint_line_order(const FailedComparison *failure) {
    if (passes_with_order(failure, ORDER_ANY)) {
        return "same lines in another order";
    }
    if (passes_with_order(failure, ORDER_ANY_DEEP)) {
        return "same words in another order";
    }
    return NULL;
}

static const char *hint_whitespace(const FailedComparison *failure) {
    if (passes_with_whitespace(failure, WHITESPACE_LINES)) {
        return "only whitespace at the ends of lines differs";
    }
    if (passes_with_whitespace(failure, WHITESPACE_TOKENS)) {
        return "only whitespace differs";
    }
    return NULL;
}

static const char *hint_letter_case(const FailedComparison *failure) {
    AnswerPair changed = failure->pair;
    changed.comparison.ignore_case = CASE_IGNORED;
    return would_pass(failure, &changed) ? "only letter case differs" : NULL;
}

/* An integer that is close is simply wrong, so this hint needs a decimal point in either number. */
static const char *hint_tolerance(const FailedComparison *failure) {
    if (!text_find(failure->mismatch->expected, ".") &&
        !text_find(failure->mismatch->actual, ".")) {
        return NULL;
    }
    AnswerPair changed = failure->pair;
    changed.comparison.has_tolerance = true;
    changed.comparison.tolerance = CLOSE_TOLERANCE;
    changed.comparison.is_tolerance_absolute = false;
    return would_pass(failure, &changed) ? "the numbers are close: check the precision and rounding"
                                         : NULL;
}

/* Whether the value is a string that holds JSON. If so, `value` gets that JSON. */
static bool unquote(Arena *arena, Text string, Text *value) {
    Error error = {.arena = arena};
    return json_kind(string) == JSON_STRING && string.size <= PASS_LIMIT_BYTES &&
           json_check_answer(json_decode_string(arena, string), value, &error);
}

static const char *hint_quotes(const FailedComparison *failure) {
    SCOPED_ARENA(scratch);
    AnswerPair changed = failure->pair;
    if (unquote(&scratch, failure->pair.actual, &changed.actual) && would_pass(failure, &changed)) {
        return "the right value, but as a string: return the value itself";
    }
    changed = failure->pair;
    if (unquote(&scratch, failure->pair.expected, &changed.expected) &&
        would_pass(failure, &changed)) {
        return "the right value, but it must be a string";
    }
    return NULL;
}

/* Whether the value is an array of one element. If so, `element` gets it. */
static bool unwrap(Text array, Text *element) {
    if (json_kind(array) != JSON_ARRAY) {
        return false;
    }
    Text rest = json_inside(array);
    return json_take_value(&rest, element) && json_take_token(&rest).size == 0;
}

static const char *hint_wrapping(const FailedComparison *failure) {
    AnswerPair changed = failure->pair;
    if (unwrap(failure->pair.actual, &changed.actual) && would_pass(failure, &changed)) {
        return "the right value, but wrapped in an array: return the value itself";
    }
    changed = failure->pair;
    if (unwrap(failure->pair.expected, &changed.expected) && would_pass(failure, &changed)) {
        return "the right value, but it must be wrapped in an array";
    }
    return NULL;
}

static const char *hint_string_spelling(const FailedComparison *failure) {
    const AnswerPair *pair = &failure->pair;
    if (json_kind(pair->expected) != JSON_STRING || json_kind(pair->actual) != JSON_STRING ||
        pair->expected.size + pair->actual.size > PASS_LIMIT_BYTES) {
        return NULL;
    }
    SCOPED_ARENA(scratch);
    AnswerPair characters = {
        .comparison = {.whitespace = WHITESPACE_TOKENS},
        .expected = json_decode_string(&scratch, pair->expected),
        .actual = json_decode_string(&scratch, pair->actual),
    };
    if (texts_agree(&characters, NULL)) {
        return "only whitespace differs";
    }
    characters.comparison =
        (Comparison){.whitespace = WHITESPACE_EXACT, .ignore_case = CASE_IGNORED};
    return texts_agree(&characters, NULL) ? "only letter case differs" : NULL;
}

/* Text that is only numbers is more likely a part of a wrong answer than a prompt. */
static bool has_more_than_numbers(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_space(text.data[i]) && !strchr("0123456789+-.", text.data[i])) {
            return true;
        }
    }
    return false;
}

static bool passes_with_match(const FailedComparison *failure, TextMatch match) {
    AnswerPair changed = failure->pair;
    changed.comparison.match = match;
    return would_pass(failure, &changed);
}

static bool follows_prompt(const FailedComparison *failure) {
    Text actual = failure->pair.actual;
    Text answer = last_words(failure->pair.expected, actual);
    AnswerPair changed = failure->pair;
    changed.actual = answer;
    return has_more_than_numbers(text_head(actual, actual.size - answer.size)) &&
           would_pass(failure, &changed);
}

static const char *hint_prompt(const FailedComparison *failure) {
    Text expected = failure->pair.expected;
    if (expected.size > PASS_LIMIT_BYTES || text_trim(expected).size == 0 ||
        failure->pair.comparison.match == MATCH_NUMBERS) {
        return NULL;
    }
    if (follows_prompt(failure)) {
        return "the right answer follows other text: print prompts and notes to standard error";
    }
    /* If words are expected too, they may be the answer, so right numbers prove nothing. */
    if (!has_more_than_numbers(expected) && has_more_than_numbers(failure->pair.actual) &&
        passes_with_match(failure, MATCH_NUMBERS)) {
        return "the numbers are right, but there is other text: print only the answer";
    }
    return NULL;
}

static const char *first_hint(const FailedComparison *failure, const Hint *hints, size_t count) {
    const char *hint = NULL;
    for (size_t i = 0; i < count && !hint; i++) {
        hint = hints[i](failure);
    }
    return hint;
}

const char *hint_for_values(const AnswerPair *pair, const Mismatch *mismatch) {
    static const Hint hints[] = {
        hint_element_order, hint_tolerance, hint_quotes, hint_wrapping, hint_string_spelling,
    };
    FailedComparison failure = {*pair, mismatch, values_agree};
    return first_hint(&failure, hints, COUNT_OF(hints));
}

const char *hint_for_texts(const AnswerPair *pair, const Mismatch *mismatch) {
    static const Hint hints[] = {
        hint_whitespace, hint_letter_case, hint_line_order, hint_tolerance, hint_prompt,
    };
    FailedComparison failure = {*pair, mismatch, texts_agree};
    return first_hint(&failure, hints, COUNT_OF(hints));
}
