#include "probe/input_source.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "inputs/model/random.h"
#include "inputs/parse/promises.h"
#include "probe/implied_signature.h"
#include "suite/case_recipe.h"
#include "suite/layout.h"
#include "value/json.h"

enum {
    ATTEMPTS = 8, /* at one input, before it counts as illegal */
    LONG_SERIES = 200,
    MOST_EXAMPLES = 30,
    MOST_MUTATED_SIZE = 50,
    SMALL_GENERATOR_SIZE = 10,
    /* A generator need not know the legal sizes, so SIZE goes far only if something checks them. */
    LARGEST_UNCHECKED_SIZE = 1000,
    LARGEST_GENERATOR_SIZE = 100000,
};

#define DECLARE_COMPLETE "add the constraint \"" NO_OTHER_CONSTRAINTS "\""

/* Each level puts a note in one more of the source's lists. */
typedef enum NoteLevel {
    NOTE_ONLY,
    NOTE_DOUBT,
    NOTE_DOUBT_IN_CHECKS,
} NoteLevel;

PRINTF_LIKE(4)
static void add_note(Arena *arena, InputSource *source, NoteLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = text_printable(arena, text_of(string_vprintf(arena, format, arguments)));
    va_end(arguments);
    LIST_PUSH(arena, &source->notes, note);
    if (level >= NOTE_DOUBT && !source->problem->validator.path) {
        LIST_PUSH(arena, &source->doubts, note);
    }
    if (level == NOTE_DOUBT_IN_CHECKS) {
        LIST_PUSH(arena, &source->checking_notes, note);
    }
}

static void note_unread_lines(Arena *arena, InputSource *source) {
    const Problem *problem = source->problem;
    FOR_EACH(text, &constraints_gaps(source->constraints)->unread) {
        const char *consequence =
            problem->validator.path
                ? "so only the validator can enforce it"
                : string_printf(
                      arena,
                      "so inputs may break it; reword it, or enforce it with a validator (%s)",
                      problem_tool_command(arena, problem, "validator"));
        add_note(arena, source, NOTE_DOUBT_IN_CHECKS,
                 "the constraint \"%s\" (%s) is not understood, %s", *text,
                 problem_constraint_place(arena, problem, *text), consequence);
    }
}

static void note_guesses(Arena *arena, InputSource *source) {
    const Problem *problem = source->problem;
    const ConstraintGaps *gaps = constraints_gaps(source->constraints);
    if (problem->signatures.count == 0 && source->signatures.count) {
        add_note(arena, source, NOTE_ONLY, "%s has no \"signature\", so inputs are made for %s",
                 problem->id, signature_format(arena, source->signatures.items));
    }
    if (gaps->defaulted.count && problem->constraints.count == 0) {
        add_note(arena, source, NOTE_DOUBT,
                 "%s has no \"constraints\", so inputs are small defaults for their types, and may "
                 "not be legal; add them to its problem.json",
                 problem->id);
    } else if (gaps->defaulted.count && !gaps->is_complete) {
        add_note(arena, source, NOTE_DOUBT,
                 "the constraints leave %s unbounded, so small defaults apply, which may not be "
                 "legal; bound its length and values, or " DECLARE_COMPLETE,
                 strings_join(arena, &gaps->defaulted, ", "));
    }
    FOR_EACH(guess, &gaps->guesses) {
        add_note(arena, source, NOTE_DOUBT_IN_CHECKS, "%s", *guess);
    }
}

static void note_promises(Arena *arena, InputSource *source, const Suite *suite,
                          const Strings *lines) {
    const Problem *problem = source->problem;
    const char *name = path_join(arena, layout_problem_folder(arena, problem->id), "statement.md");
    Text statement;
    if (!suite->root || problem->validator.path ||
        constraints_gaps(source->constraints)->is_complete ||
        !file_read(arena, path_join(arena, suite->root, name), &statement,
                   &(Error){.arena = arena})) {
        return;
    }
    Strings promises = promises_in_prose(arena, source->constraints, lines, statement);
    FOR_EACH(promise, &promises) {
        add_note(
            arena, source, NOTE_DOUBT,
            "%s says \"%s\", and inputs may break that; enforce it with a validator (%s), or if "
            "the constraints cover it, " DECLARE_COMPLETE,
            name, *promise, problem_tool_command(arena, problem, "validator"));
    }
}

