/* The first half of this file checks one problem's cases, and judges no solver. The second half
 * sends the solvers of all problems, right and wrong, to the engine at once. When a problem's last
 * run comes back, the calling thread checks its cases while the workers go on. */
#include "probe/check/check_problems.h"

#include <search.h>
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "inputs/validate/coverage.h"
#include "probe/input_source.h"
#include "process/interrupt.h"
#include "suite/settings.h"

enum {
    /* Finding a column scans the file from its start, so later cases only get a line number. */
    MOST_EXCERPTS = 20,
    MOST_EXAMPLES = 3, /* so few cases count as examples, unless they reach every bound */
};

static const size_t generator_sizes_tried[] = {1, 2, 10};

typedef struct CaseCheck {
    Arena *arena;
    CheckedProblem *checked;
    Session session;
    InputSource source;
    Runners runners;
    Coverage *coverage; /* NULL with no constraints */
    Strings input_ids;  /* for each case that was checked, a digest of its input alone */
    size_t illegal_count;
} CaseCheck;

static const char *printable_copy(Arena *arena, const char *string) {
    return string ? text_printable(arena, text_of(string)) : NULL;
}

/* `place` and `detail` may be NULL. */
PRINTF_LIKE(5)
static void add_remark(CaseCheck *check, RemarkKind kind, const char *place, const char *detail,
                       const char *format, ...) {
    Arena *arena = check->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vprintf(arena, format, arguments);
    va_end(arguments);
    LIST_PUSH(arena, &check->checked->remarks,
              {kind, printable_copy(arena, place), printable_copy(arena, message),
               printable_copy(arena, detail)});
}

static const char *place_of(Arena *arena, const Case *test) {
    return test->line ? string_printf(arena, "%s:%zu", test->file, test->line) : test->file;
}

static bool lies_in(Text part, Text whole) {
    return part.size && part.data >= whole.data && text_end(part) <= text_end(whole);
}

static void refuse_case(CaseCheck *check, const Case *test, const Input *input) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch, .place = place_of(&scratch, test)};
    if (check->illegal_count++ < MOST_EXCERPTS && lies_in(input->fault, test->input)) {
        error_at(&error, test->document, input->fault, "%s", input->message);
    }
    bool is_illegal = input->status == INPUT_ILLEGAL;
    check->checked->has_unchecked_cases = !is_illegal;
    add_remark(check, is_illegal ? REMARK_ILLEGAL_CASE : REMARK_JUDGE_ERROR, error.place,
               error.excerpt, "case \"%s\" %s: %s", printable_line(&scratch, test->name),
               is_illegal ? "is not legal" : "could not be checked", input->message);
}

static bool check_case(CaseCheck *check, const Case *test, Error *error) {
    SCOPED_ARENA(scratch);
    CaseData data;
    if (!case_read(&scratch, test, &data, error)) {
        return false;
    }
    Input input = {.status = INPUT_LEGAL};
    /* An input that the solver must refuse is illegal on purpose. */
    if (!check->checked->has_unchecked_cases && !test->raises.count) {
        input = input_check(&scratch, &check->source, &check->runners, data.input);
    }
    if (input.status != INPUT_LEGAL) {
        refuse_case(check, test, &input);
    } else if (check->coverage && !test->raises.count) {
        coverage_add(check->coverage, data.input);
    }
    /* Arguments are put in one order, so that two spellings of one input are equal. */
    bool has_names = check->session.problem->signatures.count > 0;
    CaseData alone = {.input = has_names ? input_by_name(&scratch, &check->source, data.input)
                                         : data.input};
    Arena *arena = &check->session.arena;
    STRINGS_ADD(arena, &check->input_ids, case_id(arena, test, &alone));
    return true;
}

static void warn_of_duplicates(CaseCheck *check) {
    struct hsearch_data first_by_id = {0};
    if (!hcreate_r(2 * check->input_ids.count, &first_by_id)) {
        arena_out_of_memory();
    }
    for (size_t i = 0; i < check->input_ids.count; i++) {
        SCOPED_ARENA(scratch);
        Case *test = &check->session.problem->cases.items[i];
        ENTRY *entry;
        hsearch_r((ENTRY){(char *)check->input_ids.items[i], test}, ENTER, &entry, &first_by_id);
        const Case *first = entry->data;
        if (first != test) {
            add_remark(check, REMARK_DUPLICATE_CASE, place_of(&scratch, test), NULL,
                       "case \"%s\" is a duplicate: \"%s\" (%s) has the same input", test->name,
                       first->name, place_of(&scratch, first));
        }
    }
    hdestroy_r(&first_by_id);
}

static void warn_of_missed_bounds(CaseCheck *check) {
    SCOPED_ARENA(scratch);
    MissedBounds bounds = coverage_missed(&scratch, check->coverage);
    FOR_EACH(missed, &bounds) {
        const char *place =
            problem_constraint_place(&scratch, check->session.problem, missed->line);
        add_remark(
            check, REMARK_MISSED_BOUND, place, NULL, "no case reaches the %s bound of %s, %s%s%s",
            missed->is_upper ? "upper" : "lower", missed->quantity, missed->bound,
            missed->nearest ? "; the nearest is " : "", missed->nearest ? missed->nearest : "");
    }
}

