#include "process/containment.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/embedded.h"
#include "base/file.h"
#include "process/file_limit.h"
#include "process/spawn.h"

/* The flag is newer than Debian 12's headers. */
#ifndef MFD_EXEC
#define MFD_EXEC 0x10U
#endif

const char *layer_name(Layer layer) {
    static const char *const names[] = {"rlimits", "seccomp", "landlock", "namespaces", "uid"};
    return names[__builtin_ctz(layer)];
}

Strings layer_names(Arena *arena, unsigned layers) {
    Strings names = {0};
    for (unsigned layer = 1; layer < ALL_LAYERS; layer <<= 1) {
        STRINGS_ADD(arena, &names, layers & layer ? layer_name(layer) : NULL);
    }
    return names;
}

static bool drop_named_layers(unsigned *layers, Error *error) {
    Text rest = text_of(getenv("JUDGE_WITHOUT"));
    for (Text name; text_split(&rest, ',', &name);) {
        unsigned layer = 1;
        while (layer < ALL_LAYERS && !text_is(text_trim(name), layer_name(layer))) {
            layer <<= 1;
        }
        if (layer > ALL_LAYERS) {
            Strings names = layer_names(error->arena, ALL_LAYERS);
            return error_set(error, "JUDGE_WITHOUT names \"%.*s\", but the layers are %s",
                             TEXT_FORMAT(name), strings_join(error->arena, &names, ", "));
        }
        *layers &= ~layer;
    }
    return true;
}

/* The launcher runs from memory, so judge is one file that needs no writable place for it. */
static bool load_launcher(Containment *containment, Error *error) {
    Text program = embedded_text("process/launcher");
    if (file_limit_below((int64_t)program.size) < INT64_MAX) {
        return error_set(error, "%s", file_limit_describe(error->arena));
    }
    int fd = memfd_create("launcher", MFD_CLOEXEC | MFD_EXEC);
    if (fd < 0 && errno == EINVAL) {
        fd = memfd_create("launcher", MFD_CLOEXEC);
    }
    containment->launcher_fd = fd;
    return (fd >= 0 && fd_write(fd, program)) ||
           error_from_errno(error, "cannot load the launcher into memory");
}

static void find_bubblewrap(Containment *containment) {
    if (!(containment->wanted & LAYER_NAMESPACES)) {
        containment->namespace_failure = "JUDGE_WITHOUT turns them off";
        return;
    }
    Arena *arena = &containment->arena;
    const char *path = getenv("PATH");
    const char *folders = string_printf(arena, "%s:/usr/bin", path ? path : "");
    containment->bubblewrap = program_find(arena, folders, "bwrap");
    if (!containment->bubblewrap) {
        containment_note_no_namespaces(containment, "bubblewrap is not installed");
    }
}

bool containment_open(Containment *containment, bool is_off, Strings secrets, Error *error) {
    *containment = (Containment){
        .secrets = secrets,
        .launcher_fd = -1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    unsigned wanted = is_off ? 0 : ALL_LAYERS;
    if (!drop_named_layers(&wanted, error) || !load_launcher(containment, error)) {
        containment_close(containment);
        return false;
    }
    containment->wanted = wanted;
    containment->declined = ALL_LAYERS & ~wanted;
    find_bubblewrap(containment);
    return true;
}

void containment_close(Containment *containment) {
    fd_close(&containment->launcher_fd);
    arena_release(&containment->arena);
}

void containment_note_start(Containment *containment, unsigned layers) {
    containment->lacked |= ALL_LAYERS & ~layers;
    containment->has_started_any = true;
}

void containment_note_no_namespaces(Containment *containment, const char *reason) {
    pthread_mutex_lock(&containment->lock);
    containment->namespace_failure = text_copy(&containment->arena, text_of(reason));
    pthread_mutex_unlock(&containment->lock);
    containment->wanted &= ~(unsigned)LAYER_NAMESPACES;
}

unsigned containment_held(Containment *containment) {
    return containment->has_started_any ? ALL_LAYERS & ~containment->lacked : 0;
}
