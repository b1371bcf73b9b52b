/* A loaded case's bytes, and its digest. */
#include <fnmatch.h>

#include "base/digest.h"
#include "suite/case_text.h"
#include "suite/problem.h"
#include "value/json.h"

enum {
    CASE_ID_DIGITS = 16
};

/* These two leave a long text where it is if they are given `left`. */
static bool read_file(Arena *arena, const Case *test, const char *path, Text *text, Content *left,
                      Error *error) {
    return (left && case_text_leave(path, test->is_verbatim, left)) ||
           case_text_read(arena, path, test->is_verbatim, text, error);
}

static void read_value(Arena *arena, const Case *test, Text value, Text *text, Content *left) {
    if (!test->is_text || !test->document) {
        *text = value;
    } else if (json_kind(value) != JSON_STRING) {
        *text = text_of(text_copy(arena, value));
    } else if (left && value.size > LONG_TEXT_BYTES) {
        *left = json_decoded_content(value);
    } else {
        content_shelve(arena, json_decoded_content(value), text);
    }
}

static bool read_case(Arena *arena, const Case *test, bool may_leave, CaseData *data,
                      Error *error) {
    *data = (CaseData){.input = text_of(""), .expected = text_of("")};
    Content *long_input = may_leave ? &data->long_input : NULL;
    Content *long_expected = may_leave ? &data->long_expected : NULL;
    if (test->input_path) {
        return read_file(arena, test, test->input_path, &data->input, long_input, error) &&
               (!test->has_expected ||
                read_file(arena, test, test->answer_path, &data->expected, long_expected, error));
    }
    if (!test->has_no_input) {
        read_value(arena, test, test->input, &data->input, long_input);
    }
    if (test->has_expected) {
        read_value(arena, test, test->expected, &data->expected, long_expected);
    }
    return true;
}

bool case_read(Arena *arena, const Case *test, CaseData *data, Error *error) {
    return read_case(arena, test, false, data, error);
}

bool case_open(Arena *arena, const Case *test, CaseData *data, Error *error) {
    return read_case(arena, test, true, data, error);
}

Content case_input(const CaseData *data) {
    return data->long_input.add ? data->long_input : content_of(data->input);
}

Content case_expected(const CaseData *data) {
    return data->long_expected.add ? data->long_expected : content_of(data->expected);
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

static void add_part(Digest *digest, const Case *test, Content part) {
    digest_add_content(digest, test->is_text ? part : json_compact_content(part.text));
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
    add_part(&digest, test, case_input(data));
    add_part(&digest, test, test->is_borrowing ? content_of(text_of("")) : case_expected(data));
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
