#include "probe/check/check_cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "inputs/validate/coverage.h"
#include "probe/input_source.h"
#include "process/interrupt.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    /* Finding a column reads the file from its start, so later cases get only their line. */
    MOST_EXCERPTS = 20
};

static const size_t generator_sizes_tried[] = {1, 2, 10};

typedef struct SeenInput {
    const char *id; /* of the input alone */
    const Case *test;
    const Case *first; /* an earlier case with the same input, or NULL */
} SeenInput;

typedef struct Examiner {
    Arena *arena;
    Checkup *checkup;
    Session session;
    InputSource source;
    Runners stand;
    Coverage *coverage; /* NULL with no constraints */
    LIST_OF(SeenInput) seen;
    size_t illegal_count;
    bool is_validator_broken;
} Examiner;

static const char *keep(Arena *arena, const char *string) {
    return string ? text_printable(arena, text_of(string)) : NULL;
}

static void add_remark(Examiner *examiner, Remark remark) {
    Arena *arena = examiner->arena;
    LIST_PUSH(arena, &examiner->checkup->remarks,
              {remark.kind, keep(arena, remark.place), keep(arena, remark.message),
               keep(arena, remark.detail)});
}

static const char *place_of(Arena *arena, const Case *test) {
    return test->line ? string_printf(arena, "%s:%zu", test->file, test->line) : test->file;
}

static bool lies_in(Text part, Text whole) {
    return part.size && part.data >= whole.data && text_end(part) <= text_end(whole);
}

static void refuse_case(Examiner *examiner, const Case *test, const Input *input) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch, .place = place_of(&scratch, test)};
    if (examiner->illegal_count++ < MOST_EXCERPTS && lies_in(input->fault, test->input)) {
        error_at(&error, test->document, input->fault, "%s", input->message);
    }
    examiner->is_validator_broken = input->end != INPUT_ILLEGAL;
    const char *message = string_printf(
        &scratch, "case \"%s\" %s: %s", printable_line(&scratch, test->name),
        examiner->is_validator_broken ? "could not be checked" : "is not legal", input->message);
    RemarkKind kind = examiner->is_validator_broken ? REMARK_JUDGE_ERROR : REMARK_ILLEGAL_CASE;
    add_remark(examiner, (Remark){kind, error.place, message, error.excerpt});
}

/* The same whether the arguments are given by name or by position. */
static Text plain_input(Arena *arena, const Problem *problem, Text input) {
    Texts arguments = {0};
    Text fault;
    if (problem->signatures.count == 0 || problem->is_design ||
        !arguments_bind(arena, problem->signatures.items, false, input, &arguments, &fault,
                        &(Error){.arena = arena})) {
        return input;
    }
    return json_array_of(arena, &arguments);
}

static bool examine_case(Examiner *examiner, const Case *test, Error *error) {
    SCOPED_ARENA(scratch);
    CaseData data;
    if (!case_read(&scratch, test, &data, error)) {
        return false;
    }
    Input input = {.end = INPUT_LEGAL};
    if (!examiner->is_validator_broken) {
        input = input_check(&scratch, &examiner->source, &examiner->stand, data.input);
    }
    if (input.end != INPUT_LEGAL) {
        refuse_case(examiner, test, &input);
    } else if (examiner->coverage) {
        coverage_add(examiner->coverage, data.input);
    }
    Arena *arena = &examiner->session.arena;
    CaseData alone = {.input = plain_input(&scratch, examiner->session.problem, data.input)};
    LIST_PUSH(arena, &examiner->seen, {.id = case_id(arena, test, &alone), .test = test});
    return true;
}

static int compare_positions(const void *a, const void *b) {
    const Case *first = ((const SeenInput *)a)->test;
    const Case *second = ((const SeenInput *)b)->test;
    return (first > second) - (first < second);
}

static int compare_inputs(const void *a, const void *b) {
    int order = strcmp(((const SeenInput *)a)->id, ((const SeenInput *)b)->id);
    return order ? order : compare_positions(a, b);
}

static void warn_of_duplicates(Examiner *examiner) {
    SeenInput *seen = examiner->seen.items;
    size_t count = examiner->seen.count;
    if (count < 2) {
        return;
    }
    qsort(seen, count, sizeof *seen, compare_inputs);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(seen[i].id, seen[i - 1].id) == 0) {
            seen[i].first = seen[i - 1].first ? seen[i - 1].first : seen[i - 1].test;
        }
    }
    qsort(seen, count, sizeof *seen, compare_positions);
    FOR_EACH(copy, &examiner->seen) {
        SCOPED_ARENA(scratch);
        if (copy->first) {
            const char *message = string_printf(
                &scratch, "case \"%s\" is a duplicate: \"%s\" (%s) has the same input",
                copy->test->name, copy->first->name, place_of(&scratch, copy->first));
            add_remark(examiner, (Remark){REMARK_DUPLICATE_CASE, place_of(&scratch, copy->test),
                                          message, NULL});
        }
    }
}

