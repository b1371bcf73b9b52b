/* What the launcher's threads share. It is filled in before they start, and never changes
 * afterwards. main.c describes the launcher as a whole. */
#pragma once

#include "process/launcher_protocol.h"

typedef struct Launcher {
    LauncherSetup setup;
    Strings readable; /* the paths that commands may read */
    int socket;       /* to judge */
    int scratch;      /* the scratch folder, or -1 if it could not be made */
    const char *scratch_path;
} Launcher;
