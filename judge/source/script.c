#include "source/script.h"

typedef LIST_OF(Span) Spans;

/* A statement that only calls into another module is there for an effect that cannot be seen. */
static bool runs_a_module(Reader *reader, Span statement) {
    const Token *first = span_first(statement);
    return first->kind == TOKEN_WORD && reader_name(reader, first)->is_imported &&
           !span_find(statement, "=") && !span_mentions(statement, reader->dialect->settings);
}

/* Adds the functions that the code names, each once. */
static void add_reached(Reader *reader, Span code, Spans *pending) {
    for (const Token *token = code.start; token < code.end; token++) {
        Name *name = token->kind == TOKEN_WORD ? reader_name(reader, token) : NULL;
        if (name && !name->is_reached) {
            name->is_reached = true;
            FOR_EACH_NAMESAKE(function, name->definition) {
                if (!function->is_replaced) {
                    LIST_PUSH(reader->scratch, pending, function->extent);
                }
            }
        }
    }
}

bool script_is_program(Reader *reader) {
    Spans pending = {0};
    FOR_EACH(statement, &reader->code) {
        /* Without a call nothing happens yet, as in `input = sys.stdin.readline`. */
        if (!span_mentions(*statement, "(")) {
            continue;
        }
        if (!reader->outline.functions.count || runs_a_module(reader, *statement)) {
            return true;
        }
        LIST_PUSH(reader->scratch, &pending, *statement);
    }
    for (size_t i = 0; i < pending.count; i++) {
        if (span_mentions(pending.items[i], reader->dialect->input_and_output)) {
            return true;
        }
        add_reached(reader, pending.items[i], &pending);
    }
    return false;
}
