#include "language/java/java_outline.h"

#include <string.h>

#include "source/reader.h"

/* The class that a member is in. */
typedef struct JavaScope {
    Name *class;
    const struct JavaScope *outer;
    bool is_public;
} JavaScope;

static const char *const modifiers = "public private protected static final abstract synchronized "
                                     "native strictfp default transient volatile sealed non -";

static void read_members(Reader *reader, Span rest, const JavaScope *scope);

static void skip_annotations(Span *rest) {
    while (span_take(rest, "@") && !token_in(span_first(*rest), "interface")) {
        do {
            span_take_word(rest);
        } while (span_take(rest, "."));
        span_take(rest, "(");
    }
}

static Span take_modifiers(Span *rest) {
    const Token *start = rest->start;
    do {
        skip_annotations(rest);
    } while (span_take(rest, modifiers));
    return (Span){start, rest->start};
}

/* Takes off a member: a field ends at its semicolon, and any other may end with a body. */
static Span take_member(Span *rest) {
    const Token *start = rest->start;
    span_take_until(rest, "; { =");
    if (token_in(span_first(*rest), "=")) {
        span_take_until(rest, ";");
    }
    span_take(rest, "{");
    Span member = {start, rest->start};
    span_take(rest, ";");
    return member;
}

/* Returns the class's name as the JVM spells it: Outer$Inner. */
static const char *class_name(Arena *arena, const JavaScope *scope) {
    const char *name = text_copy(arena, scope->class->text);
    return scope->outer->class ? string_printf(arena, "%s$%s", class_name(arena, scope->outer),
                                               name)
                               : name;
}

/* Of several classes with a `main`, Main comes first, then a public one, then the first that is not
 * nested. */
static void note_main(Reader *reader, const JavaScope *scope) {
    const char *name = class_name(reader->arena, scope);
    Outline *outline = &reader->outline;
    LIST_PUSH(reader->arena, &outline->main_classes, name);
    bool is_top_level = !scope->outer->class;
    const char *chosen = outline->main_class;
    bool is_better = !chosen || (is_top_level && (strchr(chosen, '$') || scope->is_public ||
                                                  text_is(scope->class->text, "Main")));
    if (is_better && !text_is(text_of(chosen), "Main")) {
        outline->main_class = name;
    }
}

static void read_method(Reader *reader, Span member, Span written, const JavaScope *scope) {
    Span rest = {written.end, member.end};
    reader_take_generics(reader, &rest, "<");
    Span before = span_take_until(&rest, "( = {");
    const Token *list = span_take(&rest, "(");
    if (!list && !span_is_empty(rest)) {
        /* An initializer cannot be the solution, but what it calls is a helper. */
        reader_add_function(reader, scope->class, rest.start, rest)->is_hidden = true;
    }
    if (!list || span_is_empty(before) || list[-1].kind != TOKEN_WORD || !span_find(rest, "{")) {
        return;
    }
    Definition *method = reader_add_function(reader, scope->class, list - 1, member);
    method->head = (Span){member.start, rest.start};
    method->result.tokens = (Span){before.start, list - 1};
    method->is_private = span_find(written, "private");
    method->is_static = span_find(written, "static");
    /* An enum's constant with a body looks like a method with no result. */
    method->is_hidden = span_is_empty(method->result.tokens) && !method->is_constructor;
    method->is_main = token_in(list - 1, "main") && token_in(before.start, "void");
    if (method->is_main && scope->class) {
        note_main(reader, scope);
    }
    Span parameters = token_inside(list);
    for (Span parameter; span_split(&parameters, ",", &parameter);) {
        take_modifiers(&parameter);
        declarator_add_parameter(reader, method, parameter);
    }
}

static void read_class(Reader *reader, Span rest, const JavaScope *outer, bool is_public) {
    JavaScope scope = {reader_add_class(reader, span_take_word(&rest), !outer->class), outer,
                       is_public};
    reader_take_generics(reader, &rest, "<");
    const Token *body = span_find(rest, "{");
    if (scope.class && body) {
        read_members(reader, token_inside(body), &scope);
    }
}

static void read_member(Reader *reader, Span *members, const JavaScope *scope) {
    skip_annotations(members);
    Span member = take_member(members);
    Span rest = member;
    Span written = take_modifiers(&rest);
    if (span_take(&rest, "package")) {
        reader->outline.package = span_spell(reader->arena, rest, NULL);
        reader->outline.package_end =
            (size_t)(text_end(members->start[-1].text) - reader->text.data);
    } else if (span_take(&rest, "import")) {
        span_take(&rest, "static");
        reader_add_import(reader, text_of(span_spell(reader->scratch, rest, NULL)));
        reader_define_imported(reader, span_is_empty(rest) ? NULL : rest.end - 1);
    } else if (span_take(&rest, "class interface enum record")) {
        read_class(reader, rest, scope, span_find(written, "public"));
    } else {
        read_method(reader, member, written, scope);
    }
}

static void read_members(Reader *reader, Span rest, const JavaScope *scope) {
    if (!reader_enter(reader)) {
        return;
    }
    while (!span_is_empty(rest)) {
        read_member(reader, &rest, scope);
    }
    reader_leave(reader);
}

static void read_file(Reader *reader, Span file) {
    read_members(reader, file, &(JavaScope){0});
}

static const Quote quotes[] = {{"\"\"\"", QUOTE_ESCAPED, .spans_lines = true}, {0}};

static const TypeWords types[] = {
    {"final extends super", .role = ROLE_QUALIFIER},
    {"void Void", .type = {.base = TYPE_VOID}},
    {"int Integer short Short byte Byte", .type = {.base = TYPE_INT}},
    {"long Long", .type = {.base = TYPE_LONG}},
    {"double Double float Float", .type = {.base = TYPE_DOUBLE}},
    {"boolean Boolean", .type = {.base = TYPE_BOOL}},
    {"char Character", .type = {.base = TYPE_CHAR}},
    {"String CharSequence StringBuilder StringBuffer", .type = {.base = TYPE_STRING}},
    {"Object Number BigInteger BigDecimal Map HashMap TreeMap LinkedHashMap SortedMap",
     .type = {.base = TYPE_ANY}},
    {"Runnable Function Comparator Iterator Scanner", .type = {.base = TYPE_UNSUPPORTED}},
    {"List ArrayList LinkedList Vector Stack Queue Deque ArrayDeque PriorityQueue "
     "Collection Iterable Set HashSet TreeSet LinkedHashSet SortedSet",
     .role = ROLE_SEQUENCE},
    {"Pair Entry", .role = ROLE_TUPLE},
    {"Optional", .role = ROLE_OPTIONAL},
    {0},
};

static const Dialect java = {
    .syntax = {.quotes = quotes,
               .line_comment = "//",
               .has_block_comments = true,
               .angle_breakers = "; { && || = == ->"},
    .read = read_file,
    .types = types,
    .unwritten_result = TYPE_VOID,
    .accessors = ". ::",
    .self_words = "this",
    .has_overloads = true,
    .convention = CALLS_GATHER_REST,
    .input_words = "in console readln FileInputStream FileReader File Files",
    .sees_outer_methods = true,
    .variables_are_apart = true,
    .fields_are_apart = true,
};

Outline java_read_declarations(Arena *arena, Text text) {
    return read_outline(arena, &java, text);
}
