/* A loaded case's bytes, and its digest. */
#include <fnmatch.h>

#include "base/digest.h"
#include "suite/case_text.h"
#include "suite/problem.h"
#include "value/json.h"

enum {
    CASE_ID_DIGITS = 16
};

/* A text case in a JSON file has a string to decode, or a number that stands for its digits. */
static Text read_value(Arena *arena, const Case *test, Text value) {
    if (!test->is_text || !test->document) {
        return value;
    }
    if (json_kind(value) == JSON_STRING) {
        return json_decode_string(arena, value);
    }
    return text_of(text_copy(arena, value));
}

bool case_read(Arena *arena, const Case *test, CaseData *data, Error *error) {
    *data = (CaseData){.input = text_of(""), .expected = text_of("")};
    if (test->input_path) {
        return case_text_read(arena, test->input_path, test->is_verbatim, &data->input, error) &&
               (!test->has_expected || case_text_read(arena, test->answer_path, test->is_verbatim,
                                                      &data->expected, error));
    }
    if (!test->has_no_input) {
        data->input = read_value(arena, test, test->input);
    }
    if (test->has_expected) {
        data->expected = read_value(arena, test, test->expected);
    }
    return true;
}

static const CaseSetup *usual_setup(const Problem *problem) {
    FOR_EACH(test, &problem->cases) {
        if (!test->setup || test->setup->exit_code == 0) {
            return test->setup;
        }
    }
    return NULL;
}

Case case_make(const Problem *problem, Text input, const Text *expected) {
    return (Case){
        .name = "generated input",
        .file = "generated input",
        .is_text = problem_is_text(problem),
        .has_expected = expected != NULL,
        .setup = usual_setup(problem),
        .input = input,
        .expected = expected ? *expected : text_of(""),
    };
}

static void add_part(Digest *digest, const Case *test, Text part) {
    SCOPED_ARENA(scratch);
    digest_add(digest, test->is_text ? part : json_compact(&scratch, part));
}

static void add_setup(Digest *digest, const CaseSetup *setup) {
    SCOPED_ARENA(scratch);
    digest_add_string(digest,
                      string_printf(&scratch, "%d %zu", setup->exit_code, setup->argv.count));
    digest_add_strings(digest, &setup->argv);
    FOR_EACH(file, &setup->files) {
        digest_add_string(digest, file->name);
        digest_add(digest, file->content);
    }
}

const char *case_id(Arena *arena, const Case *test, const CaseData *data) {
    Digest digest = digest_start();
    add_part(&digest, test, data->input);
    add_part(&digest, test, test->is_borrowing ? text_of("") : data->expected);
    if (test->setup) {
        add_setup(&digest, test->setup);
    }
    return digest_finish(arena, &digest, CASE_ID_DIGITS);
}

bool case_fail(const Case *test, Error *error, const char *format, ...) {
    Buffer cause = {.arena = error->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    if (test->document) {
        return error_at(error, test->document, test->input, "%s", buffer_string(&cause));
    }
    return error_in_file(error, test->file, "%s", buffer_string(&cause));
}

bool case_matches(const Case *test, const char *glob) {
    return !glob || text_is(text_of(glob), test->name) || fnmatch(glob, test->name, 0) == 0;
}
