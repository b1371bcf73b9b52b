#include "engine/run/answer.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "value/json.h"
#include "value/json_check.h"
#include "value/number.h"

enum {
    SHOWN_CALL_BYTES = 60
};

static const Finding accepted = {.verdict = VERDICT_AC, .credit = 1};

static Finding wrong(const char *message, const char *hint) {
    return (Finding){.verdict = VERDICT_WA, .message = message, .hint = hint};
}

/* A solver's own types tell how its nodes are spelled. They must not win it a tolerance. */
static Type trusted(const Problem *problem, Type type) {
    return problem->signatures.count || type_has_nodes(type) ? type : (Type){TYPE_ANY, 0};
}

static Type compared_type(const Problem *problem, const Plan *plan, const Signature *signature) {
    if (!signature) {
        return (Type){TYPE_ANY, 0};
    }
    const Parameters *parameters = &signature->parameters;
    if (plan->answer_argument != NO_ARGUMENT) {
        return trusted(problem, parameters->items[plan->answer_argument].type);
    }
    FOR_EACH(parameter, parameters) {
        const char *named = problem->answer.argument;
        if (named ? names_match(text_of(named), text_of(parameter->name))
                  : signature->result.base == TYPE_VOID) {
            return parameter->type;
        }
    }
    /* An untyped function that is given nodes may return none, and that is the empty array. */
    FOR_EACH(parameter, parameters) {
        if (problem->signatures.count == 0 && signature->result.base == TYPE_ANY &&
            type_has_nodes(parameter->type)) {
            return (Type)NODE_TYPE(SHAPE_LIST, 0);
        }
    }
    return trusted(problem, signature->result);
}

static void add_spelled(Buffer *buffer, Type type, Text value) {
    type_add_normalized(buffer, type_has_nodes(type) ? type : (Type){TYPE_ANY, 0}, value);
}

static Text spell(Arena *arena, Type type, Text value) {
    if (!type_has_nodes(type)) {
        return json_compact(arena, value);
    }
    Buffer spelled = {.arena = arena};
    buffer_reserve(&spelled, value.size);
    type_add_normalized(&spelled, type, value);
    return (Text){buffer_string(&spelled), spelled.size};
}

Answers answers_start(Arena *arena, const Problem *problem, const Plan *plan,
                      const Question *question) {
    Answers answers = {.expected = question->data.expected, .actual = text_of("")};
    if (question->test->is_text) {
        return answers;
    }
    answers.type = compared_type(problem, plan, question->signature);
    if (!question->test->has_expected) {
        answers.expected = text_of("");
    } else {
        answers.expected = spell(arena, answers.type, answers.expected);
    }
    return answers;
}

static Finding not_json(const char *message) {
    Finding finding = wrong(message, "run as a program, a solver reads one JSON value a line and "
                                     "prints its answer as JSON");
    finding.teacher_hint = "to judge a function in it, use --mode function";
    return finding;
}

Finding answers_take_output(Arena *arena, const Question *question, Text output, Answers *answers) {
    answers->actual = output;
    if (question->test->is_text) {
        return accepted;
    }
    if (text_trim(output).size == 0) {
        return not_json("the program printed nothing");
    }
    Error error = {.arena = arena};
    Text value;
    if (!json_check_answer(output, &value, &error)) {
        return not_json(string_printf(arena, "the output is not one JSON value: %s", error.cause));
    }
    answers->actual = spell(arena, answers->type, value);
    return accepted;
}

static Finding take_prefix(Arena *arena, const Problem *problem, Text length, Answers *answers) {
    const char *name = problem->answer.argument;
    int64_t wanted = 0;
    if (!number_is_decimal(length) || !number_to_integer(length, &wanted) || wanted < 0) {
        return wrong(string_printf(arena,
                                   "it must return how many elements of %s count, but returned %s",
                                   name, json_describe(arena, length)),
                     NULL);
    }
    if (json_kind(answers->actual) != JSON_ARRAY) {
        return wrong(string_printf(arena, "%s is not an array", name), NULL);
    }
    Text rest = json_inside(answers->actual);
    Text item = {rest.data, 0};
    for (int64_t taken = 0; taken < wanted; taken++) {
        if (!json_take_value(&rest, &item)) {
            return wrong(string_printf(arena,
                                       "it returned %" PRId64 ", but %s has only %" PRId64
                                       " element%s",
                                       wanted, name, taken, taken == 1 ? "" : "s"),
                         NULL);
        }
    }
    Buffer prefix = {.arena = arena};
    buffer_add(&prefix, text_between(answers->actual.data, text_end(item)));
    buffer_add_char(&prefix, ']');
    answers->actual = (Text){buffer_string(&prefix), prefix.size};
    return accepted;
}

static Type call_result(const Question *question, size_t index) {
    return question->methods.items[question->script.methods.items[index]].result;
}

