#include "grade/slurm/slurm.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "base/unicode.h"
#include "grade/slurm/slurm_queue.h"
#include "process/interrupt.h"
#include "results/merge.h"
#include "results/results_file.h"
#include "results/results_reader.h"

enum {
    ATTEMPTS = 3,
    PAUSE_MS = 200,
    /* The controller is asked less often as time goes by, and may be away for a while. */
    FIRST_POLL_US = 500 * 1000,
    LONGEST_POLL_US = 30 * 1000 * 1000,
    FAILED_POLL_LIMIT = 20,
    DRAIN_PAUSES = 600,
    SHOWN_LOG_BYTES = 600,
};

/* What a task leaves, after its number. */
#define RESULTS_ENDING ".json"
#define ERROR_ENDING ".error"
#define LOG_ENDING ".log"

typedef struct SlurmRun {
    Arena *arena;
    const SlurmJob *job;
    SlurmQueue queue;
    const char *folder;  /* the tasks' */
    bool *is_done;       /* by shard, from 1 */
    const char **states; /* likewise: how Slurm says that it ended, or NULL */
    int done;
    Strings told_reasons; /* why tasks were stuck */
    ExitCode code;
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

static const char *task_file(Arena *arena, const SlurmRun *run, int shard, const char *ending) {
    return string_printf(arena, "%s/%d%s", run->folder, shard, ending);
}

/* False after Ctrl-C. */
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
    run->code = text.data[0] == '0' + EXIT_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT;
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

static size_t count_live(const QueuedTasks *tasks) {
    size_t live = 0;
    FOR_EACH(task, tasks) {
        live += !task->has_ended;
    }
    return live;
}

static void warn_if_stuck(SlurmRun *run, const QueuedTask *task) {
    Arena *arena = run->arena;
    if (!task->is_stuck || strings_contain(&run->told_reasons, task->reason)) {
        return;
    }
    STRINGS_ADD(arena, &run->told_reasons, string_copy(arena, task->reason));
    const char *warning = string_printf(
        arena,
        "Slurm job %s is kept waiting (%s), and may never start; to ask for something else, press "
        "Ctrl-C and set variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT",
        run->queue.id, task->reason);
    run->job->on_warning(run->job->context, printable_line(arena, warning));
}

static void report_tasks(SlurmRun *run, const QueuedTasks *tasks) {
    SCOPED_ARENA(scratch);
    const SlurmJob *job = run->job;
    const char *waiting = "";
    FOR_EACH(task, tasks) {
        warn_if_stuck(run, task);
        bool is_ours = task->index >= 1 && task->index <= job->shards;
        if (is_ours && task->has_ended && !run->states[task->index]) {
            run->states[task->index] = printable_line(run->arena, task->state);
        } else if (strcmp(task->state, "PENDING") == 0) {
            waiting = string_printf(&scratch, ", some waiting (%s)", task->reason);
        }
    }
    const char *line = string_printf(&scratch, "Slurm job %s: %d/%d shards done%s", run->queue.id,
                                     run->done, job->shards, waiting);
    job->on_progress(job->context, printable_line(&scratch, line));
}

typedef struct QueuePoll {
    int64_t start_us;
    int64_t next_us;
    int failures; /* in a row */
    bool has_ended;
} QueuePoll;

static bool poll_when_due(SlurmRun *run, QueuePoll *polling) {
    int64_t now_us = clock_now_us();
    if (now_us < polling->next_us) {
        return true;
    }
    int64_t gap_us = FIRST_POLL_US + (now_us - polling->start_us) / 4;
    polling->next_us = now_us + (gap_us < LONGEST_POLL_US ? gap_us : LONGEST_POLL_US);
    SCOPED_ARENA(scratch);
    QueuedTasks tasks;
    if (!slurm_queue_list(&scratch, &run->queue, &tasks, run->error)) {
        return ++polling->failures < FAILED_POLL_LIMIT;
    }
    polling->failures = 0;
    polling->has_ended = count_live(&tasks) == 0;
    report_tasks(run, &tasks);
    return true;
}

/* Until every shard has results, or the array has ended. */
static bool wait_for_array(SlurmRun *run) {
    QueuePoll polling = {.start_us = clock_now_us()};
    while (run->done < run->job->shards && !polling.has_ended) {
        if (!pause_briefly(run->error) || !poll_when_due(run, &polling) || !look_for_results(run)) {
            return false;
        }
    }
    return true;
}

/* As sbatch takes them: "1-4,7". */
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
        QueuedTasks tasks;
        if (pauses % (FIRST_POLL_US / 1000 / PAUSE_MS + 1) == 0) {
            if (!slurm_queue_list(&scratch, &run->queue, &tasks, run->error)) {
                return error_set(run->error, "cannot reach Slurm: %s", run->error->cause);
            }
            if (count_live(&tasks) == 0) {
                return true;
            }
        }
        if ((pauses == 0 && !slurm_queue_cancel(&run->queue, run->error)) ||
            !pause_briefly(run->error)) {
            return false;
        }
    }
    return error_set(run->error,
                     "the tasks of an earlier grade, named %s, were cancelled but have not ended; "
                     "try again once squeue shows none",
                     run->queue.name);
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
        if (!slurm_queue_submit(run->arena, &run->queue, missing_shards(run), run->job->cpus,
                                script, run->error) ||
            !wait_for_array(run)) {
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

static void cancel_the_rest(const SlurmRun *run) {
    Error error = {.arena = run->arena};
    if (!slurm_queue_cancel(&run->queue, &error)) {
        const SlurmJob *job = run->job;
        job->on_warning(job->context,
                        string_printf(error.arena, "%s; end the tasks with `scancel --name %s`",
                                      error.cause, run->queue.name));
    }
}

bool slurm_grade(Arena *arena, const SlurmJob *job, Results *results, ExitCode *code,
                 Error *error) {
    SlurmRun run = {
        .arena = arena,
        .job = job,
        .folder = path_join(arena, job->output_dir->folder, OUTPUT_STATE "/slurm"),
        .is_done = arena_alloc(arena, ((size_t)job->shards + 1) * sizeof(bool)),
        .states = arena_alloc(arena, ((size_t)job->shards + 1) * sizeof(const char *)),
        .code = EXIT_JUDGE_FAULT,
        .error = error,
    };
    Strings script = {0};
    *code = EXIT_JUDGE_FAULT;
    if (!slurm_queue_open(arena, run.folder, &run.queue, error) || !end_earlier_tasks(&run) ||
        !write_script(&run, &script)) {
        return false;
    }
    if (!run_shards(&run, &script)) {
        cancel_the_rest(&run);
        *code = run.code;
        return false;
    }
    return merge_shards(&run, results);
}
