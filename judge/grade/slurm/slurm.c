/* The job array is submitted, listed and cancelled through sbatch, squeue and scancel. It is named
 * after the output folder, so a later judge can find the tasks that a killed one left. */
#include "grade/slurm/slurm.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "grade/layout/name_keys.h"
#include "process/interrupt.h"
#include "process/spawn.h"
#include "results/merge.h"
#include "results/results_file.h"

enum {
    ATTEMPTS = 3,
    PAUSE_MS = 200,
    /* The controller is asked less often as time goes by, and may be away for a while. */
    FIRST_POLL_US = 500 * 1000,
    LONGEST_POLL_US = 30 * 1000 * 1000,
    FAILED_POLL_LIMIT = 20,
    DRAIN_PAUSES = 600,
    SHOWN_LOG_BYTES = 600,
    NAME_DIGITS = 12,
};

/* The files that a task leaves are named by its number and one of these. */
#define RESULTS_ENDING ".json"
#define ERROR_ENDING ".error"
#define LOG_ENDING ".log"

static const char ended_states[] = "BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|"
                                   "OUT_OF_MEMORY|PREEMPTED|REVOKED|SPECIAL_EXIT|TIMEOUT";

/* Slurm takes such a job, and then leaves it waiting until someone steps in. */
static const char stuck_reasons[] = "Partition*|*Held*|Invalid*|BadConstraints|*PerJob*|"
                                    "MaxMemPerLimit|ReqNodeNotAvail*";

typedef struct QueuedTask {
    long shard;
    const char *state;  /* such as "PENDING" or "TIMEOUT" */
    const char *reason; /* such as "Resources" or "None" */
    bool has_ended;
} QueuedTask;

typedef LIST_OF(QueuedTask) QueuedTasks;

typedef struct SlurmRun {
    Arena *arena;
    const SlurmJob *job;
    const char *folder; /* where the tasks leave their files */
    const char *sbatch;
    const char *squeue;
    const char *scancel;
    const char *name;
    const char *id;      /* of the array that was last submitted, or NULL */
    const char *cluster; /* where sbatch put it, if not on the local one */
    bool *is_done;       /* by shard, from 1 */
    const char **states; /* likewise: how Slurm says that it ended, or NULL */
    int done;
    Strings told_reasons; /* why tasks were stuck */
    ExitCode *code;
    Error *error;
} SlurmRun;

const char *slurm_task(void) {
    return getenv("JUDGE_SLURM_TASK");
}

bool slurm_task_finish(const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    Buffer content = {.arena = &scratch};
    results_write_json(&content, results);
    const char *path = string_printf(error->arena, "%s" RESULTS_ENDING, slurm_task());
    return file_write(path, buffer_text(&content), error);
}

void slurm_task_fail(const Error *error, ExitCode code) {
    SCOPED_ARENA(scratch);
    const char *content =
        string_printf(&scratch, "%d%s%s%s", code, error->place ? error->place : "",
                      error->place ? ": " : "", error->cause);
    file_write(string_printf(&scratch, "%s" ERROR_ENDING, slurm_task()), text_of(content),
               &(Error){.arena = &scratch});
}

/* Some variables would make Slurm's programs filter or wait, or give a task this job's CPUs. */
static void remove_variables(Arena *arena) {
    Strings variables = {0};
    strings_add_array(arena, &variables, (const char *const *)environ);
    FOR_EACH(variable, &variables) {
        const char *name = text_copy(arena, text_until(text_of(*variable), "="));
        if (name_fits(name, "SQUEUE_*|SCANCEL_*|SBATCH_WAIT|SLURM_CPUS_PER_TASK")) {
            unsetenv(name);
        }
    }
}

static bool find_program(const SlurmRun *run, const char *name, const char **path) {
    *path = program_find(run->arena, getenv("PATH"), name);
    return *path || error_set(run->error,
                              "--slurm needs %s, which is not on PATH: run this on a cluster's "
                              "login node, or leave --slurm out to grade on this machine",
                              name);
}

static Strings command_for_job(Arena *arena, const SlurmRun *run, const char *program) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, program, "--name", run->name, "--user",
                string_printf(arena, "%u", getuid()));
    if (run->cluster) {
        STRINGS_ADD(arena, &command, "--clusters", run->cluster);
    }
    return command;
}

