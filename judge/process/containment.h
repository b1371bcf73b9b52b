/* Containment is a set of layers (see Layer), of which a machine may lack some. This record says
 * which layers to try, and which turned out to be on. All the sandboxes of a command share one, and
 * may use it from any thread. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/string_list.h"
#include "process/run_outcome.h"

typedef struct Containment {
    Strings secrets;        /* real paths that no sandbox may read */
    unsigned declined;      /* the layers that the user turned off */
    unsigned guards;        /* a sandbox opens only with one of these layers on, unless this is 0 */
    const char *bubblewrap; /* the program's path, or NULL */
    int launcher_fd;        /* the launcher's program, as a file in memory */

    atomic_bool is_bubblewrap_old; /* it cannot set the size of a file system */
    atomic_uint wanted;            /* the layers that the next sandbox tries */
    atomic_uint lacked;            /* the layers that some sandbox has been without */
    atomic_bool has_started_any;

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    const char *namespace_failure; /* why there are no namespaces, or NULL */
} Containment;

/* Wants every layer that $JUDGE_WITHOUT does not name, or with `is_off` none. On failure there is
 * nothing to close. */
bool containment_open(Containment *containment, bool is_off, Strings secrets, Error *error);
void containment_close(Containment *containment);

/* Records that a sandbox for untrusted code has started with these layers. */
void containment_note_start(Containment *containment, unsigned layers);

/* Records why namespaces do not work. Later sandboxes go without them. */
void containment_note_no_namespaces(Containment *containment, const char *reason);

/* Returns the layers that every such sandbox so far has had, or none before the first. */
unsigned containment_held(Containment *containment);

/* These return the names that $JUDGE_WITHOUT and the results use. */
const char *layer_name(Layer layer);
Strings layer_names(Arena *arena, unsigned layers);
