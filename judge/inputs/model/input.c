#include "inputs/model/input.h"

#include <math.h>
#include <string.h>

#include "inputs/model/text_format.h"
#include "value/json.h"

bool input_read_with_spans(Arena *arena, const Constraints *constraints, Text json,
                           InputValue *input, InputSpans *spans, Error *error) {
    if (constraints->format) {
        return text_format_read(arena, constraints, json, input, &(Misreading){0}, error);
    }
    Calls *calls = &spans->calls;
    if (!constraints->is_design) {
        LIST_PUSH(arena, calls, (Call){0});
    }
    bool fits = constraints->is_design
                    ? calls_bind(arena, constraints->signatures, json, calls, &spans->fault, error)
                    : arguments_bind(arena, constraints->signatures->items, false, json,
                                     &calls->items[0].arguments, &spans->fault, error);
    if (!fits) {
        return false;
    }
    *input = value_sequence(arena, calls->count);
    for (size_t i = 0; i < calls->count; i++) {
        const Texts *arguments = &calls->items[i].arguments;
        InputValue *call = &input->items[i];
        *call = value_sequence(arena, arguments->count);
        call->rank = (uint32_t)calls->items[i].method;
        const InputFields *parameters = &call_method(constraints, call)->parameters;
        for (size_t j = 0; j < arguments->count; j++) {
            call->items[j] = value_read(arena, parameters->items[j], arguments->items[j]);
        }
    }
    return true;
}

bool input_read(Arena *arena, const Constraints *constraints, Text json, InputValue *input) {
    Error error = {.arena = arena};
    return input_read_with_spans(arena, constraints, json, input, &(InputSpans){0}, &error);
}

const Method *call_method(const Constraints *constraints, const InputValue *call) {
    return &constraints->methods.items[call->rank];
}

static void write_arguments(Buffer *json, const Constraints *constraints, const InputValue *call) {
    const InputFields *parameters = &call_method(constraints, call)->parameters;
    buffer_add_char(json, constraints->is_design ? '[' : '{');
    for (size_t i = 0; i < call->count; i++) {
        buffer_add_string(json, i ? "," : "");
        if (!constraints->is_design) {
            json_add_string(json, text_of(parameters->items[i]->name));
            buffer_add_char(json, ':');
        }
        value_write(json, parameters->items[i], &call->items[i]);
    }
    buffer_add_char(json, constraints->is_design ? ']' : '}');
}

Text input_write(Arena *arena, const Constraints *constraints, const InputValue *input) {
    if (constraints->format) {
        return text_format_write(arena, constraints, input);
    }
    Buffer json = {.arena = arena};
    for (size_t i = 0; constraints->is_design && i < input->count; i++) {
        buffer_add_string(&json, i ? "," : "[[");
        json_add_string(&json,
                        text_of(call_method(constraints, &input->items[i])->signature->name));
    }
    buffer_add_string(&json, constraints->is_design ? "],[" : "");
    for (size_t i = 0; i < input->count; i++) {
        buffer_add_string(&json, i ? "," : "");
        write_arguments(&json, constraints, &input->items[i]);
    }
    buffer_add_string(&json, constraints->is_design ? "]]" : "");
    return (Text){buffer_string(&json), json.size};
}

void scope_add_call(CallScope *scope, const Constraints *constraints, const InputValue *call) {
    for (size_t i = 0; i < call->count; i++) {
        scope->arguments[call_method(constraints, call)->parameters.items[i]->variable] =
            &call->items[i];
    }
}

void scope_enter(CallScope *scope, const Constraints *constraints, const InputValue *input,
                 size_t call) {
    memset(scope->arguments, 0, constraints->variables.count * sizeof(InputValue *));
    scope_add_call(scope, constraints, &input->items[0]);
    scope_add_call(scope, constraints, &input->items[call]);
}

size_t input_measure(const Constraints *constraints, const InputValue *input) {
    if (constraints->is_design) {
        return input->count - 1;
    }
    Number size = 0;
    FOR_EACH(call, input) {
        for (size_t i = 0; i < call->count; i++) {
            const InputField *field = call_method(constraints, call)->parameters.items[i];
            Range legal = constraints->legal[field->id];
            if (constraints->sizes.is_number ? field->kind == FIELD_INTEGER
                                             : field->each && legal.low < legal.high) {
                size = fmaxl(size, fabsl(call->items[i].number));
            }
        }
    }
    return (size_t)size;
}

size_t input_size(const Constraints *constraints, Text input) {
    SCOPED_ARENA(scratch);
    InputValue calls;
    return input_read(&scratch, constraints, input, &calls) ? input_measure(constraints, &calls)
                                                            : 0;
}