static bool read_constraints(Arena *arena, InputSource *source, const Suite *suite,
                             CommandFailure *failure) {
    Strings lines = STRINGS_FROM(arena, line, &source->problem->constraints, line->text);
    Error error = {.arena = arena};
    source->constraints = problem_parse_constraints(arena, source->problem, &source->signatures,
                                                    source->is_design, &error);
    if (!source->constraints) {
        *failure = (CommandFailure){EXIT_BAD_INPUT,
                                    text_printable(arena, text_of(error_describe(arena, &error)))};
        return false;
    }
    source->sizes = constraints_sizes(source->constraints);
    note_unread_lines(arena, source);
    if (!source->has_generator) {
        note_guesses(arena, source);
        note_promises(arena, source, suite, &lines);
    }
    return true;
}

/* `why` says why no signature could be inferred, unless the inputs are text. */
static void note_no_signature(Arena *arena, InputSource *source, const char *why) {
    const Problem *problem = source->problem;
    const char *unused = "they need a \"signature\"";
    const char *generator = problem_tool_command(arena, problem, "generator");
    const char *obstacle;
    if (problem_is_text(problem)) {
        unused = "its inputs are text, so they need an \"input_format\" to give their names";
        obstacle = string_printf(arena,
                                 "the inputs of %s are text, and nothing says how they are laid "
                                 "out: add that to its problem.json, as in " INPUT_FORMAT_EXAMPLE
                                 ", or write a \"generator\" (%s)",
                                 problem->id, generator);
    } else {
        obstacle =
            string_printf(arena,
                          "cannot make inputs for %s, as %s: add a \"signature\" such as "
                          "\"f(nums: int[]) -> int\" to its problem.json, or a \"generator\" (%s)",
                          problem->id, why, generator);
    }
    if (problem->constraints.count) {
        add_note(arena, source, NOTE_DOUBT_IN_CHECKS, "the constraints of %s are not used: %s",
                 problem->id, unused);
    }
    source->obstacle = source->has_generator ? NULL : text_printable(arena, text_of(obstacle));
}

/* Chooses the stored cases that are small enough to be mutated. */
static void list_examples(Arena *arena, InputSource *source) {
    FOR_EACH(test, &source->problem->cases) {
        SCOPED_ARENA(scratch);
        CaseData data;
        if (source->examples.count < MOST_EXAMPLES && !test->is_generated &&
            (test->document || test->input_path) && !test->takes_any_answer &&
            case_read(&scratch, test, &data, &(Error){.arena = &scratch}) &&
            data.input.size <= MOST_MUTATED_BYTES) {
            LIST_PUSH(arena, &source->examples, {text_copy(arena, data.input), data.input.size});
        }
    }
}

bool input_source_open(InputSource *source, Session *session, const Task *solver,
                       CommandFailure *failure) {
    Arena *arena = &session->arena;
    const Problem *problem = session->problem;
    *source = (InputSource){
        .problem = problem,
        .signatures = problem->signatures,
        .has_generator = problem->generator.path != NULL,
    };
    const Plan *plan = solver && !task_failure(solver) ? &solver->solver.plan : NULL;
    source->is_design = problem->is_design || (plan && plan->kind == PLAN_DESIGN);
    Error error = {.arena = arena};
    if (problem_has_tests(problem)) {
        source->has_generator = false;
        source->obstacle =
            string_printf(arena, "%s is judged by its Python tests, which take no input",
                          printable_line(arena, problem->id));
        return true;
    }
    if (problem->input_format.count && !problem_is_text(problem)) {
        const WrittenLine *line = problem->input_format.items;
        error_at(&error, line->document, line->span,
                 "a format is for a program, but these cases are a function's arguments");
        *failure = (CommandFailure){EXIT_BAD_INPUT,
                                    text_printable(arena, text_of(error_describe(arena, &error)))};
        return false;
    }
    if (problem->signatures.count == 0 && problem->input_format.count == 0 &&
        (problem_is_text(problem) ||
         !signatures_infer(arena, problem, plan, &source->signatures, &error))) {
        source->signatures = (Signatures){0};
        note_no_signature(arena, source, error.cause);
    } else if (!read_constraints(arena, source, session->context.suite, failure)) {
        return false;
    }
    if (source->constraints && !source->has_generator) {
        list_examples(arena, source);
    }
    if (source->has_generator) {
        if (!source->sizes.quantity || source->sizes.is_default) {
            source->sizes = (SizeRange){.largest = LARGEST_GENERATOR_SIZE, .is_default = true};
        }
        source->sizes.smallest = 1;
        source->sizes.quantity = "SIZE";
    }
    return true;
}

