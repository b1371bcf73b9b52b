/* A worker keeps a few sandboxes open between solvers, which spares each solver their start and
 * that of a warm host in them. Only a sandbox that can read nothing of any solver's may be kept.
 * It is kept with no files, and with no process that has run a solver's code.
 *
 * A pool belongs to the thread that opened it. On a thread without one, these functions only open
 * and close sandboxes. */
#pragma once

#include "process/sandbox.h"

void sandbox_pool_open(void);
void sandbox_pool_close(void);

/* Gives a kept sandbox that has the same spec and purpose, or else opens one. The purpose must have
 * all that a host in it was started with. */
bool sandbox_pool_take(Sandbox *sandbox, Containment *containment, const SandboxSpec *spec,
                       const Strings *purpose, Error *error);

/* Empties a sandbox that was taken, and keeps or closes it. */
void sandbox_pool_give_back(Sandbox *sandbox);
