#include "source/reader.h"

#include "source/site_classes.h"

/* The bits of Name.lists. */
enum {
    IN_WORDS = 1,
    IN_DEFINED = 2,
    IN_CLASSES = 4,
    IN_IMPORTS = 8,
};

/* Each step down the trie uses two more bits of the hash. The reader's address is the seed, so that
 * no file can be written to collide. */
Name *reader_intern(Reader *reader, Text text) {
    uint64_t hash = (uintptr_t)reader;
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * 0x9e3779b97f4a7c15U;
    }
    Name **slot = &reader->names;
    for (; *slot && !text_equal((*slot)->text, text); hash <<= 2) {
        slot = &(*slot)->children[hash >> 62];
    }
    if (!*slot) {
        *slot = ARENA_NEW(reader->scratch, Name);
        (*slot)->text = text;
    }
    return *slot;
}

Definition *namesakes_end(Definition *first) {
    for (int i = 0; first && i < NAMESAKE_LIMIT; i++) {
        first = first->namesake;
    }
    return first;
}

Name *reader_name(Reader *reader, const Token *token) {
    return reader_intern(reader, token->text);
}

/* Returns a name's text, owned by the outline's arena; NULL for NULL. */
static const char *name_string(Reader *reader, Name *name) {
    if (name && !name->string) {
        name->string = text_copy(reader->arena, name->text);
    }
    return name ? name->string : NULL;
}

bool reader_enter(Reader *reader) {
    if (reader->depth == NESTING_LIMIT) {
        return false;
    }
    reader->depth++;
    return true;
}

void reader_leave(Reader *reader) {
    reader->depth--;
}

static void list_once(Reader *reader, Strings *list, unsigned bit, Name *name) {
    if (!(name->lists & bit)) {
        name->lists |= bit;
        LIST_PUSH(reader->arena, list, name_string(reader, name));
    }
}

static bool is_word(const Token *token) {
    return token && token->kind == TOKEN_WORD;
}

Definition *reader_add_named(Reader *reader, Name *owner, Name *name, const Token *at,
                             Span extent) {
    Definition *function = ARENA_NEW(reader->scratch, Definition);
    *function = (Definition){.name = name,
                             .owner = owner,
                             .name_token = at,
                             .extent = extent,
                             .is_constructor = owner && name == owner,
                             .is_main = !owner && text_is(name->text, "main"),
                             .namesake = name->definition};
    name->definition = function;
    Definition **end = reader->last ? &reader->last->next : &reader->first;
    *end = reader->last = function;
    return function;
}

Definition *reader_add_function(Reader *reader, Name *owner, const Token *name, Span extent) {
    if (!owner) {
        reader_define(reader, name);
    }
    return reader_add_named(reader, owner, reader_name(reader, name), name, extent);
}

void reader_add_parameter(Reader *reader, Definition *function, WrittenParameter parameter) {
    parameter.is_optional |= parameter.takes_the_rest;
    LIST_PUSH(reader->scratch, &function->parameters, parameter);
}

void reader_add_variable(Reader *reader, Name *owner, const Token *name, Span value) {
    const Token *first = span_first(value);
    bool is_new_object = token_in(first, "new") && first + 1 < value.end && is_word(first + 1);
    if (!is_word(name) || !is_word(first) || is_new_object ||
        token_in(first, "None null undefined") ||
        reader_name(reader, first)->meaning == MEANING_CLASS) {
        return;
    }
    const char *string = name_string(reader, reader_name(reader, name));
    Function variable = {.name = string,
                         .owner = name_string(reader, owner),
                         .declaration = string,
                         .line = name->line,
                         .result = {.name = "", .spelling = "", .type = {.base = TYPE_ANY}},
                         .is_public = true};
    LIST_PUSH(reader->arena, &reader->outline.variables, variable);
}

void reader_define(Reader *reader, const Token *name) {
    if (is_word(name)) {
        list_once(reader, &reader->outline.defined, IN_DEFINED, reader_name(reader, name));
    }
}

void reader_define_imported(Reader *reader, const Token *name) {
    if (is_word(name)) {
        reader_define(reader, name);
        reader_add_alias(reader, name, (Span){0}, false);
        reader_name(reader, name)->is_imported = true;
    }
}

