#include "probe/declared_calls.h"

#include <string.h>

#include "engine/build/solver_sources.h"
#include "engine/plan/planner.h"
#include "source/type_hints.h"

typedef struct CallFinder {
    Arena *arena;
    const Language *language;
    DeclaredCalls found;
} CallFinder;

/* The names that JSDoc, docstrings and TypeScript give to plain types. */
static const struct {
    const char *names;
    TypeBase base;
} documented_types[] = {
    {"number int integer", TYPE_INT}, {"float", TYPE_DOUBLE},      {"boolean bool", TYPE_BOOL},
    {"character char", TYPE_CHAR},    {"string str", TYPE_STRING},
};

/* Reads a type such as `number[][]`, `Array<string>` or `List[int]`. */
static Type documented_type(Text spelling) {
    if (text_ends_with(spelling, "[]")) {
        Type item = documented_type(text_head(spelling, spelling.size - 2));
        return (Type){.base = item.base, .depth = item.depth + 1};
    }
    Text word = text_leading_word(spelling);
    if (text_is_one_of(word, "Array List list") && spelling.size > word.size + 2) {
        Type item = documented_type((Text){text_end(word) + 1, spelling.size - word.size - 2});
        return (Type){.base = item.base, .depth = item.depth + 1};
    }
    __auto_type row = ROW_FIND(each, documented_types, text_is_one_of(spelling, each->names));
    return (Type){.base = row ? row->base : TYPE_ANY};
}

/* JavaScript has one type for all numbers, and most of its parameters are meant for integers. */
static Type meant_type(const Declared *declared) {
    Type type = declared->type;
    if (type.base == TYPE_DOUBLE && strstr(declared->spelling, "number")) {
        type.base = TYPE_INT;
    }
    return type.base == TYPE_ANY && declared->documented.size
               ? documented_type(declared->documented)
               : type;
}

static Signature signature_of(const CallFinder *finder, const Function *function,
                              const char *class_name) {
    const Language *language = finder->language;
    Readings readings = language->readings ? language->readings(finder->arena, function, class_name)
                                           : readings_as_declared(finder->arena, function);
    if (readings.count == 0) {
        readings = readings_as_declared(finder->arena, function);
    }
    Signature signature = readings.items[0].signature;
    FOR_EACH(parameter, &signature.parameters) {
        const Declared *declared =
            LIST_FIND(each, &function->parameters, strcmp(each->name, parameter->name) == 0);
        if (declared && language->is_dynamic) {
            parameter->type = meant_type(declared);
        }
    }
    return signature;
}

static const char *start_of_line(Text text, size_t number) {
    for (size_t line = 1; line < number && text.size; line++) {
        const char *end = text_find(text, "\n");
        text = text_from(text, end ? end + 1 : text_end(text));
    }
    return text.data;
}

Text declared_code(const DeclaredCalls *declared, const Function *function) {
    Text text = declared->text;
    const Function *next =
        LIST_FIND(each, &declared->outline.functions, each->line > function->line);
    return text_trim(text_between(start_of_line(text, function->line),
                                  next ? start_of_line(text, next->line) : text_end(text)));
}

/* Of several functions with one name, the last one counts, as it does for the planner. */
static void add_call(CallFinder *finder, const Function *function, const char *class_name) {
    DeclaredCall call = {signature_of(finder, function, class_name),
                         declared_code(&finder->found, function)};
    DeclaredCall *earlier = LIST_FIND(each, &finder->found.calls,
                                      strcmp(each->signature.name, call.signature.name) == 0);
    if (earlier) {
        *earlier = call;
    } else {
        LIST_PUSH(finder->arena, &finder->found.calls, call);
    }
}

static bool constructs(const Language *language, const Function *function, const char *name) {
    return language->is_member
               ? language->is_member(function, name, NULL)
               : function->is_constructor && text_is(text_of(function->owner), name);
}

/* Returns the class of the last intended method. If no function is intended, a constructor may be
 * what calls them all, so it returns that one's class. */
static const char *find_class(const CallFinder *finder, const FunctionList *intended) {
    const char *name = NULL;
    FOR_EACH(function, intended) {
        name = (*function)->owner ? (*function)->owner : name;
    }
    FOR_EACH(function, &finder->found.outline.functions) {
        name = intended->count == 0 && function->is_constructor ? function->owner : name;
    }
    return text_is(text_of(name), "Solution") ? NULL : name;
}

/* A method that another one calls may be a helper. It counts if it takes only plain values. */
static bool looks_public(const CallFinder *finder, const Function *method) {
    Signature signature = signature_of(finder, method, method->owner);
    return method->is_public && !method->is_constructor && method->name[0] != '_' &&
           signature.result.base != TYPE_UNSUPPORTED &&
           LIST_ALL(each, &signature.parameters,
                    each->type.base >= TYPE_INT && each->type.base <= TYPE_STRING);
}

static void add_class(CallFinder *finder, const Function *constructor, const char *class_name,
                      const FunctionList *intended) {
    DeclaredCall first = {signature_of(finder, constructor, class_name),
                          declared_code(&finder->found, constructor)};
    first.signature.name = class_name;
    first.signature.result = (Type){.base = TYPE_VOID};
    LIST_PUSH(finder->arena, &finder->found.calls, first);
    finder->found.is_design = true;
    FOR_EACH(method, &finder->found.outline.functions) {
        if (method != constructor && text_is(text_of(method->owner), class_name) &&
            (LIST_ANY(each, intended, *each == method) || looks_public(finder, method))) {
            add_call(finder, method, class_name);
        }
    }
}

DeclaredCalls declared_calls_of(Arena *arena, const SourceFile *file) {
    Source source = {0};
    source_load(arena, file, &source);
    CallFinder finder = {arena, file->language, {source.text, .outline = source.outline}};
    if (file->language->is_dynamic) {
        type_hints_apply(arena, source.text, &finder.found.outline);
    }
    Planner planner = {arena, &(Problem){0}, file->language, &finder.found.outline,
                       .plan = plan_as_program};
    FunctionList intended = plan_intended_functions(&planner);
    const char *class_name = find_class(&finder, &intended);
    const Function *constructor =
        LIST_FIND(each, &finder.found.outline.functions,
                  class_name && constructs(file->language, each, class_name));
    if (constructor) {
        add_class(&finder, constructor, class_name, &intended);
        return finder.found;
    }
    FOR_EACH(function, &intended) {
        add_call(&finder, *function, NULL);
    }
    return finder.found;
}

const Signature *declared_function(const DeclaredCalls *declared) {
    return !declared->is_design && declared->calls.count == 1 ? &declared->calls.items->signature
                                                              : NULL;
}
