#include "language/starter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/embedded.h"
#include "language/shape_template.h"

/* A template's key, or a blank, with its text. */
typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

/* One starter file, as it is being written. */
typedef struct Starter {
    Arena *arena;
    const char *line_comment;
    LIST_OF(NamedText) texts; /* the template's */
    Buffer file;
    Strings members; /* the names of the file's classes and functions, with the class's first */
} Starter;

typedef enum NameRole {
    NAME_FUNCTION,
    NAME_CLASS,
    NAME_METHOD,
    NAME_PARAMETER,
} NameRole;

/* One function, constructor or method, as it is being written. */
typedef struct Stub {
    Signature signature;     /* with names that the language allows */
    NameRole role;           /* NAME_CLASS for a constructor */
    const char *class_name;  /* "" for a function */
    const Parameter *answer; /* the parameter that is changed in place, or NULL */
    Strings taken;           /* the names that its parameters have so far */
} Stub;

static Starter starter_load(Arena *arena, const Language *language) {
    Starter starter = {arena, language->line_comment, .file.arena = arena};
    const char *path = string_printf(arena, "language/%s/starter.tmpl", language->name);
    const EmbeddedFile *file = embedded_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    for (Text rest = text_between(file->start, file->end); rest.size;) {
        Text item = text_skip(text_until(rest, "\n%"), 1);
        rest = text_skip(rest, item.size + 2);
        Text key = text_until(text_until(item, "\n"), " = ");
        Text text = text_skip(item, key.size);
        text = text_skip(text, text_starts_with(text, "\n") ? 1 : strlen(" = "));
        while (text_ends_with(text, "\n")) {
            text.size--;
        }
        if (!text_starts_with(key, "%")) {
            LIST_PUSH(arena, &starter.texts,
                      (NamedText){text_copy(arena, key), text_copy(arena, text)});
        }
    }
    return starter;
}

/* Returns the key's text, or `otherwise` if the template lacks the key. */
static const char *text_or(const Starter *starter, const char *key, const char *otherwise) {
    const NamedText *item = LIST_FIND(each, &starter->texts, strcmp(each->name, key) == 0);
    return item ? item->text : otherwise;
}

static const char *text_for(const Starter *starter, const char *key) {
    return text_or(starter, key, NULL);
}

/* Returns the text of "KEY VARIANT" for the last of the variants that has one, or else that of the
 * key alone. `variants` have spaces between them. */
static const char *text_for_variant(const Starter *starter, const char *key, const char *variants) {
    const char *text = text_for(starter, key);
    for (Text rest = text_of(variants), variant; text_split(&rest, ' ', &variant);) {
        text = text_or(starter, string_printf(starter->arena, "%s %.*s", key, TEXT_FORMAT(variant)),
                       text);
    }
    return text;
}

static const char *text_for_type(const Starter *starter, const char *key, Type type) {
    const char *const by_depth[] = {type.shape ? "node" : "", "array", "array matrix"};
    return text_for_variant(starter, key, by_depth[MIN(type.depth, 2)]);
}

static const char *text_for_role(const Starter *starter, const char *key, NameRole role) {
    return text_for_variant(starter, key, role == NAME_METHOD ? "method" : "");
}

/* Returns the key's text with the shape filled in, or NULL. */
static const char *text_for_shape(const Starter *starter, const char *key, const Shape *shape) {
    if (shape->is_boxed && text_for(starter, "boxed node")) {
        key = string_printf(starter->arena, "boxed %s", key);
    }
    const char *text = text_for(starter, key);
    if (shape->has_link_list || shape->is_nested) {
        const char *variant = shape->is_nested ? "nested" : "listed";
        text = text_or(starter, string_printf(starter->arena, "%s %s", variant, key), text);
    }
    return text ? shape_fill(starter->arena, text, shape) : NULL;
}

/* Adds a blank's text, and returns what is left of `rest`, the template after the blank. */
static Text add_blank(Buffer *out, const char *text, Text rest) {
    const char *newline = out->data ? memrchr(out->data, '\n', out->size) : NULL;
    Text margin = text_skip(buffer_text(out), newline ? (size_t)(newline + 1 - out->data) : 0);
    if (*text) {
        const char *line_break = string_printf(out->arena, "\n%.*s", TEXT_FORMAT(margin));
        buffer_add_string(out, text_replace(out->arena, text_of(text), "\n", line_break));
    } else if (text_starts_with(rest, "\n")) {
        out->size -= margin.size;
        return text_skip(rest, 1);
    } else {
        out->size -= text_ends_with(margin, " ");
    }
    return rest;
}

