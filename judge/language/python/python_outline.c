#include "language/python/python_outline.h"

#include <limits.h>

#include "source/reader.h"

static void read_block(Reader *reader, Span rest, Name *class);

/* Takes off a line, and the lines indented under it. */
static Span take_statement(Span *rest) {
    const Token *first = span_next(rest);
    while (!span_is_empty(*rest) &&
           !(rest->start->starts_line && rest->start->indent <= first->indent)) {
        span_next(rest);
    }
    return (Span){first, rest->start};
}

static bool starts_line(const Token *token) {
    return token->starts_line;
}

/* The commas in a default such as `lambda a, b: a` do not separate parameters. */
static Span take_parameter(Span *rest) {
    Span parameter = span_take_until(rest, ", lambda");
    if (span_take(rest, "lambda")) {
        span_take_until(rest, ":");
        parameter.end = span_take_until(rest, ",").end;
    }
    span_next(rest);
    return parameter;
}

static void read_parameters(Reader *reader, Definition *function, Span rest, bool has_receiver) {
    bool is_past_star = false;
    while (!span_is_empty(rest)) {
        Span item = take_parameter(&rest);
        Span stars = span_take_all(&item, "*");
        const Token *name = span_take_word(&item);
        bool is_keyword_only = is_past_star;
        is_past_star |= !span_is_empty(stars);
        function->takes_any_keyword |= stars.end - stars.start > 1;
        if (!name || stars.end - stars.start > 1) {
            continue;
        }
        if (has_receiver && !function->receiver && span_is_empty(stars)) {
            function->receiver = name;
            continue;
        }
        span_take(&item, ":");
        WrittenParameter parameter = {.name = name, .takes_the_rest = !span_is_empty(stars)};
        parameter.is_keyword_only = is_keyword_only;
        parameter.type.tokens = span_take_until(&item, "=");
        parameter.is_optional = !span_is_empty(item);
        reader_add_parameter(reader, function, parameter);
    }
}

static Definition *add_function(Reader *reader, Name *class, const Token *name, Span extent) {
    if (class && token_in(name, "__init__")) {
        return reader_add_named(reader, class, class, name, extent);
    }
    Definition *function = reader_add_function(reader, class, name, extent);
    function->is_private = text_starts_with(name->text, "_");
    return function;
}

static void read_def(Reader *reader, Span statement, Span decorators, Name *class) {
    Span rest = statement;
    span_take_all(&rest, "async def");
    const Token *name = span_take_word(&rest);
    if (!name) {
        return;
    }
    reader_take_generics(reader, &rest, "[");
    const Token *list = span_take(&rest, "(");
    Definition *function = add_function(reader, class, name, (Span){decorators.start, rest.end});
    function->is_static = span_find(decorators, "staticmethod classmethod");
    function->is_hidden = span_find(decorators, "property cached_property setter overload");
    if (span_take(&rest, "->")) {
        function->result.tokens = span_take_until(&rest, ":");
    }
    function->head = (Span){statement.start, rest.start};
    if (list) {
        bool has_receiver = class && !span_find(decorators, "staticmethod");
        read_parameters(reader, function, token_inside(list), has_receiver);
    }
}

static void read_class(Reader *reader, Span rest, bool is_top_level) {
    const Token *name = span_take_word(&rest);
    Span bases = span_cut(&rest, ":");
    if (span_mentions(bases, "TypedDict")) {
        reader_add_alias(reader, name, (Span){0}, is_top_level);
    } else if (name) {
        read_block(reader, rest, reader_add_class(reader, name, is_top_level));
    }
}

/* `a, (b, *c)` defines three names; `a.b` and `a[i]` define none. */
static void define_targets(Reader *reader, Span targets) {
    for (const Token *token = targets.start; token < targets.end; token++) {
        if (token_in(token, "[") && !token->starts_line && !token_in(token - 1, ", ( [")) {
            token += token->inside;
        } else if (!token_in(token - 1, ".") && !token_in(token + 1, ". [")) {
            reader_define(reader, token);
        }
    }
}

