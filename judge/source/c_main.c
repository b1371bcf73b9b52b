#include "source/c_main.h"

#include "source/tokenizer.h"

static const Quote quotes[] = {
    {"\"", QUOTE_ESCAPED, false, NULL},
    {"'", QUOTE_ESCAPED, false, NULL},
    {0},
};

static const Syntax syntax = {
    .quotes = quotes,
    .line_comment = "//",
    .has_block_comments = true,
    .has_directives = true,
    .has_attributes = true,
};

CMain c_main_find(Text text) {
    SCOPED_ARENA(scratch);
    Span file = tokenize(&scratch, &syntax, text);
    FOR_EACH_TOKEN(token, file) {
        Span rest = {token, file.end};
        if (!span_take(&rest, "main") || !span_take(&rest, "(")) {
            continue;
        }
        const Token *body = span_take(&rest, "{");
        if (body && body->is_closed) {
            return (CMain){token_in(token - 1, "void"), token_inside(body).end->text.data};
        }
    }
    return (CMain){0};
}
