#include "probe/stress/stress_workers.h"

#include <sys/param.h>

#include "process/interrupt.h"
#include "process/workers.h"

enum {
    /* How far each worker may run ahead, and how many inputs make one worth its sandboxes. */
    INPUTS_PER_WORKER = 16,
};

typedef struct Slot {
    bool is_ready;
    Arena arena;
    Duel duel;
} Slot;

typedef struct Crew {
    Sweep *sweep;
    pthread_mutex_t lock; /* guards what follows, and the sweep's course */
    pthread_cond_t has_moved;
    Slot *slots; /* a ring, for the indexes from `taken` to `next` */
    size_t slot_count;
    size_t taken;
    size_t next;
    size_t course_changes;
    bool has_failure_ahead; /* so later inputs are unlikely to be needed */
    bool is_over;
} Crew;

static void drop_slots(Crew *crew) {
    for (size_t i = 0; i < crew->slot_count; i++) {
        arena_release(&crew->slots[i].arena);
        crew->slots[i].is_ready = false;
    }
    crew->next = crew->taken;
    crew->has_failure_ahead = false;
}

static void take_ready_slots(Crew *crew) {
    Sweep *sweep = crew->sweep;
    while (!crew->is_over && crew->slots[crew->taken % crew->slot_count].is_ready) {
        Slot *slot = &crew->slots[crew->taken++ % crew->slot_count];
        Course before = sweep->course;
        bool goes_on = sweep->take(sweep->context, &slot->duel, &slot->arena, &sweep->course);
        crew->is_over = !goes_on || crew->taken == sweep->course.hunt.count;
        crew->has_failure_ahead &= slot->duel.end != DUEL_FAILED;
        slot->is_ready = false;
        arena_release(&slot->arena);
        if (before.most_bytes != sweep->course.most_bytes ||
            before.hunt.size_ceiling != sweep->course.hunt.size_ceiling) {
            crew->course_changes++;
            drop_slots(crew);
        }
    }
}

/* The lock is held on entry and on return, and not while the duel runs. */
static void run_next(Crew *crew, Ring *ring) {
    SCOPED_ARENA(arena);
    size_t index = crew->next++;
    Course course = crew->sweep->course;
    size_t course_changes = crew->course_changes;
    pthread_mutex_unlock(&crew->lock);
    Input input = input_of_series(&arena, ring->stress->source, &ring->solver, course.hunt, index);
    Duel duel = duel_run(&arena, ring, input, course.most_bytes);
    pthread_mutex_lock(&crew->lock);
    crew->is_over |= interrupt_signal() != 0;
    if (course_changes == crew->course_changes) {
        Slot *slot = &crew->slots[index % crew->slot_count];
        *slot = (Slot){.is_ready = true, .duel = duel};
        arena_adopt(&slot->arena, &arena);
        crew->has_failure_ahead |= duel.end == DUEL_FAILED;
        take_ready_slots(crew);
    }
    pthread_cond_broadcast(&crew->has_moved);
}

static void work(Crew *crew, Ring *ring) {
    Sweep *sweep = crew->sweep;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_over) {
        if (crew->has_failure_ahead ||
            crew->next == MIN(sweep->course.hunt.count, crew->taken + crew->slot_count)) {
            pthread_cond_wait(&crew->has_moved, &crew->lock);
        } else {
            run_next(crew, ring);
        }
        if (ring == sweep->ring) {
            sweep->on_pause(sweep->context);
        }
    }
    pthread_mutex_unlock(&crew->lock);
}

/* A sandbox ends with the thread that opened it, so each helper has a ring for this sweep alone. */
static void *help(void *context) {
    Crew *crew = context;
    Ring ring = ring_open(crew->sweep->ring->stress, crew->sweep->ring->judges_alone);
    work(crew, &ring);
    ring_close(&ring);
    return NULL;
}

void sweep_run(Sweep *sweep) {
    SCOPED_ARENA(scratch);
    size_t count = sweep->course.hunt.count;
    size_t workers = MIN(workers_count(sweep->ring->stress->session->options.workers),
                         1 + count / INPUTS_PER_WORKER);
    Crew crew = {
        .sweep = sweep,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_moved = PTHREAD_COND_INITIALIZER,
        .slots = arena_alloc(&scratch, workers * INPUTS_PER_WORKER * sizeof(Slot)),
        .slot_count = workers * INPUTS_PER_WORKER,
        .is_over = count == 0,
    };
    pthread_t *helpers = arena_alloc(&scratch, workers * sizeof *helpers);
    size_t started = 0;
    while (started + 1 < workers && pthread_create(&helpers[started], NULL, help, &crew) == 0) {
        started++;
    }
    work(&crew, sweep->ring);
    for (size_t i = 0; i < started; i++) {
        pthread_join(helpers[i], NULL);
    }
    drop_slots(&crew);
}
