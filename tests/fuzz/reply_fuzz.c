/* What a driver wrote, or a solver in its place, and what a compiler or a crash printed. */
#include "engine/run/driver_reply.h"
#include "fuzz/fuzz.h"
#include "language/language.h"
#include "value/json_check.h"

static void try_messages(Arena *arena, const Language *language, Text output) {
    if (language->tidy_diagnostics) {
        language->tidy_diagnostics(arena, output);
    }
    if (language->explain_crash) {
        language->explain_crash(arena, &output);
    }
}

void try_input(Arena *arena, Text input) {
    Reply reply = reply_parse(arena, text_copy(arena, input), input.size, 1 << 20);
    FOR_EACH(value, &reply.values) {
        Text alone = {text_copy(arena, *value), value->size};
        assert(json_check_answer(alone, &(Text){0}, &(Error){.arena = arena}));
    }
    for (const Language *const *language = languages; *language; language++) {
        try_messages(arena, *language, input);
    }
}
