#include "engine/build/build_env.h"

#include <string.h>

#include "base/path.h"

/* Each language has its own lock, so that a slow tool holds up only the threads that need it. */
typedef struct ToolchainSlot {
    pthread_mutex_t lock;
    Arena arena;
    Toolchain toolchain; /* has a path or a failure once it is known */
    const char *libraries_digest;
} ToolchainSlot;

/* For NULL, it returns the number of languages. */
static size_t index_of(const Language *language) {
    size_t index = 0;
    while (languages[index] != language) {
        index++;
    }
    return index;
}

void build_env_open(BuildEnv *env, const BuildEnvOptions *options) {
    *env = (BuildEnv){.options = *options, .containment.launcher_fd = -1};
    Arena *arena = &env->arena;
    env->toolchains = arena_alloc(arena, index_of(NULL) * sizeof(ToolchainSlot));
    for (size_t i = 0; languages[i]; i++) {
        pthread_mutex_init(&env->toolchains[i].lock, NULL);
    }
    Error error = {.arena = arena};
    if (!build_cache_open(arena, &env->cache, &error)) {
        env->failure = error.cause;
        return;
    }
    /* The cache is a secret too, because it holds other solvers. */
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

static bool lies_in_a_secret(Arena *arena, const BuildEnv *env, const char *path) {
    const char *real = path_resolve(arena, path);
    return LIST_ANY(secret, &env->containment.secrets, path_below(*secret, real));
}

/* A suite's own script may be a language's tool, and the folders around it stay closed. */
static void close_secret_folders(Arena *arena, const BuildEnv *env, Toolchain *toolchain) {
    LIST_KEEP(path, &toolchain->readable,
              !lies_in_a_secret(arena, env, *path) ||
                  ROW_FIND(tool, toolchain->tools, tool->path && strcmp(tool->path, *path) == 0));
}

const Toolchain *build_env_toolchain(BuildEnv *env, const Language *language) {
    ToolchainSlot *slot = &env->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->toolchain.path && !slot->toolchain.failure) {
        slot->toolchain =
            toolchain_find(&slot->arena, &env->cache, language, env->options.asks_tools_afresh);
        if (language->definition) {
            close_secret_folders(&slot->arena, env, &slot->toolchain);
        }
    }
    pthread_mutex_unlock(&slot->lock);
    return &slot->toolchain;
}

const char *build_env_libraries_digest(BuildEnv *env, const Language *language) {
    const Toolchain *toolchain = build_env_toolchain(env, language);
    ToolchainSlot *slot = &env->toolchains[index_of(language)];
    pthread_mutex_lock(&slot->lock);
    if (!slot->libraries_digest) {
        slot->libraries_digest = toolchain_libraries_digest(&slot->arena, toolchain);
    }
    pthread_mutex_unlock(&slot->lock);
    return slot->libraries_digest;
}

const char *build_env_warning(Arena *arena, BuildEnv *env) {
    Containment *containment = &env->containment;
    unsigned held = containment_held(containment);
    unsigned essential = LAYER_SECCOMP | LAYER_NAMESPACES;
    if (env->options.no_sandbox || !containment->has_started_any ||
        (held & essential) == essential) {
        return NULL;
    }
    Strings names = layer_names(arena, held);
    Buffer warning = {.arena = arena};
    buffer_printf(&warning, "containment is %s",
                  names.count ? strings_join(arena, &names, ", ") : "off");
    if (!(held & LAYER_NAMESPACES)) {
        buffer_printf(&warning, ", without namespaces (%s)", containment->namespace_failure);
    }
    if (!(held & (LAYER_LANDLOCK | LAYER_NAMESPACES))) {
        buffer_add_string(&warning, held & LAYER_OTHER_USER
                                        ? ", so a solver can read the answers unless only root may"
                                        : ", so a solver can read the answers");
    }
    buffer_add_string(&warning, "; judge doctor says how to get more");
    return buffer_string(&warning);
}
