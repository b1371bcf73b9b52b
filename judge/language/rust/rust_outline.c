#include "language/rust/rust_outline.h"

#include "source/reader.h"

/* The `impl` that an item is in; zeroed at the top level. */
typedef struct RustScope {
    Name *owner;
    bool is_for_trait;
} RustScope;

static void read_items(Reader *reader, Span rest, RustScope scope);

/* Takes off an item's attributes. Returns false if they say that it is built only for tests. */
static bool take_attributes(Span *rest) {
    bool is_built = true;
    while (span_take(rest, "#")) {
        bool is_inner = span_take(rest, "!");
        Span attribute = token_inside(span_next(rest));
        if (!is_inner && token_in(span_first(attribute), "cfg test") &&
            span_mentions(attribute, "test") && !span_mentions(attribute, "not")) {
            is_built = false;
        }
    }
    return is_built;
}

/* Takes off what comes before an item's keyword. */
static void skip_qualifiers(Span *rest) {
    if (span_take(rest, "pub")) {
        span_take(rest, "(");
    }
    for (;;) {
        const Token *first = span_first(*rest);
        bool qualifies = token_in(first, "async unsafe extern") || first->kind == TOKEN_STRING ||
                         (token_in(first, "const") && token_in(first + 1, "fn unsafe"));
        if (!qualifies) {
            return;
        }
        span_next(rest);
    }
}

/* `r#type` is the name `type`. */
static const Token *take_name(Span *rest) {
    const Token *name = span_take_word(rest);
    return name && token_in(name, "r") && span_take(rest, "#") ? span_take_word(rest) : name;
}

static void read_parameter(Reader *reader, Definition *function, Span item) {
    take_attributes(&item);
    Span pattern = span_cut(&item, ":");
    if (span_find(pattern, "self")) {
        function->is_static = false;
        return;
    }
    span_take_all(&pattern, "mut ref &");
    reader_add_parameter(reader, function,
                         (WrittenParameter){take_name(&pattern), .type = {.tokens = item}});
}

/* `rest` follows the keyword. */
static void read_function(Reader *reader, Span item, Span rest, RustScope scope) {
    const Token *name = take_name(&rest);
    reader_take_generics(reader, &rest, "<");
    const Token *list = span_take(&rest, "(");
    if (!name || !list) {
        return;
    }
    Definition *function = reader_add_function(reader, scope.owner, name, item);
    if (span_take(&rest, "->")) {
        function->result.tokens = span_take_until(&rest, "{ where");
    }
    function->head = (Span){item.start, rest.start};
    function->is_static = true;
    function->is_private = scope.owner && !token_in(item.start, "pub");
    function->is_hidden = scope.is_for_trait || !span_find(rest, "{");
    function->is_constructor = scope.owner && token_in(name, "new");
    Span parameters = token_inside(list);
    for (Span parameter; span_split(&parameters, ",", &parameter);) {
        read_parameter(reader, function, parameter);
    }
}

/* The glue can call everything in the file. So a missing `pub` marks a helper only where another
 * function of the `impl` has one, and never marks a method that takes `self`. */
static void settle_privacy(Definition *first) {
    bool any_is_public = false;
    for (const Definition *function = first; function; function = function->next) {
        any_is_public |= !function->is_private;
    }
    for (Definition *function = first; function; function = function->next) {
        function->is_private &= any_is_public && function->is_static && !function->is_constructor;
    }
}

static void read_impl(Reader *reader, Span rest) {
    reader_take_generics(reader, &rest, "<");
    Span head = span_take_until(&rest, "{ where");
    const Token *body = span_find(rest, "{");
    RustScope scope = {.is_for_trait = span_find(head, "for")};
    FOR_EACH_TOKEN(token, head) {
        if (token->kind == TOKEN_WORD) {
            scope.owner = reader_name(reader, token);
        }
    }
    if (scope.owner && body) {
        const Definition *before = reader->last;
        read_items(reader, token_inside(body), scope);
        settle_privacy(before ? before->next : reader->first);
    }
}

