#include "suite/case_check.h"

#include "suite/signature_key.h"
#include "value/arguments.h"
#include "value/given_nodes.h"
#include "value/json.h"

enum {
    MOST_CASES = 1000000
};

static bool fail_mixed(const Case *first, const Case *test, Error *error) {
    static const char *const kinds[] = {"a function's arguments", "a program's text"};
    const char *place = first->document
                            ? string_printf(error->arena, "%s:%zu", first->file, first->line)
                            : first->file;
    const char *remedy = test->is_text && test->document
                             ? "to pass one string, write [\"...\"]"
                             : "a problem's cases must all be of one kind";
    return case_fail(test, error, "this input is %s, but the one at %s is %s: %s",
                     kinds[test->is_text], place, kinds[first->is_text], remedy);
}

static bool check_text_case(const Problem *problem, const Case *test, Error *error) {
    if (test->raises.count) {
        return case_fail(test, error,
                         "\"raises\" is for a function, and this input is a program's text: use "
                         "\"exit_code\", or pass one string as [\"...\"]");
    }
    if (problem->interactor.path && test->setup && test->setup->expected_files.count) {
        return case_fail(test, error,
                         "\"expected_files\" does not go with an interactor: remove one");
    }
    if (problem->signatures.count) {
        return case_fail(test, error,
                         "this is a program's text, but the problem has a signature: remove "
                         "\"signature\", or write the case as JSON arguments");
    }
    if (problem->mode == MODE_FUNCTION) {
        return case_fail(
            test, error,
            "this is a program's text, but the mode is \"function\": change the mode, or "
            "write the input as an array of arguments");
    }
    if (!test->document || !test->has_expected || json_kind(test->expected) == JSON_STRING ||
        json_kind(test->expected) == JSON_NUMBER) {
        return true;
    }
    return error_at(error, test->document, test->expected,
                    "an input that is a string is a program's text, so \"expected\" must be its "
                    "output as a string, but it is %s; to pass one string to a function, write "
                    "\"input\": [\"...\"]",
                    json_describe(error->arena, test->expected));
}

/* Adds the place to an error that has only its cause. */
static bool fail_to_bind(const Case *test, Text fault, Error *error) {
    const char *remark = json_kind(test->input) == JSON_STRING
                             ? "; a string is a program's text only where there is no signature"
                             : "";
    return error_at(error, test->document, fault, "%s%s", error->cause, remark);
}

/* null is a valid answer of every type. */
static bool answer_fits(Arena *arena, Type type, Text answer, TypeMismatch *mismatch) {
    return json_kind(answer) == JSON_NULL || type_check_answer(arena, type, answer, mismatch);
}

static bool needs_answer_check(const Problem *problem, const Case *test) {
    return test->has_expected && !problem->checker.path;
}

static bool check_expected_node(const Signature *signature, const Texts *arguments,
                                const Case *test, Error *error) {
    SCOPED_ARENA(scratch);
    GivenNodes given;
    return (given_nodes_make(&scratch, signature, arguments, &given, &(Text){0}, error) &&
            given_nodes_check_expected(&given, test->expected, error)) ||
           error_at(error, test->document, test->expected, "%s", error->cause);
}

static bool check_function_case(const Problem *problem, const Case *test, Error *error) {
    SCOPED_ARENA(scratch);
    const Signature *signature = &problem->signatures.items[0];
    Texts arguments;
    Text fault;
    if (!arguments_bind(&scratch, signature, false, test->input, &arguments, &fault, error)) {
        return fail_to_bind(test, fault, error);
    }
    if (!needs_answer_check(problem, test)) {
        return true;
    }
    TypeMismatch mismatch;
    if (answer_fits(&scratch, problem_answer_type(problem), test->expected, &mismatch)) {
        return !role_names_a_node(signature->result_role) ||
               check_expected_node(signature, &arguments, test, error);
    }
    bool is_implied = signature->result.base == TYPE_VOID && !problem->answer.argument;
    const char *remark =
        is_implied ? "; with no \"->\" in the signature, the answer is the first argument" : "";
    return error_at(error, test->document, mismatch.value, "\"expected%s\" %s%s", mismatch.path,
                    mismatch.cause, remark);
}

