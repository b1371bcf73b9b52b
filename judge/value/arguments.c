#include "value/arguments.h"

#include <string.h>

#include "value/given_nodes.h"
#include "value/json.h"

typedef struct ArgumentBinder {
    Arena *arena;
    const Signature *signature;
    Text *fault;
    Error *error;
} ArgumentBinder;

static bool check_count(const ArgumentBinder *binder, Text input, size_t given) {
    size_t wanted = binder->signature->parameters.count;
    if (given == wanted) {
        return true;
    }
    *binder->fault = input;
    return error_set(binder->error, "%s takes %zu argument%s, but %zu %s given",
                     signature_format(binder->arena, binder->signature), wanted,
                     wanted == 1 ? "" : "s", given, given == 1 ? "is" : "are");
}

static bool check_types(const ArgumentBinder *binder, const Texts *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const Parameter *parameter = &binder->signature->parameters.items[i];
        TypeMismatch mismatch;
        if (!type_check(binder->arena, parameter->type, arguments->items[i], &mismatch)) {
            *binder->fault = mismatch.value;
            return error_set(binder->error, "\"%s%s\" %s", parameter->name, mismatch.path,
                             mismatch.cause);
        }
    }
    return !LIST_ANY(each, &binder->signature->parameters, each->role > NODE_UNPASSED) ||
           given_nodes_make(binder->arena, binder->signature, arguments, &(GivenNodes){0},
                            binder->fault, binder->error);
}

static bool bind_by_position(const ArgumentBinder *binder, Text array, Texts *arguments) {
    if (!check_count(binder, array, json_count(array))) {
        return false;
    }
    *arguments = json_items(binder->arena, array);
    return check_types(binder, arguments);
}

static bool bind_as_the_only_argument(const ArgumentBinder *binder, Text input, Texts *arguments) {
    *arguments = (Texts){0};
    LIST_PUSH(binder->arena, arguments, input);
    return check_count(binder, input, 1) && check_types(binder, arguments);
}

static bool bind_array(const ArgumentBinder *binder, Text input, Texts *arguments) {
    if (bind_by_position(binder, input, arguments)) {
        return true;
    }
    const Parameters *parameters = &binder->signature->parameters;
    if (parameters->count != 1) {
        return false;
    }
    Type type = parameters->items[0].type;
    if (type.depth == 0 && type.base != TYPE_ANY && !type_has_nodes(type)) {
        return false;
    }
    /* When neither reading fits, one item was most likely meant as the list of arguments. */
    return bind_as_the_only_argument(binder, input, arguments) ||
           (json_count(input) == 1 && bind_by_position(binder, input, arguments));
}

/* Returns the index of the parameter that a key names, or the number of parameters if it names
 * none. The exact spelling wins over another language's. */
static size_t find_parameter(const ArgumentBinder *binder, Text key) {
    const Parameters *parameters = &binder->signature->parameters;
    Text name = json_decode_string(binder->arena, key);
    size_t found = parameters->count;
    for (size_t i = 0; i < parameters->count; i++) {
        if (text_is(name, parameters->items[i].name)) {
            return i;
        }
        if (names_match(name, text_of(parameters->items[i].name))) {
            found = i;
        }
    }
    return found;
}

static bool bind_by_name(const ArgumentBinder *binder, Text object, Texts *arguments) {
    const Parameters *parameters = &binder->signature->parameters;
    *arguments = (Texts){0};
    while (arguments->count < parameters->count) {
        LIST_PUSH(binder->arena, arguments, (Text){0});
    }
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        size_t index = find_parameter(binder, key);
        *binder->fault = key;
        if (index >= arguments->count) {
            return error_set(binder->error, "%.*s is not a parameter of %s", TEXT_FORMAT(key),
                             signature_format(binder->arena, binder->signature));
        }
        if (arguments->items[index].size) {
            return error_set(binder->error, "%.*s is given twice", TEXT_FORMAT(key));
        }
        arguments->items[index] = value;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->items[i].size == 0) {
            *binder->fault = object;
            return error_set(binder->error, "the input has no \"%s\"", parameters->items[i].name);
        }
    }
    return true;
}

static bool bind_in_written_order(const ArgumentBinder *binder, Text object, Texts *arguments) {
    *arguments = json_items(binder->arena, object);
    return check_count(binder, object, arguments->count);
}

bool arguments_bind(Arena *arena, const Signature *signature, bool is_lenient, Text input,
                    Texts *arguments, Text *fault, Error *error) {
    ArgumentBinder binder = {arena, signature, fault, error};
    if (json_kind(input) == JSON_ARRAY) {
        return bind_array(&binder, input, arguments);
    }
    if (json_kind(input) != JSON_OBJECT) {
        return bind_as_the_only_argument(&binder, input, arguments);
    }
    bool is_bound = bind_by_name(&binder, input, arguments) ||
                    (is_lenient && bind_in_written_order(&binder, input, arguments));
    return is_bound && check_types(&binder, arguments);
}

