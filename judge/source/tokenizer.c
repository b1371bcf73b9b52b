#include "source/tokenizer.h"

#include <string.h>

#include "source/brackets.h"

enum {
    TOKEN_LIMIT = 1 << 24, /* bounds the memory; no compiler gets through more in time */
    TAB_WIDTH = 8,
    RAW_TAG_LIMIT = 16,
};

/* Longest first. `>>` and `>=` are left apart, because their `>` may close angles. */
static const char *const long_symbols[] = {
    "===", "!==", "...", "::", "->", "=>", "==", "!=",
    "<=",  "<<",  "&&",  "||", "++", "--", ":=", "?.",
};

/* What a paste from a web page brings: no-break, zero-width and ideographic spaces, and a BOM. */
static const char *const wide_blanks[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xe3\x80\x80",
                                          "\xef\xbb\xbf"};

static const char *const words_before_a_value =
    "return typeof case in of void delete throw else do yield await";

/* Code within a string. */
typedef struct Hole {
    const Quote *quote;
    size_t string; /* its token */
    size_t depth;  /* of the brackets open in it */
} Hole;

typedef struct Scanner {
    Arena *arena;
    const Syntax *syntax;
    Text rest;
    LIST_OF(Token) tokens;
    LIST_OF(Hole) holes;
    size_t directive; /* the token of the open preprocessor line, or 0 */
    const char *counted_to;
    uint32_t line;
    size_t indent;
    bool starts_line;
} Scanner;

static char peek(const Scanner *scanner, size_t ahead) {
    return ahead < scanner->rest.size ? scanner->rest.data[ahead] : (char)0;
}

static void advance(Scanner *scanner, size_t count) {
    scanner->rest = text_skip(scanner->rest, count);
}

static bool sees(const Scanner *scanner, const char *string) {
    return peek(scanner, 0) == string[0] && text_starts_with(scanner->rest, string);
}

static bool accept(Scanner *scanner, const char *string) {
    bool is_there = sees(scanner, string);
    if (is_there) {
        advance(scanner, strlen(string));
    }
    return is_there;
}

static bool is_among(char c, const char *characters) {
    return c && strchr(characters, c);
}

static bool at_line_end(const Scanner *scanner) {
    return !scanner->rest.size || peek(scanner, 0) == '\n' || peek(scanner, 0) == '\r';
}

static void skip_line(Scanner *scanner) {
    while (!at_line_end(scanner)) {
        advance(scanner, 1);
    }
}

static void skip_past(Scanner *scanner, const char *closer) {
    const char *found = text_find(scanner->rest, closer);
    advance(scanner,
            found ? (size_t)(found - scanner->rest.data) + strlen(closer) : scanner->rest.size);
}

static size_t wide_blank_size(Text text) {
    bool is_wide = text.size && (unsigned char)text.data[0] >= 0x80;
    for (size_t i = 0; is_wide && i < COUNT_OF(wide_blanks); i++) {
        if (text_starts_with(text, wide_blanks[i])) {
            return strlen(wide_blanks[i]);
        }
    }
    return 0;
}

static Text leading_word(Text text) {
    size_t size = 0;
    while (size < text.size && (is_word_character(text.data[size]) || text.data[size] == '$') &&
           !wide_blank_size(text_skip(text, size))) {
        size++;
    }
    return text_head(text, size);
}

static Token *last_token(Scanner *scanner) {
    return &scanner->tokens.items[scanner->tokens.count - 1];
}

/* The token runs from `start` to where the scanner is. */
static void emit(Scanner *scanner, TokenKind kind, const char *start) {
    for (; scanner->counted_to < start; scanner->counted_to++) {
        scanner->line += *scanner->counted_to == '\n';
    }
    Token token = {.text = text_between(start, scanner->rest.data),
                   .line = scanner->line,
                   .indent = scanner->indent < UINT16_MAX ? (uint16_t)scanner->indent : UINT16_MAX,
                   .kind = (uint8_t)kind,
                   .starts_line = scanner->starts_line};
    LIST_PUSH(scanner->arena, &scanner->tokens, token);
    scanner->starts_line = false;
}

