/* A recursive descent over the grammar of RFC 8259 that builds nothing. The checked text is always
 * followed by a NUL, so looking one byte ahead is safe. */
#include "value/json_check.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "value/json.h"

typedef struct Checker {
    const char *at;
    const char *end;
    bool is_answer;
    Text fault;
    const char *cause;
} Checker;

/* What other languages and word processors write where JSON wants something else. */
static const struct {
    const char *spelling;
    const char *cause;
} foreign_spellings[] = {
    {"True", "True is Python's spelling: write true"},
    {"False", "False is Python's spelling: write false"},
    {"None", "None is Python's spelling: write null"},
    {"TRUE", "JSON's words are lower case: write true"},
    {"FALSE", "JSON's words are lower case: write false"},
    {"NULL", "JSON's words are lower case: write null"},
    {"undefined", "undefined is JavaScript's spelling: write null"},
    {"NaN", "JSON has no NaN"},
    {"Infinity", "JSON has no infinity"},
    {"'", "single quotes are Python's spelling: JSON strings take double quotes"},
    {"(", "a tuple is Python's spelling: write an array, with [ and ]"},
    {"#", "a comment starts with //, not with #"},
    {"“", "this is a curly quote: JSON strings take plain double quotes (\")"},
    {"”", "this is a curly quote: JSON strings take plain double quotes (\")"},
    {"‘", "this is a curly quote: JSON strings take plain double quotes (\")"},
    {"−", "this is a typeset minus sign: write a plain one (-)"},
    {"–", "this is a dash: write a plain minus sign (-)"},
    {"+", "a JSON number takes no plus sign"},
    {".", "a JSON number needs a digit before its point: write 0.5"},
    {"```", "this is a Markdown fence: remove the lines with ``` around the JSON"},
    {"/*", "this comment is never closed: add */"},
};

/* What a paste from a web page or a join of two files leaves between values. */
static const char *const invisible_spaces[] = {"\u00a0", "\u200b", "\u200c", "\u200d", "\ufeff"};

static bool check_value(Checker *checker, int depth);

static Text rest_of(const Checker *checker) {
    return text_between(checker->at, checker->end);
}

static bool fail_at(Checker *checker, Text fault, const char *cause) {
    checker->fault = fault;
    checker->cause = cause;
    return false;
}

static bool fail(Checker *checker, const char *cause) {
    return fail_at(checker, text_head(rest_of(checker), 1), cause);
}

static bool fail_unexpected(Checker *checker, const char *cause) {
    for (size_t i = 0; i < COUNT_OF(foreign_spellings); i++) {
        const char *spelling = foreign_spellings[i].spelling;
        if (text_starts_with(rest_of(checker), spelling)) {
            Text fault = {checker->at, strlen(spelling)};
            return fail_at(checker, fault, foreign_spellings[i].cause);
        }
    }
    return fail(checker, cause);
}

/* Only a document is ever written to, and its text is its arena's own. */
static void blank_out(const char *start, size_t size) {
    char *bytes = (char *)start;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = bytes[i] == '\n' ? '\n' : ' ';
    }
}

/* The size of the comment or invisible space that `rest` starts with, or 0. */
static size_t ignorable_size(Text rest) {
    if (text_starts_with(rest, "//")) {
        return strcspn(rest.data, "\r\n");
    }
    if (text_starts_with(rest, "/*")) {
        const char *close = text_find(text_skip(rest, 2), "*/");
        return close ? (size_t)(close - rest.data) + 2 : 0;
    }
    for (size_t i = 0; i < COUNT_OF(invisible_spaces); i++) {
        if (text_starts_with(rest, invisible_spaces[i])) {
            return strlen(invisible_spaces[i]);
        }
    }
    return 0;
}

static void skip_space(Checker *checker) {
    for (;;) {
        while (is_space(*checker->at)) {
            checker->at++;
        }
        bool may_be_ignorable = *checker->at == '/' || (unsigned char)*checker->at >= 0x80;
        size_t size =
            may_be_ignorable && !checker->is_answer ? ignorable_size(rest_of(checker)) : 0;
        if (size == 0) {
            return;
        }
        blank_out(checker->at, size);
    }
}

static bool take(Checker *checker, char c) {
    bool is_next = *checker->at == c;
    checker->at += is_next;
    return is_next;
}

static bool take_word(Checker *checker, const char *word) {
    size_t size = strlen(word);
    bool is_next =
        text_starts_with(rest_of(checker), word) && !is_word_character(checker->at[size]);
    checker->at += is_next ? size : 0;
    return is_next;
}

static bool take_digits(Checker *checker) {
    const char *start = checker->at;
    while (is_digit(*checker->at)) {
        checker->at++;
    }
    return checker->at > start;
}

static bool check_exponent(Checker *checker) {
    if (!take(checker, 'e') && !take(checker, 'E')) {
        return true;
    }
    checker->at += *checker->at == '+' || *checker->at == '-';
    return take_digits(checker) || fail(checker, "an exponent needs digits");
}

static bool check_number(Checker *checker) {
    take(checker, '-');
    if (checker->is_answer && take_word(checker, "Infinity")) {
        return true;
    }
    if (checker->at[0] == '0' && is_digit(checker->at[1])) {
        return fail(checker, "a JSON number takes no leading zero: drop it, or quote the value");
    }
    if (!take_digits(checker)) {
        return fail_unexpected(checker, "expected a digit after the minus sign");
    }
    if (take(checker, '.') && !take_digits(checker)) {
        return fail(checker, "expected a digit after the point");
    }
    return check_exponent(checker);
}