/* A blank's name has no mark at its end, so none may be the start of another. */
static const char *fill(Arena *arena, const char *text, const NamedText *blanks) {
    Buffer out = {.arena = arena};
    for (Text rest = text_of(text); rest.size;) {
        const NamedText *blank = blanks;
        while (blank->name && !text_starts_with(rest, blank->name)) {
            blank++;
        }
        if (blank->name) {
            rest = add_blank(&out, blank->text, text_skip(rest, strlen(blank->name)));
        } else {
            buffer_add_char(&out, rest.data[0]);
            rest = text_skip(rest, 1);
        }
    }
    return buffer_string(&out);
}

#define FILL(starter, text, ...) fill((starter)->arena, text, (const NamedText[]){__VA_ARGS__, {0}})

/* Returns the type's "SPELLING; VALUE", or nothing if the language lacks the type. */
static Text type_text(const Starter *starter, Type type) {
    if (type.shape && type.depth == 0) {
        return text_of(text_for_shape(starter, "type node", type.shape));
    }
    const char *key = string_printf(starter->arena, "type %s", type_name(starter->arena, type));
    return text_of(text_or(starter, key, type.depth ? text_for(starter, "type array") : NULL));
}

static const char *spell_type(const Starter *starter, Type type) {
    Arena *arena = starter->arena;
    const char *spelling = text_copy(arena, text_until(type_text(starter, type), "; "));
    if (type.depth == 0) {
        return spelling;
    }
    type.depth--;
    const char *item = spell_type(starter, type);
    /* A union binds more loosely than the brackets after it. */
    if (type.depth == 0 && strchr(item, '|')) {
        item = string_printf(arena, "(%s)", item);
    }
    return FILL(starter, spelling, {"$item", item});
}

/* `maxDepth` becomes `max_depth`, and `toHTMLText` becomes `to_html_text`. */
static const char *in_snake_case(Arena *arena, const char *name) {
    Buffer spelled = {.arena = arena};
    const unsigned char *letters = (const unsigned char *)name;
    for (size_t i = 0; letters[i]; i++) {
        bool follows_a_letter = i > 0 && isalnum(letters[i - 1]);
        if (isupper(letters[i]) && follows_a_letter &&
            (!isupper(letters[i - 1]) || islower(letters[i + 1]))) {
            buffer_add_char(&spelled, '_');
        }
        buffer_add_char(&spelled, (char)tolower(letters[i]));
    }
    return buffer_string(&spelled);
}

/* Spells a name as the language does, and adds it to `taken`. While it is reserved or taken, it
 * gets an underscore at its end, which the search for the solver's function ignores. */
static const char *claim_name(const Starter *starter, const char *name, NameRole role,
                              Strings *taken) {
    Arena *arena = starter->arena;
    if (is_digit(name[0])) {
        name = role == NAME_FUNCTION ? "solution" : string_printf(arena, "arg%s", name);
    }
    Text style = text_of(text_for(starter, "names"));
    if (text_is(style, "snake_case") && role != NAME_CLASS) {
        name = in_snake_case(arena, name);
    } else if (text_is(style, "CapitalizedMethods") && role == NAME_METHOD) {
        name = string_printf(arena, "%c%s", toupper((unsigned char)name[0]), name + 1);
    }
    const char *reserved =
        text_replace(arena, text_of(text_for_role(starter, "reserved", role)), "\n", " ");
    while (text_is_one_of(text_of(name), reserved) || shape_of_class(text_of(name)) ||
           strings_contain(taken, name)) {
        name = string_printf(arena, "%s_", name);
    }
    LIST_PUSH(arena, taken, name);
    return name;
}

static Stub stub_make(Starter *starter, const Signature *signature, NameRole role) {
    const char *name = claim_name(starter, signature->name, role, &starter->members);
    Stub stub = {{name, .result = signature->result}, role, .class_name = ""};
    if (role != NAME_FUNCTION) {
        stub.class_name = starter->members.items[0];
        LIST_PUSH(starter->arena, &stub.taken, stub.class_name);
    }
    FOR_EACH(parameter, &signature->parameters) {
        name = claim_name(starter, parameter->name, NAME_PARAMETER, &stub.taken);
        LIST_PUSH(starter->arena, &stub.signature.parameters,
                  (Parameter){name, .type = parameter->type});
    }
    return stub;
}

/* Fills in a text about one parameter. Each blank for a length that it has gets a new name, from
 * the key that the blank is named after. */
