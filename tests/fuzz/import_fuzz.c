/* A statement, or any other text that `judge import` takes. What it drafts must be JSON. */
#include "fuzz/fuzz.h"
#include "import/importer.h"
#include "import/kattis/latex.h"
#include "import/kattis/yaml_tree.h"
#include "value/json.h"
#include "value/json_check.h"

static Text only_value(Arena *arena, Document *document) {
    Texts values = {0};
    bool is_checked = json_check_document(arena, document, &values, &(Error){.arena = arena});
    return is_checked && values.count == 1 ? values.items[0] : (Text){0};
}

static bool is_json(Arena *arena, Text text) {
    Document document = document_of(arena, "value", text);
    return only_value(arena, &document).size > 0;
}

static void assert_sound(Arena *arena, const Draft *draft) {
    FOR_EACH(setting, &draft->settings) {
        assert(is_json(arena, setting->json));
    }
    FOR_EACH(test, &draft->cases) {
        assert(is_json(arena, test->input));
        assert(test->expected.size == 0 || is_json(arena, test->expected));
    }
}

static void try_offering(Arena *arena, Text input) {
    Document document = document_of(arena, "-", input);
    Offer offer = {.name = "-", .document = &document};
    Document checked = document_of(arena, "-", input);
    Text value = only_value(arena, &checked);
    if (value.size && json_kind(value) == JSON_OBJECT) {
        offer.document = &checked;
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

/* A package's LaTeX and YAML are told from a statement by how they start. */
void try_input(Arena *arena, Text input) {
    if (text_starts_with(input, "\\")) {
        latex_to_markdown(arena, input, &(Text){0});

    } else if (text_starts_with(input, "name:")) {
        const Yaml *root = NULL;
        if (yaml_read(arena, "problem.yaml", input, &root, &(Error){.arena = arena})) {
            yaml_words(arena, yaml_member(root, "name"));
        }
    } else {
        try_offering(arena, input);
    }
}
