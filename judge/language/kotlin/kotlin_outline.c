#include "language/kotlin/kotlin_outline.h"

#include <ctype.h>

#include "base/path.h"
#include "source/reader.h"

/* The class or object that a member is in. */
typedef struct KotlinScope {
    Name *class;
    const char *jvm_name; /* Outer$Inner */
} KotlinScope;

/* Any of these may also be a variable's name. */
static const char modifiers[] =
    "public private protected internal open final abstract override sealed data enum annotation "
    "inner value companion const lateinit inline tailrec operator infix suspend external";

static void read_members(Reader *reader, Span rest, const KotlinScope *scope);

static bool is_modifier(const Token *token) {
    return (token_in(token, modifiers) &&
            (token[1].kind == TOKEN_WORD || token_in(token + 1, "@"))) ||
           (token_in(token, "fun") && token_in(token + 1, "interface"));
}

/* The forms are `@a.B`, `@B(1)`, `@file:B` and `@[B C]`. */
static void skip_annotation(Span *rest) {
    do {
        span_next(rest);
    } while (span_take(rest, ". :"));
    span_take(rest, "(");
}

static Span take_modifiers(Span *rest) {
    const Token *start = rest->start;
    while (token_in(span_first(*rest), "@") || is_modifier(span_first(*rest))) {
        if (token_in(span_next(rest), "@")) {
            skip_annotation(rest);
        }
    }
    return (Span){start, rest->start};
}

/* A declaration needs no semicolon, so it ends where the next one starts. */
static bool starts_declaration(const Token *token) {
    if (token_in(token, "fun val var class interface typealias import")) {
        bool is_quoted = token_in(token - 1, "`") && token_in(token + 1, "`");
        return !is_quoted && !token_in(token - 1, ". :: =");
    }
    return (token->starts_line || token_in(token - 1, "}")) &&
           (is_modifier(token) || token_in(token, "@ constructor") ||
            (token_in(token, "init") && token_in(token + 1, "{")) ||
            (token_in(token, "object") && token[1].kind == TOKEN_WORD));
}

/* Returns the last word before `end`, which may be in backticks; NULL if there is none. */
static const Token *name_before(const Token *end) {
    const Token *name = token_in(end - 1, "`") ? end - 2 : end - 1;
    return name->kind == TOKEN_WORD ? name : NULL;
}

/* Arguments are passed by position, so a default counts only if all the later parameters have one.
 */
static void read_parameters(Reader *reader, Definition *function, const Token *list) {
    Span parameters = token_inside(list);
    for (Span rest; span_split(&parameters, ",", &rest);) {
        take_modifiers(&rest);
        Span before = span_cut(&rest, ":");
        WrittenParameter parameter = {.name = name_before(before.end),
                                      .type.tokens = span_take_until(&rest, "="),
                                      .takes_the_rest = span_find(before, "vararg")};
        parameter.is_optional = !span_is_empty(rest);
        reader_add_parameter(reader, function, parameter);
    }
    bool may_be_left_out = true;
    for (size_t i = function->parameters.count; i-- > 0;) {
        may_be_left_out = function->parameters.items[i].is_optional &= may_be_left_out;
    }
}

/* A `main` outside any class comes first, and is noted with no class. */
static void note_main(Reader *reader, const KotlinScope *scope) {
    Outline *outline = &reader->outline;
    if (!scope->class || !outline->is_program) {
        outline->main_class = scope->jvm_name;
    }
    outline->is_program = true;
}

/* `rest` is what follows `fun`. An extension function cannot be the solution. */
static void read_function(Reader *reader, Span written, Span rest, const KotlinScope *scope) {
    Span extent = {written.start, rest.end};
    reader_take_generics(reader, &rest, "<");
    Span before = span_take_until(&rest, "(");
    const Token *list = span_take(&rest, "(");
    if (!list || span_is_empty(before) || !name_before(list)) {
        return;
    }
    Definition *function = reader_add_function(reader, scope->class, name_before(list), extent);
    if (span_take(&rest, ":")) {
        function->result.tokens = span_take_until(&rest, "= { where");
    }
    function->head = (Span){written.end, rest.start};
    function->infers_result = token_in(span_first(rest), "=");
    function->is_private = span_find(written, "private");
    function->is_hidden =
        span_find(before, ". ?.") || span_find(written, "suspend") || !span_find(rest, "= {");
    read_parameters(reader, function, list);
    function->is_main = token_in(function->name_token, "main") && function->parameters.count < 2;
    if (function->is_main) {
        note_main(reader, scope);
    }
}

