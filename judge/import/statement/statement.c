#include "import/statement/statement.h"

#include "base/path.h"
#include "import/importer.h"
#include "import/statement/characters.h"

enum {
    LARGEST_STATEMENT_MB = 8
};

/* Makes mixed runs of spaces plain, and notes the invisible characters that remain, since a verdict
 * may depend on one. */
static void check_characters(Draft *draft, StatementExample *example) {
    Arena *arena = draft->arena;
    Strings changed = {0};
    Strings kept = {0};
    for (size_t i = 0; i <= example->arguments.count; i++) {
        Text *value = example_value(example, i);
        *value = characters_plain_space_runs(arena, *value, &changed);
        characters_list_invisible(arena, *value, &kept);
    }
    example_note_changed(draft, example->number, &changed);
    if (kept.count) {
        draft_note(draft, "example %zu has characters that are hard to see, and they were kept: %s",
                   example->number, strings_join(arena, &kept, ", "));
    }
}

static bool recognises(const ImportSource *source) {
    return source->document != NULL;
}

static bool fail_without_examples(const Statement *statement, const ImportSource *source,
                                  const char *unsupported, Error *error) {
    Buffer cause = {.arena = statement->arena};
    Strings reasons = statement->draft->notes;
    buffer_add_string(&cause, reasons.count
                                  ? "no example in it can be made a case"
                                  : "found no example in it: a statement needs \"Input:\" and "
                                    "\"Output:\" lines, \"Sample Input\" and \"Sample Output\", or "
                                    "a table whose last column is \"result\"");
    FOR_EACH(reason, &reasons) {
        buffer_printf(&cause, "\n  %s", *reason);
    }
    if (unsupported) {
        buffer_printf(&cause, "\n  judge does not support %s", unsupported);
    }
    return error_in_file(error, source->document->name, "%s", buffer_string(&cause));
}

/* Returns the member of a case that lists its further answers, or the empty text. */
static Text also_accepted(const Statement *statement, const StatementExample *example) {
    Arena *arena = statement->arena;
    Texts others = example_other_answers(statement, example);
    if (others.count == 0) {
        return (Text){0};
    }
    Strings answers = STRINGS_FROM(arena, other, &others, text_copy(arena, *other));
    const char *list = strings_join(arena, &answers, ", ");
    draft_note(statement->draft, "example %zu also accepts %s, as its explanation says",
               example->number, note_excerpt(arena, text_of(list)));
    return text_of(string_printf(arena, ", \"also_accepted\": [%s]", list));
}

static void fill_draft(const Statement *statement) {
    Arena *arena = statement->arena;
    Draft *draft = statement->draft;
    Strings sentences = lines_sentences(arena, &statement->body);
    draft->statement = statement_as_markdown(statement);
    /* The site supplies imports, and the signature's name may be a guess. */
    draft_set_json(draft, "strict", "false");
    if (statement->title) {
        draft->name = statement->title;
        draft_set_string(draft, "title", statement->title);
        /* A first line without a full stop is taken for the title, but may be a sentence. */
        LIST_PUSH(arena, &sentences, statement->title);
    }
    draft_set_signatures(draft, &statement->signatures, statement->kind == EXAMPLE_DESIGN);
    const char *prefix_of = statement->examples.items[0].prefix_of;
    if (prefix_of) {
        draft_set_string(draft, "answer", string_printf(arena, "%s[:return]", prefix_of));
    }
    bool has_several_answers = statement_set_answer_keys(statement, &sentences);
    statement_set_stated_keys(statement, &sentences);
    if (statement->signatures.count || statement->kind == EXAMPLE_TEXT) {
        statement_set_input_keys(statement);
    }
    FOR_EACH(example, &statement->examples) {
        LIST_PUSH(arena, &draft->cases,
                  {.name = string_printf(arena, "example %zu", example->number),
                   .input = example_input(statement, example),
                   .expected = example->expected,
                   .more = has_several_answers ? also_accepted(statement, example) : (Text){0}});
    }
}

static void read_examples(Statement *statement) {
    const StatementLines *body = &statement->body;
    size_t start = statement->description.count < body->count ? statement->description.count : 0;
    StatementLines lines = lines_between(body, start, body->count);
    if (!statement_read_labelled_examples(statement, &lines)) {
        statement_read_table_examples(statement, &lines);
    }
    FOR_EACH(example, &statement->examples) {
        check_characters(statement->draft, example);
    }
}

static bool read_statement(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error) {
    if (source->document->text.size > (size_t)LARGEST_STATEMENT_MB << 20) {
        return error_in_file(error, source->document->name, "a statement may have at most %d MB",
                             LARGEST_STATEMENT_MB);
    }
    Draft draft = {arena, .name = source->path ? path_stem(arena, source->path) : "problem"};
    Statement statement = {arena, .draft = &draft};
    if (!statement_read_lines(&statement, source->document, error)) {
        return false;
    }
    statement_find_sections(&statement);
    read_examples(&statement);
    statement_read_constraints(&statement);
    statement.sentences = lines_sentences(arena, &statement.description);
    /* A first line that ends in a question is taken for the title, but describes the problem. */
    if (statement.title && text_ends_with(text_of(statement.title), "?")) {
        LIST_PUSH(arena, &statement.sentences, statement.title);
    }
    statement_read_stated_prefixes(&statement);
    statement_list_iterator_calls(&statement);
    statement_infer_signatures(&statement, source->solver);
    const char *evidence = NULL;
    const char *unsupported = statement_unsupported_kind(&statement, &evidence);
    if (statement.examples.count == 0) {
        return fail_without_examples(&statement, source, unsupported, error);
    }
    fill_draft(&statement);
    if (unsupported) {
        draft_set_string(&draft, "unsupported", unsupported);
        draft_note_quoting(
            &draft,
            string_printf(arena,
                          "judge does not support %s, so every case is UNSURE. If it is not such a "
                          "problem, remove \"unsupported\" from problem.json. The evidence",
                          unsupported),
            evidence);
    }
    LIST_PUSH(arena, drafts, draft);
    return true;
}

const Importer statement_importer = {"a statement", recognises, read_statement};
