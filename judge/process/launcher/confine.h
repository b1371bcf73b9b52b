/* Puts the layers of containment on the calling thread, so that the commands it starts inherit
 * them. The order is: rlimits, another user, no capabilities, Landlock, seccomp. Namespaces come
 * before all of these, from bubblewrap. */
#pragma once

#include "process/launcher/broker.h"
#include "process/launcher/monitor.h"

/* Turns on each wanted layer that this kernel has, and returns the layers that are on. With seccomp
 * it also starts the broker. `token` gets the number that filter_placeholders.h describes. If
 * privileges cannot be dropped, it ends the launcher with a message. */
unsigned confine_thread(Monitor *monitor, Broker *broker, uint64_t *token);
