/* A byte that picks the language, then a source file, and the signatures that its functions give.
 */
#include "base/document.h"
#include "fuzz/fuzz.h"
#include "language/language.h"
#include "source/type_hints.h"

static const Language *language_of(unsigned char choice) {
    size_t count = 1;
    while (languages[count]) {
        count++;
    }
    return languages[choice % count];
}

static void try_readings(Arena *arena, const Language *language, const Function *function) {
    if (language->readings) {
        language->readings(arena, function, NULL);
        language->readings(arena, function, "Counter");
    } else {
        readings_as_declared(arena, function);
    }
}

void try_input(Arena *arena, Text input) {
    const Language *language = language_of((unsigned char)input.data[0]);
    Text source = document_of(arena, "solver", text_skip(input, 1)).text;
    Outline outline = language_outline(arena, language, source);
    assert(outline.package_end <= source.size);
    if (language->is_dynamic) {
        type_hints_apply(arena, source, &outline);
    }
    FOR_EACH(function, &outline.functions) {
        assert(function->name && function->declaration);
        try_readings(arena, language, function);
    }
}