/* `at` is the class's name or the word `constructor`, and `rest` is what follows it. */
static void read_constructor(Reader *reader, Name *class, const Token *at, Span rest) {
    const Token *list = span_take(&rest, "(");
    if (list && class) {
        Definition *constructor = reader_add_named(reader, class, class, at, (Span){at, rest.end});
        constructor->head = (Span){at, rest.start};
        read_parameters(reader, constructor, list);
    }
}

/* A companion object is a class of its own in the JVM, which is named after the one around it. */
static KotlinScope enter_class(Reader *reader, const Token *name, const KotlinScope *outer) {
    Text own = name ? name->text : text_of("Companion");
    const char *jvm_name =
        string_printf(reader->arena, "%s%s%.*s", outer->class ? outer->jvm_name : "",
                      outer->class ? "$" : "", TEXT_FORMAT(own));
    Name *class = name ? reader_add_class(reader, name, !outer->class)
                       : reader_intern(reader, text_of(jvm_name));
    return (KotlinScope){class, jvm_name};
}

static void read_class(Reader *reader, Span rest, const KotlinScope *outer) {
    const Token *name = span_take_word(&rest);
    KotlinScope scope = enter_class(reader, name, outer);
    reader_take_generics(reader, &rest, "<");
    take_modifiers(&rest);
    span_take(&rest, "constructor");
    Span header = span_take_until(&rest, "{");
    if (name) {
        read_constructor(reader, scope.class, name, header);
    }
    if (!span_is_empty(rest)) {
        read_members(reader, token_inside(rest.start), &scope);
    }
}

static void read_import(Reader *reader, Span rest) {
    Span path = {rest.start, span_find(rest, "as") ? span_find(rest, "as") : rest.end};
    reader_add_import(reader, text_of(span_spell(reader->scratch, path, NULL)));
    /* A name with no package is the solver's own class, or a site's. */
    reader_define_imported(reader, span_find(rest, ". as") ? rest.end - 1 : NULL);
}

static void read_alias(Reader *reader, Span rest) {
    const Token *name = span_first(span_cut(&rest, "="));
    reader_add_alias(reader, name, rest, true);
}

/* An initializer cannot be the solution, but what it calls is a helper. */
static void read_initializer(Reader *reader, Span rest, const KotlinScope *scope) {
    span_take_until(&rest, "= { (");
    if (!span_is_empty(rest)) {
        Name *mark = reader_name(reader, rest.start);
        reader_add_named(reader, scope->class, mark, rest.start, rest)->is_hidden = true;
    }
}

static void read_member(Reader *reader, Span *members, const KotlinScope *scope) {
    Span written = take_modifiers(members);
    Span rest = span_take_statement(members, starts_declaration);
    const Token *keyword = span_next(&rest);
    if (token_in(keyword, "fun")) {
        read_function(reader, written, rest, scope);
    } else if (token_in(keyword, "class interface object")) {
        read_class(reader, rest, scope);
    } else if (token_in(keyword, "constructor")) {
        read_constructor(reader, scope->class, keyword, rest);
    } else if (token_in(keyword, "import")) {
        read_import(reader, rest);
    } else if (token_in(keyword, "typealias")) {
        read_alias(reader, rest);
    } else {
        read_initializer(reader, rest, scope);
    }
}

static void read_members(Reader *reader, Span rest, const KotlinScope *scope) {
    if (!reader_enter(reader)) {
        return;
    }
    while (!span_is_empty(rest)) {
        read_member(reader, &rest, scope);
    }
    reader_leave(reader);
}

/* Takes off the annotations of the whole file. */
static Span take_file_annotations(Span *file) {
    const Token *start = file->start;
    while (token_in(span_first(*file), "@") && token_in(file->start + 1, "file")) {
        span_next(file);
        skip_annotation(file);
    }
    return (Span){start, file->start};
}

