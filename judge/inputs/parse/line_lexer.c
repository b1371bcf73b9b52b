#include "inputs/parse/line_lexer.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "inputs/parse/plain_math.h"
#include "value/number.h"

static const Respelling long_signs[] = {
    {"<=", "<="}, {">=", ">="},  {"==", "=="}, {"!=", "!="},
    {"**", "^"},  {"&&", "and"}, {"=", "=="},  {"...", "..."},
};

/* After each token, every row is tried in order against the latest tokens, so a later row sees the
 * result of an earlier one. */
static const Respelling wordings[] = {
    {"are|guaranteed to be|will be|must be|should be", "is"},
    {"is is", "is"},
    /* "Not both zero" says nothing about each one, so these become a word that no pattern has. */
    {"not all|not both|no both", "not-all"},
    {"it is guaranteed that|the|an|all|both|either|given|english|only|inclusive|always|( )", ""},
    {"every", "each"},
    {"distinct|different", "unique"},
    {"pairwise unique", "unique"},
    {"has", "have"},
    {"does", "do"},
    {"will not|do not|cannot|don't|doesn't", "no"},
    {"and / or", "or"},
    {"lower - case|lower case", "lowercase"},
    {"upper - case|upper case", "uppercase"},
    {"increasing", "ascending"},
    {"decreasing", "descending"},
    {"non -", "non"},
    {"non descending", "nondecreasing"},
    {"non ascending", "nonincreasing"},
    {"linked list", "list"},
    {"linked - list", "list"},
    {"binary tree|n - ary tree", "tree"},
    {"binary search tree|bsts", "bst"},
    {"self - loop|self - loops|self loop|self loops|self edges|self - edges", "self-loop"},
    {"multi - edges", "multi-edges"},
    {"test case|test cases|testcases|tests", "testcase"},
    {"zeroes", "zeros"},
    {"repeated|duplicates", "duplicate"},
};

static const char *skip_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

/* `1,000` is one number, but `[1,100]` and `min(1,100)` hold two. */
static bool is_thousands_comma(const char *line, const char *comma) {
    if (*comma != ',' || skip_digits(comma + 1) != comma + 4) {
        return false;
    }
    const char *close = comma + strcspn(comma, "[]()");
    if (comma[1] == '0' || (*close != ']' && *close != ')')) {
        return true;
    }
    const char *open = comma;
    while (open > line && *open != '[' && *open != '(') {
        open--;
    }
    return text_find(text_between(open, close), ", ") != NULL;
}

static const char *scan_number(Arena *arena, const char *line, const char *start,
                               LineToken *token) {
    const char *end = skip_digits(start);
    while (is_thousands_comma(line, end)) {
        end += 4;
    }
    if (*end == '.' && is_digit(end[1])) {
        end = skip_digits(end + 1);
    }
    if ((*end == 'e' || *end == 'E') && is_digit(end[1 + (end[1] == '-' || end[1] == '+')])) {
        end = skip_digits(end + 2);
    }
    Text digits = text_of(text_replace(arena, text_between(start, end), ",", ""));
    int64_t integer;
    token->kind = LINE_NUMBER;
    token->word = digits.data;
    token->number =
        number_to_integer(digits, &integer) ? (Number)integer : (Number)number_to_double(digits);
    return end;
}

/* Skips an ending such as "'s" or "'t", if `at` starts with it and the word ends there. */
static const char *skip_ending(const char *at, const char *ending) {
    size_t size = strlen(ending);
    return strncmp(at, ending, size) == 0 && !is_word_character(at[size]) ? at + size : at;
}

