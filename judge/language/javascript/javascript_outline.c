#include "language/javascript/javascript_outline.h"

#include <ctype.h>

#include "source/reader.h"

/* A function as an expression or a declaration writes it, before it is bound to a name. */
typedef struct Callable {
    const Token *own_name;
    Span parameters;
    Span result;
    const Token *head_end;
    const Token *end;
    bool has_body;
} Callable;

/* The name that a value is being assigned to. */
typedef struct Binding {
    Name *owner;
    const Token *name; /* NULL for the module's default export */
    Span statement;
    Span modifiers;
} Binding;

static const char *const member_modifiers =
    "public private protected static readonly async override abstract declare get set * #";
static const char *const words_that_continue =
    "in instanceof as satisfies extends implements else catch finally from";
static const char *const words_that_need_more =
    "const let var new export default extends function class typeof instanceof in else";

static bool starts_statement(const Token *token) {
    const Token *before = token - 1;
    bool is_generator = token_in(token, "*") && token_in(before, "}");
    bool can_start = token->kind == TOKEN_SYMBOL ? is_generator || token_in(token, "# @ ++ -- !")
                                                 : !token_in(token, words_that_continue);
    bool can_end = before->kind == TOKEN_SYMBOL
                       ? before->closes_group || token_in(before, "++ -- !")
                       : !token_in(before, words_that_need_more);
    return can_start && can_end && (token->starts_line || token_in(before, "}"));
}

/* Takes off a result type, in which a brace after an operator is an object type, not the body. */
static Span take_result(Span *rest, bool is_arrow) {
    const Token *start = rest->start;
    while (!span_is_empty(*rest) && !(is_arrow && token_in(rest->start, "=>")) &&
           !(token_in(rest->start, "{") && !token_in(rest->start - 1, ": | & =>"))) {
        span_next(rest);
    }
    return (Span){start, rest->start};
}

/* Parses `<T>(parameters): result`, and then a body or an arrow. */
static bool parse_signature(Reader *reader, Span rest, bool is_arrow, Callable *callable) {
    reader_take_generics(reader, &rest, "<");
    const Token *list = is_arrow ? span_take_word(&rest) : NULL;
    if (list) {
        callable->parameters = (Span){list, list + 1};
    } else if (token_in(span_first(rest), "(")) {
        callable->parameters = token_inside(span_next(&rest));
    } else {
        return false;
    }
    if (span_take(&rest, ":")) {
        callable->result = take_result(&rest, is_arrow);
    }
    callable->head_end = rest.start;
    callable->has_body = span_take(&rest, is_arrow ? "=>" : "{");
    callable->end = is_arrow ? rest.end : rest.start;
    return callable->has_body || !is_arrow;
}

static bool parse_function(Reader *reader, Span rest, Callable *callable) {
    span_take(&rest, "async");
    bool is_arrow = !span_take(&rest, "function");
    if (!is_arrow) {
        span_take(&rest, "*");
        callable->own_name = span_take_word(&rest);
    }
    return parse_signature(reader, rest, is_arrow, callable);
}

static void read_parameter(Reader *reader, Definition *function, Span item) {
    while (token_in(span_first(item), "public private protected readonly override") &&
           item.start[1].kind == TOKEN_WORD) {
        span_next(&item);
    }
    WrittenParameter parameter = {.takes_the_rest = span_take(&item, "...")};
    const Token *name = span_next(&item);
    if (name->kind == TOKEN_NONE || token_in(name, "this")) {
        return;
    }
    parameter.name = name->kind == TOKEN_WORD ? name : NULL;
    parameter.is_optional = span_take(&item, "?") || span_find(item, "=");
    if (span_take(&item, ":")) {
        parameter.type.tokens = span_take_until(&item, "=");
    }
    reader_add_parameter(reader, function, parameter);
}

static Definition *add_for_binding(Reader *reader, Binding binding, const Callable *callable) {
    Span extent = {callable->parameters.start, callable->end};
    const Token *name = binding.name ? binding.name : callable->own_name;
    if (!name) {
        Name *unnamed = reader_intern(reader, text_of("default"));
        return reader_add_named(reader, NULL, unnamed, binding.statement.start, extent);
    }
    if (binding.owner && token_in(name, "constructor")) {
        return reader_add_named(reader, binding.owner, binding.owner, name, extent);
    }
    return reader_add_function(reader, binding.owner, name, extent);
}

