#include "results/check_results.h"

#include <string.h>

#include "base/terminal.h"
#include "results/results_file.h"

enum {
    /* How much slower another machine, or another right solver, may well be. */
    TIME_MARGIN = 2
};

static const struct {
    const char *name;
    ExitCode exit_code;
} kinds[] = {
    [REMARK_ILLEGAL_CASE] = {"illegal_case", EXIT_SOLVER_FAILED},
    [REMARK_SOLVER_FAILED] = {"solver_failed", EXIT_SOLVER_FAILED},
    [REMARK_WRONG_ACCEPTED] = {"wrong_accepted", EXIT_SOLVER_FAILED},
    [REMARK_WRONG_NOT_BUILT] = {"wrong_not_built", EXIT_SOLVER_FAILED},
    [REMARK_JUDGE_ERROR] = {"judge_error", EXIT_JUDGE_FAULT},
    [REMARK_UNSURE] = {"unsure", EXIT_UNSURE},
    [REMARK_DUPLICATE_CASE] = {"duplicate_case", EXIT_ALL_WELL},
    [REMARK_MISSED_BOUND] = {"missed_bound", EXIT_ALL_WELL},
    [REMARK_UNREAD_CONSTRAINT] = {"unread_constraint", EXIT_ALL_WELL},
    [REMARK_TIGHT_TIME_LIMIT] = {"tight_time_limit", EXIT_ALL_WELL},
    [REMARK_ILLEGAL_GENERATOR] = {"illegal_generator", EXIT_ALL_WELL},
    [REMARK_ONLY_EXAMPLES] = {"only_examples", EXIT_ALL_WELL},
    [REMARK_NOT_CHECKED] = {"not_checked", EXIT_ALL_WELL},
};

ExitCode remark_exit_code(RemarkKind kind) {
    return kinds[kind].exit_code;
}

bool remark_is_fault(RemarkKind kind) {
    return kinds[kind].exit_code != EXIT_ALL_WELL && kinds[kind].exit_code != EXIT_UNSURE;
}

const CaseResult *run_rejection(const Run *run) {
    return LIST_FIND(result, &run->cases, verdict_blames_solver(result->verdict));
}

static void add_remark(Arena *arena, CheckedProblem *checked, const Run *run, RemarkKind kind,
                       const char *message, const char *detail) {
    Remark remark = {kind, printable_line(arena, run->solver), message, detail};
    LIST_PUSH(arena, &checked->remarks, remark);
}

static const char *describe_case(Arena *arena, const CaseResult *result) {
    return string_printf(arena, "\"%s\": %s", printable_line(arena, result->name),
                         result->message ? result->message : verdict_words(result->verdict));
}

/* Adds a remark if the run gave no verdict on the solver, and then returns false. */
static bool review_judging(Arena *arena, CheckedProblem *checked, const Run *run) {
    const CaseResult *unjudged = run_find_case(run, VERDICT_JE);
    if (unjudged) {
        const char *message =
            string_printf(arena, "it could not be judged on %s", describe_case(arena, unjudged));
        add_remark(arena, checked, run, REMARK_JUDGE_ERROR, message, unjudged->failure->detail);
    } else if (run->verdict == VERDICT_JE) {
        add_remark(arena, checked, run, REMARK_JUDGE_ERROR, "it could not be judged", run->message);
    } else if (run->verdict == VERDICT_SK) {
        add_remark(arena, checked, run, REMARK_NOT_CHECKED, "it was skipped", run->message);
    } else if (run->verdict == VERDICT_UNSURE) {
        add_remark(arena, checked, run, REMARK_UNSURE, run_doubt(run), NULL);
    }
    return run->verdict != VERDICT_JE && run->verdict != VERDICT_SK &&
           run->verdict != VERDICT_UNSURE;
}

static void review_solver(Arena *arena, CheckedProblem *checked, const Run *run) {
    if (!review_judging(arena, checked, run) || run->verdict == VERDICT_AC) {
        return;
    }
    const CaseResult *failed = run_rejection(run);
    const char *message = failed ? string_printf(arena, "it fails %s", describe_case(arena, failed))
                                 : "it does not compile";
    add_remark(arena, checked, run, REMARK_SOLVER_FAILED, message, run->message);
}

static void review_wrong(Arena *arena, CheckedProblem *checked, const Run *run) {
    if (!review_judging(arena, checked, run)) {
        return;
    }
    if (run->verdict == VERDICT_CE) {
        add_remark(arena, checked, run, REMARK_WRONG_NOT_BUILT,
                   "it does not compile, which is no rejection: no case was tried on it",
                   run->message);
    } else if (run->verdict == VERDICT_AC) {
        Strings line = {0};
        STRINGS_ADD(arena, &line, "judge", "stress", run->problem, run->solver, "--save");
        const char *message = string_printf(
            arena, "it passes every case, but must be rejected: add a case, as `%s` may do",
            shell_join(arena, &line));
        add_remark(arena, checked, run, REMARK_WRONG_ACCEPTED, message, NULL);
    }
}