/* Reads one token at `start`, and returns where the next may start. A possessive 's is skipped. */
static const char *scan(Arena *arena, const char *line, const char *start, LineToken *token) {
    /* The first character of a quotation may be a quote, as in '''. */
    const char *close = strchr("'\"", *start) && start[1] ? strchr(start + 2, *start) : NULL;
    Text rest = text_of(start);
    const char *sign = take_respelled(&rest, long_signs, COUNT_OF(long_signs));
    const char *end = sign ? rest.data : start + 1;
    if (close) {
        token->kind = LINE_QUOTE;
        token->text = text_between(start + 1, close);
        token->is_double_quoted = *start == '"';
        return skip_ending(close + 1, "s");
    }
    if (is_digit(*start)) {
        end = scan_number(arena, line, start, token);
    } else {
        token->kind = is_word_character(*start) ? LINE_WORD : LINE_SIGN;
        end = token->kind == LINE_WORD ? skip_ending(text_end(text_leading_word(rest)), "'t") : end;
        char *word = text_copy(arena, text_between(start, end));
        for (char *c = word; *c; c++) {
            *c = (char)tolower((unsigned char)*c);
        }
        token->word = sign ? sign : word;
    }
    token->text = text_between(start, end);
    return token->kind == LINE_SIGN ? end : skip_ending(end, "'s");
}

/* Counts the last tokens that spell the phrase, or returns 0 if they do not. */
static size_t ending_length(const LineTokens *tokens, Text phrase) {
    size_t length = 1;
    for (size_t i = 0; i < phrase.size; i++) {
        length += phrase.data[i] == ' ';
    }
    if (length > tokens->count) {
        return 0;
    }
    const LineToken *next = &tokens->items[tokens->count - length];
    for (Text word; text_split(&phrase, ' ', &word); next++) {
        if (!text_is(word, next->word)) {
            return 0;
        }
    }
    return length;
}

/* If the last tokens spell one of the alternatives, removes them and returns true. */
static bool drop_ending(LineTokens *tokens, const char *alternatives) {
    size_t length = 0;
    Text rest = text_of(alternatives);
    for (Text phrase; !length && text_split(&rest, '|', &phrase);) {
        length = ending_length(tokens, phrase);
    }
    tokens->count -= length;
    return length > 0;
}

static void reword_ending(LineTokens *tokens) {
    tokens->says_only |= ending_length(tokens, text_of("only")) > 0;
    FOR_EACH_ROW(wording, wordings) {
        if (drop_ending(tokens, wording->written)) {
            if (!*wording->meant) {
                return;
            }
            tokens->items[tokens->count++].word = wording->meant;
        }
    }
}

/* Drops what only says the same again: "(i.e. ...)" up to its bracket, and ", i.e. ..." or ", that
 * is, ..." up to the end. */
static const char *without_restatements(Arena *arena, const char *line) {
    static const char *const openers[] = {
        "(i.e", "(=", "(ie.", ", i.e.", ", ie.", ", that is,", " which indicates", " which means"};
    FOR_EACH_ROW(opener, openers) {
        const char *start = strstr(line, *opener);
        const char *end = start;
        for (int depth = 0; end && *end && (end == start || depth || *start != '('); end++) {
            depth += (*end == '(') - (*end == ')');
        }
        line = start ? string_printf(arena, "%.*s%s", (int)(start - line), line, end) : line;
    }
    return line;
}

LineTokens line_lex(Arena *arena, const char *line) {
    const char *plain = without_restatements(arena, line);
    LineTokens tokens = {.items = arena_alloc(arena, strlen(plain) * sizeof(LineToken))};
    for (const char *at = plain; *at;) {
        if (is_space(*at) || *at == '`' || *at == '$') {
            at++;
            continue;
        }
        LineToken *token = &tokens.items[tokens.count++];
        bool follows_only = text_is_any_case(token->text, "only");
        *token = (LineToken){
            .word = "", .is_joined = at > plain && !is_space(at[-1]), .follows_only = follows_only};
        at = scan(arena, plain, at, token);
        reword_ending(&tokens);
    }
    /* In "consists of # and .", the last dot is a character. */
    while (!ending_length(&tokens, text_of("and .")) && !ending_length(&tokens, text_of("or .")) &&
           drop_ending(&tokens, ".|,|;")) {
    }
    return tokens;
}
