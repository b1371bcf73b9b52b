/* A hint describes a near miss. It changes one thing, a setting or the answer, and is given only if
 * the answers then match. It never advises the setting: one case cannot show that the problem
 * allows it, and where the problem does not, the setting would accept wrong answers. */
#include <string.h>

#include "compare/prompts.h"
#include "value/json.h"
#include "value/json_check.h"

#define CLOSE_TOLERANCE 1e-2

enum {
    /* Both answers together. Most hints are one more pass; those that sort get less. */
    PASS_LIMIT_BYTES = 4 << 20,
    SORT_LIMIT_BYTES = 128 << 10,
};

/* A failed comparison. */
typedef struct Failure {
    Arena *arena;
    Question question;
    const Mismatch *mismatch;
    bool (*agree)(const Question *question, Mismatch *mismatch);
} Failure;

typedef const char *(*Hint)(const Failure *failure);

static bool would_pass(const Failure *failure, const Question *changed) {
    size_t limit = changed->comparison.order == ORDER_EXACT ? PASS_LIMIT_BYTES : SORT_LIMIT_BYTES;
    return changed->expected.size + changed->actual.size <= limit && failure->agree(changed, NULL);
}

static bool passes_with_answer(const Failure *failure, Text actual) {
    Question changed = failure->question;
    changed.actual = actual;
    return would_pass(failure, &changed);
}

static bool passes_with_order(const Failure *failure, Order order) {
    Question changed = failure->question;
    changed.comparison.order = order;
    return order > failure->question.comparison.order && would_pass(failure, &changed);
}

static bool passes_with_whitespace(const Failure *failure, Whitespace whitespace) {
    Question changed = failure->question;
    changed.comparison.whitespace = whitespace;
    return would_pass(failure, &changed);
}

/* The order of a list's or a tree's nodes is never free. */
static const char *hint_element_order(const Failure *failure) {
    Type type = failure->question.type;
    if ((!type_has_nodes(type) || type.depth > 0) && passes_with_order(failure, ORDER_ANY)) {
        return "same elements in another order";
    }
    if (!type_has_nodes(type) && passes_with_order(failure, ORDER_ANY_DEEP)) {
        return "same elements in another order, in inner arrays too";
    }
    return NULL;
}

static const char *hint_line_order(const Failure *failure) {
    if (passes_with_order(failure, ORDER_ANY)) {
        return "same lines in another order";
    }
    if (passes_with_order(failure, ORDER_ANY_DEEP)) {
        return "same words in another order";
    }
    return NULL;
}

static const char *hint_whitespace(const Failure *failure) {
    if (passes_with_whitespace(failure, WHITESPACE_LINES)) {
        return "only whitespace at the ends of lines differs";
    }
    if (passes_with_whitespace(failure, WHITESPACE_TOKENS)) {
        return "only whitespace differs";
    }
    return NULL;
}

static const char *hint_letter_case(const Failure *failure) {
    Question changed = failure->question;
    changed.comparison.ignore_case = CASE_IGNORED;
    return would_pass(failure, &changed) ? "only letter case differs" : NULL;
}

/* Integers that are close are simply wrong, so one of the two must have a point. */
static const char *hint_tolerance(const Failure *failure) {
    if (!text_find(failure->mismatch->expected, ".") &&
        !text_find(failure->mismatch->actual, ".")) {
        return NULL;
    }
    Question changed = failure->question;
    changed.comparison.has_tolerance = true;
    changed.comparison.tolerance = CLOSE_TOLERANCE;
    changed.comparison.is_tolerance_absolute = false;
    return would_pass(failure, &changed) ? "the numbers are close: check the precision and rounding"
                                         : NULL;
}

/* The value that a JSON string spells, if it does. */
static bool unquote(Arena *arena, Text string, Text *value) {
    Error error = {.arena = arena};
    return json_kind(string) == JSON_STRING && string.size <= PASS_LIMIT_BYTES &&
           json_check_answer(json_decode_string(arena, string), value, &error);
}

