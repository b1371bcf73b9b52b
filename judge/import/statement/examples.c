/* What several stages of a statement's import do with the examples that have been read. */
#include <string.h>

#include "import/statement/statement.h"

bool examples_are(const Statement *statement, ExampleKind kind) {
    return statement->examples.count && statement->kind == kind;
}

Text *example_value(StatementExample *example, size_t index) {
    return index < example->arguments.count ? &example->arguments.items[index] : &example->expected;
}

Text example_input(const Statement *statement, const StatementExample *example) {
    if (statement->kind == EXAMPLE_TEXT) {
        return example->arguments.items[0];
    }
    Arena *arena = statement->arena;
    bool is_named = statement->kind == EXAMPLE_CALL && statement->signatures.count;
    Strings items = STRINGS_FROM(arena, value, &example->arguments, text_copy(arena, *value));
    for (size_t i = 0; is_named && i < items.count; i++) {
        const char *name = statement->signatures.items[0].parameters.items[i].name;
        items.items[i] =
            string_printf(arena, "%s: %s", json_of_string(arena, name), items.items[i]);
    }
    return text_of(
        string_printf(arena, is_named ? "{%s}" : "[%s]", strings_join(arena, &items, ", ")));
}

void example_arrange(Arena *arena, StatementExample *example, const Strings *names) {
    Texts arranged = {0};
    FOR_EACH(name, names) {
        for (size_t i = 0; i < example->names.count; i++) {
            if (strcmp(example->names.items[i], *name) == 0) {
                LIST_PUSH(arena, &arranged, example->arguments.items[i]);
            }
        }
    }
    if (arranged.count == example->arguments.count) {
        example->arguments = arranged;
        example->names = *names;
    }
}

bool example_leave_out(Draft *draft, const StatementExample *example, const char *why, Text text) {
    const char *shown = note_excerpt(draft->arena, text);
    draft_note(draft, "example %zu was left out, as %s%s%s", example->number, why,
               shown[0] ? ": " : "", shown);
    return false;
}

void example_note_changed(Draft *draft, size_t number, const Strings *characters) {
    if (characters->count) {
        draft_note(draft, "took %s in example %zu for the page's layout, and made it plain",
                   strings_join(draft->arena, characters, ", "), number);
    }
}
