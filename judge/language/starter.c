#include "language/starter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "language/shape_template.h"

/* A template's key, or a blank, with its text. */
typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

typedef struct StarterTemplate {
    Arena *arena;
    const char *line_comment;
    LIST_OF(NamedText) texts;
} StarterTemplate;

typedef enum NameRole {
    NAME_FUNCTION,
    NAME_CLASS,
    NAME_METHOD,
    NAME_PARAMETER,
} NameRole;

/* One function, constructor or method, as it is being written. */
typedef struct Stub {
    const StarterTemplate *template;
    Signature signature;     /* with names that the language allows */
    NameRole role;           /* NAME_CLASS for a constructor */
    const char *class_name;  /* "" for a function */
    const Parameter *answer; /* the parameter that is changed in place, or NULL */
    Strings taken;           /* the names that its parameters have so far */
} Stub;

static StarterTemplate template_load(Arena *arena, const Language *language) {
    StarterTemplate template = {.arena = arena, .line_comment = language->line_comment};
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
            LIST_PUSH(arena, &template.texts,
                      (NamedText){text_copy(arena, key), text_copy(arena, text)});
        }
    }
    return template;
}

/* Returns the key's text, or NULL. */
static const char *text_for(const StarterTemplate *template, const char *key) {
    const NamedText *item = LIST_FIND(each, &template->texts, strcmp(each->name, key) == 0);
    return item ? item->text : NULL;
}

/* Returns the text of "KEY VARIANT" if `applies` and there is one, and else `otherwise`. */
static const char *variant_or(const StarterTemplate *template, const char *key, const char *variant,
                              bool applies, const char *otherwise) {
    const char *text = text_for(template, string_printf(template->arena, "%s %s", key, variant));
    return applies && text ? text : otherwise;
}

static const char *text_for_type(const StarterTemplate *template, const char *key, Type type) {
    const char *text =
        variant_or(template, key, "node", type.shape && type.depth == 0, text_for(template, key));
    text = variant_or(template, key, "array", type.depth >= 1, text);
    return variant_or(template, key, "matrix", type.depth >= 2, text);
}

static const char *text_for_role(const StarterTemplate *template, const char *key, NameRole role) {
    return variant_or(template, key, "method", role == NAME_METHOD, text_for(template, key));
}

/* Returns the key's text with the shape filled in, or NULL. */
static const char *text_for_shape(const StarterTemplate *template, const char *key,
                                  const Shape *shape) {
    if (shape->is_boxed && text_for(template, "boxed node")) {
        key = string_printf(template->arena, "boxed %s", key);
    }
    const char *text = text_for(template, key);
    return text ? shape_fill(template->arena, text, shape) : NULL;
}