static void warn_of_missed_bounds(Examiner *examiner) {
    SCOPED_ARENA(scratch);
    MissedBounds bounds = coverage_missed(&scratch, examiner->coverage);
    FOR_EACH(missed, &bounds) {
        Buffer message = {.arena = &scratch};
        buffer_printf(&message, "no case reaches the %s bound of %s, %s",
                      missed->is_upper ? "upper" : "lower", missed->quantity, missed->bound);
        if (missed->nearest) {
            buffer_printf(&message, "; the nearest is %s", missed->nearest);
        }
        const char *place =
            problem_constraint_place(&scratch, examiner->session.problem, missed->line);
        add_remark(examiner, (Remark){REMARK_MISSED_BOUND, place, buffer_string(&message), NULL});
    }
}

/* A generator may need a SIZE above 1 to print anything legal, so one legal input will do. */
static void try_generator(Examiner *examiner) {
    SCOPED_ARENA(scratch);
    Input input = {.end = INPUT_ILLEGAL};
    for (size_t i = 0; i < COUNT_OF(generator_sizes_tried) && input.end == INPUT_ILLEGAL; i++) {
        input = input_of_size(&scratch, &examiner->source, &examiner->stand, 1,
                              generator_sizes_tried[i]);
    }
    const char *place = examiner->session.problem->generator.name;
    if (input.end == INPUT_ILLEGAL) {
        const char *message =
            string_printf(&scratch, "none of its small inputs is legal: %s", input.message);
        add_remark(examiner, (Remark){REMARK_ILLEGAL_GENERATOR, place, message, NULL});
    } else if (input.end != INPUT_LEGAL) {
        add_remark(examiner, (Remark){REMARK_JUDGE_ERROR, place, input.message, NULL});
    }
}

static bool examine_cases(Examiner *examiner, Error *error) {
    const Problem *problem = examiner->session.problem;
    bool has_constraints = problem->constraints.count && examiner->source.constraints;
    examiner->checkup->has_rules = has_constraints || problem->validator.path;
    if (has_constraints) {
        examiner->coverage = coverage_start(&examiner->session.arena, examiner->source.constraints);
    }
    FOR_EACH(test, &problem->cases) {
        if (!interrupt_signal() && !examine_case(examiner, test, error)) {
            return false;
        }
    }
    FOR_EACH(note, &examiner->source.checking_notes) {
        add_remark(examiner, (Remark){.kind = REMARK_UNREAD_CONSTRAINT, .message = *note});
    }
    examiner->checkup->has_unchecked_cases = examiner->is_validator_broken;
    warn_of_duplicates(examiner);
    if (has_constraints && examiner->illegal_count == 0) {
        warn_of_missed_bounds(examiner);
    }
    if (problem->generator.path && !examiner->is_validator_broken) {
        try_generator(examiner);
    }
    return true;
}

/* With no signature, the constraints are read against a solver's. */
static const Task *lender_of_types(Session *session, const Target *target) {
    const Problem *problem = session->problem;
    if (problem->signatures.count || problem->constraints.count == 0) {
        return NULL;
    }
    const SourceFile *file = problem->reference.path ? &problem->reference : target->solvers.items;
    return file ? session_add(session, file, true) : NULL;
}

static bool lacks_a_toolchain(const Session *session) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (session->loaded.tools[role].lacks_tools) {
            return true;
        }
    }
    return false;
}

/* NULL, or the description of a fault in the problem's files. */
static const char *examine(Examiner *examiner, const Suite *suite, const Target *target,
                           const EngineOptions *options) {
    Session *session = &examiner->session;
    CommandFailure setback = {0};
    if (session_open(session, suite, target, options, &setback) &&
        input_source_open(&examiner->source, session, lender_of_types(session, target), &setback)) {
        Error error = {.arena = &session->arena};
        examiner->stand = session_runners(session);
        bool is_read = examine_cases(examiner, &error);
        runners_close(&examiner->stand);
        return is_read ? NULL : error_describe(&session->arena, &error);
    }
    if (setback.code == EXIT_BAD_INPUT) {
        return setback.message;
    }
    examiner->checkup->has_unchecked_cases = true;
    bool is_excused = options->skip_missing && lacks_a_toolchain(session);
    add_remark(examiner, (Remark){is_excused ? REMARK_NOT_CHECKED : REMARK_JUDGE_ERROR, NULL,
                                  "the cases could not be checked", setback.message});
    return NULL;
}

bool check_cases(Arena *arena, const Suite *suite, const Target *target,
                 const EngineOptions *options, Checkup *checkup, LoadError *error) {
    Examiner examiner = {.arena = arena, .checkup = checkup};
    *error = (LoadError){target->id, keep(arena, examine(&examiner, suite, target, options))};
    session_close(&examiner.session);
    return !error->message;
}