/* Lists the array's tasks that Slurm still knows of, or before any submission all with its name. */
static bool list_tasks(Arena *arena, const SlurmRun *run, QueuedTasks *tasks) {
    Strings command = command_for_job(arena, run, run->squeue);
    STRINGS_ADD(arena, &command, "--noheader", "--all", "--array", "--states", "all", "--format",
                "%F %K %T %r");
    Text output;
    if (!spawn_output(arena, &command, &output, run->error)) {
        return false;
    }
    for (Text line, id, index, state; text_split(&output, '\n', &line);) {
        if (text_split(&line, ' ', &id) && text_split(&line, ' ', &index) &&
            text_split(&line, ' ', &state) && (!run->id || text_is(id, run->id))) {
            QueuedTask task = {strtol(index.data, NULL, 10), text_copy(arena, state),
                               .reason = text_copy(arena, line)};
            task.has_ended = name_fits(task.state, ended_states);
            LIST_PUSH(arena, tasks, task);
        }
    }
    return true;
}

/* Cancels all the tasks with the array's name. It works after Ctrl-C too. */
static bool cancel_tasks(const SlurmRun *run, Error *error) {
    Strings command = command_for_job(run->arena, run, run->scancel);
    return spawn_cleanup(&command, error);
}

static const char *task_file(Arena *arena, const SlurmRun *run, int shard, const char *ending) {
    return string_printf(arena, "%s/%d%s", run->folder, shard, ending);
}

/* Fails after Ctrl-C. */
static bool pause_briefly(Error *error) {
    poll(&(struct pollfd){interrupt_fd(), POLLIN, 0}, 1, PAUSE_MS);
    return !interrupt_signal() || error_set(error, "interrupted");
}

static bool relay_failure(SlurmRun *run, int shard) {
    Arena *arena = run->arena;
    Text text;
    if (!file_read(arena, task_file(arena, run, shard, ERROR_ENDING), &text, run->error)) {
        return false;
    }
    *run->code = text.data[0] == '0' + EXIT_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT;
    return error_set(run->error, "shard %d/%d failed on its node: %s", shard, run->job->shards,
                     text_printable(arena, text_skip(text, 1)));
}

/* Listing the folder makes NFS look again, where it would remember that a name was absent. */
static bool look_for_results(SlurmRun *run) {
    SCOPED_ARENA(scratch);
    Strings names;
    if (!folder_list(&scratch, run->folder, &names, run->error)) {
        return false;
    }
    FOR_EACH(name, &names) {
        char *ending = NULL;
        long shard = strtol(*name, &ending, 10);
        if (shard < 1 || shard > run->job->shards || run->is_done[shard]) {
            continue;
        }
        if (strcmp(ending, ERROR_ENDING) == 0) {
            return relay_failure(run, (int)shard);
        }
        run->is_done[shard] = strcmp(ending, RESULTS_ENDING) == 0;
        run->done += run->is_done[shard];
    }
    return true;
}

static void warn_if_stuck(SlurmRun *run, const char *reason) {
    Arena *arena = run->arena;
    if (!name_fits(reason, stuck_reasons) || strings_contain(&run->told_reasons, reason)) {
        return;
    }
    STRINGS_ADD(arena, &run->told_reasons, string_copy(arena, reason));
    const char *warning = string_printf(
        arena,
        "Slurm job %s is kept waiting (%s), and may never start; to ask for something else, press "
        "Ctrl-C and set variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT",
        run->id, reason);
    run->job->on_warning(run->job->context, printable_line(arena, warning));
}

/* Asks Slurm how the tasks are doing, and reports it. */
static bool poll_queue(SlurmRun *run, bool *has_ended) {
    SCOPED_ARENA(scratch);
    const SlurmJob *job = run->job;
    QueuedTasks tasks = {0};
    if (!list_tasks(&scratch, run, &tasks)) {
        return false;
    }
    const char *waiting = "";
    FOR_EACH(task, &tasks) {
        if (!task->has_ended) {
            warn_if_stuck(run, task->reason);
        } else if (task->shard >= 1 && task->shard <= job->shards && !run->states[task->shard]) {
            run->states[task->shard] = printable_line(run->arena, task->state);
        }
        if (strcmp(task->state, "PENDING") == 0) {
            waiting = string_printf(&scratch, ", some waiting (%s)", task->reason);
        }
    }
    const char *line = string_printf(&scratch, "Slurm job %s: %d/%d shards done%s", run->id,
                                     run->done, job->shards, waiting);
    job->on_progress(job->context, printable_line(&scratch, line));
    *has_ended = LIST_ALL(task, &tasks, task->has_ended);
    return true;
}

