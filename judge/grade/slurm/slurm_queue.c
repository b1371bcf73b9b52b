#include "grade/slurm/slurm_queue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/terminal.h"
#include "grade/layout/name_keys.h"
#include "process/spawn.h"

enum {
    NAME_DIGITS = 12
};

static const char ended_states[] = "BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|"
                                   "OUT_OF_MEMORY|PREEMPTED|REVOKED|SPECIAL_EXIT|TIMEOUT";

/* Slurm takes such a job, and then leaves it waiting until someone steps in. */
static const char stuck_reasons[] = "Partition*|*Held*|Invalid*|BadConstraints|*PerJob*|"
                                    "MaxMemPerLimit|ReqNodeNotAvail*";

static void remove_variables(Arena *arena, const char *patterns) {
    Strings names = {0};
    for (char **variable = environ; *variable; variable++) {
        STRINGS_ADD(arena, &names, text_copy(arena, (Text){*variable, strcspn(*variable, "=")}));
    }
    FOR_EACH(name, &names) {
        if (name_fits(*name, patterns)) {
            unsetenv(*name);
        }
    }
}

static bool find_program(Arena *arena, const char *name, const char **path, Error *error) {
    *path = program_find(arena, getenv("PATH"), name);
    return *path || error_set(error,
                              "--slurm needs %s, which is not on PATH: run this on a cluster's "
                              "login node, or leave --slurm out to grade on this machine",
                              name);
}

bool slurm_queue_open(Arena *arena, const char *folder, SlurmQueue *queue, Error *error) {
    Digest digest = digest_start();
    digest_add_string(&digest, folder);
    *queue = (SlurmQueue){
        .name = string_printf(arena, "judge-%s", digest_finish(arena, &digest, NAME_DIGITS)),
        .cluster = getenv("SBATCH_CLUSTERS"),
    };
    remove_variables(arena, "SQUEUE_*|SCANCEL_*|SBATCH_WAIT|SLURM_CPUS_PER_TASK");
    return find_program(arena, "sbatch", &queue->sbatch, error) &&
           find_program(arena, "squeue", &queue->squeue, error) &&
           find_program(arena, "scancel", &queue->scancel, error);
}

/* "ID" or "ID;CLUSTER", on the last line: a site's plugins may print before it. */
static bool read_job_id(Arena *arena, Text output, SlurmQueue *queue, Error *error) {
    Text last = {0};
    for (Text rest = text_trim(output), line; text_split(&rest, '\n', &line);) {
        last = line;
    }
    Text id = {0};
    if (!text_split(&last, ';', &id) || !id.size || !is_digit(id.data[0])) {
        return error_set(error, "sbatch gave no job id, but: %s",
                         printable_line(arena, text_copy(arena, output)));
    }
    queue->id = text_copy(arena, id);
    queue->cluster = last.size ? text_copy(arena, last) : queue->cluster;
    return true;
}

static const char *advice_on_refusal(const char *cause) {
    if (strstr(cause, "job array specification") || strstr(cause, "MaxSubmit")) {
        return "Your site allows fewer tasks, in one array (MaxArraySize) or in the queue: give "
               "--slurm a smaller number";
    }
    return "Set what your site asks for in variables such as SBATCH_PARTITION, SBATCH_ACCOUNT and "
           "SBATCH_TIMELIMIT";
}

bool slurm_queue_submit(Arena *arena, SlurmQueue *queue, const char *indexes, int cpus,
                        const Strings *script, Error *error) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, queue->sbatch, "--parsable", "--job-name", queue->name, "--array",
                indexes);
    if (!getenv("SBATCH_OUTPUT")) {
        STRINGS_ADD(arena, &command, "--output", "/dev/null");
    }
    if (cpus) {
        STRINGS_ADD(arena, &command, "--cpus-per-task", string_printf(arena, "%d", cpus));
    }
    strings_add_all(arena, &command, script);
    Text output;
    if (!spawn_output(arena, &command, &output, error)) {
        return error_set(error, "Slurm did not take the job: %s\n%s", error->cause,
                         advice_on_refusal(error->cause));
    }
    return read_job_id(arena, output, queue, error);
}

static Strings command_for_job(Arena *arena, const SlurmQueue *queue, const char *program) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, program, "--name", queue->name, "--user",
                string_printf(arena, "%u", getuid()));
    if (queue->cluster) {
        STRINGS_ADD(arena, &command, "--clusters", queue->cluster);
    }
    return command;
}

bool slurm_queue_list(Arena *arena, const SlurmQueue *queue, QueuedTasks *tasks, Error *error) {
    Strings command = command_for_job(arena, queue, queue->squeue);
    STRINGS_ADD(arena, &command, "--noheader", "--all", "--array", "--states", "all", "--format",
                "%F %K %T %r");
    Text output;
    if (!spawn_output(arena, &command, &output, error)) {
        return false;
    }
    *tasks = (QueuedTasks){0};
    for (Text line, id, index, state; text_split(&output, '\n', &line);) {
        if (text_split(&line, ' ', &id) && text_split(&line, ' ', &index) &&
            text_split(&line, ' ', &state) && (!queue->id || text_is(id, queue->id))) {
            QueuedTask task = {(int)strtol(index.data, NULL, 10), text_copy(arena, state),
                               .reason = text_copy(arena, line)};
            task.has_ended = name_fits(task.state, ended_states);
            task.is_stuck = !task.has_ended && name_fits(task.reason, stuck_reasons);
            LIST_PUSH(arena, tasks, task);
        }
    }
    return true;
}

bool slurm_queue_cancel(const SlurmQueue *queue, Error *error) {
    SCOPED_ARENA(scratch);
    Strings command = command_for_job(&scratch, queue, queue->scancel);
    return spawn_cleanup(&command, error);
}
