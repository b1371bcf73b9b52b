#include "engine/build/build_env.h"

/* One per language, so that a slow tool holds up only those who need it. */
typedef struct ToolchainSlot {
    pthread_mutex_t lock;
    Arena arena;
    bool is_known;
    Toolchain toolchain;
    const char *survey;
} ToolchainSlot;

/* With NULL, the number of languages. */
static size_t index_of(const Language *language) {
    size_t index = 0;
    while (languages[index] != language) {
        index++;
    }
    return index;
}

void build_env_open(BuildEnv *workshop, const BuildEnvOptions *options) {
    *workshop = (BuildEnv){
        .containment.launcher_fd = -1,
        .asks_tools_afresh = options->asks_tools_afresh,
    };
    Arena *arena = &workshop->arena;
    workshop->toolchains = arena_alloc(arena, index_of(NULL) * sizeof(ToolchainSlot));
    for (size_t i = 0; languages[i]; i++) {
        pthread_mutex_init(&workshop->toolchains[i].lock, NULL);
    }
    Error error = {.arena = arena};
    if (!cache_open(arena, &workshop->cache, &error)) {
        workshop->failure = error.cause;
        return;
    }
    /* The cache holds other solvers. */
    Strings secrets = {0};
    STRINGS_ADD(arena, &secrets, workshop->cache.root);
    strings_add_all(arena, &secrets, &options->secrets);
    if (!containment_open(&workshop->containment, options->no_sandbox, secrets, &error)) {
        workshop->failure = error.cause;
    }
}

void build_env_close(BuildEnv *workshop) {
    for (size_t i = 0; languages[i]; i++) {
        arena_release(&workshop->toolchains[i].arena);
    }
    containment_close(&workshop->containment);
    arena_release(&workshop->arena);
}

const Toolchain *build_env_toolchain(BuildEnv *workshop, const Language *language) {
    ToolchainSlot *slot = &workshop->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->is_known) {
        slot->toolchain =
            toolchain_find(&slot->arena, &workshop->cache, language, workshop->asks_tools_afresh);
        slot->is_known = true;
    }
    pthread_mutex_unlock(&slot->lock);
    return &slot->toolchain;
}

const char *build_env_libraries_digest(BuildEnv *workshop, const Language *language) {
    const Toolchain *toolchain = build_env_toolchain(workshop, language);
    ToolchainSlot *slot = &workshop->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->survey) {
        slot->survey = toolchain_libraries_digest(&slot->arena, toolchain);
    }
    pthread_mutex_unlock(&slot->lock);
    return slot->survey;
}
