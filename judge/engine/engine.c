/* Each worker takes the next task that nobody has started, since that needs no second sandbox. When
 * none is left, it joins a task whose remaining cases are worth starting another sandbox for. The
 * calling thread only passes finished runs on, in order.
 *
 * Unless it says otherwise, each function here is entered and left with the engine's lock held. The
 * lock is released around all slow work, and around every call to the observer. */
#include "engine/engine.h"

#include "base/clock.h"
#include "engine/task.h"
#include "process/interrupt.h"
#include "process/sandbox_pool.h"
#include "process/workers.h"

enum {
    PROGRESS_US = 100 * 1000,
    /* How often an idle worker looks for a solver that has turned out to be slow. */
    IDLE_US = 20 * 1000,
    /* What starting a sandbox and a runtime is taken to cost, until a first case has shown it. */
    ASSUMED_START_US = 250 * 1000,
};

typedef enum TaskStage {
    STAGE_WAITING,
    STAGE_PREPARING,
    STAGE_RUNNING,
    STAGE_FINISHING,
    STAGE_DONE,
} TaskStage;

/* A task, and what the workers need to know to share it. */
typedef struct TaskSlot {
    Task task;
    TaskStage stage;
    size_t workers;
    size_t next_case;
    size_t cases_done;
    int64_t start_us; /* what its first case took beyond the case itself */
    int64_t work_us;  /* what its cases took */
    int64_t advanced_at_us;
} TaskSlot;

typedef struct Engine {
    TaskContext context;
    LIST_OF(TaskSlot) slots;

    pthread_mutex_t lock; /* guards what follows, and each slot apart from its task */
    pthread_cond_t has_work;
    pthread_cond_t has_results;
    size_t next_slot;
    size_t first_open_slot; /* the slots before it have been passed on */
    size_t busy_workers;
    bool has_failed;
    bool is_stopped_by_hook;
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
    return interrupt_signal() || engine->is_stopped_by_hook ||
           (engine->has_failed && engine->context.options->fail_fast);
}

static size_t cases_left(const TaskSlot *slot) {
    bool is_open = slot->stage == STAGE_RUNNING && !slot->task.is_stopped;
    return is_open ? slot->task.run.cases.count - slot->next_case : 0;
}

/* A task is worth joining if each of its workers has more work ahead than a start costs, or if a
 * single case has held it up for longer than that. */
static bool is_worth_joining(const TaskSlot *slot) {
    if (cases_left(slot) == 0) {
        return false;
    }
    int64_t start_us = slot->cases_done ? slot->start_us : ASSUMED_START_US;
    int64_t each_us = slot->cases_done ? slot->work_us / (int64_t)slot->cases_done : 0;
    int64_t ahead_us = each_us * (int64_t)(cases_left(slot) / slot->workers);
    return ahead_us > start_us || clock_now_us() - slot->advanced_at_us > start_us + IDLE_US;
}

