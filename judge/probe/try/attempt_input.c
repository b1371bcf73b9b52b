/* Reads the input of `judge try`, as a program's text or as a function's arguments. */
#include "base/terminal.h"
#include "probe/try/attempt.h"
#include "probe/try/site_call.h"
#include "probe/try/typed_input.h"
#include "suite/signature_key.h"
#include "value/json.h"

#define CASE_NAME "this input"

const Signature *attempt_signature(const Attempt *attempt) {
    const Problem *problem = attempt->problem;
    if (problem->signatures.count) {
        return problem->is_design ? NULL : problem->signatures.items;
    }
    return declared_function(&attempt->declared);
}

static bool takes_text(const Attempt *attempt) {
    const Problem *problem = attempt->problem;
    if (attempt->has_kind) {
        return problem_is_text(problem) || problem->interactor.path;
    }
    if (problem->mode != MODE_GUESS) {
        return problem->mode == MODE_PROGRAM;
    }
    const DeclaredCalls *declared = &attempt->declared;
    return attempt->options->arguments.count == 0 &&
           (declared->outline.is_program || declared->calls.count == 0);
}

bool attempt_refuse_arguments(const Attempt *attempt) {
    bool may_call = !attempt->has_kind && attempt->declared.calls.count;
    return error_set(attempt->error,
                     "%s is run as a program, which takes no arguments: give it its input on "
                     "standard input, as in `judge try FILE < input.txt`%s",
                     printable_line(attempt->arena, attempt->file->name),
                     may_call ? ". To call a function in it, add --mode function" : "");
}

static bool read_text(Attempt *attempt, Text *input) {
    const TryOptions *options = attempt->options;
    if (options->arguments.count) {
        return attempt_refuse_arguments(attempt);
    }
    *input = text_of("");
    bool is_wanted = attempt->has_kind || attempt->declared.outline.reads_input;
    return (options->is_typed_live && !is_wanted) ||
           options->read_input(options->context, attempt->arena, input, attempt->error);
}

static bool ask_for_arguments(const Attempt *attempt, const Signature *signature) {
    Arena *arena = attempt->arena;
    if (attempt->problem->is_design || attempt->declared.is_design) {
        return error_set(attempt->error,
                         "give the class's calls after the file: their names and then their "
                         "arguments, as in '[\"Counter\",\"add\"]' '[[],[5]]'");
    }
    if (!signature) {
        return error_set(attempt->error, "give the arguments after the file, as in nums=[1,2] k=3");
    }
    Strings forms = STRINGS_FROM(arena, each, &signature->parameters,
                                 string_printf(arena, "%s=VALUE", each->name));
    return error_set(attempt->error, "give the arguments of %s after the file: %s", signature->name,
                     strings_join(arena, &forms, " "));
}

static Text before_output(Text text) {
    const char *label = text_find(text, "\nOutput:");
    return label ? text_between(text.data, label) : text;
}

/* A pasted example has its input between the labels. */
static Text input_of_example(Text piped) {
    Text text = text_trim(piped);
    return text_starts_with(text, "Input:") ? text_trim(before_output(text_past(text, "Input:")))
                                            : text;
}

/* A function's arguments may also be piped in, one on each line, as the sites list them. */
static bool read_arguments(Attempt *attempt, Text *input) {
    const TryOptions *options = attempt->options;
    const Signature *signature = attempt_signature(attempt);
    Strings words = options->arguments;
    if (words.count == 0 && !(signature && signature->parameters.count == 0)) {
        Text piped = {0};
        if (!options->is_typed_live &&
            !options->read_input(options->context, attempt->arena, &piped, attempt->error)) {
            return false;
        }
        if (text_trim(piped).size == 0) {
            return ask_for_arguments(attempt, signature);
        }
        words = STRINGS_OF(attempt->arena, text_copy(attempt->arena, input_of_example(piped)));
    }
    /* A class whose constructor is not written looks like a function, until its calls are seen.
     * And a site's input may have more than the function's parameters. */
    Error ignored = {.arena = attempt->arena};
    Text untyped = {0};
    bool is_read = typed_input_read(attempt->arena, &words, NULL, &untyped, &ignored);
    if (!(is_read && input_is_calls(untyped)) &&
        typed_input_read(attempt->arena, &words, signature, input, attempt->error)) {
        return true;
    }
    *input = untyped;
    return is_read &&
           (input_is_calls(untyped) ||
            (!attempt->has_kind && site_call_of(attempt->arena, &attempt->declared, untyped)));
}

/* A file's own names may differ from the statement's, so other names are no error. */
static void note_other_names(const Attempt *attempt, Text input) {
    const Signature *signature = attempt_signature(attempt);
    Strings keys = input_keys(attempt->arena, input);
    if (signature && !attempt->has_kind && keys.count > 1 &&
        !LIST_ALL(key, &keys, typed_input_names_a_parameter(signature, *key))) {
        STRINGS_ADD(attempt->arena, &attempt->result->notes,
                    "the names are not all the function's own, so the values are passed in the "
                    "order that they were typed");
    }
}

/* The case joins the problem's own, so that the solver is planned for it too. */
bool attempt_read_case(Attempt *attempt) {
    const Problem *problem = attempt->problem;
    attempt->has_kind = problem->cases.count || problem->signatures.count ||
                        problem->input_format.count || problem->interactor.path;
    attempt->declared = declared_calls_of(attempt->arena, attempt->file);
    bool is_text = takes_text(attempt);
    Text input = {0};
    if (!(is_text ? read_text : read_arguments)(attempt, &input)) {
        return false;
    }
    attempt->test = case_make(problem, input, NULL);
    attempt->test.name = attempt->test.file = CASE_NAME;
    attempt->test.is_text = is_text;
    session_add_case(&attempt->session, attempt->test);
    const Signature *site_call = attempt->has_kind || is_text
                                     ? NULL
                                     : site_call_of(attempt->arena, &attempt->declared, input);
    if (site_call) {
        LIST_PUSH(attempt->arena, &attempt->session.loaded.problem.signatures, *site_call);
        strings_printf(attempt->arena, &attempt->result->notes,
                       "the input was read as the sites read it: %s",
                       printable_line(attempt->arena, signature_format(attempt->arena, site_call)));
    } else if (!is_text) {
        note_other_names(attempt, input);
    }
    return true;
}

Text attempt_input_as_stored(const Attempt *attempt) {
    const Case *first = attempt->problem->cases.items;
    Text input = attempt->test.input;
    Text named = input_by_name(attempt->arena, &attempt->source, input);
    if (attempt->test.is_text || json_kind(named) != JSON_OBJECT) {
        return input;
    }
    Texts values = json_items(attempt->arena, named);
    bool is_by_position = first->document && json_kind(first->input) != JSON_OBJECT;
    return is_by_position ? json_array_of(attempt->arena, &values) : named;
}
