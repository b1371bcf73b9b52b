#include "source/tokenizer.h"

#include <string.h>
#include <sys/param.h>

enum {
    TOKEN_LIMIT = 1 << 24, /* bounds the memory; no compiler gets through more in time */
    TAB_WIDTH = 8,
    RAW_TAG_LIMIT = 16,
};

/* The longest come first. `>>` and `>=` are two tokens each, because their `>` may close angle
 * brackets. */
static const char *const long_symbols[] = {
    "===", "!==", "...", "::", "->", "=>", "==", "!=",
    "<=",  "<<",  "&&",  "||", "++", "--", ":=", "?.",
};

/* A paste from a web page can bring these: no-break, zero-width and ideographic spaces, and a
 * byte order mark. */
static const char *const wide_blanks[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xe3\x80\x80",
                                          "\xef\xbb\xbf"};

static const Quote plain_quotes[] = {
    {"\"", .style = QUOTE_ESCAPED}, {"'", .style = QUOTE_ESCAPED}, {0}};

static const char *const words_before_a_value =
    "return typeof case in of void delete throw else do yield await";

/* A hole in a string that holds code, as in `${x}`. */
typedef struct Interpolation {
    const Quote *quote;
    size_t string; /* its token */
    size_t depth;  /* of the brackets open in it */
} Interpolation;

typedef struct Lexer {
    Arena *arena;
    const Syntax *syntax;
    Text rest;
    LIST_OF(Token) tokens;
    LIST_OF(Interpolation) holes;
    size_t directive; /* the token of the open preprocessor line, or 0 */
    const char *counted_to;
    uint32_t line;
    size_t indent;
    bool starts_line;
} Lexer;

static char peek(const Lexer *lexer, size_t ahead) {
    return ahead < lexer->rest.size ? lexer->rest.data[ahead] : (char)0;
}

static void advance(Lexer *lexer, size_t count) {
    lexer->rest = text_skip(lexer->rest, count);
}

static bool sees(const Lexer *lexer, const char *string) {
    return peek(lexer, 0) == string[0] && text_starts_with(lexer->rest, string);
}

static bool accept(Lexer *lexer, const char *string) {
    bool is_there = sees(lexer, string);
    if (is_there) {
        advance(lexer, strlen(string));
    }
    return is_there;
}

static bool is_among(char c, const char *characters) {
    return c && strchr(characters, c);
}

static bool at_line_end(const Lexer *lexer) {
    return !lexer->rest.size || peek(lexer, 0) == '\n' || peek(lexer, 0) == '\r';
}

static void skip_line(Lexer *lexer) {
    while (!at_line_end(lexer)) {
        advance(lexer, 1);
    }
}

static size_t wide_blank_size(Text text) {
    bool is_wide = text.size && (unsigned char)text.data[0] >= 0x80;
    const char *const *blank =
        is_wide ? ROW_FIND(row, wide_blanks, text_starts_with(text, *row)) : NULL;
    return blank ? strlen(*blank) : 0;
}

static Text leading_word(Text text) {
    size_t size = 0;
    while (size < text.size && (is_word_character(text.data[size]) || text.data[size] == '$') &&
           !wide_blank_size(text_skip(text, size))) {
        size++;
    }
    return text_head(text, size);
}

static Token *last_token(Lexer *lexer) {
    return &lexer->tokens.items[lexer->tokens.count - 1];
}

/* The token runs from `start` to where the lexer is. */
static void emit(Lexer *lexer, TokenKind kind, const char *start) {
    for (; lexer->counted_to < start; lexer->counted_to++) {
        lexer->line += *lexer->counted_to == '\n';
    }
    Token token = {.text = text_between(start, lexer->rest.data),
                   .line = lexer->line,
                   .indent = (uint16_t)MIN(lexer->indent, UINT16_MAX),
                   .kind = (uint8_t)kind,
                   .starts_line = lexer->starts_line};
    LIST_PUSH(lexer->arena, &lexer->tokens, token);
    lexer->starts_line = false;
}