static void add_function(Reader *reader, Binding binding, const Callable *callable) {
    Definition *function = add_for_binding(reader, binding, callable);
    function->head = (Span){binding.statement.start, callable->head_end};
    function->result.tokens = callable->result;
    function->is_private = span_find(binding.modifiers, "private protected #");
    function->is_static = span_find(binding.modifiers, "static");
    function->is_hidden = !callable->has_body || span_find(binding.modifiers, "get set");
    Span rest = callable->parameters;
    for (Span item; span_split(&rest, ",", &item);) {
        read_parameter(reader, function, item);
    }
    if (function->parameters.count == 0 && span_mentions(function->extent, "arguments")) {
        reader_add_parameter(reader, function, (WrittenParameter){.takes_the_rest = true});
    }
}

/* Reads a method, or a field or property that holds a function. */
static void read_member(Reader *reader, Name *owner, Span member, const char *assigner) {
    Span rest = member;
    while (token_in(span_first(rest), member_modifiers) && !token_in(rest.start + 1, "( < = :")) {
        span_next(&rest);
    }
    Binding binding = {
        .owner = owner, .statement = member, .modifiers = {member.start, rest.start}};
    binding.name = span_take_word(&rest);
    Callable callable = {0};
    Span value = rest;
    span_cut(&value, assigner);
    if (binding.name && (parse_signature(reader, rest, false, &callable) ||
                         parse_function(reader, value, &callable))) {
        add_function(reader, binding, &callable);
    }
}

/* `rest` follows the keyword. Returns where the class ends. */
static const Token *read_class(Reader *reader, const Token *name, Span rest) {
    const Token *own_name = token_in(span_first(rest), "extends") ? NULL : span_take_word(&rest);
    Name *class = reader_add_class(reader, name ? name : own_name, true);
    reader_take_generics(reader, &rest, "<");
    span_take_until(&rest, "{");
    Span members = token_inside(span_next(&rest));
    while (class && !span_is_empty(members)) {
        read_member(reader, class, span_take_statement(&members, starts_statement), "=");
    }
    return rest.start;
}

/* Reads a function or a class. Any other value counts as top-level code. */
static void read_value(Reader *reader, Binding binding, Span value) {
    Callable callable = {0};
    Span rest = value;
    if (!binding.owner && span_take(&rest, "class")) {
        value.start = read_class(reader, binding.name, rest);
    } else if (parse_function(reader, value, &callable) &&
               !(binding.name && token_in(callable.end, "( ."))) {
        add_function(reader, binding, &callable);
        value.start = callable.end;
    } else {
        reader_add_variable(reader, binding.owner, binding.name, value);
    }
    reader_add_code(reader, value);
}

/* Defines the names that a pattern or an import clause binds: in `{a: b, c as d, e = 1}`, b, d and
 * e. */
static void define_bound(Reader *reader, Span pattern, bool is_imported) {
    FOR_EACH_NESTED(token, pattern) {
        bool is_bound = !token_in(token + 1, ": as") || token + 1 == pattern.end;
        if (is_bound && !token_in(token, "as type") && !token_in(token - 1, "= .")) {
            (is_imported ? reader_define_imported : reader_define)(reader, token);
        }
    }
}

static void read_variables(Reader *reader, Span statement, Span rest) {
    for (Span item; span_split(&rest, ",", &item); statement.start = rest.start) {
        const Token *name = span_next(&item);
        span_cut(&item, "=");
        bool is_imported = token_in(span_first(item), "require");
        define_bound(reader, (Span){name, token_after(name)}, is_imported);
        bool only_imports = is_imported && item.start + 4 >= item.end;
        if (name->kind == TOKEN_WORD && !only_imports) {
            read_value(reader, (Binding){.name = name, .statement = statement}, item);
        } else if (!only_imports) {
            reader_add_code(reader, item);
        }
    }
}

/* Reads assignments to `f`, `X.prototype`, `module.exports`, or a member of the last two. */
static bool read_assignment(Reader *reader, Span statement) {
    Span rest = statement;
    Binding binding = {.statement = statement};
    const Token *first = span_first(rest);
    if (token_in(first + 1, ".") && token_in(first + 2, "prototype exports")) {
        binding.owner = token_in(first + 2, "prototype") ? reader_name(reader, first) : NULL;
        span_next(&rest);
        span_next(&rest);
    }
    if (span_take(&rest, "prototype exports globalThis global")) {
        binding.name = span_take(&rest, ".") ? span_take_word(&rest) : NULL;
    } else {
        binding.name = span_take_word(&rest);
    }
    if (!span_take(&rest, "=")) {
        return false;
    }
    if (!binding.name && token_in(span_first(rest), "{")) {
        for (Span members = token_inside(rest.start); !span_is_empty(members);) {
            read_member(reader, binding.owner, span_cut(&members, ","), ":");
        }
    } else if (binding.name || !binding.owner) {
        read_value(reader, binding, rest);
    }
    return true;
}

