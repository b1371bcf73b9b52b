/* Turns a type, as any of the languages writes it, into a Type, by the dialect's table of words.
 * Where pointers are arrays, a node starts at depth -1, so that `ListNode*` comes to depth 0. */
#include "source/reader.h"

#include <ctype.h>

#include "source/site_classes.h"

static const Type any = {.base = TYPE_ANY};
static const Type nothing = {.base = TYPE_VOID};
static const Type unsupported = {.base = TYPE_UNSUPPORTED};

/* A type of which only the first tokens have been read. */
typedef struct PartialType {
    Type type;
    bool has_base;
    int levels; /* of array around it */
} PartialType;

static Type map(Reader *reader, WrittenType written);

static Type map_span(Reader *reader, Span tokens) {
    return map(reader, (WrittenType){tokens, NULL});
}

static const TypeWords *find_words(const TypeWords *table, const Token *word) {
    while (table->words && !token_in(word, table->words)) {
        table++;
    }
    return table->words ? table : NULL;
}

static Type array_of(Type item, int levels) {
    Type array = {item.base, item.depth + levels, item.shape};
    if (item.base == TYPE_UNSUPPORTED || (item.base == TYPE_VOID && levels) ||
        array.depth > NESTING_LIMIT) {
        return unsupported;
    }
    return array;
}

static Type sequence_of(Type item) {
    return item.depth < 0 ? unsupported : array_of(item, 1);
}

/* Only nodes have null among their values, so any other type that admits it is no longer exact. */
static Type or_null(Type type) {
    bool stays = type_has_nodes(type) || type.base == TYPE_UNSUPPORTED || type.base == TYPE_VOID;
    return stays ? type : any;
}

/* Returns the type that covers all of the pieces. */
static Type map_choices(Reader *reader, Span pieces, const char *separator) {
    Type common = nothing;
    bool admits_null = false;
    for (Span piece; span_split(&pieces, separator, &piece);) {
        if (span_is_empty(piece) || (piece.start + 1 == piece.end && span_find(piece, "..."))) {
            continue;
        }
        Type type = map_span(reader, piece);
        if (type.base == TYPE_UNSUPPORTED) {
            return unsupported;
        }
        if (type.base == TYPE_VOID) {
            admits_null = true;
        } else {
            common = common.base == TYPE_VOID || type_equal(common, type) ? type : any;
        }
    }
    return admits_null ? or_null(common) : common;
}

static Type map_tuple(Reader *reader, Span items) {
    Type item = map_choices(reader, span_take_until(&items, ";"), ",");
    return sequence_of(item.base == TYPE_VOID ? any : item);
}

static Type map_known(Reader *reader, const TypeWords *words, Span arguments) {
    Span rest = arguments;
    Span first = span_take_until(&rest, ",");
    switch (words->role) {
    case ROLE_SEQUENCE:
        return sequence_of(map_span(reader, first));
    case ROLE_TUPLE:
        return map_tuple(reader, arguments);
    case ROLE_WRAPPER:
        return map_span(reader, first);
    case ROLE_OPTIONAL:
        return or_null(map_span(reader, first));
    case ROLE_UNION:
        return map_choices(reader, arguments, ",");
    default:
        return words->type;
    }
}

/* A CamelCase name that the file neither defines nor imports is a class that some site
 * supplies. */
static Type guess(const Reader *reader, const Name *name) {
    Text text = name->text;
    bool has_lower_case = false;
    for (size_t i = 0; i < text.size; i++) {
        has_lower_case |= islower((unsigned char)text.data[i]) != 0;
    }
    bool is_from_nowhere = name->meaning == MEANING_UNKNOWN && !reader->has_unseen_names;
    return is_from_nowhere && isupper((unsigned char)text.data[0]) && has_lower_case ? unsupported
                                                                                     : any;
}

/* C++ passes a NestedInteger by value, and C by a pointer, as it does every node. */
static Type node_of(const Reader *reader, const Shape *shape) {
    const Dialect *dialect = reader->dialect;
    bool is_pointer = dialect->pointers_are_arrays && !(shape->is_nested && dialect->has_overloads);
    return (Type){TYPE_NODE, is_pointer ? -1 : 0, shape};
}