/* Makes all later tokens the group of the one at `index`. */
static void enclose(Scanner *scanner, size_t index) {
    scanner->tokens.items[index].inside = (uint32_t)(scanner->tokens.count - index - 1);
}

/* Stops after the #else or #endif that belongs to an `#if 0`. */
static void skip_disabled_lines(Scanner *scanner) {
    size_t depth = 1;
    for (Text line; depth && text_split(&scanner->rest, '\n', &line);) {
        line = text_trim(line);
        if (!text_starts_with(line, "#")) {
            continue;
        }
        Text word = leading_word(text_trim(text_skip(line, 1)));
        if (text_in(word, "if ifdef ifndef")) {
            depth++;
        } else if (text_is(word, "endif") || (depth == 1 && text_in(word, "else elif"))) {
            depth--;
        }
    }
}

static void end_directive(Scanner *scanner) {
    if (!scanner->directive) {
        return;
    }
    enclose(scanner, scanner->directive);
    const Token *hash = &scanner->tokens.items[scanner->directive];
    scanner->directive = 0;
    if (hash->inside == 2 && token_in(hash + 1, "if") && token_in(hash + 2, "0 false")) {
        skip_disabled_lines(scanner);
    }
}

static void skip_block_comment(Scanner *scanner) {
    for (size_t depth = 1; depth && scanner->rest.size;) {
        if (accept(scanner, "*/")) {
            depth--;
        } else if (scanner->syntax->nests_comments && accept(scanner, "/*")) {
            depth++;
        } else {
            advance(scanner, 1);
        }
    }
}

/* They may stand anywhere in a declaration, and say nothing of its type. */
static bool skip_attribute(Scanner *scanner) {
    if (accept(scanner, "[[")) {
        skip_past(scanner, "]]");
        return true;
    }
    if (peek(scanner, 0) != '_' || !text_is(leading_word(scanner->rest), "__attribute__")) {
        return false;
    }
    accept(scanner, "__attribute__");
    while (peek(scanner, 0) == ' ') {
        advance(scanner, 1);
    }
    for (size_t depth = 0; scanner->rest.size && (depth || sees(scanner, "("));) {
        depth += sees(scanner, "(");
        depth -= sees(scanner, ")");
        advance(scanner, 1);
    }
    return true;
}

/* Skips one blank, line end or comment. False if a token comes next. */
static bool skip_gap(Scanner *scanner) {
    char c = peek(scanner, 0);
    size_t blank_size = is_space(c) ? 1 : wide_blank_size(scanner->rest);
    if (at_line_end(scanner)) {
        advance(scanner, 1);
        end_directive(scanner);
        scanner->starts_line = true;
        scanner->indent = 0;
    } else if (blank_size) {
        advance(scanner, blank_size);
        if (scanner->starts_line) {
            scanner->indent += c == '\t' ? TAB_WIDTH - scanner->indent % TAB_WIDTH : 1;
        }
    } else if (scanner->syntax->line_comment && sees(scanner, scanner->syntax->line_comment)) {
        skip_line(scanner);
    } else if (scanner->syntax->has_block_comments && accept(scanner, "/*")) {
        skip_block_comment(scanner);
    } else {
        return accept(scanner, "\\\n") || accept(scanner, "\\\r\n") ||
               (scanner->syntax->has_attributes && skip_attribute(scanner));
    }
    return true;
}

/* Stops after the string's end, or, returning true, at the brace that opens a hole. */
static bool skip_to_hole(Scanner *scanner, const Quote *quote) {
    bool is_formatted = quote->style == QUOTE_FORMATTED;
    while (scanner->rest.size && (quote->spans_lines || !at_line_end(scanner))) {
        if (accept(scanner, quote->mark)) {
            break;
        }
        if (accept(scanner, "\\\r\n") || (is_formatted && accept(scanner, "{{"))) {
            continue;
        }
        if (is_formatted ? sees(scanner, "{")
                         : quote->style == QUOTE_TEMPLATE && sees(scanner, "${")) {
            accept(scanner, "$");
            return true;
        }
        bool escapes = quote->style != QUOTE_VERBATIM && sees(scanner, "\\") &&
                       !(is_formatted && sees(scanner, "\\{"));
        advance(scanner, escapes ? 2 : 1);
    }
    return false;
}

