/* Constraints from one string. The tables part signatures, and lines, with " | ", and write ` for
 * the " of JSON. */
#pragma once

#include <string.h>

#include "inputs/constraints.h"
#include "support/unit.h"

static inline Text json(const char *written) {
    return text_of(text_replace(arena, text_of(written), "`", "\""));
}

static inline Strings *split(const char *list) {
    Strings *parts = ARENA_NEW(arena, Strings);
    Text rest = text_of(text_replace(arena, text_of(list), " | ", "\n"));
    for (Text part; text_split(&rest, '\n', &part);) {
        LIST_PUSH(arena, parts, text_copy(arena, part));
    }
    return parts;
}

static inline const Constraints *try_parse(const char *signature, const char *lines, Error *error) {
    Signatures *signatures = ARENA_NEW(arena, Signatures);
    Strings *texts = split(signature);
    FOR_EACH(text, texts) {
        Signature parsed;
        Text fault;
        ck_assert(signature_parse(arena, text_of(*text), &parsed, &fault, error));
        LIST_PUSH(arena, signatures, parsed);
    }
    return constraints_parse(arena, signatures, signatures->count > 1, split(lines), error);
}

/* Every line must be understood. */
static inline const Constraints *parse(const char *signature, const char *lines) {
    Error error = {.arena = arena};
    const Constraints *constraints = try_parse(signature, lines, &error);
    ck_assert_msg(constraints, "%s", error.cause);
    ck_assert_str_eq(strings_join(arena, &constraints_gaps(constraints)->unread, " | "), "");
    return constraints;
}

static inline bool is_legal(const Constraints *constraints, Text input) {
    SCOPED_ARENA(scratch);
    Violation violation;
    return constraints_check(&scratch, constraints, input, &violation);
}
