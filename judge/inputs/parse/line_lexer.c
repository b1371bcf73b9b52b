#include "inputs/parse/line_lexer.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/unicode.h"
#include "value/number.h"

typedef struct Respelling {
    const char *written; /* one or more alternatives, separated by `|` */
    const char *meant;
} Respelling;

static const Respelling symbols[] = {
    {"\u2264|\u2a7d|\u2266|\\leq|\\le", "<="},
    {"\u2265|\u2a7e|\u2267|\\geq|\\ge", ">="},
    {"\u2260|\\neq", "!="},
    {"\u00d7|\u00b7|\u22c5|\\times|\\cdot", "*"},
    {"\u2212|\u2013", "-"},              /* minus sign, en dash */
    {"\u2018|\u2019", "'"},              /* curly single quotes */
    {"\u201c|\u201d", "\""},             /* curly double quotes */
    {"\u1d62", "_i"},                    /* subscript i */
    {"\u2c7c", "_j"},                    /* subscript j */
    {"\u00a0|\u2009|\u202f", " "},       /* no-break and thin spaces */
    {"\u200b|\u200c|\u200d|\ufeff", ""}, /* zero-width characters */
};

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static const Respelling long_signs[] = {
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"**", "^"}, {"&&", "and"}, {"=", "=="},
};

/* After each token, every row is tried in order against the latest tokens, so a later row sees the
 * result of an earlier one. */
static const Respelling wordings[] = {
    {"are|guaranteed to be|will be|must be|should be", "is"},
    {"is is", "is"},
    /* "Not both zero" says nothing about each one, so these become a word that no pattern has. */
    {"not all|not both|no both", "not-all"},
    {"it is guaranteed that|the|an|all|both|either|given|english|only|inclusive|( )", ""},
    {"every", "each"},
    {"distinct", "unique"},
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
    {"binary tree", "tree"},
    {"zeroes", "zeros"},
    {"repeated", "duplicate"},
};

static bool take_superscript(Text *rest, Buffer *plain, bool is_first) {
    for (size_t digit = 0; digit < COUNT_OF(superscripts); digit++) {
        if (text_starts_with(*rest, superscripts[digit])) {
            buffer_printf(plain, "%s%zu", is_first ? "^" : "", digit);
            *rest = text_skip(*rest, strlen(superscripts[digit]));
            return true;
        }
    }
    return false;
}

/* If `rest` starts with a spelling from the table, skips it and returns what it means. */
static const char *take_respelled(Text *rest, const Respelling *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Text alternatives = text_of(table[i].written);
        for (Text written; text_split(&alternatives, '|', &written);) {
            if (text_equal(text_head(*rest, written.size), written)) {
                *rest = text_skip(*rest, written.size);
                return table[i].meant;
            }
        }
    }
    return NULL;
}

/* Replaces typographic symbols by ASCII: `10⁴` becomes `10^4`. */
static const char *plain_text(Arena *arena, const char *line) {
    Buffer plain = {.arena = arena};
    bool is_raised = false;
    for (Text rest = text_of(line); rest.size;) {
        is_raised = take_superscript(&rest, &plain, !is_raised);
        const char *meant = is_raised ? "" : take_respelled(&rest, symbols, COUNT_OF(symbols));
        if (meant) {
            buffer_add_string(&plain, meant);
        } else {
            buffer_add_char(&plain, rest.data[0]);
            rest = text_skip(rest, 1);
        }
    }
    return buffer_string(&plain);
}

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

static const char *scan_word(const char *at) {
    while (is_word_character(*at)) {
        at++;
    }
    if (at[0] == '\'' && at[1] == 't' && !is_word_character(at[2])) {
        return at + 2;
    }
    return at;
}

/* Returns NULL if the quotation is not closed. Its first character may be a quote, as in '''. */
static const char *find_closing_mark(const char *open) {
    Text rest = text_of(open + 1);
    if (!rest.size) {
        return NULL;
    }
    utf8_take(&rest);
    return strchr(rest.data, *open);
}

/* Reads one token at `start`, and returns where the next may start. A possessive 's is skipped. */
static const char *scan(Arena *arena, const char *line, const char *start, LineToken *token) {
    const char *close = *start == '\'' || *start == '"' ? find_closing_mark(start) : NULL;
    Text rest = text_of(start);
    const char *sign = take_respelled(&rest, long_signs, COUNT_OF(long_signs));
    const char *end = sign ? rest.data : start + 1;
    if (close) {
        token->kind = LINE_QUOTE;
        token->text = text_between(start + 1, close);
        token->is_double_quoted = *start == '"';
        return close + 1 + (close[1] == 's' && !is_word_character(close[2]));
    }
    if (is_digit(*start)) {
        end = scan_number(arena, line, start, token);
    } else {
        token->kind = is_word_character(*start) ? LINE_WORD : LINE_SIGN;
        end = token->kind == LINE_WORD ? scan_word(start) : end;
        char *word = text_copy(arena, text_between(start, end));
        for (char *c = word; *c; c++) {
            *c = (char)tolower((unsigned char)*c);
        }
        token->word = sign ? sign : word;
    }
    token->text = text_between(start, end);
    bool is_possessive = end[0] == '\'' && end[1] == 's' && !is_word_character(end[2]);
    return end + (is_possessive && token->kind != LINE_SIGN ? 2 : 0);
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
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        if (drop_ending(tokens, wordings[i].written)) {
            if (!*wordings[i].meant) {
                return;
            }
            tokens->items[tokens->count++].word = wordings[i].meant;
        }
    }
}

LineTokens line_lex(Arena *arena, const char *line) {
    const char *plain = plain_text(arena, line);
    LineTokens tokens = {.items = arena_alloc(arena, strlen(plain) * sizeof(LineToken))};
    for (const char *at = plain; *at;) {
        if (is_space(*at) || *at == '`' || *at == '$') {
            at++;
            continue;
        }
        LineToken *token = &tokens.items[tokens.count++];
        *token = (LineToken){.word = "", .is_joined = at > plain && !is_space(at[-1])};
        at = scan(arena, plain, at, token);
        reword_ending(&tokens);
    }
    while (drop_ending(&tokens, ".|,|;")) {
    }
    return tokens;
}
