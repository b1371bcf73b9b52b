/* The workers. Each takes the next solver that nobody has started, since that needs no second
 * sandbox. When none is left, it joins one whose remaining cases are worth starting another for.
 * The calling thread only passes finished runs on, in order. */
#include "engine/engine.h"

#include "base/clock.h"
#include "engine/doctor.h"
#include "engine/task.h"
#include "grade/result_cache.h"
#include "process/interrupt.h"
#include "process/workers.h"

enum {
    PROGRESS_US = 100 * 1000,
    /* How often an idle worker looks for a solver that has turned out to be slow. */
    IDLE_US = 20 * 1000,
    /* What starting a sandbox and a runtime is taken to cost, until a first case has shown it. */
    ASSUMED_START_US = 250 * 1000,
};

typedef enum Stage {
    STAGE_WAITING,
    STAGE_PREPARING,
    STAGE_RUNNING,
    STAGE_FINISHING,
    STAGE_DONE,
} Stage;

typedef struct Slot {
    Task task;
    Stage stage;
    size_t workers;
    size_t next_case;
    size_t cases_done;
    int64_t start_us; /* what its first case took beyond the case itself */
    int64_t work_us;  /* what its cases took */
    int64_t advanced_at_us;
} Slot;

typedef struct Engine {
    TaskContext setting;
    Slot *slots;
    size_t slot_count;

    pthread_mutex_t lock; /* guards what follows, and the slots but for their tasks */
    pthread_cond_t has_work;
    pthread_cond_t has_results;
    size_t next_slot;
    size_t first_open_slot;
    size_t busy_workers;
    bool has_failed;
    bool has_lost_a_run; /* the ledger could not keep it */
    Progress progress;
} Engine;

typedef struct Worker {
    Engine *engine;
    pthread_t thread;
    Arena keep;
} Worker;

static void wait_at_most(Engine *engine, pthread_cond_t *condition, int64_t duration_us) {
    struct timespec until = clock_after(duration_us);
    pthread_cond_clockwait(condition, &engine->lock, CLOCK_MONOTONIC, &until);
}

static bool is_stopping(const Engine *engine) {
    return interrupt_signal() || engine->has_lost_a_run ||
           (engine->has_failed && engine->setting.options->fail_fast);
}

static size_t cases_left(const Slot *slot) {
    bool is_open = slot->stage == STAGE_RUNNING && !slot->task.run.message;
    return is_open ? slot->task.run.cases.count - slot->next_case : 0;
}

static bool is_worth_joining(const Slot *slot) {
    if (cases_left(slot) == 0) {
        return false;
    }
    int64_t start_us = slot->cases_done ? slot->start_us : ASSUMED_START_US;
    int64_t each_us = slot->cases_done ? slot->work_us / (int64_t)slot->cases_done : 0;
    int64_t ahead_us = each_us * (int64_t)(cases_left(slot) / slot->workers);
    return ahead_us > start_us || clock_now_us() - slot->advanced_at_us > start_us + IDLE_US;
}

/* With the lock held. NULL when no work is left, nor can come. */
static Slot *take_slot(Engine *engine) {
    while (!is_stopping(engine)) {
        if (engine->next_slot < engine->slot_count) {
            return &engine->slots[engine->next_slot++];
        }
        bool may_come = false;
        for (size_t i = engine->first_open_slot; i < engine->slot_count; i++) {
            Slot *slot = &engine->slots[i];
            if (is_worth_joining(slot)) {
                return slot;
            }
            may_come |= slot->stage == STAGE_PREPARING || cases_left(slot);
        }
        if (!may_come) {
            break;
        }
        wait_at_most(engine, &engine->has_work, IDLE_US);
    }
    return NULL;
}

static void note_case(Engine *engine, Slot *slot, const Trial *trial) {
    int64_t now_us = clock_now_us();
    int64_t wall_us = trial->execution.outcome.wall_us;
    if (slot->cases_done++ == 0) {
        slot->start_us = now_us - slot->advanced_at_us - wall_us;
        pthread_cond_broadcast(&engine->has_work);
    }
    slot->work_us += wall_us;
    slot->advanced_at_us = now_us;
    engine->progress.cases_done++;
    engine->progress.cases_failed += verdict_is_failure(trial->finding.verdict);
}

/* `result` is NULL for a run that could not be built. */
static void note_failure(Engine *engine, const Run *run, const CaseResult *result) {
    engine->has_failed |= verdict_is_failure(result ? result->verdict : run->verdict) &&
                          !baseline_knows(engine->setting.options->baseline, run, result);
}

