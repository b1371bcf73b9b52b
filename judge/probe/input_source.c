#include "probe/input_source.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "inputs/model/random.h"
#include "inputs/parse/promises.h"
#include "probe/implied_signature.h"
#include "suite/layout.h"
#include "value/json.h"

enum {
    /* How often one input is made anew before it counts as illegal. */
    ATTEMPTS = 8,
    LONG_HUNT = 200,
    OPENING_INPUTS = 24,
    SMALL_GENERATOR_SIZE = 10,
    /* A generator need not know the legal sizes, so only a hunt that can tell them goes far. */
    LARGEST_UNCHECKED_SIZE = 1000,
    LARGEST_GENERATOR_SIZE = 100000,
};

#define ALL_SAID "add the constraint \"" NO_OTHER_CONSTRAINTS "\""

static void add_note(Arena *arena, InputSource *source, bool matters_to_checks, const char *note) {
    const char *printable = text_printable(arena, text_of(note));
    LIST_PUSH(arena, &source->notes, printable);
    if (matters_to_checks) {
        LIST_PUSH(arena, &source->checking_notes, printable);
    }
}

static void add_doubt(Arena *arena, InputSource *source, bool matters_to_checks, const char *note) {
    add_note(arena, source, matters_to_checks, note);
    if (!source->problem->validator.path) {
        LIST_PUSH(arena, &source->doubts, source->notes.items[source->notes.count - 1]);
    }
}

static void note_unread_lines(Arena *arena, InputSource *source) {
    const Problem *problem = source->problem;
    FOR_EACH(text, &constraints_gaps(source->constraints)->unread) {
        const char *consequence =
            problem->validator.path
                ? "so only the validator can enforce it"
                : "so inputs may break it; reword it, or enforce it with a \"validator\"";
        add_doubt(arena, source, true,
                  string_printf(arena, "the constraint \"%s\" (%s) is not understood, %s", *text,
                                problem_constraint_place(arena, problem, *text), consequence));
    }
}

static void note_guesses(Arena *arena, InputSource *source) {
    const Problem *problem = source->problem;
    const Strings *defaulted = &constraints_gaps(source->constraints)->defaulted;
    if (problem->signatures.count == 0) {
        add_note(arena, source, false,
                 string_printf(arena, "%s has no \"signature\", so inputs are made for %s",
                               problem->id, signature_format(arena, source->signatures.items)));
    }
    if (defaulted->count && problem->constraints.count == 0) {
        add_doubt(arena, source, false,
                  string_printf(arena,
                                "%s has no \"constraints\", so inputs are small defaults for their "
                                "types, and may not be legal; add them to its problem.json",
                                problem->id));
    } else if (defaulted->count && !constraints_gaps(source->constraints)->is_complete) {
        add_doubt(arena, source, false,
                  string_printf(arena,
                                "the constraints leave %s unbounded, so small defaults apply, "
                                "which may not be legal; bound its length and values, or " ALL_SAID,
                                strings_join(arena, defaulted, ", ")));
    }
    FOR_EACH(guess, &constraints_gaps(source->constraints)->guesses) {
        add_doubt(arena, source, true, *guess);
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
        add_doubt(arena, source, false,
                  string_printf(arena,
                                "%s says \"%s\", and inputs may break that; enforce it with a "
                                "\"validator\", or if the constraints cover it, " ALL_SAID,
                                name, *promise));
    }
}

/* The error quotes the lines, so it points at the last of those. */
static bool refuse_constraints(const Problem *problem, Error *error, CommandFailure *setback) {
    const char *cause = error->cause;
    FOR_EACH(line, &problem->constraints) {
        if (line == problem->constraints.items || strstr(cause, line->text)) {
            error_at(error, line->document, line->span, "%s", cause);
        }
    }
    const char *message = error_describe(error->arena, error);
    *setback = (CommandFailure){EXIT_BAD_INPUT, text_printable(error->arena, text_of(message))};
    return false;
}

static bool read_constraints(Arena *arena, InputSource *source, const Suite *suite,
                             CommandFailure *setback) {
    Strings *lines = ARENA_NEW(arena, Strings);
    FOR_EACH(line, &source->problem->constraints) {
        LIST_PUSH(arena, lines, line->text);
    }
    Signatures *signatures = ARENA_NEW(arena, Signatures);
    *signatures = source->signatures;
    Error error = {.arena = arena};
    source->constraints = constraints_parse(arena, signatures, source->is_design, lines, &error);
    if (!source->constraints) {
        return refuse_constraints(source->problem, &error, setback);
    }
    source->sizes = constraints_sizes(source->constraints);
    note_unread_lines(arena, source);
    if (!source->is_generated) {
        note_guesses(arena, source);
        note_promises(arena, source, suite, lines);
    }
    return true;
}

