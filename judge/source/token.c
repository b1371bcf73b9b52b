#include "source/token.h"

static const Token no_tokens[2 * TOKEN_MARGIN + 1];

bool token_in(const Token *token, const char *choices) {
    return text_is_one_of(token->text, choices);
}

Span token_inside(const Token *token) {
    return (Span){token + 1, token + 1 + token->inside};
}

const Token *token_after(const Token *token) {
    return token + 1 + token->inside + token->is_closed;
}

Text token_unquoted(const Token *token) {
    Text text = text_skip(token->text, text_leading_word(token->text).size);
    return text.size < 2 ? text_of("") : text_head(text_skip(text, 1), text.size - 2);
}

const Token *token_find_word(const Token *token, const Token *end) {
    while (token < end && token->kind != TOKEN_WORD) {
        token++;
    }
    return token < end ? token : NULL;
}

bool span_is_empty(Span span) {
    return span.start >= span.end;
}

const Token *span_first(Span span) {
    return span_is_empty(span) ? &no_tokens[TOKEN_MARGIN] : span.start;
}

const Token *span_next(Span *span) {
    const Token *first = span_first(*span);
    if (!span_is_empty(*span)) {
        const Token *after = token_after(first);
        span->start = after < span->end ? after : span->end;
    }
    return first;
}

const Token *span_take(Span *span, const char *choices) {
    return token_in(span_first(*span), choices) ? span_next(span) : NULL;
}

const Token *span_take_word(Span *span) {
    return span_first(*span)->kind == TOKEN_WORD ? span_next(span) : NULL;
}

Span span_take_all(Span *span, const char *choices) {
    const Token *start = span->start;
    while (token_in(span_first(*span), choices)) {
        span_next(span);
    }
    return (Span){start, span->start};
}

Span span_take_until(Span *span, const char *choices) {
    const Token *found = span_find(*span, choices);
    Span before = {span->start, found ? found : span->end};
    span->start = before.end;
    return before;
}

Span span_cut(Span *rest, const char *separators) {
    Span piece = span_take_until(rest, separators);
    span_next(rest);
    return piece;
}

bool span_split(Span *rest, const char *separators, Span *piece) {
    bool has_more = !span_is_empty(*rest);
    *piece = span_cut(rest, separators);
    return has_more;
}

const Token *span_find(Span span, const char *choices) {
    FOR_EACH_TOKEN(token, span) {
        if (token_in(token, choices)) {
            return token;
        }
    }
    return NULL;
}

bool span_mentions(Span span, const char *choices) {
    FOR_EACH_NESTED(token, span) {
        if (token_in(token, choices)) {
            return true;
        }
    }
    return false;
}

static void add_on_one_line(Buffer *buffer, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        buffer_add_char(buffer, is_space(text.data[i]) ? (char)' ' : text.data[i]);
    }
}

char *span_spell(Arena *arena, Span span, const Token *omitted) {
    Buffer spelling = {.arena = arena};
    const char *spelled_to = NULL;
    for (const Token *token = span.start; token < span.end; token++) {
        if (token != omitted) {
            if (spelling.size && token->text.data != spelled_to) {
                buffer_add_char(&spelling, ' ');
            }
            add_on_one_line(&spelling, token->text);
        }
        spelled_to = text_end(token->text);
        if (token->kind == TOKEN_STRING) {
            token += token->inside;
        }
    }
    return buffer_string(&spelling);
}

Span span_take_statement(Span *rest, bool (*starts_statement)(const Token *token)) {
    const Token *start = rest->start;
    while (!span_is_empty(*rest) && !token_in(rest->start, ";") &&
           (rest->start == start || !starts_statement(rest->start))) {
        span_next(rest);
    }
    Span statement = {start, rest->start};
    span_take(rest, ";");
    return statement;
}
