/* The build environment is what all the threads of one command share: the build cache, the
 * containment, and each language's toolchain. */
#pragma once

#include "engine/build/toolchain_search.h"
#include "process/containment.h"

typedef struct BuildEnvOptions {
    Strings secrets; /* real paths that nothing contained may read */
    bool no_sandbox;
    bool asks_tools_afresh; /* what the cache knows of the tools is not used */
} BuildEnvOptions;

typedef struct BuildEnv {
    Arena arena;
    BuildEnvOptions options;
    BuildCache cache;
    Containment containment;
    struct ToolchainSlot *toolchains;
    const char *failure; /* why nothing can be judged, or NULL */
} BuildEnv;

/* It must be closed even if it has a failure. */
void build_env_open(BuildEnv *env, const BuildEnvOptions *options);
void build_env_close(BuildEnv *env);

/* These two do their work on first use, and what they return lasts until the environment closes. */
const Toolchain *build_env_toolchain(BuildEnv *env, const Language *language);
const char *build_env_libraries_digest(BuildEnv *env, const Language *language);

/* Once its sandboxes have run, this returns a warning about the layers of containment that were off
 * though the user did not ask for that. It returns NULL if there is nothing to warn of. */
const char *build_env_warning(Arena *arena, BuildEnv *env);