static Name *add_type(Reader *reader, const Token *token, bool is_top_level) {
    Name *name = reader_name(reader, token);
    if (is_top_level) {
        reader_define(reader, token);
        list_once(reader, &reader->outline.classes, IN_CLASSES, name);
    }
    return name;
}

void reader_add_alias(Reader *reader, const Token *name, Span type, bool is_top_level) {
    if (!is_word(name)) {
        return;
    }
    Name *alias = add_type(reader, name, is_top_level);
    if (!span_is_empty(type) && alias->meaning != MEANING_CLASS) {
        alias->meaning = MEANING_ALIAS;
        alias->alias = (WrittenType){type, name};
    } else if (alias->meaning == MEANING_UNKNOWN) {
        alias->meaning = MEANING_OPAQUE;
    }
}

Name *reader_add_class(Reader *reader, const Token *name, bool is_top_level) {
    if (!is_word(name)) {
        return NULL;
    }
    Name *class = add_type(reader, name, is_top_level);
    class->meaning = MEANING_CLASS;
    if (is_top_level) {
        class->class_token = name;
    }
    return class;
}

void reader_take_generics(Reader *reader, Span *rest, const char *opener) {
    const Token *list = span_take(rest, opener);
    Span items = list ? token_inside(list) : (Span){0};
    for (Span item; span_split(&items, ",", &item);) {
        span_take_all(&item, "class typename const ...");
        reader_add_alias(reader, span_first(item), (Span){0}, false);
    }
}

void reader_add_import(Reader *reader, Text import) {
    if (import.size) {
        list_once(reader, &reader->outline.imports, IN_IMPORTS, reader_intern(reader, import));
    }
}

void reader_add_code(Reader *reader, Span statement) {
    LIST_PUSH(reader->scratch, &reader->code, statement);
}

/* Returns whether a later function, or a later class of its owner's name, takes its place. */
static bool is_replaced(const Definition *function) {
    const Token *class = function->owner ? function->owner->class_token : NULL;
    if (class && class > function->name_token) {
        return true;
    }
    FOR_EACH_NAMESAKE(later, function->name->definition) {
        if (later == function) {
            break;
        }
        if (later->owner == function->owner && !later->is_hidden &&
            later->is_constructor == function->is_constructor) {
            return true;
        }
    }
    return false;
}

static Declared declare(Reader *reader, WrittenType type) {
    Declared declared = {"", .spelling = span_spell(reader->arena, type.tokens, type.omitted)};
    site_class_declare(&declared, written_type_map(reader, type));
    return declared;
}

static DeclaredList declare_parameters(Reader *reader, const Definition *function) {
    Convention convention = reader->dialect->convention;
    bool is_dynamic = convention == CALLS_WITH_KEYWORDS || convention == CALLS_WITH_GAPS;
    DeclaredList list = {0};
    Declared declared = {0};
    FOR_EACH(parameter, &function->parameters) {
        /* Go's `a, b int` has one type for many, which is mapped once. */
        if (!list.count || parameter->type.tokens.start != parameter[-1].type.tokens.start) {
            declared = declare(reader, parameter->type);
        }
        const Token *name = parameter->name;
        declared.name = name ? name_string(reader, reader_name(reader, name)) : "";
        declared.is_optional = parameter->is_optional;
        Passing named = parameter->is_keyword_only ? PASS_BY_KEYWORD : PASS_BY_POSITION;
        declared.passing = parameter->takes_the_rest ? PASS_THE_REST : named;
        declared.position = list.count;
        declared.uses = is_dynamic ? usage_of_parameter(function, name) : 0;
        LIST_PUSH(reader->arena, &list, declared);
    }
    return list;
}

static bool has_type_parameters(const Definition *definition) {
    return token_in(definition->name_token + 1, "< [") ||
           (!span_is_empty(definition->head) && token_in(definition->head.start - 1, ">"));
}

static bool is_overloaded(const Dialect *dialect, const Definition *definition) {
    FOR_EACH_NAMESAKE(other, dialect->has_overloads ? definition->name->definition : NULL) {
        if (other != definition && other->owner == definition->owner && !other->is_hidden) {
            return true;
        }
    }
    return false;
}

/* A function nested in it counts too, so this may say true where it returns nothing. */
static bool may_return_a_value(const Definition *definition) {
    FOR_EACH_NESTED(token, definition->extent) {
        bool has_value = !token[1].starts_line && token[1].text.size && !token_in(token + 1, "; }");
        if ((token_in(token, "return") && has_value) || token_in(token, "yield lambda") ||
            (token_in(token, "=>") && !token_in(token + 1, "{"))) {
            return true;
        }
    }
    return false;
}

