/* A problem's statement: pasted text, HTML or Markdown. It is read into lines (page.h), which are
 * cut into sections; the examples give the cases, and the rest gives problem.json. */

#include "base/path.h"
#include "import/importer.h"
#include "import/statement/starter_code.h"
#include "import/statement/stated_settings.h"
#include "import/statement/statement_constraints.h"
#include "import/statement/text_search.h"
#include "import/statement/unsupported_shapes.h"

enum {
    LARGEST_STATEMENT_MB = 8
};

static bool recognises(const Offer *offer) {
    return offer->document != NULL;
}

static void infer_function(Study *study, const char *solver) {
    function_signature_guess(study);
    Declarations code = declarations_find(study, solver);
    if (code.entries.count) {
        function_signature_follow(study, &code);
    }
    if (code.entries.count == 0 || code.language->is_dynamic) {
        constraints_widen_types(study);
    }
    if (code.entries.count == 0) {
        draft_note(study->arena, study->draft, "guessed the signature from the examples: %s",
                   signature_format(study->arena, study->signatures.items));
    }
    const Signature *signature = &study->signatures.items[0];
    if (code.entries.count == 0 && signature->result.base == TYPE_VOID) {
        draft_note(study->arena, study->draft,
                   "guessed that the answer is left in %s; if it is returned, add \"-> %s\"",
                   signature->parameters.items[0].name,
                   type_name(study->arena, signature->parameters.items[0].type));
    }
}

static void infer_signatures(Study *study, const char *solver) {
    if (study->examples.count && study->examples.kind == EXAMPLE_CALL) {
        infer_function(study, solver);
    } else if (study->examples.count && study->examples.kind == EXAMPLE_DESIGN) {
        Declarations code = declarations_find(study, solver);
        design_signatures_guess(study, &code);
    }
}

static void set_signature(const Study *study) {
    Arena *arena = study->arena;
    draft_set_signatures(arena, study->draft, &study->signatures,
                         study->examples.kind == EXAMPLE_DESIGN);
    const char *prefix_of = study->examples.items[0].prefix_of;
    if (prefix_of) {
        const char *answer = string_printf(arena, "%s[:return]", prefix_of);
        draft_set_string(arena, study->draft, "answer", text_of(answer));
    }
}

static void add_cases(const Study *study) {
    FOR_EACH(example, &study->examples) {
        LIST_PUSH(study->arena, &study->draft->cases,
                  {.name = string_printf(study->arena, "example %zu", example->number),
                   .input = study_input(study, example),
                   .expected = example->expected});
    }
}

static bool fail_without_examples(const Study *study, const Offer *offer, const char *shape,
                                  Error *error) {
    Buffer cause = {.arena = study->arena};
    Strings reasons = study->draft->notes;
    buffer_add_string(&cause, reasons.count
                                  ? "no example in it can be made a case"
                                  : "found no example in it: a statement needs \"Input:\" and "
                                    "\"Output:\" lines, \"Sample Input\" and \"Sample Output\", or "
                                    "a table whose last column is \"result\"");
    FOR_EACH(reason, &reasons) {
        buffer_printf(&cause, "\n  %s", *reason);
    }
    if (shape) {
        buffer_printf(&cause, "\n  judge does not support %s", shape);
    }
    return error_in_file(error, offer->document->name, "%s", buffer_string(&cause));
}

static void fill_draft(Study *study, const Offer *offer) {
    Arena *arena = study->arena;
    Draft *draft = study->draft;
    const char *title = study->sections.title;
    draft->name = title ? title : offer->path ? path_stem(arena, offer->path) : "problem";
    draft->statement = sections_markdown(arena, &study->sections);
    /* The site supplies imports, and the signature's name may be a guess. */
    draft_set_json(arena, draft, "strict", text_of("false"));
    if (title) {
        draft_set_string(arena, draft, "title", text_of(title));
    }
    set_signature(study);
    remarks_apply(study);
    if (study->signatures.count) {
        constraints_settle(study);
    }
    add_cases(study);
}

static void mark_unsupported(const Study *study, UnsupportedShape shape) {
    draft_set_string(study->arena, study->draft, "unsupported", text_of(shape.name));
    study_note(
        study,
        string_printf(study->arena,
                      "judge does not support %s, so every case is UNSURE. If this is no such "
                      "problem, remove \"unsupported\" from problem.json. The sign of it",
                      shape.name),
        shape.evidence);
}

static bool check_size(const Document *document, Error *error) {
    return document->text.size <= (size_t)LARGEST_STATEMENT_MB << 20 ||
           error_in_file(error, document->name, "a statement may have at most %d MB",
                         LARGEST_STATEMENT_MB);
}

static bool read_statement(Arena *arena, const Offer *offer, Drafts *drafts, Error *error) {
    if (!check_size(offer->document, error)) {
        return false;
    }
    Draft draft = {0};
    Page page;
    if (!page_read(arena, offer->document->text, offer->document->name, &page, error)) {
        return false;
    }
    if (page.has_decoded_samples) {
        draft_note(arena, &draft,
                   "guessed that entities in the samples, such as &lt;, are left over from HTML, "
                   "and decoded them");
    }
    Study study = {.arena = arena, .draft = &draft, .sections = sections_find(arena, &page)};
    study.examples = examples_read(arena, &study.sections, &draft);
    if (study.examples.count) {
        exponents_restore(&study);
    }
    study.sentences = wording_sentences(arena, &study.sections.description);
    study.constraints = constraint_lines(&study);
    infer_signatures(&study, offer->solver);
    UnsupportedShape shape = unsupported_shape(&study);
    if (study.examples.count == 0) {
        return fail_without_examples(&study, offer, shape.name, error);
    }
    fill_draft(&study, offer);
    if (shape.name) {
        mark_unsupported(&study, shape);
    }
    LIST_PUSH(arena, drafts, draft);
    return true;
}

const Importer statement_importer = {"a statement", recognises, read_statement};
