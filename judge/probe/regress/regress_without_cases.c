/* The part of `judge regress` for a problem that has no cases. Unless the problem describes its
 * inputs, the solver's own declarations do. The solver is built, which shows a new compile error,
 * and is then compared with its old version on generated inputs like any other. */
#include <string.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "import/draft/draft.h"
#include "probe/declared_calls.h"
#include "probe/regress/regress_solvers.h"
#include "process/interrupt.h"
#include "report/wording.h"

/* Inputs that only obey their types are small, and often send a right solver into an endless loop.
 */
enum {
    GUESSED_INPUT_LIMIT_MS = 300
};

/* The signatures that a solver declares, or else the reason why they cannot be used. */
typedef struct OwnSignatures {
    Signatures signatures;
    bool is_design;
    const char *obstacle;
} OwnSignatures;

static bool is_unchanged(const DeclaredCall *call, const DeclaredCalls *other) {
    return LIST_ANY(each, &other->calls, text_equal(each->code, call->code));
}

static const char *find_untyped(Arena *arena, const Signature *signature) {
    FOR_EACH(parameter, &signature->parameters) {
        if (parameter->type.base == TYPE_ANY || parameter->type.base == TYPE_UNSUPPORTED) {
            return string_printf(arena, "%s declares no type for \"%s\" that judge can make",
                                 signature->name, parameter->name);
        }
    }
    return signature_is_writable(arena, signature)
               ? NULL
               : string_printf(arena, "no signature can describe %s", signature->name);
}

/* Where a file has several functions that may be the solution, the one that changed is meant. */
static OwnSignatures own_signatures(Arena *arena, const DeclaredCalls *declared,
                                    const DeclaredCalls *other) {
    OwnSignatures own = {.is_design = declared->is_design};
    bool must_choose = !declared->is_design && declared->calls.count > 1;
    FOR_EACH(call, &declared->calls) {
        if (!must_choose || !is_unchanged(call, other)) {
            LIST_PUSH(arena, &own.signatures, call->signature);
        }
    }
    if (declared->calls.count == 0 || declared->outline.reads_input) {
        own.obstacle = "it is a program, or has no function to call";
    } else if (must_choose && own.signatures.count != 1) {
        own.obstacle = "any of several functions may be the solution";
    }
    FOR_EACH(signature, &own.signatures) {
        own.obstacle = own.obstacle ? own.obstacle : find_untyped(arena, signature);
    }
    return own;
}

/* A syntax error can hide the new version's function, so the old version's may stand in. */
static OwnSignatures find_signatures(const ChangedSolver *solver) {
    Arena *arena = solver->arena;
    DeclaredCalls new = declared_calls_of(arena, solver->file);
    DeclaredCalls old =
        solver->old_file ? declared_calls_of(arena, solver->old_file) : (DeclaredCalls){0};
    OwnSignatures from_new = own_signatures(arena, &new, &old);
    OwnSignatures from_old = own_signatures(arena, &old, &new);
    return from_new.obstacle && !from_old.obstacle && new.calls.count <= 1 ? from_old : from_new;
}

static const char *as_flag(Arena *arena, const OwnSignatures *own) {
    Strings each = signatures_format(arena, &own->signatures);
    return own->is_design ? json_of_strings(arena, &each) : each.items[0];
}

typedef struct BuildOutcome {
    Verdict verdict;
    const char *message; /* NULL if it can be run */
    const char *entry;
    bool lacks_types;
    const Plan *plan; /* it belongs to the session */
} BuildOutcome;

/* `is_own_signature` says that the signature is a solver's, so that one need not fit it. */
static BuildOutcome build(Arena *arena, Session *session, const SourceFile *file,
                          bool is_own_signature) {
    Task *task = session_add(session, file, false);
    const PlanFailure *failure = &task->solver.plan_failure;
    BuildOutcome outcome = {task->run.verdict, string_copy(arena, task_failure(task)),
                            string_copy(arena, task->run.entry), failure->lacks_types,
                            &task->solver.plan};
    if (!outcome.message) {
        Text syntax_error = solver_find_syntax_error(arena, &task->solver);
        outcome.verdict = syntax_error.size ? VERDICT_CE : VERDICT_AC;
        outcome.message =
            syntax_error.size ? solver_printable(arena, &task->solver, syntax_error) : NULL;
    } else if (is_own_signature && text_is(text_of(failure->message), outcome.message)) {
        outcome.verdict = VERDICT_UNSURE;
    }
    return outcome;
}

static void add_doubt(ChangedSolver *solver, const char *reason, const char *remedy) {
    solver->record.run.verdict = VERDICT_UNSURE;
    const char *doubt =
        string_printf(solver->arena, "nothing was compared, as %s%s", reason, remedy);
    STRINGS_ADD(solver->arena, &solver->record.doubts, printable_line(solver->arena, doubt));
}

