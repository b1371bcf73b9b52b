/* Makes the copies of a problem's "libraries" that solvers read. A copy is an entry of the build
 * cache, named by a digest of its files. So any build or grade that names it follows its contents,
 * it cannot change during a run, and another user can read it wherever the original lies.
 *
 * A library is checked and read once for all the problems of a command, from any thread. */
#pragma once

#include "engine/build/build_env.h"
#include "suite/libraries.h"

typedef struct LibraryStore {
    BuildEnv *build_env;
    const Suite *suite;
    Targets targets;
    Strings secrets; /* the command's own, such as the submissions */

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    PrivatePlaces private; /* found when the first library is opened */
    LIST_OF(struct StoredLibrary) stored;
} LibraryStore;

void library_store_open(LibraryStore *store, BuildEnv *env, const Suite *suite,
                        const Targets *targets, Strings secrets);
void library_store_close(LibraryStore *store);

/* Gets the libraries, whose files last until the store closes. An error points at the key. */
bool library_store_get(Arena *arena, LibraryStore *store, const LibraryKeys *keys,
                       Libraries *libraries, Error *error);
