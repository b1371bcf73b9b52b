#include "process/sandbox_pool.h"

#include <string.h>
#include <sys/stat.h>

#include "base/digest.h"

enum {
    POOL_SIZE = 4,
    KIND_DIGITS = 32,
};

/* The sandboxes are in the order in which they were given back. */
static _Thread_local struct {
    bool is_open;
    size_t count;
    Sandbox kept[POOL_SIZE];
} pool;

static Sandbox remove_at(size_t index) {
    Sandbox sandbox = pool.kept[index];
    memmove(&pool.kept[index], &pool.kept[index + 1], (--pool.count - index) * sizeof sandbox);
    return sandbox;
}

static void close_oldest(void) {
    Sandbox oldest = remove_at(0);
    sandbox_close(&oldest);
}

void sandbox_pool_open(void) {
    pool.is_open = true;
}

void sandbox_pool_close(void) {
    while (pool.count) {
        close_oldest();
    }
    pool.is_open = false;
}

/* The cache may have replaced a folder by another of the same name, which a kept sandbox would not
 * see. So each readable path counts with its inode. */
static const char *kind_of(Arena *arena, const SandboxSpec *spec, const Strings *purpose) {
    int64_t settings[] = {spec->has_system,    spec->is_trusted, spec->task_limit,
                          spec->scratch_bytes, spec->data_bytes, spec->stack_bytes};
    Digest digest = digest_start();
    digest_add(&digest, (Text){(const char *)settings, sizeof settings});
    digest_add_strings(&digest, purpose);
    digest_add_strings(&digest, &spec->readable);
    FOR_EACH(path, &spec->readable) {
        struct stat status = {0};
        stat(*path, &status);
        digest_add(&digest, (Text){(const char *)&status.st_ino, sizeof status.st_ino});
    }
    return digest_finish(arena, &digest, KIND_DIGITS);
}

bool sandbox_pool_take(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                       const Strings *purpose, Error *error) {
    SCOPED_ARENA(scratch);
    const char *kind = kind_of(&scratch, spec, purpose);
    for (size_t i = 0; i < pool.count; i++) {
        if (strcmp(pool.kept[i].kind, kind) != 0) {
            continue;
        }
        *sandbox = remove_at(i);
        if (sandbox_is_alive(sandbox)) {
            return true;
        }
        sandbox_close(sandbox);
        break;
    }
    if (!sandbox_open(sandbox, containment, spec, error)) {
        return false;
    }
    sandbox->kind = string_copy(&sandbox->arena, kind);
    return true;
}

void sandbox_pool_give_back(Sandbox *sandbox) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    if (!pool.is_open || !sandbox_clear(sandbox, &ignored) ||
        !sandbox_set_input(sandbox, (Text){0}, &ignored)) {
        sandbox_close(sandbox);
        return;
    }
    if (pool.count == POOL_SIZE) {
        close_oldest();
    }
    pool.kept[pool.count++] = *sandbox;
}
