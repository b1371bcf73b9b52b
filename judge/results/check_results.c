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
} kinds[REMARK_KIND_COUNT] = {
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
    [REMARK_NOT_CHECKED] = {"not_checked", EXIT_ALL_WELL},
};

ExitCode remark_exit_code(RemarkKind kind) {
    return kinds[kind].exit_code;
}

bool remark_is_fault(RemarkKind kind) {
    return kinds[kind].exit_code != EXIT_ALL_WELL && kinds[kind].exit_code != EXIT_UNSURE;
}

static const CaseResult *first_case(const Run *run, bool is_judge_error) {
    FOR_EACH(result, &run->cases) {
        if (verdict_is_failure(result->verdict) &&
            (result->verdict == VERDICT_JE) == is_judge_error) {
            return result;
        }
    }
    return NULL;
}

const CaseResult *run_rejection(const Run *run) {
    return first_case(run, false);
}

static void add_remark(Arena *arena, Checkup *checkup, const Run *run, RemarkKind kind,
                       const char *message, const char *detail) {
    Remark remark = {kind, printable_line(arena, run->solver), message, detail};
    LIST_PUSH(arena, &checkup->remarks, remark);
}

static const char *describe_case(Arena *arena, const CaseResult *result) {
    return string_printf(arena, "\"%s\": %s", printable_line(arena, result->name),
                         result->message ? result->message : verdict_words(result->verdict));
}

/* False if the run says nothing about the solver. */
static bool review_judging(Arena *arena, Checkup *checkup, const Run *run) {
    const CaseResult *unjudged = first_case(run, true);
    if (unjudged) {
        const char *message =
            string_printf(arena, "it could not be judged on %s", describe_case(arena, unjudged));
        add_remark(arena, checkup, run, REMARK_JUDGE_ERROR, message, unjudged->failure->detail);
    } else if (run->verdict == VERDICT_JE) {
        add_remark(arena, checkup, run, REMARK_JUDGE_ERROR, "it could not be judged", run->message);
    } else if (run->verdict == VERDICT_SK) {
        add_remark(arena, checkup, run, REMARK_NOT_CHECKED, "it was skipped", run->message);
    } else if (run->verdict == VERDICT_UNSURE) {
        add_remark(arena, checkup, run, REMARK_UNSURE, run_doubt(run), NULL);
    }
    return run->verdict != VERDICT_JE && run->verdict != VERDICT_SK &&
           run->verdict != VERDICT_UNSURE;
}

static void review_solver(Arena *arena, Checkup *checkup, const Run *run) {
    if (!review_judging(arena, checkup, run) || run->verdict == VERDICT_AC) {
        return;
    }
    const CaseResult *failed = run_rejection(run);
    const char *message = failed ? string_printf(arena, "it fails %s", describe_case(arena, failed))
                                 : "it does not compile";
    add_remark(arena, checkup, run, REMARK_SOLVER_FAILED, message, run->message);
}

static void review_wrong(Arena *arena, Checkup *checkup, const Run *run) {
    if (!review_judging(arena, checkup, run)) {
        return;
    }
    if (run->verdict == VERDICT_CE) {
        add_remark(arena, checkup, run, REMARK_WRONG_NOT_BUILT,
                   "it does not compile, which is no rejection: no case was tried on it",
                   run->message);
    } else if (run->verdict == VERDICT_AC) {
        Strings line = {0};
        STRINGS_ADD(arena, &line, "judge", "stress", run->problem, run->solver, "--save");
        const char *message = string_printf(
            arena, "it passes every case, but must be rejected: add a case, as `%s` may do",
            shell_join(arena, &line));
        add_remark(arena, checkup, run, REMARK_WRONG_ACCEPTED, message, NULL);
    }
}

/* The reference, or with none the quickest solver that passed. */
static const Run *pace_setter(const Checkup *checkup, const char *reference) {
    const Run *best = NULL;
    FOR_EACH(run, &checkup->solvers) {
        if (run->verdict == VERDICT_AC && (!reference || strcmp(run->solver, reference) == 0) &&
            (!best || run_tally(run).max_cpu_ms < run_tally(best).max_cpu_ms)) {
            best = run;
        }
    }
    return best;
}

