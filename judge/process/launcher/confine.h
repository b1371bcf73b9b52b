/* The layers that the starter's thread puts on itself. */
#pragma once

#include "process/launcher/launcher.h"

/* Turns on each wanted layer that this kernel has, and returns those that are on. `pass` gets the
 * number that lets the starter's own calls through the seccomp filter. */
unsigned confine(Launcher *launcher, uint64_t *pass);

/* Each is false if the kernel does not have it. */
bool confine_with_landlock(Launcher *launcher);
bool confine_with_seccomp(Launcher *launcher, uint64_t pass);
