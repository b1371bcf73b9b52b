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
    LOOK_MS = 200,
    /* The controller is asked less often as time goes by, and may be away for a while. */
    FIRST_ASK_US = 500 * 1000,
    LONGEST_ASK_US = 30 * 1000 * 1000,
    FAILED_ASK_LIMIT = 20,
    DRAIN_LOOKS = 600,
    SHOWN_LOG_BYTES = 600,
};

/* What a task leaves, after its number. */
#define RESULTS_ENDING ".json"
#define ERROR_ENDING ".error"
#define LOG_ENDING ".log"

typedef struct Dispatch {
    Arena *arena;
    const SlurmJob *order;
    Queue queue;
    const char *folder;  /* the tasks' */
    bool *is_done;       /* by shard, from 1 */
    const char **states; /* likewise: how Slurm says that it ended, or NULL */
    int done;
    Strings told_reasons; /* why tasks were stuck */
    ExitCode code;
    Error *error;
} Dispatch;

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

static const char *task_file(Arena *arena, const Dispatch *dispatch, int shard,
                             const char *ending) {
    return string_printf(arena, "%s/%d%s", dispatch->folder, shard, ending);
}

/* False after Ctrl-C. */
static bool pause_briefly(Error *error) {
    poll(&(struct pollfd){interrupt_fd(), POLLIN, 0}, 1, LOOK_MS);
    return !interrupt_signal() || error_set(error, "interrupted");
}

static bool relay_failure(Dispatch *dispatch, int shard) {
    Arena *arena = dispatch->arena;
    Text text;
    if (!file_read(arena, task_file(arena, dispatch, shard, ERROR_ENDING), &text,
                   dispatch->error)) {
        return false;
    }
    dispatch->code = text.data[0] == '0' + EXIT_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_FAULT;
    return error_set(dispatch->error, "shard %d/%d failed on its node: %s", shard,
                     dispatch->order->shards, text_printable(arena, text_skip(text, 1)));
}