static const char *hint_quotes(const Failure *failure) {
    SCOPED_ARENA(scratch);
    Question changed = failure->question;
    if (unquote(&scratch, failure->question.actual, &changed.actual) &&
        would_pass(failure, &changed)) {
        return "the right value, but as a string: return the value itself";
    }
    changed = failure->question;
    if (unquote(&scratch, failure->question.expected, &changed.expected) &&
        would_pass(failure, &changed)) {
        return "the right value, but it must be a string";
    }
    return NULL;
}

/* The one element of an array, if that is what the value is. */
static bool unwrap(Text array, Text *element) {
    if (json_kind(array) != JSON_ARRAY) {
        return false;
    }
    Text rest = json_inside(array);
    return json_take_value(&rest, element) && json_take_token(&rest).size == 0;
}

static const char *hint_wrapping(const Failure *failure) {
    Question changed = failure->question;
    if (unwrap(failure->question.actual, &changed.actual) && would_pass(failure, &changed)) {
        return "the right value, but wrapped in an array: return the value itself";
    }
    changed = failure->question;
    if (unwrap(failure->question.expected, &changed.expected) && would_pass(failure, &changed)) {
        return "the right value, but it must be wrapped in an array";
    }
    return NULL;
}

static const char *hint_string_spelling(const Failure *failure) {
    const Question *question = &failure->question;
    if (json_kind(question->expected) != JSON_STRING ||
        json_kind(question->actual) != JSON_STRING ||
        question->expected.size + question->actual.size > PASS_LIMIT_BYTES) {
        return NULL;
    }
    SCOPED_ARENA(scratch);
    Question characters = {
        .comparison = {.whitespace = WHITESPACE_TOKENS},
        .expected = json_decode_string(&scratch, question->expected),
        .actual = json_decode_string(&scratch, question->actual),
    };
    if (texts_agree(&characters, NULL)) {
        return "only whitespace differs";
    }
    characters.comparison =
        (Comparison){.whitespace = WHITESPACE_EXACT, .ignore_case = CASE_IGNORED};
    return texts_agree(&characters, NULL) ? "only letter case differs" : NULL;
}

/* More numbers before the answer are more likely a wrong answer than a prompt. */
static bool has_more_than_numbers(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_space(text.data[i]) && !strchr("0123456789+-.", text.data[i])) {
            return true;
        }
    }
    return false;
}

static bool passes_with_match(const Failure *failure, TextMatch match) {
    Question changed = failure->question;
    changed.comparison.match = match;
    return would_pass(failure, &changed);
}

static bool follows_prompt(const Failure *failure) {
    Text actual = failure->question.actual;
    Text answer = last_words(failure->question.expected, actual);
    return has_more_than_numbers(text_head(actual, actual.size - answer.size)) &&
           passes_with_answer(failure, answer);
}

static const char *hint_prompt(const Failure *failure) {
    Text expected = failure->question.expected;
    if (expected.size > PASS_LIMIT_BYTES || text_trim(expected).size == 0 ||
        failure->question.comparison.match == MATCH_NUMBERS) {
        return NULL;
    }
    if (follows_prompt(failure)) {
        return "the right answer follows other text: print prompts and notes to standard error";
    }
    /* Where words are expected too, they may be the answer. */
    if (!has_more_than_numbers(expected) && has_more_than_numbers(failure->question.actual) &&
        passes_with_match(failure, MATCH_NUMBERS)) {
        return "the numbers are right, but there is other text: print only the answer";
    }
    return NULL;
}

static const char *first_hint(const Failure *failure, const Hint *hints, size_t count) {
    const char *hint = NULL;
    for (size_t i = 0; i < count && !hint; i++) {
        hint = hints[i](failure);
    }
    return hint;
}

const char *value_hint(Arena *arena, const Question *question, const Mismatch *mismatch) {
    static const Hint hints[] = {
        hint_element_order, hint_tolerance, hint_quotes, hint_wrapping, hint_string_spelling,
    };
    Failure failure = {arena, *question, mismatch, values_agree};
    return first_hint(&failure, hints, COUNT_OF(hints));
}

const char *text_hint(Arena *arena, const Question *question, const Mismatch *mismatch) {
    static const Hint hints[] = {
        hint_whitespace, hint_letter_case, hint_line_order, hint_tolerance, hint_prompt,
    };
    Failure failure = {arena, *question, mismatch, texts_agree};
    return first_hint(&failure, hints, COUNT_OF(hints));
}