static bool is_example(const Case *test) {
    return strcasestr(test->name, "example") || strcasestr(test->name, "sample");
}

static void warn_of_only_examples(CaseCheck *check) {
    const Problem *problem = check->session.problem;
    const Cases *cases = &problem->cases;
    bool reaches_bounds =
        check->coverage && coverage_missed(&check->session.arena, check->coverage).count == 0;
    if (!LIST_ANY(test, cases, test->is_generated || test->is_hidden) &&
        ((cases->count <= MOST_EXAMPLES && !reaches_bounds) ||
         LIST_ALL(test, cases, is_example(test)))) {
        Strings line = STRINGS_OF(check->arena, "judge", "generate", problem->id);
        add_remark(
            check, REMARK_ONLY_EXAMPLES, NULL, NULL,
            "it has only its examples, which a wrong solver may well pass; `%s` writes more%s",
            shell_join(check->arena, &line),
            problem->reference.path ? "" : ", once problem.json names a \"reference\"");
    }
}

/* A generator may need a SIZE above 1 to print anything legal, so one legal input will do. */
static void try_generator(CaseCheck *check) {
    SCOPED_ARENA(scratch);
    Input input = {.status = INPUT_ILLEGAL};
    for (size_t i = 0; i < COUNT_OF(generator_sizes_tried) && input.status == INPUT_ILLEGAL; i++) {
        input = input_of_kind(&scratch, &check->source, &check->runners, INPUT_RANDOM, 1,
                              generator_sizes_tried[i]);
    }
    const char *place = check->session.problem->generator.name;
    if (input.status == INPUT_ILLEGAL) {
        add_remark(check, REMARK_ILLEGAL_GENERATOR, place, NULL,
                   "none of its small inputs is legal: %s", input.message);
    } else if (input.status != INPUT_LEGAL) {
        add_remark(check, REMARK_JUDGE_ERROR, place, NULL, "%s", input.message);
    }
}

static bool check_each_case(CaseCheck *check, Error *error) {
    const Problem *problem = check->session.problem;
    bool has_constraints =
        (problem->constraints.count || problem->input_format.count) && check->source.constraints;
    check->checked->has_rules = has_constraints || problem->validator.path;
    if (has_constraints) {
        check->coverage = coverage_start(&check->session.arena, check->source.constraints);
    }
    FOR_EACH(test, &problem->cases) {
        if (!interrupt_signal() && !check_case(check, test, error)) {
            return false;
        }
    }
    FOR_EACH(note, &check->source.checking_notes) {
        add_remark(check, REMARK_UNREAD_CONSTRAINT, NULL, NULL, "%s", *note);
    }
    warn_of_duplicates(check);
    warn_of_only_examples(check);
    if (has_constraints && check->illegal_count == 0) {
        warn_of_missed_bounds(check);
    }
    if (problem->generator.path && !check->checked->has_unchecked_cases) {
        try_generator(check);
    }
    return true;
}

/* If the problem has constraints but no signature, builds a solver to infer the signature from. */
static const Task *build_for_signature(Session *session, const Target *target) {
    const Problem *problem = session->problem;
    if (problem->signatures.count || problem->input_format.count ||
        problem->constraints.count == 0) {
        return NULL;
    }
    const SourceFile *file = problem->reference.path ? &problem->reference : target->solvers.items;
    return file ? session_add(session, file, true) : NULL;
}

/* Validates each case, finds duplicates and bounds that no case reaches, and tries the generator.
 * Returns NULL, or the description of a fault in the problem's files, which lasts until the caller
 * closes the session. */
static const char *open_and_check(CaseCheck *check, const Suite *suite, const Target *target,
                                  const EngineOptions *options) {
    Session *session = &check->session;
    CommandFailure failure = {0};
    if (session_open(session, suite, target, options, &failure) &&
        input_source_open(&check->source, session, build_for_signature(session, target),
                          &failure)) {
        Error error = {.arena = &session->arena};
        check->runners = session_runners(session);
        bool is_read = check_each_case(check, &error);
        runners_close(&check->runners);
        return is_read ? NULL : error_describe(&session->arena, &error);
    }
    if (failure.code == EXIT_BAD_INPUT) {
        return failure.message;
    }
    check->checked->has_unchecked_cases = true;
    bool is_excused =
        options->skip_missing && ROW_FIND(tool, session->loaded.tools, tool->lacks_tools);
    add_remark(check, is_excused ? REMARK_NOT_CHECKED : REMARK_JUDGE_ERROR, NULL, failure.message,
               "the cases could not be checked");
    return NULL;
}

/* A problem whose runs are being collected. */
typedef struct PendingProblem {
    Target target;         /* with the solvers that must pass */
    const char *reference; /* its name among them, or NULL */
    size_t runs_awaited;
    bool has_error;
    CheckedProblem checked;
} PendingProblem;

typedef struct SuiteCheck {
    Arena *arena;
    const Suite *suite;
    const EngineOptions *options;
    const CheckObserver *observer;
    LIST_OF(PendingProblem) problems;
    size_t next; /* the index of the first unfinished problem */
    CheckResults results;
} SuiteCheck;

