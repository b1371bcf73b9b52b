/* A loaded case's bytes, and its digest. */
#include <fnmatch.h>

#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "suite/problem.h"
#include "value/json.h"

enum {
    CASE_ID_DIGITS = 16
};

/* CRs before an LF are dropped. A lone CR is a line end only in a file that has no LF at all. The
 * text is changed in place, and stays followed by a NUL. */
static Text with_plain_line_ends(Text text) {
    if (!memchr(text.data, '\r', text.size) || memchr(text.data, '\0', text.size)) {
        return text;
    }
    char lone_return = memchr(text.data, '\n', text.size) ? '\r' : '\n';
    char *bytes = (char *)text.data;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = bytes[i];
        while (c == '\n' && size && bytes[size - 1] == '\r') {
            size--;
        }
        bytes[size++] = (char)(c == '\r' ? lone_return : c);
    }
    bytes[size] = '\0';
    return (Text){bytes, size};
}

static bool read_text_file(Arena *arena, const Case *test, const char *path, Text *text,
                           Error *error) {
    if (test->is_verbatim) {
        return file_read(arena, path, text, error);
    }
    Document document;
    if (!document_read(arena, path, path, &document, error)) {
        return false;
    }
    *text = with_plain_line_ends(document.text);
    return true;
}

static Text text_of_value(Arena *arena, Text value) {
    return json_kind(value) == JSON_STRING ? json_decode_string(arena, value)
                                           : text_of(text_copy(arena, value));
}

bool case_read(Arena *arena, const Case *test, CaseData *data, Error *error) {
    *data = (CaseData){text_of(""), text_of("")};
    if (test->input_path) {
        return read_text_file(arena, test, test->input_path, &data->input, error) &&
               (!test->has_expected ||
                read_text_file(arena, test, test->answer_path, &data->expected, error));
    }
    bool is_quoted = test->is_text && test->document;
    if (!test->has_no_input) {
        data->input = is_quoted ? text_of_value(arena, test->input) : test->input;
    }
    if (test->has_expected) {
        data->expected = is_quoted ? text_of_value(arena, test->expected) : test->expected;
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
    if (test->is_text || part.size == 0) {
        digest_add(digest, part);
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer compact = {.arena = &scratch};
    json_add_compact(&compact, part);
    digest_add(digest, buffer_text(&compact));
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
