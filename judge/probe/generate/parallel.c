/* Shares numbered pieces of work among threads. Each takes the next number when it is free. */
#include <sys/param.h>

#include "probe/generate/generation.h"
#include "process/interrupt.h"
#include "process/sandbox_pool.h"
#include "process/workers.h"

typedef struct SharedWork {
    const GenerateOptions *options;
    size_t count;
    const char *noun;
    void (*work)(void *context, Arena *arena, size_t index);
    void *context;
    Arena *arenas;
    pthread_t caller;
    atomic_size_t next;
    atomic_size_t done;
} SharedWork;

static void *take_work(void *context) {
    SharedWork *shared = context;
    sandbox_pool_open();
    for (size_t index; !interrupt_signal() && (index = shared->next++) < shared->count;
         shared->done++) {
        if (pthread_equal(pthread_self(), shared->caller)) {
            SCOPED_ARENA(scratch);
            shared->options->on_progress(shared->options->context,
                                         string_printf(&scratch, "%zu/%zu %s", (size_t)shared->done,
                                                       shared->count, shared->noun));
        }
        shared->work(shared->context, &shared->arenas[index], index);
    }
    sandbox_pool_close();
    return NULL;
}

void generation_in_parallel(Generation *generation, size_t count, const char *noun,
                            void (*work)(void *context, Arena *arena, size_t index),
                            void *context) {
    Arena *arena = generation->arena;
    SharedWork shared = {generation->options,
                         count,
                         noun,
                         work,
                         context,
                         arena_alloc(arena, count * sizeof(Arena)),
                         .caller = pthread_self()};
    size_t workers = MIN(count, workers_count(generation->options->session->options.workers));
    pthread_t *threads = arena_alloc(arena, workers * sizeof *threads);
    size_t started = 0;
    while (started + 1 < workers && !pthread_create(&threads[started], NULL, take_work, &shared)) {
        started++;
    }
    take_work(&shared);
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    for (size_t i = 0; i < count; i++) {
        arena_adopt(arena, &shared.arenas[i]);
    }
}
