#include "engine/verdict/needed_types.h"

#include "engine/plan/call_forms.h"
#include "value/json.h"

/* A longer list is more likely one array than so many arguments. Listing a type for each item would
 * also give away the length of a hidden input. */
enum {
    MOST_LISTED_ARGUMENTS = 8
};

static bool holds(Type type, Text value) {
    return type_suits_all(type, &(Texts){&value, 1});
}

static bool holds_all(const Entry *entry, const Texts *arguments) {
    const Parameters *own = &entry->reading.signature.parameters;
    bool all = own->count == arguments->count;
    for (size_t i = 0; all && i < own->count; i++) {
        all = holds(own->items[i].type, arguments->items[i]);
    }
    return all;
}

/* Returns the solver's own type if that holds the argument, or else the problem's if that does, or
 * else the narrowest that does. */
static Type type_for(const Entry *entry, const Texts *arguments, size_t index) {
    const Signature *const signatures[] = {&entry->reading.signature, &entry->signature};
    Text value = arguments->items[index];
    FOR_EACH_ROW(signature, signatures) {
        const Parameters *parameters = &(*signature)->parameters;
        if (parameters->count == arguments->count && holds(parameters->items[index].type, value)) {
            return parameters->items[index].type;
        }
    }
    return type_of_values(&(Texts){&value, 1});
}

static const char *describe_call(Arena *arena, const Entry *entry, const Texts *arguments) {
    Strings types = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        LIST_PUSH(arena, &types, type_name(arena, type_for(entry, arguments, i)));
    }
    return string_printf(arena, "%s(%s)", entry->reading.signature.name,
                         strings_join(arena, &types, ", "));
}

/* Returns the arguments of a refused input, in the parameters' order if possible. */
static Texts refused_arguments(Arena *arena, const Entry *entry, Text input) {
    Texts bound = {0};
    entry_bind(arena, entry, input, &bound, &(Text){0}, &(Error){.arena = arena});
    bool is_whole = bound.count && bound.count == entry->signature.parameters.count &&
                    LIST_ALL(argument, &bound, argument->size);
    Texts given = is_whole ? bound : input_arguments(arena, input);
    if (!is_whole && given.count > MOST_LISTED_ARGUMENTS) {
        given.items[0] = input;
        given.count = 1;
    }
    return given;
}

/* Returns NULL if the class has no such method, or has one that holds the arguments. */
static const char *for_call(Arena *arena, const Plan *plan, Text name, const Texts *arguments) {
    const Entry *named = NULL;
    FOR_EACH(entry, &plan->entries) {
        if (!entry->reading.signature.name || !names_match(name, text_of(entry->signature.name))) {
            continue;
        }
        if (holds_all(entry, arguments)) {
            return NULL;
        }
        named = !named || entry->signature.parameters.count == arguments->count ? entry : named;
    }
    return named ? describe_call(arena, named, arguments) : NULL;
}

static const char *for_design(Arena *arena, const BoundCase *bound) {
    if (!input_is_calls(bound->data.input)) {
        return NULL;
    }
    Texts halves = json_items(arena, bound->data.input);
    Text names = json_inside(halves.items[0]);
    Text lists = json_inside(halves.items[1]);
    for (Text name, list; json_take_value(&names, &name) && json_take_value(&lists, &list);) {
        SCOPED_ARENA(scratch);
        Texts arguments = json_items(&scratch, list);
        const char *needed =
            for_call(&scratch, bound->plan, json_decode_string(&scratch, name), &arguments);
        if (needed) {
            return string_copy(arena, needed);
        }
    }
    return NULL;
}

const char *needed_types(Arena *arena, const Language *language, const BoundCase *bound) {
    /* Under a signature, nothing enforces a dynamic language's annotations. */
    if (!bound->plan || !plan_has_calls(bound->plan) || bound->test->is_text ||
        (bound->signature && signature_has_roles(bound->signature)) ||
        (language->is_dynamic && bound->problem->signatures.count)) {
        return NULL;
    }
    if (bound->plan->kind == PLAN_DESIGN) {
        return for_design(arena, bound);
    }
    const Entry *entry = bound->entry;
    Texts arguments =
        bound->signature ? bound->arguments : refused_arguments(arena, entry, bound->data.input);
    return holds_all(entry, &arguments) ? NULL : describe_call(arena, entry, &arguments);
}
