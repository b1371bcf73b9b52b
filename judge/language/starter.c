#include "language/starter.h"

#include <ctype.h>
#include <string.h>

#include "language/shape_template.h"

typedef struct Blank {
    const char *name;
    const char *value;
} Blank;

#define FILL(arena, template, ...) fill(arena, template, (const Blank[]){__VA_ARGS__, {0}})

/* Each line of the value after its first starts as the line that it is put into does. */
static void add_value(Buffer *text, const char *value) {
    const char *newline = text->size ? memrchr(text->data, '\n', text->size) : NULL;
    Text margin = text_skip(buffer_text(text), newline ? (size_t)(newline + 1 - text->data) : 0);
    if (strchr(value, '\n')) {
        const char *line_break = string_printf(text->arena, "\n%.*s", TEXT_FORMAT(margin));
        value = text_replace(text->arena, text_of(value), "\n", line_break);
    }
    buffer_add_string(text, value);
}

/* A blank's name needs no mark at its end, so none may be the start of another. */
static const char *fill(Arena *arena, const char *template, const Blank *blanks) {
    Buffer text = {.arena = arena};
    for (Text rest = text_of(template); rest.size;) {
        const Blank *blank = blanks;
        while (blank->name && !text_starts_with(rest, blank->name)) {
            blank++;
        }
        if (blank->name) {
            add_value(&text, blank->value);
        } else {
            buffer_add_char(&text, rest.data[0]);
        }
        rest = text_skip(rest, blank->name ? strlen(blank->name) : 1);
    }
    return buffer_string(&text);
}

/* A final underscore is no matter of spelling, so the judge still finds what has one. */
static const char *claim(Arena *arena, const char *reserved, Strings *taken, const char *name) {
    while (text_is_one_of(text_of(name), reserved) || shape_named(text_of(name)) ||
           strings_contain(taken, name)) {
        name = string_printf(arena, "%s_", name);
    }
    LIST_PUSH(arena, taken, name);
    return name;
}

const char *stub_claim(const Stub *stub, const char *name) {
    return claim(stub->arena, stub->starter->reserved, stub->taken, name);
}

static const char *claim_as(const Stub *stub, const char *name, NameRole role, Strings *taken) {
    const Starter *starter = stub->starter;
    if (is_digit(name[0])) {
        name = role == NAME_FUNCTION ? "solution" : string_printf(stub->arena, "arg%s", name);
    }
    bool has_own_words = role == NAME_METHOD && starter->reserved_methods;
    return claim(stub->arena, has_own_words ? starter->reserved_methods : starter->reserved, taken,
                 starter->spell ? starter->spell(stub->arena, name, role) : name);
}

static const Starter *starter_for(const Starter *starter, const Shape *shape) {
    return shape->is_boxed && starter->boxed ? starter->boxed : starter;
}

const char *stub_type(const Stub *stub, Type type) {
    const char *name = stub->starter->types[type.base].name;
    if (type.shape) {
        name = shape_fill(
            stub->arena, starter_for(stub->starter, type.shape)->types[TYPE_NODE].name, type.shape);
    }
    for (int level = 0; level < type.depth; level++) {
        /* A union binds more loosely than the brackets after it. */
        const char *item = level == 0 && strchr(name, '|') ? "($item)" : "$item";
        name = FILL(stub->arena, item, {"$item", name});
        name = FILL(stub->arena, stub->starter->array.name, {"$item", name});
    }
    return name;
}

static const char *parameters_of(const Stub *stub) {
    const Starter *starter = stub->starter;
    Strings parameters = {0};
    if (starter->add_parameters) {
        starter->add_parameters(stub, &parameters);
        return strings_join(stub->arena, &parameters, ", ");
    }
    if (starter->receiver && (stub->role == NAME_METHOD || starter->is_receiver_in_all)) {
        STRINGS_ADD(stub->arena, &parameters, starter->receiver);
    }
    FOR_EACH(parameter, &stub->signature.parameters) {
        bool is_in_place = parameter == stub->answer && starter->in_place_parameter;
        LIST_PUSH(stub->arena, &parameters,
                  FILL(stub->arena, is_in_place ? starter->in_place_parameter : starter->parameter,
                       {"$name", parameter->name}, {"$type", stub_type(stub, parameter->type)}));
    }
    return strings_join(stub->arena, &parameters, ", ");
}

