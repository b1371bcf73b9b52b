#include "engine/verdict/comparison.h"

#include "base/unicode.h"
#include "value/json.h"

static bool pair_matches(Arena *arena, const Comparison *comparison, bool is_text,
                         const CaseAnswers *pair, Difference *difference) {
    return is_text ? texts_match(arena, comparison, pair->expected, pair->actual, difference)
                   : values_match(arena, comparison, pair->type, pair->expected, pair->actual,
                                  difference);
}

/* The order of the nodes in a list or a tree always counts. */
static bool differs_only_in_order(const BoundCase *bound, const CaseAnswers *pair) {
    SCOPED_ARENA(scratch);
    bool has_nodes = type_has_nodes(pair->type);
    Comparison unordered = bound->problem->comparison;
    unordered.order = has_nodes ? ORDER_ANY : ORDER_ANY_DEEP;
    return (!has_nodes || pair->type.depth > 0) &&
           pair_matches(&scratch, &unordered, bound->test->is_text, pair, &(Difference){0});
}

static Finding compare_pair(Arena *arena, const BoundCase *bound, const CaseAnswers *pair) {
    const Comparison *comparison = &bound->problem->comparison;
    Difference difference;
    if (pair_matches(arena, comparison, bound->test->is_text, pair, &difference)) {
        return FINDING_ACCEPTED;
    }
    Finding finding = {VERDICT_WA, .message = difference.message, .hint = difference.hint,
                       .expected_at = difference.expected_at, .actual_at = difference.actual_at};
    if (comparison->is_order_unstated && differs_only_in_order(bound, pair)) {
        finding.verdict = VERDICT_UNSURE;
        finding.message = "the items are the expected ones in another order, and the problem does "
                          "not say whether their order counts";
        finding.hint = NULL;
        finding.teacher_hint = "say what the statement means by \"order\" in problem.json: "
                               "\"exact\", \"any\" or \"any-deep\"";
    }
    return finding;
}

static bool has_one_per_call(Text results, const BoundCase *bound) {
    return json_kind(results) == JSON_ARRAY && json_count(results) == bound->script.methods.count;
}

/* Each call's result is an answer of its own, so `order` and `tolerance` apply within it. */
static Finding compare_calls(Arena *arena, const BoundCase *bound, const CaseAnswers *answers) {
    Text all_expected = json_inside(answers->expected);
    Text all_actual = json_inside(answers->actual);
    size_t index = 0;
    for (Text expected, actual;
         json_take_value(&all_expected, &expected) && json_take_value(&all_actual, &actual);
         index++) {
        SCOPED_ARENA(scratch);
        Type type = answer_compared_type(bound->problem, bound_case_call_result(bound, index));
        Text wanted = type_has_nodes(type) ? answer_spell(&scratch, type, expected) : expected;
        Finding finding = compare_pair(arena, bound, &(CaseAnswers){wanted, actual, type});
        if (finding.verdict != VERDICT_AC) {
            const char *call = bound_case_describe_call(arena, bound, index);
            finding.message = string_printf(arena, "%s: %s", call, finding.message);
            finding.expected_at += (size_t)(expected.data - answers->expected.data);
            finding.actual_at += (size_t)(actual.data - answers->actual.data);
            return finding;
        }
    }
    return FINDING_ACCEPTED;
}

static const char *describe_node_answer(Arena *arena, const Signature *signature) {
    const char *hint =
        string_printf(arena, "the answer is a node of %s, shown by its %s, or null for no node",
                      signature->parameters.items[signature->result_host].name,
                      signature->result_role == NODE_BY_VALUE ? "value" : "index from 0");
    return text_printable(arena, text_of(hint));
}

