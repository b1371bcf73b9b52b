/* Reads the declarations of C, C++ and Java, in which the name stands inside or after its type. */
#include "source/reader.h"

static const char *const modifiers =
    "const volatile restrict __restrict __restrict__ register static extern constexpr inline "
    "struct class union enum typename final alignas _Alignas";
static const char *const built_in_types = "void int long short char signed unsigned float double";

/* Returns the name in the parentheses of `int (*compare)(int, int)` or `int (&row)[3]`. */
static const Token *name_in_parentheses(const Token *parenthesis) {
    Span inside = token_inside(parenthesis);
    if (!span_take(&inside, "* &")) {
        return NULL;
    }
    span_take_all(&inside, "* const");
    return span_take_word(&inside);
}

/* `class` is an ordinary name in C, and so is `union` in Java. As keywords they never come
 * last. */
static bool is_modifier(const Token *word, Span declaration) {
    bool is_last = word + 1 == declaration.end || token_in(word + 1, "[");
    return token_in(word, modifiers) &&
           !(is_last && token_in(word, "class final typename struct union register extern inline"));
}

const Token *declarator_name(Span declaration, bool has_type) {
    const Token *name = NULL;
    bool is_past_type = !has_type;
    FOR_EACH_TOKEN(token, declaration) {
        if (token_in(token, "(") && name_in_parentheses(token)) {
            return name_in_parentheses(token);
        }
        if (token_in(token, "{") && !name) {
            is_past_type = true;
        }
        if (token->kind == TOKEN_WORD && !is_modifier(token, declaration)) {
            bool is_type = token_in(token, built_in_types) || token_in(token - 1, ":: .");
            name = is_past_type && !is_type ? token : NULL;
            is_past_type = true;
        }
    }
    return name;
}

void declarator_add_parameter(Reader *reader, Definition *function, Span parameter) {
    Span declaration = span_take_until(&parameter, "=");
    const Token *name = declarator_name(declaration, true);
    const Token *end = declaration.end;
    /* `int(n)` declares what `int n` does. */
    if (!name && end - declaration.start > 3 && token_in(end - 4, built_in_types) &&
        token_in(end - 3, "(") && end[-2].kind == TOKEN_WORD &&
        !token_in(end - 2, built_in_types)) {
        name = end - 2;
        declaration.end = end - 3;
    }
    reader_add_parameter(reader, function,
                         (WrittenParameter){.name = name,
                                            .type = {declaration, name},
                                            .is_optional = !span_is_empty(parameter),
                                            .takes_the_rest = span_find(declaration, "...")});
}
