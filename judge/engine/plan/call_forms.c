#include "engine/plan/call_forms.h"

#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_OPTIONAL_PARAMETERS = 64 /* bounds the work */
};

bool function_is_flexible(const Function *function) {
    FOR_EACH(parameter, &function->parameters) {
        if (parameter->is_optional || parameter->passing != PASS_BY_POSITION) {
            return true;
        }
    }
    return function->takes_any_keyword;
}

static Function *start_form(Arena *arena, const Function *function) {
    Function *form = ARENA_NEW(arena, Function);
    *form = *function;
    form->parameters = (DeclaredList){0};
    form->declared_as = function;
    return form;
}

static void add_parameter(Arena *arena, Function *form, Declared parameter, Passing passing) {
    parameter.is_optional = false;
    parameter.passing = passing;
    LIST_PUSH(arena, &form->parameters, parameter);
}

/* Gives the variadic parameter `count` arguments. Returns false if the language cannot pass them.
 */
static bool add_rest(Arena *arena, Function *form, const Declared *rest, size_t count) {
    Declared item = *rest;
    /* Python annotates `*rest` with the type of one argument. Other languages give the array's. */
    if (form->convention != CALLS_WITH_KEYWORDS && item.type.depth > 0) {
        item.type.depth--;
    }
    form->gathered = form->convention == CALLS_GATHER_REST ? rest : NULL;
    for (size_t i = 0; i < count; i++, item.position++) {
        add_parameter(arena, form, item, PASS_BY_POSITION);
    }
    return count == 0 || form->convention != CALLS_PLAIN;
}

static size_t count_required(const Function *function) {
    size_t count = 0;
    FOR_EACH(parameter, &function->parameters) {
        count += !parameter->is_optional;
    }
    return count;
}

/* Returns the form that takes `count` arguments, or NULL. Each required parameter gets one, and the
 * spare arguments go to the optional parameters in order. */
static const Function *form_by_count(Arena *arena, const Function *function, size_t count) {
    if (count < count_required(function)) {
        return NULL;
    }
    Function *form = start_form(arena, function);
    size_t spare = count - count_required(function);
    FOR_EACH(parameter, &function->parameters) {
        if (parameter->passing == PASS_THE_REST) {
            spare = add_rest(arena, form, parameter, spare) ? 0 : spare;
        } else if (!parameter->is_optional || spare) {
            spare -= parameter->is_optional;
            add_parameter(arena, form, *parameter, parameter->passing);
        }
    }
    return spare ? NULL : form;
}

static const Declared *find_parameter(const Function *function, const char *name) {
    FOR_EACH(parameter, &function->parameters) {
        if (names_match(text_of(parameter->name), text_of(name))) {
            return parameter;
        }
    }
    return NULL;
}

static bool is_named(const Function *function, const Declared *parameter, const Strings *names) {
    FOR_EACH(name, names) {
        if (find_parameter(function, *name) == parameter) {
            return true;
        }
    }
    return false;
}

/* Adds a variadic parameter whose arguments the input gives by its name, as one array. */
static void add_whole_rest(Arena *arena, Function *form, Declared rest) {
    bool is_an_array = form->convention == CALLS_GATHER_REST;
    rest.type.depth += form->convention == CALLS_WITH_KEYWORDS;
    add_parameter(arena, form, rest, is_an_array ? PASS_BY_POSITION : PASS_THE_REST);
}

static void add_other_keywords(Arena *arena, Function *form, const Strings *names) {
    FOR_EACH(name, names) {
        if (!find_parameter(form->declared_as, *name)) {
            Declared parameter = {.name = *name, .spelling = "", .type = {TYPE_ANY, 0}};
            add_parameter(arena, form, parameter, PASS_BY_KEYWORD);
        }
    }
}

/* Returns the form in which the named parameters get an argument and the others keep their
 * defaults, or NULL if the language has no such call. */
static const Function *form_by_names(Arena *arena, const Function *function, const Strings *names) {
    Function *form = start_form(arena, function);
    bool has_keywords = function->convention == CALLS_WITH_KEYWORDS;
    bool has_gap = false;
    FOR_EACH(parameter, &function->parameters) {
        bool is_given = is_named(function, parameter, names);
        bool is_rest = parameter->passing == PASS_THE_REST;
        bool can_follow_gap = function->convention == CALLS_WITH_GAPS || (has_keywords && !is_rest);
        if (is_given ? has_gap && !can_follow_gap : !parameter->is_optional) {
            return NULL;
        }
        if (is_rest && is_given) {
            add_whole_rest(arena, form, *parameter);
        } else if (is_rest) {
            add_rest(arena, form, parameter, 0);
        } else if (is_given) {
            Passing passing = has_gap && has_keywords ? PASS_BY_KEYWORD : parameter->passing;
            add_parameter(arena, form, *parameter, passing);
        }
        has_gap |= !is_given;
    }
    add_other_keywords(arena, form, names);
    return form;
}

