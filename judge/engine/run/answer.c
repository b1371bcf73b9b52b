#include "engine/run/answer.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "suite/signature_key.h"
#include "value/json.h"
#include "value/json_check.h"
#include "value/number.h"

Type answer_compared_type(const Problem *problem, Type declared) {
    return problem->signatures.count || type_has_nodes(declared) ? declared
                                                                 : (Type){.base = TYPE_ANY};
}

/* Returns the type of a call's answer: that of the argument which holds it, or of the result. */
static Type type_of_answer(const Problem *problem, const Plan *plan, const Signature *signature) {
    if (!signature) {
        return (Type){.base = TYPE_ANY};
    }
    if (signature_has_roles(signature)) {
        return problem_answer_type(problem);
    }
    const Parameters *parameters = &signature->parameters;
    if (plan->answer_argument != NO_ARGUMENT) {
        return answer_compared_type(problem, parameters->items[plan->answer_argument].type);
    }
    FOR_EACH(parameter, parameters) {
        const char *named = problem->answer.argument;
        if (named ? names_match(text_of(named), text_of(parameter->name))
                  : signature->result.base == TYPE_VOID) {
            return parameter->type;
        }
    }
    /* An untyped function that is given nodes may return none, and that is the empty array. */
    if (problem->signatures.count == 0 && signature->result.base == TYPE_ANY &&
        LIST_ANY(parameter, parameters, type_has_nodes(parameter->type))) {
        return (Type)NODE_TYPE(SHAPE_LIST, 0);
    }
    return answer_compared_type(problem, signature->result);
}

Text answer_spell(Arena *arena, Type type, Text value) {
    if (!type.shape) {
        return json_compact(arena, value);
    }
    Buffer spelled = {.arena = arena};
    buffer_reserve(&spelled, value.size);
    type_add_normalized(&spelled, type, value);
    Text json = {buffer_string(&spelled), spelled.size};
    bool has_variants =
        type.shape->canonical_json && type.depth == 0 && json_kind(json) == JSON_ARRAY;
    return has_variants ? type.shape->canonical_json(arena, json) : json;
}

CaseAnswers answer_start(Arena *arena, const BoundCase *bound) {
    CaseAnswers answers = {.expected = bound->data.expected, .actual = text_of("")};
    if (!bound->test->is_text) {
        answers.type = type_of_answer(bound->problem, bound->plan, bound->signature);
        answers.expected = bound->test->has_expected
                               ? answer_spell(arena, answers.type, answers.expected)
                               : text_of("");
    }
    return answers;
}

Finding answer_take_output(Arena *arena, const BoundCase *bound, Text output,
                           CaseAnswers *answers) {
    answers->actual = output;
    if (bound->test->is_text) {
        return FINDING_ACCEPTED;
    }
    Error error = {.arena = arena};
    Text value;
    if (text_trim(output).size && json_check_answer(output, &value, &error)) {
        answers->actual = answer_spell(arena, answers->type, value);
        return FINDING_ACCEPTED;
    }
    Finding finding = error.cause ? finding_of(arena, VERDICT_WA,
                                               "the output is not one JSON value: %s", error.cause)
                                  : finding_of(arena, VERDICT_WA, "the program printed nothing");
    finding.hint =
        "run as a program, a solver reads one JSON value a line and prints its answer as JSON";
    finding.teacher_hint = "to judge a function in it, use --mode function";
    return finding;
}

/* With "answer": "nums[:return]", only as many elements count as the function returned. */
static Finding take_prefix(Arena *arena, const Problem *problem, Text length,
                           CaseAnswers *answers) {
    const char *name = problem->answer.argument;
    int64_t wanted = 0;
    if (!number_is_decimal(length) || !number_to_integer(length, &wanted) || wanted < 0) {
        return finding_of(arena, VERDICT_WA,
                          "it must return how many elements of %s count, but returned %s", name,
                          json_describe(arena, length));
    }
    if (json_kind(answers->actual) != JSON_ARRAY) {
        return finding_of(arena, VERDICT_WA, "%s is not an array", name);
    }
    Text rest = json_inside(answers->actual);
    Text item = {rest.data, 0};
    for (int64_t taken = 0; taken < wanted; taken++) {
        if (!json_take_value(&rest, &item)) {
            return finding_of(arena, VERDICT_WA,
                              "it returned %" PRId64 ", but %s has only %" PRId64 " element%s",
                              wanted, name, taken, taken == 1 ? "" : "s");
        }
    }
    Buffer prefix = {.arena = arena};
    buffer_add(&prefix, text_between(answers->actual.data, text_end(item)));
    buffer_add_char(&prefix, ']');
    answers->actual = (Text){buffer_string(&prefix), prefix.size};
    return FINDING_ACCEPTED;
}

static Text join_results(Arena *arena, const BoundCase *bound, const Texts *values) {
    Buffer joined = {.arena = arena};
    buffer_add_char(&joined, '[');
    for (size_t i = 0; i < values->count; i++) {
        Type type = bound_case_call_result(bound, i);
        buffer_add_string(&joined, i ? "," : "");
        /* The sites ignore what a method without a result happens to return. */
        Text value = type.base == TYPE_VOID ? text_of("null") : values->items[i];
        type_add_normalized(&joined, type_has_nodes(type) ? type : (Type){.base = TYPE_ANY}, value);
    }
    buffer_add_char(&joined, ']');
    return (Text){buffer_string(&joined), joined.size};
}

/* Reads the answer from values that say which of their nodes were given. */
static Finding take_tracked(Arena *arena, const BoundCase *bound, const Texts *values,
                            CaseAnswers *answers) {
    Error error = {.arena = arena};
    Text answer = text_of("");
    size_t most_bytes = (size_t)bound->problem->output_limit_mb << 20;
    bool is_read =
        given_nodes_read_answer(arena, &bound->given, values, most_bytes, &answer, &error);
    answers->actual = answer.size ? answer_spell(arena, answers->type, answer) : answer;
    return is_read
               ? FINDING_ACCEPTED
               : finding_of(arena, VERDICT_WA, "%s", text_printable(arena, text_of(error.cause)));
}

Finding answer_take_values(Arena *arena, const BoundCase *bound, const Texts *values,
                           CaseAnswers *answers) {
    const Problem *problem = bound->problem;
    if (bound->plan->kind == PLAN_DESIGN) {
        answers->actual = join_results(arena, bound, values);
        return FINDING_ACCEPTED;
    }
    if (bound->plan->tracks_nodes) {
        return take_tracked(arena, bound, values, answers);
    }
    answers->actual = answer_spell(arena, answers->type, values->items[values->count - 1]);
    return problem->answer.is_prefix ? take_prefix(arena, problem, values->items[0], answers)
                                     : FINDING_ACCEPTED;
}
