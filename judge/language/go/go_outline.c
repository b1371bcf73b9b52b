#include "language/go/go_outline.h"

#include "source/reader.h"

/* A line ends a statement unless it ends in an operator. */
static bool starts_statement(const Token *token) {
    return token->starts_line && (token[-1].kind != TOKEN_SYMBOL || token[-1].closes_group);
}

/* Returns whether it is `name type`, and not a name or a type alone. */
static bool is_named(Span item) {
    const Token *first = span_take_word(&item);
    if (!first || span_is_empty(item) || token_in(first, "func map chan struct interface")) {
        return false;
    }
    const Token *second = span_next(&item);
    return !token_in(second, ".") && !(token_in(second, "[") && span_is_empty(item));
}

/* In `a, b int`, the type of `a` comes only later. In a list with no `name type` at all, each
 * item is a type. */
static void read_parameters(Reader *reader, Definition *function, Span rest) {
    size_t waiting = 0;
    for (Span item; span_split(&rest, ",", &item);) {
        const Token *name = is_named(item) ? span_next(&item) : NULL;
        WrittenParameter parameter = {
            name, {.tokens = item}, .takes_the_rest = token_in(span_first(item), "...")};
        reader_add_parameter(reader, function, parameter);
        for (; name && waiting < function->parameters.count; waiting++) {
            WrittenParameter *earlier = &function->parameters.items[waiting];
            earlier->name = earlier->name ? earlier->name : span_take_word(&earlier->type.tokens);
            earlier->type = parameter.type;
        }
    }
}

/* Takes off the result. A single one gives its type without its name, and several stay as a
 * tuple. */
static Span take_result(Span *rest) {
    const Token *start = rest->start;
    while (!span_is_empty(*rest) &&
           !(token_in(rest->start, "{") && !token_in(rest->start - 1, "struct interface"))) {
        span_next(rest);
    }
    Span result = {start, rest->start};
    if (token_in(span_first(result), "(") && !span_find(token_inside(start), ",")) {
        result = token_inside(start);
        result.start += is_named(result);
    }
    return result;
}

/* Returns the name in `T`, `*T` or `*T[K]`. */
static Name *type_named(Reader *reader, Span type) {
    span_take(&type, "*");
    const Token *name = span_take_word(&type);
    return name ? reader_name(reader, name) : NULL;
}

/* `rest` follows the keyword. */
static void read_function(Reader *reader, Span statement, Span rest) {
    Span receiver = span_take(&rest, "(") ? token_inside(statement.start + 1) : (Span){0};
    const Token *receiver_name = is_named(receiver) ? span_next(&receiver) : NULL;
    const Token *name = span_take_word(&rest);
    reader_take_generics(reader, &rest, "[");
    const Token *list = span_take(&rest, "(");
    if (!name || !list) {
        return;
    }
    Definition *function =
        reader_add_function(reader, type_named(reader, receiver), name, statement);
    function->receiver = receiver_name;
    function->result.tokens = take_result(&rest);
    function->head = (Span){statement.start, rest.start};
    function->is_hidden = !function->owner && token_in(name, "init _");
    function->is_constructor = false;
    if (!function->owner && token_in(name, "Constructor")) {
        function->owner = type_named(reader, function->result.tokens);
        function->is_constructor = function->owner != NULL;
    }
    read_parameters(reader, function, token_inside(list));
}

/* Without an alias, a package goes by the last part of its path that is not a version. */
static void read_import(Reader *reader, Span spec) {
    const Token *alias = span_first(spec)->kind == TOKEN_STRING ? NULL : span_next(&spec);
    if (span_first(spec)->kind != TOKEN_STRING) {
        return;
    }
    Text path = token_unquoted(spec.start);
    reader_add_import(reader, path);
    Token name = {.kind = TOKEN_NONE};
    for (Text part; text_split(&path, '/', &part);) {
        if (part.size && !(part.size > 1 && part.data[0] == 'v' && is_digit(part.data[1]))) {
            name = (Token){.text = part, .kind = TOKEN_WORD};
        }
    }
    reader_define_imported(reader, alias ? alias : &name);
}

static void read_type(Reader *reader, Span spec) {
    const Token *name = span_take_word(&spec);
    const Token *bracket = span_first(spec);
    if (token_in(bracket, "[") && bracket->inside > 1 && bracket[2].kind == TOKEN_WORD) {
        reader_take_generics(reader, &spec, "[");
    }
    span_take(&spec, "=");
    if (token_in(span_first(spec), "struct")) {
        reader_add_class(reader, name, true);
    } else {
        reader_add_alias(reader, name, spec, true);
    }
}

static void read_spec(Reader *reader, const Token *keyword, Span spec) {
    if (token_in(keyword, "import")) {
        read_import(reader, spec);
    } else if (token_in(keyword, "type")) {
        read_type(reader, spec);
    } else {
        do {
            reader_define(reader, span_next(&spec));
        } while (span_take(&spec, ","));
    }
}

static void read_statement(Reader *reader, Span statement) {
    Span rest = statement;
    const Token *keyword = span_next(&rest);
    if (token_in(keyword, "func")) {
        read_function(reader, statement, rest);
    } else if (token_in(keyword, "package") && span_first(rest)->kind == TOKEN_WORD) {
        Text name = rest.start->text;
        reader->outline.package = text_copy(reader->arena, name);
        reader->outline.package_end = (size_t)(text_end(name) - reader->text.data);
    } else if (token_in(keyword, "import type var const")) {
        Span specs = token_in(span_first(rest), "(") ? token_inside(rest.start) : rest;
        while (!span_is_empty(specs)) {
            read_spec(reader, keyword, span_take_statement(&specs, starts_statement));
        }
    }
}

static void read_file(Reader *reader, Span file) {
    while (!span_is_empty(file)) {
        read_statement(reader, span_take_statement(&file, starts_statement));
    }
}

static const Quote quotes[] = {{"`", QUOTE_VERBATIM, .spans_lines = true}, {0}};

static const TypeWords types[] = {
    {"int8 int16 int32 uint8 uint16", .type = {.base = TYPE_INT}},
    {"int int64 uint uint32 uint64 uintptr", .type = {.base = TYPE_LONG}},
    {"float32 float64", .type = {.base = TYPE_DOUBLE}},
    {"bool", .type = {.base = TYPE_BOOL}},
    {"byte rune", .type = {.base = TYPE_CHAR}},
    {"string", .type = {.base = TYPE_STRING}},
    {"func chan struct", .type = {.base = TYPE_UNSUPPORTED}},
    {0},
};

static const Dialect go = {
    .syntax = {.quotes = quotes, .line_comment = "//", .has_block_comments = true},
    .read = read_file,
    .types = types,
    .square_brackets = SQUARE_BEFORE_ITEM,
    .unwritten_result = TYPE_VOID,
    .accessors = ".",
    .declarers = "var const type",
    .convention = CALLS_GATHER_REST,
    .input_words = "Stdin Scan Scanf Scanln Read ReadFile Open NewFile",
};

Outline go_read_outline(Arena *arena, Text text) {
    return read_outline(arena, &go, text);
}
