#include "language/c/c_outline.h"

#include "source/reader.h"

/* Where a declaration stands. */
typedef struct CScope {
    Name *owner; /* the class or namespace */
    bool is_class;
    bool is_private;
} CScope;

/* One declaration, with the tokens at which its parts start. Those that it lacks are NULL. */
typedef struct CDeclaration {
    Span tokens;
    const Token *parameters;
    const Token *head_end; /* the body, a constructor's initializers, or the end */
    const Token *body;     /* of a function */
    bool is_operator;
} CDeclaration;

static const char *const specifiers = "static inline extern virtual explicit constexpr consteval "
                                      "friend _Noreturn __inline __inline__ __forceinline";
static const char *const words_with_arguments =
    "__declspec alignas _Alignas decltype noexcept throw requires typeof __typeof__";

static void read_scope(Reader *reader, Span rest, CScope scope);

static void read_directive(Reader *reader, Span line) {
    Span rest = line;
    if (span_take(&rest, "include") && span_first(rest)->kind == TOKEN_STRING) {
        bool is_local = !text_starts_with(rest.start->text, "<");
        reader_add_import(reader, is_local ? token_unquoted(rest.start) : rest.start->text);
        reader->has_unseen_names |= is_local;
        return;
    }
    const Token *name = span_take(&rest, "define") ? span_take_word(&rest) : NULL;
    if (!name) {
        return;
    }
    reader_add_function(reader, NULL, name, rest)->is_hidden = true;
    bool has_parameters = token_in(name + 1, "(") && name[1].text.data == text_end(name->text);
    reader_add_alias(reader, name, has_parameters ? (Span){0} : rest, false);
}

/* Takes off the words that say nothing of a declaration's type. */
static Span take_specifiers(Span *rest) {
    const Token *start = rest->start;
    for (;;) {
        if (span_take(rest, "__declspec alignas _Alignas")) {
            span_take(rest, "(");
        } else if (span_first(*rest)->kind == TOKEN_STRING) {
            span_next(rest);
        } else if (!span_take(rest, specifiers)) {
            return (Span){start, rest->start};
        }
    }
}

/* Returns whether a brace after a function's parameters is its body, and not `: member{0}`. */
static bool is_body(const CDeclaration *declaration, const Token *brace) {
    return !declaration->head_end || (brace[-1].kind != TOKEN_WORD && !token_in(brace - 1, ">"));
}

static void note_parentheses(CDeclaration *declaration, const Token *token) {
    const Token *before = token - 1;
    if (declaration->head_end || token_in(before, words_with_arguments)) {
        return;
    }
    if (before->kind == TOKEN_WORD || declaration->is_operator) {
        /* An earlier pair of parentheses with no type before its name was a macro that needs no
         * semicolon. */
        if (declaration->parameters == declaration->tokens.start + 1) {
            declaration->tokens.start = token_after(declaration->parameters);
        }
        declaration->parameters = token;
    }
}

/* Takes off the tokens up to a semicolon, or to the end of a function's body. */
static CDeclaration take_declaration(Span *rest) {
    CDeclaration declaration = {.tokens = *rest};
    bool has_value = false;
    while (!span_is_empty(*rest) && !declaration.body && !token_in(rest->start, ";")) {
        const Token *token = span_next(rest);
        declaration.is_operator |= token_in(token, "operator");
        has_value |= token_in(token, "=") && !declaration.is_operator;
        if (has_value) {
            continue;
        }
        if (token_in(token, "(")) {
            note_parentheses(&declaration, token);
        } else if (declaration.parameters && token_in(token, "{ :")) {
            declaration.body = token_in(token, "{") && is_body(&declaration, token) ? token : NULL;
            declaration.head_end = declaration.head_end ? declaration.head_end : token;
        }
    }
    declaration.tokens.end = rest->start;
    declaration.head_end = declaration.head_end ? declaration.head_end : rest->start;
    return declaration;
}

/* Cuts `Outer::Class<T>::` off the end of `before`, and returns the last name in it, or NULL. */
static const Token *cut_qualifier(Span *before) {
    const Token *word = NULL;
    const Token *start = NULL;
    FOR_EACH_TOKEN(token, *before) {
        if (token->kind == TOKEN_WORD) {
            start = start && token_in(token - 1, "::") ? start : token;
            word = token;
        }
    }
    if (!word || !token_in(before->end - 1, ":: ~")) {
        return NULL;
    }
    before->end = start;
    return word;
}

/* The first word of each type is enough to tell overloads apart. */
static bool has_like_parameters(const Definition *a, const Definition *b) {
    bool are_alike = a->parameters.count == b->parameters.count;
    for (size_t i = 0; are_alike && i < a->parameters.count; i++) {
        are_alike = text_equal(span_first(a->parameters.items[i].type.tokens)->text,
                               span_first(b->parameters.items[i].type.tokens)->text);
    }
    return are_alike;
}