static bool check_results(const Problem *problem, const Case *test, const CallScript *script,
                          Error *error) {
    size_t call_count = script->methods.count;
    if (json_kind(test->expected) != JSON_ARRAY || json_count(test->expected) != call_count) {
        const char *given =
            json_kind(test->expected) == JSON_ARRAY
                ? string_printf(error->arena, "has %zu", json_count(test->expected))
                : string_printf(error->arena, "is %s", json_describe(error->arena, test->expected));
        return error_at(error, test->document, test->expected,
                        "\"expected\" must be an array with one item per call, so %zu, but it %s; "
                        "the constructor's is null",
                        call_count, given);
    }
    Text rest = json_inside(test->expected);
    size_t index = 0;
    for (Text result; json_take_value(&rest, &result); index++) {
        SCOPED_ARENA(scratch);
        const Signature *method = &problem->signatures.items[script->methods.items[index]];
        TypeMismatch mismatch;
        if (!answer_fits(&scratch, method->result, result, &mismatch)) {
            return error_at(error, test->document, mismatch.value,
                            "\"expected[%zu]%s\" %s; that call is %s", index, mismatch.path,
                            mismatch.cause, signature_format(&scratch, method));
        }
    }
    return true;
}

static bool check_design_case(const Problem *problem, const Case *test, Error *error) {
    SCOPED_ARENA(scratch);
    CallScript script;
    Text fault;
    if (!call_script_read(&scratch, &problem->signatures, test->input, &script, &fault, error)) {
        return fail_to_bind(test, fault, error);
    }
    return !needs_answer_check(problem, test) || check_results(problem, test, &script, error);
}

static bool check_also_accepted(const Problem *problem, const Case *test, Error *error) {
    Text list = test->also_accepted;
    if (json_kind(list) != JSON_ARRAY) {
        return error_at(error, test->document, list,
                        "\"also_accepted\" must be an array of answers, but it is %s",
                        json_describe(error->arena, list));
    }
    if (test->is_text || problem->is_design || !test->has_expected) {
        return error_at(error, test->document, list,
                        "only a function's case with an \"expected\" can have \"also_accepted\": "
                        "remove it, and write a checker");
    }
    SCOPED_ARENA(scratch);
    Texts answers = json_items(&scratch, list);
    FOR_EACH(answer, &answers) {
        TypeMismatch mismatch;
        if (problem->signatures.count && needs_answer_check(problem, test) &&
            !answer_fits(&scratch, problem_answer_type(problem), *answer, &mismatch)) {
            return error_at(error, test->document, mismatch.value, "\"also_accepted[%td]%s\" %s",
                            answer - answers.items, mismatch.path, mismatch.cause);
        }
    }
    return true;
}

bool case_check(const Problem *problem, const Case *test, Error *error) {
    const Cases *earlier = &problem->cases;
    if (earlier->count == MOST_CASES) {
        return case_fail(test, error, "a problem may have at most %d cases: split it in two",
                         MOST_CASES);
    }
    if (earlier->count && earlier->items[0].is_text != test->is_text) {
        return fail_mixed(&earlier->items[0], test, error);
    }
    if (test->also_accepted.size && !check_also_accepted(problem, test, error)) {
        return false;
    }
    if (test->is_text) {
        return check_text_case(problem, test, error);
    }
    if (test->setup && (test->setup->argv.count || test->setup->exit_code)) {
        return case_fail(test, error,
                         "only a program has \"argv\" or \"exit_code\": the input must "
                         "be a string, and the problem must have no signature");
    }
    if (problem->interactor.path) {
        return case_fail(
            test, error,
            "an interactor reads text, so the problem takes no signature, and each input "
            "must be a string or a .in file");
    }
    if (test->recipe) {
        return true;
    }
    if (problem->is_design) {
        return check_design_case(problem, test, error);
    }
    return problem->signatures.count == 0 || check_function_case(problem, test, error);
}