static const char *result_of(const Stub *stub) {
    Type result = stub->signature.result;
    if (result.base == TYPE_VOID) {
        return stub->starter->no_result;
    }
    return FILL(stub->arena, stub->starter->result, {"$type", stub_type(stub, result)});
}

static const char *body_of(const Stub *stub) {
    Arena *arena = stub->arena;
    const Starter *starter = stub->starter;
    const char *advice = "Your code goes here.";
    if (stub->answer) {
        advice = string_printf(arena, "%s Leave the answer in %s.", advice, stub->answer->name);
    }
    Strings lines = {0};
    LIST_PUSH(arena, &lines, string_printf(arena, "%s %s", starter->comment, advice));
    if (starter->add_statements) {
        starter->add_statements(stub, &lines);
    }
    Type result = stub->signature.result;
    if (result.base != TYPE_VOID) {
        const char *zero = result.depth ? starter->array.zero : starter->types[result.base].zero;
        zero = FILL(arena, zero, {"$type", stub_type(stub, result)});
        LIST_PUSH(arena, &lines, FILL(arena, starter->statement, {"$zero", zero}));
    } else {
        STRINGS_ADD(arena, &lines, starter->no_statement);
    }
    return strings_join(arena, &lines, "\n");
}

static const char *notes_of(const Stub *stub) {
    Strings lines = {0};
    if (stub->starter->add_notes) {
        stub->starter->add_notes(stub, &lines);
    }
    return strings_join(stub->arena, &lines, "\n");
}

static void add_stub(Buffer *file, const Stub *stub, const char *template) {
    const char *class_name = stub->class_name ? stub->class_name : "";
    char *prefix = string_copy(stub->arena, class_name);
    prefix[0] = (char)tolower((unsigned char)prefix[0]);
    buffer_add_string(file, FILL(stub->arena, template, {"$name", stub->signature.name},
                                 {"$class", class_name}, {"$prefix", prefix},
                                 {"$parameters", parameters_of(stub)}, {"$result", result_of(stub)},
                                 {"$notes", notes_of(stub)}, {"$body", body_of(stub)}));
}

/* `members` has the names that the file's other functions and classes have. */
static Stub make_stub(Arena *arena, const Starter *starter, const Signature *signature,
                      NameRole role, Strings *members) {
    Stub stub = {arena, starter, .role = role, .taken = ARENA_NEW(arena, Strings)};
    stub.signature.name = claim_as(&stub, signature->name, role, members);
    stub.signature.result = signature->result;
    if (role != NAME_FUNCTION) {
        stub.class_name = members->items[0];
        STRINGS_ADD(arena, stub.taken, stub.class_name);
    }
    FOR_EACH(parameter, &signature->parameters) {
        const char *name = claim_as(&stub, parameter->name, NAME_PARAMETER, stub.taken);
        LIST_PUSH(arena, &stub.signature.parameters, (Parameter){name, parameter->type});
    }
    return stub;
}

static bool uses(const Signature *signatures, size_t count, TypeBase base) {
    bool is_used = false;
    for (const Signature *signature = signatures; signature < signatures + count; signature++) {
        is_used |= signature->result.base == base;
        FOR_EACH(parameter, &signature->parameters) {
            is_used |= parameter->type.base == base;
        }
    }
    return is_used;
}

static void add_definition(Buffer *file, const Starter *starter, const char *what,
                           const char *definition) {
    buffer_printf(file, "%s The node of %s is already defined, like this:\n", starter->comment,
                  what);
    Text rest = text_of(definition);
    for (Text line; text_split(&rest, '\n', &line);) {
        buffer_printf(file, "%s %.*s\n", starter->comment, TEXT_FORMAT(line));
    }
    buffer_add_char(file, '\n');
}