static Text join_results(Arena *arena, const Question *question, const Texts *values) {
    Buffer joined = {.arena = arena};
    buffer_add_char(&joined, '[');
    for (size_t i = 0; i < values->count; i++) {
        Type type = call_result(question, i);
        buffer_add_string(&joined, i ? "," : "");
        /* The sites ignore what a method without a result happens to return. */
        add_spelled(&joined, type, type.base == TYPE_VOID ? text_of("null") : values->items[i]);
    }
    buffer_add_char(&joined, ']');
    return (Text){buffer_string(&joined), joined.size};
}

Finding answers_take_values(Arena *arena, const Problem *problem, const Plan *plan,
                            const Question *question, const Texts *values, Answers *answers) {
    if (plan->kind == PLAN_DESIGN) {
        answers->actual = join_results(arena, question, values);
        return accepted;
    }
    answers->actual = spell(arena, answers->type, values->items[values->count - 1]);
    return problem->answer.is_prefix ? take_prefix(arena, problem, values->items[0], answers)
                                     : accepted;
}

static Call call_at(Arena *arena, const Question *question, size_t index) {
    Script rest = question->script;
    Call call = {0};
    for (size_t i = 0; i <= index; i++) {
        SCOPED_ARENA(scratch);
        script_take(i == index ? arena : &scratch, &question->methods, &rest, &call);
    }
    return call;
}

const char *call_describe(Arena *arena, const Question *question, size_t index) {
    Call call = call_at(arena, question, index);
    Buffer arguments = {.arena = arena};
    FOR_EACH(argument, &call.arguments) {
        buffer_add_string(&arguments, arguments.size ? ", " : "");
        buffer_add(&arguments, json_compact(arena, *argument));
    }
    Text shown = utf8_head(buffer_text(&arguments), SHOWN_CALL_BYTES);
    const char *description = string_printf(
        arena, "call %zu, %s(%.*s%s)", index + 1, question->methods.items[call.method].name,
        TEXT_FORMAT(shown), shown.size < arguments.size ? "…" : "");
    return text_printable(arena, text_of(description));
}

static Finding from_difference(const Difference *difference) {
    Finding finding = wrong(difference->message, difference->hint);
    finding.expected_at = difference->expected_at;
    finding.actual_at = difference->actual_at;
    return finding;
}

/* A type that was guessed from examples may be too narrow: an int may be any number, a char any
 * string, and an array of ints a tree with gaps. */
static bool suits_a_wider_type(Type type, Text value) {
    Texts values = {&value, 1};
    bool is_integer = type.base == TYPE_INT || type.base == TYPE_LONG;
    if (is_integer && type.depth && json_kind(value) == JSON_ARRAY &&
        type_suits_all((Type)NODE_TYPE(SHAPE_TREE, type.depth - 1), &values)) {
        return true;
    }
    static const TypeBase wider[TYPE_UNSUPPORTED + 1] = {
        [TYPE_INT] = TYPE_DOUBLE,
        [TYPE_LONG] = TYPE_DOUBLE,
        [TYPE_CHAR] = TYPE_STRING,
    };
    if (type.shape == &shape_table[SHAPE_LIST]) {
        return type_suits_all((Type)NODE_TYPE(SHAPE_TREE, type.depth), &values);
    }
    return wider[type.base] && type_suits_all((Type){wider[type.base], type.depth}, &values);
}

/* Why the value is not of the type, or NULL. */
static const char *type_fault(Arena *arena, const Problem *problem, Type type, Text value) {
    TypeMismatch mismatch;
    bool may_be_guessed = problem->is_design || signature_is_guessed(problem->signatures.items);
    if (type.base == TYPE_VOID || type_check(arena, type, value, &mismatch) ||
        (may_be_guessed && suits_a_wider_type(type, value))) {
        return NULL;
    }
    return text_printable(
        arena, text_of(string_printf(arena, "the answer%s %s", mismatch.path, mismatch.cause)));
}

static bool has_one_per_call(Text results, const Question *question) {
    return json_kind(results) == JSON_ARRAY &&
           json_count(results) == question->script.methods.count;
}

/* Why the signature rules the answer out, whichever answers are right; or NULL. */
static const char *signature_fault(Arena *arena, const Question *question, const Answers *answers) {
    const Problem *problem = question->problem;
    if (question->test->is_text || problem->signatures.count == 0) {
        return NULL;
    }
    if (!problem->is_design) {
        return type_fault(arena, problem, answers->type, answers->actual);
    }
    if (!has_one_per_call(answers->actual, question)) {
        return "the answer must be an array with one result for each call";
    }
    Text rest = json_inside(answers->actual);
    size_t index = 0;
    for (Text result; json_take_value(&rest, &result); index++) {
        const char *fault = type_fault(arena, problem, call_result(question, index), result);
        if (fault) {
            return string_printf(arena, "%s: %s", call_describe(arena, question, index), fault);
        }
    }
    return NULL;
}

/* A difference quotes the expected answer, so where a case shows another, only the teacher gets it.
 * Where several answers are right, a difference from one of them proves nothing. */
