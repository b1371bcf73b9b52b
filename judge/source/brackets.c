#include "source/brackets.h"

typedef struct Opened {
    Token *token;
    const Token *limit; /* the end of the string, preprocessor line or file that it is in */
    bool is_in_braces;  /* it is a brace, or one is open around it within that limit */
} Opened;

typedef struct Matcher {
    Arena *arena;
    LIST_OF(Opened) opened; /* the first stands for the file, and has no token */
    const char *angle_breakers;
} Matcher;

static Opened *innermost(Matcher *matcher) {
    return &matcher->opened.items[matcher->opened.count - 1];
}

static bool is_open(Matcher *matcher, char bracket) {
    const Token *token = innermost(matcher)->token;
    return token && token->kind == TOKEN_SYMBOL && token->text.data[0] == bracket;
}

static void open_bracket(Matcher *matcher, Token *token) {
    Opened opened = *innermost(matcher);
    opened.token = token;
    opened.is_in_braces |= token->text.data[0] == '{';
    LIST_PUSH(matcher->arena, &matcher->opened, opened);
}

/* Ends the innermost group, which has no closing bracket, before `end`. */
static void abandon(Matcher *matcher, const Token *end) {
    Token *token = innermost(matcher)->token;
    if (!is_open(matcher, '<')) {
        token->inside = (uint32_t)(end - token - 1);
    }
    matcher->opened.count--;
}

static void abandon_angles(Matcher *matcher) {
    while (is_open(matcher, '<')) {
        matcher->opened.count--;
    }
}

static void close_bracket(Matcher *matcher, char opener, Token *closer) {
    if (is_open(matcher, opener)) {
        Token *token = innermost(matcher)->token;
        token->inside = (uint32_t)(closer - token - 1);
        token->is_closed = true;
        closer->closes_group = true;
        matcher->opened.count--;
    }
}

/* A brace also ends what was left open in it, so that one slip does not hide the rest. */
static void close_brace(Matcher *matcher, Token *closer) {
    while (innermost(matcher)->is_in_braces && !is_open(matcher, '{')) {
        abandon(matcher, closer);
    }
    close_bracket(matcher, '{', closer);
}

static void match(Matcher *matcher, Token *token) {
    char symbol = token->kind == TOKEN_SYMBOL && token->text.size == 1 ? token->text.data[0] : ' ';
    bool opens_angle = symbol == '<' && matcher->angle_breakers && !token_in(token - 1, "operator");
    if (token->inside) {
        LIST_PUSH(matcher->arena, &matcher->opened, (Opened){token, token_after(token), false});
    } else if (symbol == '(' || symbol == '[' || symbol == '{' || opens_angle) {
        open_bracket(matcher, token);
    } else if (symbol == ')' || symbol == ']') {
        abandon_angles(matcher);
        close_bracket(matcher, symbol == ')' ? '(' : '[', token);
    } else if (symbol == '}') {
        close_brace(matcher, token);
    } else if (symbol == '>') {
        close_bracket(matcher, '<', token);
    } else if (is_open(matcher, '<') && token_in(token, matcher->angle_breakers)) {
        abandon_angles(matcher);
    }
}

void brackets_match(Token *tokens, size_t count, const char *angle_breakers) {
    SCOPED_ARENA(scratch);
    Matcher matcher = {.arena = &scratch, .angle_breakers = angle_breakers};
    LIST_PUSH(&scratch, &matcher.opened, (Opened){.limit = tokens + count});
    for (Token *token = tokens; token < tokens + count; token++) {
        match(&matcher, token);
        while (matcher.opened.count > 1 && innermost(&matcher)->limit == token + 1) {
            abandon(&matcher, token + 1);
        }
    }
}