/* Waits until every shard has results, or the array has ended. */
static bool wait_for_array(SlurmRun *run) {
    int64_t start_us = clock_now_us();
    int64_t next_poll_us = 0;
    int failed_polls = 0; /* in a row */
    for (bool has_ended = false; run->done < run->job->shards && !has_ended;) {
        if (!pause_briefly(run->error)) {
            return false;
        }
        int64_t now_us = clock_now_us();
        if (now_us >= next_poll_us) {
            next_poll_us = now_us + MIN(FIRST_POLL_US + (now_us - start_us) / 4, LONGEST_POLL_US);
            failed_polls = poll_queue(run, &has_ended) ? 0 : failed_polls + 1;
        }
        if (failed_polls == FAILED_POLL_LIMIT || !look_for_results(run)) {
            return false;
        }
    }
    return true;
}

/* Lists the shards that have no results, as sbatch takes them: "1-4,7". */
static const char *missing_shards(const SlurmRun *run) {
    Buffer list = {.arena = run->arena};
    for (int first = 1, last = 1; first <= run->job->shards; first = ++last) {
        if (run->is_done[first]) {
            continue;
        }
        while (last < run->job->shards && !run->is_done[last + 1]) {
            last++;
        }
        buffer_printf(&list, "%s%d", list.size ? "," : "", first);
        if (last > first) {
            buffer_printf(&list, "-%d", last);
        }
    }
    return buffer_string(&list);
}

/* sbatch prints "ID" or "ID;CLUSTER" on its last line. A site's plugins may print before it. */
static bool read_job_id(SlurmRun *run, Text output) {
    Arena *arena = run->arena;
    const char *text = text_copy(arena, text_trim(output));
    const char *newline = strrchr(text, '\n');
    const char *line = newline ? newline + 1 : text;
    if (!is_digit(*line)) {
        return error_set(run->error, "sbatch gave no job id, but: %s",
                         printable_line(arena, text_copy(arena, output)));
    }
    Text cluster = text_past(text_of(line), ";");
    run->id = text_copy(arena, text_until(text_of(line), ";"));
    run->cluster = cluster.size ? cluster.data : run->cluster;
    return true;
}

/* Submits the shards that have no results. `script` is a batch script and its arguments. */
static bool submit(SlurmRun *run, const Strings *script) {
    Arena *arena = run->arena;
    Strings command = {0};
    STRINGS_ADD(arena, &command, run->sbatch, "--parsable", "--job-name", run->name, "--array",
                missing_shards(run));
    if (!getenv("SBATCH_OUTPUT")) {
        STRINGS_ADD(arena, &command, "--output", "/dev/null");
    }
    if (run->job->cpus) {
        STRINGS_ADD(arena, &command, "--cpus-per-task", string_printf(arena, "%d", run->job->cpus));
    }
    strings_add_all(arena, &command, script);
    Text output;
    if (spawn_output(arena, &command, &output, run->error)) {
        return read_job_id(run, output);
    }
    const char *cause = run->error->cause;
    const char *advice = "Set what your site asks for in variables such as SBATCH_PARTITION, "
                         "SBATCH_ACCOUNT and SBATCH_TIMELIMIT";
    if (strstr(cause, "job array specification") || strstr(cause, "MaxSubmit")) {
        advice = "Your site allows fewer tasks, in one array (MaxArraySize) or in the queue: give "
                 "--slurm a smaller number";
    }
    return error_set(run->error, "Slurm did not take the job: %s\n%s", cause, advice);
}

static const char *describe_loss(const SlurmRun *run, int shard) {
    const char *state = run->states[shard];
    return string_printf(run->arena, "shard %d/%d ended without results%s%s%s", shard,
                         run->job->shards, state ? " (" : "", state ? state : "", state ? ")" : "");
}

static void warn_of_losses(SlurmRun *run) {
    const SlurmJob *job = run->job;
    for (int shard = 1; shard <= job->shards; shard++) {
        if (!run->is_done[shard]) {
            job->on_warning(job->context, string_printf(run->arena, "%s, and is submitted again",
                                                        describe_loss(run, shard)));
            run->states[shard] = NULL;
        }
    }
}

