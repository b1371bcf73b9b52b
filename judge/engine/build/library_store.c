#include "engine/build/library_store.h"

#include <string.h>

#include "base/path.h"
#include "engine/build/build.h"

typedef struct StoredLibrary {
    const char *path; /* of the original */
    NamedFiles files;
    CacheEntry copy;
    Error error; /* has a cause if the library cannot be used */
} StoredLibrary;

void library_store_open(LibraryStore *store, BuildEnv *env, const Suite *suite,
                        const Targets *targets, Strings secrets) {
    *store = (LibraryStore){env, suite, .secrets = secrets, .lock = PTHREAD_MUTEX_INITIALIZER};
    LIST_ADD_ALL(&store->arena, &store->targets, targets);
}

void library_store_close(LibraryStore *store) {
    FOR_EACH(stored, &store->stored) {
        cache_entry_release(&stored->copy);
    }
    arena_release(&store->arena);
}

static void find_private_places(LibraryStore *store) {
    Arena *arena = &store->arena;
    store->private = private_places_find(arena, store->suite, &store->targets);
    FOR_EACH(secret, &store->secrets) {
        private_places_close(arena, &store->private, *secret, "submissions or grades");
    }
    private_places_close(arena, &store->private, store->build_env->cache.root, "cached builds");
}

static void make_copy(LibraryStore *store, StoredLibrary *stored) {
    Builder builder = {&store->arena, store->build_env, &(Toolchain){.identity = "library"},
                       .context = ""};
    Recipe recipe = {.files = stored->files};
    BuildResult build = build_any(&builder, &(Recipes){&recipe, 1}, false);
    stored->copy = build.entry;
    if (build.status != BUILD_DONE) {
        error_set(&stored->error, "it cannot be copied: %.*s", TEXT_FORMAT(build.message));
    }
}

static StoredLibrary find_or_store(LibraryStore *store, const char *path) {
    const StoredLibrary *known = LIST_FIND(each, &store->stored, strcmp(each->path, path) == 0);
    if (known) {
        return *known;
    }
    if (store->stored.count == 0) {
        find_private_places(store);
    }
    StoredLibrary stored = {string_copy(&store->arena, path), .error.arena = &store->arena};
    if (library_read(&store->arena, path, &store->private, &stored.files, &stored.error)) {
        make_copy(store, &stored);
    }
    LIST_PUSH(&store->arena, &store->stored, stored);
    return stored;
}

bool library_store_get(Arena *arena, LibraryStore *store, const LibraryKeys *keys,
                       Libraries *libraries, Error *error) {
    *libraries = (Libraries){0};
    /* Without a build cache nothing is judged, and each solver will say why. */
    for (size_t i = 0; i < keys->count && !store->build_env->failure; i++) {
        const LibraryKey *key = &keys->items[i];
        pthread_mutex_lock(&store->lock);
        StoredLibrary stored = find_or_store(store, key->path);
        pthread_mutex_unlock(&store->lock);
        if (stored.error.cause) {
            return error_at(error, key->document, key->span,
                            "this cannot be one of the \"libraries\": %s", stored.error.cause);
        }
        const char *name = path_is_folder(key->path) ? key->name : path_folder(arena, key->name);
        LIST_PUSH(arena, libraries,
                  (Library){name, stored.copy.path, stored.copy.digest, stored.files});
    }
    return true;
}