static Buffer start_file(Arena *arena, const Starter *starter, const Signature *signatures,
                         size_t count) {
    Buffer file = {.arena = arena};
    FOR_EACH_SHAPE(shape) {
        bool is_used = false;
        for (size_t i = 0; i < count; i++) {
            is_used |= signature_has_shape(&signatures[i], shape);
        }
        if (is_used) {
            const Starter *own = starter_for(starter, shape);
            add_definition(&file, starter, shape->description, shape_fill(arena, own->node, shape));
            buffer_add(&file, text_of(own->node_imports));
        }
    }
    return file;
}

Text starter_function(Arena *arena, const Starter *starter, const Signature *signature,
                      const char *answer) {
    Strings members = {0};
    STRINGS_ADD(arena, &members, "Solution");
    Stub stub = make_stub(arena, starter, signature, NAME_FUNCTION, &members);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        if (answer ? strcmp(answer, signature->parameters.items[i].name) == 0
                   : i == 0 && signature->result.base == TYPE_VOID) {
            stub.answer = &stub.signature.parameters.items[i];
        }
    }
    Buffer file = start_file(arena, starter, signature, 1);
    add_stub(&file, &stub, starter->function);
    return buffer_text(&file);
}

Text starter_class(Arena *arena, const Starter *starter, const Signatures *signatures) {
    Strings members = {0};
    Buffer file = start_file(arena, starter, signatures->items, signatures->count);
    Stub constructor = make_stub(arena, starter, signatures->items, NAME_CLASS, &members);
    add_stub(&file, &constructor, starter->constructor);
    bool needs_destructor = starter->destructor != NULL;
    for (size_t i = 1; i < signatures->count; i++) {
        Stub method = make_stub(arena, starter, &signatures->items[i], NAME_METHOD, &members);
        add_stub(&file, &method, starter->method);
        needs_destructor &= !names_match(text_of(method.signature.name), text_of("free"));
    }
    if (needs_destructor) {
        add_stub(&file, &constructor, starter->destructor);
    }
    buffer_add(&file, text_of(starter->class_end));
    return buffer_text(&file);
}

static bool is_needed(const Prerequisite *prerequisite, const Strings *words) {
    FOR_EACH(word, words) {
        if (prerequisite->line && text_is_one_of(text_of(*word), prerequisite->words)) {
            return true;
        }
    }
    return false;
}

Text starter_with_prerequisites(Arena *arena, const Starter *starter, Text declaration,
                                const Strings *words) {
    Buffer file = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(starter->prerequisites); i++) {
        if (is_needed(&starter->prerequisites[i], words)) {
            buffer_printf(&file, "%s\n", starter->prerequisites[i].line);
        }
    }
    buffer_add_string(&file, file.size ? "\n" : "");
    buffer_add(&file, declaration);
    return buffer_text(&file);
}

Text starter_program(Arena *arena, const Starter *starter, const Strings *advice) {
    Strings lines = {0};
    FOR_EACH(line, advice) {
        LIST_PUSH(arena, &lines, string_printf(arena, "%s %s", starter->comment, *line));
    }
    return text_of(FILL(arena, starter->program, {"$body", strings_join(arena, &lines, "\n")}));
}

const char *starter_obstacle(Arena *arena, const Starter *starter, const Signatures *signatures,
                             bool is_design) {
    if (!starter->types[TYPE_ANY].name && uses(signatures->items, signatures->count, TYPE_ANY)) {
        return "has no type for \"any\"";
    }
    FOR_EACH(signature, signatures) {
        if (starter->deepest_result && signature->result.depth > starter->deepest_result) {
            return string_printf(arena, "cannot return %s", type_name(arena, signature->result));
        }
        if (is_design && is_digit(signature->name[0])) {
            return string_printf(arena, "cannot name anything \"%s\"", signature->name);
        }
    }
    return NULL;
}

const char *starter_capitalize(Arena *arena, const char *name, NameRole role) {
    char *spelled = string_copy(arena, name);
    if (role == NAME_METHOD) {
        spelled[0] = (char)toupper((unsigned char)spelled[0]);
    }
    return spelled;
}
