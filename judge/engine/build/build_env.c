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

void build_env_open(BuildEnv *env, const BuildEnvOptions *options) {
    *env = (BuildEnv){
        .containment.launcher_fd = -1,
        .asks_tools_afresh = options->asks_tools_afresh,
    };
    Arena *arena = &env->arena;
    env->toolchains = arena_alloc(arena, index_of(NULL) * sizeof(ToolchainSlot));
    for (size_t i = 0; languages[i]; i++) {
        pthread_mutex_init(&env->toolchains[i].lock, NULL);
    }
    Error error = {.arena = arena};
    if (!cache_open(arena, &env->cache, &error)) {
        env->failure = error.cause;
        return;
    }
    /* The cache holds other solvers. */
    Strings secrets = {0};
    STRINGS_ADD(arena, &secrets, env->cache.root);
    strings_add_all(arena, &secrets, &options->secrets);
    if (!containment_open(&env->containment, options->no_sandbox, secrets, &error)) {
        env->failure = error.cause;
    }
}

void build_env_close(BuildEnv *env) {
    for (size_t i = 0; languages[i]; i++) {
        arena_release(&env->toolchains[i].arena);
    }
    containment_close(&env->containment);
    arena_release(&env->arena);
}

const Toolchain *build_env_toolchain(BuildEnv *env, const Language *language) {
    ToolchainSlot *slot = &env->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->is_known) {
        slot->toolchain =
            toolchain_find(&slot->arena, &env->cache, language, env->asks_tools_afresh);
        slot->is_known = true;
    }
    pthread_mutex_unlock(&slot->lock);
    return &slot->toolchain;
}

const char *build_env_libraries_digest(BuildEnv *env, const Language *language) {
    const Toolchain *toolchain = build_env_toolchain(env, language);
    ToolchainSlot *slot = &env->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->survey) {
        slot->survey = toolchain_libraries_digest(&slot->arena, toolchain);
    }
    pthread_mutex_unlock(&slot->lock);
    return slot->survey;
}