/* Adds a blank's text, and returns what is left of `rest`, the template after the blank. */
static Text add_blank(Buffer *out, const char *text, Text rest) {
    const char *newline = out->size ? memrchr(out->data, '\n', out->size) : NULL;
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

#define FILL(arena, text, ...) fill(arena, text, (const NamedText[]){__VA_ARGS__, {0}})

/* Returns the type's "SPELLING; VALUE", or nothing if the language lacks the type. */
static Text type_text(const StarterTemplate *template, Type type) {
    if (type.shape && type.depth == 0) {
        return text_of(text_for_shape(template, "type node", type.shape));
    }
    const char *name = type.depth ? "array" : type_name(template->arena, type);
    return text_of(text_for(template, string_printf(template->arena, "type %s", name)));
}

static const char *spell_type(const StarterTemplate *template, Type type) {
    Arena *arena = template->arena;
    const char *spelling = text_copy(arena, text_until(type_text(template, type), "; "));
    if (type.depth == 0) {
        return spelling;
    }
    type.depth--;
    const char *item = spell_type(template, type);
    /* A union binds more loosely than the brackets after it. */
    if (type.depth == 0 && strchr(item, '|')) {
        item = string_printf(arena, "(%s)", item);
    }
    return FILL(arena, spelling, {"$item", item});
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
static const char *claim_name(const StarterTemplate *template, const char *name, NameRole role,
                              Strings *taken) {
    Arena *arena = template->arena;
    if (is_digit(name[0])) {
        name = role == NAME_FUNCTION ? "solution" : string_printf(arena, "arg%s", name);
    }
    Text style = text_of(text_for(template, "names"));
    if (text_is(style, "snake_case") && role != NAME_CLASS) {
        name = in_snake_case(arena, name);
    } else if (text_is(style, "CapitalizedMethods") && role == NAME_METHOD) {
        name = string_printf(arena, "%c%s", toupper((unsigned char)name[0]), name + 1);
    }
    const char *reserved =
        text_replace(arena, text_of(text_for_role(template, "reserved", role)), "\n", " ");
    while (text_is_one_of(text_of(name), reserved) || shape_named(text_of(name)) ||
           strings_contain(taken, name)) {
        name = string_printf(arena, "%s_", name);
    }
    LIST_PUSH(arena, taken, name);
    return name;
}

/* `members` has the names of the file's classes and other functions, with the class's first. */
static Stub stub_make(const StarterTemplate *template, const Signature *signature, NameRole role,
                      Strings *members) {
    Stub stub = {template, .role = role, .class_name = ""};
    stub.signature.name = claim_name(template, signature->name, role, members);
    stub.signature.result = signature->result;
    if (role != NAME_FUNCTION) {
        stub.class_name = members->items[0];
        LIST_PUSH(template->arena, &stub.taken, stub.class_name);
    }
    FOR_EACH(parameter, &signature->parameters) {
        const char *name = claim_name(template, parameter->name, NAME_PARAMETER, &stub.taken);
        LIST_PUSH(template->arena, &stub.signature.parameters, (Parameter){name, parameter->type});
    }
    return stub;
}

/* Returns a new name from the key that `blank` is named after, or "" if `text` has no such blank.
 */
static const char *stub_length_name(Stub *stub, const char *text, const char *blank,
                                    const Parameter *array) {
    if (!strstr(text, blank)) {
        return "";
    }
    const StarterTemplate *template = stub->template;
    const char *name = FILL(template->arena, text_for(template, blank + 1), {"$name", array->name});
    return claim_name(template, name, NAME_PARAMETER, &stub->taken);
}

static const char *stub_parameter(Stub *stub, const Parameter *parameter) {
    const StarterTemplate *template = stub->template;
    const char *text = text_for_type(template, "answer parameter", parameter->type);
    if (!text || parameter != stub->answer) {
        text = text_for_type(template, "parameter", parameter->type);
    }
    const char *length = stub_length_name(stub, text, "$length", parameter);
    const char *rows = stub_length_name(stub, text, "$rows", parameter);
    return FILL(template->arena, text, {"$name", parameter->name},
                {"$type", spell_type(template, parameter->type)}, {"$length", length},
                {"$rows", rows});
}

static const char *stub_parameters(Stub *stub) {
    const StarterTemplate *template = stub->template;
    Arena *arena = template->arena;
    Strings parameters = {0};
    const char *receiver = text_for_role(template, "receiver", stub->role);
    if (receiver) {
        LIST_PUSH(arena, &parameters, FILL(arena, receiver, {"$class", stub->class_name}));
    }
    FOR_EACH(parameter, &stub->signature.parameters) {
        LIST_PUSH(arena, &parameters, stub_parameter(stub, parameter));
    }
    STRINGS_ADD(arena, &parameters,
                text_for_type(template, "result parameter", stub->signature.result));
    if (parameters.count == 0) {
        STRINGS_ADD(arena, &parameters, text_for(template, "no parameters"));
    }
    return strings_join(arena, &parameters, ", ");
}

static const char *stub_result(const Stub *stub) {
    const StarterTemplate *template = stub->template;
    Type result = stub->signature.result;
    if (result.base == TYPE_VOID) {
        return text_copy(template->arena, text_of(text_for(template, "no result")));
    }
    const char *text = text_for(template, "result");
    return FILL(template->arena, text ? text : "$type", {"$type", spell_type(template, result)});
}

static const char *stub_body(const Stub *stub) {
    const StarterTemplate *template = stub->template;
    Arena *arena = template->arena;
    Buffer body = {.arena = arena};
    buffer_printf(&body, "%s Your code goes here.", template->line_comment);
    if (stub->answer) {
        buffer_printf(&body, " Leave the answer in %s.", stub->answer->name);
    }
    Type result = stub->signature.result;
    const char *statement = text_for(template, "no statement");
    if (result.base != TYPE_VOID) {
        const char *zero = text_copy(arena, text_past(type_text(template, result), "; "));
        zero = FILL(arena, zero, {"$type", spell_type(template, result)});
        statement = FILL(arena, text_for_type(template, "statement", result), {"$zero", zero});
    }
    if (statement) {
        buffer_printf(&body, "\n%s", statement);
    }
    return buffer_string(&body);
}

static const char *stub_notes(const Stub *stub) {
    const StarterTemplate *template = stub->template;
    Strings lines = {0};
    FOR_EACH(parameter, &stub->signature.parameters) {
        LIST_PUSH(template->arena, &lines,
                  FILL(template->arena, text_for(template, "note"), {"$name", parameter->name},
                       {"$type", spell_type(template, parameter->type)}));
    }
    return strings_join(template->arena, &lines, "\n");
}

static void add_stub(Buffer *file, Stub *stub, const char *key) {
    Arena *arena = file->arena;
    char *prefix = string_copy(arena, stub->class_name);
    prefix[0] = (char)tolower((unsigned char)prefix[0]);
    buffer_printf(file, "%s\n",
                  FILL(arena, text_for(stub->template, key), {"$name", stub->signature.name},
                       {"$class", stub->class_name}, {"$prefix", prefix},
                       {"$parameters", stub_parameters(stub)}, {"$result", stub_result(stub)},
                       {"$notes", stub_notes(stub)}, {"$body", stub_body(stub)}));
}

static const char *as_comment(const StarterTemplate *template, const char *lines) {
    if (!template->line_comment) {
        return "";
    }
    const char *text = string_printf(template->arena, "%s $lines", template->line_comment);
    return FILL(template->arena, text, {"$lines", lines});
}

/* Starts the file with a comment on each shape that the signatures have. */
static Buffer start_file(const StarterTemplate *template, const Signatures *signatures) {
    Buffer file = {.arena = template->arena};
    FOR_EACH_SHAPE(shape) {
        if (!LIST_ANY(each, signatures, signature_has_shape(each, shape))) {
            continue;
        }
        const char *lines =
            string_printf(file.arena, "The node of %s is already defined, like this:\n%s",
                          shape->description, text_for_shape(template, "node", shape));
        buffer_printf(&file, "%s\n\n", as_comment(template, lines));
        const char *imports = text_for_shape(template, "node imports", shape);
        if (imports) {
            buffer_printf(&file, "%s\n\n", imports);
        }
    }
    return file;
}

Text starter_function(Arena *arena, const Language *language, const Signature *signature,
                      const char *answer) {
    StarterTemplate template = template_load(arena, language);
    Strings members = {0};
    STRINGS_ADD(arena, &members, "Solution");
    Stub stub = stub_make(&template, signature, NAME_FUNCTION, &members);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        if (answer ? strcmp(answer, signature->parameters.items[i].name) == 0
                   : i == 0 && signature->result.base == TYPE_VOID) {
            stub.answer = &stub.signature.parameters.items[i];
        }
    }
    Buffer file = start_file(&template, &(Signatures){&stub.signature, 1});
    add_stub(&file, &stub, "function");
    return buffer_text(&file);
}

Text starter_class(Arena *arena, const Language *language, const Signatures *signatures) {
    StarterTemplate template = template_load(arena, language);
    Strings members = {0};
    Buffer file = start_file(&template, signatures);
    Stub constructor = stub_make(&template, signatures->items, NAME_CLASS, &members);
    add_stub(&file, &constructor, "constructor");
    bool needs_destructor = text_for(&template, "destructor");
    for (size_t i = 1; i < signatures->count; i++) {
        Stub method = stub_make(&template, &signatures->items[i], NAME_METHOD, &members);
        buffer_add_char(&file, '\n');
        add_stub(&file, &method, "method");
        needs_destructor &= !names_match(text_of(method.signature.name), text_of("free"));
    }
    if (needs_destructor) {
        buffer_add_char(&file, '\n');
        add_stub(&file, &constructor, "destructor");
    }
    if (text_for(&template, "class end")) {
        buffer_printf(&file, "%s\n", text_for(&template, "class end"));
    }
    return buffer_text(&file);
}

Text starter_with_prerequisites(Arena *arena, const Language *language, Text declaration,
                                const Strings *words) {
    StarterTemplate template = template_load(arena, language);
    Strings lines = {0};
    FOR_EACH(item, &template.texts) {
        const char *triggers = text_copy(arena, text_past(text_of(item->name), "needs "));
        FOR_EACH(word, words) {
            if (text_is_one_of(text_of(*word), triggers)) {
                strings_add_once(arena, &lines, item->text);
            }
        }
    }
    return text_of(string_printf(arena, "%s%s%.*s", strings_join(arena, &lines, "\n"),
                                 lines.count ? "\n\n" : "", TEXT_FORMAT(declaration)));
}

Text starter_program(Arena *arena, const Language *language, const Strings *advice) {
    StarterTemplate template = template_load(arena, language);
    const char *text = text_for(&template, "program");
    const char *body = as_comment(&template, strings_join(arena, advice, "\n"));
    return text_of(
        string_printf(arena, "%s\n", FILL(arena, text ? text : "$body", {"$body", body})));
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
    StarterTemplate template = template_load(arena, language);
    if (!text_for(&template, "type any") && LIST_ANY(each, signatures, uses_any(each))) {
        return "has no type for \"any\"";
    }
    const char *deepest = text_for(&template, "deepest result");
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