/* Listing the folder makes NFS look again, where it would remember that a name was absent. */
static bool look_for_results(Dispatch *dispatch) {
    SCOPED_ARENA(scratch);
    Strings names;
    if (!folder_list(&scratch, dispatch->folder, &names, dispatch->error)) {
        return false;
    }
    FOR_EACH(name, &names) {
        char *ending = NULL;
        long shard = strtol(*name, &ending, 10);
        if (shard < 1 || shard > dispatch->order->shards || dispatch->is_done[shard]) {
            continue;
        }
        if (strcmp(ending, ERROR_ENDING) == 0) {
            return relay_failure(dispatch, (int)shard);
        }
        dispatch->is_done[shard] = strcmp(ending, RESULTS_ENDING) == 0;
        dispatch->done += dispatch->is_done[shard];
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

static void warn_if_stuck(Dispatch *dispatch, const QueuedTask *task) {
    Arena *arena = dispatch->arena;
    if (!task->is_stuck || strings_contain(&dispatch->told_reasons, task->reason)) {
        return;
    }
    STRINGS_ADD(arena, &dispatch->told_reasons, string_copy(arena, task->reason));
    const char *warning = string_printf(
        arena,
        "Slurm job %s is kept waiting (%s), and may never start; to ask for something else, press "
        "Ctrl-C and set variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT",
        dispatch->queue.id, task->reason);
    dispatch->order->on_warning(dispatch->order->context, printable_line(arena, warning));
}

static void take_in(Dispatch *dispatch, const QueuedTasks *tasks) {
    SCOPED_ARENA(scratch);
    const SlurmJob *order = dispatch->order;
    const char *waiting = "";
    FOR_EACH(task, tasks) {
        warn_if_stuck(dispatch, task);
        bool is_ours = task->index >= 1 && task->index <= order->shards;
        if (is_ours && task->has_ended && !dispatch->states[task->index]) {
            dispatch->states[task->index] = printable_line(dispatch->arena, task->state);
        } else if (strcmp(task->state, "PENDING") == 0) {
            waiting = string_printf(&scratch, ", some waiting (%s)", task->reason);
        }
    }
    const char *line = string_printf(&scratch, "Slurm job %s: %d/%d shards done%s",
                                     dispatch->queue.id, dispatch->done, order->shards, waiting);
    order->on_progress(order->context, printable_line(&scratch, line));
}

typedef struct Asking {
    int64_t start_us;
    int64_t next_us;
    int failures; /* in a row */
    bool has_ended;
} Asking;

static bool ask_when_due(Dispatch *dispatch, Asking *asking) {
    int64_t now_us = clock_now_us();
    if (now_us < asking->next_us) {
        return true;
    }
    int64_t gap_us = FIRST_ASK_US + (now_us - asking->start_us) / 4;
    asking->next_us = now_us + (gap_us < LONGEST_ASK_US ? gap_us : LONGEST_ASK_US);
    SCOPED_ARENA(scratch);
    QueuedTasks tasks;
    if (!queue_list(&scratch, &dispatch->queue, &tasks, dispatch->error)) {
        return ++asking->failures < FAILED_ASK_LIMIT;
    }
    asking->failures = 0;
    asking->has_ended = count_live(&tasks) == 0;
    take_in(dispatch, &tasks);
    return true;
}

/* Until every shard has results, or the array has ended. */
static bool wait_for_array(Dispatch *dispatch) {
    Asking asking = {.start_us = clock_now_us()};
    while (dispatch->done < dispatch->order->shards && !asking.has_ended) {
        if (!pause_briefly(dispatch->error) || !ask_when_due(dispatch, &asking) ||
            !look_for_results(dispatch)) {
            return false;
        }
    }
    return true;
}

/* As sbatch takes them: "1-4,7". */
static const char *missing_shards(const Dispatch *dispatch) {
    Buffer list = {.arena = dispatch->arena};
    for (int first = 1, last = 1; first <= dispatch->order->shards; first = ++last) {
        if (dispatch->is_done[first]) {
            continue;
        }
        while (last < dispatch->order->shards && !dispatch->is_done[last + 1]) {
            last++;
        }
        buffer_printf(&list, "%s%d", list.size ? "," : "", first);
        if (last > first) {
            buffer_printf(&list, "-%d", last);
        }
    }
    return buffer_string(&list);
}

static const char *describe_loss(const Dispatch *dispatch, int shard) {
    const char *state = dispatch->states[shard];
    return string_printf(dispatch->arena, "shard %d/%d ended without results%s%s%s", shard,
                         dispatch->order->shards, state ? " (" : "", state ? state : "",
                         state ? ")" : "");
}

static void warn_of_losses(Dispatch *dispatch) {
    const SlurmJob *order = dispatch->order;
    for (int shard = 1; shard <= order->shards; shard++) {
        if (!dispatch->is_done[shard]) {
            order->on_warning(order->context,
                              string_printf(dispatch->arena, "%s, and is submitted again",
                                            describe_loss(dispatch, shard)));
            dispatch->states[shard] = NULL;
        }
    }
}

static bool fail_for_loss(const Dispatch *dispatch) {
    Arena *arena = dispatch->arena;
    int shard = 1;
    while (dispatch->is_done[shard]) {
        shard++;
    }
    Text log;
    const char *clue = "It left no log: can the nodes write to the --out folder, at the same path?";
    if (file_read(arena, task_file(arena, dispatch, shard, LOG_ENDING), &log, dispatch->error)) {
        log = text_trim(utf8_tail(log, SHOWN_LOG_BYTES));
        clue = string_printf(arena, "Its log %s%s", log.size ? "ends: " : "is empty.",
                             text_printable(arena, log));
    }
    return error_set(dispatch->error,
                     "%s, in each of %d tries; the work so far is saved, and the same command goes "
                     "on from here\n%s",
                     describe_loss(dispatch, shard), ATTEMPTS, clue);
}

/* A judge that was killed leaves its tasks running, and they would write among the new ones. */
static bool end_earlier_tasks(Dispatch *dispatch) {
    for (int look = 0; look < DRAIN_LOOKS; look++) {
        SCOPED_ARENA(scratch);
        QueuedTasks tasks;
        if (look % (FIRST_ASK_US / 1000 / LOOK_MS + 1) == 0) {
            if (!queue_list(&scratch, &dispatch->queue, &tasks, dispatch->error)) {
                return error_set(dispatch->error, "cannot reach Slurm: %s", dispatch->error->cause);
            }
            if (count_live(&tasks) == 0) {
                return true;
            }
        }
        if ((look == 0 && !queue_cancel(&dispatch->queue, dispatch->error)) ||
            !pause_briefly(dispatch->error)) {
            return false;
        }
    }
    return error_set(dispatch->error,
                     "the tasks of an earlier grade, named %s, were cancelled but have not ended; "
                     "try again once squeue shows none",
                     dispatch->queue.name);
}

static bool write_script(Dispatch *dispatch, Strings *script) {
    Arena *arena = dispatch->arena;
    const char *program = path_real(arena, "/proc/self/exe");
    const char *here = path_real(arena, ".");
    if (!program || !here) {
        return error_from_errno(dispatch->error, "cannot tell the nodes where judge is");
    }
    const char *path = path_join(arena, dispatch->folder, "task.sh");
    STRINGS_ADD(arena, script, path, dispatch->folder, here,
                string_printf(arena, "%d", dispatch->order->shards), program);
    strings_add_all(arena, script, &dispatch->order->arguments);
    return output_dir_renew_folder(dispatch->folder, dispatch->error) &&
           file_write(path, embedded_text("grade/slurm/slurm_task.sh"), dispatch->error);
}

static bool run_shards(Dispatch *dispatch, const Strings *script) {
    for (int attempt = 1;; attempt++) {
        if (!queue_submit(dispatch->arena, &dispatch->queue, missing_shards(dispatch),
                          dispatch->order->cpus, script, dispatch->error) ||
            !wait_for_array(dispatch)) {
            return false;
        }
        if (dispatch->done == dispatch->order->shards) {
            return true;
        }
        if (attempt == ATTEMPTS) {
            return fail_for_loss(dispatch);
        }
        warn_of_losses(dispatch);
    }
}

static bool merge_shards(const Dispatch *dispatch, Results *results) {
    Arena *arena = dispatch->arena;
    ResultsParts parts = {0};
    for (int shard = 1; shard <= dispatch->order->shards; shard++) {
        ResultsPart part = {.name = task_file(arena, dispatch, shard, RESULTS_ENDING)};
        if (!results_read(arena, part.name, &part.results, dispatch->error)) {
            return false;
        }
        LIST_PUSH(arena, &parts, part);
    }
    return results_merge(arena, &parts, results, dispatch->error);
}

static void cancel_the_rest(const Dispatch *dispatch) {
    Error error = {.arena = dispatch->arena};
    if (!queue_cancel(&dispatch->queue, &error)) {
        const SlurmJob *order = dispatch->order;
        order->on_warning(order->context,
                          string_printf(error.arena, "%s; end the tasks with `scancel --name %s`",
                                        error.cause, dispatch->queue.name));
    }
}

bool slurm_grade(Arena *arena, const SlurmJob *order, Results *results, ExitCode *code,
                 Error *error) {
    Dispatch dispatch = {
        .arena = arena,
        .order = order,
        .folder = path_join(arena, order->outbox->folder, OUTPUT_STATE "/slurm"),
        .is_done = arena_alloc(arena, ((size_t)order->shards + 1) * sizeof(bool)),
        .states = arena_alloc(arena, ((size_t)order->shards + 1) * sizeof(const char *)),
        .code = EXIT_JUDGE_FAULT,
        .error = error,
    };
    Strings script = {0};
    *code = EXIT_JUDGE_FAULT;
    if (!queue_open(arena, dispatch.folder, &dispatch.queue, error) ||
        !end_earlier_tasks(&dispatch) || !write_script(&dispatch, &script)) {
        return false;
    }
    if (!run_shards(&dispatch, &script)) {
        cancel_the_rest(&dispatch);
        *code = dispatch.code;
        return false;
    }
    return merge_shards(&dispatch, results);
}
