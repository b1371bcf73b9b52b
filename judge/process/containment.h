/* Which layers of containment to try, and which turned out to be on. One is shared by all the
 * sandboxes of a command, on any thread. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/string_list.h"
#include "process/run_outcome.h"

typedef struct Containment {
    Strings secrets;   /* real paths that no sandbox may read */
    unsigned declined; /* the layers that the user turned off */
    unsigned guards;   /* a sandbox with none of these layers does not open; 0 allows any */
    const char *bubblewrap;
    atomic_bool is_bubblewrap_old; /* it cannot size a file system */
    int launcher_fd;

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    unsigned wanted;
    unsigned held; /* on in every sandbox so far */
    bool has_started_any;
    const char *namespace_failure; /* why there are no namespaces, or NULL */
} Containment;

/* Wants all layers but those that $JUDGE_WITHOUT names, or with `is_off` none. */
bool containment_open(Containment *containment, bool is_off, Strings secrets, Error *error);
void containment_close(Containment *containment);

unsigned containment_wanted(Containment *containment);
void containment_note_start(Containment *containment, unsigned layers);

/* Later sandboxes go without namespaces. */
void containment_note_no_namespaces(Containment *containment, const char *reason);

/* The layers that every sandbox so far has had; none before the first. */
unsigned containment_held(Containment *containment);

const char *layer_name(Layer layer);
Strings layer_names(Arena *arena, unsigned layers);