const char *input_source_answer_doubt(Arena *arena, const InputSource *source,
                                      const Task *answerer) {
    if (!source->constraints || !constraints_bound_answer(source->constraints) ||
        source->has_generator || source->problem->validator.path ||
        (answerer && answerer->file->language->is_dynamic)) {
        return NULL;
    }
    return string_printf(arena,
                         "a constraint bounds the answer, and only a solver whose integers cannot "
                         "overflow shows whether an "
                         "input keeps to that; %swrite a validator (%s)",
                         answerer ? "compare with one in Python, or " : "",
                         problem_tool_command(arena, source->problem, "validator"));
}

bool input_source_is_no_answer(const InputSource *source, Text answer) {
    const Problem *problem = source->problem;
    if (!text_is(answer, "null") || problem->signatures.count != 1) {
        return false;
    }
    Type result = problem->signatures.items[0].result;
    return (result.depth || (!type_has_nodes(result) && result.base != TYPE_ANY)) &&
           !LIST_ANY(test, &problem->cases, test->has_expected && text_is(test->expected, "null"));
}

Strings input_source_timing_doubts(Arena *arena, const InputSource *source) {
    Strings doubts = {0};
    strings_add_all(arena, &doubts, &source->doubts);
    STRINGS_ADD(arena, &doubts, input_source_answer_doubt(arena, source, NULL));
    if (doubts.count == 0 && source->sizes.is_default && !source->has_generator &&
        !source->problem->validator.path && !constraints_gaps(source->constraints)->is_complete) {
        strings_printf(arena, &doubts,
                       "no constraint bounds %s, so large inputs may not be legal; add one to "
                       "problem.json",
                       source->sizes.quantity);
    }
    return doubts;
}

/* The input that a tool's finding leaves. `refused` is its status if the tool said no, and did not
 * itself fail. */
static Input input_after(Arena *arena, Finding finding, InputStatus refused) {
    if (finding.verdict == VERDICT_AC) {
        return (Input){.status = INPUT_LEGAL};
    }
    Input input = {.status = finding.verdict == VERDICT_JE ? INPUT_BROKEN : refused,
                   .message = finding.message};
    if (input.status == INPUT_BROKEN && finding.detail) {
        input.message = string_printf(arena, "%s\n%s", finding.message, finding.detail);
    }
    return input;
}

static Input validate(Arena *arena, const InputSource *source, Runners *runners, Text text) {
    Input input = {.status = INPUT_LEGAL};
    if (source->problem->validator.path) {
        input = input_after(arena, validator_run(arena, runners, text), INPUT_ILLEGAL);
    }
    input.text = text;
    return input;
}

Input input_check(Arena *arena, const InputSource *source, Runners *runners, Text text) {
    const Problem *problem = source->problem;
    /* An inferred signature alone is no reason to refuse an input. */
    bool has_rules =
        problem->signatures.count || problem->constraints.count || problem->input_format.count;
    Violation violation;
    if (source->constraints && has_rules &&
        !constraints_check(arena, source->constraints, text, &violation)) {
        const char *message = text_printable(arena, text_of(violation.message));
        return (Input){INPUT_ILLEGAL, text, .message = message, .fault = violation.span};
    }
    return validate(arena, source, runners, text);
}