static Finding compare_answers(Arena *arena, const BoundCase *bound, const CaseAnswers *answers) {
    if (bound->script.methods.count && has_one_per_call(answers->expected, bound) &&
        has_one_per_call(answers->actual, bound)) {
        return compare_calls(arena, bound, answers);
    }
    Finding finding = compare_pair(arena, bound, answers);
    if (finding.verdict != VERDICT_AC && !finding.hint && !bound->test->is_text &&
        text_is(answers->actual, "null") && bound->problem->signatures.count == 0) {
        finding.hint = "it returned nothing: return the answer, since what it prints is only a log";
        finding.teacher_hint =
            "if it leaves the answer in an argument, set \"answer\" to that argument's name";
    }
    if (finding.verdict != VERDICT_AC && bound->signature &&
        role_names_a_node(bound->signature->result_role)) {
        finding.hint = describe_node_answer(arena, bound->signature);
    }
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
    if (type.shape == &shape_table[SHAPE_LIST]) {
        return type_suits_all((Type)NODE_TYPE(SHAPE_TREE, type.depth), &values);
    }
    Type wider = {.base = is_integer ? TYPE_DOUBLE : TYPE_STRING, .depth = type.depth};
    return (is_integer || type.base == TYPE_CHAR) && type_suits_all(wider, &values);
}

/* Says why the value is not of the type, or returns NULL. */
static const char *type_fault(Arena *arena, const Problem *problem, Type type, Text value) {
    TypeMismatch mismatch;
    bool may_be_guessed = problem->is_design || signature_is_guessed(problem->signatures.items);
    bool is_no_node =
        role_names_a_node(problem->signatures.items->result_role) && text_is(value, "null");
    if (type.base == TYPE_VOID || is_no_node || type_check_answer(arena, type, value, &mismatch) ||
        (may_be_guessed && suits_a_wider_type(type, value))) {
        return NULL;
    }
    return text_printable(
        arena, text_of(string_printf(arena, "the answer%s %s", mismatch.path, mismatch.cause)));
}

/* Says why the signature rules the answer out, whichever answers are right, or returns NULL. */
static const char *signature_fault(Arena *arena, const BoundCase *bound,
                                   const CaseAnswers *answers) {
    const Problem *problem = bound->problem;
    if (bound->test->is_text || problem->signatures.count == 0) {
        return NULL;
    }
    if (!problem->is_design) {
        return type_fault(arena, problem, answers->type, answers->actual);
    }
    if (!has_one_per_call(answers->actual, bound)) {
        return "the answer must be an array with one result for each call";
    }
    Text rest = json_inside(answers->actual);
    size_t index = 0;
    for (Text result; json_take_value(&rest, &result); index++) {
        const char *fault =
            type_fault(arena, problem, bound_case_call_result(bound, index), result);
        if (fault) {
            return string_printf(arena, "%s: %s", bound_case_describe_call(arena, bound, index),
                                 fault);
        }
    }
    return NULL;
}

static bool is_also_accepted(const BoundCase *bound, const CaseAnswers *answers) {
    Text list = bound->test->also_accepted;
    Text rest = list.size ? json_inside(list) : text_of("");
    for (Text other; json_take_value(&rest, &other);) {
        SCOPED_ARENA(scratch);
        CaseAnswers pair = *answers;
        pair.expected = answer_spell(&scratch, answers->type, other);
        if (compare_answers(&scratch, bound, &pair).verdict == VERDICT_AC) {
            return true;
        }
    }
    return false;
}

Finding comparison_judge(Arena *arena, const BoundCase *bound, const CaseAnswers *answers) {
    Finding finding = compare_answers(arena, bound, answers);
    if (finding.verdict != VERDICT_AC && is_also_accepted(bound, answers)) {
        return FINDING_ACCEPTED;
    }
    if (finding.verdict != VERDICT_WA) {
        return finding;
    }
    bool has_several_answers = bound->problem->has_several_answers;
    const char *fault = has_several_answers ? signature_fault(arena, bound, answers) : NULL;
    if (fault) {
        return (Finding){VERDICT_WA, .message = fault};
    }
    /* A difference quotes the expected answer, which such a case keeps from the solver's author. */
    if (bound->test->override && bound->test->override->shown_expected) {
        finding = (Finding){VERDICT_WA, .message = "the answer does not match",
                            .teacher_note = finding.message};
    }
    if (has_several_answers) {
        finding.verdict = VERDICT_UNSURE;
        finding.message = string_printf(
            arena,
            "this is not the expected answer, but the problem has "
            "several right ones, and only a checker can decide it (%s); start one with %s",
            finding.message, problem_tool_command(arena, bound->problem, "checker"));
    }
    return finding;
}