static bool check_escape(Checker *checker) {
    const char *letter = checker->at + 1;
    if (*letter && strchr("\"\\/bfnrt", *letter)) {
        checker->at += 2;
        return true;
    }
    if (*letter != 'u') {
        return fail(checker, "JSON has no such escape: for a backslash itself, write \\\\");
    }
    for (int i = 1; i <= 4; i++) {
        if (!isxdigit((unsigned char)letter[i])) {
            return fail(checker, "\\u needs four hexadecimal digits");
        }
    }
    checker->at = letter + 5;
    return true;
}

static bool check_special_character(Checker *checker) {
    if (*checker->at == '\\') {
        return check_escape(checker);
    }
    if ((unsigned char)*checker->at < ' ') {
        return fail(checker, "a control character in a string must be escaped, as \\t for a tab");
    }
    Text rest = rest_of(checker);
    if (utf8_take(&rest) == INVALID_CHARACTER && !checker->is_answer) {
        return fail(checker, "this text is not UTF-8: save the file as UTF-8");
    }
    checker->at = rest.data;
    return true;
}

static bool check_string(Checker *checker) {
    Text quote = {checker->at, 1};
    checker->at++;
    while (!take(checker, '"')) {
        unsigned char c = (unsigned char)*checker->at;
        if (c >= ' ' && c < 0x80 && c != '\\') {
            checker->at++;
        } else if (checker->at == checker->end || c == '\n' || c == '\r') {
            return fail_at(checker, quote,
                           "this string is not closed on its line: add the quote, or write a line "
                           "break as \\n");
        } else if (!check_special_character(checker)) {
            return false;
        }
    }
    return true;
}

static bool check_key(Checker *checker) {
    if (*checker->at != '"') {
        return fail_unexpected(checker, "expected a key in double quotes");
    }
    if (!check_string(checker)) {
        return false;
    }
    skip_space(checker);
    if (!take(checker, ':')) {
        return fail(checker, "expected ':' after the key");
    }
    skip_space(checker);
    return true;
}

/* Goes from the end of an item to the next item, or to the closing bracket. */
static bool check_separator(Checker *checker, char closer) {
    skip_space(checker);
    const char *comma = checker->at;
    if (*checker->at == closer || checker->at == checker->end) {
        return true;
    }
    if (!take(checker, ',')) {
        const char *cause = closer == ']' ? "expected ',' or ']': is a comma missing before this?"
                                          : "expected ',' or '}': is a comma missing before this?";
        bool may_be_comment = *checker->at == '#' || *checker->at == '/';
        return may_be_comment ? fail_unexpected(checker, cause) : fail(checker, cause);
    }
    skip_space(checker);
    if (*checker->at == closer) {
        if (checker->is_answer) {
            return fail(checker, "expected a value after the comma");
        }
        blank_out(comma, 1);
    }
    return true;
}

static bool check_container(Checker *checker, int depth) {
    _Static_assert(JSON_DEPTH_LIMIT == 1000, "the message states the limit");
    if (depth >= JSON_DEPTH_LIMIT) {
        return fail(checker, "values are nested more than 1,000 deep, the most that judge reads");
    }
    Text opener = {checker->at, 1};
    char closer = *checker->at == '[' ? ']' : '}';
    checker->at++;
    skip_space(checker);
    while (!take(checker, closer)) {
        if (checker->at == checker->end) {
            return fail_at(checker, opener, "this bracket is never closed");
        }
        bool is_whole = (closer == ']' || check_key(checker)) && check_value(checker, depth + 1);
        if (!is_whole || !check_separator(checker, closer)) {
            return false;
        }
    }
    return true;
}

static bool check_value(Checker *checker, int depth) {
    char first = *checker->at;
    if (first == '-' || is_digit(first)) {
        return check_number(checker);
    }
    if (first == '"') {
        return check_string(checker);
    }
    if (first == '[' || first == '{') {
        return check_container(checker, depth);
    }
    if (take_word(checker, "true") || take_word(checker, "false") || take_word(checker, "null") ||
        (checker->is_answer && (take_word(checker, "NaN") || take_word(checker, "Infinity")))) {
        return true;
    }
    return fail_unexpected(checker, is_word_character(first)
                                        ? "expected a value: a string needs double quotes"
                                        : "expected a value");
}

static bool check_top_level(Arena *arena, Checker *checker, Texts *values) {
    skip_space(checker);
    while (checker->at < checker->end) {
        const char *start = checker->at;
        if (*start == ']' || *start == '}') {
            return fail(checker, "this bracket closes nothing: remove it");
        }
        if (!check_value(checker, 0)) {
            return false;
        }
        LIST_PUSH(arena, values, text_between(start, checker->at));
        skip_space(checker);
        take(checker, ',');
        skip_space(checker);
    }
    return true;
}

bool json_check_document(Arena *arena, Document *document, Texts *values, Error *error) {
    Checker checker = {.at = document->text.data, .end = text_end(document->text)};
    *values = (Texts){0};
    return check_top_level(arena, &checker, values) ||
           error_at(error, document, checker.fault, "%s", checker.cause);
}

bool json_check_answer(Text text, Text *value, Error *error) {
    Checker checker = {.at = text.data, .end = text_end(text), .is_answer = true};
    *value = text_trim(text);
    skip_space(&checker);
    if (!check_value(&checker, 0)) {
        return error_set(error, "%s", checker.cause);
    }
    return checker.at == text_end(*value) || error_set(error, "more follows the first value");
}