static void read_assignment(Reader *reader, Span statement, Name *class) {
    Span value = statement;
    Span targets = span_cut(&value, "=");
    targets = span_take_until(&targets, ":");
    bool is_one_name = targets.start + 1 == targets.end && targets.start->kind == TOKEN_WORD;
    if (is_one_name && span_take(&value, "lambda")) {
        Definition *function = add_function(reader, class, statement.start, statement);
        read_parameters(reader, function, span_take_until(&value, ":"), class != NULL);
        function->head = (Span){statement.start, value.start};
        return;
    }
    if (is_one_name) {
        reader_add_variable(reader, class, targets.start, value);
    }
    if (class) {
        return;
    }
    if (is_one_name) {
        reader_add_alias(reader, targets.start, span_find(value, "(") ? (Span){0} : value, false);
    }
    do {
        define_targets(reader, targets);
        targets = span_take_until(&value, "= lambda");
    } while (span_take(&value, "="));
    reader_add_code(reader, statement);
}

/* Returns the items after `import`, without their parentheses. */
static Span imported_items(Span rest) {
    span_cut(&rest, "import");
    return token_in(span_first(rest), "(") ? token_inside(rest.start) : rest;
}

static void read_simple(Reader *reader, Span statement, Name *class) {
    const Token *first = span_first(statement);
    if (token_in(first, "type") && first[1].kind == TOKEN_WORD) {
        span_cut(&statement, "=");
        reader_add_alias(reader, first + 1, statement, !class);
    } else if (span_find(statement, "=")) {
        read_assignment(reader, statement, class);
    } else if (!class && token_in(first, "import from")) {
        Span items = imported_items(statement);
        for (Span item; span_split(&items, ",", &item);) {
            reader_define_imported(reader, span_find(item, "as") ? item.end - 1 : span_first(item));
        }
    } else if (!class) {
        reader_add_code(reader, statement);
    }
}

/* The body of an `if`, a loop or the like is in the same scope as the statement itself. */
static void read_compound(Reader *reader, Span rest, Name *class) {
    Span head = span_cut(&rest, ":");
    if (!class) {
        reader_add_code(reader, head);
        if (span_take(&head, "for")) {
            define_targets(reader, span_take_until(&head, "in"));
        }
        const Token *as = span_find(head, "as");
        reader_define(reader, as ? as + 1 : NULL);
    }
    read_block(reader, rest, class);
}

static void read_statement(Reader *reader, Span statement, Span decorators, Name *class) {
    const Token *first = statement.start;
    if (token_in(first, "def") || (token_in(first, "async") && token_in(first + 1, "def"))) {
        read_def(reader, statement, decorators, class);
    } else if (span_take(&statement, "class")) {
        read_class(reader, statement, !class);
    } else if (token_in(first, "if elif else for while try except finally with")) {
        read_compound(reader, statement, class);
    } else {
        while (!span_is_empty(statement)) {
            read_simple(reader, span_take_statement(&statement, starts_line), class);
        }
    }
}

static void read_block(Reader *reader, Span rest, Name *class) {
    if (!reader_enter(reader)) {
        return;
    }
    while (!span_is_empty(rest)) {
        Span decorators = {rest.start, rest.start};
        while (token_in(span_first(rest), "@")) {
            decorators.end = take_statement(&rest).end;
        }
        if (!span_is_empty(rest)) {
            read_statement(reader, take_statement(&rest), decorators, class);
        }
    }
    reader_leave(reader);
}