/* A method's access, `static` and defaults are written only inside its class. */
static void inherit_from_prototype(Definition *function) {
    FOR_EACH_NAMESAKE(earlier, function->namesake) {
        if (earlier->owner == function->owner && earlier->is_hidden &&
            has_like_parameters(earlier, function)) {
            function->is_private = earlier->is_private;
            function->is_static = earlier->is_static;
            for (size_t i = 0; i < function->parameters.count; i++) {
                function->parameters.items[i].is_optional |=
                    earlier->parameters.items[i].is_optional;
            }
            return;
        }
    }
}

static void read_function(Reader *reader, const CDeclaration *declaration, CScope scope) {
    const Token *name = declaration->parameters - 1;
    Span before = {declaration->tokens.start, name};
    Span written = take_specifiers(&before);
    const Token *qualifier = cut_qualifier(&before);
    Name *owner = qualifier ? reader_name(reader, qualifier) : scope.owner;
    Span extent = declaration->body ? declaration->tokens : (Span){0};
    Definition *function = reader_add_function(reader, owner, name, extent);
    function->head = (Span){declaration->tokens.start, declaration->head_end};
    Span after = {token_after(declaration->parameters), declaration->head_end};
    span_take_until(&after, "->");
    function->result.tokens =
        span_take(&after, "->") ? span_take_until(&after, "override final requires =") : before;
    function->is_private = scope.is_private;
    function->is_static = span_find(written, "static") || (scope.owner && !scope.is_class);
    function->is_hidden = !declaration->body || declaration->is_operator ||
                          token_in(name - 1, "~") || token_in(name, "catch") ||
                          span_find(written, "friend");
    Span list = token_inside(declaration->parameters);
    bool has_none = declaration->parameters->inside == 1 && token_in(list.start, "void");
    for (Span parameter; !has_none && span_split(&list, ",", &parameter);) {
        if (!token_in(span_first(parameter), "this")) {
            declarator_add_parameter(reader, function, parameter);
        }
    }
    if (!scope.is_class) {
        inherit_from_prototype(function);
    }
}

static void read_typedef(Reader *reader, Span rest, CScope scope) {
    bool is_first = true;
    for (Span item; span_split(&rest, ",", &item); is_first = false) {
        const Token *name = declarator_name(item, is_first);
        /* `typedef struct ListNode ListNode` leaves the struct to be defined elsewhere. */
        if (name && !text_equal(name->text, name[-1].text)) {
            reader_add_alias(reader, name, is_first ? item : (Span){0}, !scope.is_class);
        }
    }
}

static void read_using(Reader *reader, Span rest, CScope scope) {
    if (span_is_empty(rest)) {
        return;
    }
    Span name = span_take_until(&rest, "=");
    if (span_take(&rest, "=")) {
        reader_add_alias(reader, span_first(name), rest, !scope.is_class);
    } else if (span_take(&name, "namespace")) {
        reader_name(reader, name.end - 1)->is_open_namespace = true;
    } else if (!scope.is_class) {
        reader_define(reader, name.end - 1);
    }
}

/* Reads the class, struct or enum that the declaration defines, if it does. */
static void read_class(Reader *reader, Span rest, CScope scope) {
    span_take_all(&rest, "typedef static const constexpr inline");
    const Token *keyword = span_take(&rest, "class struct union enum");
    span_take(&rest, "class struct");
    take_specifiers(&rest);
    const Token *name = span_take_word(&rest);
    bool is_specialization = span_take(&rest, "<") || span_take(&rest, "::");
    span_take(&rest, "final");
    const Token *body = token_in(span_first(rest), ": {") ? span_find(rest, "{") : NULL;
    if (!keyword || !body || is_specialization) {
        return;
    }
    if (token_in(keyword, "enum")) {
        reader_add_alias(reader, name, (Span){0}, !scope.is_class);
        for (Span items = token_inside(body); !scope.is_class && !span_is_empty(items);) {
            reader_define(reader, span_first(span_cut(&items, ",")));
        }
    } else if (name) {
        Name *class = reader_add_class(reader, name, !scope.is_class);
        read_scope(reader, token_inside(body), (CScope){class, true, token_in(keyword, "class")});
    }
}

static void read_declaration(Reader *reader, Span *rest, CScope scope) {
    CDeclaration declaration = take_declaration(rest);
    Span tokens = declaration.tokens;
    read_class(reader, tokens, scope);
    if (span_take(&tokens, "typedef")) {
        read_typedef(reader, tokens, scope);
    } else if (span_take(&tokens, "using")) {
        read_using(reader, tokens, scope);
    } else if (declaration.body || (declaration.parameters && scope.is_class)) {
        read_function(reader, &declaration, scope);
    } else if (!scope.is_class) {
        for (bool has_type = true; !span_is_empty(tokens); has_type = false) {
            Span item = span_cut(&tokens, ",");
            reader_define(reader, declarator_name(span_take_until(&item, "="), has_type));
        }
    }
}

