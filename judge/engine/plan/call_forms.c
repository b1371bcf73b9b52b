#include "engine/plan/call_forms.h"

#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_OPTIONAL_PARAMETERS = 64 /* bounds the work */
};

bool function_is_flexible(const Function *function) {
    return function->takes_any_keyword ||
           LIST_ANY(each, &function->parameters,
                    each->is_optional || each->passing != PASS_BY_POSITION);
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

/* Gives the variadic parameter `count` arguments. Fails if the language cannot pass them. */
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
    return LIST_COUNT(parameter, &function->parameters, !parameter->is_optional);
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
    return LIST_FIND(each, &function->parameters, names_match(text_of(each->name), text_of(name)));
}

/* Adds a variadic parameter whose arguments the input gives by its name, as one array. */
static void add_whole_rest(Arena *arena, Function *form, Declared rest) {
    bool is_an_array = form->convention == CALLS_GATHER_REST;
    rest.type.depth += form->convention == CALLS_WITH_KEYWORDS;
    add_parameter(arena, form, rest, is_an_array ? PASS_BY_POSITION : PASS_THE_REST);
}

/* Returns the form in which the named parameters get an argument and the others keep their
 * defaults, or NULL if the language has no such call. */
static const Function *form_by_names(Arena *arena, const Function *function, const Strings *names) {
    Function *form = start_form(arena, function);
    bool has_keywords = function->convention == CALLS_WITH_KEYWORDS;
    bool has_gap = false;
    FOR_EACH(parameter, &function->parameters) {
        bool is_given = LIST_ANY(name, names, find_parameter(function, *name) == parameter);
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
    FOR_EACH(name, names) {
        if (!find_parameter(function, *name)) {
            add_parameter(arena, form, (Declared){.name = *name, .spelling = ""}, PASS_BY_KEYWORD);
        }
    }
    return form;
}

static const Declared *find_keyword_only(const Function *function, const char *name) {
    const Declared *own = find_parameter(function, name);
    return own && own->passing == PASS_BY_KEYWORD ? own : NULL;
}

/* A signature's arguments go by position, but those that name a keyword-only parameter go to it. */
static const Function *form_for_signature(Arena *arena, const Function *function,
                                          const Signature *signature) {
    const Parameters *wanted = &signature->parameters;
    Function *others = start_form(arena, function);
    FOR_EACH(own, &function->parameters) {
        if (!LIST_ANY(each, wanted, find_keyword_only(function, each->name) == own)) {
            LIST_PUSH(arena, &others->parameters, *own);
        }
    }
    size_t count = LIST_COUNT(each, wanted, !find_keyword_only(function, each->name));
    const Function *by_position = form_by_count(arena, others, count);
    if (!by_position) {
        return NULL;
    }
    Function *form = start_form(arena, function);
    form->gathered = by_position->gathered;
    size_t next = 0;
    FOR_EACH(each, wanted) {
        const Declared *own = find_keyword_only(function, each->name);
        if (own) {
            add_parameter(arena, form, *own, PASS_BY_KEYWORD);
        } else if (next < by_position->parameters.count) {
            LIST_PUSH(arena, &form->parameters, by_position->parameters.items[next++]);
        }
    }
    return form;
}

Strings input_keys(Arena *arena, Text input) {
    Strings keys = {0};
    Text rest = json_kind(input) == JSON_OBJECT ? json_inside(input) : text_of("");
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        LIST_PUSH(arena, &keys, json_decode_string(arena, key).data);
    }
    return keys;
}

/* Returns the input's keys if they name the function's parameters, and otherwise an empty list. */
static Strings keys_as_names(Arena *arena, const Function *function, Text input) {
    Strings keys = input_keys(arena, input);
    size_t known = LIST_COUNT(key, &keys, find_parameter(function, *key));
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
    if (form && !LIST_ANY(known, forms, forms_are_alike(*known, form))) {
        LIST_PUSH(arena, forms, form);
    }
}

FunctionList call_forms_of(Arena *arena, const Function *function, const Signature *signature,
                           const Texts *inputs) {
    FunctionList forms = {0};
    if (!function_is_flexible(function)) {
        LIST_PUSH(arena, &forms, function);
        return forms;
    }
    if (function->convention == CALLS_GATHER_REST) {
        Function *as_declared = start_form(arena, function);
        FOR_EACH(parameter, &function->parameters) {
            add_parameter(arena, as_declared, *parameter, PASS_BY_POSITION);
        }
        LIST_PUSH(arena, &forms, as_declared);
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