static Function function_of(Reader *reader, const Definition *definition) {
    Function function = {
        .name = name_string(reader, definition->name),
        .owner = name_string(reader, definition->owner),
        .declaration = span_spell(reader->arena, definition->head, NULL),
        .line = definition->name_token->line,
        .parameters = declare_parameters(reader, definition),
        .result = declare(reader, definition->result),
        .is_public = !definition->is_private,
        .is_static = definition->is_static && definition->owner,
        .is_constructor = definition->is_constructor,
        .has_type_parameters = has_type_parameters(definition),
        .is_called = definition->is_called,
        .is_test = definition->is_test,
        .is_overloaded = is_overloaded(reader->dialect, definition),
        .takes_any_keyword = definition->takes_any_keyword,
        .uses_random = reader->outline.uses_random && usage_has_random(definition->extent),
        .convention = reader->dialect->convention,
    };
    if (span_is_empty(definition->result.tokens) && !definition->infers_result) {
        function.result.type.base = reader->dialect->unwritten_result;
    }
    bool is_untyped = function.result.type.base == TYPE_ANY && !function.result.spelling[0] &&
                      !definition->infers_result;
    function.returns_nothing =
        function.result.type.base == TYPE_VOID || (is_untyped && !may_return_a_value(definition));
    return function;
}

/* Returns the tokens of the reader's text, and lists their words in the outline. */
static Span read_tokens(Reader *reader, const Syntax *syntax) {
    Span file = tokenize(reader->scratch, syntax, reader->text);
    reader->outline.syntax = *syntax;
    FOR_EACH_WORD(word, file) {
        list_once(reader, &reader->outline.words, IN_WORDS, reader_name(reader, word));
    }
    return file;
}

Outline read_outline(Arena *arena, const Dialect *dialect, Text text) {
    SCOPED_ARENA(scratch);
    Reader reader = {.text = text, .arena = arena, .scratch = &scratch, .dialect = dialect};
    Span file = read_tokens(&reader, &dialect->syntax);
    dialect->read(&reader, file);
    FOR_EACH_DEFINITION(function, &reader) {
        function->is_replaced = dialect->last_definition_wins && is_replaced(function);
        function->is_hidden |= function->is_replaced;
    }
    calls_trace(&reader);
    usage_read_file(&reader, file);
    FOR_EACH_DEFINITION(definition, &reader) {
        if (definition->is_main) {
            reader.outline.is_program |= !definition->is_hidden;
        } else if (!definition->is_hidden) {
            LIST_PUSH(arena, &reader.outline.functions, function_of(&reader, definition));
        }
    }
    reader.outline.is_program |= usage_makes_a_program(&reader);
    /* A script's variable holds a result, though it may have the name of the problem's function. */
    if (reader.outline.is_program && reader.outline.reads_input) {
        reader.outline.variables.count = 0;
    }
    return reader.outline;
}

/* A choice may be two tokens that touch, as Ruby's `$<` is. */
static bool starts_choice(const Token *token, const char *choices) {
    Text pair = token->text;
    if (token[1].text.data == text_end(token->text)) {
        pair.size += token[1].text.size;
    }
    return token_in(token, choices) || text_is_one_of(pair, choices);
}

Outline outline_of_program(Arena *arena, Text text, const char *line_comment,
                           const char *import_keyword, const char *input_words) {
    SCOPED_ARENA(scratch);
    Reader reader = {.text = text, .arena = arena, .scratch = &scratch, .outline.is_program = true};
    bool is_like_c = text_is(text_of(line_comment), "//");
    Span file = read_tokens(
        &reader, &(Syntax){.line_comment = line_comment, .has_block_comments = is_like_c});
    bool awaits_import = false; /* an import is the first string after the keyword, on its line */
    FOR_EACH_NESTED(token, file) {
        awaits_import = (awaits_import && (!token->starts_line || token_in(token - 1, "("))) ||
                        token_in(token, import_keyword);
        if (token->kind == TOKEN_STRING && awaits_import) {
            reader_add_import(&reader, token_unquoted(token));
            awaits_import = false;
        }
        reader.outline.reads_input |= starts_choice(token, input_words);
    }
    return reader.outline;
}