/* In `from package import name`, the name may be a module too. */
static void list_import(Reader *reader, Span statement) {
    Span rest = statement;
    const char *package = "";
    if (span_take(&rest, "from")) {
        package = span_spell(reader->scratch, span_take_until(&rest, "import"), NULL);
    }
    Text prefix = text_of(package);
    if (span_is_empty(rest) || prefix.size > NAME_MAX) {
        return;
    }
    reader_add_import(reader, prefix);
    const char *dot = !prefix.size || text_ends_with(prefix, ".") ? "" : ".";
    Span items = imported_items(rest);
    for (Span item; span_split(&items, ",", &item);) {
        if (span_first(item)->kind == TOKEN_WORD) {
            char *module = span_spell(reader->scratch, span_take_until(&item, "as"), NULL);
            char *path = string_printf(reader->scratch, "%s%s%s", package, dot, module);
            reader_add_import(reader, text_of(path));
        }
    }
}

static void read_file(Reader *reader, Span file) {
    read_block(reader, file, NULL);
    /* Imports count wherever they are, in a function's body too. */
    for (Span rest = file; !span_is_empty(rest);) {
        const Token *first = rest.start;
        if (token_in(first, "import from") && (first->starts_line || token_in(first - 1, "; :"))) {
            list_import(reader, span_take_statement(&rest, starts_line));
        } else {
            span_next(&rest);
        }
    }
}

static const char formatted[] = "f F rf rF Rf RF fr fR Fr FR";
static const char plain[] = "r R b B u U rb rB Rb RB br bR Br BR";

static const Quote quotes[] = {
    {"\"\"\"", QUOTE_ESCAPED, .spans_lines = true},
    {"'''", QUOTE_ESCAPED, .spans_lines = true},
    {"\"\"\"", QUOTE_ESCAPED, true, plain},
    {"'''", QUOTE_ESCAPED, true, plain},
    {"\"", QUOTE_ESCAPED, false, plain},
    {"'", QUOTE_ESCAPED, false, plain},
    {"\"\"\"", QUOTE_FORMATTED, true, formatted},
    {"'''", QUOTE_FORMATTED, true, formatted},
    {"\"", QUOTE_FORMATTED, false, formatted},
    {"'", QUOTE_FORMATTED, false, formatted},
    {0},
};

static const TypeWords types[] = {
    {"None NoReturn", .type = {.base = TYPE_VOID}},
    {"int", .type = {.base = TYPE_LONG}},
    {"float", .type = {.base = TYPE_DOUBLE}},
    {"bool", .type = {.base = TYPE_BOOL}},
    {"str", .type = {.base = TYPE_STRING}},
    {"Any AnyStr Dict DefaultDict OrderedDict Counter Mapping MutableMapping Literal Hashable "
     "Number Real Decimal Fraction",
     .type = {.base = TYPE_ANY}},
    {"Callable", .type = {.base = TYPE_UNSUPPORTED}},
    {"list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence "
     "Iterable Collection Iterator Generator",
     .role = ROLE_SEQUENCE},
    {"tuple Tuple", .role = ROLE_TUPLE},
    {"Annotated Final", .role = ROLE_WRAPPER},
    {"Optional", .role = ROLE_OPTIONAL},
    {"Union", .role = ROLE_UNION},
    {0},
};

static const Dialect python = {
    .syntax = {.quotes = quotes, .line_comment = "#", .empty_statement = "pass"},
    .read = read_file,
    .types = types,
    .square_brackets = SQUARE_HOLD_ARGUMENTS,
    .strings_hold_types = true,
    .accessors = ".",
    .declarers = "def class for as lambda",
    .last_definition_wins = true,
    .convention = CALLS_WITH_KEYWORDS,
    .input_words = "input raw_input stdin __stdin__ open fdopen read fileinput FileIO read_text",
    .input_and_output = "input raw_input print stdin stdout open argv exit",
    .settings = "setrecursionlimit set_int_max_str_digits stack_size setrlimit seed path disable "
                "filterwarnings simplefilter basicConfig heapify heappush shuffle testmod",
};

Outline python_read_outline(Arena *arena, Text text) {
    return read_outline(arena, &python, text);
}
