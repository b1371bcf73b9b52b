#include "probe/new_case.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "results/stress_results.h"
#include "suite/case_check.h"
#include "suite/case_setup.h"
#include "suite/layout.h"
#include "value/json.h"

enum {
    NAME_DIGITS = 8
};

const Case *case_with_input(const InputSource *source, Text input) {
    SCOPED_ARENA(arena);
    Text named = input_by_name(&arena, source, input);
    Case made = case_make(source->problem, input, NULL);
    FOR_EACH(test, &source->problem->cases) {
        SCOPED_ARENA(scratch);
        Error ignored = {.arena = &scratch};
        CaseData data;
        bool is_from_a_file = test->document || test->input_path || test->recipe;
        if (is_from_a_file && test->setup == made.setup &&
            case_read(&scratch, test, &data, &ignored) &&
            text_equal(input_by_name(&scratch, source, data.input), named)) {
            return test;
        }
    }
    return NULL;
}

void new_case_add_group_and_setup(Buffer *json, const Problem *problem) {
    const Scheme *scheme = &problem->scheme;
    if (scheme->groups.count) {
        buffer_add_string(json, ",\n   \"group\": ");
        json_add_string(json, text_of(scheme->groups.items[scheme->groups.count - 1].name));
    }
    const CaseSetup *setup = case_make(problem, text_of(""), NULL).setup;
    if (setup) {
        case_setup_add_json(json, setup, ",\n   ");
    }
}

static bool write_case(Buffer *json, const char *name, const Problem *problem, const NewCase *made,
                       Error *error) {
    buffer_add_string(json, "{\"cases\": [\n  {\"name\": ");
    json_add_string(
        json,
        text_of(made->remark ? string_printf(json->arena, "%s, %s", name, made->remark) : name));
    new_case_add_group_and_setup(json, problem);
    buffer_add_string(json, ",\n   \"input\": ");
    if (!json_add_case_value(json, made->input, made->is_text)) {
        return error_set(error, "JSON cannot hold its input, which is not UTF-8");
    }
    if (made->has_expected) {
        buffer_add_string(json, ",\n   \"expected\": ");
        if (!json_add_case_value(json, made->expected, made->is_text)) {
            return error_set(error, "JSON cannot hold its answer, which is NaN, infinite or not "
                                    "UTF-8");
        }
    }
    buffer_add_string(json, "}\n]}\n");
    return true;
}

bool new_case_would_load(Arena *arena, const Problem *problem, const NewCase *made, Error *error) {
    if (made->is_text || !made->has_expected) {
        return true;
    }
    const char *both =
        string_printf(arena, "%.*s%.*s", TEXT_FORMAT(made->input), TEXT_FORMAT(made->expected));
    Document document = {"the new case", text_of(both)};
    Case test = {
        .has_expected = true,
        .document = &document,
        .input = text_head(document.text, made->input.size),
        .expected = text_skip(document.text, made->input.size),
    };
    return case_check(problem, &test, error);
}

/* `stem` is the file's path in the suite, without its extension. */
static SaveOutcome write_file(Arena *arena, const char *root, const char *stem, Text content,
                              const char **file, Error *error) {
    for (size_t copy = 1;; copy++) {
        *file = string_printf(arena, copy > 1 ? "%s-%zu.json" : "%s.json", stem, copy);
        const char *path = path_join(arena, root, *file);
        Text present;
        if (!path_exists(path) && !path_is_link(path)) {
            bool is_written =
                folder_make(path_folder(arena, path), error) && file_write(path, content, error);
            return is_written ? CASE_SAVED : CASE_UNWRITTEN;
        }
        /* The test of another solver may have saved it since the problem was loaded. */
        if (file_read(arena, path, &present, &(Error){.arena = arena}) &&
            text_equal(present, content)) {
            return CASE_PRESENT;
        }
    }
}

SaveOutcome new_case_save(Arena *arena, const Suite *suite, const InputSource *source,
                          const NewCase *made, const char **file, Error *error) {
    const Problem *problem = source->problem;
    Digest digest = digest_start();
    digest_add(&digest, input_by_name(arena, source, made->input));
    const char *name =
        string_printf(arena, "%s-%s", made->origin, digest_finish(arena, &digest, NAME_DIGITS));
    Buffer json = {.arena = arena};
    if (!write_case(&json, name, problem, made, error) ||
        !new_case_would_load(arena, problem, made, error)) {
        return CASE_REFUSED;
    }
    const char *stem = string_printf(arena, CASES_FOLDER "/%s/%s", problem->id, name);
    return write_file(arena, suite->root, stem, buffer_text(&json), file, error);
}