static void read_statement(Reader *reader, Span statement) {
    Span rest = statement;
    span_take_all(&rest, "export default abstract");
    const Token *first = span_first(rest);
    bool names_next = first[1].kind == TOKEN_WORD;
    if (token_in(first, "declare") && names_next) {
        return;
    }
    if (token_in(first + 1, "enum")) {
        span_take(&rest, "const");
    }
    if (!token_in(first + 1, "( .") && span_take(&rest, "import")) {
        define_bound(reader, span_take_until(&rest, "from ="), true);
    } else if (span_take(&rest, "const let var")) {
        read_variables(reader, statement, rest);
    } else if (names_next && span_take(&rest, "type interface enum namespace")) {
        const Token *name = span_take_word(&rest);
        reader_take_generics(reader, &rest, "<");
        reader_add_alias(reader, name, span_take(&rest, "=") ? rest : (Span){0}, true);
    } else if (token_in(first, "function class") || token_in(first + 1, "function") ||
               token_in(first - 1, "default")) {
        read_value(reader, (Binding){.statement = statement}, rest);
    } else if (!read_assignment(reader, rest)) {
        reader_add_code(reader, rest);
    }
}

static void make_constructor(Reader *reader, Definition *function) {
    Name *class = reader_add_class(reader, function->name_token, true);
    if (class) {
        function->owner = class;
        function->is_constructor = true;
        class->class_token = NULL; /* a function is hoisted, so it may follow its methods */
    }
}

/* A function is a class's constructor if its prototype is given methods, or if it has a capital
 * and uses `this`. */
static void find_constructors(Reader *reader) {
    FOR_EACH_DEFINITION(item, reader) {
        Name *class = item->owner;
        if (!class && isupper((unsigned char)item->name->text.data[0]) &&
            span_mentions(item->extent, "this")) {
            make_constructor(reader, item);
        }
        FOR_EACH_NAMESAKE(function, class ? class->definition : NULL) {
            if (!function->owner) {
                make_constructor(reader, function);
            }
        }
    }
}

static void read_file(Reader *reader, Span file) {
    for (Span rest = file; !span_is_empty(rest);) {
        read_statement(reader, span_take_statement(&rest, starts_statement));
    }
    find_constructors(reader);
    FOR_EACH_NESTED(token, file) {
        const Token *keyword = token_in(token - 1, "(") ? token - 2 : token - 1;
        const char *keywords = keyword == token - 1 ? "from import" : "require import";
        if (token->kind == TOKEN_STRING && !token->inside && token_in(keyword, keywords)) {
            reader_add_import(reader, token_unquoted(token));
        }
    }
}

static const Quote quotes[] = {{"`", QUOTE_TEMPLATE, .spans_lines = true}, {0}};

static const TypeWords types[] = {
    {"readonly", .role = ROLE_QUALIFIER},
    {"void null undefined never", .type = {.base = TYPE_VOID}},
    {"number Number", .type = {.base = TYPE_DOUBLE}},
    {"bigint BigInt", .type = {.base = TYPE_LONG}},
    {"boolean Boolean true false", .type = {.base = TYPE_BOOL}},
    {"string String", .type = {.base = TYPE_STRING}},
    {"Int8Array Uint8Array Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array",
     .type = {.base = TYPE_DOUBLE, .depth = 1}},
    {"Object Record Map ReadonlyMap Partial Required Pick Omit ReturnType",
     .type = {.base = TYPE_ANY}},
    {"Array ReadonlyArray ArrayLike Set ReadonlySet Iterable", .role = ROLE_SEQUENCE},
    {"Readonly Promise NonNullable", .role = ROLE_WRAPPER},
    {0},
};

static const Dialect javascript = {
    .syntax = {.quotes = quotes,
               .line_comment = "//",
               .has_block_comments = true,
               .has_regexes = true},
    .read = read_file,
    .types = types,
    .accessors = ". ?. #",
    .self_words = "this",
    .declarers = "function class const let var",
    .last_definition_wins = true,
    .convention = CALLS_WITH_GAPS,
    .input_words = "stdin readFileSync readFile readSync read createReadStream createInterface",
    .input_and_output = "console stdin stdout readFileSync createInterface writeSync argv exit",
    .settings = "setFlagsFromString mixin",
};

Outline javascript_read_outline(Arena *arena, Text text) {
    return read_outline(arena, &javascript, text);
}

Outline typescript_read_outline(Arena *arena, Text text) {
    Dialect typescript = javascript;
    typescript.syntax.angle_breakers = "; && || const let var function class";
    return read_outline(arena, &typescript, text);
}