static void end_string(Scanner *scanner, size_t string) {
    Token *token = &scanner->tokens.items[string];
    token->text = text_between(token->text.data, scanner->rest.data);
    enclose(scanner, string);
}

static void continue_string(Scanner *scanner, const Quote *quote, size_t string) {
    if (skip_to_hole(scanner, quote)) {
        LIST_PUSH(scanner->arena, &scanner->holes, (Hole){quote, string, 0});
    } else {
        end_string(scanner, string);
    }
}

/* A raw string's closer repeats the tag that it opens with. */
static void skip_raw_string(Scanner *scanner, const Quote *quote, size_t hashes) {
    Buffer closer = {.arena = scanner->arena};
    if (quote->style == QUOTE_DELIMITED) {
        buffer_add_char(&closer, ')');
        for (size_t i = 0; i < RAW_TAG_LIMIT && peek(scanner, i) && peek(scanner, i) != '('; i++) {
            buffer_add_char(&closer, peek(scanner, i));
        }
    }
    buffer_add_string(&closer, quote->mark);
    buffer_add_repeated(&closer, '#', hashes);
    skip_past(scanner, buffer_string(&closer));
}

/* `prefix` is the word that the scanner is at, and may be empty. */
static bool scan_quoted(Scanner *scanner, const Quote *quote, Text prefix) {
    if (quote->prefixes ? !text_in(prefix, quote->prefixes) : prefix.size > 0) {
        return false;
    }
    size_t hashes = 0;
    while (quote->style == QUOTE_HASHED && peek(scanner, prefix.size + hashes) == '#') {
        hashes++;
    }
    if (!text_starts_with(text_skip(scanner->rest, prefix.size + hashes), quote->mark)) {
        return false;
    }
    size_t string = scanner->tokens.count;
    emit(scanner, TOKEN_STRING, scanner->rest.data);
    advance(scanner, prefix.size + hashes + strlen(quote->mark));
    if (quote->style == QUOTE_DELIMITED || quote->style == QUOTE_HASHED) {
        skip_raw_string(scanner, quote, hashes);
        end_string(scanner, string);
    } else {
        continue_string(scanner, quote, string);
    }
    return true;
}

static bool scan_string(Scanner *scanner, Text prefix) {
    if (!is_among(peek(scanner, prefix.size), "\"'`#")) {
        return false;
    }
    for (const Quote *quote = scanner->syntax->quotes; quote->mark; quote++) {
        if (scan_quoted(scanner, quote, prefix)) {
            return true;
        }
    }
    return false;
}

static void skip_number(Scanner *scanner) {
    const char *joiners = scanner->syntax->has_digit_separators ? ".'" : ".";
    advance(scanner, leading_word(scanner->rest).size);
    while (is_among(peek(scanner, 0), joiners) &&
           (sees(scanner, ".") ? is_digit : is_word_character)(peek(scanner, 1))) {
        advance(scanner, 1);
        advance(scanner, leading_word(scanner->rest).size);
    }
}

static bool skip_lifetime(Scanner *scanner) {
    if (!scanner->syntax->has_lifetimes || !sees(scanner, "'")) {
        return false;
    }
    size_t size = leading_word(text_skip(scanner->rest, 1)).size;
    if (!size || peek(scanner, 1 + size) == '\'') {
        return false;
    }
    advance(scanner, 1 + size);
    return true;
}

static bool ends_value(const Token *token) {
    if (token_in(token, "!") && !token->starts_line) {
        token--; /* TypeScript's `count! / 2` */
    }
    if (token->kind == TOKEN_SYMBOL) {
        return token_in(token, ") ] } ++ --");
    }
    bool is_keyword = token_in(token, words_before_a_value) && !token_in(token - 1, ". ?.");
    return token->kind != TOKEN_NONE && !is_keyword;
}

static bool skip_regex(Scanner *scanner) {
    if (!scanner->syntax->has_regexes || !sees(scanner, "/") || ends_value(last_token(scanner))) {
        return false;
    }
    advance(scanner, 1);
    bool in_class = false;
    while (!at_line_end(scanner) && (in_class || !accept(scanner, "/"))) {
        in_class = sees(scanner, "[") || (in_class && !sees(scanner, "]"));
        advance(scanner, sees(scanner, "\\") ? 2 : 1);
    }
    advance(scanner, leading_word(scanner->rest).size);
    return true;
}

