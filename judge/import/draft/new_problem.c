#include "import/draft/new_problem.h"

#include "engine/plan/strictness.h"
#include "suite/solvers.h"

static size_t count_solvers(const Targets *targets, const Language *language) {
    size_t count = 0;
    FOR_EACH(target, targets) {
        FOR_EACH(solver, &target->solvers) {
            count += solver->language == language;
        }
    }
    return count;
}

const Language *usual_language(const Suite *suite, const Problem *problem) {
    SCOPED_ARENA(scratch);
    Targets targets = catalog_targets(&(Catalog){.arena = &scratch, .suite = suite});
    const Language *usual = language_named(text_of("python"));
    for (const Language *const *language = languages; *language; language++) {
        bool is_commoner = count_solvers(&targets, *language) > count_solvers(&targets, usual);
        if (problem_allows(problem, *language) &&
            (is_commoner || !problem_allows(problem, usual))) {
            usual = *language;
        }
    }
    return usual;
}

static bool speaks_json(const Problem *problem) {
    return problem->signatures.count || (problem->cases.count && !problem_is_text(problem));
}

static Strings program_advice(Arena *arena, const Problem *problem) {
    Strings lines = {0};
    STRINGS_ADD(arena, &lines, "Your code goes here.");
    if (problem->interactor.path) {
        STRINGS_ADD(arena, &lines, "The problem is interactive: flush each line that you print.");
    } else if (!speaks_json(problem)) {
        STRINGS_ADD(arena, &lines, "Read standard input, and print the answer.");
    } else {
        STRINGS_ADD(arena, &lines, "Read one JSON value a line, and print the answer as JSON.");
        FOR_EACH(signature, &problem->signatures) {
            LIST_PUSH(arena, &lines, signature_format(arena, signature));
        }
    }
    return lines;
}

/* A number that is passed by value cannot be changed for the caller. */
static bool lacks_an_answer(const Problem *problem) {
    const Signature *signature = problem->signatures.items;
    if (problem->is_design || problem->answer.argument || signature->result.base != TYPE_VOID) {
        return false;
    }
    Type first =
        signature->parameters.count ? signature->parameters.items[0].type : signature->result;
    return first.depth == 0 && !type_has_nodes(first) && first.base != TYPE_ANY;
}

static Text declaration(Arena *arena, const Problem *problem, const Starter *starter,
                        Strings *notes) {
    if (lacks_an_answer(problem)) {
        STRINGS_ADD(arena, notes,
                    "the signature has no \"->\", so the answer is to be left in the first "
                    "argument, which is no array, list or tree. Is the result's type missing?");
    }
    if (problem->is_design) {
        return starter_class(arena, starter, &problem->signatures);
    }
    return starter_function(arena, starter, problem->signatures.items, problem->answer.argument);
}

/* A student may hand the starter in. Where that is not strict, it stays fit to paste into a site.
 */
static Text fit_for_grading(Arena *arena, const Problem *problem, const Language *language,
                            Text text) {
    Outline outline = language->read_outline(arena, text);
    return strictness_applies(problem, true, &outline)
               ? starter_with_prerequisites(arena, language->starter, text, &outline.words)
               : text;
}

bool first_solver(Arena *arena, const Problem *problem, const Language *language, DraftFile *file,
                  Strings *notes, Error *error) {
    const Starter *starter = language->starter;
    *file = (DraftFile){.path = string_printf(arena, "solution%s", language->extensions[0])};
    if (!problem_allows(problem, language)) {
        return error_set(error, "the problem does not allow %s, only %s", language->name,
                         strings_join(arena, &problem->languages, ", "));
    }
    if (problem->support.count) {
        STRINGS_ADD(arena, notes, "the starter does not define what the support files may call");
    }
    const char *obstacle =
        starter_obstacle(arena, starter, &problem->signatures, problem->is_design);
    if (problem->signatures.count && problem->mode != MODE_PROGRAM && !obstacle) {
        Text text = declaration(arena, problem, starter, notes);
        file->content = fit_for_grading(arena, problem, language, text);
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
    if (problem->mode == MODE_GUESS && speaks_json(problem)) {
        const char *reason = obstacle ? string_printf(arena, "%s %s", language->name, obstacle)
                                      : "there is no signature; --signature gives one";
        LIST_PUSH(arena, notes, string_printf(arena, "the starter is a program, as %s", reason));
    }
    Strings advice = program_advice(arena, problem);
    file->content = starter_program(arena, starter, &advice);
    return true;
}