static const char *fill_parameter(const Starter *starter, Stub *stub, const char *text,
                                  const Parameter *parameter) {
    NamedText lengths[] = {{"$length", ""}, {"$rows", ""}};
    FOR_EACH_ROW(length, lengths) {
        if (text && strstr(text, length->name)) {
            const char *name =
                FILL(starter, text_for(starter, length->name + 1), {"$name", parameter->name});
            length->text = claim_name(starter, name, NAME_PARAMETER, &stub->taken);
        }
    }
    return FILL(starter, text, {"$name", parameter->name},
                {"$type", spell_type(starter, parameter->type)}, lengths[0], lengths[1]);
}

static const char *stub_parameters(const Starter *starter, Stub *stub) {
    Arena *arena = starter->arena;
    const char *receiver = text_for_role(starter, "receiver", stub->role);
    Strings parameters =
        STRINGS_OF(arena, receiver ? FILL(starter, receiver, {"$class", stub->class_name}) : NULL);
    FOR_EACH(parameter, &stub->signature.parameters) {
        const char *text = text_for_type(starter, "answer parameter", parameter->type);
        if (!text || parameter != stub->answer) {
            text = text_for_type(starter, "parameter", parameter->type);
        }
        LIST_PUSH(arena, &parameters, fill_parameter(starter, stub, text, parameter));
    }
    STRINGS_ADD(arena, &parameters,
                text_for_type(starter, "result parameter", stub->signature.result));
    return parameters.count ? strings_join(arena, &parameters, ", ")
                            : text_or(starter, "no parameters", "");
}

static const char *spell_result(const Starter *starter, Type result) {
    if (result.base == TYPE_VOID) {
        return text_or(starter, "no result", "");
    }
    return FILL(starter, text_or(starter, "result", "$type"),
                {"$type", spell_type(starter, result)});
}

static const char *stub_body(const Starter *starter, const Stub *stub) {
    Buffer body = {.arena = starter->arena};
    buffer_printf(&body, "%s Your code goes here.", starter->line_comment);
    if (stub->answer) {
        buffer_printf(&body, " Leave the answer in %s.", stub->answer->name);
    }
    Type result = stub->signature.result;
    const char *statement = text_for(starter, "no statement");
    if (result.base != TYPE_VOID) {
        const char *zero = text_copy(starter->arena, text_past(type_text(starter, result), "; "));
        zero = FILL(starter, zero, {"$type", spell_type(starter, result)});
        statement = FILL(starter, text_for_type(starter, "statement", result), {"$zero", zero});
    }
    if (statement) {
        buffer_printf(&body, "\n%s", statement);
    }
    return buffer_string(&body);
}

/* `gap` goes before the stub. */
static void add_stub(Starter *starter, Stub *stub, const char *gap, const char *key) {
    Arena *arena = starter->arena;
    char *prefix = string_copy(arena, stub->class_name);
    prefix[0] = (char)tolower((unsigned char)prefix[0]);
    Strings notes = STRINGS_FROM(arena, each, &stub->signature.parameters,
                                 fill_parameter(starter, stub, text_for(starter, "note"), each));
    buffer_printf(&starter->file, "%s%s\n", gap,
                  FILL(starter, text_for(starter, key), {"$name", stub->signature.name},
                       {"$class", stub->class_name}, {"$prefix", prefix},
                       {"$parameters", stub_parameters(starter, stub)},
                       {"$result", spell_result(starter, stub->signature.result)},
                       {"$notes", strings_join(arena, &notes, "\n")},
                       {"$body", stub_body(starter, stub)}));
}

static const char *as_comment(const Starter *starter, const char *lines) {
    const char *mark = starter->line_comment;
    return mark ? FILL(starter, "$mark $lines", {"$mark", mark}, {"$lines", lines}) : "";
}

/* Starts the file with a comment on each shape that the signatures have. */
static void add_shapes(Starter *starter, const Signatures *signatures) {
    FOR_ALL_SHAPES(shape) {
        if (!LIST_ANY(each, signatures, signature_has_shape(each, shape))) {
            continue;
        }
        const char *lines =
            string_printf(starter->arena, "The node of %s is already defined, like this:\n%s",
                          shape->description, text_for_shape(starter, "node", shape));
        buffer_printf(&starter->file, "%s\n\n", as_comment(starter, lines));
        const char *imports = text_for_shape(starter, "node imports", shape);
        if (imports && *imports) {
            buffer_printf(&starter->file, "%s\n\n", imports);
        }
    }
}