static bool skip_header_name(Scanner *scanner) {
    if (!scanner->directive || !token_in(last_token(scanner), "include") || !sees(scanner, "<")) {
        return false;
    }
    while (!at_line_end(scanner) && !accept(scanner, ">")) {
        advance(scanner, 1);
    }
    return true;
}

/* The format in f"{x:#>{width}}" is not code. It ends at the brace that closes the hole. */
static void skip_format(Scanner *scanner) {
    for (size_t depth = 0; !at_line_end(scanner) && (depth || !sees(scanner, "}"));) {
        depth += sees(scanner, "{");
        depth -= sees(scanner, "}");
        advance(scanner, 1);
    }
}

/* Follows the symbol that starts with `c` through the innermost hole, and perhaps out of it. */
static void track_hole(Scanner *scanner, char c) {
    Hole *hole = &scanner->holes.items[scanner->holes.count - 1];
    if (is_among(c, "([{")) {
        hole->depth++;
    } else if (is_among(c, ")]}") && --hole->depth == 0) {
        scanner->holes.count--;
        continue_string(scanner, hole->quote, hole->string);
    } else if (c == ':' && hole->depth == 1 && hole->quote->style == QUOTE_FORMATTED) {
        skip_format(scanner);
    }
}

static void scan_symbol(Scanner *scanner) {
    const char *start = scanner->rest.data;
    bool is_long = false;
    for (size_t i = 0; !is_long && i < COUNT_OF(long_symbols); i++) {
        is_long = *start == long_symbols[i][0] && accept(scanner, long_symbols[i]);
    }
    if (!is_long) {
        advance(scanner, 1);
    }
    bool is_directive = scanner->syntax->has_directives && scanner->starts_line && *start == '#';
    if (is_directive) {
        scanner->directive = scanner->tokens.count;
    }
    emit(scanner, is_directive ? TOKEN_DIRECTIVE : TOKEN_SYMBOL, start);
    if (scanner->holes.count) {
        track_hole(scanner, *start);
    }
}

static void scan_token(Scanner *scanner) {
    const char *start = scanner->rest.data;
    Text word = leading_word(scanner->rest);
    if (is_digit(*start)) {
        skip_number(scanner);
        emit(scanner, TOKEN_NUMBER, start);
    } else if (skip_lifetime(scanner)) {
        emit(scanner, TOKEN_LIFETIME, start);
    } else if (skip_regex(scanner) || skip_header_name(scanner)) {
        emit(scanner, TOKEN_STRING, start);
    } else if (scan_string(scanner, word)) {
        return;
    } else if (word.size) {
        advance(scanner, word.size);
        emit(scanner, TOKEN_WORD, start);
    } else {
        scan_symbol(scanner);
    }
}

static void add_margin(Scanner *scanner) {
    for (int i = 0; i < TOKEN_MARGIN; i++) {
        LIST_PUSH(scanner->arena, &scanner->tokens, (Token){.kind = TOKEN_NONE});
    }
}

Span tokenize(Arena *arena, const Syntax *syntax, Text text) {
    Scanner scanner = {.arena = arena,
                       .syntax = syntax,
                       .rest = text,
                       .counted_to = text.data,
                       .line = 1,
                       .starts_line = true};
    add_margin(&scanner);
    if (sees(&scanner, "#!/")) {
        skip_line(&scanner);
    }
    while (scanner.rest.size && scanner.tokens.count < TOKEN_LIMIT) {
        if (!skip_gap(&scanner)) {
            scan_token(&scanner);
        }
    }
    end_directive(&scanner);
    FOR_EACH(hole, &scanner.holes) {
        end_string(&scanner, hole->string);
    }
    size_t count = scanner.tokens.count - TOKEN_MARGIN;
    add_margin(&scanner);
    Token *first = scanner.tokens.items + TOKEN_MARGIN;
    brackets_match(first, count, syntax->angle_breakers);
    return (Span){first, first + count};
}
