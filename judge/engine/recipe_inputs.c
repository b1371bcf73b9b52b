#include "engine/recipe_inputs.h"

#include <string.h>

#include "base/terminal.h"
#include "engine/session.h"
#include "inputs/generate/generate.h"
#include "suite/case_recipe.h"

static bool is_from_generator(const InputRecipe *recipe) {
    return strcmp(recipe->kind, GENERATOR_KIND) == 0;
}

/* Returns a text with no data if it cannot be made. */
static Text make_input(LoadedProblem *loaded, const Constraints *constraints,
                       const InputRecipe *recipe) {
    Arena *arena = &loaded->arena;
    Text input = {0};
    if (is_from_generator(recipe) && loaded->problem.generator.path) {
        Runners runners = loaded_problem_runners(loaded, NULL);
        bool is_made = generator_run(arena, &runners, recipe->seed, recipe->size, &input).verdict ==
                       VERDICT_AC;
        runners_close(&runners);
        return is_made ? input : (Text){0};
    }
    for (size_t kind = 0; constraints && kind < LARGEST_KIND_COUNT; kind++) {
        if (strcmp(recipe->kind, largest_kind_name(kind)) == 0) {
            generate_largest(arena, constraints, kind, recipe->seed, recipe->size, &input,
                             &(Error){.arena = arena});
        }
    }
    return input;
}

static bool fill_case(LoadedProblem *loaded, const Constraints *constraints, Case *test,
                      Error *error) {
    Arena *arena = &loaded->arena;
    const Problem *problem = &loaded->problem;
    const InputRecipe *recipe = test->recipe;
    CaseData stored;
    Text input = make_input(loaded, constraints, recipe);
    bool is_same = input.data && strcmp(recipe_digest_of_input(arena, input), recipe->digest) == 0;
    bool is_as_legal = input.data && !is_from_generator(recipe) && problem->reference.path &&
                       !problem->validator.path && !constraints_bound_answer(constraints) &&
                       strcmp(recipe_digest_of_rules(arena, problem), recipe->rules) == 0;
    if (!is_same && !is_as_legal) {
        Strings line = STRINGS_OF(arena, "judge", "generate", problem->id);
        return case_fail(test, error,
                         "this recipe no longer gives its input, as %s changed: run `%s` to write "
                         "the cases again",
                         is_from_generator(recipe)
                             ? "the generator has"
                             : "the constraints, the format or the signature have",
                         shell_join(arena, &line));
    }
    test->has_no_input = true;
    case_read(arena, test, &stored, error);
    test->has_no_input = false;
    test->document = NULL;
    test->input = input;
    test->expected = stored.expected;
    test->has_expected &= is_same;
    return true;
}

bool recipe_inputs_make(LoadedProblem *loaded, Error *error) {
    Problem *problem = &loaded->problem;
    const char *glob = loaded->context->options->case_glob;
    /* A recipe that is not made would be taken for an input by whatever looks at all the cases. */
    LIST_KEEP(test, &problem->cases, !test->recipe || case_matches(test, glob));
    const Constraints *constraints = NULL;
    if (LIST_ANY(test, &problem->cases, test->recipe && !is_from_generator(test->recipe))) {
        constraints = problem_parse_constraints(&loaded->arena, problem, &problem->signatures,
                                                problem->is_design, error);
        if (!constraints && error->place) {
            return false;
        }
    }
    return LIST_ALL(test, &problem->cases,
                    !test->recipe || fill_case(loaded, constraints, test, error));
}