/* Makes all later tokens the group of the one at `index`. */
static void enclose(Lexer *lexer, size_t index) {
    lexer->tokens.items[index].inside = (uint32_t)(lexer->tokens.count - index - 1);
}

/* Stops after the #else or #endif that belongs to an `#if 0`. */
static void skip_disabled_lines(Lexer *lexer) {
    size_t depth = 1;
    for (Text line; depth && text_split(&lexer->rest, '\n', &line);) {
        bool is_directive = text_starts_with(text_trim(line), "#");
        Text word = is_directive ? leading_word(text_trim(text_past(line, "#"))) : (Text){0};
        if (text_is_one_of(word, "if ifdef ifndef")) {
            depth++;
        } else if (text_is(word, "endif") || (depth == 1 && text_is_one_of(word, "else elif"))) {
            depth--;
        }
    }
}

static void end_directive(Lexer *lexer) {
    if (!lexer->directive) {
        return;
    }
    enclose(lexer, lexer->directive);
    const Token *hash = &lexer->tokens.items[lexer->directive];
    lexer->directive = 0;
    if (hash->inside == 2 && token_in(hash + 1, "if") && token_in(hash + 2, "0 false")) {
        skip_disabled_lines(lexer);
    }
}

/* Skips past the closer of something that is open. An `opener` within it, unless that is NULL,
 * needs a closer of its own. */
static void skip_nested(Lexer *lexer, const char *opener, const char *closer) {
    for (size_t depth = 1; depth && lexer->rest.size;) {
        if (accept(lexer, closer)) {
            depth--;
        } else if (opener && accept(lexer, opener)) {
            depth++;
        } else {
            advance(lexer, 1);
        }
    }
}

/* Attributes may stand anywhere in a declaration, and say nothing of its type. */
static bool skip_attribute(Lexer *lexer) {
    if (accept(lexer, "[[")) {
        lexer->rest = text_past(lexer->rest, "]]");
        return true;
    }
    if (peek(lexer, 0) != '_' || !text_is(leading_word(lexer->rest), "__attribute__")) {
        return false;
    }
    accept(lexer, "__attribute__");
    while (peek(lexer, 0) == ' ') {
        advance(lexer, 1);
    }
    while (accept(lexer, "(")) {
        skip_nested(lexer, "(", ")");
    }
    return true;
}

/* Skips one blank, line end or comment. Returns false if a token comes next. */
static bool skip_gap(Lexer *lexer) {
    char c = peek(lexer, 0);
    size_t blank_size = is_space(c) ? 1 : wide_blank_size(lexer->rest);
    if (at_line_end(lexer)) {
        advance(lexer, 1);
        end_directive(lexer);
        lexer->starts_line = true;
        lexer->indent = 0;
    } else if (blank_size) {
        advance(lexer, blank_size);
        if (lexer->starts_line) {
            lexer->indent += c == '\t' ? TAB_WIDTH - lexer->indent % TAB_WIDTH : 1;
        }
    } else if (lexer->syntax->line_comment && sees(lexer, lexer->syntax->line_comment)) {
        skip_line(lexer);
    } else if (lexer->syntax->has_block_comments && accept(lexer, "/*")) {
        skip_nested(lexer, lexer->syntax->nests_comments ? "/*" : NULL, "*/");
    } else {
        return accept(lexer, "\\\n") || accept(lexer, "\\\r\n") ||
               (lexer->syntax->has_attributes && skip_attribute(lexer));
    }
    return true;
}