Text input_by_name(Arena *arena, const InputSource *source, Text text) {
    if (problem_is_text(source->problem)) {
        return text;
    }
    Buffer json = {.arena = arena};
    const Signature *signature = source->signatures.items;
    Texts arguments;
    Text fault;
    if (!signature || source->is_design ||
        !arguments_bind(arena, signature, true, text, &arguments, &fault,
                        &(Error){.arena = arena})) {
        return json_compact(arena, text);
    }
    buffer_add_char(&json, '{');
    for (size_t i = 0; i < arguments.count; i++) {
        buffer_add_string(&json, i ? "," : "");
        json_add_string(&json, text_of(signature->parameters.items[i].name));
        buffer_add_char(&json, ':');
        json_add_compact(&json, arguments.items[i]);
    }
    buffer_add_char(&json, '}');
    return buffer_text(&json);
}

Input input_adopt(Arena *arena, const InputSource *source, Runners *runners, Text made) {
    /* Shrinking one argument may take away the node that another refers to. */
    Error error = {.arena = arena};
    if (!source->is_design && source->signatures.count &&
        signature_has_roles(source->signatures.items) &&
        !arguments_bind(arena, source->signatures.items, true, made, &(Texts){0}, &(Text){0},
                        &error)) {
        return (Input){INPUT_ILLEGAL, made, .message = text_printable(arena, text_of(error.cause))};
    }
    const Cases *cases = &source->problem->cases;
    size_t size = input_size(source->constraints, made);
    bool is_by_position = cases->count && json_kind(cases->items[0].input) != JSON_OBJECT;
    if (source->signatures.count && is_by_position && json_kind(made) == JSON_OBJECT) {
        Texts values = json_items(arena, made);
        made = json_array_of(arena, &values);
    }
    Input input = validate(arena, source, runners, made);
    input.size = size;
    return input;
}

static Input run_generator(Arena *arena, const InputSource *source, Runners *runners, uint64_t seed,
                           size_t size) {
    Text text;
    /* A generator may read its SEED into a 32-bit int. */
    Finding finding = generator_run(arena, runners, seed % INT32_MAX, size, &text);
    Input input = input_after(arena, finding, INPUT_TOO_LARGE);
    input = input.status == INPUT_LEGAL ? input_check(arena, source, runners, text) : input;
    input.size = size;
    return input;
}

/* The error ends by asking for a generator. */
static Input not_generated(const InputSource *source, const Error *error) {
    Arena *arena = error->arena;
    const char *message = string_printf(arena, "%s (%s)", error->cause,
                                        problem_tool_command(arena, source->problem, "generator"));
    return (Input){INPUT_ILLEGAL, .message = text_printable(arena, text_of(message))};
}

/* Chooses the generator's SIZE. Three quarters of a series climb through the small sizes. The rest
 * grows geometrically to the largest, with most of its inputs at the cheap end. */
static size_t generator_size(const InputSource *source, InputSeries series, size_t index) {
    bool is_unchecked = source->sizes.is_default && !source->problem->validator.path;
    size_t largest = is_unchecked ? LARGEST_UNCHECKED_SIZE : source->sizes.largest;
    largest = MAX(1, series.size_ceiling ? MIN(series.size_ceiling, largest) : largest);
    size_t small = MIN(largest, SMALL_GENERATOR_SIZE);
    size_t small_count = series.count - series.count / 4;
    if (index < small_count) {
        return 1 + index * small / small_count;
    }
    double progress = (double)(index + 1 - small_count) / (double)(series.count - small_count);
    double growth = pow((double)largest / (double)small, pow(progress, 4));
    return (size_t)llround((double)small * growth);
}

static Input attempt_in_series(Arena *arena, const InputSource *source, Runners *runners,
                               InputSeries series, size_t index, size_t attempt) {
    if (source->has_generator) {
        /* The smallest sizes may have no legal input. */
        size_t size = generator_size(source, series, index) + attempt;
        return run_generator(arena, source, runners, random_nth(series.seed, index), size);
    }
    Error error = {.arena = arena};
    Text made;
    bool is_made = generate_for_stress(arena, source->constraints, series, index, &made, &error);
    return is_made ? input_adopt(arena, source, runners, made) : not_generated(source, &error);
}

/* Half of the small inputs of a series are mutations: of an example, of an earlier input, or of the
 * one that would have been tried. Returns `fresh` if this one is not. */