static void do_without_signature(Arena *arena, InputSource *source, const char *why) {
    const Problem *problem = source->problem;
    bool is_text = problem_is_text(problem);
    if (problem->constraints.count) {
        add_doubt(arena, source, true,
                  string_printf(arena, "the constraints of %s are not used: %s", problem->id,
                                is_text
                                    ? "they describe a function's arguments, and its inputs are "
                                      "text, which takes a \"validator\""
                                    : "they need a \"signature\""));
    }
    if (source->is_generated) {
        return;
    }
    const char *obstacle =
        is_text ? string_printf(arena,
                                "the inputs of %s are text, which judge cannot make up: name a "
                                "\"generator\" in its problem.json, a program that is called with "
                                "SEED SIZE and prints one input",
                                problem->id)
                : string_printf(arena,
                                "cannot make inputs for %s, as %s: add a \"signature\" such as "
                                "\"f(nums: int[]) -> int\" to its problem.json, or a \"generator\"",
                                problem->id, why);
    source->obstacle = text_printable(arena, text_of(obstacle));
}

static SizeRange generator_sizes(const InputSource *source) {
    SizeRange sizes = source->sizes;
    if (!sizes.quantity || sizes.is_default) {
        sizes = (SizeRange){.largest = LARGEST_GENERATOR_SIZE, .is_default = true};
    }
    sizes.smallest = 1;
    sizes.quantity = "SIZE";
    return sizes;
}

bool input_source_open(InputSource *source, Session *session, const Task *solver,
                       CommandFailure *setback) {
    Arena *arena = &session->arena;
    const Problem *problem = session->problem;
    *source = (InputSource){
        .problem = problem,
        .signatures = problem->signatures,
        .is_generated = problem->generator.path != NULL,
    };
    const Plan *plan = solver && !task_failure(solver) ? &solver->solver.plan : NULL;
    source->is_design = problem->is_design || (plan && plan->kind == PLAN_DESIGN);
    Error error = {.arena = arena};
    if (problem->signatures.count == 0 &&
        (problem_is_text(problem) ||
         !signatures_imply(arena, problem, plan, &source->signatures, &error))) {
        source->signatures = (Signatures){0};
        do_without_signature(arena, source, error.cause);
    } else if (!read_constraints(arena, source, session->setting.suite, setback)) {
        return false;
    }
    if (source->is_generated) {
        source->sizes = generator_sizes(source);
    }
    return true;
}

Strings input_source_timing_doubts(Arena *arena, const InputSource *source) {
    Strings doubts = {0};
    strings_add_all(arena, &doubts, &source->doubts);
    if (doubts.count == 0 && source->sizes.is_default && !source->is_generated &&
        !source->problem->validator.path && !constraints_gaps(source->constraints)->is_complete) {
        STRINGS_ADD(arena, &doubts,
                    string_printf(arena,
                                  "no constraint bounds %s, so large inputs may not be legal; add "
                                  "one to problem.json",
                                  source->sizes.quantity));
    }
    return doubts;
}

static Input refused(Arena *arena, InputEnd end, Finding finding) {
    const char *message = finding.detail && end == INPUT_BROKEN
                              ? string_printf(arena, "%s\n%s", finding.message, finding.detail)
                              : finding.message;
    return (Input){.end = end, .message = message};
}

static Input validate(Arena *arena, const InputSource *source, Runners *stand, Text text) {
    Input input = {.end = INPUT_LEGAL};
    if (source->problem->validator.path) {
        Finding finding = validator_run(arena, stand, text);
        if (finding.verdict != VERDICT_AC) {
            input = refused(arena, finding.verdict == VERDICT_WA ? INPUT_ILLEGAL : INPUT_BROKEN,
                            finding);
        }
    }
    input.text = text;
    return input;
}

