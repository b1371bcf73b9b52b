/* This is a recursive descent over the grammar of RFC 8259 that builds nothing. A NUL always
 * follows the text, so looking one byte ahead is safe. */
#include "value/json_check.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "value/json.h"

typedef struct JsonScanner {
    const char *at;
    const char *end;
    bool is_answer;
    Text fault;
    const char *cause;
} JsonScanner;

/* Other languages and word processors write these where JSON wants something else. */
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

/* Pasting from a web page, or joining two files, leaves these between values. */
static const char *const invisible_spaces[] = {"\u00a0", "\u200b", "\u200c", "\u200d", "\ufeff"};

static bool check_value(JsonScanner *scanner, int depth);

static Text rest_of(const JsonScanner *scanner) {
    return text_between(scanner->at, scanner->end);
}

static bool fail_at(JsonScanner *scanner, Text fault, const char *cause) {
    scanner->fault = fault;
    scanner->cause = cause;
    return false;
}

static bool fail(JsonScanner *scanner, const char *cause) {
    return fail_at(scanner, text_head(rest_of(scanner), 1), cause);
}

static bool fail_unexpected(JsonScanner *scanner, const char *cause) {
    FOR_EACH_ROW(foreign, foreign_spellings) {
        if (text_starts_with(rest_of(scanner), foreign->spelling)) {
            return fail_at(scanner, (Text){scanner->at, strlen(foreign->spelling)}, foreign->cause);
        }
    }
    return fail(scanner, cause);
}

/* Overwrites bytes with spaces, and keeps the line ends. This is done only to a document, whose
 * text is a private copy. */
static void blank_out(const char *start, size_t size) {
    char *bytes = (char *)start;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = bytes[i] == '\n' ? '\n' : ' ';
    }
}

/* Returns the size of the comment or invisible space that `rest` starts with, or 0. */
static size_t ignorable_size(Text rest) {
    if (text_starts_with(rest, "//")) {
        return strcspn(rest.data, "\r\n");
    }
    if (text_starts_with(rest, "/*")) {
        const char *close = text_find(text_skip(rest, 2), "*/");
        return close ? (size_t)(close - rest.data) + 2 : 0;
    }
    const char *const *space = ROW_FIND(row, invisible_spaces, text_starts_with(rest, *row));
    return space ? strlen(*space) : 0;
}

static void skip_space(JsonScanner *scanner) {
    for (;;) {
        while (is_space(*scanner->at)) {
            scanner->at++;
        }
        bool may_be_ignorable = *scanner->at == '/' || (unsigned char)*scanner->at >= 0x80;
        size_t size =
            may_be_ignorable && !scanner->is_answer ? ignorable_size(rest_of(scanner)) : 0;
        if (size == 0) {
            return;
        }
        blank_out(scanner->at, size);
    }
}

static bool take(JsonScanner *scanner, char c) {
    bool is_next = *scanner->at == c;
    scanner->at += is_next;
    return is_next;
}

static bool take_word(JsonScanner *scanner, const char *word) {
    size_t size = strlen(word);
    bool is_next =
        text_starts_with(rest_of(scanner), word) && !is_word_character(scanner->at[size]);
    scanner->at += is_next ? size : 0;
    return is_next;
}

static bool take_digits(JsonScanner *scanner) {
    const char *start = scanner->at;
    while (is_digit(*scanner->at)) {
        scanner->at++;
    }
    return scanner->at > start;
}

static bool check_exponent(JsonScanner *scanner) {
    if (!take(scanner, 'e') && !take(scanner, 'E')) {
        return true;
    }
    scanner->at += *scanner->at == '+' || *scanner->at == '-';
    return take_digits(scanner) || fail(scanner, "an exponent needs digits");
}

static bool check_number(JsonScanner *scanner) {
    take(scanner, '-');
    if (scanner->is_answer && take_word(scanner, "Infinity")) {
        return true;
    }
    if (scanner->at[0] == '0' && is_digit(scanner->at[1])) {
        return fail(scanner, "a JSON number takes no leading zero: drop it, or quote the value");
    }
    if (!take_digits(scanner)) {
        return fail_unexpected(scanner, "expected a digit after the minus sign");
    }
    if (take(scanner, '.') && !take_digits(scanner)) {
        return fail(scanner, "expected a digit after the point");
    }
    return check_exponent(scanner);
}

static bool check_escape(JsonScanner *scanner) {
    const char *letter = scanner->at + 1;
    if (*letter && strchr("\"\\/bfnrt", *letter)) {
        scanner->at += 2;
        return true;
    }
    if (*letter != 'u') {
        return fail(scanner, "JSON has no such escape: for a backslash itself, write \\\\");
    }
    for (int i = 1; i <= 4; i++) {
        if (!isxdigit((unsigned char)letter[i])) {
            return fail(scanner, "\\u needs four hexadecimal digits");
        }
    }
    scanner->at = letter + 5;
    return true;
}

static bool check_special_character(JsonScanner *scanner) {
    if (*scanner->at == '\\') {
        return check_escape(scanner);
    }
    if ((unsigned char)*scanner->at < ' ') {
        return fail(scanner, "a control character in a string must be escaped, as \\t for a tab");
    }
    Text rest = rest_of(scanner);
    if (utf8_take(&rest) == INVALID_CHARACTER && !scanner->is_answer) {
        return fail(scanner, "this text is not UTF-8: save the file as UTF-8");
    }
    scanner->at = rest.data;
    return true;
}