static void read_file(Reader *reader, Span file) {
    take_file_annotations(&file);
    if (span_take(&file, "package")) {
        Span name = span_take_statement(&file, starts_declaration);
        Text spelled = text_of(span_spell(reader->scratch, name, NULL));
        reader->outline.package = text_replace(reader->arena, spelled, "`", "");
    }
    reader->outline.package_end = span_is_empty(file)
                                      ? reader->text.size
                                      : (size_t)(file.start->text.data - reader->text.data);
    read_members(reader, file, &(KotlinScope){0});
}

static const Quote quotes[] = {
    {"\"\"\"", QUOTE_VERBATIM, .spans_lines = true},
    {"\"", .style = QUOTE_TEMPLATE},
    {0},
};

static const TypeWords types[] = {
    {"out in", .role = ROLE_QUALIFIER},
    {"Unit", .type = {.base = TYPE_VOID}},
    {"Int Short Byte Integer", .type = {.base = TYPE_INT}},
    {"Long", .type = {.base = TYPE_LONG}},
    {"Double Float", .type = {.base = TYPE_DOUBLE}},
    {"Boolean", .type = {.base = TYPE_BOOL}},
    {"Char", .type = {.base = TYPE_CHAR}},
    {"String CharSequence StringBuilder", .type = {.base = TYPE_STRING}},
    {"IntArray ShortArray ByteArray", .type = {.base = TYPE_INT, .depth = 1}},
    {"LongArray", .type = {.base = TYPE_LONG, .depth = 1}},
    {"DoubleArray FloatArray", .type = {.base = TYPE_DOUBLE, .depth = 1}},
    {"BooleanArray", .type = {.base = TYPE_BOOL, .depth = 1}},
    {"CharArray", .type = {.base = TYPE_CHAR, .depth = 1}},
    {"Any Number BigInteger BigDecimal Map MutableMap HashMap TreeMap LinkedHashMap SortedMap",
     .type = {.base = TYPE_ANY}},
    {"Runnable Comparator Iterator Sequence Scanner", .type = {.base = TYPE_UNSUPPORTED}},
    {"Array List MutableList ArrayList LinkedList Stack Queue Deque ArrayDeque PriorityQueue "
     "Collection MutableCollection Iterable Set MutableSet HashSet TreeSet LinkedHashSet SortedSet",
     .role = ROLE_SEQUENCE},
    {"Pair Triple", .role = ROLE_TUPLE},
    {0},
};

static const Dialect kotlin = {
    .syntax = {.quotes = quotes,
               .line_comment = "//",
               .has_block_comments = true,
               .nests_comments = true,
               .angle_breakers = "; { && || = == fun val var class if else"},
    .read = read_file,
    .types = types,
    .unwritten_result = TYPE_VOID,
    .marks_nullable_types = true,
    .accessors = ". ?. ::",
    .self_words = "this",
    .declarers = "val var fun",
    .has_overloads = true,
    .convention = CALLS_GATHER_REST,
    .input_words = "readLine readln readlnOrNull console FileInputStream FileReader File Files",
    .sees_outer_methods = true,
    .variables_are_apart = true,
    .fields_are_apart = true,
};

Outline kotlin_read_declarations(Arena *arena, Text text) {
    Outline outline = read_outline(arena, &kotlin, text);
    /* Without the backticks, `in` is a keyword. */
    outline.reads_input |= text_find(text, "`in`") != NULL;
    /* A `vararg` is written with the type of one argument. */
    FOR_EACH(function, &outline.functions) {
        FOR_EACH(parameter, &function->parameters) {
            parameter->type.depth += parameter->passing == PASS_THE_REST;
        }
    }
    return outline;
}

const char *kotlin_file_class(Arena *arena, const char *file_name, Text text) {
    SCOPED_ARENA(scratch);
    Span file = tokenize(&scratch, &kotlin.syntax, text);
    Span annotations = take_file_annotations(&file);
    FOR_EACH_WORD(word, annotations) {
        if (token_in(word, "JvmName") && word[2].kind == TOKEN_STRING) {
            return text_copy(arena, token_unquoted(word + 2));
        }
    }
    const char *stem = path_stem(arena, file_name);
    char *name = string_printf(arena, "%s%sKt", is_digit(stem[0]) ? "_" : "", stem);
    for (char *letter = name; *letter; letter++) {
        *letter = is_word_character(*letter) ? *letter : '_';
    }
    name[0] = (char)toupper((unsigned char)name[0]);
    return name;
}