static Type map_name(Reader *reader, const Token *word, Span arguments) {
    Name *name = reader_name(reader, word);
    const Shape *shape = shape_of_class(word->text);
    if (shape && shape_is_common(shape)) {
        return node_of(reader, shape);
    }
    if (name->meaning == MEANING_ALIAS) {
        name->meaning = MEANING_ALIAS_BEING_FOLLOWED;
        name->followed = map(reader, name->alias);
        name->meaning = MEANING_ALIAS_FOLLOWED;
    }
    if (name->meaning == MEANING_ALIAS_FOLLOWED) {
        return name->followed;
    }
    if (site_class_named(word->text)) {
        return node_of(reader, site_class_named(word->text));
    }
    if (name->meaning == MEANING_CLASS) {
        return unsupported;
    }
    const TypeWords *words = find_words(reader->dialect->types, word);
    return words ? map_known(reader, words, arguments) : guess(reader, name);
}

/* Of several words the last one decides (`long double`), unless it adds nothing (`long int`).
 * A `char` with a sign is a number. */
static void take_word(Reader *reader, const Token *word, Span *rest, PartialType *partial) {
    const Dialect *dialect = reader->dialect;
    const TypeWords *words = find_words(dialect->types, word);
    if (span_take(rest, ":: .") || (words && words->role == ROLE_QUALIFIER)) {
        return;
    }
    const Token *list = span_take(rest, dialect->square_brackets == SQUARE_AFTER_ITEM ? "<" : "[");
    Type type = map_name(reader, word, list ? token_inside(list) : (Span){0});
    if (span_take(rest, "::")) {
        type = any; /* a member type, as in vector<int>::iterator */
        span_next(rest);
    }
    bool adds_nothing = type_equal(type, any) || token_in(word, "int char");
    if (!partial->has_base || type_equal(partial->type, any) || !adds_nothing) {
        partial->type = type;
    }
    partial->has_base = true;
}

/* Maps a type that starts with a string or a bracket, and not with a name. */
static Type map_literal(Reader *reader, const Token *token) {
    const Dialect *dialect = reader->dialect;
    Span inside = token_inside(token);
    if (token->kind == TOKEN_STRING) {
        return dialect->strings_hold_types
                   ? map_span(reader,
                              tokenize(reader->scratch, &dialect->syntax, token_unquoted(token)))
                   : (Type){.base = TYPE_STRING};
    }
    if (token_in(token, "(") && !span_find(inside, ",")) {
        return span_is_empty(inside) ? nothing : map_span(reader, inside);
    }
    return token_in(token, "( [") ? map_tuple(reader, inside) : any;
}

static void take_part(Reader *reader, const Token *token, Span *rest, PartialType *partial) {
    const Dialect *dialect = reader->dialect;
    bool brackets_lead = dialect->square_brackets == SQUARE_BEFORE_ITEM;
    if (token->kind == TOKEN_WORD) {
        take_word(reader, token, rest, partial);
    } else if (token_in(token, "*") && dialect->char_pointers_are_strings && partial->levels == 0 &&
               type_equal(partial->type, (Type){.base = TYPE_CHAR})) {
        partial->type.base = TYPE_STRING;
    } else if (token_in(token, "?") && dialect->marks_nullable_types) {
        partial->type = or_null(partial->type);
    } else if (token_in(token, "*")) {
        partial->levels += dialect->pointers_are_arrays;
    } else if (token_in(token, partial->has_base || brackets_lead ? "[ ..." : "...")) {
        partial->levels++;
    } else if (partial->has_base && token_in(token, "(")) {
        /* `int (*)[3]` is an array, `int (*)(int)` a function, and decltype(x) anything. */
        if (token_in(span_first(*rest), "[")) {
            partial->levels += token_in(token + 1, "*");
        } else if (!token_in(token - 1, "decltype")) {
            partial->type = unsupported;
        }
    } else if (!partial->has_base && (token->kind == TOKEN_STRING || token_in(token, "( [ {"))) {
        partial->type = map_literal(reader, token);
        partial->has_base = true;
    }
}

static Type map_parts(Reader *reader, WrittenType written) {
    bool ends_at_base = reader->dialect->square_brackets == SQUARE_BEFORE_ITEM;
    PartialType partial = {.type = any};
    Span rest = written.tokens;
    while (!span_is_empty(rest) && !(ends_at_base && partial.has_base)) {
        const Token *token = span_next(&rest);
        if (token != written.omitted) {
            take_part(reader, token, &rest, &partial);
        }
    }
    return array_of(partial.type, partial.levels);
}

static Type map(Reader *reader, WrittenType written) {
    if (span_find(written.tokens, "=> ->")) {
        return unsupported;
    }
    if (!reader_enter(reader)) {
        return any;
    }
    Type type = span_find(written.tokens, "|") ? map_choices(reader, written.tokens, "|")
                                               : map_parts(reader, written);
    reader_leave(reader);
    return type;
}

Type written_type_map(Reader *reader, WrittenType written) {
    Type type = map(reader, written);
    return type.depth < 0 ? unsupported : type;
}