Texts input_arguments(Arena *arena, Text input) {
    if (json_kind(input) == JSON_ARRAY || json_kind(input) == JSON_OBJECT) {
        return json_items(arena, input);
    }
    Texts arguments = {0};
    LIST_PUSH(arena, &arguments, input);
    return arguments;
}

bool arguments_bind_list(Arena *arena, const Signature *signature, Text list, Texts *arguments,
                         Text *fault, Error *error) {
    return bind_by_position(&(ArgumentBinder){arena, signature, fault, error}, list, arguments);
}

static bool holds_only(Text array, JsonKind kind) {
    if (json_kind(array) != JSON_ARRAY) {
        return false;
    }
    Text rest = json_inside(array);
    for (Text item; json_take_value(&rest, &item);) {
        if (json_kind(item) != kind) {
            return false;
        }
    }
    return true;
}

static bool split_calls(Text input, Text *names, Text *lists) {
    if (json_kind(input) != JSON_ARRAY) {
        return false;
    }
    Text rest = json_inside(input);
    Text more;
    return json_take_value(&rest, names) && json_take_value(&rest, lists) &&
           !json_take_value(&rest, &more) && holds_only(*names, JSON_STRING) &&
           holds_only(*lists, JSON_ARRAY) && json_count(*names) > 0;
}

bool input_is_calls(Text input) {
    Text names;
    Text lists;
    return split_calls(input, &names, &lists) && json_count(names) == json_count(lists);
}

/* Finds the constructor for the first call, and another method for any other. Among overloads it
 * prefers the first that takes as many arguments as `list` has. */
static bool find_method(const Signatures *methods, Text name, Text list, bool is_first,
                        size_t *method) {
    SCOPED_ARENA(scratch);
    Text decoded = json_decode_string(&scratch, name);
    bool is_found = false;
    for (size_t i = is_first ? 0 : 1; i < methods->count; i++) {
        const Signature *candidate = &methods->items[i];
        bool is_constructor = candidate->name == methods->items[0].name;
        if (is_constructor != is_first || !names_match(decoded, text_of(candidate->name))) {
            continue;
        }
        if (!is_found || (json_count(list) == candidate->parameters.count &&
                          json_count(list) != methods->items[*method].parameters.count)) {
            *method = i;
        }
        is_found = true;
    }
    return is_found;
}

static bool bind_list(const ArgumentBinder *binder, Text list, Texts *arguments) {
    /* Statements write a call without arguments as [null] too. */
    bool is_empty = binder->signature->parameters.count == 0 && holds_only(list, JSON_NULL);
    return bind_array(binder, is_empty ? text_of("[]") : list, arguments);
}

static bool add_call(const ArgumentBinder *binder, const Signatures *methods, Text name, Text list,
                     CallScript *script) {
    size_t method = 0;
    if (!find_method(methods, name, list, script->methods.count == 0, &method)) {
        *binder->fault = name;
        const char *role = script->methods.count ? "a method" : "the constructor";
        return error_set(binder->error, "%.*s is not %s of %s", TEXT_FORMAT(name), role,
                         methods->items[0].name);
    }
    LIST_PUSH(binder->arena, &script->methods, (uint32_t)method);
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    ArgumentBinder checker = {&scratch, &methods->items[method], binder->fault, &error};
    return bind_list(&checker, list, &(Texts){0}) || error_set(binder->error, "%s", error.cause);
}

bool call_script_read(Arena *arena, const Signatures *methods, Text input, CallScript *script,
                      Text *fault, Error *error) {
    Text names;
    Text lists;
    *script = (CallScript){0};
    *fault = input;
    if (!split_calls(input, &names, &lists)) {
        return error_set(error,
                         "a design problem's input is the calls' names, then their arguments: "
                         "[[\"%s\", ...], [[...], ...]]",
                         methods->items[0].name);
    }
    if (json_count(names) != json_count(lists)) {
        return error_set(error, "there are %zu calls, but %zu lists of arguments",
                         json_count(names), json_count(lists));
    }
    ArgumentBinder binder = {arena, NULL, fault, error};
    names = json_inside(names);
    lists = json_inside(lists);
    script->lists = lists;
    for (Text name, list; json_take_value(&names, &name) && json_take_value(&lists, &list);) {
        if (!add_call(&binder, methods, name, list, script)) {
            return false;
        }
    }
    return true;
}

bool call_script_take(Arena *arena, const Signatures *methods, CallScript *rest, Call *call) {
    Text list;
    if (rest->methods.count == 0 || !json_take_value(&rest->lists, &list)) {
        return false;
    }
    call->method = *rest->methods.items++;
    rest->methods.count--;
    ArgumentBinder binder = {arena, &methods->items[call->method], &(Text){0},
                             &(Error){.arena = arena}};
    return bind_list(&binder, list, &call->arguments);
}

bool calls_bind(Arena *arena, const Signatures *methods, Text input, Calls *calls, Text *fault,
                Error *error) {
    CallScript script;
    if (!call_script_read(arena, methods, input, &script, fault, error)) {
        return false;
    }
    *calls = (Calls){0};
    for (Call call; call_script_take(arena, methods, &script, &call);) {
        LIST_PUSH(arena, calls, call);
    }
    return true;
}