static void review_time_limit(Arena *arena, Checkup *checkup, const char *reference) {
    const Run *run = pace_setter(checkup, reference);
    double slowest_ms = run ? run_tally(run).max_cpu_ms : 0;
    if (run && slowest_ms * TIME_MARGIN > run->time_limit_ms) {
        const char *message = string_printf(
            arena,
            "the time limit of %d ms is close to the %.0f ms that the %s takes, so a slower "
            "machine may fail it: raise \"time_limit_ms\"",
            run->time_limit_ms, slowest_ms, reference ? "reference" : "quickest solver");
        add_remark(arena, checkup, run, REMARK_TIGHT_TIME_LIMIT, message, NULL);
    }
}

void checkup_review_runs(Arena *arena, Checkup *checkup, const char *reference) {
    FOR_EACH(run, &checkup->solvers) {
        review_solver(arena, checkup, run);
    }
    FOR_EACH(run, &checkup->wrong) {
        review_wrong(arena, checkup, run);
    }
    review_time_limit(arena, checkup, reference);
    if (checkup->solvers.count == 0) {
        LIST_PUSH(arena, &checkup->remarks,
                  {.kind = REMARK_NOT_CHECKED,
                   .message = "there is no solver, so nothing shows that the answers are right"});
    }
}

ExitCode checkup_exit_code(const Checkup *checkup) {
    ExitCode code = EXIT_ALL_WELL;
    FOR_EACH(remark, &checkup->remarks) {
        code = exit_code_worse(code, remark_exit_code(remark->kind));
    }
    return code;
}

ExitCode soundness_exit_code(const Soundness *soundness) {
    ExitCode code = soundness->errors.count ? EXIT_BAD_INPUT : EXIT_ALL_WELL;
    FOR_EACH(checkup, &soundness->checkups) {
        code = exit_code_worse(code, checkup_exit_code(checkup));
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

static cJSON *checkup_record(const Checkup *checkup) {
    cJSON *record = cJSON_CreateObject();
    record_add_string(record, "problem", checkup->problem);
    ExitCode code = checkup_exit_code(checkup);
    if (code == EXIT_UNSURE) {
        cJSON_AddNullToObject(record, "sound");
    } else {
        cJSON_AddBoolToObject(record, "sound", code == EXIT_ALL_WELL);
    }
    record_add_flag(record, "unsure", code == EXIT_UNSURE);
    cJSON_AddNumberToObject(record, "cases", (double)checkup->case_count);
    add_runs(record, "solvers", &checkup->solvers);
    add_runs(record, "wrong", &checkup->wrong);
    cJSON *faults = cJSON_AddArrayToObject(record, "faults");
    cJSON *warnings = cJSON_AddArrayToObject(record, "warnings");
    FOR_EACH(remark, &checkup->remarks) {
        cJSON *item = record_append(remark_is_fault(remark->kind) ? faults : warnings);
        record_add_string(item, "kind", kinds[remark->kind].name);
        record_add_string(item, "place", remark->place);
        record_add_string(item, "message", remark->message);
        record_add_optional(item, "detail", remark->detail);
    }
    return record;
}

void soundness_write_json(Buffer *buffer, const Soundness *soundness) {
    cJSON *record = record_start_document();
    record_add_flag(record, "interrupted", soundness->was_interrupted);
    cJSON *errors = cJSON_AddArrayToObject(record, "errors");
    FOR_EACH(error, &soundness->errors) {
        load_error_append(errors, error);
    }
    record_open_list(buffer, record, "problems");
    FOR_EACH(checkup, &soundness->checkups) {
        record_next_item(buffer, 1);
        record_print(buffer, checkup_record(checkup));
    }
    record_close_list(buffer);
    buffer_add_char(buffer, '\n');
}