/* The sites put the two functions in a class, unless the template says otherwise. */
static Text write_round_trip(Starter *starter, const Language *language, const Signature *whole) {
    Arena *arena = starter->arena;
    Signature members[] = {{"Codec", .result.base = TYPE_VOID},
                           signature_as_called(arena, whole),
                           signature_of_inverse(arena, whole)};
    if (!text_for(starter, "round trip")) {
        return starter_class(arena, language, &(Signatures){members, COUNT_OF(members)});
    }
    add_shapes(starter, &(Signatures){&members[1], 1});
    for (size_t i = 1; i < COUNT_OF(members); i++) {
        Stub stub = stub_make(starter, &members[i], NAME_FUNCTION);
        add_stub(starter, &stub, i > 1 ? "\n" : "", "function");
    }
    return buffer_text(&starter->file);
}

Text starter_function(Arena *arena, const Language *language, const Signature *whole,
                      const char *answer) {
    Starter starter = starter_load(arena, language);
    if (whole->inverse) {
        return write_round_trip(&starter, language, whole);
    }
    Signature called = signature_as_called(arena, whole);
    const Signature *signature = &called;
    starter.members = STRINGS_OF(arena, "Solution");
    Stub stub = stub_make(&starter, signature, NAME_FUNCTION);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        if (answer ? strcmp(answer, signature->parameters.items[i].name) == 0
                   : i == 0 && signature->result.base == TYPE_VOID) {
            stub.answer = &stub.signature.parameters.items[i];
        }
    }
    add_shapes(&starter, &(Signatures){&stub.signature, 1});
    add_stub(&starter, &stub, "", "function");
    return buffer_text(&starter.file);
}

Text starter_class(Arena *arena, const Language *language, const Signatures *signatures) {
    Starter starter = starter_load(arena, language);
    add_shapes(&starter, signatures);
    Stub constructor = stub_make(&starter, signatures->items, NAME_CLASS);
    add_stub(&starter, &constructor, "", "constructor");
    bool needs_destructor = text_for(&starter, "destructor");
    for (size_t i = 1; i < signatures->count; i++) {
        Stub method = stub_make(&starter, &signatures->items[i], NAME_METHOD);
        add_stub(&starter, &method, "\n", "method");
        needs_destructor &= !names_match(text_of(method.signature.name), text_of("free"));
    }
    if (needs_destructor) {
        add_stub(&starter, &constructor, "\n", "destructor");
    }
    if (text_for(&starter, "class end")) {
        buffer_printf(&starter.file, "%s\n", text_for(&starter, "class end"));
    }
    return buffer_text(&starter.file);
}

Text starter_with_prerequisites(Arena *arena, const Language *language, Text declaration,
                                const Strings *words) {
    Starter starter = starter_load(arena, language);
    Strings lines = {0};
    FOR_EACH(item, &starter.texts) {
        const char *triggers = text_copy(arena, text_past(text_of(item->name), "needs "));
        if (LIST_ANY(word, words, text_is_one_of(text_of(*word), triggers))) {
            strings_add_once(arena, &lines, item->text);
        }
    }
    return text_of(string_printf(arena, "%s%s%.*s", strings_join(arena, &lines, "\n"),
                                 lines.count ? "\n\n" : "", TEXT_FORMAT(declaration)));
}

Text starter_program(Arena *arena, const Language *language, const Strings *advice) {
    Starter starter = starter_load(arena, language);
    const char *body = as_comment(&starter, strings_join(arena, advice, "\n"));
    const char *text = FILL(&starter, text_or(&starter, "program", "$body"), {"$body", body});
    return text_of(string_printf(arena, "%s\n", text));
}

static bool uses_any(const Signature *signature) {
    return signature->result.base == TYPE_ANY ||
           LIST_ANY(parameter, &signature->parameters, parameter->type.base == TYPE_ANY);
}

const char *starter_obstacle(Arena *arena, const Language *language, const Signatures *signatures,
                             bool is_design) {
    if (!language_calls_functions(language)) {
        return "runs programs only";
    }
    const char *lack = language_lacks_nodes(arena, language, signatures);
    if (lack) {
        return string_printf(arena, "does not support %s", lack);
    }
    Starter starter = starter_load(arena, language);
    if (!text_for(&starter, "type any") && LIST_ANY(each, signatures, uses_any(each))) {
        return "has no type for \"any\"";
    }
    const char *deepest = text_for(&starter, "deepest result");
    FOR_EACH(signature, signatures) {
        if (deepest && signature->result.depth > strtol(deepest, NULL, 10)) {
            return string_printf(arena, "cannot return %s", type_name(arena, signature->result));
        }
        if (is_design && is_digit(signature->name[0])) {
            return string_printf(arena, "cannot name anything \"%s\"", signature->name);
        }
    }
    return NULL;
}