static bool check_string(JsonScanner *scanner) {
    Text quote = {scanner->at, 1};
    scanner->at++;
    while (!take(scanner, '"')) {
        unsigned char c = (unsigned char)*scanner->at;
        if (c >= ' ' && c < 0x80 && c != '\\') {
            scanner->at++;
        } else if (scanner->at == scanner->end || c == '\n' || c == '\r') {
            return fail_at(scanner, quote,
                           "this string is not closed on its line: add the quote, or write a line "
                           "break as \\n");
        } else if (!check_special_character(scanner)) {
            return false;
        }
    }
    return true;
}

static bool check_key(JsonScanner *scanner) {
    if (*scanner->at != '"') {
        return fail_unexpected(scanner, "expected a key in double quotes");
    }
    if (!check_string(scanner)) {
        return false;
    }
    skip_space(scanner);
    if (!take(scanner, ':')) {
        return fail(scanner, "expected ':' after the key");
    }
    skip_space(scanner);
    return true;
}

/* Goes from the end of an item to the next item, or to the closing bracket. */
static bool check_separator(JsonScanner *scanner, char closer) {
    skip_space(scanner);
    const char *comma = scanner->at;
    if (*scanner->at == closer || scanner->at == scanner->end) {
        return true;
    }
    if (!take(scanner, ',')) {
        const char *cause = closer == ']' ? "expected ',' or ']': is a comma missing before this?"
                                          : "expected ',' or '}': is a comma missing before this?";
        bool may_be_comment = *scanner->at == '#' || *scanner->at == '/';
        return may_be_comment ? fail_unexpected(scanner, cause) : fail(scanner, cause);
    }
    skip_space(scanner);
    if (*scanner->at == closer) {
        if (scanner->is_answer) {
            return fail(scanner, "expected a value after the comma");
        }
        blank_out(comma, 1);
    }
    return true;
}

/* Most large arrays hold plain integers. This passes over each that a comma and another number
 * follow, and leaves every other item, and every error, to the general code. */
static void skip_plain_integers(JsonScanner *scanner) {
    for (const char *at = scanner->at; is_digit(*at); scanner->at = at) {
        bool is_zero = *at++ == '0';
        while (!is_zero && is_digit(*at)) {
            at++;
        }
        if (*at != ',') {
            return;
        }
        at += at[1] == ' ' ? 2 : 1;
        if (!is_digit(*at)) {
            return;
        }
    }
}

static bool check_container(JsonScanner *scanner, int depth) {
    _Static_assert(JSON_DEPTH_LIMIT == 1000, "the message states the limit");
    if (depth >= JSON_DEPTH_LIMIT) {
        return fail(scanner, "values are nested more than 1,000 deep, the most that judge reads");
    }
    Text opener = {scanner->at, 1};
    char closer = *scanner->at == '[' ? ']' : '}';
    scanner->at++;
    skip_space(scanner);
    while (!take(scanner, closer)) {
        if (scanner->at == scanner->end) {
            return fail_at(scanner, opener, "this bracket is never closed");
        }
        if (closer == ']') {
            skip_plain_integers(scanner);
        } else if (!check_key(scanner)) {
            return false;
        }
        if (!check_value(scanner, depth + 1) || !check_separator(scanner, closer)) {
            return false;
        }
    }
    return true;
}

static bool check_value(JsonScanner *scanner, int depth) {
    char first = *scanner->at;
    if (first == '-' || is_digit(first)) {
        return check_number(scanner);
    }
    if (first == '"') {
        return check_string(scanner);
    }
    if (first == '[' || first == '{') {
        return check_container(scanner, depth);
    }
    if (take_word(scanner, "true") || take_word(scanner, "false") || take_word(scanner, "null") ||
        (scanner->is_answer && (take_word(scanner, "NaN") || take_word(scanner, "Infinity")))) {
        return true;
    }
    return fail_unexpected(scanner, is_word_character(first)
                                        ? "expected a value: a string needs double quotes"
                                        : "expected a value");
}

static bool check_top_level(Arena *arena, JsonScanner *scanner, Texts *values) {
    skip_space(scanner);
    while (scanner->at < scanner->end) {
        const char *start = scanner->at;
        if (*start == ']' || *start == '}') {
            return fail(scanner, "this bracket closes nothing: remove it");
        }
        if (!check_value(scanner, 0)) {
            return false;
        }
        LIST_PUSH(arena, values, text_between(start, scanner->at));
        skip_space(scanner);
        take(scanner, ',');
        skip_space(scanner);
    }
    return true;
}

bool json_check_document(Arena *arena, Document *document, Texts *values, Error *error) {
    JsonScanner scanner = {.at = document->text.data, .end = text_end(document->text)};
    *values = (Texts){0};
    return check_top_level(arena, &scanner, values) ||
           error_at(error, document, scanner.fault, "%s", scanner.cause);
}

bool json_check_answer(Text text, Text *value, Error *error) {
    JsonScanner scanner = {.at = text.data, .end = text_end(text), .is_answer = true};
    *value = text_trim(text);
    skip_space(&scanner);
    if (!check_value(&scanner, 0)) {
        return error_set(error, "%s", scanner.cause);
    }
    return scanner.at == text_end(*value) || error_set(error, "more follows the first value");
}
