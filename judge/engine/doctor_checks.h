/* What works on this machine, found by trying it. */
#pragma once

#include "language/language.h"
#include "process/containment.h"

typedef struct LayerCheck {
    const char *name; /* as the results name it: "landlock" */
    bool is_on;
    const char *promise; /* what it adds */
    const char *remedy;  /* where it is off: why, and how to get it */
} LayerCheck;

typedef enum Health {
    HEALTH_WORKS,
    HEALTH_MISSING,
    HEALTH_BROKEN,
} Health;

typedef struct LanguageCheck {
    const Language *language;
    Health health;
    const char *version; /* NULL where it is missing */
    const char *path;
    const char *message; /* unless it works: what is wrong, and the remedy */
    Strings advice;
} LanguageCheck;

typedef LIST_OF(LayerCheck) LayerChecks;

/* It fails if no sandbox starts at all. */
bool doctor_check_layers(Arena *arena, LayerChecks *layers, Error *error);

/* Looks for the tools afresh, then builds and runs the language's self-test. */
LanguageCheck doctor_check_language(Arena *arena, const Language *language);

/* The build cache's folder, or NULL with the reason. */
const char *doctor_check_cache(Arena *arena, Error *error);

/* Once its sandboxes have run: what to tell the user of the layers that were off, or NULL. */
const char *doctor_warning(Arena *arena, Containment *containment);