static void add_error(SuiteCheck *checking, const LoadError *error) {
    const Observer *observer = &checking->observer->engine;
    LIST_PUSH(checking->arena, &checking->results.errors, *error);
    observer->on_error(observer->context, error);
}

/* Returns NULL, or the description of a fault. Without a solver, the problem is loaded here,
 * because a session would accept one with no cases. */
static const char *count_cases(SuiteCheck *checking, PendingProblem *pending) {
    CheckedProblem *checked = &pending->checked;
    if (checked->solvers.count) {
        checked->case_count = checked->solvers.items[0].cases.count;
        return NULL;
    }
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    Problem problem;
    if (!problem_load(&scratch, checking->suite, &pending->target, &checking->options->overrides,
                      &problem, &error)) {
        return printable_copy(checking->arena, error_describe(&scratch, &error));
    }
    checked->case_count = problem.cases.count;
    return NULL;
}

static void finish_next(SuiteCheck *checking) {
    Arena *arena = checking->arena;
    PendingProblem *pending = &checking->problems.items[checking->next++];
    if (pending->has_error || interrupt_signal()) {
        return;
    }
    CheckedProblem *checked = &pending->checked;
    CaseCheck check = {.arena = arena, .checked = checked};
    const char *fault = count_cases(checking, pending);
    if (!fault) {
        fault = open_and_check(&check, checking->suite, &pending->target, checking->options);
        fault = printable_copy(arena, fault);
        session_close(&check.session);
    }
    if (fault) {
        add_error(checking, &(LoadError){checked->problem, fault});
    } else if (!interrupt_signal()) {
        checked_problem_review_runs(arena, checked, pending->reference);
        LIST_PUSH(arena, &checking->results.problems, *checked);
        checking->observer->on_checked(checking->observer->engine.context, checked);
    }
}

static PendingProblem *advance_to(SuiteCheck *checking, const char *problem) {
    while (strcmp(checking->problems.items[checking->next].target.id, problem) != 0) {
        finish_next(checking);
    }
    return &checking->problems.items[checking->next];
}

static void on_run(void *context, const Run *run) {
    SuiteCheck *checking = context;
    PendingProblem *pending = advance_to(checking, run->problem);
    bool must_pass =
        LIST_ANY(solver, &pending->target.solvers, strcmp(solver->name, run->solver) == 0);
    Runs *runs = must_pass ? &pending->checked.solvers : &pending->checked.wrong;
    LIST_PUSH(checking->arena, runs, *run);
    if (--pending->runs_awaited == 0) {
        finish_next(checking);
    }
}

static void on_error(void *context, const LoadError *error) {
    advance_to(context, error->problem)->has_error = true;
    add_error(context, error);
}

static void on_warning(void *context, const char *message) {
    const Observer *observer = &((SuiteCheck *)context)->observer->engine;
    observer->on_warning(observer->context, message);
}

static void on_progress(void *context, const Progress *progress) {
    const Observer *observer = &((SuiteCheck *)context)->observer->engine;
    observer->on_progress(observer->context, progress);
}

/* Returns the reference's name, and adds it to the solvers if it is elsewhere, such as in
 * tools/. */
static const char *add_reference(const SuiteCheck *checking, Target *target) {
    Arena *arena = checking->arena;
    Error reported_later = {.arena = arena};
    Problem settings = {0};
    if (!settings_load(arena, checking->suite, target->id, &checking->options->overrides, &settings,
                       &reported_later) ||
        !settings.reference.path) {
        return NULL;
    }
    FOR_EACH(solver, &target->solvers) {
        if (path_is_same(settings.reference.path, solver->path)) {
            return solver->name;
        }
    }
    LIST_PUSH(arena, &target->solvers, settings.reference);
    return settings.reference.name;
}

static void add_problem(SuiteCheck *checking, Target *target) {
    Arena *arena = checking->arena;
    PendingProblem pending = {.reference = add_reference(checking, target),
                              .checked.problem = target->id};
    pending.target = *target;
    SourceFiles wrong = suite_wrong_solvers(arena, checking->suite, target->id);
    target->solvers = (SourceFiles){0};
    LIST_ADD_ALL(arena, &target->solvers, &pending.target.solvers);
    LIST_ADD_ALL(arena, &target->solvers, &wrong);
    pending.runs_awaited = target->solvers.count;
    LIST_PUSH(arena, &checking->problems, pending);
}

CheckResults check_problems(Arena *arena, const Suite *suite, Targets *targets,
                            const EngineOptions *options, const CheckObserver *observer) {
    SuiteCheck checking = {
        .arena = arena, .suite = suite, .options = options, .observer = observer};
    FOR_EACH(target, targets) {
        add_problem(&checking, target);
    }
    engine_run(arena, suite, targets, options,
               &(Observer){&checking, on_run, on_error, on_warning, on_progress});
    while (checking.next < checking.problems.count) {
        finish_next(&checking);
    }
    checking.results.was_interrupted = interrupt_signal() != 0;
    return checking.results;
}