static bool recall_case(Worker *worker, Task *task, size_t index) {
    const Recall *recall = &worker->engine->setting.options->recall;
    bool is_reused = task->run.cases.items[index].name != NULL;
    if (is_reused || !recall->decide) {
        return is_reused;
    }
    CaseResult result = task_skip_case(&worker->keep, task, index, "passed over");
    bool is_settled = recall->decide(recall->context, &task->run, &result);
    if (is_settled) {
        task->run.cases.items[index] = result;
    }
    return is_settled;
}

static CaseResult record_trial(Arena *keep, const Task *task, size_t index, const Runners *stand,
                               const Trial *trial) {
    if (!task->loaded->reuse) {
        return trial_record(keep, stand, trial);
    }
    SCOPED_ARENA(scratch);
    CaseResult result = trial_record(&scratch, stand, trial);
    return reuse_adopt(keep, task, index, &result);
}

/* The lock is held on entry and on return, and not while the case runs. */
static void judge_next_case(Worker *worker, Slot *slot, Runners *stand) {
    SCOPED_ARENA(scratch);
    Engine *engine = worker->engine;
    Run *run = &slot->task.run;
    size_t index = slot->next_case++;
    pthread_mutex_unlock(&engine->lock);
    if (recall_case(worker, &slot->task, index)) {
        pthread_mutex_lock(&engine->lock);
        note_failure(engine, run, &run->cases.items[index]);
        return;
    }
    Trial trial = task_judge_case(&scratch, stand, slot->task.loaded->chosen.items[index]);
    bool counts = trial.finding.verdict != VERDICT_JE || !interrupt_signal();
    if (trial.execution.is_doubtful) {
        run->cases.items[index] =
            task_skip_case(&worker->keep, &slot->task, index, "to be run again alone");
        pthread_mutex_lock(&engine->lock);
        return;
    }
    if (counts && !trial.finding.stops_the_run) {
        run->cases.items[index] = record_trial(&worker->keep, &slot->task, index, stand, &trial);
    }
    bool is_due_to_case = task_is_stopped_by_case(&slot->task, &trial);
    pthread_mutex_lock(&engine->lock);
    if (counts && trial.finding.stops_the_run) {
        run->verdict = trial.finding.verdict;
        run->message = text_copy(&worker->keep, text_of(trial.finding.message));
        run->is_message_hidden = is_due_to_case && trial.question.test->is_hidden;
        /* A kept CE would outlast that case. */
        slot->task.ledger_key = is_due_to_case ? NULL : slot->task.ledger_key;
    } else if (counts) {
        note_case(engine, slot, &trial);
        note_failure(engine, run, &run->cases.items[index]);
    }
}

static void prepare(Worker *worker, Slot *slot) {
    Engine *engine = worker->engine;
    slot->stage = STAGE_PREPARING;
    pthread_mutex_unlock(&engine->lock);
    bool has_cases = task_prepare(&worker->keep, &engine->setting, &slot->task);
    pthread_mutex_lock(&engine->lock);
    slot->stage = has_cases ? STAGE_RUNNING : STAGE_FINISHING;
    slot->advanced_at_us = clock_now_us();
    /* A build that an interrupt cut short says nothing about the solver. */
    if (!has_cases && interrupt_signal()) {
        slot->task.has_run = false;
    }
}

static void finish(Worker *worker, Slot *slot) {
    Engine *engine = worker->engine;
    slot->stage = STAGE_FINISHING;
    pthread_mutex_unlock(&engine->lock);
    const char *reason = interrupt_signal() ? "interrupted" : "--fail-fast stopped the run";
    bool is_kept = task_finish(&worker->keep, &slot->task, reason);
    pthread_mutex_lock(&engine->lock);
    engine->has_lost_a_run |= !is_kept;
    if (slot->task.has_run && slot->task.run.message) {
        note_failure(engine, &slot->task.run, NULL);
    }
    slot->stage = STAGE_DONE;
    engine->progress.runs_done++;
    pthread_cond_broadcast(&engine->has_work);
    pthread_cond_signal(&engine->has_results);
}

static void work_on(Worker *worker, Slot *slot) {
    Engine *engine = worker->engine;
    slot->workers++;
    if (slot->stage == STAGE_WAITING) {
        prepare(worker, slot);
    }
    if (slot->stage == STAGE_RUNNING) {
        Runners stand = task_runners(&slot->task);
        stand.solver.notes_doubts = engine->setting.options->defers_doubts;
        while (cases_left(slot) && !is_stopping(engine)) {
            judge_next_case(worker, slot, &stand);
        }
        pthread_mutex_unlock(&engine->lock);
        runners_close(&stand);
        pthread_mutex_lock(&engine->lock);
    }
    if (--slot->workers == 0) {
        finish(worker, slot);
    }
}

static void *work(void *context) {
    Worker *worker = context;
    Engine *engine = worker->engine;
    pthread_mutex_lock(&engine->lock);
    for (Slot *slot = take_slot(engine); slot; slot = take_slot(engine)) {
        work_on(worker, slot);
    }
    engine->busy_workers--;
    pthread_cond_signal(&engine->has_results);
    pthread_mutex_unlock(&engine->lock);
    return NULL;
}

