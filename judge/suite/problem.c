#include "suite/problem.h"

#include <fnmatch.h>
#include <string.h>

#include "base/digest.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/terminal.h"
#include "value/json.h"

enum {
    CASE_ID_DIGITS = 16,
    MOST_SAMPLES = 5, /* these show how a format's values are spelled */
};

Strings problem_flags(const Problem *problem, const Language *language) {
    const CompileFlags *found = LIST_FIND(entry, &problem->compile, entry->language == language);
    return found ? found->flags : (Strings){0};
}

bool problem_allows(const Problem *problem, const Language *language) {
    return problem->languages.count == 0 || strings_contain(&problem->languages, language->name);
}

bool problem_has_tests(const Problem *problem) {
    return problem->tests.count || problem->hidden_tests.count;
}

SupportFiles problem_judging_files(Arena *arena, const Problem *problem) {
    SupportFiles files = {0};
    LIST_ADD_ALL(arena, &files, &problem->support);
    LIST_ADD_ALL(arena, &files, &problem->tests);
    LIST_ADD_ALL(arena, &files, &problem->hidden_tests);
    return files;
}

const char *problem_module(Arena *arena, const Problem *problem) {
    return problem->file ? problem->file : text_replace(arena, text_of(problem->id), "-", "_");
}

double case_weight(const Case *test) {
    return test->has_points ? test->points : 1;
}

bool case_tests_only_limits(const Case *test) {
    return test->takes_any_answer && !test->is_test && !test->raises.count &&
           !(test->setup && test->setup->expected_files.count);
}

bool problem_has_judging_tool(const Problem *problem) {
    return problem->checker.path || problem->interactor.path;
}

bool problem_needs_no_answers(const Problem *problem) {
    return problem_has_judging_tool(problem) || problem->reference.path;
}

bool problem_is_text(const Problem *problem) {
    return problem->cases.count ? problem->cases.items[0].is_text : problem->input_format.count > 0;
}

const char *problem_tool_command(Arena *arena, const Problem *problem, const char *tool) {
    const char *id = problem->settings_id ? problem->settings_id : "ID";
    Strings words = STRINGS_OF(arena, "judge", "new", id, "--tool", tool);
    return string_printf(arena, "`%s`", shell_join(arena, &words));
}

static const Constraints *parse_with_format(Arena *arena, const Problem *problem,
                                            const Strings *lines, Error *error) {
    InputLayout layout = {STRINGS_FROM(arena, line, &problem->input_format, line->text),
                          .test_lines =
                              STRINGS_FROM(arena, line, &problem->case_format, line->text)};
    FOR_EACH(test, &problem->cases) {
        CaseData data;
        if (layout.samples.count < MOST_SAMPLES && !test->is_generated &&
            case_read(arena, test, &data, &(Error){.arena = arena})) {
            LIST_PUSH(arena, &layout.samples, data.input);
        }
    }
    return constraints_parse_layout(arena, &layout, lines, error);
}

const Constraints *problem_parse_constraints(Arena *arena, const Problem *problem,
                                             const Signatures *signatures, bool is_design,
                                             Error *error) {
    Strings lines = STRINGS_FROM(arena, line, &problem->constraints, line->text);
    const Constraints *constraints =
        problem->input_format.count
            ? parse_with_format(arena, problem, &lines, error)
            : constraints_parse(arena, signatures, is_design, &lines, error);
    /* The error quotes some lines, and this points it at the last of them. */
    const char *cause = constraints ? NULL : error->cause;
    const WrittenLines *keys[] = {&problem->input_format, &problem->case_format,
                                  &problem->constraints};
    for (size_t i = 0; cause && i < COUNT_OF(keys); i++) {
        FOR_EACH(line, keys[i]) {
            if (!error->place || strstr(cause, string_printf(arena, "\"%s\"", line->text))) {
                error_at(error, line->document, line->span, "%s", cause);
            }
        }
    }
    return constraints;
}

const char *problem_constraint_place(Arena *arena, const Problem *problem, const char *text) {
    const WrittenLine *line = LIST_FIND(each, &problem->constraints, !strcmp(each->text, text));
    return line ? string_printf(arena, "%s:%zu", line->document->name,
                                document_line(line->document, line->span.data))
                : NULL;
}

/* Drops the CRs before each LF, in place. A lone CR is a line end only in a file that has no LF at
 * all, and a file with a NUL is binary data and stays as it is. */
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

/* Only a file with a byte order mark is decoded. Any other may be a program's binary data. */
static Text without_mark(Arena *arena, Text bytes) {
    if (!encoding_has_utf16_mark(bytes)) {
        return encoding_skip_utf8_mark(bytes);
    }
    DecodedText decoded = encoding_decode(arena, bytes, NULL);
    return decoded.is_whole ? decoded.text : bytes;
}

static bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text,
                           Error *error) {
    bool is_read = file_read(arena, path, text, error);
    if (is_read && !is_verbatim) {
        *text = with_plain_line_ends(without_mark(arena, *text));
    }
    return is_read;
}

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

Case case_make(const Problem *problem, Text input, const Text *expected) {
    const Case *usual =
        LIST_FIND(test, &problem->cases,
                  !test->setup || (!test->setup->exit_code && !test->setup->expected_files.count));
    return (Case){
        .name = "generated input",
        .file = "generated input",
        .is_text = problem_is_text(problem),
        .has_expected = expected != NULL,
        .setup = usual ? usual->setup : NULL,
        .input = input,
        .expected = expected ? *expected : text_of(""),
    };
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
    FOR_EACH(file, &setup->expected_files) {
        digest_add_string(digest, string_printf(&scratch, "/expected/%s", file->name));
        digest_add(digest, file->content);
    }
}

const char *case_id(Arena *arena, const Case *test, const CaseData *data) {
    Digest digest = digest_start();
    Text parts[] = {data->input, test->has_reference_answer ? text_of("") : data->expected};
    FOR_EACH_ROW(part, parts) {
        SCOPED_ARENA(scratch);
        digest_add(&digest, test->is_text ? *part : json_compact(&scratch, *part));
    }
    if (test->setup) {
        add_setup(&digest, test->setup);
    }
    if (test->raises.count) {
        digest_add_strings(&digest, &test->raises);
    }
    return digest_finish(arena, &digest, CASE_ID_DIGITS);
}

bool case_fail(const Case *test, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = string_vprintf(error->arena, format, arguments);
    va_end(arguments);
    return test->document ? error_at(error, test->document, test->input, "%s", cause)
                          : error_in_file(error, test->file, "%s", cause);
}

bool case_matches(const Case *test, const char *glob) {
    return !glob || text_is(text_of(glob), test->name) || fnmatch(glob, test->name, 0) == 0;
}