/* A signature's arguments go by position, but those that name a keyword-only parameter go to it. */
static const Function *form_for_signature(Arena *arena, const Function *function,
                                          const Signature *signature) {
    Strings keywords = {0};
    FOR_EACH(wanted, &signature->parameters) {
        const Declared *own = find_parameter(function, wanted->name);
        STRINGS_ADD(arena, &keywords, own && own->passing == PASS_BY_KEYWORD ? wanted->name : NULL);
    }
    Function others = *function;
    others.parameters = (DeclaredList){0};
    FOR_EACH(own, &function->parameters) {
        if (!is_named(function, own, &keywords)) {
            LIST_PUSH(arena, &others.parameters, *own);
        }
    }
    const Function *by_position =
        form_by_count(arena, &others, signature->parameters.count - keywords.count);
    if (!by_position) {
        return NULL;
    }
    Function *form = start_form(arena, function);
    form->gathered = by_position->gathered;
    DeclaredList left = by_position->parameters;
    FOR_EACH(wanted, &signature->parameters) {
        const Declared *own = find_parameter(function, wanted->name);
        if (own && own->passing == PASS_BY_KEYWORD) {
            add_parameter(arena, form, *own, PASS_BY_KEYWORD);
        } else if (left.count) {
            add_parameter(arena, form, *left.items, left.items->passing);
            left.items++;
            left.count--;
        }
    }
    return form;
}

/* Returns the input's keys if they name the function's parameters, and otherwise an empty list. */
static Strings keys_as_names(Arena *arena, const Function *function, Text input) {
    Strings keys = {0};
    size_t known = 0;
    Text rest = json_kind(input) == JSON_OBJECT ? json_inside(input) : text_of("");
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        const char *name = json_decode_string(arena, key).data;
        LIST_PUSH(arena, &keys, name);
        known += find_parameter(function, name) != NULL;
    }
    bool takes_others = function->takes_any_keyword && known >= count_required(function);
    return known == keys.count || takes_others ? keys : (Strings){0};
}

static const Function *form_for_input(Arena *arena, const Function *function, Text input) {
    Strings names = keys_as_names(arena, function, input);
    if (names.count) {
        return form_by_names(arena, function, &names);
    }
    bool has_items = json_kind(input) == JSON_ARRAY || json_kind(input) == JSON_OBJECT;
    return form_by_count(arena, function, has_items ? json_count(input) : 1);
}

static bool forms_are_alike(const Function *a, const Function *b) {
    bool are_alike = a->parameters.count == b->parameters.count && !a->gathered == !b->gathered;
    for (size_t i = 0; are_alike && i < a->parameters.count; i++) {
        const Declared *left = &a->parameters.items[i];
        const Declared *right = &b->parameters.items[i];
        are_alike = text_is(text_of(left->name), right->name) && left->passing == right->passing;
    }
    return are_alike;
}

static void add_form_once(Arena *arena, FunctionList *forms, const Function *form) {
    bool is_new = form != NULL;
    FOR_EACH(known, forms) {
        is_new = is_new && !forms_are_alike(*known, form);
    }
    if (is_new) {
        LIST_PUSH(arena, forms, form);
    }
}

static const Function *form_as_declared(Arena *arena, const Function *function) {
    Function *form = start_form(arena, function);
    FOR_EACH(parameter, &function->parameters) {
        add_parameter(arena, form, *parameter, PASS_BY_POSITION);
    }
    return form;
}

FunctionList call_forms_of(Arena *arena, const Function *function, const Signature *signature,
                           const Texts *inputs) {
    FunctionList forms = {0};
    if (!function_is_flexible(function)) {
        LIST_PUSH(arena, &forms, function);
        return forms;
    }
    if (function->convention == CALLS_GATHER_REST) {
        add_form_once(arena, &forms, form_as_declared(arena, function));
    }
    if (signature) {
        add_form_once(arena, &forms, form_for_signature(arena, function, signature));
    }
    for (size_t i = 0; i < inputs->count && !signature; i++) {
        add_form_once(arena, &forms, form_for_input(arena, function, inputs->items[i]));
    }
    /* The other lengths are tried too. An input's array may be the only argument, and in C++ one
     * argument may fill several parameters, such as a pointer and a length. */
    size_t required = count_required(function);
    for (size_t count = required;
         count <= function->parameters.count && count <= required + MOST_OPTIONAL_PARAMETERS;
         count++) {
        add_form_once(arena, &forms, form_by_count(arena, function, count));
    }
    return forms;
}

bool entry_bind(Arena *arena, const Entry *entry, Text input, Texts *arguments, Text *fault,
                Error *error) {
    const Signature *signature = &entry->reading.signature;
    if (entry->takes_only_lists && json_kind(input) == JSON_ARRAY) {
        return arguments_bind_list(arena, signature, input, arguments, fault, error);
    }
    /* Keys that name a flexible function's parameters go by name only, never by their order. */
    const Function *declared = entry->function->declared_as;
    bool is_lenient = !declared || keys_as_names(arena, declared, input).count == 0;
    return arguments_bind(arena, signature, is_lenient, input, arguments, fault, error);
}

bool entry_takes(const Entry *entry, Text input) {
    SCOPED_ARENA(scratch);
    return entry_bind(&scratch, entry, input, &(Texts){0}, &(Text){0}, &(Error){.arena = &scratch});
}