static void pass_on(Arena *arena, const Task *task, const Observer *observer, Results *results) {
    if (task->error.message) {
        LIST_PUSH(arena, &results->errors, task->error);
        if (observer->on_error) {
            observer->on_error(observer->context, &task->error);
        }
    }
    if (task->has_run) {
        LIST_PUSH(arena, &results->runs, task->run);
        if (observer->on_run) {
            observer->on_run(observer->context, &task->run);
        }
    }
}

/* The lock is held on entry and on return, and not while the observer is called. */
static void observe(Arena *arena, Engine *engine, const Observer *observer, Results *results) {
    int64_t next_progress_us = clock_now_us() + PROGRESS_US;
    while (engine->first_open_slot < engine->slot_count) {
        const Slot *slot = &engine->slots[engine->first_open_slot];
        if (slot->stage == STAGE_DONE) {
            engine->first_open_slot++;
            pthread_mutex_unlock(&engine->lock);
            pass_on(arena, &slot->task, observer, results);
            pthread_mutex_lock(&engine->lock);
        } else if (engine->busy_workers == 0) {
            return;
        } else if (clock_now_us() >= next_progress_us) {
            Progress progress = engine->progress;
            progress.solver = slot->task.file->name;
            progress.is_building = slot->stage == STAGE_PREPARING;
            pthread_mutex_unlock(&engine->lock);
            observer->on_progress(observer->context, &progress);
            pthread_mutex_lock(&engine->lock);
            next_progress_us = clock_now_us() + PROGRESS_US;
        } else {
            wait_at_most(engine, &engine->has_results, PROGRESS_US);
        }
    }
}

static void lay_out_slots(Arena *arena, Engine *engine, const Targets *targets) {
    LIST_OF(Slot) slots = {0};
    FOR_EACH(target, targets) {
        LoadedProblem *loaded = ARENA_NEW(arena, LoadedProblem);
        *loaded = (LoadedProblem){
            .target = target, .lock = PTHREAD_MUTEX_INITIALIZER, .users = target->solvers.count};
        FOR_EACH(file, &target->solvers) {
            LIST_PUSH(arena, &slots, (Slot){.task = {.loaded = loaded, .file = file}});
        }
    }
    engine->slots = slots.items;
    engine->slot_count = slots.count;
    engine->progress.runs_total = slots.count;
}

static void run_workers(Arena *arena, Engine *engine, const Observer *observer, Results *results) {
    SCOPED_ARENA(scratch);
    size_t wanted = workers_count(engine->setting.options->workers);
    Worker *workers = arena_alloc(&scratch, wanted * sizeof *workers);
    size_t started = 0;
    pthread_mutex_lock(&engine->lock);
    for (; started < wanted; started++) {
        workers[started].engine = engine;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) {
            break;
        }
    }
    engine->busy_workers = started ? started : 1;
    if (started == 0) {
        pthread_mutex_unlock(&engine->lock);
        work(&workers[0]);
        pthread_mutex_lock(&engine->lock);
    }
    observe(arena, engine, observer, results);
    pthread_mutex_unlock(&engine->lock);
    for (size_t i = 0; i < wanted; i++) {
        if (i < started) {
            pthread_join(workers[i].thread, NULL);
        }
        arena_adopt(arena, &workers[i].keep);
    }
}

Results engine_run(Arena *arena, const Suite *suite, const Targets *targets,
                   const EngineOptions *options, const Observer *observer) {
    SCOPED_ARENA(scratch);
    Engine engine = {
        .setting = {.suite = suite, .options = options},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_results = PTHREAD_COND_INITIALIZER,
    };
    BuildEnv *workshop = &engine.setting.workshop;
    Strings secrets = suite_secret_paths(&scratch, suite, targets);
    strings_add_all(&scratch, &secrets, &options->secrets);
    build_env_open(workshop,
                   &(BuildEnvOptions){.secrets = secrets, .no_sandbox = options->no_sandbox});
    workshop->containment.guards = options->guards;
    lay_out_slots(&scratch, &engine, targets);
    Results results = {0};
    run_workers(arena, &engine, observer, &results);
    for (size_t i = engine.next_slot; i < engine.slot_count; i++) {
        loaded_problem_leave(engine.slots[i].task.loaded);
    }
    results.was_interrupted = interrupt_signal() != 0;
    results.containment = layer_names(arena, containment_held(&workshop->containment));
    const char *warning =
        options->no_sandbox ? NULL : doctor_warning(&scratch, &workshop->containment);
    if (warning && observer->on_warning) {
        observer->on_warning(observer->context, warning);
    }
    build_env_close(workshop);
    return results;
}