static void read_namespace(Reader *reader, Span *rest, CScope scope, bool is_inline) {
    Span head = span_take_until(rest, "{ ;");
    const Token *body = span_take(rest, "{");
    reader_define(reader, span_first(head));
    if (!is_inline && !span_is_empty(head)) {
        scope.owner = reader_name(reader, head.end - 1);
    }
    if (body) {
        read_scope(reader, token_inside(body), scope);
    }
}

static void read_item(Reader *reader, Span *rest, CScope *scope) {
    const Token *first = rest->start;
    if (first->kind == TOKEN_DIRECTIVE || token_in(first, "; } )") ||
        (token_in(first, "inline") && token_in(first + 1, "namespace"))) {
        span_next(rest);
    } else if (token_in(first + 1, ":") && span_take(rest, "public private protected")) {
        scope->is_private = !token_in(first, "public");
        span_next(rest);
    } else if (token_in(first + 1, "<") && span_take(rest, "template")) {
        reader_take_generics(reader, rest, "<");
    } else if (span_take(rest, "namespace")) {
        read_namespace(reader, rest, *scope, token_in(first - 1, "inline"));
    } else if (token_in(first, "extern") && token_in(first + 2, "{")) {
        span_take_until(rest, "{");
        read_scope(reader, token_inside(span_next(rest)), *scope);
    } else {
        read_declaration(reader, rest, *scope);
    }
}

static void read_scope(Reader *reader, Span rest, CScope scope) {
    if (!reader_enter(reader)) {
        return;
    }
    while (!span_is_empty(rest)) {
        read_item(reader, &rest, &scope);
    }
    reader_leave(reader);
}

static void read_file(Reader *reader, Span file) {
    FOR_EACH_NESTED(token, file) {
        if (token->kind == TOKEN_DIRECTIVE) {
            read_directive(reader, token_inside(token));
        }
    }
    read_scope(reader, file, (CScope){0});
    /* A namespace owns its functions as a class owns static ones, until `using` frees them. */
    FOR_EACH_DEFINITION(function, reader) {
        if (function->owner && function->owner->is_open_namespace) {
            function->owner = NULL;
            function->is_constructor = false;
        }
    }
}

static const Quote quotes[] = {{"\"", QUOTE_DELIMITED, true, "R LR uR UR u8R"}, {0}};

static const TypeWords types[] = {
    {"const volatile restrict __restrict __restrict__ register static inline typename",
     .role = ROLE_QUALIFIER},
    {"void", .type = {.base = TYPE_VOID}},
    {"int short signed int8_t int16_t int32_t uint8_t uint16_t", .type = {.base = TYPE_INT}},
    {"long unsigned uint ulong size_t ssize_t ptrdiff_t int64_t uint32_t uint64_t intmax_t "
     "uintmax_t intptr_t uintptr_t __int128 __int128_t __uint128_t",
     .type = {.base = TYPE_LONG}},
    {"float double", .type = {.base = TYPE_DOUBLE}},
    {"bool _Bool", .type = {.base = TYPE_BOOL}},
    {"char", .type = {.base = TYPE_CHAR}},
    {"string string_view", .type = {.base = TYPE_STRING}},
    {"struct union function shared_ptr unique_ptr istream ostream FILE",
     .type = {.base = TYPE_UNSUPPORTED}},
    {"vector array list forward_list deque span valarray set multiset unordered_set "
     "unordered_multiset initializer_list",
     .role = ROLE_SEQUENCE},
    {"pair tuple", .role = ROLE_TUPLE},
    {"optional", .role = ROLE_OPTIONAL},
    {0},
};

static const Dialect c = {
    .syntax = {.quotes = quotes,
               .line_comment = "//",
               .has_block_comments = true,
               .has_directives = true,
               .has_attributes = true,
               .has_digit_separators = true},
    .read = read_file,
    .types = types,
    .pointers_are_arrays = true,
    .unwritten_result = TYPE_INT,
    .accessors = ". -> ::",
    .self_words = "this",
    .input_words = "stdin STDIN_FILENO cin wcin scanf scanf_s vscanf wscanf getchar getwchar "
                   "getchar_unlocked gets gets_s read mmap fopen fdopen ifstream",
};

Outline c_read_outline(Arena *arena, Text text) {
    return read_outline(arena, &c, text);
}

Outline cpp_read_outline(Arena *arena, Text text) {
    Dialect cpp = c;
    cpp.syntax.angle_breakers = "; { && || ? ==";
    cpp.char_pointers_are_strings = true;
    cpp.unwritten_result = TYPE_VOID;
    cpp.has_overloads = true;
    return read_outline(arena, &cpp, text);
}

CMain c_main_find(Text text) {
    SCOPED_ARENA(scratch);
    Span file = tokenize(&scratch, &c.syntax, text);
    FOR_EACH_TOKEN(token, file) {
        Span rest = {token, file.end};
        const Token *body =
            span_take(&rest, "main") && span_take(&rest, "(") ? span_take(&rest, "{") : NULL;
        if (body && body->is_closed) {
            return (CMain){token_in(token - 1, "void"), token_inside(body).end->text.data};
        }
    }
    return (CMain){0};
}