/* Waits for a slot to work on. Returns NULL when no work is left and none can come. */
static TaskSlot *take_slot(Engine *engine) {
    while (!is_stopping(engine)) {
        if (engine->next_slot < engine->slots.count) {
            return &engine->slots.items[engine->next_slot++];
        }
        bool may_come = false;
        for (size_t i = engine->first_open_slot; i < engine->slots.count; i++) {
            TaskSlot *slot = &engine->slots.items[i];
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

static void note_case(Engine *engine, TaskSlot *slot, const CaseResult *result) {
    int64_t now_us = clock_now_us();
    int64_t wall_us = (int64_t)(result->wall_ms * 1000);
    if (slot->cases_done++ == 0) {
        slot->start_us = now_us - slot->advanced_at_us - wall_us;
        pthread_cond_broadcast(&engine->has_work);
    }
    slot->work_us += wall_us;
    slot->advanced_at_us = now_us;
    engine->progress.cases_done++;
    engine->progress.cases_failed += verdict_is_failure(result->verdict);
}

/* `result` is NULL for a run that could not be built. */
static void note_failure(Engine *engine, const Run *run, const CaseResult *result) {
    engine->has_failed |= verdict_is_failure(result ? result->verdict : run->verdict) &&
                          !baseline_knows(engine->context.options->baseline, run, result);
}

static void run_next_case(Worker *worker, TaskSlot *slot, Runners *runners) {
    Engine *engine = worker->engine;
    size_t index = slot->next_case++;
    pthread_mutex_unlock(&engine->lock);
    bool was_judged = task_run_case(&worker->keep, &slot->task, runners, index);
    pthread_mutex_lock(&engine->lock);
    const CaseResult *result = &slot->task.run.cases.items[index];
    if (was_judged) {
        note_case(engine, slot, result);
    }
    note_failure(engine, &slot->task.run, result);
}

static void prepare(Worker *worker, TaskSlot *slot) {
    Engine *engine = worker->engine;
    slot->stage = STAGE_PREPARING;
    pthread_mutex_unlock(&engine->lock);
    bool has_cases = task_prepare(&worker->keep, &slot->task);
    pthread_mutex_lock(&engine->lock);
    slot->stage = has_cases ? STAGE_RUNNING : STAGE_FINISHING;
    slot->advanced_at_us = clock_now_us();
    /* A build that an interrupt cut short says nothing about the solver. */
    if (!has_cases && interrupt_signal()) {
        slot->task.has_run = false;
    }
}

static void finish(Worker *worker, TaskSlot *slot) {
    Engine *engine = worker->engine;
    slot->stage = STAGE_FINISHING;
    pthread_mutex_unlock(&engine->lock);
    const char *reason = interrupt_signal() ? "interrupted" : "--fail-fast stopped the run";
    bool may_go_on = task_finish(&worker->keep, &slot->task, reason);
    pthread_mutex_lock(&engine->lock);
    engine->is_stopped_by_hook |= !may_go_on;
    if (slot->task.has_run && slot->task.run.message) {
        note_failure(engine, &slot->task.run, NULL);
    }
    slot->stage = STAGE_DONE;
    engine->progress.runs_done++;
    pthread_cond_broadcast(&engine->has_work);
    pthread_cond_signal(&engine->has_results);
}

static void work_on(Worker *worker, TaskSlot *slot) {
    Engine *engine = worker->engine;
    slot->workers++;
    if (slot->stage == STAGE_WAITING) {
        prepare(worker, slot);
    }
    if (slot->stage == STAGE_RUNNING) {
        Runners runners = task_runners(&slot->task);
        while (cases_left(slot) && !is_stopping(engine)) {
            run_next_case(worker, slot, &runners);
        }
        pthread_mutex_unlock(&engine->lock);
        runners_close(&runners);
        pthread_mutex_lock(&engine->lock);
    }
    if (--slot->workers == 0) {
        finish(worker, slot);
    }
}

/* A worker's thread starts here, without the lock. */
static void *work(void *context) {
    Worker *worker = context;
    Engine *engine = worker->engine;
    if (engine->slots.count > 1) {
        sandbox_pool_open();
    }
    pthread_mutex_lock(&engine->lock);
    for (TaskSlot *slot = take_slot(engine); slot; slot = take_slot(engine)) {
        work_on(worker, slot);
    }
    engine->busy_workers--;
    pthread_cond_signal(&engine->has_results);
    pthread_mutex_unlock(&engine->lock);
    sandbox_pool_close();
    return NULL;
}

/* This runs without the lock. */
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

static void observe(Arena *arena, Engine *engine, const Observer *observer, Results *results) {
    int64_t next_progress_us = clock_now_us() + PROGRESS_US;
    while (engine->first_open_slot < engine->slots.count) {
        const TaskSlot *slot = &engine->slots.items[engine->first_open_slot];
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

/* The rest runs on the calling thread, which does not hold the lock. */
static void run_workers(Arena *arena, Engine *engine, const Observer *observer, Results *results) {
    SCOPED_ARENA(scratch);
    size_t wanted = workers_count(engine->context.options->workers);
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
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_results = PTHREAD_COND_INITIALIZER,
    };
    task_context_open(&engine.context, suite, targets, options);
    BuildEnv *env = &engine.context.build_env;
    FOR_EACH(target, targets) {
        LoadedProblem *loaded = ARENA_NEW(&scratch, LoadedProblem);
        *loaded = loaded_problem_of(&engine.context, target, target->solvers.count);
        FOR_EACH(file, &target->solvers) {
            LIST_PUSH(&scratch, &engine.slots, (TaskSlot){.task = {loaded, .file = file}});
        }
    }
    engine.progress.runs_total = engine.slots.count;
    Results results = {0};
    run_workers(arena, &engine, observer, &results);
    for (size_t i = engine.next_slot; i < engine.slots.count; i++) {
        loaded_problem_leave(engine.slots.items[i].task.loaded);
    }
    results.was_interrupted = interrupt_signal() != 0;
    results.containment = layer_names(arena, containment_held(&env->containment));
    const char *warning = build_env_warning(&scratch, env);
    if (warning && observer->on_warning) {
        observer->on_warning(observer->context, warning);
    }
    task_context_close(&engine.context);
    return results;
}
