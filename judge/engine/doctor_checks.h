/* The checks behind `judge doctor`. Each finds out what works on this machine by trying it. */
#pragma once

#include "language/language.h"

typedef struct LayerCheck {
    const char *name; /* as the results name it, such as "landlock" */
    bool is_on;
    const char *promise; /* what the layer adds */
    const char *remedy;  /* if it is off: why, and how to get it */
} LayerCheck;

typedef LIST_OF(LayerCheck) LayerChecks;

typedef enum Health {
    HEALTH_WORKS,
    HEALTH_MISSING,
    HEALTH_BROKEN,
} Health;

typedef struct LanguageCheck {
    const Language *language;
    Health health;
    const char *version; /* NULL if its tools are missing */
    const char *path;
    const char *message; /* unless it works: what is wrong, and the remedy */
    Strings advice;
} LanguageCheck;

/* Starts a sandbox, and lists the layers of containment. It fails if no sandbox starts at all. */
bool doctor_check_layers(Arena *arena, LayerChecks *layers, Error *error);

/* Looks for the tools afresh, then builds and runs the language's self-test. */
LanguageCheck doctor_check_language(Arena *arena, const Language *language);

/* Returns the build cache's folder, or NULL with the error set. */
const char *doctor_check_cache(Arena *arena, Error *error);