/* Skips to the brace that opens a hole and returns true, or else past the end of the string. */
static bool skip_to_hole(Lexer *lexer, const Quote *quote) {
    bool is_formatted = quote->style == QUOTE_FORMATTED;
    while (lexer->rest.size && (quote->spans_lines || !at_line_end(lexer))) {
        if (accept(lexer, quote->mark)) {
            break;
        }
        if (accept(lexer, "\\\r\n") || (is_formatted && accept(lexer, "{{"))) {
            continue;
        }
        if (is_formatted ? sees(lexer, "{") : quote->style == QUOTE_TEMPLATE && sees(lexer, "${")) {
            accept(lexer, "$");
            return true;
        }
        bool escapes = quote->style != QUOTE_VERBATIM && sees(lexer, "\\") &&
                       !(is_formatted && sees(lexer, "\\{"));
        advance(lexer, escapes ? 2 : 1);
    }
    return false;
}

static void end_string(Lexer *lexer, size_t string) {
    Token *token = &lexer->tokens.items[string];
    token->text = text_between(token->text.data, lexer->rest.data);
    enclose(lexer, string);
}

static void continue_string(Lexer *lexer, const Quote *quote, size_t string) {
    if (skip_to_hole(lexer, quote)) {
        LIST_PUSH(lexer->arena, &lexer->holes, (Interpolation){quote, string, 0});
    } else {
        end_string(lexer, string);
    }
}

/* A raw string's closer repeats the tag that it opens with. */
static void skip_raw_string(Lexer *lexer, const Quote *quote, size_t hashes) {
    Buffer closer = {.arena = lexer->arena};
    if (quote->style == QUOTE_DELIMITED) {
        Text tag = text_until(text_head(lexer->rest, RAW_TAG_LIMIT), "(");
        buffer_printf(&closer, ")%.*s", TEXT_FORMAT(tag));
    }
    buffer_add_string(&closer, quote->mark);
    buffer_add_repeated(&closer, '#', hashes);
    lexer->rest = text_past(lexer->rest, buffer_string(&closer));
}

/* `prefix` is the word that the lexer is at, and may be empty. */
static bool scan_quoted(Lexer *lexer, const Quote *quote, Text prefix) {
    if (quote->prefixes ? !text_is_one_of(prefix, quote->prefixes) : prefix.size > 0) {
        return false;
    }
    size_t hashes = 0;
    while (quote->style == QUOTE_HASHED && peek(lexer, prefix.size + hashes) == '#') {
        hashes++;
    }
    if (!text_starts_with(text_skip(lexer->rest, prefix.size + hashes), quote->mark)) {
        return false;
    }
    size_t string = lexer->tokens.count;
    emit(lexer, TOKEN_STRING, lexer->rest.data);
    advance(lexer, prefix.size + hashes + strlen(quote->mark));
    if (quote->style == QUOTE_DELIMITED || quote->style == QUOTE_HASHED) {
        skip_raw_string(lexer, quote, hashes);
        end_string(lexer, string);
    } else {
        continue_string(lexer, quote, string);
    }
    return true;
}

static bool scan_string(Lexer *lexer, const Quote *quotes, Text prefix) {
    if (!is_among(peek(lexer, prefix.size), "\"'`#")) {
        return false;
    }
    for (const Quote *quote = quotes; quote && quote->mark; quote++) {
        if (scan_quoted(lexer, quote, prefix)) {
            return true;
        }
    }
    return false;
}

static void skip_number(Lexer *lexer) {
    const char *joiners = lexer->syntax->has_digit_separators ? ".'" : ".";
    advance(lexer, leading_word(lexer->rest).size);
    while (is_among(peek(lexer, 0), joiners) &&
           (sees(lexer, ".") ? is_digit : is_word_character)(peek(lexer, 1))) {
        advance(lexer, 1);
        advance(lexer, leading_word(lexer->rest).size);
    }
}