static bool fail_for_loss(const SlurmRun *run) {
    Arena *arena = run->arena;
    int shard = 1;
    while (run->is_done[shard]) {
        shard++;
    }
    Text log;
    const char *clue = "It left no log: can the nodes write to the --out folder, at the same path?";
    if (file_read(arena, task_file(arena, run, shard, LOG_ENDING), &log, run->error)) {
        log = text_trim(utf8_tail(log, SHOWN_LOG_BYTES));
        clue = string_printf(arena, "Its log %s%s", log.size ? "ends: " : "is empty.",
                             text_printable(arena, log));
    }
    return error_set(run->error,
                     "%s, in each of %d tries; the work so far is saved, and the same command goes "
                     "on from here\n%s",
                     describe_loss(run, shard), ATTEMPTS, clue);
}

/* A judge that was killed leaves its tasks running, and they would write among the new ones. */
static bool end_earlier_tasks(SlurmRun *run) {
    for (int pauses = 0; pauses < DRAIN_PAUSES; pauses++) {
        SCOPED_ARENA(scratch);
        QueuedTasks tasks = {0};
        if (pauses % (FIRST_POLL_US / 1000 / PAUSE_MS + 1) == 0) {
            if (!list_tasks(&scratch, run, &tasks)) {
                return error_set(run->error, "cannot reach Slurm: %s", run->error->cause);
            }
            if (LIST_ALL(task, &tasks, task->has_ended)) {
                return true;
            }
        }
        if ((pauses == 0 && !cancel_tasks(run, run->error)) || !pause_briefly(run->error)) {
            return false;
        }
    }
    return error_set(run->error,
                     "the tasks of an earlier grade, named %s, were cancelled but have not ended; "
                     "try again once squeue shows none",
                     run->name);
}

static bool write_script(SlurmRun *run, Strings *script) {
    Arena *arena = run->arena;
    const char *program = path_real(arena, "/proc/self/exe");
    const char *here = path_real(arena, ".");
    if (!program || !here) {
        return error_from_errno(run->error, "cannot tell the nodes where judge is");
    }
    const char *path = path_join(arena, run->folder, "task.sh");
    STRINGS_ADD(arena, script, path, run->folder, here,
                string_printf(arena, "%d", run->job->shards), program);
    strings_add_all(arena, script, &run->job->arguments);
    return output_dir_renew_folder(run->folder, run->error) &&
           file_write(path, embedded_text("grade/slurm/slurm_task.sh"), run->error);
}

static bool run_shards(SlurmRun *run, const Strings *script) {
    for (int attempt = 1;; attempt++) {
        if (!submit(run, script) || !wait_for_array(run)) {
            return false;
        }
        if (run->done == run->job->shards) {
            return true;
        }
        if (attempt == ATTEMPTS) {
            return fail_for_loss(run);
        }
        warn_of_losses(run);
    }
}

static bool merge_shards(const SlurmRun *run, Results *results) {
    Arena *arena = run->arena;
    ResultsParts parts = {0};
    for (int shard = 1; shard <= run->job->shards; shard++) {
        ResultsPart part = {.name = task_file(arena, run, shard, RESULTS_ENDING)};
        if (!results_read(arena, part.name, &part.results, run->error)) {
            return false;
        }
        LIST_PUSH(arena, &parts, part);
    }
    return results_merge(arena, &parts, results, run->error);
}

bool slurm_grade(Arena *arena, const SlurmJob *job, Results *results, ExitCode *code,
                 Error *error) {
    SlurmRun run = {
        .arena = arena,
        .job = job,
        .folder = path_join(arena, job->output_dir->folder, OUTPUT_STATE "/slurm"),
        .cluster = getenv("SBATCH_CLUSTERS"),
        .is_done = arena_alloc(arena, ((size_t)job->shards + 1) * sizeof(bool)),
        .states = arena_alloc(arena, ((size_t)job->shards + 1) * sizeof(const char *)),
        .code = code,
        .error = error,
    };
    Digest digest = digest_start();
    digest_add_string(&digest, run.folder);
    run.name = string_printf(arena, "judge-%s", digest_finish(arena, &digest, NAME_DIGITS));
    remove_variables(arena);
    Strings script = {0};
    *code = EXIT_JUDGE_FAULT;
    if (!find_program(&run, "sbatch", &run.sbatch) || !find_program(&run, "squeue", &run.squeue) ||
        !find_program(&run, "scancel", &run.scancel) || !end_earlier_tasks(&run) ||
        !write_script(&run, &script)) {
        return false;
    }
    if (run_shards(&run, &script)) {
        return merge_shards(&run, results);
    }
    Error failure = {.arena = arena};
    if (!cancel_tasks(&run, &failure)) {
        job->on_warning(job->context,
                        string_printf(arena, "%s; end the tasks with `scancel --name %s`",
                                      failure.cause, run.name));
    }
    return false;
}
