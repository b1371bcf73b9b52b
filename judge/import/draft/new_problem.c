#include "import/draft/new_problem.h"

#include "engine/plan/strictness.h"
#include "language/starter.h"
#include "suite/signature_key.h"

typedef enum CaseSide {
    SIDE_INPUT,
    SIDE_ANSWER,
} CaseSide;

/* Each type has one value for inputs and another for answers, so that a starter which leaves its
 * argument unchanged fails. */
static const char *const samples[TYPE_NODE][2] = {
    [TYPE_ANY] = {"1", "2"},          [TYPE_VOID] = {"null", "null"},
    [TYPE_INT] = {"1", "2"},          [TYPE_LONG] = {"1", "2"},
    [TYPE_DOUBLE] = {"0.5", "1.5"},   [TYPE_BOOL] = {"false", "true"},
    [TYPE_CHAR] = {"\"a\"", "\"b\""}, [TYPE_STRING] = {"\"one\"", "\"two\""},
};

static const char *sample_of(Arena *arena, Type type, CaseSide side) {
    const char *const *pair = type.shape ? type.shape->samples : samples[type.base];
    Buffer json = {.arena = arena};
    buffer_add_repeated(&json, '[', (size_t)type.depth);
    buffer_add_string(&json, pair[side]);
    if (type.depth > 0) {
        buffer_printf(&json, ",%s", pair[!side]);
    }
    buffer_add_repeated(&json, ']', (size_t)type.depth);
    return buffer_string(&json);
}

static const char *arguments_of(Arena *arena, const Signature *signature, bool by_name) {
    Strings arguments = {0};
    FOR_EACH(parameter, &signature->parameters) {
        const char *value = sample_of(arena, parameter->type, SIDE_INPUT);
        LIST_PUSH(arena, &arguments,
                  by_name ? string_printf(arena, "\"%s\":%s", parameter->name, value) : value);
    }
    return string_printf(arena, by_name ? "{%s}" : "[%s]", strings_join(arena, &arguments, ","));
}

static DraftCase design_case(Arena *arena, const Signatures *methods) {
    Strings names = {0};
    Strings arguments = {0};
    Strings results = {0};
    FOR_EACH(method, methods) {
        strings_printf(arena, &names, "\"%s\"", method->name);
        LIST_PUSH(arena, &arguments, arguments_of(arena, method, false));
        LIST_PUSH(arena, &results, sample_of(arena, method->result, SIDE_ANSWER));
    }
    const char *input = string_printf(arena, "[[%s],[%s]]", strings_join(arena, &names, ","),
                                      strings_join(arena, &arguments, ","));
    const char *expected = string_printf(arena, "[%s]", strings_join(arena, &results, ","));
    return (DraftCase){.input = text_of(input), .expected = text_of(expected)};
}

static DraftCase made_up_case(Arena *arena, const Problem *problem) {
    if (problem->is_design) {
        return design_case(arena, &problem->signatures);
    }
    if (problem->signatures.count == 0) {
        return (DraftCase){.input = text_of("\"1 2\\n\""), .expected = text_of("\"3\\n\"")};
    }
    const Signature *signature = problem->signatures.items;
    bool gives_input_back = signature_gives_input_back(signature);
    CaseSide side = gives_input_back ? SIDE_INPUT : SIDE_ANSWER;
    return (DraftCase){
        .input = text_of(arguments_of(arena, signature, true)),
        .expected = text_of(sample_of(arena, problem_answer_type(problem), side)),
    };
}

Draft new_problem_draft(Arena *arena, const Problem *problem) {
    Draft draft = {.arena = arena};
    draft_set_signatures(&draft, &problem->signatures, problem->is_design);
    if (problem->signatures.count == 0) {
        draft_set_string(&draft, "mode", "program");
    }
    DraftCase test = made_up_case(arena, problem);
    test.name = "made up: replace me";
    LIST_PUSH(arena, &draft.cases, test);
    return draft;
}

static size_t count_solvers(const Targets *targets, const Language *language) {
    size_t count = 0;
    FOR_EACH(target, targets) {
        count += LIST_COUNT(solver, &target->solvers, solver->language == language);
    }
    return count;
}