static bool skip_lifetime(Lexer *lexer) {
    bool may_start = lexer->syntax->has_lifetimes && sees(lexer, "'");
    size_t size = may_start ? leading_word(text_skip(lexer->rest, 1)).size : 0;
    if (!size || peek(lexer, 1 + size) == '\'') {
        return false;
    }
    advance(lexer, 1 + size);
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

static bool skip_regex(Lexer *lexer) {
    if (!lexer->syntax->has_regexes || !sees(lexer, "/") || ends_value(last_token(lexer))) {
        return false;
    }
    advance(lexer, 1);
    bool in_class = false;
    while (!at_line_end(lexer) && (in_class || !accept(lexer, "/"))) {
        in_class = sees(lexer, "[") || (in_class && !sees(lexer, "]"));
        advance(lexer, sees(lexer, "\\") ? 2 : 1);
    }
    advance(lexer, leading_word(lexer->rest).size);
    return true;
}

static bool skip_header_name(Lexer *lexer) {
    if (!lexer->directive || !token_in(last_token(lexer), "include") || !sees(lexer, "<")) {
        return false;
    }
    while (!at_line_end(lexer) && !accept(lexer, ">")) {
        advance(lexer, 1);
    }
    return true;
}

/* The format in f"{x:#>{width}}" is not code. It ends at the brace that closes the hole. */
static void skip_format(Lexer *lexer) {
    for (size_t depth = 0; !at_line_end(lexer) && (depth || !sees(lexer, "}"));) {
        depth += sees(lexer, "{");
        depth -= sees(lexer, "}");
        advance(lexer, 1);
    }
}

/* Counts the brackets in the innermost hole, and returns to its string when the hole closes. `c`
 * starts the symbol that was just read. */
static void track_hole(Lexer *lexer, char c) {
    Interpolation *hole = &lexer->holes.items[lexer->holes.count - 1];
    if (is_among(c, "([{")) {
        hole->depth++;
    } else if (is_among(c, ")]}") && --hole->depth == 0) {
        lexer->holes.count--;
        continue_string(lexer, hole->quote, hole->string);
    } else if (c == ':' && hole->depth == 1 && hole->quote->style == QUOTE_FORMATTED) {
        skip_format(lexer);
    }
}

static void scan_symbol(Lexer *lexer) {
    const char *start = lexer->rest.data;
    if (!ROW_FIND(symbol, long_symbols, *start == **symbol && accept(lexer, *symbol))) {
        advance(lexer, 1);
    }
    bool is_directive = lexer->syntax->has_directives && lexer->starts_line && *start == '#';
    if (is_directive) {
        lexer->directive = lexer->tokens.count;
    }
    emit(lexer, is_directive ? TOKEN_DIRECTIVE : TOKEN_SYMBOL, start);
    if (lexer->holes.count) {
        track_hole(lexer, *start);
    }
}

static void scan_token(Lexer *lexer) {
    const char *start = lexer->rest.data;
    Text word = leading_word(lexer->rest);
    if (is_digit(*start)) {
        skip_number(lexer);
        emit(lexer, TOKEN_NUMBER, start);
    } else if (skip_lifetime(lexer)) {
        emit(lexer, TOKEN_LIFETIME, start);
    } else if (skip_regex(lexer) || skip_header_name(lexer)) {
        emit(lexer, TOKEN_STRING, start);
    } else if (scan_string(lexer, lexer->syntax->quotes, word) ||
               scan_string(lexer, plain_quotes, word)) {
        return;
    } else if (word.size) {
        advance(lexer, word.size);
        emit(lexer, TOKEN_WORD, start);
    } else {
        scan_symbol(lexer);
    }
}

typedef struct OpenGroup {
    Token *token;
    const Token *limit; /* the end of the string, preprocessor line or file that it is in */
    bool is_in_braces;  /* it is a brace, or one is open around it within that limit */
} OpenGroup;

/* The first stands for the file, and has no token. */
typedef LIST_OF(OpenGroup) OpenGroups;

static OpenGroup *innermost(OpenGroups *groups) {
    return &groups->items[groups->count - 1];
}

static bool is_open(OpenGroups *groups, char bracket) {
    const Token *token = innermost(groups)->token;
    return token && token->kind == TOKEN_SYMBOL && token->text.data[0] == bracket;
}

/* Ends the innermost group, which has no closing bracket, before `end`. */
static void abandon(OpenGroups *groups, const Token *end) {
    Token *token = innermost(groups)->token;
    if (!is_open(groups, '<')) {
        token->inside = (uint32_t)(end - token - 1);
    }
    groups->count--;
}

static void abandon_angles(OpenGroups *groups) {
    while (is_open(groups, '<')) {
        groups->count--;
    }
}

static void close_bracket(OpenGroups *groups, char opener, Token *closer) {
    if (is_open(groups, opener)) {
        Token *token = innermost(groups)->token;
        token->inside = (uint32_t)(closer - token - 1);
        token->is_closed = true;
        closer->closes_group = true;
        groups->count--;
    }
}

static void match(Arena *arena, OpenGroups *groups, Token *token, const char *angle_breakers) {
    char symbol = token->kind == TOKEN_SYMBOL && token->text.size == 1 ? token->text.data[0] : ' ';
    bool opens_angle = symbol == '<' && angle_breakers && !token_in(token - 1, "operator");
    if (token->inside) {
        LIST_PUSH(arena, groups, (OpenGroup){token, token_after(token), false});
    } else if (symbol == '(' || symbol == '[' || symbol == '{' || opens_angle) {
        const OpenGroup *outer = innermost(groups);
        LIST_PUSH(arena, groups,
                  (OpenGroup){token, outer->limit, outer->is_in_braces || symbol == '{'});
    } else if (symbol == ')' || symbol == ']') {
        abandon_angles(groups);
        close_bracket(groups, symbol == ')' ? '(' : '[', token);
    } else if (symbol == '}') {
        /* It also ends the groups that were left open inside it, so that one missing bracket does
         * not hide the rest of the file. */
        while (innermost(groups)->is_in_braces && !is_open(groups, '{')) {
            abandon(groups, token);
        }
        close_bracket(groups, '{', token);
    } else if (symbol == '>') {
        close_bracket(groups, '<', token);
    } else if (is_open(groups, '<') && token_in(token, angle_breakers)) {
        abandon_angles(groups);
    }
}

/* Gives each opening bracket its group. Groups always nest, even where the brackets do not. Strings
 * and preprocessor lines have their groups already, and no bracket matches across their edges. */
static void match_brackets(Token *tokens, size_t count, const char *angle_breakers) {
    SCOPED_ARENA(scratch);
    OpenGroups groups = {0};
    LIST_PUSH(&scratch, &groups, (OpenGroup){.limit = tokens + count});
    for (Token *token = tokens; token < tokens + count; token++) {
        match(&scratch, &groups, token, angle_breakers);
        while (groups.count > 1 && innermost(&groups)->limit == token + 1) {
            abandon(&groups, token + 1);
        }
    }
}

static void add_margin(Lexer *lexer) {
    for (int i = 0; i < TOKEN_MARGIN; i++) {
        LIST_PUSH(lexer->arena, &lexer->tokens, (Token){.kind = TOKEN_NONE});
    }
}

Span tokenize(Arena *arena, const Syntax *syntax, Text text) {
    Lexer lexer = {.arena = arena,
                   .syntax = syntax,
                   .rest = text,
                   .counted_to = text.data,
                   .line = 1,
                   .starts_line = true};
    add_margin(&lexer);
    if (sees(&lexer, "#!/")) {
        skip_line(&lexer);
    }
    while (lexer.rest.size && lexer.tokens.count < TOKEN_LIMIT) {
        if (!skip_gap(&lexer)) {
            scan_token(&lexer);
        }
    }
    end_directive(&lexer);
    FOR_EACH(hole, &lexer.holes) {
        end_string(&lexer, hole->string);
    }
    size_t count = lexer.tokens.count - TOKEN_MARGIN;
    add_margin(&lexer);
    Token *first = lexer.tokens.items + TOKEN_MARGIN;
    match_brackets(first, count, syntax->angle_breakers);
    return (Span){first, first + count};
}
