/* judge.json. */
#pragma once

#include "suite/pattern.h"
#include "suite/settings.h"

typedef struct SuiteSettings {
    const Settings *defaults; /* NULL with none */
    Patterns solvers;
    Patterns excluded;
    const char *encoding; /* NULL with none */
} SuiteSettings;

/* Reads the judge.json in `root`. `settings` is NULL if there is none. */
bool suite_settings_read(Arena *arena, const char *root, const SuiteSettings **settings,
                         Error *error);