/* A `use` binds each name that ends a path, and `self` binds the name before its braces. */
static void read_use(Reader *reader, Span tree) {
    FOR_EACH_NESTED(token, tree) {
        if (token_in(token, "{") && token_in(token - 1, "::") &&
            span_find(token_inside(token), "self")) {
            reader_define_imported(reader, token - 2);
        } else if (!token_in(token, "as self _") && !token_in(token + 1, ":: as")) {
            reader_define_imported(reader, token);
        }
    }
}

/* Reads any other item that has a name; `rest` follows the keyword. */
static void read_named(Reader *reader, const Token *keyword, Span rest) {
    span_take(&rest, "mut !");
    const Token *name = span_take_word(&rest);
    reader_take_generics(reader, &rest, "<");
    if (token_in(keyword, "struct enum union trait")) {
        reader_add_class(reader, name, true);
    } else if (token_in(keyword, "type") && span_take(&rest, "=")) {
        reader_add_alias(reader, name, rest, true);
    } else if (token_in(keyword, "const static mod macro_rules crate")) {
        reader_define(reader, name);
    }
    if (name && token_in(keyword, "mod") && span_is_empty(rest)) {
        reader_add_import(reader, name->text);
    }
}

static void read_item(Reader *reader, Span *items, RustScope scope) {
    bool is_built = take_attributes(items);
    const Token *start = items->start;
    skip_qualifiers(items);
    const Token *keyword = span_take_word(items);
    bool may_hold_braces = keyword && token_in(keyword, "use const static type");
    Span rest = span_take_until(items, may_hold_braces ? ";" : "; {");
    span_take(items, "{");
    rest.end = items->start;
    span_take(items, ";");
    if (!keyword || !is_built) {
        return;
    }
    if (token_in(keyword, "fn")) {
        read_function(reader, (Span){start, rest.end}, rest, scope);
    } else if (token_in(keyword, "impl")) {
        read_impl(reader, rest);
    } else if (token_in(keyword, "use")) {
        read_use(reader, rest);
    } else if (!scope.owner) {
        read_named(reader, keyword, rest);
    }
}

static void read_items(Reader *reader, Span rest, RustScope scope) {
    if (!reader_enter(reader)) {
        return;
    }
    while (!span_is_empty(rest)) {
        read_item(reader, &rest, scope);
    }
    reader_leave(reader);
}

static void read_file(Reader *reader, Span file) {
    read_items(reader, file, (RustScope){0});
}

static const Quote quotes[] = {
    {"\"", QUOTE_HASHED, true, "r br cr"},
    {"\"", QUOTE_ESCAPED, .spans_lines = true},
    {"\"", QUOTE_ESCAPED, true, "b c"},
    {"'", QUOTE_ESCAPED, false, "b"},
    {0},
};

static const TypeWords types[] = {
    {"mut const dyn impl", .role = ROLE_QUALIFIER},
    {"i8 i16 i32 u8 u16", .type = {.base = TYPE_INT}},
    {"i64 i128 isize u32 u64 u128 usize", .type = {.base = TYPE_LONG}},
    {"f32 f64", .type = {.base = TYPE_DOUBLE}},
    {"bool", .type = {.base = TYPE_BOOL}},
    {"char", .type = {.base = TYPE_CHAR}},
    {"String str", .type = {.base = TYPE_STRING}},
    {"HashMap BTreeMap Result", .type = {.base = TYPE_ANY}},
    {"Vec VecDeque LinkedList HashSet BTreeSet BinaryHeap", .role = ROLE_SEQUENCE},
    {"Box Rc Arc RefCell Cell", .role = ROLE_WRAPPER},
    {"Option", .role = ROLE_OPTIONAL},
    {0},
};

static const Dialect rust = {
    .syntax = {.quotes = quotes,
               .line_comment = "//",
               .has_block_comments = true,
               .nests_comments = true,
               .has_lifetimes = true,
               .angle_breakers = "; { && || == =>"},
    .read = read_file,
    .types = types,
    .unwritten_result = TYPE_VOID,
    .accessors = ". ::",
    .self_words = "self Self",
    .declarers = "fn let mut for",
    .fields_are_apart = true,
    .input_words = "stdin File read read_to_string",
};

Outline rust_read_outline(Arena *arena, Text text) {
    return read_outline(arena, &rust, text);
}
