#include "inputs/parse/line_lexer.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "value/number.h"

typedef struct Respelling {
    const char *written;
    const char *meant;
} Respelling;

static const Respelling symbols[] = {
    {"\u2264", "<="},
    {"\u2a7d", "<="},
    {"\u2266", "<="},
    {"\\leq", "<="},
    {"\\le", "<="},
    {"\u2265", ">="},
    {"\u2a7e", ">="},
    {"\u2267", ">="},
    {"\\geq", ">="},
    {"\\ge", ">="},
    {"\u2260", "!="},
    {"\\neq", "!="},
    /* Crosses and dots, and long dashes. */
    {"\u00d7", "*"},
    {"\u00b7", "*"},
    {"\u22c5", "*"},
    {"\\times", "*"},
    {"\\cdot", "*"},
    {"\u2212", "-"},
    {"\u2013", "-"},
    /* Curly quotes and subscripts. */
    {"\u2018", "'"},
    {"\u2019", "'"},
    {"\u201c", "\""},
    {"\u201d", "\""},
    {"\u1d62", "_i"},
    {"\u2c7c", "_j"},
    /* Unusual spaces, and characters with no width. */
    {"\u00a0", " "},
    {"\u2009", " "},
    {"\u202f", " "},
    {"\u200b", ""},
    {"\u200c", ""},
    {"\u200d", ""},
    {"\ufeff", ""},
};

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static const Respelling long_signs[] = {
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"**", "^"}, {"&&", "and"}, {"=", "=="},
};

/* Each is matched against the last words read, so a later row sees the work of an earlier one. */
static const Respelling wordings[] = {
    {"are", "is"},
    {"guaranteed to be", "is"},
    {"will be", "is"},
    {"must be", "is"},
    {"should be", "is"},
    {"is is", "is"},
    {"it is guaranteed that", ""},
    {"the", ""},
    {"an", ""},
    /* "Not both zero" is no statement about each, so these become words that no pattern has. */
    {"not all", "not-all"},
    {"not both", "not-both"},
    {"no both", "not-both"},
    {"all", ""},
    {"both", ""},
    {"either", ""},
    {"given", ""},
    {"english", ""},
    {"only", ""},
    {"inclusive", ""},
    {"( )", ""},
    {"every", "each"},
    {"distinct", "unique"},
    {"pairwise unique", "unique"},
    {"has", "have"},
    {"does", "do"},
    {"will not", "no"},
    {"do not", "no"},
    {"cannot", "no"},
    {"don't", "no"},
    {"doesn't", "no"},
    {"and / or", "or"},
    {"lower - case", "lowercase"},
    {"lower case", "lowercase"},
    {"upper - case", "uppercase"},
    {"upper case", "uppercase"},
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

static const char *take_respelled(Text *rest, const Respelling *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_starts_with(*rest, table[i].written)) {
            *rest = text_skip(*rest, strlen(table[i].written));
            return table[i].meant;
        }
    }
    return NULL;
}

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

static const char *scan_number(Arena *arena, const char *line, const char *start, Lexeme *lexeme) {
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
    lexeme->kind = LEXEME_NUMBER;
    lexeme->word = digits.data;
    lexeme->number =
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

/* NULL where the mark is not closed. A lone character may be a mark itself, as in '''. */
static const char *find_closing_mark(const char *open) {
    Text rest = text_of(open + 1);
    if (!rest.size) {
        return NULL;
    }
    utf8_take(&rest);
    return strchr(rest.data, *open);
}

static const char *scan(Arena *arena, const char *line, const char *start, Lexeme *lexeme) {
    const char *close = *start == '\'' || *start == '"' ? find_closing_mark(start) : NULL;
    Text rest = text_of(start);
    const char *sign = take_respelled(&rest, long_signs, COUNT_OF(long_signs));
    const char *end = sign ? rest.data : start + 1;
    if (close) {
        lexeme->kind = LEXEME_QUOTE;
        lexeme->text = text_between(start + 1, close);
        lexeme->is_double_quoted = *start == '"';
        return close + 1 + (close[1] == 's' && !is_word_character(close[2]));
    }
    if (is_digit(*start)) {
        end = scan_number(arena, line, start, lexeme);
    } else {
        lexeme->kind = is_word_character(*start) ? LEXEME_WORD : LEXEME_SIGN;
        end = lexeme->kind == LEXEME_WORD ? scan_word(start) : end;
        char *word = text_copy(arena, text_between(start, end));
        for (char *c = word; *c; c++) {
            *c = (char)tolower((unsigned char)*c);
        }
        lexeme->word = sign ? sign : word;
    }
    lexeme->text = text_between(start, end);
    bool is_possessive = end[0] == '\'' && end[1] == 's' && !is_word_character(end[2]);
    return end + (is_possessive && lexeme->kind != LEXEME_SIGN ? 2 : 0);
}

/* How many of the last lexemes spell the phrase; 0 if they do not. */
static size_t ending_length(const Lexemes *lexemes, const char *phrase) {
    size_t length = 1;
    for (const char *c = phrase; *c; c++) {
        length += *c == ' ';
    }
    if (length > lexemes->count) {
        return 0;
    }
    const Lexeme *next = &lexemes->items[lexemes->count - length];
    Text rest = text_of(phrase);
    for (Text word; text_split(&rest, ' ', &word); next++) {
        if (!text_is(word, next->word)) {
            return 0;
        }
    }
    return length;
}

static void reword_ending(Lexemes *lexemes) {
    lexemes->says_only |= ending_length(lexemes, "only") > 0;
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        size_t length = ending_length(lexemes, wordings[i].written);
        lexemes->count -= length;
        if (length && !*wordings[i].meant) {
            return;
        }
        if (length) {
            lexemes->items[lexemes->count++].word = wordings[i].meant;
        }
    }
}

Lexemes lexemes_of(Arena *arena, const char *line) {
    const char *plain = plain_text(arena, line);
    Lexemes lexemes = {.items = arena_alloc(arena, strlen(plain) * sizeof(Lexeme))};
    for (const char *at = plain; *at;) {
        if (is_space(*at) || *at == '`' || *at == '$') {
            at++;
            continue;
        }
        Lexeme *lexeme = &lexemes.items[lexemes.count++];
        *lexeme = (Lexeme){.word = "", .is_joined = at > plain && !is_space(at[-1])};
        at = scan(arena, plain, at, lexeme);
        reword_ending(&lexemes);
    }
    while (ending_length(&lexemes, ".") || ending_length(&lexemes, ",") ||
           ending_length(&lexemes, ";")) {
        lexemes.count--;
    }
    return lexemes;
}
