/* A source file, read as each language, and the signatures that its prototypes give. */
#include "base/document.h"
#include "fuzz/fuzz.h"
#include "language/language.h"

static void try_language(Arena *arena, const Language *language, Text source) {
    Outline outline = language->read_outline(arena, source);
    assert(outline.package_end <= source.size);
    FOR_EACH(function, &outline.functions) {
        assert(function->name && function->declaration);
        if (language->readings) {
            language->readings(arena, function, NULL);
            language->readings(arena, function, "Counter");
        } else {
            readings_as_declared(arena, function);
        }
    }
}

void try_input(Arena *arena, Text input) {
    Text source = document_of(arena, "solver", input).text;
    for (const Language *const *language = languages; *language; language++) {
        try_language(arena, *language, source);
    }
}
