/* What all the workers of one command share: the cache, the containment and the toolchains. */
#pragma once

#include "engine/build/toolchain_search.h"
#include "process/containment.h"

typedef struct BuildEnvOptions {
    Strings secrets; /* real paths that nothing contained may read */
    bool no_sandbox;
    bool asks_tools_afresh;
} BuildEnvOptions;

typedef struct BuildEnv {
    Arena arena;
    Cache cache;
    Containment containment;
    bool asks_tools_afresh;
    struct ToolchainSlot *toolchains;
    const char *failure; /* why nothing can be judged, or NULL */
} BuildEnv;

/* A env that has a failure must still be closed. */
void build_env_open(BuildEnv *env, const BuildEnvOptions *options);
void build_env_close(BuildEnv *env);

/* Finds it on first use. It lasts as long as the env. */
const Toolchain *build_env_toolchain(BuildEnv *env, const Language *language);

/* The toolchain's survey of its libraries, made on first use. */
const char *build_env_libraries_digest(BuildEnv *env, const Language *language);