/* A file that never compiled here may be one that needs its site, so that is no regression. */
static void note_compile_error(ChangedSolver *solver, Session *session, BuildOutcome new) {
    Arena *arena = solver->arena;
    bool did_compile = solver->old_file
                           ? build(arena, session, solver->old_file, true).verdict != VERDICT_CE
                           : !new.lacks_types;
    solver->record.is_newly_unbuilt = did_compile;
    if (!did_compile) {
        solver->record.run.message = NULL;
        add_doubt(solver,
                  solver->old_file ? "neither version compiles: " : "it does not compile alone: ",
                  message_headline(arena, new.message));
    }
}

/* A file may hold several versions of a function, of which only one is called. */
static void doubt_uncalled_changes(ChangedSolver *solver, const Plan *plan) {
    Arena *arena = solver->arena;
    DeclaredCalls new = declared_calls_of(arena, solver->file);
    DeclaredCalls old = declared_calls_of(arena, solver->old_file);
    FOR_EACH(function, &new.outline.functions) {
        Text code = declared_code(&new, function);
        const Entry *namesake =
            LIST_FIND(each, &plan->entries,
                      each->function && strcmp(each->function->name, function->name) == 0);
        if (namesake &&
            !LIST_ANY(each, &plan->entries,
                      each->function && each->function->line == function->line) &&
            !function->is_called &&
            !LIST_ANY(each, &old.outline.functions, text_equal(declared_code(&old, each), code))) {
            strings_printf(arena, &solver->record.doubts,
                           "the %s on line %zu changed, but the one on line %zu is called; to "
                           "compare it, give it a name or a file of its own",
                           printable_line(arena, function->name), function->line,
                           namesake->function->line);
        }
    }
}

/* Returns whether the solver can be run. */
static bool check_build(ChangedSolver *solver, Session *session, const OwnSignatures *own) {
    Arena *arena = solver->arena;
    RegressRun *record = &solver->record;
    BuildOutcome new = build(arena, session, solver->file, own != NULL);
    record->run.verdict = new.verdict;
    record->run.message = new.message;
    record->run.entry = new.entry;
    record->has_fault = new.verdict == VERDICT_JE;
    if (new.verdict == VERDICT_CE) {
        note_compile_error(solver, session, new);
    } else if (new.verdict == VERDICT_UNSURE && own && own->obstacle) {
        add_doubt(solver, own->obstacle,
                  solver->target->is_loose ? "; make it a solver of a problem that has cases"
                                           : "; give its problem cases, or a \"signature\"");
    } else if (new.message &&new.verdict != VERDICT_JE) {
        add_doubt(solver, "it cannot be called: ", message_headline(arena, new.message));
    }
    if (!new.message && solver->old_file) {
        doubt_uncalled_changes(solver, new.plan);
    }
    return !new.message;
}

bool regress_without_cases(ChangedSolver *solver) {
    Arena *arena = solver->arena;
    const RegressOptions *regress = solver->regress;
    Overrides *overrides = &solver->options.overrides;
    overrides->needs_no_cases = true;
    Problem problem;
    Error error = {.arena = arena};
    if (!problem_load(arena, regress->suite, solver->target, overrides, &problem, &error)) {
        regress->on_error(regress->context, error_describe(arena, &error));
        return false;
    }
    bool is_described =
        problem.signatures.count || problem.input_format.count || problem.generator.path;
    OwnSignatures own = is_described ? (OwnSignatures){0} : find_signatures(solver);
    if (!is_described && !own.obstacle) {
        overrides->signature = as_flag(arena, &own);
    }
    if (!is_described && problem.constraints.count == 0 && !overrides->time_limit_ms) {
        overrides->time_limit_ms = MIN(problem.time_limit_ms, GUESSED_INPUT_LIMIT_MS);
    }
    regress->on_progress(regress->context, "building", solver->file->name);
    Session session;
    CommandFailure failure;
    bool is_open =
        session_open(&session, regress->suite, solver->target, &solver->options, &failure);
    bool can_run = is_open && check_build(solver, &session, is_described ? NULL : &own);
    if (!is_open) {
        solver->record.has_fault = true;
        STRINGS_ADD(arena, &solver->record.notes, string_copy(arena, failure.message));
    }
    session_close(&session);
    if (can_run && !is_described) {
        Strings each = signatures_format(arena, &own.signatures);
        strings_printf(arena, &solver->record.notes, "inputs are made for %s",
                       printable_line(arena, strings_join(arena, &each, "; ")));
    }
    if (can_run && !interrupt_signal()) {
        regress_on_generated(solver);
    }
    return true;
}
