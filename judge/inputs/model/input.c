#include "inputs/model/input.h"

#include <math.h>
#include <string.h>

#include "value/json.h"

static bool bind(Arena *arena, const Constraints *constraints, Text json, Calls *calls, Text *fault,
                 Error *error) {
    if (constraints->is_design) {
        return calls_bind(arena, constraints->signatures, json, calls, fault, error);
    }
    *calls = (Calls){0};
    LIST_PUSH(arena, calls, (Call){0});
    return arguments_bind(arena, constraints->signatures->items, false, json,
                          &calls->items[0].arguments, fault, error);
}

bool input_read_noting(Arena *arena, const Constraints *constraints, Text json, Datum *input,
                       Calls *calls, Text *fault, Error *error) {
    if (!bind(arena, constraints, json, calls, fault, error)) {
        return false;
    }
    *input = datum_sequence(arena, calls->count);
    for (size_t i = 0; i < calls->count; i++) {
        const Texts *arguments = &calls->items[i].arguments;
        Datum *call = &input->items[i];
        *call = datum_sequence(arena, arguments->count);
        call->rank = (uint32_t)calls->items[i].method;
        const Slots *parameters = &call_method(constraints, call)->parameters;
        for (size_t j = 0; j < arguments->count; j++) {
            call->items[j] = datum_read(arena, parameters->items[j], arguments->items[j]);
        }
    }
    return true;
}

bool input_read(Arena *arena, const Constraints *constraints, Text json, Datum *input) {
    Calls calls;
    Text fault;
    Error error = {.arena = arena};
    return input_read_noting(arena, constraints, json, input, &calls, &fault, &error);
}

const Method *call_method(const Constraints *constraints, const Datum *call) {
    return &constraints->methods.items[call->rank];
}

static void write_arguments(Buffer *json, const Constraints *constraints, const Datum *call) {
    const Slots *parameters = &call_method(constraints, call)->parameters;
    buffer_add_char(json, constraints->is_design ? '[' : '{');
    for (size_t i = 0; i < call->count; i++) {
        buffer_add_string(json, i ? "," : "");
        if (!constraints->is_design) {
            json_add_string(json, text_of(parameters->items[i]->name));
            buffer_add_char(json, ':');
        }
        datum_write(json, parameters->items[i], &call->items[i]);
    }
    buffer_add_char(json, constraints->is_design ? ']' : '}');
}

static void write_calls(Buffer *json, const Constraints *constraints, const Datum *input) {
    for (size_t i = 0; i < input->count; i++) {
        buffer_add_string(json, i ? "," : "[[");
        json_add_string(json, text_of(call_method(constraints, &input->items[i])->signature->name));
    }
    for (size_t i = 0; i < input->count; i++) {
        buffer_add_string(json, i ? "," : "],[");
        write_arguments(json, constraints, &input->items[i]);
    }
    buffer_add_string(json, "]]");
}

Text input_write(Arena *arena, const Constraints *constraints, const Datum *input) {
    Buffer json = {.arena = arena};
    if (constraints->is_design) {
        write_calls(&json, constraints, input);
    } else {
        write_arguments(&json, constraints, input->items);
    }
    return (Text){buffer_string(&json), json.size};
}

static void bring_arguments(Scope *scope, const Constraints *constraints, const Datum *call) {
    const Slots *parameters = &call_method(constraints, call)->parameters;
    for (size_t i = 0; i < call->count; i++) {
        scope->arguments[parameters->items[i]->variable] = &call->items[i];
    }
}

void scope_enter(Scope *scope, const Constraints *constraints, const Datum *input, size_t call) {
    memset(scope->arguments, 0, constraints->variables.count * sizeof(Datum *));
    bring_arguments(scope, constraints, &input->items[0]);
    bring_arguments(scope, constraints, &input->items[call]);
}

size_t input_measure(const Constraints *constraints, const Datum *input) {
    if (constraints->is_design) {
        return input->count - 1;
    }
    const Slots *parameters = &constraints->methods.items[0].parameters;
    Number size = 0;
    for (size_t i = 0; i < parameters->count; i++) {
        const Slot *slot = parameters->items[i];
        Range legal = constraints->legal[slot->id];
        bool counts = constraints->sizes.is_number ? slot->kind == SLOT_INTEGER
                                                   : slot->each && legal.low < legal.high;
        if (counts) {
            size = fmaxl(size, fabsl(input->items[0].items[i].number));
        }
    }
    return (size_t)size;
}
