/* A signature, and on the next line an input to bind to it. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "value/arguments.h"
#include "value/json_check.h"

static void try_binding(Arena *arena, Signature *signature, Text json) {
    Error error = {.arena = arena};
    Text value;
    Text fault;
    if (!json_check_answer(json, &value, &error)) {
        return;
    }
    Texts arguments = {0};
    if (arguments_bind(arena, signature, true, value, &arguments, &fault, &error)) {
        assert(arguments.count == signature->parameters.count);
    }
    if (input_is_calls(value)) {
        calls_bind(arena, &(Signatures){signature, 1}, value, &(Calls){0}, &fault, &error);
    }
}

void try_input(Arena *arena, Text input) {
    Error error = {.arena = arena};
    Signature signature;
    Text line;
    Text fault;
    if (!text_split(&input, '\n', &line) ||
        !signature_parse(arena, line, &signature, &fault, &error)) {
        return;
    }
    const char *written = signature_format(arena, &signature);
    Signature again;
    assert(signature_parse(arena, text_of(written), &again, &fault, &error));
    assert(strcmp(signature_format(arena, &again), written) == 0);
    try_binding(arena, &signature, input);
}