static Input mutate_some(Arena *arena, const InputSource *source, Runners *runners,
                         InputSeries series, size_t index, CorpusView corpus, Input fresh) {
    Random random = {hash_mix(~series.seed, index)};
    if (source->has_generator || fresh.text.size > MOST_MUTATED_BYTES ||
        random_one_in(&random, 2) || fresh.size > source->sizes.smallest + MOST_MUTATED_SIZE) {
        return fresh;
    }
    Text parents[2];
    FOR_EACH_ROW(parent, parents) {
        uint64_t origin = random_below(&random, 4);
        *parent = origin >= 2 ? corpus_pick(corpus, &random) : (Text){0};
        if (!parent->data && origin && source->examples.count) {
            *parent = source->examples.items[random_below(&random, source->examples.count)];
        }
        *parent = parent->data ? *parent : fresh.text;
    }
    Text made;
    if (!parents[0].data || !parents[1].data ||
        !generate_by_mutation(arena, source->constraints, parents[0], parents[1], random.state,
                              &made)) {
        return fresh;
    }
    Input mutated = input_adopt(arena, source, runners, made);
    bool fits = !series.size_ceiling || mutated.size <= series.size_ceiling;
    return mutated.status != INPUT_ILLEGAL && fits ? mutated : fresh;
}

Input input_of_series(Arena *arena, const InputSource *source, Runners *runners, InputSeries series,
                      size_t index, CorpusView corpus) {
    bool is_opening = series.count >= LONG_SERIES && index < OPENING_INPUTS;
    if (is_opening) {
        series = (InputSeries){~series.seed, OPENING_INPUTS, series.size_ceiling};
    } else if (series.count >= LONG_SERIES) {
        series.count -= OPENING_INPUTS;
        index -= OPENING_INPUTS;
    }
    Input input = attempt_in_series(arena, source, runners, series, index, 0);
    for (size_t attempt = 1; attempt < ATTEMPTS && input.status == INPUT_ILLEGAL; attempt++) {
        series.seed = random_nth(series.seed, attempt);
        /* The size may be what makes it illegal, and large inputs are costly to retry. */
        if (input.size > SMALL_GENERATOR_SIZE) {
            series.size_ceiling = input.size / 2;
        }
        input = attempt_in_series(arena, source, runners, series, index, attempt);
        input.is_retried = true;
    }
    return is_opening || input.status > INPUT_ILLEGAL
               ? input
               : mutate_some(arena, source, runners, series, index, corpus, input);
}

Input input_of_largest(Arena *arena, const InputSource *source, Runners *runners,
                       InputRecipe *recipe, size_t kind) {
    recipe->kind = source->has_generator ? GENERATOR_KIND : largest_kind_name(kind);
    recipe->rules = recipe_digest_of_rules(arena, source->problem);
    if (source->has_generator) {
        recipe->seed = random_nth(recipe->seed, kind) % INT32_MAX;
        recipe->size = MIN(recipe->size, generator_size(source, (InputSeries){.count = 4}, 3));
        Input input = run_generator(arena, source, runners, recipe->seed, recipe->size);
        recipe->digest = recipe_digest_of_input(arena, input.text);
        return input;
    }
    Error error = {.arena = arena};
    Text made;
    if (!generate_largest(arena, source->constraints, kind, recipe->seed, recipe->size, &made,
                          &error)) {
        return not_generated(source, &error);
    }
    recipe->digest = recipe_digest_of_input(arena, made);
    return input_adopt(arena, source, runners, made);
}

Input input_of_kind(Arena *arena, const InputSource *source, Runners *runners, InputKind kind,
                    uint64_t seed, size_t size) {
    Input input = {.status = INPUT_ILLEGAL};
    for (size_t attempt = 0; attempt < ATTEMPTS && input.status == INPUT_ILLEGAL; attempt++) {
        uint64_t own_seed = random_nth(seed, attempt);
        Error error = {.arena = arena};
        Text made;
        if (source->has_generator) {
            input = run_generator(arena, source, runners, own_seed, size);
        } else if (generate_for_timing(arena, source->constraints, kind, own_seed, size, &made,
                                       &error)) {
            input = input_adopt(arena, source, runners, made);
        } else {
            input = not_generated(source, &error);
        }
    }
    return input;
}