Input input_check(Arena *arena, const InputSource *source, Runners *stand, Text text) {
    const Problem *problem = source->problem;
    /* Types that were only guessed are no reason to refuse an input. */
    bool has_rules = problem->signatures.count || problem->constraints.count;
    Violation violation;
    if (source->constraints && has_rules &&
        !constraints_check(arena, source->constraints, text, &violation)) {
        return (Input){
            .end = INPUT_ILLEGAL,
            .text = text,
            .message = text_printable(arena, text_of(violation.message)),
            .fault = violation.span,
        };
    }
    return validate(arena, source, stand, text);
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
        json_add_compact(&json, text);
        return buffer_text(&json);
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

static Text by_position(Arena *arena, Text object) {
    Texts values = json_items(arena, object);
    return json_array_of(arena, &values);
}

Input input_adopt(Arena *arena, const InputSource *source, Runners *stand, Text made) {
    const Cases *cases = &source->problem->cases;
    bool is_by_position = cases->count && json_kind(cases->items[0].input) != JSON_OBJECT;
    bool needs_respelling = is_by_position && json_kind(made) == JSON_OBJECT;
    return validate(arena, source, stand, needs_respelling ? by_position(arena, made) : made);
}

static Input generate(Arena *arena, const InputSource *source, Runners *stand, uint64_t seed,
                      size_t size) {
    Text text;
    /* It must fit the int that a generator may read it into. */
    Finding finding = generator_run(arena, stand, seed % INT32_MAX, size, &text);
    Input input =
        finding.verdict == VERDICT_AC
            ? input_check(arena, source, stand, text)
            : refused(arena, finding.verdict == VERDICT_JE ? INPUT_BROKEN : INPUT_TOO_LARGE,
                      finding);
    input.size = size;
    return input;
}

static Input take_made(Arena *arena, const InputSource *source, Runners *stand, Text made,
                       const Error *error) {
    if (error->cause) {
        return (Input){.end = INPUT_ILLEGAL,
                       .message = text_printable(arena, text_of(error->cause))};
    }
    Input input = input_adopt(arena, source, stand, made);
    input.size = input_size(source->constraints, made);
    return input;
}

/* Most of a hunt climbs through the small sizes. The rest multiplies its way to the largest, and
 * spends more of its inputs at the cheap end. */
static size_t generator_size(const InputSource *source, InputSeries hunt, size_t index) {
    bool is_unchecked = source->sizes.is_default && !source->problem->validator.path;
    size_t largest = is_unchecked ? LARGEST_UNCHECKED_SIZE : source->sizes.largest;
    largest = hunt.size_ceiling && hunt.size_ceiling < largest ? hunt.size_ceiling : largest;
    largest = largest ? largest : 1;
    size_t small = largest < SMALL_GENERATOR_SIZE ? largest : SMALL_GENERATOR_SIZE;
    size_t small_count = hunt.count - hunt.count / 4;
    if (index < small_count) {
        return 1 + index * small / small_count;
    }
    double progress = (double)(index + 1 - small_count) / (double)(hunt.count - small_count);
    double growth = pow((double)largest / (double)small, pow(progress, 4));
    return (size_t)llround((double)small * growth);
}

static Input attempt_for_hunt(Arena *arena, const InputSource *source, Runners *stand,
                              InputSeries hunt, size_t index, size_t attempt) {
    if (source->is_generated) {
        /* The smallest sizes may have no legal input. */
        size_t size = generator_size(source, hunt, index) + attempt;
        return generate(arena, source, stand, random_nth(hunt.seed, index), size);
    }
    Error error = {.arena = arena};
    Text made = {0};
    if (generate_for_stress(arena, source->constraints, hunt, index, &made, &error)) {
        error.cause = NULL;
    }
    return take_made(arena, source, stand, made, &error);
}

Input input_of_series(Arena *arena, const InputSource *source, Runners *stand, InputSeries hunt,
                      size_t index) {
    if (hunt.count >= LONG_HUNT && index < OPENING_INPUTS) {
        hunt = (InputSeries){~hunt.seed, OPENING_INPUTS, hunt.size_ceiling};
    } else if (hunt.count >= LONG_HUNT) {
        hunt.count -= OPENING_INPUTS;
        index -= OPENING_INPUTS;
    }
    Input input = attempt_for_hunt(arena, source, stand, hunt, index, 0);
    for (size_t attempt = 1; attempt < ATTEMPTS && input.end == INPUT_ILLEGAL; attempt++) {
        hunt.seed = random_nth(hunt.seed, attempt);
        /* The size may be what is wrong with it, and large inputs are costly to try again. */
        if (input.size > SMALL_GENERATOR_SIZE) {
            hunt.size_ceiling = input.size / 2;
        }
        input = attempt_for_hunt(arena, source, stand, hunt, index, attempt);
        input.is_remade = true;
    }
    return input;
}

static Input attempt_at_size(Arena *arena, const InputSource *source, Runners *stand,
                             InputKind kind, uint64_t seed, size_t size) {
    if (source->is_generated) {
        return generate(arena, source, stand, seed, size);
    }
    Error error = {.arena = arena};
    Text made = {0};
    if (generate_for_timing(arena, source->constraints, kind, seed, size, &made, &error)) {
        error.cause = NULL;
    }
    return take_made(arena, source, stand, made, &error);
}

Input input_of_kind(Arena *arena, const InputSource *source, Runners *stand, InputKind kind,
                    uint64_t seed, size_t size) {
    Input input = {.end = INPUT_ILLEGAL};
    for (size_t attempt = 0; attempt < ATTEMPTS && input.end == INPUT_ILLEGAL; attempt++) {
        input = attempt_at_size(arena, source, stand, kind, random_nth(seed, attempt), size);
    }
    return input;
}

Input input_of_size(Arena *arena, const InputSource *source, Runners *stand, uint64_t seed,
                    size_t size) {
    return input_of_kind(arena, source, stand, INPUT_RANDOM, seed, size);
}
