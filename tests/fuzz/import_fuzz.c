/* A statement, or any other text that `judge import` takes. What it drafts must be JSON. */
#include "fuzz/fuzz.h"
#include "import/importer.h"
#include "value/json.h"
#include "value/json_check.h"

static Text only_value(Arena *arena, Text text) {
    Document document = document_of(arena, "value", text);
    Texts values = {0};
    bool is_json = json_check_document(arena, &document, &values, &(Error){.arena = arena});
    return is_json && values.count == 1 ? values.items[0] : (Text){0};
}

static void assert_sound(Arena *arena, const Draft *draft) {
    FOR_EACH(setting, &draft->settings) {
        assert(only_value(arena, setting->json).size);
    }
    FOR_EACH(test, &draft->cases) {
        assert(only_value(arena, test->input).size);
        assert(test->expected.size == 0 || only_value(arena, test->expected).size);
    }
}

void try_input(Arena *arena, Text input) {
    Document document = document_of(arena, "-", input);
    Offer offer = {.name = "-", .document = &document};
    Text value = only_value(arena, document.text);
    if (value.size && json_kind(value) == JSON_OBJECT) {
        offer.object = value;
    }
    const Importer *importer = importer_for(&offer);
    Drafts drafts = {0};
    if (importer && importer->read(arena, &offer, &drafts, &(Error){.arena = arena})) {
        FOR_EACH(draft, &drafts) {
            assert_sound(arena, draft);
        }
    }
}
