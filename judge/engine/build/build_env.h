/* What all the workers of one command share: the cache, the containment and the toolchains. */
#pragma once

#include "engine/build/tools.h"
#include "process/containment.h"

typedef struct WorkshopOptions {
    Strings secrets; /* real paths that nothing contained may read */
    bool no_sandbox;
    bool asks_tools_afresh;
} WorkshopOptions;

typedef struct Workshop {
    Arena arena;
    Cache cache;
    Containment containment;
    bool asks_tools_afresh;
    struct ToolchainSlot *toolchains;
    const char *failure; /* why nothing can be judged, or NULL */
} Workshop;

/* A workshop that has a failure must still be closed. */
void workshop_open(Workshop *workshop, const WorkshopOptions *options);
void workshop_close(Workshop *workshop);

/* Finds it on first use. It lasts as long as the workshop. */
const Toolchain *workshop_toolchain(Workshop *workshop, const Language *language);

/* The toolchain's survey of its libraries, made on first use. */
const char *workshop_survey(Workshop *workshop, const Language *language);