/* The run to hold the time limit against: the reference's, or else the quickest that passed. */
static const Run *run_for_time_limit(const CheckedProblem *checked, const char *reference) {
    const Run *best = NULL;
    FOR_EACH(run, &checked->solvers) {
        if (run->verdict == VERDICT_AC && (!reference || strcmp(run->solver, reference) == 0) &&
            (!best || run_tally(run).max_cpu_ms < run_tally(best).max_cpu_ms)) {
            best = run;
        }
    }
    return best;
}

static void review_time_limit(Arena *arena, CheckedProblem *checked, const char *reference) {
    const Run *run = run_for_time_limit(checked, reference);
    double slowest_ms = run ? run_tally(run).max_cpu_ms : 0;
    if (run && slowest_ms * TIME_MARGIN > run->time_limit_ms) {
        const char *message = string_printf(
            arena,
            "the time limit of %d ms is close to the %.0f ms that the %s takes, so a slower "
            "machine may fail it: raise \"time_limit_ms\"",
            run->time_limit_ms, slowest_ms, reference ? "reference" : "quickest solver");
        add_remark(arena, checked, run, REMARK_TIGHT_TIME_LIMIT, message, NULL);
    }
}

void checked_problem_review_runs(Arena *arena, CheckedProblem *checked, const char *reference) {
    FOR_EACH(run, &checked->solvers) {
        review_solver(arena, checked, run);
    }
    FOR_EACH(run, &checked->wrong) {
        review_wrong(arena, checked, run);
    }
    review_time_limit(arena, checked, reference);
    if (checked->solvers.count == 0) {
        LIST_PUSH(arena, &checked->remarks,
                  {.kind = REMARK_NOT_CHECKED,
                   .message = "there is no solver, so nothing shows that the answers are right"});
    }
}

ExitCode checked_problem_exit_code(const CheckedProblem *checked) {
    ExitCode code = EXIT_ALL_WELL;
    FOR_EACH(remark, &checked->remarks) {
        code = exit_code_worse(code, remark_exit_code(remark->kind));
    }
    return code;
}

ExitCode check_results_exit_code(const CheckResults *results) {
    ExitCode code = results->errors.count ? EXIT_BAD_INPUT : EXIT_ALL_WELL;
    FOR_EACH(checked, &results->problems) {
        code = exit_code_worse(code, checked_problem_exit_code(checked));
    }
    return code;
}

static void add_runs(cJSON *record, const char *key, const Runs *runs) {
    cJSON *array = cJSON_AddArrayToObject(record, key);
    FOR_EACH(run, runs) {
        const CaseResult *failed = run_rejection(run);
        cJSON *item = record_append(array);
        record_add_string(item, "solver", run->solver);
        record_add_string(item, "verdict", verdict_json_code(run->verdict));
        record_add_flag(item, "unsure", run->verdict == VERDICT_UNSURE);
        record_add_optional(item, "case", failed ? failed->name : NULL);
    }
}

static cJSON *problem_record(const CheckedProblem *checked) {
    cJSON *record = cJSON_CreateObject();
    record_add_string(record, "problem", checked->problem);
    ExitCode code = checked_problem_exit_code(checked);
    if (code == EXIT_UNSURE) {
        cJSON_AddNullToObject(record, "sound");
    } else {
        cJSON_AddBoolToObject(record, "sound", code == EXIT_ALL_WELL);
    }
    record_add_flag(record, "unsure", code == EXIT_UNSURE);
    cJSON_AddNumberToObject(record, "cases", (double)checked->case_count);
    add_runs(record, "solvers", &checked->solvers);
    add_runs(record, "wrong", &checked->wrong);
    cJSON *faults = cJSON_AddArrayToObject(record, "faults");
    cJSON *warnings = cJSON_AddArrayToObject(record, "warnings");
    FOR_EACH(remark, &checked->remarks) {
        cJSON *item = record_append(remark_is_fault(remark->kind) ? faults : warnings);
        record_add_string(item, "kind", kinds[remark->kind].name);
        record_add_string(item, "place", remark->place);
        record_add_string(item, "message", remark->message);
        record_add_optional(item, "detail", remark->detail);
    }
    return record;
}

void check_results_write_json(Buffer *buffer, const CheckResults *results) {
    cJSON *record = record_start_document();
    record_add_flag(record, "interrupted", results->was_interrupted);
    cJSON *errors = cJSON_AddArrayToObject(record, "errors");
    FOR_EACH(error, &results->errors) {
        load_error_append(errors, error);
    }
    record_open_list(buffer, record, "problems");
    FOR_EACH(checked, &results->problems) {
        record_next_item(buffer, 1);
        record_print(buffer, problem_record(checked));
    }
    record_close_list(buffer);
    buffer_add_char(buffer, '\n');
}
