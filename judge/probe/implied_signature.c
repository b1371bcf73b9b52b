#include "probe/implied_signature.h"

#include "engine/run/bound_case.h"
#include "value/json.h"

enum {
    SAMPLED_CASES = 100
};

/* Infers the type of one parameter of one method. A function's case counts as one call. */
static bool infer_type(Parameter *parameter, const Calls *calls, size_t method, size_t index,
                       Error *error) {
    SCOPED_ARENA(scratch);
    Texts values = {0};
    FOR_EACH(call, calls) {
        if (call->method == method && index < call->arguments.count) {
            LIST_PUSH(&scratch, &values, call->arguments.items[index]);
        }
    }
    /* TypeScript's `number` is declared for integers too. */
    if (parameter->type.base == TYPE_ANY || parameter->type.base == TYPE_DOUBLE) {
        Type seen = type_of_values(&values);
        parameter->type = seen.base == TYPE_ANY ? parameter->type : seen;
    }
    return parameter->type.base != TYPE_ANY ||
           error_set(error, "neither the solver nor the cases show the type of %s",
                     parameter->name);
}

/* The key under which the case gives the argument, or NULL if it is given by position. */
static const char *key_of(Arena *arena, Text input, Text argument) {
    Text rest = json_kind(input) == JSON_OBJECT ? json_inside(input) : text_of("");
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (value.data == argument.data) {
            return json_decode_string(arena, key).data;
        }
    }
    return NULL;
}

static Signature function_of(Arena *arena, const BoundCase *first) {
    Signature signature = first->signature ? *first->signature : (Signature){.name = "solution"};
    signature.parameters = (Parameters){0};
    for (size_t i = 0; i < first->arguments.count; i++) {
        Parameter parameter = first->signature
                                  ? first->signature->parameters.items[i]
                                  : (Parameter){.name = string_printf(arena, "arg%zu", i + 1)};
        const char *key = key_of(arena, first->data.input, first->arguments.items[i]);
        parameter.name = key ? key : parameter.name;
        LIST_PUSH(arena, &signature.parameters, parameter);
    }
    return signature;
}

static void add_signatures(Arena *arena, const BoundCase *first, Signatures *signatures) {
    FOR_EACH(method, &first->methods) {
        Signature copy = {.name = method->name, .result = method->result};
        LIST_ADD_ALL(arena, &copy.parameters, &method->parameters);
        LIST_PUSH(arena, signatures, copy);
    }
    if (first->methods.count == 0) {
        LIST_PUSH(arena, signatures, function_of(arena, first));
    }
}

bool signatures_infer(Arena *arena, const Problem *problem, const Plan *plan,
                      Signatures *signatures, Error *error) {
    static const Plan program = {.kind = PLAN_PROGRAM, .answer_argument = NO_ARGUMENT};
    *signatures = (Signatures){0};
    for (size_t i = 1; plan && plan->kind == PLAN_DESIGN && i < plan->entries.count; i++) {
        if (plan_constructs(plan, &plan->entries.items[i])) {
            return error_set(error, "the cases call the constructor in several ways");
        }
    }
    Calls calls = {0};
    for (size_t i = 0; i < problem->cases.count && i < SAMPLED_CASES; i++) {
        const Case *test = &problem->cases.items[i];
        BoundCase bound;
        if (!bound_case_make(arena, problem, plan ? plan : &program, test,
                             (CaseData){.input = test->input, .expected = test->expected}, &bound,
                             error)) {
            return false;
        }
        if (i == 0) {
            add_signatures(arena, &bound, signatures);
        }
        for (Call call; call_script_take(arena, &bound.methods, &bound.script, &call);) {
            LIST_PUSH(arena, &calls, call);
        }
        if (bound.methods.count == 0) {
            LIST_PUSH(arena, &calls, (Call){.arguments = bound.arguments});
        }
    }
    for (size_t method = 0; method < signatures->count; method++) {
        Parameters *parameters = &signatures->items[method].parameters;
        for (size_t i = 0; i < parameters->count; i++) {
            if (!infer_type(&parameters->items[i], &calls, method, i, error)) {
                return false;
            }
        }
    }
    return true;
}