const Language *new_problem_language(const Suite *suite, const Problem *problem) {
    SCOPED_ARENA(scratch);
    Targets targets = suite_targets(&scratch, suite);
    const Language *usual = language_default();
    for (const Language *const *language = languages; *language; language++) {
        bool is_commoner = count_solvers(&targets, *language) > count_solvers(&targets, usual);
        if (problem_allows(problem, *language) &&
            (is_commoner || !problem_allows(problem, usual))) {
            usual = *language;
        }
    }
    return usual;
}

static bool has_json_cases(const Problem *problem) {
    return problem->signatures.count || (problem->cases.count && !problem_is_text(problem));
}

static Strings program_advice(Arena *arena, const Problem *problem) {
    Strings lines = STRINGS_OF(arena, "Your code goes here.");
    if (problem->interactor.path) {
        STRINGS_ADD(arena, &lines, "The problem is interactive: flush each line that you print.");
    } else if (!has_json_cases(problem)) {
        STRINGS_ADD(arena, &lines, "Read standard input, and print the answer.");
    } else {
        STRINGS_ADD(arena, &lines, "Read one JSON value a line, and print the answer as JSON.");
        FOR_EACH(signature, &problem->signatures) {
            LIST_PUSH(arena, &lines, signature_format(arena, signature));
        }
    }
    return lines;
}

/* Whether the function returns nothing, and its first argument cannot be changed in place
 * either. */
static bool lacks_an_answer(const Problem *problem) {
    const Signature *signature = problem->signatures.items;
    if (problem->is_design || problem->answer.argument || signature->result.base != TYPE_VOID) {
        return false;
    }
    Type first =
        signature->parameters.count ? signature->parameters.items[0].type : signature->result;
    return first.depth == 0 && !type_has_nodes(first) && first.base != TYPE_ANY;
}

static Text declaration(Arena *arena, const Problem *problem, const Language *language,
                        Strings *notes) {
    if (lacks_an_answer(problem)) {
        STRINGS_ADD(arena, notes,
                    "the signature has no \"->\", so the answer is to be left in the first "
                    "argument, which is no array, list or tree. Is the result's type missing?");
    }
    Text text = problem->is_design ? starter_class(arena, language, &problem->signatures)
                                   : starter_function(arena, language, problem->signatures.items,
                                                      problem->answer.argument);
    /* A student may hand the starter in, so it gets the imports that strict grading would demand.
     * Otherwise it has none, and can be pasted into a site. */
    Outline outline = language_outline(arena, language, text);
    return strictness_applies(problem, true, &outline)
               ? starter_with_prerequisites(arena, language, text, &outline.words)
               : text;
}

bool new_problem_starter(Arena *arena, const Problem *problem, const Language *language,
                         DraftFile *file, Strings *notes, Error *error) {
    *file = (DraftFile){.path = string_printf(arena, "solution%s", language->extensions[0])};
    if (!problem_allows(problem, language)) {
        return error_set(error, "the problem does not allow %s, only %s", language->name,
                         strings_join(arena, &problem->languages, ", "));
    }
    if (problem->support.count) {
        STRINGS_ADD(arena, notes, "the starter does not define what the support files may call");
    }
    const char *obstacle =
        starter_obstacle(arena, language, &problem->signatures, problem->is_design);
    if (problem->signatures.count && problem->mode != MODE_PROGRAM && !obstacle) {
        file->content = declaration(arena, problem, language, notes);
        return true;
    }
    if (problem->mode == MODE_FUNCTION && obstacle) {
        return error_set(error, "the problem needs a function, but %s %s", language->name,
                         obstacle);
    }
    if (problem->mode == MODE_FUNCTION) {
        return error_set(error, "the problem needs a function, but has no signature: give one, as "
                                "in --signature 'f(nums: int[]) -> int'");
    }
    if (problem->mode == MODE_GUESS && has_json_cases(problem)) {
        const char *reason = obstacle ? string_printf(arena, "%s %s", language->name, obstacle)
                                      : "there is no signature; --signature gives one";
        strings_printf(arena, notes, "the starter is a program, as %s", reason);
    }
    Strings advice = program_advice(arena, problem);
    file->content = starter_program(arena, language, &advice);
    return true;
}
