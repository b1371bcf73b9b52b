/* A statement, or any other text that `judge import` takes. What it drafts must be JSON. */
#include "fuzz/fuzz.h"
#include "import/importer.h"
#include "import/kattis/latex.h"
#include "import/kattis/yaml_tree.h"
#include "value/json_check.h"

static bool is_json(Arena *arena, Text text) {
    Document document = document_of(arena, "value", text);
    Texts values = {0};
    return json_check_document(arena, &document, &values, &(Error){.arena = arena}) &&
           values.count == 1;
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

static void try_importing(Arena *arena, Text input) {
    ImportSource source;
    bool is_open = import_source_of_text(arena, "-", input, &source, &(Error){.arena = arena});
    const Importer *importer = is_open ? importer_for(&source) : NULL;
    Drafts drafts = {0};
    if (importer && importer->read(arena, &source, &drafts, &(Error){.arena = arena})) {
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
        try_importing(arena, input);
    }
}