static Finding qualify(Arena *arena, const Problem *problem, const Case *test, Finding finding) {
    if (finding.verdict == VERDICT_WA && test->override && test->override->shown_expected) {
        finding = (Finding){.verdict = VERDICT_WA,
                            .message = "the answer does not match",
                            .teacher_note = finding.message};
    }
    if (finding.verdict == VERDICT_WA && problem->has_several_answers) {
        finding.verdict = VERDICT_UNSURE;
        finding.message = string_printf(arena,
                                        "this is not the expected answer, but the problem has "
                                        "several right ones, and only a checker can decide it (%s)",
                                        finding.message);
        finding.teacher_hint = "write a checker, and name it as \"checker\" in problem.json";
    }
    return finding;
}

static Finding unsure_of_order(const Difference *difference) {
    Finding finding = from_difference(difference);
    finding.verdict = VERDICT_UNSURE;
    finding.message = "the items are the expected ones in another order, and the problem does not "
                      "say whether their order counts";
    finding.hint = NULL;
    finding.teacher_hint = "say what the statement means by \"order\" in problem.json: \"exact\", "
                           "\"any\" or \"any-deep\"";
    return finding;
}

/* The order of a list's or a tree's nodes is never in doubt. */
static Finding from_values(const Comparison *comparison, Type type, Text expected, Text actual,
                           const Difference *difference) {
    SCOPED_ARENA(scratch);
    Comparison unordered = *comparison;
    unordered.order = type_has_nodes(type) ? ORDER_ANY : ORDER_ANY_DEEP;
    bool is_reordered =
        comparison->is_order_unstated && (!type_has_nodes(type) || type.depth > 0) &&
        values_match(&scratch, &unordered, type, expected, actual, &(Difference){0});
    return is_reordered ? unsure_of_order(difference) : from_difference(difference);
}

static Finding from_texts(const Comparison *comparison, Text expected, Text actual,
                          const Difference *difference) {
    SCOPED_ARENA(scratch);
    Comparison unordered = *comparison;
    unordered.order = ORDER_ANY_DEEP;
    bool is_reordered = comparison->is_order_unstated &&
                        texts_match(&scratch, &unordered, expected, actual, &(Difference){0});
    return is_reordered ? unsure_of_order(difference) : from_difference(difference);
}

/* A difference's places count from the two results. */
static Finding compare_call(Arena *arena, const Question *question, size_t index, Text expected,
                            Text actual) {
    SCOPED_ARENA(scratch);
    const Problem *problem = question->problem;
    Type type = trusted(problem, call_result(question, index));
    Text wanted = type_has_nodes(type) ? spell(&scratch, type, expected) : expected;
    Difference difference;
    if (values_match(arena, &problem->comparison, type, wanted, actual, &difference)) {
        return accepted;
    }
    Finding finding = from_values(&problem->comparison, type, wanted, actual, &difference);
    finding.message =
        string_printf(arena, "%s: %s", call_describe(arena, question, index), finding.message);
    return finding;
}

/* Each call's result is an answer of its own, so `order` and `tolerance` apply within it. */
static Finding compare_calls(Arena *arena, const Question *question, const Answers *answers) {
    Text all_expected = json_inside(answers->expected);
    Text all_actual = json_inside(answers->actual);
    size_t index = 0;
    for (Text expected, actual;
         json_take_value(&all_expected, &expected) && json_take_value(&all_actual, &actual);) {
        Finding finding = compare_call(arena, question, index++, expected, actual);
        if (finding.verdict != VERDICT_AC) {
            finding.expected_at += (size_t)(expected.data - answers->expected.data);
            finding.actual_at += (size_t)(actual.data - answers->actual.data);
            return finding;
        }
    }
    return accepted;
}

static Finding compare_texts(Arena *arena, const Comparison *comparison, const Answers *answers) {
    Difference difference;
    bool matches = texts_match(arena, comparison, answers->expected, answers->actual, &difference);
    return matches ? accepted
                   : from_texts(comparison, answers->expected, answers->actual, &difference);
}

static Finding compare_values(Arena *arena, const Problem *problem, const Question *question,
                              const Answers *answers) {
    const Comparison *comparison = &problem->comparison;
    Difference difference;
    if (question->script.methods.count && has_one_per_call(answers->expected, question) &&
        has_one_per_call(answers->actual, question)) {
        return compare_calls(arena, question, answers);
    }
    if (values_match(arena, comparison, answers->type, answers->expected, answers->actual,
                     &difference)) {
        return accepted;
    }
    Finding finding =
        from_values(comparison, answers->type, answers->expected, answers->actual, &difference);
    if (!finding.hint && text_is(answers->actual, "null") && problem->signatures.count == 0) {
        finding.hint = "it returned nothing: return the answer, since what it prints is only a log";
        finding.teacher_hint =
            "if it leaves the answer in an argument, set \"answer\" to that argument's name";
    }
    return finding;
}

Finding answers_compare(Arena *arena, const Problem *problem, const Question *question,
                        const Answers *answers) {
    Finding finding = question->test->is_text ? compare_texts(arena, &problem->comparison, answers)
                                              : compare_values(arena, problem, question, answers);
    const char *fault = finding.verdict == VERDICT_WA && problem->has_several_answers
                            ? signature_fault(arena, question, answers)
                            : NULL;
    return fault ? wrong(fault, NULL) : qualify(arena, problem, question->test, finding);
}
