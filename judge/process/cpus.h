/* How many workers to start. */
#pragma once

#include <stddef.h>

/* `asked` if it is above 0. Else the CPUs that this process may use: those it may run on, or fewer
 * where a container's quota allows fewer. */
size_t workers_wanted(int asked);
