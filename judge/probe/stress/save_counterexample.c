#include "probe/stress/save_counterexample.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "suite/case_check.h"
#include "suite/case_setup.h"
#include "suite/layout.h"
#include "value/json.h"

enum {
    NAME_DIGITS = 8
};

/* The file of a stored case that has the same input, or NULL. */
static const char *file_with_input(const InputSource *source, const Counterexample *found) {
    Case made = case_make(source->problem, found->input, NULL);
    FOR_EACH(test, &source->problem->cases) {
        SCOPED_ARENA(scratch);
        Error ignored = {.arena = &scratch};
        CaseData data;
        bool is_from_a_file = test->document || test->input_path;
        if (is_from_a_file && test->setup == made.setup &&
            case_read(&scratch, test, &data, &ignored) &&
            text_equal(input_by_name(&scratch, source, data.input), found->named_input)) {
            return test->file;
        }
    }
    return NULL;
}

/* A case with no answer needs a tool to judge it, or a reference that can answer it. */
static bool check_answer(const StressOptions *stress, const StressRun *run, Error *error) {
    const Problem *problem = stress->source->problem;
    bool is_judged_alone = problem->interactor.path || (!run->other && run->checks_answers);
    if (stress->is_other_a_peer) {
        return error_set(error, "a case needs an answer, and neither solver is the reference; name "
                                "the one that is right as the \"reference\", or with --against");
    }
    if (run->counterexample->has_expected || is_judged_alone) {
        return true;
    }
    if (run->other) {
        return error_set(error, "%s gave no answer to it", run->other);
    }
    return problem->reference.path ||
           error_set(error, "a case needs an answer; name a \"reference\" in problem.json, or "
                            "compare --against a solver that is right");
}

/* Adds the case's group and setup. A case in no group would stop a problem that has groups from
 * loading, so it joins the last one. */
static void add_group_and_setup(Buffer *json, const Problem *problem) {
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

static bool write_case(Buffer *json, const char *name, const Problem *problem,
                       const Counterexample *found, Error *error) {
    buffer_printf(json, "{\"cases\": [\n  {\"name\": \"%s\"", name);
    add_group_and_setup(json, problem);
    buffer_add_string(json, ",\n   \"input\": ");
    if (!json_add_case_value(json, found->input, found->is_text)) {
        return error_set(error, "JSON cannot hold its input, which is not UTF-8");
    }
    if (found->has_expected) {
        buffer_add_string(json, ",\n   \"expected\": ");
        if (!json_add_case_value(json, found->expected, found->is_text)) {
            return error_set(error, "JSON cannot hold its answer, which is NaN, infinite or not "
                                    "UTF-8");
        }
    }
    buffer_add_string(json, "}\n]}\n");
    return true;
}

/* An answer of the wrong type would stop the whole problem from loading. */
static bool would_load(Arena *arena, const Problem *problem, const Counterexample *found,
                       Error *error) {
    if (found->is_text || !found->has_expected) {
        return true;
    }
    const char *both =
        string_printf(arena, "%.*s%.*s", TEXT_FORMAT(found->input), TEXT_FORMAT(found->expected));
    Document document = {"counterexample", text_of(both)};
    Case test = {
        .has_expected = true,
        .document = &document,
        .input = text_head(document.text, found->input.size),
        .expected = text_skip(document.text, found->input.size),
    };
    return case_check(problem, &test, error);
}

static bool write_file(Arena *arena, const StressOptions *stress, const char *name, Text content,
                       StressRun *run, Error *error) {
    const char *root = stress->session->context.suite->root;
    const char *folder = path_join(arena, CASES_FOLDER, run->problem);
    for (size_t copy = 1;; copy++) {
        const char *suffix = copy > 1 ? string_printf(arena, "-%zu", copy) : "";
        const char *file = string_printf(arena, "%s/%s%s.json", folder, name, suffix);
        const char *path = path_join(arena, root, file);
        Text present;
        if (!path_exists(path) && !path_is_link(path)) {
            bool is_written =
                folder_make(path_folder(arena, path), error) && file_write(path, content, error);
            run->saved = is_written ? file : NULL;
            return is_written;
        }
        /* The test of another solver may have saved it since the problem was loaded. */
        if (file_read(arena, path, &present, &(Error){.arena = arena}) &&
            text_equal(present, content)) {
            run->saved = file;
            run->was_saved_before = true;
            return true;
        }
    }
}

bool counterexample_save(Arena *arena, const StressOptions *stress, StressRun *run, Error *error) {
    const Counterexample *found = run->counterexample;
    const char *known =
        found->case_file ? found->case_file : file_with_input(stress->source, found);
    if (known) {
        run->saved = string_copy(arena, known);
        run->was_saved_before = true;
        return true;
    }
    Digest digest = digest_start();
    digest_add(&digest, found->named_input);
    const char *name =
        string_printf(arena, "stress-%s", digest_finish(arena, &digest, NAME_DIGITS));
    Buffer json = {.arena = arena};
    if (!check_answer(stress, run, error) ||
        !write_case(&json, name, stress->source->problem, found, error) ||
        !would_load(arena, stress->source->problem, found, error)) {
        strings_printf(arena, &run->warnings, "the counterexample was not saved: %s", error->cause);
        return true;
    }
    return write_file(arena, stress, name, buffer_text(&json), run, error);
}
